name: Blaxel
vendor: Blaxel
class: sandbox
url: https://blaxel.ai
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
  volumes: yes @docs (block storage, attached to one sandbox at creation)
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
  max_session: at least 30d @docs (only Tiers 0 and 1 make a sandbox expire)
  kept_counts_as_running: yes @docs (sandboxes in standby count)
  raisable:
    - yes @docs
    - no @docs on tier-0

  # Sizes
  min_memory_per_vcpu: 2GiB @prices @docs (CPU follows memory; at 16 GiB the guide gives 6 cores and the API reference 8)
  max_memory_per_vcpu: 2GiB @prices @docs
  max_vcpu: at least 4 @docs @hpc-bench (CPU follows memory; above 8 GiB the guide and the API reference disagree)
  max_memory:
    - at least 4GiB @prices (the default size; the limit is set by the tier, and not published)
    - 256GiB @prices @plans on custom
  disk_in_memory: 50% @docs (the writable layer is in RAM; a disk-backed root is in private preview)

  # Billing
  fee: $0 @article @prices on tier-0, tier-1, tier-2, tiers-3-to-8
  self_serve:
    - yes @prices only on tier-0, tier-1, tier-2, tiers-3-to-8
    - partial @docs on tier-0, tier-1, tier-2, tiers-3-to-8, eu-lon-1, eu-fra-1 (access to this region may need a request)
  one_time_credit: $200 @prices @plans (at most; it does not count toward a tier)
  increment: 1s @article @bills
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
    concurrency: 10 @prices @plans
    max_session: 7d @docs (the sandbox then expires)
  tier-1:
    name: Tier 1
    minimum: $20 @prices @plans (a top-up every 30 days, spent on usage)
    concurrency: 50 @prices @plans
    max_session: 30d @docs (the sandbox then expires)
  tier-2:
    name: Tier 2
    minimum: $50 @prices @plans (a top-up every 30 days, spent on usage)
    concurrency: 200 @prices @plans
  tiers-3-to-8:
    name: Tiers 3 to 8
    quote_only: yes @prices @docs (list rates apply, but the top-ups are shown only in Blaxel's console)
    minimum: $50 @prices (at least that of Tier 2)
    concurrency: at least 200 @prices (between 200 and 100,000, and shown only in Blaxel's console)
  tier-9:
    name: Tier 9
    quote_only: yes @prices @plans
    concurrency: 100000 @prices @plans (or more)
  custom:
    name: Custom
    quote_only: yes @prices @plans
    concurrency: at least 200 @prices (what Tier 2 has, and more by contract)

add_ons:
  hipaa:
    name: HIPAA
    add_on_fee: $250 @prices @plans
  email-support:
    name: Email support
    add_on_fee: $800 @prices @plans
    add_on_share: 3% @prices @plans
  dedicated-support:
    name: Dedicated support
    add_on_fee: $1600 @prices @plans (includes SAML)
    add_on_share: 10% @prices @plans

regions:
  us-pdx-1: oregon @docs
  us-was-1: virginia @docs (North Virginia)
  eu-lon-1: london @docs
  eu-fra-1: frankfurt @docs

meters:
  memory:
    name: Memory, with CPU
    counts: memory
    price: $0.0000115 per GiB-second @prices @bills (listed per GB and as Active CPU, but billed on allocated GiB)
  standby:
    name: Standby snapshot
    counts: kept-used-memory
    price: $0.20 per GiB-month @prices @standby-bills (on the memory in use; an idle 4 GiB sandbox was billed for 0.24 GiB)
  standby-disk:
    name: Standby disk
    counts: kept-disk
    price: free @prices (the filesystem is in memory, so the standby snapshot holds it)
  snapshots:
    name: Snapshots
    counts: snapshots
    price: $0.20 per GiB-month @prices (Blaxel's GB is a GiB)
  volume:
    name: Volumes
    counts: volume
    price: $0.12 per GiB-month @prices @plans (on the provisioned size; Blaxel's GB is a GiB)
  egress:
    name: Egress
    counts: egress
    price: free @prices

latency:
  - {of: start, mode: sequential, p50: 251ms, p91: 288ms, p95: 302ms, samples: 100, succeeded: 99, source: computesdk-sequential}
  - {of: start, mode: staggered, p50: 539ms, p91: 606ms, p95: 638ms, samples: 100, succeeded: 100, source: computesdk-staggered}
  - {of: start, mode: burst, at_once: 100, p50: 364ms, p91: 424ms, p95: 433ms, samples: 100, succeeded: 100, source: computesdk-burst}
  - {of: resume, claim: under 25ms, source: docs}

events:
  - date: 2026-09-10
    kind: acquisition
    source: baseten
    text: Baseten announced that Blaxel is joining it, and said that the product and its support continue unchanged.

sources:
  # Blaxel's own
  docs: {kind: vendor-docs, publisher: Blaxel, repo: blaxel-ai/docs, commit: 48903bf1959727a661f43334498d5211557b7e7d, date: 2026-08-21}
  article: {kind: vendor-marketing, publisher: Blaxel, title: 5 Best Code Execution Sandboxes for AI Agents}
  baseten:
    kind: vendor-marketing
    publisher: Baseten
    url: https://www.baseten.co/blog/blaxel-is-joining-baseten-to-build-the-future-of-agentic-cloud/
    date: 2026-09-10
    note: Read in a copy.

  # Blaxel's pages as others report them
  prices:
    kind: third-party
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/blaxel/prices/2026-11-07-122300Z.yaml
    date: 2026-11-07
    note: Quotes Blaxel's pricing page and docs.
  plans: {kind: third-party, publisher: API Evangelist, repo: api-evangelist/blaxel, path: plans/blaxel-plans-pricing.yml, date: 2026-10-07}
  terms: {kind: third-party, publisher: Unattributed notes, url: "https://blaxel.ai/legal/terms", date: 2026-10-28, first_hand: false}

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/blaxel.json
    commit: 059a098dfe96d8135d7f1677da2ddecb9a1af7f5
    date: 2026-10-14
    note: Quotes Blaxel's docs and blog.

  # Measurements
  bills:
    kind: independent
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/blaxel/billing.yaml
    date: 2026-11-23
    note: Checks the rates against the costs that Blaxel gave for each sandbox.
  standby-bills:
    kind: independent
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: providers/blaxel/evidence/2026-10-20-standby-and-metrics-lag.md
    date: 2026-10-20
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
