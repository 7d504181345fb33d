#!/usr/bin/env python3
"""Shows that the simulation can fail: plants bugs, one at a time, and fails unless each is caught.

usage: plant_bugs.py BUILD_DIR

A changed copy of one source, with the rest of its batch, is linked ahead of the libraries of a finished build, so the
checkout stays as it is.
"""
from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = "tests/sim/simulation_tests"

# What goes wrong, the file, its text, and the text in its place.
BUGS = [
    (
        "a move is answered before its commit",
        "server/play/referee.cpp",
        "sessions_.send(*at.session, at.last_update, live.written)",
        "sessions_.send(*at.session, at.last_update)",
    ),
    (
        "a watcher is shown a move before its commit",
        "server/play/referee.cpp",
        "live.seats[each->seat].last_update, live.written)",
        "live.seats[each->seat].last_update)",
    ),
    (
        "recovery drops each game's last entry of the log",
        "server/services/recovery.cpp",
        "!checkpoint(db, game, logged->additions, utc_ms)",
        "!checkpoint(db, game, {logged->additions.begin(), logged->additions.end() - 1}, utc_ms)",
    ),
    (
        "the log is trimmed before its checkpoint",
        "server/play/live_games.cpp",
        "if (has_tail) first_needed =",
        "if (false) first_needed =",
    ),
    (
        "a repeated request makes a second game",
        "server/services/game_factory.cpp",
        "seats::find_request(db, seat.player, seat.key)",
        "std::optional<GameId>()",
    ),
    ("a commit is not synced", "server/db/sqlite_database.cpp", "synchronous = FULL", "synchronous = NORMAL"),
    ("a node writes on after its lease has ended", "server/runtime/commit.cpp", "epochs::require_open(db, epoch);", ""),
    (
        "a game is handed over without its last moves",
        "server/play/live_games.cpp",
        "    if (!live.over()) {\n        checkpoint(live);",
        "    if (!live.over()) {",
    ),
    (
        "a lost move goes unnoticed if nothing else was lost",
        "server/services/known_commits.cpp",
        "if (logged != 0) own_.logged = logged;",
        "",
    ),
    (
        "a cursor from a lost history is taken by its position alone",
        "server/store/timelines.cpp",
        "if (!untold && parting.exact && parting.position == by_timeline)",
        "if (!untold)",
    ),
    (
        "a log that has been trimmed is taken for lost",
        "server/store/openings.cpp",
        'std::max(row.integer("logged"), row.integer("last_row"))',
        'row.integer("last_row")',
    ),
    (
        "a payout does not wait for games in play",
        "server/services/competitions/stages.cpp",
        "grace_is_over || !tries::any_in_play(db, competition.number)",
        "true",
    ),
    (
        "a payout does not wait for detection",
        "server/services/competitions/stages.cpp",
        "!limits.detection || ",
        "true || ",
    ),
    (
        "a flagged player is paid",
        "server/services/competitions/prizes.cpp",
        "entry.flagged ? PrizeState::held : PrizeState::paid",
        "PrizeState::paid",
    ),
    (
        "a released prize is paid again when the request is repeated",
        "server/services/competitions/prizes.cpp",
        "    if (state != entry->prize_state) change_prize(",
        "    if (state == PrizeState::paid) entry->prize_state = PrizeState::held;\n    change_prize(",
    ),
    (
        "a void leaves a competition's score as it was",
        "server/services/handlers/competitions.cpp",
        "entry->current = add_up_entry(db, *competition, entry->number);",
        "",
    ),
    (
        "a void after the payout leaves the prize as it was",
        "server/services/competitions/prizes.cpp",
        "if (after.placing == entry.placing) return;",
        "return;",
    ),
    (
        "a void of an earlier season's game ignores the reset",
        "server/services/competitions/seasons.cpp",
        "if (left != whole) ratings::adjust(",
        "if (false) ratings::adjust(",
    ),
    (
        "a cancelled competition keeps the costs",
        "server/services/competitions/prizes.cpp",
        "entry.player && !competition.terms.cost.empty()",
        "false",
    ),
    (
        "each node restores for the same loss",
        "server/services/known_commits.cpp",
        " && timelines::is_present(db, receipt.timelines)",
        "",
    ),
    (
        "a repeated purchase or grant is made again",
        "server/services/shop.cpp",
        "earlier = open.find(posting.cause)",
        "earlier = nullptr",
    ),
    (
        "a purchase is made with coins that the player lacks",
        "server/services/shop.cpp",
        "if (auto error = check_funds(open.wallet.value(), sold->price)) return *error;",
        "",
    ),
    ("a booster is used though it was not paid for", "server/play/help_sales.cpp", "wanted, !unpaid)", "wanted, true)"),
    (
        "a payment that a crash kept from its game is not given back",
        "server/play/live_games.cpp",
        "give_back_unused_help(commits_, live, world_.utc_ms());",
        ";",
    ),
    (
        "a game that ends during a payment keeps it",
        "server/play/live_stakes.cpp",
        "if (live.stakes->awaited || ",
        "if (",
    ),
    (
        "the undoing of a void pays nothing",
        "server/services/stakes.cpp",
        "taken_back == voided) return;",
        "!voided) return;",
    ),
    (
        "an offer carries the secret",
        "server/play/views.cpp",
        "offer()->set_commitment(std::string(view(live.opening.commitment)))",
        "offer()->set_commitment(std::string(view(live.opening.secret)))",
    ),
]


def run_with_bug(build: Path, folder: Path, file: str, old: str, new: str) -> subprocess.CompletedProcess[str]:
    source = ROOT / file
    text = source.read_text()
    if text.count(old) != 1:
        sys.exit(f"plant_bugs: {file} no longer has this exactly once: {old}")
    (folder / "bug.cpp").write_text(text.replace(old, new))
    unit = next(
        entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if entry["file"] == str(source) or f'"{source}"' in Path(entry["file"]).read_text()
    )
    batch = f'#include "{source}"' if unit["file"] == str(source) else Path(unit["file"]).read_text()
    (folder / "batch.cpp").write_text(batch.replace(str(source), "bug.cpp"))
    subprocess.run(
        f"{unit['command'].partition(' -o ')[0]} -w -O0 -o {folder}/bug.o -c {folder}/batch.cpp",
        shell=True,
        cwd=build,
        check=True,
    )
    link_it = subprocess.check_output(["ninja", "-t", "commands", "-s", PROGRAM], cwd=build, text=True)
    if link_it.count(f" -o {PROGRAM} ") != 1:
        sys.exit("plant_bugs: the command that links the simulation is not as expected")
    subprocess.run(
        link_it.replace(f" -o {PROGRAM} ", f" {folder}/bug.o -o {folder}/simulation "),
        shell=True,
        cwd=build,
        check=True,
    )
    return subprocess.run(
        [folder / "simulation", "--gtest_filter=Seeds/*", "--gtest_fail_fast"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    missed = 0
    for what, *change in BUGS:
        with tempfile.TemporaryDirectory() as folder:
            done = run_with_bug(Path(sys.argv[1]).resolve(), Path(folder), *change)
        seed = re.search(r"MATCH3_SIM_SEED=(\d+)", done.stdout)
        fault = re.search(r'Which is: "(.+)"', done.stdout)
        missed += seed is None
        print(
            f"{what}: "
            + (f"caught by seed {seed[1]}, {fault[1] if fault else 'a broken invariant'}" if seed else "MISSED"),
            flush=True,
        )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
