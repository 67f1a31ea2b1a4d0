//! Making a step of changes, undoing it and redoing it.

use lectern_store::{ChatRow, NodeKind, StepRow, Tx};
use lectern_types::{CanvasId, Code, NodeId, Result};

use super::edges::cycle_closers;
use super::restoring::store_restore_changes;
use super::{Canvases, History, Removed, Replayed};
use crate::chats::title;
use crate::nodes::{Change, changes_of, note_title, own_repo_of, record_step, repo_of};
use crate::repos::make_aliases_unique;

impl Canvases {
    pub fn undo(&self) -> Result<Replayed> {
        self.replay(|tx, canvas| {
            let changes = tx.step_to_undo(canvas)?.map(changes_of).transpose()?.unwrap_or_default();
            let changes: Vec<_> = changes.into_iter().rev().map(Change::reversed).collect();
            tx.mark_undone(canvas)?;
            let leaving = leaving(&changes);
            if !leaving.is_empty() {
                let undone: Vec<_> = tx.steps_to_redo(canvas)?.into_iter().map(changes_of).collect::<Result<_>>()?;
                store_restore_changes(tx, canvas, &leaving, undone.concat())?;
            }
            Ok(changes)
        })
    }

    pub fn redo(&self) -> Result<Replayed> {
        self.replay(|tx, canvas| {
            let changes = tx.step_to_redo(canvas)?.map(changes_of).transpose()?.unwrap_or_default();
            store_restore_changes(tx, canvas, &leaving(&changes), Vec::new())?;
            tx.mark_redone(canvas).map(|()| changes)
        })
    }

    fn replay(&self, take: impl FnOnce(&Tx<'_>, CanvasId) -> Result<Vec<Change>>) -> Result<Replayed> {
        let (replayed, started_over) = self.repos.change(|tx| {
            let canvas = tx.open_canvas()?.id;
            let changes = take(tx, canvas)?;
            let mut started_over = Vec::new();
            let undeleted = leaving(&changes).into_iter().filter(|&node| tx.node(node).is_ok());
            let removed = undeleted.map(|node| Ok(Removed { node, name: name(tx, node)? })).collect::<Result<_>>()?;
            for change in &changes {
                if matches!(change, Change::Repo { from, to, .. } if from.url != to.url) {
                    started_over.extend(own_repo_of(tx, change.subject())?);
                }
                // A step about something that has gone for good must not block the steps before it.
                self.apply(tx, change)
                    .or_else(|error| if error.code == Code::NotFound { Ok(()) } else { Err(error) })?;
            }
            mend_clashes(tx, canvas, &changes)?;
            Ok((Replayed { touched: changes.iter().map(Change::subject).collect(), removed }, started_over))
        })?;
        started_over.iter().try_for_each(|before| self.repos.set_clone_aside(before))?;
        Ok(replayed)
    }

    /// Makes the changes, as one step.
    pub(super) fn perform(&self, tx: &Tx<'_>, label: &str, changes: Vec<Change>) -> Result<()> {
        let Some(first) = changes.first() else { return Ok(()) };
        let canvas = tx.node_even_if_deleted(first.subject())?.canvas;
        store_restore_changes(tx, canvas, &leaving(&changes), Vec::new())?;
        changes.iter().try_for_each(|change| self.apply(tx, change))?;
        mend_clashes(tx, canvas, &changes)?;
        record_step(tx, label, changes, self.base.now())
    }

    fn apply(&self, tx: &Tx<'_>, change: &Change) -> Result<()> {
        match change {
            &Change::Node { node, present: false } => {
                self.stop_work_for(tx, node)?;
                tx.mark_node_deleted(node, Some(self.base.now()))
            }
            &Change::Node { node, present: true } => {
                tx.set_restore_changes(node, None)?;
                tx.mark_node_deleted(node, None)
            }
            Change::Edge { edge, present: true } => tx.add_edge(edge),
            Change::Edge { edge, present: false } => tx.remove_edge(edge.id),
            Change::Place { to, .. } => tx.move_node(to.id, to.x, to.y),
            Change::Note { to, .. } => tx.save_note(to),
            Change::Title { node, to, .. } => tx.save_chat(&ChatRow { title: to.clone(), ..tx.chat(*node)? }),
            Change::Repo { node, from, to } => repo_of(tx, *node)?.map_or(Ok(()), |mut repo| {
                // The node has been tracked since, and another address would start its course over.
                if repo.node.is_none() && from.url != to.url {
                    return Ok(());
                }
                if (&from.url, &from.branch) != (&to.url, &to.branch) {
                    self.repos.cancel_pull(repo.id)?;
                }
                to.apply(from, &mut repo);
                tx.save_repo(&repo)
            }),
        }
    }
}

/// The nodes that the changes delete.
fn leaving(changes: &[Change]) -> Vec<NodeId> {
    changes.iter().filter(|change| matches!(change, Change::Node { present: false, .. })).map(Change::subject).collect()
}

/// While a node was deleted, its alias may have been taken or its neighbours joined the other way round. Mends both.
fn mend_clashes(tx: &Tx<'_>, canvas: CanvasId, changes: &[Change]) -> Result<()> {
    let may_clash = |change: &&Change| matches!(change, Change::Node { present: true, .. } | Change::Repo { .. });
    let nodes: Vec<_> = changes.iter().filter(may_clash).map(Change::subject).collect();
    if !nodes.is_empty() {
        cycle_closers(&tx.edges(canvas)?, &nodes).into_iter().try_for_each(|edge| tx.remove_edge(edge))?;
    }
    make_aliases_unique(tx, canvas, &nodes)
}

fn name(tx: &Tx<'_>, node: NodeId) -> Result<String> {
    Ok(match tx.node(node)?.kind {
        NodeKind::Chat => title(tx, &tx.chat(node)?),
        NodeKind::Note => note_title(&tx.note(node)?.text),
        NodeKind::Repo => repo_of(tx, node)?.map(|repo| repo.alias).unwrap_or_default(),
    })
}

pub(crate) fn history(tx: &Tx<'_>, canvas: CanvasId) -> Result<History> {
    let label = |step: Option<StepRow>| step.map(|step| step.label);
    Ok(History { undo: label(tx.step_to_undo(canvas)?), redo: label(tx.step_to_redo(canvas)?) })
}
