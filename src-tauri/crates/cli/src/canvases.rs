//! `lectern canvas`.

use std::path::PathBuf;

use clap::Subcommand;
use lectern_app::{App, Deleted};
use lectern_types::{Code, Error, Result, counted};
use serde_json::json;

use crate::backups::warn_of_remains;
use crate::output::{Output, table, warning};

#[derive(Subcommand)]
pub enum CanvasCommand {
    /// List the window's canvases
    List,
    /// Write a canvas as a JSON Canvas file, with no secrets
    Export { name: String, file: PathBuf },
    /// Make a new canvas from a JSON Canvas file; pulls nothing
    Import { file: PathBuf },
    /// List the canvases, chats and notes that were deleted, with their ids
    Deleted,
    /// Erase a deleted canvas, chat or note for good, with what it sent, from the backups too
    Erase {
        /// From `canvas deleted`
        id: String,
        /// Confirm it
        #[arg(long, required = true)]
        yes: bool,
    },
}

pub fn run(app: &App, command: CanvasCommand, output: Output) -> Result<()> {
    match command {
        CanvasCommand::List => {
            let canvases = app.canvas.canvases()?;
            output.result(&canvases, || canvases.iter().flat_map(|canvas| [canvas.name.as_str(), "\n"]).collect())
        }
        CanvasCommand::Export { name, file } => {
            let exported = app.canvas.export_canvas(app.canvas.canvas_named(&name)?.id, file.clone())?;
            if exported.masked > 0 {
                warning(&format!("Masked {}.", counted(exported.masked, "secret")));
            }
            output.result(&exported, || format!("Wrote {} to {}.", counted(exported.nodes, "node"), file.display()))
        }
        CanvasCommand::Import { file } => {
            let imported = app.canvas.import_canvas(file)?;
            imported.warnings.iter().for_each(|text| warning(text));
            output.result(&imported, || {
                let nodes = counted(imported.repos + imported.chats + imported.notes, "node");
                format!("Imported {nodes} and {} as {}.", counted(imported.edges, "connection"), imported.canvas.name)
            })
        }
        CanvasCommand::Deleted => {
            let rows: Vec<_> = app.canvas.deleted()?.iter().map(row).collect();
            let listed = rows
                .iter()
                .map(|[id, kind, at, name]| json!({ "id": id, "kind": kind, "deleted_at": at, "name": name }));
            output.result(&listed.collect::<Vec<_>>(), || table(rows))
        }
        CanvasCommand::Erase { id, .. } => {
            let deleted = app.canvas.deleted()?.into_iter().find(|deleted| row(deleted)[0] == id).ok_or_else(|| {
                Error::new(Code::NotFound, format!("Nothing that was deleted has the id {id}."))
                    .hint("See: lectern canvas deleted")
            })?;
            let erased = app.canvas.erase(deleted.canvas.id, deleted.chat.or(deleted.note))?;
            warn_of_remains(&erased);
            output.result(&erased, || format!("Erased {}.", deleted.name))
        }
    }
}

fn row(deleted: &Deleted) -> [String; 4] {
    let (id, kind) = match (deleted.chat, deleted.note) {
        (Some(chat), _) => (chat.to_string(), "chat"),
        (_, Some(note)) => (note.to_string(), "note"),
        _ => (deleted.canvas.id.to_string(), "canvas"),
    };
    [id, kind.to_owned(), deleted.at.clone(), deleted.name.clone()]
}
