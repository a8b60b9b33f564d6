name: Acme
vendor: Acme
class: sandbox
summary: A made-up provider, whose plans run out.
facts:
  status: live @docs
  isolation: microvm @docs
  managed: yes @docs
  max_vcpu: 8 @docs
  max_memory: 16GiB @docs
  max_session: 24h @docs
  create_rate: unlimited @docs
  increment: 1s @docs
plans:
  starter:
    name: Starter
    fee: $0 @docs
    concurrency: 50 @docs
  team:
    name: Team
    fee: $100 @docs
    concurrency: 200 @docs
meters:
  cpu: {name: CPU, counts: vcpu, price: $0.10 per vCPU-hour @docs}
  memory: {name: Memory, counts: memory, price: $0.01 per GiB-hour @docs}
latency:
  - {of: start, p50: 400ms, p95: 900ms, samples: 100, succeeded: 100, source: bench}
sources:
  docs: {kind: vendor-docs, publisher: Acme, url: "https://acme.example/docs", date: 2026-09-01}
  bench: {kind: independent, publisher: A Benchmark, url: "https://bench.example", date: 2026-12-01}
