//! CSV and TSV, however a spreadsheet or a person saved them.

use std::collections::HashMap;

use regex::regex;

use super::flow::{Flow, Gap};
use super::lines::Line;
use crate::source::Source;
use crate::{Text, Tree, markdown};

/// How many records at the top show the delimiter and the header.
const SAMPLE: usize = 30;

pub struct Field {
    pub text: String,
    pub line: usize,
}

impl Field {
    /// An empty field has one line.
    pub fn lines(&self) -> Vec<Line<'_>> {
        self.text.split('\n').zip(self.line..).map(|(text, number)| Line::new(text, number)).collect()
    }
}

pub fn read(text: &str) -> Tree {
    let mut records: Vec<_> = match declared_delimiter(text) {
        Some((delimiter, rest)) => self::records(rest, delimiter, 2, usize::MAX),
        None => self::records(text, likeliest_delimiter(text), 1, usize::MAX),
    };
    records.retain(|record| filled(record) > 0);
    let (titles, records) = records.split_at(header_index(&records));
    let mut flow = Flow::default();
    for title in titles {
        for field in title {
            write_field(&mut flow, field);
            flow.gap(Gap::Space);
        }
        flow.end_paragraph();
    }
    // A spreadsheet saves every column that was ever touched.
    let used = |record: &Vec<Field>| record.iter().rposition(|field| !field.text.trim().is_empty());
    let width = records.iter().filter_map(used).max().map_or(0, |last| last + 1);
    flow.begin_table();
    let mut rows = Vec::new();
    for record in records {
        let mut row = Vec::new();
        for field in record.iter().take(width) {
            write_field(&mut flow, field);
            row.push(flow.take_cell(field.line));
        }
        flow.end_row(&mut row, width, record[0].line);
        rows.push(row);
    }
    flow.end_table(rows);
    flow.finish()
}

fn write_field(flow: &mut Flow, field: &Field) {
    // A site generator shows a cell as Markdown. Other cells stay as they are, since `3. März` is no list.
    if regex!(r"\]\(|</[a-zA-Z]|<(?i:br|img)\b|\*\*\S|~~|`|&#?\w+;").is_match(&field.text) {
        return flow.embed(markdown::blocks(&Source::new(field.text.trim(), field.line), '\n'));
    }
    for (index, words) in field.text.trim_end().lines().enumerate() {
        if index > 0 {
            flow.gap(Gap::Break);
        }
        flow.copy(&Text::on_line(words, field.line + index), 0..words.len());
    }
}

/// The first `limit` records, none of them without a field.
pub fn records(text: &str, delimiter: u8, first_line: usize, limit: usize) -> Vec<Vec<Field>> {
    let text = without_leading_spaces(text, delimiter);
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_slice());
    let line_breaks = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
    let (mut counted, mut record_line) = (0, first_line);
    let numbered = reader.into_byte_records().map_while(Result::ok).take(limit).map(|record| {
        // The library's position lies before the blank lines that it skipped.
        let position = record.position().map_or(counted, |position| position.byte() as usize).max(counted);
        let start = position + text[position..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        record_line += line_breaks(&text[counted..start]);
        counted = start;
        let mut next_line = record_line;
        let fields = record.iter().map(|field| {
            let line = next_line;
            next_line += line_breaks(field);
            Field { text: String::from_utf8_lossy(field).into_owned(), line }
        });
        fields.collect::<Vec<_>>()
    });
    numbered.filter(|record| !record.is_empty()).collect()
}

/// People write `a, "b, c"`, and the library takes a quote for one only at the very start of a field.
fn without_leading_spaces(text: &str, delimiter: u8) -> Vec<u8> {
    enum State {
        Start,
        Bare,
        Quoted,
        AfterQuote,
    }
    let mut state = State::Start;
    let kept = text.bytes().filter(|&byte| {
        state = match (&state, byte) {
            (State::Quoted, b'"') => State::AfterQuote,
            (State::Quoted, _) | (State::Start | State::AfterQuote, b'"') => State::Quoted,
            _ if [delimiter, b'\n', b'\r'].contains(&byte) => State::Start,
            (State::Start, b' ') => return false,
            _ => State::Bare,
        };
        true
    });
    kept.collect()
}

/// Excel's first line `sep=;`, and what follows it.
fn declared_delimiter(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let (key, value) = first.trim_start_matches('"').split_once('=')?;
    let delimiter = value.bytes().next().filter(|byte| byte.is_ascii_punctuation() || *byte == b'\t')?;
    key.eq_ignore_ascii_case("sep").then_some((delimiter, rest))
}

/// The one that parts the most records, and then the one that parts them most evenly. A tie goes to the one that is
/// rarer in prose.
fn likeliest_delimiter(text: &str) -> u8 {
    let score = |&delimiter: &u8| {
        let mut by_width = HashMap::<usize, usize>::new();
        for record in records(text, delimiter, 1, SAMPLE).iter().filter(|record| record.len() > 1) {
            *by_width.entry(record.len()).or_default() += 1;
        }
        (by_width.values().sum::<usize>(), by_width.into_values().max())
    };
    [b',', b';', b'\t'].into_iter().max_by_key(score).unwrap_or(b',')
}

fn filled(record: &[Field]) -> usize {
    record.iter().filter(|field| !field.text.trim().is_empty()).count()
}

/// The rows above the header are titles and notes: they fill few columns, begin with a label, or stand apart.
fn header_index(records: &[Vec<Field>]) -> usize {
    let sample = &records[..records.len().min(SAMPLE)];
    let fullest = sample.iter().map(|record| filled(record)).max().unwrap_or(0);
    let is_header = |(index, record): (usize, &Vec<Field>)| {
        let (count, first) = (filled(record), &record[0]);
        let last_line = record.last().map_or(0, |last| last.line + last.text.matches('\n').count());
        let stands_apart = sample.get(index + 1).is_some_and(|next| next[0].line > last_line + 1);
        let is_note = count <= 2 && (stands_apart || first.text.trim_end().ends_with(':'));
        // The corner above a column of row labels is often empty.
        let with_corner = count + usize::from(first.text.is_empty() && fullest == 2 && record.len() == 2);
        count == fullest || (with_corner * 2 > fullest && !is_note) || count > 3
    };
    sample.iter().enumerate().position(is_header).unwrap_or(0)
}
