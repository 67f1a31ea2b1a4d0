//! A course as far as its repositories' filters let a model hear of it.

use std::collections::{HashMap, HashSet};

use lectern_chat::Readable;
use lectern_course::gaps::{Gap, GapKind};
use lectern_course::schedule::{RepoPath, Scheduled};
use lectern_prompt::fold;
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
        let of_own = whole.row.marks.added.keys().flat_map(|id| borrowed_from(whole, id));
        let of_corrected = corrected(whole).flat_map(|date| places_of(whole, date));
        let of_gaps = gaps.iter().filter_map(|gap| gap.place.as_ref());
        let places: Vec<&RepoPath> =
            documents.iter().map(|(place, _)| place).chain(of_gaps).chain(of_own).chain(of_corrected).collect();
        // The words of an own date may be from a repository that has left the course, and whose filter is not known.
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

/// The dates that the student has corrected, whether or not the documents still state them.
fn corrected(course: &Tracked) -> impl Iterator<Item = &Scheduled> {
    let (schedule, marks) = (&course.row.schedule, &course.row.marks);
    schedule.dates.iter().chain(&schedule.former_dates).filter(|date| marks.corrections.contains_key(&date.id))
}

/// The files that its title may come from.
fn places_of<'a>(course: &'a Tracked, date: &'a Scheduled) -> impl Iterator<Item = &'a RepoPath> {
    date.sources.iter().map(|source| &source.place).chain(course.handout(date.assignment.as_deref()))
}

/// The files that an added date has words from: its quote's, and its gap's unless the student gave it a new title.
fn borrowed_from<'a>(course: &'a Tracked, id: &str) -> Vec<&'a RepoPath> {
    let marks = &course.row.marks;
    let Some((added, own)) = marks.added.get(id).zip(marks.corrections.get(id)) else { return Vec::new() };
    let mut places = Vec::from_iter(added.proposal.as_ref().map(|proposal| &proposal.statement.place));
    if let Some(filled) = added.gap.as_ref().filter(|it| !it.places.is_empty() && shares_words(&it.title, &own.title)) {
        // The file may have moved since.
        let now = course.row.schedule.gaps.iter().filter(|gap| gap.id == filled.id);
        places.extend(now.flat_map(|gap| course.places_of_title(gap)));
        places.extend(filled.places.iter().chain(course.handout(filled.assignment.as_deref())));
    }
    places
}

fn shares_words(stated: &str, own: &str) -> bool {
    let words = |text: &str| -> HashSet<String> {
        text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(Into::into).collect()
    };
    let (stated, own) = (fold(stated), fold(own));
    own.contains(&*stated) || !words(&stated).is_disjoint(&words(&own))
}

fn without(whole: &Tracked, documents: &[(RepoPath, DocumentType)], hidden: &HashSet<RepoPath>) -> Tracked {
    let mut course = whole.clone();
    let (schedule, marks) = (&mut course.row.schedule, &mut course.row.marks);
    let is_touched = |date: &&mut Scheduled| places_of(whole, date).any(|place| hidden.contains(place));
    let mut touched = HashSet::new();
    for date in schedule.dates.iter_mut().chain(&mut schedule.former_dates).filter(is_touched) {
        date.sources.retain(|source| !hidden.contains(&source.place));
        date.title = date.sources.first().map(|source| source.title.clone()).unwrap_or_default();
        touched.extend(date.assignment.clone());
        // A correction begins as a copy of the date's title.
        if date.sources.is_empty() {
            marks.corrections.remove(&date.id);
        } else if let Some(correction) = marks.corrections.get_mut(&date.id) {
            correction.title.clone_from(&date.title);
        }
    }
    schedule.dates.retain(|date| !date.sources.is_empty());
    schedule.former_dates.retain(|date| !date.sources.is_empty());
    let titles: HashMap<&String, &String> =
        schedule.dates.iter().filter_map(|date| Some((date.assignment.as_ref()?, &date.title))).collect();
    schedule.assignments.retain_mut(|assignment| match (assignment.documents.first(), titles.get(&assignment.id)) {
        (Some(main), _) => !hidden.contains(main),
        (None, Some(title)) if touched.contains(&assignment.id) => {
            assignment.title.clone_from(title);
            true
        }
        (None, title) => title.is_some(),
    });
    marks.corrections.retain(|id, _| !borrowed_from(whole, id).iter().any(|place| hidden.contains(place)));
    if documents.iter().any(|(place, r#type)| *r#type == DocumentType::Syllabus && hidden.contains(place)) {
        course.row.name = None;
    }
    course
}
