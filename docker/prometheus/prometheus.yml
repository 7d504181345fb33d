global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # The alerts and the dashboard look for this job's name.
  - job_name: match3
    static_configs:
      - targets: ["match3:9090"]
