name: microsandbox cloud
vendor: Super Rad Company
class: sandbox
url: https://microsandbox.dev/platform/cloud
summary: >-
  The hosted form of microsandbox, in private beta. Its microVMs have egress rules, secrets and volumes, but no pause, fork or
  inbound ports. Billed on their size, with dedicated or much cheaper shared CPUs. A plan's fee comes back as credit.

facts:
  # Product
  status: preview @cloud @survey @november (a private beta, whose prices may change)
  offered: partial @cloud @survey @november (access to the private beta is by request)
  isolation: microvm @readme @survey
  hypervisor: libkrun @readme @survey
  os: linux @card
  arch: x86_64 @sandbox-bench (as seen from inside)
  open_source: yes @readme (the runtime and the SDKs)
  licence: Apache-2.0 @readme

  # Deployment
  managed: yes @cloud
  byoc: partial @survey @card on enterprise (by evaluation with its sales team, with no promise that it is available)
  self_hosted: no @cloud (the runtime that you can run yourself is listed as microsandbox)
  needs_kvm: yes @readme on byoc

  # State
  keeps_memory: no @limitations @card (pause is for the local runtime only)
  keeps_disk: yes @pricing @card (create the sandbox as persistent)

  # Features
  fork: no @limitations @card
  snapshots: yes @limitations @sandbox-bench (of a stopped persistent sandbox)
  memory_snapshots: no @limitations @card
  volumes: yes @cloud
  shared_volumes: yes @volumes @card
  docker: yes @card
  desktop: no @card
  pty: yes @cloud
  custom_images: yes @cloud (OCI images)
  mcp: yes @readme @card
  usage_api: yes @api
  usage_per_sandbox: yes @api (by day)
  usage_in_money: yes @api
  size_delivered: yes @sandbox-bench on managed (4 vCPUs and 7.8 GiB seen for 4 and 8 asked)

  # Network
  internet: yes @networking
  open_by_default: yes @networking @card (private addresses are always denied)
  egress_block: yes @cloud @networking
  egress_cidr: yes @cloud @networking
  egress_domains: yes @cloud @networking
  egress_dns: yes @cloud @dns (every query must pass the policy)
  credential_injection: yes @cloud
  preview_urls: no @limitations @card
  inbound_tcp: no @limitations @card (apart from SSH through its own client)

  # Integration
  sdks: python, typescript, rust, go, ruby @pricing
  languages: any @cloud

  # Sizes
  max_vcpu: at least 4 @starsling @sandbox-bench (a benchmark ran at this size; the limit is not published)
  max_memory: at least 8GiB @starsling @sandbox-bench (a benchmark ran at this size; the limit is not published)
  max_disk: at least 40GB @starsling @sandbox-bench (a benchmark ran at this size; the limit is not published)

  # Billing
  self_serve: no @cloud @card (access is by request)
  increment: 1s @survey
  one_time_credit: $10 @november (a trial of one sandbox at a time, for an hour each)

runtimes:
  standard: {name: "Standard, on dedicated CPUs"}
  shared:
    name: Shared CPUs
    offered:
      - partial @pricing from 2026-11-24 (it must be enabled for your account, and depends on spare capacity)
      - no @survey until 2026-11-23

# The new plans were first seen on 2026-11-24. No limit on sandboxes at once was found for them.
plans:
  builder:
    name: Builder
    fee:
      - $20 @pricing @november from 2026-11-24
      - $49 @survey until 2026-11-23
    monthly_credit: $20 @pricing @november from 2026-11-24
    concurrency: 1000 @survey until 2026-11-23 (ephemeral sandboxes, or 50 persistent ones)
  teams:
    name: Teams
    fee:
      - $200 @pricing @november from 2026-11-24
      - $299 @survey until 2026-11-23
    monthly_credit: $200 @pricing from 2026-11-24
    concurrency: 25000 @survey until 2026-11-23 (ephemeral sandboxes, or 500 persistent ones)
  enterprise:
    name: Enterprise
    quote_only: yes @survey @november
    concurrency: unknown (by contract)

# No region is published. All 260 sandboxes that Sandbox Bench sampled ran in Falkenstein, Germany.
meters:
  cpu:
    name: CPU
    counts: vcpu
    price:
      - claim: $0.048 per vCPU-hour @pricing @sandbox-bench on standard from 2026-11-24
        watch: {url: "https://docs.microsandbox.dev/cloud/pricing.md", under: Resource rates, label: "CPU, per vCPU-hour", column: Standard, figure: "$0.048"}
      - claim: $0.007 per vCPU-hour @pricing @sandbox-bench on shared from 2026-11-24
        watch: {url: "https://docs.microsandbox.dev/cloud/pricing.md", under: Resource rates, label: "CPU, per vCPU-hour", column: Shared, figure: "$0.007"}
      - $0.05 per vCPU-hour @survey @card until 2026-11-23
    included:
      - 500 vCPU-hours @survey on builder until 2026-11-23
      - 2000 vCPU-hours @survey on teams until 2026-11-23
  memory:
    name: Memory
    counts: memory
    price:
      - claim: $0.003 per GiB-hour @pricing @sandbox-bench on standard from 2026-11-24
        watch: {url: "https://docs.microsandbox.dev/cloud/pricing.md", under: Resource rates, label: "Memory, per GiB-hour", column: Standard, figure: "$0.003"}
      - claim: $0.000375 per GiB-hour @pricing @sandbox-bench on shared from 2026-11-24
        watch: {url: "https://docs.microsandbox.dev/cloud/pricing.md", under: Resource rates, label: "Memory, per GiB-hour", column: Shared, figure: "$0.000375"}
      - $0.0162 per GiB-hour @survey @card until 2026-11-23
    included:
      - 2000 GiB-hours @survey on builder until 2026-11-23
      - 8000 GiB-hours @survey on teams until 2026-11-23
  disk:
    name: Root disk
    counts: disk
    price:
      - $0.0000625 per GiB-hour @pricing @sandbox-bench from 2026-11-24
      - $0.0001 per GiB-hour @survey @card until 2026-11-23
    included:
      - 2000 GiB-hours @survey on builder until 2026-11-23
      - 8000 GiB-hours @survey on teams until 2026-11-23
  stopped-disk:
    name: Root disk while stopped
    counts: kept-disk
    price:
      - $0.0000625 per GiB-hour @pricing @sandbox-bench from 2026-11-24
      - $0.000205 per GiB-hour @survey @card until 2026-11-23
  snapshots:
    name: Snapshots
    counts: snapshots
    price: $0.08 per GiB-month @pricing @sandbox-bench from 2026-11-24
  volume:
    name: Volumes
    counts: volume
    price: $0.15 per GiB-month @pricing @survey
  egress:
    name: Egress
    counts: egress
    price: unknown @pricing @survey (the vendor publishes no price for egress, and does not say that it is free)

latency:
  - {of: start, mode: burst, at_once: 100, p50: 5912ms, p91: 6787ms, p95: 6830ms, samples: 100, succeeded: 100, source: computesdk-burst}
  - {of: start, p50: 6771ms, p95: 8469ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: exec, p50: 1097ms, p95: 1131ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: snapshot, p50: 26301ms, p95: 30455ms, samples: 30, succeeded: 30, call_only: true, vantage: Florida, source: sandbox-bench}
  - {of: restore, p50: 7318ms, p95: 8981ms, samples: 30, succeeded: 30, vantage: Florida, source: sandbox-bench}
  - {of: start, runtime: shared, p50: 6549ms, p95: 9087ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: start, runtime: shared, mode: burst, at_once: 25, samples: 75, succeeded: 42, vantage: Florida, source: sandbox-bench, note: Three bursts}
  - {of: exec, runtime: shared, p50: 1144ms, p95: 1270ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: snapshot, runtime: shared, p50: 26582ms, p95: 44994ms, samples: 30, succeeded: 30, call_only: true, vantage: Florida, source: sandbox-bench}
  - {of: restore, runtime: shared, p50: 6956ms, p95: 9657ms, samples: 30, succeeded: 30, vantage: Florida, source: sandbox-bench}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    runtime: standard
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 301.7s, low: 293.6s, high: 319.3s, runs: 12}
    steps:
      git-clone: {p50: 1.53s, low: 1.5s, high: 1.66s, runs: 12}
      cold-install: {p50: 21s, low: 20.4s, high: 21.8s, runs: 12}
      build: {p50: 103.6s, low: 101.4s, high: 110.7s, runs: 12}
      lint-biome: {p50: 5.04s, low: 4.84s, high: 5.26s, runs: 12}
      lint-deps-knip: {p50: 17.2s, low: 16.1s, high: 17.9s, runs: 12}
      lint-format: {p50: 5.04s, low: 4.59s, high: 5.45s, runs: 12}
      lint-spell: {p50: 14.1s, low: 13.3s, high: 15s, runs: 12}
      lint-types: {p50: 54.9s, low: 52.2s, high: 57.9s, runs: 12}
      lint-packages: {p50: 4.47s, low: 4.27s, high: 4.74s, runs: 12}
      typecheck: {p50: 75.4s, low: 72.1s, high: 80.4s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    runtime: standard
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 365.9s, low: 355.4s, high: 378.2s, runs: 12}
    steps:
      git-clone: {p50: 3.86s, low: 3.77s, high: 3.97s, runs: 12}
      cold-install: {p50: 74.7s, low: 69.9s, high: 76.4s, runs: 12}
      lint-format: {p50: 163.7s, low: 159.7s, high: 168.7s, runs: 12}
      build-core: {p50: 124.4s, low: 119.7s, high: 129.4s, runs: 12}
  - job: openclaw
    version: "623534400684"
    runtime: standard
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 359.2s, low: 309.6s, high: 395.1s, runs: 12}
    steps:
      git-clone: {p50: 5.52s, low: 5.02s, high: 5.72s, runs: 12}
      cold-install: {p50: 25.3s, low: 22.9s, high: 26.4s, runs: 12}
      lint-extensions: {p50: 130.1s, low: 103.4s, high: 147.7s, runs: 12}
      typecheck: {p50: 30.1s, low: 27.8s, high: 32.3s, runs: 12}
      test-types: {p50: 162.4s, low: 151.3s, high: 188.6s, runs: 12}

events:
  - date: 2026-11
    kind: price
    source: pricing
    text: microsandbox's docs gave new prices, with Builder at $20 a month where it had been $49, a tier of shared CPUs, and credit in place of included hours.

sources:
  pricing: {kind: vendor-docs, publisher: Super Rad Company, repo: superradcompany/microsandbox, path: docs/cloud/pricing.mdx, commit: d1d69e3e8bcf0117d69c8d387bf1c6d4d57a25f7, date: 2026-11, read: 2026-12-31, note: Dated by others' reports of these rates.}
  limitations: {kind: vendor-docs, publisher: Super Rad Company, repo: superradcompany/microsandbox, path: docs/cloud/limitations.mdx, commit: c5040bd8aa3c420bb7f617b69bdb43dac0389e5a, read: 2026-12-31}
  readme: {kind: vendor-docs, publisher: Super Rad Company, repo: superradcompany/microsandbox, path: README.md, commit: b30fd164ad8640cbc34f6aa9645f9c265c3490b8, date: 2026-08-22, read: 2026-12-31}
  cloud: {kind: vendor-docs, publisher: Super Rad Company, repo: superradcompany/microsandbox, path: docs/cloud/overview.mdx, commit: b30fd164ad8640cbc34f6aa9645f9c265c3490b8, date: 2026-08-22, read: 2026-12-31}
  api: {kind: vendor-docs, publisher: Super Rad Company, repo: superradcompany/microsandbox, path: docs/api-reference/openapi.json, commit: b30fd164ad8640cbc34f6aa9645f9c265c3490b8, date: 2026-08-22, read: 2026-12-31}
  networking: {kind: vendor-docs, publisher: Super Rad Company, repo: superradcompany/microsandbox, path: docs/networking/overview.mdx, commit: b30fd164ad8640cbc34f6aa9645f9c265c3490b8, date: 2026-08-22, read: 2026-12-31}
  dns: {kind: vendor-docs, publisher: Super Rad Company, repo: superradcompany/microsandbox, path: docs/networking/dns.mdx, commit: b30fd164ad8640cbc34f6aa9645f9c265c3490b8, date: 2026-08-22, read: 2026-12-31}
  volumes: {kind: vendor-docs, publisher: Super Rad Company, repo: superradcompany/microsandbox, path: docs/sandboxes/volumes.mdx, commit: b30fd164ad8640cbc34f6aa9645f9c265c3490b8, date: 2026-08-22, read: 2026-12-31}
  november: {kind: third-party, publisher: Unattributed notes, url: "https://microsandbox.dev/pricing", date: 2026-11-24, read: 2026-12-31, first_hand: false}
  starsling: {kind: third-party, publisher: StarSling, url: "https://github.com/starslingdev/hpc-sandbox-benchmarks/pull/302", date: 2026-07-30, read: 2026-12-31, note: Its plan is not stated.}
  survey: {kind: competitor, publisher: boat.dev, repo: ariana-dot-dev/battleships, licence: CC BY 4.0, credit: pricemogged by boat.dev, path: research/regimes/microsandbox.md, commit: de40941f3f43da88b108e458b3f14509a142f7ed, date: 2026-09-28, read: 2026-12-31, note: Quotes microsandbox's pricing page.}
  card: {kind: competitor, publisher: boat.dev, repo: ariana-dot-dev/battleships, licence: CC BY 4.0, credit: pricemogged by boat.dev, path: research/cards/microsandbox.json, commit: f46e3f2e7ac4daa27fdc09b49a92a16116ea9998, date: 2026-09-30, read: 2026-12-31, note: Quotes microsandbox's docs.}
  computesdk-burst: {kind: independent, publisher: ComputeSDK, repo: computesdk/benchmarks, path: results/burst_tti/latest.json, commit: 3b576dd4eb0acfeb0c6ae92ceafa8e4ec12d625a, date: 2026-11-06, read: 2026-12-31, note: Has sponsors. Its p95 is recorded as p91 and its p99 as p95.}
  sandbox-bench: {kind: independent, publisher: Sandbox Bench, repo: opencoredev/sandbox-bench, path: src/data/benchmark.same-spec.json, commit: bc30b4a1d6e48c25d1c2bf55db73db731a52b1e8, date: 2026-11-25, read: 2026-12-31, note: "At 4 vCPUs and 8 GiB, from runs between 2026-10-22 and this day. A start, resume or restore ends when the first command succeeds."}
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
      From before shared CPUs were sold. Each run had a sandbox of its own. One step of mastra and three of openclaw failed on
      every provider, and are not part of the times.
