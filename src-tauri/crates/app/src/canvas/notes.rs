//! Adding and editing notes.

use lectern_store::{NodeKind, NodeRow, NoteRow, Tx};
use lectern_types::{CanvasId, Code, Error, NodeId, Result, grouped};

use super::{Canvases, Note, NoteEdit};
use crate::nodes::{Change, Placement, Point, new_node, note_title, record_added};

const NEW_SIZE: (f64, f64) = (256.0, 160.0);
const SMALLEST_SIZE: (f64, f64) = (128.0, 48.0);
const LARGEST_SIDE: f64 = 4096.0;
const LONGEST_TEXT: usize = 200_000;

impl Canvases {
    pub fn add_note_node(&self, at: Point, text: String) -> Result<NodeId> {
        self.repos.change(|tx| {
            let node = self.new_note_node(tx, tx.open_canvas()?.id, at, &text)?.node;
            record_added(tx, "Add note", &[node], self.base.now()).map(|()| node)
        })
    }

    pub fn edit_note(&self, note: NodeId, edit: NoteEdit) -> Result<()> {
        self.repos.change(|tx| {
            let from = tx.note(note)?;
            let mut to = from.clone();
            let mut changes = Vec::new();
            let label = match edit {
                NoteEdit::Text(text) => {
                    to.text = checked_text(&text)?;
                    "Edit note"
                }
                NoteEdit::Color(Some(color)) if !is_color(&color) => {
                    return Err(Error::invalid(format!("{color} is not a colour."))
                        .hint("Give a number from 1 to 6, or #rrggbb."));
                }
                NoteEdit::Color(color) => {
                    to.color = color;
                    "Colour note"
                }
                NoteEdit::Frame { x, y, width, height } => {
                    resize(&mut to, width, height);
                    changes.push(Change::Place { from: (&tx.node(note)?).into(), to: Placement { id: note, x, y } });
                    "Resize note"
                }
            };
            changes.push(Change::Note { from, to });
            self.perform(tx, label, changes)
        })
    }

    pub(super) fn new_note_node(&self, tx: &Tx<'_>, canvas: CanvasId, at: Point, text: &str) -> Result<NoteRow> {
        let node = new_node(tx, canvas, NodeKind::Note, at, self.base.now())?;
        let note = NoteRow { node, text: checked_text(text)?, color: None, width: NEW_SIZE.0, height: NEW_SIZE.1 };
        tx.save_note(&note).map(|()| note)
    }
}

pub(crate) fn note_view(tx: &Tx<'_>, node: &NodeRow) -> Result<Note> {
    let NoteRow { text, color, width, height, .. } = tx.note(node.id)?;
    Ok(Note { node: node.into(), title: note_title(&text), text, color, width, height })
}

pub(super) fn resize(note: &mut NoteRow, width: f64, height: f64) {
    note.width = width.clamp(SMALLEST_SIZE.0, LARGEST_SIDE);
    note.height = height.clamp(SMALLEST_SIZE.1, LARGEST_SIDE);
}

pub(super) fn is_color(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some(hex) => matches!(hex.len(), 3 | 6) && hex.chars().all(|c| c.is_ascii_hexdigit()),
        None => matches!(text.as_bytes(), [b'1'..=b'6']),
    }
}

fn checked_text(text: &str) -> Result<String> {
    if text.chars().count() > LONGEST_TEXT {
        let message = format!("A note can hold at most {} characters.", grouped(LONGEST_TEXT));
        return Err(Error::new(Code::TooLarge, message).hint("Save longer text as a file, and add its folder."));
    }
    Ok(text.replace("\r\n", "\n"))
}
