//! What a student should be told of the difference between two readings of a course.

mod substance;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_types::RepoId;

use crate::documents::DocumentType::{self, Assignment, ExamInfo, ProjectSpec, Syllabus};
use crate::schedule::{Indexed, Place, Schedule, Scheduled, Statement};
use crate::terms::{DateKind, NudgeKind};

/// The types of document whose changes may be news, and whose text must therefore be kept to compare with.
pub const WATCHED: [DocumentType; 4] = [Assignment, ProjectSpec, Syllabus, ExamInfo];

#[derive(Clone, Copy)]
pub struct Edition<'a> {
    pub schedule: &'a Schedule,
    pub documents: &'a [Indexed],
}

impl<'a> Edition<'a> {
    fn at(self, place: &Place) -> Option<&'a Indexed> {
        self.documents.iter().find(|indexed| indexed.is_at(place))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct News {
    pub kind: NudgeKind,
    pub title: String,
    pub text: String,
    pub place: Place,
    pub line: Option<usize>,
    pub assignment: Option<String>,
    /// The document's blob before and after, where it was changed.
    pub blobs: Option<(String, String)>,
}

pub struct Comparison<'a> {
    pub before: Edition<'a>,
    pub after: Edition<'a>,
    /// The repositories that were read before, and have changed since. What any other brings is no news.
    pub changed: &'a [RepoId],
    /// The student's own: there only assignments and their deadlines are news.
    pub own: &'a [RepoId],
    /// By blob.
    pub text: &'a dyn Fn(&str) -> Option<String>,
    pub now: Timestamp,
    pub zone: &'a TimeZone,
}

impl Comparison<'_> {
    pub fn news(&self) -> Vec<News> {
        let mut all = self.new_assignments();
        let is_told = |all: &[News], date: &Scheduled| {
            all.iter().any(|news| news.kind == NudgeKind::NewAssignment && news.assignment == date.assignment)
        };
        let dates = self.after.schedule.dates.iter().filter_map(|date| self.of_date(date, is_told(&all, date)));
        let dates: Vec<News> =
            dates.chain(self.before.schedule.dates.iter().filter_map(|it| self.if_gone(it))).collect();
        all.extend(dates);

        // The documents of a new assignment, and those that a date moved in, are accounted for.
        let of_new = all.iter().filter(|news| news.kind == NudgeKind::NewAssignment);
        let of_new = of_new.filter_map(|news| self.after.schedule.assignment(news.assignment.as_ref()?));
        let told: Vec<Place> =
            of_new.flat_map(|it| it.documents.clone()).chain(all.iter().map(|news| news.place.clone())).collect();
        let rest = self.after.documents.iter().filter(|indexed| !told.iter().any(|place| indexed.is_at(place)));
        all.extend(rest.filter_map(|indexed| self.of_document(indexed)));
        all
    }

    fn new_assignments(&self) -> Vec<News> {
        let earlier = || self.before.schedule.assignments.iter().chain(&self.before.schedule.former_assignments);
        let news = self.after.schedule.assignments.iter().filter_map(|assignment| {
            let main = self.after.at(assignment.documents.first()?)?;
            let was_there = earlier().any(|old| old.id == assignment.id && !old.documents.is_empty())
                || self.before.documents.iter().any(|old| old.blob == main.blob);
            if was_there || !self.changed.contains(&main.repo) {
                return None;
            }
            let due = self.after.schedule.dates.iter().find(|date| date.assignment.as_ref() == Some(&assignment.id));
            let due = due.map_or_else(|| "with no deadline yet".to_owned(), |date| format!("due {}", date.when()));
            let text = format!("{} is out, {due}.", assignment.title);
            let id = Some(assignment.id.clone());
            Some(self.about(main.place(), NudgeKind::NewAssignment, &assignment.title, text, None, id))
        });
        news.collect()
    }

    /// A date is news when a source gives it and none did before. So a file that catches up with another is none.
    fn of_date(&self, date: &Scheduled, is_of_new_assignment: bool) -> Option<News> {
        let schedule = self.before.schedule;
        let old = schedule.dates.iter().chain(&schedule.former_dates).find(|old| old.id == date.id);
        let was_stated = |source: &Statement| {
            let mut earlier = old.iter().flat_map(|old| &old.sources);
            earlier
                .any(|old| old.when == source.when || (source.when.time.is_none() && old.when.date == source.when.date))
        };
        let source = date.sources.iter().find(|it| self.changed.contains(&it.place.repo) && !was_stated(it))?;
        let (title, when) = (&date.title, &source.when);
        let (kind, mut text) = match (old, date.kind) {
            (Some(old), kind) => {
                let was = old.sources.iter().find(|old| old.place == source.place).map_or(old.when(), |it| &it.when);
                let kind = if kind == DateKind::Exam { NudgeKind::NewContent } else { NudgeKind::DeadlineChanged };
                (kind, format!("{title}: {was} → {when}."))
            }
            _ if is_of_new_assignment || when.instant(self.zone) < self.now || self.is_renamed(source) => return None,
            (None, DateKind::Exam) => (NudgeKind::NewContent, format!("{title} is set for {when}.")),
            (None, _) if date.assignment.as_ref().is_some_and(|id| schedule.assignment(id).is_some()) => {
                (NudgeKind::DeadlineChanged, format!("{title} has a new deadline: {when}."))
            }
            (None, _) => (NudgeKind::NewContent, format!("{title} is due {when}.")),
        };
        if let Some(other) = date.sources.iter().find(|other| !other.when.agrees_with(when)) {
            text += &format!(" {} still says {}.", other.place.path, other.when);
        }
        Some(self.about(source.place.clone(), kind, title, text, Some(source.line), date.assignment.clone()))
    }

    /// A coming deadline that was taken out of its file. One that went with its file is no news.
    fn if_gone(&self, old: &Scheduled) -> Option<News> {
        let is_gone = self.after.schedule.dates.iter().all(|date| date.id != old.id);
        let is_unsaid = |source: &&Statement| {
            let now = self.after.at(&source.place).filter(|_| self.changed.contains(&source.place.repo));
            now.is_some_and(|now| now.dates.iter().all(|date| date.when.date != source.when.date))
        };
        let source =
            old.sources.iter().find(is_unsaid).filter(|_| is_gone && old.when().instant(self.zone) > self.now)?;
        let kind = if old.kind == DateKind::Exam { NudgeKind::NewContent } else { NudgeKind::DeadlineChanged };
        let text = format!("{}: {} → no date in {}.", old.title, old.when(), source.place.path);
        Some(self.about(source.place.clone(), kind, &old.title, text, None, old.assignment.clone()))
    }

    fn of_document(&self, new: &Indexed) -> Option<News> {
        let (r#type, title) = (new.document.r#type, &new.document.title);
        let is_watched = self.changed.contains(&new.repo) && !self.own.contains(&new.repo) && WATCHED.contains(&r#type);
        if !is_watched || self.before.documents.iter().any(|old| old.blob == new.blob) {
            return None;
        }
        let text = match (self.earlier(new), r#type) {
            (None, Syllabus) => format!("{title} is new in the syllabus."),
            (None, ExamInfo) => format!("There is new exam information: {title}."),
            (None, _) => return None,
            (Some(old), _) => {
                let (was, is) = ((self.text)(&old.blob)?, (self.text)(&new.blob)?);
                let what = substance::of_change((&old.document, &was), (&new.document, &is))?;
                format!("{title} has changed: {what}.")
            }
        };
        let owner = self.after.schedule.assignments.iter().find(|it| it.documents.contains(&new.place()));
        Some(self.about(new.place(), NudgeKind::NewContent, title, text, None, owner.map(|it| it.id.clone())))
    }

    /// The same document before: under its path, or one with its title and type that is gone from its own.
    fn earlier(&self, new: &Indexed) -> Option<&Indexed> {
        let is_moved = |old: &&Indexed| {
            let is_alike = (&old.document.title, old.document.r#type) == (&new.document.title, new.document.r#type);
            (is_alike || old.blob == new.blob) && self.after.at(&old.place()).is_none()
        };
        self.before.at(&new.place()).or_else(|| self.before.documents.iter().find(is_moved))
    }

    /// A title that comes from a path changes with it.
    fn is_renamed(&self, source: &Statement) -> bool {
        let blob = self.after.at(&source.place).map(|indexed| &indexed.blob);
        self.before.documents.iter().any(|old| Some(&old.blob) == blob)
    }

    fn about(
        &self,
        place: Place,
        kind: NudgeKind,
        title: &str,
        text: String,
        line: Option<usize>,
        assignment: Option<String>,
    ) -> News {
        let versions = self.after.at(&place).and_then(|new| Some((self.earlier(new)?.blob.clone(), new.blob.clone())));
        let blobs = versions.filter(|(old, new)| old != new);
        News { kind, title: title.to_owned(), text, place, line, assignment, blobs }
    }
}
