#!/usr/bin/env bash
# Replaces the nodes of compose.cluster.yaml with ones of the present image and settings: one at a time, and the new one
# first. Arguments go to "docker compose", as in: ./upgrade-cluster.sh --file mine.yaml
set -euo pipefail

max_seconds_to_start=${MAX_SECONDS_TO_START:-120}
# HAProxy looks the service's name up once a second, and then checks the node.
seconds_for_the_balancer=3

command=(docker compose --file "$(dirname "$0")/compose.cluster.yaml" "$@")

fail() {
    echo "upgrade-cluster: $1" >&2
    exit 1
}

nodes() {
    "${command[@]}" ps --all --quiet match3 | sort
}

wait_until_ready() {
    local end=$((SECONDS + max_seconds_to_start))
    until docker exec "$1" match3-server --health-check >/dev/null 2>&1; do
        ((SECONDS < end)) || return 1
        [[ $(docker inspect --format '{{.State.Running}} {{.RestartCount}}' "$1") == "true 0" ]] || return 1
        sleep 1
    done
}

remove() {
    docker stop "$1" >/dev/null
    docker rm --volumes "$1" >/dev/null
}

# However this ends, the cluster keeps its size.
new=
trap '[[ -z $new ]] || remove "$new"' EXIT

listed=$(nodes)
[[ -n $listed ]] || fail "no node exists, so there is nothing to replace. Start the cluster first"
mapfile -t old <<<"$listed"

for index in "${!old[@]}"; do
    before=$(nodes)
    "${command[@]}" up --detach --no-deps --no-build --no-recreate --scale "match3=$((${#old[@]} + 1))" match3
    new=$(comm -13 <(echo "$before") <(nodes))
    [[ -n $new ]] || fail "Compose started no new node. $index of ${#old[@]} were replaced"
    if ! wait_until_ready "$new"; then
        docker logs --tail 20 "$new" >&2
        fail "a new node did not get ready; its log is above. $index of ${#old[@]} were replaced, and the rest run on"
    fi
    sleep "$seconds_for_the_balancer"
    new=
    remove "${old[index]}"
    echo "upgrade-cluster: replaced $((index + 1)) of ${#old[@]} nodes"
done
