//! The gaps that a document's own words show, unless another document has the date.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::{Gap, GapKind};
use crate::dates::{Doubt, DoubtKind, ExamName};
use crate::documents::DocumentType::{GeneralInfo, LectureNotes, Other, Syllabus};
use crate::names::{Name, Wording, is_of_family, may_be_practice};
use crate::schedule::{Assignment, Indexed, Matcher, Scheduled, WordIndex};
use crate::terms::DateKind;

/// A course with so many deadlines has its schedule in its own files, whatever else it points to.
const FULL_SCHEDULE: usize = 6;

/// What the course has dates for.
pub struct Settled<'a> {
    assignments: &'a [Assignment],
    matcher: Matcher<'a>,
    deadlines: usize,
    /// By assignment, the words of its deadlines' titles.
    by_assignment: HashMap<&'a str, Vec<Wording>>,
    names: HashSet<Name>,
    kinds: BTreeSet<String>,
    titles: WordIndex,
    exams: Vec<ExamName>,
}

impl<'a> Settled<'a> {
    pub fn new(assignments: &'a [Assignment], dates: &'a [Scheduled]) -> Self {
        let (exams, deadlines): (Vec<_>, Vec<_>) = dates.iter().partition(|date| date.kind == DateKind::Exam);
        let owned = deadlines.iter().filter_map(|date| Some((date.assignment.as_deref()?, Wording::of(&date.title))));
        let by_assignment = owned.into_group_map();
        let titles = dates.iter().flat_map(|date| &date.sources).map(|source| Wording::of(&source.title));
        let titles: Vec<Wording> = titles.unique().collect();
        let dated = assignments.iter().filter(|it| by_assignment.contains_key(it.id.as_str()));
        let names: HashSet<Name> =
            titles.iter().flat_map(Wording::names).chain(dated.flat_map(|it| it.names.clone())).collect();
        let kinds = titles.iter().filter_map(Wording::kind).map(str::to_owned);
        let kinds = kinds.chain(names.iter().map(|name| name.kind.clone())).collect();
        Self {
            assignments,
            matcher: Matcher::new(assignments),
            deadlines: deadlines.len(),
            kinds,
            titles: WordIndex::new(titles.into_iter().zip(0..)),
            exams: exams.iter().flat_map(|exam| &exam.sources).map(|it| ExamName::of(&it.title)).unique().collect(),
            by_assignment,
            names,
        }
    }

    pub fn has_assignment(&self, assignment: &Assignment) -> bool {
        self.by_assignment.contains_key(assignment.id.as_str()) || assignment.names.iter().any(|it| self.has_name(it))
    }

    /// A plan may say "Homework 3" of the page called "Assignment 3".
    fn has_name(&self, name: &Name) -> bool {
        let mut family = self.kinds.iter().filter(|kind| is_of_family(kind, &name.kind));
        family.any(|kind| self.names.contains(&Name { kind: kind.clone(), number: name.number }))
    }

    pub fn has_full_schedule(&self) -> bool {
        self.deadlines >= FULL_SCHEDULE
    }

    pub fn has_kind(&self, kind: &str) -> bool {
        self.kinds.iter().any(|dated| is_of_family(dated, kind))
    }

    fn has(&self, doubt: &Doubt, assignment: Option<&Assignment>) -> bool {
        let title = Wording::of(&doubt.title);
        if doubt.date_kind == DateKind::Exam {
            return self.exams.iter().any(|exam| exam.may_be(ExamName::of(&doubt.title)));
        }
        if matches!(doubt.kind, DoubtKind::Graded | DoubtKind::Weekly) {
            // Work that is called by its subject alone may be any kind.
            let is_any = |kind| self.has_full_schedule() && is_of_family(kind, "homework");
            return title.kind().is_none_or(|kind| self.has_kind(kind) || is_any(kind));
        }
        let Some(assignment) = assignment else {
            let is_alike = || self.titles.within(&title).chain(self.titles.holding(&title)).next().is_some();
            return title.name().map_or_else(is_alike, |name| self.has_name(&name));
        };
        // The date of a project's proposal does not settle that of its report.
        let stage = |title: &Wording| title.stage(title.name().as_ref(), &Wording::of(&assignment.title));
        let dated = self.by_assignment.get(assignment.id.as_str());
        let is_own_stage = doubt.kind <= DoubtKind::Unplaced
            && dated.is_some_and(|dated| dated.iter().all(|other| stage(other) != stage(&title)));
        self.has_assignment(assignment) && !is_own_stage
    }
}

/// The gaps where the words say something of the day, and then those where they only name the work.
pub fn gaps(documents: &[&Indexed], settled: &Settled<'_>) -> (Vec<Gap>, Vec<Gap>) {
    let all = documents.iter().flat_map(|&indexed| indexed.doubts.iter().map(move |doubt| (indexed, doubt)));
    let all = all.sorted_by_key(|(_, doubt)| doubt.kind).filter_map(|(indexed, doubt)| gap(indexed, doubt, settled));
    all.partition(|gap| gap.kind != GapKind::Undated)
}

fn gap(indexed: &Indexed, doubt: &Doubt, settled: &Settled<'_>) -> Option<Gap> {
    let Doubt { title, quote, date_kind, .. } = doubt;
    let place = indexed.place();
    let at_place = |gap| Gap { place: Some(place.clone()), line: Some(doubt.line), ..gap };
    if let DoubtKind::Picture | DoubtKind::Link = doubt.kind {
        let (id, text) = match doubt.kind {
            DoubtKind::Link => ("link".to_owned(), format!("The dates may be kept on another site: “{quote}”.")),
            _ => (format!("picture:{}", place.path), format!("{} shows a schedule that is not text.", place.path)),
        };
        return (!settled.has_full_schedule()).then(|| at_place(Gap::of_course(&id, GapKind::Elsewhere, text)));
    }
    let is_of_one = *date_kind == DateKind::Deadline && !matches!(doubt.kind, DoubtKind::Graded | DoubtKind::Weekly);
    let assignment = settled.matcher.of_title(title, &place).filter(|_| is_of_one).map(|at| &settled.assignments[at]);
    // A handout's own headings are its parts, and `series` judges the handout itself.
    let is_handout_s = doubt.kind == DoubtKind::HandedOut && assignment.is_some_and(|it| !it.documents.is_empty());
    if settled.has(doubt, assignment)
        || is_handout_s
        || is_in_passing(indexed, doubt, assignment.is_some(), settled)
        || (assignment.is_none() && !doubt.is_named)
    {
        return None;
    }
    let (kind, text) = match doubt.kind {
        DoubtKind::NoFirstWeek => {
            let text = format!("Dates go by the week's number, as in “{quote}”, and nothing says when week 1 begins.");
            return Some(at_place(Gap::of_course("first-week", GapKind::NoFirstWeek, text)));
        }
        DoubtKind::Undecided => (GapKind::ToBeAnnounced, format!("{title} has no date yet: “{quote}”.")),
        DoubtKind::Graded => (GapKind::Undated, format!("No date was found for what is graded as “{quote}”.")),
        DoubtKind::HandedOut => (GapKind::Undated, format!("No date was found for {title}.")),
        DoubtKind::BesideDate => (GapKind::Unplaced, format!("“{quote}” does not say whether that day is a deadline.")),
        DoubtKind::Misdated => (GapKind::Unplaced, format!("{title}: it is not clear which day “{quote}” is.")),
        DoubtKind::Weekly => (GapKind::Unplaced, format!("“{quote}” could not be put on days.")),
        _ => (GapKind::Unplaced, format!("{title}: “{quote}” could not be put on a day.")),
    };
    let words = Wording::of(title);
    let id = match (date_kind, assignment) {
        (DateKind::Exam, _) => format!("exam:{}", ExamName::of(title)),
        (_, Some(assignment)) => format!("work:{}", assignment.id),
        _ if !is_of_one => format!("series:{}", words.kind().unwrap_or_default()),
        _ => format!("work:{}", words.name().map_or_else(|| words.slug(), |name| name.to_string())),
    };
    let assignment = assignment.map(|it| it.id.clone());
    Some(at_place(Gap {
        title: Some(title.clone()),
        date_kind: *date_kind,
        assignment,
        ..Gap::of_course(&id, kind, text)
    }))
}

/// Lectures, papers and old exams name work in their examples, and a page of help speaks of work in general.
fn is_in_passing(indexed: &Indexed, doubt: &Doubt, is_of_assignment: bool, settled: &Settled<'_>) -> bool {
    let is_plan = matches!(indexed.document.r#type, Syllabus | GeneralInfo);
    let title = Wording::of(&doubt.title);
    let is_real = |name: Name| name.number > 0 && (!may_be_practice(&name.kind) || settled.has_kind(&name.kind));
    match (doubt.kind, doubt.date_kind) {
        (DoubtKind::HandedOut | DoubtKind::BesideDate, _) => {
            let is_expected = indexed.document.r#type == Syllabus
                || !settled.has_full_schedule()
                || title.kind().is_some_and(|kind| settled.has_kind(kind));
            !is_plan || !is_expected || !title.name().is_some_and(is_real)
        }
        (DoubtKind::Graded, DateKind::Exam) => !is_plan && indexed.document.r#type != LectureNotes,
        (DoubtKind::Graded, _) => {
            !is_plan
                || (settled.deadlines > 0 && title.kind().is_some_and(|kind| may_be_practice(kind) && kind != "quiz"))
        }
        (DoubtKind::Misdated, _) | (_, DateKind::Exam) => indexed.document.r#type == Other,
        _ => {
            let is_specific = is_of_assignment || title.name().is_some() || indexed.document.r#type == Syllabus;
            !is_specific && settled.has_full_schedule()
        }
    }
}
