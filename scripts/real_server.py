"""A real server on 127.0.0.1, for the benchmarks and the soak."""
from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Callable
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build/release/bin"
WORK = ROOT / "build/bench"


def data_folder() -> tempfile.TemporaryDirectory[str]:
    """Under build/ rather than /tmp, which may be memory, where a sync costs nothing."""
    WORK.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=WORK)


def on_core(core: int | None) -> Callable[[], None] | None:
    """A `preexec_fn` that keeps all of a program's threads there."""
    return None if core is None else lambda: os.sched_setaffinity(0, {core})


class Server:
    """It runs inside a `with`, and keeps its ports if it is started again."""

    def __init__(self, data: str, *flags: str, core: int | None = None) -> None:
        self.flags = ["--data", data, "--limits", "off", "--log-level", "warn", *flags]
        self.core = core
        self.url = self.admin_url = "http://127.0.0.1:0"

    def start(self) -> None:
        self.process = subprocess.Popen(
            [BIN / "match3-server", "--listen", urlsplit(self.url).netloc, "--admin-listen",
             urlsplit(self.admin_url).netloc, *self.flags],
            stdout=subprocess.PIPE, text=True, preexec_fn=on_core(self.core))
        urls = (found[0] for line in self.process.stdout or [] if (found := re.search(r"http://\S+", line)))
        self.admin_url, self.url = next(urls, ""), next(urls, "")
        if not self.url:
            sys.exit("the server did not start")

    def metric(self, name: str) -> float:
        """The sum of its series."""
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.admin_url + "metrics") as answer:
            return sum(map(float, re.findall(rf"^{name}(?:{{.*}})? (\S+)$", answer.read().decode(), re.MULTILINE)))

    def __enter__(self) -> Server:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
