-- Version 1. A change is a new step in `MIGRATIONS`; this file stays as it is.

-- The best solution of a puzzle by each measure. It counts only once it has been replayed.
CREATE TABLE bests (
    puzzle   TEXT NOT NULL,
    measure  TEXT NOT NULL CHECK (measure IN ('moves', 'pushes')),
    hinted   INTEGER NOT NULL,
    moves    INTEGER NOT NULL,
    pushes   INTEGER NOT NULL,
    seed     INTEGER NOT NULL,
    solution TEXT NOT NULL,
    PRIMARY KEY (puzzle, measure, hinted)
) STRICT;

-- Where each window left each level. A later row has a higher id.
CREATE TABLE plays (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    file    TEXT NOT NULL,
    level   TEXT NOT NULL,
    puzzle  TEXT NOT NULL,
    seed    INTEGER NOT NULL,
    hinted  INTEGER NOT NULL,
    history TEXT NOT NULL
) STRICT;
CREATE INDEX plays_by_level ON plays (file, level);
CREATE INDEX plays_by_puzzle ON plays (file, puzzle);

-- The level that was last open in each file. A later row has a higher id.
CREATE TABLE bookmarks (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    file   TEXT NOT NULL UNIQUE,
    level  TEXT NOT NULL,
    puzzle TEXT NOT NULL
) STRICT;

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
