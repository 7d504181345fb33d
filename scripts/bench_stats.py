#!/usr/bin/env python3
"""Measures the pages of statistics through a real server on 127.0.0.1, beside working the figures out when asked.

Bots play some real games. Those are copied in the database, with their replays, to simulated players who go through a
campaign over 90 days. The server then counts all of them as it does after an upgrade. A page's time is that of all its
requests, one after another. The pages' figures are checked against the plain query.
"""
from __future__ import annotations

import argparse
import json
import random
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any, Callable, Iterator

from real_server import BIN, Server, data_folder

MAX_MS_PER_PAGE = 200
REAL_GAMES = 200
DAYS = 90
DAY_MS = 86_400_000
WON = 1
LEVEL = '''colors = 5
moves = 16
goal = { jelly = true }
board = """
? ?  ?  ?  ?  ?  ?  ?
? ?  ?  ?  ?  ?  ?  ?
? ?  ?~ ?~ ?~ ?~ ?  ?
? ?~ ?~ ?~ ?~ ?~ ?~ ?
? ?~ ?~ ?~ ?~ ?~ ?~ ?
? ?  ?~ ?~ ?~ ?~ ?  ?
? ?  ?  ?  ?  ?  ?  ?
X2 ? ?  ?  ?  ?  ?  X2
"""
'''
PLAIN_QUERY = (
    "SELECT g.level, count(DISTINCT s.player), count(*), sum(s.verdict = 1) "
    "FROM games g JOIN seats s ON s.game = g.number WHERE g.mode = ? GROUP BY g.level"
)


def write_game(folder: Path, levels: int) -> None:
    (folder / "levels").mkdir(parents=True)
    ids = [f"level-{place}" for place in range(1, levels + 1)]
    for level in ids:
        (folder / "levels" / f"{level}.toml").write_text(LEVEL)
    # The players who move beside the counting practice on this one.
    (folder / "levels/classic.toml").write_text("colors = 6\n")
    campaign = f'[[chapters]]\nname = "All"\nlevels = {json.dumps(ids)}\n'
    (folder / "game.toml").write_text(f'name = "Bench"\n{campaign}[practice]\nlevels = ["classic"]\n')


def careers(real: list[tuple[int, int]], levels: int, count: int) -> Iterator[tuple[bytes, str, int, int]]:
    """Gives each copy's player, level, time and original. A player goes on after a win, and may stop after any game."""
    chance = random.Random(1)
    now = int(time.time() * 1000)
    while True:
        player, place, at = chance.randbytes(16), 1, now - chance.randrange(DAYS * DAY_MS)
        stays = 0.999 if chance.random() < 0.05 else 0.93
        while place <= levels and at < now:
            if count == 0:
                return
            original, verdict = chance.choice(real)
            yield player, f"level-{place}", at, original
            count -= 1
            place += verdict == WON
            at += DAY_MS if chance.random() < 0.06 else 120_000
            if chance.random() > stays:
                break


def copy_games(data: str, levels: int, games: int) -> None:
    with closing(sqlite3.connect(f"{data}/match3.db")) as database, database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        real = database.execute("SELECT game, verdict FROM seats").fetchall()
        if len({verdict for _, verdict in real}) < 2:
            sys.exit("bench: the bots must both win and lose")
        database.execute("CREATE TEMP TABLE copies (number INTEGER PRIMARY KEY, player, level, time_ms, original)")
        copies = sorted(careers(real, levels, games - len(real)), key=lambda copy: copy[2])
        numbered = ((number, *copy) for number, copy in enumerate(copies, len(real) + 1))
        database.executemany("INSERT INTO copies VALUES (?, ?, ?, ?, ?)", numbered)
        database.executescript(
            """
            INSERT INTO players (id, created_ms) SELECT player, min(time_ms) FROM copies GROUP BY player;
            INSERT INTO games (number, id, mode, level, level_hash, rules_version, record_format, created_ms,
                               touched_ms, ended_ms, end_reason, watchable, record)
                SELECT c.number, randomblob(16), mode, c.level, level_hash, rules_version, record_format, time_ms,
                       time_ms, time_ms, end_reason, 0, record FROM copies c JOIN games g ON g.number = c.original;
            INSERT INTO seats (game, seat, player, verdict, score, moves, stars, place, ranked)
                SELECT c.number, 0, c.player, verdict, score, moves, stars, place, 0
                FROM copies c JOIN seats s ON s.game = c.original;
            INSERT INTO replays SELECT c.number, bytes FROM copies c JOIN replays r ON r.game = c.original;
            UPDATE counted SET old_games = (SELECT max(number) FROM games);
            """
        )


def all_levels(server: Server) -> list[Any]:
    levels, after = [], ""
    while True:
        page = server.admin(f"level-stats?after={after}")
        levels += page["levels"]
        if not (after := page["next"]):
            return levels


def times_ms(work: Callable[[], object], rounds: int) -> list[float]:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return times


def move_p99_ms(server: Server, seconds: float) -> float:
    pace = ["--players", "1000", "--rate", "1", "--seconds", str(seconds), "--warm-up", "3", "--json"]
    return float(json.loads(subprocess.check_output([BIN / "match3", "load", "--url", server.url, *pace]))["p99_ms"])


def count_all(server: Server, games: int, seconds: float) -> None:
    def is_counting() -> bool:
        return bool(server.admin("daily-stats?days=1")["catchingUp"])

    start = time.monotonic()
    beside_counting = move_p99_ms(server, seconds) if seconds > 0 else None
    overlapped = is_counting()
    while is_counting():
        time.sleep(0.2)
    took = time.monotonic() - start
    print(f"\nCounting {games:,} stored games took {'' if overlapped else 'at most '}{took:.1f} s")
    if beside_counting is not None and overlapped:
        after = move_p99_ms(server, seconds)
        print(f"Moves of 1,000 players, p99: {beside_counting:.2f} ms meanwhile, {after:.2f} ms after")


def measure_pages(server: Server, rounds: int) -> bool:
    """Returns whether all were quick enough."""
    pages: dict[str, Callable[[], object]] = {
        "all levels": lambda: all_levels(server),
        "the most played level": lambda: server.admin("level-stats/level-1"),
        "a year of days": lambda: server.admin("daily-stats?days=366"),
    }
    print(f"\n{'Page, in ms':44}{'median':>10}{'slowest':>10}")
    slowest = 0.0
    for name, read in pages.items():
        times = times_ms(read, rounds)
        slowest = max(slowest, *times)
        print(f"{name:44}{statistics.median(times):>10.1f}{max(times):>10.1f}", flush=True)
    return slowest <= MAX_MS_PER_PAGE


def compare_with_plain_query(server: Server) -> None:
    with closing(sqlite3.connect(f"file:{server.data}/match3.db?mode=ro", uri=True)) as database:
        campaign = database.execute("SELECT mode FROM games WHERE number = 1").fetchone()
        start = time.perf_counter()
        plain = set(database.execute(PLAIN_QUERY, campaign))
        print(f"{'players, games and wins by a plain query':44}{(time.perf_counter() - start) * 1000:>10.1f}")
    shown = {
        (each["level"], each["players"], each["games"], each["wins"]) for each in all_levels(server) if each["games"]
    }
    if shown != plain:
        sys.exit(f"bench: the page and the query disagree, as in {sorted(shown ^ plain)[:4]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--levels", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=20, help="for each page")
    parser.add_argument("--seconds", type=float, default=10, help="of moves, while it counts and after; 0: skips them")
    args = parser.parse_args()
    with data_folder() as data:
        write_game(Path(data, "game"), args.levels)
        flags = ["--game", f"{data}/game", "--detection", "off"]
        with Server(data, *flags) as server:
            many = ["--players", "20", "--games", str(REAL_GAMES // 20), "--level", "level-1"]
            bots = [str(BIN / "match3"), "bot", "--url", server.url, "--mode", "campaign", *many]
            subprocess.run(bots, check=True, stdout=subprocess.DEVNULL)
        copy_games(data, args.levels, max(args.games, REAL_GAMES))
        with Server(data, *flags) as server:
            count_all(server, args.games, args.seconds)
            quick = measure_pages(server, args.rounds)
            compare_with_plain_query(server)
    if not quick:
        sys.exit(f"bench: a page took more than {MAX_MS_PER_PAGE} ms")


if __name__ == "__main__":
    main()
