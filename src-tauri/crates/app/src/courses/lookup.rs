//! Finding the one document of a course that answers a question.

use std::collections::HashMap;

use lectern_chat::{Document, snapshot};
use lectern_course::names::Wording;
use lectern_course::questions::types_named;
use lectern_course::schedule::RepoPath;
use lectern_library::{Freshness, Hit, IndexWait, Scope};
use lectern_prompt::{Filtered, Rules, bridged};
use lectern_search::Query;
use lectern_store::RepoRow;
use lectern_types::{Code, LineRange, Result};

use super::Courses;
use super::tracked::Tracked;
use super::views::DocumentType;

/// In characters. A longer document is given in part.
const WHOLE: usize = 4000;
const MOST_HITS: usize = 40;
/// What a score counts for: in a type of document that the query names, in an assignment whose title it holds, and in a
/// page that is none of a course's own kinds.
const NAMED_TYPE: f32 = 3.0;
const TITLED: f32 = 1.5;
const OTHER: f32 = 0.7;

/// The documents of one repository that its filter lets be sent.
struct Shelf<'a> {
    course: &'a Tracked,
    row: &'a RepoRow,
    scope: Scope,
    types: HashMap<usize, DocumentType>,
}

impl Courses {
    /// An assignment that the query names by its number gives its main document. Anything else is searched for. What
    /// the filter of one of `twins` hides is hidden too, in the repository with its address.
    pub(super) fn look_up(
        &self,
        courses: &[&Tracked],
        twins: &[RepoRow],
        query: &str,
        wait: IndexWait,
    ) -> Result<Option<Document>> {
        Freshness::Recent.until_unchanged(|freshness| {
            let shelves = self.shelves(courses, twins, freshness)?;
            let model = self.store.read(|tx| tx.search_model())?.map(|model| self.library.sentence_model(&model));
            let search = |scopes: &[Scope]| {
                lectern_library::search(scopes, &Query::new(query), model.as_ref(), wait, MOST_HITS).map(|it| it.hits)
            };
            let asked = [false, true].into_iter().find_map(|loosely| {
                courses.iter().find_map(|course| course.row.schedule.assignment_in(query, loosely))
            });
            let its: Vec<_> =
                asked.iter().flat_map(|it| &it.documents).filter_map(|place| find(&shelves, place)).collect();
            let is_numbered = asked.is_some_and(|it| !it.documents.is_empty()) && Wording::of(query).name().is_some();
            let best = if is_numbered {
                its.first().copied()
            } else {
                let (hits, types) =
                    (search(&shelves.iter().map(|it| it.scope.clone()).collect::<Vec<_>>())?, types_named(query));
                let weight = |hit: &Hit| match shelves[hit.scope].types[&hit.file] {
                    r#type if types.contains(&r#type) => NAMED_TYPE,
                    _ if its.contains(&(hit.scope, hit.file)) => TITLED,
                    DocumentType::Other => OTHER,
                    _ => 1.0,
                };
                let best = hits.iter().rev().max_by(|a, b| (a.score * weight(a)).total_cmp(&(b.score * weight(b))));
                best.map(|hit| (hit.scope, hit.file))
            };
            let Some((shelf, file)) = best.map(|(shelf, file)| (&shelves[shelf], file)) else { return Ok(None) };

            let snapshot = &shelf.scope.snapshot;
            let (entry, text) = (&snapshot.entries()[file], snapshot.text(file)?);
            let mut lines = Vec::new();
            if text.chars().count() > WHOLE {
                let hits = search(&[Scope { snapshot: snapshot.clone(), files: vec![file] }])?;
                lines = relevant_part(&text, hits.iter().map(|hit| hit.lines));
            }
            let (repo, alias, path) = (shelf.row.id, shelf.row.alias.clone(), entry.path.clone());
            let why = format!("looked up in {}", shelf.course.row.code);
            Ok(Some(Document { repo, alias, path, blob: entry.blob, text, lines, why }))
        })
    }

    fn shelves<'a>(&self, courses: &[&'a Tracked], twins: &[RepoRow], freshness: Freshness) -> Result<Vec<Shelf<'a>>> {
        let mut shelves = Vec::new();
        for &course in courses {
            let types = self.store.read(|tx| tx.document_types(course.row.id))?;
            for (_, row) in course.members.iter().filter(|(_, row)| types.iter().any(|(place, _)| place.repo == row.id))
            {
                let snapshot = match snapshot(row, &self.library, freshness) {
                    Err(error) if error.code == Code::NotPulled && course.members.len() > 1 => continue,
                    snapshot => snapshot?,
                };
                let mut allowed = snapshot.included(&row.rules);
                for twin in twins.iter().filter(|twin| twin.url == row.url) {
                    let filtered = Filtered::new(snapshot.files().clone(), Rules::parse(&twin.rules));
                    allowed.retain(|&file| filtered.verdict(file).is_in());
                }
                let own = types.iter().filter(|(place, _)| place.repo == row.id);
                let own = own.filter_map(|(place, r#type)| Some((snapshot.files().find(&place.path)?, *r#type)));
                let own: Vec<_> = own.filter(|(file, _)| allowed.binary_search(file).is_ok()).collect();
                let scope = Scope { files: own.iter().map(|(file, _)| *file).collect(), snapshot };
                shelves.push(Shelf { course, row, scope, types: own.into_iter().collect() });
            }
        }
        Ok(shelves)
    }
}

/// A document's shelf and file.
fn find(shelves: &[Shelf<'_>], place: &RepoPath) -> Option<(usize, usize)> {
    let at = shelves.iter().position(|shelf| shelf.row.id == place.repo)?;
    let file = shelves[at].scope.snapshot.files().find(&place.path)?;
    shelves[at].types.contains_key(&file).then_some((at, file))
}

/// The best passages and then the document's opening, for as long as there is room.
fn relevant_part(text: &str, passages: impl Iterator<Item = LineRange>) -> Vec<LineRange> {
    let sizes: Vec<usize> = text.lines().map(|line| line.chars().count() + 1).collect();
    let (mut shown, mut room) = (vec![false; sizes.len()], WHOLE);
    for passage in passages.chain([LineRange { first: 1, last: sizes.len() }]) {
        for at in passage.first - 1..passage.last.min(sizes.len()) {
            // One line that is too long for the room is still better than nothing, and the budget cuts it.
            if !shown[at] && sizes[at] > room && room < WHOLE {
                break;
            }
            room = room.saturating_sub(if shown[at] { 0 } else { sizes[at] });
            shown[at] = true;
        }
    }
    let lines = (1..).zip(shown).filter(|(_, shown)| *shown).map(|(line, _)| LineRange { first: line, last: line });
    bridged(lines.collect(), sizes.len())
}
