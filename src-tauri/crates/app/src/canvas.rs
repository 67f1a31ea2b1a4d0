//! Nodes and edges.

use lectern_prompt::suggest_alias;
use lectern_store::{ChatRow, EdgeRow, NodeKind, NodeRow, RepoRow, Tx};
use lectern_types::{Code, EdgeId, Error, NodeId, RepoId, Result};

use crate::App;
use crate::repos::{aliases_beside, point_at};
use crate::views::{Placement, Point, Started, Viewport};

/// How far to the right of its repository a new chat is put.
const CHAT_OFFSET: f64 = 400.0;

/// How long a deleted node's clone is kept, in case the deletion is undone.
pub(crate) const UNDO_DAYS: i64 = 1;

impl App {
    pub fn start(&self, url: String, at: Point) -> Result<Started> {
        let pasted = self.parse(&url)?;
        let started = self.store.write(|tx| {
            let (node, mut repo) = self.new_repo_node(tx, at)?;
            point_at(tx, &mut repo, pasted)?;
            tx.save_repo(&repo)?;
            let chat = self.new_chat_node(tx, Point { x: at.x + CHAT_OFFSET, ..at })?;
            tx.add_edge(&EdgeRow { id: EdgeId::random(), source: node, target: chat })?;
            Ok(Started { repo: repo.id, chat })
        })?;
        self.pull_new_repo(started.repo)?;
        Ok(started)
    }

    pub fn add_repo_node(&self, at: Point) -> Result<RepoId> {
        self.change(|tx| {
            let (_, repo) = self.new_repo_node(tx, at)?;
            tx.save_repo(&repo)?;
            Ok(repo.id)
        })
    }

    pub fn add_chat_node(&self, at: Point) -> Result<NodeId> {
        self.change(|tx| self.new_chat_node(tx, at))
    }

    pub fn move_nodes(&self, nodes: Vec<Placement>) -> Result<()> {
        self.change(|tx| nodes.iter().try_for_each(|node| tx.move_node(node.id, node.x, node.y)))
    }

    /// The window knows where it is looking, so it is told nothing.
    pub fn set_viewport(&self, viewport: Viewport) -> Result<()> {
        self.store.write(|tx| tx.set_viewport(self.canvas, [viewport.x, viewport.y, viewport.zoom]))
    }

    /// Marks the node. Its clone and its turns stay, so that it can be restored.
    pub fn delete_node(&self, node: NodeId) -> Result<()> {
        self.stop(node)?;
        self.change(|tx| {
            if let Some(repo) = repo_of(tx, node)? {
                self.stop_indexing(repo.id);
                self.cancel_pull(repo.id)?;
            }
            tx.mark_node_deleted(node, Some(self.now()))
        })
    }

    pub fn restore_node(&self, node: NodeId) -> Result<()> {
        self.change(|tx| {
            tx.mark_node_deleted(node, None)?;
            let Some(mut repo) = repo_of(tx, node)? else { return Ok(()) };
            let taken = aliases_beside(tx, &repo)?;
            if taken.holds(&repo.alias) {
                repo.alias = suggest_alias(&repo.alias, |alias| taken.holds(alias));
            }
            tx.save_repo(&repo)
        })
    }

    pub fn attach(&self, source: NodeId, target: NodeId) -> Result<()> {
        self.change(|tx| {
            if (tx.node(source)?.kind, tx.node(target)?.kind) != (NodeKind::Repo, NodeKind::Chat) {
                return Err(Error::new(Code::InvalidInput, "An attachment goes from a repository to a chat."));
            }
            tx.add_edge(&EdgeRow { id: EdgeId::random(), source, target })
        })
    }

    pub fn detach(&self, edge: EdgeId) -> Result<()> {
        self.change(|tx| tx.remove_edge(edge))
    }

    fn new_node(&self, tx: &Tx<'_>, kind: NodeKind, at: Point) -> Result<NodeId> {
        let node = NodeRow { id: NodeId::random(), canvas: self.canvas, kind, x: at.x, y: at.y };
        tx.add_node(&node, self.now())?;
        Ok(node.id)
    }

    /// The repository is still to be saved.
    fn new_repo_node(&self, tx: &Tx<'_>, at: Point) -> Result<(NodeId, RepoRow)> {
        let node = self.new_node(tx, NodeKind::Repo, at)?;
        let mut repo = self.new_repo(Some(node));
        let taken = aliases_beside(tx, &repo)?;
        repo.alias = suggest_alias("", |alias| taken.holds(alias));
        Ok((node, repo))
    }

    fn new_chat_node(&self, tx: &Tx<'_>, at: Point) -> Result<NodeId> {
        let node = self.new_node(tx, NodeKind::Chat, at)?;
        tx.save_chat(&ChatRow::new(node))?;
        Ok(node)
    }
}

fn repo_of(tx: &Tx<'_>, node: NodeId) -> Result<Option<RepoRow>> {
    Ok(tx.repos()?.into_iter().find(|repo| repo.node == Some(node)))
}
