//! Finding the words that a model says a concept was taken from.

use lectern_types::LineRange;

use crate::statement::{LONGEST, brief, letters};

/// The lines of a text that hold a quote, and their own words. Spacing, letter case and markup need not agree.
pub fn find_quote(text: &str, quote: &str) -> Option<(LineRange, String)> {
    let wanted: String = letters(quote).collect();
    let (mut all, mut ends) = (String::new(), Vec::new());
    for line in text.lines() {
        all.extend(letters(line));
        ends.push(all.len());
    }
    let start = all.find(&wanted).filter(|_| !wanted.is_empty())?;
    let line_at = |offset: usize| ends.partition_point(|&end| end <= offset);
    let (first, last) = (line_at(start), line_at(start + wanted.len() - 1));
    let words = text.lines().skip(first).take(last - first + 1).collect::<Vec<_>>().join(" ");
    Some((LineRange { first: first + 1, last: last + 1 }, brief(&words, LONGEST)))
}
