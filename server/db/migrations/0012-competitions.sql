-- release: 0.2.0

-- One run of a tournament, a league or a season. It keeps the terms that it opened with, whatever is published later.
CREATE TABLE competitions (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    series      TEXT NOT NULL,              -- its table in game.toml, as in 'tournament.weekend-cup'
    run         INTEGER NOT NULL,           -- from 1
    terms       BLOB NOT NULL,              -- the schema's CompetitionTerms
    starts_ms   INTEGER NOT NULL,
    ends_ms     INTEGER NOT NULL,
    stage       INTEGER NOT NULL,           -- the schema's CompetitionStage; from 7 on, nothing is left to do
    feed_mark   INTEGER NOT NULL DEFAULT 0, -- the feed's position by which all the games that count have ended
    reset_after BLOB,                       -- the last player whose rating a season's end has reset
    placed      INTEGER NOT NULL DEFAULT 0, -- how many a season's payout has given a place so far
    entries     INTEGER NOT NULL DEFAULT 0, -- counted once it is paid or cancelled
    pruned      INTEGER NOT NULL DEFAULT 0, -- 1 once retention has begun to delete its tries, and 2 when it is done
    UNIQUE (series, run)
) STRICT;
CREATE INDEX competitions_under_way ON competitions (number) WHERE stage < 7;
CREATE INDEX competitions_to_prune ON competitions (ends_ms) WHERE stage >= 7 AND pruned < 2;

-- One player in one competition. A group is a range of arrivals within a band.
CREATE TABLE competition_entries (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    competition INTEGER NOT NULL REFERENCES competitions,
    player      BLOB REFERENCES players ON DELETE SET NULL, -- null once deleted, so that the others' places still add up
    band        INTEGER NOT NULL,           -- of skill, or a league's tier, from 1; 0 in a season
    arrival     INTEGER,                    -- counts the band's entries from 0; null in a season
    score       INTEGER NOT NULL DEFAULT 0, -- these three follow from the tries, or from the reset of the rating
    achieved_ms INTEGER NOT NULL DEFAULT 0,
    games       INTEGER NOT NULL DEFAULT 0,
    settled     INTEGER NOT NULL DEFAULT 0, -- the payout or the refund has reached it, and has filled in the rest
    listed      INTEGER NOT NULL DEFAULT 0, -- these four are as the payout found them, and never change
    final_score INTEGER NOT NULL DEFAULT 0,
    final_ms    INTEGER NOT NULL DEFAULT 0,
    final_place INTEGER NOT NULL DEFAULT 0,
    place       INTEGER NOT NULL DEFAULT 0, -- these four follow a later void, and staff's decisions
    move        INTEGER NOT NULL DEFAULT 0,
    prize       TEXT,                       -- as in 'coins=30 hammer=1'
    prize_state INTEGER NOT NULL DEFAULT 0,
    changes     INTEGER NOT NULL DEFAULT 0  -- how often they have
) STRICT;
CREATE UNIQUE INDEX competition_entries_by_player ON competition_entries (player, competition);
CREATE INDEX competition_entries_by_group ON competition_entries (competition, band, arrival);
CREATE INDEX competition_entries_to_settle ON competition_entries (competition, band, arrival) WHERE settled = 0;
CREATE INDEX season_entries_to_settle ON competition_entries (competition, band, score, number)
    WHERE band = 0 AND settled = 0;
CREATE INDEX season_standings ON competition_entries (competition, band, final_score, number)
    WHERE band = 0 AND final_place > 0;
CREATE INDEX held_prizes ON competition_entries (number) WHERE prize_state = 2;

-- One row, which a transaction locks last of all, to give its new entries their arrivals.
CREATE TABLE competition_joins (
    joins INTEGER NOT NULL
) STRICT;
INSERT INTO competition_joins VALUES (0);

-- A game that was begun for an entry. It outlasts the game, which retention may delete before the competition ends.
CREATE TABLE tries (
    game        INTEGER NOT NULL,
    entry       INTEGER NOT NULL REFERENCES competition_entries,
    competition INTEGER NOT NULL,
    once_for    TEXT,                       -- a campaign level, of whose games only the best counts
    state       INTEGER NOT NULL DEFAULT 0, -- 0 until it finishes; 1 if it counts; 2 if it was too late or had help
    value       INTEGER NOT NULL DEFAULT 0,
    ended_ms    INTEGER NOT NULL DEFAULT 0,
    voided      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (entry, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX tries_by_game ON tries (game);
CREATE INDEX tries_by_state ON tries (competition, state, game);

-- What each season's end did to a rating. A later void of one of that season's games changes the row.
CREATE TABLE rating_resets (
    player      BLOB NOT NULL REFERENCES players,
    mode        INTEGER NOT NULL,
    number      INTEGER NOT NULL,           -- counts the resets of this rating, from 0
    competition INTEGER NOT NULL REFERENCES competitions,
    rating      INTEGER NOT NULL,           -- before it, in whole points
    change      INTEGER NOT NULL,
    games       INTEGER NOT NULL,           -- since the reset before
    PRIMARY KEY (player, mode, number)
) STRICT, WITHOUT ROWID;

-- How many resets the rating had had when this game changed it, which says whose season the game is of.
ALTER TABLE seats ADD COLUMN rating_resets INTEGER NOT NULL DEFAULT 0;
-- The latest end of a competition that they have joined, and that counts ordinary games.
ALTER TABLE players ADD COLUMN competes_until_ms INTEGER NOT NULL DEFAULT 0;
-- 1 if it has a row in `tries`. No other game's end looks there.
ALTER TABLE games ADD COLUMN competes INTEGER NOT NULL DEFAULT 0;
-- The id of the one that it was started for.
ALTER TABLE games ADD COLUMN competition TEXT;
