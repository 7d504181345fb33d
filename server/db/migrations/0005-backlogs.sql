-- release: 0.2.0
-- excludes older releases

-- What has happened to listed entries and is not yet in score_counts, as score_counts.hpp describes.
CREATE TABLE score_changes (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    board     INTEGER NOT NULL,
    old_score INTEGER,                      -- null for an entry that was not listed
    new_score INTEGER                       -- null for one that no longer is
) STRICT;
CREATE INDEX score_changes_by_board ON score_changes (board);

-- Players with too many rows for one transaction to change. For a deleted one, what is left is to be erased.
CREATE TABLE backlogs (
    player        BLOB PRIMARY KEY REFERENCES players,
    relist_after  INTEGER,                  -- entries on later leaderboards may not yet be listed as the account says
    retally_after INTEGER                   -- the last game that retallies has counted; 0: it is to start afresh
) STRICT, WITHOUT ROWID;

-- Entries that a void has made out of date, each with what the player's games have added up to so far.
CREATE TABLE retallies (
    player  BLOB NOT NULL REFERENCES players,
    board   INTEGER NOT NULL REFERENCES leaderboards,
    value   INTEGER,                        -- these three are null until a game counts
    time_ms INTEGER,
    game    BLOB,
    PRIMARY KEY (player, board)
) STRICT, WITHOUT ROWID;
