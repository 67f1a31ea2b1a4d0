//! The graph as it stands: the ledger's nodes merged and corrected into concepts, each with its state.

mod replay;

use std::collections::HashMap;
use std::sync::OnceLock;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ledger::{ConceptSource, Correction, EdgeType, Event, EventKind, Ledger, NodeKind};
use crate::matching::Words;
use crate::statement::{key, letters};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "ConceptState")]
pub enum State {
    Known,
    Missed,
    DontKnow,
    Taught,
    Candidate,
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            Self::Known => "known",
            Self::Missed => "missed",
            Self::DontKnow => "dont-know",
            Self::Taught => "taught",
            Self::Candidate => "candidate",
        }
    }
}

/// One node of the ledger, or several that have merged.
#[derive(Clone, Debug, PartialEq)]
pub struct Concept {
    pub id: String,
    /// On one line.
    pub statement: String,
    pub kind: NodeKind,
    pub courses: Vec<String>,
    pub sources: Vec<ConceptSource>,
    pub added: Option<Timestamp>,
    /// Its events that no correction disregards, oldest first.
    pub events: Vec<Event>,
    /// Its corrections that have not been undone, oldest first.
    pub corrections: Vec<Correction>,
}

impl Concept {
    pub fn last_answer(&self) -> Option<&Event> {
        self.events.iter().rfind(|event| event.kind.is_answer())
    }

    /// The state follows the latest answer, so that a lesson never hides a wrong one.
    pub fn state(&self) -> State {
        match self.last_answer().or(self.events.last()).map(|event| event.kind) {
            Some(EventKind::Correct) => State::Known,
            Some(EventKind::Missed) => State::Missed,
            Some(EventKind::DontKnow) => State::DontKnow,
            Some(EventKind::Taught) => State::Taught,
            None => State::Candidate,
        }
    }

    pub fn is_hotspot(&self) -> bool {
        self.kind == NodeKind::Misconception || matches!(self.state(), State::Missed | State::DontKnow)
    }

    /// A hotspot that still needs work: not a misconception that the latest answer has put right.
    pub fn is_weak(&self) -> bool {
        self.is_hotspot() && self.state() != State::Known
    }

    pub fn is_in(&self, course: &str) -> bool {
        self.courses.iter().any(|own| same_course(own, course))
    }

    /// The time to give a new entry about it: `now`, unless an entry made by another clock would then outrank it.
    pub fn next_time(&self, now: Timestamp) -> Timestamp {
        let times = self.events.iter().map(|event| event.at).chain(self.corrections.iter().map(|made| made.at));
        let after = |last: Timestamp| Timestamp::from_millisecond(last.as_millisecond() + 1).unwrap_or(last);
        times.max().filter(|&last| last >= now).map_or(now, after)
    }
}

/// `DS 300`, `ds-300` and `DS300` are one code.
pub fn same_course(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// An edge between two concepts, by their indices in [`Graph::concepts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub r#type: EdgeType,
}

#[derive(Debug, Default)]
pub struct Graph {
    /// Sorted by statement.
    pub concepts: Vec<Concept>,
    /// Sorted, each once.
    pub links: Vec<Link>,
    /// What the student has deleted. It is kept so that the same statement, proposed again, stays away.
    deleted: Vec<Concept>,
    /// Indices among `concepts` followed by `deleted`: of every node's id, and of every statement it has had.
    ids: HashMap<String, usize>,
    keys: HashMap<String, usize>,
    prerequisites: Vec<Vec<usize>>,
    dependents: Vec<Vec<usize>>,
    words: OnceLock<Words>,
}

impl Graph {
    /// With a time, what happened after it is left out.
    pub fn of(ledger: &Ledger, as_of: Option<Timestamp>) -> Self {
        let mut graph = replay::replay(ledger, as_of.unwrap_or(Timestamp::MAX));
        graph.prerequisites = vec![Vec::new(); graph.concepts.len()];
        graph.dependents = graph.prerequisites.clone();
        for link in graph.links.iter().filter(|link| link.r#type == EdgeType::Requires) {
            graph.prerequisites[link.to].push(link.from);
            graph.dependents[link.from].push(link.to);
        }
        graph
    }

    /// The index of the concept that a node is part of, unless it is deleted.
    pub fn place(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied().filter(|&index| index < self.concepts.len())
    }

    /// The concept that a node is part of, deleted or not.
    pub fn by_id(&self, id: &str) -> Option<&Concept> {
        self.ids.get(id).map(|&index| self.at(index))
    }

    /// The concept that an equal statement would merge with, deleted or not.
    pub fn by_statement(&self, statement: &str) -> Option<&Concept> {
        self.keys.get(&key(statement)).map(|&index| self.at(index))
    }

    fn at(&self, index: usize) -> &Concept {
        self.concepts.get(index).unwrap_or_else(|| &self.deleted[index - self.concepts.len()])
    }

    pub fn prerequisites(&self, index: usize) -> &[usize] {
        &self.prerequisites[index]
    }

    pub fn dependents(&self, index: usize) -> &[usize] {
        &self.dependents[index]
    }

    pub(crate) fn words(&self) -> &Words {
        self.words.get_or_init(|| Words::of(self.concepts.iter().map(|concept| concept.statement.as_str())))
    }
}
