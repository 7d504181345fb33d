"""A move's CPU and a player's memory: plain, with the server's own TLS, and with TLS ended by HAProxy."""
from __future__ import annotations

import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Iterator

from measuring import CORES, Figures, compare, per_move, running
from real_postgres import free_port
from real_server import Server, data_folder, on_core, wait_until

# Each is two of HAProxy's descriptors, and one each of the server's and the load's.
PLAYERS = 5000
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
FIELDS = ["cpu_us_per_move", "proxy_cpu_us_per_move", "rss_kb_per_player", "proxy_kb_per_player", "moves_per_s"]

HAPROXY = """
global
    maxconn {connections}
    nbthread 1
defaults
    mode http
    timeout connect 10s
    timeout client 120s
    timeout server 120s
listen players
    bind 127.0.0.1:{port} ssl crt {pair}
    server node {server}
"""


def make_pair(folder: str) -> Path:
    """One file, with a P-256 key and its certificate."""
    pair = Path(folder, "pair.pem")
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "-"]
    name = ["-subj", "/CN=bench", "-addext", "subjectAltName=IP:127.0.0.1"]
    pair.write_bytes(subprocess.check_output(["openssl", "req", "-x509", *key, *name], stderr=subprocess.DEVNULL))
    return pair


def cpu_us(pids: list[int]) -> float:
    times = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13] for pid in pids)
    return sum(int(user) + int(system) for user, system in times) * 1e6 / TICKS_PER_SECOND


def rss_kb(pids: list[int]) -> float:
    return (
        sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids) * os.sysconf("SC_PAGE_SIZE") / 1024
    )


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def haproxy(server: Server, pair: Path, players: int) -> Iterator[tuple[str, int]]:
    """On the server's core. Yields its URL and its process's id."""
    port = free_port()
    config = pair.with_name("haproxy.cfg")
    config.write_text(HAPROXY.format(connections=players + 200, port=port, pair=pair, server=server.url.split("/")[2]))
    with subprocess.Popen(["/usr/sbin/haproxy", "-q", "-db", "-f", config], preexec_fn=on_core(CORES[0])) as proxy:
        try:
            wait_until("HAProxy listens", lambda: listens(port))
            yield f"https://127.0.0.1:{port}", proxy.pid
        finally:
            proxy.kill()


def measure(pair: Path, way: str, players: int, seconds: float) -> Figures:
    with ExitStack() as parts:
        flags = ["--tls-cert", str(pair), "--tls-key", str(pair)] if way == "built in" else []
        server = parts.enter_context(Server(parts.enter_context(data_folder()), *flags, core=CORES[0]))
        url, proxies = server.url, []
        if way == "behind HAProxy":
            url, pid = parts.enter_context(haproxy(server, pair, players))
            proxies.append(pid)
        both = [server.process.pid, *proxies]
        idle, idle_proxy = rss_kb(both), rss_kb(proxies)
        parts.enter_context(running("load", "--url", url, "--players", players, "--rate", 1, "--seconds", 600))
        wait_until("all players are seated", lambda: server.metric("match3_seated_players") >= players)
        figures = per_move([server], seconds, proxy_cpu_us_per_move=lambda: cpu_us(proxies))
        figures |= {
            "cpu_us_per_move": figures["cpu_us_per_move"] + figures["proxy_cpu_us_per_move"],
            "rss_kb_per_player": (rss_kb(both) - idle) / players,
            "proxy_kb_per_player": (rss_kb(proxies) - idle_proxy) / players,
        }
    return figures


def main(seconds: float, players: int = PLAYERS) -> None:
    with data_folder() as folder:
        pair = make_pair(folder)
        os.environ["SSL_CERT_FILE"] = str(pair)
        try:
            ways = ("plain", "built in", "behind HAProxy")
            title = f"TLS, {players:,} players at 1 move a second; the proxy's share is part of the total before it"
            compare(title, {way: partial(measure, pair, way, players, seconds) for way in ways}, FIELDS, rounds=1)
        finally:
            del os.environ["SSL_CERT_FILE"]
