//! A course as far as its repositories' filters let a model hear of it.

use std::collections::HashSet;

use lectern_chat::Readable;
use lectern_course::gaps::{Gap, GapKind};
use lectern_course::schedule::RepoPath;
use lectern_types::RepoId;

use super::DocumentType;
use super::tracked::Tracked;

pub(super) struct Filtered {
    /// Without the facts that rest on hidden files alone.
    pub course: Tracked,
    /// The open gaps that may be told.
    pub gaps: Vec<Gap>,
    pub hidden_gaps: usize,
    hidden: HashSet<RepoPath>,
}

impl Filtered {
    /// `filters` pairs each member with each repository whose filter applies to it.
    pub fn of(
        whole: &Tracked,
        documents: &[(RepoPath, DocumentType)],
        readable: &Readable,
        filters: impl IntoIterator<Item = (RepoId, RepoId)>,
    ) -> Self {
        let mut gaps = whole.open_gaps();
        let quotes = whole.row.marks.added.values().filter_map(|it| Some(&it.proposal.as_ref()?.statement.place));
        let of_gaps = gaps.iter().filter_map(|gap| gap.place.as_ref());
        let places: Vec<&RepoPath> = documents.iter().map(|(place, _)| place).chain(of_gaps).chain(quotes).collect();
        // A confirmed quote may be of a repository that has left the course, and whose filter is not known.
        let mut hidden: HashSet<_> =
            places.iter().filter(|it| whole.place(it).is_none()).map(|&it| it.clone()).collect();
        for (member, filter) in filters {
            let own = || places.iter().copied().filter(|place| place.repo == member);
            let allows = readable.allows(filter, own().map(|place| &place.path));
            hidden.extend(own().filter(|place| !allows(&place.path)).cloned());
        }
        let course = without(whole, documents, &hidden);
        let open = gaps.len();
        gaps.retain(|gap| {
            let is_of_known_work = gap.assignment.iter().all(|id| course.row.schedule.assignment(id).is_some());
            match &gap.place {
                Some(place) => is_of_known_work && !hidden.contains(place),
                // Its words may come from any document.
                None => hidden.is_empty() || gap.kind == GapKind::Feed,
            }
        });
        Self { course, hidden_gaps: open - gaps.len(), gaps, hidden }
    }

    pub fn allows(&self, place: &RepoPath) -> bool {
        !self.hidden.contains(place)
    }
}

fn without(course: &Tracked, documents: &[(RepoPath, DocumentType)], hidden: &HashSet<RepoPath>) -> Tracked {
    let mut course = course.clone();
    let schedule = &mut course.row.schedule;
    for date in schedule.dates.iter_mut().filter(|date| date.sources.iter().any(|it| hidden.contains(&it.place))) {
        date.sources.retain(|source| !hidden.contains(&source.place));
        date.title = date.sources.first().map(|source| source.title.clone()).unwrap_or_default();
    }
    schedule.dates.retain(|date| !date.sources.is_empty());
    let dated: HashSet<&String> = schedule.dates.iter().filter_map(|date| date.assignment.as_ref()).collect();
    schedule.assignments.retain(|assignment| match assignment.documents.first() {
        Some(main) => !hidden.contains(main),
        None => dated.contains(&assignment.id),
    });
    let marks = &mut course.row.marks;
    for (id, added) in &marks.added {
        if added.proposal.as_ref().is_some_and(|proposal| hidden.contains(&proposal.statement.place)) {
            marks.corrections.remove(id);
        }
    }
    if documents.iter().any(|(place, r#type)| *r#type == DocumentType::Syllabus && hidden.contains(place)) {
        course.row.name = None;
    }
    course
}
