"""Measures a node on PostgreSQL beside one on SQLite, the cost of relaying, and how long failures hold players up."""
from __future__ import annotations

import signal
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Callable, Iterator

from bench_scale import DUELISTS, LONG_DUELS, SECONDS_WITH_FOLDS, SHORT_LEVEL
from measuring import CORES, FLAT_OUT, PACED, Contenders, Figures, compare, per_move, running
from real_cluster import Cluster, Crowd, balancer
from real_postgres import Postgres
from real_server import Server, data_folder, wait_until

PLAYERS = 5000
SHORT_GAMES = ["--level", "short"]


@contextmanager
def playing(on_postgres: bool, pace: list[object]) -> Iterator[tuple[Server, Postgres | None]]:
    """The node and the database share the first core."""
    with ExitStack() as parts:
        postgres = parts.enter_context(Postgres(core=CORES[0])) if on_postgres else None
        flags = ["--database", postgres.url] if postgres else []
        data, levels = parts.enter_context(data_folder()), parts.enter_context(data_folder())
        Path(levels, "short.toml").write_text(SHORT_LEVEL)
        node = parts.enter_context(Server(data, "--levels", levels, *flags, core=CORES[0]))
        parts.enter_context(running("load", "--url", node.url, *pace, "--seconds", 3600))
        wait_until("moves are made", lambda: node.metric("match3_moves_total") > 0)
        yield node, postgres


def solo(on_postgres: bool, pace: list[object], seconds: float) -> Figures:
    with playing(on_postgres, pace) as (node, postgres):
        return per_move(
            [node],
            seconds,
            database_us_per_move=lambda: postgres.cpu_seconds() * 1e6 if postgres else 0,
            commits_per_move=lambda: node.metric("match3_commits_total"),
            wal_bytes_per_move=lambda: float(postgres.query("SELECT pg_current_wal_lsn() - '0/0'") if postgres else 0),
        )


def duels(mixed: bool, seconds: float) -> Figures:
    """Half of the players are at each of two nodes: by a balancer's turns, or in two groups that queue in turn."""
    with ExitStack() as parts:
        postgres = parts.enter_context(Postgres(core=CORES[0]))
        data = parts.enter_context(data_folder())
        nodes = [
            parts.enter_context(
                Server(data, "--database", postgres.url, "--drain-seconds", "0", *LONG_DUELS, core=CORES[0])
            )
            for _ in range(2)
        ]

        def total(metric: str) -> float:
            return sum(node.metric(metric) for node in nodes)

        wait_until("the nodes hear each other", lambda: total("match3_nodes") == 4)
        urls = [parts.enter_context(balancer(nodes, DUELISTS, CORES[1]))] if mixed else [node.url for node in nodes]
        group = DUELISTS // len(urls)
        for count, url in enumerate(urls, 1):
            parts.enter_context(running("bot", "--url", url, "--mode", "duel", "--players", group))
            wait_until("all duel", lambda: total("match3_seated_players") >= count * group)
        figures = per_move(nodes, seconds, relayed_share=lambda: total("match3_relayed_moves_total"))
    return figures


def rolling_restart(cluster: Cluster) -> None:
    for node in cluster.nodes:
        cluster.restart(node)


def kill(cluster: Cluster) -> float:
    victim = cluster.nodes[1]
    game = cluster.leave_a_clock_running(victim)
    owner = cluster.owner_of(game)
    victim.stop(signal.SIGKILL)
    seconds = wait_until("the game has a new owner", lambda: cluster.owner_of(game) not in ("", owner))
    wait_until("all play on the others", lambda: cluster.total("match3_seated_players", victim) >= PLAYERS)
    victim.start()
    return seconds


def freeze(cluster: Cluster) -> None:
    victim = cluster.nodes[1]
    victim.process.send_signal(signal.SIGSTOP)
    wait_until("all play on the others", lambda: cluster.total("match3_seated_players", victim) >= PLAYERS)
    victim.process.send_signal(signal.SIGCONT)


def restart_database(cluster: Cluster) -> None:
    cluster.postgres.stop()
    cluster.postgres.start()
    cluster.wait_until_whole()


def measure_failures() -> None:
    print(
        f"\n{PLAYERS:,} players on three nodes behind HAProxy, all on this machine's cores\n{'':24}"
        f"{'longest answer, s':>20}{'reconnects':>12}{'lost':>8}{'doubled':>10}{'unattended game loaded, s':>28}"
    )
    failures: dict[str, Callable[[Cluster], float | None]] = {
        "rolling restart": rolling_restart,
        "kill -9": kill,
        "SIGSTOP": freeze,
        "PostgreSQL restarts": restart_database,
    }
    for name, fail in failures.items():
        with Cluster(PLAYERS) as cluster, Crowd(cluster) as crowd:
            loaded = fail(cluster)
        if any(report["status"] != 0 for report in crowd.reports):
            raise RuntimeError(f"the players report a fault: {crowd.reports}")
        solo = crowd.solo
        print(
            f"{name:24}{solo['max_ms'] / 1000:>20.2f}{solo['reconnects']:>12}{solo['lost_moves']:>8}"
            f"{solo['doubled_moves']:>10}" + (f"{loaded:>28.1f}" if loaded else ""),
            flush=True,
        )


def main(rounds: int, seconds: float) -> None:
    def compare_databases(title: str, pace: list[object], length: float, times: int) -> None:
        databases: Contenders = {
            "SQLite": lambda: solo(False, pace, length),
            "PostgreSQL": lambda: solo(True, pace, length),
        }
        compare(
            title,
            databases,
            ["cpu_us_per_move", "database_us_per_move", "moves_per_s", "commits_per_move", "wal_bytes_per_move"],
            times,
        )

    compare_databases("5,000 players at 1 move a second", PACED, seconds, rounds)
    compare_databases("200 players flat out", FLAT_OUT, seconds, rounds)
    compare_databases("200 players flat out in games of 20 moves", [*FLAT_OUT, *SHORT_GAMES], seconds, rounds)
    compare_databases(
        f"5,000 players at 1 move a second in games of 20 moves, for {SECONDS_WITH_FOLDS} s",
        [*PACED, *SHORT_GAMES],
        SECONDS_WITH_FOLDS,
        1,
    )

    apart, mixed = compare(
        f"{DUELISTS:,} players in duels on two nodes",
        {
            "each duel on one node": lambda: duels(False, seconds),
            "paired across nodes": lambda: duels(True, seconds),
        },
        ["cpu_us_per_move", "relayed_share", "moves_per_s"],
        rounds,
    ).values()
    # In a duel across nodes, every other move comes through the relay, and every update goes through it.
    across = 2 * (mixed["relayed_share"] - apart["relayed_share"])
    if across > 0:
        extra = (mixed["cpu_us_per_move"] - apart["cpu_us_per_move"]) / across
        print(f"A relay adds {extra:.1f} us to each move of a duel across nodes, on both nodes together.")
    measure_failures()
