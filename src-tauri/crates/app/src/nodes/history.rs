//! The record of a canvas's edits. Each is a step of changes that can be run backwards.

use jiff::{SignedDuration, Timestamp};
use lectern_store::{EdgeRow, NoteRow, RepoRow, StepRow, Tx};
use lectern_types::{Code, Error, Mode, NodeId, Result};
use serde::{Deserialize, Serialize};

use super::{Placement, Point, new_chat_node};

const STEPS_KEPT: u32 = 200;

/// Keystrokes that edit a note or move a node are one step, until they pause for this long.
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

/// The fields of a repository that the student sets. Pulls set the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choices {
    pub url: String,
    /// The alias, and whether the student chose it.
    alias: (String, bool),
    /// The branch, and the pasted page that may still name one.
    pub branch: (Option<String>, Option<serde_json::Value>),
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
    /// A global repository can also be changed from elsewhere, as when a node's filter is merged into its own. Such a
    /// change stays, so that Undo never lets a filtered file back in.
    pub fn apply(&self, before: &Self, row: &mut RepoRow) {
        fn pick<T: Clone + PartialEq>(is_global: bool, before: &T, after: &T, now: T) -> T {
            if before == after || (is_global && now != *before) { now } else { after.clone() }
        }
        let now = *Self::of(row);
        let is_global = row.node.is_none();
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
    pub fn reversed(self) -> Self {
        match self {
            Self::Node { node, present } => Self::Node { node, present: !present },
            Self::Edge { edge, present } => Self::Edge { edge, present: !present },
            Self::Place { from, to } => Self::Place { from: to, to: from },
            Self::Note { from, to } => Self::Note { from: to, to: from },
            Self::Title { node, from, to } => Self::Title { node, from: to, to: from },
            Self::Repo { node, from, to } => Self::Repo { node, from: to, to: from },
        }
    }

    pub fn subject(&self) -> NodeId {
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

    /// This change and the next as one, if the next goes on editing the same thing.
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

/// Keeps changes that have been made, as one step of their canvas.
pub(crate) fn record_step(tx: &Tx<'_>, label: &str, mut changes: Vec<Change>, now: Timestamp) -> Result<()> {
    changes.retain(|change| !change.does_nothing());
    let Some(first) = changes.first() else { return Ok(()) };
    let canvas = tx.canvas(tx.node_even_if_deleted(first.subject())?.canvas)?.id;
    let is_recent = |last: &StepRow| last.label == label && now.duration_since(last.made_at).abs() < PAUSE;
    if tx.step_to_redo(canvas)?.is_none()
        && let Some(last) = tx.step_to_undo(canvas)?.filter(is_recent).map(changes_of).transpose()?
        && last.len() == changes.len()
        && let Some(joined) = last.iter().zip(&changes).map(|(last, next)| last.continued_by(next)).collect()
    {
        tx.mark_undone(canvas)?;
        changes = joined;
    }
    let changes = stored_changes(&changes)?;
    tx.add_step(canvas, &StepRow { label: label.to_owned(), changes, made_at: now }, STEPS_KEPT)
}

/// For nodes that have just been added. Their edges come and go with them.
pub(crate) fn record_added(tx: &Tx<'_>, label: &str, nodes: &[NodeId], now: Timestamp) -> Result<()> {
    record_step(tx, label, nodes.iter().map(|&node| Change::Node { node, present: true }).collect(), now)
}

/// Adds a chat to the open canvas, as a step that can be undone.
pub(crate) fn add_chat(tx: &Tx<'_>, at: Point, now: Timestamp) -> Result<NodeId> {
    let node = new_chat_node(tx, tx.open_canvas()?.id, at, now)?;
    record_added(tx, "Add chat", &[node], now).map(|()| node)
}

pub(crate) fn changes_of(step: StepRow) -> Result<Vec<Change>> {
    parse_changes(step.changes)
}

pub(crate) fn parse_changes(stored: serde_json::Value) -> Result<Vec<Change>> {
    serde_json::from_value(stored).map_err(unreadable)
}

pub(crate) fn stored_changes(changes: &[Change]) -> Result<serde_json::Value> {
    serde_json::to_value(changes).map_err(unreadable)
}

fn unreadable(cause: serde_json::Error) -> Error {
    Error::new(Code::Storage, format!("Could not use the record of the canvas's edits: {cause}."))
}
