//! Makes blocks of what Markdown and HTML open and close, which a page may mix in any way.

mod tables;

use self::tables::OpenTable;
pub(crate) use self::tables::{TableKind, cell_text};
use crate::{Block, Builder, Style, Text, WRAP};

/// In bytes. A longer address holds a file's data.
const LONGEST_ADDRESS: usize = 2000;
/// White space between words, from the weakest to the strongest.
const GAPS: [char; 3] = [' ', WRAP, '\n'];

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Paragraph,
    Heading(usize),
    Code,
    /// HTML's `<pre>` around what may be prose.
    Preformatted,
}

#[derive(Default)]
pub(crate) struct Writer {
    builder: Builder,
    blocks: Vec<Block>,
    tables: Vec<OpenTable>,
    pub shape: Shape,
    /// How many lists are open.
    pub depth: usize,
    /// The next paragraph is the first of an item.
    pub opens_item: bool,
    /// The next words are a definition, which is written as kramdown's source has it.
    pub opens_definition: bool,
    /// How many open elements hide what they hold.
    pub hidden: usize,
    /// How often bold, code and struck are open.
    styles: [usize; 3],
    /// The white space that is owed before the next words.
    gap: Option<char>,
    /// The open text ends in a word.
    in_words: bool,
    line: usize,
}

impl Writer {
    /// Adds words from one line. Outside code, a run of white space counts once.
    pub fn write(&mut self, words: &str, line: usize) {
        if self.hidden > 0 {
            return;
        }
        if matches!(self.shape, Shape::Code | Shape::Preformatted) {
            self.line = line;
            return self.builder.write(words, line);
        }
        for part in words.split_inclusive(char::is_whitespace) {
            let word = part.trim_end();
            if !word.is_empty() {
                self.begin_words(line);
                self.builder.write(word, line);
                self.in_words = true;
            }
            if word.len() < part.len() {
                self.add_gap(if part.ends_with('\n') { WRAP } else { ' ' });
            }
        }
    }

    pub fn add_gap(&mut self, gap: char) {
        let strength = |gap: &char| GAPS.iter().position(|known| known == gap);
        if self.hidden == 0 {
            self.gap = self.gap.into_iter().chain([gap]).max_by_key(strength);
        }
    }

    /// Two in a row end a paragraph.
    pub fn break_line(&mut self) {
        match self.shape {
            Shape::Code | Shape::Preformatted => self.write("\n", self.line),
            Shape::Paragraph if self.gap == Some('\n') => self.end_block(),
            _ => self.add_gap('\n'),
        }
    }

    fn begin_words(&mut self, line: usize) {
        if let Some(gap) = self.gap.take().filter(|&gap| self.in_words || gap != ' ') {
            self.builder.write(gap.encode_utf8(&mut [0; 4]), self.line);
        }
        if std::mem::take(&mut self.opens_definition) {
            self.builder.write(": ", line);
        }
        self.in_words = false;
        self.line = line;
    }

    fn count_of(&mut self, style: &Style) -> Option<&mut usize> {
        let place = [Style::Bold, Style::Code, Style::Struck].iter().position(|known| known == style)?;
        self.styles.get_mut(place)
    }

    /// A link or picture ends the one before it.
    pub fn open_style(&mut self, mut style: Style, line: usize) {
        let is_hidden = self.hidden > 0;
        match self.count_of(&style) {
            Some(count) => {
                *count += 1;
                if *count > 1 {
                    return;
                }
            }
            None if is_hidden => return,
            None => self.builder.close_style_like(&style),
        }
        if let Style::Link(address) | Style::Picture(address) = &mut style
            && address.len() > LONGEST_ADDRESS
        {
            address.clear();
        }
        self.begin_words(line);
        self.builder.open_style(style);
    }

    pub fn close_style(&mut self, style: &Style) {
        if let Some(count) = self.count_of(style) {
            *count = count.saturating_sub(1);
            if *count > 0 {
                return;
            }
        }
        self.builder.close_style_like(style);
    }

    pub fn add_picture(&mut self, source: &str, description: &str, line: usize) {
        self.open_style(Style::Picture(source.to_owned()), line);
        self.write(description.trim(), line);
        self.close_style(&Style::Picture(String::new()));
    }

    /// Ends the open block, and gives the next one a shape.
    pub fn begin(&mut self, shape: Shape) {
        self.end_block();
        self.shape = shape;
    }

    pub fn end_block(&mut self) {
        let mut text = self.builder.take_text();
        (self.gap, self.in_words) = (None, false);
        let has_address = |style: &Style| matches!(style, Style::Link(_) | Style::Picture(_));
        text.spans.retain(|span| !span.bytes.is_empty() || has_address(&span.style));
        if text.is_empty() {
            return;
        }
        if text.lines.is_empty() {
            text.lines.push((0, self.line));
        }
        // A link around many blocks is the first one's.
        if text.links().next().is_some() || text.pictures().next().is_some() {
            self.builder = self.builder_without_addresses();
        }
        let opens_item = std::mem::take(&mut self.opens_item);
        match self.shape {
            Shape::Heading(level) => self.add(Block::Heading(level, text)),
            Shape::Code => self.add(Block::Code(text)),
            Shape::Preformatted => {
                crate::html::preformatted::blocks(text).into_iter().for_each(|block| self.add(block))
            }
            Shape::Paragraph => self.add(paragraph(text, self.depth, opens_item)),
        }
    }

    fn builder_without_addresses(&self) -> Builder {
        let mut builder = Builder::default();
        let styles = [Style::Bold, Style::Code, Style::Struck].into_iter().zip(self.styles);
        styles.filter(|&(_, count)| count > 0).for_each(|(style, _)| builder.open_style(style));
        builder
    }

    fn add(&mut self, block: Block) {
        self.tables.last_mut().map_or(&mut self.blocks, OpenTable::blocks).push(block);
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.end_block();
        while !self.tables.is_empty() {
            self.close_table();
        }
        self.blocks
    }
}

fn paragraph(text: Text, depth: usize, opens_item: bool) -> Block {
    match tables::unruled_rows(&text) {
        Some(rows) => Block::Table(rows),
        None if opens_item => Block::Item(depth.max(1), text),
        None => Block::Paragraph(depth, text),
    }
}
