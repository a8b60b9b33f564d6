# Every key is optional; docs/configuration.md explains them all.
# Credentials never go here. They come from variables such as E2B_API_KEY or E2B_API_KEY_FILE.
# With a key set, the schedules below spend real money, up to their targets' budgets.

# Where this process runs. Samples from different vantages are never pooled.
vantage: frankfurt

# Everything is kept, unless this says when to prune own samples, runs and closed ledger entries.
# retention: 400d

# These are the defaults. None may be more than 4m.
timeouts:
  step: 2m        # one step of a probe
  teardown: 30s   # for a delete to be confirmed, before the sweeper takes over
  grace: 15s      # for a sandbox to show up after a create whose outcome is unknown
  store: 20s      # for the database to answer during a run

targets:
  e2b:
    # Each sandbox's worst case is reserved before it is created. Days and months are UTC.
    budget: {daily: $5, monthly: $100}
    concurrency: 10
    # A URL that you control turns on the test of the egress block.
    # canary: https://canary.example.com/

  # A second set-up of one driver, with a budget of its own.
  # `region`, `image`, `model` and `options` also go here; docs/drivers-sandboxes.md says which a driver takes.
  e2b-small:
    driver: e2b
    vcpu: 1
    memory: 1GiB
    budget: {monthly: $20}

  # Northflank never ends a sandbox by itself, so scheduling it takes an opt-in.
  northflank:
    budget: {monthly: $20, samples_per_day: 24}
    allow_no_lifetime: true

  # A driver of your own. `offering` and `runtime` say what its samples describe.
  # in-house:
  #   driver: command
  #   command: [python3, driver.py]
  #   offering: in-house
  #   # The most that one sandbox can cost. A target that goes through a model also
  #   # needs `million_input_tokens` and `million_output_tokens`.
  #   price: {sandbox: $0.01}
  #   budget: {daily: $1}

# Jobs that --job, a schedule's `job` and a request can name: a file beside this one, a built-in job, or the job itself.
# jobs:
#   tests: {image: "node:22", timeout: 5m, steps: [node --version]}   # or a file, such as our-tests.yaml
#   cpu: cpu

# All times are UTC. A paid target runs unattended only if it has a budget above.
# With no `schedules`, `local` is probed each hour; `schedules: []` turns that off.
schedules:
  - {target: local, every: 1h, samples: 20}
  - {target: local, every: 6h, mode: staggered, stagger: 500ms, name: local-ramp}
  - {target: e2b, every: 1h, samples: 5, jitter: 5m}
  - {target: e2b, cron: "30 3 * * *", suite: lifecycle, samples: 1}
  - {target: e2b, cron: "0 12 * * mon", mode: burst, samples: 10}
  - {target: e2b-small, every: 6h, samples: 5}

# Reports that `serve` keeps up to date. Paths are relative to this file, and {date} is the day.
# reports:
#   - {query: coding-agent.yaml, every: 1h, out: reports/coding-agent.html}
#   - {compare: [e2b, modal], cron: "0 6 * * mon", out: "reports/weekly-{date}.xlsx"}

# Reads the vendors' pages again, to notice prices and limits that have changed. Off unless it is set.
# verify: {every: 24h}

# Pulls your real sessions into the store, for `--trace usage:e2b`. E2B keeps them for only a week.
# usage:
#   - {target: e2b, every: 1h}

# Who is told when a price changes, a decision stops holding, a sandbox is not confirmed gone or a budget is spent.
# webhooks:
#   - {url_env: SLACK_WEBHOOK_URL, format: slack}
#   - {url: "https://alerts.example.com/sanderling"}
