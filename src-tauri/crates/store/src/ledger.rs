//! The learner's ledger.

use jiff::Timestamp;
use lectern_learner::{Correction, Edge, Event, Ledger, Node};
use lectern_types::Result;
use rusqlite::params;

use crate::Tx;
use crate::columns::{Encoded, decoded};

impl Tx<'_> {
    pub fn ledger(&self) -> Result<Ledger> {
        Ok(Ledger {
            nodes: self.all("SELECT * FROM learner_nodes ORDER BY entry", [], |row| {
                Ok(Node {
                    id: row.get("id")?,
                    statement: row.get("statement")?,
                    kind: decoded(row, "kind")?,
                    course: row.get("course")?,
                    source: decoded(row, "source")?,
                    added: decoded(row, "added")?,
                })
            })?,
            edges: self.all("SELECT * FROM learner_edges ORDER BY entry", [], |row| {
                Ok(Edge { from: row.get("from_id")?, to: row.get("to_id")?, r#type: decoded(row, "type")? })
            })?,
            events: self.all("SELECT * FROM learner_events ORDER BY entry", [], |row| {
                Ok(Event {
                    node: row.get("node_id")?,
                    kind: decoded(row, "kind")?,
                    at: decoded(row, "at")?,
                    via: decoded(row, "via")?,
                    chat: decoded(row, "chat_id")?,
                    question: row.get("question")?,
                    answer: row.get("answer")?,
                })
            })?,
            corrections: self.all("SELECT * FROM learner_corrections ORDER BY entry", [], |row| {
                Ok(Correction { node: row.get("node_id")?, at: decoded(row, "at")?, change: decoded(row, "change")? })
            })?,
        })
    }

    /// A node's id must be new. Any other entry that is there already is passed over.
    pub fn append_to_ledger(&self, more: &Ledger) -> Result<()> {
        for Node { id, statement, kind, course, source, added } in &more.nodes {
            self.run(
                "INSERT INTO learner_nodes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                params![id, statement, Encoded(kind), course, Encoded(source), Encoded(added)],
            )?;
        }
        for Edge { from, to, r#type } in &more.edges {
            let sql = "INSERT INTO learner_edges VALUES (NULL, ?, ?, ?) ON CONFLICT DO NOTHING";
            self.run(sql, params![from, to, Encoded(r#type)])?;
        }
        for Event { node, kind, at, via, chat, question, answer } in &more.events {
            self.run(
                "INSERT INTO learner_events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                params![node, Encoded(kind), Encoded(at), Encoded(via), Encoded(chat), question, answer],
            )?;
        }
        for Correction { node, at, change } in &more.corrections {
            let sql = "INSERT INTO learner_corrections VALUES (NULL, ?, ?, ?) ON CONFLICT DO NOTHING";
            self.run(sql, params![node, Encoded(at), Encoded(change)])?;
        }
        self.restamp_ledger()
    }

    /// The time of the correction that was entered last, whether or not it still stands.
    pub fn last_corrected(&self) -> Result<Option<Timestamp>> {
        self.first("SELECT at FROM learner_corrections ORDER BY entry DESC LIMIT 1", [], |row| decoded(row, "at"))
    }

    /// The quizzes go too, since they hold answers.
    pub(crate) fn erase_ledger(&self) -> Result<()> {
        for table in ["quizzes", "learner_corrections", "learner_events", "learner_edges", "learner_nodes"] {
            self.run(&format!("DELETE FROM {table}"), [])?;
        }
        self.restamp_ledger()
    }

    /// Differs after every change to the ledger.
    pub fn ledger_stamp(&self) -> Result<i64> {
        Ok(self.first("SELECT stamp FROM learner_stamp", [], |row| row.get(0))?.unwrap_or_default())
    }

    fn restamp_ledger(&self) -> Result<()> {
        self.run("UPDATE learner_stamp SET stamp = random()", [])
    }
}
