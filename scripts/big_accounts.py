"""SQL that gives a database very large accounts, in words that SQLite and PostgreSQL both take.

Players and games are numbered, and their ids are those numbers as 16 digits. The games have no replays.
"""
from __future__ import annotations

import hashlib
from typing import NamedTuple

# The champion has won every level, and is still on trial. Each of the veteran's timed games is better than the last.
CHAMPION, VETERAN, FIRST_RIVAL = 1, 2, 3
# On a busy server one player's games lie far apart.
GAMES_FOR_EACH_OF_THE_VETERAN = 4
FIRST_LEVEL = 100_000
START_MS = 1_700_000_000_000


class Sizes(NamedTuple):
    levels: int
    rivals_on_each_level: int
    games: int
    entries_on_timed: int


def id_of(number: int) -> str:
    return f"{number:016}".encode().hex()


def token_of(player: int) -> str:
    return f"token-of-{player}"


def level_ids(sizes: Sizes) -> list[str]:
    return [f"level-{number}" for number in range(FIRST_LEVEL, FIRST_LEVEL + sizes.levels)]


def last_game_of_veteran(sizes: Sizes) -> int:
    return sizes.games * GAMES_FOR_EACH_OF_THE_VETERAN


def seeding_script(sizes: Sizes, postgres: bool) -> str:
    """For a database with no games or leaderboards yet."""

    def as_id(number: object) -> str:
        if postgres:
            return f"convert_to(lpad(CAST({number} AS TEXT), 16, '0'), 'UTF8')"
        return f"CAST(printf('%016d', {number}) AS BLOB)"

    def blob(data: bytes) -> str:
        return f"decode('{data.hex()}', 'hex')" if postgres else f"x'{data.hex()}'"

    def numbers(first: int, count: int) -> str:
        step = f"SELECT CAST({first} AS BIGINT) UNION ALL SELECT n + 1 FROM up WHERE n < {first + count - 1}"
        return f"(WITH RECURSIVE up (n) AS ({step}) SELECT n FROM up) AS numbers"

    boards = ", ".join(f"('{board}', 1)" for board in ["timed.all", *(f"level.{level}" for level in level_ids(sizes))])
    tokens = ", ".join(
        f"({blob(hashlib.sha256(token_of(player).encode()).digest())}, {as_id(player)}, 1)"
        for player in (CHAMPION, VETERAN, FIRST_RIVAL)
    )
    last_game = last_game_of_veteran(sizes)
    is_veterans = f"number % {GAMES_FOR_EACH_OF_THE_VETERAN} = 0"
    entry = "INSERT INTO entries (player, board, score, earliness, game, listed)"
    counts = "".join(
        f"INSERT INTO score_counts SELECT board, {shift}, score >> {shift}, count(*) FROM entries "
        f"WHERE listed = 1 GROUP BY board, score >> {shift};"
        for shift in (0, 8, 16, 24)
    )
    return f"""
    BEGIN;
    {"SET LOCAL session_replication_role = replica;" if postgres else ""}
    INSERT INTO players (id, created_ms, name, search_name) SELECT {as_id("n")}, 1, 'Player ' || n, 'player' || n
        FROM {numbers(1, FIRST_RIVAL + max(sizes.entries_on_timed, sizes.rivals_on_each_level))};
    UPDATE players SET trial_games = 5 WHERE id = {as_id(CHAMPION)};
    INSERT INTO tokens (hash, player, created_ms) VALUES {tokens};
    INSERT INTO leaderboards (id, tally) VALUES {boards};

    {entry} SELECT {as_id(CHAMPION)}, number, 3000, -{START_MS} - number, {as_id(0)}, 0
        FROM leaderboards WHERE id <> 'timed.all';
    INSERT INTO progress (player, level, best_score, stars) SELECT {as_id(CHAMPION)}, 'level-' || n, 3000, 3
        FROM {numbers(FIRST_LEVEL, sizes.levels)};
    {entry} SELECT {as_id("n")}, number, (n * 7919 + number * 31) % 600 * 10, -{START_MS} - n, {as_id(0)}, 1
        FROM {numbers(FIRST_RIVAL, sizes.rivals_on_each_level)} CROSS JOIN leaderboards WHERE id <> 'timed.all';

    INSERT INTO levels (hash, bytes) VALUES ({as_id(0)}, {as_id(0)});
    INSERT INTO games (id, mode, level, level_hash, rules_version, record_format, created_ms, touched_ms, ended_ms,
                       end_reason, watchable, record)
        SELECT {as_id("n")}, 3, 'modern', {as_id(0)}, 1, 1, {START_MS} + n, {START_MS} + n, {START_MS} + n, 1, 0,
               {blob(b"")}
        FROM {numbers(1, last_game)} ORDER BY n;
    INSERT INTO seats (game, seat, player, verdict, score, moves, stars, place, ranked, leaderboards)
        SELECT number, 0, {as_id(f"CASE WHEN {is_veterans} THEN {VETERAN} ELSE {FIRST_RIVAL} + number % 50 END")},
               1, number, 20, 0, 1, 1, CASE WHEN {is_veterans} THEN 'timed.all' END
        FROM games;
    INSERT INTO findings (player, position, game, seat, counts) SELECT player, game, game, 0, {blob(b"")} FROM seats;
    {entry} SELECT {as_id(VETERAN)}, number, {last_game}, -{START_MS + last_game}, {as_id(last_game)}, 1
        FROM leaderboards WHERE id = 'timed.all';
    {entry} SELECT {as_id("n")}, number, n * 7919 % 6000 * 10, -{START_MS} - n, {as_id(0)}, 1
        FROM {numbers(FIRST_RIVAL, sizes.entries_on_timed)} CROSS JOIN leaderboards WHERE id = 'timed.all';
    {counts}
    COMMIT;
    """
