name: run.cloud Sandboxes
vendor: run.cloud
class: sandbox
url: https://docs.run.cloud/sandboxes/index.md
summary: >-
  Firecracker microVMs that pause with their memory and burst above a reserved share of CPU. They are being retired and are
  closed to new customers; existing ones run until a date that is not published.

facts:
  # Product
  status:
    - closed @battleships from 2026-09-28 (to new customers, by that day at the latest; existing ones still run)
    - live @starsling-results until 2026-09-27
  isolation: microvm @starsling @starsling-results @battleships
  hypervisor: Firecracker @starsling @battleships
  os: linux @battleships
  gpu: no @battleships
  open_source: no @battleships

  # Deployment
  managed: yes @sdk
  byoc: no @battleships
  self_hosted: no @battleships

  # State
  keeps_memory: yes @battleships
  keeps_disk: yes @battleships

  # Features
  fork: yes @battleships (files only, by starting from a snapshot)
  snapshots: yes @battleships
  memory_snapshots: no @battleships
  volumes: no @battleships
  shared_volumes: no @battleships
  desktop: yes @battleships
  custom_images: yes @sdk @starsling (any OCI image)

  # Network
  credential_injection: no @battleships (code in the sandbox can read its secrets)
  preview_urls: yes @battleships (tunnels that expire, or one public name)

  # Integration
  sdks: python, typescript @sdk @starsling
  languages: any @starsling

  # Quotas
  concurrency: 100 @battleships
  pool_vcpu: 100 @battleships (reserved vCPUs only)
  pool_memory: 400GiB @battleships
  kept_counts_as_running: yes @battleships

  # Sizes
  min_vcpu: 0.125 @battleships
  max_vcpu: 32 @battleships
  max_memory: 112GiB @battleships

  # Billing
  increment: 1s @battleships
  one_time_credit: $5 @battleships (with no card)

plans:
  pay-as-you-go:
    name: Pay as you go
    fee: $0 @battleships
    monthly_credit: $15 @battleships (once a card is added)

meters:
  cpu:
    name: CPU
    counts: larger-vcpu
    price: $0.008856 per vCPU-hour or $0.0233 per vCPU-hour @starsling @battleships (the first was on the pricing page in August, and the second follows from an example in the docs)
  memory:
    name: Memory
    counts: memory
    price: $0.0029943 per GiB-hour @starsling (on the pricing page in August, and no longer published in September)
  paused-memory:
    name: Paused memory
    counts: kept-memory
    price: unknown (the docs do not say clearly whether a paused sandbox is billed)
  paused-disk:
    name: Paused disk
    counts: kept-disk
    price: unknown (the docs do not say clearly whether a paused sandbox is billed)
  snapshots:
    name: Snapshots
    counts: snapshots
    price: free @battleships (not metered so far)
  egress:
    name: Egress
    counts: egress
    price: unknown (run.cloud publishes no price for traffic)

latency:
  - {of: start, mode: burst, at_once: 100, p50: 43020ms, p91: 89057ms, p95: 102950ms, samples: 100, succeeded: 80, source: computesdk-burst, note: "One failure was an unavailable API, and the cause of the rest is not recorded"}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 170.1s, low: 160.5s, high: 172.7s, runs: 4}
    steps:
      git-clone: {p50: 2.03s, low: 1.54s, high: 3.02s, runs: 4}
      cold-install: {p50: 12.8s, low: 11.2s, high: 14s, runs: 4}
      build: {p50: 57.3s, low: 55s, high: 58.6s, runs: 4}
      lint-biome: {p50: 2.97s, low: 2.83s, high: 3.03s, runs: 4}
      lint-deps-knip: {p50: 9.7s, low: 9.36s, high: 9.93s, runs: 4}
      lint-format: {p50: 2.67s, low: 2.47s, high: 2.7s, runs: 4}
      lint-spell: {p50: 6.68s, low: 6.31s, high: 6.75s, runs: 4}
      lint-types: {p50: 31.9s, low: 29.3s, high: 32.9s, runs: 4}
      lint-packages: {p50: 2.46s, low: 2.38s, high: 2.54s, runs: 4}
      typecheck: {p50: 41.1s, low: 38.6s, high: 41.5s, runs: 4}
  - job: mastra
    version: b6eeb9d08ebe
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 512.2s, low: 396.9s, high: 566.5s, runs: 7}
    steps:
      git-clone: {p50: 5.39s, low: 3.92s, high: 9.57s, runs: 7}
      cold-install: {p50: 180.7s, low: 68.7s, high: 239.3s, runs: 7}
      lint-format: {p50: 182.8s, low: 177.3s, high: 187.3s, runs: 7}
      build-core: {p50: 140.8s, low: 138.6s, high: 143.3s, runs: 7}
  - job: openclaw
    version: "623534400684"
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 203.6s, low: 192.4s, high: 285.9s, runs: 12}
    steps:
      git-clone: {p50: 5.11s, low: 4.26s, high: 8.6s, runs: 12}
      cold-install: {p50: 16.4s, low: 12.6s, high: 18.9s, runs: 12}
      lint-extensions: {p50: 60.6s, low: 58.7s, high: 92.2s, runs: 12}
      typecheck: {p50: 17.3s, low: 16.7s, high: 25.6s, runs: 12}
      test-types: {p50: 103.6s, low: 99.4s, high: 145s, runs: 12}

events:
  - date: 2026-09-28
    kind: closure
    source: battleships
    concerns: [status]
    text: >-
      boat.dev, a competitor, quotes run.cloud's docs as saying that its Linux sandboxes are being retired and are closed to new
      organisations. No end date is published. Its mobile simulators are not affected.

sources:
  sdk: {kind: vendor-docs, publisher: run.cloud, title: "The Python SDK, runcloud-sdk 0.10.0", date: 2026-08, read: 2026-12-31}
  starsling: {kind: third-party, publisher: StarSling, repo: starslingdev/hpc-sandbox-benchmarks, path: packages/schema/src/provider-meta/runcloud.ts, commit: 2162f1429dff934ebaca2f225c4c575291dcb3cf, date: 2026-08-08, read: 2026-12-31, note: Dated by its check of run.cloud's pricing page.}
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/run-cloud.json
    commit: 1855e0ea9cc30584acef07718899b5aa1088a9c5
    date: 2026-11-08
    read: 2026-12-31
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    note: Quotes run.cloud's docs.
  starsling-results: {kind: independent, publisher: StarSling, repo: starslingdev/hpc-sandbox-benchmarks, path: LEADERBOARD.md, commit: 6a65bca9f996dfea862c88af962eb0cb7797998d, date: 2026-08-19, read: 2026-12-31}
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
      Of 12 sandboxes for each job, 8 for better-auth and 5 for mastra failed to start. CPU beyond the reservation is metered
      apart, and was not recorded. Each run had a sandbox of its own. One step of mastra and three of openclaw failed on every
      provider, and are not part of the times.
