//! Tying repositories to courses, and keeping the courses in step with their remotes.

mod joining;
mod sync;

use std::sync::Arc;

use lectern_store::Store;

use crate::background::Background;
use crate::base::Base;
use crate::changes::Changes;
use crate::courses::Courses;
use crate::environment::Environment;
use crate::learner::Learner;
use crate::repos::Repos;
use crate::secrets::Secrets;

pub struct Tracking {
    environment: Arc<Environment>,
    store: Arc<Store>,
    changes: Arc<Changes>,
    background: Arc<Background>,
    secrets: Arc<Secrets>,
    repos: Arc<Repos>,
    courses: Arc<Courses>,
    learner: Arc<Learner>,
}

impl Tracking {
    pub(crate) fn new(
        base: &Base,
        secrets: &Arc<Secrets>,
        repos: &Arc<Repos>,
        courses: &Arc<Courses>,
        learner: &Arc<Learner>,
    ) -> Arc<Self> {
        Arc::new(Self {
            environment: base.environment.clone(),
            store: base.store.clone(),
            changes: base.changes.clone(),
            background: base.background.clone(),
            secrets: secrets.clone(),
            repos: repos.clone(),
            courses: courses.clone(),
            learner: learner.clone(),
        })
    }
}
