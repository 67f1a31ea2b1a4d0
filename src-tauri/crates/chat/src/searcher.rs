//! Running searches for a chat, and putting their passages in order.

use std::collections::{HashMap, HashSet};

use lectern_search::Query;
use lectern_types::{LineRange, Notice, NoticeKind, Result, counted};

use crate::context::Context;
use crate::notices::note;
use crate::question::Topic;
use crate::readable::{File, FilePassage, FoundPassages, Readable};

const UNFINISHED: &str = "Indexing is under way";

/// Runs searches, and collects notices of what they had to do without.
pub(crate) struct Searcher<'r> {
    readable: &'r Readable,
    /// Whether to say that there is no search model. A chat is told once, not at every turn.
    say_keywords_only: bool,
    pub notices: Vec<Notice>,
}

impl<'r> Searcher<'r> {
    pub fn new(context: &Context, readable: &'r Readable) -> Self {
        let say_keywords_only = context.search_model.is_none() && context.thread.is_empty();
        Self { readable, say_keywords_only, notices: Vec::new() }
    }

    /// The matches of a message. For a follow-up they alternate with those of the questions before it.
    pub fn about<'a>(&mut self, files: &[File<'a>], topic: &Topic, most: usize) -> Result<Vec<FilePassage<'a>>> {
        let queries = topic.with_earlier.iter().chain([&topic.own]);
        Ok(interleaved(queries.map(|query| self.find(files, query, most)).collect::<Result<_>>()?))
    }

    pub fn find<'a>(&mut self, files: &[File<'a>], query: &Query, most: usize) -> Result<Vec<FilePassage<'a>>> {
        if query.is_empty() || files.is_empty() {
            return Ok(Vec::new());
        }
        let FoundPassages { passages, unindexed, failure } = self.readable.search(files, query, most)?;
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
        Ok(passages)
    }

    pub fn note(&mut self, text: String) {
        note(&mut self.notices, NoticeKind::Search, text);
    }
}

/// Each further passage of a file is weighted by `decay` once more, so that one file does not fill the list.
pub(crate) fn diversified(mut passages: Vec<FilePassage<'_>>, decay: f32) -> Vec<FilePassage<'_>> {
    let mut weights = HashMap::new();
    for passage in &mut passages {
        passage.score *= *weights.entry(passage.file.key()).and_modify(|weight| *weight *= decay).or_insert(1.0);
    }
    passages.sort_by(|a, b| b.score.total_cmp(&a.score));
    passages
}

/// The first of each list, then the second of each, and so on, each passage once.
pub(crate) fn interleaved(lists: Vec<Vec<FilePassage<'_>>>) -> Vec<FilePassage<'_>> {
    let mut all: Vec<_> = lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    all.sort_by_key(|(rank, _)| *rank);
    let mut seen = HashSet::new();
    all.into_iter().map(|(_, passage)| passage).filter(|it| seen.insert((it.file.key(), it.lines))).collect()
}

pub(crate) fn lines_of(text: &str, lines: LineRange) -> String {
    text.split_inclusive('\n').take(lines.last).skip(lines.first - 1).collect()
}
