//! Reading a [`Text`] by its styles, and making other texts of it.

use std::ops::Range;

use crate::{Span, Style, Text};

/// A stretch of a text in one style, on one line.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub words: &'a str,
    /// Its first byte.
    pub start: usize,
    pub is_bold: bool,
    pub is_code: bool,
    pub is_struck: bool,
    pub is_link: bool,
    pub is_picture: bool,
}

impl Text {
    /// The targets of its links.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.link_spans().map(|(_, target)| target)
    }

    /// The bytes of each link, with its target.
    pub fn link_spans(&self) -> impl Iterator<Item = (&Range<usize>, &str)> {
        self.spans.iter().filter_map(|Span { bytes, style }| match style {
            Style::Link(target) => Some((bytes, &**target)),
            _ => None,
        })
    }

    /// The sources of its pictures. That of a picture inside a document is empty.
    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        self.spans.iter().filter_map(|span| if let Style::Picture(from) = &span.style { Some(&**from) } else { None })
    }

    /// All of it, in order.
    pub fn pieces(&self) -> Vec<Piece<'_>> {
        // Each has a byte, a style's place in `open`, and how many spans of that style begin there.
        let mut changes = vec![(self.plain.len(), 0, 0)];
        changes.extend(self.lines.iter().map(|&(start, _)| (start, 0, 0)));
        for span in &self.spans {
            let style = match span.style {
                Style::Bold => 0,
                Style::Code => 1,
                Style::Struck => 2,
                Style::Link(_) => 3,
                Style::Picture(_) => 4,
            };
            changes.extend([(span.bytes.start, style, 1), (span.bytes.end, style, -1)]);
        }
        changes.sort_unstable();
        let mut pieces = Vec::new();
        let mut open = [0_isize; 5];
        let mut start = 0;
        for (end, style, change) in changes {
            if let Some(words) = self.plain.get(start..end).filter(|words| !words.is_empty()) {
                let [is_bold, is_code, is_struck, is_link, is_picture] = open.map(|count| count > 0);
                pieces.push(Piece { words, start, is_bold, is_code, is_struck, is_link, is_picture });
                start = end;
            }
            open[style] += change;
        }
        pieces
    }

    /// What still holds: without struck-out words and links, and without the descriptions of pictures. `write_code`
    /// adds a piece of inline code to the words so far.
    pub fn in_force(&self, write_code: impl Fn(&mut String, &str)) -> Self {
        let pieces = self.pieces();
        let mut text = Self::default();
        let mut moved = Vec::new();
        for piece in &pieces {
            let start = text.plain.len();
            moved.push(start);
            match piece {
                Piece { is_struck: true, .. } | Piece { is_picture: true, .. } => continue,
                Piece { is_code: true, words, .. } => write_code(&mut text.plain, words),
                Piece { words, .. } => text.plain.push_str(if start == 0 { words.trim_start() } else { words }),
            }
            text.lines.push((start, self.line(piece.start)));
        }
        if text.lines.is_empty() {
            text.lines.push((0, self.line(0)));
        }
        text.plain.truncate(text.plain.trim_end().len());
        let piece_at = |byte| pieces.partition_point(|piece| piece.start < byte);
        let new_byte = |byte| moved.get(piece_at(byte)).map_or(text.plain.len(), |&at| at.min(text.plain.len()));
        for Span { bytes, style } in &self.spans {
            let kept = new_byte(bytes.start)..new_byte(bytes.end);
            let is_struck = !bytes.is_empty() && pieces.get(piece_at(bytes.start)).is_some_and(|it| it.is_struck);
            if *style != Style::Struck && !(is_struck && kept.is_empty()) {
                text.spans.push(Span { bytes: kept, style: style.clone() });
            }
        }
        text
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.plain.is_empty() && self.spans.is_empty()
    }

    /// Adds another text, on a line of its own.
    pub(crate) fn append(&mut self, other: Self) {
        if !self.plain.is_empty() && !other.plain.is_empty() {
            self.plain.push('\n');
        }
        let shift = self.plain.len();
        self.plain.push_str(&other.plain);
        self.lines.extend(other.lines.into_iter().map(|(start, line)| (start + shift, line)));
        let shifted = |Span { bytes, style }| Span { bytes: bytes.start + shift..bytes.end + shift, style };
        self.spans.extend(other.spans.into_iter().map(shifted));
    }

    /// A text for each of the ranges, which are in order. A link or picture goes to the first that it touches.
    pub(crate) fn cut(&self, ranges: &[Range<usize>]) -> Vec<Self> {
        let part = |bytes: &Range<usize>| {
            let mut part = Self::on_line(&self.plain[bytes.clone()], self.line(bytes.start));
            let later = &self.lines[self.lines.partition_point(|&(start, _)| start <= bytes.start)..];
            let inside = later.iter().take_while(|&&(start, _)| start < bytes.end);
            part.lines.extend(inside.map(|&(start, line)| (start - bytes.start, line)));
            part
        };
        let mut parts: Vec<Self> = ranges.iter().map(part).collect();
        for Span { bytes, style } in &self.spans {
            let first = ranges.partition_point(|range| range.end < bytes.start);
            let touched = ranges[first..].iter().zip(&mut parts[first..]).take_while(|(it, _)| it.start <= bytes.end);
            let most = if matches!(style, Style::Link(_) | Style::Picture(_)) { 1 } else { usize::MAX };
            for (range, part) in touched.take(most) {
                let within = |byte: usize| byte.clamp(range.start, range.end) - range.start;
                part.spans.push(Span { bytes: within(bytes.start)..within(bytes.end), style: style.clone() });
            }
        }
        parts
    }
}
