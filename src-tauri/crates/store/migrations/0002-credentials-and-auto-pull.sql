ALTER TABLE repos ADD COLUMN auto_pull INTEGER NOT NULL DEFAULT 0;
UPDATE repos SET auto_pull = 1 WHERE node_id IS NULL;
ALTER TABLE repos ADD COLUMN attempt TEXT; -- JSON: the last try at a pull, good or bad
ALTER TABLE repos ADD COLUMN login TEXT; -- which credential worked last; never a secret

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
