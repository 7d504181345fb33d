#!/usr/bin/env bash
# Becomes a PostgreSQL for tests and benchmarks, at postgres://match3:open-sesame@127.0.0.1:PORT/postgres.
# usage: postgres.sh DIR PORT [SERVER FLAGS]     DIR is set up if it is new. SIGINT stops the server.
set -euo pipefail
folder=$1
port=$2
shift 2

programs=$(find /usr/lib/postgresql -name initdb -printf '%h\n' 2>/dev/null | sort -V | tail -1)
[[ -n $programs ]] || programs=$(pg_config --bindir)
as_user=()
if ((EUID == 0)); then
    # PostgreSQL refuses to run as root.
    as_user=(setpriv --reuid postgres --regid postgres --clear-groups --pdeathsig INT)
    chown postgres "$folder"
fi
cd "$folder"
if [[ ! -d data ]]; then
    echo open-sesame | "${as_user[@]}" tee password >/dev/null
    "${as_user[@]}" "$programs/initdb" --pgdata data --username match3 --pwfile password --auth scram-sha-256 \
        --encoding UTF8 --locale C --no-sync >/dev/null
fi
exec "${as_user[@]}" "$programs/postgres" -D data -h 127.0.0.1 -p "$port" -k '' "$@"
