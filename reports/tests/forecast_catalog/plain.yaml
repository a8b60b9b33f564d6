# Cheaper, with no SOC 2 report. Its words would be formulas in a spreadsheet.
name: "=1+1 Plain"
vendor: Plain
class: sandbox
summary: A made-up provider.
facts:
  status: live @docs
  isolation: microvm @docs
  managed: yes @docs
  soc2: no @docs
  max_vcpu: 8 @docs
  max_memory: 16GiB @docs
  max_session: unlimited @docs
  concurrency: unlimited @docs
  create_rate: unlimited @docs
  increment: 1s @docs
plans:
  only:
    name: "=2+2"
    fee: $20 @docs
meters:
  cpu:
    name: CPU
    counts: vcpu
    price: $0.031 per vCPU-hour @docs
  memory:
    name: Memory
    counts: memory
    price: $0.007 per GiB-hour @docs
sources:
  docs: {kind: vendor-docs, publisher: "=3+3", url: "https://plain.example", date: 2026-11-01}
