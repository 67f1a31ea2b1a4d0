//! Commands for courses, their deadlines and their nudges.

use lectern_types::{CourseId, RepoId};

use crate::courses::views::{
    CourseDocument, CourseEdit, CourseOffer, CourseSettingsEdit, CourseText, DeadlineEdit, Membership, NudgeDiff,
};

commands! {
    /// Present if a pulled repository looks like a course, is in none, and the offer was not declined.
    course_offer(repo: RepoId) -> Option<CourseOffer>;
    decline_course_offer(repo: RepoId) -> ();
    /// Ties a repository to a course, which is made if it is new. A node's repository becomes a global one, which
    /// the node goes on showing. Replies at once; the pull and the reading arrive as events.
    track_repo(repo: RepoId, membership: Membership) -> CourseId;
    /// The same for anything that a student may paste.
    track_url(url: String, membership: Membership) -> CourseId;
    /// The repository stays a global one.
    untrack_repo(course: CourseId, repo: RepoId) -> ();
    edit_course(course: CourseId, edit: CourseEdit) -> ();
    /// Marks it, with its corrections and ticks, so that `restore_course` can undo this.
    remove_course(course: CourseId) -> ();
    restore_course(course: CourseId) -> ();
    /// Pulls and reads every course. Replies when that is done; failures are in each course's repositories.
    sync_courses() -> ();
    /// All or nothing. Turning the model's summaries on starts a sync.
    apply_course_settings(edits: Vec<CourseSettingsEdit>) -> ();

    /// By type, then in the order of their names.
    course_documents(course: CourseId) -> Vec<CourseDocument>;
    /// A document as it was last read. One that states a date needs neither the clone nor the cache.
    course_text(course: CourseId, repo: RepoId, path: String) -> CourseText;

    /// Replies with the new deadline's id.
    add_deadline(course: CourseId, deadline: DeadlineEdit) -> String;
    /// Absent goes back to what the documents say, and deletes a deadline that the student added.
    correct_deadline(course: CourseId, deadline: String, correction: Option<DeadlineEdit>) -> ();
    dismiss_deadline(course: CourseId, deadline: String, dismissed: bool) -> ();
    /// Absent goes back to the estimate.
    tick_assignment(course: CourseId, assignment: String, done: Option<bool>) -> ();
    /// Writes the deadlines and exams of one course, or of all, to an .ics file. Replies with their number.
    export_calendar(course: Option<CourseId>, path: String) -> usize;

    nudge_diff(nudge: String) -> NudgeDiff;
    mark_nudges_read(nudges: Vec<String>) -> ();
}
