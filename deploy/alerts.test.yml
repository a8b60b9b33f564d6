# For `promtool test rules`: each alert fires for the series that is ill, and not for the one that is well.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'sanderling_unconfirmed_sandboxes{target="ill"}', values: 1+0x20}
      - {series: 'sanderling_unconfirmed_sandboxes{target="well"}', values: 0+0x20}
      - {series: 'sanderling_store_up{instance="ill"}', values: 0+0x20}
      - {series: 'sanderling_store_up{instance="well"}', values: 1+0x20}
      - {series: 'sanderling_probe_spend_dollars{target="ill", period="day"}', values: 4.75+0x20}
      - {series: 'sanderling_probe_budget_dollars{target="ill", period="day"}', values: 5+0x20}
      - {series: 'sanderling_probe_spend_dollars{target="well", period="day"}', values: 1+0x20}
      - {series: 'sanderling_probe_budget_dollars{target="well", period="day"}', values: 5+0x20}
      - {series: 'sanderling_probe_samples_total{target="ill", outcome="failed", blame="account"}', values: 0+1x20}
      - {series: 'sanderling_probe_samples_total{target="well", outcome="failed", blame="provider"}', values: 0+1x20}
      - {series: 'sanderling_probe_samples_total{target="well", outcome="ok", blame="none"}', values: 0+1x20}
      - {series: 'sanderling_probe_schedule_blocked{target="ill", reason="not-ready"}', values: 1+0x20}
      - {series: 'sanderling_probe_schedule_blocked{target="well", reason="none"}', values: 0+0x20}
      - {series: 'sanderling_http_requests_shed_total{instance="ill"}', values: 0+1x20}
      - {series: 'sanderling_http_requests_shed_total{instance="well"}', values: 3+0x20}
      - {series: 'sanderling_webhook_messages_total{webhook="ill", outcome="dropped"}', values: 0+1x20}
      - {series: 'sanderling_webhook_messages_total{webhook="well", outcome="retried"}', values: 0+1x20}
    promql_expr_test:
      - expr: count by (alertname, target, instance, webhook) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="SanderlingSandboxUnconfirmed", target="ill"}', value: 1}
          - {labels: '{alertname="SanderlingDown", instance="ill"}', value: 1}
          - {labels: '{alertname="SanderlingBudgetNearlySpent", target="ill"}', value: 1}
          - {labels: '{alertname="SanderlingProbesFailOnOurSide", target="ill"}', value: 1}
          - {labels: '{alertname="SanderlingProbesAllFail", target="ill"}', value: 1}
          - {labels: '{alertname="SanderlingScheduleBlocked", target="ill"}', value: 1}
          - {labels: '{alertname="SanderlingShedding", instance="ill"}', value: 1}
          - {labels: '{alertname="SanderlingWebhookDropping", webhook="ill"}', value: 1}
