-- Ids are UUIDs and times are RFC 3339. A row with deleted_at is out of sight but can be brought back.

CREATE TABLE canvases (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    viewport   TEXT, -- JSON [x, y, zoom]
    created_at TEXT NOT NULL,
    deleted_at TEXT
) STRICT;

CREATE TABLE nodes (
    id         TEXT PRIMARY KEY,
    canvas_id  TEXT NOT NULL REFERENCES canvases,
    kind       TEXT NOT NULL,
    x          REAL NOT NULL,
    y          REAL NOT NULL,
    created_at TEXT NOT NULL,
    deleted_at TEXT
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
    deleted_at    TEXT
) STRICT;

CREATE TABLE chats (
    node_id TEXT PRIMARY KEY REFERENCES nodes,
    title   TEXT, -- none until the student or the first message names it
    cap     INTEGER, -- none for the default
    head_id TEXT REFERENCES turns
) STRICT;

CREATE TABLE pins (
    chat_id TEXT NOT NULL REFERENCES chats,
    repo_id TEXT NOT NULL REFERENCES repos,
    target  TEXT NOT NULL, -- JSON
    UNIQUE (chat_id, repo_id, target)
) STRICT;

-- A turn is a message and its answer. Turns form a tree: another try at a turn is its sibling.
CREATE TABLE turns (
    id         TEXT PRIMARY KEY,
    chat_id    TEXT NOT NULL REFERENCES chats,
    parent_id  TEXT REFERENCES turns,
    draft      TEXT NOT NULL, -- JSON: the message as typed
    mentions   TEXT NOT NULL, -- JSON: where they stand in the message
    brought    TEXT NOT NULL, -- JSON: the content that it brought, by repository id
    parts      TEXT NOT NULL, -- JSON: the answer
    status     TEXT NOT NULL,
    error      TEXT, -- JSON
    created_at TEXT NOT NULL,
    deleted_at TEXT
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
