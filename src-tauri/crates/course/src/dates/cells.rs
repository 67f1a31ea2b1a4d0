//! Fills in the table cells that the source leaves implicit: merged cells, and months or days that carry over.

use std::ops::Range;

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::date;
use lectern_document::{Cell, Text};

use super::passage::Passage;
use super::statements;
use super::tokens::{content, holds};
use super::words::Cue::{Date, Due, Month};
use super::written::Form;

/// Cells further right are not read, which bounds the work for each row.
const MOST_COLUMNS: usize = 24;
const LONGEST_SPAN: usize = 12;
/// In bytes. A longer cell is no date, and is not repeated in the rows it spans.
const LONGEST_DATE: usize = 60;
/// The years 2010 to 2049.
const DAY_COUNTS: Range<i32> = 40_179..54_789;

pub fn passages(rows: &[Vec<Cell>]) -> Vec<Vec<Passage>> {
    let passage = |Cell { text, more_rows, .. }| Passage { more_rows, ..Passage::new(text) };
    let mut rows: Vec<Vec<Passage>> =
        unmerged(rows).into_iter().map(|row| row.into_iter().map(passage).collect()).collect();
    spell_day_counts(&mut rows);
    join_month_and_day(&mut rows);
    carry_months(&mut rows);
    rows.iter_mut().for_each(|row| join_weekday(row));
    repeat_days(&mut rows);
    rows
}

/// A tree leaves out the cells that merged ones cover.
fn unmerged(rows: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
    // For each column, a cell from above and how many more rows it covers.
    let mut hanging = vec![(0, Cell::default()); MOST_COLUMNS];
    let mut whole = Vec::new();
    for row in rows.iter().filter(|row| !row.is_empty()) {
        let mut cells = Vec::new();
        let mut own = row.iter();
        while let Some((left, above)) = hanging.get_mut(cells.len()) {
            if *left > 0 {
                *left -= 1;
                cells.push(above.clone());
                continue;
            }
            let Some(cell) = own.next() else { break };
            let cell = Cell { text: statements::of(&cell.text), ..*cell };
            let repeated = if cell.text.plain.len() <= LONGEST_DATE { cell.clone() } else { Cell::default() };
            let beside = if whole.is_empty() { repeated.clone() } else { Cell::default() };
            let rows = cell.more_rows.min(LONGEST_SPAN);
            let start = cells.len();
            let end = MOST_COLUMNS.min(start + 1 + cell.more_columns.min(LONGEST_SPAN));
            hanging[start + 1..end].fill((rows, Cell::default()));
            hanging[start] = (rows, repeated);
            cells.push(cell);
            cells.resize(end, beside);
        }
        hanging[cells.len()..].iter_mut().for_each(|(left, _)| *left = left.saturating_sub(1));
        whole.push(cells);
    }
    whole
}

/// A calendar may name each month once, in a column of its own before the days.
fn join_month_and_day(rows: &mut [Vec<Passage>]) {
    let Some((header, body)) = rows.split_first_mut() else { return };
    let is_month = |cell: &Passage| matches!(&cell.tokens[..], [word] if word.has(Month));
    let Some(column) = header.iter().position(is_month) else { return };
    let mut month = String::new();
    for row in body {
        let Some([name, day, ..]) = row.get_mut(column..) else { continue };
        if let Some(word) = name.tokens.first() {
            month = word.meaning.month.map(|_| name.quote(&name.tokens[..1])).unwrap_or_default();
        }
        if day.dates.is_empty() && content(&day.tokens) == 0 && !day.tokens.is_empty() {
            *day = Passage::new(Text::on_line(&format!("{} {month}", day.text.plain), day.line(0)));
        }
    }
}

/// A row that is empty up to its date goes on with the day above. A date without a weekday may stand for a week.
fn repeat_days(rows: &mut [Vec<Passage>]) {
    for at in 1..rows.len() {
        let empty = rows[at].iter().take_while(|cell| cell.tokens.is_empty()).count();
        let is_day = |cell: &Passage| {
            let named = matches!(&cell.dates[..], [date] if date.written.weekday.is_some());
            named && cell.text.plain.len() <= LONGEST_DATE && content(&cell.tokens) == 0
        };
        let dated = rows[at].iter().any(|cell| !cell.dates.is_empty());
        if let Some(column) = rows[at - 1].iter().take(empty).position(is_day).filter(|_| !dated) {
            let above = &rows[at - 1][column];
            rows[at][column] = Passage { more_rows: above.more_rows, ..Passage::new(above.text.clone()) };
        }
    }
}

/// A weekday in a column of its own is that of the date beside it, and so helps to settle its year.
fn join_weekday(row: &mut [Passage]) {
    let weekday = |cell: &Passage| if let [word] = &cell.tokens[..] { word.meaning.weekday } else { None };
    let Ok((at, day)) = row.iter().enumerate().filter_map(|(at, cell)| Some((at, weekday(cell)?))).exactly_one() else {
        return;
    };
    let beside = row.iter_mut().skip(at.saturating_sub(1)).take(if at == 0 { 2 } else { 3 });
    if let Ok(cell) = beside.filter(|cell| cell.dates.len() == 1 && content(&cell.tokens) == 0).exactly_one() {
        cell.dates[0].written.weekday.get_or_insert(day);
        cell.dates[0].doubtful = false;
    }
}

/// A spreadsheet keeps a date as a count of days, and exports that from a cell that has lost its format.
fn spell_day_counts(rows: &mut [Vec<Passage>]) {
    let Some((header, body)) = rows.split_first_mut() else { return };
    let dated = |(_, title): &(&mut Passage, &Passage)| holds(&title.tokens, &[Date, Due]);
    for (cell, _) in body.iter_mut().flat_map(|row| row.iter_mut().zip(&*header)).filter(dated) {
        if let Some(days) = cell.text.plain.parse::<i32>().ok().filter(|days| DAY_COUNTS.contains(days)) {
            *cell = Passage::on_line(&date(1899, 12, 30).saturating_add(days.days()).to_string(), cell.line(0));
        }
    }
}

/// A column of dates, or a grid of weekdays, may name each month once and then give bare days.
fn carry_months(rows: &mut [Vec<Passage>]) {
    let Some((header, body)) = rows.split_first_mut() else { return };
    let has_days = |title: &Passage| {
        content(&title.tokens) == 0 && title.tokens.iter().any(|t| t.has(Date) || t.meaning.weekday.is_some())
    };
    let mut last: Option<(i8, i8)> = None;
    for (cell, _) in body.iter_mut().flat_map(|row| row.iter_mut().zip(&*header)).filter(|(_, title)| has_days(title)) {
        if let Some(own) = cell.dates.first().filter(|own| content(&cell.tokens[..own.tokens.start]) == 0) {
            last = Some((own.written.month, own.written.day)).filter(|_| own.written.form <= Form::NameDay);
            continue;
        }
        let line = cell.tokens.split(|t| t.is("\n")).next().unwrap_or_default();
        let number = line
            .iter()
            .filter(|t| t.number.is_some())
            .exactly_one()
            .ok()
            .filter(|_| content(line) == 0 && cell.clocks.is_empty());
        let Some((number, (month, before))) = number.zip(last) else { continue };
        // A month that begins is named, so a lower number is something else.
        let Some(day) = number.small(i16::from(before) + 1..=31) else { continue };
        let mut words = cell.text.plain.clone();
        words.replace_range(number.bytes.clone(), &format!("{} {day}", date(2001, month, 1).strftime("%B")));
        *cell = Passage::on_line(&words, cell.line(0));
        last = Some((month, day));
    }
}
