//! What the two hosts are shown of canvases.

use lectern_store::Canvas;
use lectern_types::{NodeId, RepoId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::nodes::Placement;

/// The labels of the edits that Undo and Redo would take up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct History {
    pub undo: Option<String>,
    pub redo: Option<String>,
}

/// What an Undo or a Redo did. Both lists are empty if there was nothing to do.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Replayed {
    pub touched: Vec<NodeId>,
    pub removed: Vec<Removed>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Removed {
    pub node: NodeId,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Note {
    pub node: Placement,
    /// Its first words.
    pub title: String,
    /// Markdown.
    pub text: String,
    /// As in JSON Canvas: `1` to `6`, or `#rrggbb`.
    pub color: Option<String>,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "field", content = "value", rename_all = "snake_case")]
pub enum NoteEdit {
    Text(String),
    Color(Option<String>),
    Frame { x: f64, y: f64, width: f64, height: f64 },
}

/// What pasted text became.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Pasted {
    Repo { started: Started },
    Note { node: NodeId },
}

/// The nodes that a node could be newly joined to.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Joinable {
    pub sources: Vec<NodeId>,
    pub targets: Vec<NodeId>,
}

/// A canvas, or a chat or note on one, that can be brought back.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Deleted {
    pub canvas: Canvas,
    pub chat: Option<NodeId>,
    pub note: Option<NodeId>,
    pub name: String,
    /// RFC 3339.
    pub at: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExportedCanvas {
    pub nodes: usize,
    /// How many secrets stand masked in the file.
    pub masked: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportedCanvas {
    pub canvas: Canvas,
    pub repos: usize,
    pub chats: usize,
    pub notes: usize,
    pub edges: usize,
    /// What the file holds that could not be kept as it was.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Viewport {
    pub x: f64,
    pub y: f64,
    pub zoom: f64,
}

/// The two nodes that a pasted URL makes.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Started {
    pub repo: RepoId,
    pub chat: NodeId,
}
