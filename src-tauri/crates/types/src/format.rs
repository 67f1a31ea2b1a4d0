use std::fmt;

use crate::{LineRange, PageStart};

/// How a file's bytes become text. It is told from the name, and is part of the key of all that is cached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Plain = 0,
    Notebook = 1,
    Pdf = 2,
    Word = 3,
    Slides = 4,
    Workbook = 5,
}

impl Format {
    pub fn of(path: &str) -> Self {
        match path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase().as_str() {
            "ipynb" => Self::Notebook,
            "pdf" => Self::Pdf,
            "docx" | "docm" | "dotx" => Self::Word,
            "pptx" | "pptm" | "ppsx" => Self::Slides,
            "xlsx" | "xlsm" | "xls" | "ods" => Self::Workbook,
            _ => Self::Plain,
        }
    }

    pub fn division(self) -> Option<Division> {
        match self {
            Self::Plain | Self::Word => None,
            Self::Notebook => Some(Division::Cell),
            Self::Pdf => Some(Division::Page),
            Self::Slides => Some(Division::Slide),
            Self::Workbook => Some(Division::Sheet),
        }
    }
}

/// What a document's text is divided into. Each part opens with a heading line, and they count from 1 with no gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Division {
    Page,
    Slide,
    Sheet,
    Cell,
}

impl Division {
    /// `[Page 3]`, or with a remark `[Cell 3: code]`.
    pub fn heading(self, number: usize, remark: Option<&str>) -> String {
        format!("{}{number}{}]\n", self.opening(), remark.map_or(String::new(), |remark| format!(": {remark}")))
    }

    /// The number of a line that is a heading. A document's own lines must never pass for one.
    pub fn number(self, line: &str) -> Option<usize> {
        line.strip_prefix(self.opening())?.trim_end().strip_suffix(']')?.split(':').next()?.parse().ok()
    }

    /// `page 4`, or `pages 4-6`.
    pub fn spell(self, parts: LineRange) -> String {
        format!("{self}{} {parts}", if parts.first == parts.last { "" } else { "s" })
    }

    fn opening(self) -> &'static str {
        match self {
            Self::Page => "[Page ",
            Self::Slide => "[Slide ",
            Self::Sheet => "[Sheet ",
            Self::Cell => "[Cell ",
        }
    }
}

impl fmt::Display for Division {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Page => "page",
            Self::Slide => "slide",
            Self::Sheet => "sheet",
            Self::Cell => "cell",
        })
    }
}

/// Where the pages, slides, sheets or cells of a whole text lie.
#[derive(Clone, Debug)]
pub struct Pages {
    pub division: Division,
    /// The line of each heading.
    starts: Vec<usize>,
    lines: usize,
}

impl Pages {
    /// `None` for a text that is not divided.
    pub fn of(path: &str, text: &str) -> Option<Self> {
        let division = Format::of(path).division()?;
        let starts: Vec<_> =
            (1..).zip(text.lines()).filter(|(_, line)| division.number(line).is_some()).map(|(at, _)| at).collect();
        (!starts.is_empty()).then(|| Self { division, starts, lines: text.lines().count() })
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The lines of some pages, if they all exist.
    pub fn lines(&self, pages: LineRange) -> Option<LineRange> {
        let first = *self.starts.get(pages.first.checked_sub(1)?)?;
        let last = self.starts.get(pages.last).map_or(self.lines, |next| next - 1);
        (pages.last <= self.count()).then_some(LineRange { first, last })
    }

    pub fn start(&self, page: usize) -> PageStart {
        PageStart { page, line: self.starts[page - 1] }
    }

    /// The pages that some lines touch.
    pub fn holding(&self, lines: LineRange) -> LineRange {
        Self::holding_among(&self.starts, lines)
    }

    /// The same, for one who has kept only [`Self::into_starts`].
    pub fn holding_among(starts: &[usize], lines: LineRange) -> LineRange {
        let page = |line| starts.partition_point(|&start| start <= line).max(1);
        LineRange { first: page(lines.first), last: page(lines.last) }
    }

    pub fn into_starts(self) -> Vec<usize> {
        self.starts
    }
}

const MASK: &str = "<masked by Lectern: ";

/// What stands in a text in place of a secret of some kind, such as `GitHub token`.
pub fn mask(kind: &str) -> String {
    format!("{MASK}{kind}>")
}

/// How many secrets a text has had masked.
pub fn masks_in(text: &str) -> usize {
    memchr::memmem::find_iter(text.as_bytes(), MASK).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_and_lines_lead_to_each_other() {
        let range = |first, last| LineRange { first, last };
        let pages = Pages::of("a.PDF", "[Page 1]\none\n[Page 2]\n[Page 3]\nthree\nmore\n").unwrap();
        assert_eq!([pages.lines(range(1, 1)), pages.lines(range(2, 3))], [Some(range(1, 2)), Some(range(3, 6))]);
        assert_eq!([pages.lines(range(3, 4)), pages.lines(range(0, 1))], [None, None]);
        assert_eq!(pages.division.spell(pages.holding(range(2, 5))), "pages 1-3");
        assert!(Pages::of("a.md", "[Page 1]\n").is_none());
    }
}
