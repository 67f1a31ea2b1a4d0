//! Where an answer's citations stand among its Markdown.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Parser, Tag};

use super::parse::{Bracket, Miss, OPENING, bracket};
use super::verify::Verdict;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    pub brackets: Vec<Bracket>,
    /// The byte offset of a half-written citation at the end of a growing answer; else the answer's length.
    pub settled: usize,
}

impl Bracket {
    /// Whether it is a citation at all, given its verdicts. One such as `[Makefile: "all"]` or `[user.name]` could be
    /// something else, and counts only if it names a file that was sent.
    pub fn counts<'a>(&self, mut verdicts: impl Iterator<Item = &'a Verdict>) -> bool {
        self.certain || verdicts.any(|verdict| *verdict != Verdict::FileNotSent)
    }
}

/// An answer's citations, in order. `growing` says that the answer is still streaming.
pub fn scan(answer: &str, growing: bool) -> Scan {
    let markup = Markup::of(answer);
    let mut brackets = Vec::new();
    let mut done = 0;
    for (at, mark) in answer.match_indices(OPENING) {
        if at < done || around(&markup.opaque, at, done).is_some() {
            continue;
        }
        let before = &answer[done..at];
        match bracket(answer, at + mark.len(), growing) {
            Ok(parsed) => {
                let end = parsed.citations.last().map_or(at, |(range, _)| range.end);
                let quoted = parsed.citations.iter().all(|(_, cited)| cited.quote.is_some());
                if growing && may_continue(before, &answer[end..], quoted) {
                    return Scan { brackets, settled: done + before.trim_end_matches(['`', '\\']).len() };
                }
                if let Some(extent) = markup.extent(at..end, done, quoted) {
                    done = extent.end;
                    brackets.push(widened(parsed, extent, before));
                }
            }
            Err(Miss::Unfinished) if growing && around(&markup.inline_code, at, done).is_none() => {
                return Scan { brackets, settled: done + before.trim_end_matches(['`', '\\']).len() };
            }
            Err(_) => {}
        }
    }
    Scan { brackets, settled: answer.len() }
}

/// An answer's own words, for a place that has no room for citations.
pub fn without_citations(answer: &str) -> String {
    let mut words = String::new();
    let mut done = 0;
    let brackets = scan(answer, false).brackets.into_iter().filter(|bracket| bracket.certain);
    for (range, _) in brackets.flat_map(|bracket| bracket.citations) {
        words += answer[done..range.start].trim_end_matches(' ');
        done = range.end;
    }
    words + &answer[done..]
}

/// Whether what comes next could still make a link or code of a closed bracket.
fn may_continue(before: &str, after: &str, quoted: bool) -> bool {
    let in_destination = after.starts_with('(') && !after.contains([')', ' ', '\n']);
    in_destination || (after.is_empty() && (!quoted || before.ends_with('`')))
}

/// Widens a bracket's citations to cover `extent`, and judges it by the text `before` it.
fn widened(mut bracket: Bracket, extent: Range<usize>, before: &str) -> Bracket {
    // `table[row.key: "x"]` is code that was not marked as such.
    if before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_') {
        bracket.certain &= bracket.citations.iter().any(|(_, cited)| cited.quote.is_some() && cited.path.contains('/'));
    }
    let last = bracket.citations.len() - 1;
    bracket.citations[0].0.start = extent.start;
    bracket.citations[last].0.end = extent.end;
    bracket
}

/// The parts of an answer where a bracket means something else. Each list is in order, with no range inside another.
struct Markup<'a> {
    answer: &'a str,
    /// Code blocks, images, links and their definitions.
    opaque: Vec<Range<usize>>,
    inline_code: Vec<Range<usize>>,
    /// Links to a path, which lead nowhere: models write `[a.py: "words"](a.py)`.
    dead_links: Vec<Range<usize>>,
}

impl<'a> Markup<'a> {
    fn of(answer: &'a str) -> Self {
        let parser = Parser::new(answer);
        let opaque = parser.reference_definitions().iter().map(|(_, definition)| definition.span.clone()).collect();
        let mut markup = Self { answer, opaque, inline_code: Vec::new(), dead_links: Vec::new() };
        for (event, range) in parser.into_offset_iter() {
            match event {
                Event::Code(_) => markup.inline_code.push(range),
                Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. })
                    if !dest_url.contains("://") && !dest_url.starts_with("mailto:") =>
                {
                    markup.dead_links.push(range);
                }
                Event::Start(Tag::CodeBlock(_) | Tag::Link { .. } | Tag::Image { .. }) => markup.opaque.push(range),
                _ => {}
            }
        }
        for ranges in [&mut markup.opaque, &mut markup.dead_links] {
            ranges.sort_by_key(|range| range.start);
            ranges.dedup_by(|inner, outer| inner.end <= outer.end);
        }
        markup
    }

    /// All that a citation takes the place of: its bracket, and any backticks or dead link around that alone.
    fn extent(&self, bracket: Range<usize>, done: usize, quoted: bool) -> Option<Range<usize>> {
        if let Some(code) = around(&self.inline_code, bracket.start, done) {
            let content = self.answer[code.clone()].trim_matches(['`', ' ']);
            return (quoted && content == &self.answer[bracket]).then(|| code.clone());
        }
        if let Some(link) = around(&self.dead_links, bracket.start, done) {
            return (quoted && link.start == bracket.start).then(|| link.start..link.end.max(bracket.end));
        }
        let escaped = self.answer[done..bracket.start].ends_with('\\');
        Some(bracket.start - usize::from(escaped)..bracket.end)
    }
}

/// The range that holds `at`. Markup that begins before `done` began inside a citation, and counts for nothing.
fn around(ranges: &[Range<usize>], at: usize, done: usize) -> Option<&Range<usize>> {
    ranges[..ranges.partition_point(|range| range.start <= at)]
        .last()
        .filter(|range| range.start >= done && at < range.end)
}
