ALTER TABLE chats ADD COLUMN model TEXT; -- none for the default
ALTER TABLE chats ADD COLUMN instructions TEXT NOT NULL DEFAULT '';
ALTER TABLE chats ADD COLUMN drafts TEXT NOT NULL DEFAULT '[]'; -- JSON: what is in the composer last

-- A chat's tree is its own turns, and its base with that turn's ancestors, which it shares with another chat.
ALTER TABLE chats ADD COLUMN base_id TEXT REFERENCES turns;
ALTER TABLE chats ADD COLUMN source_id TEXT REFERENCES chats; -- the chat that it branched from
ALTER TABLE chats ADD COLUMN edge_copies TEXT NOT NULL DEFAULT '[]'; -- JSON: what a branch's attachments are copies of

ALTER TABLE turns ADD COLUMN model TEXT; -- none for a pasted answer
ALTER TABLE turns ADD COLUMN comparison_id TEXT; -- the same for siblings that are shown side by side

ALTER TABLE requests ADD COLUMN sections TEXT NOT NULL DEFAULT '[]'; -- JSON: the manifest's sections
ALTER TABLE requests ADD COLUMN tools TEXT NOT NULL DEFAULT '[]'; -- JSON [hash of each definition]
ALTER TABLE requests ADD COLUMN cost REAL; -- in US dollars
