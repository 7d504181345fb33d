-- release: 0.2.0

-- Who a player is at an OpenID Connect provider.
CREATE TABLE identities (
    id        BLOB PRIMARY KEY,             -- a hash of the issuer and the subject
    player    BLOB NOT NULL REFERENCES players,
    provider  TEXT NOT NULL,                -- its name in the settings, when it was linked
    issuer    TEXT NOT NULL,
    subject   TEXT,                         -- null once a banned player has deleted the account
    linked_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX identities_by_player ON identities (player);
CREATE INDEX identities_of_deleted ON identities (id) WHERE subject IS NULL;

CREATE TABLE recovery_codes (
    player  BLOB PRIMARY KEY REFERENCES players,
    hash    BLOB NOT NULL UNIQUE,
    made_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The kind of browser and system that asked for the token, and its first connection on the last day that it had one.
ALTER TABLE tokens ADD COLUMN device TEXT;
ALTER TABLE tokens ADD COLUMN used_ms INTEGER;
