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

use lectern_types::{Cancel, NodeId, TurnId};
use parking_lot::Mutex;

use self::citations::record::Record;
use self::views::Waiting;
use crate::base::Base;
use crate::courses::Courses;
use crate::learner::Learner;
use crate::models::Models;
use crate::repos::Repos;

pub struct Chats {
    base: Arc<Base>,
    models: Arc<Models>,
    repos: Arc<Repos>,
    courses: Arc<Courses>,
    learner: Arc<Learner>,
    streams: Mutex<HashMap<TurnId, Live>>,
    record: Record,
}

impl Chats {
    pub(crate) fn new(
        base: Arc<Base>,
        models: Arc<Models>,
        repos: Arc<Repos>,
        courses: Arc<Courses>,
        learner: Arc<Learner>,
    ) -> Arc<Self> {
        Arc::new(Self { record: Record::new(&base), base, models, repos, courses, learner, streams: Mutex::default() })
    }
}

/// A turn that is being prepared or answered.
struct Live {
    chat: NodeId,
    cancel: Cancel,
    waiting: Option<Waiting>,
}
