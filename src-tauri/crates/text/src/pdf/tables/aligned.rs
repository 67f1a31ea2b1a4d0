//! Tables with no rules between their columns: rows of cells that follow one another and leave the same gaps.

use hayro_interpret::kurbo::Rect;
use itertools::Itertools;

use super::phrases::Phrase;
use super::rows::{self, LINE_SPACE, Row};
use super::strips::{self, Strip};
use super::{Sheet, Table, columns, lookalikes};

/// The most white space between two rows, and between two that a rule parts.
const ROW_SPACE: f64 = 2.6;
const PADDED_SPACE: f64 = 6.0;

pub fn find(sheet: Sheet<'_>, phrases: &[Phrase]) -> Vec<Table> {
    let strips = strips::of(phrases);
    let mut tables = Vec::new();
    let (mut free, mut next) = (0, 0);
    while let Some(first) = strips[next..].iter().position(may_begin).map(|at| next + at) {
        let last = last_row(sheet, &strips, first);
        let area = strips[first..=last].iter().fold(strips[first].area, |area, strip| area.union(strip.area));
        let start = first - lines_before(sheet, &strips[free..=first], area);
        let end = last + 1 + lines_after(sheet, &strips[last..], area);
        next = last + 1;
        if let Some(table) = table(sheet, &strips[start..end]) {
            tables.push(table);
            (free, next) = (end, end);
        }
    }
    tables
}

/// A long first cell is rather a column of prose, with a table or a figure beside it.
fn may_begin(strip: &Strip<'_>) -> bool {
    strip.gaps.first().is_some_and(|gap| strip.phrases.iter().filter(|phrase| phrase.right <= gap.0).count() <= 8)
}

/// Whether a rule runs along most of a table's width between two heights.
fn is_ruled(sheet: Sheet<'_>, table: Rect, top: f64, bottom: f64) -> bool {
    sheet.rules.between(top, bottom).iter().any(|rule| rule.share_of(table.x0, table.x1) > 0.9)
}

fn is_parted(sheet: Sheet<'_>, table: Rect, above: &Strip<'_>, below: &Strip<'_>) -> bool {
    is_ruled(sheet, table, above.area.y1, below.area.y0)
}

/// Whether a line runs over one of a row's gaps, from cell to cell.
fn bridges(line: &Strip<'_>, row: &Strip<'_>) -> bool {
    row.gaps.iter().any(|gap| line.area.x0 < gap.0 && line.area.x1 > gap.1)
}

fn follows(sheet: Sheet<'_>, strip: &Strip<'_>, above: &Strip<'_>) -> bool {
    let space = strip.space_after(above);
    // The rule under a page's header lies close to that, and not midway.
    let is_padded = || {
        let inset = (strip.area.y0 - above.area.y1) / 4.0;
        space < PADDED_SPACE
            && is_ruled(sheet, strip.area.union(above.area), above.area.y1 + inset, strip.area.y0 - inset)
    };
    strip.area.y1 > above.area.y0 && strip.size() < 1.25 * above.size() && (space < ROW_SPACE || is_padded())
}

/// The last strip with cells of the run that begins with `first`.
fn last_row(sheet: Sheet<'_>, strips: &[Strip<'_>], first: usize) -> usize {
    let (mut last, mut area) = (first, strips[first].area);
    // The lines since the last row that cross its columns. One is a merged cell, and more are a paragraph.
    let mut bridging = 0;
    for index in first + 1..strips.len() {
        let (row, above, strip) = (&strips[last], &strips[index - 1], &strips[index]);
        if !follows(sheet, strip, above) {
            break;
        }
        if !strip.has_cells() || is_in_cell(strip, above, row) {
            bridging += usize::from(bridges(strip, row));
            let is_heading = bridging > 0 && strip.space_after(above) > 1.2 && !is_parted(sheet, area, above, strip);
            let overhang = if strip.area.x1 > area.x1 { 0.3 } else { 2.0 };
            let sticks_out = bridging > 0 && strip.area.x0 < area.x0 - overhang * strip.size();
            if bridging > 2 || is_heading || sticks_out {
                break;
            }
            continue;
        }
        let is_near = |a: f64, b: f64| (a - b).abs() < 0.1 * row.size();
        let gaps = || row.gaps.iter().cartesian_product(&strip.gaps);
        let is_in_line = gaps().filter(|(a, b)| is_near(a.1, b.1) || is_near(a.0, b.0)).count() * 2
            > row.gaps.len().min(strip.gaps.len());
        // A page's own header has a rule below it too.
        let is_boxed =
            last > first && is_parted(sheet, area, row, &strips[last + 1]) && is_parted(sheet, area, above, strip);
        let is_apart = strip.area.x1 < row.gaps[0].1 || row.area.x1 < strip.gaps[0].1;
        let belongs = match bridging {
            0 if index == last + 1 => is_apart || gaps().any(|(a, b)| a.0 < b.1 && b.0 < a.1),
            0 => is_in_line || is_boxed || strips[last..index].windows(2).all(is_tight),
            1 => is_in_line || (is_boxed && row.gaps.len() == strip.gaps.len()),
            _ => is_in_line && is_boxed,
        };
        if !belongs {
            break;
        }
        (last, area, bridging) = (index, area.union(strip.area), 0);
    }
    last
}

/// Whether a strip is a further line of a row's last cell, though it may have the wide spaces of justified text.
fn is_in_cell(strip: &Strip<'_>, above: &Strip<'_>, row: &Strip<'_>) -> bool {
    strip.space_after(above) < LINE_SPACE && row.gaps.last().is_some_and(|gap| strip.area.x0 > gap.0)
}

fn is_tight(pair: &[Strip<'_>]) -> bool {
    pair[1].space_after(&pair[0]) < LINE_SPACE
}

/// How many lines before the last of some strips belong to its table: those up to a rule that is close above.
fn lines_before(sheet: Sheet<'_>, strips: &[Strip<'_>], table: Rect) -> usize {
    let row = &strips[strips.len() - 1];
    let is_topped = |line: &Strip<'_>| is_ruled(sheet, table, line.area.y0 - line.size(), line.area.y0);
    let is_line = |pair: &&[Strip<'_>]| {
        follows(sheet, &pair[1], &pair[0]) && is_tight(pair) && !is_topped(&pair[1]) && !bridges(&pair[0], row)
    };
    strips.windows(2).rev().take(3).take_while(is_line).position(|pair| is_topped(&pair[0])).map_or(0, |at| at + 1)
}

/// How many lines after the first of some strips belong to its table: those down to a rule, or its cells' last lines.
fn lines_after(sheet: Sheet<'_>, strips: &[Strip<'_>], table: Rect) -> usize {
    let row = &strips[0];
    let is_closed = |line: &Strip<'_>| is_ruled(sheet, table, line.area.y1, line.area.y1 + line.size());
    let is_line = |pair: &&[Strip<'_>]| {
        follows(sheet, &pair[1], &pair[0])
            && (is_in_cell(&pair[1], &pair[0], row) || !(pair[1].has_cells() || bridges(&pair[1], row)))
    };
    let lines = || strips.windows(2).take_while(is_line);
    let wraps = |pair: &&[Strip<'_>]| is_tight(pair) && pair[1].area.x0 > row.gaps[0].0 && !is_closed(&pair[0]);
    let boxed = lines().take_while(|pair| pair[1].space_after(&pair[0]) < 1.5).positions(|pair| is_closed(&pair[1]));
    boxed.last().map_or(0, |at| at + 1).max(lines().take_while(wraps).count())
}

fn table(sheet: Sheet<'_>, strips: &[Strip<'_>]) -> Option<Table> {
    let with_cells: Vec<_> = strips.iter().filter(|strip| strip.has_cells()).collect();
    if with_cells.len() < 2 && sheet.open.is_none() {
        return None;
    }
    let mut columns = columns::of(&with_cells);
    if columns.len() < 2 {
        return None;
    }
    let area = strips.iter().fold(strips[0].area, |area, strip| area.union(strip.area));
    let row_of =
        |strip: &Strip<'_>| rows::row(columns.len(), columns::placed(strip, &columns, sheet.glyphs).into_iter());
    let bands: Vec<_> = strips.chunk_by(|above, below| !is_parted(sheet, area, above, below)).collect();
    let mut rows: Vec<Row> = Vec::new();
    for band in &bands {
        let lines = band.iter().map(row_of);
        // With a rule under every row, a cell may hold paragraphs that stand apart.
        if bands.len() > 3 && band.iter().filter(|strip| strip.has_cells()).count() <= 1 {
            rows.extend(lines.reduce(|mut row, line| {
                rows::absorb(&mut row, line);
                row
            }));
        } else {
            rows.extend(rows::between_rules(lines.collect(), sheet.glyphs));
        }
    }
    let margin = 1.5 * strips[0].size();
    let outer = [(area.y0 - margin, area.y0), (area.y1, area.y1 + margin)];
    let rules = bands.len() - 1 + outer.iter().filter(|(top, bottom)| is_ruled(sheet, area, *top, *bottom)).count();
    let is_ruled = rules >= 2 && bands.len() > 1;
    let goes_on = sheet.continued(&columns, area).is_some()
        && (rows.len() > 1 || sheet.open.is_some_and(|open| open.columns.len() > 2));
    let least_rows = if goes_on { 1 } else { 3 - usize::from(is_ruled) };
    if rows.iter().filter(|row| rows::filled(row).count() > 1).count() < least_rows
        || lookalikes::is_prose(&rows, &columns, area, sheet.phrases)
        || lookalikes::is_one(&rows, sheet.glyphs, is_ruled || goes_on)
    {
        return None;
    }
    widen(&mut columns, &rows);
    Some(Table { rows, columns, area })
}

/// Takes in the lines that stand alone in their strip, as far as they stay clear of the next column.
fn widen(columns: &mut [columns::Column], rows: &[Row]) {
    for at in 0..columns.len() {
        let limit = columns.get(at + 1).map_or(f64::INFINITY, |next| next.left);
        let ends = rows.iter().flat_map(|row| &row[at]).map(|phrase| phrase.right).filter(|&end| end < limit);
        columns[at].right = ends.fold(columns[at].right, f64::max);
    }
}
