name: Bolt
vendor: Bolt
class: sandbox
summary: A made-up provider that costs twice as much, and has no quota.
facts:
  status: live @docs
  isolation: microvm @docs
  managed: yes @docs
  max_vcpu: 8 @docs
  max_memory: 16GiB @docs
  max_session: 24h @docs
  concurrency: unlimited @docs
  create_rate: unlimited @docs
  increment: 1s @docs
meters:
  cpu: {name: CPU, counts: vcpu, price: $0.20 per vCPU-hour @docs}
  memory: {name: Memory, counts: memory, price: $0.02 per GiB-hour @docs}
latency:
  - {of: start, p50: 400ms, p95: 900ms, samples: 100, succeeded: 100, source: bench}
sources:
  docs: {kind: vendor-docs, publisher: Bolt, url: "https://bolt.example/docs", date: 2026-09-01}
  bench: {kind: independent, publisher: A Benchmark, url: "https://bench.example", date: 2026-12-01}
