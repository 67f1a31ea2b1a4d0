//! The student's own search of what a chat can see.

use lectern_prompt::mention::{Fragment, spell};
use lectern_prompt::{LineStarts, spell_lines};
use lectern_search::Query;
use lectern_types::{Notice, NoticeKind, Pages, RepoId, Result};
use serde::Serialize;
use ts_rs::TS;

use crate::context::{ChatRepo, Context};
use crate::notices::note;
use crate::readable::{FilePassage, Readable, diversified};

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

/// Searches the files that pass the filter, in each repository that a chat can mention.
pub fn search(context: &Context, mut readable: Readable, words: &str, most: usize) -> Result<SearchResults> {
    readable.until_unchanged(|readable| {
        let mut notices = Vec::new();
        let mut files = Vec::new();
        for ChatRepo { row, .. } in context.mentionable() {
            match readable.open(row.id) {
                Ok(repo) => files.extend(repo.list()),
                Err(error) => {
                    note(&mut notices, NoticeKind::Search, format!("{} was not searched. {error}", row.alias))
                }
            }
        }
        let found = readable.search(&files, &Query::literal(words), most.saturating_mul(10), &mut notices)?;
        let hits = diversified(found, 0.85).into_iter().take(most).map(hit).collect::<Result<_>>()?;
        Ok(SearchResults { hits, notices })
    })
}

fn hit(FilePassage { file, lines, why, .. }: FilePassage<'_>) -> Result<SearchHit> {
    let whole = file.text()?;
    let (place, fragment) = match Pages::of(file.path(), &whole) {
        Some(all) => (all.division.spell(all.holding(lines)), Fragment::Pages(all.holding(lines))),
        None => (spell_lines(&[lines]), Fragment::Lines(lines)),
    };
    let text = LineStarts::of(&whole).slice(&whole, lines);
    Ok(SearchHit {
        repo: file.repo().id,
        alias: file.repo().alias.clone(),
        path: file.path().to_owned(),
        start_line: lines.first,
        end_line: lines.last,
        place,
        text: text[..text.floor_char_boundary(LONGEST_TEXT)].to_owned(),
        why,
        mention: format!("{}{fragment}", spell(&file.repo().alias, file.path())),
    })
}
