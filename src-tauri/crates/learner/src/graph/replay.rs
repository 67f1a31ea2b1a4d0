//! Replays the ledger: equal statements merge, then the corrections apply in the order they were made.

use std::collections::{BTreeMap, HashMap, HashSet, LinkedList};

use itertools::Itertools;
use jiff::Timestamp;
use lectern_types::one_line;

use super::{Concept, Graph, Link};
use crate::ledger::{Change, ConceptSource, Correction, EdgeType, Ledger, Node, NodeKind};
use crate::statement::{key, letters};

/// A union-find over the ledger's nodes, by index. Each root stands for one concept.
#[derive(Default)]
struct Replay<'a> {
    ids: HashMap<&'a str, usize>,
    keys: HashMap<String, usize>,
    parents: Vec<usize>,
    concepts: Vec<Concept>,
    origins: Vec<Origins>,
    deleted: Vec<bool>,
    /// Edges that were added or taken away, in order.
    links: Vec<(usize, usize, EdgeType, bool)>,
}

/// A concept's courses and sources, with repeats until the end. Linked, so that a merge takes no longer as they grow.
#[derive(Default)]
struct Origins {
    courses: LinkedList<String>,
    sources: LinkedList<ConceptSource>,
}

pub(super) fn replay(ledger: &Ledger, as_of: Timestamp) -> Graph {
    let mut replay = Replay::default();
    ledger.nodes.iter().filter(|node| node.added.is_none_or(|at| at <= as_of)).for_each(|node| replay.add(node));
    for edge in &ledger.edges {
        replay.link(&edge.from, &edge.to, edge.r#type, true);
    }
    let corrections = standing(&ledger.corrections, as_of);
    corrections.iter().for_each(|correction| replay.correct(correction));

    let disregarded: HashSet<_> = (corrections.iter())
        .filter_map(|made| match made.change {
            Change::Disregard { kind, of } => Some((&made.node, kind, of)),
            _ => None,
        })
        .collect();
    for event in ledger.events.iter().filter(|it| it.at <= as_of && !disregarded.contains(&(&it.node, it.kind, it.at)))
    {
        if let Some(root) = replay.root_of(&event.node) {
            replay.concepts[root].events.push(event.clone());
        }
    }
    for correction in corrections {
        if let Some(root) = replay.root_of(&correction.node) {
            replay.concepts[root].corrections.push(correction.clone());
        }
    }
    // An answer that is later than a deletion, as from another computer's ledger, must not be lost from sight.
    for (concept, deleted) in replay.concepts.iter().zip(&mut replay.deleted) {
        if let Some(deletion) = concept.corrections.iter().rfind(|made| made.change == Change::Delete) {
            *deleted &= !concept.events.iter().any(|event| event.kind.is_answer() && event.at > deletion.at);
        }
    }
    replay.finish()
}

/// The corrections that have not been undone, oldest first.
fn standing(corrections: &[Correction], as_of: Timestamp) -> Vec<&Correction> {
    let mut made: Vec<_> = corrections.iter().filter(|correction| correction.at <= as_of).collect();
    let undone: HashSet<_> = (made.iter().copied())
        .filter_map(|made| if let Change::Undo { of } = made.change { Some((&made.node, of)) } else { None })
        .collect();
    made.retain(|made| !matches!(made.change, Change::Undo { .. }) && !undone.contains(&(&made.node, made.at)));
    made.sort_by_key(|correction| correction.at);
    made
}

impl<'a> Replay<'a> {
    fn add(&mut self, node: &'a Node) {
        let index = self.parents.len();
        self.ids.insert(&node.id, index);
        self.parents.push(index);
        self.deleted.push(false);
        self.origins.push(Origins {
            courses: node.course.iter().filter(|course| !course.trim().is_empty()).cloned().collect(),
            sources: node.source.iter().cloned().collect(),
        });
        self.concepts.push(Concept {
            id: node.id.clone(),
            statement: one_line(&node.statement),
            kind: node.kind,
            courses: Vec::new(),
            sources: Vec::new(),
            added: node.added,
            events: Vec::new(),
            corrections: Vec::new(),
        });
        let first = *self.keys.entry(key(&node.statement)).or_insert(index);
        // A merged concept is a misconception if either node was one.
        if node.kind == NodeKind::Misconception {
            self.concepts[first].kind = node.kind;
        }
        self.merge(index, first);
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    fn root_of(&mut self, id: &str) -> Option<usize> {
        let index = *self.ids.get(id)?;
        Some(self.root(index))
    }

    fn merge(&mut self, from: usize, into: usize) {
        if from == into {
            return;
        }
        self.parents[from] = into;
        self.deleted[into] = self.deleted[into] && self.deleted[from];
        let mut gone = std::mem::take(&mut self.origins[from]);
        self.origins[into].courses.append(&mut gone.courses);
        self.origins[into].sources.append(&mut gone.sources);
    }

    fn link(&mut self, from: &str, to: &str, r#type: EdgeType, linked: bool) {
        if let (Some(&from), Some(&to)) = (self.ids.get(from), self.ids.get(to)) {
            self.links.push((from, to, r#type, linked));
        }
    }

    fn correct(&mut self, correction: &Correction) {
        let Some(root) = self.root_of(&correction.node) else { return };
        match &correction.change {
            Change::Restate { statement } => {
                self.concepts[root].statement = one_line(statement);
                let equal = *self.keys.entry(key(statement)).or_insert(root);
                let equal = self.root(equal);
                if self.concepts[equal].kind == NodeKind::Misconception {
                    self.concepts[root].kind = NodeKind::Misconception;
                }
                self.merge(equal, root);
            }
            Change::Kind { misconception: true } => self.concepts[root].kind = NodeKind::Misconception,
            Change::Kind { misconception: false } => self.concepts[root].kind = NodeKind::Truth,
            Change::Course { course } => self.origins[root].courses = course.iter().cloned().collect(),
            Change::Merge { into } => {
                let into = self.root_of(into).unwrap_or(root);
                self.merge(root, into);
            }
            Change::Delete => self.deleted[root] = true,
            Change::Restore => self.deleted[root] = false,
            Change::Link { to, r#type, linked } => self.link(&correction.node, to, *r#type, *linked),
            Change::Disregard { .. } | Change::Undo { .. } => {}
        }
    }

    fn finish(mut self) -> Graph {
        let roots: Vec<usize> = (0..self.parents.len()).map(|index| self.root(index)).collect();
        let mut all: Vec<_> =
            self.concepts.into_iter().enumerate().filter(|&(index, _)| roots[index] == index).collect();
        all.sort_by_cached_key(|(root, it)| (self.deleted[*root], it.statement.to_lowercase(), it.statement.clone()));
        let live = all.partition_point(|&(root, _)| !self.deleted[root]);
        let mut sorted = vec![0; roots.len()];
        for (index, (root, concept)) in all.iter_mut().enumerate() {
            sorted[*root] = index;
            concept.events.sort_by_key(|event| event.at);
            let Origins { courses, sources } = std::mem::take(&mut self.origins[*root]);
            concept.courses = courses.into_iter().unique_by(|course| String::from_iter(letters(course))).collect();
            concept.sources = sources.into_iter().unique().collect();
        }
        let index = |node: usize| sorted[roots[node]];

        let mut links = BTreeMap::new();
        for &(from, to, r#type, linked) in &self.links {
            // An edge between two nodes that have merged says nothing any more.
            if index(from).max(index(to)) < live && (from == to || index(from) != index(to)) {
                links.insert(Link { from: index(from), to: index(to), r#type }, linked);
            }
        }
        let mut concepts: Vec<_> = all.into_iter().map(|(_, concept)| concept).collect();
        Graph {
            deleted: concepts.split_off(live),
            concepts,
            links: links.into_iter().filter_map(|(link, linked)| linked.then_some(link)).collect(),
            ids: self.ids.into_iter().map(|(id, node)| (id.to_owned(), index(node))).collect(),
            keys: self.keys.into_iter().map(|(key, node)| (key, index(node))).collect(),
            ..Graph::default()
        }
    }
}
