name: Birch
vendor: Birch
class: sandbox
summary: Made up. Its price is in dispute.

facts:
  status: live @docs
  managed: yes @docs
  isolation: microvm @docs
  increment: 1s @docs
  max_session: 24h @docs
  keeps_disk: yes @docs
  disk_retention: 30d @docs
  soc2: yes or no @docs
  sdks: python, go, rust @docs
  languages: any @docs

meters:
  time: {counts: time, price: $2.00 per hour or $2.50 per hour @docs}

latency:
  - {of: start, p50: 100ms, p95: 200ms, p99: 300ms, source: bench}

sources:
  docs: {kind: vendor-docs, publisher: Birch, url: "https://birch.example/docs", date: 2026-12-01}
  bench: {kind: independent, publisher: Bench, url: "https://bench.example", date: 2026-12-01}
