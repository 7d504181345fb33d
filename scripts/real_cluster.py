"""Three real nodes on a real PostgreSQL behind HAProxy, all on 127.0.0.1, and a crowd of simulated players."""
from __future__ import annotations

import json
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Iterator
from urllib.parse import urlsplit

from real_postgres import Postgres, free_port
from real_server import BIN, Server, data_folder, fetch, on_core, wait_until

# One missed turn forfeits a duel, so time that a player was robbed of shows in its ending.
TURN_SECONDS = 10
GAME_FLAGS = [
    "--race-seconds",
    "10",
    "--duel-rounds",
    "3",
    "--duel-turn-seconds",
    str(TURN_SECONDS),
    "--duel-missed-turns",
    "1",
    "--timed-seconds",
    "20",
]

BALANCER = """
global
    maxconn {connections}
    nbthread 1
defaults
    mode http
    timeout connect 1s
    timeout client 120s
    timeout server 120s
    option redispatch 1
listen players
    bind 127.0.0.1:{port}
    balance roundrobin
    option httpchk GET /readyz
    default-server check inter 500ms fall 2 rise 1
"""


@contextmanager
def balancer(nodes: list[Server], players: int, core: int | None = None) -> Iterator[str]:
    """Round-robin HAProxy before nodes that are ready. Yields its URL."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with data_folder() as folder:
        config = Path(folder, "haproxy.cfg")
        config.write_text(
            BALANCER.format(port=port, connections=players * 3 // 2 + 200)
            + "".join(f"    server node{number} {urlsplit(node.url).netloc}\n" for number, node in enumerate(nodes))
        )
        with Path(folder, "log").open("ab") as log, subprocess.Popen(
            ["/usr/sbin/haproxy", "-q", "-db", "-f", config], stderr=log, preexec_fn=on_core(core)
        ) as haproxy:
            try:
                wait_until("the balancer is up", lambda: answers(url + "/readyz"))
                yield url
            finally:
                haproxy.kill()


class Cluster(ExitStack):
    """It runs inside a `with`. Its nodes start at the same moment, on an empty database."""

    def __init__(self, players: int) -> None:
        super().__init__()
        self.players = players

    def __enter__(self) -> Cluster:
        with ExitStack() as parts:
            self.postgres = parts.enter_context(Postgres())
            data = parts.enter_context(data_folder())
            self.log = Path(data, "log")
            log = parts.enter_context(self.log.open("ab"))
            self.nodes = [
                Server(data, "--database", f"{self.postgres.url}?application_name=node{number}", *GAME_FLAGS, log=log)
                for number in range(3)
            ]
            parts.callback(self.end_nodes)
            with ThreadPoolExecutor(len(self.nodes)) as threads:
                list(threads.map(Server.start, self.nodes))
            self.wait_until_whole()
            self.url = parts.enter_context(balancer(self.nodes, self.players))
            self.push(parts.pop_all())
        return self

    def end_nodes(self) -> None:
        for node in self.nodes:
            if hasattr(node, "process"):
                node.stop(signal.SIGKILL)

    def wait_until_whole(self) -> None:
        def sees_all(node: Server) -> bool:
            figures = [node.metric(name) for name in ("match3_ready", "match3_nodes", "match3_nodes_unreachable")]
            return figures == [1, len(self.nodes), 0]

        wait_until("all nodes hear each other", lambda: all(map(sees_all, self.nodes)))

    def total(self, metric: str, but: Server | None = None) -> float:
        return sum(node.metric(metric) for node in self.nodes if node is not but)

    def restart(self, node: Server) -> int:
        """Returns its exit status."""
        status = node.stop()
        node.start()
        self.wait_until_whole()
        return status

    def leave_a_clock_running(self, node: Server) -> str:
        """Starts a timed game there, and takes its player away. Returns the game's id."""
        started = "SELECT encode(id, 'hex') FROM games WHERE mode = 3 AND clock_origin IS NOT NULL"
        with subprocess.Popen([BIN / "match3", "bot", "--url", node.url, "--mode", "timed"]) as player:
            wait_until("the timed game runs", lambda: self.postgres.query(started))
            player.kill()
        return self.postgres.query(started)

    def owner_of(self, game: str) -> str:
        return self.postgres.query(f"SELECT epoch FROM games WHERE id = decode('{game}', 'hex')")

    def freeze_in_a_commit(self, number: int) -> None:
        """Leaves the node stopped between two statements of a transaction that holds locks."""
        process = self.nodes[number].process
        caught = (
            f"SELECT count(*) FROM pg_stat_activity WHERE application_name = 'node{number}' "
            "AND state = 'idle in transaction' AND backend_xid IS NOT NULL"
        )
        # Its next renewal of its lease waits for this lock, and then reads.
        hold = ("BEGIN; LOCK TABLE notices; SELECT 'held'; SELECT pg_sleep(1); COMMIT").split("; ")

        def attempt() -> bool:
            command = ["psql", "-XAtq", self.postgres.url, *(word for sql in hold for word in ("-c", sql))]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as holder:
                next(iter(holder.stdout or []))
                time.sleep(0.8)
                process.send_signal(signal.SIGSTOP)
                holder.communicate()
            if self.postgres.query(caught) != "0":
                return True
            process.send_signal(signal.SIGCONT)
            return False

        wait_until("the node is caught in a commit", attempt)


def answers(url: str) -> bool:
    try:
        return bool(fetch(url))
    except OSError:
        return False


class Crowd:
    """Inside a `with`, solo players move once a second, and others race and duel. Then `reports` has what they saw."""

    RIVALS = 20

    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.reports: list[dict[str, Any]] = []
        self.over = threading.Event()

    def start(self, *arguments: object) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [BIN / "match3", *map(str, arguments), "--url", self.cluster.url, "--json"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def collect(self, program: subprocess.Popen[str]) -> dict[str, Any]:
        out, err = program.communicate()
        self.reports.append({"status": program.returncode, "stderr": err, **json.loads(out or "{}")})
        return self.reports[-1]

    def compete(self, mode: str) -> None:
        while not self.over.is_set():
            if self.collect(self.start("bot", "--mode", mode, "--players", self.RIVALS))["status"] != 0:
                return

    def wait_until_all_play(self) -> None:
        cluster = self.cluster
        wait_until(
            "all play",
            lambda: cluster.total("match3_live_games") >= cluster.players <= cluster.total("match3_seated_players"),
        )
        moves = cluster.total("match3_moves_total")
        wait_until("moves are made", lambda: cluster.total("match3_moves_total") > moves + 2 * cluster.players)

    def __enter__(self) -> Crowd:
        self.load = self.start("load", "--players", self.cluster.players, "--rate", 1, "--seconds", 900, "--sleep")
        self.rivals = [threading.Thread(target=self.compete, args=[mode], daemon=True) for mode in ("race", "duel")]
        try:
            self.wait_until_all_play()
            for thread in self.rivals:
                thread.start()
            wait_until("players are relayed", lambda: self.cluster.total("match3_stand_ins") > 0)
            self.wait_until_all_play()
        except BaseException:
            self.over.set()
            self.load.kill()
            raise
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self.over.set()
        try:
            if failure is None:
                self.wait_until_all_play()
        finally:
            self.load.send_signal(signal.SIGINT)
            self.solo = self.collect(self.load)
            for thread in self.rivals:
                thread.join()
