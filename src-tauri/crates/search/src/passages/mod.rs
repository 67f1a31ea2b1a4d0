//! Cutting a text into passages where a reader would: at headings, pages, cells and definitions.

mod code;
mod prose;

use std::ops::Range;

use lectern_types::{Format, LineRange};

use crate::words::without_addresses;

#[rustfmt::skip]
const PROSE: &[&str] = &[
    "md", "markdown", "mdx", "qmd", "rmd", "rst", "txt", "text", "adoc", "asciidoc", "org", "tex", "typ", "rdoc", "wiki",
];

/// How a file is cut. It is told from the name, and is part of the key of what is cached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Code,
    Prose(Format),
}

impl Shape {
    pub fn of(path: &str) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let prose = name == "readme" || (PROSE.contains(&extension) && name != "cmakelists.txt");
        match Format::of(path) {
            Format::Plain if !prose => Self::Code,
            format => Self::Prose(format),
        }
    }

    /// A number that can be stored.
    pub fn key(self) -> u8 {
        match self {
            Self::Code => u8::MAX,
            Self::Prose(format) => format as u8,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage<'a> {
    pub lines: LineRange,
    pub text: &'a str,
    /// The headings or definitions that it lies under, outermost first.
    pub under: Vec<&'a str>,
    /// Those that begin in it.
    pub titles: Vec<&'a str>,
}

impl Passage<'_> {
    /// What a sentence model reads: its words, after those of its headings, without tables' rules and other markup.
    pub fn gist(&self) -> String {
        let lines = self.under.iter().copied().chain(self.text.lines());
        let pieces =
            lines.flat_map(without_addresses).flat_map(|text| text.split([' ', '\t', '|', '*', '`', '#', '[', ']']));
        pieces.filter(|piece| piece.contains(char::is_alphanumeric)).take(400).collect::<Vec<_>>().join(" ")
    }
}

/// What a line is to the cutting.
#[derive(Clone, Copy, Debug, Default)]
struct Line {
    /// How good a place for a cut lies before it.
    gap: u8,
    /// The depth of the heading or definition that it is.
    title: Option<usize>,
    /// It lies under no title of this depth or more.
    closes: Option<usize>,
}

/// A gap at which a passage always ends.
const PAGE: u8 = u8::MAX;
/// One at which it ends unless it is still very short.
const SECTION: u8 = PAGE - 1;

/// In letters and digits. A sentence model reads about this much prose; code needs more to make sense.
const LONGEST_PROSE: usize = 800;
const LONGEST_CODE: usize = 900;
const SHORTEST: usize = 120;
/// Cutting takes some 70 bytes for each line, so a text of millions is cut this many at a time.
const LINES_AT_ONCE: usize = 500_000;

/// Every line that holds anything is in exactly one passage.
pub fn passages(shape: Shape, text: &str) -> Vec<Passage<'_>> {
    let (mut all, mut rest, mut lines_before) = (Vec::new(), text, 0);
    while !rest.is_empty() {
        let texts: Vec<&str> = rest.split_inclusive('\n').take(LINES_AT_ONCE).collect();
        let (part, after) = rest.split_at(texts.iter().map(|line| line.len()).sum());
        all.extend(passages_of_part(shape, part, &texts, lines_before));
        (rest, lines_before) = (after, lines_before + texts.len());
    }
    all
}

/// `texts` are the lines of `text`.
fn passages_of_part<'a>(shape: Shape, text: &'a str, texts: &[&'a str], lines_before: usize) -> Vec<Passage<'a>> {
    let (lines, longest) = match shape {
        Shape::Code => (code::lines(texts), LONGEST_CODE),
        Shape::Prose(format) => (prose::lines(format, texts), LONGEST_PROSE),
    };
    // Brackets and padding cost tokens too, though less than letters.
    let size = |line: &&str| {
        without_addresses(line)
            .flat_map(str::bytes)
            .filter(|b| b.is_ascii_alphanumeric() || *b > 127)
            .count()
            .max(line.len() / 3)
    };
    let (sizes, offsets) = (running(texts.iter().map(size)), running(texts.iter().map(|line| line.len())));
    let mut ranges = Vec::new();
    Cutter { lines: &lines, sizes: &sizes, longest }.cut(0..texts.len(), &mut ranges);

    let mut open: Vec<(usize, &str)> = Vec::new();
    let passage = |range: Range<usize>| {
        let filled = |&at: &usize| !texts[at].trim().is_empty();
        let (first, last) = (range.clone().find(filled)?, range.rev().find(filled)?);
        let (mut under, mut titles) = (Vec::new(), Vec::new());
        for at in first..=last {
            open.retain(|&(depth, _)| lines[at].closes.is_none_or(|closes| depth < closes));
            if at == first {
                under.extend(open.iter().map(|&(_, title)| title));
            }
            if let Some(depth) = lines[at].title {
                let title = texts[at].trim();
                let title = &title[..title.floor_char_boundary(160)];
                open.push((depth, title));
                titles.push(title);
            }
        }
        let lines = LineRange { first: lines_before + first + 1, last: lines_before + last + 1 };
        Some(Passage { lines, text: &text[offsets[first]..offsets[last + 1]], under, titles })
    };
    ranges.into_iter().filter_map(passage).collect()
}

/// The sum before each number, and then that of all.
fn running(numbers: impl Iterator<Item = usize>) -> Vec<usize> {
    let sums = numbers.scan(0, |sum, number| {
        *sum += number;
        Some(*sum)
    });
    [0].into_iter().chain(sums).collect()
}

struct Cutter<'a> {
    lines: &'a [Line],
    sizes: &'a [usize],
    longest: usize,
}

impl Cutter<'_> {
    fn size(&self, range: &Range<usize>) -> usize {
        self.sizes[range.end] - self.sizes[range.start]
    }

    /// Cuts at the best gaps, cuts again what is still too long, and joins the neighbours that fit together.
    fn cut(&self, range: Range<usize>, cuts: &mut Vec<Range<usize>>) {
        let inner = range.start + 1..range.end;
        let best = inner.clone().map(|at| self.lines[at].gap).max();
        let Some(best) = best.filter(|&best| best >= SECTION || self.size(&range) > self.longest) else {
            return cuts.push(range);
        };
        let (mut start, mut joinable) = (range.start, false);
        for end in inner.filter(|&at| self.lines[at].gap == best).chain([range.end]) {
            let (piece, before) = (start..end, cuts.len());
            start = end;
            self.cut(piece, cuts);
            let was_whole = cuts.len() == before + 1;
            if before > 0 && cuts[before].start > range.start && best < PAGE {
                let (last, next) = (self.size(&cuts[before - 1]), self.size(&cuts[before]));
                let fits = best < SECTION && joinable && was_whole && last + next <= self.longest;
                if fits || last < SHORTEST {
                    cuts[before - 1].end = cuts.remove(before).end;
                }
            }
            joinable = was_whole;
        }
    }
}
