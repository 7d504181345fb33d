-- release: 0.2.0

-- The files of published games, cut up so that no commit is large.
CREATE TABLE parts (
    hash      BLOB NOT NULL PRIMARY KEY CHECK (length(hash) = 32),
    stored_ms INTEGER NOT NULL,
    bytes     BLOB NOT NULL
) STRICT;

CREATE TABLE versions (
    number    INTEGER PRIMARY KEY,
    file_list BLOB NOT NULL,                -- the hashes of the parts of a FileList, end to end
    summary   BLOB NOT NULL                 -- a GameVersion
) STRICT;

-- One row.
CREATE TABLE current_version (
    number   INTEGER NOT NULL,              -- 0: none
    revision INTEGER NOT NULL               -- rises when this row changes, and when parts are deleted
) STRICT;
INSERT INTO current_version VALUES (0, 0);

-- The files of the page that are named by their contents, for nodes of other builds to serve.
CREATE TABLE build_files (
    name       TEXT NOT NULL PRIMARY KEY,
    started_ms INTEGER NOT NULL,            -- the last start of a node that has it
    etag       TEXT NOT NULL,
    immutable  INTEGER NOT NULL,
    bytes      BLOB NOT NULL,
    gzip       BLOB NOT NULL,
    brotli     BLOB NOT NULL
) STRICT;
