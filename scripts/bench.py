#!/usr/bin/env python3
"""Measures match3, beside its peers in the same run where it has any, and prints tables of medians.

Without the peers' folder, match3 is measured alone. All traffic stays on 127.0.0.1.
"""
from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Callable

import bench_campaign
import bench_cluster
import bench_feed
import bench_scale
import bench_tls
import bench_wallet
from bench_plot import plot
from measuring import (
    CORES,
    FLAT_OUT,
    LOAD_FIELDS,
    PACED,
    Contenders,
    Figures,
    compare,
    figures_of,
    load,
    need_two_cores,
)
from real_postgres import Postgres
from real_server import BIN, ROOT, WORK, Server, data_folder

SCENARIOS = {"5,000 players at 1 move a second": PACED, "200 players flat out": FLAT_OUT}

# Each build's name, and the folder of its programs.
Builds = dict[str, Path]


def core_contenders(peers: Path, builds: Builds, core: int) -> Contenders:
    def peer(name: str, moves: int) -> Callable[[], Figures]:
        subprocess.run(
            ["g++", "-std=c++20", "-O3", "-march=native", peers / f"{name}.cpp", "-o", WORK / name], check=True
        )
        return lambda: figures_of([WORK / name, moves], core)

    def ours(folder: Path, level: str, *flags: str) -> Callable[[], Figures]:
        command = [folder / "match3", "bench", "core", "--level", level, "--moves", 3_000_000, "--json", *flags]
        return lambda: figures_of([*command], core)

    others = {"ceiling": peer("ceiling", 10_000_000), "plain": peer("plain", 500_000)} if peers.is_dir() else {}
    for level in ("classic", "modern"):
        others |= {f"{name} {level}": ours(folder, level) for name, folder in builds.items()}
        others |= {f"{name} {level}, with diffs": ours(folder, level, "--diff") for name, folder in builds.items()}
    # A build to compare with may not have rules version 2.
    others["everything"] = ours(BIN, str(ROOT / "tests/golden/levels/everything.toml"))
    return others


def timed(cores: int, *arguments: object) -> Callable[[], Figures]:
    def measure() -> Figures:
        start = time.monotonic()
        report = subprocess.check_output(
            [BIN / "match3", *map(str, arguments), "--json"], preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores])
        )
        seconds = time.monotonic() - start
        return {"seconds": seconds, "replays_per_s": json.loads(report).get("valid", 0) / seconds}

    return measure


def compare_cores(title: str, fields: list[str], rounds: int, *arguments: object) -> None:
    compare(title, {"one core": timed(1, *arguments), "two cores": timed(2, *arguments)}, fields, rounds)


def measure_verify(rounds: int) -> None:
    print("\nVerifying a classic replay from memory beside libsodium's signature check alone, one thread", flush=True)
    subprocess.run([BIN / "match3", "bench", "verify"], check=True)
    with data_folder() as data, data_folder() as replays:
        with Server(data) as server:
            figures_of(
                [
                    BIN / "match3",
                    "bot",
                    "--url",
                    server.url,
                    "--mode",
                    "solo",
                    "--resign-after",
                    20,
                    "--players",
                    200,
                    "--games",
                    50,
                    "--save",
                    replays,
                    "--json",
                ]
            )
        compare_cores(
            "match3 verify on 10,000 files of 20 moves", ["replays_per_s"], rounds, "verify", "--any-signer", replays
        )


def under_load(program: Path, pace: list[object], seconds: float, on_postgres: bool = False) -> Callable[[], Figures]:
    """PostgreSQL shares the server's core, and its CPU is not in the figures."""

    def measure() -> Figures:
        with data_folder() as data, ExitStack() as parts:
            flags = ["--database", parts.enter_context(Postgres(core=CORES[0])).url] if on_postgres else []
            server = Server(data, *flags, core=CORES[0])
            server.program = program
            with server:
                figures = load(server, pace, seconds)
        return figures

    return measure


def server_contenders(peers: Path, builds: Builds, pace: list[object], seconds: float) -> Contenders:
    def peer(name: str) -> Callable[[], Figures]:
        return lambda: figures_of([peers / "run", name, *pace, "--seconds", seconds])

    others = {name: peer(name) for name in ("floor", "ws", "colyseus") if peers.is_dir()}
    programs = {name: folder / "match3-server" for name, folder in builds.items()}
    on_sqlite = {name: under_load(program, pace, seconds) for name, program in programs.items()}
    on_postgres = {f"{name} on PostgreSQL": under_load(each, pace, seconds, True) for name, each in programs.items()}
    return others | on_sqlite | on_postgres


def framing_contenders(pace: list[object], seconds: float) -> Contenders:
    return {
        "match3": under_load(BIN / "match3-server", pace, seconds),
        "with Beast on Asio's sockets": under_load(BIN / "match3-server-asio", pace, seconds),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parts = [
        "core",
        "server",
        "framing",
        "tls",
        "scale",
        "cluster",
        "latency",
        "publish",
        "feed",
        "rating",
        "pairing",
        "verify",
        "storage",
        "leaderboards",
        "campaign",
        "payout",
        "wallet",
        "heavy",
        "stats",
        "recovery",
        "client",
    ]
    parser.add_argument("part", nargs="?", choices=parts, help="only this one")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10, help="of each run of a server")
    parser.add_argument("--peers", type=Path, default=ROOT.parent / "shared/peers")
    parser.add_argument(
        "--beside", type=Path, metavar="BIN", help="another build's programs, for core, server and feed"
    )
    args = parser.parse_args(["latency"] if sys.argv[1:2] == ["latency"] else None)
    builds = ({"other build": args.beside} if args.beside else {}) | {"match3": BIN}
    WORK.mkdir(parents=True, exist_ok=True)
    if args.part in (None, "core", "server") and not args.peers.is_dir():
        print(f"There are no peers in {args.peers}, so the comparisons are skipped.")
    if args.part in (None, "server", "framing", "tls", "scale", "cluster", "rating", "verify"):
        need_two_cores()

    if args.part in (None, "core"):
        compare(
            "The core, one thread",
            core_contenders(args.peers, builds, CORES[0]),
            ["moves_per_s", "waves_per_move", "legal_per_position"],
            args.rounds,
        )
    if args.part in (None, "server"):
        medians = [
            compare(title, server_contenders(args.peers, builds, pace, args.seconds), LOAD_FIELDS, args.rounds)
            for title, pace in SCENARIOS.items()
        ]
        (WORK / "performance.svg").write_text(plot(*medians))
        print(f"The plot is {WORK / 'performance.svg'}")
    if args.part in (None, "framing"):
        for title, pace in SCENARIOS.items():
            compare(title, framing_contenders(pace, args.seconds), LOAD_FIELDS, args.rounds)
    if args.part in (None, "tls"):
        bench_tls.main(args.seconds)
    if args.part in (None, "scale"):
        bench_scale.main(args.rounds, args.seconds)
    if args.part in (None, "cluster"):
        bench_cluster.main(args.rounds, args.seconds)
    if args.part in (None, "campaign"):
        bench_campaign.main(args.rounds)
    if args.part in (None, "wallet"):
        bench_wallet.main(args.rounds)
    if args.part in (None, "latency"):
        # It has arguments of its own.
        own = sys.argv[2:] if sys.argv[1:2] == ["latency"] else []
        if status := subprocess.call([sys.executable, ROOT / "scripts/bench_latency.py", *own]):
            sys.exit(status)
    if args.part in (None, "publish"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_publish.py"], check=True)
    if args.part in (None, "feed"):
        bench_feed.main(args.rounds, args.seconds, builds)
    if args.part in (None, "rating"):
        rate = ["level", "rate", "level-12"]
        bots = {bot: timed(1, *rate, "--bot", bot) for bot in ("greedy", "random", "planner")}
        compare("1,000 games of level-12, which is 9 by 9, on one core", bots, ["seconds"], args.rounds)
        compare_cores("The same with all three bots", ["seconds"], args.rounds, *rate)
    if args.part in (None, "pairing"):
        for players in (10_000, 100_000, 1_000_000):
            print("\nPairing by rating, one thread", flush=True)
            subprocess.run([BIN / "match3", "bench", "pairing", "--players", str(players)], check=True)
    if args.part in (None, "verify"):
        measure_verify(args.rounds)
    if args.part in (None, "storage"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_storage.py"], check=True)
    if args.part in (None, "leaderboards"):
        subprocess.run(
            [sys.executable, ROOT / "scripts/bench_leaderboards.py", "--seconds", str(args.seconds)], check=True
        )
    if args.part in (None, "stats"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_stats.py", "--seconds", str(args.seconds)], check=True)
    if args.part in (None, "payout"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_payout.py"], check=True)
    if args.part in (None, "heavy"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_heavy.py"], check=True)
    if args.part in (None, "recovery"):
        subprocess.run([sys.executable, ROOT / "scripts/bench_recovery.py"], check=True)
    if args.part in (None, "client"):
        subprocess.run(["node", ROOT / "tests/browser/bench.js", BIN.parent], check=True)


if __name__ == "__main__":
    main()
