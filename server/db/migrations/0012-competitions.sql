-- release: 0.2.0

-- One run of a tournament, a league or a season. It keeps the terms that it opened with, whatever is published later.
CREATE TABLE competitions (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    series    TEXT NOT NULL,                -- its table in game.toml, as in 'tournament.weekend-cup'
    run       INTEGER NOT NULL,             -- from 1
    terms     BLOB NOT NULL,
    starts_ms INTEGER NOT NULL,
    ends_ms   INTEGER NOT NULL,
    stage     INTEGER NOT NULL,
    UNIQUE (series, run)
) STRICT;

ALTER TABLE players ADD COLUMN competes_until_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN competes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN competition TEXT;
