#!/usr/bin/env bash
# Runs the server open to the local network, and shows a phone the way to it. `./dev run --lan` calls this.
#
# usage: lan.sh SERVER [FLAGS]
set -euo pipefail

server=$1
shift
flags=()
for flag in "$@"; do
    [[ $flag == --lan ]] || flags+=("$flag")
done

# This computer's address on the interface of its default route, or else on any. It only reads the kernel's tables.
lan_address() {
    local device
    device=$(ip -4 route show default | awk '{ for (i = 1; i < NF; i++) if ($i == "dev") { print $(i + 1); exit } }')
    ip -4 -oneline address show ${device:+dev "$device"} scope global up | awk -F '[ /]+' 'NR == 1 { print $4 }'
}

address=$(lan_address)
if [[ -z $address ]]; then
    echo "dev: this computer has no IPv4 address on a network, so a phone could not reach it" >&2
    exit 2
fi

# Only the server knows which port it got.
announce() {
    local line url
    while IFS= read -r line; do
        printf '%s\n' "$line"
        [[ $line == "Play at "* ]] || continue
        url=${line#Play at }
        url=${url/localhost/$address}
        if [[ $url == http://127.* || $url == "http://[::1]"* ]]; then
            echo "dev: no phone can reach that address; leave out --listen, or give it 0.0.0.0:PORT" >&2
            continue
        fi
        echo "On a phone on the same network, scan this or open $url"
        qrencode --type ANSIUTF8 --margin 2 "$url"
    done
}

# A --listen among the flags comes later, and so wins.
exec "$server" --listen 0.0.0.0:8080 "${flags[@]}" > >(announce)
