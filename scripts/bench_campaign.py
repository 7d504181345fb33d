#!/usr/bin/env python3
"""What a long campaign costs a player who has won it all, and how long their requests hold up everybody else."""
from __future__ import annotations

import json
import socket
import sqlite3
import subprocess
import threading
import time
import urllib.request
import uuid
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Callable
from urllib.parse import urlsplit

from measuring import Figures, compare
from real_server import BIN, Server, data_folder, fetch

LEVELS_PER_CHAPTER = 20
LOAD_SECONDS = 3
REQUESTS = ["map", "campaign", "levels", "start"]


def write_game(folder: Path, count: int) -> list[str]:
    ids = [f"level-{number}" for number in range(count)]
    (folder / "levels").mkdir()
    for number, each in enumerate(ids):
        (folder / f"levels/{each}.toml").write_text(
            f'name = "Level {number}"\ntip = "Collect the red pieces, {number}."\nmoves = {10 + number % 30}\n'
            f"goal = {{ score = {1000 + number}, collect = {{ R = 20 }} }}\n"
        )
    (folder / "levels/open.toml").write_text("")
    chapters = "".join(
        f'[[chapters]]\nname = "From {start}"\ngate = {start}\nlevels = {ids[start : start + LEVELS_PER_CHAPTER]}\n'
        for start in range(0, count, LEVELS_PER_CHAPTER)
    )
    (folder / "game.toml").write_text('name = "Long"\npractice.levels = ["open"]\n' + chapters)
    return ids


def download(server: Server, path: str, token: str) -> None:
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "gzip"}
    request = urllib.request.Request(f"{server.url}api/v1/{path}", headers=headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        answer.read()


def start_next_level(server: Server, token: str) -> None:
    """With no level named, which is the start that reads most."""
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port or 0), timeout=30) as link:

        def ask(request: bytes, wanted: bytes) -> None:
            link.sendall(request)
            heard = b""
            while wanted not in heard:
                if not (more := link.recv(65536)):
                    raise ConnectionError(heard)
                heard += more

        def frame(message: object) -> bytes:
            text = json.dumps(message).ljust(126).encode()
            return b"\x81\xfe" + len(text).to_bytes(2, "big") + bytes(4) + text

        ask(
            b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            b"Sec-WebSocket-Protocol: match3.json\r\n\r\n",
            b"\r\n\r\n",
        )
        ask(frame({"hello": {"protocolVersion": 1, "token": token, "capabilities": [1, 2, 3, 4]}}), b"welcome")
        ask(frame({"lobby": {"startGame": {"requestKey": uuid.uuid4().hex, "mode": "MODE_CAMPAIGN"}}}), b"gameAssigned")


def milliseconds(work: Callable[[], None]) -> float:
    start = time.monotonic()
    work()
    return (time.monotonic() - start) * 1000


def measure(game: str, ids: list[str]) -> Figures:
    with data_folder() as data, Server(data, "--game", game) as server:
        veteran, other = (json.loads(fetch(server.url + "api/v1/guests", "POST")) for _ in range(2))
        with closing(sqlite3.connect(Path(data, "match3.db"), timeout=30)) as database, database:
            database.executemany(
                "INSERT INTO progress (player, level, best_score, stars) VALUES (?, ?, 5000, 3)",
                [(bytes.fromhex(veteran["playerId"]), each) for each in ids],
            )
        command = [BIN / "match3", "load", "--url", server.url, "--level", "open", "--players", 20, "--rate", 10]
        command += ["--warm-up", 0, "--seconds", LOAD_SECONDS, "--json"]
        reads: list[float] = []
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as load:

            def keep_reading() -> None:
                while load.poll() is None:
                    reads.append(milliseconds(partial(download, server, "me", other["token"])))
                    time.sleep(0.005)

            reader = threading.Thread(target=keep_reading)
            reader.start()
            time.sleep(1)
            figures = {"new_player_map_ms": milliseconds(partial(download, server, "map", other["token"]))}
            for name in REQUESTS:
                work = partial(start_next_level, server) if name == "start" else partial(download, server, name)
                figures[f"{name}_ms"] = milliseconds(partial(work, veteran["token"]))
            moves = json.loads(load.communicate()[0])
            reader.join()
        return figures | {"others_slowest_read_ms": max(reads), "others_slowest_move_ms": moves["max_ms"]}


def main(rounds: int) -> None:
    with data_folder() as short, data_folder() as long:
        contenders: dict[str, Callable[[], Figures]] = {
            f"{count:,} levels": partial(measure, folder, write_game(Path(folder), count))
            for folder, count in ((short, 40), (long, 10_000))
        }
        fields = ["new_player_map_ms", *(f"{name}_ms" for name in REQUESTS)]
        compare(
            "A campaign that one player has won whole",
            contenders,
            fields + ["others_slowest_read_ms", "others_slowest_move_ms"],
            rounds,
        )


if __name__ == "__main__":
    main(3)
