//! What a student should be told of the difference between two readings of a course.

mod dates;
mod substance;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_types::RepoId;
use serde::{Deserialize, Serialize};

use crate::documents::DocumentType::{self, Assignment, ExamInfo, ProjectSpec, Syllabus};
use crate::names::{Name, Wording};
use crate::schedule::{Indexed, Place, Schedule};
use crate::terms::NudgeKind;
use crate::when::When;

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
    pub told: Option<Told>,
}

/// What a student has been told of a deadline or an exam.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    /// Its id.
    pub date: String,
    /// Absent if it was withdrawn.
    pub when: Option<When>,
}

pub struct Comparison<'a> {
    pub before: Edition<'a>,
    pub after: Edition<'a>,
    /// The repositories that were read before, and have changed since. What any other brings is no news.
    pub changed: &'a [RepoId],
    /// The student's own: there only assignments and their deadlines are news.
    pub own: &'a [RepoId],
    /// Oldest first.
    pub told: &'a [Told],
    /// By blob.
    pub text: &'a dyn Fn(&str) -> Option<String>,
    pub now: Timestamp,
    pub zone: &'a TimeZone,
}

impl Comparison<'_> {
    pub fn news(&self) -> Vec<News> {
        let mut all = self.new_assignments();
        let new: Vec<Option<String>> = all.iter().map(|news| news.assignment.clone()).collect();
        // The deadline that comes with a new assignment is no news of its own, unless a plan had another.
        let dates = self.after.schedule.dates.iter().filter(|date| {
            !new.contains(&date.assignment) || self.before.schedule.dates.iter().any(|old| old.id == date.id)
        });
        all.extend(dates.filter_map(|date| self.of_date(date)));
        all.extend(self.before.schedule.dates.iter().filter_map(|old| self.if_gone(old)));

        let assignment = |id: &Option<String>| self.after.schedule.assignment(id.as_ref()?);
        let mut told: Vec<Place> = all.iter().map(|news| news.place.clone()).collect();
        told.extend(new.iter().filter_map(assignment).flat_map(|it| it.documents.clone()));
        let named = all.iter().filter_map(|news| assignment(&news.assignment));
        let named: Vec<Name> = named.flat_map(|it| it.names.clone()).collect();
        let rest = self.after.documents.iter().filter(|indexed| !told.iter().any(|place| indexed.is_at(place)));
        all.extend(rest.filter_map(|indexed| self.of_document(indexed, &named)));
        all
    }

    fn new_assignments(&self) -> Vec<News> {
        let earlier = || self.before.schedule.assignments.iter().chain(&self.before.schedule.former_assignments);
        let news = self.after.schedule.assignments.iter().filter_map(|assignment| {
            let main = self.after.at(assignment.documents.first()?).filter(|main| self.changed.contains(&main.repo))?;
            // Numbered assignments are often written from one template, so only their names tell them apart.
            let was_there = earlier().any(|old| old.id == assignment.id && !old.documents.is_empty())
                || self.before.documents.iter().any(|old| old.blob == main.blob)
                || (assignment.names.is_empty() && self.earlier(main).is_some_and(|old| !old.is_at(&main.place())));
            if was_there {
                return None;
            }
            let due = self.after.schedule.dates.iter().find(|date| date.assignment.as_ref() == Some(&assignment.id));
            let due = due.map_or_else(|| "with no deadline yet".to_owned(), |date| format!("due {}", date.when()));
            let text = format!("{} is out, {due}.", assignment.title);
            Some(self.about(
                main.place(),
                NudgeKind::NewAssignment,
                &assignment.title,
                text,
                Some(assignment.id.clone()),
            ))
        });
        news.collect()
    }

    /// `named` are the assignments that have news of their own.
    fn of_document(&self, new: &Indexed, named: &[Name]) -> Option<News> {
        let (r#type, title) = (new.document.r#type, &new.document.title);
        let is_watched = self.changed.contains(&new.repo) && !self.own.contains(&new.repo) && WATCHED.contains(&r#type);
        if !is_watched || self.before.documents.iter().any(|old| old.blob == new.blob) {
            return None;
        }
        // Lines about dates and about those assignments are accounted for.
        let rest = |indexed: &Indexed| {
            let is_other = |(number, line): &(usize, &str)| {
                indexed.dates.iter().all(|date| date.line != *number)
                    && (named.is_empty() || !Wording::of(line).names().any(|name| named.contains(&name)))
            };
            let text = (self.text)(&indexed.blob)?;
            Some((1..).zip(text.lines()).filter(is_other).flat_map(|(_, line)| [line, "\n"]).collect::<String>())
        };
        let text = match (self.earlier(new), r#type) {
            (None, Syllabus) => format!("{title} is new in the syllabus."),
            (None, ExamInfo) => format!("There is new exam information: {title}."),
            (None, _) => return None,
            (Some(old), _) => {
                let what = substance::of_change((&old.document, &rest(old)?), (&new.document, &rest(new)?))?;
                format!("{title} has changed: {what}.")
            }
        };
        let owner = self.after.schedule.assignments.iter().find(|it| it.documents.contains(&new.place()));
        Some(self.about(new.place(), NudgeKind::NewContent, title, text, owner.map(|it| it.id.clone())))
    }

    /// The same document before: under its path, or one like it that is gone from its own.
    fn earlier(&self, new: &Indexed) -> Option<&Indexed> {
        let gone = || self.before.documents.iter().filter(|old| self.after.at(&old.place()).is_none());
        let is_same = |old: &&Indexed| {
            old.blob == new.blob
                || (&old.document.title, old.document.r#type) == (&new.document.title, new.document.r#type)
        };
        let is_alike = |old: &&Indexed| {
            (self.text)(&old.blob).zip((self.text)(&new.blob)).is_some_and(|(was, is)| substance::is_alike(&was, &is))
        };
        self.before.at(&new.place()).or_else(|| gone().find(is_same)).or_else(|| gone().find(is_alike))
    }

    fn about(&self, place: Place, kind: NudgeKind, title: &str, text: String, assignment: Option<String>) -> News {
        let versions = self.after.at(&place).and_then(|new| Some((self.earlier(new)?.blob.clone(), new.blob.clone())));
        let blobs = versions.filter(|(old, new)| old != new);
        News { kind, title: title.to_owned(), text, place, line: None, assignment, blobs, told: None }
    }
}
