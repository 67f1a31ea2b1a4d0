//! The student's corrections to the graph. Each is one more entry in the ledger.

use jiff::{SignedDuration, Timestamp};
use lectern_learner::{Change, Correction, Event, Graph, Ledger, NodeKind, Via, checked};
use lectern_store::Tx;
use lectern_types::{Code, Error, Result};

use super::{ConceptEdit, EntryKey, Learner, find};

impl Learner {
    /// All or nothing. Replies with what `undo_correction` takes for the last edit, unless that was evidence.
    pub fn correct_concept(&self, concept: String, edits: Vec<ConceptEdit>) -> Result<Option<EntryKey>> {
        self.change(|tx| {
            let graph = self.graph(tx)?;
            edits.into_iter().try_fold(None, |_, edit| correct(tx, &graph, &concept, edit, self.entry_time()))
        })
    }

    pub fn undo_correction(&self, entry: EntryKey) -> Result<()> {
        let of = time(&entry)?;
        self.change(|tx| {
            let graph = self.graph(tx)?;
            let mut made = graph.by_id(&entry.node).into_iter().flat_map(|concept| &concept.corrections);
            if !made.any(|made| (&made.node, made.at) == (&entry.node, of)) {
                return Err(Error::new(Code::NotFound, "That correction no longer stands."));
            }
            append(tx, entry.node, self.entry_time(), Change::Undo { of }).map(drop)
        })
    }
}

fn correct(tx: &Tx<'_>, graph: &Graph, id: &str, edit: ConceptEdit, now: Timestamp) -> Result<Option<EntryKey>> {
    let (place, concept) = find(graph, id)?;
    let at = concept.next_time(now);
    let other = |id: &str| match find(graph, id)? {
        (same, _) if same == place => Err(Error::invalid("Choose another concept.")),
        (_, other) => Ok(other.id.clone()),
    };
    let mut node = concept.id.clone();
    let change = match edit {
        ConceptEdit::State(kind) => {
            let event = Event { via: Some(Via::Student), ..Event::new(node, kind, at) };
            return tx.append_to_ledger(&Ledger { events: vec![event], ..Ledger::default() }).map(|()| None);
        }
        ConceptEdit::Statement(statement) => Change::Restate { statement: checked(&statement)? },
        ConceptEdit::Kind(kind) => Change::Kind { misconception: kind == NodeKind::Misconception },
        ConceptEdit::Course(code) => {
            Change::Course { course: code.map(|code| code.trim().to_owned()).filter(|code| !code.is_empty()) }
        }
        ConceptEdit::MergeInto(into) => Change::Merge { into: other(&into)? },
        ConceptEdit::Delete => Change::Delete,
        ConceptEdit::Link { to, r#type } => Change::Link { to: other(&to)?, r#type, linked: true },
        ConceptEdit::Unlink { to, r#type } => {
            Change::Link { to: find(graph, &to)?.1.id.clone(), r#type, linked: false }
        }
        ConceptEdit::Disregard { entry, kind } => {
            let of = time(&entry)?;
            if !concept.events.iter().any(|event| (&event.node, event.kind, event.at) == (&entry.node, kind, of)) {
                return Err(Error::new(Code::NotFound, "That evidence no longer counts."));
            }
            node = entry.node;
            Change::Disregard { kind, of }
        }
    };
    append(tx, node, at, change).map(Some)
}

/// Corrections apply in the order of their times, and are undone by them, so each gets a later one than the last.
pub(super) fn append(tx: &Tx<'_>, node: String, at: Timestamp, change: Change) -> Result<EntryKey> {
    let after_last = tx.last_corrected()?.and_then(|last| last.checked_add(SignedDuration::from_millis(1)).ok());
    let at = after_last.map_or(at, |earliest| earliest.max(at));
    let key = EntryKey { node: node.clone(), at: at.to_string() };
    tx.append_to_ledger(&Ledger { corrections: vec![Correction { node, at, change }], ..Ledger::default() })?;
    Ok(key)
}

fn time(entry: &EntryKey) -> Result<Timestamp> {
    entry.at.parse().map_err(|cause| Error::invalid(format!("{} is not a time: {cause}.", entry.at)))
}
