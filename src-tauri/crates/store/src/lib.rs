//! `lectern.db`: the student's own work. It holds no rule but its integrity.

mod backups;
mod canvases;
mod chats;
mod columns;
mod copies;
mod course_documents;
mod course_stamp;
mod courses;
mod hosts;
mod ledger;
mod nodes;
mod notes;
mod nudges;
mod open;
mod quizzes;
mod repos;
mod requests;
mod secrets;
mod settings;
mod steps;
mod turn_search;
mod turns;
mod tutoring;

use std::path::{Path, PathBuf};

use lectern_types::{Code, Error, Result};
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row, TransactionBehavior};

pub use crate::canvases::{CanvasRow, DeletedRow};
pub use crate::chats::{ChatRow, EdgeCopy};
pub use crate::course_stamp::CourseStamp;
pub use crate::courses::{Correction, CourseChoices, CourseRow, Marks, MemberRow, Stamp};
pub use crate::nodes::{EdgeRow, NodeKind, NodeRow};
pub use crate::notes::NoteRow;
pub use crate::nudges::{NudgeDetail, NudgeRow, Outlet};
pub use crate::quizzes::QuizRow;
pub use crate::repos::{Attempt, Pulled, RepoRow};
pub use crate::requests::{NewRequest, RequestKey, RequestRow, SentRequest};
pub use crate::secrets::SecretRow;
pub use crate::steps::StepRow;
pub use crate::turn_search::{FoundTurn, MATCH_MARK};
pub use crate::turns::{Brought, TurnLink, TurnRow};
pub use crate::tutoring::TutoringRow;

/// The database. The window and the command may each hold one at the same time.
pub struct Store {
    connection: Mutex<Connection>,
    path: PathBuf,
}

/// A transaction. Its queries are in this crate's files, one for each subject.
pub struct Tx<'a>(&'a Connection);

impl Store {
    /// Opens or creates the database and brings it up to date. One from a newer Lectern is refused untouched.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { connection: Mutex::new(open::open(path)?), path: path.to_owned() })
    }

    pub fn read<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    /// Takes the write lock first, so what `work` reads stays true until it commits. On failure nothing is kept.
    pub fn write<T>(&self, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    fn transaction<T>(&self, behavior: TransactionBehavior, work: impl FnOnce(&Tx<'_>) -> Result<T>) -> Result<T> {
        let mut connection = self.connection.lock();
        let transaction = connection.transaction_with_behavior(behavior).map_err(failure)?;
        let result = work(&Tx(&transaction))?;
        transaction.commit().map_err(failure)?;
        Ok(result)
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
}

fn gone(what: &str) -> Error {
    Error::new(Code::NotFound, format!("That {what} no longer exists."))
}

fn failure(cause: rusqlite::Error) -> Error {
    let hint = match cause.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => "Free some disk space and try again.",
        Some(ErrorCode::DatabaseBusy) => "Another Lectern process is holding it. Try again in a moment.",
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            "The file is damaged and has been left as it is. Put back a copy of it, or move it away to start afresh."
        }
        _ => "Check that Lectern's data folder can be written to.",
    };
    Error::new(Code::Storage, format!("Could not use lectern.db: {cause}.")).hint(hint)
}
