//! What stands in columns and is no table: code, formulas, lists, contents and the labels of a figure.

use hayro_interpret::kurbo::Rect;
use itertools::Itertools;
use regex::regex;

use super::columns::Column;
use super::phrases::{Phrase, starts_with_bullet};
use super::rows::{Row, filled};
use crate::pdf::glyphs::{Glyph, UNKNOWN};

/// `is_ruled` says that there are rules above, below or between the rows, which leave less doubt.
pub fn is_one(rows: &[Row], page: &[Glyph], is_ruled: bool) -> bool {
    let rows: Vec<&Row> = rows.iter().filter(|row| filled(row).count() > 1).collect();
    let texts: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| text(cell, page)).collect()).collect();
    let most = |test: fn(&[String]) -> bool| texts.iter().filter(|row| test(row)).count() * 2 > texts.len();
    let many = |test: fn(&[String]) -> bool| texts.iter().filter(|row| test(row)).count() * 3 > texts.len();
    let is_doubtful = || {
        is_typed(&rows, page)
            || is_contents(&texts)
            || many(is_formula)
            || texts.iter().flatten().any(|cell| is_in_matrix(cell))
            || most(is_item)
            || most(has_choices)
            || texts.iter().flatten().filter(|cell| has_run(cell, 3, char::is_alphabetic)).count() < 2
    };
    !is_aligned(&rows)
        || is_jumbled(&rows, page)
        || many(has_leader)
        || many(has_loose_stop)
        || most(is_numbered_step)
        || (!is_ruled && is_doubtful())
}

/// Whether the gaps are holes in running text: its lines go on across them, or what fills them is drawn later, as a
/// browser draws formulas.
pub fn is_prose(rows: &[Row], columns: &[Column], area: Rect, page: &[Phrase]) -> bool {
    let rows_with_cells = rows.iter().filter(|row| filled(row).count() > 1);
    let runs_on = |row: &&Row| {
        row.iter().zip(&columns[1..]).any(|(cell, next)| cell.iter().any(|it| it.right > next.left + it.size))
    };
    let inside = page.iter().filter(|phrase| area.contains(phrase.area().center())).map(|it| it.end - it.start);
    let own = rows.iter().flatten().flatten().map(|it| it.end - it.start);
    rows_with_cells.clone().filter(runs_on).count() * 2 > rows_with_cells.count()
        || inside.sum::<usize>().saturating_sub(own.sum()) >= rows.len().max(3)
}

fn has_run(text: &str, length: usize, belongs: fn(char) -> bool) -> bool {
    text.split(|c| !belongs(c)).any(|run| run.chars().count() >= length)
}

/// With no spaces.
fn text(cell: &[Phrase], page: &[Glyph]) -> String {
    cell.iter().flat_map(|phrase| phrase.chars(page)).collect()
}

/// Whether most cells share an edge or their middle with others of their column. The header may be set otherwise.
fn is_aligned(rows: &[&Row]) -> bool {
    let columns = rows.first().map_or(0, |row| row.len());
    let in_line = |column: usize| {
        let cells = rows.iter().filter_map(|row| row[column].iter().map(Phrase::area).reduce(|a, b| a.union(b)));
        let anchors: Vec<_> = cells.map(|area| Column { left: area.x0, right: area.x1 }.anchors()).collect();
        let sharing = |anchor: usize| {
            let places = anchors.iter().map(|anchors| anchors[anchor]).sorted_by(f64::total_cmp).collect_vec();
            (0..places.len()).map(|at| places[at..].partition_point(|&x| x < places[at] + 2.0)).max().unwrap_or(0)
        };
        let most = (0..3).map(sharing).max().unwrap_or(0);
        if most > 1 { most } else { usize::from(anchors.len() == 2 && !rows[0][column].is_empty()) }
    };
    let cells: usize = rows.iter().map(|row| filled(row).count()).sum();
    let below_header = cells - rows.first().map_or(0, |row| filled(row).count());
    (0..columns).map(in_line).sum::<usize>() * 10 >= below_header * 8 && cells * 5 >= rows.len() * columns * 2
}

/// Whether cells hold columns or long lists of their own, as when a figure or a scan is drawn column by column.
fn is_jumbled(rows: &[&Row], page: &[Glyph]) -> bool {
    let has_columns = |cell: &&Vec<Phrase>| {
        cell.windows(2).filter(|pair| pair[1].left - pair[0].right > 3.0 * pair[0].size).count() > 1
    };
    let is_tall = |row: &&&Row| row.iter().filter(|cell| !cell.is_empty()).all(|cell| cell.len() > 5);
    let cells = rows.iter().flat_map(|row| row.iter()).filter(|cell| !cell.is_empty());
    cells.clone().any(|cell| cell.len() > 5 && page[cell[0].start].is_recognised)
        || cells.clone().filter(has_columns).count() * 8 > cells.count()
        || rows.iter().filter(is_tall).count() * 3 >= rows.len()
}

/// A listing keeps its columns by its spaces.
fn is_typed(rows: &[&Row], page: &[Glyph]) -> bool {
    let glyphs = rows.iter().copied().flatten().flatten().flat_map(|phrase| phrase.glyphs(page));
    let letters = glyphs.filter(|glyph| !glyph.text.starts_with(char::is_numeric));
    let widths = letters.map(|glyph| (glyph.width / glyph.size * 200.0).round() as i64).counts();
    let all: usize = widths.values().sum();
    widths.iter().any(|(width, count)| (90..140).contains(width) && count * 10 > all * 7)
}

/// Whether a cell has an ellipsis that only formulas have, or a piece of a tall bracket.
fn is_in_matrix(cell: &str) -> bool {
    cell.contains("···") || cell.contains(|c| matches!(c, '⋮'..='⋱' | '⎛'..='⎳' | '\u{f8e5}'..='\u{f8fe}'))
}

fn is_formula(row: &[String]) -> bool {
    let is_sign = |c: char| matches!(c, '=' | '←' | 'α'..='ω' | '∀'..='⋿' | '⟨'..='⟿') && c != '∗';
    // Greek prose has far more of these letters than a formula.
    let is_prose = |cell: &String| has_run(cell, 4, |c| matches!(c, 'Ά'..='ώ'));
    row.iter().any(|cell| (cell.contains(is_sign) && !is_prose(cell)) || cell == UNKNOWN)
}

/// The number of a list's item, the key of a reference, or the name of a field.
pub fn is_label(text: &str) -> bool {
    let number = regex!(r"^(?:[(\[]?(?:[0-9]{1,3}|[a-zA-Z]|[ivxIVX]{1,5})[.)\]]|[0-9]{1,3}(?:\.[0-9]+)*)$");
    let is_mark = text.parse().is_ok_and(|c: char| c == 'o' || !c.is_alphanumeric());
    is_mark || text.ends_with(':') || (text.starts_with('[') && text.ends_with(']')) || number.is_match(text)
}

fn is_item(row: &[String]) -> bool {
    let cells: Vec<_> = row.iter().filter(|cell| !cell.is_empty()).collect();
    cells.len() == 2 && (is_label(cells[0]) || regex!(r"^\[[0-9]+\]$").is_match(cells[1]))
}

/// Titles with the numbers of their pages, which only rise.
fn is_contents(rows: &[Vec<String>]) -> bool {
    let page = |row: &Vec<String>| row.last()?.parse::<u16>().ok();
    let pages: Option<Vec<_>> = rows.iter().map(page).collect();
    rows.iter().all(|row| row.len() == 2)
        && pages.is_some_and(|pages| pages.is_sorted() && pages.first() != pages.last())
}

/// The answers to a question, or lists that stand side by side.
fn has_choices(row: &[String]) -> bool {
    let is_choice = |cell: &&String| starts_with_bullet(cell) || regex!(r"^\(?[a-hA-H][.)]").is_match(cell);
    row[1..].iter().filter(|cell| !cell.is_empty()).all(|cell| is_choice(&cell))
        && row.iter().filter(is_choice).count() > 1
}

/// A sentence that goes on after a picture or a formula.
fn has_loose_stop(row: &[String]) -> bool {
    row.iter()
        .filter_map(|cell| cell.strip_prefix([',', '.', ':']))
        .any(|rest| rest.chars().next().is_none_or(char::is_alphabetic))
}

/// A line of a table of contents.
fn has_leader(row: &[String]) -> bool {
    row.iter().any(|cell| cell.contains("....."))
}

/// A line of an algorithm.
fn is_numbered_step(row: &[String]) -> bool {
    regex!(r"^[0-9]{1,3}:$").is_match(&row[0])
}
