//! A chat's thread as Markdown.

use std::path::Path;

use lectern_store::TurnRow;
use lectern_types::{Error, NodeId, Part, Result, TurnStatus};

use crate::App;
use crate::branches::quoted;
use crate::chats::title;

impl App {
    /// Every answer of a comparison is there. Other versions and the files that were sent are not.
    pub fn export_chat(&self, chat: NodeId) -> Result<String> {
        let outline = self.outline(chat)?;
        self.store.read(|tx| {
            let row = tx.chat(chat)?;
            let mut paragraphs = vec![format!("# {}", title(tx, &row))];
            if !row.instructions.is_empty() {
                paragraphs.extend(["## Instructions".to_owned(), quoted(&row.instructions)]);
            }
            for place in &outline {
                paragraphs.extend(["## You".to_owned(), quoted(&tx.turn(place.turn)?.draft.text)]);
                for &column in &place.columns {
                    let model = tx.requests(column)?.pop().map(|request| request.model).unwrap_or_default();
                    paragraphs.push(format!("## {model}"));
                    paragraphs.extend(self.exported_answer(&tx.turn(column)?));
                }
            }
            Ok(paragraphs.join("\n\n") + "\n")
        })
    }

    pub fn export_chat_to(&self, chat: NodeId, path: String) -> Result<()> {
        std::fs::write(&path, self.export_chat(chat)?).map_err(|cause| Error::io("write", Path::new(&path), cause))
    }

    fn exported_answer(&self, turn: &TurnRow) -> Vec<String> {
        let parts = turn.parts.iter().filter_map(|part| match part {
            Part::Text { text } => Some(closed(text.trim())).filter(|text| !text.is_empty()),
            Part::ToolResult { result } => Some(format!("*{}*", result.label)),
            _ => None,
        });
        let ending = match self.status(turn) {
            TurnStatus::Done => None,
            TurnStatus::Failed => Some(turn.error.as_ref().map_or("This answer failed.", |error| &error.message)),
            _ => Some("This answer is unfinished."),
        };
        parts.chain(ending.map(|ending| format!("*{ending}*"))).collect()
    }
}

/// An answer that broke off inside a code block must not turn the rest of the export into code.
fn closed(text: &str) -> String {
    let mut open: Option<&str> = None;
    for line in text.lines().map(str::trim).filter(|line| line.starts_with("```")) {
        let marks = &line[..line.len() - line.trim_start_matches('`').len()];
        open = match open {
            None if !line[marks.len()..].contains('`') => Some(marks),
            Some(opening) if line == marks && marks.len() >= opening.len() => None,
            unchanged => unchanged,
        };
    }
    open.map_or_else(|| text.to_owned(), |marks| format!("{text}\n{marks}"))
}
