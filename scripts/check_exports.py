#!/usr/bin/env python3
"""Has DuckDB and pandas read the daily files of a real server, by the examples in docs/statistics.md as they stand.

Their answers must be the server's own figures. Both libraries must be there for the Python that runs this.
"""
from __future__ import annotations

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib import import_module
from typing import Any

from real_server import BIN, ROOT, Server, data_folder, wait_until

DAY_MS = 86_400_000


def example(language: str) -> str:
    return str(re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/statistics.md").read_text(), re.DOTALL)[0])


def play(server: Server) -> None:
    backend = ["--admin-url", server.admin_url, "--admin-token-file", f"{server.data}/admin-token"]
    for words in (
        ["--mode", "campaign", "--players", "6", "--games", "4"],
        ["--mode", "campaign", "--players", "2", "--resign-after", "2"],
        ["--mode", "campaign", "--level", "level-12", "--games", "3", "--boosters", "1", "--continues", "1", *backend],
        ["--mode", "duel", "--players", "2", "--resign-after", "2"],
    ):
        subprocess.run([BIN / "match3", "bot", "--url", server.url, *words], check=True, stdout=subprocess.DEVNULL)


def require(what: str, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"check_exports: {what} gives {found}, and not {expected}")
    print(f"{what}: as expected")


def main() -> None:
    duckdb = import_module("duckdb")
    with data_folder() as data:
        with Server(data) as server:
            play(server)
        # So that there are files of several days.
        with closing(sqlite3.connect(f"{data}/match3.db")) as database, database:
            database.execute("UPDATE games SET ended_ms = ended_ms - number % 3 * ?", [DAY_MS])
            (campaign_games,) = database.execute("SELECT count(*) FROM games WHERE level LIKE 'level-%'").fetchone()
        with Server(data) as server:
            wait_until(
                "all is counted",
                lambda: sum(each["games"] for each in server.admin("level-stats")["levels"]) == campaign_games,
            )
            levels = [each for each in server.admin("level-stats")["levels"] if each["games"]]
            access = ["--url", server.admin_url, "--data", data]
            subprocess.run([BIN / "match3", "admin", "export-games", f"{data}/export", *access], check=True)
        os.chdir(data)
        require(
            "the example for DuckDB",
            {row[:4] for row in duckdb.sql(example("sql")).fetchall()},
            {(each["level"], each["players"], each["games"], each["wins"]) for each in levels},
        )
        names: dict[str, Any] = {}
        exec(example("python"), names)
        games, moves = names["games"], names["moves"]
        require("pandas' count of swaps", int(moves.kind.isin(["swap", "tap"]).sum()), int(games.moves.sum()))
        require("pandas' types", [games[name].dtype.kind for name in ("started", "counts", "score")], ["M", "b", "i"])
        types = "SELECT typeof(started), typeof(counts), typeof(from_x) "
        types += "FROM 'export/games/*.csv' JOIN 'export/moves/*.csv' USING (game_id, seat)"
        require("DuckDB's types", duckdb.sql(types).fetchone(), ("TIMESTAMP WITH TIME ZONE", "BOOLEAN", "BIGINT"))
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
