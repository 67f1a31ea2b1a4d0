//! Erasing for good: from the database, its search index, its free pages, its log and every backup.
//!
//! A backup is in the format of its day, so each statement names the first format that has its tables.

use std::path::Path;

use lectern_types::{CanvasId, Code, Error, NodeId, Result};
use rusqlite::{Connection, TransactionBehavior};

use crate::backups::Backups;
use crate::columns::Encoded;
use crate::damage::diagnose;
use crate::open::{connect, format_of};
use crate::{Store, Tx, failure, gone};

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
pub(crate) const KEEPER: &str = "00000000-0000-0000-0000-000000000000";

/// `erased` holds the ids of the nodes, and `shared` those of the turns that other chats go on from.
const ERASE_NODES: &[(u32, &str)] = &[
    (1, "CREATE TEMP TABLE shared (id TEXT PRIMARY KEY)"),
    (
        4,
        "WITH RECURSIVE line (id) AS (
             SELECT base_id FROM chats WHERE node_id NOT IN erased
             UNION SELECT parent_id FROM turns JOIN line USING (id))
         INSERT INTO shared SELECT id FROM line JOIN turns USING (id) WHERE chat_id IN erased",
    ),
    (1, "DELETE FROM turns WHERE chat_id IN erased AND id NOT IN shared"),
    (1, "UPDATE turns SET chat_id = :keeper WHERE id IN shared"),
    (1, "DELETE FROM requests WHERE turn_id NOT IN (SELECT id FROM turns)"),
    (1, "CREATE TEMP TABLE sent (hash TEXT PRIMARY KEY)"),
    (1, "INSERT OR IGNORE INTO sent SELECT files FROM requests"),
    (1, "INSERT OR IGNORE INTO sent SELECT atom FROM requests, json_tree(messages) WHERE type = 'text'"),
    (4, "INSERT OR IGNORE INTO sent SELECT value FROM requests, json_each(tools)"),
    // Without an index, the foreign key would read every request again for each text that goes.
    (1, "CREATE INDEX requests_while_erasing ON requests (files)"),
    (1, "DELETE FROM texts WHERE hash NOT IN sent"),
    (1, "DROP INDEX requests_while_erasing"),
    // The index only notes a deletion, and keeps the words until it is built again.
    (5, "INSERT INTO turn_words (turn_words) VALUES ('rebuild')"),
    (
        6,
        "DELETE FROM quizzes WHERE chat_id IN erased AND id NOT IN
             (SELECT atom FROM turns, json_tree(parts) WHERE turns.id IN shared AND type = 'text')",
    ),
    (6, "UPDATE quizzes SET chat_id = :keeper WHERE chat_id IN erased"),
    // That a concept was answered rightly or wrongly is the learner graph's. The words are the chat's.
    (6, "UPDATE learner_events SET chat_id = NULL, question = NULL, answer = NULL WHERE chat_id IN erased"),
    (6, "UPDATE learner_stamp SET stamp = random()"),
    (6, "DELETE FROM tutoring WHERE chat_id IN erased"),
    (
        5,
        "UPDATE steps SET changes = (
             SELECT json_group_array(json(change.value)) FROM json_each(changes) AS change
             WHERE NOT EXISTS (SELECT 1 FROM json_tree(change.value) WHERE atom IN erased))
         WHERE EXISTS (SELECT 1 FROM json_tree(changes) WHERE atom IN erased)",
    ),
    (5, "DELETE FROM steps WHERE changes = '[]'"),
    (5, "DELETE FROM notes WHERE node_id IN erased"),
    (4, "UPDATE chats SET source_id = NULL WHERE source_id IN erased"),
    (1, "DELETE FROM pins WHERE chat_id IN erased"),
    (1, "DELETE FROM chats WHERE node_id IN erased"),
    (1, "DELETE FROM edges WHERE source_id IN erased OR target_id IN erased"),
    // A repository's row stays, as a removed one's does: other chats' turns and pins name it, and its clone may be the
    // last copy. In a backup, its node may not have been deleted yet. One that a course uses is not removed.
    (1, "CREATE TEMP TABLE in_courses (id TEXT)"),
    (3, "INSERT INTO in_courses SELECT repo_id FROM course_repos"),
    (
        1,
        "UPDATE repos SET deleted_at = used_at
         WHERE node_id IN (SELECT id FROM nodes WHERE id IN erased AND deleted_at IS NULL) AND id NOT IN in_courses",
    ),
    (1, "UPDATE repos SET rules = '' WHERE node_id IN erased AND deleted_at IS NOT NULL AND id NOT IN in_courses"),
    (1, "UPDATE repos SET node_id = NULL WHERE node_id IN erased"),
    (1, "DELETE FROM nodes WHERE id IN erased"),
    (
        4,
        "INSERT OR IGNORE INTO canvases (id, name, created_at, deleted_at)
         SELECT :keeper, '', created_at, created_at FROM turns WHERE id IN shared LIMIT 1",
    ),
    (
        4,
        "INSERT INTO nodes (id, canvas_id, kind, x, y, created_at, deleted_at)
         SELECT id, id, 'chat', 0, 0, created_at, deleted_at FROM canvases WHERE id = :keeper",
    ),
    (4, "INSERT INTO chats (node_id) SELECT id FROM nodes WHERE id = :keeper"),
];

impl Store {
    /// The backups go first: if one cannot be changed, the thing is still there to be erased again.
    pub fn erase(&self, what: Erasure) -> Result<()> {
        let backups = Backups::lock(&self.path)?;
        self.read(|tx| tx.ensure_erasable(what))?;
        let in_backups = backups.change_each(|backup| scrub(backup, |tx, format| tx.erase(what, format)));
        let erased = in_backups.and_then(|()| {
            // This process's other threads wait here, where no time limit runs out.
            let _turn = self.connection.lock();
            scrub(&self.path, |tx, format| tx.ensure_erasable(what).and_then(|()| tx.erase(what, format)))
        });
        erased.map_err(|error| diagnose(&self.path, error))
    }

    /// Takes out of the backups and the log each secret that has been removed, and a vault's lock that has been replaced.
    pub fn erase_removed_secrets(&self) -> Result<()> {
        let backups = Backups::lock(&self.path)?;
        let (kept, lock) = self.read(|tx| {
            let kept: Vec<_> = tx.secrets()?.iter().map(|secret| secret.id).collect();
            let lock: Option<String> =
                tx.first("SELECT value FROM settings WHERE key = 'vault'", [], |row| row.get(0))?;
            Ok((kept, lock))
        })?;
        let erase = |backup: &Path| {
            change(&mut connect(backup)?, |tx, format| {
                if format >= 2 {
                    tx.run("DELETE FROM secrets WHERE id NOT IN (SELECT value FROM json_each(?))", [Encoded(&kept)])?;
                }
                tx.run("DELETE FROM settings WHERE key = 'vault' AND value IS NOT ?", [&lock])
            })
        };
        let erased = backups.change_each(erase).and_then(|()| empty_log(&self.connection.lock()));
        erased.map_err(|error| diagnose(&self.path, error))
    }
}

impl Tx<'_> {
    fn ensure_erasable(&self, what: Erasure) -> Result<()> {
        let is_deleted = |table: &str, id: String| {
            let sql = format!("SELECT deleted_at IS NOT NULL FROM {table} WHERE id = ? AND id != '{KEEPER}'");
            self.first(&sql, [id], |row| row.get(0))
        };
        let (is_deleted, name) = match what {
            Erasure::Node(id) => (is_deleted("nodes", id.to_string())?, "chat or note"),
            Erasure::Canvas(id) => (is_deleted("canvases", id.to_string())?, "canvas"),
            Erasure::Ledger => return Ok(()),
        };
        match is_deleted.ok_or_else(|| gone(name))? {
            true => Ok(()),
            false => Err(Error::new(Code::InvalidInput, format!("That {name} is in use.")).hint("Delete it first.")),
        }
    }

    fn erase(&self, what: Erasure, format: u32) -> Result<()> {
        match what {
            Erasure::Node(node) => self.erase_nodes("id", &node.to_string(), format),
            Erasure::Canvas(canvas) => {
                if format >= 5 {
                    self.run("DELETE FROM steps WHERE canvas_id = ?", [Encoded(canvas)])?;
                }
                self.erase_nodes("canvas_id", &canvas.to_string(), format)?;
                self.run("DELETE FROM canvases WHERE id = ?", [Encoded(canvas)])
            }
            Erasure::Ledger if format >= 6 => self.erase_ledger(),
            Erasure::Ledger => Ok(()),
        }
    }

    /// The keeper is erased with them and made anew, so it lets go of the turns that only they still shared.
    fn erase_nodes(&self, column: &str, id: &str, format: u32) -> Result<()> {
        self.run("CREATE TEMP TABLE erased (id TEXT PRIMARY KEY)", [])?;
        self.run(&format!("INSERT INTO erased SELECT id FROM nodes WHERE {column} = ? UNION SELECT ?"), [id, KEEPER])?;
        let mut statements = ERASE_NODES.iter().filter(|(since, _)| format >= *since);
        statements.try_for_each(|(_, sql)| match sql.contains(":keeper") {
            true => self.run(sql, [KEEPER]),
            false => self.run(sql, []),
        })
    }
}

/// Changes a database, and then writes it anew: a row that has moved between pages may have left a copy behind.
fn scrub(database: &Path, work: impl FnOnce(&Tx<'_>, u32) -> Result<()>) -> Result<()> {
    let mut connection = connect(database)?;
    change(&mut connection, work)?;
    let rewritten = connection.execute_batch("VACUUM").map_err(failure);
    rewritten.and(empty_log(&connection))
}

/// `work` is given the database's format.
fn change(connection: &mut Connection, work: impl FnOnce(&Tx<'_>, u32) -> Result<()>) -> Result<()> {
    connection.pragma_update(None, "foreign_keys", true).map_err(failure)?;
    connection.pragma_update(None, "secure_delete", true).map_err(failure)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failure)?;
    // Chats and turns refer to each other, so neither could go first.
    transaction.pragma_update(None, "defer_foreign_keys", true).map_err(failure)?;
    match format_of(&transaction)? {
        0 => return Err(crate::damage::damaged("it is empty")),
        format => work(&Tx(&transaction), format)?,
    }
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
