//! The marks with which a block begins. A marker is given as its length in bytes.

use crate::markup::lines::Line;

#[derive(Clone, Copy, PartialEq)]
pub struct Adornment {
    mark: char,
    has_overline: bool,
}

/// A section's title, and how many lines it has with its adornment.
pub fn section<'a>(lines: &[Line<'a>]) -> Option<(Adornment, Line<'a>, usize)> {
    let overline = lines.first()?.repeated_mark();
    let start = usize::from(overline.is_some());
    let (title, underline) = (lines.get(start)?, lines.get(start + 1)?);
    let mark = underline.repeated_mark().filter(|&mark| overline.is_none_or(|above| above == mark))?;
    let is_long_enough = underline.text.len() >= title.text.chars().count().min(4);
    (!title.is_blank() && underline.indent == lines[0].indent && is_long_enough).then_some((
        Adornment { mark, has_overline: overline.is_some() },
        *title,
        start + 2,
    ))
}

fn first_word(text: &str) -> &str {
    text.split(char::is_whitespace).next().unwrap_or(text)
}

pub fn bullet(text: &str) -> Option<usize> {
    let word = first_word(text);
    ["-", "*", "+", "•", "‣", "⁃"].contains(&word).then_some(word.len())
}

/// A sentence that begins like an item, as `A. Turing wrote` does, shows itself by its unindented second line.
pub fn enumerator(lines: &[Line]) -> Option<usize> {
    let marker = |line: &Line| {
        let word = first_word(line.text);
        let counter = word.strip_suffix(['.', ')'])?.trim_start_matches('(');
        let is_number = counter.bytes().all(|byte| byte.is_ascii_digit()) || counter.chars().all(|c| "ivx".contains(c));
        let is_letter = counter.len() == 1 && counter.starts_with(|c: char| c == '#' || c.is_ascii_alphabetic());
        ((1..=3).contains(&counter.len()) && word.len() < line.text.len() && (is_number || is_letter))
            .then_some(word.len())
    };
    let ends_item = |next: &Line| next.is_blank() || next.indent != lines[0].indent || marker(next).is_some();
    marker(&lines[0]).filter(|_| lines.get(1).is_none_or(ends_item))
}

/// The name in `:name: value`, and its marker.
pub fn field(text: &str) -> Option<(&str, usize)> {
    let rest = text.strip_prefix(':')?;
    let ends_name = |&at: &usize| rest[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let name = &rest[..rest.match_indices(':').map(|(at, _)| at).find(ends_name)?];
    let is_role = name.contains(":`");
    (!is_role && name.starts_with(|first: char| first != ':' && first != ' ')).then_some((name, name.len() + 2))
}

pub fn is_line_block(text: &str) -> bool {
    first_word(text) == "|"
}

/// The name in `.. name:: argument`, and its marker.
pub fn directive(text: &str) -> Option<(&str, usize)> {
    let rest = text.strip_prefix("..")?.trim_start();
    let name = rest.split_once("::")?.0;
    let is_name = name.trim_end().chars().all(|c| c.is_alphanumeric() || "-_:.+".contains(c));
    (is_name && name.starts_with(char::is_alphanumeric))
        .then(|| (name.trim_end(), text.len() - rest.len() + name.len() + 2))
}
