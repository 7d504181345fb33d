"""What the benchmarks share: contenders that take turns, because a machine's speed drifts, and tables of medians."""
from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from typing import Callable, Iterator

from real_server import BIN, Server, on_core

WARM_UP_SECONDS = 3
CORES = sorted(os.sched_getaffinity(0))
PACED: list[object] = ["--players", 5000, "--rate", 1]
FLAT_OUT: list[object] = ["--players", 200, "--flat-out"]
LOAD_FIELDS = ["cpu_us_per_move", "moves_per_s", "p50_ms", "p99_ms", "rss_kb_per_player"]

Figures = dict[str, float]
Contenders = dict[str, Callable[[], Figures]]


def need_two_cores() -> None:
    if len(CORES) < 2:
        sys.exit("bench: this part needs two cores")


def figures_of(command: list[object], core: int | None = None) -> Figures:
    return dict(json.loads(subprocess.check_output([str(word) for word in command], preexec_fn=on_core(core))))


def compare(title: str, contenders: Contenders, fields: list[str], rounds: int) -> dict[str, Figures]:
    """Prints and returns each contender's medians, with its first field as a multiple of the first contender's."""
    runs: dict[str, list[Figures]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, measure in contenders.items():
            runs[name].append(measure())
    medians = {
        name: {field: statistics.median(run[field] for run in its) for field in fields} for name, its in runs.items()
    }
    base = next(iter(medians.values()))[fields[0]]
    print(f"\n{title}\n{'':36}{'ratio':>8}" + "".join(f"{field:>22}" for field in fields))
    for name, figures in medians.items():
        cells = (f"{value:>22,.{0 if value >= 1000 else 2}f}" for value in figures.values())
        print(f"{name:36}{figures[fields[0]] / base:>8.2f}" + "".join(cells), flush=True)
    return medians


def load(server: Server, pace: list[object], seconds: float) -> Figures:
    """From the second core. The server should have the first."""
    return figures_of(
        [
            BIN / "match3",
            "load",
            "--url",
            server.url,
            *pace,
            "--seconds",
            seconds,
            "--warm-up",
            WARM_UP_SECONDS,
            "--server-pid",
            server.process.pid,
            "--json",
        ],
        CORES[1],
    )


@contextmanager
def running(*arguments: object) -> Iterator[None]:
    """Simulated players on the second core, for as long as the `with` lasts."""
    with subprocess.Popen([BIN / "match3", *map(str, arguments)], preexec_fn=on_core(CORES[1])) as players:
        try:
            yield
            if players.poll() is not None:
                sys.exit("bench: the players stopped too soon")
        finally:
            players.kill()


def per_move(servers: list[Server], seconds: float, **others: Callable[[], float]) -> Figures:
    """Watches servers at work. Each of the others is a count that grows, and is given per move too."""

    def total(metric: str) -> Callable[[], float]:
        return lambda: sum(server.metric(metric) for server in servers)

    cpu = total("process_cpu_seconds_total")
    counts: dict[str, Callable[[], float]] = {
        "moves": total("match3_moves_total"),
        "cpu_us_per_move": lambda: cpu() * 1e6,
        **others,
    }
    time.sleep(WARM_UP_SECONDS)
    before = {name: read() for name, read in counts.items()}
    time.sleep(seconds)
    grown = {name: read() - before[name] for name, read in counts.items()}
    return {name: amount / grown["moves"] for name, amount in grown.items()} | {"moves_per_s": grown["moves"] / seconds}
