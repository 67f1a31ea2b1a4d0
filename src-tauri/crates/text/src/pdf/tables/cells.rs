//! The text of a table's cells. A line that only wraps is joined to the next, and any other ends with a break.

use lectern_types::one_line;
use regex::regex;

use super::Table;
use super::columns::Column;
use super::phrases::{Phrase, starts_with_bullet};
use crate::pdf::glyphs::Glyph;
use crate::pdf::hyphens::WRAP;
use crate::pdf::layout;
use crate::pdf::line::Line;
use crate::pipe_table::LINE_BREAK;

/// How the text of a whole table is set.
struct Setting {
    /// The step from one line of a paragraph to the next.
    leading: f64,
    marks_paragraphs: bool,
}

pub fn texts(table: &Table, page: &[Glyph]) -> Vec<Vec<String>> {
    let margins = table.rows.iter().flat_map(|row| row.iter().zip(&table.columns));
    let margins = margins.flat_map(|(cell, column)| cell.iter().map(|phrase| phrase.left - column.left));
    let padding = margins.filter(|&margin| margin > -1.0).fold(f64::INFINITY, f64::min).clamp(0.0, 10.0);
    let lines_of = |cell: &Vec<Phrase>| layout::lines(cell.iter().flat_map(|it| it.glyphs(page)).cloned().collect());
    let rows: Vec<Vec<Vec<Line>>> = table.rows.iter().map(|row| row.iter().map(lines_of).collect()).collect();
    let steps = rows.iter().flatten().flat_map(|cell| cell.windows(2)).map(|pair| step(&pair[0], &pair[1]));
    let leading = steps.filter(|&step| step > 0.95).fold(f64::INFINITY, f64::min);
    // The marks of paragraphs say something only where some line has none.
    let marks_paragraphs = rows.iter().flatten().flatten().any(|line| !line.opens_paragraph());
    let setting = Setting { leading, marks_paragraphs };
    let text = |(cell, column): (&Vec<Line>, &Column)| {
        joined(cell, Column { left: column.left + padding, right: column.right - padding }, &setting)
    };
    rows.iter().map(|row| row.iter().zip(&table.columns).map(text).collect()).collect()
}

fn step(above: &Line, below: &Line) -> f64 {
    (below.y - above.y) / above.size.max(below.size)
}

/// `room` is where the cell's text may lie.
fn joined(lines: &[Line], room: Column, setting: &Setting) -> String {
    let texts: Vec<String> = lines.iter().map(|line| one_line(&line.text())).collect();
    let mut text = texts.first().cloned().unwrap_or_default();
    for (pair, texts) in lines.windows(2).zip(texts.windows(2)) {
        let (above, below) = (&pair[0], &pair[1]);
        let is_next_line = step(above, below) < (1.2 * setting.leading).min(1.8);
        let spare = spare_room(above, below, room);
        let is_full = spare < below.first_word_width() + 0.35 * below.size;
        // Entries of one kind begin alike: "Lab 1 due", "Lab 2 out".
        let is_entry = texts[0].split(' ').next() == texts[1].split(' ').next()
            || (setting.marks_paragraphs && below.opens_paragraph());
        let wraps = (is_full && !is_entry) || texts[1].starts_with(char::is_lowercase);
        if !is_next_line || !wraps || begins_item(&texts[1]) {
            text += LINE_BREAK;
        } else if texts[0].strip_suffix('-').is_some_and(|half| half.ends_with(char::is_alphabetic)) {
            text.push(WRAP);
        } else if !(is_full && is_divided(&texts[0], &texts[1], spare < below.size)) {
            text.push(' ');
        }
        text += &texts[1];
    }
    text.replace("~~ ~~", " ")
}

/// In points. A line that is centred or set to the right has room on its left too.
fn spare_room(line: &Line, next: &Line, room: Column) -> f64 {
    let is_level = |a: f64, b: f64| (a - b).abs() < 0.25 * line.size;
    let is_centred = is_level(line.left + line.right, next.left + next.right) || is_level(line.right, next.right);
    let is_centred = is_centred && !is_level(line.left, next.left) && !starts_with_bullet(&line.text());
    room.right - line.right + if is_centred { line.left - room.left } else { 0.0 }
}

fn begins_item(line: &str) -> bool {
    starts_with_bullet(line) || regex!(r"^(?:[-*]|[0-9]{1,2}\)|[0-9](?:\.[0-9])?\.|[a-h]\)) [^0-9]").is_match(line)
}

/// Whether a line ends within a range such as `3-7`, or within an address or a key that is too long for it.
fn is_divided(above: &str, below: &str, is_at_edge: bool) -> bool {
    let (last, first) = (above.rsplit(' ').next().unwrap_or(above), below.split(' ').next().unwrap_or(below));
    let is_word = |text: &str| {
        let text = text.trim_matches(['(', ')', '.', ',', ':', ';']);
        let is_plain = text.chars().all(char::is_uppercase) || text.chars().skip(1).all(char::is_lowercase);
        is_plain || text.chars().all(|c| c.is_numeric() || c == '/')
    };
    last.strip_suffix(['-', '–']).is_some_and(|start| start.ends_with(char::is_alphanumeric))
        || (is_at_edge && last.len() >= 12 && !is_word(last) && !is_word(first))
}
