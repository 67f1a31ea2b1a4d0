-- The learner's ledger. Rows are only added, until Erase deletes them all. `entry` is the order in which they came.

CREATE TABLE learner_nodes (
    entry     INTEGER PRIMARY KEY,
    id        TEXT NOT NULL UNIQUE, -- any text
    statement TEXT NOT NULL,
    kind      TEXT NOT NULL,
    course    TEXT, -- a course's code
    source    TEXT, -- JSON: the passage
    added     TEXT
) STRICT;

CREATE TABLE learner_edges (
    entry   INTEGER PRIMARY KEY,
    from_id TEXT NOT NULL REFERENCES learner_nodes (id),
    to_id   TEXT NOT NULL REFERENCES learner_nodes (id),
    type    TEXT NOT NULL,
    UNIQUE (from_id, to_id, type)
) STRICT;
CREATE INDEX learner_edges_by_end ON learner_edges (to_id);

CREATE TABLE learner_events (
    entry    INTEGER PRIMARY KEY,
    node_id  TEXT NOT NULL REFERENCES learner_nodes (id),
    kind     TEXT NOT NULL,
    at       TEXT NOT NULL,
    via      TEXT,
    chat_id  TEXT, -- may be a chat of another data folder
    question TEXT,
    answer   TEXT,
    UNIQUE (node_id, kind, at)
) STRICT;

CREATE TABLE learner_corrections (
    entry   INTEGER PRIMARY KEY,
    node_id TEXT NOT NULL REFERENCES learner_nodes (id),
    at      TEXT NOT NULL,
    change  TEXT NOT NULL, -- JSON
    UNIQUE (node_id, at, change)
) STRICT;

-- One row, drawn anew at each change, so that any process can tell whether the graph it holds is current.
CREATE TABLE learner_stamp (
    stamp INTEGER NOT NULL
) STRICT;
INSERT INTO learner_stamp VALUES (0);

-- A chat with no row is not in tutor mode.
CREATE TABLE tutoring (
    chat_id  TEXT PRIMARY KEY,
    enabled  INTEGER NOT NULL,
    via      TEXT NOT NULL, -- what its answers are recorded as
    course   TEXT, -- a course's code
    source   TEXT, -- JSON: the document that it is about
    concepts TEXT NOT NULL -- JSON: the ids of those that it is to ask about
) STRICT;

-- A quiz's key stays here: the window learns it only with the grade.
CREATE TABLE quizzes (
    id          TEXT PRIMARY KEY,
    chat_id     TEXT,
    quiz        TEXT NOT NULL, -- JSON
    via         TEXT NOT NULL,
    answered_at TEXT,
    picked      INTEGER -- none for "I don't know"
) STRICT;

-- The ledger names a course by its code, so that an export means the same elsewhere.
CREATE TRIGGER course_renamed AFTER UPDATE OF code ON courses WHEN old.code != new.code BEGIN
    UPDATE learner_nodes SET course = new.code WHERE course = old.code COLLATE NOCASE;
    UPDATE OR IGNORE learner_corrections SET change = json_set(change, '$.course', new.code)
        WHERE change ->> 'course' = old.code COLLATE NOCASE;
    UPDATE tutoring SET course = new.code WHERE course = old.code;
    UPDATE learner_stamp SET stamp = random();
END;
