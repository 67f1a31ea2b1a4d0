//! Erasing for good: from the database, its search index, its free pages, its log and every backup.

use std::path::Path;

use lectern_types::{CanvasId, Code, Error, NodeId, Result};
use rusqlite::{Connection, TransactionBehavior};

use crate::backups::Backups;
use crate::columns::Encoded;
use crate::damage::{damaged, diagnose};
use crate::open::{configure_for_writing, connect, format_of};
use crate::{Store, Tx, failure};

#[derive(Clone, Copy, Debug)]
pub enum Erasure {
    /// A chat or a note that has been deleted.
    Node(NodeId),
    /// A canvas that has been deleted, with every node that it ever had.
    Canvas(CanvasId),
    Ledger,
}

/// The id of a hidden chat, and of its canvas. It takes over the turns that an erased chat shares with its branches and
/// copies, for as long as one of those is left.
pub(crate) const TURN_HOLDER: &str = "00000000-0000-0000-0000-000000000000";

impl Store {
    /// Erases from the backups first: if one of them fails, the item is still listed and can be erased again.
    pub fn erase(&self, what: Erasure) -> Result<()> {
        let backups = Backups::lock(&self.path)?;
        self.read(|tx| tx.ensure_erasable(what))?;
        let in_backups = backups.change_each(|backup| scrub(backup, |tx| tx.erase(what)));
        let erased = in_backups.and_then(|()| {
            // This process's other threads wait on the mutex, which unlike SQLite's lock has no timeout.
            let _connection = self.connection.lock();
            scrub(&self.path, |tx| tx.ensure_erasable(what).and_then(|()| tx.erase(what)))
        });
        erased.map_err(|error| diagnose(&self.path, error))
    }

    /// Erases removed secrets, and a replaced vault lock, from the backups and the write-ahead log.
    pub fn erase_removed_secrets(&self) -> Result<()> {
        let backups = Backups::lock(&self.path)?;
        let (secrets, lock) = self.read(|tx| {
            let sql = "SELECT value FROM settings WHERE key = 'vault'";
            Ok((tx.secrets()?, tx.first(sql, [], |row| row.get::<_, String>(0))?))
        })?;
        let kept: Vec<_> = secrets.iter().map(|secret| secret.id).collect();
        let erase = |backup: &Path| {
            change(&mut connect(backup)?, |tx| {
                tx.run("DELETE FROM secrets WHERE id NOT IN (SELECT value FROM json_each(?))", [Encoded(&kept)])?;
                tx.run("DELETE FROM settings WHERE key = 'vault' AND value IS NOT ?", [&lock])
            })
        };
        let erased = backups.change_each(erase).and_then(|()| empty_log(&self.connection.lock()));
        erased.map_err(|error| diagnose(&self.path, error))
    }
}

impl Tx<'_> {
    fn ensure_erasable(&self, what: Erasure) -> Result<()> {
        let (table, id, name) = match what {
            Erasure::Node(id) => ("nodes", id.to_string(), "chat or note"),
            Erasure::Canvas(id) => ("canvases", id.to_string(), "canvas"),
            Erasure::Ledger => return Ok(()),
        };
        let is_deleted = format!("SELECT deleted_at IS NOT NULL FROM {table} WHERE id = ? AND id != '{TURN_HOLDER}'");
        match self.one(name, &is_deleted, [id], |row| row.get(0))? {
            true => Ok(()),
            false => Err(Error::invalid(format!("That {name} is in use.")).hint("Delete it first.")),
        }
    }

    fn erase(&self, what: Erasure) -> Result<()> {
        match what {
            Erasure::Node(node) => self.erase_nodes("id", &node.to_string()),
            Erasure::Canvas(canvas) => {
                self.run("DELETE FROM steps WHERE canvas_id = ?", [Encoded(canvas)])?;
                self.erase_nodes("canvas_id", &canvas.to_string())?;
                self.run("DELETE FROM canvases WHERE id = ?", [Encoded(canvas)])
            }
            Erasure::Ledger => self.erase_ledger(),
        }
    }

    /// The holder is erased too and made again, which drops the turns that only these nodes still shared.
    fn erase_nodes(&self, column: &str, id: &str) -> Result<()> {
        self.run("CREATE TEMP TABLE erased (id TEXT PRIMARY KEY)", [])?;
        let list = format!("INSERT INTO erased SELECT id FROM nodes WHERE {column} = ? UNION SELECT ?");
        self.run(&list, [id, TURN_HOLDER])?;
        let script = include_str!("erase_nodes.sql").replace(":holder", &format!("'{TURN_HOLDER}'"));
        self.0.execute_batch(&script).map_err(failure)
    }
}

/// Changes a database, and then rewrites its file: a row that has moved between pages may have left a copy behind.
fn scrub(database: &Path, work: impl FnOnce(&Tx<'_>) -> Result<()>) -> Result<()> {
    let mut connection = connect(database)?;
    change(&mut connection, work)?;
    let rewritten = connection.execute_batch("VACUUM").map_err(failure);
    rewritten.and(empty_log(&connection))
}

fn change(connection: &mut Connection, work: impl FnOnce(&Tx<'_>) -> Result<()>) -> Result<()> {
    configure_for_writing(connection)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failure)?;
    // Chats and turns refer to each other, so neither could go first.
    transaction.pragma_update(None, "defer_foreign_keys", true).map_err(failure)?;
    if format_of(&transaction)? == 0 {
        return Err(damaged("it is empty"));
    }
    work(&Tx(&transaction))?;
    transaction.commit().map_err(failure)
}

/// The write-ahead log holds earlier versions of pages.
fn empty_log(connection: &Connection) -> Result<()> {
    match connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0)).map_err(failure)? {
        false => Ok(()),
        true => Err(Error::new(Code::Busy, "It is erased, but another program is still reading an earlier copy.")
            .hint("That copy goes when the program and Lectern have both closed lectern.db.")),
    }
}
