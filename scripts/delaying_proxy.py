"""A TCP proxy on loopback that puts a server some milliseconds away, and can hang with its sockets alive.

Each byte leaves half of the round trip after it came, whatever else is on its way, so what is sent together is delayed
once. The proxy is a process of its own, so that its caller's work does not add to the delay.
"""
from __future__ import annotations

import os
import select
import socket
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from urllib.parse import urlsplit

# A sender waits once this much is on its way, as it would for TCP's window.
MAX_BYTES_ON_THE_WAY = 4 << 20
MAX_BYTES_TO_READ = 1 << 16


def moved(url: str, *ports: int) -> str:
    """The same URL, with these ports of 127.0.0.1 for its hosts."""
    parts = urlsplit(url)
    user, at, _ = parts.netloc.rpartition("@")
    return parts._replace(netloc=user + at + ",".join(f"127.0.0.1:{port}" for port in ports)).geturl()


class DelayingProxy:
    """It runs inside a `with`. Its `url` is the given one, by way of the proxy."""

    def __init__(self, url: str, round_trip_ms: float = 0) -> None:
        self.target = url
        self.round_trip_ms = round_trip_ms

    def set_round_trip(self, ms: float) -> None:
        self.order(f"delay {ms}")

    def hang(self) -> None:
        """Connections stay open and new ones are taken, but nothing is passed on until `resume`."""
        self.order("hang")

    def resume(self) -> None:
        self.order("resume")

    def round_trips(self) -> int:
        """How often the server has begun to answer what a client sent, on all connections so far."""
        return self.order("count")

    def order(self, line: str) -> int:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        return int(self.process.stdout.readline())

    def __enter__(self) -> DelayingProxy:
        target = urlsplit(self.target)
        command = [sys.executable, __file__, str(target.hostname), str(target.port)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.port = self.order("port")
        self.url = moved(self.target, self.port)
        self.set_round_trip(self.round_trip_ms)
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()


class Direction:
    """One way of a connection. An empty piece stands for its end."""

    def __init__(self, source: socket.socket, sink: socket.socket, towards_server: bool) -> None:
        self.source, self.sink, self.towards_server = source, sink, towards_server
        self.pieces: deque[tuple[float, bytes]] = deque()
        self.size = 0
        self.reading = True
        self.asked = False
        self.back = self

    def read(self, due: float) -> None:
        try:
            piece = self.source.recv(MAX_BYTES_TO_READ)
        except OSError:
            piece = b""
        self.pieces.append((due, piece))
        self.size += len(piece)
        self.reading = bool(piece)

    def write(self, now: float) -> bool:
        """Passes on what is due, as far as the sink takes it. Returns False once the end has been passed on."""
        while self.pieces and self.pieces[0][0] <= now:
            due, piece = self.pieces[0]
            if not piece:
                with suppress(OSError):
                    self.sink.shutdown(socket.SHUT_WR)
                return False
            try:
                sent = self.sink.send(piece)
            except BlockingIOError:
                break
            except OSError:
                return False
            self.size -= sent
            if sent < len(piece):
                self.pieces[0] = due, piece[sent:]
                break
            self.pieces.popleft()
        return True


class Relay:
    def __init__(self, target: tuple[str, int]) -> None:
        self.target = target
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.directions: list[Direction] = []
        self.delay = 0.0
        self.hangs = False
        self.round_trips = 0

    def obey(self, order: str, value: str = "0") -> int:
        if order == "delay":
            self.delay = float(value) / 2000
        elif order in ("hang", "resume"):
            self.hangs = order == "hang"
        return int(self.listener.getsockname()[1]) if order == "port" else self.round_trips

    def accept(self) -> None:
        client = self.listener.accept()[0]
        try:
            server = socket.create_connection(self.target)
        except OSError:
            client.close()
            return
        for end in client, server:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            end.setblocking(False)
        up, down = Direction(client, server, True), Direction(server, client, False)
        up.back, down.back = down, up
        self.directions += up, down

    def read(self, direction: Direction, now: float) -> None:
        direction.read(now + self.delay)
        if direction.towards_server:
            direction.back.asked = True
        elif direction.asked and direction.reading:
            direction.asked = False
            self.round_trips += 1

    def write(self, now: float) -> None:
        for direction in [each for each in self.directions if each.pieces and not each.write(now)]:
            self.directions.remove(direction)
            if direction.back not in self.directions:
                direction.source.close()
                direction.sink.close()

    def run(self) -> None:
        """Until its input ends. Of the ways to wait, only `select` takes a time finer than a millisecond."""
        while True:
            now = time.monotonic()
            if not self.hangs:
                self.write(now)
            waiting = [] if self.hangs else [each for each in self.directions if each.pieces]
            blocked = [each.sink for each in waiting if each.pieces[0][0] <= now]
            due = min((each.pieces[0][0] for each in waiting if each.pieces[0][0] > now), default=None)
            sources = {
                each.source: each for each in self.directions if each.reading and each.size < MAX_BYTES_ON_THE_WAY
            }
            patience = None if due is None else max(due - time.monotonic(), 0)
            ready = select.select([sys.stdin, self.listener, *sources], blocked, [], patience)[0]
            now = time.monotonic()
            for source in ready:
                if source is self.listener:
                    self.accept()
                elif source is not sys.stdin:
                    self.read(sources[source], now)
                elif words := os.read(sys.stdin.fileno(), MAX_BYTES_TO_READ).decode().split():
                    print(self.obey(*words), flush=True)
                else:
                    return


if __name__ == "__main__":
    Relay((sys.argv[1], int(sys.argv[2]))).run()
