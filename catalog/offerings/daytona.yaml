name: Daytona
vendor: Daytona
class: sandbox
url: https://www.daytona.io
summary: >-
  Sysbox containers by default, with Linux VM, Windows and GPU classes. Billed by the second on reserved resources, with no
  plan fee; prepaid tiers set a pooled quota and open the internet. Its separate v2 product has no published rates and is
  not described here, so probes of v2 do not count toward this offering.

facts:
  # Product
  status: live @sandboxes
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
    - yes @docs (until it is archived)
    - unknown on vm, windows
  raisable: yes @docs @prices (through support)

  # Sizes
  min_vcpu: 1 @docs @prices
  vcpu_step: 1 @docs
  max_vcpu:
    - 4 @docs @prices
    - at least 4 @docs on enterprise, container, vm (the standard limit; more is by contract)
    - 16 @docs on gpu-sandbox
  min_memory: 1GiB @docs @prices
  memory_step: 1GiB @docs
  max_memory:
    - 8GiB @docs @prices
    - at least 8GiB @docs on enterprise, container, vm (the standard limit; more is by contract)
    - 192GiB @docs on gpu-sandbox
  default_disk: 3GiB @docs @prices
  min_disk: 1GiB @docs @prices
  disk_step: 1GiB @docs
  max_disk:
    - 10GiB @docs @prices (the limit on a disk that you size; the Windows preset comes with 30 GiB)
    - at least 10GiB @docs on enterprise, container, vm (the standard limit; more is by contract)
    - at least 30GiB @docs on windows (the Windows preset)
    - 512GiB @docs on gpu-sandbox

  # Billing
  fee: $0 @prices on tier-1, tier-2, tier-3, tier-4
  self_serve: yes @docs only on tier-1, tier-2, tier-3, tier-4
  one_time_credit:
    - $200 @prices @plans
    - $0 @prices on gpu (the $200 of credit cannot be spent on GPU sandboxes)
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
    isolation: vm @sandboxes
    os: windows @sandboxes
  gpu-sandbox:
    name: GPU sandbox
    offered: yes @sandboxes only on gpu
    isolation: unknown (Daytona does not say; boat.dev lists it as a container)
    gpu_counts: 1, 2, 3, 4, 5, 6, 7, 8 @battleships
    pool_vcpu: unknown on tier-1, tier-2, tier-3, tier-4, enterprise (GPU sandboxes have a quota of their own, which is not published)
    pool_memory: unknown on tier-1, tier-2, tier-3, tier-4, enterprise (GPU sandboxes have a quota of their own, which is not published)
    pool_disk: unknown on tier-1, tier-2, tier-3, tier-4, enterprise (GPU sandboxes have a quota of their own, which is not published)
    concurrency: unknown (GPU sandboxes have a quota of their own, which is not published)

plans:
  tier-1:
    name: Tier 1
    pool_vcpu: 10 @docs @prices
    pool_memory: 10GiB or 20GiB @docs @prices (two tables on one page differ)
    pool_disk: 30GiB @docs @prices
    create_rate: 300/min @docs
  tier-2:
    name: Tier 2
    prepayment: $25 @docs @prices (spent on usage)
    pool_vcpu: 100 @docs @prices
    pool_memory: 200GiB @docs @prices
    pool_disk: 300GiB @docs @prices
    create_rate: 400/min @docs
  tier-3:
    name: Tier 3
    prepayment: $500 @docs @prices (spent on usage)
    pool_vcpu: 250 @docs @prices
    pool_memory: 500GiB @docs @prices
    pool_disk: 2000GiB @docs @prices
    create_rate: 500/min @docs
  tier-4:
    name: Tier 4
    minimum: $2000 @docs @prices (a top-up every 30 days, spent on usage)
    pool_vcpu: 500 @docs @prices
    pool_memory: 1000GiB @docs @prices
    pool_disk: 5000GiB @docs @prices
    create_rate: 600/min @docs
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

gpus:
  rtx-4090:
    price:
      - $0.99 per GPU-hour @prices
      - $0.57 per GPU-hour @prices on spot
  rtx-5090:
    price:
      - $1.29 per GPU-hour @prices
      - $0.74 per GPU-hour @prices on spot
  rtx-pro-6000:
    price:
      - $3.03 per GPU-hour @prices
      - $1.74 per GPU-hour @prices on spot
  h100:
    price:
      - $3.95 per GPU-hour @prices @plans
      - $2.27 per GPU-hour @prices on spot
  h200:
    price:
      - $4.54 per GPU-hour @prices
      - $2.61 per GPU-hour @prices on spot
  mi355x:
    price:
      - $5.99 per GPU-hour @prices
      - $3.44 per GPU-hour @prices on spot
  b200:
    price:
      - $6.25 per GPU-hour @prices
      - $3.59 per GPU-hour @prices on spot
  b300:
    price:
      - $6.25 per GPU-hour @prices (corrected there from $7.10)
      - $7.10 per GPU-hour @battleships (read on 2026-09-28)
      - $4.08 per GPU-hour @prices on spot

# Snapshots are billed, at a rate that Daytona does not publish.
meters:
  cpu:
    name: CPU
    counts: vcpu
    price:
      - $0.0504 per vCPU-hour @prices @plans
      - $0.1362 per vCPU-hour or $0.0858 per vCPU-hour @prices on windows (the $0.0858 for Windows may add to the CPU rate or replace it)
  memory:
    name: Memory
    counts: memory
    price: $0.0162 per GiB-hour @prices @plans
  disk:
    name: Disk
    counts: disk
    price: $0.000108 per GiB-hour @prices @plans
    free_size: 5GiB or 0GiB @prices @bills (the first 5 GiB are listed as free, but measured bills did not deduct them)
    min_size: 30GiB @docs on windows (the Windows preset)
  stopped-disk:
    name: Stopped or paused disk
    counts: kept-disk
    price: $0.000108 per GiB-hour @prices
    free_size: 5GiB or 0GiB @prices @bills (the first 5 GiB are listed as free, but measured bills did not deduct them)
    min_size: 30GiB @docs on windows (the Windows preset)
    max_time: 7d @docs @prices on container (it is then archived, which is free)
  paused-memory:
    name: Paused memory
    counts: kept-memory
    price: free @prices
  volume:
    name: Volumes
    counts: volume
    price: free @docs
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
  - {of: start, p50: 1250ms, vantage: Florida, source: sandbox-bench-later}
  - {of: exec, p50: 107ms, p95: 278ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: resume, claim: under 1s, runtime: vm, source: vm-post, note: "Daytona's figure"}
  - {of: snapshot, p50: 7350ms, call_only: true, vantage: Florida, source: sandbox-bench-later, note: An earlier batch was discarded after timeouts}
  - {of: restore, p50: 2380ms, vantage: Florida, source: sandbox-bench-later}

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

sources:
  # Daytona's own
  docs:
    kind: vendor-docs
    publisher: Daytona
    repo: daytonaio/daytona
    path: apps/docs/src/content/docs/en
    commit: b5a5d9e78d76c8bcf351f2049620250e0f34eea4
    date: 2026-06-23
  notice: {kind: vendor-docs, publisher: Daytona, repo: daytonaio/daytona, path: README.md, commit: ec4c21b2d597091ac09ecc278f3bcc172575a987, date: 2026-06-25}
  clients: {kind: vendor-docs, publisher: Daytona, repo: daytona/clients, commit: d94a128145f2dd0ca0d22ba6fd1a5205fc55bcd4, date: 2026-08-20}
  sandboxes: {kind: vendor-docs, publisher: Daytona, url: "https://www.daytona.io/docs/en/sandboxes"}
  persistence: {kind: vendor-docs, publisher: Daytona, url: "https://www.daytona.io/docs/en/persistence"}
  limits: {kind: vendor-docs, publisher: Daytona, url: "https://www.daytona.io/docs/en/limits"}
  advisory:
    kind: vendor-docs
    publisher: Daytona
    url: https://www.daytona.io/dotfiles/updates/security-advisory-api-credential-exposure-in-sandboxes
    date: 2026-04

  # Daytona's pages as others report them
  prices:
    kind: third-party
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/daytona/prices/2026-10-24-065001Z.yaml
    date: 2026-10-24
    note: Quotes Daytona's pricing, billing and limits pages.
  plans: {kind: third-party, publisher: API Evangelist, repo: api-evangelist/daytona-io, path: plans/daytona-io-plans-pricing.yml, date: 2026-05-25}
  computesdk-prices: {kind: third-party, publisher: ComputeSDK, repo: computesdk/benchmarks, path: pricing.json, date: 2026-03-16}
  trust-centre: {kind: third-party, publisher: Unattributed notes, url: "https://trust.daytona.io/", date: 2026-10-16, first_hand: false}
  vm-post: {kind: third-party, publisher: Unattributed notes, url: "https://www.daytona.io/dotfiles/vms-pause-and-fork", first_hand: false}
  survey:
    kind: third-party
    publisher: Unattributed survey
    title: Agent Runtime Sandboxes & Code Execution
    url: https://www.daytona.io/docs/en/sandboxes
    first_hand: false

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/daytona.json
    commit: 059a098dfe96d8135d7f1677da2ddecb9a1af7f5
    date: 2026-10-14
    note: Quotes Daytona's docs.
  blaxel-article: {kind: competitor, publisher: Blaxel, title: 5 Best Code Execution Sandboxes for AI Agents}

  # Measurements
  bills:
    kind: independent
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: providers/daytona/README.md
    date: 2026-10-24
    note: Checks the rates against the prices that Daytona gave for each sandbox.
  hpc-bench: {kind: independent, publisher: StarSling, repo: starslingdev/hpc-sandbox-benchmarks, path: LEADERBOARD.md, date: 2026-08-19}
  computesdk-sequential:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/sequential_tti/2026-08-07.json
    commit: 111a0ce912abe2c3572ca0f56dc1f4addf12e9c8
    date: 2026-08-07
    note: Has sponsors. It drops 5% at each end, so its p95 is recorded as p91 and its p99 as p95.
  computesdk-staggered:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/staggered_tti/2026-05-05.json
    commit: 0a010e00a96d2a6fbbaa148648313258064f7bdc
    date: 2026-05-05
    note: Starts are 200 ms apart. Has sponsors. Its p95 is recorded as p91 and its p99 as p95.
  computesdk-burst:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/burst_tti/latest.json
    commit: 3b576dd4eb0acfeb0c6ae92ceafa8e4ec12d625a
    date: 2026-11-06
    note: Has sponsors. Its p95 is recorded as p91 and its p99 as p95.
  sandbox-bench:
    kind: independent
    publisher: Sandbox Bench
    repo: opencoredev/sandbox-bench
    path: src/data/benchmark.same-spec.json
    commit: b385ac577475798e94356976b2dc91f467d5c6a8
    date: 2026-10-22
    note: At 4 vCPUs and 8 GiB. A start ends when the first command succeeds.
  sandbox-bench-later:
    kind: independent
    publisher: Sandbox Bench
    repo: opencoredev/sandbox-bench
    path: src/data/benchmark.same-spec.json
    commit: 2b179ae31e90bb3f0ff7e50994e1fb2124818a93
    date: 2026-11
    first_hand: false
    note: Medians at 4 vCPUs and 8 GiB, as tabulated in comp-work/gke-sandboxes. A start or restore ends at the first command.
