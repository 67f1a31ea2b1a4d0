//! Importing, exporting and erasing the ledger.

use std::fs;
use std::path::Path;

use lectern_learner::{Ledger, additions, parse};
use lectern_types::{Code, Error, Result};

use super::{Imported, Learner};
use crate::backups::Erased;
use crate::base::Changed;
use crate::exports::write_json;
use crate::input::Input;

impl Learner {
    pub fn import_ledger(&self, path: String) -> Result<Imported> {
        let path = self.base.environment.current_folder.join(path);
        let file = fs::File::open(&path)
            .map_err(|cause| Error { code: Code::FileNotFound, ..Error::io("read", &path, cause) })?;
        self.import_ledger_bytes(&Input::Ledger.read(file)?)
    }

    /// All or nothing. What the ledger holds already is not added again.
    pub fn import_ledger_bytes(&self, bytes: &[u8]) -> Result<Imported> {
        let text = lectern_text::decode(bytes)
            .ok_or_else(|| Error::invalid("Nothing was imported, because the file is not text."))?;
        Input::Ledger.check_json(&text)?;
        let file = parse(&text)?;
        self.change(|tx| {
            let new = additions(&tx.ledger()?, &file)?;
            tx.append_to_ledger(&new)?;
            let Ledger { nodes, edges, events, corrections } = &new;
            Ok(Imported {
                nodes: nodes.len(),
                edges: edges.len(),
                events: events.len(),
                corrections: corrections.len(),
            })
        })
    }

    pub fn ledger(&self) -> Result<Ledger> {
        self.base.read(|tx| tx.ledger())
    }

    pub fn export_ledger(&self, path: String) -> Result<()> {
        write_json(Path::new(&path), &self.ledger()?)
    }

    /// Deletes the ledger and the quizzes for good.
    pub fn erase_ledger(&self) -> Result<Erased> {
        self.base.store.erase(lectern_store::Erasure::Ledger)?;
        self.base.announce(Changed::Learning).map(|()| Erased::of(&self.base.store))
    }
}
