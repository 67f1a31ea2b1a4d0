//! What a format's reader writes its blocks with.

use crate::{Block, Cell, Span, Style, Text};

#[derive(Default)]
pub struct Builder {
    blocks: Vec<Block>,
    text: Text,
    /// Each with the byte at which it began.
    styles: Vec<(usize, Style)>,
}

impl Builder {
    /// Adds words to the open text.
    pub fn write(&mut self, words: &str, line: usize) {
        if self.text.plain.is_empty() && words.trim().is_empty() {
            return;
        }
        if self.text.lines.last().is_none_or(|&(_, last)| last != line) {
            self.text.lines.push((self.text.plain.len(), line));
        }
        self.text.plain.push_str(words);
    }

    /// A style stays open from one block to the next.
    pub fn open_style(&mut self, style: Style) {
        self.styles.push((self.text.plain.len(), style));
    }

    pub fn close_style(&mut self) {
        let end = self.text.plain.len();
        self.text.spans.extend(self.styles.pop().map(|(start, style)| Span { bytes: start..end, style }));
    }

    /// Closes the innermost style of this kind, whatever has been opened since.
    pub(crate) fn close_style_like(&mut self, like: &Style) {
        let kind = std::mem::discriminant(like);
        if let Some(at) = self.styles.iter().rposition(|(_, style)| std::mem::discriminant(style) == kind) {
            self.styles[at..].rotate_left(1);
            self.close_style();
        }
    }

    /// Ends the open text, and hands it over.
    pub fn take_text(&mut self) -> Text {
        let mut text = std::mem::take(&mut self.text);
        let end = text.plain.len();
        for (start, style) in &mut self.styles {
            let bytes = std::mem::take(start)..end;
            text.spans.extend((!bytes.is_empty()).then(|| Span { bytes, style: style.clone() }));
        }
        text
    }

    /// Makes a block of the open text, unless that is empty.
    pub fn end_block(&mut self, block: impl FnOnce(Text) -> Block) {
        let text = self.take_text();
        if !text.plain.is_empty() || !text.spans.is_empty() {
            self.blocks.push(block(text));
        }
    }

    pub fn add_table(&mut self, rows: Vec<Vec<Cell>>) {
        self.blocks.push(Block::Table(rows));
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.end_block(|text| Block::Paragraph(0, text));
        self.blocks
    }
}
