//! Dates in tables, which get their purpose from their column or from the rest of their row.

use super::entries;
use super::outline::Text;
use super::passage::Passage;
use super::sentence::{self, Claim};
use super::title;
use super::tokens::{content, holds};
use super::wording::{self, Kind, Lead, names_exam};
use super::words::Cue::*;

/// Cells further right are not read, which bounds the work for each row.
const MOST_COLUMNS: usize = 24;

#[derive(Default)]
struct Column {
    lead: Lead,
    /// Its dates are where weeks begin.
    weeks: bool,
    /// It is one day of a weekly grid, so a row's date is not its date.
    weekday: bool,
    /// Its header, if that names a kind of work.
    task: Option<String>,
}

/// A claim, and the link whose target must state the same deadline for it to hold.
pub type RowClaim = (Claim, Option<String>);

pub fn passages(rows: Vec<Vec<Text>>) -> Vec<Vec<Passage>> {
    let mut rows: Vec<Vec<Passage>> =
        rows.into_iter().map(|row| row.into_iter().take(MOST_COLUMNS).map(Passage::new).collect()).collect();
    join_month_and_day(&mut rows);
    rows
}

/// A calendar may name each month once, in a column of its own before the days.
fn join_month_and_day(rows: &mut [Vec<Passage>]) {
    let Some((header, body)) = rows.split_first_mut() else { return };
    let Some(column) = header.iter().position(|cell| matches!(&cell.tokens[..], [word] if word.has(Month))) else {
        return;
    };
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

pub fn claims(rows: &[Vec<Passage>], lead: &Lead) -> Vec<RowClaim> {
    let header = rows.first().filter(|row| row.iter().all(|cell| cell.dates.is_empty()));
    let columns: Vec<Column> = header.into_iter().flatten().map(column).collect();
    let dated = |column: usize| rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.dates.is_empty()));
    let has_own = columns.iter().enumerate().any(|(at, column)| column.lead.kind.is_some() && dated(at));
    let lectures =
        columns.iter().any(|column| column.lead.bars || (column.lead.kind.is_some() && column.task.is_none()));
    let topics = header.into_iter().flatten().any(|cell| holds(&cell.tokens, &[Topic]));
    let lead = if has_own || lectures || topics { &Lead::default() } else { lead };
    // Merged cells in HTML shift a row against its header.
    let aligned = |row: &[Passage]| if row.len() == columns.len() { &columns[..] } else { &[] };
    rows.iter().skip(usize::from(header.is_some())).flat_map(|row| in_row(row, aligned(row), lead)).collect()
}

fn column(header: &Passage) -> Column {
    let tokens = &header.tokens[..header.tokens.len().min(40)];
    let mut lead = Lead { mixed: false, ..Lead::of_sentence(header, &(0..tokens.len())) };
    // Under "Out / Due", a bare date could be either.
    if holds(tokens, &[Release, Opens]) {
        lead = Lead { bars: true, ..Lead::default() };
    }
    Column {
        lead,
        weeks: holds(tokens, &[Week, From]) && !holds(tokens, &[Date]),
        weekday: tokens.iter().any(|t| t.meaning.weekday.is_some()) && content(tokens) == 0,
        task: (holds(tokens, &[Task]) && !holds(tokens, &[Due])).then(|| title::of_heading(header)),
    }
}

fn in_row(row: &[Passage], columns: &[Column], table: &Lead) -> Vec<RowClaim> {
    let plain = Column::default();
    let column = |at: usize| columns.get(at).unwrap_or(&plain);
    let texts = || row.iter().filter(|cell| cell.dates.is_empty() && cell.tokens.len() <= 60);
    let named = texts().find(|cell| holds(&cell.tokens, &[Task, Exam]));
    let first = texts().find(|cell| content(&cell.tokens) > 0);
    let subject = first.filter(|cell| cell.tokens.iter().any(|t| t.number.is_some())).or(named).or(first);
    let numbered = row.iter().zip(columns).find_map(|(cell, column)| match &cell.tokens[..] {
        [number] if number.number.is_some() => Some(format!("{} {}", column.task.as_ref()?, number.text)),
        _ => None,
    });
    let name = numbered.or(subject.map(title::of_heading));
    let exam = subject.is_some_and(|cell| wording::entry(&cell.tokens) == Some(Kind::Exam));
    let mut found = Vec::new();
    for (at, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.dates.is_empty()) {
        let own = &column(at).lead;
        let lead =
            if own.kind == Some(Kind::Exam) && subject.is_some_and(|cell| holds(&cell.tokens, &[ExamAside, Veto])) {
                &plain.lead
            } else {
                own
            };
        let opening = cell.dates.first().map_or(&[][..], |date| &cell.tokens[..date.tokens.start]);
        let own_name = (own.kind.is_none() && content(opening) > 2)
            .then(|| title::of_heading(cell))
            .filter(|name| !name.is_empty());
        let beside = row.get(at + 1).filter(|next| content(&next.tokens) == 0 && next.dates.is_empty());
        let hour = beside.and_then(|next| next.clocks_in(&next.all()).first());
        for mut claim in sentence::claims(cell, lead).into_iter().chain(entries::below_first_line(cell)) {
            if exam && claim.label.is_none() && own.kind.is_some() {
                claim.kind = Kind::Exam;
            }
            claim.time = claim.time.or(hour.map(|clock| claim.kind.time(clock)));
            claim.label = claim.label.or_else(|| own_name.clone()).or_else(|| name.clone());
            found.push((claim, None));
        }
    }
    let is_day = |&(at, cell): &(usize, &Passage)| {
        let own = column(at);
        let line = cell.sentences.iter().find(|sentence| !cell.dates_in(sentence).is_empty() && sentence.start == 0);
        let line = &cell.tokens[line.cloned().unwrap_or(cell.all())];
        let plain = content(line) <= 1 && !holds(line, &[Week, Release, Opens, From, Due]);
        !cell.dates.is_empty() && plain && own.lead.kind.is_none() && !own.weeks
    };
    let mut days = row.iter().enumerate().filter(is_day);
    let (Some((day_at, day)), None) = (days.next(), days.next()) else { return found };
    let [date] = &day.dates[..] else { return found };
    if found.iter().any(|(claim, _)| claim.written == date.written && claim.kind == Kind::Exam) {
        return found;
    }
    let hour =
        row.iter().filter(|cell| content(&cell.tokens) == 0).find_map(|cell| cell.clocks_in(&cell.all()).first());
    let on_day = |kind, label| {
        let time = hour.filter(|clock| kind == Kind::Exam || clock.start == clock.end).map(|clock| clock.start);
        Claim { kind, written: date.written, line: day.line(date.tokens.start), time, label }
    };
    let stated = found.len();
    for (at, cell) in row.iter().enumerate().filter(|&(at, _)| at != day_at && !column(at).weekday) {
        for claim in entries::on(cell, date, &column(at).lead) {
            let time = claim.time.or(on_day(claim.kind, None).time);
            found.push((Claim { time, ..claim }, None));
        }
    }
    if found[stated..].iter().any(|(claim, _)| claim.label.is_some()) {
        let named: Vec<RowClaim> = found.drain(stated..).filter(|(claim, _)| claim.label.is_some()).collect();
        found.extend(named);
    }
    let other = row.iter().any(|cell| holds(&cell.tokens, &[Release, Opens, Veto, Event, ExamAside]));
    if let Some(kind) = table.kind.filter(|_| found.is_empty() && !other && !column(day_at).lead.bars)
        && (named.is_some() || !table.mixed)
        && (kind == Kind::Deadline || named.is_none_or(|cell| names_exam(&cell.tokens)))
    {
        let claim = on_day(kind, name);
        found.push((Claim { time: claim.time.or(table.time), ..claim }, None));
    }
    if found.len() == stated {
        for cell in texts() {
            if let [link] = &cell.text.links[..] {
                let claim = Claim { time: None, ..on_day(Kind::Deadline, Some(title::of_heading(cell))) };
                found.push((claim, Some(link.clone())));
            }
        }
    }
    found
}
