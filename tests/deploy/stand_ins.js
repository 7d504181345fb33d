// No registry is needed: Debian's packages are started as their makers' images start them.
import { imageWith } from "./podman.js";

export function caddyImage(test) {
  return imageWith(
    test,
    "caddy",
    "ENV XDG_CONFIG_HOME=/config XDG_DATA_HOME=/data",
    'CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]',
  );
}

export function prometheusImage(test) {
  return imageWith(
    test,
    "prometheus",
    "RUN install -d -o nobody /prometheus",
    "USER nobody",
    'CMD ["prometheus", "--config.file=/etc/prometheus/prometheus.yml", "--storage.tsdb.path=/prometheus"]',
  );
}

export function haproxyImage(test) {
  return imageWith(
    test,
    "haproxy",
    "USER haproxy",
    "STOPSIGNAL SIGUSR1",
    'CMD ["haproxy", "-W", "-db", "-f", "/usr/local/etc/haproxy/haproxy.cfg"]',
  );
}

export function postgresImage(test) {
  const script = `if [ ! -s "$PGDATA/PG_VERSION" ]; then
      initdb --username "$POSTGRES_USER" --pwfile <(echo "$POSTGRES_PASSWORD") --encoding UTF8
      echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
      echo "CREATE DATABASE $POSTGRES_USER" | postgres --single postgres
    fi
    exec postgres -h '*'`;
  return imageWith(
    test,
    "postgresql-15",
    "ENV PGDATA=/var/lib/postgresql/data PATH=/usr/lib/postgresql/15/bin:/usr/bin",
    "RUN install -d -o postgres -g postgres -m 700 $PGDATA",
    "STOPSIGNAL SIGINT",
    `CMD ${JSON.stringify(["bash", "-ec", script])}`,
  );
}
