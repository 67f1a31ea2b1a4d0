//! Chats and what is pinned to them.

use lectern_types::{Content, NodeId, Result, TurnId};
use rusqlite::params;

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
                })
            },
        )?;
        found.ok_or_else(|| gone("chat"))
    }

    /// Adds the chat, or changes it.
    pub fn save_chat(&self, chat: &ChatRow) -> Result<()> {
        self.run(
            "INSERT INTO chats VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET title = ?2, cap = ?3, head_id = ?4",
            params![Encoded(chat.node), chat.title, chat.cap, Encoded(chat.head)],
        )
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
