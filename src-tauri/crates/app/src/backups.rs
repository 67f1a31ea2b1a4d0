//! What the two hosts are shown of backups, of a damaged database, and of what an erasure leaves in one.

use lectern_store::Store;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Backup {
    pub path: String,
    /// RFC 3339.
    pub made_at: String,
    pub bytes: usize,
}

/// The ways to recover from a damaged database. Starting afresh is always possible.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Damage {
    /// The newest that is sound.
    pub backup: Option<Backup>,
    /// Whether it can be opened as it is.
    pub partly_readable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Recovery {
    Backup,
    Afresh,
    AsItIs,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Recovered {
    /// The one that was put back.
    pub backup: Option<Backup>,
    /// The folder to which the damaged database has moved.
    pub damaged: Option<String>,
}

impl From<lectern_store::Backup> for Backup {
    fn from(lectern_store::Backup { path, made_at }: lectern_store::Backup) -> Self {
        let bytes = path.metadata().map_or(0, |file| file.len() as usize);
        Self { path: path.display().to_string(), made_at: format!("{made_at:.0}"), bytes }
    }
}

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
