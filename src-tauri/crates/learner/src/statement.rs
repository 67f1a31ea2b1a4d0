//! The text of a statement: when two are equal, and how one stands on a line.

use lectern_types::{Error, Result, clipped, one_line};
use unicode_normalization::UnicodeNormalization;

/// In characters, for what a model or the student writes. An import may hold longer ones.
pub(crate) const LONGEST: usize = 500;

/// Equal for statements that differ only in spacing, Unicode form, a final full stop or letter case.
pub(crate) fn key(statement: &str) -> String {
    let line = one_line(statement);
    let line = if line.is_ascii() { line } else { line.nfc().collect() };
    let line = line.strip_suffix(['.', '。']).unwrap_or(&line).trim_end();
    let mut key = String::with_capacity(line.len());
    let mut rest = line;
    // A function's one-letter name keeps its case: O(n) is not o(n).
    while let Some((before, after)) = rest.split_once('(') {
        let stem = before.trim_end_matches(char::is_alphabetic);
        let kept = if before[stem.len()..].chars().count() == 1 { stem.len() } else { before.len() };
        key.extend([before[..kept].to_lowercase().as_str(), &before[kept..], "("]);
        rest = after;
    }
    key + rest.to_lowercase().as_str()
}

/// A new statement on one line, or why it will not do.
pub fn checked(statement: &str) -> Result<String> {
    let line = one_line(statement);
    match line.chars().count() {
        0 => Err(Error::invalid("A statement cannot be empty.")),
        length if length > LONGEST => {
            let message = format!("A statement has {length} characters, and {LONGEST} is the most.");
            Err(Error::invalid(message).hint("State one idea, in one sentence."))
        }
        _ => Ok(line),
    }
}

/// The start of any text, on one line.
pub(crate) fn brief(text: &str, characters: usize) -> String {
    clipped(&one_line(text), characters)
}

/// Its letters and digits in lower case, to compare texts whose spacing and punctuation do not matter.
pub(crate) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
