"""Two nodes with players, whose PostgreSQL fails over to a synchronous standby, for the benchmark and for the tests."""
from __future__ import annotations

import signal
import time
from contextlib import ExitStack
from typing import Callable

from delaying_proxy import DelayingProxy, moved
from latency_trials import NODE_FLAGS, playing, report_of, start_players
from measuring import Figures
from real_postgres import Postgres, Standby
from real_server import Server, data_folder, wait_until

MOVES_A_SECOND = 4


def fail_over(fail: Callable[[Postgres], None], round_trip_ms: float, players: int) -> Figures:
    """The old primary stays first in the nodes' URL. A ranked game ends before the failover, and another after it."""
    with ExitStack() as parts:
        primary = parts.enter_context(Postgres())
        standby = parts.enter_context(Standby(primary, synchronous=True))
        proxies = [parts.enter_context(DelayingProxy(each.url, round_trip_ms)) for each in (primary, standby)]
        url = moved(primary.url, *(proxy.port for proxy in proxies))
        data = parts.enter_context(data_folder())
        nodes = [Server(data, "--database", url, *NODE_FLAGS) for _ in range(2)]
        for node in nodes:
            node.start()
            parts.callback(node.stop, signal.SIGKILL)
        each = players // len(nodes)

        def finish_a_game() -> None:
            report_of(start_players(nodes[0], "bot", "--mode", "daily", "--resign-after", 2))

        def finished(cursor: str) -> int:
            return sum(
                "gameFinished" in event for event in nodes[1].admin(f"events?limit=1000&after={cursor}")["events"]
            )

        finish_a_game()
        wait_until("the feed has the game", lambda: finished(""))
        cursor = nodes[1].admin("events")["cursor"]
        with playing(nodes[0], each, MOVES_A_SECOND) as first, playing(nodes[1], each, MOVES_A_SECOND) as second:
            fail(primary)
            standby.promote()
            start = time.monotonic()
            moves = {node: node.metric("match3_moves_total") for node in nodes}

            def plays(node: Server) -> bool:
                seated = node.metric("match3_seated_players") >= each
                return seated and node.metric("match3_moves_total") > moves[node] + each

            wait_until("all play again", lambda: all(map(plays, nodes)))
            seconds = time.monotonic() - start
        finish_a_game()
        wait_until("the old cursor leads to the new game", lambda: finished(cursor))
        figures: Figures = {
            "playing_again_s": seconds,
            "lost_moves": first["lost_moves"] + second["lost_moves"],
            "lost_results": 2 - finished(""),
            "void_games": int(standby.query("SELECT count(*) FROM games WHERE void_reason IS NOT NULL")),
            "restores": sum(
                "restored" in event for event in nodes[0].admin(f"events?limit=1000&after={cursor}")["events"]
            ),
        }
    return figures


def hang(round_trip_ms: float, players: int) -> Figures:
    return fail_over(Postgres.freeze, round_trip_ms, players)


def fence(round_trip_ms: float, players: int) -> Figures:
    return fail_over(Postgres.fence, round_trip_ms, players)


def crash(round_trip_ms: float, players: int) -> Figures:
    return fail_over(Postgres.crash, round_trip_ms, players)
