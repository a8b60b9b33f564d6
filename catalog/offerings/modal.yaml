name: Modal Sandboxes
vendor: Modal
class: sandbox
url: https://modal.com
summary: >-
  gVisor sandboxes, with GPUs, or microVMs without them, on Modal's compute platform. Billed by the second on the larger of
  what is requested and what is used. Pausing is experimental: state is kept by snapshot. Choosing a region costs extra.

facts:
  # Product
  status: live @resources
  os: linux @runtimes @battleships
  arch: x86_64 @battleships (images must be built for linux/amd64)
  gpu: yes @client @prices @battleships only on gvisor
  gpu_counts:
    - 1, 2, 3, 4, 5, 6, 7, 8 @battleships
    - 1, 2, 3, 4 @botperch @battleships on a10, a10g
    - unknown on rtx-pro-6000
  preemptible: yes @prices only on gpu
  open_source: no @battleships (only the client is open, under Apache-2.0)

  # Deployment
  managed: yes @regions
  byoc: no @northflank @beam
  self_hosted: no @northflank @beam

  # Compliance
  soc2: yes @security (company-wide)
  soc2_type2: yes @security (company-wide)
  hipaa: yes @security @hipaa-post only on enterprise (the BAA leaves out images, memory snapshots, user code and Volumes v1)
  gdpr: yes @residency-notes (a DPA is offered through the trust centre)

  # Residency
  snapshots_in_region:
    - no @residency (stored in the US)
    - yes @residency on us
  volumes_in_region:
    - no @residency (stored in the US)
    - yes @residency on us
  images_in_region:
    - no @residency (stored in the US)
    - yes @residency on us
  logs_in_region:
    - no @residency (stored in the US)
    - yes @residency on us
  control_plane_in_region:
    - no @residency (create and terminate calls pass through us-east)
    - yes @residency on us, us-east

  # State
  keeps_memory:
    - partial @client @sdk (an experimental snapshot ends the sandbox and restores into a new one; the experimental pause is not said to keep memory)
    - no @survey @battleships on gpu
  keeps_disk: partial @client @sdk (an experimental persistent sandbox can pause, without a GPU; otherwise take a snapshot and start a new sandbox from it)
  memory_retention: 7d @prices (for a memory snapshot; cannot be extended)
  disk_retention: unlimited @prices (for a snapshot whose expiry is turned off; 30 days by default)
  idle_timeout: 5m @client (the default lifetime; an idle timeout is optional, and either one ends the sandbox)

  # Features
  fork: partial @client (no fork call was found; many sandboxes can start from one snapshot)
  snapshots: yes @client (of the filesystem or a directory)
  memory_snapshots:
    - preview @client on gvisor (experimental; ends the sandbox)
    - no @regimes on gvisor, us, eu, ap, us-east, us-central, us-south, us-west, eu-west, eu-north, eu-south, ap-northeast, ap-southeast, ap-south, ap-melbourne, uk, ca, mx, jp, au, sa, me, af (not with a chosen region)
    - partial @battleships on vm (on request)
    - no @survey @battleships on gvisor, gpu
  volumes: yes @client
  shared_volumes: yes @battleships (the last write to a file wins)
  docker: yes @runtimes on vm
  nested_virtualisation: yes @sandboxes @botperch only on vm, enterprise
  desktop: partial @battleships (none is built in; an official example installs Xvfb and VNC)
  pty: yes @client
  custom_images: yes @client
  usage_api: yes @client only on team, enterprise
  usage_per_sandbox: partial @client on team, enterprise (reported for each App and tag, by hour or day)
  usage_in_money: yes @client only on team, enterprise

  # Network
  internet: yes @client
  open_by_default: yes @client
  egress_block: yes @client
  egress_cidr: yes @client (an allow list)
  egress_domains: preview @client @battleships from 2026-06-09 (an allow list for TLS on port 443, which Modal's guide is quoted as marking beta)
  egress_dns:
    - yes @sdk (under an outbound policy that ends by blocking, other names do not resolve)
    - no @airflow @botperch (under the older domain list, which the SDK now deprecates)
  credential_injection:
    - preview @injection (for HTTP/1.1 only)
    - no @battleships until 2026-09-29 (secrets were environment variables only)
  fixed_ip:
    - no @botperch @battleships
    - preview @botperch @battleships on team, enterprise (through a Modal Proxy, which is in beta)
  preview_urls: yes @client (TLS tunnels)
  websockets: yes @battleships
  inbound_tcp: yes @client (unencrypted tunnels)

  # Integration
  sdks: python, typescript, go @client
  languages: any @client
  apis: modal @client

  # Quotas
  max_session: 24h @botperch @survey @northflank
  create_rate:
    - unknown from 2026-09-28 (not published; a new backend is said to allow much more than the earlier 5 a second)
    - 5/s @rate-report until 2026-09-27 (for each workspace; some accounts had more)

  # Sizes
  min_vcpu: 0.25 @prices (0.125 of a core)
  max_vcpu: at least 4 @sandbox-bench-later (benchmarked at that size; a maximum is enforced but not published)
  min_memory: 128MiB @prices
  max_memory: at least 8GiB @sandbox-bench-later (benchmarked at that size; a maximum is enforced but not published)
  max_disk:
    - 512GiB @battleships (the default quota; boxrouter reports that a sandbox cannot ask for more)
    - 512GiB @prices on vm (fixed)

  # Billing
  increment: 1s @resources @bills
  vcpus_per_core:
    - claim: 2 @resources @prices (work that must see N CPUs needs N cores, which doubles the CPU line)
      overrules: Modal sells a physical core as two vCPUs. The measurement counts the CPUs that the guest sees, which is another thing.
    - 1 @bills (a sandbox with N cores shows N CPUs and is billed N cores)
  price_factor:
    - 1 @regions @prices on anywhere
    - claim: 1.15 @regions-new @prices @botperch on us, eu, ap
      overrules: This is the latest dated reading of Modal's page; the higher figures are from older copies of it.
      watch: {url: "https://modal.com/docs/guide/region-selection.md", label: Broad, column: Multiplier, figure: "1.15x"}
    - 1.5 @regions @beam on us, eu, ap
    - 1.25 @regions-old on us, eu, ap
    - claim: 1.75 @regions-new @prices @botperch on us-east, us-central, us-south, us-west, eu-west, eu-north, eu-south
      watch: {url: "https://modal.com/docs/guide/region-selection.md", label: Narrow, column: Multiplier, figure: "1.75x"}
    - claim: 1.75 @regions-new @botperch on ap-northeast, ap-southeast, ap-south, ap-melbourne, uk, ca, mx, jp, au, sa, me, af
      watch: {url: "https://modal.com/docs/guide/region-selection.md", label: Narrow, column: Multiplier, figure: "1.75x"}

together:
  hipaa + memory_snapshots: no @security (the BAA leaves out memory snapshots)
  hipaa + keeps_memory: no @security (memory is kept in a memory snapshot, which the BAA leaves out)
  hipaa + volumes: partial @security (the BAA leaves out Volumes v1, but not v2)
  hipaa + shared_volumes: partial @security (the BAA leaves out Volumes v1, but not v2)
  hipaa + custom_images: partial @security (the BAA leaves out images, so they must hold no health data)

runtimes:
  gvisor:
    name: gVisor
    isolation: gvisor @runtimes (name the runtime when creating a sandbox, or Modal chooses)
    hypervisor: gVisor @runtimes
    docker: no @runtimes @battleships (Modal directs Docker to the VM runtime)
  vm:
    name: VM
    isolation: microvm @runtimes
    hypervisor: KVM @runtimes
    status:
      - live @vm-launch @battleships from 2026-10-01
      - preview @vm-alpha @blaxel-article until 2026-09-30

plans:
  starter:
    name: Starter
    fee:
      claim: $0 @prices @botperch
      watch: {url: "https://modal.com/pricing", under: Starter, label: compute / month, figure: "$0"}
    monthly_credit:
      claim: $30 @prices @botperch @computesdk-prices
      watch: {url: "https://modal.com/pricing", under: Starter, label: month free credits, figure: "$30"}
    self_serve: yes @prices
    concurrency:
      claim: 100 @prices @botperch (containers of every kind)
      watch: {url: "https://modal.com/pricing", under: Starter, label: containers, figure: "100"}
    pool_gpus:
      claim: 10 @prices @botperch
      watch: {url: "https://modal.com/pricing", under: Starter, label: GPU concurrency, figure: "10"}
  team:
    name: Team
    fee:
      claim: $250 @prices @botperch
      watch: {url: "https://modal.com/pricing", under: Team, label: compute / month, figure: "$250"}
    monthly_credit:
      claim: $100 @prices @botperch @computesdk-prices
      watch: {url: "https://modal.com/pricing", under: Team, label: month free credits, figure: "$100"}
    self_serve: yes @prices
    concurrency:
      - claim: 5000 @prices @botperch @northflank (containers of every kind)
        watch: {url: "https://modal.com/pricing", under: Team, label: containers, figure: "5000"}
      - 1000 @computesdk-prices
    pool_gpus:
      claim: 50 @prices @botperch
      watch: {url: "https://modal.com/pricing", under: Team, label: GPU concurrency, figure: "50"}
  enterprise:
    name: Enterprise
    quote_only: yes @northflank @battleships
    self_serve: no @battleships
    concurrency: at least 5000 @prices (what Team has, and more by contract)
    pool_gpus: at least 50 @prices (what Team has, and more by contract)

regions:
  anywhere: anywhere @regions (no region is chosen, and Modal places the sandbox in any of several clouds)
  us: us @regions
  eu: eea @regions-new (Modal names the European Economic Area, not the EU)
  ap: apac @regions-new
  us-east: us-east @regions
  us-central: us-central @regions-new
  us-south: us @regions-new
  us-west: us-west @regions
  eu-west: eea @regions-new (Modal names the European Economic Area, not the EU)
  eu-north: eea @regions-new (Modal names the European Economic Area, not the EU)
  eu-south: eea @regions-new (Modal names the European Economic Area, not the EU)
  ap-northeast: apac @regions-new
  ap-southeast: apac @regions-new
  ap-south: apac @regions-new
  ap-melbourne: melbourne @regions-new
  uk: gb @regions-new
  ca: ca @regions-new
  mx: mx @regions-new
  jp: jp @regions-new
  au: au @regions-new
  sa: south-america @regions-new
  me: middle-east @regions-new
  af: africa @regions-new

gpus:
  t4:
    price:
      claim: $0.000164 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia T4, figure: "$0.000164"}
  l4:
    price:
      claim: $0.000222 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia L4, figure: "$0.000222"}
  a10:
    price:
      claim: $0.000306 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia A10, figure: "$0.000306"}
  a10g:
    offered: yes @sdk (the SDK names the A10G where the price list has the A10; they are taken to be one card)
    price:
      claim: $0.000306 per GPU-second @prices (the price of the A10)
      watch: {url: "https://modal.com/pricing", label: Nvidia A10, figure: "$0.000306"}
  l40s:
    price:
      claim: $0.000542 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia L40S, figure: "$0.000542"}
  a100-40gb:
    price:
      claim: $0.000583 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: "Nvidia A100, 40 GB", figure: "$0.000583"}
  a100-80gb:
    price:
      claim: $0.000694 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: "Nvidia A100, 80 GB", figure: "$0.000694"}
  rtx-pro-6000:
    price:
      claim: $0.000842 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia RTX PRO 6000, figure: "$0.000842"}
  h100:
    name: H100 SXM5
    price:
      claim: $0.001097 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia H100 SXM5, figure: "$0.001097"}
  h200:
    name: H200 SXM
    price:
      claim: $0.001261 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia H200 SXM, figure: "$0.001261"}
  b200:
    price:
      claim: $0.001736 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia B200, figure: "$0.001736"}
  b300:
    price:
      claim: $0.001972 per GPU-second @prices
      watch: {url: "https://modal.com/pricing", label: Nvidia B300, figure: "$0.001972"}

# Modal publishes no price for snapshots, so kept state is unpriced.
meters:
  cpu:
    name: CPU
    counts: larger-vcpu
    regional: true
    price:
      claim: $0.00003942 per core-second @prices @botperch @northflank (the sandbox rate, which already holds the threefold non-preemptible factor)
      watch: {url: "https://modal.com/pricing", under: Modal Sandbox pricing, label: Physical core, figure: "$0.00003942"}
  memory:
    name: Memory
    counts: memory
    regional: true
    price:
      - claim: $0.00000667 per GiB-second @prices @botperch @northflank
        watch: {url: "https://modal.com/pricing", label: Memory (non-preemptible), figure: "$0.00000667"}
      - $0.00000672 per GiB-second @computesdk-prices
    bursts:
      - yes @resources @sdk @prices on gvisor (the larger of the request and the use is billed)
      - no @regimes on vm (a VM gets exactly its request)
  gpu:
    name: GPU
    counts: gpu
    regional: true
  egress:
    name: Egress
    counts: egress
    price:
      - claim: $0.04 per GiB @egress @prices @botperch from 2026-10-01 (includes traffic to other Modal containers)
        watch: {url: "https://modal.com/docs/guide/network-egress-billing.md", label: Starter, column: Additional egress, figure: "$0.04"}
      - free @prices @computesdk-prices until 2026-09-30
    included:
      - claim: 1TiB @egress @prices @botperch on starter
        watch: {url: "https://modal.com/docs/guide/network-egress-billing.md", label: Starter, column: Included per billing cycle, figure: "1 TiB"}
      - claim: 10TiB @egress @prices @botperch on team
        watch: {url: "https://modal.com/docs/guide/network-egress-billing.md", label: Team, column: Included per billing cycle, figure: "10 TiB"}
      - claim: 100TiB @egress @prices @botperch on enterprise
        watch: {url: "https://modal.com/docs/guide/network-egress-billing.md", label: Enterprise, column: Included per billing cycle, figure: "100 TiB"}
  volume:
    name: Volumes
    counts: volume
    price:
      claim: $0.09 per GiB-month @prices @botperch @northflank
      watch: {url: "https://modal.com/pricing", label: Volumes, figure: "$0.09"}
    included: 1024 GiB-months @prices

latency:
  - {of: start, claim: under 1s, source: survey, note: "Modal's figure"}
  - {of: start, mode: sequential, p50: 549ms, p91: 625ms, p95: 664ms, samples: 100, succeeded: 100, source: computesdk-sequential}
  - {of: start, mode: staggered, p50: 1711ms, p91: 2027ms, p95: 2243ms, samples: 100, succeeded: 100, source: computesdk-staggered}
  - {of: start, mode: burst, at_once: 100, p50: 796ms, p91: 1648ms, p95: 1932ms, samples: 100, succeeded: 100, source: computesdk-burst}
  - {of: start, p50: 376ms, p95: 444ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later, note: Pinned to us-east}
  - {of: exec, p50: 77ms, p95: 89ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later, note: Pinned to us-east}
  - {of: snapshot, p50: 944ms, p95: 1209ms, samples: 30, succeeded: 30, call_only: true, vantage: Florida, source: sandbox-bench-later, note: Pinned to us-east}
  - {of: restore, p50: 980ms, p95: 1426ms, samples: 30, succeeded: 30, vantage: Florida, source: sandbox-bench-later, note: Pinned to us-east}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    runtime: gvisor
    vcpu: 4
    billed_vcpu: 8
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 428.9s, low: 415.2s, high: 450.9s, runs: 12}
    steps:
      git-clone: {p50: 2.38s, low: 2.23s, high: 2.52s, runs: 12}
      cold-install: {p50: 34.3s, low: 32.5s, high: 35.3s, runs: 12}
      build: {p50: 134.1s, low: 132.7s, high: 138.6s, runs: 12}
      lint-biome: {p50: 9.72s, low: 9.35s, high: 10.4s, runs: 12}
      lint-deps-knip: {p50: 28.5s, low: 27.7s, high: 29.5s, runs: 12}
      lint-format: {p50: 6.61s, low: 6.34s, high: 6.77s, runs: 12}
      lint-spell: {p50: 16.2s, low: 15.7s, high: 17.2s, runs: 12}
      lint-types: {p50: 101.4s, low: 96.4s, high: 110.5s, runs: 12}
      lint-packages: {p50: 8.8s, low: 8.45s, high: 9.82s, runs: 12}
      typecheck: {p50: 85.5s, low: 80.4s, high: 87.8s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    runtime: gvisor
    vcpu: 4
    billed_vcpu: 8
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 467.6s, low: 454s, high: 496s, runs: 12}
    steps:
      git-clone: {p50: 5.72s, low: 5.29s, high: 5.98s, runs: 12}
      cold-install: {p50: 96.7s, low: 92.2s, high: 105s, runs: 12}
      lint-format: {p50: 198.5s, low: 194.6s, high: 213.6s, runs: 12}
      build-core: {p50: 164.4s, low: 153.2s, high: 174.9s, runs: 12}
  - job: openclaw
    version: "623534400684"
    runtime: gvisor
    vcpu: 4
    billed_vcpu: 8
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 482.9s, low: 418s, high: 568.9s, runs: 12}
    steps:
      git-clone: {p50: 9.18s, low: 8.81s, high: 11.4s, runs: 12}
      cold-install: {p50: 28.5s, low: 27.1s, high: 32.9s, runs: 12}
      lint-extensions: {p50: 125.2s, low: 120.6s, high: 175.1s, runs: 12}
      typecheck: {p50: 32.7s, low: 31s, high: 62.7s, runs: 12}
      test-types: {p50: 267.3s, low: 231.8s, high: 292.2s, runs: 12}
  - job: better-auth
    version: 6f3ba4563957
    runtime: vm
    vcpu: 4
    billed_vcpu: 8
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 204.5s, low: 174.1s, high: 246.2s, runs: 12}
    steps:
      git-clone: {p50: 1.45s, low: 0.89s, high: 1.61s, runs: 12}
      cold-install: {p50: 18.1s, low: 14.6s, high: 18.7s, runs: 12}
      build: {p50: 69.1s, low: 60.6s, high: 85.1s, runs: 12}
      lint-biome: {p50: 3.79s, low: 3.39s, high: 4.32s, runs: 12}
      lint-deps-knip: {p50: 13s, low: 11.7s, high: 14.4s, runs: 12}
      lint-format: {p50: 3.58s, low: 3.07s, high: 4.45s, runs: 12}
      lint-spell: {p50: 8.85s, low: 7.31s, high: 11s, runs: 12}
      lint-types: {p50: 33.6s, low: 26.8s, high: 42.4s, runs: 12}
      lint-packages: {p50: 3.17s, low: 2.83s, high: 3.68s, runs: 12}
      typecheck: {p50: 49.2s, low: 42.8s, high: 61.1s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    runtime: vm
    vcpu: 4
    billed_vcpu: 8
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 260.8s, low: 257.3s, high: 294.6s, runs: 12}
    steps:
      git-clone: {p50: 3.03s, low: 2.97s, high: 4.86s, runs: 12}
      cold-install: {p50: 51.7s, low: 50.3s, high: 53.3s, runs: 12}
      lint-format: {p50: 114.9s, low: 113.1s, high: 116.7s, runs: 12}
      build-core: {p50: 91.1s, low: 90.4s, high: 93.4s, runs: 12}
  - job: openclaw
    version: "623534400684"
    runtime: vm
    vcpu: 4
    billed_vcpu: 8
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 232.7s, low: 230.6s, high: 239.3s, runs: 12}
    steps:
      git-clone: {p50: 3.3s, low: 3.13s, high: 3.54s, runs: 12}
      cold-install: {p50: 17.3s, low: 16.9s, high: 17.5s, runs: 12}
      lint-extensions: {p50: 74.2s, low: 73.3s, high: 75.5s, runs: 12}
      typecheck: {p50: 20.8s, low: 20.2s, high: 21.6s, runs: 12}
      test-types: {p50: 116.9s, low: 114.8s, high: 122.6s, runs: 12}

events:
  - date: 2026-10-01
    kind: price
    source: egress
    text: Modal's docs say that it began to charge $0.04 a GiB for egress above each plan's allowance.

sources:
  # Modal's own
  client: {kind: vendor-docs, publisher: Modal, repo: modal-labs/modal-client, commit: 69519aef4cf6a3378314e3e7b91e87429490ed2a, date: 2026-08-21, read: 2026-12-25}
  resources: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/sandbox-resources", read: 2026-12-31}
  runtimes: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/runtime-and-platform", read: 2026-12-25}
  vm-alpha: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/vm-sandboxes", read: 2026-12-25, note: An older copy.}
  regions: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/region-selection.md", read: 2026-12-31, note: An older copy.}
  regions-new: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/region-selection.md", read: 2026-12-31, note: Read in a copy.}
  residency: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/data-residency", read: 2026-12-31, note: Read in a copy.}
  egress: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/network-egress-billing", read: 2026-12-31, note: Its opening and table were read in a copy.}
  sandboxes: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/sandboxes", read: 2026-12-31, note: Read in a partial copy.}
  sdk: {kind: vendor-docs, publisher: Modal, title: Python SDK modal 1.7.1, date: 2026-12-16, read: 2026-12-31}
  regions-old: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/region-selection", read: 2026-12-31, note: The oldest copy.}
  security: {kind: vendor-docs, publisher: Modal, url: "https://modal.com/docs/guide/security", read: 2026-12-25, note: Read in a copy.}
  vm-launch: {kind: vendor-marketing, publisher: Modal, url: "https://modal.com/blog/vm-sandboxes-agent-computers", date: 2026-10-01, read: 2026-12-25, note: Its closing lines were read in a copy.}
  hipaa-post: {kind: vendor-marketing, publisher: Modal, url: "https://modal.com/blog/hipaa", read: 2026-12-25}

  # Modal's pages as others report them
  prices:
    kind: third-party
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/modal/prices/2026-11-05-065702Z.yaml
    date: 2026-11-05
    read: 2026-12-31
    note: Quotes Modal's pricing page and docs.
  botperch:
    kind: third-party
    publisher: Botperch
    repo: WyrdWerk/sandbox-guide
    path: research/modal-recheck-2026-11-12.md
    commit: 8c395006a051fb9743e90d7eeb2d9bc233238981
    date: 2026-11-12
    read: 2026-12-31
    note: Quotes Modal's pricing page and docs.
  computesdk-prices: {kind: third-party, publisher: ComputeSDK, repo: computesdk/benchmarks, path: pricing.json, date: 2026-03-16, read: 2026-12-25}
  residency-notes: {kind: third-party, publisher: Unattributed notes, url: "https://modal.com/docs/guide/data-residency", first_hand: false, read: 2026-12-31}
  injection: {kind: third-party, publisher: Unattributed notes, url: "https://modal.com/docs/guide/sandbox-secret-injection", first_hand: false, read: 2026-12-25}
  airflow: {kind: third-party, publisher: Apache Airflow, url: "https://github.com/apache/airflow/pull/72910", read: 2026-12-31}
  rate-report: {kind: third-party, publisher: Prime Intellect, url: "https://github.com/PrimeIntellect-ai/verifiers/pull/1639", date: 2026-06-11, read: 2026-12-25}
  survey:
    kind: third-party
    publisher: Unattributed survey
    title: Agent Runtime Sandboxes & Code Execution
    url: https://modal.com/docs/guide/sandboxes
    first_hand: false
    read: 2026-12-25

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/modal.json
    commit: 059a098dfe96d8135d7f1677da2ddecb9a1af7f5
    date: 2026-10-14
    read: 2026-12-31
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    note: Quotes Modal's docs.
  regimes: {kind: competitor, publisher: boat.dev, repo: ariana-dot-dev/battleships, path: research/regimes/modal.md, commit: 66b3bd8208eea3faf59e33710962220e8f1a562b, date: 2026-11-08, licence: CC BY 4.0, credit: pricemogged by boat.dev, read: 2026-12-31, note: Cites Modal's docs.}
  northflank: {kind: competitor, publisher: Northflank, repo: northflank-examples/agent-sandbox-pricing, path: providers/modal.md, date: 2026-10-14, licence: CC BY 4.0, credit: Northflank, read: 2026-12-25}
  beam: {kind: competitor, publisher: Beam, url: "https://www.beam.cloud/blog/modal-pricing-explained", date: 2026-06-27, read: 2026-12-25}
  blaxel-article: {kind: competitor, publisher: Blaxel, title: 5 Best Code Execution Sandboxes for AI Agents, read: 2026-12-25}

  # Measurements
  bills:
    kind: independent
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: providers/modal/README.md
    date: 2026-11-16
    read: 2026-12-25
    note: Checks the rates against Modal's bills.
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
      StarSling asked for 4 cores, since a sandbox sees one CPU for each. Modal sells those as 8 vCPUs, so the CPU of these runs
      costs twice that of 4 vCPUs. The VMs ran on several models of AMD and Intel CPU; gVisor hides the model. Each run had a
      sandbox of its own. One step of mastra and three of openclaw failed on every provider, and are not part of the times.
