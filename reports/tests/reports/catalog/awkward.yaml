# Its words mean something in HTML, Markdown or a spreadsheet, and its price is disputed.
name: '=1+1 <b>"A&B"</b> | *x*'
vendor: Awkward
class: sandbox
summary: A made-up provider.
facts:
  status: live @docs
  isolation: microvm @docs
  managed: yes @docs
  soc2:
    - claim: yes @docs
      note: "<script>alert(1)</script> | [x](javascript:alert(1)) `<i>`"
  max_vcpu: 8 @docs
  max_memory: 16GiB @docs
  max_session: 24h @docs
  concurrency: unlimited @docs
  create_rate: unlimited @docs
  increment: 1s @docs
plans:
  only:
    name: "@SUM(A1);=2+2"
    fee: $0 @docs
meters:
  cpu:
    name: "=2+2 <u>CPU</u>"
    counts: active-vcpu
    price: $0.30 per vCPU-hour or $0.40 per vCPU-hour @docs
latency:
  - {of: start, p50: 200ms, p95: 300ms, samples: 100, succeeded: 100, source: bench}
events:
  - {date: 2026-08-01, kind: incident, source: docs, text: "Awkward reported <img src=x onerror=alert(1)> | an outage."}
sources:
  docs: {kind: vendor-docs, publisher: "<i>Awkward</i>", title: "a](javascript:alert(1))", url: "https://awkward.example/a)b\"><x", date: 2026-11}
  bench: {kind: independent, publisher: A Benchmark, url: "https://bench.example", date: 2026-12-01}
