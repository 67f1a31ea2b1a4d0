//! Which lines of a table are rows of their own, and which only go on with a row's cells.

use hayro_interpret::kurbo::Rect;

use super::phrases::Phrase;
use crate::pdf::glyphs::Glyph;

/// The most white space between two lines of a cell.
pub const LINE_SPACE: f64 = 0.75;
/// The most by which a cell's further lines are out of line with its first.
const HANGING_INDENT: f64 = 2.5;

/// The phrases of each cell, in the order of drawing.
pub type Row = Vec<Vec<Phrase>>;

pub fn row(columns: usize, placed: impl Iterator<Item = (usize, Phrase)>) -> Row {
    let mut row = vec![Vec::new(); columns];
    placed.for_each(|(column, phrase)| row[column].push(phrase));
    row
}

pub fn absorb(row: &mut Row, below: Row) {
    row.iter_mut().zip(below).for_each(|(cell, more)| cell.extend(more));
}

pub fn filled(row: &Row) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(|&column| !row[column].is_empty())
}

/// The rows of some strips that have no rule between them.
pub fn between_rules(strips: Vec<Row>, page: &[Glyph]) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for mut strip in strips {
        while let Some(mut first_lines) = rows.pop_if(|above| begins(above, &strip)) {
            absorb(&mut first_lines, strip);
            strip = first_lines;
        }
        match rows.last_mut().filter(|above| goes_on(&strip, above, page)) {
            Some(above) => absorb(above, strip),
            None => rows.push(strip),
        }
    }
    rows
}

fn area<'a>(phrases: impl IntoIterator<Item = &'a Phrase>) -> Rect {
    phrases.into_iter().map(Phrase::area).reduce(|a, b| a.union(b)).unwrap_or_default()
}

/// Whether a strip holds further lines of the cells above it.
fn goes_on(strip: &Row, above: &Row, page: &[Glyph]) -> bool {
    let is_close = |column: usize| {
        let first = strip[column][0];
        let (line, cell) = (area(&strip[column]), area(&above[column]));
        let shifts = [line.x0 - cell.x0, line.center().x - cell.center().x, line.x1 - cell.x1];
        !above[column].is_empty()
            && line.y0 - cell.y1 < LINE_SPACE * first.size
            && shifts.iter().any(|shift| shift.abs() < HANGING_INDENT * first.size)
    };
    let is_mid_sentence = |column: usize| {
        let starts_small = |cell: &[Phrase]| cell[0].chars(page).take(2).filter(|c| c.is_lowercase()).count() == 2;
        (starts_small(&strip[column]) || page[strip[column][0].start].text == "(") && !starts_small(&above[column])
    };
    let is_new_item = |column: usize| super::phrases::is_bullet(&page[strip[column][0].start].text);
    match filled(strip).collect::<Vec<_>>()[..] {
        [0] => is_close(0) && is_mid_sentence(0),
        [column] => is_close(column) || (!above[column].is_empty() && is_new_item(column)),
        ref columns => {
            columns.iter().all(|&column| is_close(column))
                && columns.iter().any(|&column| is_mid_sentence(column))
                && (strip[0].is_empty() || is_mid_sentence(0))
        }
    }
}

/// Whether a strip holds the first lines of a cell whose neighbours are set at its middle or foot, and not at its top.
fn begins(above: &Row, strip: &Row) -> bool {
    let (Some(last), Some(first)) = (above[0].last(), strip[0].first()) else { return false };
    let (cell, others) = (area(&strip[0]), area(strip[1..].iter().flatten()));
    let (over, under) = (others.y0 - area(&above[0]).y0, cell.y1 - others.y1);
    filled(above).count() == 1
        && filled(strip).count() > 1
        && first.top() - last.area().y1 < LINE_SPACE * first.size
        && under > first.size / 2.0
        && over < under + first.size / 2.0
}
