//! Searching what a chat can see, for the student or for a prompt.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lectern_library::{Found, Freshness, Hit, Library, Patience, Scope, SentenceModel};
use lectern_prompt::mention::{Fragment, spell};
use lectern_prompt::spell_lines;
use lectern_search::Query;
use lectern_types::{Code, LineRange, Notice, NoticeKind, Pages, RepoId, Result, counted};
use serde::Serialize;
use ts_rs::TS;

use crate::context::{Context, snapshot};
use crate::topic::Topic;

/// In bytes. A passage is never less than a line, and a line can be a whole file.
const LONGEST_TEXT: usize = 8000;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct SearchResults {
    /// Best first.
    pub hits: Vec<SearchHit>,
    /// What the search had to do without.
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SearchHit {
    pub repo: RepoId,
    pub alias: String,
    pub path: String,
    pub start_line: usize,
    pub end_line: usize,
    /// As a student would say it: `lines 4-20`, `page 3`.
    pub place: String,
    pub text: String,
    pub why: String,
    /// The mention of this passage, or of its page.
    pub mention: String,
}

/// The files that pass the filter, in each repository that a chat can mention.
pub fn search(
    context: &Context,
    library: &Library,
    words: &str,
    patience: Patience,
    most: usize,
) -> Result<SearchResults> {
    Freshness::Recent.until_unchanged(|freshness| {
        let mut searcher = Searcher::new(context, library, patience);
        let (mut rows, mut scopes) = (Vec::new(), Vec::new());
        for repo in context.mentionable() {
            match snapshot(&repo.row, library, freshness) {
                Ok(snapshot) => {
                    scopes.push(Scope { files: snapshot.included(&repo.row.rules), snapshot });
                    rows.push(&repo.row);
                }
                Err(error) if error.code == Code::FileChanged => return Err(error),
                Err(error) => searcher.note(format!("{} was not searched. {error}", repo.row.alias)),
            }
        }
        let mut found = searcher.find(&scopes, &Query::literal(words), most.saturating_mul(10))?;
        // A document that was read meanwhile may have proved too long for the filter.
        found.retain(|hit| scopes[hit.scope].snapshot.filtered(&rows[hit.scope].rules).verdict(hit.file).is_in());
        let mut hits = Vec::new();
        for Hit { scope, file, lines, why, .. } in varied(found, 0.85).into_iter().take(most) {
            let (row, snapshot) = (rows[scope], &scopes[scope].snapshot);
            let (path, text) = (snapshot.files().path(file).to_owned(), snapshot.text(file)?);
            let (place, fragment) = match Pages::of(&path, &text) {
                Some(all) => (all.division.spell(all.holding(lines)), Fragment::Pages(all.holding(lines))),
                None => (spell_lines(&[lines]), Fragment::Lines(lines)),
            };
            let (mention, text) = (format!("{}{fragment}", spell(&row.alias, &path)), lines_of(&text, lines));
            let text = text[..text.floor_char_boundary(LONGEST_TEXT)].to_owned();
            let (repo, alias, start_line, end_line) = (row.id, row.alias.clone(), lines.first, lines.last);
            hits.push(SearchHit { repo, alias, path, start_line, end_line, place, text, why, mention });
        }
        Ok(SearchResults { hits, notices: searcher.notices })
    })
}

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
    patience: Patience,
    pub notices: Vec<Notice>,
}

impl Searcher {
    pub fn new(context: &Context, library: &Library, patience: Patience) -> Self {
        let model = context.search_model.as_ref().map(|model| library.sentence_model(model));
        Self { say_keywords_only: model.is_none() && context.thread.is_empty(), model, patience, notices: Vec::new() }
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
            lectern_library::search(scopes, query, self.model.as_ref(), self.patience, most)?;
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

    fn note(&mut self, text: String) {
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
