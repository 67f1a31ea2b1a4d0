//! What a table's header says of the cells below it.

use itertools::Itertools;

use super::passage::Passage;
use super::title;
use super::tokens::{content, holds};
use super::wording::{Lead, names_hand_in};
use super::words::Cue::*;
use crate::terms::DateKind;

/// How many rows with a single filled cell may stand above the header.
const MOST_TITLES: usize = 3;

#[derive(Default)]
pub struct Column {
    pub lead: Lead,
    /// Its dates are where weeks begin.
    pub weeks: bool,
    /// It is headed "Date" or "When".
    pub is_date: bool,
    /// Its numbers are those of weeks.
    pub counts_weeks: bool,
    /// The day of "Homework (due Friday)".
    pub due_weekday: Option<i8>,
    /// It is one day of a weekly grid, so a row's date is not its date.
    pub weekday: Option<i8>,
    /// Its header is a name in a program.
    pub is_identifier: bool,
    /// It is headed "End", "Until" or "Complete by".
    pub ends: bool,
    /// Its header, if that names a kind of work.
    pub task: Option<String>,
    /// The "HW" of "HW due", whose cells may be bare numbers.
    pub numbers: Option<String>,
    /// What tells its deadlines from those of another column, or the name of its exam.
    pub part: Option<String>,
}

pub struct Header {
    pub columns: Vec<Column>,
    /// What the words above the table say of its rows' days, unless its columns say otherwise.
    pub lead: Lead,
    /// How many rows it takes, with the titles above it.
    pub rows: usize,
}

impl Header {
    pub fn of(rows: &[Vec<Passage>], lead: &Lead) -> Self {
        let is_dateless = |row: &&Vec<Passage>| row.iter().all(|cell| cell.dates.is_empty());
        let is_title = |row: &&Vec<Passage>| {
            let filled = row.iter().filter(|cell| !cell.tokens.is_empty());
            row.len() > 2 && filled.map(|cell| &cell.text.plain).all_equal()
        };
        let titles = rows.iter().take(MOST_TITLES).take_while(is_title).count();
        let below_titles = rows.get(titles).filter(is_dateless).map(|_| titles);
        let at = below_titles.or(rows.first().filter(is_dateless).map(|_| 0));
        let header = at.map_or(&[][..], |at| &rows[at]);
        let mut columns: Vec<Column> = header.iter().map(column).collect();
        // The end of a piece of work is its deadline, unless another column gives that.
        let dated = |column: usize| rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.dates.is_empty()));
        let of_work = columns.iter().any(|column| column.task.is_some());
        let has_due = columns.iter().any(|column| !column.ends && column.lead.kind == Some(DateKind::Deadline));
        for column in columns.iter_mut().filter(|column| column.ends && (of_work || has_due)) {
            column.lead = Lead { kind: (!has_due).then_some(DateKind::Deadline), bars: has_due, ..Lead::default() };
        }
        let own = columns.iter().enumerate().filter(|&(at, column)| column.lead.kind.is_some() && dated(at)).count();
        for column in columns.iter_mut().filter(|column| own < 2 && column.lead.kind == Some(DateKind::Deadline)) {
            column.part = None;
        }
        let lectures =
            columns.iter().any(|column| column.lead.bars || (column.lead.kind.is_some() && column.task.is_none()));
        let topics = header.iter().any(|cell| holds(&cell.tokens, &[Topic]));
        // "Assignment | Date" lists what is handed in, and "Milestone | Date" may list meetings too.
        let lists_work = |cell: &&Passage| {
            names_hand_in(&cell.tokens) && content(&cell.tokens) <= 2 && columns.iter().any(|it| it.is_date)
        };
        let of_work = header.first().filter(lists_work).map(|_| Lead {
            kind: Some(DateKind::Deadline),
            is_only_due: true,
            ..Lead::default()
        });
        let milestones = header.first().map(Lead::of).filter(|lead| lead.mixed);
        let of_work = of_work.filter(|_| milestones.is_none());
        let lead =
            of_work.as_ref().or(milestones.as_ref().filter(|_| lead.kind.is_none() && !lead.bars)).unwrap_or(lead);
        let lead = if own > 0 || lectures || topics { Lead::default() } else { lead.clone() };
        Self { columns, lead, rows: at.map_or(0, |at| at + 1) }
    }
}

fn column(header: &Passage) -> Column {
    let tokens = &header.tokens[..header.tokens.len().min(40)];
    let mut lead = Lead { mixed: false, ..Lead::of_sentence(header, &(0..tokens.len())) };
    // "Milestone" heads the names of the work.
    lead.kind = lead.kind.filter(|&kind| kind == DateKind::Exam || holds(tokens, &[Due, Submit]));
    // Under "Out / Due", a bare date could be either.
    if holds(tokens, &[Release, Opens]) {
        lead = Lead { bars: true, ..Lead::default() };
    }
    // `due_date` may head sample data, so there only named work counts.
    let is_identifier = tokens.iter().any(|t| t.is("_"));
    lead.is_only_due = lead.kind == Some(DateKind::Deadline) && !holds(tokens, &[Preparation, Topic, Event]);
    let weekday = tokens.iter().filter_map(|t| t.meaning.weekday).exactly_one().ok();
    let says_more = tokens.iter().any(|t| (t.is_content() && !t.has(Due)) || t.number.is_some());
    let part = || title::in_words(header, tokens).unwrap_or_else(|| title::shorten(&header.quote(tokens)));
    let until = holds(tokens, &[Until]) && tokens.iter().all(|t| !t.is_content() || t.has(Finish));
    Column {
        part: (lead.kind.is_some() && says_more && lead.time.is_none()).then(part),
        due_weekday: weekday.filter(|_| lead.kind == Some(DateKind::Deadline)),
        lead,
        is_identifier,
        is_date: holds(tokens, &[Date]) && content(tokens) == 0,
        counts_weeks: holds(tokens, &[Week]) && content(tokens) <= 2,
        ends: until || (content(tokens) == 1 && holds(tokens, &[Ends])),
        weeks: holds(tokens, &[Week, From]) && !holds(tokens, &[Date]),
        weekday: weekday.filter(|_| content(tokens) == 0 || (content(tokens) == 1 && holds(tokens, &[Event, Sitting]))),
        task: (holds(tokens, &[Task]) && !holds(tokens, &[Due])).then(|| title::of_heading(header)),
        numbers: (holds(tokens, &[Task]) && holds(tokens, &[Due])).then(|| title::of_heading(header)),
    }
}
