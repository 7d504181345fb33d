-- release: 0.2.0

-- Roles and scopes are sets of bits, as domain/staff.hpp numbers them.
CREATE TABLE staff (
    login           TEXT NOT NULL PRIMARY KEY,
    roles           INTEGER NOT NULL,
    password        TEXT,                   -- its Argon2id hash, with the salt and the costs
    password_given  INTEGER NOT NULL,       -- 1 while it is one that an admin chose
    issuer          TEXT,                   -- these two are their OpenID Connect identity
    issuer_subject  TEXT,
    created_ms      INTEGER NOT NULL,
    last_sign_in_ms INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX staff_by_identity ON staff (issuer, issuer_subject) WHERE issuer IS NOT NULL;

CREATE TABLE staff_sessions (
    hash       BLOB PRIMARY KEY,            -- SHA-256; the token itself is stored nowhere
    login      TEXT NOT NULL REFERENCES staff ON DELETE CASCADE,
    expires_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- For any login that has been tried lately, whether or not it exists.
CREATE TABLE password_tries (
    bucket        INTEGER PRIMARY KEY,      -- a few bits of the login's hash, since people also type passwords there
    paid_until_ms INTEGER NOT NULL          -- each try moves it on, and may not move it too far past now
) STRICT;

CREATE TABLE api_keys (
    name       TEXT NOT NULL PRIMARY KEY,
    hash       BLOB NOT NULL UNIQUE,        -- as a session's
    scopes     INTEGER NOT NULL,
    created_ms INTEGER NOT NULL,
    created_by TEXT NOT NULL
) STRICT;

-- The admin tokens that nodes have made for themselves, so that each works on all nodes.
CREATE TABLE admin_tokens (
    hash BLOB PRIMARY KEY                   -- as a session's
) STRICT, WITHOUT ROWID;

-- Every request that changed something through the admin API. Only routine lines are ever deleted.
CREATE TABLE changes (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    time_ms   INTEGER NOT NULL,
    actor     TEXT NOT NULL,
    address   TEXT NOT NULL,
    method    TEXT NOT NULL,
    path      TEXT NOT NULL,
    subject   BLOB,                         -- a player's id or a game's
    of_game   INTEGER NOT NULL,
    details   TEXT,
    routine   INTEGER NOT NULL,
    confirmed INTEGER NOT NULL
) STRICT;
-- A routine line goes only into these two, and at the end of its part of each.
CREATE INDEX changes_by_kind ON changes (routine, number);
CREATE INDEX changes_by_actor ON changes (actor, number);
CREATE INDEX changes_by_subject ON changes (subject, number) WHERE routine = 0;

-- Whose token the request had. `actor` is only a claim, unless that was a member of staff's. Null under release 0.1.
ALTER TABLE actions ADD COLUMN caller TEXT;
