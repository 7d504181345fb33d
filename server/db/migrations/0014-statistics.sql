-- release: 0.2.0

-- Staff have marked the account as a test, so statistics leave it out.
ALTER TABLE players ADD COLUMN test INTEGER NOT NULL DEFAULT 0;

-- So that the event of a game's start can go with a game in which nobody moved.
CREATE INDEX events_of_starts ON events (game) WHERE kind = 70;

-- On PostgreSQL, rows become visible in no order that could be followed. So each is marked as it is counted.
ALTER TABLE ledger ADD COLUMN counted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX ledger_uncounted ON ledger (time_ms) WHERE counted = 0;

-- Only server/stats writes the tables below, a batch at a time. They refer to no game and no account, which they outlast.

-- One row: how far counting has come.
CREATE TABLE counted (
    batches   INTEGER NOT NULL,
    position  INTEGER NOT NULL,             -- in the feed
    old_games INTEGER NOT NULL              -- games up to this number are from before counting began, and still wait
) STRICT;
INSERT INTO counted SELECT 0, last, (SELECT coalesce(max(number), 0) FROM games) FROM feed;

-- What one seat of one game adds to the sums, so that it can be taken out again. It is a CountedGame.
CREATE TABLE counted_games (
    player     BLOB NOT NULL,
    game       INTEGER NOT NULL,
    day        INTEGER NOT NULL,            -- of its start, from 1970
    counts     INTEGER NOT NULL,            -- 0 while the game is void or the account is a test
    is_void    INTEGER NOT NULL,
    level      TEXT,                        -- the rest is only for a game of the campaign
    version    TEXT,
    outcome    INTEGER,
    helped     INTEGER,
    details    BLOB,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX counted_games_by_level ON counted_games (level, version, game) WHERE counts = 1 AND level IS NOT NULL;

-- The sums of a player's games on a level. Here and below, the version '' stands for all versions together.
CREATE TABLE counted_tries (
    player     BLOB NOT NULL,
    level      TEXT NOT NULL,
    version    TEXT NOT NULL,
    games      INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    first_game INTEGER NOT NULL,            -- none that counts has a lower number
    first_win  INTEGER NOT NULL,            -- its game's number, or 0
    tries      INTEGER NOT NULL,            -- the games up to and including that one
    PRIMARY KEY (player, level, version)
) STRICT, WITHOUT ROWID;

-- Each player's latest game of the campaign. It has a row for every player of whom anything is counted.
CREATE TABLE counted_players (
    player  BLOB PRIMARY KEY,
    game    INTEGER NOT NULL,               -- 0: none
    level   TEXT NOT NULL,
    version TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE counted_days (
    player BLOB NOT NULL,
    day    INTEGER NOT NULL,
    games  INTEGER NOT NULL,                -- in any mode
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE counted_items (
    player BLOB NOT NULL,
    day    INTEGER NOT NULL,
    item   TEXT NOT NULL,
    counts INTEGER NOT NULL,                -- 0 while the account is a test
    earned INTEGER NOT NULL,
    spent  INTEGER NOT NULL,
    PRIMARY KEY (player, day, item)
) STRICT, WITHOUT ROWID;

-- Players whose rows are to be gone through, because their account was marked, unmarked, deleted or removed.
CREATE TABLE recounts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    player BLOB NOT NULL,
    after  INTEGER NOT NULL DEFAULT 0       -- the last game that has been dealt with
) STRICT;

CREATE TABLE level_stats (
    level      TEXT NOT NULL,
    version    TEXT NOT NULL,
    level_hash BLOB NOT NULL,               -- of one level that had this version
    first_day  INTEGER NOT NULL,
    last_day   INTEGER NOT NULL,
    sums       BLOB NOT NULL,               -- as stats/sums.hpp describes
    PRIMARY KEY (level, version)
) STRICT;

-- The players whose latest game of the campaign was on this level, by the last day on which they played any mode.
CREATE TABLE level_stops (
    day     INTEGER NOT NULL,
    level   TEXT NOT NULL,
    version TEXT NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (day, level, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE daily_stats (
    day    INTEGER NOT NULL,
    figure INTEGER NOT NULL,                -- a DailyFigure
    item   TEXT NOT NULL,                   -- empty unless the figure is of an item
    total  INTEGER NOT NULL,
    PRIMARY KEY (day, figure, item)
) STRICT, WITHOUT ROWID;
