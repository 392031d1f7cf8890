-- From version 2 to version 3. `src/app/ports/records.rs` describes these tables. This file stays as it is.
--
-- The tables of version 2 and `user_version` are left alone, since games that release 2 exported go on using them.
-- From here on, the version is in `format`.

CREATE TABLE format (version INTEGER NOT NULL) STRICT;
INSERT INTO format VALUES (3);

CREATE TABLE preferences (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE wins (
    puzzle   TEXT NOT NULL,
    hinted   INTEGER NOT NULL,
    moves    INTEGER NOT NULL,
    pushes   INTEGER NOT NULL,
    seed     INTEGER NOT NULL,
    solution TEXT NOT NULL,
    PRIMARY KEY (puzzle, hinted, moves, pushes)
) STRICT;

CREATE TABLE play_edits (
    file        TEXT NOT NULL,
    level       TEXT NOT NULL,
    variant     TEXT NOT NULL,
    number      INTEGER NOT NULL,
    play        INTEGER NOT NULL,
    seed        INTEGER NOT NULL,
    reshuffled  INTEGER NOT NULL,
    hinted      INTEGER NOT NULL,
    kept_done   INTEGER NOT NULL,
    kept_undone INTEGER NOT NULL,
    added       TEXT NOT NULL,
    PRIMARY KEY (file, level, variant, number)
) STRICT;

CREATE TABLE last_levels (
    file   TEXT PRIMARY KEY,
    level  TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    number INTEGER NOT NULL
) STRICT;

CREATE TABLE boards (
    file     TEXT NOT NULL,
    level    TEXT NOT NULL,
    puzzle   TEXT NOT NULL,
    position INTEGER NOT NULL,
    title    TEXT NOT NULL,
    map      TEXT NOT NULL,
    PRIMARY KEY (file, level)
) STRICT;

CREATE TABLE snapshots (
    puzzle  TEXT NOT NULL,
    name    TEXT NOT NULL,
    moves   TEXT NOT NULL,
    number  INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    PRIMARY KEY (puzzle, name)
) STRICT;

CREATE TABLE recent_collections (
    path   TEXT PRIMARY KEY,
    name   TEXT NOT NULL,
    solved INTEGER NOT NULL,
    count  INTEGER NOT NULL,
    number INTEGER NOT NULL
) STRICT;

CREATE TABLE solved_levels (
    game  TEXT NOT NULL,
    level TEXT NOT NULL,
    PRIMARY KEY (game, level)
) STRICT;

CREATE TABLE heard_stories (
    game  TEXT NOT NULL,
    story TEXT NOT NULL,
    PRIMARY KEY (game, story)
) STRICT;

CREATE TABLE carried_over (
    game       TEXT PRIMARY KEY,
    generation INTEGER NOT NULL
) STRICT;
