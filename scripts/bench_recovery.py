#!/usr/bin/env python3
"""Kills a server that has many games in play, starts it again at once, and times its way back.

The kill comes when the log is at its longest, just before the games' first fold. The server has one core, and the
simulated players the other.
"""
from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import time

from real_server import BIN, Server, data_folder, on_core, wait_until

SECONDS_OF_PLAY_BEFORE = 25


def measure(mode: str, players: int) -> None:
    cores = sorted(os.sched_getaffinity(0))
    command = {"solo": ["load", "--rate", "1", "--seconds", "40"], "timed": ["bot", "--mode", "timed"]}[mode]
    with data_folder() as data, Server(data, "--timed-seconds", "45", core=cores[0]) as server, subprocess.Popen(
        [BIN / "match3", *command, "--url", server.url, "--players", str(players), "--json"],
        stdout=subprocess.PIPE,
        preexec_fn=on_core(cores[-1]),
    ) as crowd:
        try:
            wait_until("all play", lambda: server.metric("match3_seated_players") >= players)
            time.sleep(SECONDS_OF_PLAY_BEFORE)
            live = server.metric("match3_live_games")
            server.process.kill()
            server.process.wait()
            start = time.monotonic()
            server.start()
            wait_until("it is ready", lambda: server.metric("match3_ready") == 1)
            ready = time.monotonic() - start
            wait_until("all play", lambda: server.metric("match3_seated_players") >= players)
            playing = time.monotonic() - start
            report = json.loads(crowd.communicate()[0])
        finally:
            crowd.kill()
    print(
        f"{mode:8}{live:>12,.0f}{ready:>12.2f}{playing:>16.2f}{report['lost_moves']:>8}{report['doubled_moves']:>10}",
        flush=True,
    )
    if crowd.returncode != 0:
        sys.exit(f"bench: the players report a fault: {report}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    args = parser.parse_args()
    print(
        f"\nAfter kill -9, in seconds from the start\n{'':8}{'live games':>12}{'ready':>12}{'all playing':>16}"
        f"{'lost':>8}{'doubled':>10}"
    )
    for mode in ("solo", "timed"):
        measure(mode, args.players)


if __name__ == "__main__":
    main()
