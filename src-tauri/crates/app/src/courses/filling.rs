//! A date that the student gave to a gap: which work it is for, and when the documents have caught up with it.

use std::collections::HashMap;

use lectern_course::gaps::Gap;
use lectern_course::names::Wording;
use lectern_course::schedule::{RepoPath, Scheduled};
use lectern_store::{Added, Correction, FilledGap};

use super::DateKind;
use super::tracked::Tracked;

/// A date of related work is taken for the student's only this near it. A project's proposal is not its final report.
const NEAR_DAYS: i32 = 14;

/// How surely a date in the documents is for the work that the student dated. The surest is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Same,
    /// Of the same assignment, or with a longer or shorter title.
    Related,
}

impl Tracked {
    pub(super) fn added_for(&self, gap: &Gap, kind: DateKind, own: &Correction) -> Added {
        let title = gap.title.clone().unwrap_or_else(|| own.title.clone());
        let assignment = gap.assignment.clone().filter(|_| kind == gap.date_kind);
        let places = self.places_of_title(gap).cloned().collect();
        let filled = FilledGap { id: gap.id.clone(), title, places, assignment, known_dates: Vec::new() };
        let added = Added { kind, gap: Some(filled.clone()), proposal: None };
        let known_dates = self.dates_like(&added, own).map(|(_, date)| date.id.clone()).collect();
        Added { gap: Some(FilledGap { known_dates, ..filled }), ..added }
    }

    pub(super) fn places_of_title<'a>(&'a self, gap: &'a Gap) -> impl Iterator<Item = &'a RepoPath> {
        gap.place.iter().chain(self.handout(gap.assignment.as_deref())).filter(|_| gap.title.is_some())
    }

    /// An assignment's main document, now or when it was last stated. Its dates and gaps take their titles from it.
    pub(super) fn handout(&self, assignment: Option<&str>) -> Option<&RepoPath> {
        let (schedule, id) = (&self.row.schedule, assignment?);
        schedule.assignments.iter().chain(&schedule.former_assignments).find(|it| it.id == id)?.documents.first()
    }

    /// A gap such as a skipped Lab 6 has no assignment at first, and gets one with its handout.
    pub(super) fn assignment_of(&self, added: &Added) -> Option<&str> {
        let (schedule, gap) = (&self.row.schedule, added.gap.as_ref()?);
        let by_title = || schedule.assignment_in(&gap.title, false).filter(|_| added.kind == DateKind::Deadline);
        gap.assignment.as_deref().and_then(|id| schedule.assignment(id)).or_else(by_title).map(|it| it.id.as_str())
    }

    /// Whether a date answers this gap too, although it was given to another one.
    pub(super) fn also_fills(added: &Added, gap: &Gap) -> bool {
        let titles = added.gap.as_ref().zip(gap.title.as_ref()).filter(|_| added.kind == gap.date_kind);
        titles.is_some_and(|(filled, title)| wording(added.kind, &filled.title) == wording(added.kind, title))
    }

    /// For a date in the documents: the id of the student's own that it has taken the place of.
    pub(super) fn replaced_dates(&self) -> HashMap<&str, &str> {
        let mut pairs = Vec::new();
        for (id, added) in &self.row.marks.added {
            let Some((own, gap)) = self.row.marks.corrections.get(id).zip(added.gap.as_ref()) else { continue };
            let new = self.dates_like(added, own).filter(|(_, date)| !gap.known_dates.contains(&date.id));
            let ranked = new.map(|(likeness, date)| {
                (likeness, (date.when().date - own.when.date).get_days().abs(), date.id.as_str(), id.as_str())
            });
            pairs.extend(ranked.filter(|&(likeness, days, ..)| likeness == Likeness::Same || days <= NEAR_DAYS).min());
        }
        // Where two of the student's dates fit one of the documents', the better fit is written last.
        pairs.sort_unstable();
        pairs.into_iter().rev().map(|(.., stated, own)| (stated, own)).collect()
    }

    fn dates_like(&self, added: &Added, own: &Correction) -> impl Iterator<Item = (Likeness, &Scheduled)> {
        let kind = added.kind;
        let titles = added.gap.iter().map(|gap| &gap.title).chain([&own.title]);
        let titles: Vec<Wording> = titles.map(|title| wording(kind, title)).collect();
        let assignment = self.assignment_of(added).and_then(|id| self.row.schedule.assignment(id));
        self.row.schedule.dates.iter().filter(move |date| date.kind == kind).filter_map(move |date| {
            let stated = wording(kind, &date.title);
            let shared = assignment.filter(|it| date.assignment.as_ref() == Some(&it.id));
            let is_same_stage = shared.is_some_and(|work| {
                let stage = |title: &Wording| title.stage(work.names.first(), &Wording::of(&work.title));
                titles.iter().any(|title| stage(title) == stage(&stated))
            });
            if is_same_stage || titles.contains(&stated) {
                return Some((Likeness::Same, date));
            }
            let is_other_work = assignment.is_some() && date.assignment.is_some() && shared.is_none();
            let overlaps = titles.iter().any(|title| title.is_within(&stated) || stated.is_within(title));
            (shared.is_some() || (overlaps && !is_other_work)).then_some((Likeness::Related, date))
        })
    }
}

fn wording(kind: DateKind, title: &str) -> Wording {
    match kind {
        DateKind::Deadline => Wording::of(title),
        DateKind::Exam => Wording::of(title).exam(),
    }
}
