//! The student's own search of what a chat can see.

use lectern_library::{Freshness, Hit, IndexWait, Library, Scope};
use lectern_prompt::mention::{Fragment, spell};
use lectern_prompt::spell_lines;
use lectern_search::Query;
use lectern_types::{Code, Notice, Pages, RepoId, Result};
use serde::Serialize;
use ts_rs::TS;

use crate::context::{Context, snapshot};
use crate::searcher::{Searcher, lines_of, varied};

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
    wait: IndexWait,
    most: usize,
) -> Result<SearchResults> {
    Freshness::Recent.until_unchanged(|freshness| {
        let mut searcher = Searcher::new(context, library, wait);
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
