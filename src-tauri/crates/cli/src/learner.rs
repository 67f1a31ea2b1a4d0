//! `lectern learner`.

use std::io;

use clap::Subcommand;
use jiff::Timestamp;
use lectern_app::{App, Input};
use lectern_types::{Result, counted};
use serde_json::json;

use crate::backups::warn_of_remains;
use crate::output::Output;

#[derive(Subcommand)]
pub enum LearnerCommand {
    /// Add a ledger's nodes, edges and events: all of them or none, and none twice
    Import {
        /// A JSON file, or - for standard input
        file: String,
    },
    /// Print the ledger as JSON
    Export,
    /// Print the block that tells a model what the student knows; nothing for an empty graph
    Context {
        /// Leave out what happened after this time, such as 2026-02-01T10:00:00Z
        #[arg(long, value_name = "TIME")]
        as_of: Option<Timestamp>,
        /// Add the nodes that match a question, as a chat does
        #[arg(long)]
        question: Option<String>,
        /// The most tokens that the block may take [default: no limit]
        #[arg(long, value_name = "N", value_parser = crate::values::tokens)]
        budget: Option<usize>,
    },
    /// Delete the ledger for good
    Erase {
        /// Confirm it
        #[arg(long, required = true)]
        yes: bool,
    },
}

pub fn run(app: &App, command: LearnerCommand, output: Output) -> Result<()> {
    match command {
        LearnerCommand::Import { file } => {
            let added = if file == "-" {
                app.learner.import_ledger_bytes(&Input::Ledger.read(io::stdin())?)?
            } else {
                app.learner.import_ledger(file)?
            };
            output.result(&added, || {
                let [nodes, edges, events] = [(added.nodes, "node"), (added.edges, "edge"), (added.events, "event")]
                    .map(|(number, noun)| counted(number, noun));
                let with =
                    (added.corrections > 0).then(|| format!(", with {}", counted(added.corrections, "correction")));
                format!("Added {nodes}, {edges} and {events}{}.", with.unwrap_or_default())
            })
        }
        LearnerCommand::Export => Output { json: true }.result(&app.learner.ledger()?, String::new),
        LearnerCommand::Context { as_of, question, budget } => {
            let text = app.learner.learner_context(as_of, question.as_deref().unwrap_or_default(), budget)?;
            output.result(&json!({ "text": text }), || text.clone())
        }
        LearnerCommand::Erase { .. } => {
            warn_of_remains(&app.learner.erase_ledger()?);
            output.result(&json!({ "erased": true }), || "Erased the ledger.".to_owned())
        }
    }
}
