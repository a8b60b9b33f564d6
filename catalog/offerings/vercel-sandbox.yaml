name: Vercel Sandbox
vendor: Vercel
class: sandbox
url: https://vercel.com/docs/sandbox
status_feed: https://www.vercel-status.com/api/v2/incidents.json
summary: >-
  Firecracker microVMs in Vercel's compute regions, which keep their files but not their memory when stopped. CPU is billed
  only while it is in use and memory for the whole session, at rates that differ by region.

facts:
  # Product
  status:
    - live @sdk from 2026-01-30
    - preview @launch-note until 2026-01-29
  isolation: microvm @security @sdk (a dedicated kernel; sandboxes on one host share its hardware)
  hypervisor: Firecracker @security @sdk
  os: linux @sdk
  arch: x86_64 @sdk (images must be built for linux/amd64)
  gpu: no @northflank
  open_source: no @battleships (only the SDK, CLI and images are open, under Apache-2.0)

  # Deployment
  managed: yes @sdk
  byoc: no @northflank
  self_hosted: no @northflank
  runs_on: aws @compliance @prices

  # Compliance
  soc2: yes @compliance (company-wide; the page does not name Sandbox)
  soc2_type2: yes @compliance (company-wide; the page does not name Sandbox)
  iso27001: yes @compliance (the 2022 edition, company-wide; the page does not name Sandbox)
  gdpr:
    - yes @dpa @compliance (data may be transferred to the US)
    - no @botperch on hobby (the DPA is for Pro and Enterprise)
  pci: partial @compliance (self-assessed, company-wide; card data is meant to stay with a payment gateway)
  hipaa:
    - no @pro-plan (a BAA needs the Pro add-on or Enterprise)
    - partial @pro-plan on hipaa (a BAA is sold, but whether it covers Sandbox is unconfirmed)
    - partial @compliance on enterprise (whether the BAA covers Sandbox is unconfirmed)

  # Residency
  snapshots_in_region: yes @four-regions
  volumes_in_region: yes @battleships (a Drive is in one region)

  # State
  keeps_memory: no @persistence @battleships (a stop saves the filesystem only, and processes must be started again)
  keeps_disk: yes @persistence @sdk (on by default)
  disk_retention: unlimited @pricing-page (if expiry is turned off; 30 days after last use by default)
  idle_timeout: 5m @sdk @pricing-page (a timeout from the start that can be extended; idleness does not stop it)

  # Features
  fork: yes @sdk (from the source's latest filesystem snapshot, without memory)
  snapshots: yes @sdk (taking one stops the sandbox)
  memory_snapshots: no @battleships
  volumes: preview @drives (Drives)
  shared_volumes: partial @drives (one read-write mount at a time; others can mount a read-only snapshot)
  docker: yes @security
  pty: yes @sdk
  custom_images: yes @sdk (OCI images from Vercel's own registry)
  mcp: preview @battleships (Vercel MCP has sandbox tools)
  usage_api:
    - yes @sdk @bills
    - no @battleships
  usage_per_sandbox: yes @sdk @bills (duration, active CPU and traffic, after a clean stop)
  usage_in_money: partial @bills (charges are given for each project and day, not for each sandbox)

  # Network
  internet: yes @sdk
  open_by_default: yes @sdk
  egress_block: yes @sdk @firewall (DNS included)
  egress_cidr: yes @sdk @firewall (allow and deny lists; deny wins)
  egress_domains: yes @sdk @firewall (matched on the TLS server name, so domain fronting is possible by default)
  egress_dns: yes @firewall (under domain rules and deny-all; address rules alone leave DNS open)
  credential_injection: yes @sdk (headers, matched by method, path, query or header)
  fixed_ip: yes @battleships only on enterprise (through Secure Compute)
  preview_urls: yes @sdk (up to 15 ports)
  inbound_tcp: no @battleships

  # Integration
  sdks: python, typescript @sdk @quota-notes
  languages: any @sdk (the default image has Node.js, Bun and Python)
  apis: vercel @sdk
  platform: vercel @sdk

  # Quotas
  max_session:
    - 45m @sdk-5 @pricing-docs @prices on hobby
    - 24h @sdk-5 @pricing-docs @prices on pro, enterprise from 2026-06-16 (a stop and resume resets the clock)
    - 5h @computesdk-prices @battleships on pro, enterprise until 2026-06-15
  concurrency:
    - claim: 10 @pricing-docs @prices @botperch on hobby
      watch: {url: "https://vercel.com/docs/sandbox/pricing.md", label: Concurrent Sandboxes, column: Hobby, figure: "10"}
    - claim: 10000 @pricing-docs @prices @botperch on pro, enterprise
      watch: {url: "https://vercel.com/docs/sandbox/pricing.md", label: Concurrent Sandboxes, column: Pro, figure: "10,000"}
    - 2000 @computesdk-prices on pro, enterprise
  create_vcpu_rate:
    - 40/min @pricing-docs @botperch on hobby
    - 5000/min @pricing-docs @botperch on pro, enterprise
  cold_create_vcpu_rate:
    - 20/min @pricing-docs @botperch on hobby
    - 150/min @pricing-docs @botperch on pro, enterprise (rises by 500 each minute, and resets after 10 idle minutes)

  # Sizes
  vcpu_sizes: 1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32 @pricing-docs @prices
  min_memory_per_vcpu: 2GiB @sdk-5 @prices
  max_memory_per_vcpu: 2GiB @sdk-5 @prices
  default_disk: 64GB @prices
  max_disk: 64GB @prices (32 GB on the deprecated runtimes)

  # The regions that opened last
  offered:
    - no @all-regions on pdx1, yul1, gru1, arn1, dub1, fra1, lhr1, cpt1 until 2026-09-09
    - no @all-regions on bom1, sin1, hkg1, icn1, hnd1, kix1, syd1 until 2026-09-09

together:
  egress_dns + egress_cidr: partial @firewall (address rules alone leave DNS open, so domain rules are needed too)

runtimes:
  firecracker: {name: Firecracker microVM}

plans:
  hobby:
    name: Hobby
    fee:
      claim: $0 @pricing-docs @prices @botperch
      watch: {url: "https://vercel.com/docs/sandbox/pricing.md", label: for Hobby users, figure: free}
    hard_stop: yes @pricing-docs @prices (past an allowance, creation is blocked until 30 days after first use)
    commercial: no @botperch @plans @battleships
    self_serve: yes @prices
    max_vcpu: 4 @sdk-5 @prices
    max_memory: 8GiB @sdk-5 @pricing-docs @prices
  pro:
    name: Pro
    fee:
      claim: $20 @pro-plan @prices @botperch (with one deploying seat; each further seat is $20)
      watch: {url: "https://vercel.com/docs/plans/pro-plan.md", label: Pro platform fee, figure: "$20"}
    monthly_credit:
      claim: $20 @pro-plan @prices @botperch (shared with other Vercel usage)
      watch: {url: "https://vercel.com/docs/plans/pro-plan.md", label: in monthly credit, figure: "$20"}
    self_serve: yes @prices
    max_vcpu: 8 @sdk-5 @prices
    max_memory: 16GiB @sdk-5 @pricing-docs @prices
  enterprise:
    name: Enterprise
    quote_only: yes @pricing-docs @prices
    self_serve: no @prices
    raisable: yes @pricing-docs @prices
    max_vcpu: 32 @sdk-5 @prices
    max_memory: 64GiB @sdk-5 @pricing-docs @prices

add_ons:
  hipaa:
    name: HIPAA BAA
    offered: yes @pro-plan only on pro
    add_on_fee:
      claim: $350 @pro-plan
      watch: {url: "https://vercel.com/docs/plans/pro-plan.md", under: Paid add-ons, label: HIPAA BAA, figure: "$350"}
  secure-compute:
    name: Secure Compute
    offered: yes @battleships only on enterprise
    pays_for: fixed_ip @battleships

regions:
  iad1: virginia @region-list (Washington, D.C.)
  cle1: ohio @region-list (Cleveland)
  pdx1: oregon @region-list (Portland)
  sfo1: northern-california @region-list (San Francisco)
  yul1: montreal @region-list
  gru1: sao-paulo @region-list
  arn1: stockholm @region-list
  dub1: dublin @region-list
  cdg1: paris @region-list
  fra1: frankfurt @region-list
  lhr1: london @region-list
  cpt1: cape-town @region-list
  bom1: mumbai @region-list
  sin1: sg @region-list (Singapore)
  hkg1: hk @region-list (Hong Kong)
  icn1: seoul @region-list
  hnd1: tokyo @region-list
  kix1: osaka @region-list
  syd1: sydney @region-list

meters:
  cpu:
    name: Active CPU
    counts: active-vcpu
    price:
      - claim: $0.128 per vCPU-hour @pricing-docs @prices @botperch @bills on iad1
        watch: {url: "https://vercel.com/docs/sandbox/pricing.md", label: Sandbox Active CPU, column: Pro, figure: "$0.128"}
      - $0.128 per vCPU-hour @battleships on cle1, pdx1
      - $0.140 per vCPU-hour @battleships on bom1
      - $0.147 per vCPU-hour @battleships on yul1
      - $0.160 per vCPU-hour @battleships on arn1, sin1
      - $0.168 per vCPU-hour @battleships on dub1
      - $0.169 per vCPU-hour @battleships on icn1
      - $0.176 per vCPU-hour @battleships on hkg1
      - $0.177 per vCPU-hour @battleships on cdg1, lhr1, sfo1
      - $0.180 per vCPU-hour @battleships on syd1
      - $0.184 per vCPU-hour @battleships on fra1
      - $0.200 per vCPU-hour @battleships on cpt1
      - $0.202 per vCPU-hour @battleships on hnd1, kix1
      - $0.221 per vCPU-hour @battleships on gru1
    included: 5 vCPU-hours @pricing-docs @prices @botperch on hobby
  memory:
    name: Provisioned memory
    counts: memory
    price:
      - claim: $0.0212 per GiB-hour @pricing-docs @prices @botperch @bills on iad1 (listed per GB, but 4,096 MiB is billed as 4)
        watch: {url: "https://vercel.com/docs/sandbox/pricing.md", label: Sandbox Provisioned Memory, column: Pro, figure: "$0.0212"}
      - $0.0106 per GiB-hour @computesdk-prices on iad1
      - $0.0212 per GiB-hour @battleships on cle1, pdx1
      - $0.0232 per GiB-hour @battleships on bom1
      - $0.0243 per GiB-hour @battleships on yul1
      - $0.0266 per GiB-hour @battleships on arn1, sin1
      - $0.0278 per GiB-hour @battleships on dub1
      - $0.0280 per GiB-hour @battleships on icn1
      - $0.0292 per GiB-hour @battleships on cdg1, lhr1, hkg1
      - $0.0294 per GiB-hour @battleships on sfo1
      - $0.0298 per GiB-hour @battleships on syd1
      - $0.0304 per GiB-hour @battleships on fra1
      - $0.0332 per GiB-hour @battleships on cpt1
      - $0.0334 per GiB-hour @battleships on hnd1, kix1
      - $0.0366 per GiB-hour @battleships on gru1
    increment: 1m @pricing-docs @prices @botperch
    included: 420 GiB-hours @pricing-docs @prices @botperch on hobby
  disk:
    name: Disk
    counts: disk
    price: free @prices
  creations:
    name: Creations
    counts: sessions
    price:
      claim: $0.60 per million sessions @pricing-docs @prices @botperch @northflank
      watch: {url: "https://vercel.com/docs/sandbox/pricing.md", label: Sandbox Creations, column: Pro, figure: "$0.60"}
    included: 5000 sessions @pricing-docs @prices @botperch on hobby
  transfer:
    name: Data transfer
    counts: egress
    price:
      - $0.15 per GB @pricing-docs @prices @botperch on iad1 (traffic into exposed ports counts too; downloads are free)
      - $0.15 per GB @battleships on cle1, pdx1, sfo1, yul1, arn1, dub1, cdg1, fra1, lhr1
      - $0.16 per GB @battleships on sin1, hkg1, hnd1, kix1, syd1
      - $0.20 per GB @battleships on bom1
      - $0.22 per GB @battleships on gru1
      - $0.28 per GB @battleships on cpt1
      - $0.35 per GB @battleships on icn1
    included:
      - 20GB @pricing-docs @prices @botperch on hobby
      - 1TB or 0GB @prices @bills on pro (listed as part of the team's 1 TB of Flat Rate CDN, yet one billed row was charged; above that a flat tier may replace the rate)
  stopped:
    name: Snapshots of stopped sandboxes
    counts: kept-used-disk
    price:
      claim: $0.08 per GB-month @pricing-docs @prices @botperch (a snapshot outlives its sandbox, and is billed until it expires)
      watch: {url: "https://vercel.com/docs/sandbox/pricing.md", label: Snapshot Storage, column: Pro, figure: "$0.08"}
    included: 15 GB-months @pricing-docs @prices @botperch on hobby (15 GB of all snapshots, for the account's lifetime)
  snapshots:
    name: Snapshots
    counts: snapshots
    price: $0.08 per GB-month @pricing-docs @prices @botperch
    included: 15 GB-months @pricing-docs @prices @botperch on hobby (15 GB of all snapshots, for the account's lifetime)
  drives:
    name: Drives
    counts: volume
    price:
      - $0.05 per GB-month @prices @botperch on iad1
      - $0.0543 per GB-month @battleships on bom1
      - $0.0891 per GB-month @battleships on gru1
    included: 15 GB-months @botperch on hobby (for the account's lifetime)
  drive-traffic:
    name: Reading and writing Drives
    counts: volume
    on: [pro, enterprise]
    price: unknown @prices (it depends on the traffic, at $0.0015 a GB read and $0.004 a GB written in Washington)

latency:
  - {of: start, mode: sequential, p50: 421ms, p91: 810ms, p95: 1201ms, samples: 100, succeeded: 100, source: computesdk-sequential}
  - {of: start, mode: staggered, p50: 641ms, p91: 974ms, p95: 1074ms, samples: 100, succeeded: 100, source: computesdk-staggered}
  - {of: start, mode: burst, at_once: 100, p50: 533ms, p91: 691ms, p95: 746ms, samples: 100, succeeded: 100, source: computesdk-burst}
  - {of: start, p50: 517ms, p95: 710ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later}
  - {of: exec, p50: 336ms, p95: 443ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later}
  - {of: pause, p50: 2146ms, samples: 100, succeeded: 100, call_only: true, vantage: Florida, source: sandbox-bench-later, note: A stop that saves the filesystem only}
  - {of: resume-disk, p50: 978ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later}
  - {of: snapshot, p50: 1150ms, p95: 1197ms, samples: 30, succeeded: 30, call_only: true, vantage: Florida, source: sandbox-bench-later}
  - {of: restore, p50: 1124ms, p95: 1562ms, samples: 30, succeeded: 30, vantage: Florida, source: sandbox-bench-later}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 263.7s, low: 258.6s, high: 279.3s, runs: 12}
    steps:
      git-clone: {p50: 0.94s, low: 0.91s, high: 0.99s, runs: 12}
      cold-install: {p50: 19.8s, low: 19.2s, high: 21.8s, runs: 12}
      build: {p50: 91.6s, low: 89.9s, high: 93.7s, runs: 12}
      lint-biome: {p50: 4.31s, low: 4.23s, high: 4.43s, runs: 12}
      lint-deps-knip: {p50: 14.7s, low: 14.5s, high: 15.1s, runs: 12}
      lint-format: {p50: 4.47s, low: 4.37s, high: 4.5s, runs: 12}
      lint-spell: {p50: 11.3s, low: 11s, high: 11.7s, runs: 12}
      lint-types: {p50: 45.2s, low: 43.4s, high: 46.1s, runs: 12}
      lint-packages: {p50: 3.72s, low: 3.61s, high: 3.82s, runs: 12}
      typecheck: {p50: 67.6s, low: 66.6s, high: 71.9s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 324s, low: 313.7s, high: 331.6s, runs: 12}
    steps:
      git-clone: {p50: 2.86s, low: 2.44s, high: 3.25s, runs: 12}
      cold-install: {p50: 59.1s, low: 57.2s, high: 62.4s, runs: 12}
      lint-format: {p50: 144.3s, low: 140.8s, high: 150.5s, runs: 12}
      build-core: {p50: 117.3s, low: 113.2s, high: 118.8s, runs: 12}
  - job: openclaw
    version: "623534400684"
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 300s, low: 282.4s, high: 318.8s, runs: 8}
    steps:
      git-clone: {p50: 3.76s, low: 3.63s, high: 4.05s, runs: 8}
      cold-install: {p50: 17.7s, low: 17.5s, high: 18.5s, runs: 8}
      lint-extensions: {p50: 99.2s, low: 92.6s, high: 106.7s, runs: 8}
      typecheck: {p50: 26.8s, low: 25s, high: 28.2s, runs: 8}
      test-types: {p50: 153.7s, low: 143.6s, high: 162.9s, runs: 8}

events:
  - date: 2026-04-19
    kind: incident
    source: bulletin
    text: >-
      Vercel reported unauthorised access to its internal systems, and told a limited set of customers to rotate their
      credentials. The parts of the bulletin that were read do not mention Sandbox.

sources:
  # Vercel's own
  sdk: {kind: vendor-docs, publisher: Vercel, repo: vercel/sandbox, commit: 81d725b74f188ce95dd0969cbd652399d2bbd6ee, date: 2026-08-21, read: 2026-12-25}
  sdk-5: {kind: vendor-docs, publisher: Vercel, title: "The README of @vercel/sandbox 5.0.0", date: 2026-11-25, read: 2026-12-31}
  security: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/docs/sandbox/concepts/security", read: 2026-12-25}
  firewall: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/docs/sandbox/concepts/firewall", date: 2026-09-16, read: 2026-12-25, note: Read in a copy.}
  persistence: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/docs/sandbox/concepts/persistent-sandboxes", date: 2026-09-22, read: 2026-12-25}
  pricing-page: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/docs/sandbox/pricing", date: 2026-11-05, read: 2026-12-25, note: Read in a partial copy.}
  pricing-docs: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/docs/sandbox/pricing", date: 2026-08-10, read: 2026-12-31, note: Read in a whole copy. It is cited only where later readings agree.}
  four-regions: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/changelog/vercel-sandbox-is-now-globally-available", read: 2026-12-25}
  all-regions: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/changelog/vercel-sandbox-is-now-available-in-all-regions", date: 2026-09-10, read: 2026-12-25}
  region-list: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/docs/regions", date: 2026-11-23, read: 2026-12-25}
  drives: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/changelog/drives-for-vercel-sandbox-are-now-in-public-beta", read: 2026-12-25}
  pro-plan: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/docs/plans/pro-plan", date: 2026-08-17, read: 2026-12-31, note: Read in a copy.}
  compliance: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/docs/security/compliance", read: 2026-12-25, note: Read in a copy.}
  dpa: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/legal/dpa", read: 2026-12-25}
  bulletin: {kind: vendor-docs, publisher: Vercel, url: "https://vercel.com/kb/bulletin/vercel-april-2026-security-incident", date: 2026-04-20, read: 2026-12-25}

  # Vercel's pages as others report them
  prices:
    kind: third-party
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/vercel/prices/2026-10-20-055631Z.yaml
    date: 2026-10-20
    read: 2026-12-31
    note: Quotes Vercel's sandbox pricing and Pro plan pages.
  botperch:
    kind: third-party
    publisher: Botperch
    repo: WyrdWerk/sandbox-guide
    path: research/vercel-sandbox-recheck-2026-11-12.md
    commit: f6e4867d4350d070582f6930b4537cf90863abdc
    date: 2026-11-12
    read: 2026-12-31
    note: Quotes Vercel's pages.
  plans: {kind: third-party, publisher: API Evangelist, repo: api-evangelist/vercel, path: plans/vercel-plans-pricing.yml, date: 2026-05-04, read: 2026-12-25}
  computesdk-prices: {kind: third-party, publisher: ComputeSDK, repo: computesdk/benchmarks, path: pricing.json, date: 2026-03-16, read: 2026-12-25}
  launch-note: {kind: third-party, publisher: Claude Plugin Hub, url: "https://www.claudepluginhub.com/skills/vercel-vercel-2/vercel-sandbox", read: 2026-12-25}
  quota-notes: {kind: third-party, publisher: Unattributed notes, url: "https://vercel.com/docs/sandbox/pricing", date: 2026-08-21, first_hand: false, read: 2026-12-25}

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/vercel-sandbox.json
    commit: 059a098dfe96d8135d7f1677da2ddecb9a1af7f5
    date: 2026-10-14
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    read: 2026-12-25
    note: Quotes Vercel's docs. Its regional rates were taken from the data in Vercel's pricing page on 2026-09-28.
  northflank: {kind: competitor, publisher: Northflank, repo: northflank-examples/agent-sandbox-pricing, path: providers/vercel.md, date: 2026-10-16, licence: CC BY 4.0, credit: AI Agent Sandbox Pricing Comparison by Northflank, read: 2026-12-25}

  # Measurements
  bills:
    kind: independent
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: providers/vercel/README.md
    date: 2026-10-12
    read: 2026-12-25
    note: Checks the rates against a billing export, in which 25 of 26 rows matched.
  computesdk-sequential:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/sequential_tti/2026-08-07.json
    commit: 111a0ce912abe2c3572ca0f56dc1f4addf12e9c8
    date: 2026-08-07
    read: 2026-12-31
    note: Has sponsors. It drops 5% at each end, so its p95 is recorded as p91 and its p99 as p95.
  computesdk-staggered:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/staggered_tti/2026-05-05.json
    commit: 0a010e00a96d2a6fbbaa148648313258064f7bdc
    date: 2026-05-05
    read: 2026-12-31
    note: Starts are 200 ms apart. Has sponsors. Its p95 is recorded as p91 and its p99 as p95.
  computesdk-burst:
    kind: independent
    publisher: ComputeSDK
    repo: computesdk/benchmarks
    path: results/burst_tti/latest.json
    commit: 3b576dd4eb0acfeb0c6ae92ceafa8e4ec12d625a
    date: 2026-11-06
    read: 2026-12-31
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
      Only 8 of the 12 runs of openclaw have times; StarSling reports that a sandbox stopped responding during that job. Each
      run had a sandbox of its own. One step of mastra and three of openclaw failed on every provider, and are not part of the
      times.
