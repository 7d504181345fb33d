-- release: 0.2.0

-- When the level was first won. 0 under release 0.1.
ALTER TABLE progress ADD COLUMN won_ms INTEGER NOT NULL DEFAULT 0;

-- One row: the campaign that a node last served, as a line "LEVEL GATE" for each level. Null before the first.
CREATE TABLE campaign (
    levels TEXT
) STRICT;
INSERT INTO campaign VALUES (NULL);

-- Until a change of the campaign, a win on one level led to another. It still does, for whoever had won by then.
CREATE TABLE former_links (
    previous TEXT NOT NULL,                 -- empty for the campaign's first level
    level    TEXT NOT NULL,
    gate     INTEGER NOT NULL,
    until_ms INTEGER NOT NULL,
    PRIMARY KEY (previous, level, gate)
) STRICT, WITHOUT ROWID;

-- For "level.ID", the version of the level that its scores are of. Null until that is known.
ALTER TABLE leaderboards ADD COLUMN version TEXT;
