//! Finding the one document of a course that answers a question.

use lectern_chat::{Document, snapshot};
use lectern_course::schedule::Place;
use lectern_library::{Freshness, Hit, Patience, Scope};
use lectern_prompt::bridged;
use lectern_search::Query;
use lectern_store::RepoRow;
use lectern_types::{Code, LineRange, Result};

use super::Tracked;
use super::views::DocumentType;
use crate::App;

/// In characters. A longer document is given in part.
const WHOLE: usize = 4000;
const MOST_HITS: usize = 40;
/// What the score of a page that is none of a course's own kinds counts for.
const OTHER_WEIGHT: f32 = 0.7;

/// The documents of one repository that its filter lets be sent.
struct Shelf<'a> {
    course: &'a Tracked,
    row: &'a RepoRow,
    scope: Scope,
    /// Among the scope's files.
    other: Vec<usize>,
}

impl App {
    /// An assignment that the query names is looked for among its own documents, and anything else among all.
    pub(super) fn look_up<'a>(
        &self,
        courses: &[&'a Tracked],
        query: &str,
        patience: Patience,
    ) -> Result<Option<(&'a Tracked, Document)>> {
        Freshness::Recent.until_unchanged(|freshness| {
            let shelves = self.shelves(courses, freshness)?;
            let model = self.store.read(|tx| tx.search_model())?.map(|model| self.library.sentence_model(&model));
            let search = |scopes: &[Scope]| {
                lectern_library::search(scopes, &Query::new(query), model.as_ref(), patience, MOST_HITS)
                    .map(|it| it.hits)
            };
            let named = [false, true].into_iter().find_map(|loosely| {
                courses.iter().find_map(|course| {
                    let documents = &course.row.schedule.assignment_in(query, loosely)?.documents;
                    documents.iter().find_map(|place| find(&shelves, place))
                })
            });
            let best = || -> Result<_> {
                let hits = search(&shelves.iter().map(|shelf| shelf.scope.clone()).collect::<Vec<_>>())?;
                let score = |hit: &Hit| {
                    hit.score * if shelves[hit.scope].other.contains(&hit.file) { OTHER_WEIGHT } else { 1.0 }
                };
                let best = hits.iter().reduce(|best, hit| if score(hit) > score(best) { hit } else { best });
                Ok(best.map(|hit| (&shelves[hit.scope], hit.file)))
            };
            let Some((shelf, file)) = named.map_or_else(best, |found| Ok(Some(found)))? else { return Ok(None) };

            let snapshot = &shelf.scope.snapshot;
            let (entry, text) = (&snapshot.entries()[file], snapshot.text(file)?);
            let mut lines = Vec::new();
            if text.chars().count() > WHOLE {
                let hits = search(&[Scope { snapshot: snapshot.clone(), files: vec![file] }])?;
                lines = relevant_part(&text, hits.iter().map(|hit| hit.lines));
            }
            let (repo, alias, path) = (shelf.row.id, shelf.row.alias.clone(), entry.path.clone());
            let why = format!("looked up in {}", shelf.course.row.code);
            Ok(Some((shelf.course, Document { repo, alias, path, blob: entry.blob, text, lines, why })))
        })
    }

    fn shelves<'a>(&self, courses: &[&'a Tracked], freshness: Freshness) -> Result<Vec<Shelf<'a>>> {
        let mut shelves = Vec::new();
        for &course in courses {
            let types = self.store.read(|tx| tx.document_types(course.row.id))?;
            for (_, row) in course.members.iter().filter(|(_, row)| types.iter().any(|(place, _)| place.repo == row.id))
            {
                let snapshot = match snapshot(row, &self.library, freshness) {
                    Err(error) if error.code == Code::NotPulled && course.members.len() > 1 => continue,
                    snapshot => snapshot?,
                };
                let allowed = snapshot.included(&row.rules);
                let own = types.iter().filter(|(place, _)| place.repo == row.id);
                let own = own.filter_map(|(place, r#type)| Some((snapshot.files().find(&place.path)?, *r#type)));
                let own: Vec<_> = own.filter(|(file, _)| allowed.binary_search(file).is_ok()).collect();
                let other = own.iter().filter(|(_, r#type)| *r#type == DocumentType::Other).map(|it| it.0).collect();
                let scope = Scope { files: own.iter().map(|(file, _)| *file).collect(), snapshot };
                shelves.push(Shelf { course, row, scope, other });
            }
        }
        Ok(shelves)
    }
}

fn find<'s, 'a>(shelves: &'s [Shelf<'a>], place: &Place) -> Option<(&'s Shelf<'a>, usize)> {
    let shelf = shelves.iter().find(|shelf| shelf.row.id == place.repo)?;
    let file = shelf.scope.snapshot.files().find(&place.path).filter(|file| shelf.scope.files.contains(file))?;
    Some((shelf, file))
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
