//! The learner's ledger.

use jiff::Timestamp;
use lectern_learner::{Correction, Edge, Event, Ledger, Node};
use lectern_types::Result;

use crate::Tx;
use crate::columns::{Columns, columns, decoded};

columns!(Node {
    plain: id, statement, course;
    encoded: kind, source, added;
});

columns!(Edge {
    plain: from = "from_id", to = "to_id";
    encoded: r#type = "type";
});

columns!(Event {
    plain: node = "node_id", question, answer;
    encoded: kind, at, via, chat = "chat_id";
});

columns!(Correction {
    plain: node = "node_id";
    encoded: at, change;
});

impl Tx<'_> {
    pub fn ledger(&self) -> Result<Ledger> {
        Ok(Ledger {
            nodes: self.all("SELECT * FROM learner_nodes ORDER BY entry", [], Node::read)?,
            edges: self.all("SELECT * FROM learner_edges ORDER BY entry", [], Edge::read)?,
            events: self.all("SELECT * FROM learner_events ORDER BY entry", [], Event::read)?,
            corrections: self.all("SELECT * FROM learner_corrections ORDER BY entry", [], Correction::read)?,
        })
    }

    /// A node's id must be new. Any other entry that is there already is passed over.
    pub fn append_to_ledger(&self, more: &Ledger) -> Result<()> {
        let skip = "ON CONFLICT DO NOTHING";
        more.nodes.iter().try_for_each(|node| self.insert("learner_nodes", node.values(), ""))?;
        more.edges.iter().try_for_each(|edge| self.insert("learner_edges", edge.values(), skip))?;
        more.events.iter().try_for_each(|event| self.insert("learner_events", event.values(), skip))?;
        more.corrections
            .iter()
            .try_for_each(|correction| self.insert("learner_corrections", correction.values(), skip))?;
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
