//! Dates in tables, which get their purpose from their column or from the rest of their row.

use super::clock::Hour;
use super::entries;
use super::passage::Passage;
use super::sentence::{self, Claim};
use super::title;
use super::tokens::{self, content, holds};
use super::wording::{self, Lead, names_exam, names_hand_in};
use super::words::Cue::*;
use super::written::{Form, Mention};
use crate::terms::DateKind;

#[derive(Default)]
struct Column {
    lead: Lead,
    /// Its dates are where weeks begin.
    weeks: bool,
    /// It is one day of a weekly grid, so a row's date is not its date.
    weekday: Option<i8>,
    /// It is headed "End", "Until" or "Complete by".
    ends: bool,
    /// Its header, if that names a kind of work.
    task: Option<String>,
    /// The "HW" of "HW due", whose cells may be bare numbers.
    numbers: Option<String>,
    /// What tells its deadlines from those of another column, or the name of its exam.
    part: Option<String>,
}

/// A claim, and the link whose target must state the same deadline for it to hold.
pub type RowClaim = (Claim, Option<String>);

pub fn claims(rows: &[Vec<Passage>], lead: &Lead) -> Vec<RowClaim> {
    let header = rows.first().filter(|row| row.iter().all(|cell| cell.dates.is_empty()));
    let mut columns: Vec<Column> = header.into_iter().flatten().map(column).collect();
    // The end of a piece of work is its deadline, unless another column gives that.
    let of_work = columns.iter().any(|column| column.task.is_some());
    let has_due = columns.iter().any(|column| !column.ends && column.lead.kind == Some(DateKind::Deadline));
    for column in columns.iter_mut().filter(|column| column.ends && (of_work || has_due)) {
        column.lead = Lead { kind: (!has_due).then_some(DateKind::Deadline), bars: has_due, ..Lead::default() };
    }
    let dated = |column: usize| rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.dates.is_empty()));
    let own = columns.iter().enumerate().filter(|&(at, column)| column.lead.kind.is_some() && dated(at)).count();
    for column in columns.iter_mut().filter(|column| own < 2 && column.lead.kind == Some(DateKind::Deadline)) {
        column.part = None;
    }
    let lectures =
        columns.iter().any(|column| column.lead.bars || (column.lead.kind.is_some() && column.task.is_none()));
    let topics = header.into_iter().flatten().any(|cell| holds(&cell.tokens, &[Topic]));
    let milestones = header.and_then(|row| row.first()).map(Lead::of).filter(|lead| lead.mixed);
    let lead = milestones.as_ref().filter(|_| lead.kind.is_none() && !lead.bars).unwrap_or(lead);
    let lead = if own > 0 || lectures || topics { &Lead::default() } else { lead };
    // A row that lacks cells may be shifted against its header.
    let aligned = |row: &[Passage]| if row.len() == columns.len() { &columns[..] } else { &[] };
    let body = rows.iter().skip(usize::from(header.is_some()));
    body.flat_map(|cells| Row::new(cells, aligned(cells)).claims(lead)).collect()
}

fn column(header: &Passage) -> Column {
    let tokens = &header.tokens[..header.tokens.len().min(40)];
    let mut lead = Lead { mixed: false, ..Lead::of_sentence(header, &(0..tokens.len())) };
    // "Milestone" heads the names of the work.
    lead.kind = lead.kind.filter(|&kind| kind == DateKind::Exam || holds(tokens, &[Due, Submit]));
    // Under "Out / Due", a bare date could be either. `due_date` heads sample data.
    if holds(tokens, &[Release, Opens]) || tokens.iter().any(|t| t.is("_")) {
        lead = Lead { bars: true, ..Lead::default() };
    }
    let says_more = tokens.iter().any(|t| (t.is_content() && !t.has(Due)) || t.number.is_some());
    let part = || title::in_words(header, tokens).unwrap_or_else(|| title::shorten(&header.quote(tokens)));
    let until = holds(tokens, &[Until]) && tokens.iter().all(|t| !t.is_content() || t.has(Finish));
    Column {
        part: (lead.kind.is_some() && says_more && lead.time.is_none()).then(part),
        lead,
        ends: until || (content(tokens) == 1 && holds(tokens, &[Ends])),
        weeks: holds(tokens, &[Week, From]) && !holds(tokens, &[Date]),
        weekday: tokens.iter().find_map(|t| t.meaning.weekday).filter(|_| content(tokens) == 0),
        task: (holds(tokens, &[Task]) && !holds(tokens, &[Due])).then(|| title::of_heading(header)),
        numbers: (holds(tokens, &[Task]) && holds(tokens, &[Due])).then(|| title::of_heading(header)),
    }
}

struct Row<'a> {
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
    content(&cell.tokens) > 0 && cell.dates.iter().all(|date| date.doubtful && date.written.form == Form::Fixed)
}

fn named(cells: &[Passage]) -> Option<&Passage> {
    texts(cells).find(|cell| holds(&cell.tokens, &[Task, Exam]))
}

impl<'a> Row<'a> {
    fn new(cells: &'a [Passage], columns: &'a [Column]) -> Self {
        let names = |cell: &&Passage| cell.tokens.iter().any(|t| t.is_content() && !t.has(Due));
        let first = texts(cells).filter(names).find(|cell| !holds(&cell.tokens[..1], &[Week]));
        let subject = first.filter(|cell| cell.tokens.iter().any(|t| t.number.is_some())).or(named(cells)).or(first);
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

    fn claims(&self, table: &Lead) -> Vec<RowClaim> {
        let is_void = |cell: &Passage| matches!(&cell.tokens[..], [word] if word.any(&[CalledOff, Moved]));
        if self.subject.is_some_and(is_void) {
            return Vec::new();
        }
        let mut found: Vec<RowClaim> = self.stated().into_iter().chain(self.in_week()).map(|c| (c, None)).collect();
        if let Some((at, date)) = self.day()
            && !found.iter().any(|(claim, _)| claim.written == date.written && claim.kind == DateKind::Exam)
        {
            let table = if found.is_empty() { table } else { &self.plain.lead };
            found.extend(self.on_day(at, date, table));
        }
        found
    }

    /// The dates that have their purpose from their own cell or column.
    fn stated(&self) -> Vec<Claim> {
        let exam = self.subject.is_some_and(|cell| wording::entry(&cell.tokens) == Some(DateKind::Exam));
        let aside = self.subject.is_some_and(|cell| holds(&cell.tokens, &[ExamAside, Veto]));
        let mut found = Vec::new();
        for (at, cell) in self.cells.iter().enumerate().filter(|(_, cell)| !cell.dates.is_empty()) {
            let Column { lead: own, part, .. } = self.column(at);
            let lead = if own.kind == Some(DateKind::Exam) && aside { &self.plain.lead } else { own };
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

    /// A label in a column of deadlines names a part of the row's work.
    fn label(&self, own: Option<String>, column: &Lead) -> Option<String> {
        let names = |name: &str| name.contains(char::is_numeric) || holds(&tokens::split(name), &[Task]);
        let is_part = |name: &str| column.kind == Some(DateKind::Deadline) && !title::is_numbered_work(name);
        match (own, &self.name) {
            (Some(part), Some(work)) if is_part(&part) && names(work) => Some(title::within(work, &part)),
            (own, name) => own.or(name.clone()),
        }
    }

    /// The entries that name their weekday, or stand in its column, in a row for a whole week.
    fn in_week(&self) -> Vec<Claim> {
        let is_grid = self.columns.iter().any(|column| column.weekday.is_some());
        let week = self.cells.iter().enumerate().find(|&(at, cell)| {
            let own = self.column(at);
            let says_week = own.weeks || holds(&cell.tokens, &[Week, From]) || cell.dates.len() == 2;
            let plain = content(&cell.tokens) <= 2 && own.weekday.is_none() && own.lead.kind.is_none();
            matches!(cell.dates.len(), 1 | 2) && plain && (says_week || is_grid)
        });
        let Some((week_at, week)) = week else { return Vec::new() };
        let others = self.cells.iter().enumerate().filter(|&(at, cell)| at != week_at && cell.dates.is_empty());
        others.flat_map(|(at, cell)| entries::in_week(cell, &week.dates[0], self.column(at).weekday)).collect()
    }

    /// The one day that the row stands for, and its column.
    fn day(&self) -> Option<(usize, &Mention)> {
        let is_day = |&(at, cell): &(usize, &Passage)| {
            let own = self.column(at);
            let line = cell.sentences.first().filter(|sentence| !cell.dates_in(sentence).is_empty());
            let line = line.map_or(&cell.tokens[..], |line| &cell.tokens[line.clone()]);
            let plain = content(line) <= 1 && !holds(line, &[Week, Release, Opens, From, Due]);
            !cell.dates.is_empty() && plain && own.lead.kind.is_none() && !own.weeks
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
            (Column { numbers: Some(work), lead, .. }, [number]) if number.small(0..=20).is_some() && !lead.bars => {
                vec![claim(DateKind::Deadline, lead.time, Some(format!("{work} {}", number.text)))]
            }
            (column, _) => entries::on(cell, date, &column.lead),
        };
        let mut found: Vec<Claim> = others.flat_map(in_cell).collect();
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
        let other = self.cells.iter().any(|cell| holds(&cell.tokens, &[Release, Opens, Veto, Event, ExamAside]));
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
