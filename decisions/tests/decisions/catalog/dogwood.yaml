name: Dogwood
vendor: Dogwood
class: sandbox
summary: Made up. How many GPUs a sandbox can have is in dispute.

facts:
  status: live @docs
  managed: yes @docs
  isolation: container @docs
  increment: 1s @docs
  max_session: 24h @docs
  gpu: yes @docs
  gpu_counts:
    - 1, 2, 4 @docs
    - 1, 2 @docs

gpus:
  h100: {name: H100}

meters:
  time: {counts: time, price: $3.00 per hour @docs}
  gpu: {counts: gpu, price: $4.00 per GPU-hour @docs}

sources:
  docs: {kind: vendor-docs, publisher: Dogwood, url: "https://dogwood.example/docs", date: 2026-12-01}
  bench: {kind: independent, publisher: Bench, url: "https://bench.example", date: 2026-12-01}
