//! `lectern.db`: the student's own work. It enforces the data's integrity, and no other rule.

mod backups;
mod canvases;
mod chats;
mod columns;
mod course_documents;
mod course_exports;
mod course_feeds;
mod course_marks;
mod course_stamp;
mod courses;
mod damage;
mod erasure;
mod hosts;
mod ledger;
mod nodes;
mod notes;
mod nudges;
mod open;
mod quizzes;
mod repo_nodes;
mod repos;
mod requests;
mod secrets;
mod settings;
mod steps;
mod turn_search;
mod turns;
mod tutoring;

use std::fs::File;
use std::path::{Path, PathBuf};

use lectern_types::{Code, Error, Result};
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row, TransactionBehavior, params_from_iter};

pub use crate::backups::Backup;
pub use crate::canvases::{Canvas, DeletedRow};
pub use crate::chats::{ChatRow, EdgeCopy};
use crate::columns::Values;
pub use crate::course_exports::KeptCalendarRow;
pub use crate::course_feeds::{FeedOrigin, FeedRow};
pub use crate::course_marks::{Added, Correction, FilledGap, Marks, Proposal};
pub use crate::course_stamp::CourseStamp;
pub use crate::courses::{CourseChoices, CourseColor, CourseRow, MemberRow, PageStarts, Stamp, Unread};
pub use crate::erasure::Erasure;
pub use crate::nodes::{EdgeRow, NodeKind, NodeRow};
pub use crate::notes::NoteRow;
pub use crate::nudges::{NudgeChannel, NudgeDetail, NudgeRow, Reminder};
use crate::open::Opening;
pub use crate::quizzes::QuizRow;
pub use crate::repo_nodes::RepoNode;
pub use crate::repos::{Attempt, Pulled, RepoRow};
pub use crate::requests::{Inspection, NewRequest, RequestKey, RequestRow};
pub use crate::secrets::SecretRow;
pub use crate::settings::Shared;
pub use crate::steps::StepRow;
pub use crate::turn_search::{FoundTurn, MATCH_MARK};
pub use crate::turns::{AddedContent, Focus, KeptFile, TurnLink, TurnRow, WhyKept};
pub use crate::tutoring::TutoringRow;

/// The database. The window and the command may each hold one at the same time.
pub struct Store {
    connection: Mutex<Connection>,
    path: PathBuf,
    /// A shared lock, held by every process that has the database open, so that none replaces the file meanwhile.
    _in_use: File,
}

/// A transaction. Its queries are in this crate's files, one for each subject.
pub struct Tx<'a>(&'a Connection);

impl Store {
    /// Opens or creates the database and brings it up to date. One from a newer Lectern is refused untouched.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, Opening::MayBeNew)
    }

    /// As `open`, but a missing or empty database counts as damaged if the folder has backups or clones.
    pub fn open_unless_lost(path: &Path, beside_clones: bool) -> Result<Self> {
        let was_used = beside_clones || !backups::all_backups(path).is_empty();
        Self::open_as(path, if was_used { Opening::Used } else { Opening::MayBeNew })
    }

    /// Opens an existing database on a full disk. No other connection can be made until it closes.
    pub fn open_alone(path: &Path) -> Result<Self> {
        Self::open_as(path, Opening::Alone)
    }

    fn open_as(path: &Path, opening: Opening) -> Result<Self> {
        let _in_use = open::lock(&open::users_lock(path), File::lock_shared)?;
        let connection = open::open(path, opening).map_err(|error| match error.code {
            // Damage found while opening needs no marker file: the next start finds it again.
            Code::DataDamaged => error,
            _ => damage::diagnose(path, error),
        })?;
        Ok(Self { connection: Mutex::new(connection), path: path.to_owned(), _in_use })
    }

    /// For a step of an upgrade that takes more than one transaction. No other process starts meanwhile.
    pub fn upgrading<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _lock = open::upgrade_lock(&self.path)?;
        work()
    }

    pub fn read<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    /// Takes the write lock first, so what `work` reads stays true until it commits. On failure nothing is kept.
    pub fn write<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    /// Hundreds of closures come here, so all but this shell is not generic, and is compiled once.
    fn transaction<T>(&self, behavior: TransactionBehavior, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let mut result = None;
        self.run_transaction(behavior, Box::new(|tx| work(tx).map(|done| result = Some(done))))?;
        Ok(result.expect("work that succeeded has left its result"))
    }

    fn run_transaction(&self, behavior: TransactionBehavior, work: Work<'_>) -> Result<()> {
        let mut connection = self.connection.lock();
        let done = connection.transaction_with_behavior(behavior).map_err(failure).and_then(|transaction| {
            work(&Tx(&transaction))?;
            transaction.commit().map_err(failure)
        });
        done.map_err(|error| damage::diagnose(&self.path, error))
    }

    pub fn bytes(&self) -> Result<i64> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        self.connection.lock().query_row(sql, [], |row| row.get(0)).map_err(failure)
    }

    /// A number that changes whenever another process has written.
    pub fn outside_version(&self) -> Result<i64> {
        self.connection.lock().pragma_query_value(None, "data_version", |row| row.get(0)).map_err(failure)
    }
}

type Work<'a> = Box<dyn FnOnce(&Tx<'_>) -> Result<()> + 'a>;
type ReadRow<T> = fn(&Row<'_>) -> rusqlite::Result<T>;

impl Tx<'_> {
    fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.0.prepare_cached(sql).and_then(|mut query| query.execute(params)).map(drop).map_err(failure)
    }

    fn all<T>(&self, sql: &str, params: impl Params, read: ReadRow<T>) -> Result<Vec<T>> {
        self.0.prepare_cached(sql).and_then(|mut query| query.query_map(params, read)?.collect()).map_err(failure)
    }

    fn first<T>(&self, sql: &str, params: impl Params, read: ReadRow<T>) -> Result<Option<T>> {
        self.0.prepare_cached(sql).and_then(|mut query| query.query_row(params, read).optional()).map_err(failure)
    }

    /// The first row, or else a `not-found` error that names `what`.
    fn one<T>(&self, what: &str, sql: &str, params: impl Params, read: ReadRow<T>) -> Result<T> {
        self.first(sql, params, read)?
            .ok_or_else(|| Error::new(Code::NotFound, format!("That {what} no longer exists.")))
    }

    /// `on_conflict` is the statement's last clause, or empty.
    fn insert(&self, table: &str, values: Values<'_>, on_conflict: &str) -> Result<()> {
        let (names, values): (Vec<_>, Vec<_>) = values.into_iter().unzip();
        let marks = vec!["?"; names.len()].join(", ");
        let sql = format!("INSERT INTO {table} ({}) VALUES ({marks}) {on_conflict}", names.join(", "));
        self.run(&sql, params_from_iter(values))
    }

    /// Adds the row, or updates the one with the same `key`. An update leaves the `fixed` columns as they are.
    fn upsert(&self, table: &str, key: &[&str], values: Values<'_>, fixed: &[&str]) -> Result<()> {
        let names = values.iter().map(|(name, _)| *name);
        let changing: Vec<_> = names.filter(|name| !key.contains(name) && !fixed.contains(name)).collect();
        let update = format!("({}) = (excluded.{})", changing.join(", "), changing.join(", excluded."));
        self.insert(table, values, &format!("ON CONFLICT ({}) DO UPDATE SET {update}", key.join(", ")))
    }
}

fn failure(cause: rusqlite::Error) -> Error {
    let hint = match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => "Another Lectern process is holding it. Try again in a moment.",
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => return damage::damaged(cause),
        _ => "Check that Lectern's data folder can be written to.",
    };
    Error::storage(cause, |cause| format!("Could not use lectern.db: {cause}.")).or_hint(hint)
}
