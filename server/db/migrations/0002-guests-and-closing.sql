-- release: 0.2.0

-- A new guest is on trial, and on no leaderboard, until it has played this many more games.
ALTER TABLE players ADD COLUMN trial_games INTEGER NOT NULL DEFAULT 0;
-- When a guest with nothing to lose was last seen. Null for an account that is kept for ever.
ALTER TABLE players ADD COLUMN unused_since_ms INTEGER;
CREATE INDEX players_unused ON players (unused_since_ms) WHERE unused_since_ms IS NOT NULL;
CREATE INDEX players_by_name ON players (lower(name)) WHERE name IS NOT NULL;

-- Begun during the trial, and so never listed.
ALTER TABLE daily_tries ADD COLUMN on_trial INTEGER NOT NULL DEFAULT 0;

-- Wins over guests on trial, less the losses to them, and when that last changed. Past a few, a win's gain is halved.
ALTER TABLE ratings ADD COLUMN easy_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN easy_wins_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN rating_halvings INTEGER NOT NULL DEFAULT 0;

-- Tokens that a transfer code ended, so that their devices can be told why.
CREATE TABLE moved_tokens (
    hash     BLOB PRIMARY KEY,
    player   BLOB NOT NULL REFERENCES players,
    moved_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX moved_tokens_by_player ON moved_tokens (player, moved_ms);

-- Games from the queue that a player did not get ready for.
CREATE TABLE no_shows (
    player  BLOB PRIMARY KEY REFERENCES players,
    misses  INTEGER NOT NULL,
    last_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- 1 during the ready check.
ALTER TABLE games ADD COLUMN awaits_seats INTEGER NOT NULL DEFAULT 0;
-- The last continue that the player asked for.
ALTER TABLE games ADD COLUMN continue_requested INTEGER NOT NULL DEFAULT 0;

-- A leaderboard closes this long after its end, and is final once the feed has said so.
ALTER TABLE leaderboards ADD COLUMN grace_ms INTEGER NOT NULL DEFAULT 86400000;
ALTER TABLE leaderboards ADD COLUMN final INTEGER NOT NULL DEFAULT 0;
CREATE INDEX leaderboards_closing ON leaderboards ((ends_ms + grace_ms)) WHERE ends_ms IS NOT NULL AND final = 0;

CREATE INDEX events_with_studio_ids ON events (time_ms) WHERE studio_id IS NOT NULL;

-- One row: the position in the feed up to which unplayed games have been deleted. What was stored before stays.
CREATE TABLE swept (
    position INTEGER NOT NULL
) STRICT;
INSERT INTO swept SELECT last FROM feed;
