-- release: 0.2.0

-- Neither id refers to `players`, so that posting locks nobody.
CREATE TABLE inbox (
    number     INTEGER PRIMARY KEY AUTOINCREMENT,
    player     BLOB NOT NULL,
    sender     BLOB,                        -- null for a message from the game itself
    time_ms    INTEGER NOT NULL,
    expires_ms INTEGER NOT NULL,
    kind       INTEGER NOT NULL,            -- the number of its field in InboxMessage
    topic      TEXT,                        -- what it is about, where it may have to be taken back
    content    BLOB NOT NULL,               -- an InboxMessage with only that field
    seen       INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX inbox_by_player ON inbox (player, number);
CREATE INDEX inbox_by_sender ON inbox (sender) WHERE sender IS NOT NULL;

CREATE TABLE friend_codes (
    player BLOB PRIMARY KEY REFERENCES players,
    code   TEXT NOT NULL UNIQUE
) STRICT, WITHOUT ROWID;

-- Two rows for each pair, one as each of them sees it. Days count from 1970.
CREATE TABLE friends (
    player   BLOB NOT NULL REFERENCES players,
    other    BLOB NOT NULL REFERENCES players,
    state    INTEGER NOT NULL,              -- as the schema's FriendState
    since_ms INTEGER NOT NULL,
    gift_day INTEGER NOT NULL DEFAULT 0,    -- when the player last sent the other a gift
    PRIMARY KEY (player, other)
) STRICT, WITHOUT ROWID;
CREATE INDEX friends_by_other ON friends (other);

-- How many gifts a player received on the last day that they had any.
CREATE TABLE gift_counts (
    player BLOB PRIMARY KEY REFERENCES players,
    day    INTEGER NOT NULL,
    gifts  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Each holds all that it needs of its game, which it may outlast. These three tables are emptied by age, so their ids
-- need not refer to `players`.
CREATE TABLE challenges (
    number     INTEGER PRIMARY KEY AUTOINCREMENT,
    id         BLOB NOT NULL UNIQUE CHECK (length(id) = 16),
    player     BLOB,                        -- its sender, or whom a recorded one is for; null once they are deleted
    game       BLOB,                        -- the sender's, by id; null if it is recorded
    rating     INTEGER,                     -- only of a recorded one
    level      TEXT NOT NULL,
    level_hash BLOB NOT NULL REFERENCES levels,
    seconds    INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    climb      BLOB NOT NULL,               -- a Challenge with only that field
    created_ms INTEGER NOT NULL,
    expires_ms INTEGER NOT NULL,
    voided     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX challenges_by_player ON challenges (player, number);
CREATE UNIQUE INDEX challenges_by_game ON challenges (game) WHERE game IS NOT NULL;
CREATE INDEX challenges_by_expiry ON challenges (expires_ms);

-- The friends who have been told of a challenge, so that each is told once.
CREATE TABLE challenged (
    challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    player    BLOB NOT NULL,
    PRIMARY KEY (challenge, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX challenged_by_player ON challenged (player);

CREATE TABLE challenge_tries (
    challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    player    BLOB NOT NULL,
    game      BLOB NOT NULL,                -- by id, since a try may outlast it
    score     INTEGER,                      -- these two are null until the game ends
    ended_ms  INTEGER,
    voided    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (challenge, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX challenge_tries_by_player ON challenge_tries (player, challenge);

-- The id of the challenge that it is a try at.
ALTER TABLE games ADD COLUMN challenge BLOB;
-- Where recorded players are looked for.
CREATE INDEX games_timed ON games (number) WHERE mode = 3 AND end_reason IS NOT NULL;
