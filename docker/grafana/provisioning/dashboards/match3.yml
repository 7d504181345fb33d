apiVersion: 1
providers:
  - name: match3
    type: file
    options: { path: /etc/grafana/dashboards }
