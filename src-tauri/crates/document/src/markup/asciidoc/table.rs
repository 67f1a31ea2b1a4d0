//! Tables. Their cells follow one another whatever the lines are, and the number of columns makes rows of them.

use std::collections::HashMap;

use regex::regex;

use super::Reader;
use crate::Cell;
use crate::markup::csv;
use crate::markup::lines::{self, Line};

#[derive(Clone, Default)]
struct SourceCell<'a> {
    lines: Vec<Line<'a>>,
    /// `2*|` stands for two cells.
    more_copies: usize,
    more_columns: usize,
    more_rows: usize,
    /// `a|` holds blocks, and any other cell paragraphs.
    holds_blocks: bool,
}

impl Reader {
    pub(super) fn table(&mut self, fence: char, lines: &[Line], options: &[&str]) {
        let option = |name: &str| options.iter().find_map(|options| named(options, name));
        let by_format = option("format").and_then(|format| match format {
            "csv" => Some(','),
            "tsv" => Some('\t'),
            "dsv" => Some(':'),
            _ => None,
        });
        let separator = option("separator").and_then(|given| given.chars().next()).or(by_format).unwrap_or(fence);
        let records;
        let cells = if by_format.is_some() || ",:".contains(fence) {
            let first_line = lines.first().map_or(1, |first| first.number);
            records = csv::records(&lines::unindented(lines), separator as u8, first_line, usize::MAX);
            records.iter().flatten().map(|field| SourceCell { lines: field.lines(), ..SourceCell::default() }).collect()
        } else {
            cells(lines, separator)
        };
        let first_line = cells.first().map(|first| first.lines[0].number);
        let first_row = cells.iter().take_while(|cell| Some(cell.lines[0].number) == first_line);
        let counted = first_row.map(|cell| (cell.more_copies + 1) * (cell.more_columns + 1)).sum();
        let columns = option("cols").filter(|columns| !columns.is_empty());
        self.rows(&cells, columns.map_or(counted, width), columns.is_some_and(|columns| columns.contains('a')));
    }

    fn rows(&mut self, cells: &[SourceCell], width: usize, all_hold_blocks: bool) {
        self.flow.begin_table();
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        // The columns of this row that are taken, and by row those that stop being covered from above.
        let (mut taken, mut freed) = (0, HashMap::<usize, usize>::new());
        for cell in cells {
            let size = if cell.more_copies > 0 { cell.lines.iter().map(|line| line.text.len() + 8).sum() } else { 0 };
            let copies = if self.allowance.spend(size * cell.more_copies) { cell.more_copies + 1 } else { 1 };
            for _ in 0..copies {
                if cell.holds_blocks || all_hold_blocks {
                    self.blocks(&cell.lines);
                } else {
                    cell.lines.split(Line::is_blank).for_each(|paragraph| self.paragraph(paragraph));
                }
                let SourceCell { more_rows, more_columns, .. } = *cell;
                row.push(Cell { more_rows, more_columns, ..self.flow.take_cell(cell.lines[0].number) });
                taken += more_columns + 1;
                *freed.entry(rows.len() + more_rows).or_default() += more_columns + 1;
                if taken >= width {
                    taken -= freed.remove(&rows.len()).unwrap_or(0);
                    self.flow.end_row(&mut row, 0, 0);
                    rows.push(std::mem::take(&mut row));
                }
            }
        }
        rows.extend((!row.is_empty()).then_some(row));
        self.flow.end_table(rows);
    }
}

/// The value of `name=value` or `name="a, b"` among a block's options.
fn named<'a>(options: &'a str, name: &str) -> Option<&'a str> {
    let mut all = regex!(r#"(\w+)\s*=\s*(?:"([^"]*)"?|'([^']*)'?|([^,]*))"#).captures_iter(options);
    all.find(|found| &found[1] == name)?.iter().skip(2).flatten().next().map(|value| value.as_str())
}

/// `cols` is a count, or a list in which `3*` stands for three.
fn width(columns: &str) -> usize {
    let count = |column: &str| column.split_once('*').and_then(|(count, _)| count.trim().parse::<u8>().ok());
    let listed = || columns.split([',', ';']).map(|column| count(column).map_or(1, usize::from)).sum();
    columns.trim().parse::<u8>().map_or_else(|_| listed(), usize::from)
}

fn cells<'a>(lines: &[Line<'a>], separator: char) -> Vec<SourceCell<'a>> {
    let mut cells: Vec<SourceCell> = Vec::new();
    for line in lines {
        let mut start = 0;
        let separators = line.text.match_indices(separator).filter(|&(at, _)| !line.text[..at].ends_with('\\'));
        for end in separators.map(|(at, _)| at).chain([line.text.len()]) {
            let mut words = &line.text[start..end];
            let mut next = (end < line.text.len()).then(SourceCell::default);
            // What shapes a cell stands before its separator, as a word of its own.
            let last_word =
                words.rsplit_once(char::is_whitespace).map(|(_, word)| word).or((start == 0).then_some(words));
            if let Some((shaped, word)) =
                last_word.filter(|_| next.is_some()).and_then(|word| Some((shape(word)?, word)))
            {
                next = Some(shaped);
                words = &words[..words.len() - word.len()];
            }
            if let Some(open) = cells.last_mut() {
                open.lines.push(Line { indent: 0, text: words.trim(), number: line.number });
            }
            cells.extend(next);
            start = end + separator.len_utf8();
        }
    }
    cells
}

fn shape<'a>(word: &str) -> Option<SourceCell<'a>> {
    let pattern = regex!(r"^(?:([0-9]{1,2})\*|([0-9]{1,2})?(?:\.([0-9]{1,3}))?\+)?[<^>]?(?:\.[<^>])?([adehlms])?$");
    let found = pattern.captures(word).filter(|_| word != "+")?;
    let more =
        |group| found.get(group).and_then(|count| count.as_str().parse::<usize>().ok()?.checked_sub(1)).unwrap_or(0);
    let holds_blocks = word.ends_with('a');
    Some(SourceCell {
        lines: Vec::new(),
        more_copies: more(1),
        more_columns: more(2),
        more_rows: more(3),
        holds_blocks,
    })
}
