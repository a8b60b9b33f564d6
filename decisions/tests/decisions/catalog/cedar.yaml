name: Cedar
vendor: Cedar
class: sandbox
summary: Made up. It is cheap and slow, and only a fact that is yes or no is in dispute.

facts:
  status: live @docs
  managed: yes @docs
  isolation: microvm @docs
  increment: 1s @docs
  max_session: 24h @docs
  keeps_disk: yes @docs
  disk_retention: 2d @docs
  fork: yes or no @docs
  sdks: python @docs

meters:
  time: {counts: time, price: $0.50 per hour @docs}

latency:
  - {of: start, p50: 800ms, p95: 4s, source: bench}
  - {of: exec, claim: under 100ms, source: docs}

sources:
  docs: {kind: vendor-docs, publisher: Cedar, url: "https://cedar.example/docs", date: 2026-12-01}
  bench: {kind: independent, publisher: Bench, url: "https://bench.example", date: 2026-12-01}
