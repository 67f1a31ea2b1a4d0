//! Tying repositories and calendars to courses, and keeping the courses in step with their remotes.

mod copies;
mod feed_sources;
mod feeds;
mod joining;
mod syllabus;
mod sync;

use std::sync::Arc;

pub use self::syllabus::SyllabusOffer;
use crate::base::Base;
use crate::courses::Courses;
use crate::learner::Learner;
use crate::repos::Repos;
use crate::secrets::Secrets;

pub struct Tracking {
    base: Arc<Base>,
    secrets: Arc<Secrets>,
    repos: Arc<Repos>,
    courses: Arc<Courses>,
    learner: Arc<Learner>,
}

impl Tracking {
    pub(crate) fn new(
        base: Arc<Base>,
        secrets: Arc<Secrets>,
        repos: Arc<Repos>,
        courses: Arc<Courses>,
        learner: Arc<Learner>,
    ) -> Arc<Self> {
        Arc::new(Self { base, secrets, repos, courses, learner })
    }
}
