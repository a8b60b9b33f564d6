name: Namespace
vendor: Namespace
class: sandbox
url: https://namespace.so
summary: >-
  VMs on Namespace's own hardware, sold for CI and for agents. An instance runs Linux, Windows or macOS until a deadline and is billed by
  the minute within a pool of vCPUs. A Devbox keeps its disk, but a workspace has at most 50.

facts:
  # Product
  status: live @battleships @router
  isolation:
    - microvm @starsling @starsling-results @battleships on instance (containers inside a microVM of their own)
    - vm or container @battleships on devbox (taken from the docs for instances; those for Devboxes do not say that each has its own kernel)
    - vm @battleships on windows, mac, mac-devbox
  os:
    - linux @battleships @router
    - windows @battleships on windows
    - macos @battleships on mac, mac-devbox
  arch:
    - x86_64, arm64 @battleships on instance
    - arm64 @battleships on mac, mac-devbox
  gpu: no @battleships
  open_source: no @battleships (only the command line and the SDKs are open)

  # Deployment
  managed: yes @battleships
  byoc: no @battleships
  self_hosted: no @battleships

  # Compliance
  soc2: yes @battleships (company-wide)
  soc2_type2: yes @battleships (company-wide)

  # State
  keeps_memory:
    - partial @battleships @cli on instance (the SDK can suspend an instance, but the command is hidden, and no limit or price is published)
    - no @battleships on windows, mac, devbox, mac-devbox
  keeps_disk:
    - partial @battleships @cli on instance (by suspending it, or on a persistent volume; no price is published for either)
    - yes @battleships on devbox, mac-devbox
    - no @battleships on windows, mac
  idle_timeout: 15m @battleships on devbox, mac-devbox

  # Features
  fork: no @battleships
  snapshots:
    - partial @battleships on instance (a persistent volume is saved at shutdown, and can seed another)
    - no @battleships on windows, mac, devbox, mac-devbox
  memory_snapshots: no @battleships
  volumes: yes @battleships on instance
  shared_volumes: no @battleships (each instance gets its own copy of a cache volume)
  docker: yes @battleships on instance, devbox
  nested_virtualisation:
    - yes @battleships on instance
    - no @battleships on windows, mac, mac-devbox
  desktop: yes @battleships only on windows, mac, mac-devbox
  pty: yes @battleships
  custom_images:
    - yes @starsling @router @battleships
    - no @battleships on mac, mac-devbox
    - unknown on windows
  mcp: yes @battleships on devbox, mac-devbox (a hosted server that manages Devboxes)
  size_delivered: yes @starsling-results on instance (run at 4 vCPUs and 8 GiB)

  # Network
  internet: yes @battleships
  egress_block:
    - yes @battleships (a policy that blocks whatever it does not allow)
    - unknown on windows, mac, mac-devbox
  egress_cidr: no @battleships
  egress_domains:
    - yes @cli @battleships (with wildcards)
    - unknown on windows, mac, mac-devbox
  credential_injection:
    - yes @battleships (headers, by inspecting TLS)
    - unknown on windows, mac, mac-devbox
  fixed_ip: yes @battleships only on enterprise
  preview_urls: yes @battleships (behind a login or token by default)
  inbound_tcp: yes @battleships on instance

  # Integration
  sdks: typescript, go @router @battleships
  languages: any @router

  # Quotas
  kept_counts_as_running: yes @battleships on devbox, mac-devbox (stopped Devboxes count)
  raisable: yes @battleships (through support or sales)

  # Sizes
  custom_sizes: no @shapes

  # Billing
  increment:
    - 1m @shapes on instance, windows, mac (up to 15 seconds over a whole minute are not billed)
    - unknown on devbox, mac-devbox (Namespace does not say how it rounds a Devbox's minutes)
  minimum_time: 1m @shapes on instance, windows, mac

# Linux on Apple silicon is in early access, and is not listed here.
runtimes:
  instance: {name: Linux instance}
  windows:
    name: Windows instance
    offered: no @battleships on developer
  mac: {name: macOS instance}
  devbox: {name: Linux Devbox}
  mac-devbox: {name: macOS Devbox}

# A plan's minutes are written as a credit at the rate of further use. Those of Team and Business are for instances only.
plans:
  developer:
    name: Developer
    fee: $0 @router @battleships
    self_serve: yes @battleships
    max_session: 3h @router @battleships
    pool_vcpu:
      - 32 @router @battleships on instance
      - 12 @battleships on mac
    pool_memory:
      - 64GiB @battleships on instance
      - 28GiB @battleships on mac
    max_vcpu: 32 @shapes
    max_memory: 64GiB @shapes
    concurrency:
      - 32 @battleships on instance (as many as the pool holds)
      - 3 @battleships on devbox, mac-devbox (and 1 for each user)
  team:
    name: Team
    fee: $100 @starsling @battleships
    monthly_credit: $150 @starsling @battleships on instance, windows, mac (100,000 unit-minutes)
    self_serve: yes @battleships
    max_session: 5h @battleships
    pool_vcpu:
      - 64 @battleships on instance
      - 32 @battleships on windows
      - 24 @battleships on mac
    pool_memory:
      - 128GiB @battleships on instance
      - 64GiB @battleships on windows
      - 56GiB @battleships on mac
    max_vcpu: 32 @shapes
    max_memory: 64GiB @shapes
    concurrency:
      - 64 @battleships on instance (as many as the pool holds)
      - 30 @battleships on devbox, mac-devbox (and 3 for each user)
  business:
    name: Business
    fee: $250 @battleships
    monthly_credit: $375 @battleships on instance, windows, mac (250,000 unit-minutes)
    self_serve: yes @battleships
    max_session: 24h @battleships
    pool_vcpu:
      - 160 @battleships on instance
      - 80 @battleships on windows
      - 48 @battleships on mac
    pool_memory:
      - 320GiB @battleships on instance
      - 160GiB @battleships on windows
      - 112GiB @battleships on mac
    concurrency:
      - 160 @battleships on instance (as many as the pool holds)
      - 50 @battleships on devbox, mac-devbox (and 5 for each user)
  devbox-plus:
    name: Devbox Plus
    offered: yes @battleships only on devbox, mac-devbox
    fee: $250 @battleships
    monthly_credit: $200 @battleships (50,000 Devbox minutes)
    self_serve: yes @battleships
    max_session: 3h @battleships (support can raise it to 24 hours)
    concurrency: 50 @battleships (and 5 for each user)
  enterprise:
    name: Enterprise
    quote_only: yes @battleships
    self_serve: no @battleships
    max_session: 24h @battleships
    pool_vcpu:
      - at least 160 @battleships on instance (what Business has, and more by contract)
      - at least 80 @battleships on windows (what Business has, and more by contract)
      - at least 48 @battleships on mac (what Business has, and more by contract)
    pool_memory:
      - at least 320GiB @battleships on instance (what Business has, and more by contract)
      - at least 160GiB @battleships on windows (what Business has, and more by contract)
      - at least 112GiB @battleships on mac (what Business has, and more by contract)
    concurrency:
      - at least 160 @battleships on instance (what Business has, and more by contract)
      - at least 50 @battleships on devbox, mac-devbox (what Business has, and more by contract)

regions:
  us: us @router @battleships (one site is in Virginia)
  eu:
    place: europe @router @shapes (its sites are not published)
    offered: partial @router @battleships on developer, team, business, devbox-plus (it has its own endpoint, but only Enterprise promises that work stays in a region)

# A Linux instance counts a unit for each vCPU or each 2 GB, whichever is more, and a quarter more at 64 vCPUs. A unit costs $0.0015 a
# minute, and brings 8 GB of disk on top of 32. A Devbox's vCPUs are the most that it can burst to.
shapes:
  1x2: {vcpu: 1, memory: 2GiB, disk: 40GB, on: [instance], source: battleships, price: $0.0015 per minute @shapes @starsling}
  2x4: {vcpu: 2, memory: 4GiB, disk: 48GB, on: [instance], source: battleships, price: $0.003 per minute @shapes @starsling}
  2x8: {vcpu: 2, memory: 8GiB, disk: 64GB, on: [instance], source: battleships, price: $0.006 per minute @shapes @starsling}
  4x8: {vcpu: 4, memory: 8GiB, disk: 64GB, on: [instance], source: battleships, price: $0.006 per minute @shapes @starsling}
  4x16: {vcpu: 4, memory: 16GiB, disk: 96GB, on: [instance], source: battleships, price: $0.012 per minute @shapes @starsling}
  8x16: {vcpu: 8, memory: 16GiB, disk: 96GB, on: [instance], source: battleships, price: $0.012 per minute @shapes @starsling}
  8x32: {vcpu: 8, memory: 32GiB, disk: 160GB, on: [instance], source: battleships, price: $0.024 per minute @shapes @starsling}
  16x32: {vcpu: 16, memory: 32GiB, disk: 160GB, on: [instance], source: battleships, price: $0.024 per minute @shapes @starsling}
  16x64: {vcpu: 16, memory: 64GiB, disk: 288GB, on: [instance], source: battleships, price: $0.048 per minute @shapes @starsling}
  32x64: {vcpu: 32, memory: 64GiB, disk: 288GB, on: [instance], source: battleships, price: $0.048 per minute @shapes @starsling}
  32x128: {vcpu: 32, memory: 128GiB, disk: 544GB, on: [instance], source: battleships, price: $0.096 per minute @shapes @starsling}
  32x256: {vcpu: 32, memory: 256GiB, disk: 1056GB, on: [instance], source: battleships, price: $0.192 per minute @shapes @starsling}
  32x512: {vcpu: 32, memory: 512GiB, disk: 2080GB, on: [instance], source: battleships, price: $0.384 per minute @shapes @starsling}
  64x128: {vcpu: 64, memory: 128GiB, on: [instance], source: shapes, price: $0.12 per minute @shapes}
  64x256: {vcpu: 64, memory: 256GiB, on: [instance], source: shapes, price: $0.24 per minute @shapes}
  64x512: {vcpu: 64, memory: 512GiB, on: [instance], source: shapes, price: $0.48 per minute @shapes}
  windows-1x2: {vcpu: 1, memory: 2GiB, disk: 40GB, on: [windows], source: battleships, price: $0.003 per minute @battleships}
  windows-2x4: {vcpu: 2, memory: 4GiB, disk: 48GB, on: [windows], source: battleships, price: $0.006 per minute @battleships}
  windows-2x8: {vcpu: 2, memory: 8GiB, disk: 64GB, on: [windows], source: battleships, price: $0.012 per minute @battleships}
  windows-4x8: {vcpu: 4, memory: 8GiB, disk: 64GB, on: [windows], source: battleships, price: $0.012 per minute @battleships}
  windows-4x16: {vcpu: 4, memory: 16GiB, disk: 96GB, on: [windows], source: battleships, price: $0.024 per minute @battleships}
  windows-8x16: {vcpu: 8, memory: 16GiB, disk: 96GB, on: [windows], source: battleships, price: $0.024 per minute @battleships}
  windows-8x32: {vcpu: 8, memory: 32GiB, disk: 160GB, on: [windows], source: battleships, price: $0.048 per minute @battleships}
  windows-16x32: {vcpu: 16, memory: 32GiB, disk: 160GB, on: [windows], source: battleships, price: $0.048 per minute @battleships}
  windows-16x64: {vcpu: 16, memory: 64GiB, disk: 288GB, on: [windows], source: battleships, price: $0.096 per minute @battleships}
  windows-32x128: {vcpu: 32, memory: 128GiB, disk: 544GB, on: [windows], source: battleships, price: $0.192 per minute @battleships}
  windows-32x256: {vcpu: 32, memory: 256GiB, disk: 1056GB, on: [windows], source: battleships, price: $0.384 per minute @battleships}
  windows-32x512: {vcpu: 32, memory: 512GiB, disk: 2080GB, on: [windows], source: battleships, price: $0.768 per minute @battleships}
  mac-4x7: {vcpu: 4, memory: 7GiB, disk: 80GB, on: [mac], source: battleships, price: $0.06 per minute @battleships}
  mac-6x14: {vcpu: 6, memory: 14GiB, disk: 104GB, on: [mac], source: battleships, price: $0.09 per minute @battleships}
  mac-6x28: {vcpu: 6, memory: 28GiB, on: [mac], source: battleships, price: $0.1125 per minute @battleships}
  mac-8x14: {vcpu: 8, memory: 14GiB, disk: 112GB, on: [mac], source: battleships, price: $0.12 per minute @battleships}
  mac-12x28: {vcpu: 12, memory: 28GiB, disk: 160GB, on: [mac], source: battleships, price: $0.18 per minute @battleships}
  mac-12x56: {vcpu: 12, memory: 56GiB, disk: 272GB, on: [mac], source: battleships, price: $0.27 per minute @battleships}
  mac-16x28: {vcpu: 16, memory: 28GiB, disk: 176GB, on: [mac], source: battleships, price: $0.24 per minute @battleships}
  mac-16x56: {vcpu: 16, memory: 56GiB, disk: 272GB, on: [mac], source: battleships, price: $0.3 per minute @battleships}
  devbox-s: {vcpu: 4, memory: 8GiB, on: [devbox], source: battleships, price: $0.004 per minute @battleships}
  devbox-m: {vcpu: 8, memory: 16GiB, on: [devbox], source: battleships, price: $0.008 per minute @battleships}
  devbox-l: {vcpu: 16, memory: 32GiB, on: [devbox], source: battleships, price: $0.016 per minute @battleships}
  devbox-xl: {vcpu: 32, memory: 64GiB, on: [devbox], source: battleships, price: $0.032 per minute @battleships}
  mac-m: {vcpu: 6, memory: 14GiB, on: [mac-devbox], source: battleships, price: $0.06 per minute @battleships}
  mac-l: {vcpu: 12, memory: 28GiB, on: [mac-devbox], source: battleships, price: $0.12 per minute @battleships}

meters:
  storage:
    name: Devbox storage
    counts: used-disk
    credited: false
    shares_allowance: stopped-storage
    on: [devbox, mac-devbox]
    price: $0.20 per GB-month @battleships
  stopped-storage:
    name: Devbox storage while stopped
    counts: kept-used-disk
    credited: false
    on: [devbox, mac-devbox]
    price: $0.20 per GB-month @battleships
    included: 400 GB-months @battleships on devbox-plus
  volume:
    name: Persistent volumes
    counts: volume
    price: unknown (only the price of a cache volume was found)
  egress:
    name: Egress
    counts: egress
    price: unknown (Namespace publishes no price for general traffic, and does not say that it is free)

latency:
  - {of: start, mode: sequential, p50: 1649ms, p91: 1938ms, p95: 3020ms, samples: 100, succeeded: 99, source: computesdk-may}
  - {of: start, mode: staggered, p50: 1657ms, p91: 1992ms, p95: 2464ms, samples: 100, succeeded: 100, source: computesdk-staggered}
  - {of: start, mode: burst, at_once: 100, p50: 2218ms, p91: 2532ms, p95: 2590ms, samples: 100, succeeded: 100, source: computesdk-may-burst}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    runtime: instance
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 198.4s, low: 178.3s, high: 282.5s, runs: 12}
    steps:
      git-clone: {p50: 0.74s, low: 0.69s, high: 0.79s, runs: 12}
      cold-install: {p50: 13.9s, low: 11.5s, high: 15.7s, runs: 12}
      build: {p50: 69.7s, low: 67.2s, high: 102.7s, runs: 12}
      lint-biome: {p50: 3.26s, low: 3.17s, high: 3.98s, runs: 12}
      lint-deps-knip: {p50: 10.8s, low: 10.6s, high: 15s, runs: 12}
      lint-format: {p50: 2.73s, low: 2.67s, high: 3.9s, runs: 12}
      lint-spell: {p50: 7.38s, low: 6.6s, high: 9.18s, runs: 12}
      lint-types: {p50: 34.8s, low: 31.9s, high: 53.3s, runs: 12}
      lint-packages: {p50: 2.85s, low: 2.55s, high: 4.08s, runs: 12}
      typecheck: {p50: 51.4s, low: 42.5s, high: 74s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    runtime: instance
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 226.2s, low: 219.8s, high: 239.2s, runs: 12}
    steps:
      git-clone: {p50: 2.65s, low: 1.95s, high: 3.09s, runs: 12}
      cold-install: {p50: 51.7s, low: 49.5s, high: 64.1s, runs: 12}
      lint-format: {p50: 95.4s, low: 89.4s, high: 98.2s, runs: 12}
      build-core: {p50: 77.4s, low: 74.3s, high: 89.8s, runs: 12}
  - job: openclaw
    version: "623534400684"
    runtime: instance
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 222.5s, low: 198.1s, high: 323.6s, runs: 12}
    steps:
      git-clone: {p50: 2.82s, low: 2.65s, high: 3.08s, runs: 12}
      cold-install: {p50: 13.1s, low: 11.8s, high: 17.7s, runs: 12}
      lint-extensions: {p50: 86.1s, low: 73s, high: 122.3s, runs: 12}
      typecheck: {p50: 19.3s, low: 16.6s, high: 26.4s, runs: 12}
      test-types: {p50: 100.3s, low: 93.3s, high: 153.3s, runs: 12}

sources:
  # Namespace's own
  cli: {kind: vendor-docs, publisher: Namespace, repo: namespacelabs/foundation, path: internal/cli/cmd/cluster, commit: 7ce05e62ec3c3964d6430e479872217ed0f5f242, date: 2026-08-21, read: 2026-12-31}

  # Namespace's pages as others report them
  starsling: {kind: third-party, publisher: StarSling, repo: starslingdev/hpc-sandbox-benchmarks, path: packages/schema/src/provider-meta/namespace.ts, commit: 2162f1429dff934ebaca2f225c4c575291dcb3cf, date: 2026-08-08, read: 2026-12-31, note: Dated by its check of Namespace's pricing page.}
  router: {kind: third-party, publisher: sandboxrouting, repo: Jccorzo/sandboxrouting, path: src/providers/namespace.ts, commit: 696127442d347452afa48e666fdc75460ec68a5e, date: 2026-11-21, read: 2026-12-31, note: Dated by its check of Namespace's pricing page.}

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/namespace.json
    commit: 66b3bd8208eea3faf59e33710962220e8f1a562b
    date: 2026-11-08
    read: 2026-12-31
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    note: Quotes Namespace's docs and pricing page.
  shapes:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/namespace.json
    commit: 101f995a0bebb5ad01e811b94c9f6fc0efbfe4be
    date: 2026-09-29
    read: 2026-12-31
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    note: Copies Namespace's table of sizes.

  # Measurements
  starsling-results: {kind: independent, publisher: StarSling, repo: starslingdev/hpc-sandbox-benchmarks, path: LEADERBOARD.md, commit: 6a65bca9f996dfea862c88af962eb0cb7797998d, date: 2026-08-19, read: 2026-12-31}
  computesdk-may: {kind: independent, publisher: ComputeSDK, repo: computesdk/benchmarks, path: results/sequential_tti/2026-05-05.json, commit: 0a010e00a96d2a6fbbaa148648313258064f7bdc, date: 2026-05-05, read: 2026-12-31, note: Has sponsors. Its p95 is recorded as p91 and its p99 as p95.}
  computesdk-staggered: {kind: independent, publisher: ComputeSDK, repo: computesdk/benchmarks, path: results/staggered_tti/2026-05-05.json, commit: 0a010e00a96d2a6fbbaa148648313258064f7bdc, date: 2026-05-05, read: 2026-12-31, note: Starts are 200 ms apart. Has sponsors. Its p95 is recorded as p91 and its p99 as p95.}
  computesdk-may-burst: {kind: independent, publisher: ComputeSDK, repo: computesdk/benchmarks, path: results/burst_tti/2026-05-05.json, commit: 0a010e00a96d2a6fbbaa148648313258064f7bdc, date: 2026-05-05, read: 2026-12-31, note: Has sponsors. Its p95 is recorded as p91 and its p99 as p95.}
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
      Eight of the 12 builds of better-auth took 60 to 72 s, and the others 86 to 111 s. Each run had a sandbox of its own. One
      step of mastra and three of openclaw failed on every provider, and are not part of the times.
