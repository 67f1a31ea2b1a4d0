//! A chat's thread as Markdown, with its secrets masked.

use std::ops::Range;
use std::path::Path;

use lectern_store::TurnRow;
use lectern_text::{masked, secrets_in};
use lectern_types::{NodeId, Part, Result, TurnStatus};

use super::Chats;
use super::branches::quoted;
use super::editing::{UNTITLED, title};
use crate::exports::write_export;

/// How many characters of a secret are too many to show.
const TELLING_START: usize = 6;

impl Chats {
    /// Every answer of a comparison is there. Other versions and the files that were sent are not.
    pub fn export_chat(&self, chat: NodeId) -> Result<String> {
        let outline = self.outline(chat)?;
        self.base.read(|tx| {
            let row = tx.chat(chat)?;
            let thread = tx.thread(row.head)?;
            let title = Some(title(tx, &row)).filter(|title| !holds_secret(title, &thread));
            let mut paragraphs = vec![format!("# {}", title.map_or_else(|| UNTITLED.to_owned(), masked))];
            if !row.instructions.is_empty() {
                paragraphs.extend(["## Instructions".to_owned(), quoted(&masked(row.instructions))]);
            }
            for place in &outline {
                paragraphs.extend(["## You".to_owned(), quoted(&masked(tx.turn(place.turn)?.draft.text))]);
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
        write_export(Path::new(&path), &self.export_chat(chat)?)
    }

    fn exported_answer(&self, turn: &TurnRow) -> Vec<String> {
        let parts = turn.parts.iter().filter_map(|part| match part {
            Part::Text { text } => Some(closed(text.trim())).filter(|text| !text.is_empty()),
            Part::ToolResult { result } => Some(format!("*{}*", result.label)),
            _ => None,
        });
        let ending = match self.status(turn) {
            TurnStatus::Done => None,
            TurnStatus::AwaitingAnswer => Some("No answer has been pasted yet."),
            TurnStatus::Failed => Some(turn.error.as_ref().map_or("This answer failed.", |error| &error.message)),
            _ => Some("This answer is unfinished."),
        };
        parts.chain(ending.map(|ending| format!("*{ending}*"))).map(masked).collect()
    }
}

/// Whether a title holds the start of a secret in one of the messages. One that was cut from a message unmasked may
/// hold too little of the secret, or of its name, for it to be known there.
pub(crate) fn holds_secret(title: &str, thread: &[TurnRow]) -> bool {
    thread.iter().map(|turn| &turn.draft.text).any(|message| {
        let start = |place: Range<usize>| message[place].chars().take(TELLING_START).collect::<String>();
        secrets_in(message).into_iter().any(|secret| title.contains(&start(secret.place)))
    })
}

/// An answer that broke off inside a code block must not turn the rest of the export into code.
fn closed(text: &str) -> String {
    let mut open: Option<&str> = None;
    for line in text.lines().map(str::trim) {
        let Some(mark) = ['`', '~'].into_iter().find(|&mark| line.starts_with(mark)) else { continue };
        let (marks, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
        open = match open {
            None if marks.len() >= 3 && (mark == '~' || !rest.contains('`')) => Some(marks),
            Some(opening) if rest.is_empty() && marks.starts_with(opening) => None,
            unchanged => unchanged,
        };
    }
    open.map_or_else(|| text.to_owned(), |marks| format!("{text}\n{marks}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_open_code_block_is_closed_with_its_own_fence() {
        for (text, added) in [
            ("```go\nx", "\n```"),
            ("~~~go\nx", "\n~~~"),
            ("````md\n```go\nx\n```", "\n````"),
            ("~~~\n```\n~~~~", ""),
            ("```inline``` and\n`more`\n~~struck~~", ""),
        ] {
            assert_eq!(closed(text), format!("{text}{added}"));
        }
    }
}
