name: E2B
vendor: E2B
class: sandbox
url: https://e2b.dev
status_feed: https://status.e2b.dev/api/v2/incidents.json
summary: >-
  Firecracker microVMs that pause with their memory, fork and snapshot. Billed by the second on provisioned CPU and
  memory; the plan sets concurrency and session length. The runtime is open source.

facts:
  # Product
  status: live @price-faq
  isolation: microvm @sandbox-bench @docs-summary @survey (one guest kernel for each sandbox; seen from inside as a KVM guest)
  hypervisor: Firecracker @docs-summary @survey
  os: linux @sandbox-bench @battleships
  arch: x86_64 @sandbox-bench @battleships
  gpu: no @billing-rules @battleships (CPU only, under BYOC too)
  open_source:
    - yes @embed @sdk (the runtime and the SDKs)
    - partial @survey (described as partly open)
  licence: Apache-2.0 @embed @sdk
  jurisdiction: United States @sdk @security-faq (FoundryLabs, Inc., of Delaware)

  # Deployment
  managed: yes @price-faq
  byoc: yes @byoc @docs-2025 @botperch only on enterprise (E2B operates the cluster; traffic, snapshots and logs stay in your VPC)
  byoc_clouds:
    - aws, gcp, azure @byoc @botperch (in production on AWS and GCP)
    - aws, gcp @blaxel-article
    - aws @docs-2025 until 2025-12-17
  self_hosted: yes @sdk @embed (Terraform on AWS or GCP, or one machine with E2B Embed)
  runs_on:
    - gcp @security-faq @sandbox-bench @botperch on managed
    - aws @botperch on managed, us-west, us-east
  needs_kvm:
    - yes @compose @self-host on self-hosted (bare metal, or a VM with nested virtualisation)
    - yes @self-host on byoc (stated for E2B's runtime, not for BYOC by name)
  host_os: linux @compose on self-hosted
  host_needs: Linux 6.8 with cgroup v2 and Docker Engine 27 @compose on self-hosted (for E2B Embed; Linux 6.10 on arm64)
  host_min_memory: 12GiB @compose on self-hosted (recommended for E2B Embed)

  # Compliance
  soc2:
    - yes @byoc @botperch @security-faq (covers E2B's software and control plane, not your cloud account under BYOC)
    - no @blaxel-article (says that the trust centre lists none; another Blaxel page says that it does)
  soc2_type2:
    - yes @byoc @botperch @security-faq @docs-summary (covers E2B's software and control plane, not your cloud account under BYOC)
    - no @blaxel-article (says that the trust centre lists none; another Blaxel page says that it does)
  iso27001:
    - yes @blaxel-versus (no statement by E2B was found)
    - no @blaxel-article
  hipaa:
    - yes @botperch only on enterprise (E2B's security page is quoted as saying that it signs one)
    - yes @blaxel-versus
    - no @blaxel-article
  gdpr:
    - yes @botperch @security-faq (a DPA template is offered through the trust centre)
    - no @blaxel-article
  sla: partial @botperch on enterprise (set in the agreement)

  # Residency
  snapshots_in_region: yes @byoc on byoc (they stay in your VPC)
  logs_in_region: yes @byoc on byoc (they stay in your VPC)

  # State
  keeps_memory: yes @docs-2025 @sdk (client connections drop; at its timeout a sandbox is killed unless set to pause)
  keeps_disk: yes @docs-2025 @sdk
  memory_retention:
    - claim: unlimited @prices @docs-summary (until killed)
      overrules: The 30 days were a limit of the beta.
    - 30d @docs-2025
  disk_retention:
    - claim: unlimited @prices @docs-summary (until killed)
      overrules: The 30 days were a limit of the beta.
    - 30d @docs-2025
  idle_timeout: 5m @docs-2025 @botperch (a timeout from creation that can be extended; activity does not reset it)

  # Features
  fork:
    - yes @sdk (with memory, after a brief pause; 100 copies a call in the API, reported as 20 in newer SDKs)
    - no @survey (emulated with a snapshot)
  snapshots: yes @sdk @survey
  memory_snapshots: yes @sdk @survey (one snapshot starts many sandboxes and outlives its source)
  volumes:
    - partial @botperch @battleships (private beta, in the US and EU only)
    - no @battleships on managed, apac (the private beta is in the US and EU only)
  shared_volumes:
    - partial @botperch @battleships (private beta, in the US and EU only)
    - no @battleships on managed, apac (the private beta is in the US and EU only)
  docker: yes @docker-example
  nested_virtualisation: no @battleships (the docs rule out Kata Containers and KubeVirt)
  desktop: yes @docs-2025 @botperch (through a desktop template)
  pty: yes @sdk @survey
  interpreter: yes @docs-2025 @docs-summary (the Code Interpreter SDK)
  custom_images: yes @docs-2025 @botperch (templates, which also fix the size)
  mcp: yes @survey @blaxel-article (a gateway to the Docker MCP Catalog)
  usage_api: partial @price-faq (no billing endpoint; lifecycle events give each run's size and duration)
  usage_per_sandbox: partial @price-faq (to be added up from lifecycle events)
  usage_in_money: no @billing-rules @battleships (costs are shown in the console only)
  size_delivered: yes @sandbox-bench on managed (4 vCPUs and 7.8 GiB seen for 4 and 8 asked)

  # Network
  internet: yes @docs-2025 @botperch
  open_by_default: yes @docs-2025 @docs-summary
  egress_block: yes @docs-2025 @botperch
  egress_cidr: yes @sdk @docs-2025 (allow and deny lists; allow wins)
  egress_domains: yes @sdk (allow list only, matched on ports 80 and 443; other ports and UDP need address rules)
  egress_dns: yes @sdk-python (name your own resolvers, or none; by default a domain rule opens 8.8.8.8, and lookups are not filtered by name)
  credential_injection: yes @sdk (headers by domain; stored secrets are reported to be in private beta)
  fixed_ip: no @botperch @battleships on managed (on no plan; a proxy of your own can supply one)
  preview_urls: yes @docs-2025 @botperch (a URL for each port, which needs a token by default in projects made since 2026-10-30)

  # Integration
  sdks: python, typescript @sdk
  languages: any @docs-2025 (the interpreter runs Python, JavaScript, TypeScript, R, Java and Bash)
  apis: e2b @sdk

  # Quotas
  kept_counts_as_running: no @battleships
  raisable: yes @limits @prices on pro, enterprise (concurrency by add-on, larger sizes through support)

  # Sizes
  min_vcpu: 1 @sdk
  vcpu_sizes: 1, 2, 4, 6, 8 @prices on hobby, pro
  min_memory: 128MiB @sdk

  # Billing
  increment: 1s @price-faq
  one_time_credit: $100 @prices @botperch @plans

runtimes:
  firecracker: {name: Firecracker microVM}

plans:
  hobby:
    name: Hobby
    fee:
      claim: $0 @prices @botperch @plans
      watch: {url: "https://docs.e2b.dev/billing.md", label: Base price, column: Hobby, figure: "$0"}
    self_serve: yes @prices
    max_session:
      claim: 1h @prices @botperch @plans (a pause and resume resets the clock)
      watch: {url: "https://docs.e2b.dev/billing.md", label: Max continuous runtime, column: Hobby, figure: "1 hour"}
    concurrency:
      - claim: 10 @botperch @pricing-notes from 2026-11-12 (it was still 20 on 2026-10-31)
        watch: {url: "https://docs.e2b.dev/billing.md", label: Concurrent sandboxes, column: Hobby, figure: "10"}
      - 20 @limits @prices until 2026-11-11
    create_rate:
      claim: 1/s @limits @prices @botperch
      watch: {url: "https://docs.e2b.dev/billing.md", label: Sandbox creation rate, column: Hobby, figure: "1"}
    max_vcpu: 8 @prices (by the billing docs and the table of prices, though the plan's summary names only the default size)
    max_memory: 8GiB @prices (by the billing docs and the table of prices, though the plan's summary names only the default size)
    default_disk: 10GiB @price-faq
    max_disk: 10GiB @price-faq @prices
  pro:
    name: Pro
    fee:
      claim: $150 @prices @botperch @plans (buys limits and includes no usage)
      watch: {url: "https://docs.e2b.dev/billing.md", label: Base price, column: Pro, figure: "$150"}
    self_serve: yes @prices
    max_session:
      claim: 24h @prices @botperch @plans (a pause and resume resets the clock)
      watch: {url: "https://docs.e2b.dev/billing.md", label: Max continuous runtime, column: Pro, figure: "24 hours"}
    concurrency:
      claim: 100 @limits @prices @botperch
      watch: {url: "https://docs.e2b.dev/billing.md", label: Concurrent sandboxes, column: Pro, figure: "100 - 1,100"}
    create_rate:
      claim: 5/s @limits @prices @botperch
      watch: {url: "https://docs.e2b.dev/billing.md", label: Sandbox creation rate, column: Pro, figure: "5"}
    max_vcpu: 8 @prices (more through support, at no published price)
    max_memory: 8GiB @prices (more through support, at no published price)
    default_disk: 20GiB @price-faq
    max_disk: 20GiB @price-faq @prices (more through support, at no published price)
  enterprise:
    name: Enterprise
    quote_only: yes @prices @plans
    self_serve: no @plans
    minimum:
      - claim: $2000 @prices @botperch from 2026-10-31 (a commitment, which includes 500 sandboxes at once)
        overrules: The pricing page was read as $2,000 twice. Botperch found that only its Markdown copy still had $3,000.
        watch: {url: "https://e2b.dev/pricing", label: Enterprise starts at, figure: "$2,000"}
      - $3000 @pricing-notes from 2026-10-31 (read on 2026-11-27)
      - $3000 @plans until 2026-10-30
    commitment: 365d @battleships
    max_session: at least 24h @plans (several days, by contract)
    max_vcpu: at least 8 @prices @plans (what Pro has, and more by contract)
    max_memory: at least 8GiB @prices @plans (what Pro has, and more by contract)
    max_disk: at least 20GiB @prices @plans (what Pro has, and more by contract)
    concurrency:
      claim: at least 1100 @limits @botperch (by contract; the commitment includes 500)
      watch: {url: "https://docs.e2b.dev/billing.md", label: Concurrent sandboxes, column: Enterprise, figure: "1,100"}
    create_rate: unknown (by contract)

add_ons:
  pro-plus:
    name: Pro+
    offered: yes @prices @plans only on pro
    self_serve: partial @botperch on pro (on the pricing page, but a changelog entry of 2026-10-12 sends buyers to support)
    add_on_fee:
      claim: $500 @prices @botperch @plans
      watch: {url: "https://e2b.dev/pricing", label: "Pro+", figure: "$500"}
    concurrency:
      claim: 600 @prices @botperch @plans on pro
      watch: {url: "https://e2b.dev/pricing", label: "Pro+", figure: "600"}
  pro-plus-plus:
    name: Pro++
    offered: yes @prices @plans only on pro
    self_serve: partial @botperch on pro (on the pricing page, but a changelog entry of 2026-10-12 sends buyers to support)
    add_on_fee:
      claim: $1000 @prices @botperch @plans
      watch: {url: "https://e2b.dev/pricing", label: "Pro++", figure: "$1,000"}
    concurrency:
      claim: 1100 @limits @prices @botperch @plans on pro
      watch: {url: "https://e2b.dev/pricing", label: "Pro++", figure: "1,100"}

# No price difference between regions is published.
regions:
  us: oregon @sandbox-bench @botperch (GCP us-west1; all 100 sandboxes sampled ran in The Dalles)
  us-west:
    place: oregon @botperch (AWS us-west-2)
    self_serve: no @botperch on hobby, pro (enabled by support)
  us-east:
    place: virginia @botperch (AWS us-east-1)
    self_serve: no @botperch on hobby, pro (enabled by support)
  eu:
    place: be @botperch (GCP europe-west1, a shared cluster)
    offered: yes @botperch (on every plan, once a payment method is added; an older copy of the page asks for Pro)
    self_serve: no @eu-faq @botperch on hobby, pro (enabled by support)
  apac:
    place: sg @botperch (GCP asia-southeast1)
    offered: yes @botperch (once a payment method is added; boat.dev had it on Pro and above in October)
    self_serve: no @botperch @battleships on hobby, pro (enabled by support)

# E2B publishes no price for egress, snapshots or volumes, and does not say that they are free.
meters:
  cpu:
    name: CPU
    counts: vcpu
    price:
      claim: $0.000014 per vCPU-second @price-faq @prices @botperch
      watch: {url: "https://docs.e2b.dev/faq/calculate-sandbox-price.md", label: vCPU, column: Per second, figure: "$0.000014"}
  memory:
    name: Memory
    counts: memory
    price:
      claim: $0.0000045 per GiB-second @price-faq @prices @botperch
      watch: {url: "https://docs.e2b.dev/faq/calculate-sandbox-price.md", label: RAM, column: Per second, figure: "$0.0000045"}
  disk:
    name: Disk
    counts: disk
    price: free @price-faq @botperch (up to the plan's size)
  paused-memory:
    name: Paused memory
    counts: kept-memory
    price: free @price-faq @botperch (paused sandboxes are not billed)
  paused-disk:
    name: Paused disk
    counts: kept-disk
    price: free @price-faq @botperch (paused sandboxes are not billed)

latency:
  - {of: start, claim: about 150ms, source: survey, note: "E2B's figure, from the same region"}
  - {of: start, mode: sequential, p50: 576ms, p91: 899ms, p95: 988ms, samples: 100, succeeded: 100, source: computesdk-sequential}
  - {of: start, mode: staggered, p50: 454ms, p91: 675ms, p95: 708ms, samples: 100, succeeded: 100, source: computesdk-staggered}
  - {of: start, mode: burst, at_once: 100, p50: 1134ms, p91: 1455ms, p95: 1511ms, samples: 100, succeeded: 100, source: computesdk-burst}
  - {of: start, p50: 954ms, p95: 3097ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: start, p50: 793ms, p95: 2219ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later}
  - {of: exec, p50: 122ms, p95: 135ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench}
  - {of: exec, p50: 134ms, p95: 193ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later}
  - {of: pause, claim: about 4s, source: docs-2025, note: For each GiB of memory}
  - {of: pause, p50: 1292ms, samples: 100, succeeded: 100, call_only: true, vantage: Florida, source: sandbox-bench-later, date: 2026-10-22}
  - {of: resume, claim: about 1s, source: docs-2025}
  - {of: resume, p50: 506ms, samples: 100, succeeded: 100, vantage: Florida, source: sandbox-bench-later, date: 2026-10-22}
  - {of: resume, p50: 360ms, samples: 100, call_only: true, vantage: Florida, source: sandbox-bench-tabulated}
  - {of: snapshot, p50: 1833ms, p95: 2192ms, samples: 30, succeeded: 30, call_only: true, vantage: Florida, source: sandbox-bench-later}
  - {of: restore, p50: 1122ms, p95: 3185ms, samples: 30, succeeded: 30, vantage: Florida, source: sandbox-bench-later}

jobs:
  - job: better-auth
    version: 6f3ba4563957
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 298.8s, low: 284.5s, high: 314.5s, runs: 12}
    steps:
      git-clone: {p50: 1.46s, low: 1.38s, high: 1.67s, runs: 12}
      cold-install: {p50: 20s, low: 19.2s, high: 20.7s, runs: 12}
      build: {p50: 102.2s, low: 96.1s, high: 105.6s, runs: 12}
      lint-biome: {p50: 5.04s, low: 4.92s, high: 5.21s, runs: 12}
      lint-deps-knip: {p50: 19s, low: 18.2s, high: 19.6s, runs: 12}
      lint-format: {p50: 5.1s, low: 4.93s, high: 5.3s, runs: 12}
      lint-spell: {p50: 13.2s, low: 12.7s, high: 13.9s, runs: 12}
      lint-types: {p50: 52.3s, low: 49.6s, high: 55.2s, runs: 12}
      lint-packages: {p50: 4.2s, low: 4.04s, high: 4.3s, runs: 12}
      typecheck: {p50: 75s, low: 71.8s, high: 78.5s, runs: 12}
  - job: mastra
    version: b6eeb9d08ebe
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 364.7s, low: 350s, high: 380s, runs: 12}
    steps:
      git-clone: {p50: 4.48s, low: 3.42s, high: 5.51s, runs: 12}
      cold-install: {p50: 69.1s, low: 67.5s, high: 73.9s, runs: 12}
      lint-format: {p50: 161.7s, low: 156.5s, high: 167.9s, runs: 12}
      build-core: {p50: 127.7s, low: 121.5s, high: 133s, runs: 12}
  - job: openclaw
    version: "623534400684"
    vcpu: 4
    memory: 8GiB
    source: starsling-jobs
    time: {p50: 355.1s, low: 350.5s, high: 360.9s, runs: 12}
    steps:
      git-clone: {p50: 4.7s, low: 4.57s, high: 7.22s, runs: 12}
      cold-install: {p50: 19.5s, low: 18.9s, high: 22.1s, runs: 12}
      lint-extensions: {p50: 107.9s, low: 105.4s, high: 113.1s, runs: 12}
      typecheck: {p50: 36.4s, low: 35.3s, high: 37.5s, runs: 12}
      test-types: {p50: 186.6s, low: 179.4s, high: 193.9s, runs: 12}

events:
  - date: 2026-10-31
    kind: price
    source: prices
    text: boxrouter reported that E2B's pricing page started Enterprise at $2,000 a month, where it had asked for $3,000.
  - date: 2026-11-12
    kind: change
    concerns: [concurrency]
    source: botperch
    text: Botperch reported that E2B's pricing page and docs allow 10 sandboxes at once on Hobby, where they had allowed 20.

sources:
  # E2B's own
  price-faq: {kind: vendor-docs, publisher: E2B, url: "https://e2b.dev/docs/faq/calculate-sandbox-price", date: 2026-08-06, read: 2026-12-31}
  limits: {kind: vendor-docs, publisher: E2B, url: "https://e2b.dev/docs/sandbox/rate-limits", date: 2026-02-05, read: 2026-12-31}
  eu-faq: {kind: vendor-docs, publisher: E2B, url: "https://e2b.dev/docs/faq/eu-region", read: 2026-12-25}
  byoc: {kind: vendor-marketing, publisher: E2B, url: "https://e2b.dev/byoc", read: 2026-12-25}
  sdk: {kind: vendor-docs, publisher: E2B, repo: e2b-dev/E2B, commit: b8029973aa7da5f741f7bb1a9f833b38a0885438, date: 2026-08-21, read: 2026-12-25}
  embed: {kind: vendor-docs, publisher: E2B, repo: e2b-dev/runtime, path: embed/README.md, read: 2026-12-31}
  compose: {kind: vendor-docs, publisher: E2B, repo: e2b-dev/runtime, path: embed/compose/README.md, commit: 2d7e4ff3f2028de8471acf0db5b4e3e5c5dfcb0b, read: 2026-12-31}
  self-host: {kind: vendor-docs, publisher: E2B, repo: e2b-dev/infra, path: self-host.md, commit: 54693ff353d26c5fe1951db5467e751f3e2f984e, date: 2026-08-22, read: 2026-12-31}
  sdk-python: {kind: vendor-docs, publisher: E2B, title: Python SDK e2b 2.68.1, date: 2026-12-23, read: 2026-12-31}
  docs-2025: {kind: vendor-docs, publisher: E2B, repo: e2b-dev/docs, commit: d940a4e846ffc91bc9676f6d4b7acc684544ebf7, date: 2025-12-17, read: 2026-12-25}

  # E2B's pages as others report them
  prices:
    kind: third-party
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/e2b/prices/2026-10-31-015029Z.yaml
    date: 2026-10-31
    read: 2026-12-31
    note: Quotes E2B's pricing page and billing docs.
  botperch:
    kind: third-party
    publisher: Botperch
    repo: WyrdWerk/sandbox-guide
    path: research/e2b-recheck-2026-11-12.md
    commit: f6e4867d4350d070582f6930b4537cf90863abdc
    date: 2026-11-12
    read: 2026-12-31
    note: Quotes E2B's pricing page and docs.
  billing-rules:
    kind: third-party
    publisher: boxrouter
    repo: boxrouter/sandbox-provider-pricing
    path: src/sandbox_provider_pricing/providers/e2b/billing.yaml
    date: 2026-10
    read: 2026-12-25
  plans: {kind: third-party, publisher: API Evangelist, repo: api-evangelist/e2b-dev, path: plans/e2b-dev-plans-pricing.yml, date: 2026-10-07, read: 2026-12-25}
  pricing-notes: {kind: third-party, publisher: Unattributed notes, url: "https://e2b.dev/pricing", date: 2026-11-27, first_hand: false, read: 2026-12-25}
  docs-summary: {kind: third-party, publisher: Unattributed notes, url: "https://docs.e2b.dev/", date: 2026-11-14, first_hand: false, read: 2026-12-25}
  security-faq: {kind: third-party, publisher: Unattributed notes, url: "https://docs.e2b.dev/faq/security-and-compliance", first_hand: false, read: 2026-12-25}
  docker-example: {kind: third-party, publisher: Unattributed notes, url: "https://docs.e2b.dev/template/examples/docker", first_hand: false, read: 2026-12-25}
  survey: {kind: third-party, publisher: Unattributed survey, title: Agent Runtime Sandboxes & Code Execution, url: "https://e2b.dev/docs", first_hand: false, read: 2026-12-25}

  # Competitors
  battleships:
    kind: competitor
    publisher: boat.dev
    repo: ariana-dot-dev/battleships
    path: research/cards/e2b.json
    commit: 059a098dfe96d8135d7f1677da2ddecb9a1af7f5
    date: 2026-10-14
    licence: CC BY 4.0
    credit: pricemogged by boat.dev
    read: 2026-12-25
    note: Quotes E2B's docs.
  blaxel-article: {kind: competitor, publisher: Blaxel, title: 5 Best Code Execution Sandboxes for AI Agents, read: 2026-12-25}
  blaxel-versus: {kind: competitor, publisher: Blaxel, title: Blaxel vs E2B, read: 2026-12-25, note: Read in a copy.}

  # Measurements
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
  sandbox-bench:
    kind: independent
    publisher: Sandbox Bench
    repo: opencoredev/sandbox-bench
    path: src/data/benchmark.same-spec.json
    commit: b385ac577475798e94356976b2dc91f467d5c6a8
    date: 2026-10-22
    read: 2026-12-25
    note: At 4 vCPUs and 8 GiB. A start or resume ends when the first command succeeds.
  sandbox-bench-later: {kind: independent, publisher: Sandbox Bench, repo: opencoredev/sandbox-bench, path: src/data/benchmark.same-spec.json, commit: b99b291d0c59e53294c4ad08045256faa02c8346, date: 2026-11, read: 2026-12-31, note: "At 4 vCPUs and 8 GiB where that is sold. A start, resume or restore ends when the first command succeeds."}
  sandbox-bench-tabulated:
    kind: independent
    publisher: Sandbox Bench
    repo: opencoredev/sandbox-bench
    path: src/data/traces.same-spec.json
    commit: 2b179ae31e90bb3f0ff7e50994e1fb2124818a93
    date: 2026-11
    first_hand: false
    read: 2026-12-31
    note: Medians at 4 vCPUs and 8 GiB, as tabulated in comp-work/gke-sandboxes.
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
