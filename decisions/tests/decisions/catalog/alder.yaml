name: Alder
vendor: Alder
class: sandbox
summary: Made up. It has two plans, and measured times.

facts:
  status: live @docs
  managed: yes @docs
  isolation: microvm @docs
  increment: 1s @docs
  keeps_disk: yes @docs
  disk_retention: 10d @docs (counted from the pause)
  fork: yes @docs
  soc2: yes @docs
  sdks: python, go @docs
  languages: any @docs

plans:
  free: {fee: $0 @docs, monthly_credit: $5 @docs, max_session: 30m @docs}
  pro: {fee: $20 @docs, monthly_credit: $5 @docs, max_session: 24h @docs}

meters:
  time: {counts: time, price: $1.00 per hour @docs}

latency:
  - {of: start, p50: 400ms, p95: 900ms, samples: 100, succeeded: 100, source: bench}
  - {of: exec, p50: 50ms, p95: 80ms, source: bench}

events:
  - {date: 2026-11-01, kind: incident, source: docs, text: An outage}

sources:
  docs: {kind: vendor-docs, publisher: Alder, url: "https://alder.example/docs", date: 2026-12-01}
  bench: {kind: independent, publisher: Bench, url: "https://bench.example", date: 2026-12-01}
