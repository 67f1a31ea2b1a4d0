//! Backing the database up, and going on when it is damaged.

use lectern_store::Store;
use lectern_types::{Code, Error, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{App, Environment};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Backup {
    pub path: String,
    /// RFC 3339.
    pub made_at: String,
    pub bytes: usize,
}

/// The ways on from a damaged database. Starting afresh is always one.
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

impl App {
    /// There is none for a database that holds no work.
    pub fn back_up(&self) -> Result<Option<Backup>> {
        Ok(self.store.back_up(self.now())?.map(Into::into))
    }

    pub fn back_up_if_due(&self) -> Result<()> {
        self.store.back_up_if_due(self.now())
    }

    /// The size of the database, if a backup of it is due.
    pub fn bytes_due_for_backup(&self) -> Option<usize> {
        self.store.is_backup_due(self.now()).then(|| self.store.bytes().unwrap_or(0) as usize)
    }

    /// For after a failure with `data-damaged`.
    pub fn damage(environment: &Environment) -> Result<Damage> {
        let database = environment.database();
        let backup = Store::newest_sound_backup(&database)?.map(Into::into);
        Ok(Damage { backup, partly_readable: Store::is_partly_readable(&database) })
    }

    /// Opens a data folder whose database is damaged. That file and every clone are kept.
    pub fn recover(environment: Environment, way: Recovery) -> Result<(Self, Recovered)> {
        let database = environment.database();
        if way == Recovery::AsItIs {
            Store::overlook_damage(&database);
            return Ok((Self::open(environment)?, Recovered::default()));
        }
        match Self::open(environment.clone()).and_then(|app| app.store.check()) {
            Ok(()) => return Err(Error::new(Code::InvalidInput, "lectern.db is not damaged, so it stays as it is.")),
            Err(error) if error.code != Code::DataDamaged => return Err(error),
            Err(_) => {}
        }
        let none = || Error::new(Code::NotFound, "There is no sound backup.").hint("You can start afresh.");
        let backup = (way == Recovery::Backup).then(|| Store::newest_sound_backup(&database)?.ok_or_else(none));
        let backup = backup.transpose()?;
        let damaged = Store::replace(&database, backup.as_ref(), environment.now())?;
        tracing::info!(from_backup = backup.is_some(), "replaced a damaged database");
        let app = Self::with_store(environment, Store::open(&database)?)?;
        // Merging goes by what the rows say of the clones.
        app.catch_up_with_clones()?;
        app.merge_forks();
        Ok((app, Recovered { backup: backup.map(Into::into), damaged: Some(damaged.display().to_string()) }))
    }
}

impl From<lectern_store::Backup> for Backup {
    fn from(lectern_store::Backup { path, made_at }: lectern_store::Backup) -> Self {
        let bytes = path.metadata().map_or(0, |file| file.len() as usize);
        Self { path: path.display().to_string(), made_at: format!("{made_at:.0}"), bytes }
    }
}
