#!/usr/bin/env python3
"""Measures how long it takes to publish a large game, and how long that holds up simulated players' moves."""
from __future__ import annotations

import argparse
import random
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Callable

from bench_campaign import write_game
from latency_trials import FarDatabase, outages, playing
from real_server import BIN, Server, data_folder, wait_until

MOST_MS_HELD_UP = 50
# Enough for a move to meet any pause that is too long, at a pace that a distant database can keep.
PLAYERS, MOVES_PER_SECOND = 50, 2
SECONDS_OF_NOTHING = 3
MEGABYTES_PER_SOUND = 5


def write_large_game(folder: Path, levels: int, megabytes: int) -> None:
    write_game(folder, levels)
    (folder / "sounds").mkdir()
    for number in range(megabytes // MEGABYTES_PER_SOUND):
        noise = random.Random(number).randbytes(MEGABYTES_PER_SOUND * 1_000_000)
        (folder / f"sounds/tune-{number}.wav").write_bytes(b"RIFF\0\0\0\0WAVE" + noise)


def measure(nodes: list[Server], game: Path) -> bool:
    """The players are on the node that is asked. Returns whether nobody was held up for too long."""
    node = nodes[0]

    def admin(*words: object) -> None:
        command = [BIN / "match3", "admin", *words, "--url", node.admin_url, "--data", node.data]
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)

    def edit() -> None:
        with (game / "levels/level-0.toml").open("a") as level:
            level.write("# edited\n")
        admin("publish", game)

    def all_serve(version: int) -> bool:
        return all(each.admin("status")["gameVersion"] == version for each in nodes)

    print(f"{'':24}{'takes, s':>10}{'others, s':>11}{'usual move, ms':>16}{'longest':>10}")
    usual, met = None, True
    with data_folder() as pulled:
        steps: list[tuple[str, Callable[[], None], int]] = [
            ("nothing", lambda: time.sleep(SECONDS_OF_NOTHING), 0),
            ("the first version", lambda: admin("publish", game), 1),
            ("one edited level", edit, 2),
            ("a rollback", lambda: admin("rollback", 1), 1),
            ("a pull", lambda: admin("pull", pulled), 1),
        ]
        for title, work, version in steps:
            with playing(node, PLAYERS, MOVES_PER_SECOND) as moves:
                start = time.monotonic()
                work()
                took = time.monotonic() - start
                lag = wait_until("all nodes serve it", lambda: all_serve(version))
            usual = usual or moves["p50_ms"]
            missed = moves["max_ms"] - usual > MOST_MS_HELD_UP
            met = met and not missed
            figures = f"{took:>10.1f}{lag:>11.1f}{moves['p50_ms']:>16.1f}{moves['max_ms']:>10.1f}"
            print(f"{title:24}{figures}{'  MISSED' if missed else ''}", flush=True)
    return met and outages(node) == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgres"], help="only this one")
    parser.add_argument("--ms", type=float, default=30, help="the round trip to PostgreSQL")
    parser.add_argument("--levels", type=int, default=10_000)
    parser.add_argument("--megabytes", type=int, default=50, help="of sound")
    parser.add_argument("--check", action="store_true", help="exit with 1 if a move is held up for over 50 ms")
    args = parser.parse_args()
    met = True
    for name in [args.database] if args.database else ["sqlite", "postgres"]:
        with ExitStack() as parts:
            game = Path(parts.enter_context(data_folder()))
            write_large_game(game, args.levels, args.megabytes)
            # The players' level, which has to be on offer in every version.
            (game / "levels/classic.toml").write_text("")
            toml = game / "game.toml"
            toml.write_text(toml.read_text().replace('["open"]', '["open", "classic"]'))
            if name == "sqlite":
                nodes = [parts.enter_context(Server(parts.enter_context(data_folder())))]
            else:
                far = parts.enter_context(FarDatabase())
                nodes = [far.start_node(), far.start_node()]
                far.proxy.set_round_trip(args.ms)
            where = "SQLite" if name == "sqlite" else f"Two nodes on PostgreSQL, {args.ms:g} ms away"
            print(f"\n{where}: {args.levels:,} levels and {args.megabytes} MB of sound", flush=True)
            met = measure(nodes, game) and met
    if args.check and not met:
        sys.exit("bench: an aim was missed")


if __name__ == "__main__":
    main()
