//! Walks a document's tree, and gathers what its pieces say about dates.

use lectern_document::{Block, Data, Text, Tree};

use super::doubts::{self, names_schedule};
use super::implied::{self, Anchor, Setting};
use super::naming::Subject;
use super::notes::Position;
use super::passage::Passage;
use super::reading::{Candidate, Reading};
use super::records::{self, Piece};
use super::scope::{self, PARAGRAPH, Scope, Section};
use super::sentence::{self, Claim};
use super::term::Term;
use super::tokens::{self, content, holds};
use super::wording::Lead;
use super::words::Cue::*;
use super::words::WORDS;
use super::written::Mention;
use super::{cells, entries, table, time_fields, title, weeks};
use crate::terms::DateKind;

/// The term and the page's own date stand among its first passages.
const OPENING: usize = 12;
/// A page with so many days is a calendar, and not the notes of one meeting.
const FEWEST_DAYS: usize = 4;
/// How many paragraphs after a day's own may still be of that day.
const DAY_REACH: usize = 4;
/// How many passages after "Submission" a line such as "Date: …" still gives its deadline.
const SUBMISSION_REACH: usize = 6;

#[derive(Default)]
struct Reader {
    reading: Reading,
    document: Scope,
    scopes: Vec<Scope>,
    passages: usize,
    days: usize,
    /// The count of passages at the last paragraph that opened a day or a week.
    opened_at: usize,
    /// The level of the heading that is its title.
    title_rank: usize,
    /// The count of passages at the last heading that says no more than "Submission".
    submission_at: Option<usize>,
    /// The candidates that count only in a calendar.
    of_calendar: Vec<Candidate>,
}

pub fn read(tree: &Tree) -> Reading {
    let mut reader = Reader::default();
    tree.data.iter().for_each(|data| reader.data(data));
    reader.passages = 0;
    for block in &tree.blocks {
        match block {
            Block::Heading(level, text) => reader.words(text).iter().for_each(|it| reader.heading(*level, it)),
            Block::Paragraph(depth, text) | Block::Item(depth, text) => {
                reader.words(text).iter().for_each(|it| reader.paragraph(PARAGRAPH + depth, it));
            }
            Block::Table(rows) => reader.table(&cells::passages(rows), &reader.scope().lead.clone()),
            Block::Code(_) => {}
        }
    }
    if reader.days >= FEWEST_DAYS {
        reader.reading.candidates.append(&mut reader.of_calendar);
    }
    let prose = || tree.blocks.iter().filter(|block| !matches!(block, Block::Code(_))).flat_map(Block::texts);
    let words = || prose().flat_map(|text| text.plain.split_whitespace());
    Reading { day_first_language: WORDS.writes_day_first(words()), words: words().count(), ..reader.reading }
}

impl Reader {
    fn scope(&self) -> &Scope {
        self.scopes.last().unwrap_or(&self.document)
    }

    /// The subject of the open headings and lead-ins, without the document's title.
    fn subject(&self) -> Subject {
        self.scopes.last().map(|scope| scope.subject.clone()).unwrap_or_default()
    }

    fn leave(&mut self, rank: usize) {
        self.scopes.truncate(self.scopes.partition_point(|scope| scope.rank < rank));
    }

    /// `None` for a picture, or a text that is all struck out.
    fn words(&mut self, text: &Text) -> Option<Passage> {
        let passage = Passage::of(text);
        self.reading.pointers.extend(doubts::pointers(&passage, self.scope().is_schedule));
        self.passages += 1;
        Some(passage).filter(|passage| !passage.text.plain.is_empty())
    }

    fn note(&mut self, passage: &Passage) {
        let is_side_session = self.scope().is_side_session;
        self.reading.note(passage, Position { is_opening: self.passages <= OPENING, is_side_session });
    }

    fn candidate(&self, mut claim: Claim, witness: Option<String>) -> Candidate {
        let Scope { section, term, anchor, .. } = self.scope().clone();
        // What is handed in under an exam's heading is the exam, unless it has a name of its own.
        let named = claim.label.as_deref().is_some_and(|label| {
            tokens::split(label).iter().any(|t| t.has(Task) && (!t.has(Submit) || label.contains(char::is_numeric)))
        });
        let is_of_work = self
            .document
            .subject
            .work
            .as_deref()
            .is_some_and(|work| title::is_numbered_work(work) && holds(&tokens::split(work), &[Task]));
        if section.as_ref().is_some_and(|section| section.is_exam) && !named && !is_of_work {
            claim.kind = DateKind::Exam;
        }
        if claim.anchor == Anchor::Page {
            claim.anchor = anchor;
        }
        let subject = self.subject().in_document(&self.document.subject);
        Candidate { claim, heading: section.map(|section| section.name), subject, term, witness }
    }

    fn add(&mut self, claim: Claim, witness: Option<String>) {
        self.reading.dates.extend(claim.written());
        self.reading.candidates.push(self.candidate(claim, witness));
    }

    fn add_all(&mut self, claims: Vec<Claim>) {
        claims.into_iter().for_each(|claim| self.add(claim, None));
    }

    /// In a PDF, the levels of "Submission" and of the headings below it cannot be told apart.
    fn note_submission(&mut self, passage: &Passage) {
        let first = passage.sentences.first().map_or(&[][..], |line| &passage.tokens[line.clone()]);
        if content(first) == 1 && holds(first, &[Submit, Due]) && passage.dates.is_empty() {
            self.submission_at = Some(self.passages);
        }
    }

    fn entitle(&mut self, title: &Passage) {
        self.document.section = Section::of(title);
        // The notes of a day are of no piece of work, whatever was done on it.
        let is_of_a_day = title.dates.first().is_some_and(|date| date.tokens.start == 0);
        self.document.subject = if is_of_a_day { Subject::default() } else { Subject::default().below(title) };
        self.document.is_schedule = names_schedule(&title.tokens);
        self.reading.term = Term::in_words(&title.tokens, false).or(self.reading.term);
    }

    fn data(&mut self, data: &Data) {
        let setting = |key| data.get(key).and_then(|it| Some(Passage::on_line(it.as_text()?, it.line)));
        if let Some(title) = setting("title") {
            self.entitle(&title);
            self.reading.week = weeks::opening(&title);
        }
        self.reading.week = self.reading.week.or_else(|| data.get("week")?.as_text()?.parse().ok());
        let day = setting("date").filter(|date| !holds(&date.tokens, &[Due]));
        self.reading.day = day.and_then(|date| Some(date.dates.first()?.written));
        self.reading.weeks.extend(self.reading.week.zip(self.reading.day));
        self.reading.values = records::times(data);
        for piece in records::pieces(data) {
            match piece {
                Piece::Record(lead, rows) => self.table(&rows, &lead),
                Piece::Line(lead, line) => {
                    self.note(&line);
                    self.add_all(sentence::claims(&line, &lead));
                    self.add_all(implied::claims(&line, Setting { anchor: Anchor::Page, lead: &lead, weekday: None }));
                }
            }
        }
    }

    /// The scope below a heading or a paragraph, as far as days and weeks go.
    fn in_time(&mut self, passage: &Passage, outer: Scope) -> Scope {
        let week = weeks::opening(passage).or(outer.week);
        let (day, anchor) = match (scope::week(passage), scope::day(passage)) {
            (Some(anchor), _) => (None, anchor),
            (_, Some(day)) => (Some(day.clone()), Anchor::Day(day.written)),
            _ => return Scope { day: None, ..outer },
        };
        self.days += 1;
        self.opened_at = self.passages;
        let number = if day.is_some() { week.or(self.reading.week) } else { weeks::opening(passage) };
        self.reading.weeks.extend(number.zip(anchor.written()));
        Scope { day, anchor, week, ..outer }
    }

    fn heading(&mut self, rank: usize, heading: &Passage) {
        self.leave(rank);
        let mut lead = Lead::of(heading);
        let own = Section::of(heading);
        let heads_deadlines = lead.kind == Some(DateKind::Deadline) && holds(&heading.tokens, &[Due, Submit]);
        // "Innlevering 1" is a name, though it means "Hand-in 1".
        let is_name = holds(&heading.tokens, &[Task]) && !holds(&heading.tokens, &[Due, Plural]);
        // A handout may open with its course's name, and then give its own.
        let is_vague = |section: &Section| {
            !section.is_task
                && self.passages <= OPENING
                && title::numbered_work(&heading.tokens).is_some_and(|work| work.start == 0)
                && rank <= self.title_rank
        };
        let is_untitled =
            self.document.section.as_ref().is_none_or(is_vague) && !holds(&heading.tokens, &[Institution]);
        if is_untitled && (!heads_deadlines || is_name) {
            self.title_rank = rank;
            self.entitle(heading);
            self.scopes.iter_mut().for_each(|scope| scope.section.clone_from(&own));
        }
        self.note_submission(heading);
        let outer = self.in_time(heading, self.scope().clone());
        // "Date" and "Time and place" say no more than the heading above them.
        if lead.kind.is_none() && holds(&heading.tokens, &[Date]) && content(&heading.tokens) <= 1 {
            lead = outer.lead.clone();
        }
        let term = Term::in_words(&heading.tokens, lead.kind.is_some()).filter(|_| heading.dates.is_empty());
        let section = own
            .filter(|section| section.is_task && (!heads_deadlines || section.name.contains(char::is_numeric)))
            .or(outer.section.clone());
        let above = if content(&heading.tokens) == 0 { outer.lead.clone() } else { Lead::default() };
        if !heading.dates.is_empty() {
            lead = Lead::default();
        }
        let setting = Setting { anchor: outer.anchor, lead: &above, weekday: None };
        let claims = [sentence::claims(heading, &above), implied::claims(heading, setting)].concat();
        self.scopes.push(Scope {
            rank,
            lead,
            section,
            subject: self.subject().below(heading),
            term: term.or(outer.term),
            is_schedule: names_schedule(&heading.tokens) && content(&heading.tokens) <= 3,
            is_side_session: holds(&heading.tokens, &[SideSession, Task]) && !holds(&heading.tokens, &[Plan]),
            ..outer
        });
        self.note(heading);
        self.add_all(claims);
    }

    fn paragraph(&mut self, rank: usize, passage: &Passage) {
        let sibling = self.scopes.iter().rev().find(|scope| scope.rank <= rank).filter(|it| it.rank == rank).cloned();
        let is_next = self.scopes.last().is_some_and(|scope| scope.rank == rank);
        self.leave(rank);
        let mut outer = self.scope().clone();
        // Outside a list, what follows a day's or a week's line is of that day or week.
        let is_near = rank == PARAGRAPH && self.passages <= self.opened_at + DAY_REACH;
        if let Some(sibling) = sibling.as_ref().filter(|_| is_near || passage.text.plain.starts_with(": ")) {
            outer =
                Scope { day: sibling.day.clone().or(outer.day), anchor: sibling.anchor, week: sibling.week, ..outer };
        }
        let listed_under = outer.day.clone();
        let own = self.in_time(passage, outer.clone());
        // "Deadline:" may have its date in the next paragraph.
        let led = sibling.filter(|_| is_next && content(&passage.tokens) == 0).map(|scope| scope.lead);
        let mut lead = led.unwrap_or_else(|| outer.lead.clone());
        lead.in_task = outer.section.as_ref().is_some_and(|section| section.is_task && !section.is_exam);
        let dates_exam = outer.section.as_ref().is_some_and(|section| section.is_exam) && !lead.bars;
        let is_bare_date = content(&passage.tokens) == 0 && passage.dates.iter().all(|it| it.written.weekday.is_some());
        if dates_exam && (passage.tokens.first().is_some_and(|t| t.has(Date)) || is_bare_date) {
            lead.kind = Some(DateKind::Exam);
        }
        self.note_submission(passage);
        let is_of_submission =
            self.submission_at.is_some_and(|at| self.passages <= at + SUBMISSION_REACH) && !lead.bars;
        if is_of_submission && lead.kind.is_none() && passage.tokens.first().is_some_and(|t| t.has(Date)) {
            lead.kind = Some(DateKind::Deadline);
        }
        self.note(passage);
        let dated = sentence::claims(passage, &lead).into_iter();
        self.add_all(dated.map(|claim| Claim { anchor: own.anchor, ..claim }).collect());
        self.add_all(implied::claims(passage, Setting { anchor: own.anchor, lead: &lead, weekday: None }));
        if own.anchor == outer.anchor || own.day.is_some() {
            self.entries(passage, own.day.as_ref(), listed_under.as_ref(), &outer.lead);
        }
        time_fields::in_text(passage, &mut self.reading.candidates);
        let day = own.day.clone().or(listed_under.filter(|_| own.anchor == outer.anchor));
        self.open(rank, passage, Scope { day, ..own });
    }

    /// What a paragraph lists for the day that it opens with, or else for the one above it.
    fn entries(&mut self, passage: &Passage, own: Option<&Mention>, above: Option<&Mention>, lead: &Lead) {
        let Some(day) = own.or(above) else { return };
        let is_defined = own.is_some() || passage.text.plain.starts_with(": ");
        let lead = if lead.mixed { &Lead::default() } else { lead };
        for claim in entries::on(passage, day, lead) {
            match claim.kind {
                _ if is_defined => self.add(claim, None),
                _ if claim.label.is_none() || content(&passage.tokens) > 30 => {}
                DateKind::Deadline if !claim.is_sitting => self.add(claim, None),
                // In the notes of one day, "Midterm" is as likely a subject that came up.
                _ => self.of_calendar.push(self.candidate(claim, None)),
            }
        }
    }

    /// A paragraph may lead in to the items below it, or name the work that they are about.
    fn open(&mut self, rank: usize, passage: &Passage, outer: Scope) {
        let label = passage.sentences.len() == 1 && content(&passage.tokens) <= 6;
        let introduces = passage.dates.is_empty() && (label || passage.text.plain.ends_with(':'));
        let lead = Some(Lead::of(passage)).filter(|lead| introduces && (lead.kind.is_some() || lead.bars));
        let named = label.then(|| Section::of(passage)).flatten();
        let named = named.filter(|section| section.is_task && section.name.contains(char::is_numeric));
        let section = named.map(|named| Section { name: named.name.trim_end_matches(':').to_owned(), ..named });
        self.scopes.push(Scope {
            rank,
            subject: if section.is_some() { self.subject().below(passage) } else { self.subject() },
            lead: lead.unwrap_or(outer.lead.clone()),
            section: section.or(outer.section.clone()),
            is_side_session: outer.is_side_session || (label && holds(&passage.tokens, &[SideSession, Task])),
            ..outer
        });
    }

    fn table(&mut self, rows: &[Vec<Passage>], lead: &Lead) {
        rows.iter().flatten().for_each(|cell| self.note(cell));
        self.passages += rows.len();
        let found = table::read(rows, lead, self.scope().anchor);
        self.reading.weeks.extend(found.weeks);
        found.claims.into_iter().for_each(|(claim, witness)| self.add(claim, witness));
        time_fields::in_table(rows, &mut self.reading.candidates);
        self.leave(PARAGRAPH);
    }
}
