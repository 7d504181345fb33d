# One node. Choose its profiles and addresses in .env; docs/deploying.md has the rest.

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  logging:
    driver: json-file
    options: { max-size: 50m, max-file: "5" }

services:
  match3:
    <<: *service
    image: match3
    build: { context: .., dockerfile: docker/Dockerfile }
    environment:
      MATCH3_LOG_FORMAT: json
      MATCH3_WRAPPING_SECRET: ${WRAPPING_SECRET}
      MATCH3_REVOKED_KEYS: ${REVOKED_KEYS}
      MATCH3_WEBHOOK_URL: ${WEBHOOK_URL}
      MATCH3_WEBHOOK_SECRET: ${WEBHOOK_SECRET}
      MATCH3_TRUSTED_PROXIES: ${TRUSTED_PROXIES}
    ports: ["${PLAY_ADDRESS}:8080", "${ADMIN_ADDRESS}:9090"]
    volumes: ["data:/data"]
    # Each player is a file descriptor.
    ulimits: { nofile: 65536 }

  caddy:
    <<: *service
    profiles: [tls]
    image: caddy:2
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["${HTTP_ADDRESS}:80", "${HTTPS_ADDRESS}:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    tmpfs: [/config]
    # Here each player is two.
    ulimits: { nofile: 131072 }
    # Each player takes a port towards the server, and Linux lends only about 28,000 by default.
    sysctls: { net.ipv4.ip_local_port_range: 1024 65535 }

  prometheus:
    <<: *service
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["${PROMETHEUS_ADDRESS}:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "metrics:/prometheus"]

  grafana:
    <<: *service
    profiles: [monitoring]
    image: grafana/grafana:11.6.0
    # Whoever reaches the port may look, and nobody may sign in, so there is no password to leave at its default.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/match3.json
    ports: ["${GRAFANA_ADDRESS}:3000"]
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    tmpfs: [/tmp]

volumes:
  data:
  certificates:
  metrics:
  grafana:
