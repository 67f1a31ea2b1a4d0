//! Finding a quote in what was sent.

use std::ops::Range;

use itertools::Itertools;
use lectern_types::LineRange;
use unicode_normalization::UnicodeNormalization;

use super::excerpt::Excerpt;
use super::hint::Hint;

const ELLIPSES: [&str; 6] = ["[…]", "[...]", "(…)", "…", ". . .", "..."];
/// How many lines an ellipsis may stand for.
const WIDEST_GAP: usize = 80;
const MOST_LOCATIONS: usize = 20;
/// What begins each line of a comment or a block quote, and is left out by whoever quotes across its lines.
const LINE_MARKS: [&str; 9] = ["//!", "///", "//", "#'", "#", ">", "--", "%", ";"];
/// Stands between two runs, so that no quote reads across lines that were not sent.
const UNSENT: char = '\0';

/// Where a quote stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuoteLocation {
    pub lines: LineRange,
    /// Pages, slides or cells.
    pub pages: Option<LineRange>,
}

/// What is ignored when a quote is matched. Operators and digits always count: `a > b` is no quote of `a >= b`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leniency {
    /// White space, letter case, and the typography of quotes, dashes and ligatures.
    Typography,
    /// Also emphasis, escapes, links' addresses, comment marks, hyphens at line ends and page headings.
    Markup,
}

/// The locations of a quote, the likeliest first and the rest in order.
pub(super) fn locations(excerpt: &Excerpt, quote: &str, hint: Option<Hint>) -> Vec<QuoteLocation> {
    let unescaped = quote.replace("\\n", "\n").replace("\\t", " ").replace("\\\"", "\"");
    let gapped = ELLIPSES.iter().fold(unescaped.clone(), |quote, ellipsis| quote.replace(ellipsis, "…"));
    // A sentence's own full stop is often put inside the quotation marks.
    let pieces = gapped
        .split('…')
        .map(|piece| piece.trim_matches([' ', '"', '“', '”']).trim_end_matches(['.', ',', ';']))
        .collect();
    let readings: [Vec<&str>; 3] = [vec![quote], vec![&unescaped], pieces];
    let found = [Leniency::Typography, Leniency::Markup].into_iter().find_map(|leniency| {
        let text = Reduced::excerpt(excerpt, leniency);
        readings.iter().map(|pieces| text.find(pieces, leniency)).find(|found| !found.is_empty())
    });
    let mut locations: Vec<_> =
        found.into_iter().flatten().map(|lines| QuoteLocation { lines, pages: excerpt.pages(lines) }).collect();
    let distance = |location: &QuoteLocation| match (hint, location.pages) {
        (Some(Hint::Lines(lines)), _) => apart(lines, location.lines),
        (Some(Hint::Pages(said)), Some(pages)) => apart(said, pages),
        _ => 0,
    };
    if let Some(likeliest) = (0..locations.len()).min_by_key(|&at| distance(&locations[at])) {
        locations[..=likeliest].rotate_right(1);
    }
    locations.truncate(MOST_LOCATIONS);
    locations
}

fn apart(a: LineRange, b: LineRange) -> usize {
    a.first.saturating_sub(b.last).max(b.first.saturating_sub(a.last))
}

/// A text normalised for matching quotes.
#[derive(Default)]
struct Reduced {
    text: String,
    /// The offset at which each line begins, and its true number.
    lines: Vec<(usize, usize)>,
    /// The offsets at which something was dropped.
    breaks: Vec<usize>,
}

impl Reduced {
    fn excerpt(excerpt: &Excerpt, leniency: Leniency) -> Self {
        let mut reduced = Self::default();
        let heading = |line| excerpt.division.is_some_and(|division| division.number(line).is_some());
        for run in &excerpt.runs {
            for (number, line) in run.numbered().filter(|&(_, line)| leniency != Leniency::Markup || !heading(line)) {
                reduced.lines.push((reduced.text.len(), number));
                reduced.add_line(line, leniency);
            }
            reduced.text.push(UNSENT);
        }
        reduced
    }

    fn quote(words: &str, leniency: Leniency) -> String {
        let mut reduced = Self::default();
        words.lines().for_each(|line| reduced.add_line(line, leniency));
        reduced.text.replace(UNSENT, "")
    }

    fn add_line(&mut self, line: &str, leniency: Leniency) {
        let plain = (leniency == Leniency::Markup).then(|| without_markup(line));
        let line = plain.as_deref().unwrap_or(line);
        if line.is_ascii() {
            line.chars().for_each(|c| self.add(c.to_ascii_lowercase()));
        } else {
            line.nfkc().flat_map(char::to_lowercase).for_each(|c| self.add(c));
        }
        self.breaks.push(self.text.len());
    }

    fn add(&mut self, c: char) {
        match c {
            '"' | '“' | '”' | '„' | '«' | '»' | '‘' | '’' | '‚' | '′' => self.text.push('\''),
            '‐'..='―' | '−' => self.text.push('-'),
            'ς' => self.text.push('σ'),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ if c.is_whitespace() => self.breaks.push(self.text.len()),
            _ => self.text.push(c),
        }
    }

    /// The lines of each location where the pieces follow each other. Whole words go before parts of words.
    fn find(&self, pieces: &[&str], leniency: Leniency) -> Vec<LineRange> {
        let pieces = pieces.iter().map(|piece| Self::quote(piece, leniency)).filter(|piece| !piece.is_empty());
        let pieces: Vec<String> = pieces.collect();
        let whole_words = self.chains(&pieces, char::is_alphanumeric);
        if whole_words.is_empty() { self.chains(&pieces, char::is_numeric) } else { whole_words }
    }

    fn chains(&self, pieces: &[String], inside: fn(char) -> bool) -> Vec<LineRange> {
        let occurrences: Vec<_> = pieces.iter().map(|piece| self.occurrences(piece, inside)).collect();
        let Some((firsts, others)) = occurrences.split_first() else { return Vec::new() };
        let mut chains: Vec<Range<usize>> = Vec::new();
        for first in firsts {
            let end = others.iter().try_fold(first.end, |end, piece| {
                let next = piece.get(piece.partition_point(|next| next.start < end))?;
                (self.line(next.start) - self.line(end - 1) <= WIDEST_GAP).then_some(next.end)
            });
            if let Some(end) = end {
                // Of two starts that reach the same end, the later is the one that was meant.
                chains.pop_if(|last| last.end == end);
                chains.push(first.start..end);
            }
        }
        let lines = |chain: Range<usize>| LineRange { first: self.line(chain.start), last: self.line(chain.end - 1) };
        chains.into_iter().map(lines).dedup().collect()
    }

    /// The occurrences of a piece that do not split a run of `inside` characters, such as a word or a number.
    fn occurrences(&self, piece: &str, inside: fn(char) -> bool) -> Vec<Range<usize>> {
        let splits = |at: usize| {
            self.text[..at].ends_with(inside)
                && self.text[at..].starts_with(inside)
                && self.breaks.binary_search(&at).is_err()
        };
        let all = self.text.match_indices(piece).map(|(at, _)| at..at + piece.len());
        all.filter(|found| !splits(found.start) && !splits(found.end)).collect()
    }

    fn line(&self, offset: usize) -> usize {
        let after = self.lines.partition_point(|&(start, _)| start <= offset);
        self.lines[..after].last().map_or(1, |&(_, number)| number)
    }
}

fn without_markup(line: &str) -> String {
    let mut line = line.trim();
    while let Some(rest) = LINE_MARKS.iter().find_map(|mark| line.strip_prefix(mark)) {
        line = rest.trim_start();
    }
    line = line.strip_suffix(['-', '‐']).filter(|word| word.ends_with(char::is_alphabetic)).unwrap_or(line);
    let mut plain = String::new();
    while let Some((before, after)) = line.split_once("](")
        && let Some(((start, words), (_, rest))) = before.rsplit_once('[').zip(after.split_once(')'))
        && !start.ends_with(char::is_alphanumeric)
    {
        plain.extend([start, words]);
        line = rest;
    }
    plain += line;
    plain.replace("~~", "").replace(['*', '_', '`', '\\', '$'], "")
}
