//! Tables that have rules between their columns.

use itertools::Itertools;

use super::columns::Column;
use super::grid::{self, Grid, Slot};
use super::phrases::Phrase;
use super::rows::{self, Row};
use super::{Sheet, Table, lookalikes, strips};
use crate::pdf::glyphs::Glyph;

/// Where every row is taller than this, the cells are the slides of a handout or the columns of a poster.
const TALLEST_ROW: f64 = 12.0;

/// The tables, whose phrases are taken out of `free`.
pub fn take(sheet: Sheet<'_>, free: &mut Vec<Phrase>) -> Vec<Table> {
    let mut tables = Vec::new();
    for grid in grid::all(sheet.rules) {
        let is_inside = |phrase: &Phrase| {
            let glyphs = phrase.glyphs(sheet.glyphs);
            grid.area.contains(glyphs[glyphs.len() / 2].middle(sheet.angle))
        };
        if let Some(table) = table(sheet, &grid, &free.iter().copied().filter(is_inside).collect::<Vec<_>>()) {
            free.retain(|phrase| !is_inside(phrase));
            tables.push(table);
        }
    }
    tables
}

fn table(sheet: Sheet<'_>, grid: &Grid, phrases: &[Phrase]) -> Option<Table> {
    let cell_of = |phrase: &Phrase| grid.cell_at(sheet.glyphs[phrase.start].middle(sheet.angle));
    let mut cut_words = 0;
    let mut bands = vec![Vec::new(); grid.ys.len() - 1];
    for phrase in phrases {
        let pieces = phrase.cut(sheet.glyphs, |a, b| {
            let is_apart = grid.cell_at(a.middle(sheet.angle)) != grid.cell_at(b.middle(sheet.angle));
            let is_one_word = b.x - a.right() < 0.1 * b.size && !b.follows_space;
            cut_words += usize::from(is_apart && is_one_word);
            is_apart && !is_one_word
        });
        pieces.into_iter().for_each(|piece| bands[cell_of(&piece).0].push(piece));
    }
    // The lines of a plot or a drawing run through its labels.
    if cut_words * 8 > phrases.len() || hides_columns(&bands, sheet.glyphs, cell_of) {
        return None;
    }
    let columns: Vec<_> = grid.xs.iter().tuple_windows().map(|(&left, &right)| Column { left, right }).collect();
    let rows: Vec<Row> = bands.iter().flat_map(|band| rows_in(band, sheet, grid, cell_of)).collect();
    let filled = |row: &Row| rows::filled(row).count();
    // The labels of a plot are strewn over its grid, and joined boxes have empty columns between them.
    let has_words = |cell: &&Vec<Phrase>| cell.iter().flat_map(|it| it.chars(sheet.glyphs)).any(char::is_alphanumeric);
    let has_full_row = rows.iter().any(|row| row.iter().filter(has_words).count() * 2 > columns.len());
    let has_full_column = || {
        rows.len() > 2
            && rows.iter().all(|row| has_words(&&row[0]))
            && rows.iter().flat_map(rows::filled).unique().count() * 2 > columns.len()
    };
    let is_low = |(band, edges): (&Vec<Phrase>, &[f64])| {
        band.first().is_some_and(|phrase| edges[1] - edges[0] < TALLEST_ROW * phrase.size)
    };
    let is_table = rows.iter().filter(|row| filled(row) >= 2).count() >= 2
        && (has_full_row || has_full_column())
        && bands.iter().zip(grid.ys.windows(2)).any(is_low);
    let goes_on = || !rows.is_empty() && sheet.continued(&columns, grid.area).is_some();
    (is_table || goes_on()).then_some(Table { rows, columns, area: grid.area })
}

/// Whether rules part only some of the columns, as in LaTeX's `l|ccc`. Such a table is found by its alignment.
fn hides_columns(bands: &[Vec<Phrase>], page: &[Glyph], cell_of: impl Fn(&Phrase) -> Slot) -> bool {
    let cells = bands.iter().flatten().copied().into_group_map_by(|phrase| cell_of(phrase));
    let is_divided = |cell: &[Phrase]| {
        let strips = strips::of(cell);
        let (rows, lines): (Vec<_>, Vec<_>) = strips.iter().partition(|strip| strip.has_cells());
        let crossing = |gap: &(f64, f64)| {
            lines.iter().filter(|it| (it.area.x0..it.area.x1).contains(&gap.0.midpoint(gap.1))).count()
        };
        let Some(gaps) = rows.first().map(|row| &row.gaps) else { return false };
        let is_item = gaps.len() == 1 && lookalikes::is_label(&cell[0].chars(page).collect::<String>());
        !is_item && gaps.iter().any(|gap| crossing(gap) < rows.len())
    };
    let columns = cells.iter().map(|(&(_, column), cell)| (column, is_divided(cell))).into_group_map();
    columns.values().any(|cells| cells.len() >= 2 && cells.iter().filter(|&&it| it).count() * 4 > cells.len() * 3)
}

/// The rows between two rules. There are several where the drawing goes back to an earlier column, as LaTeX's may.
fn rows_in(band: &[Phrase], sheet: Sheet<'_>, grid: &Grid, cell_of: impl Fn(&Phrase) -> Slot) -> Vec<Row> {
    let row_of = |phrases: &[Phrase]| rows::row(grid.xs.len() - 1, phrases.iter().map(|&it| (cell_of(&it).1, it)));
    let (tall, plain): (Vec<Phrase>, Vec<Phrase>) = band.iter().partition(|it| grid.spans_rows(cell_of(it)));
    let goes_back = plain.iter().tuple_windows().any(|(a, b)| cell_of(b).1 < cell_of(a).1 && b.top() > a.y);
    let strips = if goes_back { strips::of(&plain) } else { Vec::new() };
    if !goes_back || strips.iter().tuple_windows().any(|(a, b)| b.area.y1 < a.area.y0) {
        return if band.is_empty() { Vec::new() } else { vec![row_of(band)] };
    }
    let mut rows = rows::between_rules(strips.iter().map(|strip| row_of(strip.phrases)).collect(), sheet.glyphs);
    rows::absorb(&mut rows[0], row_of(&tall));
    rows
}
