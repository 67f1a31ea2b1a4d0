//! Chats: their turns, branches and citations, and the prompts and questions that belong to no chat.

pub(crate) mod answering;
pub(crate) mod ask;
pub(crate) mod branches;
pub(crate) mod briefing;
pub(crate) mod citations;
pub(crate) mod composer;
pub(crate) mod editing;
pub(crate) mod export;
pub(crate) mod search;
pub(crate) mod turns;
pub(crate) mod views;

use std::collections::HashMap;
use std::sync::Arc;

use lectern_library::Library;
use lectern_store::Store;
use lectern_types::TurnId;
use parking_lot::Mutex;

use crate::background::Background;
use crate::base::Base;
use crate::changes::Changes;
use crate::courses::Courses;
use crate::environment::Environment;
use crate::learner::Learner;
use crate::models::Models;
use crate::repos::Repos;

pub struct Chats {
    environment: Arc<Environment>,
    store: Arc<Store>,
    library: Arc<Library>,
    changes: Arc<Changes>,
    background: Arc<Background>,
    models: Arc<Models>,
    repos: Arc<Repos>,
    courses: Arc<Courses>,
    learner: Arc<Learner>,
    /// The turns that are being prepared or answered.
    streams: Mutex<HashMap<TurnId, turns::Live>>,
    citations: citations::Cache,
}

impl Chats {
    pub(crate) fn new(
        base: &Base,
        models: &Arc<Models>,
        repos: &Arc<Repos>,
        courses: &Arc<Courses>,
        learner: &Arc<Learner>,
    ) -> Arc<Self> {
        Arc::new(Self {
            environment: base.environment.clone(),
            store: base.store.clone(),
            library: base.library.clone(),
            changes: base.changes.clone(),
            background: base.background.clone(),
            models: models.clone(),
            repos: repos.clone(),
            courses: courses.clone(),
            learner: learner.clone(),
            streams: Mutex::default(),
            citations: citations::Cache::default(),
        })
    }
}
