"""Measures how the rate of results grows with the number of writers on one PostgreSQL."""
from __future__ import annotations

import json
import os
import statistics
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Callable, Iterator

from delaying_proxy import DelayingProxy
from real_postgres import Postgres, Standby
from real_server import BIN, Server, data_folder, wait_until

WRITERS = [1, 2, 4, 8, 16]
EVENTS_PER_COMMIT = 8
NODES = [1, 2, 4]
PLAYERS_PER_NODE = 50
WARM_UP_SECONDS = 2
# The round trips in ms: from the writers to the database, and from there to a synchronous standby.
PLACES = {"on loopback": (0, None), "5 ms away": (5, None), "5 ms away, standby at 2 ms": (5, 2)}


@contextmanager
def database(round_trip_ms: int, standby_ms: int | None) -> Iterator[Callable[[], str]]:
    """Gives a function that empties the database and returns its URL."""
    with ExitStack() as parts:
        postgres = parts.enter_context(Postgres())
        if standby_ms is not None:
            standby = parts.enter_context(Standby(postgres, synchronous=True))
            link = parts.enter_context(DelayingProxy(postgres.url, standby_ms))
            before = standby.status("pid")
            standby.set("primary_conninfo", f"{link.url}?application_name={standby.name}")
            wait_until("the standby follows by the proxy", lambda: standby.status("pid") not in ("", before))
        url = parts.enter_context(DelayingProxy(postgres.url, round_trip_ms)).url if round_trip_ms else postgres.url

        def empty() -> str:
            postgres.query("SET client_min_messages = warning; DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            return url

        yield empty


def events_per_s(url: str, way: str, writers: int, seconds: float) -> float:
    command = [BIN / "match3-feed-writers", way, writers, EVENTS_PER_COMMIT, seconds]
    report = subprocess.check_output(list(map(str, command)), env={**os.environ, "MATCH3_TEST_POSTGRES": url})
    return float(json.loads(report)["events_per_s"])


def games_per_s(url: str, build: Path, count: int, seconds: float) -> float:
    with ExitStack() as parts:
        data, levels = parts.enter_context(data_folder()), parts.enter_context(data_folder())
        Path(levels, "one-move.toml").write_text("moves = 1")
        nodes = [Server(data, "--database", url, "--levels", levels, "--drain-seconds", "0") for _ in range(count)]
        for node in nodes:
            node.program = build / "match3-server"
            parts.enter_context(node)
        for node in nodes:
            load = f"load --url {node.url} --level one-move --players {PLAYERS_PER_NODE} --flat-out --seconds 600"
            parts.callback(parts.enter_context(subprocess.Popen([BIN / "match3", *load.split()])).kill)

        def ended() -> list[float]:
            return [node.metric("match3_games_ended_total") for node in nodes]

        wait_until("games end on every node", lambda: all(ended()))
        time.sleep(WARM_UP_SECONDS)
        start, before = time.monotonic(), sum(ended())
        time.sleep(seconds)
        rate = (sum(ended()) - before) / (time.monotonic() - start)
    return rate


def print_table(title: str, counts: list[int], rows: dict[str, Callable[[str, int], float]], rounds: int) -> None:
    """Each row is a function of the database's URL and the count. They take turns."""
    print(f"\n{title}\n{'':46}" + "".join(f"{count:>9}" for count in counts), flush=True)
    for place, distances in PLACES.items():
        rates: dict[str, dict[int, list[float]]] = {name: {count: [] for count in counts} for name in rows}
        with database(*distances) as empty:
            for count in counts * rounds:
                for name, measure in rows.items():
                    rates[name][count].append(measure(empty(), count))
        for name, runs in rates.items():
            medians = "".join(f"{statistics.median(each):>9,.0f}" for each in runs.values())
            print(f"{place:30}{name:16}{medians}", flush=True)


def main(rounds: int, seconds: float, builds: dict[str, Path]) -> None:
    def writing(way: str) -> Callable[[str, int], float]:
        return lambda url, writers: events_per_s(url, way, writers, seconds / 5)

    def playing(build: Path) -> Callable[[str, int], float]:
        return lambda url, nodes: games_per_s(url, build, nodes, seconds / 2)

    print_table(
        f"Events a second through the feed alone, {EVENTS_PER_COMMIT} in each commit, by the number of writers",
        WRITERS,
        {"under one lock": writing("locked"), "match3": writing("waiting")},
        rounds,
    )
    print_table(
        f"Finished games of one move a second, by the number of nodes, each with {PLAYERS_PER_NODE} players flat out",
        NODES,
        {name: playing(build) for name, build in builds.items()},
        rounds,
    )
