//! The learner graph: what the student understands, for the model and for the Knowledge view.

mod briefing;
mod corrections;
mod diffs;
mod knowledge;
mod lessons;
mod origins;
mod quizzes;
mod readiness;
mod review;
mod tools;
mod transfer;
mod views;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use lectern_learner::review::Schedule;
use lectern_learner::{Concept, Graph, block};
use lectern_store::Tx;
use lectern_types::{Code, Error, Result};
use parking_lot::Mutex;

pub(crate) use self::diffs::starter_of;
pub use self::views::*;
use crate::base::{Base, Changed};
use crate::log::OrLog;

pub struct Learner {
    base: Arc<Base>,
    /// The graph as it was at a stamp of the ledger. Every keystroke's preview reads it, and it seldom changes.
    graph: Mutex<Option<(i64, Arc<Graph>)>>,
}

impl Learner {
    pub(crate) fn new(base: Arc<Base>) -> Arc<Self> {
        Arc::new(Self { base, graph: Mutex::default() })
    }

    /// The block that a request with this question would carry, in at most `budget` tokens; empty if there is none.
    pub fn learner_context(&self, as_of: Option<Timestamp>, question: &str, budget: Option<usize>) -> Result<String> {
        let graph = Graph::of(&self.base.read(|tx| tx.ledger())?, as_of);
        Ok(match budget {
            Some(budget) => block::within(&graph, question, budget, lectern_prompt::count),
            None => block::whole(&graph, question),
        })
    }

    fn graph(&self, tx: &Tx<'_>) -> Result<Arc<Graph>> {
        let stamp = tx.ledger_stamp()?;
        let mut derived = self.graph.lock();
        match &*derived {
            Some((at, graph)) if *at == stamp => Ok(graph.clone()),
            _ => Ok(derived.insert((stamp, Arc::new(Graph::of(&tx.ledger()?, None)))).1.clone()),
        }
    }

    fn change<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let result = self.base.write(work)?;
        self.base.announce(Changed::Learning).map(|()| result)
    }

    pub(crate) fn learning_view(&self, tx: &Tx<'_>) -> Result<Learning> {
        let graph = self.graph(tx)?;
        let schedule = schedule();
        let today = self.today();
        let memories = graph.concepts.iter().filter_map(|concept| schedule.memory(concept));
        Ok(Learning {
            version: format!("{:x} {today}", tx.ledger_stamp()?),
            concepts: graph.concepts.len(),
            due: memories.filter(|memory| memory.due <= today).count(),
            tutored: tx.tutored_chats()?,
        })
    }

    /// Shows the reviews anew, since what is due changes with the day.
    pub(crate) fn show_reviews_due(&self) {
        if self.base.read(|tx| self.graph(tx)).is_ok_and(|graph| !graph.concepts.is_empty()) {
            self.base.announce(Changed::Learning).or_log("show what is due");
        }
    }

    fn today(&self) -> Date {
        TimeZone::system().to_datetime(self.base.now()).date()
    }

    /// The time for an entry in the ledger. An export is easier to read without nanoseconds.
    fn entry_time(&self) -> Timestamp {
        let now = self.base.now();
        Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
    }
}

fn schedule() -> Schedule {
    Schedule::new(TimeZone::system())
}

fn seed() -> u64 {
    RandomState::new().hash_one(())
}

fn find<'a>(graph: &'a Graph, id: &str) -> Result<(usize, &'a Concept)> {
    let place = graph.place(id).ok_or_else(|| Error::new(Code::NotFound, "That concept no longer exists."))?;
    Ok((place, &graph.concepts[place]))
}
