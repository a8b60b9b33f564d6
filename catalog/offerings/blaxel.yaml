name: Blaxel
vendor: Blaxel
class: sandbox
url: https://blaxel.ai
status_feed: https://status.blaxel.ai/api/v2/incidents.json
summary: >-
  MicroVMs that drop to standby, with their memory, soon after the last connection closes. Billed by the second on memory
  alone, with CPU and disk following from it; monthly top-ups unlock larger quotas.

facts:
  # Product
  status: live @docs
  isolation: microvm @docs @article @hpc-bench (one kernel for each workload)
  hypervisor: Firecracker @battleships
  os: linux @docs
  arch: x86_64 @docs (images must be built for linux/amd64)
  gpu: no @article @battleships
  open_source: no @battleships (only the SDKs and sandbox images are open)
  jurisdiction: United States @terms (Blaxel, Inc., of Delaware)

  # Deployment
  managed: yes @docs @plans
  byoc: yes @plans only on custom (your bare-metal servers, linked to Blaxel's control plane)
  self_hosted: no @plans @battleships

  # Compliance
  soc2: yes @article (company-wide; the scope is not published)
  soc2_type2: yes @article (company-wide; the scope is not published)
  iso27001: yes @docs @article from 2026-02-06 (company-wide)
  hipaa: yes @article @plans only on hipaa (the add-on includes a signed BAA)
  zero_retention: partial @docs (only for a sandbox that is deleted without ever entering standby)

  # State
  keeps_memory: yes @docs @article (external connections drop)
  keeps_disk: yes @docs @article
  memory_retention:
    - unlimited @docs @article
    - 7d @docs on tier-0
    - 30d @docs on tier-1
  disk_retention:
    - unlimited @docs @article
    - 7d @docs on tier-0
    - 30d @docs on tier-1
  idle_timeout:
    - 15s @docs @article (without a connection, even if processes run; an idle open one holds it active for up to 15 minutes)
    - 5s @prices
  sleeps_after:
    - 22.7s or 34.8s @standby-bills (the least and most billed after the last command, over 8 sandboxes)
    - 15s @docs @article
    - 5s @prices

  # Features
  fork: partial @docs from 2026-07-24 (private preview; carries memory and processes)
  snapshots: partial @docs from 2026-07-24 (manual snapshots are in private preview)
  memory_snapshots: partial @docs from 2026-07-24 (manual snapshots are in private preview)
  volumes:
    - yes @docs (block storage, attached to one sandbox at creation)
    - no @limits on tier-0
  shared_volumes:
    - no @docs (Agent Drive is in us-was-1 only)
    - partial @docs on us-was-1 (Agent Drive, in private preview)
  docker: yes @docs (with a ready-made image)
  compose: yes @docs
  desktop: yes @docs (a ready-made XFCE image)
  pty: yes @docs
  interpreter: yes @docs (a ready-made Jupyter image)
  custom_images: yes @docs
  mcp: yes @docs
  usage_api: yes @docs (lags by a few minutes)
  usage_per_sandbox: yes @docs @bills
  usage_in_money: yes @docs @bills

  # Network
  internet: yes @docs
  open_by_default: yes @docs
  egress_domains: partial @docs (public preview that binds only programs which honour the proxy variables; an enforcing firewall option is reported since)
  credential_injection: preview @docs (headers and body fields; the proxy must be enabled at creation)
  fixed_ip: partial @docs (dedicated gateways, in private preview)
  preview_urls: yes @docs (ports 80, 443 and 8080 are reserved)
  websockets: yes @docs

  # Integration
  sdks: python, typescript, go @docs
  languages: any @docs
  apis: blaxel @docs

  # Quotas
  max_session: unlimited @limits @docs (only Tiers 0 and 1 make a sandbox expire)
  kept_counts_as_running: yes @docs (sandboxes in standby count)
  raisable:
    - yes @docs
    - no @docs on tier-0

  # Sizes
  custom_sizes: yes @limits
  min_memory: 1GiB @limits
  vcpu_sizes: 1, 2, 4, 6, 8, 16, 32 @limits (CPU follows memory, in steps that end at 2, 4, 8, 16, 32 and 64 GiB)
  min_memory_per_vcpu: 2GiB @limits @prices (for 8 vCPUs or more, ask for a little above this, since exactly 16 GiB gets 6)
  max_vcpu:
    - 8 @limits (at 32 GiB)
    - 2 @limits on tier-0 (at 4 GiB)
    - 4 @limits on tier-1 (at 8 GiB)
    - 32 @limits on custom (above 64 GiB)
  max_memory:
    - 32GiB @limits
    - 4GiB @limits on tier-0
    - 8GiB @limits on tier-1
    - 256GiB @limits @prices @plans on custom
  disk_in_memory: 50% @docs (the writable layer is in RAM; a disk-backed root is in private preview)

  # Billing
  fee:
    claim: $0 @quotas @article @prices on tier-0, tier-1, tier-2, tier-3, tier-4, tier-5, tier-6, tiers-3-to-8
    watch: {url: "https://blaxel.ai/pricing", under: Pay as-you-go, label: USAGE, figure: "$0.00"}
  self_serve:
    - yes @limits @prices only on tier-0, tier-1, tier-2, tier-3, tier-4, tier-5, tier-6
    - partial @docs on tier-0, tier-1, tier-2, tier-3, tier-4, tier-5, tier-6, eu-lon-1, eu-fra-1 (access to this region may need a request)
  one_time_credit: $200 @prices @botperch @plans (at most; it does not count toward a tier)
  increment: 1s @limits @article @bills
  month:
    - 720h @standby-bills (snapshot storage was billed at the rate of a 30-day month)
    - 730h @prices (boxrouter's own conversion)

together:
  zero_retention + keeps_memory: no @docs (a sandbox that enters standby is stored)
  zero_retention + keeps_disk: no @docs (a sandbox that enters standby is stored)

runtimes:
  microvm: {name: Mark 3 microVM}

plans:
  tier-0:
    name: Tier 0
    concurrency:
      claim: 10 @limits @prices @botperch
      watch: {url: "https://blaxel.ai/pricing", label: Tier 0, column: Sandbox limit, figure: "10"}
    max_session: 7d @limits @docs (the sandbox then expires)
  tier-1:
    name: Tier 1
    minimum:
      claim: $20 @limits @prices @botperch (a top-up every 30 days, spent on usage)
      watch: {url: "https://blaxel.ai/pricing", label: Tier 1, column: Minimum top-up required, figure: "$20"}
    concurrency:
      claim: 50 @limits @prices @botperch
      watch: {url: "https://blaxel.ai/pricing", label: Tier 1, column: Sandbox limit, figure: "50"}
    max_session: 30d @limits @docs (the sandbox then expires)
    max_volume: 4GiB @limits
  tier-2:
    name: Tier 2
    minimum:
      claim: $50 @limits @prices @botperch (a top-up every 30 days, spent on usage)
      watch: {url: "https://blaxel.ai/pricing", label: Tier 2, column: Minimum top-up required, figure: "$50"}
    concurrency:
      claim: 200 @limits @prices @botperch
      watch: {url: "https://blaxel.ai/pricing", label: Tier 2, column: Sandbox limit, figure: "200"}
    max_volume: 8GiB @limits
  tier-3:
    name: Tier 3
    minimum:
      claim: $200 @limits (a top-up every 30 days, spent on usage)
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/levels/[tier=3]/requirement", figure: "$200"}
    concurrency:
      claim: 800 @limits
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/quotas/[key=sandboxes]/values/3", figure: "800"}
    max_volume: 16GiB @limits
  tier-4:
    name: Tier 4
    minimum:
      claim: $500 @limits (a top-up every 30 days, spent on usage)
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/levels/[tier=4]/requirement", figure: "$500"}
    concurrency:
      claim: 2000 @limits
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/quotas/[key=sandboxes]/values/4", figure: "2000"}
    max_volume: 32GiB @limits
  tier-5:
    name: Tier 5
    minimum:
      claim: $1500 @limits (a top-up every 30 days, spent on usage)
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/levels/[tier=5]/requirement", figure: "$1,500"}
    concurrency:
      claim: 5000 @limits
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/quotas/[key=sandboxes]/values/5", figure: "5000"}
    max_volume: 32GiB @limits
  tier-6:
    name: Tier 6
    minimum:
      claim: $4000 @limits (a top-up every 30 days, spent on usage)
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/levels/[tier=6]/requirement", figure: "$4,000"}
    concurrency:
      claim: 10000 @limits
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/quotas/[key=sandboxes]/values/6", figure: "10000"}
    max_volume: 32GiB @limits
  tiers-3-to-8: # Named before Tiers 3 to 6 were published.
    name: Tiers 7 and 8
    quote_only: yes @limits
    concurrency:
      claim: at least 25000 @limits (50,000 on Tier 8)
      watch: {url: "https://raw.githubusercontent.com/blaxel-ai/docs/main/data/limits.json", pointer: "/tiers/quotas/[key=sandboxes]/values/7", figure: "25000"}
    max_volume: 128GiB @limits
  tier-9:
    name: Tier 9
    quote_only: yes @limits @prices @plans
    concurrency:
      claim: 100000 @limits @prices @plans (or more)
      watch: {url: "https://blaxel.ai/pricing", label: Tier 9, column: Sandbox limit, figure: "100,000"}
    max_volume: 128GiB @limits
  custom:
    name: Custom
    quote_only: yes @prices @plans
    concurrency: at least 200 @prices (what Tier 2 has, and more by contract)

add_ons:
  hipaa:
    name: HIPAA
    add_on_fee:
      claim: $250 @limits @prices @plans
      watch: {url: "https://blaxel.ai/pricing", label: HIPAA, figure: "$250"}
  email-support:
    name: Email support
    add_on_fee:
      claim: $800 @limits @prices @plans
      watch: {url: "https://blaxel.ai/pricing", label: Email support, figure: "$800"}
    add_on_share: 3% @limits @prices @plans
  dedicated-support:
    name: Dedicated support
    add_on_fee:
      claim: $1600 @limits @prices @plans (includes SAML)
      watch: {url: "https://blaxel.ai/pricing", label: Dedicated support, figure: "$1,600"}
    add_on_share: 10% @limits @prices @plans

regions:
  us-pdx-1: oregon @docs
  us-was-1: virginia @docs (North Virginia)
  eu-lon-1: london @docs
  eu-fra-1: frankfurt @docs

# The smallest sandbox has a whole vCPU too, with less than the usual 2 GiB. Half of its memory serves as disk.
shapes:
  smallest: {vcpu: 1, memory: 1GiB, disk: 512MiB, source: limits}

meters:
  memory:
    name: Memory, with CPU
    counts: memory
    price:
      claim: $0.0000115 per GiB-second @limits @prices @bills (listed per GB and as Active CPU, but billed on allocated GiB)
      watch: {url: "https://blaxel.ai/pricing", label: Active CPU, figure: "$0.0000115"}
  standby:
    name: Standby snapshot
    counts: kept-used-memory
    price:
      claim: $0.20 per GiB-month @limits @prices @standby-bills (on the memory in use; an idle 4 GiB sandbox was billed for 0.24 GiB)
      watch: {url: "https://blaxel.ai/pricing", label: Snapshots storage, figure: "$0.20"}
  standby-disk:
    name: Standby disk
    counts: kept-disk
    price: free @prices (the filesystem is in memory, so the standby snapshot holds it)
  snapshots:
    name: Snapshots
    counts: snapshots
    price:
      claim: $0.20 per GiB-month @limits @prices (Blaxel's GB is a GiB)
      watch: {url: "https://blaxel.ai/pricing", label: Snapshots storage, figure: "$0.20"}
  volume:
    name: Volumes
    counts: volume
    price:
      claim: $0.12 per GiB-month @limits @prices @plans (on the provisioned size; Blaxel's GB is a GiB)
      watch: {url: "https://blaxel.ai/pricing", label: Provisioned capacity, figure: "$0.12"}
  egress:
    name: Egress
    counts: egress
    price:
      claim: free @limits @prices
      watch: {url: "https://blaxel.ai/pricing", label: Internet egress traffic, figure: "Included"}

latency:
  - {of: start, mode: sequential, p50: 251ms, p91: 288ms, p95: 302ms, samples: 100, succeeded: 99, source: computesdk-sequential}
  - {of: start, mode: staggered, p50: 539ms, p91: 606ms, p95: 638ms, samples: 100, succeeded: 100, source: computesdk-staggered}
  - {of: start, mode: burst, at_once: 100, p50: 364ms, p91: 424ms, p95: 433ms, samples: 100, succeeded: 100, source: computesdk-burst}
  - {of: resume, claim: under 25ms, source: docs}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 378.3s, low: 153.9s, high: 413.7s, runs: 12}
    steps:
      git-clone: {p50: 1.18s, low: 0.71s, high: 1.29s, runs: 12}
      cold-install: {p50: 30.5s, low: 11.8s, high: 32.2s, runs: 12}
      build: {p50: 137.8s, low: 54.9s, high: 146.5s, runs: 12}
      lint-biome: {p50: 5.1s, low: 3.15s, high: 5.71s, runs: 12}
      lint-deps-knip: {p50: 19.1s, low: 10s, high: 21.8s, runs: 12}
      lint-format: {p50: 4.97s, low: 2.91s, high: 5.78s, runs: 12}
      lint-spell: {p50: 15s, low: 6.84s, high: 22s, runs: 12}
      lint-types: {p50: 67.5s, low: 24s, high: 75.1s, runs: 12}
      lint-packages: {p50: 4.73s, low: 2.43s, high: 5.03s, runs: 12}
      typecheck: {p50: 94.2s, low: 38.5s, high: 98.2s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 485.8s, low: 480.3s, high: 488.8s, runs: 12}
    steps:
      git-clone: {p50: 2.48s, low: 2.14s, high: 2.89s, runs: 12}
      cold-install: {p50: 128s, low: 126.4s, high: 131s, runs: 12}
      lint-format: {p50: 235s, low: 232s, high: 237s, runs: 12}
      build-core: {p50: 119.3s, low: 113.4s, high: 122.4s, runs: 12}
  - job: openclaw
    version: "623534400684"
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    steps:
      git-clone: {p50: 2.46s, low: 2.44s, high: 2.81s, runs: 12}
      cold-install: {p50: 11.5s, low: 11.2s, high: 12.8s, runs: 12}
      lint-extensions: {p50: 58.5s, low: 57.5s, high: 99.5s, runs: 12}
      typecheck: {p50: 17.4s, low: 16.8s, high: 24.2s, runs: 12}

events:
  - date: 2026-09-10
    kind: acquisition
    source: baseten
    text: Baseten announced that Blaxel is joining it, and said that the product and its support continue unchanged.

sources:
  # Blaxel's own
  docs: {kind: vendor-docs, publisher: Blaxel, repo: blaxel-ai/docs, commit: 48903bf1959727a661f43334498d5211557b7e7d, date: 2026-08-21, read: 2026-12-25}
  limits:
    kind: vendor-docs
    publisher: Blaxel
    repo: blaxel-ai/docs
    path: pricing.mdx
    commit: 09793c0347da4ce8f89fc6a572452b56c20285ef
    date: 2026-11-19
    read: 2026-12-31
    note: Generated from data/limits.json. It was not confirmed that this commit is on the published branch.
  quotas: {kind: vendor-docs, publisher: Blaxel, repo: blaxel-ai/docs, path: Security/Quotas.mdx, commit: 016005e16b87ba98ab644f309c757a5448c30123, read: 2026-12-31}
  article: {kind: vendor-marketing, publisher: Blaxel, title: 5 Best Code Execution Sandboxes for AI Agents, read: 2026-12-25}
  baseten:
    kind: vendor-marketing
    publisher: Baseten
    url: https://www.baseten.co/blog/blaxel-is-joining-baseten-to-build-the-future-of-agentic-cloud/
    date: 2026-09-10
    read: 2026-12-25
    note: Read in a copy.

  # Blaxel's pages as others report them
  prices:
    kind: third-party
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/blaxel/prices/2026-11-07-122300Z.yaml
    date: 2026-11-07
    read: 2026-12-31
    note: Quotes Blaxel's pricing page and docs.
  botperch:
    kind: third-party
    publisher: Botperch
    repo: WyrdWerk/sandbox-guide
    path: research/blaxel-recheck-2026-11-12.md
    commit: f6e4867d4350d070582f6930b4537cf90863abdc
    date: 2026-11-12
    read: 2026-12-31
    note: Quotes Blaxel's pricing page and docs.
  plans: {kind: third-party, publisher: API Evangelist, repo: api-evangelist/blaxel, path: plans/blaxel-plans-pricing.yml, date: 2026-10-07, read: 2026-12-25}
  terms: {kind: third-party, publisher: Unattributed notes, url: "https://blaxel.ai/legal/terms", date: 2026-10-28, first_hand: false, read: 2026-12-25}

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/blaxel.json
    commit: 059a098dfe96d8135d7f1677da2ddecb9a1af7f5
    date: 2026-10-14
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    read: 2026-12-25
    note: Quotes Blaxel's docs and blog.

  # Measurements
  bills:
    kind: independent
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/blaxel/billing.yaml
    date: 2026-11-23
    read: 2026-12-25
    note: Checks the rates against the costs that Blaxel gave for each sandbox.
  standby-bills:
    kind: independent
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: providers/blaxel/evidence/2026-10-20-standby-and-metrics-lag.md
    date: 2026-10-20
    read: 2026-12-25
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
      Three of the 12 builds of better-auth took about 54 s, and the others 130 to 154 s. It ran on a stock image with a volume,
      where the others had StarSling's image. The step test-types of openclaw failed every time here, so that job has no whole
      time. Each run had a sandbox of its own. One step of mastra and three of openclaw failed on every provider, and are not
      part of the times.
