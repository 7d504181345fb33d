"""A real PostgreSQL on 127.0.0.1. As a program, it runs a command with the URL of one in MATCH3_TEST_POSTGRES."""
from __future__ import annotations

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PASSWORD = "open-sesame"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Postgres:
    """It runs inside a `with`, and keeps its port and its data if it is started again."""

    def __init__(self, *flags: str, core: int | None = None) -> None:
        self.flags = flags
        self.wrapper = [] if core is None else ["taskset", "-c", str(core)]
        self.port = free_port()
        self.url = f"postgres://match3:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def start(self) -> None:
        log = Path(self.folder.name, "log")
        script = Path(__file__).with_name("postgres.sh")
        with log.open("w") as sink:
            self.process = subprocess.Popen([*self.wrapper, script, self.folder.name, str(self.port), *self.flags],
                                            stderr=sink)
        while "ready to accept connections" not in log.read_text():
            if self.process.poll() is not None:
                sys.exit(f"PostgreSQL did not start: {log.read_text()}")
            time.sleep(0.05)

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        """SIGQUIT ends it as a crash would."""
        self.process.send_signal(how)
        self.process.wait()

    def query(self, sql: str) -> str:
        return subprocess.check_output(["psql", "-XAtq", self.url, "-c", sql], text=True).strip()

    def cpu_seconds(self) -> float:
        """Of the processes that it has now."""
        pid = self.process.pid
        family = [str(pid), *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        return sum(int(Path(f"/proc/{each}/schedstat").read_text().split()[0]) for each in family) / 1e9

    def __enter__(self) -> Postgres:
        # Its own user must reach the folder, and /tmp may be memory, where a sync costs nothing.
        self.folder = tempfile.TemporaryDirectory(prefix="match3-postgres-", dir="/var/tmp")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.folder.cleanup()


if __name__ == "__main__":
    with Postgres("-c", "fsync=off") as postgres:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "MATCH3_TEST_POSTGRES": postgres.url})
    sys.exit(status)
