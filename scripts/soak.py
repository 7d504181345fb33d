#!/usr/bin/env python3
"""Has simulated players of every mode come and go on one real server, and fails unless its memory and its file
descriptors stay flat.

Some crowds finish their games, and some are killed in the middle, as a phone that loses its link is.
"""
from __future__ import annotations

import argparse
import os
import random
import statistics
import subprocess
import sys
import time

from real_server import BIN, Server, data_folder

MODES = ("solo", "campaign", "timed", "daily", "race", "duel")
PLAYERS_IN_A_CROWD = 20
# Between the medians of the second quarter and the last. The first fills SQLite's caches and the allocator's pools.
MAX_GROWTH = 0.05
MAX_SECONDS_TO_DRAIN = 150


def descriptors(server: Server) -> int:
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))


def churn(server: Server, seconds: float) -> list[tuple[float, int]]:
    """Gives the server's resident megabytes and its descriptors, once a second."""
    chance = random.Random(1)
    crowds: dict[str, tuple[subprocess.Popen[bytes], float]] = {}
    samples = []
    end = time.monotonic() + seconds
    try:
        while (now := time.monotonic()) < end:
            for mode in MODES:
                if mode in crowds:
                    crowd, killed_at = crowds[mode]
                    if crowd.poll() not in (None, 0):
                        sys.exit(f"soak: the players of {mode} report a fault")
                    if crowd.returncode is None and now < killed_at:
                        continue
                    crowd.kill()
                    crowd.wait()
                command = [
                    str(BIN / "match3"),
                    "bot",
                    "--url",
                    server.url,
                    "--mode",
                    mode,
                    "--players",
                    str(PLAYERS_IN_A_CROWD),
                ]
                crowds[mode] = subprocess.Popen(command, stdout=subprocess.DEVNULL), now + chance.uniform(0, 30)
            time.sleep(1)
            samples.append((server.metric("process_resident_memory_bytes") / 1e6, descriptors(server)))
    finally:
        for crowd, _ in crowds.values():
            crowd.kill()
            crowd.wait()
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    args = parser.parse_args()
    with data_folder() as data, Server(
        data,
        "--limits",
        "on",
        "--max-guests-per-minute",
        "100000",
        "--timed-seconds",
        "10",
        "--race-seconds",
        "10",
        "--duel-rounds",
        "2",
    ) as server:
        at_start = descriptors(server)
        samples = churn(server, args.minutes * 60)
        give_up = time.monotonic() + MAX_SECONDS_TO_DRAIN
        while server.metric("match3_live_games") > 0 and time.monotonic() < give_up:
            time.sleep(1)
        time.sleep(1)
        at_end, left = descriptors(server), server.metric("match3_live_games")
        print(
            f"{server.metric('match3_games_created_total'):,.0f} games, "
            f"{server.metric('match3_moves_total'):,.0f} moves"
        )

    quarters = [samples[len(samples) * n // 4 : len(samples) * (n + 1) // 4] for n in range(4)]
    megabytes = [statistics.median(size for size, _ in quarter) for quarter in quarters]
    print("resident MB by quarter:", *(f"{size:.1f}" for size in megabytes))
    print("most descriptors by quarter:", *(max(count for _, count in quarter) for quarter in quarters))
    print(f"descriptors with nobody there: {at_start} before, {at_end} after; games still in memory: {left:.0f}")
    # Each reading connection opens the write-ahead log at its first query.
    if megabytes[3] > megabytes[1] * (1 + MAX_GROWTH) or at_end > at_start + 2 or left > 0:
        sys.exit("soak: something has piled up")


if __name__ == "__main__":
    main()
