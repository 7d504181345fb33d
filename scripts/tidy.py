#!/usr/bin/env python3
"""Runs clang-tidy on every source or batch in a finished Ninja build, except those that passed before unchanged.

usage: tidy.py BUILD_DIR

A pass is remembered under a hash of the linter's version, its settings, the compile command, and every file that
the compiler read. CLANG_TIDY names the linter, where it is not clang-tidy-22.
"""
from __future__ import annotations

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Earlier versions also walk through every library header, which takes twice as long as all the rest.
LINTER = os.environ.get("CLANG_TIDY", "clang-tidy-22")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "match3" / "tidy"


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def files_read(build: Path) -> dict[str, list[Path]]:
    """For each object file, its source and headers."""
    listing = subprocess.check_output(["ninja", "-C", str(build), "-t", "deps"], text=True)
    entries = (entry.splitlines() for entry in listing.split("\n\n") if entry.strip())
    return {head.partition(":")[0]: [build / line.strip() for line in rest] for head, *rest in entries}


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    settings = subprocess.check_output([LINTER, "--version"]) + digest(ROOT / ".clang-tidy")
    read = files_read(build)
    CACHE.mkdir(parents=True, exist_ok=True)

    def check(entry: dict[str, str]) -> str:
        key = hashlib.sha256(settings + entry["command"].replace(str(ROOT), "").encode())
        for path in read[re.findall(r" -o (\S+)", entry["command"])[0]]:
            key.update(digest(path))
        stamp = CACHE / key.hexdigest()
        if stamp.exists():
            return "unchanged"
        # The compile commands are the build's, whose warnings may be those of another compiler.
        done = subprocess.run(
            [LINTER, "-p", str(build), "--quiet", "--extra-arg=-w", entry["file"]], capture_output=True, text=True
        )
        if done.returncode != 0:
            print(done.stdout + done.stderr, flush=True)
            return "failed"
        stamp.touch()
        return "clean"

    entries = [
        entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if build not in Path(entry["file"]).parents or Path(entry["file"]).parent.name == "Unity"
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(check, entries))
    print("clang-tidy:", ", ".join(f"{results.count(kind)} {kind}" for kind in ("clean", "unchanged", "failed")))
    return 1 if "failed" in results or not results else 0


if __name__ == "__main__":
    sys.exit(main())
