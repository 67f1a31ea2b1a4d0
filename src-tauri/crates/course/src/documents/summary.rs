//! Picks the two or three sentences that tell a student most.

use std::collections::BTreeSet;

use super::OwnDates;
use super::fields::Fields;
use super::outline::{Outline, Shape};
use super::sentences::Sentence;
use super::words::Words;

const MOST_SENTENCES: usize = 3;
/// The fields whose sentences are favoured after the deadline's, best first.
const FAVOURED: [&str; 9] =
    ["weight", "prerequisites", "submission", "deliverables", "team_size", "duration", "aids", "format", "credits"];

static PURPOSE: Words = Words::named("purpose");
static BOILERPLATE: Words = Words::named("boilerplate");
static DUE: Words = Words::named("due");
static HAND_IN: Words = Words::named("hand-in");

pub fn extract(outline: &Outline, fields: &Fields, dates: &OwnDates<'_>) -> String {
    let usable = |sentence: &&Sentence| sentence.stands_alone() && !BOILERPLATE.occur_in(&sentence.folded);
    let sentences: Vec<&Sentence> = outline.sentences.iter().filter(usable).collect();
    let on_line = |line: usize| {
        let all = sentences.iter().copied();
        all.filter(move |sentence| (sentence.line..=sentence.last_line).contains(&line) && word_count(sentence) >= 2)
    };

    // Of a schedule's many dates, none stands for the document.
    let dated: Vec<_> = dates.deadlines.iter().chain(&dates.exams).collect();
    let days: BTreeSet<_> = dated.iter().map(|dated| dated.date).collect();
    let deadline = dated.iter().take(if days.len() <= 3 { 3 } else { 0 }).find_map(|dated| {
        let with_number = || on_line(dated.line).filter(|sentence| sentence.text.contains(char::is_numeric));
        let is_due = |sentence: &&Sentence| DUE.occur_in(&sentence.folded) || HAND_IN.occur_in(&sentence.folded);
        with_number().find(is_due).or_else(|| with_number().next())
    });
    let facts = FAVOURED.iter().filter_map(|key| {
        let stated = fields.get(key)?.all().first()?;
        let says_more = |sentence: &&Sentence| is_prose(sentence) || outline.blocks[sentence.block].label.is_some();
        on_line(stated.line)
            .filter(says_more)
            .find(|sentence| sentence.text.contains(stated.value.as_text().unwrap_or_default()))
    });

    let prose = || sentences.iter().copied().filter(|sentence| is_prose(sentence));
    let paragraphs = || prose().filter(|sentence| outline.blocks[sentence.block].shape == Shape::Paragraph);
    let purpose = paragraphs().take(8).find(|sentence| PURPOSE.occur_in(&sentence.folded));
    let mut favoured = deadline.into_iter().chain(facts);
    let best: Vec<_> = favoured.by_ref().take(2).collect();
    let opening = purpose.or_else(|| paragraphs().next());

    let mut chosen: Vec<&Sentence> = Vec::new();
    let items = sentences
        .iter()
        .copied()
        .filter(|sentence| word_count(sentence) >= 4 && sentence.text.starts_with(char::is_uppercase));
    let wanted = best.into_iter().chain(opening).chain(favoured).map(|sentence| (sentence, MOST_SENTENCES));
    for (sentence, limit) in wanted.chain(paragraphs().chain(prose()).chain(items).map(|filler| (filler, 2))) {
        if chosen.len() < limit && chosen.iter().all(|other| other.text != sentence.text) {
            chosen.push(sentence);
        }
    }
    chosen.sort_by_key(|sentence| (sentence.block, sentence.start));
    chosen.iter().map(|sentence| closed(&sentence.text)).collect::<Vec<_>>().join(" ")
}

fn word_count(sentence: &Sentence) -> usize {
    sentence.folded.words().count()
}

fn is_prose(sentence: &Sentence) -> bool {
    word_count(sentence) >= 4
        && sentence.text.starts_with(char::is_uppercase)
        && sentence.text.ends_with(['.', '!'])
        && !sentence.text.contains(['|', '\\', '{'])
}

fn closed(text: &str) -> String {
    if text.trim_end_matches([')', '"', '”']).ends_with(['.', '!']) { text.to_owned() } else { format!("{text}.") }
}
