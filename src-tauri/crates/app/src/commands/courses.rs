//! Commands for courses, their deadlines and their nudges.

use lectern_types::{CourseId, RepoId};

use crate::courses::views::{
    CourseDocument, CourseEdit, CourseOffer, CourseSettingsEdit, CourseText, DeadlineChange, DeadlineEdit, Membership,
    NudgeDiff,
};
use crate::jobs::Watch;

commands! {
    /// Present if a pulled repository looks like a course, is in none, and the offer was not declined.
    courses.course_offer(repo: RepoId) -> Option<CourseOffer>;
    courses.decline_course_offer(repo: RepoId) -> ();
    /// Ties a repository to a course, which is made if it is new. A node's repository becomes a global one, which
    /// the node goes on showing. Replies at once; the pull and the reading arrive as events.
    tracking.track_repo(repo: RepoId, membership: Membership) -> CourseId =
        tracking.track_repo(repo, membership, Vec::new());
    /// The same for anything that a student may paste.
    tracking.track_url(url: String, membership: Membership) -> CourseId;
    /// The repository stays a global one.
    courses.untrack_repo(course: CourseId, repo: RepoId) -> ();
    courses.edit_course(course: CourseId, edits: Vec<CourseEdit>) -> ();
    /// Marks it, with its corrections and ticks, so that `restore_course` can undo this.
    courses.remove_course(course: CourseId) -> ();
    courses.restore_course(course: CourseId) -> ();
    /// Pulls and reads every course. Replies when that is done; failures are in each course's repositories.
    tracking.sync_courses() -> () = tracking.sync_courses(Watch::default()).map(drop);
    /// All or nothing. Turning the model's summaries on starts a sync.
    tracking.edit_course_settings(edits: Vec<CourseSettingsEdit>) -> ();

    /// By type, then in the order of their names.
    courses.course_documents(course: CourseId) -> Vec<CourseDocument>;
    /// A document as it was last read. One that states a date needs neither the clone nor the cache.
    courses.course_text(course: CourseId, repo: RepoId, path: String) -> CourseText;

    /// Replies with the new deadline's id.
    courses.add_deadline(course: CourseId, deadline: DeadlineEdit) -> String;
    courses.edit_deadline(course: CourseId, deadline: String, change: DeadlineChange) -> ();
    /// Absent goes back to the estimate.
    courses.tick_assignment(course: CourseId, assignment: String, done: Option<bool>) -> ();
    /// Writes the deadlines and exams of one course, or of all, to an .ics file. Replies with their number.
    courses.export_calendar(course: Option<CourseId>, path: String) -> usize;

    courses.nudge_diff(nudge: String) -> NudgeDiff;
    courses.mark_nudges_read(nudges: Vec<String>) -> ();
}
