#!/usr/bin/env python3
"""Measures the closing of a large tournament, and what it does to other players' moves, on both databases.

The entries are written straight into the database, with random ids. Simulated players play throughout. Their moves are
timed while nothing else happens, and then from the tournament's end until it has been paid out.
"""
from __future__ import annotations

import argparse
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Callable, Iterator

from delaying_proxy import DelayingProxy
from latency_trials import NODE_FLAGS, outages, playing
from real_postgres import Postgres
from real_server import Server, data_folder, wait_until

MOST_SECONDS, MOST_TIMES_THE_USUAL = 60, 2
PLAYERS, MOVES_PER_SECOND = 100, 5
GROUP_SIZE, WINNERS_IN_A_GROUP, FIRST_PRIZE, OTHER_PRIZE = 50, 10, 100, 20
CUP = "competitions/tournament.cup.1"
GAME = f"""
name = "Bench"
chapters = [{{ name = "All", levels = ["first"] }}]
practice.levels = ["open"]
items.coins.start = 0

[tournaments.cup]
name = "Cup"
starts = 2020-01-01
every = "10 years"
levels = ["open"]
timed = true
prizes = [
  {{ top = 1, gives = {{ coins = {FIRST_PRIZE} }} }},
  {{ top = {WINNERS_IN_A_GROUP}, gives = {{ coins = {OTHER_PRIZE} }} }},
]
"""


def seeding_script(entries: int, postgres: bool) -> str:
    random_id = "uuid_send(gen_random_uuid())" if postgres else "randomblob(16)"
    return f"""
    INSERT INTO players (id, created_ms) SELECT {random_id}, n FROM
        (WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n + 1 < {entries})
         SELECT n FROM up) AS numbers;
    INSERT INTO competition_entries (competition, player, band, arrival, score, achieved_ms, games)
        SELECT 1, id, 1, created_ms, 1 + created_ms * 7919 % 6000, created_ms, 1 FROM players ORDER BY created_ms;
    """


@contextmanager
def seeded(entries: int, round_trip_ms: float | None) -> Iterator[tuple[Server, Callable[[str], int]]]:
    """On SQLite if there is no round trip. It also gives a way to run a query for one number."""
    with ExitStack() as parts:
        data, game = parts.enter_context(data_folder()), Path(parts.enter_context(data_folder()))
        (game / "levels").mkdir()
        (game / "levels/first.toml").write_text("moves = 5")
        (game / "levels/open.toml").write_text("")
        (game / "game.toml").write_text(GAME)
        flags = ["--game", str(game), "--log-level", "error"]
        if round_trip_ms is not None:
            postgres = parts.enter_context(Postgres())
            proxy = parts.enter_context(DelayingProxy(postgres.url))
            flags += ["--database", proxy.url, *NODE_FLAGS]
        with Server(data, *flags) as first:
            wait_until("it opens", lambda: "STAGE_OPEN" in str(first.admin("competitions")))
        script = seeding_script(entries, round_trip_ms is not None)
        if round_trip_ms is None:
            database = parts.enter_context(closing(sqlite3.connect(f"{data}/match3.db")))
            database.executescript(f"{script} PRAGMA wal_checkpoint(TRUNCATE);")
        else:
            command = ["psql", "-Xq", "-v", "ON_ERROR_STOP=1", postgres.url]
            subprocess.run(command, input=script + "VACUUM ANALYZE; CHECKPOINT;", text=True, check=True)
            proxy.set_round_trip(round_trip_ms)

        def number_of(sql: str) -> int:
            return int(database.execute(sql).fetchall()[0][0] if round_trip_ms is None else postgres.query(sql))

        yield parts.enter_context(Server(data, *flags)), number_of


def measure(node: Server, number_of: Callable[[str], int], groups: int, seconds: float) -> bool:
    """Returns whether both aims were met."""
    with playing(node, PLAYERS, MOVES_PER_SECOND, "open") as usual:
        time.sleep(seconds)
    feed = "events?limit=1000&after=" + node.admin("events?limit=1000")["cursor"]
    with playing(node, PLAYERS, MOVES_PER_SECOND, "open") as meanwhile:
        node.admin(f"{CUP}/end", "POST")
        took = wait_until("it is paid out", lambda: "competitionEnded" in str(node.admin(feed)))
    due = groups * (FIRST_PRIZE + (WINNERS_IN_A_GROUP - 1) * OTHER_PRIZE)
    paid = number_of("SELECT sum(balance) FROM balances")
    told = number_of("SELECT count(*) FROM inbox")
    if (paid, told) != (due, groups * GROUP_SIZE):
        sys.exit(f"bench: {paid} coins of {due} were paid, and {told} players were told")
    times = meanwhile["p99_ms"] / usual["p99_ms"]
    met = took < MOST_SECONDS and times <= MOST_TIMES_THE_USUAL and outages(node) == 0
    print(f"{'moves, in ms':20}{'median':>10}{'99th':>10}{'longest':>10}")
    for title, moves in ("usually", usual), ("during the payout", meanwhile):
        print(f"{title:20}{moves['p50_ms']:>10.1f}{moves['p99_ms']:>10.1f}{moves['max_ms']:>10.1f}")
    print(f"It took {took:.1f} s, with the 99th percentile {times:.2f} times the usual{'' if met else '  MISSED'}")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench payout", description=__doc__)
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgres"], help="only this one")
    parser.add_argument("--entries", type=int, default=100_000, help="rounded down to whole groups")
    parser.add_argument("--ms", type=float, default=5, help="the round trip to PostgreSQL")
    parser.add_argument("--seconds", type=float, default=20, help="for which the usual moves are timed")
    parser.add_argument("--check", action="store_true", help="exit with 1 if an aim is missed")
    args = parser.parse_args()
    groups = max(args.entries // GROUP_SIZE, 1)
    met = True
    for name, title, ms in ("sqlite", "SQLite", None), ("postgres", f"PostgreSQL, {args.ms:g} ms away", args.ms):
        if args.database in (None, name):
            print(f"\n{title}: closing a tournament of {groups * GROUP_SIZE:,} entries", flush=True)
            with seeded(groups * GROUP_SIZE, ms) as (node, number_of):
                met = measure(node, number_of, groups, args.seconds) and met
    if args.check and not met:
        sys.exit("bench: an aim was missed")


if __name__ == "__main__":
    main()
