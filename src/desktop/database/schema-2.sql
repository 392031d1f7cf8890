-- From version 1 to version 2. A change is a new step in `MIGRATIONS`; this file stays as it is.

-- The levels of each file as they were last seen, and after them those that have gone but have a play.
-- `level` and `puzzle` are a level's lasting key, as in `plays` and `bookmarks`. The rest is its present identity.
CREATE TABLE levels (
    file        TEXT NOT NULL,
    position    INTEGER NOT NULL,
    level       TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    id          TEXT,
    title       TEXT NOT NULL,
    last_puzzle TEXT NOT NULL,
    board       TEXT NOT NULL,
    is_gone     INTEGER NOT NULL,
    PRIMARY KEY (file, position)
) STRICT;
CREATE INDEX levels_by_puzzle ON levels (last_puzzle);

-- A play's history is its edits in the order of their ids. Each keeps so many of the done and of the undone
-- entries, and adds its own.
CREATE TABLE edits (
    id          INTEGER PRIMARY KEY,
    play        INTEGER NOT NULL,
    kept_done   INTEGER NOT NULL,
    kept_undone INTEGER NOT NULL,
    added       TEXT NOT NULL
) STRICT;
CREATE INDEX edits_by_play ON edits (play);
INSERT INTO edits SELECT id, id, 0, 0, history FROM plays;
ALTER TABLE plays DROP COLUMN history;

-- What the command line added to the level. Version 1 did not record it.
ALTER TABLE plays ADD COLUMN variant TEXT;
ALTER TABLE plays ADD COLUMN reshuffled INTEGER NOT NULL DEFAULT 0;
-- Every save gives its row the next stamp, which orders plays and shows whether another window has written.
ALTER TABLE plays ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
UPDATE plays SET stamp = id;
CREATE UNIQUE INDEX plays_by_stamp ON plays (stamp);
DROP INDEX plays_by_puzzle;
CREATE INDEX plays_by_puzzle ON plays (puzzle);
