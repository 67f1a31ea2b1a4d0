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

use crate::base::Base;
use crate::chats::Chats;
use crate::learner::Learner;
use crate::repos::Repos;

pub struct Canvases {
    base: Arc<Base>,
    repos: Arc<Repos>,
    chats: Arc<Chats>,
    learner: Arc<Learner>,
}

impl Canvases {
    pub(crate) fn new(base: Arc<Base>, repos: Arc<Repos>, chats: Arc<Chats>, learner: Arc<Learner>) -> Arc<Self> {
        Arc::new(Self { base, repos, chats, learner: learner.clone() })
    }
}
