# Takes the place of prometheus.yml in compose.cluster.yaml.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # The alerts and the dashboard look for this job's name. Each node is asked directly, never through the balancer.
  - job_name: match3
    dns_sd_configs:
      - { names: [match3], type: A, port: 9090, refresh_interval: 5s }
