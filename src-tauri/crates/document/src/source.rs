//! A text that has been rewritten, and still knows which line of the file each byte came from.

use std::ops::Range;

use crate::Text;

/// It has no spans.
#[derive(Default)]
pub(crate) struct Source(Text);

impl Source {
    pub fn new(text: &str, first_line: usize) -> Self {
        let mut source = Self::default();
        text.split_inclusive('\n').zip(first_line..).for_each(|(text, line)| source.push(text, line));
        source
    }

    pub fn text(&self) -> &str {
        &self.0.plain
    }

    pub fn line(&self, byte: usize) -> usize {
        self.0.line(byte)
    }

    pub fn push(&mut self, text: &str, line: usize) {
        if !text.is_empty() {
            self.0.lines.push((self.0.plain.len(), line));
            self.0.plain.push_str(text);
        }
    }

    /// The lines of some bytes, each with its line end and its number.
    pub fn lines(&self, bytes: Range<usize>) -> impl Iterator<Item = (&str, usize)> {
        let first = self.0.lines.partition_point(|&(start, _)| start <= bytes.start);
        let ends = self.0.lines[first..].iter().map(|&(start, _)| start).take_while(move |&start| start < bytes.end);
        ends.chain([bytes.end]).scan(bytes.start, |start, end| {
            let start = std::mem::replace(start, end);
            Some((&self.text()[start..end], self.line(start)))
        })
    }

    pub fn copy(&mut self, from: &Self, bytes: Range<usize>) {
        from.lines(bytes).for_each(|(text, line)| self.push(text, line));
    }
}
