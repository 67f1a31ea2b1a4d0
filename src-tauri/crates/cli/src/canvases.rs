//! `lectern canvas`.

use std::path::PathBuf;

use clap::Subcommand;
use lectern_app::App;
use lectern_types::{Result, counted};

use crate::output::{Output, warning};

#[derive(Subcommand)]
pub enum CanvasCommand {
    /// List the window's canvases
    List,
    /// Write a canvas as a JSON Canvas file, with no secrets
    Export { name: String, file: PathBuf },
    /// Make a new canvas from a JSON Canvas file; pulls nothing
    Import { file: PathBuf },
}

pub fn run(app: &App, command: CanvasCommand, output: Output) -> Result<()> {
    match command {
        CanvasCommand::List => {
            let canvases = app.canvases()?;
            output.result(&canvases, || canvases.iter().flat_map(|canvas| [canvas.name.as_str(), "\n"]).collect())
        }
        CanvasCommand::Export { name, file } => {
            let exported = app.export_canvas(app.canvas_named(&name)?.id, file.clone())?;
            if exported.masked > 0 {
                warning(&format!("Masked {}.", counted(exported.masked, "secret")));
            }
            output.result(&exported, || format!("Wrote {} to {}.", counted(exported.nodes, "node"), file.display()))
        }
        CanvasCommand::Import { file } => {
            let imported = app.import_canvas(file)?;
            imported.warnings.iter().for_each(|text| warning(text));
            output.result(&imported, || {
                let nodes = counted(imported.repos + imported.chats + imported.notes, "node");
                format!("Imported {nodes} and {} as {}.", counted(imported.edges, "connection"), imported.canvas.name)
            })
        }
    }
}
