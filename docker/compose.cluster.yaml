# Three nodes on PostgreSQL behind HAProxy. Set POSTGRES_PASSWORD, and choose the addresses in .env.
# upgrade-cluster.sh replaces the nodes one at a time, where "docker compose up" would stop them all at once.

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  logging:
    driver: json-file
    options: { max-size: 50m, max-file: "5" }

services:
  postgres:
    <<: *service
    image: postgres:15
    user: postgres
    environment:
      POSTGRES_USER: match3
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["postgres:/var/lib/postgresql/data", /run/postgresql]
    tmpfs: [/tmp]
    shm_size: 256m
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on the socket, and then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, match3]
      interval: 2s
      start_period: 60s

  match3:
    <<: *service
    image: match3
    build: { context: .., dockerfile: docker/Dockerfile }
    deploy: { replicas: 3 }
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      # This database has no certificate, and only these containers reach it. Drop "sslmode" for one elsewhere.
      MATCH3_DATABASE: postgres://match3@postgres/match3?sslmode=disable
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD}
      MATCH3_LOG_FORMAT: json
      MATCH3_WRAPPING_SECRET: ${WRAPPING_SECRET}
      MATCH3_REVOKED_KEYS: ${REVOKED_KEYS}
      MATCH3_WEBHOOK_URL: ${WEBHOOK_URL}
      MATCH3_WEBHOOK_SECRET: ${WEBHOOK_SECRET}
      # A node publishes no port, so players only arrive through the balancer, which is somewhere in these ranges.
      MATCH3_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # A node takes up to 20 s to hand its games over, and gives up 5 s after that.
    stop_grace_period: 30s
    # Each player is a file descriptor.
    ulimits: { nofile: 65536 }

  balancer:
    <<: *service
    image: haproxy:2.6
    environment:
      TLS_PROXIES: ${TLS_PROXIES}
    ports: ["${PLAY_ADDRESS}:8080", "${ADMIN_ADDRESS}:9090"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    # Here each player is two, and HAProxy takes as many players as this allows.
    ulimits: { nofile: 131072 }
    # Each player takes a port towards a node, and Linux lends only about 28,000 by default.
    sysctls: { net.ipv4.ip_local_port_range: 1024 65535 }

  prometheus:
    extends: { file: compose.yaml, service: prometheus }
    profiles: [monitoring]
    volumes: ["./prometheus/cluster.yml:/etc/prometheus/prometheus.yml:ro"]

  grafana:
    extends: { file: compose.yaml, service: grafana }
    profiles: [monitoring]

volumes:
  postgres:
  metrics:
  grafana:
