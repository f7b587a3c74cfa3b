# Alerting rules for Prometheus. They expect the servers in a scrape job named inarow.
groups:
  - name: inarow
    rules:
      - alert: InarowDown
        expr: up{job="inarow"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: InarowCannotStoreGames
        expr: inarow_store_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} refuses every move. Its log names the cause: the disk, or PostgreSQL."

      # Damage stays until it is repaired, so this does not clear with time.
      - alert: InarowStoreDamaged
        expr: inarow_damaged_records_total > 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has met a damaged record. Run inarow-server check."

      - alert: InarowMovesSlow
        expr: histogram_quantile(0.99, rate(inarow_move_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "One move in a hundred takes over 250 ms on {{ $labels.instance }}."

      - alert: InarowJobsWaiting
        expr: max by (kind) (inarow_jobs_waiting) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "Jobs of the kind {{ $labels.kind }} have been waiting for half an hour."

      - alert: InarowManyWrongLogins
        expr: sum(rate(inarow_logins_total{outcome="wrong"}[10m])) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Somebody may be guessing passwords.
