//! Canvases and what is on them. Here: adding, moving and deleting the open canvas's nodes.

mod canvases;
mod copies;
mod edges;
mod erasing;
mod file;
pub(crate) mod history;
mod notes;
mod restoring;
mod study_chats;
pub(crate) mod views;

use lectern_git::RepoAddress;
use lectern_store::{ChatRow, EdgeRow, NodeKind, NodeRow, RepoRow, Tx};
use lectern_types::{CanvasId, EdgeId, NodeId, RepoId, Result, counted};

use self::history::Change;
use self::views::Pasted;
use crate::App;
use crate::aliases::free_alias;
use crate::repos::point_at;
use crate::shared_repos::tracked_twin;
use crate::views::{Placement, Point, Started, Viewport};

pub(crate) use self::canvases::ensure_a_canvas;
pub(crate) use self::notes::note_view;

/// How far to the right of its repository a new chat is put.
const CHAT_OFFSET: f64 = 400.0;

/// How long a deleted node's clone is kept, in case the deletion is undone.
pub(crate) const UNDO_DAYS: i64 = 1;

impl App {
    pub fn start(&self, url: String, at: Point) -> Result<Started> {
        let pasted = self.parse(&url)?;
        let started = self.store.write(|tx| {
            let canvas = tx.open_canvas()?.id;
            let (node, mut repo) = self.new_repo_node(tx, canvas, at)?;
            point_at(tx, &mut repo, pasted)?;
            match tracked_twin(tx, &repo, canvas)? {
                Some(tracked) => {
                    self.show_global(tx, &tx.node(node)?, &tracked, &tracked.alias)?;
                    repo = tracked;
                }
                None => tx.save_repo(&repo)?,
            }
            let chat = self.new_chat_node(tx, canvas, Point { x: at.x + CHAT_OFFSET, ..at })?;
            tx.add_edge(&EdgeRow { id: EdgeId::random(), source: node, target: chat })?;
            self.record_added(tx, "Add repository and chat", &[node, chat])?;
            Ok(Started { repo: repo.id, chat })
        })?;
        self.pull_new_repo(started.repo)?;
        Ok(started)
    }

    /// What is written as an address starts a repository, or fails as one. Any other text becomes a note.
    pub fn paste_text(&self, text: String, at: Point) -> Result<Pasted> {
        let line = text.trim();
        let is_address = match line.contains(char::is_whitespace) {
            false => line.contains(['/', '\\']) || (line.contains(':') && line.contains('@')),
            true => {
                let is_command = ["git clone ", "gh repo clone "].iter().any(|command| line.contains(command));
                let is_folder =
                    || self.read_address(line).is_ok_and(|pasted| matches!(pasted.source, RepoAddress::Folder(_)));
                !line.contains('\n') && (is_command || (line.contains(['/', '\\']) && is_folder()))
            }
        };
        match is_address {
            true => self.start(text, at).map(|started| Pasted::Repo { started }),
            false => self.add_note_node(at, text).map(|node| Pasted::Note { node }),
        }
    }

    pub fn add_repo_node(&self, at: Point) -> Result<RepoId> {
        self.change(|tx| {
            let (node, repo) = self.new_repo_node(tx, tx.open_canvas()?.id, at)?;
            tx.save_repo(&repo)?;
            self.record_added(tx, "Add repository", &[node]).map(|()| repo.id)
        })
    }

    pub fn add_chat_node(&self, at: Point) -> Result<NodeId> {
        self.change(|tx| self.add_chat_step(tx, at))
    }

    /// Adds a chat to the open canvas, as a step that can be undone.
    fn add_chat_step(&self, tx: &Tx<'_>, at: Point) -> Result<NodeId> {
        let node = self.new_chat_node(tx, tx.open_canvas()?.id, at)?;
        self.record_added(tx, "Add chat", &[node]).map(|()| node)
    }

    pub fn move_nodes(&self, nodes: Vec<Placement>) -> Result<()> {
        self.place_nodes("Move", &nodes)
    }

    pub fn tidy_nodes(&self, nodes: Vec<Placement>) -> Result<()> {
        self.place_nodes("Tidy", &nodes)
    }

    fn place_nodes(&self, label: &str, nodes: &[Placement]) -> Result<()> {
        self.change(|tx| {
            // A node may be deleted while its move is on the way.
            let from = |to: &Placement| tx.node(to.id).ok().map(|node| Placement::from(&node));
            let changes = nodes.iter().filter_map(|&to| Some(Change::Place { from: from(&to)?, to }));
            self.perform(tx, label, changes.collect())
        })
    }

    /// The window knows where it is looking, so it is told nothing.
    pub fn set_viewport(&self, viewport: Viewport) -> Result<()> {
        self.store.write(|tx| tx.set_viewport(tx.open_canvas()?.id, [viewport.x, viewport.y, viewport.zoom]))
    }

    pub fn delete_node(&self, node: NodeId) -> Result<()> {
        self.delete_nodes(vec![node])
    }

    /// Marks the nodes. Their clones and their turns stay, so that they can be restored.
    pub fn delete_nodes(&self, mut nodes: Vec<NodeId>) -> Result<()> {
        self.change(|tx| {
            nodes.retain(|&node| tx.node(node).is_ok());
            let label = format!("Delete {}", counted(nodes.len(), "node"));
            self.perform(tx, &label, nodes.iter().map(|&node| Change::Node { node, present: false }).collect())
        })
    }

    /// Ends the work that is being done for a node which goes out of sight.
    fn let_go(&self, tx: &Tx<'_>, node: NodeId) -> Result<()> {
        self.stop(node)?;
        own_repo_of(tx, node)?.map_or(Ok(()), |repo| {
            self.stop_indexing(repo.id);
            self.cancel_pull(repo.id)
        })
    }

    fn new_node(&self, tx: &Tx<'_>, canvas: CanvasId, kind: NodeKind, at: Point) -> Result<NodeId> {
        let node = NodeRow { id: NodeId::random(), canvas, kind, x: at.x, y: at.y };
        tx.add_node(&node, self.now())?;
        Ok(node.id)
    }

    /// The repository is still to be saved.
    fn new_repo_node(&self, tx: &Tx<'_>, canvas: CanvasId, at: Point) -> Result<(NodeId, RepoRow)> {
        let node = self.new_node(tx, canvas, NodeKind::Repo, at)?;
        let mut repo = self.new_repo(Some(node));
        repo.alias = free_alias(tx, &repo, "")?;
        Ok((node, repo))
    }

    pub(crate) fn new_chat_node(&self, tx: &Tx<'_>, canvas: CanvasId, at: Point) -> Result<NodeId> {
        let node = self.new_node(tx, canvas, NodeKind::Chat, at)?;
        tx.save_chat(&ChatRow::new(node))?;
        Ok(node)
    }
}

pub(crate) fn repo_of(tx: &Tx<'_>, node: NodeId) -> Result<Option<RepoRow>> {
    tx.repo_at(node)?.map(|repo| tx.repo(repo)).transpose()
}

/// Absent for a node that shows a global repository.
fn own_repo_of(tx: &Tx<'_>, node: NodeId) -> Result<Option<RepoRow>> {
    Ok(repo_of(tx, node)?.filter(|repo| repo.node.is_some()))
}
