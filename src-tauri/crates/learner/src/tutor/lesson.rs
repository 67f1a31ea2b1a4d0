//! Turning a model's action into entries for the ledger.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;
use jiff::Timestamp;
use lectern_types::{Error, NodeId, Result, clipped, counted, one_line};

use super::actions::{Action, Misconception, Passage, Proposal, Question};
use super::quiz::Quiz;
use crate::graph::Graph;
use crate::ledger::{ConceptSource, Edge, EdgeType, Event, EventKind, Ledger, Node, NodeKind, Via};
use crate::statement::{LONGEST, checked, key};

const MOST_PROPOSALS: usize = 40;
/// How much of a statement a quiz must hold to be tied to it, when the model has named no concept.
const COVERED: f32 = 0.6;

/// Where a concept belongs, as far as that is known.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub course: Option<String>,
    pub source: Option<ConceptSource>,
}

pub struct Lesson<'a> {
    pub graph: &'a Graph,
    pub now: Timestamp,
    pub chat: Option<NodeId>,
    /// Decides new ids and the order of options.
    pub seed: u64,
    /// Checks a passage against what the model was sent.
    pub locate: &'a dyn Fn(&Passage) -> Origin,
}

#[derive(Debug, Default)]
pub struct Done {
    pub additions: Ledger,
    /// For the student.
    pub label: String,
    /// For the model.
    pub report: String,
    /// The nodes that it was about.
    pub nodes: Vec<String>,
    pub quiz: Option<Quiz>,
}

impl Lesson<'_> {
    /// An action that fails adds nothing.
    pub fn apply(&self, action: &Action) -> Result<Done> {
        let mut entries = Entries { lesson: self, new: HashMap::new(), done: Done::default() };
        match action {
            Action::ProposeConcepts { concepts } => entries.propose(concepts)?,
            Action::MarkTaught { concept } => entries.teach(concept)?,
            Action::NoteMisconception(misconception) => entries.note(misconception)?,
            Action::Quiz(question) => entries.ask(question)?,
        }
        Ok(entries.done)
    }
}

struct Entries<'a> {
    lesson: &'a Lesson<'a>,
    /// The ids of the statements that this action has added, by their keys.
    new: HashMap<String, String>,
    done: Done,
}

impl Entries<'_> {
    fn propose(&mut self, proposals: &[Proposal]) -> Result<()> {
        if !(1..=MOST_PROPOSALS).contains(&proposals.len()) {
            return Err(Error::invalid(format!("Propose 1 to {MOST_PROPOSALS} concepts at a time.")));
        }
        let mut stated = Vec::new();
        for proposal in proposals {
            let origin = (self.lesson.locate)(&proposal.passage);
            // A prerequisite belongs to the same course, but the passage does not state it.
            let beside = Origin { course: origin.course.clone(), source: None };
            stated.push((self.state(&proposal.statement, NodeKind::Truth, origin)?, beside));
        }
        self.done.nodes = stated.iter().map(|(id, _)| id).unique().cloned().collect();
        self.done.label = format!("Mapped {}", counted(self.done.nodes.len(), "concept"));
        self.done.report = "Recorded, each with its id:\n".to_owned();
        for (proposal, (id, origin)) in proposals.iter().zip(stated) {
            for name in proposal.requires.iter().flatten() {
                let prerequisite = self.named(name, origin.clone())?;
                self.link(prerequisite, id.clone(), EdgeType::Requires);
            }
            for name in proposal.supports.iter().flatten() {
                let supported = self.named(name, origin.clone())?;
                self.link(id.clone(), supported, EdgeType::Supports);
            }
            self.done.report += &format!("{} ({id})\n", one_line(&proposal.statement));
        }
        Ok(())
    }

    fn teach(&mut self, name: &str) -> Result<()> {
        let id = self.named(name, (self.lesson.locate)(&Passage::default()))?;
        let Lesson { graph, now, chat, .. } = *self.lesson;
        let event = Event::new(&id, EventKind::Taught, graph.by_id(&id).map_or(now, |concept| concept.next_time(now)));
        self.done.additions.events.push(Event { via: Some(Via::Tutor), chat, ..event });
        // A quiz on it may follow, and the statement would be its answer.
        self.done.label = "Marked a concept as taught".to_owned();
        self.done.report = format!("Marked as taught ({id}). Only a quiz can make it known.");
        self.done.nodes.push(id);
        Ok(())
    }

    fn note(&mut self, Misconception { statement, contradicts }: &Misconception) -> Result<()> {
        let graph = self.lesson.graph;
        let known = graph.by_id(statement.trim()).or_else(|| graph.by_statement(statement));
        let contradicts = contradicts.as_deref().filter(|truth| !truth.trim().is_empty());
        if known.is_some_and(|it| it.kind == NodeKind::Truth) || contradicts.is_some_and(|it| key(it) == key(statement))
        {
            let hint = "Give the student's false belief as the statement, and the true concept as contradicts.";
            return Err(Error::invalid("That statement is recorded as true.").hint(hint));
        }
        let statement = known.map_or(statement, |concept| &concept.statement);
        let origin = (self.lesson.locate)(&Passage::default());
        let id = self.state(statement, NodeKind::Misconception, origin.clone())?;
        if let Some(truth) = contradicts {
            let truth = self.named(truth, origin)?;
            self.link(truth, id.clone(), EdgeType::Requires);
        }
        self.done.label = format!("Noted a misconception: {}", one_line(statement));
        self.done.report = format!("Noted as a misconception ({id}).");
        self.done.nodes.push(id);
        Ok(())
    }

    /// A quiz is always tied to a concept: the one named, else the one that it speaks of, else a new one.
    fn ask(&mut self, asked: &Question) -> Result<()> {
        let graph = self.lesson.graph;
        let origin = (self.lesson.locate)(&asked.passage);
        let name = asked.concept.as_deref().filter(|name| self.find(name).is_some() || !looks_like_an_id(name));
        let own_words = one_line(&format!("{} {}", asked.question, asked.correct));
        let mut quiz = Quiz::new(asked, self.lesson.seed)?;
        quiz.node = match name {
            Some(name) => self.named(name, origin.clone())?,
            None => match graph.words().covered(&own_words, COVERED).first() {
                Some(&index) => graph.concepts[index].id.clone(),
                None => self.state(&clipped(&own_words, LONGEST - 1), NodeKind::Truth, origin.clone())?,
            },
        };
        // Asked about this passage, a concept from elsewhere belongs to it too.
        if let Some(known) = graph.by_id(&quiz.node).filter(|it| it.statement.chars().count() <= LONGEST) {
            self.state(&known.statement, known.kind, origin)?;
        }
        self.done.label = "Asked a question".to_owned();
        self.done.report = "The quiz is shown. Wait for the student's answer, which Lectern grades.".to_owned();
        self.done.nodes.push(quiz.node.clone());
        self.done.quiz = Some(quiz);
        Ok(())
    }

    fn find(&self, name: &str) -> Option<String> {
        let graph = self.lesson.graph;
        let name = name.trim();
        // A model may copy a whole line of the block, which ends in the id.
        let in_brackets =
            name.trim_end_matches(" · misconception").strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let known = (graph.by_id(name).or_else(|| graph.by_statement(name))).or_else(|| {
            let (before, id) = in_brackets?;
            graph.by_id(id).filter(|concept| before.is_empty() || before.contains(&concept.statement))
        });
        known.map(|concept| concept.id.clone()).or_else(|| self.new.get(&key(name)).cloned())
    }

    /// The id of a concept that is named by its id or its statement. A new statement is added.
    fn named(&mut self, name: &str, origin: Origin) -> Result<String> {
        match self.find(name) {
            Some(id) => Ok(id),
            None if looks_like_an_id(name) => {
                let hint = "Give an id from the knowledge graph, or the concept's whole statement.";
                Err(Error::invalid(format!("There is no concept with the id {name:?}.")).hint(hint))
            }
            None => self.state(name, NodeKind::Truth, origin),
        }
    }

    /// Adds a statement. One that is there already is added again only to bring a new file or course, and merges.
    fn state(&mut self, statement: &str, kind: NodeKind, Origin { course, source }: Origin) -> Result<String> {
        let statement = checked(statement)?;
        if let Some(id) = self.new.get(&key(&statement)) {
            return Ok(id.clone());
        }
        let known = self.lesson.graph.by_statement(&statement);
        let is_news = known.is_none_or(|known| {
            let says = |own: &ConceptSource, new: &ConceptSource| {
                (own.repo, &own.path) == (new.repo, &new.path) && (own.lines.is_some() || new.lines.is_none())
            };
            source.as_ref().is_some_and(|new| !known.sources.iter().any(|own| says(own, new)))
                || course.as_deref().is_some_and(|course| !known.is_in(course))
        });
        let new_id = self.new_id();
        let id = known.map_or_else(|| new_id.clone(), |known| known.id.clone());
        self.new.insert(key(&statement), id.clone());
        if is_news {
            let added = Some(self.lesson.now);
            self.done.additions.nodes.push(Node { course, source, added, ..Node::new(new_id, statement, kind) });
        }
        Ok(id)
    }

    /// A new node's id. It is short, as a model must copy it, and random, so that two computers' ledgers can be joined.
    fn new_id(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.lesson.seed.hash(&mut hasher);
        loop {
            self.done.additions.nodes.len().hash(&mut hasher);
            let id = format!("c{:07x}", hasher.finish() >> 36);
            if self.lesson.graph.by_id(&id).is_none() && self.done.additions.nodes.iter().all(|node| node.id != id) {
                return id;
            }
        }
    }

    fn link(&mut self, from: String, to: String, r#type: EdgeType) {
        let edge = Edge { from, to, r#type };
        if edge.from != edge.to && !self.done.additions.edges.contains(&edge) {
            self.done.additions.edges.push(edge);
        }
    }
}

/// A statement is a sentence, so it has spaces, unless its script has none.
fn looks_like_an_id(name: &str) -> bool {
    name.is_ascii() && !name.trim().contains(' ')
}
