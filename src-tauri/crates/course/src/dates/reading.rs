//! Reads one file. The result depends on its text alone, so it can be kept for as long as the text is unchanged.

use std::collections::BTreeSet;

use lectern_document::{Block, Text, Tree};
use serde::{Deserialize, Serialize};

use super::clock::Hour;
use super::front_matter::{self, Field};
use super::naming::Subject;
use super::passage::Passage;
use super::sentence::{self, Claim};
use super::term::Term;
use super::tokens::{self, content, holds};
use super::wording::{Lead, is_exam_and_no_task};
use super::words::Cue::*;
use super::words::WORDS;
use super::written::{Mention, Written};
use super::zone::Zone;
use super::{cells, entries, table, time_fields, title};
use crate::terms::DateKind;

/// What one file says about dates, before the course's evidence is applied.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    pub(super) candidates: Vec<Candidate>,
    /// Every date in the file, whatever it is for: evidence of the year and of the order of day and month.
    pub(super) dates: BTreeSet<Written>,
    /// The term in its title.
    pub(super) term: Option<Term>,
    /// Times from sentences such as "Labs are due on Fridays at 17:00", with that weekday.
    pub(super) default_times: BTreeSet<(Option<i8>, Hour)>,
    /// From sentences such as "All times are Eastern".
    pub(super) zones: BTreeSet<Zone>,
    pub(super) day_first_language: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Candidate {
    pub claim: Claim,
    /// The nearest heading that names a task or an exam, or else the document's title.
    pub heading: Option<String>,
    pub subject: Subject,
    /// From the headings above it.
    pub term: Option<Term>,
    /// A link whose target must state the same deadline for this one to count.
    pub witness: Option<String>,
}

#[derive(Clone)]
struct Section {
    name: String,
    /// It names a task or an exam.
    is_task: bool,
    is_exam: bool,
}

/// A heading, or a paragraph or list item with items below it.
#[derive(Clone, Default)]
struct Scope {
    /// Headings rank 1 to 6; paragraphs follow, by the depth of their list.
    rank: usize,
    lead: Lead,
    section: Option<Section>,
    subject: Subject,
    term: Option<Term>,
    /// The day it consists of, in a calendar written as headings or lists.
    day: Option<Mention>,
}

const PARAGRAPH: usize = 7;

#[derive(Default)]
struct Reader {
    reading: Reading,
    document: Scope,
    scopes: Vec<Scope>,
}

pub fn read(tree: &Tree) -> Reading {
    let mut reader = Reader::default();
    reader.front_matter(&tree.data.as_ref().map(front_matter::fields).unwrap_or_default());
    for block in &tree.blocks {
        match block {
            Block::Heading(level, text) => words(text).iter().for_each(|heading| reader.heading(*level, heading)),
            Block::Paragraph(depth, text) | Block::Item(depth, text) => {
                words(text).into_iter().for_each(|passage| reader.paragraph(PARAGRAPH + depth, passage));
            }
            Block::Table(rows) => reader.table(&cells::passages(rows)),
            Block::Code(_) => {}
        }
    }
    let prose = tree.blocks.iter().filter(|block| !matches!(block, Block::Code(_))).flat_map(Block::texts);
    let words = prose.flat_map(|text| text.plain.split_whitespace());
    Reading { day_first_language: WORDS.writes_day_first(words), ..reader.reading }
}

/// `None` for a picture, or a text that is all struck out.
fn words(text: &Text) -> Option<Passage> {
    Some(Passage::of(text)).filter(|passage| !passage.text.plain.is_empty())
}

fn section(heading: &Passage) -> Option<Section> {
    let is_task = holds(&heading.tokens, &[Task, Exam]);
    let is_exam = heading.tokens.len() < 40 && is_exam_and_no_task(&heading.tokens);
    Some(Section { name: title::of_heading(heading), is_task, is_exam }).filter(|section| !section.name.is_empty())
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

    fn note(&mut self, passage: &Passage) {
        self.reading.zones.extend(Zone::of_page(&passage.tokens));
        let alone = content(&passage.tokens) == 0;
        self.reading.dates.extend(passage.dates.iter().filter(|date| alone || !date.doubtful).map(|date| date.written));
    }

    fn add(&mut self, mut claim: Claim, witness: Option<String>) {
        let Scope { section, term, .. } = self.scope().clone();
        // What is handed in under an exam's heading is the exam, unless it has a name of its own.
        let named = claim.label.as_deref().is_some_and(|label| {
            tokens::split(label).iter().any(|t| t.has(Task) && (!t.has(Submit) || label.contains(char::is_numeric)))
        });
        if section.as_ref().is_some_and(|section| section.is_exam) && !named {
            claim.kind = DateKind::Exam;
        }
        self.reading.dates.insert(claim.written);
        let heading = section.map(|section| section.name);
        let subject = self.subject().in_document(&self.document.subject);
        self.reading.candidates.push(Candidate { claim, heading, subject, term, witness });
    }

    fn front_matter(&mut self, fields: &[Field<'_>]) {
        if let Some(field) = fields.iter().find(|field| field.parent.is_none() && field.key == "title") {
            let title = field.passage();
            self.document.section = section(&title);
            self.document.subject = Subject::default().below(&title);
            self.reading.term = Term::in_words(&title.tokens, false);
        }
        fields.iter().for_each(|field| self.note(&field.passage()));
        front_matter::claims(fields).into_iter().for_each(|claim| self.add(claim, None));
    }

    fn heading(&mut self, rank: usize, heading: &Passage) {
        self.leave(rank);
        let mut lead = Lead::of(heading);
        let own = section(heading);
        let heads_deadlines = lead.kind == Some(DateKind::Deadline) && holds(&heading.tokens, &[Due, Submit]);
        // "Innlevering 1" is a name, though it means "Hand-in 1".
        let is_name = holds(&heading.tokens, &[Task]) && !holds(&heading.tokens, &[Due, Plural]);
        if self.document.section.is_none() && (!heads_deadlines || is_name) {
            self.document.section.clone_from(&own);
            self.document.subject = Subject::default().below(heading);
            self.scopes.iter_mut().for_each(|scope| scope.section.clone_from(&own));
            self.reading.term = Term::in_words(&heading.tokens, false);
        }
        let outer = self.scope().clone();
        // "Date" and "Time and place" say no more than the heading above them.
        if lead.kind.is_none() && holds(&heading.tokens, &[Date]) && content(&heading.tokens) <= 1 {
            lead = outer.lead.clone();
        }
        let term = Term::in_words(&heading.tokens, lead.kind.is_some()).filter(|_| heading.dates.is_empty());
        let section = own
            .filter(|section| section.is_task && (!heads_deadlines || section.name.contains(char::is_numeric)))
            .or(outer.section);
        let above = if content(&heading.tokens) == 0 { outer.lead } else { Lead::default() };
        if !heading.dates.is_empty() {
            lead = Lead::default();
        }
        let subject = self.subject().below(heading);
        self.scopes.push(Scope { rank, lead, section, subject, term: term.or(outer.term), day: day(heading) });
        self.note(heading);
        for claim in sentence::claims(heading, &above) {
            self.add(claim, None);
        }
    }

    fn paragraph(&mut self, rank: usize, passage: Passage) {
        // "Deadline:" may have its date in the next paragraph.
        let sibling = self.scopes.last().filter(|scope| scope.rank == rank);
        let defined = sibling.and_then(|scope| scope.day.clone()).filter(|_| passage.text.plain.starts_with(": "));
        let sibling = sibling.map(|scope| scope.lead.clone());
        self.leave(rank);
        let outer = self.scope().clone();
        let mut lead = sibling.filter(|_| content(&passage.tokens) == 0).unwrap_or_else(|| outer.lead.clone());
        lead.in_task = outer.section.as_ref().is_some_and(|section| section.is_task && !section.is_exam);
        let dates_exam = outer.section.as_ref().is_some_and(|section| section.is_exam) && !lead.bars;
        if dates_exam && passage.tokens.first().is_some_and(|t| t.has(Date)) {
            lead.kind = Some(DateKind::Exam);
        }
        self.note(&passage);
        self.note_default_times(&passage);
        let mut claims = sentence::claims(&passage, &lead);
        claims.extend(entries::below_first_line(&passage));
        if let Some(day) = &defined {
            claims.extend(entries::on(&passage, day, &Lead::default()));
        } else if let Some(day) = outer.day.as_ref().filter(|_| passage.sentences.len() == 1) {
            // In the notes of a day, "Midterm" is as likely a subject that came up.
            let entries = entries::on(&passage, day, &Lead::default()).into_iter();
            claims.extend(entries.filter(|claim| claim.kind == DateKind::Deadline && claim.label.is_some()));
        }
        claims.into_iter().for_each(|claim| self.add(claim, None));
        time_fields::in_text(&passage, &mut self.reading.candidates);

        let label = passage.sentences.len() == 1 && content(&passage.tokens) <= 6;
        let introduces = passage.dates.is_empty() && (label || passage.text.plain.ends_with(':'));
        let own = Some(Lead::of(&passage)).filter(|lead| introduces && (lead.kind.is_some() || lead.bars));
        let named =
            section(&passage).filter(|section| label && section.is_task && section.name.contains(char::is_numeric));
        let section = named.map(|named| Section { name: named.name.trim_end_matches(':').to_owned(), ..named });
        let subject = if section.is_some() { self.subject().below(&passage) } else { self.subject() };
        self.scopes.push(Scope {
            rank,
            subject,
            lead: own.unwrap_or(outer.lead),
            section: section.or(outer.section),
            term: outer.term,
            day: defined.or_else(|| day(&passage)),
        });
    }

    fn note_default_times(&mut self, passage: &Passage) {
        for sentence in passage.sentences.iter().filter(|sentence| passage.dates_in(sentence).is_empty()) {
            let [clock] = passage.clocks_in(sentence) else { continue };
            let tokens = &passage.tokens[sentence.clone()];
            let before = &passage.tokens[sentence.start..clock.tokens.start];
            let due = before.iter().rposition(|t| t.has(Due) || (t.has(Submit) && holds(before, &[Until])));
            let is_due = due.is_some_and(|at| !holds(&before[at..], &[Release, Opens]) && content(&before[at..]) <= 6);
            let one_task = tokens.windows(2).any(|pair| pair[0].has(Task) && pair[1].number.is_some());
            if is_due && !one_task && !holds(before, &[Veto, Exam, Relative]) {
                let weekday = tokens.iter().find_map(|t| t.meaning.weekday);
                self.reading.default_times.insert((weekday, clock.hour(DateKind::Deadline)));
            }
        }
    }

    fn table(&mut self, rows: &[Vec<Passage>]) {
        rows.iter().flatten().for_each(|cell| self.note(cell));
        for (claim, witness) in table::claims(rows, &self.scope().lead) {
            self.add(claim, witness);
        }
        time_fields::in_table(rows, &mut self.reading.candidates);
        self.leave(PARAGRAPH);
    }
}

/// The date of a heading or list item such as "March 3" or "Lecture 5 (March 3)".
fn day(passage: &Passage) -> Option<Mention> {
    let [date] = &passage.dates[..] else { return None };
    let meeting = holds(&passage.tokens, &[Event]) && !holds(&passage.tokens, &[Week, From, Due]);
    (content(&passage.tokens) <= if meeting { 3 } else { 0 } && !date.doubtful).then(|| date.clone())
}
