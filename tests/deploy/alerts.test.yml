# For "promtool test rules". Each alert is quiet at one time and fires at a later one. Values are a minute apart.
rule_files: [../../docker/prometheus/alerts.yml]

tests:
  - name: A restart passes unremarked
    interval: 1m
    input_series:
      - { series: 'up{job="match3"}', values: 1 0 1 1 0 0 0 }
    alert_rule_test:
      - { alertname: Match3Down, eval_time: 1m }
      - alertname: Match3Down
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: The server does not answer. }

  - name: A deploy replaces every node unremarked, and two that then leave the DNS are missed for hours
    interval: 1m
    input_series:
      - { series: 'up{job="match3",instance="old1"}', values: 1x31 stale }
      - { series: 'up{job="match3",instance="old2"}', values: 1x33 stale }
      - { series: 'up{job="match3",instance="old3"}', values: 1x35 stale }
      - { series: 'up{job="match3",instance="new1"}', values: _x30 1x300 }
      - { series: 'up{job="match3",instance="new2"}', values: _x32 1x28 stale }
      - { series: 'up{job="match3",instance="new3"}', values: _x34 1x26 stale }
    alert_rule_test:
      - { alertname: Match3NodesMissing, eval_time: 40m }
      - { alertname: Match3NodesMissing, eval_time: 60m }
      - alertname: Match3NodesMissing
        eval_time: 64m
        exp_alerts: &two_missing
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: "Nodes that ran within the last day and are gone: 2." }
      - { alertname: Match3NodesMissing, eval_time: 5h, exp_alerts: *two_missing }

  - name: A short recovery passes unremarked
    interval: 1m
    input_series:
      - { series: 'match3_ready{job="match3"}', values: 1 0 1 1 0 0 0 }
    alert_rule_test:
      - { alertname: Match3NotReady, eval_time: 1m }
      - alertname: Match3NotReady
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: "The server cannot store moves, so nobody can play." }

  - name: A slow commit is not yet a stalled one
    interval: 1m
    input_series:
      - { series: 'match3_commit_age_seconds{job="match3"}', values: 0 2 40 }
    alert_rule_test:
      - { alertname: Match3CommitStalled, eval_time: 1m }
      - alertname: Match3CommitStalled
        eval_time: 2m
        exp_alerts:
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: "A commit hangs, and every move waits for it." }

  - name: A deploy and its rollback are two restarts
    interval: 1m
    input_series:
      - { series: 'process_start_time_seconds{job="match3"}', values: 1 2 3 3 4 }
    alert_rule_test:
      - { alertname: Match3Restarting, eval_time: 3m }
      - alertname: Match3Restarting
        eval_time: 4m
        exp_alerts:
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: The server has restarted three times or more in 15 minutes. }

  - name: 0.5% of slow moves are borne, and 5% are not
    interval: 1m
    input_series:
      - { series: 'match3_move_seconds_bucket{job="match3",le="0.25"}', values: 0+995x20 20850+950x20 }
      - { series: 'match3_move_seconds_bucket{job="match3",le="1"}', values: 0+1000x41 }
      - { series: 'match3_move_seconds_bucket{job="match3",le="+Inf"}', values: 0+1000x41 }
      - { series: 'match3_move_seconds_count{job="match3"}', values: 0+1000x41 }
    alert_rule_test:
      - { alertname: Match3SlowMoves, eval_time: 20m }
      - alertname: Match3SlowMoves
        eval_time: 40m
        exp_alerts:
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: More than 1% of moves take over 250 ms to answer. }

  - name: The disk runs low
    interval: 1m
    input_series:
      - { series: 'match3_disk_free_bytes{job="match3"}', values: 6e8 6e8 4e8 4e8 }
    alert_rule_test:
      - { alertname: Match3DiskNearlyFull, eval_time: 1m }
      - alertname: Match3DiskNearlyFull
        eval_time: 3m
        exp_alerts:
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: The data folder's disk has under 500 MB free. }

  - name: 10 GB that shrink by 5 MB a minute, once there are hours of readings
    interval: 1m
    input_series:
      - { series: 'match3_disk_free_bytes{job="match3"}', values: 10000000000-5000000x420 }
    alert_rule_test:
      - { alertname: Match3DiskFilling, eval_time: 2h }
      - alertname: Match3DiskFilling
        eval_time: 7h
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: The data folder's disk will be full within three days. }

  - name: The server fills up
    interval: 1m
    input_series:
      - { series: 'match3_connections{job="match3"}', values: 890x9 910x9 }
      - { series: 'match3_max_connections{job="match3"}', values: 1000x19 }
    alert_rule_test:
      - { alertname: Match3ConnectionsNearLimit, eval_time: 9m }
      - alertname: Match3ConnectionsNearLimit
        eval_time: 16m
        exp_alerts:
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: Over 90% of the allowed connections are in use. }

  - name: One failure is enough
    interval: 1m
    input_series:
      - { series: 'match3_failed_commits_total{job="match3"}', values: 3 3 3 4 }
    alert_rule_test:
      - { alertname: Match3CommitsFailing, eval_time: 2m }
      - alertname: Match3CommitsFailing
        eval_time: 3m
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: "A commit failed, and players had to reconnect." }

  - name: A stall ends by itself
    interval: 1m
    input_series:
      - { series: 'match3_stalls_total{job="match3"}', values: 0 0 0 1 }
    alert_rule_test:
      - { alertname: Match3Stalled, eval_time: 2m }
      - alertname: Match3Stalled
        eval_time: 3m
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: "The disk or the process stood still, and players had to reconnect." }

  - name: Two games are damaged
    interval: 1m
    input_series:
      - { series: 'match3_games_set_aside{job="match3"}', values: 0 2 }
    alert_rule_test:
      - { alertname: Match3GamesSetAside, eval_time: 0m }
      - alertname: Match3GamesSetAside
        eval_time: 1m
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: "Games with a damaged record: 2." }

  - name: Detection may fall behind for a busy hour
    interval: 1m
    input_series:
      - { series: 'match3_detection_lag_seconds{job="match3"}', values: 0+60x70 }
    alert_rule_test:
      - { alertname: Match3DetectionBehind, eval_time: 60m }
      - alertname: Match3DetectionBehind
        eval_time: 61m
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: Games have waited over an hour to be examined for cheating. }

  - name: A daily backup may be two hours late
    interval: 1m
    input_series:
      - { series: 'match3_last_backup_timestamp_seconds{job="match3"}', values: 1x1700 }
    alert_rule_test:
      - { alertname: Match3BackupOld, eval_time: 26h }
      - alertname: Match3BackupOld
        eval_time: 28h
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: There has been no backup for over a day. }

  - name: A mistake that is mended at once passes
    interval: 1m
    input_series:
      - { series: 'match3_levels_ok{job="match3"}', values: 0x5 1 0x20 }
    alert_rule_test:
      - { alertname: Match3LevelsRefused, eval_time: 5m }
      - alertname: Match3LevelsRefused
        eval_time: 25m
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: "A level file has a mistake, which would also stop the next start." }

  - name: Silent phones do not count
    interval: 1m
    input_series:
      - { series: 'match3_limits_hit_total{job="match3",limit="silence"}', values: 0+600x50 }
      - { series: 'match3_limits_hit_total{job="match3",limit="guest_rate"}', values: 0+30x20 720+120x29 }
    alert_rule_test:
      - { alertname: Match3LimitHit, eval_time: 20m }
      - alertname: Match3LimitHit
        eval_time: 50m
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket, limit: guest_rate }
            exp_annotations: { summary: "The limit guest_rate is hit more than once a second." }

  - name: Lines are lost
    interval: 1m
    input_series:
      - { series: 'match3_log_lines_dropped_total{job="match3"}', values: 0 0 9 }
    alert_rule_test:
      - { alertname: Match3LogLinesDropped, eval_time: 1m }
      - alertname: Match3LogLinesDropped
        eval_time: 2m
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: The log is read more slowly than it is written. }

  - name: An idle server's few slow moves wake nobody
    interval: 1m
    input_series:
      - { series: 'match3_move_seconds_bucket{job="match3",le="0.25"}', values: 0x30 }
      - { series: 'match3_move_seconds_bucket{job="match3",le="1"}', values: 0+2x30 }
      - { series: 'match3_move_seconds_bucket{job="match3",le="+Inf"}', values: 0+2x30 }
      - { series: 'match3_move_seconds_count{job="match3"}', values: 0+2x30 }
    alert_rule_test:
      - { alertname: Match3SlowMoves, eval_time: 30m }

  - name: A killed node is unreachable only until its lease ends, and one that is cut off stays so
    interval: 1m
    input_series:
      - { series: 'match3_nodes_unreachable{job="match3",instance="a"}', values: 0 1 0 0 1 1 1 }
    alert_rule_test:
      - { alertname: Match3NodeUnreachable, eval_time: 1m }
      - { alertname: Match3NodeUnreachable, eval_time: 5m }
      - alertname: Match3NodeUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: { job: match3, instance: a, severity: page }
            exp_annotations: { summary: "Nodes that this one cannot reach: 1. Their players cannot meet its own." }

  - name: A certificate that is not renewed is a ticket, and then a page
    interval: 1m
    input_series:
      - { series: 'match3_certificate_expiry_timestamp_seconds{job="match3",port="public"}', values: 1210200x20 86400x9 }
      - { series: 'match3_certificate_ok{job="match3",port="public"}', values: 1 0x29 }
    alert_rule_test:
      - { alertname: Match3CertificateExpiring, eval_time: 5m }
      - alertname: Match3CertificateExpiring
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: match3, port: public, severity: ticket }
            exp_annotations: { summary: "The public port's certificate expires within 14 days." }
      - { alertname: Match3CertificateNearlyExpired, eval_time: 15m }
      - alertname: Match3CertificateNearlyExpired
        eval_time: 25m
        exp_alerts:
          - exp_labels: { job: match3, port: public, severity: page }
            exp_annotations: { summary: "The public port's certificate expires within a day, or has expired." }
      - { alertname: Match3CertificateRefused, eval_time: 10m }
      - alertname: Match3CertificateRefused
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: match3, port: public, severity: ticket }
            exp_annotations: { summary: "The public port's new certificate or key cannot be used." }

  - name: Nodes that see the same events waiting for the webhook raise one alert
    interval: 1m
    input_series:
      - { series: 'match3_webhook_lag_seconds{job="match3",instance="a"}', values: 0+60x12 }
      - { series: 'match3_webhook_lag_seconds{job="match3",instance="b"}', values: 0+60x12 }
    alert_rule_test:
      - { alertname: Match3WebhookBehind, eval_time: 9m }
      - alertname: Match3WebhookBehind
        eval_time: 11m
        exp_alerts:
          - exp_labels: { job: match3, severity: page }
            exp_annotations: { summary: Events have waited over 10 minutes for the webhook's receiver. }

  - name: Nodes that count the same damaged games raise one alert
    interval: 1m
    input_series:
      - { series: 'match3_games_set_aside{job="match3",instance="a"}', values: 2 }
      - { series: 'match3_games_set_aside{job="match3",instance="b"}', values: 2 }
    alert_rule_test:
      - alertname: Match3GamesSetAside
        eval_time: 0m
        exp_alerts:
          - exp_labels: { job: match3, severity: ticket }
            exp_annotations: { summary: "Games with a damaged record: 2." }

  - name: Nodes have no disk and no backup to report, and a rolling restart or a drain is no trouble
    interval: 1m
    input_series:
      - { series: 'up{job="match3",instance="a"}', values: 1x1690 0 1x9 }
      - { series: 'up{job="match3",instance="b"}', values: 1x1691 0 1x8 }
      - { series: 'up{job="match3",instance="c"}', values: 1x1692 0 1x7 }
      - { series: 'process_start_time_seconds{job="match3",instance="a"}', values: 1x1690 _ 2x9 }
      - { series: 'process_start_time_seconds{job="match3",instance="b"}', values: 1x1691 _ 2x8 }
      - { series: 'process_start_time_seconds{job="match3",instance="c"}', values: 1x1692 _ 2x7 }
      - { series: 'match3_ready{job="match3",instance="a"}', values: 1x1701 }
      - { series: 'match3_draining{job="match3",instance="a"}', values: 1x1701 }
    promql_expr_test:
      - { expr: 'count_over_time(ALERTS{alertstate="firing"}[29h])', eval_time: 1700m, exp_samples: [] }
