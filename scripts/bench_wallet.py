#!/usr/bin/env python3
"""What lives and rewards add to the cost of a campaign game, on both databases.

Simulated players win one new level after another, so each game takes a life, gives it back, and pays for a first win
and for three stars. No game does more to a wallet, short of buying help.
"""
from __future__ import annotations

import argparse
import subprocess
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from measuring import CORES, Contenders, Figures, compare
from real_postgres import Postgres
from real_server import BIN, Server, data_folder, on_core

PLAYERS = 100
MOST_RATIO = 1.25
# A guest is on no leaderboard until then, and the check of the coins finds its player there.
FEWEST_GAMES = 5
WALLET = """
[items.coins]
start = 100

[items.lives]
start = 5
most = 5
refill_seconds = 1800

[campaign]
cost = { lives = 1 }

[rewards]
first_win = { coins = 20 }
star = { coins = 5 }
chapter = { hammer = 1 }
"""


def write_game(folder: Path, levels: int, moves: int, tables: str) -> None:
    ids = [f"level-{number}" for number in range(levels)]
    (folder / "levels").mkdir(parents=True)
    for each in ids:
        (folder / f"levels/{each}.toml").write_text(f"moves = {moves}\ngoal = {{ score = 10 }}\n")
    chapters = "".join(f'[[chapters]]\nname = "{at}"\nlevels = {ids[at : at + 10]}\n' for at in range(0, levels, 10))
    (folder / "game.toml").write_text('name = "Measured"\n' + chapters + tables)


def measure(on_postgres: bool, games: int, moves: int, tables: str) -> Figures:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(data_folder()))
        write_game(folder / "game", games, moves, tables)
        flags = ["--game", str(folder / "game")]
        postgres = stack.enter_context(Postgres()) if on_postgres else None
        if postgres:
            flags += ["--database", postgres.url]
        server = stack.enter_context(Server(str(folder / "data"), *flags, core=CORES[0]))

        def cpu_seconds() -> float:
            return server.metric("process_cpu_seconds_total") + (postgres.cpu_seconds() if postgres else 0)

        command = [BIN / "match3", "bot", "--url", server.url, "--mode", "campaign", "--players", PLAYERS]
        cpu_before, start = cpu_seconds(), time.monotonic()
        subprocess.run(
            [*map(str, command), "--games", str(games)],
            check=True,
            stdout=subprocess.DEVNULL,
            preexec_fn=on_core(CORES[-1]),
        )
        seconds, cpu = time.monotonic() - start, cpu_seconds() - cpu_before
        player = server.admin("leaderboards/level.level-0")["entries"][0]["person"]["playerId"]
        coins = server.admin(f"players/{player}/wallet")["items"].get("coins", 0)
        if coins != (100 + 35 * games if tables else 0):
            raise SystemExit(f"bench: a player has {coins} coins, so the games did not pay as planned")
    return {"cpu_us_per_game": cpu * 1e6 / (PLAYERS * games), "games_per_s": PLAYERS * games / seconds}


def main(rounds: int, games: int = 40, moves: int = 20) -> None:
    if games < FEWEST_GAMES:
        raise SystemExit(f"bench: --games must be at least {FEWEST_GAMES}")
    for database in ("SQLite", "PostgreSQL"):
        contenders: Contenders = {
            name: partial(measure, database == "PostgreSQL", games, moves, tables)
            for name, tables in (("no wallet", ""), ("lives and rewards", WALLET))
        }
        title = f"A won campaign game of {moves} moves, on {database}; the ratio should be {MOST_RATIO} at most"
        compare(title, contenders, ["cpu_us_per_game", "games_per_s"], rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", type=int, default=40, help=f"for each of {PLAYERS} players")
    parser.add_argument("--moves", type=int, default=20, help="in each game")
    main(**vars(parser.parse_args()))
