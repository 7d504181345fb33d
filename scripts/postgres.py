"""A PostgreSQL on loopback that lasts as long as a `with` block.

As a program, it runs a command with the database's URL in MATCH3_TEST_POSTGRES.
"""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def postgres(*flags: str, wrapper: tuple[str, ...] = (), parent: Path | None = None) -> Iterator[tuple[str, int]]:
    """Gives its URL and its process's id."""
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="match3-postgres-", dir=parent) as folder:
        log = Path(folder, "log")
        with log.open("w") as sink:
            script = str(Path(__file__).with_suffix(".sh"))
            server = subprocess.Popen([*wrapper, script, folder, str(port), *flags], stderr=sink)
        try:
            while "ready to accept connections" not in log.read_text():
                if server.poll() is not None:
                    raise SystemExit(f"PostgreSQL did not start: {log.read_text()}")
                time.sleep(0.05)
            yield f"postgres://match3:open-sesame@127.0.0.1:{port}/postgres", server.pid
        finally:
            server.send_signal(signal.SIGINT)
            server.wait()


if __name__ == "__main__":
    with postgres("-c", "fsync=off") as (url, _):
        status = subprocess.run(sys.argv[1:], env={**os.environ, "MATCH3_TEST_POSTGRES": url}, check=False).returncode
    sys.exit(status)
