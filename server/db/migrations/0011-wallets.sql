-- release: 0.2.0

-- What each player has. It equals the sum of their ledger.
CREATE TABLE balances (
    player    BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    item      TEXT NOT NULL,
    balance   INTEGER NOT NULL,
    since_ms  INTEGER NOT NULL,             -- when the refill that is under way began, or a spell's present minute
    refill_ms INTEGER NOT NULL,             -- these three are the item's timing, as the game had it when last looked at
    most      INTEGER NOT NULL,
    unlimited TEXT,
    PRIMARY KEY (player, item)
) STRICT, WITHOUT ROWID;

-- Every change of a balance. The rows with one number are one entry, as items.proto describes it. They outlast their
-- games, and go only with the account.
CREATE TABLE ledger (
    player  BLOB NOT NULL REFERENCES players ON DELETE CASCADE,
    number  INTEGER NOT NULL,               -- counts the player's entries
    item    TEXT NOT NULL,
    amount  INTEGER NOT NULL,
    balance INTEGER NOT NULL,               -- afterwards
    time_ms INTEGER NOT NULL,
    cause   INTEGER NOT NULL,
    key     TEXT,
    subject TEXT,
    step    INTEGER NOT NULL,
    actor   TEXT,                           -- these two are of a grant or a refund
    reason  TEXT,
    PRIMARY KEY (player, number, item)
) STRICT, WITHOUT ROWID;
CREATE INDEX ledger_by_key ON ledger (player, key) WHERE key IS NOT NULL;

-- The schema's Stakes. Null if the game has nothing to do with the wallet.
ALTER TABLE games ADD COLUMN stakes BLOB;
-- While it is in play: how many boosters and continues have been paid for. If its record has fewer, some are owed back.
ALTER TABLE games ADD COLUMN help_paid INTEGER NOT NULL DEFAULT 0;
