name: Novita Agent Sandbox
vendor: Novita AI
class: sandbox
url: https://novita.ai/sandbox
summary: >-
  MicroVMs behind an API derived from E2B's, which pause and snapshot with their memory. Billed by the second on
  provisioned CPU and memory from a prepaid balance, with no plan fee. Runs in the US only.

facts:
  # Product
  status: live @quotas @price-docs
  isolation: microvm @starsling @starsling-results (seen from inside as a VM; Novita's docs do not name the technology)
  os: linux @battleships
  gpu: no @battleships (Novita's GPU instances are another product)
  open_source: no @battleships (only the SDKs and the CLI are open)

  # Deployment
  managed: yes @price-docs
  byoc: no @battleships (Enterprise has dedicated hosts, in Novita's cloud)
  self_hosted: no @battleships

  # Compliance
  soc2: yes @battleships (by the trust centre, which covers Novita as a whole)
  soc2_type2: yes @battleships (by the trust centre, which covers Novita as a whole)
  gdpr: partial @battleships (the trust centre claims compliance; no DPA was found)
  sla: yes @regimes on enterprise (99.95%)

  # State
  keeps_memory: yes @sdk @battleships (at its timeout a sandbox is killed unless set to pause; an overdue balance deletes it)
  keeps_disk: yes @sdk @price-docs
  memory_retention: unlimited @battleships (until killed)
  disk_retention: unlimited @battleships (until killed)
  idle_timeout: 5m @sdk @battleships (a timeout from creation that can be extended; activity does not reset it)

  # Features
  fork: yes @sdk @battleships (with memory, after a brief pause; by a snapshot in Phoenix and by a clone in Virginia)
  snapshots:
    - yes @sdk @battleships
    - no @sdk @regimes on us-virginia-1 (the older platform can only commit a sandbox to a template)
  memory_snapshots:
    - yes @sdk @battleships
    - no @sdk @regimes on us-virginia-1 (the older platform can only commit a sandbox to a template)
  volumes:
    - preview @battleships (in beta)
    - no @sdk @battleships on us-virginia-1
  shared_volumes:
    - partial @battleships (in beta; the docs speak of sharing, but do not say that several can mount one at once)
    - no @sdk @battleships on us-virginia-1
  desktop: yes @sdk
  pty: yes @sdk
  interpreter: yes @sdk
  custom_images: yes @sdk @starsling (templates, which also fix the size)
  mcp:
    - yes @sdk (a gateway to MCP servers, started with the sandbox)
    - no @sdk on us-virginia-1
  usage_api: no @battleships (costs are shown in the console only)

  # Network
  internet: yes @sdk
  open_by_default: yes @sdk
  egress_block:
    - yes @sdk @battleships
    - unknown on us-virginia-1 (the SDK refuses network rules there)
  egress_cidr:
    - yes @sdk @battleships (allow and deny lists)
    - no @sdk on us-virginia-1
  egress_domains:
    - yes @battleships (an allow list, with wildcards)
    - no @sdk on us-virginia-1
  credential_injection:
    - yes @sdk @battleships (a placeholder is replaced in HTTPS headers, for the hosts that you name)
    - no @sdk @battleships on us-virginia-1
  preview_urls: yes @sdk @battleships (a URL for each port, which can require a token)
  websockets: yes @battleships (its guide to SSH relies on them)

  # Integration
  sdks: python, typescript @sdk @battleships
  languages: any @sdk
  apis: e2b @compatible @starsling (Novita documents old releases of E2B's SDK, and recommends its own fork of it)

  # Quotas
  raisable: yes @quotas (through support)

  # Sizes
  min_vcpu: 1 @quotas
  vcpu_step: 1 @quotas
  min_memory: 512MiB @quotas @regimes
  memory_step: 512MiB @quotas
  min_memory_per_vcpu: 512MiB @quotas
  max_memory_per_vcpu: 4GiB @quotas
  default_disk: 20GB @quotas @price-docs

  # Billing
  increment: 1s @price-docs @battleships
  one_time_credit: $100 @price-docs @battleships (after a survey; it can expire)

plans:
  free:
    name: Free
    fee: $0 @quotas @battleships (the tier of an account that was never topped up)
    offered: partial @regimes (only while the one-time credit lasts, since a top-up moves the account to Paid)
    self_serve: yes @quotas
    concurrency: 5 @quotas @battleships
    max_session: 1h @quotas @battleships
    max_vcpu: 2 @quotas
    max_memory: 4GiB @quotas
    max_disk: 20GB @quotas
  paid:
    name: Paid
    fee: $0 @regimes
    prepayment: $10 @battleships (a top-up must be over this)
    self_serve: yes @quotas
    concurrency: 100 @quotas @battleships
    pool_vcpu: unknown (an account has a pool, whose size is not published; an example in the docs shows 200 vCPUs)
    pool_memory: unknown (an account has a pool, whose size is not published; an example in the docs shows 400 GiB)
    max_session: 3h or 24h @quotas @regimes (the quota table has 3 hours and the product page 24; over 1 hour needs the long-running flag)
    max_vcpu: 8 @quotas @starsling
    max_memory: 8GiB @quotas @starsling
    max_disk: 20GB @quotas
  enterprise:
    name: Enterprise
    quote_only: yes @battleships
    self_serve: no @battleships
    concurrency: at least 500 @quotas (the default, which can be adjusted)
    pool_vcpu: unknown (by contract)
    pool_memory: unknown (by contract)
    max_session: at least 4h @quotas (the default, which can be adjusted)
    max_vcpu: at least 8 @quotas (the default, which can be adjusted)
    max_memory: at least 8GiB @quotas (the default, which can be adjusted)
    max_disk: at least 20GB @quotas (the default, which can be adjusted)

regions:
  us-phx-1: us-west @sdk @battleships (Phoenix, by its name; the default, on the newer platform)
  us-virginia-1: virginia @battleships (the older platform, at the same rates)

meters:
  cpu:
    name: CPU
    counts: vcpu
    price: $0.0000098 per vCPU-second @starsling @battleships
  memory:
    name: Memory
    counts: memory
    price: $0.0000032 per GiB-second @starsling @battleships
  disk:
    name: Disk
    counts: disk
    price: free @price-docs @regimes (20 GB while it runs)
  paused-memory:
    name: Paused memory
    counts: kept-memory
    price: $0.00009 per GB-hour @starsling @battleships (the stored size is not documented, so all of the memory is counted)
    shares_allowance: snapshots
  paused-disk:
    name: Paused disk
    counts: kept-used-disk
    price: $0.00009 per GB-hour @starsling @battleships
    shares_allowance: snapshots
  snapshots:
    name: Snapshots
    counts: snapshots
    price: $0.00009 per GB-hour @battleships
    included: 60 GB-months @starsling @battleships (for the account, shared with paused sandboxes and templates)
  volume:
    name: Volumes
    counts: volume
    price: unknown (Novita publishes no price for volumes)
  egress:
    name: Egress
    counts: egress
    price: unknown (Novita publishes no price for traffic, and does not say that it is free)

latency:
  - {of: start, mode: burst, at_once: 100, p50: 1512ms, p91: 2242ms, p95: 2278ms, samples: 100, succeeded: 100, source: computesdk-burst}
  - {of: pause, claim: about 4s, source: regimes, note: "Novita's figure for each GiB of memory, on the older platform"}
  - {of: resume, claim: about 1s, source: regimes, note: Novita's figure}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 185.7s, low: 184.4s, high: 187.6s, runs: 12}
    steps:
      git-clone: {p50: 2.09s, low: 2.01s, high: 2.18s, runs: 12}
      cold-install: {p50: 14.7s, low: 14.1s, high: 15s, runs: 12}
      build: {p50: 67.3s, low: 66.6s, high: 68.9s, runs: 12}
      lint-biome: {p50: 3.27s, low: 3.23s, high: 3.41s, runs: 12}
      lint-deps-knip: {p50: 11s, low: 10.8s, high: 11.5s, runs: 12}
      lint-format: {p50: 2.97s, low: 2.89s, high: 3.08s, runs: 12}
      lint-spell: {p50: 7.82s, low: 7.49s, high: 8.06s, runs: 12}
      lint-types: {p50: 30.1s, low: 29.7s, high: 31.7s, runs: 12}
      lint-packages: {p50: 2.71s, low: 2.62s, high: 2.76s, runs: 12}
      typecheck: {p50: 43.5s, low: 42.8s, high: 44.8s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 222s, low: 213.2s, high: 228.5s, runs: 12}
    steps:
      git-clone: {p50: 3.45s, low: 3.12s, high: 3.95s, runs: 12}
      cold-install: {p50: 45.9s, low: 41.6s, high: 48.6s, runs: 12}
      lint-format: {p50: 97.7s, low: 94s, high: 99.7s, runs: 12}
      build-core: {p50: 75.6s, low: 74.6s, high: 77.5s, runs: 12}
  - job: openclaw
    version: "623534400684"
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 225.7s, low: 222.4s, high: 233.9s, runs: 12}
    steps:
      git-clone: {p50: 4.5s, low: 4.24s, high: 4.58s, runs: 12}
      cold-install: {p50: 16.5s, low: 15.3s, high: 18.2s, runs: 12}
      lint-extensions: {p50: 68.7s, low: 65.7s, high: 72.4s, runs: 12}
      typecheck: {p50: 21.9s, low: 21.5s, high: 22.4s, runs: 12}
      test-types: {p50: 113.6s, low: 112.7s, high: 119.3s, runs: 12}

sources:
  # Novita's own
  quotas: {kind: vendor-docs, publisher: Novita AI, url: "https://novita.ai/docs/guides/sandbox-quota-limit.md", read: 2026-12-31}
  price-docs: {kind: vendor-docs, publisher: Novita AI, url: "https://novita.ai/docs/ja/guides/sandbox-pricing.md", read: 2026-12-31, note: The Japanese copy; the part with the rates was not seen.}
  compatible: {kind: vendor-docs, publisher: Novita AI, url: "https://novita.ai/docs/guides/sandbox-e2b-compatible", read: 2026-12-31}
  sdk: {kind: vendor-docs, publisher: Novita AI, title: "The Python SDK, novita-sandbox 2.1.1", date: 2026-09-08, read: 2026-12-31}

  # Novita's pages as others report them
  starsling:
    kind: third-party
    publisher: StarSling
    repo: starslingdev/hpc-sandbox-benchmarks
    path: packages/schema/src/provider-meta/novita.ts
    commit: 30bc8479dcea70314244a747a1a212c31b2cd9c2
    date: 2026-08-08
    read: 2026-12-31
    note: Dated by its check of Novita's pricing docs.

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/novita.json
    commit: 1dfa00e8ef4fcdf327dd545491fb276839c84ddd
    date: 2026-09-29
    read: 2026-12-31
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    note: Quotes Novita's docs.
  regimes:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/regimes/novita.md
    commit: 1855e0ea9cc30584acef07718899b5aa1088a9c5
    date: 2026-09-28
    read: 2026-12-31
    licence: CC BY 4.0
    credit: pricemogged by boat.dev

  # Measurements
  starsling-results:
    kind: independent
    publisher: StarSling
    repo: starslingdev/hpc-sandbox-benchmarks
    path: LEADERBOARD.md
    commit: 6a65bca9f996dfea862c88af962eb0cb7797998d
    date: 2026-08-21
    read: 2026-12-31
  computesdk-burst: {kind: independent, publisher: ComputeSDK, repo: computesdk/benchmarks, path: results/burst_tti/latest.json, commit: 3b576dd4eb0acfeb0c6ae92ceafa8e4ec12d625a, date: 2026-11-06, read: 2026-12-31, note: Has sponsors. Its p95 is recorded as p91 and its p99 as p95.}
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
      Each run had a sandbox of its own. One step of mastra and three of openclaw failed on every provider, and are not part of
      the times.
