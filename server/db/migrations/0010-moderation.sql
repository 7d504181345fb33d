-- release: 0.2.0

-- What a banned player is told, and when the ban ends. A ban of release 0.1 has none of it.
ALTER TABLE players ADD COLUMN ban_cause INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN ban_message TEXT;
ALTER TABLE players ADD COLUMN ban_ends_ms INTEGER;
CREATE INDEX players_by_ban_end ON players (ban_ends_ms) WHERE ban_ends_ms IS NOT NULL;

-- The same, in the log.
ALTER TABLE actions ADD COLUMN ban_cause INTEGER NOT NULL DEFAULT 0;
ALTER TABLE actions ADD COLUMN ban_message TEXT;
ALTER TABLE actions ADD COLUMN ban_ends_ms INTEGER;

-- The name as searchable_name gives it. For a name of release 0.1, a node fills it in soon after its start.
ALTER TABLE players ADD COLUMN search_name TEXT;
CREATE INDEX players_by_search_name ON players (search_name) WHERE search_name IS NOT NULL;
CREATE INDEX players_unsearchable ON players (id) WHERE name IS NOT NULL AND search_name IS NULL;

-- Names that staff took away, and that nobody may have again.
CREATE TABLE cleared_names (
    decision BLOB PRIMARY KEY,              -- the action's id
    hash     BLOB NOT NULL,                 -- of the name's skeleton
    player   BLOB NOT NULL REFERENCES players,
    name     TEXT                           -- null once the account is deleted
) STRICT, WITHOUT ROWID;
CREATE INDEX cleared_names_by_hash ON cleared_names (hash);
CREATE INDEX cleared_names_by_player ON cleared_names (player);

CREATE TABLE blocks (
    number     INTEGER PRIMARY KEY AUTOINCREMENT,
    player     BLOB NOT NULL REFERENCES players,
    blocked    BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    created_ms INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX blocks_by_player ON blocks (player, blocked);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE reports (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    player      BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    reporter    BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    kind        INTEGER NOT NULL,
    created_ms  INTEGER NOT NULL,
    name        TEXT,                       -- the player's, at that time
    game        BLOB,                       -- by id, since a report may outlast its game
    leaderboard TEXT,
    closed_by   BLOB                        -- an action's id; null while it is open
) STRICT;
CREATE INDEX reports_by_player ON reports (player, number);
CREATE INDEX reports_by_reporter ON reports (reporter, created_ms);
CREATE INDEX reports_by_age ON reports (created_ms);
CREATE INDEX reports_open ON reports (player, reporter, number) WHERE closed_by IS NULL;
