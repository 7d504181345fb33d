"""Shows how the server's cost follows its work: more players, a larger database, short games, duels, a backup."""
from __future__ import annotations

import shutil
import subprocess
import threading
from pathlib import Path
from typing import Callable

from measuring import CORES, FLAT_OUT, LOAD_FIELDS, PACED, WARM_UP_SECONDS, Figures, compare, load, per_move, running
from real_server import BIN, Server, data_folder, on_core, wait_until

SHORT_LEVEL = "colors = 6\nspecials = []\nmoves = 20\n"
FINISHED_GAMES = (10_000, 100_000)
# So that no duel ends while it is measured.
LONG_DUELS = ["--duel-rounds", "50", "--bot-wait-seconds", "0", "--ready-seconds", "60"]
DUELISTS = 4000
# Every game is folded into its row after 30 s, which a short run never sees.
SECONDS_WITH_FOLDS = 60


def fill(data: str, levels: str, games: int) -> None:
    with Server(data, "--levels", levels) as server, running(
        "load", "--url", server.url, "--level", "short", *FLAT_OUT, "--seconds", 3600
    ):
        wait_until("the games are played", lambda: server.metric("match3_games_ended_total") >= games)


def on_copy(source: str | None, levels: str, measure: Callable[[Server], Figures]) -> Callable[[], Figures]:
    def run() -> Figures:
        with data_folder() as data:
            if source is not None:
                shutil.copytree(source, data, dirs_exist_ok=True)
                subprocess.run(["sync", "--file-system", data], check=True)
            with Server(data, "--levels", levels, *LONG_DUELS, core=CORES[0]) as server:
                return measure(server)

    return run


def during_a_backup(server: Server, seconds: float) -> Figures:
    """It shares the server's core."""

    def back_up() -> None:
        wait_until("all play", lambda: server.metric("match3_moves_total") > 5000 * (WARM_UP_SECONDS + 1))
        subprocess.run(
            [BIN / "match3-server", "--data", server.data, "--backup", Path(server.data, "backup")],
            check=True,
            stdout=subprocess.DEVNULL,
            preexec_fn=on_core(CORES[0]),
        )

    backup = threading.Thread(target=back_up)
    backup.start()
    figures = load(server, PACED, seconds)
    backup.join()
    if not Path(server.data, "backup").exists():
        raise RuntimeError("no backup was made")
    return figures


def duels(server: Server, seconds: float) -> Figures:
    idle = server.metric("process_resident_memory_bytes")
    with running("bot", "--url", server.url, "--mode", "duel", "--players", DUELISTS):
        wait_until("all duel", lambda: server.metric("match3_seated_players") >= DUELISTS)
        figures = per_move([server], seconds)
        return figures | {
            "rss_kb_per_player": (server.metric("process_resident_memory_bytes") - idle) / 1024 / DUELISTS
        }


def main(rounds: int, seconds: float) -> None:
    with data_folder() as levels, data_folder() as smaller, data_folder() as larger:
        Path(levels, "short.toml").write_text(SHORT_LEVEL)

        def paced(players: int, length: float = seconds) -> Callable[[], Figures]:
            return on_copy(None, levels, lambda server: load(server, ["--players", players, "--rate", 1], length))

        compare(
            "Players at 1 move a second",
            {f"{count:,}": paced(count) for count in (1500, 5000, 15_000)},
            LOAD_FIELDS,
            rounds,
        )

        databases = dict(zip(FINISHED_GAMES, (smaller, larger)))
        for games, data in databases.items():
            fill(data, levels, games)
        compare(
            "200 players flat out in games of 20 moves",
            {
                f"after {games:,} games": on_copy(
                    data, levels, lambda server: load(server, [*FLAT_OUT, "--level", "short"], seconds / 2)
                )
                for games, data in databases.items()
            },
            LOAD_FIELDS[:4],
            rounds,
        )

        size = Path(larger, "match3.db").stat().st_size / 1e6
        compare(
            f"5,000 players at 1 move a second, on {size:.0f} MB",
            {
                f"{SECONDS_WITH_FOLDS} s, with folds and checkpoints": on_copy(
                    larger, levels, lambda server: load(server, PACED, SECONDS_WITH_FOLDS)
                ),
                "during a backup": on_copy(larger, levels, lambda server: during_a_backup(server, seconds)),
            },
            ["cpu_us_per_move", "p50_ms", "p99_ms", "max_ms", "rss_kb_per_player"],
            1,
        )

        compare(
            f"{DUELISTS:,} players in duels",
            {"match3": on_copy(None, levels, lambda server: duels(server, seconds))},
            ["cpu_us_per_move", "moves_per_s", "rss_kb_per_player"],
            1,
        )
