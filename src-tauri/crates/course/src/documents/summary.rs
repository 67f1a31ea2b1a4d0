//! Picks the two or three sentences that tell a student most.

use itertools::Itertools;

use super::fields::{Fields, Stated, lookup};
use super::lists::{BOILERPLATE, DIGRESSION, DUE, HAND_IN, OVERVIEW, PURPOSE};
use super::outline::{Outline, Shape, TextBlock};
use super::sentences::Sentence;
use super::words::Folded;
use crate::dates::Dates;

const MOST_SENTENCES: usize = 3;
const FEWEST_SENTENCES: usize = 2;
const MOST_CONCEPTS: usize = 6;
/// How many sentences into a document its purpose may be stated.
const OPENING: usize = 10;
/// Of a schedule's many dates, none stands for the document.
const MOST_DATES: usize = 3;
/// The fields whose sentences are favoured after the deadline's, best first.
const FAVOURED: [&str; 10] = [
    "weight",
    "prerequisites",
    "submission",
    "deliverables",
    "team_size",
    "duration",
    "aids",
    "format",
    "grading",
    "credits",
];

/// A sentence's block, its start there, and its text: so quotes sort in the document's order.
type Quote<'a> = (usize, usize, &'a str);

pub fn extract(outline: &Outline, fields: &Fields, dates: &Dates) -> String {
    let general = general(outline);
    if let Some(contents) = contents(outline, fields, general.first()) {
        return contents;
    }
    let deadline =
        deadline(outline, dates).or_else(|| labelled_deadline(outline).filter(|_| dates.deadlines.is_empty()));
    let mut facts = deadline.into_iter().chain(facts(outline, fields));
    let best: Vec<_> = facts.by_ref().take(MOST_SENTENCES - 1).collect();
    let mut general = general.into_iter();
    let wanted = best.into_iter().chain(general.next()).chain(facts).map(|quote| (quote, MOST_SENTENCES));

    let mut chosen: Vec<Quote<'_>> = Vec::new();
    for (quote, limit) in wanted.chain(general.map(|quote| (quote, FEWEST_SENTENCES))) {
        if chosen.len() < limit && chosen.iter().all(|other| other.2 != quote.2) {
            chosen.push(quote);
        }
    }
    chosen.sort_unstable();
    chosen.iter().map(|quote| closed(quote.2)).join(" ")
}

/// Slides seldom say what they are about, and a sentence from their middle misleads. Their headings tell more.
fn contents(outline: &Outline, fields: &Fields, opening: Option<&Quote<'_>>) -> Option<String> {
    let concepts = fields.get("concepts")?.all();
    let introduces = opening.is_some_and(|&(block, _, text)| {
        let headings = outline.blocks[..block].iter().filter(|block| block.level().is_some()).count();
        headings <= 2 || PURPOSE.occur_in(&Folded::of(text))
    });
    let names: Vec<_> = concepts.iter().take(MOST_CONCEPTS).map(|name| name.as_str().trim_end_matches('.')).collect();
    (!introduces && names.len() >= 3).then(|| closed(&names.join("; ")))
}

/// A line such as "Due: 18 April", for a document in which no deadline was found.
fn labelled_deadline(outline: &Outline) -> Option<Quote<'_>> {
    let is_due = |block: &TextBlock| {
        let is_label = block.label().is_some_and(|label| DUE.occur_in(label));
        is_label && block.shape != Shape::Setting && block.text.len() < 100 && block.value().contains(char::is_numeric)
    };
    let stated =
        outline.blocks.iter().enumerate().filter(|(_, block)| is_due(block) && !block.text.contains(['|', '{']));
    stated.exactly_one().ok().map(|(index, block)| (index, 0, block.text.as_str()))
}

/// The sentence, heading or subtitle that gives the document's date.
fn deadline<'a>(outline: &'a Outline, dates: &Dates) -> Option<Quote<'a>> {
    let all = || dates.deadlines.iter().chain(&dates.exams);
    let count = all().map(|dated| (dated.date, &dated.time)).unique().count();
    let is_due = |text: &Folded| DUE.occur_in(text) || HAND_IN.occur_in(text);
    let in_caption = |line: usize| {
        let (index, block) = outline.blocks.iter().enumerate().find(|(_, block)| block.line == line)?;
        let text = match block.shape {
            Shape::Setting => block.value(),
            Shape::Heading(_) => &block.text,
            _ => return None,
        };
        is_due(&Folded::of(text)).then_some((index, 0, text))
    };
    all().take(MOST_DATES).filter(|_| count <= MOST_DATES).find_map(|dated| {
        let dating = || on_line(outline, dated.line).filter(|sentence| sentence.text.contains(char::is_numeric));
        let sentence = dating().find(|sentence| is_due(&sentence.folded));
        sentence.or_else(|| dating().find(|_| count == 1)).map(quote).or_else(|| in_caption(dated.line))
    })
}

/// The sentences behind the favoured fields. A list's items are left out: they mean little without their lead-in.
fn facts<'a>(outline: &'a Outline, fields: &Fields) -> Vec<Quote<'a>> {
    let source = |stated: &Stated| {
        let sentence = on_line(outline, stated.line).find(|sentence| sentence.text.contains(stated.as_str()))?;
        let is_labelled = outline.blocks[sentence.block].label.is_some();
        (is_labelled || HAND_IN.occur_in(&sentence.folded) || is_prose(sentence)).then_some(sentence)
    };
    let values = |key: &str| {
        // One share of the grade, or one deliverable, of several would mislead.
        let all = fields.get(key)?.all();
        (all.len() == 1 || matches!(key, "aids" | "prerequisites")).then(|| &all[..all.len().min(2)])
    };
    FAVOURED.into_iter().filter_map(values).flatten().filter_map(source).map(quote).collect()
}

/// What the document is about, best first: its stated purpose or overview, what follows that, and any other prose.
fn general(outline: &Outline) -> Vec<Quote<'_>> {
    let digressions = lookup::sections(outline, &DIGRESSION);
    let is_on_topic = |sentence: &&Sentence| {
        let nearest = digressions.get(digressions.partition_point(|section| section.end <= sentence.block));
        nearest.is_none_or(|section| !section.contains(&sentence.block))
    };
    let usable =
        outline.sentences.iter().filter(is_on_topic).filter(|sentence| is_usable(sentence) && is_prose(sentence));
    // A line such as "Office hours: Mondays." counts as a list's item.
    let is_running = |sentence: &&Sentence| {
        let block = &outline.blocks[sentence.block];
        let is_fact =
            block.label().is_some_and(|label| !OVERVIEW.occur_in(label)) && sentence.text.len() == block.text.len();
        block.shape == Shape::Paragraph && (!is_fact || PURPOSE.occur_in(&sentence.folded))
    };
    let (paragraphs, items): (Vec<_>, Vec<_>) = usable.partition(is_running);
    let overview = lookup::sections(outline, &OVERVIEW).into_iter().next().unwrap_or_default();
    let opening = || paragraphs.iter().take(OPENING);
    let start = opening()
        .position(|sentence| PURPOSE.occur_in(&sentence.folded))
        .or_else(|| opening().position(|sentence| overview.contains(&sentence.block)));
    let (before, from_start) = paragraphs.split_at(start.unwrap_or(0));
    from_start.iter().chain(before).chain(&items).copied().map(quote).collect()
}

fn on_line(outline: &Outline, line: usize) -> impl Iterator<Item = &Sentence> {
    let spanning =
        outline.sentences.iter().filter(move |sentence| (sentence.line..=sentence.last_line).contains(&line));
    spanning.filter(|sentence| is_usable(sentence) && sentence.text.contains(' '))
}

fn is_usable(sentence: &Sentence) -> bool {
    sentence.stands_alone() && !BOILERPLATE.occur_in(&sentence.folded)
}

fn is_prose(sentence: &Sentence) -> bool {
    sentence.folded.words().nth(3).is_some()
        && sentence.text.starts_with(char::is_uppercase)
        && sentence.text.ends_with(['.', '!'])
        && !sentence.text.contains(['|', '\\', '{'])
}

fn quote(sentence: &Sentence) -> Quote<'_> {
    (sentence.block, sentence.start, &sentence.text)
}

fn closed(text: &str) -> String {
    if text.trim_end_matches([')', '"', '”']).ends_with(['.', '!']) { text.to_owned() } else { format!("{text}.") }
}
