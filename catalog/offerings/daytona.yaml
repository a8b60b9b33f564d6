name: Daytona
vendor: Daytona
class: sandbox
url: https://www.daytona.io
summary: >-
  Sysbox containers by default, with Linux VM, Windows and GPU classes. Billed by the second on reserved resources, with no
  plan fee; prepaid tiers set a pooled quota and open the internet. This is the platform that Daytona calls v0, still sold
  beside Daytona v2, which is a separate offering.

facts:
  # Product
  status: live @sandboxes @botperch
  os: linux @sandboxes
  arch: x86_64 @sandbox-bench @battleships
  gpu: yes @sandboxes only on gpu-sandbox
  preemptible: yes @clients only on spot (can be ended without notice)
  open_source:
    - no @notice @blaxel-article from 2026-06-25 (development went private in June 2026; the SDKs stay Apache-2.0)
    - yes @survey
  licence: Proprietary @notice from 2026-06-25 (the last open release, v0.190.0, is AGPL-3.0)
  jurisdiction: United States @docs (Daytona Platforms, Inc.)

  # Deployment
  managed: yes @docs
  byoc: yes @docs @plans only on enterprise (your runner machines in a custom region, under Daytona's control plane)
  byoc_any_region: yes @docs
  self_hosted:
    - partial @notice from 2026-06-25 (only the frozen v0.190.0 code, with no fixes or support)
    - yes @docs until 2026-06-24

  # Compliance
  soc2: yes @docs @trust-centre (company-wide; the report is under NDA)
  soc2_type2:
    - no @docs until 2026-07-27 (the audit was under way in June 2026)
    - yes @trust-centre from 2026-07-28 (issued by Insight Assurance, for 2025-12-16 to 2026-03-15)
  iso27001:
    - no @docs until 2026-06-23 (certification was in progress)
    - partial @trust-centre from 2026-10-16 (listed in the trust centre; ask whether the certificate has been awarded)
  hipaa: partial @docs @blaxel-article (for qualifying customers; ask for the criteria, which are not published)
  gdpr: yes @docs @blaxel-article (a published DPA with a list of sub-processors)
  sla: yes @battleships on tier-4, enterprise (service credits)

  # State
  keeps_memory: yes @persistence @sandboxes only on vm, windows
  keeps_disk:
    - yes @persistence @docs
    - no @docs on gpu-sandbox (always deleted when it stops)
  memory_retention: unlimited @persistence on vm, windows (until deleted)
  disk_retention: unlimited @persistence @clients (until deleted; auto-delete is off by default)
  archive_after: 7d @docs on container (can be raised to 30 days; an archived sandbox must be restored before use)
  idle_timeout:
    - 15m @docs @clients (background processes do not count as activity; can be turned off)
    - 60m @clients on vm, windows (it then pauses; can be turned off)

  # Features
  fork:
    - yes @survey @blaxel-article (a copy-on-write clone)
    - yes @sandboxes @docs on vm, windows (with memory; a parent cannot be deleted while it has live forks)
    - no @sandboxes on container, gpu-sandbox (listed for the VM classes only)
  snapshots: yes @persistence @clients (deactivated after two weeks unused, and can be reactivated)
  memory_snapshots: yes @persistence @sandboxes only on vm, windows
  volumes: yes @docs (FUSE mounts on object storage, up to 100, outside the disk quota)
  shared_volumes: yes @docs
  docker:
    - yes @docs (at least 2 vCPUs and 4 GiB are advised)
    - unknown on windows, gpu-sandbox
  compose:
    - yes @docs
    - unknown on windows, gpu-sandbox
  nested_virtualisation:
    - no @battleships
    - partial @battleships on vm (Daytona must enable it for the organisation)
  desktop:
    - yes @docs
    - unknown on gpu-sandbox
  pty: yes @docs (also SSH and VNC)
  interpreter: yes @clients @survey (Python)
  custom_images:
    - yes @docs @sandboxes
    - unknown on windows
  mcp: yes @docs
  usage_api: yes @clients (charges can take 48 hours to appear)
  usage_per_sandbox: yes @clients
  usage_in_money: yes @clients @bills
  size_delivered: yes @sandbox-bench on container (as a CPU quota; the sandbox sees the host's CPUs)

  # Network
  internet:
    - yes @docs
    - no @docs on tier-1, tier-2 (only services on Daytona's list, such as package registries and Git hosts)
  open_by_default:
    - yes @docs
    - no @docs on tier-1, tier-2
  egress_block:
    - yes @docs
    - no @docs on tier-1, tier-2 (a sandbox cannot override the tier's policy)
  egress_cidr:
    - yes @docs (IPv4 only, at most 10 entries)
    - no @docs on tier-1, tier-2 (a sandbox cannot override the tier's policy)
  egress_domains:
    - yes @clients @battleships
    - no @docs
    - no @docs @battleships on tier-1, tier-2 (a sandbox cannot override the tier's policy)
  credential_injection: yes @clients (the sandbox sees a placeholder, replaced on requests to allowed hosts)
  preview_urls: yes @docs
  websockets: yes @docs

  # Integration
  sdks: python, typescript, ruby, go, java @clients
  languages: any @docs (code is run directly in Python, TypeScript and JavaScript)
  apis: daytona @clients

  # Quotas
  max_session: unlimited @docs
  concurrency: unlimited @limits @docs (there is no count; the pools of vCPU, memory and disk set the limit)
  kept_counts_as_running: no @docs
  kept_counts_as_disk:
    - yes @docs @tiers (until it is archived)
    - no @tiers on vm, windows
  raisable: yes @docs @prices (through support)

  # Sizes
  min_vcpu: 1 @docs @prices
  vcpu_step: 1 @docs
  max_vcpu:
    - 4 @docs @prices
    - at least 4 @docs on enterprise, container, vm (the standard limit; more is by contract)
    - 16 @docs @botperch on gpu-sandbox (for each GPU)
  min_memory: 1GiB @docs @prices
  memory_step: 1GiB @docs
  max_memory:
    - 8GiB @docs @prices
    - at least 8GiB @docs on enterprise, container, vm (the standard limit; more is by contract)
    - 16GiB @windows-presets on windows (the largest preset)
    - 192GiB @docs @botperch on gpu-sandbox (for each GPU)
  default_disk:
    - 3GiB @docs @prices
    - 30GiB @docs @windows-presets on windows (the smallest preset)
  min_disk: 1GiB @docs @prices
  disk_step: 1GiB @docs
  max_disk:
    - 10GiB @docs @prices (the limit on a disk that you size; the Windows presets come with more)
    - at least 10GiB @docs on enterprise, container, vm (the standard limit; more is by contract)
    - 50GiB @windows-presets @botperch on windows (the largest preset)
    - 512GiB @docs @botperch on gpu-sandbox (for each GPU)
  sizes_per_gpu: yes @botperch @battleships on gpu-sandbox

  # Billing
  fee: $0 @prices @botperch on tier-1, tier-2, tier-3, tier-4
  self_serve: yes @docs only on tier-1, tier-2, tier-3, tier-4
  one_time_credit:
    - claim: $200 @prices @botperch @plans
      watch: {url: "https://www.daytona.io/pricing", label: in free compute included, figure: "$200"}
    - $0 @billing @prices on gpu (the $200 of credit cannot be spent on GPU sandboxes)
  increment:
    - claim: 1s @prices
      overrules: The published rule is kept, since it differs from the bills by under a second a session.
    - 1ms @bills (a period of 247 ms was priced at its exact length)

together:
  egress_domains + egress_cidr: no @clients @battleships (a sandbox takes one kind of allow list)

runtimes:
  container:
    name: Container
    isolation: container @docs @sandbox-bench (shares the host's kernel, although one Daytona page speaks of a dedicated one)
    hypervisor: Sysbox @docs
  vm:
    name: Linux VM
    isolation: vm @sandboxes @hpc-bench (the hypervisor is not published)
  windows:
    name: Windows VM
    offered: partial @windows-launch until 2026-05-31 (not in the docs until 2026-06-01)
    isolation: vm @sandboxes
    os: windows @sandboxes
  gpu-sandbox:
    name: GPU sandbox
    offered: yes @sandboxes only on gpu
    isolation: container @gpu-docs @battleships
    gpu_counts: 1, 2, 3, 4, 5, 6, 7, 8 @botperch @battleships
    pool_vcpu: unknown on tier-1, tier-2, tier-3, tier-4, enterprise (GPU sandboxes have a quota of their own, which is not published)
    pool_memory: unknown on tier-1, tier-2, tier-3, tier-4, enterprise (GPU sandboxes have a quota of their own, which is not published)
    pool_disk: unknown on tier-1, tier-2, tier-3, tier-4, enterprise (GPU sandboxes have a quota of their own, which is not published)
    concurrency: unknown (GPU sandboxes have a quota of their own, which is not published)

plans:
  tier-1:
    name: Tier 1
    offered: no @botperch on spot (spot GPUs need Tier 2)
    pool_vcpu:
      claim: 10 @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "1", column: Compute (vCPU), figure: "10"}
    pool_memory:
      claim: 10GiB or 20GiB @docs @tiers @prices (two tables on one page differ)
      watch: {url: "https://www.daytona.io/docs/en/limits.md", under: Access Requirements, label: Tier 1, figure: "10GiB / 30GiB"}
    pool_disk:
      claim: 30GiB @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "1", column: Storage (GiB), figure: "30"}
    create_rate:
      claim: 300/min @docs @tiers
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: Tier 1, column: Sandbox Creation (per min), figure: "300"}
  tier-2:
    name: Tier 2
    prepayment:
      claim: $25 @docs @tiers @prices (spent on usage)
      watch: {url: "https://www.daytona.io/docs/en/limits.md", under: Access Requirements, label: Tier 2, figure: "$25"}
    pool_vcpu:
      claim: 100 @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "2", column: Compute (vCPU), figure: "100"}
    pool_memory:
      claim: 200GiB @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "2", column: Memory (GiB), figure: "200"}
    pool_disk:
      claim: 300GiB @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "2", column: Storage (GiB), figure: "300"}
    create_rate:
      claim: 400/min @docs @tiers
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: Tier 2, column: Sandbox Creation (per min), figure: "400"}
  tier-3:
    name: Tier 3
    prepayment:
      claim: $500 @docs @tiers @prices (spent on usage)
      watch: {url: "https://www.daytona.io/docs/en/limits.md", under: Access Requirements, label: Tier 3, figure: "$500"}
    pool_vcpu:
      claim: 250 @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "3", column: Compute (vCPU), figure: "250"}
    pool_memory:
      claim: 500GiB @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "3", column: Memory (GiB), figure: "500"}
    pool_disk:
      claim: 2000GiB @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "3", column: Storage (GiB), figure: "2,000"}
    create_rate:
      claim: 500/min @docs @tiers
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: Tier 3, column: Sandbox Creation (per min), figure: "500"}
  tier-4:
    name: Tier 4
    minimum:
      claim: $2000 @docs @tiers @prices (a top-up every 30 days, spent on usage)
      watch: {url: "https://www.daytona.io/docs/en/limits.md", under: Access Requirements, label: Tier 4, figure: "$2000"}
    pool_vcpu:
      claim: 500 @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "4", column: Compute (vCPU), figure: "500"}
    pool_memory:
      claim: 1000GiB @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "4", column: Memory (GiB), figure: "1,000"}
    pool_disk:
      claim: 5000GiB @docs @tiers @prices
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: "4", column: Storage (GiB), figure: "5,000"}
    create_rate:
      claim: 600/min @docs @tiers
      watch: {url: "https://www.daytona.io/docs/en/limits.md", label: Tier 4, column: Sandbox Creation (per min), figure: "600"}
  enterprise:
    name: Enterprise
    quote_only: yes @docs @plans
    pool_vcpu:
      - at least 500 @docs (above Tier 4, by contract)
      - unlimited @docs on byoc (bounded by your own runners)
    pool_memory:
      - at least 1000GiB @docs (above Tier 4, by contract)
      - unlimited @docs on byoc (bounded by your own runners)
    pool_disk:
      - at least 5000GiB @docs (above Tier 4, by contract)
      - unlimited @docs on byoc (bounded by your own runners)

regions:
  us:
    place: us @docs
    offered: no @limits on gpu-sandbox
  eu:
    place: eu @docs (no city is named, and Daytona is reported to run in London too; sales arranges a region other than your default)
    offered: no @limits on gpu-sandbox
  earth:
    place: anywhere @limits (GPU sandboxes cannot choose a location)
    offered: yes @limits only on gpu-sandbox

shapes:
  windows-small: {vcpu: 1, memory: 4GiB, disk: 30GiB, source: windows-presets, on: [windows]}
  windows-medium: {vcpu: 2, memory: 8GiB, disk: 50GiB, source: windows-presets, on: [windows]}
  windows-large: {vcpu: 4, memory: 16GiB, disk: 50GiB, source: windows-presets, on: [windows]}

gpus:
  rtx-4090:
    price:
      - claim: $0.99 per GPU-hour @prices @botperch
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: Nvidia RTX 4090, figure: "$0.99"}
      - claim: $0.57 per GPU-hour @prices @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: Nvidia RTX 4090, figure: "$0.57"}
  rtx-5090:
    price:
      - claim: $1.29 per GPU-hour @prices @botperch
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: Nvidia RTX 5090, figure: "$1.29"}
      - claim: $0.74 per GPU-hour @prices @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: Nvidia RTX 5090, figure: "$0.74"}
  l40s:
    offered: no @botperch until 2026-11-06
    price:
      - claim: $1.99 per GPU-hour @botperch
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: Nvidia L40S, figure: "$1.99"}
      - claim: $1.14 per GPU-hour @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: Nvidia L40S, figure: "$1.14"}
  rtx-pro-6000:
    price:
      - claim: $3.03 per GPU-hour @prices @botperch
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: Nvidia RTX PRO 6000, figure: "$3.03"}
      - claim: $1.74 per GPU-hour @prices @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: Nvidia RTX PRO 6000, figure: "$1.74"}
  h100:
    price:
      - claim: $3.95 per GPU-hour @prices @botperch @plans
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: Nvidia H100, figure: "$3.95"}
      - claim: $2.27 per GPU-hour @prices @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: Nvidia H100, figure: "$2.27"}
  h200:
    price:
      - claim: $4.54 per GPU-hour @prices @botperch
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: Nvidia H200, figure: "$4.54"}
      - claim: $2.61 per GPU-hour @prices @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: Nvidia H200, figure: "$2.61"}
  mi355x:
    price:
      - claim: $5.99 per GPU-hour @prices @botperch
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: AMD MI355X, figure: "$5.99"}
      - claim: $3.44 per GPU-hour @prices @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: AMD MI355X, figure: "$3.44"}
  b200:
    price:
      - claim: $6.25 per GPU-hour @prices @botperch
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: Nvidia B200, figure: "$6.25"}
      - claim: $3.59 per GPU-hour @prices @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: Nvidia B200, figure: "$3.59"}
  b300:
    price:
      - claim: $6.25 per GPU-hour @prices @botperch (boxrouter corrected it from $7.10)
        watch: {url: "https://www.daytona.io/pricing", under: "On-demand ($/hour)", label: Nvidia B300, figure: "$6.25"}
      - $7.10 per GPU-hour @battleships (read on 2026-09-28)
      - claim: $4.08 per GPU-hour @prices @botperch on spot
        watch: {url: "https://www.daytona.io/pricing", under: "Preemptible ($/hour)", label: Nvidia B300, figure: "$4.08"}

# Snapshots are billed, at a rate that Daytona does not publish.
meters:
  cpu:
    name: CPU
    counts: vcpu
    price:
      - claim: $0.0504 per vCPU-hour @prices @botperch @plans
        watch: {url: "https://www.daytona.io/pricing", under: Compute, label: vCPU, figure: "$0.0504"}
      - claim: $0.1362 per vCPU-hour or $0.0858 per vCPU-hour @prices @botperch on windows (the $0.0858 for Windows may add to the CPU rate or replace it)
        watch: {url: "https://www.daytona.io/pricing", label: Windows, figure: "$0.0858"}
  memory:
    name: Memory
    counts: memory
    price:
      claim: $0.0162 per GiB-hour @prices @botperch @plans
      watch: {url: "https://www.daytona.io/pricing", label: Memory, figure: "$0.0162"}
  disk:
    name: Disk
    counts: disk
    price:
      claim: $0.000108 per GiB-hour @prices @botperch @plans
      watch: {url: "https://www.daytona.io/pricing", label: Storage, figure: "$0.000108"}
    free_size: 5GiB or 0GiB @prices @bills (the first 5 GiB are listed as free, but measured bills did not deduct them)
  stopped-disk:
    name: Stopped or paused disk
    counts: kept-disk
    price:
      claim: $0.000108 per GiB-hour @prices @botperch
      watch: {url: "https://www.daytona.io/pricing", label: Storage, figure: "$0.000108"}
    free_size: 5GiB or 0GiB @prices @bills (the first 5 GiB are listed as free, but measured bills did not deduct them)
    max_time: 7d @docs @billing @prices on container (it is then archived, which is free)
  paused-memory:
    name: Paused memory
    counts: kept-memory
    price: free @billing @prices @botperch
  volume:
    name: Volumes
    counts: volume
    price: free @docs @botperch
  egress:
    name: Egress
    counts: egress
    price: free @computesdk-prices (Daytona lists no charge, but no statement that it is free was found)

latency:
  - {of: start, claim: under 90ms, source: sandboxes}
  - {of: start, mode: sequential, p50: 988ms, p91: 21465ms, p95: 22394ms, samples: 100, succeeded: 100, source: computesdk-sequential}
  - {of: start, mode: staggered, p50: 210ms, p91: 446ms, p95: 487ms, samples: 100, succeeded: 100, source: computesdk-staggered}
  - {of: start, mode: burst, at_once: 100, p50: 595ms, p91: 801ms, p95: 830ms, samples: 100, succeeded: 100, source: computesdk-burst}
  - {of: start, p50: 1135ms, p95: 3017ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: start, p50: 1250ms, p95: 2091ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later}
  - {of: exec, p50: 107ms, p95: 278ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: exec, p50: 134ms, p95: 303ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later}
  - {of: resume, claim: under 1s, runtime: vm, source: vm-post, note: "Daytona's figure"}
  - {of: snapshot, p50: 7353ms, p95: 49311ms, samples: 30, succeeded: 30, call_only: true, vantage: Florida, source: sandbox-bench-later, note: An earlier batch was discarded after timeouts}
  - {of: restore, p50: 2376ms, p95: 4631ms, samples: 30, succeeded: 30, vantage: Florida, source: sandbox-bench-later}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    runtime: vm
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 157.7s, low: 154.9s, high: 159.2s, runs: 12}
    steps:
      git-clone: {p50: 1.68s, low: 1.48s, high: 1.92s, runs: 12}
      cold-install: {p50: 12.9s, low: 12.6s, high: 13.6s, runs: 12}
      build: {p50: 54.1s, low: 53.2s, high: 54.9s, runs: 12}
      lint-biome: {p50: 2.9s, low: 2.87s, high: 2.94s, runs: 12}
      lint-deps-knip: {p50: 10.4s, low: 10.2s, high: 10.4s, runs: 12}
      lint-format: {p50: 2.82s, low: 2.78s, high: 2.9s, runs: 12}
      lint-spell: {p50: 7.33s, low: 7.19s, high: 7.51s, runs: 12}
      lint-types: {p50: 23.1s, low: 22.4s, high: 24.7s, runs: 12}
      lint-packages: {p50: 2.39s, low: 2.34s, high: 2.46s, runs: 12}
      typecheck: {p50: 38.9s, low: 38.2s, high: 39.8s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    runtime: vm
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 207.4s, low: 204.1s, high: 210.1s, runs: 12}
    steps:
      git-clone: {p50: 2.91s, low: 2.32s, high: 4.5s, runs: 12}
      cold-install: {p50: 39.4s, low: 38.2s, high: 41.9s, runs: 12}
      lint-format: {p50: 94s, low: 92.2s, high: 94.8s, runs: 12}
      build-core: {p50: 71s, low: 69.7s, high: 71.4s, runs: 12}
  - job: openclaw
    version: "623534400684"
    runtime: vm
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 184.7s, low: 181.7s, high: 200.5s, runs: 12}
    steps:
      git-clone: {p50: 3.1s, low: 2.89s, high: 4.11s, runs: 12}
      cold-install: {p50: 14.6s, low: 13.4s, high: 16.3s, runs: 12}
      lint-extensions: {p50: 59.6s, low: 59s, high: 60.2s, runs: 12}
      typecheck: {p50: 15.8s, low: 15.3s, high: 17.1s, runs: 12}
      test-types: {p50: 91.8s, low: 89.7s, high: 101.9s, runs: 12}

events:
  - date: 2026-04-09
    kind: incident
    source: advisory
    text: >-
      Daytona reported that a customer's API credential could be read from inside a sandbox, and says that it fixed this the
      same day. Reading it from memory took sudo, which the default snapshot grants. Daytona knows of no exploitation.
  - date: 2026-06
    kind: licence
    source: notice
    text: Daytona announced that development has moved to a private codebase. The last open release, v0.190.0, gets no fixes.
  - date: 2026-11-12
    kind: outage
    source: botperch
    text: Daytona's status page, as Botperch quotes it, reported over two hours in which creating and starting sandboxes was slow or failed.

sources:
  # Daytona's own
  docs:
    kind: vendor-docs
    publisher: Daytona
    repo: daytonaio/daytona
    path: apps/docs/src/content/docs/en
    commit: b5a5d9e78d76c8bcf351f2049620250e0f34eea4
    date: 2026-06-23
    read: 2026-12-31
  notice: {kind: vendor-docs, publisher: Daytona, repo: daytonaio/daytona, path: README.md, commit: ec4c21b2d597091ac09ecc278f3bcc172575a987, date: 2026-06-25, read: 2026-12-25}
  clients: {kind: vendor-docs, publisher: Daytona, repo: daytona/clients, commit: d94a128145f2dd0ca0d22ba6fd1a5205fc55bcd4, date: 2026-08-20, read: 2026-12-25}
  sandboxes: {kind: vendor-docs, publisher: Daytona, url: "https://www.daytona.io/docs/en/sandboxes", read: 2026-12-25}
  persistence: {kind: vendor-docs, publisher: Daytona, url: "https://www.daytona.io/docs/en/persistence", read: 2026-12-25}
  limits: {kind: vendor-docs, publisher: Daytona, url: "https://www.daytona.io/docs/en/limits", read: 2026-12-25}
  gpu-docs: {kind: vendor-docs, publisher: Daytona, url: "https://www.daytona.io/docs/en/gpu-sandboxes.md", read: 2026-12-31, note: Its opening was read in a copy.}
  tiers: {kind: vendor-docs, publisher: Daytona, repo: daytona/skills, path: skills/daytona/references/platform/limits.md, commit: 27987c9478cc1fd9878b4044325ccc2f7ace9ff2, read: 2026-12-31}
  billing: {kind: vendor-docs, publisher: Daytona, repo: daytona/skills, path: skills/daytona/references/platform/billing.md, commit: 826f9744a12945e5e7603694cbdcca1b02d42292, read: 2026-12-31}
  windows-launch: {kind: vendor-docs, publisher: Daytona, repo: daytonaio/daytona, path: apps/docs/src/content/docs/en/sandboxes.mdx, commit: 66b289e91f98771317e82e32e539d68a38c7c8d8, date: 2026-06-01, read: 2026-12-31}
  advisory:
    kind: vendor-docs
    publisher: Daytona
    url: https://www.daytona.io/dotfiles/updates/security-advisory-api-credential-exposure-in-sandboxes
    date: 2026-04
    read: 2026-12-25

  # Daytona's pages as others report them
  prices:
    kind: third-party
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/daytona/prices/2026-10-24-065001Z.yaml
    date: 2026-10-24
    read: 2026-12-31
    note: Quotes Daytona's pricing, billing and limits pages.
  botperch:
    kind: third-party
    publisher: Botperch
    repo: WyrdWerk/sandbox-guide
    path: research/daytona-recheck-2026-11-12.md
    commit: f6e4867d4350d070582f6930b4537cf90863abdc
    date: 2026-11-12
    read: 2026-12-31
    note: Quotes Daytona's pricing page and docs.
  plans: {kind: third-party, publisher: API Evangelist, repo: api-evangelist/daytona-io, path: plans/daytona-io-plans-pricing.yml, date: 2026-05-25, read: 2026-12-25}
  computesdk-prices: {kind: third-party, publisher: ComputeSDK, repo: computesdk/benchmarks, path: pricing.json, date: 2026-03-16, read: 2026-12-25}
  trust-centre: {kind: third-party, publisher: Unattributed notes, url: "https://trust.daytona.io/", date: 2026-10-16, first_hand: false, read: 2026-12-25}
  vm-post: {kind: third-party, publisher: Unattributed notes, url: "https://www.daytona.io/dotfiles/vms-pause-and-fork", first_hand: false, read: 2026-12-25}
  survey:
    kind: third-party
    publisher: Unattributed survey
    title: Agent Runtime Sandboxes & Code Execution
    url: https://www.daytona.io/docs/en/sandboxes
    first_hand: false
    read: 2026-12-25

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/daytona.json
    commit: 059a098dfe96d8135d7f1677da2ddecb9a1af7f5
    date: 2026-10-14
    read: 2026-12-31
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    note: Quotes Daytona's docs.
  windows-presets:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/daytona-windows.json
    commit: 101f995a0bebb5ad01e811b94c9f6fc0efbfe4be
    date: 2026-09-29
    read: 2026-12-31
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
  blaxel-article: {kind: competitor, publisher: Blaxel, title: 5 Best Code Execution Sandboxes for AI Agents, read: 2026-12-25}

  # Measurements
  bills:
    kind: independent
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: providers/daytona/README.md
    date: 2026-10-24
    read: 2026-12-25
    note: Checks the rates against the prices that Daytona gave for each sandbox.
  hpc-bench: {kind: independent, publisher: StarSling, repo: starslingdev/hpc-sandbox-benchmarks, path: LEADERBOARD.md, date: 2026-08-19, read: 2026-12-25}
  computesdk-sequential:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/sequential_tti/2026-08-07.json
    commit: 111a0ce912abe2c3572ca0f56dc1f4addf12e9c8
    date: 2026-08-07
    read: 2026-12-25
    note: Has sponsors. It drops 5% at each end, so its p95 is recorded as p91 and its p99 as p95.
  computesdk-staggered:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/staggered_tti/2026-05-05.json
    commit: 0a010e00a96d2a6fbbaa148648313258064f7bdc
    date: 2026-05-05
    read: 2026-12-25
    note: Starts are 200 ms apart. Has sponsors. Its p95 is recorded as p91 and its p99 as p95.
  computesdk-burst:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/burst_tti/latest.json
    commit: 3b576dd4eb0acfeb0c6ae92ceafa8e4ec12d625a
    date: 2026-11-06
    read: 2026-12-25
    note: Has sponsors. Its p95 is recorded as p91 and its p99 as p95.
  sandbox-bench:
    kind: independent
    publisher: Sandbox Bench
    repo: opencoredev/sandbox-bench
    path: src/data/benchmark.same-spec.json
    commit: b385ac577475798e94356976b2dc91f467d5c6a8
    date: 2026-10-22
    read: 2026-12-25
    note: At 4 vCPUs and 8 GiB. A start ends when the first command succeeds.
  sandbox-bench-later: {kind: independent, publisher: Sandbox Bench, repo: opencoredev/sandbox-bench, path: src/data/benchmark.same-spec.json, commit: b99b291d0c59e53294c4ad08045256faa02c8346, date: 2026-11, read: 2026-12-31, note: "At 4 vCPUs and 8 GiB where that is sold. A start, resume or restore ends when the first command succeeds."}
  starsling-jobs:
    kind: independent
    publisher: StarSling
    repo: starslingdev/hpc-sandbox-benchmarks
    path: data/dataset/runs/32202700104.json
    commit: 6a65bca9f996dfea862c88af962eb0cb7797998d
    date: 2026-08-19
    read: 2027-01-01
    licence: MIT
    credit: StarSling's sandbox benchmarks
    note: >-
      Linux VMs in us-west-2, before Daytona v2. Containers were not run. Each run had a sandbox of its own. One step of mastra
      and three of openclaw failed on every provider, and are not part of the times.
