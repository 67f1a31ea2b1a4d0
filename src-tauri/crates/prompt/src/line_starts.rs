//! Slicing a text by line, in a time that does not grow with the text.

use lectern_types::LineRange;
use memchr::memchr_iter;

/// Only every 16th line's start is stored, so that the table for short lines is not larger than their text.
const STRIDE: usize = 16;

/// Where the lines of a text start, each of which ends with a line break.
#[derive(Debug)]
pub struct LineStarts {
    kept: Vec<usize>,
    pub(crate) lines: usize,
}

impl LineStarts {
    pub fn of(text: &str) -> Self {
        let mut kept = vec![0];
        let mut lines = 0usize;
        for at in memchr_iter(b'\n', text.as_bytes()) {
            lines += 1;
            kept.extend(lines.is_multiple_of(STRIDE).then_some(at + 1));
        }
        Self { kept, lines }
    }

    /// `text` is the one that this was made of. Lines past its end are empty.
    pub fn slice<'a>(&self, text: &'a str, range: LineRange) -> &'a str {
        let after = |lines: usize| {
            let Some(&from) = self.kept.get(lines / STRIDE) else { return text.len() };
            let ends = memchr_iter(b'\n', &text.as_bytes()[from..]).map(|at| from + at + 1);
            [from].into_iter().chain(ends).nth(lines % STRIDE).unwrap_or(text.len())
        };
        &text[after(range.first - 1)..after(range.last)]
    }
}
