//! The reply to every erasure.

use lectern_store::Store;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Erased {
    /// The folder in which damaged databases are kept, if any is. Nothing can be erased from those.
    pub may_remain_in: Option<String>,
}

impl Erased {
    pub(crate) fn of(store: &Store) -> Self {
        Self { may_remain_in: store.damaged_folder().map(|folder| folder.display().to_string()) }
    }
}
