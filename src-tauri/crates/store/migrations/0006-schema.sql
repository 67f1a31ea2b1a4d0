-- Format 6, the first that was released. Some inserts rely on the order of the columns.
-- Ids are UUIDs and times are RFC 3339. A row with deleted_at is hidden, and can be restored.

CREATE TABLE canvases (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    viewport   TEXT, -- JSON [x, y, zoom]
    created_at TEXT NOT NULL,
    deleted_at TEXT,
    opened     INTEGER NOT NULL DEFAULT 0 -- the open canvas has the highest number of those that are not deleted
) STRICT;

CREATE TABLE nodes (
    id                  TEXT PRIMARY KEY,
    canvas_id           TEXT NOT NULL REFERENCES canvases,
    kind                TEXT NOT NULL,
    x                   REAL NOT NULL,
    y                   REAL NOT NULL,
    created_at          TEXT NOT NULL,
    deleted_at          TEXT,
    deleted_with_canvas INTEGER NOT NULL DEFAULT 0 -- only these nodes are restored with their canvas
) STRICT;
CREATE INDEX nodes_by_canvas ON nodes (canvas_id);

CREATE TABLE edges (
    id        TEXT PRIMARY KEY,
    source_id TEXT NOT NULL REFERENCES nodes,
    target_id TEXT NOT NULL REFERENCES nodes,
    UNIQUE (target_id, source_id)
) STRICT;

-- The state follows from the row: an error, else a snapshot, else unpulled. Pulling is never stored.
CREATE TABLE repos (
    id            TEXT PRIMARY KEY, -- also the clone's folder
    os_user       TEXT NOT NULL,
    node_id       TEXT UNIQUE REFERENCES nodes, -- none for a global repository
    url           TEXT NOT NULL, -- or a local folder's path
    page          TEXT, -- JSON: a pasted page's branch and path, until the first pull tells them apart
    alias         TEXT NOT NULL,
    alias_chosen  INTEGER NOT NULL, -- typed by the student, so it does not follow the URL
    branch        TEXT, -- none for the remote's default
    depth         INTEGER NOT NULL,
    mode          TEXT NOT NULL,
    always_resend INTEGER NOT NULL,
    rules         TEXT NOT NULL,
    pulled        TEXT, -- JSON: the last good pull
    error         TEXT, -- JSON: why the last pull failed
    created_at    TEXT NOT NULL,
    used_at       TEXT NOT NULL,
    deleted_at    TEXT,
    auto_pull     INTEGER NOT NULL DEFAULT 0,
    attempt       TEXT, -- JSON: the last try at a pull, good or bad
    login         TEXT -- which credential worked last; never a secret
) STRICT;

CREATE TABLE chats (
    node_id      TEXT PRIMARY KEY REFERENCES nodes,
    title        TEXT, -- none until the student or the first message names it
    cap          INTEGER, -- none for the default
    head_id      TEXT REFERENCES turns,
    model        TEXT, -- none for the default
    instructions TEXT NOT NULL DEFAULT '',
    drafts       TEXT NOT NULL DEFAULT '[]', -- JSON; the last one is in the composer
    base_id      TEXT REFERENCES turns, -- this turn and its ancestors are shared with another chat
    source_id    TEXT REFERENCES chats, -- the chat that it branched from
    edge_copies  TEXT NOT NULL DEFAULT '[]' -- JSON: what a branch's attachments are copies of
) STRICT;

CREATE TABLE pins (
    chat_id TEXT NOT NULL REFERENCES chats,
    repo_id TEXT NOT NULL REFERENCES repos,
    target  TEXT NOT NULL, -- JSON
    UNIQUE (chat_id, repo_id, target)
) STRICT;

-- A turn is a message and its answer. Turns form a tree: another try at a turn is its sibling.
CREATE TABLE turns (
    id            TEXT PRIMARY KEY,
    chat_id       TEXT NOT NULL REFERENCES chats,
    parent_id     TEXT REFERENCES turns,
    draft         TEXT NOT NULL, -- JSON: the message as typed
    mentions      TEXT NOT NULL, -- JSON: their positions in the message
    brought       TEXT NOT NULL, -- JSON: the content that it added to the chat, by repository id
    parts         TEXT NOT NULL, -- JSON: the answer
    status        TEXT NOT NULL,
    error         TEXT, -- JSON
    created_at    TEXT NOT NULL,
    deleted_at    TEXT,
    model         TEXT, -- none for a pasted answer
    comparison_id TEXT -- the same for siblings that are shown side by side
) STRICT;
CREATE INDEX turns_by_parent ON turns (parent_id);
CREATE INDEX turns_by_chat ON turns (chat_id);

CREATE TABLE requests (
    turn_id  TEXT NOT NULL REFERENCES turns,
    number   INTEGER NOT NULL,
    model    TEXT NOT NULL,
    messages TEXT NOT NULL, -- JSON [[role, [hash of each piece]]]
    files    TEXT NOT NULL REFERENCES texts, -- the manifest's files, as JSON
    usage    TEXT NOT NULL, -- JSON
    notices  TEXT NOT NULL, -- JSON
    reported TEXT, -- JSON: the server's own count
    sections TEXT NOT NULL DEFAULT '[]', -- JSON: the manifest's sections
    tools    TEXT NOT NULL DEFAULT '[]', -- JSON [hash of each definition]
    cost     REAL, -- in US dollars
    PRIMARY KEY (turn_id, number)
) STRICT;

-- What was sent, each piece once.
CREATE TABLE texts (
    hash TEXT PRIMARY KEY, -- SHA-256 of the text, in hex
    zstd BLOB NOT NULL
) STRICT;

CREATE TABLE trusted_hosts (
    host TEXT PRIMARY KEY -- host[:port]
) STRICT;

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE secrets (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    purpose    TEXT NOT NULL, -- JSON: its kind, and its host or its public half
    sealed     BLOB NOT NULL, -- under the master key, bound to id and purpose
    created_at TEXT NOT NULL
) STRICT;

CREATE TABLE host_keys (
    host        TEXT PRIMARY KEY, -- host[:port]
    fingerprint TEXT NOT NULL
) STRICT;

CREATE TABLE courses (
    id         TEXT PRIMARY KEY,
    code       TEXT NOT NULL,
    choices    TEXT NOT NULL, -- JSON: its time zone and the student's other settings
    marks      TEXT NOT NULL, -- JSON: the student's corrections, own deadlines, dismissals and ticks
    schedule   TEXT NOT NULL, -- JSON: its assignments and dates, each with the text of its source lines
    name       TEXT,
    revision   INTEGER NOT NULL, -- rises with each reading that finds a change
    synced_at  TEXT,
    created_at TEXT NOT NULL,
    deleted_at TEXT
) STRICT;

CREATE TABLE course_repos (
    course_id TEXT NOT NULL REFERENCES courses,
    repo_id   TEXT NOT NULL REFERENCES repos,
    role      TEXT NOT NULL,
    label     TEXT,
    stamp     TEXT, -- JSON: which version of it was read last
    work      TEXT, -- JSON: the commits that are no starter code
    error     TEXT, -- JSON: why it could not be read
    UNIQUE (course_id, repo_id)
) STRICT;

CREATE TABLE course_documents (
    course_id TEXT NOT NULL REFERENCES courses,
    repo_id   TEXT NOT NULL REFERENCES repos,
    path      TEXT NOT NULL,
    blob      TEXT NOT NULL,
    type      TEXT NOT NULL,
    counts    INTEGER NOT NULL, -- 0 for a student's copy or notes, and for what the hints exclude
    indexed   TEXT NOT NULL, -- JSON: its fields, summary and dates
    PRIMARY KEY (course_id, repo_id, path)
) STRICT;
CREATE INDEX course_documents_by_blob ON course_documents (blob);
CREATE INDEX course_documents_by_type ON course_documents (course_id, counts, type, repo_id, path);

-- The masked text of the documents that state a date or whose changes are news. A clone forgets its older versions.
CREATE TABLE course_texts (
    blob TEXT PRIMARY KEY,
    zstd BLOB NOT NULL
) STRICT;

-- These cost a student's quota, so they are not left to the cache.
CREATE TABLE course_summaries (
    blob    TEXT PRIMARY KEY,
    model   TEXT NOT NULL,
    summary TEXT NOT NULL
) STRICT;

CREATE TABLE nudges (
    key         TEXT PRIMARY KEY, -- the same event always gets the same one
    course_id   TEXT NOT NULL REFERENCES courses,
    kind        TEXT NOT NULL,
    detail      TEXT NOT NULL, -- JSON
    diff        TEXT, -- JSON
    created_at  TEXT NOT NULL,
    read_at     TEXT,
    notified_at TEXT, -- on the desktop
    reported_at TEXT -- by `lectern course sync`
) STRICT;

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

-- A copied repository has a row for its original, and for each of that one's originals.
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

-- One random number, replaced at each change, so that any process can tell whether its cached graph is current.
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
