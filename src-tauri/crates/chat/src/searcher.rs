//! Running searches for a chat, and putting their hits in order.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lectern_library::{Found, Hit, IndexWait, Library, Scope, SentenceModel};
use lectern_search::Query;
use lectern_types::{LineRange, Notice, NoticeKind, Result, counted};

use crate::context::Context;
use crate::topic::Topic;

/// Each further passage of a file counts `further` times the one before, so that one file does not fill the list.
pub(crate) fn varied(mut hits: Vec<Hit>, further: f32) -> Vec<Hit> {
    let mut weights = HashMap::new();
    for hit in &mut hits {
        hit.score *= *weights.entry((hit.scope, hit.file)).and_modify(|weight| *weight *= further).or_insert(1.0);
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    hits
}

pub(crate) fn lines_of(text: &str, lines: LineRange) -> String {
    text.split_inclusive('\n').take(lines.last).skip(lines.first - 1).collect()
}

/// Runs searches, and collects what they had to do without.
pub(crate) struct Searcher {
    model: Option<Arc<SentenceModel>>,
    /// Whether to say that there is no model. A chat is told once, not at every turn.
    say_keywords_only: bool,
    wait: IndexWait,
    pub notices: Vec<Notice>,
}

impl Searcher {
    pub fn new(context: &Context, library: &Library, wait: IndexWait) -> Self {
        let model = context.search_model.as_ref().map(|model| library.sentence_model(model));
        Self { say_keywords_only: model.is_none() && context.thread.is_empty(), model, wait, notices: Vec::new() }
    }

    /// The matches of a message and, for a follow-up, of the questions before it, in turn.
    pub fn about(&mut self, scopes: &[Scope], topic: &Topic<'_>, most: usize) -> Result<Vec<Hit>> {
        let queries = topic.with_earlier.iter().chain([&topic.own]);
        Ok(in_turn(queries.map(|query| self.find(scopes, query, most)).collect::<Result<_>>()?))
    }

    pub fn find(&mut self, scopes: &[Scope], query: &Query, most: usize) -> Result<Vec<Hit>> {
        if query.is_empty() || scopes.is_empty() {
            return Ok(Vec::new());
        }
        let Found { hits, unindexed, failure } =
            lectern_library::search(scopes, query, self.model.as_ref(), self.wait, most)?;
        if unindexed > 0 {
            self.notices.retain(|notice| !notice.text.starts_with(UNFINISHED));
            self.note(format!("{UNFINISHED}, so {} could not be searched yet.", counted(unindexed, "file")));
        }
        match failure {
            Some(error) => self.note(format!("Searched by keywords only. {error}")),
            None if self.say_keywords_only => {
                self.note("Searched by keywords only. With a search model, other wordings are found too.".to_owned())
            }
            None => {}
        }
        Ok(hits)
    }

    pub fn note(&mut self, text: String) {
        crate::gather::note(&mut self.notices, NoticeKind::Search, text);
    }
}

const UNFINISHED: &str = "Indexing is under way";

/// The first of each list, then the second of each, and so on, each passage once.
pub(crate) fn in_turn(lists: Vec<Vec<Hit>>) -> Vec<Hit> {
    let mut all: Vec<(usize, Hit)> = lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    all.sort_by_key(|(rank, _)| *rank);
    let mut seen = HashSet::new();
    all.into_iter().map(|(_, hit)| hit).filter(|hit| seen.insert((hit.scope, hit.file, hit.lines))).collect()
}
