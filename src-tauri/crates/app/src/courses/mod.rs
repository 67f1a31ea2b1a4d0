//! Courses.

mod scan;
pub(crate) mod views;

use lectern_types::{Code, CourseId, Error, RepoId, Result};

use self::views::*;
use crate::App;

impl App {
    pub fn course_offer(&self, _repo: RepoId) -> Result<Option<CourseOffer>> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn decline_course_offer(&self, _repo: RepoId) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn track_repo(&self, _repo: RepoId, _membership: Membership) -> Result<CourseId> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn track_url(&self, _url: String, _membership: Membership) -> Result<CourseId> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn untrack_repo(&self, _course: CourseId, _repo: RepoId) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn edit_course(&self, _course: CourseId, _edit: CourseEdit) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn remove_course(&self, _course: CourseId) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn restore_course(&self, _course: CourseId) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn sync_courses(&self) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn set_course_settings(&self, _settings: CourseSettings) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn course_documents(&self, _course: CourseId) -> Result<Vec<CourseDocument>> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn course_text(&self, _course: CourseId, _repo: RepoId, _path: String) -> Result<CourseText> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn add_deadline(&self, _course: CourseId, _deadline: DeadlineEdit) -> Result<String> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn correct_deadline(
        &self,
        _course: CourseId,
        _deadline: String,
        _correction: Option<DeadlineEdit>,
    ) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn dismiss_deadline(&self, _course: CourseId, _deadline: String, _dismissed: bool) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn tick_assignment(&self, _course: CourseId, _assignment: String, _done: Option<bool>) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn export_calendar(&self, _course: Option<CourseId>, _path: String) -> Result<usize> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn nudge_diff(&self, _nudge: String) -> Result<NudgeDiff> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
    pub fn mark_nudges_read(&self, _nudges: Vec<String>) -> Result<()> {
        Err(Error::new(Code::Internal, "Courses cannot be tracked yet."))
    }
}
