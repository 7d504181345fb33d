-- release: 0.2.0

-- Every experiment that a node has served. A row stays when it ends, and its name is not used for another.
CREATE TABLE experiments (
    name        TEXT NOT NULL PRIMARY KEY,
    split       TEXT NOT NULL,              -- all that may not change once somebody has joined
    contents    BLOB NOT NULL,              -- a hash of what its arms get
    description BLOB NOT NULL,              -- an Experiment
    started_ms  INTEGER NOT NULL,
    edited_ms   INTEGER,
    ended_ms    INTEGER
) STRICT;

-- Only what happens from joined_ms until until_ms counts, and the first try whenever it ends.
CREATE TABLE participants (
    experiment TEXT NOT NULL,
    player     BLOB NOT NULL REFERENCES players,
    arm        TEXT NOT NULL,
    joined_ms  INTEGER NOT NULL,
    until_ms   INTEGER NOT NULL,
    first_try  INTEGER,                     -- in an experiment on a level: that game's number, or 0 until there is one
    settles_ms INTEGER NOT NULL DEFAULT 0,  -- from then on, a first try that has not been won counts as lost
    tries      INTEGER NOT NULL DEFAULT 0,  -- that game, or without a level all finished games of the campaign
    wins       INTEGER NOT NULL DEFAULT 0,
    games      INTEGER NOT NULL DEFAULT 0,
    came_back  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (experiment, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX participants_by_player ON participants (player);

CREATE TABLE participants_spending (
    experiment TEXT NOT NULL,
    player     BLOB NOT NULL REFERENCES players,
    item       TEXT NOT NULL,
    amount     INTEGER NOT NULL,
    PRIMARY KEY (experiment, player, item)
) STRICT, WITHOUT ROWID;
CREATE INDEX participants_spending_by_player ON participants_spending (player);

-- Reports leave them out.
CREATE INDEX players_for_testing ON players (id) WHERE test = 1;
