#!/usr/bin/env python3
"""Measures a leaderboard's top page and "around me" through a real server on 127.0.0.1, and what they do to moves.

The simulated players are written straight into the database. Times are from a request's first byte to its answer's
last. Every rank in every answer is checked against a sorted list, after the clock has stopped.
"""
from __future__ import annotations

import argparse
import bisect
import hashlib
import json
import os
import random
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Callable
from urllib.parse import urlsplit

from real_server import BIN, Server, data_folder

REQUESTS = 2_000
READS_PER_SECOND_BESIDE_MOVES = 500
# Each is a leaderboard that every player is on.
SPREADS: dict[str, Callable[[random.Random], int]] = {
    "bell": lambda chance: max(0, round(chance.gauss(3_000, 900))) * 10,
    "all-equal": lambda chance: 1_500,
    "any-31-bits": lambda chance: chance.randrange(2_000_000_000),
}


def fill(data: str, players: int) -> tuple[list[str], dict[str, list[int]]]:
    """Gives the tokens of some players drawn at random, and each leaderboard's scores in rising order."""
    with Server(data):
        pass  # It has made the schema.
    chance = random.Random(1)
    ids = sorted(chance.randbytes(16) for _ in range(players))
    askers = chance.sample(ids, min(players, REQUESTS))
    scores = {name: [draw(chance) for _ in ids] for name, draw in SPREADS.items()}
    with closing(sqlite3.connect(f"{data}/match3.db")) as database, database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        database.executemany(
            "INSERT INTO players (id, created_ms, name, search_name) VALUES (?, 1, ?, 'player')",
            ((player, f"Player {n}") for n, player in enumerate(ids)),
        )
        database.executemany(
            "INSERT INTO tokens (hash, player, created_ms) VALUES (?, ?, 1)",
            ((hashlib.sha256(player.hex().encode()).digest(), player) for player in askers),
        )
        database.executemany(
            "INSERT INTO leaderboards (number, id, tally) VALUES (?, ?, 1)",
            ((board, f"named.{name}") for board, name in enumerate(scores, 1)),
        )
        # An index is far quicker to build at the end than row by row.
        index = database.execute("SELECT sql FROM sqlite_schema WHERE name = 'entries_in_order'").fetchone()[0]
        database.execute("DROP INDEX entries_in_order")
        database.executemany(
            "INSERT INTO entries (player, board, score, earliness, game, listed) VALUES (?1, ?2, ?3, ?4, ?1, 1)",
            (
                (player, board, its[n], -1_800_000_000_000 - chance.getrandbits(29))
                for n, player in enumerate(ids)
                for board, its in enumerate(scores.values(), 1)
            ),
        )
        database.execute(index)
        for shift in (0, 8, 16, 24):
            database.execute(
                "INSERT INTO score_counts SELECT board, ?1, score >> ?1, count(*) FROM entries "
                "WHERE listed = 1 GROUP BY board, score >> ?1",
                [shift],
            )
    return [player.hex() for player in askers], {name: sorted(its) for name, its in scores.items()}


def connect(url: str) -> socket.socket:
    return socket.create_connection(("127.0.0.1", urlsplit(url).port or 0), timeout=30)


def read(link: socket.socket, token: str, target: str, scores: list[int]) -> float:
    """Gives the milliseconds that the answer took."""
    request = (
        f"GET /api/v1/leaderboards/named.{target} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n\r\n"
    )
    start = time.perf_counter()
    link.sendall(request.encode())
    answer = b""
    while not answer.endswith(b"}\n"):
        answer += link.recv(65_536) or sys.exit("bench: the server closed the connection")
    took = time.perf_counter() - start
    page = json.loads(answer.partition(b"\r\n\r\n")[2])
    mine = page["leaderboard"]["mine"]
    if len(page["entries"]) != 25 or ("around" in target and mine not in page["entries"]):
        sys.exit(f"bench: {target} gave the wrong entries")
    for entry in [mine, *page["entries"]]:
        if entry["rank"] != len(scores) - bisect.bisect_right(scores, entry["score"]) + 1:
            sys.exit(f"bench: {target} gave a wrong rank: {entry}")
    return took * 1000


def cpu_ms(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def measure_reads(url: str, pid: int, tokens: list[str], scores: dict[str, list[int]]) -> None:
    for name, its in scores.items():
        cells = ""
        for target in (name, f"{name}?around=me"):
            before = cpu_ms(pid)
            with connect(url) as link:
                times = sorted(read(link, token, target, its) for token in tokens)
            cells += f"{times[len(times) // 2]:>12.2f}{times[len(times) * 99 // 100]:>8.2f}"
            cells += f"{(cpu_ms(pid) - before) / len(times):>12.2f}"
        print(f"{len(its):>12,}  {name:14}{cells}", flush=True)


def measure_moves(url: str, tokens: list[str], scores: list[int], seconds: float) -> None:
    print(f"\nMoves of 1,000 players at 1 a second, in ms\n{'reads a second':>16}{'p50':>12}{'p99':>12}")
    for reading in (False, True):
        with connect(url) as link, subprocess.Popen(
            [
                BIN / "match3",
                "load",
                "--url",
                url,
                "--players",
                "1000",
                "--rate",
                "1",
                "--seconds",
                str(seconds),
                "--warm-up",
                "3",
                "--json",
            ],
            stdout=subprocess.PIPE,
        ) as load:
            start, reads = time.monotonic(), 0
            while reading and load.poll() is None:
                read(link, tokens[reads % len(tokens)], "bell?around=me", scores)
                reads += 1
                time.sleep(max(0, start + reads / READS_PER_SECOND_BESIDE_MOVES - time.monotonic()))
            moves = json.loads(load.communicate()[0])
        print(
            f"{reads / (time.monotonic() - start):>16.0f}{moves['p50_ms']:>12.2f}{moves['p99_ms']:>12.2f}", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--seconds", type=float, default=10, help="of moves, with and without readers; 0: skips them")
    args = parser.parse_args()
    print(
        f"\nLeaderboards, in ms for a page of 25 with the asker's own rank\n{'players':>12}  {'scores':14}"
        f"{'top p50':>12}{'p99':>8}{'server CPU':>12}{'around p50':>12}{'p99':>8}{'server CPU':>12}"
    )
    for players in args.players:
        with data_folder() as data:
            tokens, scores = fill(data, players)
            with Server(data) as server:
                measure_reads(server.url, server.process.pid, tokens, scores)
                if players == args.players[-1] and args.seconds > 0:
                    measure_moves(server.url, tokens, scores["bell"], args.seconds)


if __name__ == "__main__":
    main()
