//! Keeping the window up to date.

use std::collections::HashSet;

use lectern_store::{NodeKind, NodeRow, RepoNode, RepoRow, Tx};
use lectern_types::{Code, RepoId, Result};

use crate::App;
use crate::auto_pull::Occasion;
use crate::canvas::history::history;
use crate::canvas::note_view;
use crate::log::OrLog;
use crate::views::{Edge, Event, Placement, Viewport, Workspace};

type Listener = Box<dyn Fn(Event) + Send + Sync>;

/// An event is both made and sent under this lock, so an older state never arrives after a newer one.
#[derive(Default)]
pub(crate) struct Audience {
    listener: Option<Listener>,
    /// The store's mark of other processes' writes, when it was last looked at.
    outside_version: i64,
}

impl App {
    /// Opens the canvas: replaces any earlier listener, sends it the workspace, and lets Auto Pull check.
    /// A listener must not call back into the app.
    pub fn subscribe(&self, listener: impl Fn(Event) + Send + Sync + 'static) -> Result<()> {
        let outside_version = self.store.outside_version()?;
        *self.audience.lock() = Audience { listener: Some(Box::new(listener)), outside_version };
        self.publish_workspace()?;
        self.publish_learning()?;
        self.publish_courses()?;
        self.auto_pull(&self.store.read(repos_in_view)?, Occasion::Use);
        Ok(())
    }

    /// Works out what the open canvas's nodes will show, so that a window which is still starting can draw them once.
    pub fn prepare_canvas(&self) {
        // The window meets the same faults, and shows them.
        let repos = self.store.read(repos_in_view).unwrap_or_default();
        repos.iter().for_each(|row| self.count_if_needed(row));
        repos.iter().filter(|row| row.node.is_some()).for_each(|row| _ = self.course_offer(row.id));
    }

    /// Sends the workspace again if another process, such as the command, has changed it.
    pub fn notice_outside_writes(&self) {
        let Ok(now) = self.store.outside_version() else { return };
        let before = std::mem::replace(&mut self.audience.lock().outside_version, now);
        if before != now {
            self.store
                .read(|tx| tx.limits())
                .map(|limits| self.library.limit_folders(limits))
                .or_log("read the limits");
            // Nobody asked, so nobody is told: a lasting fault shows at the student's next action.
            let shown = self.publish_workspace().and(self.publish_learning()).and(self.publish_courses());
            shown.or_log("show another process's changes");
        }
    }

    pub(crate) fn tell(&self, event: Event) {
        if let Some(listener) = &self.audience.lock().listener {
            listener(event);
        }
    }

    pub(crate) fn publish(&self, event: impl FnOnce(&Tx<'_>) -> Result<Event>) -> Result<()> {
        self.stir();
        if let Some(listener) = &self.audience.lock().listener {
            listener(self.store.read(event)?);
        }
        Ok(())
    }

    pub(crate) fn publish_workspace(&self) -> Result<()> {
        self.publish(|tx| Ok(Event::Workspace { workspace: self.workspace(tx)? }))
    }

    /// A repository that was removed meanwhile has no news.
    pub(crate) fn publish_repo(&self, id: RepoId) {
        let shown = self.publish(|tx| {
            let row = tx.repo(id)?;
            let node = node_in_view(tx, &row)?;
            self.count_if_needed(&row);
            self.index_if_needed(&row, tx.search_model()?);
            Ok(Event::Repo { repo: self.repo_view(row, node.as_ref()) })
        });
        if !shown.as_ref().is_err_and(|error| error.code == Code::NotFound) {
            shown.or_log("show a repository");
        }
    }

    fn workspace(&self, tx: &Tx<'_>) -> Result<Workspace> {
        let canvas = tx.open_canvas()?;
        let (nodes, search_model) = (tx.nodes(canvas.id)?, tx.search_model()?);
        let repo_nodes = tx.repo_nodes(canvas.id)?;
        let repos = repos_in_view(tx)?.into_iter().map(|row| {
            let node = repo_nodes.get(&row.id);
            self.count_if_needed(&row);
            self.index_if_needed(&row, search_model.clone());
            self.repo_view(row, node)
        });
        let of_kind = |kind| nodes.iter().filter(move |node| node.kind == kind);
        let edges = tx.edges(canvas.id)?.into_iter();
        Ok(Workspace {
            canvases: tx.canvases()?.into_iter().map(Into::into).collect(),
            canvas: canvas.id,
            history: history(tx, canvas.id)?,
            viewport: canvas.viewport.map(|[x, y, zoom]| Viewport { x, y, zoom }),
            repos: repos.collect(),
            chats: of_kind(NodeKind::Chat).map(|node| self.chat_view(tx, node)).collect::<Result<_>>()?,
            notes: of_kind(NodeKind::Note).map(|node| note_view(tx, node)).collect::<Result<_>>()?,
            edges: edges.map(|edge| Edge { id: edge.id, source: edge.source, target: edge.target }).collect(),
            settings: self.settings_view(tx)?,
        })
    }
}

/// The repositories of the open canvas's nodes, and the global ones.
pub(crate) fn repos_in_view(tx: &Tx<'_>) -> Result<Vec<RepoRow>> {
    let nodes: HashSet<_> = tx.nodes(tx.open_canvas()?.id)?.iter().map(|node| node.id).collect();
    let mut repos = tx.repos()?;
    repos.retain(|row| row.node.is_none_or(|id| nodes.contains(&id)));
    Ok(repos)
}

/// A repository's own node or, for a global one, the node of the open canvas that shows it.
pub(crate) fn node_in_view(tx: &Tx<'_>, row: &RepoRow) -> Result<Option<RepoNode>> {
    match row.node {
        Some(node) => Ok(Some(RepoNode { node: tx.node(node)?, former_alias: None })),
        None => Ok(tx.repo_nodes(tx.open_canvas()?.id)?.remove(&row.id)),
    }
}

impl From<&NodeRow> for Placement {
    fn from(node: &NodeRow) -> Self {
        Self { id: node.id, x: node.x, y: node.y }
    }
}
