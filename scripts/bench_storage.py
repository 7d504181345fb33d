#!/usr/bin/env python3
"""Measures the bytes that the database keeps for each finished game, with all of its indexes and its event.

Simulated players play through a real server on 127.0.0.1. The figure is the difference in pages used between a short
run and a long one, so that accounts and the schema drop out.
"""
from __future__ import annotations

import json
import sqlite3
import subprocess
from contextlib import closing

from real_server import BIN, Server, data_folder

PLAYERS = 50
FIRST_GAMES_EACH = 5
MORE_GAMES_EACH = 40


def play(level: str, games_each: int, through_backend: bool) -> tuple[int, int, float]:
    """Gives the database's bytes in use, the moves made, and the mean size of a replay."""
    with data_folder() as data:
        with Server(data) as server:
            backend = ["--admin-url", server.admin_url, "--admin-token-file", f"{data}/admin-token"]
            report = subprocess.check_output(
                [
                    BIN / "match3",
                    "bot",
                    "--url",
                    server.url,
                    "--mode",
                    "solo",
                    "--level",
                    level,
                    "--players",
                    str(PLAYERS),
                    "--games",
                    str(games_each),
                    "--json",
                    *(backend if through_backend else []),
                ]
            )
        with closing(sqlite3.connect(f"{data}/match3.db")) as database:
            # The server deletes these rows within a minute.
            database.executescript("DELETE FROM log")
            used, replay = database.execute(
                "SELECT (page_count - freelist_count) * page_size, (SELECT avg(length(bytes)) FROM replays) "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
    return used, json.loads(report)["moves"], replay


def main() -> None:
    games = PLAYERS * MORE_GAMES_EACH
    print(f"\nStored for each of {games:,} games\n{'':28}{'bytes':>8}{'of the replay':>16}{'moves':>8}")
    for level, through_backend in [("level-01", False), ("level-40", False), ("level-40", True)]:
        few_bytes, few_moves, _ = play(level, FIRST_GAMES_EACH, through_backend)
        many_bytes, many_moves, replay = play(level, FIRST_GAMES_EACH + MORE_GAMES_EACH, through_backend)
        name = level + (", from a backend" if through_backend else "")
        print(
            f"{name:28}{(many_bytes - few_bytes) / games:>8,.0f}{replay:>16,.0f}"
            f"{(many_moves - few_moves) / games:>8.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
