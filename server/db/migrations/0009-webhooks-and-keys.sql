-- release: 0.2.0

-- One row: how far the webhook has come in the feed. It goes back with the feed in a restore.
CREATE TABLE webhook (
    position INTEGER NOT NULL,              -- of the last event that the receiver took
    epoch    INTEGER NOT NULL,              -- while this is open, its node alone sends
    problem  TEXT NOT NULL                  -- why the last try failed, until one succeeds
) STRICT;
INSERT INTO webhook VALUES (0, 0, '');

-- A signing key that is wrapped, or whose secret has been erased, has a `public_key`, and zeros for `secret`.
ALTER TABLE keys ADD COLUMN public_key BLOB;
ALTER TABLE keys ADD COLUMN wrapped BLOB;
ALTER TABLE keys ADD COLUMN revoked_ms INTEGER;
