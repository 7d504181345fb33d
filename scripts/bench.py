#!/usr/bin/env python3
"""Measures the core and the server, each beside its peers in the same run, and prints tables of medians.
Then it measures the bots that rate levels, pairing, verifying, what a game takes to store, leaderboards, and the web client.

The contenders take turns, because a machine's speed drifts. Without the peers' folder, match3 is measured alone.
All traffic stays on 127.0.0.1.
"""
from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable

from real_server import BIN, ROOT, WORK, Server, data_folder, on_core

WARM_UP_SECONDS = 3

Figures = dict[str, float]
Contenders = dict[str, Callable[[], Figures]]


def figures_of(command: list[object], core: int | None = None) -> Figures:
    return json.loads(subprocess.check_output([str(word) for word in command], preexec_fn=on_core(core)))


def compare(title: str, contenders: Contenders, fields: list[str], rounds: int) -> None:
    """Prints each contender's medians, and its first field as a multiple of the first contender's."""
    runs: dict[str, list[Figures]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, measure in contenders.items():
            runs[name].append(measure())
    medians = {name: [statistics.median(run[field] for run in its) for field in fields] for name, its in runs.items()}
    base = next(iter(medians.values()))[0]
    print(f"\n{title}\n{'':28}{'ratio':>8}" + "".join(f"{field:>20}" for field in fields))
    for name, values in medians.items():
        cells = (f"{value:>20,.{0 if value >= 1000 else 2}f}" for value in values)
        print(f"{name:28}{values[0] / base:>8.2f}" + "".join(cells), flush=True)


def core_contenders(peers: Path, core: int) -> Contenders:
    def peer(name: str, moves: int) -> Callable[[], Figures]:
        subprocess.run(["g++", "-std=c++20", "-O3", "-march=native", peers / f"{name}.cpp", "-o", WORK / name], check=True)
        return lambda: figures_of([WORK / name, moves], core)

    def ours(level: str, *flags: str) -> Callable[[], Figures]:
        command = [BIN / "match3", "bench", "core", "--level", level, "--moves", 3_000_000, "--json", *flags]
        return lambda: figures_of([*command], core)

    others = {"ceiling": peer("ceiling", 10_000_000), "plain": peer("plain", 500_000)} if peers.is_dir() else {}
    return others | {"match3 classic": ours("classic"), "match3 classic, with diffs": ours("classic", "--diff"),
                     "match3 modern": ours("modern")}


def rating_contender(bot: str, core: int) -> Callable[[], Figures]:
    def measure() -> Figures:
        start = time.monotonic()
        figures_of([BIN / "match3", "level", "rate", "level-12", "--bot", bot, "--json"], core)
        return {"seconds": time.monotonic() - start}

    return measure


def load_our_server(pace: list[object], cores: list[int]) -> Figures:
    """All of the server's threads share one core, and the load has the other."""
    with data_folder() as data, Server(data, core=cores[0]) as server:
        return figures_of([BIN / "match3", "load", "--url", server.url, *pace, "--warm-up", WARM_UP_SECONDS,
                           "--server-pid", server.process.pid, "--json"], cores[1])


def server_contenders(peers: Path, pace: list[object], cores: list[int]) -> Contenders:
    others: Contenders = {"floor": lambda: figures_of([peers / "run", "floor", *pace])} if peers.is_dir() else {}
    return others | {"match3": lambda: load_our_server(pace, cores)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parts = ["core", "server", "rating", "pairing", "verify", "storage", "leaderboards", "recovery", "client"]
    parser.add_argument("part", nargs="?", choices=parts, help="only this one")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10, help="of each run of a server")
    parser.add_argument("--peers", type=Path, default=ROOT.parent / "shared/peers")
    args = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    WORK.mkdir(parents=True, exist_ok=True)
    if args.part in (None, "core", "server") and not args.peers.is_dir():
        print(f"There are no peers in {args.peers}, so the comparisons are skipped.")

    if args.part in (None, "core"):
        compare("The core, one thread", core_contenders(args.peers, cores[0]),
                ["moves_per_s", "waves_per_move", "legal_per_position"], args.rounds)
    if args.part in (None, "server"):
        if len(cores) < 2:
            sys.exit("bench: the server's benchmark needs two cores")
        fields = ["cpu_us_per_move", "moves_per_s", "p50_ms", "p99_ms", "rss_kb_per_player"]
        scenarios: dict[str, list[object]] = {"5,000 players at 1 move a second": ["--players", 5000, "--rate", 1],
                                              "200 players flat out": ["--players", 200, "--flat-out"]}
        for title, pace in scenarios.items():
            compare(title, server_contenders(args.peers, [*pace, "--seconds", args.seconds], cores), fields, args.rounds)
    if args.part in (None, "rating"):
        bots = {bot: rating_contender(bot, cores[0]) for bot in ("greedy", "random", "planner")}
        compare("1,000 games of level-12, which is 9 by 9, on one core", bots, ["seconds"], args.rounds)
    if args.part in (None, "pairing"):
        for players in (10_000, 100_000, 1_000_000):
            print("\nPairing by rating, one thread", flush=True)
            subprocess.run([BIN / "match3", "bench", "pairing", "--players", str(players)], check=True)
    if args.part in (None, "verify"):
        print("\nVerifying a classic replay from memory beside libsodium's signature check alone, one thread", flush=True)
        subprocess.run([BIN / "match3", "bench", "verify"], check=True)
    if args.part in (None, "storage"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_storage.py"], check=True)
    if args.part in (None, "leaderboards"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_leaderboards.py", "--seconds", str(args.seconds)], check=True)
    if args.part in (None, "recovery"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_recovery.py"], check=True)
    if args.part in (None, "client"):
        subprocess.run(["node", ROOT / "tests/browser/bench.js", BIN.parent], check=True)


if __name__ == "__main__":
    main()
