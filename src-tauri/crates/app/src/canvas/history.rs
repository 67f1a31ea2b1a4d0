//! Undo and redo. Every edit of a canvas is a step of changes, each of which can be run backwards.

use jiff::SignedDuration;
use lectern_store::{EdgeRow, NodeKind, NoteRow, RepoRow, StepRow, Tx};
use lectern_types::{CanvasId, Code, Error, Mode, NodeId, Result};
use serde::{Deserialize, Serialize};

use super::restoring::keep_ways_back;
use super::views::{History, Removed, Replayed};
use super::{edges, notes, own_repo_of, repo_of};
use crate::App;
use crate::aliases::keep_aliases_apart;
use crate::chats;
use crate::views::Placement;

const STEPS_KEPT: u32 = 200;
/// Keys that type into a note or nudge a node make one step until they pause for this long.
const PAUSE: SignedDuration = SignedDuration::from_secs(2);

/// These are stored, so a later version must still read them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Change {
    Node { node: NodeId, present: bool },
    Edge { edge: EdgeRow, present: bool },
    Place { from: Placement, to: Placement },
    Note { from: NoteRow, to: NoteRow },
    Title { node: NodeId, from: Option<String>, to: Option<String> },
    Repo { node: NodeId, from: Box<Choices>, to: Box<Choices> },
}

/// What the student sets on a repository, as against what pulls leave there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choices {
    url: String,
    alias: (String, bool),
    branch: (Option<String>, Option<serde_json::Value>),
    mode: Mode,
    always_resend: bool,
    auto_pull: bool,
    rules: String,
}

impl Choices {
    pub fn of(row: &RepoRow) -> Box<Self> {
        let RepoRow { url, alias, alias_chosen, branch, page, mode, always_resend, auto_pull, rules, .. } = row.clone();
        let (alias, branch) = ((alias, alias_chosen), (branch, page));
        Box::new(Self { url, alias, branch, mode, always_resend, auto_pull, rules })
    }

    /// Sets only what differs from `before`: a pull may since have settled the branch, or added a rule.
    ///
    /// A global repository also changes by no step of this canvas, as when a node's filter is joined with its own. What
    /// was set in such a way stays, so that no hidden file comes back.
    fn apply(&self, before: &Self, row: &mut RepoRow) {
        fn pick<T: Clone + PartialEq>(is_global: bool, before: &T, after: &T, now: T) -> T {
            if before == after || (is_global && now != *before) { now } else { after.clone() }
        }
        let (now, is_global) = (*Self::of(row), row.node.is_none());
        (row.alias, row.alias_chosen) = pick(is_global, &before.alias, &self.alias, now.alias);
        (row.branch, row.page) = pick(is_global, &before.branch, &self.branch, now.branch);
        row.mode = pick(is_global, &before.mode, &self.mode, now.mode);
        row.always_resend = pick(is_global, &before.always_resend, &self.always_resend, now.always_resend);
        row.auto_pull = pick(is_global, &before.auto_pull, &self.auto_pull, now.auto_pull);
        row.rules = pick(is_global, &before.rules, &self.rules, now.rules);
        if before.url != self.url {
            (row.branch, row.page) = self.branch.clone();
            (row.url, row.pulled, row.error, row.attempt, row.login) = (self.url.clone(), None, None, None, None);
        }
    }
}

impl Change {
    fn reversed(self) -> Self {
        match self {
            Self::Node { node, present } => Self::Node { node, present: !present },
            Self::Edge { edge, present } => Self::Edge { edge, present: !present },
            Self::Place { from, to } => Self::Place { from: to, to: from },
            Self::Note { from, to } => Self::Note { from: to, to: from },
            Self::Title { node, from, to } => Self::Title { node, from: to, to: from },
            Self::Repo { node, from, to } => Self::Repo { node, from: to, to: from },
        }
    }

    pub(super) fn subject(&self) -> NodeId {
        match self {
            Self::Node { node, .. } | Self::Title { node, .. } | Self::Repo { node, .. } => *node,
            Self::Edge { edge, .. } => edge.target,
            Self::Place { to, .. } => to.id,
            Self::Note { to, .. } => to.node,
        }
    }

    fn does_nothing(&self) -> bool {
        self.clone().reversed() == *self
    }

    /// This change and the next as one, where the next only carries it further.
    fn continued_by(&self, next: &Self) -> Option<Self> {
        match (self, next) {
            (Self::Place { from, to: between }, Self::Place { from: resumed, to }) if between == resumed => {
                Some(Self::Place { from: *from, to: *to })
            }
            (Self::Note { from, to: between }, Self::Note { from: resumed, to }) if between == resumed => {
                Some(Self::Note { from: from.clone(), to: to.clone() })
            }
            _ => None,
        }
    }
}

impl App {
    pub fn undo(&self) -> Result<Replayed> {
        self.replay(|tx, canvas| {
            let changes = tx.step_to_undo(canvas)?.map(changes_of).transpose()?.unwrap_or_default();
            let changes: Vec<_> = changes.into_iter().rev().map(Change::reversed).collect();
            tx.mark_undone(canvas)?;
            let leaving = leaving(&changes);
            if !leaving.is_empty() {
                let undone: Vec<_> = tx.steps_to_redo(canvas)?.into_iter().map(changes_of).collect::<Result<_>>()?;
                keep_ways_back(tx, canvas, &leaving, undone.concat())?;
            }
            Ok(changes)
        })
    }

    pub fn redo(&self) -> Result<Replayed> {
        self.replay(|tx, canvas| {
            let changes = tx.step_to_redo(canvas)?.map(changes_of).transpose()?.unwrap_or_default();
            keep_ways_back(tx, canvas, &leaving(&changes), Vec::new())?;
            tx.mark_redone(canvas).map(|()| changes)
        })
    }

    fn replay(&self, take: impl FnOnce(&Tx<'_>, CanvasId) -> Result<Vec<Change>>) -> Result<Replayed> {
        let (replayed, started_over) = self.change(|tx| {
            let canvas = tx.open_canvas()?.id;
            let (changes, mut started_over) = (take(tx, canvas)?, Vec::new());
            let in_sight = leaving(&changes).into_iter().filter(|&node| tx.node(node).is_ok());
            let removed = in_sight.map(|node| Ok(Removed { node, name: name(tx, node)? })).collect::<Result<_>>()?;
            for change in &changes {
                if matches!(change, Change::Repo { from, to, .. } if from.url != to.url) {
                    started_over.extend(own_repo_of(tx, change.subject())?);
                }
                // A step about something that has gone for good must not block the steps before it.
                self.apply(tx, change)
                    .or_else(|error| if error.code == Code::NotFound { Ok(()) } else { Err(error) })?;
            }
            settle(tx, canvas, &changes)?;
            Ok((Replayed { touched: changes.iter().map(Change::subject).collect(), removed }, started_over))
        })?;
        started_over.iter().try_for_each(|before| self.set_clone_aside(before))?;
        Ok(replayed)
    }

    /// Makes the changes, as one step.
    pub(super) fn perform(&self, tx: &Tx<'_>, label: &str, changes: Vec<Change>) -> Result<()> {
        let Some(first) = changes.first() else { return Ok(()) };
        let canvas = tx.node_even_if_deleted(first.subject())?.canvas;
        keep_ways_back(tx, canvas, &leaving(&changes), Vec::new())?;
        changes.iter().try_for_each(|change| self.apply(tx, change))?;
        settle(tx, canvas, &changes)?;
        self.record_step(tx, label, changes)
    }

    /// Keeps changes that have been made, as one step of their canvas.
    pub(crate) fn record_step(&self, tx: &Tx<'_>, label: &str, mut changes: Vec<Change>) -> Result<()> {
        changes.retain(|change| !change.does_nothing());
        let Some(first) = changes.first() else { return Ok(()) };
        let (canvas, made_at) = (tx.canvas(tx.node_even_if_deleted(first.subject())?.canvas)?.id, self.now());
        let is_recent = |last: &StepRow| last.label == label && made_at.duration_since(last.made_at).abs() < PAUSE;
        if tx.step_to_redo(canvas)?.is_none()
            && let Some(last) = tx.step_to_undo(canvas)?.filter(is_recent).map(changes_of).transpose()?
            && last.len() == changes.len()
            && let Some(joined) = last.iter().zip(&changes).map(|(last, next)| last.continued_by(next)).collect()
        {
            tx.mark_undone(canvas)?;
            changes = joined;
        }
        let changes = stored_changes(&changes)?;
        tx.add_step(canvas, &StepRow { label: label.to_owned(), changes, made_at }, STEPS_KEPT)
    }

    /// For nodes that have just been added. Their edges come and go with them.
    pub(crate) fn record_added(&self, tx: &Tx<'_>, label: &str, nodes: &[NodeId]) -> Result<()> {
        self.record_step(tx, label, nodes.iter().map(|&node| Change::Node { node, present: true }).collect())
    }

    fn apply(&self, tx: &Tx<'_>, change: &Change) -> Result<()> {
        match change {
            &Change::Node { node, present: false } => {
                self.let_go(tx, node)?;
                tx.mark_node_deleted(node, Some(self.now()))
            }
            &Change::Node { node, present: true } => {
                tx.set_way_back(node, None)?;
                tx.mark_node_deleted(node, None)
            }
            Change::Edge { edge, present: true } => tx.add_edge(edge),
            Change::Edge { edge, present: false } => tx.remove_edge(edge.id),
            Change::Place { to, .. } => tx.move_node(to.id, to.x, to.y),
            Change::Note { to, .. } => tx.save_note(to),
            Change::Title { node, to, .. } => {
                let mut chat = tx.chat(*node)?;
                chat.title = to.clone();
                tx.save_chat(&chat)
            }
            Change::Repo { node, from, to } => repo_of(tx, *node)?.map_or(Ok(()), |mut repo| {
                // The node has been tracked since, and another address would start its course over.
                if repo.node.is_none() && from.url != to.url {
                    return Ok(());
                }
                if (&from.url, &from.branch) != (&to.url, &to.branch) {
                    self.cancel_pull(repo.id)?;
                }
                to.apply(from, &mut repo);
                tx.save_repo(&repo)
            }),
        }
    }
}

/// The nodes that the changes take out of sight.
fn leaving(changes: &[Change]) -> Vec<NodeId> {
    changes.iter().filter(|change| matches!(change, Change::Node { present: false, .. })).map(Change::subject).collect()
}

/// While something was away, its alias may have been taken, or its neighbours joined. Mends that once for a whole step.
fn settle(tx: &Tx<'_>, canvas: CanvasId, changes: &[Change]) -> Result<()> {
    let may_clash = |change: &&Change| matches!(change, Change::Node { present: true, .. } | Change::Repo { .. });
    let nodes: Vec<_> = changes.iter().filter(may_clash).map(Change::subject).collect();
    edges::break_rings_at(tx, canvas, &nodes)?;
    keep_aliases_apart(tx, canvas, &nodes)
}

fn name(tx: &Tx<'_>, node: NodeId) -> Result<String> {
    Ok(match tx.node(node)?.kind {
        NodeKind::Chat => chats::title(tx, &tx.chat(node)?),
        NodeKind::Note => notes::title(&tx.note(node)?.text),
        NodeKind::Repo => repo_of(tx, node)?.map(|repo| repo.alias).unwrap_or_default(),
    })
}

pub(crate) fn history(tx: &Tx<'_>, canvas: CanvasId) -> Result<History> {
    let label = |step: Option<StepRow>| step.map(|step| step.label);
    Ok(History { undo: label(tx.step_to_undo(canvas)?), redo: label(tx.step_to_redo(canvas)?) })
}

fn changes_of(step: StepRow) -> Result<Vec<Change>> {
    parse_changes(step.changes)
}

pub(super) fn parse_changes(stored: serde_json::Value) -> Result<Vec<Change>> {
    serde_json::from_value(stored).map_err(unreadable)
}

pub(super) fn stored_changes(changes: &[Change]) -> Result<serde_json::Value> {
    serde_json::to_value(changes).map_err(unreadable)
}

fn unreadable(cause: serde_json::Error) -> Error {
    Error::new(Code::Storage, format!("Could not use the record of the canvas's edits: {cause}."))
}
