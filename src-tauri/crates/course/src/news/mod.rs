//! What a student should be told of the difference between two readings of a course.

mod announcements;
mod dates;
mod edits;
mod renames;
mod substance;

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use lectern_types::RepoId;
use serde::{Deserialize, Serialize};

pub use self::announcements::Announcement;
use crate::dates::is_archived;
use crate::documents::DocumentType::{self, Assignment, ExamInfo, ProjectSpec, Syllabus};
use crate::names::{Name, Wording};
use crate::paths::is_markdown;
use crate::schedule::{self, Indexed, RepoPath, Schedule, Scheduled, Statement};
use crate::terms::NudgeKind;
use crate::when::When;

/// The types of document whose changes may be news, and whose text must therefore be kept to compare with.
pub const WATCHED: [DocumentType; 4] = [Assignment, ProjectSpec, Syllabus, ExamInfo];

#[derive(Clone, Copy)]
pub struct CourseVersion<'a> {
    pub schedule: &'a Schedule,
    pub documents: &'a [Indexed],
}

#[derive(Clone, Debug, PartialEq)]
pub struct CourseUpdate {
    pub kind: NudgeKind,
    pub title: String,
    pub text: String,
    /// Absent if its document is gone.
    pub place: Option<RepoPath>,
    pub line: Option<usize>,
    pub assignment: Option<String>,
    /// The document's blob before and after, where it was changed.
    pub blobs: Option<(String, String)>,
    pub told: Option<AnnouncedDate>,
}

/// What a student has been told of a deadline or an exam.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnnouncedDate {
    /// Its id.
    pub date: String,
    /// Absent if it was withdrawn.
    pub when: Option<When>,
}

pub struct Comparison<'a> {
    pub before: CourseVersion<'a>,
    pub after: CourseVersion<'a>,
    /// The repositories that were read before, and have changed since. What any other brings is no news.
    pub changed: &'a [RepoId],
    /// Those that were last read by other rules.
    pub reread: &'a [RepoId],
    /// The student's own: there only assignments and their deadlines are news.
    pub own: &'a [RepoId],
    /// Oldest first.
    pub told: &'a [AnnouncedDate],
    /// Gives a document's text by its blob id.
    pub text: &'a dyn Fn(&str) -> Option<String>,
    pub now: Timestamp,
    pub zone: &'a TimeZone,
}

impl Comparison<'_> {
    pub fn news(&self) -> Vec<CourseUpdate> {
        let reporter = Reporter {
            comparison: self,
            before: Lookup::of(self.before),
            after: Lookup::of(self.after),
            earlier: renames::earlier(self),
            earlier_blobs: self.before.documents.iter().map(|it| it.blob.as_str()).collect(),
            told: self.told.iter().map(|told| (told.date.as_str(), told)).collect(),
        };
        reporter.news()
    }
}

fn is_notes(indexed: &Indexed) -> bool {
    indexed.document.r#type == DocumentType::LectureNotes
}

/// One version's documents, assignments and dates, by path and id.
struct Lookup<'a> {
    documents: HashMap<RepoPath, &'a Indexed>,
    assignments: HashMap<&'a str, &'a schedule::Assignment>,
    owners: HashMap<&'a RepoPath, &'a str>,
    dates: HashMap<&'a str, &'a Scheduled>,
    former_dates: HashMap<&'a str, &'a Scheduled>,
    /// What the dates' sources say, however they are grouped.
    statements: HashSet<(&'a RepoPath, &'a str, Date, Option<&'a str>)>,
    /// The days that are given for each signature.
    days: HashSet<(&'a str, Date)>,
    /// The days on which anything of each assignment is due.
    due: HashSet<(&'a str, Date)>,
}

impl<'a> Lookup<'a> {
    fn of(CourseVersion { schedule, documents }: CourseVersion<'a>) -> Self {
        let by_id = |dates: &'a [Scheduled]| dates.iter().map(|it| (it.id.as_str(), it)).collect();
        let all = || schedule.assignments.iter();
        let sources = || schedule.dates.iter().flat_map(|date| date.sources.iter().map(move |source| (date, source)));
        Self {
            documents: documents.iter().map(|it| (it.place(), it)).collect(),
            assignments: all().map(|it| (it.id.as_str(), it)).collect(),
            owners: all().flat_map(|it| it.documents.iter().map(move |place| (place, it.id.as_str()))).collect(),
            dates: by_id(&schedule.dates),
            former_dates: by_id(&schedule.former_dates),
            statements: sources().map(|(_, source)| Self::key(source)).collect(),
            due: schedule.dates.iter().filter_map(|it| Some((it.assignment.as_deref()?, it.when().date))).collect(),
            days: sources().map(|(date, source)| (date.signature.as_str(), source.when.date)).collect(),
        }
    }

    fn key(source: &Statement) -> (&RepoPath, &str, Date, Option<&str>) {
        (&source.place, &source.title, source.when.date, source.when.time.as_deref())
    }

    fn states(&self, source: &Statement) -> bool {
        self.statements.contains(&Self::key(source))
    }

    fn at(&self, place: &RepoPath) -> Option<&'a Indexed> {
        self.documents.get(place).copied()
    }

    fn assignment(&self, id: &Option<String>) -> Option<&'a schedule::Assignment> {
        self.assignments.get(id.as_deref()?).copied()
    }
}

struct Reporter<'a> {
    comparison: &'a Comparison<'a>,
    before: Lookup<'a>,
    after: Lookup<'a>,
    /// Each document's earlier version, by its current path.
    earlier: HashMap<RepoPath, &'a Indexed>,
    earlier_blobs: HashSet<&'a str>,
    /// What the student was last told of each date, by its id.
    told: HashMap<&'a str, &'a AnnouncedDate>,
}

impl Reporter<'_> {
    fn news(&self) -> Vec<CourseUpdate> {
        let mut all = self.new_assignments();
        let new: HashSet<Option<String>> = all.iter().map(|news| news.assignment.clone()).collect();
        // The deadline that comes with a new assignment is no news of its own, unless a plan had another.
        let is_moved = |date: &Scheduled| {
            let is_other = |old: &&Scheduled| date.sources.iter().any(|it| !it.when.agrees_with(old.when()));
            self.before.dates.get(&*date.id).is_some_and(is_other)
        };
        let dates = self.comparison.after.schedule.dates.iter();
        let dates = dates.filter(|it| !new.contains(&it.assignment) || is_moved(it));
        all.extend(dates.filter_map(|date| self.of_date(date)));
        all.extend(self.withdrawals());

        let mut told: HashSet<RepoPath> = all.iter().filter_map(|news| news.place.clone()).collect();
        told.extend(new.iter().filter_map(|id| self.after.assignment(id)).flat_map(|it| it.documents.clone()));
        let named = all.iter().filter_map(|news| self.after.assignment(&news.assignment));
        let named: HashSet<Name> = named.flat_map(|it| it.names.clone()).collect();
        for posted in [Self::new_lectures, Self::announcements] {
            let news = posted(self, &told);
            told.extend(news.iter().filter_map(|news| news.place.clone()));
            all.extend(news);
        }
        all.extend(self.edits(&told, &named));
        all.retain(|news| news.place.as_ref().is_none_or(|place| self.is_the_staff_s_doing(place)));
        all
    }

    /// Where other rules have read a repository, only a page that has itself been edited can have news.
    fn is_the_staff_s_doing(&self, place: &RepoPath) -> bool {
        let blob = |version: &Lookup<'_>| version.at(place).map(|it| it.blob.clone());
        let was_readable = self.before.at(place).is_some() || is_markdown(&place.path);
        !self.comparison.reread.contains(&place.repo) || (was_readable && blob(&self.before) != blob(&self.after))
    }

    /// Whether it is the staff's, and of this term.
    fn is_official(&self, indexed: &Indexed) -> bool {
        !self.comparison.own.contains(&indexed.repo) && !is_archived(&indexed.document.path)
    }

    fn has_changed(&self, repo: RepoId) -> bool {
        self.comparison.changed.contains(&repo)
    }

    fn new_assignments(&self) -> Vec<CourseUpdate> {
        let (before, after) = (self.comparison.before.schedule, self.comparison.after.schedule);
        let earlier = before.assignments.iter().chain(&before.former_assignments);
        let handed_out: HashSet<&String> = earlier.filter(|it| !it.documents.is_empty()).map(|it| &it.id).collect();
        let dates = after.dates.iter().filter_map(|date| Some((date.assignment.as_ref()?, date))).into_group_map();
        let planned = after.assignments.iter().filter(|it| it.documents.is_empty()).flat_map(|it| &it.names);
        let planned: HashSet<&str> = planned.map(|name| name.kind.as_str()).collect();
        let news = after.assignments.iter().filter_map(|assignment| {
            let main = self.after.at(assignment.documents.first()?).filter(|main| self.has_changed(main.repo))?;
            // Numbered assignments are often written from one template, so only their names tell them apart.
            let was_there = handed_out.contains(&assignment.id)
                || self.earlier_blobs.contains(&*main.blob)
                || (assignment.names.is_empty() && self.renamed_from(&main.place()).is_some());
            if was_there {
                return None;
            }
            let title = &assignment.title;
            let dates = dates.get(&assignment.id).map_or(&[][..], Vec::as_slice);
            // `Problem set: Graphs` may be what the plan calls `Problem set 2`.
            let may_be_planned =
                assignment.names.is_empty() && Wording::of(title).kind().is_some_and(|kind| planned.contains(kind));
            let text = match self.due(assignment, dates) {
                Some(when) if dates.iter().any(|it| it.when().date > when.date) => {
                    format!("{title} is out. Its first deadline is {}.", when.shown(self.comparison.zone))
                }
                Some(when) => format!("{title} is out, due {}.", when.shown(self.comparison.zone)),
                None if dates.is_empty() && !may_be_planned => format!("{title} is out, with no deadline yet."),
                None => format!("{title} is out."),
            };
            let news = self.about(main.place(), NudgeKind::NewAssignment, &assignment.title, text);
            Some(CourseUpdate { assignment: Some(assignment.id.clone()), ..news })
        });
        news.collect()
    }

    /// The document that stood elsewhere before, and now stands here.
    fn renamed_from(&self, place: &RepoPath) -> Option<&Indexed> {
        self.earlier.get(place).copied().filter(|old| !old.is_at(place))
    }

    /// News of no assignment, line or date in particular.
    fn about(&self, place: RepoPath, kind: NudgeKind, title: &str, text: String) -> CourseUpdate {
        let now = self.after.at(&place);
        let versions = self.earlier.get(&place).zip(now).map(|(old, new)| (old.blob.clone(), new.blob.clone()));
        let blobs = versions.filter(|(old, new)| old != new);
        let place = now.and(Some(place));
        CourseUpdate { kind, title: title.to_owned(), text, place, line: None, assignment: None, blobs, told: None }
    }
}
