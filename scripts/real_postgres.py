"""A real PostgreSQL on 127.0.0.1, and its standbys, for every test and benchmark.

As a program, it runs a command with the URL of one in MATCH3_TEST_POSTGRES.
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
from contextlib import suppress
from pathlib import Path
from typing import Self

from real_server import wait_until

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


def wait_for_line(process: subprocess.Popen[bytes], log: Path, text: str) -> None:
    while text not in log.read_text():
        if process.poll() is not None:
            sys.exit(f"{process.args!r} did not start: {log.read_text()}")
        time.sleep(0.05)


class Postgres:
    """It runs inside a `with`, and keeps its port and its data if it is started again. `host` is this machine's."""

    READY = "ready to accept connections"

    def __init__(self, *flags: str, core: int | None = None, host: str = "127.0.0.1") -> None:
        self.flags = flags
        self.wrapper = [] if core is None else ["taskset", "-c", str(core)]
        self.host = host
        self.port = free_port()
        self.url = f"postgres://match3:{PASSWORD}@{host}:{self.port}/postgres"

    def run_in_folder(self, *command: object) -> None:
        subprocess.run([*AS_ITS_USER, *map(str, command)], cwd=self.folder.name, check=True, stdout=subprocess.DEVNULL)

    def create(self) -> None:
        password = Path(self.folder.name, "password")
        password.write_text(PASSWORD)
        if AS_ITS_USER:
            shutil.chown(password, "postgres")
        flags = "--pgdata data --username match3 --pwfile password --auth scram-sha-256"
        self.run_in_folder(program("initdb"), *flags.split(), *"--encoding UTF8 --locale C --no-sync".split())
        with Path(self.folder.name, "data/pg_hba.conf").open("a") as rules:
            rules.write("host all all samenet scram-sha-256\n")

    def start(self) -> None:
        log = Path(self.folder.name, "log")
        command = [program("postgres"), "-D", "data", "-h", self.host, "-p", str(self.port), "-k", "", *self.flags]
        with log.open("w") as sink:
            self.process = subprocess.Popen(
                [*self.wrapper, *AS_ITS_USER, *map(str, command)],
                cwd=self.folder.name,
                stdin=subprocess.DEVNULL,
                stderr=sink,
            )
        wait_for_line(self.process, log, self.READY)

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        """SIGQUIT ends it as a crash would."""
        self.process.send_signal(how)
        self.process.wait()

    def crash(self) -> None:
        self.thaw()
        self.stop(signal.SIGQUIT)

    def freeze(self) -> None:
        """It hangs, while the kernel keeps its connections alive and takes new ones."""
        self.signal_all(signal.SIGSTOP)

    def thaw(self) -> None:
        self.signal_all(signal.SIGCONT)

    def fence(self) -> None:
        """It refuses writes from now on, also on the connections that are open, and goes on answering reads."""
        self.set("default_transaction_read_only", "on")

    def set(self, name: str, value: str) -> None:
        """Changes a setting that needs no restart, and waits until it holds."""
        self.query("SET default_transaction_read_only = off", f"ALTER SYSTEM SET {name} = '{value}'")
        self.query("SELECT pg_reload_conf()")
        wait_until(f"{name} is set", lambda: self.query(f"SHOW {name}") == value)

    def serve_tls(self, names: str) -> str:
        """With a new certificate that signs itself, for names such as "IP:10.0.0.1,DNS:db". Returns its path."""
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test -batch"
        files = "-keyout data/server.key -out data/server.crt"
        self.run_in_folder("sh", "-c", f"openssl {request} {files} -addext subjectAltName={names} 2>/dev/null")
        self.set("ssl", "on")
        return str(Path(self.folder.name, "data/server.crt"))

    def query(self, *statements: str) -> str:
        flags = [word for sql in statements for word in ("-c", sql)]
        return subprocess.check_output(["psql", "-XAtq", self.url, *flags], text=True).strip()

    def log(self) -> str:
        """Since its last start."""
        return Path(self.folder.name, "log").read_text(errors="replace")

    def children(self) -> list[int]:
        pid = self.process.pid
        return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def signal_all(self, how: signal.Signals) -> None:
        if self.process.poll() is not None:
            return
        self.process.send_signal(how)
        for child in self.children():
            with suppress(ProcessLookupError):
                os.kill(child, how)

    def cpu_seconds(self) -> float:
        """Of the processes that it has now."""
        family = [self.process.pid, *self.children()]
        return sum(int(Path(f"/proc/{each}/schedstat").read_text().split()[0]) for each in family) / 1e9

    def __enter__(self) -> Self:
        # Its own user must reach the folder, and /tmp may be memory, where a sync costs nothing.
        self.folder = tempfile.TemporaryDirectory(prefix="match3-postgres-", dir="/var/tmp")
        if AS_ITS_USER:
            shutil.chown(self.folder.name, "postgres")
        self.create()
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        self.folder.cleanup()


class Standby(Postgres):
    """A streaming replica. The primary's commits wait for a synchronous one from when it has entered its `with`."""

    READY = "ready to accept"

    def __init__(self, primary: Postgres, synchronous: bool) -> None:
        super().__init__(*primary.flags)
        self.primary = primary
        self.synchronous = synchronous
        self.name = f"standby{self.port}"

    def create(self) -> None:
        source = f"{self.primary.url}?application_name={self.name}"
        flags = "--pgdata data --write-recovery-conf --checkpoint fast --no-sync --no-manifest"
        self.run_in_folder(program("pg_basebackup"), "--dbname", source, *flags.split())

    def status(self, column: str) -> str:
        return self.primary.query(f"SELECT {column} FROM pg_stat_replication WHERE application_name = '{self.name}'")

    def catch_up(self) -> None:
        """Waits until it has all that the primary has committed so far."""
        position = self.primary.query("SELECT pg_current_wal_flush_lsn()")
        wait_until("the standby has caught up", lambda: self.status(f"replay_lsn >= '{position}'") == "t")

    def fall_behind(self) -> None:
        """It keeps all that has been committed so far, and gets nothing more."""
        self.catch_up()
        self.set("primary_conninfo", "")
        wait_until("the standby has left", lambda: self.status("state") == "")

    def promote(self) -> None:
        """Returns once it takes writes. The old primary is left as it is."""
        if self.query("SELECT pg_promote()") != "t":
            raise TimeoutError(f"the standby was not promoted: {self.log()}")

    def __enter__(self) -> Self:
        super().__enter__()
        if self.synchronous:
            self.primary.set("synchronous_standby_names", self.name)
        wanted = "streaming sync" if self.synchronous else "streaming async"
        wait_until("the standby follows", lambda: self.status("state || ' ' || sync_state") == wanted)
        return self


if __name__ == "__main__":
    with Postgres("-c", "fsync=off") as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "MATCH3_TEST_POSTGRES": postgres.url}))
