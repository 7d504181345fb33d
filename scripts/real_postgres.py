"""A real PostgreSQL on 127.0.0.1, for every test and benchmark.

As a program, it runs a command with the URL of one in MATCH3_TEST_POSTGRES. With no command, it prints the URL and
lasts until its input ends. It then takes the lines "stop" and "start", and answers each with "done".
"""
from __future__ import annotations

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

PASSWORD = "open-sesame"
# PostgreSQL refuses to run as root.
AS_ITS_USER = (
    "setpriv --reuid postgres --regid postgres --clear-groups --pdeathsig INT".split() if os.geteuid() == 0 else []
)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def program(name: str) -> Path:
    """From the newest PostgreSQL that is installed."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    return found[-1] if found else Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip(), name)


class Postgres:
    """It runs inside a `with`, and keeps its port and its data if it is started again."""

    def __init__(self, *flags: str, core: int | None = None) -> None:
        self.flags = flags
        self.wrapper = [] if core is None else ["taskset", "-c", str(core)]
        self.port = free_port()
        self.url = f"postgres://match3:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def create(self) -> None:
        password = Path(self.folder.name, "password")
        password.write_text(PASSWORD)
        if AS_ITS_USER:
            for path in self.folder.name, str(password):
                shutil.chown(path, "postgres")
        flags = "--pgdata data --username match3 --pwfile password --auth scram-sha-256"
        flags += " --encoding UTF8 --locale C --no-sync"
        subprocess.run(
            [*AS_ITS_USER, program("initdb"), *flags.split()],
            cwd=self.folder.name,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def start(self) -> None:
        log = Path(self.folder.name, "log")
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *self.flags]
        with log.open("w") as sink:
            self.process = subprocess.Popen(
                [*self.wrapper, *AS_ITS_USER, *map(str, command)],
                cwd=self.folder.name,
                stdin=subprocess.DEVNULL,
                stderr=sink,
            )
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
        self.create()
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.folder.cleanup()


def take_orders(postgres: Postgres) -> None:
    orders: dict[str, Callable[[], None]] = {"stop": postgres.stop, "start": postgres.start}
    print(postgres.url, flush=True)
    for line in sys.stdin:
        orders[line.strip()]()
        print("done", flush=True)


if __name__ == "__main__":
    with Postgres("-c", "fsync=off") as postgres:
        if sys.argv[1:]:
            sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "MATCH3_TEST_POSTGRES": postgres.url}))
        take_orders(postgres)
