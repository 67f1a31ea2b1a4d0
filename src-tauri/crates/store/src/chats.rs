//! Chats and what is pinned to them.

use lectern_types::{AboutMe, Content, Draft, EdgeId, ModelId, NodeId, Result, TurnId};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::columns::{Encoded, decoded};
use crate::{Tx, gone};

#[derive(Clone, Debug)]
pub struct ChatRow {
    pub node: NodeId,
    /// Absent until the student or the first message names it.
    pub title: Option<String>,
    /// Absent for the default.
    pub cap: Option<u32>,
    /// The last turn of the thread that the chat shows.
    pub head: Option<TurnId>,
    /// Absent for the default.
    pub model: Option<ModelId>,
    pub instructions: String,
    pub about_me: AboutMe,
    /// The last turn that it has from another chat.
    pub base: Option<TurnId>,
    /// The chat that it branched from.
    pub source: Option<NodeId>,
}

/// An attachment of a branch, and the one that stands for it in turns from before the branch.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EdgeCopy {
    pub original: EdgeId,
    pub copy: EdgeId,
}

impl ChatRow {
    pub fn new(node: NodeId) -> Self {
        Self {
            node,
            title: None,
            cap: None,
            head: None,
            model: None,
            instructions: String::new(),
            about_me: AboutMe::default(),
            base: None,
            source: None,
        }
    }
}

impl Tx<'_> {
    pub fn chat(&self, node: NodeId) -> Result<ChatRow> {
        let found = self.first(
            "SELECT chats.* FROM chats JOIN nodes ON nodes.id = node_id WHERE node_id = ? AND deleted_at IS NULL",
            [Encoded(node)],
            |row| {
                Ok(ChatRow {
                    node: decoded(row, "node_id")?,
                    title: row.get("title")?,
                    cap: row.get("cap")?,
                    head: decoded(row, "head_id")?,
                    model: decoded(row, "model")?,
                    instructions: row.get("instructions")?,
                    about_me: decoded(row, "about_me")?,
                    base: decoded(row, "base_id")?,
                    source: decoded(row, "source_id")?,
                })
            },
        )?;
        found.ok_or_else(|| gone("chat"))
    }

    /// Adds the chat, or changes it.
    pub fn save_chat(&self, chat: &ChatRow) -> Result<()> {
        self.run(
            "INSERT INTO chats (node_id, title, cap, head_id, model, instructions, base_id, source_id, about_me)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
             ON CONFLICT DO UPDATE
             SET title = ?2, cap = ?3, head_id = ?4, model = ?5, instructions = ?6, base_id = ?7, source_id = ?8,
                 about_me = ?9",
            params![
                Encoded(chat.node),
                chat.title,
                chat.cap,
                Encoded(chat.head),
                Encoded(&chat.model),
                chat.instructions,
                Encoded(chat.base),
                Encoded(chat.source),
                Encoded(chat.about_me),
            ],
        )
    }

    /// Makes the node `to` a chat with the settings and pins of `from`, which may be deleted. The two share the thread
    /// so far, and go on apart.
    pub fn copy_chat(&self, from: NodeId, to: NodeId) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO chats (node_id, title, cap, head_id, model, instructions, about_me, base_id)
             SELECT ?2, title, cap, head_id, model, instructions, about_me, head_id FROM chats WHERE node_id = ?1",
            [Encoded(from), Encoded(to)],
        )?;
        self.save_tutoring(to, &self.tutoring(from)?)?;
        self.pins(from)?.iter().try_for_each(|pin| self.set_pinned(to, pin, true))
    }

    pub fn edge_copies(&self, chat: NodeId) -> Result<Vec<EdgeCopy>> {
        let sql = "SELECT edge_copies FROM chats WHERE node_id = ?";
        self.first(sql, [Encoded(chat)], |row| decoded(row, "edge_copies"))?.ok_or_else(|| gone("chat"))
    }

    pub fn set_edge_copies(&self, chat: NodeId, copies: &[EdgeCopy]) -> Result<()> {
        self.run("UPDATE chats SET edge_copies = ? WHERE node_id = ?", params![Encoded(copies), Encoded(chat)])
    }

    pub fn drafts(&self, chat: NodeId) -> Result<Vec<Draft>> {
        self.first("SELECT drafts FROM chats WHERE node_id = ?", [Encoded(chat)], |row| decoded(row, "drafts"))?
            .ok_or_else(|| gone("chat"))
    }

    pub fn set_drafts(&self, chat: NodeId, drafts: &[Draft]) -> Result<()> {
        self.run("UPDATE chats SET drafts = ? WHERE node_id = ?", params![Encoded(drafts), Encoded(chat)])
    }

    pub fn pins(&self, chat: NodeId) -> Result<Vec<Content>> {
        self.all("SELECT * FROM pins WHERE chat_id = ? ORDER BY rowid", [Encoded(chat)], |row| {
            Ok(Content { repo: decoded(row, "repo_id")?, target: decoded(row, "target")? })
        })
    }

    pub fn set_pinned(&self, chat: NodeId, content: &Content, pinned: bool) -> Result<()> {
        let sql = match pinned {
            true => "INSERT INTO pins VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            false => "DELETE FROM pins WHERE chat_id = ? AND repo_id = ? AND target = ?",
        };
        self.run(sql, params![Encoded(chat), Encoded(content.repo), Encoded(&content.target)])
    }
}
