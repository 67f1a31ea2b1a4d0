//! Writing a canvas to a file that can be handed to anyone: no credential, no file that was sent, no name of the home
//! folder, and secrets masked.

use std::path::PathBuf;

use lectern_store::{NodeKind, NodeRow, NoteRow, RepoRow, Tx};
use lectern_text::masked;
use lectern_types::{CanvasId, NodeId, Result, masks_in};

use super::home::Home;
use super::threads::export_chat;
use super::{BRANCH, Body, Extension, File, FileEdge, FileNode, FileRepo};
use crate::canvas::{Canvases, ExportedCanvas};
use crate::exports::write_json;
use crate::nodes::repo_of;

/// The room that the window gives these two.
const REPO_SIZE: (f64, f64) = (296.0, 432.0);
const CHAT_SIZE: (f64, f64) = (256.0, 152.0);

impl Canvases {
    pub fn export_canvas(&self, canvas: CanvasId, path: PathBuf) -> Result<ExportedCanvas> {
        let home = Home::of(&self.base.environment);
        let file = self.base.read(|tx| file(tx, tx.canvas(canvas)?.id, &home))?;
        write_json(&path, &file)?;
        let masks = |node: &FileNode| if let Body::Text { text } = &node.body { masks_in(text) } else { 0 };
        Ok(ExportedCanvas { nodes: file.nodes.len(), masked: file.nodes.iter().map(masks).sum() })
    }
}

fn file(tx: &Tx<'_>, canvas: CanvasId, home: &Home) -> Result<File> {
    let nodes = tx.nodes(canvas)?;
    let mut file = File::default();
    for node in &nodes {
        file.nodes.push(match node.kind {
            NodeKind::Note => note_node(node, tx.note(node.id)?, home),
            NodeKind::Repo => match repo_of(tx, node.id)? {
                Some(repo) => repo_node(node, repo, home),
                None => continue,
            },
            NodeKind::Chat => {
                let parent = tx.chat(node.id)?.source.filter(|&id| tx.node(id).is_ok_and(|it| it.canvas == canvas));
                file.edges.extend(parent.map(|parent| FileEdge {
                    label: Some(BRANCH.to_owned()),
                    ..edge(format!("{BRANCH}-{}", node.id), (parent, "bottom"), (node.id, "top"))
                }));
                let chat = export_chat(tx, node.id, home)?;
                file_node(node, Body::Text { text: chat.markdown() }, CHAT_SIZE, Some(Extension::Chat(chat)))
            }
        });
    }
    let attachments = tx.edges(canvas)?.into_iter();
    file.edges.extend(attachments.map(|it| edge(it.id.to_string(), (it.source, "right"), (it.target, "left"))));
    Ok(file)
}

fn note_node(node: &NodeRow, NoteRow { text, color, width, height, .. }: NoteRow, home: &Home) -> FileNode {
    FileNode { color, ..file_node(node, Body::Text { text: home.hide_in_text(&masked(text)) }, (width, height), None) }
}

/// A stored address never holds a login. Only one on the web is a link, since another app would try to show it.
fn repo_node(node: &NodeRow, repo: RepoRow, home: &Home) -> FileNode {
    let RepoRow { url, alias, branch, mode, always_resend, auto_pull, rules, .. } = repo;
    let (url, alias) = (masked(home.hide_in_address(&url)), home.hide_in_alias(&url, alias));
    let body = match url.starts_with("https://") || url.starts_with("http://") {
        true => Body::Link { url: url.clone() },
        false => Body::Text { text: format!("# {alias}\n\n`{url}`") },
    };
    let repo = FileRepo { url, alias, branch, mode, always_resend, auto_pull, rules: masked(rules) };
    file_node(node, body, REPO_SIZE, Some(Extension::Repo(repo)))
}

fn file_node(node: &NodeRow, body: Body, (width, height): (f64, f64), extension: Option<Extension>) -> FileNode {
    let lectern = extension.map(|extension| serde_json::json!(extension));
    FileNode { id: node.id.to_string(), body, x: node.x, y: node.y, width, height, color: None, lectern }
}

fn edge(id: String, (from, from_side): (NodeId, &str), (to, to_side): (NodeId, &str)) -> FileEdge {
    let (from_side, to_side) = (Some(from_side.to_owned()), Some(to_side.to_owned()));
    FileEdge { id, from_node: from.to_string(), from_side, to_node: to.to_string(), to_side, label: None }
}
