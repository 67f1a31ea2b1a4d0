//! Splits paragraphs and list items into sentences.

use super::lists::{ABBREVIATION, AFTER_ORDINAL};
use super::outline::{Shape, TextBlock};
use super::words::Folded;

/// In characters. Nothing longer is quoted in a field or a summary.
pub const LONGEST_QUOTE: usize = 320;

#[derive(Debug)]
pub struct Sentence {
    pub text: String,
    pub folded: Folded,
    pub line: usize,
    pub last_line: usize,
    /// Its block's index in the outline.
    pub block: usize,
    /// Where it starts in that block.
    pub start: usize,
}

impl Sentence {
    /// Short enough to quote, and neither a question, a lead-in to something else nor an unfilled template.
    pub fn stands_alone(&self) -> bool {
        self.text.chars().count() <= LONGEST_QUOTE
            && !self.text.ends_with([':', '?', '…', ','])
            && !self.text.ends_with("...")
            && !self.text.contains(" …")
    }
}

pub fn split(blocks: &[TextBlock]) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        if !matches!(block.shape, Shape::Paragraph | Shape::Item(_)) || block.is_link {
            continue;
        }
        let line_at = |at: usize| block.starts[block.starts.partition_point(|start| start.0 <= at) - 1].1;
        let mut start = 0;
        for end in ends(&block.text) {
            let text = &block.text[start..end];
            sentences.push(Sentence {
                text: text.to_owned(),
                folded: Folded::of(text),
                line: line_at(start),
                last_line: line_at(end - 1),
                block: index,
                start,
            });
            start = end + 1;
        }
    }
    sentences
}

pub fn first(text: &str) -> &str {
    &text[..ends(text).next().unwrap_or(0)]
}

/// Where each sentence ends, in text with single spaces.
fn ends(text: &str) -> impl Iterator<Item = usize> {
    let mut start = 0;
    let mut in_code = false;
    let inner = text.bytes().enumerate().filter_map(move |(at, byte)| {
        in_code ^= byte == b'`';
        let word = (byte == b' ').then(|| &text[std::mem::replace(&mut start, at + 1)..at])?;
        (!in_code && is_boundary(word, &text[at + 1..])).then_some(at)
    });
    inner.chain([text.len()])
}

fn is_boundary(word: &str, rest: &str) -> bool {
    if !rest.trim_start_matches(['(', '"', '“', '«', '¿', '¡']).starts_with(char::is_uppercase) {
        return false;
    }
    let word = word.trim_end_matches([')', '"', '”', '»']);
    let Some(stem) = word.strip_suffix('.') else { return word.ends_with(['!', '?']) };
    let next = rest.split(' ').next().unwrap_or_default();
    let stem = stem.trim_start_matches('(');
    let is_initial = stem.chars().count() == 1 && stem.starts_with(char::is_alphabetic);
    let is_ordinal = stem.len() <= 2 && stem.parse::<u8>().is_ok() && AFTER_ORDINAL.make_up(&Folded::of(next));
    !is_initial && !is_ordinal && !ABBREVIATION.make_up(&Folded::of(stem))
}
