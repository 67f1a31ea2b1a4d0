//! Secrets in a table drawn with `|`, where a value's name is the cell before it or its column's title.

use regex::regex;

use super::{Secret, named};

/// In bytes. A longer cell is a description.
const LONGEST_NAME: usize = 40;
/// A table with one of these among its titles lists accounts.
const ACCOUNT_TITLES: [&str; 4] = ["user", "mail", "login", "account"];

struct Cell<'a> {
    /// Without its padding and Markdown's marks.
    text: &'a str,
    start: usize,
    is_code: bool,
}

pub fn find(text: &str) -> Vec<Secret> {
    let table = regex!(r"\|.*\|[ \t\r]*(?:\n[ \t]*(?:\||\+-).*)*");
    let begins_line =
        |start: usize| text[..start].trim_end_matches([' ', '\t']).bytes().last().is_none_or(|it| it == b'\n');
    let tables = table.find_iter(text).filter(|table| begins_line(table.start()));
    tables.flat_map(|table| in_table(table.as_str(), table.start())).collect()
}

fn in_table(table: &str, start: usize) -> Vec<Secret> {
    let mut rows = pieces(table, start, '\n').map(|(line, start)| cells(line, start));
    let has_titles = table.lines().nth(1).is_some_and(|line| line.chars().all(|c| "|+-: \t".contains(c)));
    let titles = if has_titles { rows.next().unwrap_or_default() } else { Vec::new() };
    let lists_accounts =
        titles.iter().any(|title| ACCOUNT_TITLES.iter().any(|word| title.text.to_lowercase().contains(word)));
    // A list of names and values from a sheet or a PDF has its first pair for a header.
    let is_pair = titles.iter().filter(|title| !title.text.is_empty()).count() == 2;
    let mut secrets: Vec<_> = beside_names(&titles).filter(|_| is_pair).collect();
    for row in rows {
        let below = titles.iter().zip(&row).filter(|(_, value)| lists_accounts || value.is_literal());
        secrets.extend(beside_names(&row).chain(below.filter_map(|(name, value)| value.secret_under(name.text))));
    }
    secrets
}

fn beside_names(row: &[Cell<'_>]) -> impl Iterator<Item = Secret> {
    row.windows(2).filter(|pair| pair[1].is_literal()).filter_map(|pair| pair[1].secret_under(pair[0].text))
}

fn cells(line: &str, start: usize) -> Vec<Cell<'_>> {
    pieces(line, start, '|').skip(1).map(|(padded, start)| Cell::of(padded, start)).collect()
}

/// Each with where it starts.
fn pieces(text: &str, start: usize, separator: char) -> impl Iterator<Item = (&str, usize)> {
    text.split(separator).scan(start, |next, piece| Some((piece, std::mem::replace(next, *next + piece.len() + 1))))
}

impl<'a> Cell<'a> {
    fn of(padded: &'a str, start: usize) -> Self {
        let mut text = padded.trim();
        let mut start = start + padded.len() - padded.trim_start().len();
        for mark in ["**", "`", "\""] {
            if let Some(inner) = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)) {
                (text, start) = (inner, start + mark.len());
            }
        }
        Self { text, start, is_code: padded.contains('`') }
    }

    /// As opposed to a word that describes the name.
    fn is_literal(&self) -> bool {
        self.is_code || self.text.contains(|c: char| c.is_ascii_digit())
    }

    /// It is judged as a line of configuration would be.
    fn secret_under(&self, name: &str) -> Option<Secret> {
        if name.len() > LONGEST_NAME || self.text.contains([' ', '(', '`']) {
            return None;
        }
        let line = format!("{}: \"{}\"", name.trim_end_matches(':').replace(' ', "_"), self.text);
        let value = line.len() - 1 - self.text.len()..line.len() - 1;
        let kind = named::find(&line).into_iter().find(|secret| secret.place == value)?.kind;
        Some(Secret { place: self.start..self.start + self.text.len(), kind })
    }
}
