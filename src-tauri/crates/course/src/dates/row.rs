//! The dates in a table's row, which get their purpose from their column or from the rest of the row.

use super::clock::Hour;
use super::columns::Column;
use super::implied::{self, Anchor, Setting, Timing};
use super::passage::Passage;
use super::sentence::{self, Claim, Day, LONGEST_WINDOW};
use super::tokens::{self, content, holds, without};
use super::wording::{self, Lead, is_exam_and_no_task, names_exam, names_hand_in};
use super::words::Cue::*;
use super::written::{Form, Mention};
use super::{doubts, entries, title, weeks};
use crate::terms::DateKind;

/// A claim, and the link whose target must state the same deadline for it to hold.
pub type RowClaim = (Claim, Option<String>);

pub struct Row<'a> {
    cells: &'a [Passage],
    columns: &'a [Column],
    plain: Column,
    /// The cell that says what the row is about.
    subject: Option<&'a Passage>,
    name: Option<String>,
}

/// The cells that may name something.
fn texts(cells: &[Passage]) -> impl Iterator<Item = &Passage> {
    cells.iter().filter(|cell| cell.dates.is_empty() && cell.tokens.len() <= 60)
}

/// "Chapter 2.10".
fn is_section_number(cell: &Passage) -> bool {
    cell.dates.iter().all(|date| date.doubtful && date.written.form == Form::Fixed)
}

fn named(cells: &[Passage]) -> Option<&Passage> {
    texts(cells).find(|cell| holds(&cell.tokens, &[Task, Exam]))
}

impl<'a> Row<'a> {
    pub fn new(cells: &'a [Passage], columns: &'a [Column]) -> Self {
        let names = |cell: &&Passage| cell.tokens.iter().any(|t| t.is_content() && !t.has(Due));
        let first = texts(cells).filter(names).find(|cell| !holds(&cell.tokens[..1], &[Week]));
        let is_numbered = |cell: &&Passage| cell.tokens.iter().any(|t| t.number.is_some());
        let first_work = first.filter(|cell| is_numbered(cell) && !holds(&cell.tokens[..1], &[Event]));
        let subject = first_work.or(named(cells)).or(first);
        let numbered = cells.iter().zip(columns).find_map(|(cell, column)| match &cell.tokens[..] {
            [number] if number.number.is_some() => Some(format!("{} {}", column.task.as_ref()?, number.text)),
            _ => None,
        });
        // A site shows the title of its target for a link without text.
        let linked = || texts(cells).find_map(|cell| cell.text.links().next()).map(title::of_path);
        let name = numbered.or(subject.map(title::of_heading)).or_else(linked).filter(|name| !name.is_empty());
        Self { cells, columns, plain: Column::default(), subject, name }
    }

    fn column(&self, at: usize) -> &Column {
        self.columns.get(at).unwrap_or(&self.plain)
    }

    pub fn claims(&self, table: &Lead, anchor: Anchor) -> Vec<RowClaim> {
        let is_void = |cell: &Passage| matches!(&cell.tokens[..], [word] if word.any(&[CalledOff, Moved]));
        if self.subject.is_some_and(is_void) {
            return Vec::new();
        }
        let mut found: Vec<RowClaim> = self.stated().into_iter().map(|claim| (claim, None)).collect();
        if let Some((at, date)) = self.day()
            && !found.iter().any(|(claim, _)| claim.written() == Some(date.written) && claim.kind == DateKind::Exam)
        {
            let table = if found.iter().all(|(claim, _)| claim.written().is_none()) { table } else { &self.plain.lead };
            found.extend(self.on_day(at, date, table));
        }
        found.extend(self.implied(anchor, table).into_iter().map(|claim| (claim, None)));
        for (claim, _) in found.iter_mut().filter(|(claim, _)| claim.anchor == Anchor::Page) {
            claim.anchor = anchor;
        }
        found
    }

    /// The dates that have their purpose from their own cell or column.
    fn stated(&self) -> Vec<Claim> {
        let exam = self.subject.is_some_and(|cell| wording::entry(&cell.tokens) == Some(DateKind::Exam));
        let aside = self.subject.is_some_and(|cell| holds(&cell.tokens, &[ExamAside, Veto]));
        let mut found = Vec::new();
        for (at, cell) in self.cells.iter().enumerate().filter(|(_, cell)| !cell.dates.is_empty()) {
            let Column { lead: own, part, ends, is_identifier, .. } = self.column(at);
            // An exam that is open for some days counts on the last.
            let closing = Lead { kind: Some(DateKind::Exam), ..Lead::default() };
            let own = if exam && *ends && self.is_window(cell) { &closing } else { own };
            let beside_work = Lead { kind: Some(DateKind::Deadline), ..Lead::default() };
            let own = if own.kind.is_none() && !own.bars && self.follows_work(at) { &beside_work } else { own };
            let is_sample = *is_identifier && named(self.cells).is_none();
            let lead = if (own.kind == Some(DateKind::Exam) && aside) || is_sample { &self.plain.lead } else { own };
            let opening = &cell.tokens[..cell.dates[0].tokens.start];
            let own_name = (own.kind.is_none() && content(opening) > 2).then(|| title::of_heading(cell));
            let beside = self.cells.get(at + 1).filter(|next| content(&next.tokens) == 0 && next.dates.is_empty());
            let mut timed = beside.into_iter().chain(self.subject.filter(|_| own.kind.is_some()));
            let hour = timed.find_map(|other| other.clocks.first());
            for mut claim in sentence::claims(cell, lead).into_iter().chain(entries::below_first_line(cell)) {
                if exam && claim.label.is_none() && own.kind.is_some() {
                    claim.kind = DateKind::Exam;
                }
                claim.time = claim.time.or(hour.map(|clock| clock.hour(claim.kind)));
                let part = part.clone().filter(|_| !exam);
                let label = claim.label.or(own_name.clone().filter(|name| !name.is_empty())).or(part);
                claim.label = self.label(label, own);
                found.push(claim);
            }
        }
        found
    }

    /// Whether a cell is the second date of a row such as "Heaps | Mar 3 | Homework 1 | Mar 7".
    fn follows_work(&self, at: usize) -> bool {
        let is_date = |cell: &Passage| cell.dates.len() == 1 && content(&cell.tokens) == 0;
        let [earlier @ .., work, date] = &self.cells[..=at] else { return false };
        let is_work =
            title::numbered_work(&work.tokens).is_some() && names_hand_in(&work.tokens) && content(&work.tokens) <= 2;
        is_date(date) && is_work && !holds(&work.tokens, &[Release, Opens]) && earlier.iter().any(is_date)
    }

    /// Whether the row's own day lies at most two weeks before the date in `end`.
    fn is_window(&self, end: &Passage) -> bool {
        let days = self.day().and_then(|(_, start)| end.dates[0].written.days_after(start.written));
        days.is_some_and(|days| (1..=LONGEST_WINDOW).contains(&days))
    }

    /// A label in a column of deadlines names a part of the row's work.
    fn label(&self, own: Option<String>, column: &Lead) -> Option<String> {
        let names = |name: &str| name.contains(char::is_numeric) || holds(&tokens::split(name), &[Task]);
        let is_part = |name: &str| column.kind == Some(DateKind::Deadline) && !title::is_numbered_work(name);
        match (own, &self.name) {
            (Some(part), Some(work)) if is_part(&part) && names(work) => Some(title::within(work, &part)),
            (own, name) => own.or(name.clone()),
        }
    }

    fn has_share(&self) -> bool {
        self.cells.iter().any(|cell| cell.tokens.iter().any(|t| t.is("%")) && content(&cell.tokens) == 0)
    }

    /// Its week's number.
    pub fn week(&self) -> Option<u8> {
        let mut cells = self.cells.iter().enumerate().take(3);
        cells.find_map(|(at, cell)| {
            let own = self.column(at);
            let bare =
                cell.tokens.first().filter(|_| own.counts_weeks && cell.dates.iter().all(|it| it.tokens.start > 0));
            let number = bare.and_then(|t| t.small(0..=53)).map(i8::unsigned_abs);
            number.or_else(|| weeks::opening(cell).filter(|_| own.lead.kind.is_none()))
        })
    }

    /// The day or the week that it dates itself by.
    pub fn anchor(&self) -> Option<Anchor> {
        let is_grid = self.columns.iter().any(|column| column.weekday.is_some());
        let week = self.cells.iter().enumerate().find(|&(at, cell)| {
            let own = self.column(at);
            let says_week = own.weeks || holds(&cell.tokens, &[Week, From]) || cell.dates.len() > 1;
            let plain = content(&cell.tokens) <= 2 && own.weekday.is_none() && own.lead.kind.is_none();
            matches!(cell.dates.len(), 1..=3)
                && !is_section_number(cell)
                && plain
                && (own.weeks || !own.lead.bars)
                && (says_week || is_grid)
        });
        let day = self.day().filter(|_| !is_grid).map(|(_, day)| Anchor::Day(day.written));
        day.or(week.map(|(_, cell)| Anchor::WeekOf(cell.dates[0].written)))
    }

    /// What its cells say without a date, in the day or week that it stands in.
    fn implied(&self, anchor: Anchor, table: &Lead) -> Vec<Claim> {
        let own_weekday = self.cells.iter().find_map(|cell| match &cell.tokens[..] {
            [day] => day.meaning.weekday.filter(|_| !matches!(anchor, Anchor::Day(_))),
            _ => None,
        });
        let work = self.subject.filter(|cell| holds(&cell.tokens, &[Task]) || names_exam(&cell.tokens));
        let kind = work.map(|cell| if is_exam_and_no_task(&cell.tokens) { DateKind::Exam } else { DateKind::Deadline });
        let is_dateless = self.cells.iter().all(|cell| cell.dates.is_empty());
        let mut found = Vec::new();
        for (at, cell) in self.cells.iter().enumerate() {
            let own = self.column(at);
            // In a row of work that has no date, a bare "TBA" or "Week 6" stands for one.
            let is_for_date = is_dateless && content(&without(&cell.tokens, &[Undecided, Week])) == 0;
            let is_for_date =
                is_for_date && (own.is_date || (own.lead.kind.or(table.kind).is_some() && !own.counts_weeks));
            let lead = if is_for_date { &Lead { kind: kind.or(own.lead.kind), ..own.lead.clone() } } else { &own.lead };
            let setting = Setting { anchor, lead, weekday: own.weekday.or(own.due_weekday).or(own_weekday) };
            let below_date = matches!(&cell.dates[..], [date] if content(&cell.tokens[..date.tokens.start]) == 0);
            let setting = if below_date {
                Setting { anchor: Anchor::Day(cell.dates[0].written), weekday: None, ..setting }
            } else {
                setting
            };
            for claim in implied::claims(cell, setting) {
                let label = claim.label.clone().filter(|_| !is_for_date);
                found.push(Claim { label: label.or(self.name.clone()), ..claim });
            }
        }
        let share = self.cells.iter().find(|cell| implied::is_large_share(&cell.tokens) && content(&cell.tokens) == 0);
        if let (Some(kind), Some(work), Some(_), true) = (kind, work, share, is_dateless && found.is_empty()) {
            let graded = Day::Implied(Timing::Graded, doubts::quote(work, &work.tokens));
            found.push(Claim::on(kind, graded, work.line(0), None, self.name.clone()));
        }
        found
    }

    /// The one day that the row stands for, and its column.
    fn day(&self) -> Option<(usize, &Mention)> {
        let is_day = |&(at, cell): &(usize, &Passage)| {
            let own = self.column(at);
            let line = cell.sentences.first().filter(|sentence| !cell.dates_in(sentence).is_empty());
            let line = line.map_or(&cell.tokens[..], |line| &cell.tokens[line.clone()]);
            let plain = content(line) <= 1 && !holds(line, &[Week, Release, Opens, From, Due]);
            !cell.dates.is_empty() && plain && own.lead.kind.is_none() && !own.weeks && !own.ends
        };
        let mut days: Vec<_> = self.cells.iter().enumerate().filter(is_day).collect();
        if days.len() > 1 {
            days.retain(|(_, cell)| !is_section_number(cell));
        }
        let [(at, day)] = days[..] else { return None };
        if let [date] = &day.dates[..] { Some((at, date)) } else { None }
    }

    /// The time in a cell that gives nothing else. A span is the hours of a class, and no deadline.
    fn hour(&self, kind: DateKind) -> Option<Hour> {
        let mut plain = self.cells.iter().filter(|cell| content(&cell.tokens) == 0);
        let clock = plain.find_map(|cell| cell.clocks.first())?;
        (kind == DateKind::Exam || clock.start == clock.end).then(|| clock.hour(kind))
    }

    /// What the row's other cells, or else the words above the table, say of its day.
    fn on_day(&self, day_at: usize, date: &Mention, table: &Lead) -> Vec<RowClaim> {
        let day = &self.cells[day_at];
        let claim = |kind, time, label| Claim::new(kind, date, day.line(date.tokens.start), time, label);
        // An entry merged over several days belongs to none of them.
        let others =
            self.cells.iter().enumerate().filter(|&(at, cell)| {
                at != day_at && self.column(at).weekday.is_none() && cell.more_rows <= day.more_rows
            });
        let in_cell = |(at, cell): (usize, &Passage)| match (self.column(at), &cell.tokens[..]) {
            (Column { numbers: Some(work), lead, .. }, [number] | [_, number])
                if content(&cell.tokens) == 0 && number.small(0..=20).is_some() && !lead.bars =>
            {
                vec![claim(DateKind::Deadline, lead.time, Some(format!("{work} {}", number.text)))]
            }
            // A time alone, in a column of deadlines, makes the row's day one.
            (Column { lead, .. }, words) if lead.is_only_due && content(words) == 0 && cell.dates.is_empty() => {
                let hour = cell.clocks.first().map(|clock| clock.hour(DateKind::Deadline));
                Vec::from_iter(hour.map(|hour| claim(DateKind::Deadline, Some(hour), self.name.clone())))
            }
            (column, _) if column.due_weekday.is_some() => Vec::new(),
            (column, _) => entries::on(cell, date, &column.lead),
        };
        let mut found: Vec<Claim> = others.flat_map(in_cell).collect();
        let has_end =
            |(at, cell): (usize, &Passage)| self.column(at).ends && !cell.dates.is_empty() && self.is_window(cell);
        if self.cells.iter().enumerate().any(has_end) {
            found.retain(|claim| claim.kind != DateKind::Exam);
        }
        // The "Final" beside "Final project due" is the row's heading.
        let works: Vec<String> =
            found.iter().filter(|it| it.kind == DateKind::Deadline).filter_map(|it| it.label.clone()).collect();
        let heads_work = |label: &String| works.iter().any(|work| work.starts_with(label));
        found.retain(|claim| claim.kind == DateKind::Deadline || !claim.label.as_ref().is_some_and(heads_work));
        if found.iter().any(|claim| claim.label.is_some()) {
            found.retain(|claim| claim.label.is_some());
        }
        let (starts, ends) = (self.hour(DateKind::Exam), self.hour(DateKind::Deadline));
        let work = named(self.cells);
        let name = work.and(self.name.as_ref());
        for claim in &mut found {
            claim.time = claim.time.or(if claim.kind == DateKind::Exam { starts } else { ends });
            claim.label = claim.label.take().or(name.cloned());
        }
        // Work that has a share of the grade beside its day is due then.
        let graded = Lead { kind: Some(DateKind::Deadline), mixed: true, ..Lead::default() };
        let table = if table.kind.is_none() && self.has_share() { &graded } else { table };
        let others =
            if table.is_only_due { &[Release, Opens, Veto][..] } else { &[Release, Opens, Veto, Event, ExamAside] };
        let other = self.cells.iter().any(|cell| holds(&cell.tokens, others));
        if let Some(kind) = table.kind.filter(|_| found.is_empty() && !other && !self.column(day_at).lead.bars)
            && (work.is_some_and(|cell| names_hand_in(&cell.tokens)) || !table.mixed)
            && (kind == DateKind::Deadline || work.is_none_or(|cell| names_exam(&cell.tokens)))
        {
            found.push(claim(kind, self.hour(kind).or(table.time), self.name.clone()));
        }
        // A time of its own makes the row a meeting, or a line in a list of files.
        if !found.is_empty() || !day.clocks.is_empty() {
            return found.into_iter().map(|claim| (claim, None)).collect();
        }
        let linked = texts(self.cells).filter_map(|cell| match cell.text.links().collect::<Vec<_>>()[..] {
            [link] => Some((claim(DateKind::Deadline, None, Some(title::of_heading(cell))), Some(link.to_owned()))),
            _ => None,
        });
        linked.collect()
    }
}
