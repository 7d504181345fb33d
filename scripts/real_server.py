"""A real server on 127.0.0.1, for the benchmarks, the soak and the tests of a cluster's failures."""
from __future__ import annotations

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from functools import partial
from pathlib import Path
from typing import IO, Any, Callable
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(os.environ.get("TESTED_BIN", ROOT / "build/release/bin"))
WORK = BIN.parent.parent / "bench"
MAX_SECONDS_TO_WAIT = 180


def data_folder() -> tempfile.TemporaryDirectory[str]:
    """Under build/ rather than /tmp, which may be memory, where a sync costs nothing."""
    WORK.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=WORK)


def on_core(core: int | None) -> Callable[[], None] | None:
    """A `preexec_fn` that keeps all of a program's threads there."""
    return None if core is None else partial(os.sched_setaffinity, 0, {core})


def wait_until(what: str, condition: Callable[[], object]) -> float:
    """Returns how long that took."""
    start = time.monotonic()
    while not condition():
        if time.monotonic() > start + MAX_SECONDS_TO_WAIT:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.1)
    return time.monotonic() - start


def fetch(url: str, method: str = "GET", token: str = "", body: str = "") -> str:
    request = urllib.request.Request(
        url, body.encode() or None, method=method, headers={"Authorization": f"Bearer {token}"}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as answer:
        return str(answer.read().decode())


class Server:
    """It runs inside a `with`, and keeps its ports if it is started again."""

    def __init__(self, data: str, *flags: str, core: int | None = None, log: IO[bytes] | None = None) -> None:
        self.data = data
        self.flags = ["--data", data, "--limits", "off", "--log-level", "warn", *flags]
        self.core = core
        self.log = log
        self.program = BIN / "match3-server"
        # Behind a proxy, a node would take this machine's own address.
        self.variables = {"MATCH3_NODE_LISTEN": "127.0.0.1:0"}
        self.url = self.admin_url = "http://127.0.0.1:0"

    def start(self) -> None:
        self.process = subprocess.Popen(
            [
                self.program,
                "--listen",
                urlsplit(self.url).netloc,
                "--admin-listen",
                urlsplit(self.admin_url).netloc,
                *self.flags,
            ],
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
            env=os.environ | self.variables,
            preexec_fn=on_core(self.core),
        )
        urls = (found[0] for line in self.process.stdout or [] if (found := re.search(r"https?://\S+", line)))
        self.admin_url, self.url = next(urls, ""), next(urls, "")
        if not self.url:
            sys.exit("the server did not start")

    def metric(self, name: str) -> float:
        """The sum of its series."""
        text = fetch(self.admin_url + "metrics")
        return sum(map(float, re.findall(rf"^{name}(?:{{.*}})? (\S+)$", text, re.MULTILINE)))

    def admin(self, path: str, method: str = "GET", body: object = None) -> Any:
        token = Path(self.data, "admin-token").read_text().strip()
        return json.loads(fetch(f"{self.admin_url}admin/v1/{path}", method, token, json.dumps(body) if body else ""))

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        with self.process:
            return self.process.wait()

    def __enter__(self) -> Server:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
