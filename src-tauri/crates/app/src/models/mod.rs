//! The student's models: their providers and keys, and what is known of each.

mod edits;
mod feedback;
mod keys;
mod model;
mod providers;
mod saved;
mod views;

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

pub use self::model::ModelChoice;
pub(crate) use self::model::{Model, find_model, require_model};
pub(crate) use self::saved::SavedModels;
pub use self::views::*;
use crate::base::Base;
use crate::secrets::Secrets;

pub struct Models {
    base: Arc<Base>,
    secrets: Arc<Secrets>,
    /// The last list of models from each provider's address.
    listed: Mutex<HashMap<String, Vec<lectern_llm::Listed>>>,
}

impl Models {
    pub(crate) fn new(base: Arc<Base>, secrets: Arc<Secrets>) -> Arc<Self> {
        Arc::new(Self { base, secrets, listed: Mutex::default() })
    }
}
