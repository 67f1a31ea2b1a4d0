//! A course's deadlines and exams as they hold for the student: the documents' schedule, with their own marks on it.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use jiff::Timestamp;
use lectern_course::schedule::{Scheduled, Statement};
use lectern_course::when::When;
use lectern_store::{Added, Correction, Proposal};

use super::tracked::Tracked;
use super::{DateKind, Deadline, DeadlineSource};

pub(crate) struct Due<'a> {
    pub id: &'a str,
    pub title: &'a str,
    pub when: &'a When,
    pub at: Timestamp,
    pub dismissed: bool,
    /// The student has ticked it, or its assignment.
    pub done: bool,
    /// Absent if no document states it.
    pub stated: Option<&'a Scheduled>,
    /// Absent unless the date is the student's own.
    pub correction: Option<&'a Correction>,
    /// The zone that it is read in, if the one that is written does not settle that.
    pub guessed_zone: Option<String>,
    /// The id of the date that the student gave this work before the documents did.
    pub replaces: Option<&'a str>,
    added: Option<&'a Added>,
    kind: DateKind,
    assignment: Option<&'a str>,
}

impl<'a> Due<'a> {
    pub fn kind(&self) -> DateKind {
        self.kind
    }

    pub fn assignment(&self) -> Option<&'a str> {
        self.assignment
    }

    /// What the documents say of it, the earliest first, or else the quote of the proposal that it was.
    pub fn sources(&self) -> &'a [Statement] {
        let quote = || self.proposal().map(|proposal| std::slice::from_ref(&proposal.statement));
        self.stated.map(|stated| &stated.sources[..]).or_else(quote).unwrap_or_default()
    }

    /// Why it should not simply be taken as the course's word.
    pub fn doubt(&self) -> Option<String> {
        let of_date = match (self.stated, self.correction) {
            _ if self.as_proposed().is_some() => Some("a model read the date, and the student confirmed it"),
            (_, Some(_)) => Some("the date is the student's own"),
            (Some(stated), _) if stated.is_disputed() => {
                Some("the documents disagree, and this is their earliest date")
            }
            (Some(stated), _) if stated.is_derived() => Some("the day is worked out from a week's number or a rule"),
            (Some(stated), _) if stated.is_inferred() => Some("the year or the order of day and month is inferred"),
            _ => None,
        };
        let of_zone = self.guessed_zone.as_ref().map(|zone| format!("the time zone is unsure, and is taken as {zone}"));
        of_date.map(str::to_owned).into_iter().chain(of_zone).reduce(|first, second| format!("{first}; {second}"))
    }

    /// Absent too once the student has changed its date.
    fn as_proposed(&self) -> Option<&'a Proposal> {
        self.proposal().filter(|proposal| proposal.statement.when == *self.when)
    }

    fn proposal(&self) -> Option<&'a Proposal> {
        self.added?.proposal.as_ref()
    }
}

impl Tracked {
    /// Earliest first. A date of the student's own stands even when the documents drop its deadline.
    pub fn dates(&self) -> Vec<Due<'_>> {
        let replaced: HashMap<&str, &str> = self.replaced_dates();
        let stated = &self.row.schedule.dates;
        let ids: HashSet<&str> = stated.iter().map(|date| date.id.as_str()).chain(replaced.values().copied()).collect();
        let own = self.row.marks.corrections.keys().filter(|id| !ids.contains(id.as_str()));
        let stated = stated.iter().filter_map(|it| self.due(&it.id, Some(it), replaced.get(it.id.as_str()).copied()));
        stated.chain(own.filter_map(|id| self.due(id, None, None))).sorted_by_key(|due| due.at).collect()
    }

    fn due<'a>(&'a self, id: &'a str, stated: Option<&'a Scheduled>, replaces: Option<&'a str>) -> Option<Due<'a>> {
        let (marks, schedule) = (&self.row.marks, &self.row.schedule);
        let edit = marks.corrections.get(id);
        let title = edit.map(|it| &it.title).or(stated.map(|it| &it.title))?;
        // The student's time of day is kept if the documents give the same day and no time.
        let adds_time = |own: &&Correction| {
            let is_bare = |it: &Statement| it.when.date == own.when.date && it.when.time.is_none();
            own.when.time.is_some() && stated.is_some_and(|stated| stated.sources.iter().all(is_bare))
        };
        let replaced = replaces.and_then(|own| marks.corrections.get(own));
        let correction = edit.filter(|it| !it.is_of_title_only()).or(replaced.filter(adds_time));
        let when = correction.map(|it| &it.when).or(stated.map(Scheduled::when))?;
        let added = marks.added.get(id);
        let last_stated = stated.or_else(|| schedule.former_dates.iter().find(|former| former.id == id));
        let assignment = match added {
            Some(added) => self.assignment_of(added),
            None => last_stated.and_then(|it| it.assignment.as_deref()),
        };
        let is_ticked = marks.done.contains(id) || replaces.is_some_and(|own| marks.done.contains(own));
        Some(Due {
            id,
            title,
            when,
            at: when.instant(&self.zone),
            dismissed: marks.dismissed.contains(id),
            done: is_ticked || assignment.is_some_and(|id| marks.ticks.get(id) == Some(&true)),
            stated,
            correction,
            guessed_zone: when.guessed_zone(&self.zone),
            replaces,
            added,
            kind: added.map(|it| it.kind).or(last_stated.map(|it| it.kind)).unwrap_or(DateKind::Deadline),
            assignment,
        })
    }

    /// `finished` has the ids of the assignments that are done, by a tick or by the estimate.
    pub(super) fn deadline_view(&self, due: &Due<'_>, finished: &HashSet<&str>, now: Timestamp) -> Deadline {
        let corrections = &self.row.marks.corrections;
        let as_stated = due.stated.filter(|_| due.correction.is_none());
        let has_moved = |own: &Correction| {
            let was_known =
                |source: &Statement| own.stated.iter().chain([&own.when]).any(|it| it.reads_as(&source.when));
            due.stated.is_some_and(|stated| !stated.sources.iter().all(was_known))
        };
        let own_date = due.replaces.and_then(|own| corrections.get(own)).map(|own| &own.when);
        Deadline {
            id: due.id.to_owned(),
            kind: due.kind(),
            title: due.title.to_owned(),
            date: due.when.date.to_string(),
            time: due.when.time.clone(),
            zone: due.when.zone.clone(),
            guessed_zone: due.guessed_zone.clone(),
            due: format!("{:.0}", due.at),
            passed: due.at < now,
            inferred: as_stated.is_some_and(Scheduled::is_inferred),
            derived: as_stated.is_some_and(Scheduled::is_derived)
                || due.as_proposed().is_some_and(|it| it.statement.derived),
            disputed: as_stated.is_some_and(Scheduled::is_disputed),
            corrected: due.correction.is_some(),
            added: due.stated.is_none(),
            proposed_by: due.as_proposed().map(proposer),
            own_date_was: own_date.filter(|own| !own.agrees_with(due.when)).map(When::to_string),
            retitled: due.correction.is_none() && corrections.contains_key(due.id),
            moved_since: due.replaces.is_none() && due.correction.is_some_and(has_moved),
            dismissed: due.dismissed,
            done: due.done || due.assignment().is_some_and(|id| finished.contains(id)),
            assignment: due.assignment().map(Into::into),
            sources: due.sources().iter().filter_map(|source| self.source_view(source)).collect(),
        }
    }

    pub(super) fn source_view(&self, source: &Statement) -> Option<DeadlineSource> {
        let When { date, time, zone } = source.when.clone();
        Some(DeadlineSource {
            place: self.place_of(source)?,
            line: source.line,
            location: self.location(&source.place, source.line),
            quote: source.quote.clone(),
            date: date.to_string(),
            time,
            zone,
        })
    }
}

pub(super) fn proposer(proposal: &Proposal) -> String {
    proposal.model.clone().unwrap_or_else(|| "a pasted answer".to_owned())
}
