//! A file as it stands in a prompt: whole, or some of its lines, between two markers.

use std::sync::LazyLock;

use lectern_types::{LineRange, TextSize};
use memchr::memchr_iter;
use regex_automata::meta::Regex;

use crate::LineStarts;
use crate::filter::text_kind;
use crate::ranges::{merged, spell, without};
use crate::tokens::{count, head, start_within};

/// Raise this when [`measure`] changes for any input: cached counts are keyed by it.
pub const MEASURE_VERSION: u32 = 2;

/// What the planner needs to know of a text without holding it.
pub fn measure(text: &str) -> TextSize {
    // This bypasses the cache of counts: whole repositories would evict what the token meter needs.
    let count = lectern_tokens::count;
    let tokens = count(text);
    // The opening marker's last piece can swallow the start of the text, so that start is counted again in place.
    let head = head(text);
    let dashes = dashes(text);
    let opening = count(&format!("{dashes} Start of file:")) + count(&format!(" {dashes}\n{head}"));
    let closing = count(&format!("{dashes} End of file: {dashes}\n\n"));
    let block_tokens = opening + tokens - count(head) + closing;
    let lines = memchr_iter(b'\n', text.as_bytes()).count() + usize::from(!text.is_empty() && !text.ends_with('\n'));
    TextSize { bytes: text.len(), lines, tokens, block_tokens, kind: text_kind(text) }
}

/// The exact count of [`FileBlock::whole`], with no need for the text.
pub(crate) fn whole_tokens(label: &str, size: TextSize) -> usize {
    size.block_tokens + 2 * count(&format!(" {label}"))
}

/// A piece of a prompt. A file's text is not copied into it, since a whole repository may be on its way.
pub(crate) struct FileBlock<'a> {
    opening: String,
    pub text: &'a str,
    closing: String,
}

impl<'a> FileBlock<'a> {
    pub fn whole(label: &str, text: &'a str) -> Self {
        let dashes = dashes(text);
        let opening = format!("{dashes} Start of file: {label} {dashes}\n");
        Self { opening, text, closing: format!("{dashes} End of file: {label} {dashes}\n\n") }
    }

    /// A text that has its markers already, or needs none.
    pub fn bare(text: &'a str) -> Self {
        Self { opening: String::new(), text, closing: String::new() }
    }

    pub fn parts(&self) -> [&str; 3] {
        [&self.opening, self.text, &self.closing]
    }
}

/// More dashes than any line of the text that could pass for a marker.
fn dashes(text: &str) -> String {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| Regex::new("(?i-u)(start|end) of file").expect("a valid pattern"));
    let lookalikes = WORDS.find_iter(text).filter_map(|words| {
        let blank = |c: char| c.is_whitespace() && c != '\n';
        let with_dashes = text[..words.start()].trim_end_matches(blank);
        let without = with_dashes.trim_end_matches('-');
        let starts_the_line = matches!(without.trim_end_matches(blank).as_bytes(), [] | [.., b'\n']);
        starts_the_line.then_some(with_dashes.len() - without.len())
    });
    "-".repeat(lookalikes.map(|length| length + 1).fold(3, usize::max))
}

/// A block that shows some of a file's lines.
#[derive(Clone, Debug)]
pub(crate) struct Partial {
    pub block: String,
    pub tokens: usize,
    pub lines: Vec<LineRange>,
    /// The line that it shows only the start of, if any.
    pub broken: Option<usize>,
}

/// A text that can be sliced by line.
pub(crate) struct Lines<'a> {
    label: &'a str,
    text: &'a str,
    starts: LineStarts,
}

impl<'a> Lines<'a> {
    pub fn new(label: &'a str, text: &'a str) -> Self {
        Self { label, text, starts: LineStarts::of(text) }
    }

    /// Exactly these ranges, which are sorted, apart and inside the text.
    pub fn show(&self, ranges: &[LineRange]) -> Partial {
        self.write(ranges, Vec::new())
    }

    /// The `kept` ranges, and as much of the `wanted` ones, from their start, as fits with them in `allowance` tokens.
    /// The cut falls between two lines, unless that would add nothing or waste more than `slack` tokens.
    pub fn cut(&self, kept: &[LineRange], wanted: &[LineRange], allowance: usize, slack: usize) -> Option<Partial> {
        let wanted = without(wanted, kept);
        let frame = self.write(kept, vec![(*wanted.first()?, "\n")]).tokens;
        let mut room = allowance.checked_sub(frame)?;
        loop {
            let added = Some(self.take(&wanted, room, slack)).filter(|added| !added.is_empty())?;
            let partial = self.write(kept, added);
            if partial.tokens <= allowance {
                return Some(partial);
            }
            // With many short ranges most tokens are in the notes between them, so the text shrinks only by its share
            // of the excess.
            let excess = partial.tokens - allowance;
            room -= (excess * room).div_ceil(partial.tokens - frame).min(excess);
            if room == 0 {
                return None;
            }
        }
    }

    fn take(&self, ranges: &[LineRange], mut room: usize, slack: usize) -> Vec<(LineRange, &'a str)> {
        let mut shown = Vec::new();
        for &range in ranges {
            let all = self.starts.slice(self.text, range);
            let (start, used) = start_within(all, room);
            if start.len() == all.len() {
                shown.push((range, all));
                room -= used;
                continue;
            }
            let (whole_lines, broken_line) = start.split_at(start.rfind('\n').map_or(0, |at| at + 1));
            let nothing_else = shown.is_empty() && whole_lines.is_empty();
            let text = if nothing_else || count(broken_line) > slack { start } else { whole_lines };
            if !text.is_empty() {
                shown.push((LineRange { first: range.first, last: range.first + text.lines().count() - 1 }, text));
            }
            break;
        }
        shown
    }

    fn write(&self, whole_ranges: &[LineRange], mut shown: Vec<(LineRange, &'a str)>) -> Partial {
        shown.extend(whole_ranges.iter().map(|&range| (range, self.starts.slice(self.text, range))));
        shown.sort_unstable();
        let total = self.starts.lines;
        let lines = merged(shown.iter().map(|&(range, _)| range).collect());
        let mut body = format!("[Shown: {} of {total}.", spell(&lines));
        let missing = without(&[LineRange { first: 1, last: total }], &lines);
        if !missing.is_empty() {
            body += &format!(" Missing: {}.", spell(&missing));
        }
        body += "]\n";
        for (at, &(range, text)) in shown.iter().enumerate() {
            if at > 0 && shown[at - 1].0.last + 1 < range.first {
                body += &format!("[Continues at line {}.]\n", range.first);
            }
            body += text;
            if !text.ends_with('\n') {
                body += &format!("\n[The rest of line {} is missing.]\n", range.last);
            }
        }
        let block = FileBlock::whole(self.label, &body).parts().concat();
        let broken = shown.iter().find(|(_, text)| !text.ends_with('\n')).map(|(range, _)| range.last);
        Partial { tokens: count(&block), block, lines, broken }
    }
}
