//! What the hosts are shown of courses, and what they may change.

mod documents;
mod progress;

use lectern_types::{CourseId, Error, RepoId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::documents::*;
pub use self::progress::*;
use super::{CourseFeed, DateProposal, InBackground, KeptCalendar};

pub use lectern_course::Scan;
pub use lectern_course::documents::DocumentType;
pub use lectern_course::gaps::GapKind;
pub use lectern_course::recognition::CourseOffer;
pub use lectern_course::terms::{DateKind, NudgeKind, Role as CourseRole, WorkState};
pub use lectern_store::CourseColor;

#[derive(Clone, Debug, Serialize, TS)]
pub struct AllCourses {
    /// By code.
    pub courses: Vec<Course>,
    /// Newest first.
    pub inbox: Vec<Nudge>,
    pub settings: CourseSettings,
    pub background: InBackground,
    pub kept_calendars: Vec<KeptCalendar>,
    /// Why the model wrote no summary, or not all, at the last sync. Those documents show their extracts.
    pub summary_problem: Option<Error>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Course {
    pub id: CourseId,
    pub code: String,
    /// As the student or its syllabus gives it.
    pub name: Option<String>,
    pub color: CourseColor,
    /// `YYYY-MM-DD`: a day in week 1, if the student has given one.
    pub first_week: Option<String>,
    /// Such as `Europe/Oslo`: the clock that its documents' times are on.
    pub time_zone: String,
    /// Filter rules for the files that deadlines are taken from; empty for all.
    pub deadline_hints: String,
    pub pages_url: Option<String>,
    pub muted: bool,
    pub repos: Vec<CourseRepo>,
    pub feeds: Vec<CourseFeed>,
    pub syncing: bool,
    /// RFC 3339.
    pub synced_at: Option<String>,
    /// Earliest first, the dismissed among them.
    pub deadlines: Vec<Deadline>,
    /// Earliest first.
    pub exams: Vec<Deadline>,
    /// Why its dates may be incomplete: the gaps that are still open.
    pub gaps: Vec<CourseGap>,
    pub dismissed_gaps: Vec<CourseGap>,
    /// The dates that a model has read for its gaps, and that wait for the student.
    pub proposals: Vec<DateProposal>,
    /// Whether a model is being asked for some.
    pub reading_gaps: bool,
    pub progress: Vec<Assignment>,
    /// Such as `3/7 finished · working on Raft · active Monday`.
    pub summary: String,
    /// Absent without a work repository that could be read: nothing is then known of the student's work.
    pub activity: Option<Activity>,
    /// The types that it has documents of.
    pub documents: Vec<DocumentCount>,
    /// Changes whenever `course_documents` would reply differently.
    pub documents_version: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CourseRepo {
    /// A global repository.
    pub repo: RepoId,
    pub alias: String,
    pub role: CourseRole,
    pub label: Option<String>,
    /// The file's name, if it is Lectern's copy of a lone syllabus.
    pub copy_of: Option<String>,
    /// Whether it has been read at all.
    pub read: bool,
    /// The folders that the course is read from; empty for the whole repository.
    pub folders: Vec<String>,
    /// Why it could not be pulled or read the last time. What was read before still stands.
    pub error: Option<Error>,
    /// Which of its pages could not be read. Each is a gap too.
    pub unread: Option<Error>,
}

/// A deadline or an exam.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Deadline {
    /// Stays the same when it moves, and when its file is renamed.
    pub id: String,
    pub kind: DateKind,
    pub title: String,
    /// `YYYY-MM-DD` and `HH:MM`, as written.
    pub date: String,
    pub time: Option<String>,
    /// The zone that its document states the time in, if it states one. Else the course's holds.
    pub zone: Option<String>,
    /// Present if `zone` does not settle the instant, as `IST` does not: the zone that `due` is worked out in.
    pub guessed_zone: Option<String>,
    /// RFC 3339. With no time of day, the end of that day.
    pub due: String,
    pub passed: bool,
    /// The year, or the order of day and month, is worked out and not written.
    pub inferred: bool,
    /// Its day is worked out from a week's number or a rule.
    pub derived: bool,
    /// Its sources give different dates or times. The earliest is shown.
    pub disputed: bool,
    /// Its date, time and title are the student's own.
    pub corrected: bool,
    /// No document states it, so a reset deletes it.
    pub added: bool,
    /// Where it came from, if the student confirmed a proposal: a model's name, or `a pasted answer`. Its source is the quote.
    pub proposed_by: Option<String>,
    /// The date that the student had given this work, if the documents have since given another.
    pub own_date_was: Option<String>,
    /// Only its title is the student's own. Its date follows the documents.
    pub retitled: bool,
    /// The documents have changed it since the student corrected it.
    pub moved_since: bool,
    pub dismissed: bool,
    /// It is ticked, or its assignment is done.
    pub done: bool,
    /// The id of the assignment that it belongs to.
    pub assignment: Option<String>,
    /// Earliest first.
    pub sources: Vec<DeadlineSource>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DeadlineSource {
    #[serde(flatten)]
    pub place: CoursePlace,
    /// Of the document's text.
    pub line: usize,
    /// Such as `line 7` or `page 3`.
    pub location: String,
    /// The text of that line.
    pub quote: String,
    pub date: String,
    pub time: Option<String>,
    pub zone: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CourseGap {
    pub id: String,
    pub kind: GapKind,
    /// A sentence.
    pub text: String,
    /// What lacks a date, if it is one piece of work or one exam.
    pub title: Option<String>,
    pub date_kind: DateKind,
    /// The id of the assignment that it is about.
    pub assignment: Option<String>,
    pub path: Option<String>,
    pub place: Option<CoursePlace>,
    pub line: Option<usize>,
    /// Such as `line 7` or `page 3`.
    pub location: Option<String>,
    /// A next step, beside dating or dismissing it.
    pub hint: Option<String>,
    /// A model could close it by reading the course's documents.
    pub has_text: bool,
}

/// A document of a course.
#[derive(Clone, Debug, Serialize, TS)]
pub struct CoursePlace {
    pub repo: RepoId,
    pub alias: String,
    pub path: String,
    /// What to type in a chat to ask about it.
    pub mention: String,
    /// Its public page, if the course has a pages URL.
    pub url: Option<String>,
    /// It is a calendar that the course follows: `repo` is its id, `alias` its name, and it has no mention.
    pub calendar: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct DeadlineEdit {
    pub title: String,
    /// `YYYY-MM-DD`, and a time such as `23:59` or `5 pm`, on the course's clock. A time that is left as it was keeps its zone.
    pub date: String,
    pub time: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "kebab-case")]
pub enum DeadlineChange {
    /// Absent goes back to what the documents say, and deletes a deadline that the student added.
    Correct(Option<DeadlineEdit>),
    /// A title or a date that is absent stays. So does the time, if the deadline only gets a new title.
    Amend {
        title: Option<String>,
        date: Option<String>,
        time: Option<String>,
    },
    Dismiss(bool),
    /// Takes back both a correction and a dismissal.
    Reset,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Nudge {
    pub id: String,
    pub kind: NudgeKind,
    /// The course's code.
    pub course: String,
    pub course_id: CourseId,
    /// What it is about: an assignment, a deadline or a document.
    pub title: String,
    /// A sentence or two, such as `Lab 3 moved: Thu 20 Feb 23:59 → Thu 27 Feb 23:59.`
    pub text: String,
    /// RFC 3339.
    pub at: String,
    pub read: bool,
    /// Absent if it has no document, or that is gone.
    pub place: Option<CoursePlace>,
    pub line: Option<usize>,
    /// Such as `line 7` or `page 3`.
    pub location: Option<String>,
    /// The id of the assignment that it is about.
    pub assignment: Option<String>,
    /// Whether `nudge_diff` has rows.
    pub has_diff: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct CourseSettings {
    /// No desktop notifications. The inbox still fills.
    pub muted: bool,
    /// Notifications wait until these are over.
    pub quiet_hours: Option<QuietHours>,
    /// Lets the default model write documents' summaries.
    pub model_summaries: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "field", content = "value", rename_all = "snake_case")]
pub enum CourseSettingsEdit {
    Muted(bool),
    QuietHours(Option<QuietHours>),
    ModelSummaries(bool),
}

/// `HH:MM` on this computer's clock. They may run past midnight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct QuietHours {
    pub from: String,
    pub to: String,
}

/// A repository's part in a course.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Membership {
    pub code: String,
    pub role: CourseRole,
    /// For the two work roles, such as `Lab 3` or the group's name.
    pub label: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "field", content = "value", rename_all = "snake_case")]
pub enum CourseEdit {
    Code(String),
    /// Absent goes back to the syllabus's.
    Name(Option<String>),
    Color(CourseColor),
    TimeZone(String),
    /// `YYYY-MM-DD`: any day in week 1.
    FirstWeek(Option<String>),
    DeadlineHints(String),
    PagesUrl(Option<String>),
    Muted(bool),
    /// The e-mail addresses that are the student's. Absent goes back to the guess.
    Authors(Option<Vec<String>>),
}
