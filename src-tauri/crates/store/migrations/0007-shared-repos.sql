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
