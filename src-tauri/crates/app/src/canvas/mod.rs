//! Canvases and what is on them.

pub(crate) mod canvases;
pub(crate) mod copies;
pub(crate) mod edges;
pub(crate) mod editing;
pub(crate) mod file;
pub(crate) mod history;
pub(crate) mod notes;
pub(crate) mod restoring;
pub(crate) mod study_chats;
pub(crate) mod views;

use std::sync::Arc;

use lectern_library::Library;
use lectern_store::Store;

use crate::base::Base;
use crate::changes::Changes;
use crate::chats::Chats;
use crate::environment::Environment;
use crate::learner::Learner;
use crate::repos::Repos;

pub struct Canvases {
    environment: Arc<Environment>,
    store: Arc<Store>,
    library: Arc<Library>,
    changes: Arc<Changes>,
    repos: Arc<Repos>,
    chats: Arc<Chats>,
    learner: Arc<Learner>,
}

impl Canvases {
    pub(crate) fn new(base: &Base, repos: &Arc<Repos>, chats: &Arc<Chats>, learner: &Arc<Learner>) -> Arc<Self> {
        Arc::new(Self {
            environment: base.environment.clone(),
            store: base.store.clone(),
            library: base.library.clone(),
            changes: base.changes.clone(),
            repos: repos.clone(),
            chats: chats.clone(),
            learner: learner.clone(),
        })
    }
}
