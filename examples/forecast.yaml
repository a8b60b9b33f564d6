# A year of two workloads on E2B, which has offered a discount for a commitment.
title: Sandboxes for 2027
start: 2027-01
months: 12
incumbent: e2b
require: {isolation: microvm, compliance: [soc2]}
workloads:
  agent:
    workload: {sessions: 80000, duration: 15m, vcpu: 4, memory: 8GiB, concurrency: 90}
    require: {keeps: memory}
    growth: 15%
    changes: [{from: 2027-04, require: {region: eu}}]
    moving_cost: $20,000
  evals:
    workload: {sessions: 15000, duration: 20m, concurrency: 500}
    moving_cost: $5,000
offers:
  annual: {offering: e2b, discount: 20%, commit: $60,000, term: 12mo}
