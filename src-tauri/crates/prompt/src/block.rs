//! A file as it stands in a prompt: whole, or some of its lines, between two markers.

use lectern_types::{LineRange, TextSize};

use crate::tokens::{count, head, start_within};

/// Raise this when [`measure`] changes for any input: cached counts are keyed by it.
pub const MEASURE_VERSION: u32 = 1;

/// What the planner needs to know of a text without holding it.
pub fn measure(text: &str) -> TextSize {
    let tokens = count(text);
    // The opening marker's last piece can swallow the start of the text, so that start is counted again in place.
    let (head, dashes) = (head(text), dashes(text));
    let opening = count(&format!("{dashes} Start of file:")) + count(&format!(" {dashes}\n{head}"));
    let closing = count(&format!("{dashes} End of file: {dashes}\n\n"));
    TextSize { lines: text.lines().count(), tokens, block_tokens: opening + tokens - count(head) + closing }
}

/// The exact count of [`whole`], with no need for the text.
pub(crate) fn whole_tokens(label: &str, size: TextSize) -> usize {
    size.block_tokens + 2 * count(&format!(" {label}"))
}

pub(crate) fn whole(label: &str, text: &str) -> String {
    let dashes = dashes(text);
    format!("{dashes} Start of file: {label} {dashes}\n{text}{dashes} End of file: {label} {dashes}\n\n")
}

/// More dashes than any line of the text that could pass for a marker.
fn dashes(text: &str) -> String {
    let lookalikes = text.lines().filter_map(|line| {
        let line = line.trim_start();
        let rest = line.trim_start_matches('-');
        let begins = |words: &str| rest.trim_start().get(..words.len()).is_some_and(|s| s.eq_ignore_ascii_case(words));
        (begins("start of file") || begins("end of file")).then_some(line.len() - rest.len())
    });
    "-".repeat(lookalikes.map(|length| length + 1).fold(3, usize::max))
}

/// A block that shows some of a file's lines.
#[derive(Clone, Debug)]
pub(crate) struct Partial {
    pub block: String,
    pub tokens: usize,
    pub lines: Vec<LineRange>,
}

/// A text that can be sliced by line.
pub(crate) struct Lines<'a> {
    label: &'a str,
    text: &'a str,
    /// Where each line starts, and then the text's end.
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(label: &'a str, text: &'a str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { label, text, starts }
    }

    fn slice(&self, range: LineRange) -> &'a str {
        &self.text[self.starts[range.first - 1]..self.starts[range.last]]
    }

    /// Exactly these ranges, which are sorted, apart and inside the text.
    pub fn show(&self, ranges: &[LineRange]) -> Partial {
        self.write(&ranges.iter().map(|&range| (range, self.slice(range))).collect::<Vec<_>>())
    }

    /// As much of the ranges, from their start, as fits in `allowance` tokens. The cut falls between two lines,
    /// unless that would show nothing or waste more than `slack` tokens.
    pub fn cut(&self, ranges: &[LineRange], allowance: usize, slack: usize) -> Option<Partial> {
        let frame = self.write(&[(*ranges.first()?, "\n")]).tokens;
        let mut room = allowance.checked_sub(frame)?;
        loop {
            let shown = self.take(ranges, room, slack);
            if shown.is_empty() {
                return None;
            }
            let partial = self.write(&shown);
            if partial.tokens <= allowance {
                return Some(partial);
            }
            room = room.checked_sub(partial.tokens - allowance)?;
        }
    }

    fn take(&self, ranges: &[LineRange], mut room: usize, slack: usize) -> Vec<(LineRange, &'a str)> {
        let mut shown = Vec::new();
        for &range in ranges {
            let all = self.slice(range);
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

    fn write(&self, shown: &[(LineRange, &str)]) -> Partial {
        let total = self.starts.len() - 1;
        let lines: Vec<_> = shown.iter().map(|&(range, _)| range).collect();
        let mut body = format!("[Shown: {} of {total}.", spell(&lines));
        let missing = gaps(&lines, total);
        if !missing.is_empty() {
            body += &format!(" Missing: {}.", spell(&missing));
        }
        body += "]\n";
        for (at, &(range, text)) in shown.iter().enumerate() {
            if at > 0 {
                body += &format!("[Continues at line {}.]\n", range.first);
            }
            body += text;
            if !text.ends_with('\n') {
                body += &format!("\n[The rest of line {} is missing.]\n", range.last);
            }
        }
        let block = whole(self.label, &body);
        Partial { tokens: count(&block), block, lines }
    }
}

/// `line 4`, or `lines 1-3, 9-12`.
pub(crate) fn spell(ranges: &[LineRange]) -> String {
    let one = matches!(ranges, [only] if only.first == only.last);
    let list: Vec<_> = ranges.iter().map(LineRange::to_string).collect();
    format!("{} {}", if one { "line" } else { "lines" }, list.join(", "))
}

fn gaps(ranges: &[LineRange], total: usize) -> Vec<LineRange> {
    let firsts = [1].into_iter().chain(ranges.iter().map(|range| range.last + 1));
    let lasts = ranges.iter().map(|range| range.first - 1).chain([total]);
    firsts.zip(lasts).filter(|(first, last)| first <= last).map(|(first, last)| LineRange { first, last }).collect()
}
