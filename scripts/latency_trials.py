"""What a node does with its PostgreSQL some milliseconds away, for the benchmark and for the tests."""
from __future__ import annotations

import json
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Iterator

from bench_scale import SHORT_LEVEL
from delaying_proxy import DelayingProxy
from measuring import Figures
from real_postgres import Postgres
from real_server import BIN, Server, data_folder, wait_until

MAX_SECONDS_OF_PLAY = 600
ABANDONED_AFTER_MS = 30 * 86_400_000
# With no bot on offer, those who queue can only meet each other.
NODE_FLAGS = ["--bot-wait-seconds", "0", "--max-connections", "10000"]


class FarDatabase:
    """An empty PostgreSQL behind a delaying proxy, and nodes on it, inside a `with`."""

    def __enter__(self) -> FarDatabase:
        with ExitStack() as parts:
            self.postgres = parts.enter_context(Postgres())
            self.proxy = parts.enter_context(DelayingProxy(self.postgres.url))
            self.data, self.levels = parts.enter_context(data_folder()), parts.enter_context(data_folder())
            Path(self.levels, "short.toml").write_text(SHORT_LEVEL)
            self.parts = parts.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.parts.close()

    def start_node(self) -> Server:
        node = Server(self.data, "--database", self.proxy.url, "--levels", self.levels, *NODE_FLAGS)
        node.start()
        self.parts.callback(node.stop, signal.SIGKILL)
        return node


def start_players(node: Server, *arguments: object) -> subprocess.Popen[str]:
    command = [BIN / "match3", *arguments, "--url", node.url, "--json"]
    return subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)


def report_of(players: subprocess.Popen[str]) -> Figures:
    report = players.communicate()[0]
    if players.returncode != 0:
        raise RuntimeError(f"the players report a fault: {report}")
    return dict(json.loads(report))


@contextmanager
def playing(node: Server, players: int, rate: float, level: str = "classic") -> Iterator[Figures]:
    """They play while the `with` lasts, and their report is filled in after it."""
    report: Figures = {}
    pace = ["--players", players, "--rate", rate, "--level", level, "--sleep"]
    with start_players(node, "load", *pace, "--warm-up", 0, "--seconds", MAX_SECONDS_OF_PLAY) as load:
        try:
            before = node.metric("match3_moves_total")
            wait_until("all play", lambda: node.metric("match3_moves_total") >= before + players)
            yield report
            load.send_signal(signal.SIGINT)
            report |= report_of(load)
        finally:
            load.kill()


def outages(node: Server) -> float:
    return node.metric("match3_stalls_total") + node.metric("match3_failed_commits_total")


def duels(round_trip_ms: float, players: int) -> Figures:
    """All queue at the same moment. Each duel ends after a few moves, while later ones are still being made."""
    with FarDatabase() as far:
        node = far.start_node()
        far.proxy.set_round_trip(round_trip_ms)
        order = ["--mode", "duel", "--players", players, "--together", "--resign-after", 2]
        report = report_of(start_players(node, "bot", *order))
        return {
            "last_game_s": report["wait_ms"] / 1000,
            "without_game": players - report["games"],
            "dropped": report["reconnects"],
            "void_games": report["void_games"],
            "outages": outages(node),
        }


def restart(round_trip_ms: float, players: int) -> Figures:
    """The only node is stopped and started again. The time runs from that start until all are at their games."""
    with FarDatabase() as far:
        node = far.start_node()
        with playing(node, players, 1) as report:
            far.proxy.set_round_trip(round_trip_ms)
            node.stop()
            start = time.monotonic()
            node.start()
            ready = time.monotonic() - start
            wait_until("all are back", lambda: node.metric("match3_seated_players") >= players)
            back = time.monotonic() - start
        return {
            "all_back_s": back,
            "listening_s": ready,
            "longest_move_s": report["max_ms"] / 1000,
            "dropped_again": report["reconnects"] - players,
            "outages": outages(node),
        }


def moves(round_trip_ms: float, players: int, seconds: float = 10, level: str = "short") -> Figures:
    """Flat out. In games of 20 moves, the wait for the next game counts as a part of its first move."""
    with FarDatabase() as far:
        node = far.start_node()
        far.proxy.set_round_trip(round_trip_ms)
        pace = ["--players", players, "--flat-out", "--sleep"]
        report = report_of(start_players(node, "load", *pace, "--level", level, "--seconds", seconds))
        figures = {name: report[name] for name in ("p50_ms", "p99_ms", "moves_per_s", "games")}
        return figures | {"dropped": report["reconnects"], "outages": outages(node)}


def sweep(round_trip_ms: float, games: int) -> Figures:
    """A node sweeps as soon as it becomes the leader. So somebody plays on a second node, and then the first leaves."""
    with FarDatabase() as far:
        first = far.start_node()
        report_of(start_players(first, "load", "--players", games, "--rate", 1, "--seconds", 0.5, "--sleep"))
        # This releases the games, and the sweep of the next start finds them too young.
        first.stop()
        first.start()
        wait_until("the first leads", lambda: first.metric("match3_leads"))
        second = far.start_node()
        wait_until("the nodes hear each other", lambda: second.metric("match3_nodes") == 2)
        far.postgres.query(f"UPDATE games SET touched_ms = touched_ms - 2 * {ABANDONED_AFTER_MS}")
        far.proxy.set_round_trip(round_trip_ms)
        with playing(second, 1, 20) as report:
            first.process.terminate()
            seconds = wait_until("all are swept", lambda: second.metric("match3_games_ended_total") >= games)
        return {
            "held_up_ms": report["max_ms"] - round_trip_ms,
            "longest_move_ms": report["max_ms"],
            "sweep_s": seconds,
            "dropped": report["reconnects"],
            "outages": outages(second),
        }
