# Has an allowance, a credit, a fee and a minimum, a quota on each plan, and a last plan that is sold by quote.
name: Stepped Cloud
vendor: Stepped
class: sandbox
summary: A made-up provider.
facts:
  status: live @docs
  isolation: microvm @docs
  managed: yes @docs
  soc2: yes @docs
  max_vcpu: 8 @docs
  max_memory: 16GiB @docs
  max_session: unlimited @docs
  create_rate: unlimited @docs
  increment: 1s @docs
plans:
  team:
    name: Team
    fee: $150 @docs
    monthly_credit: $100 @docs
    minimum: $400 @docs
    concurrency: 1000 @docs
  scale:
    name: Scale
    fee: $900 @docs
    concurrency: 5000 @docs
  enterprise:
    name: Enterprise
    quote_only: yes @docs
    minimum: $3000 @docs
    concurrency: unlimited @docs
meters:
  cpu:
    name: CPU
    counts: vcpu
    price: $0.0504 per vCPU-hour @docs
    included: 100 vCPU-hours @docs
  memory:
    name: Memory
    counts: memory
    price: $0.0162 per GiB-hour @docs
sources:
  docs: {kind: vendor-docs, publisher: Stepped, url: "https://stepped.example/docs", date: 2026-11-01}
