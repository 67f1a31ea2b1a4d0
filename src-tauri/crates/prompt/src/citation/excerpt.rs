//! A file as it was sent, read back from its block.

use itertools::Itertools;
use lectern_types::{Division, FileStatus, Format, LineRange, ManifestFile};

use crate::tokens::count;

/// Lines that follow each other in their file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first line's number in the file.
    pub first: usize,
    /// At least one, without their line breaks.
    pub lines: Vec<String>,
}

impl Run {
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first..).zip(self.lines.iter().map(String::as_str))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub runs: Vec<Run>,
    pub whole: bool,
    /// How many lines the file had.
    pub total: usize,
    /// The line of which only the start was sent, if any.
    pub broken: Option<usize>,
    pub division: Option<Division>,
    /// The line at which each page, slide or cell begins, and its number.
    starts: Vec<(usize, usize)>,
}

impl Excerpt {
    /// A text that was never cut.
    pub fn whole(path: &str, text: &str) -> Self {
        let division = Format::of(path).division();
        let run = Run { first: 1, lines: text.split_terminator('\n').map(str::to_owned).collect() };
        let starts = run.numbered().filter_map(|(at, line)| Some((at, division?.number(line)?))).collect();
        let total = run.lines.len();
        let runs = if total == 0 { Vec::new() } else { vec![run] };
        Self { runs, whole: true, total, broken: None, division, starts }
    }

    /// Reads `files[file]` from the message that their manifest describes. `None` if it has no block there.
    pub fn read(message: &str, files: &[ManifestFile], file: usize) -> Option<Self> {
        let body = body(message, files, file)?;
        let file = &files[file];
        if file.status != FileStatus::Partial {
            return Some(Self::whole(&file.path, body));
        }
        let mut lines = body.split_terminator('\n');
        let heading = lines.next()?;
        let (runs, broken) = shown(lines.collect(), &file.lines)?;
        let numbers = heading.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        let total = numbers.chain(file.lines.last().map(|range| range.last)).max()?;
        let starts = file.pages.iter().map(|start| (start.line, start.page)).collect();
        Some(Self { runs, whole: false, total, broken, division: Format::of(&file.path).division(), starts })
    }

    /// The pages, slides or cells that some of the sent lines touch.
    pub fn pages(&self, lines: LineRange) -> Option<LineRange> {
        let page = |line| self.starts.iter().rfind(|&&(start, _)| start <= line).map(|&(_, page)| page);
        Some(LineRange { first: page(lines.first)?, last: page(lines.last)? })
    }

    /// From the first to the last line that was sent of some pages.
    pub(super) fn lines_of(&self, pages: LineRange) -> Option<LineRange> {
        let start = self.starts.iter().find(|&&(_, page)| (pages.first..=pages.last).contains(&page))?.0;
        let end = self.starts.iter().find(|&&(_, page)| page > pages.last).map_or(usize::MAX, |&(line, _)| line);
        let sent = self.runs.iter().flat_map(Run::numbered).map(|(at, _)| at).filter(|at| (start..end).contains(at));
        sent.minmax().into_option().map(|(first, last)| LineRange { first, last })
    }
}

/// What stands between a file's markers.
fn body<'a>(message: &'a str, files: &[ManifestFile], at: usize) -> Option<&'a str> {
    let file = &files[at];
    if file.status == FileStatus::Omitted {
        return None;
    }
    let label = format!("{}/{}", file.alias, file.path);
    let mut named = blocks(message).filter(|block| block.label == label);
    let twin = |other: &&ManifestFile| {
        other.path == file.path && other.alias == file.alias && other.status != FileStatus::Omitted
    };
    if files.iter().filter(twin).count() == 1 {
        return named.next().map(|block| block.body);
    }
    // Two repositories may share an alias. Their blocks differ in size, or else keep the order of the manifest.
    let before = files[..at].iter().filter(twin).filter(|other| other.tokens == file.tokens).count();
    named.filter(|block| count(block.text) == file.tokens).nth(before).map(|block| block.body)
}

struct SentBlock<'a> {
    label: &'a str,
    body: &'a str,
    text: &'a str,
}

/// Each block is passed over whole, so a marker that a file holds is never taken for one.
fn blocks(message: &str) -> impl Iterator<Item = SentBlock<'_>> {
    let mut rest = message;
    std::iter::from_fn(move || {
        loop {
            if let Some(block) = block_at(rest) {
                rest = &rest[block.text.len()..];
                return Some(block);
            }
            rest = rest.split_once('\n')?.1;
        }
    })
}

fn block_at(text: &str) -> Option<SentBlock<'_>> {
    let (marker, _) = text.split_once('\n')?;
    let (dashes, rest) = marker.split_once(" Start of file: ")?;
    let label = rest.strip_suffix(dashes)?.strip_suffix(' ').filter(|_| dashes.starts_with("---"))?;
    let closing = format!("\n{dashes} End of file: {label} {dashes}\n\n");
    let end = marker.len() + text[marker.len()..].find(&closing)?;
    Some(SentBlock { label, body: &text[marker.len() + 1..=end], text: &text[..end + closing.len()] })
}

/// A partial block's lines without its notes, and the line that was cut. Notes are told by counting, since a file's
/// own lines may look like them.
fn shown(lines: Vec<&str>, ranges: &[LineRange]) -> Option<(Vec<Run>, Option<usize>)> {
    let expected = ranges.iter().map(|range| range.last - range.first + 2).sum::<usize>().checked_sub(1)?;
    let cut = lines.len() > expected;
    let mut lines = lines.into_iter().peekable();
    let mut runs = Vec::new();
    let mut broken = None;
    for range in ranges {
        if !runs.is_empty() {
            lines.next()?;
        }
        let mut run = Run { first: range.first, lines: Vec::new() };
        for number in range.first..=range.last {
            run.lines.push(lines.next()?.to_owned());
            if cut && broken.is_none() {
                let note = format!("[The rest of line {number} is missing.]");
                broken = lines.next_if(|line| *line == note).map(|_| number);
            }
        }
        runs.push(run);
    }
    Some((runs, broken))
}
