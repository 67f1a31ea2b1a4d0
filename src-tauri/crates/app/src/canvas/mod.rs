//! Canvases and what is on them.

mod canvases;
mod copies;
mod edges;
mod editing;
mod file;
mod history;
mod notes;
mod restoring;
mod study_chats;
mod views;

use std::sync::Arc;

pub(crate) use self::canvases::ensure_a_canvas;
pub(crate) use self::history::history;
pub(crate) use self::notes::note_view;
pub use self::views::*;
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
        Arc::new(Self { base, repos, chats, learner })
    }
}
