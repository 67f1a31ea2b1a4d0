//! Extracted text whose only markup is pipe tables and `~~struck~~` spans. Every other character stands for itself.

use regex::regex;

use crate::{Block, Builder, Cell, Style, WRAP};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// It ends a paragraph, and a table.
    Blank,
    /// It ends a paragraph, but a table may go on after it.
    PageBreak,
    Words,
    Heading(usize),
    Item,
    Row,
    Picture,
}

pub(super) struct Line<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub number: usize,
}

impl<'a> Line<'a> {
    pub fn of(text: &'a str, number: usize) -> Self {
        let text = text.trim();
        let kind = match text {
            _ if text.is_empty() || super::is_remark(text) => Kind::Blank,
            "[Image]" => Kind::Picture,
            _ if (text.starts_with("| ") && text.ends_with(" |")) || is_rule(text) => Kind::Row,
            _ => Kind::Words,
        };
        Self { kind, text, number }
    }
}

fn is_rule(line: &str) -> bool {
    line.starts_with('|') && regex!(r"^(?:\| ?:?-{3,}:? ?)+\|$").is_match(line)
}

pub(super) fn blocks(lines: &[Line<'_>]) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut follows_page_break = false;
    let goes_on = |line: &Line<'_>, next: &Line<'_>| match next.kind {
        Kind::Words => matches!(line.kind, Kind::Words | Kind::Item),
        Kind::Row => line.kind == Kind::Row,
        _ => false,
    };
    for run in lines.chunk_by(goes_on) {
        let mut builder = Builder::default();
        match run[0].kind {
            Kind::Blank | Kind::PageBreak => {
                follows_page_break |= run[0].kind == Kind::PageBreak;
                continue;
            }
            Kind::Row => add_table(run, follows_page_break, &mut blocks),
            Kind::Picture => {
                builder.open_style(Style::Picture(String::new()));
                builder.close_style();
                let mut text = builder.take_text();
                text.lines.push((0, run[0].number));
                blocks.push(Block::Paragraph(0, text));
            }
            kind => {
                for (at, line) in run.iter().enumerate() {
                    write(line.text, line.number, &mut builder);
                    if at + 1 < run.len() {
                        builder.write(WRAP.encode_utf8(&mut [0; 4]), line.number);
                    }
                }
                builder.end_block(|text| match kind {
                    Kind::Heading(level) => Block::Heading(level, text),
                    Kind::Item => Block::Item(1, text),
                    _ => Block::Paragraph(0, text),
                });
                blocks.extend(builder.finish());
            }
        }
        follows_page_break = false;
    }
    blocks
}

fn write(words: &str, line: usize, builder: &mut Builder) {
    let mut kept = 0;
    for struck in regex!(r"~~[^~\s](?:[^~]*[^~\s])?~~").find_iter(words) {
        builder.write(&words[kept..struck.start()], line);
        builder.open_style(Style::Struck);
        builder.write(struck.as_str().trim_matches('~'), line);
        builder.close_style();
        kept = struck.end();
    }
    builder.write(&words[kept..], line);
}

/// A table that goes on from the page before loses the header that it repeats.
fn add_table(lines: &[Line<'_>], follows_page_break: bool, blocks: &mut Vec<Block>) {
    let rows: Vec<Vec<Cell>> = lines.iter().filter(|line| !is_rule(line.text)).map(cells).collect();
    let Some(first) = rows.first() else { return };
    match blocks.last_mut() {
        Some(Block::Table(before)) if follows_page_break && before[0].len() == first.len() => {
            let repeats = before[0].iter().zip(first).all(|(a, b)| a.text.plain == b.text.plain);
            let is_empty = first.iter().all(|cell| cell.text.plain.is_empty());
            before.extend(rows.into_iter().skip(usize::from(repeats || is_empty)));
        }
        _ => blocks.push(Block::Table(rows)),
    }
}

fn cells(row: &Line<'_>) -> Vec<Cell> {
    let cell = |written: regex::Match<'_>| {
        let words = written.as_str()[..written.len() - 1].trim().replace("\\|", "|").replace("<br>", "\n");
        let mut builder = Builder::default();
        write(&words, row.number, &mut builder);
        let mut text = builder.take_text();
        text.lines = vec![(0, row.number)];
        Cell { text, ..Cell::default() }
    };
    regex!(r"(?:\\\||[^|])*\|").find_iter(&row.text[1..]).map(cell).collect()
}
