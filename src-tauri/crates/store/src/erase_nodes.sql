-- Erases the nodes whose ids are in the temporary table `erased`. It also runs on backups, so it must suit every format.
-- :holder stands for the id of the hidden chat that holds shared turns (`TURN_HOLDER` in erasure.rs).

-- The turns that other chats continue from move to the holder. The rest go, with the texts that only they sent.
CREATE TEMP TABLE shared (id TEXT PRIMARY KEY);
WITH RECURSIVE line (id) AS (
    SELECT base_id FROM chats WHERE node_id NOT IN erased
    UNION SELECT parent_id FROM turns JOIN line USING (id))
INSERT INTO shared SELECT id FROM line JOIN turns USING (id) WHERE chat_id IN erased;
DELETE FROM turns WHERE chat_id IN erased AND id NOT IN shared;
UPDATE turns SET chat_id = :holder WHERE id IN shared;
DELETE FROM requests WHERE turn_id NOT IN (SELECT id FROM turns);

CREATE TEMP TABLE sent (hash TEXT PRIMARY KEY);
INSERT OR IGNORE INTO sent SELECT files FROM requests;
INSERT OR IGNORE INTO sent SELECT atom FROM requests, json_tree(messages) WHERE type = 'text';
INSERT OR IGNORE INTO sent SELECT value FROM requests, json_each(tools);
-- Without an index, the foreign key check would scan all requests for each deleted text.
CREATE INDEX requests_while_erasing ON requests (files);
DELETE FROM texts WHERE hash NOT IN sent;
DROP INDEX requests_while_erasing;

-- FTS5 only marks a row as deleted, and keeps its words until the index is rebuilt.
INSERT INTO turn_words (turn_words) VALUES ('rebuild');

DELETE FROM quizzes WHERE chat_id IN erased AND id NOT IN
    (SELECT atom FROM turns, json_tree(parts) WHERE turns.id IN shared AND type = 'text');
UPDATE quizzes SET chat_id = :holder WHERE chat_id IN erased;
-- The learner graph keeps whether an answer was right, and loses the words of the question and the answer.
UPDATE learner_events SET chat_id = NULL, question = NULL, answer = NULL WHERE chat_id IN erased;
UPDATE learner_stamp SET stamp = random();
DELETE FROM tutoring WHERE chat_id IN erased;

UPDATE steps SET changes = (
    SELECT json_group_array(json(change.value)) FROM json_each(changes) AS change
    WHERE NOT EXISTS (SELECT 1 FROM json_tree(change.value) WHERE atom IN erased))
WHERE EXISTS (SELECT 1 FROM json_tree(changes) WHERE atom IN erased);
DELETE FROM steps WHERE changes = '[]';

DELETE FROM notes WHERE node_id IN erased;
UPDATE chats SET source_id = NULL WHERE source_id IN erased;
DELETE FROM pins WHERE chat_id IN erased;
DELETE FROM chats WHERE node_id IN erased;
DELETE FROM edges WHERE source_id IN erased OR target_id IN erased;

-- A repository's row is only marked as deleted: other chats' turns and pins refer to it, and its clone may be the last
-- copy. In a backup, its node may not have been deleted yet. A repository that a course uses stays.
UPDATE repos SET deleted_at = used_at
WHERE node_id IN (SELECT id FROM nodes WHERE id IN erased AND deleted_at IS NULL)
  AND id NOT IN (SELECT repo_id FROM course_repos);
UPDATE repos SET rules = ''
WHERE node_id IN erased AND deleted_at IS NOT NULL AND id NOT IN (SELECT repo_id FROM course_repos);
UPDATE repos SET node_id = NULL WHERE node_id IN erased;
DELETE FROM nodes WHERE id IN erased;

-- The holder was erased with the others, and is made again if it holds a turn.
INSERT OR IGNORE INTO canvases (id, name, created_at, deleted_at)
SELECT :holder, '', created_at, created_at FROM turns WHERE id IN shared LIMIT 1;
INSERT INTO nodes (id, canvas_id, kind, x, y, created_at, deleted_at)
SELECT id, id, 'chat', 0, 0, created_at, deleted_at FROM canvases WHERE id = :holder;
INSERT INTO chats (node_id) SELECT id FROM nodes WHERE id = :holder;
