-- release: 0.1.0
-- excludes older releases

-- Times named _ms are UTC unless they say otherwise.

CREATE TABLE keys (
    number     INTEGER PRIMARY KEY AUTOINCREMENT,
    purpose    TEXT NOT NULL,               -- 'replay' or 'token'; the newest of each is in use
    secret     BLOB NOT NULL CHECK (length(secret) = 32),
    created_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE players (
    id         BLOB PRIMARY KEY CHECK (length(id) = 16),
    created_ms INTEGER NOT NULL,
    banned     INTEGER NOT NULL DEFAULT 0,
    hidden     INTEGER NOT NULL DEFAULT 0,  -- from leaderboards
    studio_id  TEXT,                        -- null for a guest
    name       TEXT,
    bot        INTEGER NOT NULL DEFAULT 0,
    deleted    INTEGER NOT NULL DEFAULT 0   -- the row stays, since games name it
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX players_by_studio_id ON players (studio_id) WHERE studio_id IS NOT NULL;

CREATE TABLE tokens (
    hash       BLOB PRIMARY KEY,            -- SHA-256; the token itself is stored nowhere
    player     BLOB NOT NULL REFERENCES players,
    created_ms INTEGER NOT NULL,
    expires_ms INTEGER                      -- null for a guest's
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player, created_ms);
CREATE INDEX tokens_expiring ON tokens (expires_ms) WHERE expires_ms IS NOT NULL;

CREATE TABLE transfer_codes (
    player     BLOB PRIMARY KEY REFERENCES players,
    hash       BLOB NOT NULL UNIQUE,        -- keyed with the server's secret
    expires_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- One row, which a node sets from its settings as it starts.
CREATE TABLE policy (
    guests_rank INTEGER NOT NULL
) STRICT;
INSERT INTO policy VALUES (1);

-- The campaign levels that each player has won.
CREATE TABLE progress (
    player     BLOB NOT NULL REFERENCES players,
    level      TEXT NOT NULL,
    best_score INTEGER NOT NULL,
    stars      INTEGER NOT NULL,
    PRIMARY KEY (player, level)
) STRICT, WITHOUT ROWID;

-- Every level that a game was played on, so that editing its file breaks nothing.
CREATE TABLE levels (
    hash  BLOB PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

-- A row is an open epoch: one run of a node. Closing it deletes the row, and its number is never used again.
CREATE TABLE epochs (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    heartbeat INTEGER NOT NULL DEFAULT 0,   -- in milliseconds on that node's steady clock
    node      BLOB,                         -- the rest is only for a node among others, as roster.hpp describes
    address   TEXT,
    release   TEXT,
    started_ms INTEGER,
    draining  INTEGER NOT NULL DEFAULT 0,
    lease_ms  INTEGER NOT NULL DEFAULT 0    -- on the database's clock; past it, any node may close the epoch
) STRICT;

-- What every node has to hear of. Rows are numbered in the order of their commits, and are soon deleted.
CREATE TABLE notices (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    INTEGER NOT NULL,
    subject BLOB NOT NULL,                  -- a player's id or a node's
    token   BLOB                            -- the hash of the one that was signed out
) STRICT;

-- What each commit added to games' records. One appended row costs far less than a row for each game.
CREATE TABLE log (
    position  INTEGER PRIMARY KEY,          -- epoch << 40 | the commit's number in it
    entries   BLOB NOT NULL,                -- as log_row.hpp describes
    games_crc INTEGER NOT NULL
) STRICT;

CREATE TABLE games (
    number        INTEGER PRIMARY KEY AUTOINCREMENT,
    id            BLOB NOT NULL UNIQUE CHECK (length(id) = 16),
    mode          INTEGER NOT NULL,
    level         TEXT NOT NULL,
    level_hash    BLOB NOT NULL REFERENCES levels,
    -- A release takes on only games whose rules and record format it has. So one that adds anything new to a record
    -- must raise its format here, or a rollback would take the game for damaged.
    rules_version INTEGER NOT NULL,
    record_format INTEGER NOT NULL,
    created_ms    INTEGER NOT NULL,
    touched_ms    INTEGER NOT NULL,         -- of the last fold, or of setting it aside
    ended_ms      INTEGER,                  -- null until it finishes or becomes void
    end_reason    INTEGER,                  -- null until it finishes
    void_reason   INTEGER,
    voided        INTEGER NOT NULL DEFAULT 0, -- by staff: it is played out and stored, but counts for nothing
    held          INTEGER NOT NULL DEFAULT 0,
    last_event    INTEGER NOT NULL DEFAULT 0, -- the position of the last action on it since its end
    order_key     TEXT,                     -- these three are of a backend's request, if one made the game
    order_hash    BLOB,
    reference     TEXT,
    leaderboard   TEXT,                     -- a named one's id
    watchable     INTEGER NOT NULL,
    fault         TEXT,                     -- why it was set aside
    epoch         INTEGER,                  -- its owner; null when released
    host          INTEGER,                  -- once a race or a duel has ended: the epoch at which its players meet
    has_deadline  INTEGER NOT NULL DEFAULT 0,
    clock_origin  INTEGER,                  -- while its clock runs: the owner's steady time at game time 0
    clock_stopped INTEGER NOT NULL DEFAULT 0, -- the game time at which its last owner went
    passed_on_ms  INTEGER,                  -- when it was released with its clock running, on the database's clock
    record        BLOB NOT NULL             -- as far as folded; once it ends, the replay holds it instead
) STRICT;
CREATE INDEX games_by_owner ON games (epoch) WHERE epoch IS NOT NULL;
CREATE INDEX games_with_deadlines ON games (number) WHERE has_deadline = 1;
CREATE INDEX games_resting ON games (touched_ms) WHERE epoch IS NULL AND ended_ms IS NULL AND fault IS NULL;
CREATE INDEX games_set_aside ON games (touched_ms) WHERE fault IS NOT NULL AND ended_ms IS NULL;
CREATE INDEX games_held ON games (number) WHERE held = 1;
CREATE INDEX games_finished ON games (ended_ms, number) WHERE end_reason IS NOT NULL;
CREATE UNIQUE INDEX games_by_order ON games (order_key) WHERE order_key IS NOT NULL;

CREATE TABLE seats (
    game        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat        INTEGER NOT NULL,
    player      BLOB NOT NULL,
    request_key TEXT,                       -- of the player's request, if that made the game
    verdict     INTEGER,                    -- these five are null until the game ends; a void leaves verdict 0
    score       INTEGER,
    moves       INTEGER,
    stars       INTEGER,
    place       INTEGER,
    ranked      INTEGER NOT NULL,           -- whether it may count for the mode's own leaderboards
    rating      INTEGER,                    -- before a rated game, in millionths, with its deviation
    deviation   INTEGER,
    rating_change INTEGER,                  -- in whole points
    leaderboards  TEXT,                     -- the ids of those that it counted for, with spaces between
    held_name      TEXT,                    -- these two are of an account that was deleted while the game is held
    held_studio_id TEXT,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, game);
CREATE INDEX seats_unfinished ON seats (player, verdict, game) WHERE verdict IS NULL;
CREATE UNIQUE INDEX seats_by_request ON seats (player, request_key) WHERE request_key IS NOT NULL;

CREATE TABLE replays (
    game  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    bytes BLOB NOT NULL
) STRICT;

-- Glicko-2, in millionths, as of the last game.
CREATE TABLE ratings (
    player     BLOB NOT NULL REFERENCES players,
    mode       INTEGER NOT NULL,
    rating     INTEGER NOT NULL,
    deviation  INTEGER NOT NULL,
    volatility INTEGER NOT NULL,
    played_ms  INTEGER NOT NULL,
    games      INTEGER NOT NULL,
    PRIMARY KEY (player, mode)
) STRICT, WITHOUT ROWID;

CREATE TABLE leaderboards (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    tally     INTEGER NOT NULL,
    starts_ms INTEGER,
    ends_ms   INTEGER,
    title     TEXT,
    has_games INTEGER NOT NULL DEFAULT 0    -- only kept for a named one
) STRICT;

CREATE TABLE entries (
    player    BLOB NOT NULL REFERENCES players,
    board     INTEGER NOT NULL REFERENCES leaderboards,
    score     INTEGER NOT NULL,
    earliness INTEGER NOT NULL,             -- minus its time, so that one comparison of rows pages through equals
    game      BLOB NOT NULL,                -- by id, since an entry outlasts its game
    listed    INTEGER NOT NULL,             -- 0 while the player is banned or hidden
    PRIMARY KEY (player, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_in_order ON entries (board, score, earliness, player) WHERE listed = 1;

-- What the games that retention has deleted add up to, for when a void has an entry tallied again.
CREATE TABLE past_results (
    player  BLOB NOT NULL REFERENCES players,
    board   INTEGER NOT NULL REFERENCES leaderboards,
    value   INTEGER NOT NULL,               -- of a rating, the sum of its changes
    time_ms INTEGER NOT NULL,
    game    BLOB NOT NULL,
    PRIMARY KEY (player, board)
) STRICT, WITHOUT ROWID;

-- What staff decided, and each undoing, as actions.hpp describes. Rows are kept for ever.
CREATE TABLE actions (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    id          BLOB NOT NULL UNIQUE CHECK (length(id) = 16),
    time_ms     INTEGER NOT NULL,
    actor       TEXT NOT NULL,
    reason      TEXT NOT NULL,
    kind        INTEGER NOT NULL,
    subject     BLOB NOT NULL,              -- a player's id or a game's
    undoes      BLOB,
    undone_by   BLOB,
    request_key TEXT UNIQUE,
    feed_last   INTEGER NOT NULL            -- where the feed stood, which is how far a clear reaches
) STRICT;
CREATE INDEX actions_by_subject ON actions (subject, number);

-- Of the listed entries, as score_counts.hpp describes.
CREATE TABLE score_counts (
    board   INTEGER NOT NULL,
    shift   INTEGER NOT NULL,
    bucket  INTEGER NOT NULL,               -- score >> shift
    entries INTEGER NOT NULL,
    PRIMARY KEY (board, shift, bucket)
) STRICT, WITHOUT ROWID;

-- Days count from 1970.
CREATE TABLE daily_levels (
    day        INTEGER PRIMARY KEY,
    level_hash BLOB NOT NULL REFERENCES levels
) STRICT;

CREATE TABLE daily_tries (
    player BLOB NOT NULL REFERENCES players,
    day    INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;

-- The feed, as feed.hpp describes it. Each event is written in the transaction that it tells of.
CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    kind     INTEGER NOT NULL,
    time_ms  INTEGER NOT NULL,
    game     INTEGER,
    value    INTEGER NOT NULL,
    player   BLOB,
    studio_id TEXT
) STRICT;

-- One row: the last position that was given out, and the last that was deleted for its age.
CREATE TABLE feed (
    last    INTEGER NOT NULL,
    deleted INTEGER NOT NULL
) STRICT;
INSERT INTO feed VALUES (0, 0);

CREATE TABLE eras (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id     BLOB NOT NULL,
    after  INTEGER NOT NULL                 -- the last position of the era before
) STRICT;

-- One row: the position in the feed up to which finished games have been examined.
CREATE TABLE examined (
    position INTEGER NOT NULL
) STRICT;
INSERT INTO examined VALUES (0);

-- What the examination of a game found of one seat.
CREATE TABLE findings (
    player   BLOB NOT NULL REFERENCES players,
    position INTEGER NOT NULL,              -- of the game's end in the feed
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    counts   BLOB NOT NULL,
    PRIMARY KEY (player, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX findings_by_game ON findings (game);

-- Both numbers are positions in the feed. A player is flagged while flagged > cleared, and only findings and flags
-- with a position over `cleared` count. So staff clear a player by setting `cleared` to feed.last, in a new row if
-- there is none: the player leaves the list, and only games that end later can flag them again. Undoing that puts back
-- the value that it replaced, and with it the flags and the evidence. Neither touches another table.
CREATE TABLE suspects (
    player  BLOB PRIMARY KEY REFERENCES players,
    flagged INTEGER NOT NULL DEFAULT 0,     -- of their latest flag
    cleared INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX suspects_flagged ON suspects (flagged) WHERE flagged > cleared;

-- Each signal's latest. It outlasts the games that raised it.
CREATE TABLE flags (
    player   BLOB NOT NULL REFERENCES players,
    signal   INTEGER NOT NULL,
    position INTEGER NOT NULL,              -- of its event
    time_ms  INTEGER NOT NULL,
    game     BLOB NOT NULL,
    strength INTEGER NOT NULL,              -- in millionths
    sentence TEXT NOT NULL,
    PRIMARY KEY (player, signal)
) STRICT, WITHOUT ROWID;

-- Has a row only in a backup that has not been restored.
CREATE TABLE backup (
    taken_ms INTEGER NOT NULL
) STRICT;
