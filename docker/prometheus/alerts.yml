# docs/operating.md says what to do for each. "page" needs a person now, and "ticket" within a day.
groups:
  - name: match3
    rules:
      - alert: Match3Down
        expr: up{job="match3"} == 0 or absent(up{job="match3"})
        for: 1m
        labels: { severity: page }
        annotations: { summary: The server does not answer. }

      # A node that DNS no longer names is not down, but gone. So this compares with the most that ran for 15 minutes on
      # end in the last day, which leaves out the extra one of a deploy.
      - alert: Match3NodesMissing
        expr: >
          max_over_time(min_over_time(count by (job) (up{job="match3"})[15m:1m])[1d:1m])
          - count by (job) (up{job="match3"}) > 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "Nodes that ran within the last day and are gone: {{ $value }}." }

      - alert: Match3NotReady
        expr: match3_ready == 0
        for: 1m
        labels: { severity: page }
        annotations: { summary: "The server cannot store moves, so nobody can play." }

      - alert: Match3CommitStalled
        expr: match3_commit_age_seconds > 10
        labels: { severity: page }
        annotations: { summary: "A commit hangs, and every move waits for it." }

      # A node that dies loses its lease within seconds, and no longer counts. This one still reaches the database.
      - alert: Match3NodeUnreachable
        expr: match3_nodes_unreachable > 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "Nodes that this one cannot reach: {{ $value }}. Their players cannot meet its own." }

      - alert: Match3Restarting
        expr: changes(process_start_time_seconds{job="match3"}[15m]) >= 3
        labels: { severity: page }
        annotations: { summary: The server has restarted three times or more in 15 minutes. }

      # The swap's animation hides about 200 ms. A few slow moves on an idle server are no reason to wake anybody.
      - alert: Match3SlowMoves
        expr: >
          histogram_quantile(0.99, sum by (job, instance, le) (rate(match3_move_seconds_bucket[5m]))) > 0.25
          and on (job, instance) rate(match3_move_seconds_count[5m]) > 1
        for: 10m
        labels: { severity: page }
        annotations: { summary: More than 1% of moves take over 250 ms to answer. }

      - alert: Match3DiskNearlyFull
        expr: match3_disk_free_bytes < 500e6
        for: 1m
        labels: { severity: page }
        annotations: { summary: The data folder's disk has under 500 MB free. }

      # The second part waits for hours of readings, so that a first few minutes are not taken for a trend.
      - alert: Match3DiskFilling
        expr: >
          predict_linear(match3_disk_free_bytes[6h], 3 * 86400) < 0
          and count_over_time(match3_disk_free_bytes[1h] offset 5h) > 0
        for: 1h
        labels: { severity: ticket }
        annotations: { summary: The data folder's disk will be full within three days. }

      - alert: Match3ConnectionsNearLimit
        expr: match3_connections / match3_max_connections > 0.9
        for: 5m
        labels: { severity: page }
        annotations: { summary: Over 90% of the allowed connections are in use. }

      - alert: Match3CommitsFailing
        expr: increase(match3_failed_commits_total[15m]) > 0
        labels: { severity: ticket }
        annotations: { summary: "A commit failed, and players had to reconnect." }

      - alert: Match3Stalled
        expr: increase(match3_stalls_total[15m]) > 0
        labels: { severity: ticket }
        annotations: { summary: "The disk or the process stood still, and players had to reconnect." }

      # Every node counts the same games.
      - alert: Match3GamesSetAside
        expr: max without (instance) (match3_games_set_aside) > 0
        labels: { severity: ticket }
        annotations: { summary: "Games with a damaged record: {{ $value }}." }

      - alert: Match3DetectionBehind
        expr: match3_detection_lag_seconds > 3600
        labels: { severity: ticket }
        annotations: { summary: Games have waited over an hour to be examined for cheating. }

      - alert: Match3BackupOld
        expr: time() - match3_last_backup_timestamp_seconds > 26 * 3600
        for: 1h
        labels: { severity: ticket }
        annotations: { summary: There has been no backup for over a day. }

      - alert: Match3LevelsRefused
        expr: match3_levels_ok == 0
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "A level file has a mistake, which would also stop the next start." }

      # Let's Encrypt's are renewed 30 days ahead.
      - alert: Match3CertificateExpiring
        expr: match3_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        labels: { severity: ticket }
        annotations: { summary: "The {{ $labels.port }} port's certificate expires within 14 days." }

      - alert: Match3CertificateNearlyExpired
        expr: match3_certificate_expiry_timestamp_seconds - time() < 86400
        labels: { severity: page }
        annotations: { summary: "The {{ $labels.port }} port's certificate expires within a day, or has expired." }

      - alert: Match3CertificateRefused
        expr: match3_certificate_ok == 0
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "The {{ $labels.port }} port's new certificate or key cannot be used." }

      # Every node tells of the same events.
      - alert: Match3WebhookBehind
        expr: max without (instance) (match3_webhook_lag_seconds) > 600
        labels: { severity: page }
        annotations: { summary: Events have waited over 10 minutes for the webhook's receiver. }

      # Phones fall silent all the time.
      - alert: Match3LimitHit
        expr: rate(match3_limits_hit_total{limit!="silence"}[5m]) > 1
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "The limit {{ $labels.limit }} is hit more than once a second." }

      - alert: Match3LogLinesDropped
        expr: increase(match3_log_lines_dropped_total[15m]) > 0
        labels: { severity: ticket }
        annotations: { summary: The log is read more slowly than it is written. }
