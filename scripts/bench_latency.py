#!/usr/bin/env python3
"""Measures a node whose PostgreSQL is some milliseconds away or fails over, beside the aims that it is held to."""
from __future__ import annotations

import argparse
import sys
from typing import Callable, NamedTuple

from failover_trials import crash, fence, hang
from latency_trials import duels, moves, restart, sweep
from measuring import Figures

# In any trial, each of these must be 0.
FAULTS = ("without_game", "dropped", "dropped_again", "void_games", "outages", "lost_moves", "lost_results", "restores")


class Row(NamedTuple):
    trial: Callable[[float, int], Figures]
    round_trip_ms: float
    size: int
    title: str
    # The most that a figure may be.
    aims: Figures


ROWS = [
    Row(duels, 5, 1000, "{:,} players queue for duels at once", {}),
    Row(duels, 30, 1000, "{:,} players queue for duels at once", {}),
    Row(restart, 30, 200, "a restart with {:,} players", {"all_back_s": 5}),
    Row(restart, 5, 5000, "a restart with {:,} players", {"all_back_s": 15}),
    Row(moves, 5, 60, "{:,} players flat out in games of 20 moves", {"p50_ms": 25}),
    Row(sweep, 5, 2000, "another player's moves during the sweep of {:,} abandoned games", {"held_up_ms": 50}),
    Row(hang, 5, 200, "{:,} players on two nodes, and a failover from a primary that hangs", {"playing_again_s": 10}),
    Row(fence, 5, 200, "{:,} players on two nodes, and a failover from a read-only primary", {"playing_again_s": 10}),
    Row(
        crash, 5, 200, "{:,} players on two nodes, and a failover from a primary that crashed", {"playing_again_s": 10}
    ),
]


def measure(row: Row, scale: float) -> bool:
    """Prints the row's figures, and returns whether they meet its aims."""
    # Duels take an even number.
    size = max(round(row.size * scale / 2), 1) * 2
    print(f"\n{row.round_trip_ms} ms away: {row.title.format(size)}", flush=True)
    try:
        figures = row.trial(row.round_trip_ms, size)
    except (RuntimeError, TimeoutError) as failure:
        print(f"  FAILED: {failure}", flush=True)
        return False
    aims = {name: 0 for name in FAULTS if name in figures} | row.aims
    missed = [name for name, most in aims.items() if figures[name] > most]
    for name, value in figures.items():
        aim = f"   at most {aims[name]}" if name in aims else ""
        print(f"  {name:18}{round(value, 2):>10,g}{aim}{': MISSED' if name in missed else ''}", flush=True)
    return not missed


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench latency", description=__doc__)
    parser.add_argument("trial", nargs="?", choices=sorted({row.trial.__name__ for row in ROWS}), help="only this one")
    parser.add_argument("--ms", type=float, choices=sorted({row.round_trip_ms for row in ROWS}), help="only this far")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of players and games")
    parser.add_argument("--check", action="store_true", help="exit with 1 if an aim is missed")
    args = parser.parse_args()
    rows = [row for row in ROWS if args.trial in (None, row.trial.__name__) and args.ms in (None, row.round_trip_ms)]
    if not rows:
        parser.error(f"{args.trial} is not measured at {args.ms:g} ms")
    met = [measure(row, args.scale) for row in rows]
    if args.check and not all(met):
        sys.exit("bench: an aim was missed")


if __name__ == "__main__":
    main()
