-- release: 0.2.0

-- Where several nodes write, an event waits here until it is given its position, so that no writer waits for another.
CREATE TABLE waiting_events (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    kind      INTEGER NOT NULL,
    time_ms   INTEGER NOT NULL,
    game      INTEGER,
    value     INTEGER NOT NULL,
    player    BLOB,
    studio_id TEXT,
    taken     INTEGER NOT NULL DEFAULT 0    -- 1 only inside the transaction that moves it
) STRICT;

-- How many times that has been done. Each time, the notices that are new get this count, which is in the order of
-- commits, as their numbers no longer are.
ALTER TABLE feed ADD COLUMN batches INTEGER NOT NULL DEFAULT 0;
ALTER TABLE notices ADD COLUMN batch INTEGER NOT NULL DEFAULT 9223372036854775807;
CREATE INDEX notices_by_batch ON notices (batch);

-- 1 if it began because a commit was found missing. History may then have gone back to before `after`.
ALTER TABLE eras ADD COLUMN noticed INTEGER NOT NULL DEFAULT 0;

-- The feed from the beginning of one epoch, on any node, to that of the next, as domain/feed.hpp describes.
CREATE TABLE spans (
    start     INTEGER PRIMARY KEY,          -- its first position
    id        INTEGER NOT NULL,
    last_game INTEGER NOT NULL              -- the highest number of a game when it began
) STRICT;
INSERT INTO spans VALUES (0, 0, 0);

-- These two outlast their epoch. They show a node whether the commits that it remembers are still here.
CREATE TABLE openings (
    epoch  INTEGER PRIMARY KEY,
    id     INTEGER NOT NULL,                -- random, since another history may use the number again
    logged INTEGER NOT NULL DEFAULT 0,      -- the last commit that has been deleted from its log
    closed INTEGER NOT NULL DEFAULT 0       -- 1 once `logged` is final
) STRICT;

-- How many commits each of the node's connections has made, apart from those that wrote to the log.
CREATE TABLE commit_marks (
    epoch   INTEGER NOT NULL,
    writer  INTEGER NOT NULL,
    commits INTEGER NOT NULL,
    PRIMARY KEY (epoch, writer)
) STRICT, WITHOUT ROWID;
