-- Of the canvases in sight, the one with the highest number is open.
ALTER TABLE canvases ADD COLUMN opened INTEGER NOT NULL DEFAULT 0;
-- A node that went with its canvas comes back with it. One that was deleted before does not.
ALTER TABLE nodes ADD COLUMN deleted_with_canvas INTEGER NOT NULL DEFAULT 0;

CREATE TABLE notes (
    node_id TEXT PRIMARY KEY REFERENCES nodes,
    text    TEXT NOT NULL,
    color   TEXT, -- as in JSON Canvas: 1 to 6, or #rrggbb
    width   REAL NOT NULL,
    height  REAL NOT NULL
) STRICT;

-- Each canvas's edits, for undo and redo.
CREATE TABLE steps (
    number    INTEGER PRIMARY KEY,
    canvas_id TEXT NOT NULL REFERENCES canvases,
    label     TEXT NOT NULL,
    changes   TEXT NOT NULL, -- JSON
    made_at   TEXT NOT NULL,
    undone    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX steps_by_canvas ON steps (canvas_id, undone);

-- A copied repository, with the one that it was copied from and all that that one was copied from.
CREATE TABLE repo_copies (
    copy_id     TEXT NOT NULL REFERENCES repos,
    original_id TEXT NOT NULL REFERENCES repos,
    PRIMARY KEY (copy_id, original_id)
) STRICT;

-- The words of every turn. FTS5 needs a whole number for a key, and a turn's own rowid may change in a VACUUM.
CREATE TABLE turn_keys (
    key     INTEGER PRIMARY KEY,
    turn_id TEXT NOT NULL UNIQUE
) STRICT;
CREATE VIRTUAL TABLE turn_words USING fts5 (message, answer, tokenize = 'unicode61 remove_diacritics 2');

CREATE VIEW turn_texts (key, turn_id, message, answer) AS
SELECT turn_keys.key, turns.id, draft ->> 'text',
       (SELECT group_concat(value ->> 'text', ' ') FROM json_each(parts) WHERE value ->> 'kind' = 'text')
FROM turns JOIN turn_keys ON turn_id = turns.id;

INSERT INTO turn_keys (turn_id) SELECT id FROM turns ORDER BY rowid;
INSERT INTO turn_words (rowid, message, answer) SELECT key, message, answer FROM turn_texts;

CREATE TRIGGER turn_added AFTER INSERT ON turns BEGIN
    INSERT INTO turn_keys (turn_id) VALUES (new.id);
    INSERT INTO turn_words (rowid, message, answer) SELECT key, message, answer FROM turn_texts WHERE turn_id = new.id;
END;

CREATE TRIGGER turn_changed AFTER UPDATE OF draft, parts ON turns BEGIN
    DELETE FROM turn_words WHERE rowid = (SELECT key FROM turn_keys WHERE turn_id = new.id);
    INSERT INTO turn_words (rowid, message, answer) SELECT key, message, answer FROM turn_texts WHERE turn_id = new.id;
END;

CREATE TRIGGER turn_erased AFTER DELETE ON turns BEGIN
    DELETE FROM turn_words WHERE rowid = (SELECT key FROM turn_keys WHERE turn_id = old.id);
    DELETE FROM turn_keys WHERE turn_id = old.id;
END;
