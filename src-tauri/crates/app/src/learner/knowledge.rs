//! The graph and its concepts, for the Knowledge view.

use std::collections::HashSet;

use itertools::Itertools;
use lectern_learner::{Change, Concept, Correction, EdgeType, Graph, State, same_course};
use lectern_types::Result;

use super::{
    ConceptDetail, ConceptLink, ConceptView, CorrectionView, EntryKey, Evidence, Knowledge, KnowledgeFilter, Learner,
    StateCount, find, schedule,
};

/// More than this can be neither laid out at once nor read.
const MOST_SHOWN: usize = 200;
const STATES: [State; 5] = [State::Missed, State::DontKnow, State::Known, State::Taught, State::Candidate];

impl Learner {
    pub fn knowledge(&self, filter: KnowledgeFilter) -> Result<Knowledge> {
        let graph = self.base.read(|tx| self.graph(tx))?;
        let concepts = &graph.concepts;
        let search = filter.search.to_lowercase();
        let is_found = |concept: &Concept| {
            let statement = concept.statement.to_lowercase();
            search.split_whitespace().all(|word| statement.contains(word) || concept.id == word)
        };
        let is_in_course = |concept: &Concept| filter.course.as_deref().is_none_or(|course| concept.is_in(course));
        let mut places: Vec<_> =
            (0..concepts.len()).filter(|&at| is_in_course(&concepts[at]) && is_found(&concepts[at])).collect();
        let count =
            |state| StateCount { state, count: places.iter().filter(|&&at| concepts[at].state() == state).count() };
        let states = STATES.map(count).to_vec();
        places.retain(|&at| filter.state.is_none_or(|state| concepts[at].state() == state));

        let matching = places.len();
        places.sort_by_cached_key(|&at| {
            let mut beside = graph.prerequisites(at).iter().chain(graph.dependents(at));
            let latest = concepts[at].events.last().map(|event| event.at).or(concepts[at].added);
            (!concepts[at].is_hotspot(), !beside.any(|&it| concepts[it].is_hotspot()), std::cmp::Reverse(latest))
        });
        places.truncate(MOST_SHOWN);
        places.sort_unstable();
        let shown: HashSet<_> = places.iter().collect();
        let links = graph.links.iter().filter(|link| shown.contains(&link.from) && shown.contains(&link.to));
        let id = |place: usize| concepts[place].id.clone();

        let mut courses: Vec<_> = concepts.iter().flat_map(|concept| concept.courses.clone()).collect();
        courses.sort_by_cached_key(|code| code.to_lowercase());
        courses.dedup_by(|one, other| same_course(one, other));
        Ok(Knowledge {
            concepts: places.iter().map(|&at| ConceptView::from(&concepts[at])).collect(),
            links: links
                .map(|link| ConceptLink { from: id(link.from), to: id(link.to), r#type: link.r#type })
                .collect(),
            matching,
            states,
            courses,
        })
    }

    /// Those of these concepts that still exist.
    pub fn concepts(&self, ids: Vec<String>) -> Result<Vec<ConceptView>> {
        let graph = self.base.read(|tx| self.graph(tx))?;
        let places = ids.iter().filter_map(|id| graph.place(id)).unique();
        Ok(places.map(|place| (&graph.concepts[place]).into()).collect())
    }

    /// Absent if it has been deleted. The id of a node that has merged gives the concept that it is now part of.
    pub fn concept(&self, concept: String) -> Result<Option<ConceptDetail>> {
        self.base.read(|tx| {
            let graph = self.graph(tx)?;
            let Ok((place, concept)) = find(&graph, &concept) else { return Ok(None) };
            let linked = |r#type: EdgeType, onward: bool| {
                let links = graph.links.iter().filter(|link| link.r#type == r#type);
                let ends = links.map(|link| if onward { (link.from, link.to) } else { (link.to, link.from) });
                ends.filter(|&(own, _)| own == place).map(|(_, other)| (&graph.concepts[other]).into()).collect()
            };
            let evidence = concept.events.iter().rev().map(|event| Evidence {
                entry: EntryKey { node: event.node.clone(), at: event.at.to_string() },
                kind: event.kind,
                via: event.via,
                chat: event.chat.filter(|&chat| tx.chat(chat).is_ok()),
                question: event.question.clone(),
                answer: event.answer.clone(),
            });
            Ok(Some(ConceptDetail {
                concept: concept.into(),
                courses: concept.courses.clone(),
                sources: concept.sources.clone(),
                added: concept.added.map(|at| at.to_string()),
                due: schedule().memory(concept).map(|memory| memory.due.max(self.today()).to_string()),
                evidence: evidence.collect(),
                corrections: concept.corrections.iter().rev().map(|made| correction(&graph, made)).collect(),
                requires: linked(EdgeType::Requires, false),
                required_by: linked(EdgeType::Requires, true),
                supported_by: linked(EdgeType::Supports, false),
                supports: linked(EdgeType::Supports, true),
            }))
        })
    }
}

impl From<&Concept> for ConceptView {
    fn from(concept: &Concept) -> Self {
        Self {
            id: concept.id.clone(),
            statement: concept.statement.clone(),
            kind: concept.kind,
            state: concept.state(),
        }
    }
}

fn correction(graph: &Graph, made: &Correction) -> CorrectionView {
    let text = match &made.change {
        Change::Restate { statement } => format!("Reworded as “{statement}”"),
        Change::Kind { misconception: true } => "Marked as a misconception".to_owned(),
        Change::Kind { misconception: false } => "Marked as true".to_owned(),
        Change::Course { course: Some(course) } => format!("Moved to {course}"),
        Change::Course { course: None } => "Taken out of its course".to_owned(),
        Change::Merge { .. } => "Merged with another concept".to_owned(),
        Change::Delete => "Deleted".to_owned(),
        Change::Restore => "Brought back by an answer".to_owned(),
        Change::Link { to, linked, .. } => {
            let other = graph.by_id(to).map_or(to, |other| &other.statement);
            format!("{} “{other}”", if *linked { "Linked to" } else { "Unlinked from" })
        }
        Change::Disregard { kind, .. } if kind.is_answer() => "Disregarded an answer".to_owned(),
        Change::Disregard { .. } => "Disregarded a lesson".to_owned(),
        Change::Undo { .. } => "Undid a correction".to_owned(),
    };
    CorrectionView { entry: EntryKey { node: made.node.clone(), at: made.at.to_string() }, text }
}
