//! reStructuredText, with Sphinx's roles and directives.
//!
//! It is read here, since `rst_parser` knows no tables and gives no positions.

mod definitions;
mod directive;
mod drawn_table;
mod inline;
mod markers;
mod table;

use self::definitions::Definitions;
use super::flow::{Flow, Gap};
use super::limits::{Allowance, MAX_DEPTH};
use super::lines::{self, Line, count_while};
use crate::{Style, Tree};

pub fn read(text: &str) -> Tree {
    let mut lines = lines::split(text);
    let mut reader = Reader {
        flow: Flow::default(),
        definitions: Definitions::of(&lines),
        allowance: Allowance::of(text),
        adornments: Vec::new(),
        nesting: 0,
    };
    reader.blocks(&mut lines);
    reader.flow.finish()
}

struct Reader {
    flow: Flow,
    definitions: Definitions,
    allowance: Allowance,
    /// A section's level is the order in which its kind of underline first appeared.
    adornments: Vec<markers::Adornment>,
    nesting: usize,
}

impl Reader {
    /// The first paragraph goes on with the open text, which may be its label.
    fn blocks(&mut self, lines: &mut [Line]) {
        if self.nesting >= MAX_DEPTH {
            return self.paragraph(lines);
        }
        self.nesting += 1;
        let mut at = 0;
        while at < lines.len() {
            at += if lines[at].is_blank() { 1 } else { self.block(&mut lines[at..]) };
        }
        self.nesting -= 1;
    }

    /// Reads the block that `lines` begin with, and says how many it took.
    fn block(&mut self, lines: &mut [Line]) -> usize {
        let first = lines[0];
        if let Some(taken) = self.drawn_table(lines) {
            taken
        } else if let Some((adornment, title, taken)) = markers::section(lines) {
            self.heading(adornment, title);
            taken
        } else if first.repeated_mark().is_some() && first.text.len() >= 4 {
            1
        } else if first.text == ".." || first.text.starts_with(".. ") || first.text.starts_with("__ ") {
            let taken = indented(lines);
            self.explicit(&mut lines[..taken]);
            taken
        } else if let Some(marker) = markers::bullet(first.text).or_else(|| markers::enumerator(lines)) {
            self.item(lines, marker)
        } else if let Some((name, marker)) = markers::field(first.text) {
            self.flow.end_paragraph();
            self.label(Line { text: name, ..first });
            self.body(lines, marker)
        } else if markers::is_line_block(first.text) {
            self.line_block(lines)
        } else if first.text.starts_with(">>> ") {
            let taken = count_while(lines, |line| !line.is_blank());
            self.flow.code_lines(&lines[..taken]);
            taken
        } else {
            self.prose(lines)
        }
    }

    fn heading(&mut self, adornment: markers::Adornment, title: Line) {
        let known = self.adornments.iter().position(|known| *known == adornment);
        let level = known.unwrap_or(self.adornments.len()) + 1;
        self.adornments.extend(known.is_none().then_some(adornment));
        self.flow.end_paragraph();
        self.inline(&lines::join(&[title]));
        self.flow.end_heading(level);
    }

    fn item(&mut self, lines: &mut [Line], marker: usize) -> usize {
        let (depth, first) = (self.flow.depth(), lines[0]);
        self.flow.set_depth(depth + 1);
        self.flow.begin_item();
        // In a cell, `3. März` is more often a date than a list.
        if self.flow.in_cell() && first.text.starts_with(char::is_alphanumeric) {
            self.flow.write(&first.text[..marker], first.number);
            self.flow.gap(Gap::Space);
        }
        let taken = self.body(lines, marker);
        self.flow.set_depth(depth);
        taken
    }

    /// Reads what follows a marker, with the lines that are indented below it.
    fn body(&mut self, lines: &mut [Line], marker: usize) -> usize {
        let taken = indented(lines);
        skip_marker(&mut lines[..taken], marker);
        self.blocks(&mut lines[..taken]);
        self.flow.end_paragraph();
        taken
    }

    fn label(&mut self, label: Line) {
        self.flow.open_style(Style::Bold);
        self.inline(&lines::join(&[label]));
        self.flow.close_style();
        self.flow.end_label(label.number);
    }

    fn line_block(&mut self, lines: &mut [Line]) -> usize {
        let mut at = 0;
        while lines.get(at).is_some_and(|line| markers::is_line_block(line.text)) {
            let indent = lines[at].indent;
            let end = at + 1 + count_while(&lines[at + 1..], |line| !line.is_blank() && line.indent > indent);
            lines[at] = lines[at].after(1);
            self.inline(&lines::join(&lines[at..end]));
            self.flow.gap(Gap::Break);
            at = end;
        }
        self.flow.end_paragraph();
        at
    }

    /// A paragraph with the literal block that it announces, or a term with its definition.
    fn prose(&mut self, lines: &mut [Line]) -> usize {
        let first = lines[0];
        let length = count_while(lines, |line| !line.is_blank() && line.indent == first.indent);
        let last = lines[length - 1].text;
        let below = length - 1 + indented(&lines[length - 1..]);
        if let Some(words) = last.strip_suffix("::") {
            let shows_colon = words.ends_with(|last: char| !last.is_whitespace());
            lines[length - 1].text = if shows_colon { &last[..last.len() - 1] } else { words };
            self.paragraph(&lines[..length]);
            self.flow.code_lines(&lines[length..below]);
            return below;
        }
        if length == 1 && below > 1 && !lines[1].is_blank() {
            let depth = self.flow.depth();
            self.flow.set_depth(depth + 1);
            self.flow.begin_item();
            self.label(first);
            self.blocks(&mut lines[1..below]);
            self.flow.set_depth(depth);
            return below;
        }
        self.paragraph(&lines[..length]);
        // A quotation is read here, so that its lines are not searched again for each paragraph in it.
        self.blocks(&mut lines[length..below]);
        below
    }

    fn paragraph(&mut self, lines: &[Line]) {
        if !lines.is_empty() {
            self.inline(&lines::join(lines));
            self.flow.end_paragraph();
        }
    }
}

/// Counts the first line and those that are indented below it, without blank ones at the end.
fn indented(lines: &[Line]) -> usize {
    let below = count_while(&lines[1..], |line| line.is_blank() || line.indent > lines[0].indent);
    lines[..=below].iter().rposition(|line| !line.is_blank()).map_or(1, |last| last + 1)
}

/// Takes the marker off the first line, which then counts as no further in than the lines below it.
fn skip_marker(lines: &mut [Line], marker: usize) {
    let first = lines[0].after(marker);
    let below = lines[1..].iter().filter(|line| !line.is_blank()).map(|line| line.indent);
    lines[0] = Line { indent: below.fold(first.indent, usize::min), ..first };
}
