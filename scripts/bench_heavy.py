#!/usr/bin/env python3
"""Measures how long the requests of very large accounts hold up other players' moves and reads, on both databases.

Simulated players play games of two moves, so every other move ends a game, and one more asks for its account again and
again. Each request is checked to have done all that it should by the time of its answer.
"""
from __future__ import annotations

import argparse
import gzip
import json
import sqlite3
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple
from urllib.parse import urlsplit

from big_accounts import (
    CHAMPION,
    FIRST_RIVAL,
    VETERAN,
    Sizes,
    id_of,
    last_game_of_veteran,
    level_ids,
    seeding_script,
    token_of,
)
from delaying_proxy import DelayingProxy
from latency_trials import NODE_FLAGS, outages, playing
from real_postgres import Postgres
from real_server import Server, data_folder, wait_until

MOST_MS_HELD_UP = 50
# Each has its next game by the time that its next move is due.
PLAYERS, MOVES_PER_SECOND = 20, 4
SECONDS_OF_NOTHING = 3
PAGES = 50


class Stage(NamedTuple):
    node: Server
    sizes: Sizes
    # Of a query that gives one number.
    number: Callable[[str], int]


@contextmanager
def seeded(sizes: Sizes, round_trip_ms: float | None) -> Iterator[Stage]:
    """On SQLite if there is no round trip."""
    with ExitStack() as parts:
        data, levels = parts.enter_context(data_folder()), Path(parts.enter_context(data_folder()))
        (levels / "campaign").mkdir()
        (levels / "two-moves.toml").write_text("moves = 2\n")
        for level in level_ids(sizes):
            (levels / f"campaign/{level}.toml").write_text("moves = 20\n")
        flags = ["--levels", str(levels), "--log-level", "error"]
        if round_trip_ms is not None:
            postgres = parts.enter_context(Postgres())
            proxy = parts.enter_context(DelayingProxy(postgres.url))
            flags += ["--database", proxy.url, *NODE_FLAGS]
        with Server(data, *flags):
            pass  # It has made the schema.
        script = seeding_script(sizes, round_trip_ms is not None)
        if round_trip_ms is None:
            database = parts.enter_context(closing(sqlite3.connect(f"{data}/match3.db")))
            database.executescript(f"PRAGMA cache_size = -500000; {script} PRAGMA wal_checkpoint(TRUNCATE);")
        else:
            command = ["psql", "-Xq", "-v", "ON_ERROR_STOP=1", postgres.url]
            subprocess.run(command, input=script + "VACUUM ANALYZE; CHECKPOINT;", text=True, check=True)
            proxy.set_round_trip(round_trip_ms)

        def number_of(sql: str) -> int:
            return int(database.execute(sql).fetchall()[0][0] if round_trip_ms is None else postgres.query(sql))

        yield Stage(parts.enter_context(Server(data, *flags)), sizes, number_of)


def ask(node: Server, player: int, path: str, method: str = "GET") -> bytes:
    """Gives the body as a browser gets it. Unpacking a large one would delay the thread that times reads."""
    with closing(HTTPConnection(urlsplit(node.url).netloc, timeout=60)) as link:
        headers = {"Authorization": f"Bearer {token_of(player)}", "Accept-Encoding": "gzip"}
        link.request(method, f"/api/v1/{path}", headers=headers)
        answer = link.getresponse()
        if answer.status != 200:
            sys.exit(f"bench: {method} {path} gave {answer.status}")
        return answer.read()


def unpacked(body: bytes) -> Any:
    return json.loads(gzip.decompress(body))


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


class Request(NamedTuple):
    title: str
    # Is given the answer to the request before.
    make: Callable[[Any], Any]
    # Is given its own.
    is_done: Callable[[Any], bool]


def requests_on(stage: Stage) -> list[Request]:
    node, sizes = stage.node, stage.sizes
    champion, best_game = id_of(CHAMPION), last_game_of_veteran(sizes)

    def has_all(body: bytes) -> bool:
        return sum("mine" in board for board in unpacked(body)["leaderboards"]) == sizes.levels

    def lists(count: int) -> list[bytes]:
        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(lambda _: ask(node, CHAMPION, "leaderboards"), range(count)))

    def champion_is(listed: bool) -> Callable[[Any], bool]:
        players = sizes.rivals_on_each_level + listed
        last = f"leaderboards/level.{level_ids(sizes)[-1]}"
        return lambda _: bool(node.admin(last)["leaderboard"]["players"] == players)

    def best_is(score: int) -> Callable[[Any], bool]:
        page = f"leaderboards/timed.all?around={id_of(VETERAN)}"
        return lambda _: bool(node.admin(page)["leaderboard"]["mine"]["score"] == score)

    def act(kind: str, **subject: str) -> Callable[[Any], Any]:
        body = {"kind": f"ACTION_KIND_{kind}", "by": "bench", "reason": "to measure", **subject}
        return lambda _: node.admin("actions", "POST", body)

    def undo(action: Any) -> Any:
        return node.admin(f"actions/{action['actionId']}/undo", "POST", {"by": "bench"})

    def are_left(table: str, rows: int) -> Callable[[Any], bool]:
        return lambda _: stage.number(f"SELECT count(*) FROM {table}") == rows

    return [
        Request("nothing", lambda _: time.sleep(SECONDS_OF_NOTHING), lambda _: True),
        Request("the end of a trial", lambda _: node.admin(f"players/{champion}/tokens", "POST"), champion_is(True)),
        Request("the list of leaderboards", lambda _: ask(node, CHAMPION, "leaderboards"), has_all),
        Request("four such lists at once", lambda _: lists(4), lambda bodies: all(map(has_all, bodies))),
        Request("the export", lambda _: ask(node, CHAMPION, "me/export"), has_all),
        Request("a ban", act("BAN", playerId=champion), champion_is(False)),
        Request("lifting it", undo, champion_is(True)),
        Request("hiding", act("HIDE", playerId=champion), champion_is(False)),
        Request("undoing that", undo, champion_is(True)),
        Request("a deletion, with the levels", lambda _: ask(node, CHAMPION, "me", "DELETE"), are_left("progress", 0)),
        Request("a void", act("VOID", gameId=id_of(best_game)), best_is(best_game - best_game // sizes.games)),
        Request("undoing that", undo, best_is(best_game)),
        Request(
            "a deletion, with the games",
            lambda _: ask(node, VETERAN, "me", "DELETE"),
            are_left("findings", best_game - sizes.games),
        ),
    ]


@contextmanager
def reading(node: Server) -> Iterator[list[float]]:
    times: list[float] = []
    over = threading.Event()

    def read() -> None:
        while not over.wait(0.01):
            times.append(timed(lambda: ask(node, FIRST_RIVAL, "me")))

    with ThreadPoolExecutor(1) as pool:
        reader = pool.submit(read)
        try:
            yield times
        finally:
            over.set()
        reader.result()


def measure(stage: Stage) -> bool:
    """Returns whether nobody was held up for too long. That is judged against the usual move and read."""
    node = stage.node
    for query in "", "?around=me":
        times = [timed(lambda: ask(node, FIRST_RIVAL, f"leaderboards/timed.all{query}")) for _ in range(PAGES)]
        print(f"A page{query} among {stage.sizes.entries_on_timed:,} entries: median {statistics.median(times):.1f} ms")
    print(f"{'in ms':30}{'takes':>10}{'usual move':>14}{'longest':>10}{'usual read':>14}{'longest':>10}")
    answer, usual, met = None, None, True
    for request in requests_on(stage):
        with playing(node, PLAYERS, MOVES_PER_SECOND, "two-moves") as moves:
            # Until all have settled into their pace.
            time.sleep(0.5)
            with reading(node) as reads:
                start = time.perf_counter()
                answer = request.make(answer)
                took = (time.perf_counter() - start) * 1000
                wait_until("the counts are folded", lambda: stage.number("SELECT count(*) FROM score_changes") == 0)
                time.sleep(0.3)
        if not request.is_done(answer):
            sys.exit(f"bench: {request.title} was answered, but not done")
        usual = usual or (moves["p50_ms"], statistics.median(reads))
        missed = max(moves["max_ms"] - usual[0], max(reads) - usual[1]) > MOST_MS_HELD_UP
        met = met and not missed
        print(
            f"{request.title:30}{took:>10,.0f}{moves['p50_ms']:>14.1f}{moves['max_ms']:>10.1f}"
            f"{statistics.median(reads):>14.1f}{max(reads):>10.1f}{'  MISSED' if missed else ''}",
            flush=True,
        )
    return met and outages(node) == 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench heavy", description=__doc__)
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgres"], help="only this one")
    parser.add_argument("--ms", type=float, default=5, help="the round trip to PostgreSQL")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of levels, games and entries")
    parser.add_argument("--rivals", type=int, default=50, help="other players on each level's leaderboard")
    parser.add_argument("--check", action="store_true", help="exit with 1 if somebody is held up for over 50 ms")
    args = parser.parse_args()
    sizes = Sizes(round(10_000 * args.scale), args.rivals, round(50_000 * args.scale), round(300_000 * args.scale))
    met = True
    for name, title, ms in ("sqlite", "SQLite", None), ("postgres", f"PostgreSQL, {args.ms:g} ms away", args.ms):
        if args.database in (None, name):
            print(f"\n{title}: accounts with {sizes.levels:,} levels won, and with {sizes.games:,} games", flush=True)
            with seeded(sizes, ms) as stage:
                met = measure(stage) and met
    if args.check and not met:
        sys.exit("bench: an aim was missed")


if __name__ == "__main__":
    main()
