-- The nodes that show a global repository, such as a course's. A node's own repository names its node in `repos`.
CREATE TABLE shared_nodes (
    node_id TEXT PRIMARY KEY REFERENCES nodes ON DELETE CASCADE,
    repo_id TEXT NOT NULL REFERENCES repos,
    alias   TEXT -- what the node was called before, if the repository is called something else
) STRICT;
CREATE INDEX shared_nodes_by_repo ON shared_nodes (repo_id);

-- The repository that took this one's place. Earlier turns still name this one.
ALTER TABLE repos ADD COLUMN merged_into TEXT REFERENCES repos;

-- Format 6 gave a course a copy of a node's repository. Joining their filters takes the files, so the app does it.
INSERT INTO settings SELECT 'forks-to-merge', '[true]' WHERE EXISTS (SELECT 1 FROM course_repos);

ALTER TABLE chats ADD COLUMN about_me TEXT NOT NULL DEFAULT 'auto';
ALTER TABLE chats ADD COLUMN explores INTEGER NOT NULL DEFAULT 1;

-- JSON: the working set that the turn's prompt held. Where it is null, it is derived from the turns before.
ALTER TABLE turns ADD COLUMN working_set TEXT;

-- JSON: for a deleted node, the changes that Restore makes beside bringing it into sight. As in steps.changes.
ALTER TABLE nodes ADD COLUMN way_back TEXT;

-- Nodes that went in one step were marked one after the other, so their times differ a little.
UPDATE nodes SET way_back = (
    SELECT json_group_array(json_object(
        'kind', 'edge',
        'edge', json_object('id', edges.id, 'source', source_id, 'target', target_id),
        'present', json('true')))
    FROM edges JOIN nodes AS source ON source.id = source_id
    WHERE target_id = nodes.id
      AND (source.deleted_at IS NULL OR unixepoch(source.deleted_at) >= unixepoch(nodes.deleted_at) - 1)
) WHERE deleted_at IS NOT NULL AND NOT deleted_with_canvas;

CREATE INDEX turns_awaiting_answer ON turns (id) WHERE status = 'awaiting-answer';

-- Each course gets the next colour, in the order in which they were made.
UPDATE courses SET choices = json_set(choices, '$.color',
    '["blue", "orange", "green", "purple", "pink", "teal", "yellow", "red"]' ->> (
        SELECT count(*) % 8 FROM courses AS earlier WHERE earlier.rowid < courses.rowid AND earlier.deleted_at IS NULL))
WHERE json_valid(choices);

-- The calendars that courses follow.
CREATE TABLE course_feeds (
    id         TEXT PRIMARY KEY,
    course_id  TEXT NOT NULL REFERENCES courses,
    origin     TEXT NOT NULL, -- JSON: a file, or a host and the id of the secret that holds the address
    followed   TEXT NOT NULL, -- JSON: its name and its entries, those that the server has dropped among them
    is_news    INTEGER NOT NULL, -- a fetch after the first has changed it, and the course has not been read since
    fetched_at TEXT NOT NULL,
    error      TEXT -- JSON: why the last fetch failed
) STRICT;
CREATE INDEX course_feeds_by_course ON course_feeds (course_id);

CREATE TABLE course_exports (
    course_id TEXT PRIMARY KEY REFERENCES courses,
    exported  TEXT NOT NULL -- JSON: its entries as they were last exported, so that those which go can be cancelled
) STRICT;
