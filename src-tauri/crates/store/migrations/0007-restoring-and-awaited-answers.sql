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
