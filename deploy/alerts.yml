# Prometheus alerts for a service that is scraped as the job `sanderling`.
# Replicas read the same ledger, so the rules on it take the maximum and not the sum.
groups:
  - name: sanderling
    rules:
      - alert: SanderlingSandboxUnconfirmed
        expr: max by (target) (sanderling_unconfirmed_sandboxes) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "A sandbox may still be costing money. Run `sanderling probe sweep {{ $labels.target }}`."

      - alert: SanderlingDown
        expr: up{job="sanderling"} == 0 or sanderling_store_up == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} or its store does not answer, so it is not sweeping."

      - alert: SanderlingBudgetNearlySpent
        expr: max by (target, period) (sanderling_probe_spend_dollars / sanderling_probe_budget_dollars) > 0.9
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target }} has reserved over 90% of this {{ $labels.period }}'s budget."

      - alert: SanderlingProbesFailOnOurSide
        expr: sum by (target, blame) (increase(sanderling_probe_samples_total{blame=~"account|prober"}[6h])) > 2
        labels: {severity: warning}
        annotations:
          summary: "Probes of {{ $labels.target }} fail because of the {{ $labels.blame }}."

      - alert: SanderlingProbesAllFail
        expr: |
          sum by (target) (increase(sanderling_probe_samples_total{outcome="failed"}[6h])) > 2
          unless sum by (target) (increase(sanderling_probe_samples_total{outcome="ok"}[6h])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Every probe of {{ $labels.target }} has failed for six hours."

      - alert: SanderlingScheduleBlocked
        expr: max by (target, schedule, reason) (sanderling_probe_schedule_blocked) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The schedule {{ $labels.schedule }} takes no samples: {{ $labels.reason }}."

      - alert: SanderlingWebhookDropping
        expr: sum by (webhook) (increase(sanderling_webhook_messages_total{outcome="dropped"}[6h])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Messages to webhook {{ $labels.webhook }} were given up. The log says why."

      - alert: SanderlingShedding
        expr: sum by (instance) (rate(sanderling_http_requests_shed_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is turning requests away."
