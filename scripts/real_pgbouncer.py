"""A real PgBouncer on 127.0.0.1, before a PostgreSQL of real_postgres.py."""
from __future__ import annotations

import shutil
import subprocess
import tempfile
from pathlib import Path

from delaying_proxy import moved
from real_postgres import AS_ITS_USER, PASSWORD, Postgres, free_port, wait_for_line

SETTINGS = """
[databases]
* = host={postgres.host} port={postgres.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = {mode}
"""


class PgBouncer:
    """It runs inside a `with`. `mode` is "session", "transaction" or "statement". The rest is left as it comes."""

    def __init__(self, postgres: Postgres, mode: str) -> None:
        self.port = free_port()
        self.url = moved(postgres.url, self.port)
        self.settings = SETTINGS.format(postgres=postgres, port=self.port, mode=mode)

    def __enter__(self) -> PgBouncer:
        self.folder = tempfile.TemporaryDirectory(prefix="match3-pgbouncer-", dir="/var/tmp")
        folder = Path(self.folder.name)
        (folder / "settings").write_text(self.settings)
        (folder / "users").write_text(f'"match3" "{PASSWORD}"\n')
        if AS_ITS_USER:
            for path in folder, *folder.iterdir():
                shutil.chown(path, "postgres")
        with (folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*AS_ITS_USER, "/usr/sbin/pgbouncer", "settings"], cwd=folder, stdin=subprocess.DEVNULL, stderr=log
            )
        wait_for_line(self.process, folder / "log", "process up")
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()
