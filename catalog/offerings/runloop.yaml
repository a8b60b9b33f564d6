name: Runloop Devboxes
vendor: Runloop
class: sandbox
url: https://runloop.ai
summary: >-
  MicroVM workstations for coding agents, with disk snapshots and a credential gateway. Runloop is reported to have closed on
  2026-11-13, so its facts and prices describe the service until then.

facts:
  # Product
  status:
    - closed @notice @northflank from 2026-11-14 (several readers report the notice that Runloop wound down, with support ending on 2026-11-13)
    - live @sdk until 2026-11-13 (Runloop is reported to be winding down, with support ending on 2026-11-13)
  isolation: microvm @starsling @computesdk-prices @northflank
  os: linux @sdk
  arch: x86_64, arm64 @sdk
  gpu: no @northflank @boat-card
  open_source: no @boat-card

  # Deployment
  managed: yes @sdk
  byoc: yes @boat @survey only on enterprise
  byoc_clouds: aws, gcp, azure @boat
  self_hosted: no @boat-card

  # Compliance
  soc2: yes @computesdk-prices @landscape (the type is not stated)

  # State
  keeps_memory: no @sdk
  keeps_disk: yes @boat @october-note only on pro, enterprise (by suspending, as a shutdown destroys the disk)
  idle_timeout: 1h @start-stop @sdk (nothing happens on idle by default, but the default lifetime is an hour from creation)

  # Features
  snapshots: yes @sdk @boat (kept until deleted)
  memory_snapshots: no @boat
  fork: yes @sdk @boat (files only, by starting from a snapshot)
  volumes: no @boat-card
  docker: yes @tutorial
  desktop: yes @landscape
  pty: yes @sdk
  custom_images: yes @sdk @boat (Blueprints, built from a Dockerfile)
  mcp: yes @sdk (MCP Hub)
  usage_api:
    - yes @sdk
    - no @boat-card
  usage_per_sandbox: yes @sdk
  usage_in_money: no @sdk (seconds of vCPU, memory and disk)

  # Network
  internet: yes @sdk
  open_by_default: yes @start-stop @boat-card (until a network policy is applied)
  egress_block: yes @sdk
  egress_domains: yes @sdk
  egress_cidr: yes @sdk (IPv4, with optional ports)
  credential_injection: yes @sdk (Agent Gateway and MCP Hub)
  preview_urls: yes @sdk (tunnels, open or behind a token)

  # Integration
  sdks: python, typescript @sdk @survey
  languages: any @sdk

  # Quotas
  max_session: at least 48h @sdk (the limit is ignored when an idle policy is set)

  # Sizes other than the shapes
  custom_sizes: yes @sdk
  vcpu_sizes: 0.5, 1, 2, 4, 6, 8, 10, 12, 14, 16 @sdk
  max_vcpu: 16 @sdk
  max_memory: 64GiB @sdk
  memory_step: 2GiB @sdk
  min_memory_per_vcpu: 2GiB @sdk
  max_memory_per_vcpu: 8GiB @sdk
  default_disk: 16GiB @boat
  min_disk: 2GiB @sdk
  max_disk: 64GiB @sdk
  disk_step: 2GiB @sdk

  # Billing
  increment: 1s @boat @october-note (starting, suspending and resuming are billed too)
  one_time_credit:
    - claim: $50 @boat @northflank
      overrules: Both readings are half a year newer than the one that differs.
    - $25 @computesdk-prices

plans:
  basic:
    name: Basic
    fee: $0 @boat @computesdk-prices
  pro:
    name: Pro
    fee: $250 @boat @october-note
  enterprise:
    name: Enterprise
    quote_only: yes @boat

add_ons:
  image-builds:
    name: Image builds
    add_on_fee: unknown @boat (a build is billed at $0.252 an hour, for as long as it takes)
    pays_for: custom_images @sdk @boat

regions:
  automatic: anywhere @boat (the region could not be chosen)

shapes:
  x-small: {vcpu: 0.5, memory: 1GiB, disk: 4GiB, source: sdk}
  small: {vcpu: 1, memory: 2GiB, disk: 4GiB, source: sdk}
  medium: {vcpu: 2, memory: 4GiB, disk: 8GiB, source: sdk}
  large: {vcpu: 2, memory: 8GiB, disk: 16GiB, source: sdk}
  x-large: {vcpu: 4, memory: 16GiB, disk: 16GiB, source: sdk}
  xx-large: {vcpu: 8, memory: 32GiB, disk: 16GiB, source: sdk}

# The price list writes GB, but its prices for the shapes are these rates times their GiB.
meters:
  cpu:
    name: CPU
    counts: vcpu
    price: $0.108 per vCPU-hour @starsling @boat @northflank @computesdk-prices
  memory:
    name: Memory
    counts: memory
    price: $0.0252 per GiB-hour @starsling @boat @northflank @computesdk-prices (the vendor writes GB)
  disk:
    name: Disk
    counts: disk
    price: $0.00034236 per GiB-hour @boat @october-note (the vendor writes GB)
  suspended-disk:
    name: Disk while suspended
    counts: kept-disk
    price: $0.00034236 per GiB-hour @boat @october-note (the vendor writes GB)
  snapshots:
    name: Snapshots
    counts: snapshots
    price: $0.000072 per GiB-hour @boat (the vendor writes GB)
    included:
      - 100 GiB-months @boat on basic (which kinds of storage it covered is not stated)
      - 1000 GiB-months @boat on pro (which kinds of storage it covered is not stated)

latency:
  - {of: start, mode: sequential, p50: 465ms, p91: 562ms, p95: 567ms, samples: 100, succeeded: 100, source: bench-sequential}
  - {of: start, mode: staggered, p50: 1859ms, p91: 2065ms, p95: 2174ms, samples: 100, succeeded: 100, source: bench-staggered, note: Started 200 ms apart}
  - {of: start, mode: burst, at_once: 100, p50: 1097ms, p91: 1202ms, p95: 1224ms, samples: 100, succeeded: 100, source: bench-burst}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 507.6s, low: 498.4s, high: 512.4s, runs: 12}
    steps:
      git-clone: {p50: 1.98s, low: 1.63s, high: 4.55s, runs: 12}
      cold-install: {p50: 32.6s, low: 32.4s, high: 33.1s, runs: 12}
      build: {p50: 177.5s, low: 174.2s, high: 179s, runs: 12}
      lint-biome: {p50: 6.88s, low: 6.63s, high: 7.18s, runs: 12}
      lint-deps-knip: {p50: 25.2s, low: 24.6s, high: 25.4s, runs: 12}
      lint-format: {p50: 7.22s, low: 6.86s, high: 7.26s, runs: 12}
      lint-spell: {p50: 18.9s, low: 18.2s, high: 19.4s, runs: 12}
      lint-types: {p50: 108.1s, low: 105.4s, high: 111.3s, runs: 12}
      lint-packages: {p50: 7.47s, low: 7.29s, high: 8s, runs: 12}
      typecheck: {p50: 119.6s, low: 118.7s, high: 124.7s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 504.1s, low: 494.1s, high: 527s, runs: 12}
    steps:
      git-clone: {p50: 7.19s, low: 5.9s, high: 8.44s, runs: 12}
      cold-install: {p50: 90.4s, low: 86.7s, high: 95.6s, runs: 12}
      lint-format: {p50: 225.1s, low: 215.9s, high: 232.4s, runs: 12}
      build-core: {p50: 180.8s, low: 171.1s, high: 191.4s, runs: 12}
  - job: openclaw
    version: "623534400684"
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 560.1s, low: 553.6s, high: 566.3s, runs: 12}
    steps:
      git-clone: {p50: 7.71s, low: 6.92s, high: 10.9s, runs: 12}
      cold-install: {p50: 31.1s, low: 29.7s, high: 32.4s, runs: 12}
      lint-extensions: {p50: 176s, low: 172.1s, high: 183s, runs: 12}
      typecheck: {p50: 51.1s, low: 46.2s, high: 56.8s, runs: 12}
      test-types: {p50: 288.3s, low: 282.7s, high: 291.8s, runs: 12}

events:
  - date: 2026-10
    kind: change
    source: transitions
    concerns: [status]
    text: Runloop's own examples include checks for moving its customers to Tensorlake, Modal and Freestyle.
  - date: 2026-11-13
    kind: closure
    source: notice
    text: >-
      Northflank, a competitor, quotes Runloop's notice that it is winding down, with support ending on 2026-11-13. Several
      unrelated research notes quote the same notice. One project reports that the API had stopped resolving by 2026-11-21.

sources:
  sdk: {kind: vendor-docs, publisher: Runloop, repo: runloopai/api-client-python, path: src/runloop_api_client, commit: ae5ffd5, date: 2026-08-20, read: 2026-12-25}
  start-stop: {kind: vendor-docs, publisher: Runloop, url: "https://docs.runloop.ai/docs/devboxes/start-stop", read: 2026-12-25}
  tutorial: {kind: vendor-docs, publisher: Runloop, url: "https://docs.runloop.ai/docs/tutorials/openai-agentssdk-runloop", read: 2026-12-25}
  transitions: {kind: vendor-docs, publisher: Runloop, repo: runloopai/runloop-examples, path: transitions, commit: 01abaa4, date: 2026-10, read: 2026-12-25}
  starsling: {kind: independent, publisher: StarSling, repo: starslingdev/hpc-sandbox-benchmarks, path: packages/schema/src/providers.ts, date: 2026-08-08, read: 2026-12-25}
  bench-sequential: {kind: independent, publisher: ComputeSDK, repo: computesdk/benchmarks, path: results/sequential_tti/2026-08-07.json, commit: 111a0ce912abe2c3572ca0f56dc1f4addf12e9c8, date: 2026-08-07, read: 2026-12-25, note: The benchmark has sponsors}
  bench-staggered: {kind: independent, publisher: ComputeSDK, repo: computesdk/benchmarks, path: results/staggered_tti/2026-05-05.json, date: 2026-05-05, read: 2026-12-25, note: The benchmark has sponsors}
  bench-burst: {kind: independent, publisher: ComputeSDK, repo: computesdk/benchmarks, path: results/burst_tti/2026-09-25.json, commit: 96a110699f9d1d69be6aaaf38725ff847d4a3275, date: 2026-09-25, read: 2026-12-25, note: The benchmark has sponsors}
  computesdk-prices: {kind: third-party, publisher: ComputeSDK, repo: computesdk/benchmarks, path: pricing.json, date: 2026-03-16, read: 2026-12-25}
  notice: {kind: third-party, publisher: Several public research notes, url: "https://docs.runloop.ai/docs/transitions/overview", date: 2026-11-04, first_hand: false, read: 2026-12-25}
  october-note: {kind: third-party, publisher: A public research note, url: "https://runloop.ai/pricing", date: 2026-10-28, first_hand: false, read: 2026-12-25}
  landscape: {kind: third-party, publisher: A public research note, url: "https://docs.runloop.ai/docs/overview/runloop-features.md", date: 2026-11-21, first_hand: false, read: 2026-12-25}
  survey: {kind: third-party, publisher: A survey of sandboxes, title: Agent Runtime Sandboxes & Code Execution, url: "https://docs.runloop.ai/docs/devboxes/overview", first_hand: false, read: 2026-12-25}
  northflank: {kind: competitor, publisher: Northflank, repo: northflank-examples/agent-sandbox-pricing, path: providers/runloop.md, date: 2026-10-16, read: 2026-12-25, licence: CC BY 4.0, credit: AI Agent Sandbox Pricing Comparison by Northflank}
  boat: {kind: competitor, publisher: boat.dev, repo: ariana-dot-dev/battleships, path: research/regimes/runloop.md, date: 2026-09-28, read: 2026-12-25, licence: CC BY 4.0, credit: pricemogged by boat.dev}
  boat-card: {kind: competitor, publisher: boat.dev, repo: ariana-dot-dev/battleships, path: research/cards/runloop.json, commit: 059a098, date: 2026-10-14, read: 2026-12-25, licence: CC BY 4.0, credit: pricemogged by boat.dev}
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
      Two models of Xeon, nearly all the 8259CL. Each run had a sandbox of its own. One step of mastra and three of openclaw
      failed on every provider, and are not part of the times.
