//! Tables. A PDF has none, only glyphs and lines, so they are found by their rules and then by aligned columns.
//!
//! What tells a table from two columns of prose is the order of drawing: a table is drawn row by row. Distances are in
//! ems unless they are said to be in points.

mod aligned;
mod cells;
mod columns;
mod grid;
mod lookalikes;
mod phrases;
mod rows;
mod ruled;
mod strips;

use hayro_interpret::kurbo::Rect;
use itertools::Itertools;

use self::columns::Column;
use self::phrases::Phrase;
use self::rows::Row;
use super::glyphs::Glyph;
use super::rules::Rules;
use crate::pipe_table;

/// The most lines of headers, footers and notes that lie between the two parts of a table.
const MARGIN_LINES: usize = 3;

struct Table {
    /// Never empty, and each has a cell for each column.
    rows: Vec<Row>,
    columns: Vec<Column>,
    area: Rect,
}

/// A table that reaches the foot of its page, and may go on on the next.
#[derive(Clone)]
pub struct OpenTable {
    columns: Vec<Column>,
    header: Option<Vec<String>>,
}

/// What both kinds of table are looked for in.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    glyphs: &'a [Glyph],
    /// The direction of most of the text, to which the rules are turned.
    angle: i32,
    rules: &'a Rules,
    /// All the phrases of the page.
    phrases: &'a [Phrase],
    open: Option<&'a OpenTable>,
}

impl Sheet<'_> {
    /// If a table at the head of this page goes on with the last page's, the place that each column has there.
    fn continued(&self, columns: &[Column], area: Rect) -> Option<Vec<usize>> {
        let places = columns::places_among(columns, &self.open?.columns)?;
        let is_above = |phrase: &Phrase| phrase.y < area.y0;
        let inside = self.phrases.iter().filter(|phrase| area.contains(phrase.area().center()));
        let size = inside.map(|phrase| phrase.size).fold(0.0, f64::max);
        let has_heading = self.phrases.iter().any(|phrase| is_above(phrase) && phrase.size > 1.25 * size);
        (self.is_margin(is_above) && !has_heading).then_some(places)
    }

    fn is_margin(&self, holds: impl Fn(&Phrase) -> bool) -> bool {
        let phrases = self.phrases.iter().filter(|phrase| phrase.angle == self.angle && holds(phrase));
        phrases.map(|phrase| (phrase.y / phrase.size) as i64).unique().nth(MARGIN_LINES).is_none()
    }
}

/// Makes each table one glyph that reads as Markdown. `open` is carried from page to page.
pub fn joined(glyphs: Vec<Glyph>, rules: &Rules, angle: i32, open: &mut Option<OpenTable>) -> Vec<Glyph> {
    let before = open.take();
    let phrases = phrases::of(&glyphs);
    let shaded = rules.with_shaded_cells();
    let mut sheet = Sheet { glyphs: &glyphs, angle, rules, phrases: &phrases, open: before.as_ref() };
    let mut free = phrases.clone();
    let mut tables = ruled::take(sheet, &mut free);
    if let Some(rules) = &shaded {
        sheet.rules = rules;
        tables.extend(ruled::take(sheet, &mut free));
    }
    free.retain(|phrase| phrase.angle == angle);
    tables.extend(aligned::find(sheet, &free));
    if tables.is_empty() {
        return glyphs;
    }
    tables.sort_by(|a, b| a.area.y0.total_cmp(&b.area.y0));
    let mut places: Vec<_> = glyphs.iter().map(|_| Place::Outside).collect();
    for (number, table) in tables.iter().enumerate() {
        let (rows, whole) = rows_of(table, Sheet { open: sheet.open.filter(|_| number == 0), ..sheet });
        *open = sheet.is_margin(|phrase| phrase.top() > table.area.y1).then_some(whole);
        let inside = || table.rows.iter().flatten().flatten().flat_map(|phrase| phrase.start..phrase.end);
        inside().for_each(|index| places[index] = Place::Inside);
        if let Some(first) = inside().min() {
            let Rect { x0: x, x1, y0, .. } = table.area;
            let (text, y) = (pipe_table::written(&rows), y0 + glyphs[first].size);
            let whole = Glyph { text, x, y, width: x1 - x, angle, is_table: true, is_struck: false, ..glyphs[first] };
            places[first] = Place::First(whole);
        }
    }
    let kept = glyphs.into_iter().zip(places).filter_map(|(glyph, place)| match place {
        Place::Outside => Some(glyph),
        Place::First(table) => Some(table),
        Place::Inside => None,
    });
    kept.collect()
}

/// Where a glyph is, as to the tables.
enum Place {
    Outside,
    /// With the glyph that stands for the table.
    First(Glyph),
    Inside,
}

/// A table that goes on from the page before with no header gets the columns and the header that it has there.
fn rows_of(table: &Table, sheet: Sheet<'_>) -> (Vec<Vec<String>>, OpenTable) {
    let mut rows = cells::texts(table, sheet.glyphs);
    let header = rows.first().filter(|row| is_header(row)).cloned();
    let open = sheet.open.filter(|_| header.is_none());
    let Some((open, places)) = open.zip(sheet.continued(&table.columns, table.area)) else {
        return (rows, OpenTable { columns: table.columns.clone(), header });
    };
    for row in &mut rows {
        let cells = std::mem::replace(row, vec![String::new(); open.columns.len()]);
        cells.into_iter().zip(&places).for_each(|(cell, &place)| row[place] = cell);
    }
    rows.splice(..0, open.header.clone());
    (rows, open.clone())
}

/// A row of short titles. It has no number, so repeating it repeats no date.
fn is_header(row: &[String]) -> bool {
    const LONGEST_TITLE: usize = 60;
    let is_title = |cell: &String| cell.len() <= LONGEST_TITLE && !cell.contains(char::is_numeric);
    row.iter().all(is_title) && row.iter().filter(|cell| cell.is_empty()).count() <= row.len() / 3
}
