//! Markdown as course pages write it.

use pulldown_cmark::{OffsetIter, Options, Parser};

/// More than the largest page could spell out. Short rows are padded, so a few bytes can stand for any number.
const MOST_CELLS: usize = 200_000;

/// The text's events, each with its bytes. With too many cells, its tables are read as paragraphs.
pub(crate) fn events(text: &str) -> OffsetIter<'_> {
    let mut options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    options.set(Options::ENABLE_TABLES, cells(text) <= MOST_CELLS);
    Parser::new_ext(text, options).into_offset_iter()
}

/// An upper bound on the cells in its tables: each line from a rule such as `|-|-|` to the next blank one counts as a
/// row.
fn cells(text: &str) -> usize {
    let widths = text.lines().scan(0, |width, line| {
        if line.trim_matches([' ', '\t']).is_empty() {
            *width = 0;
        } else if line.contains('|') && line.chars().all(|c| c.is_whitespace() || "|-:>".contains(c)) {
            *width = line.split('|').count().max(*width);
        }
        Some(*width)
    });
    widths.sum()
}
