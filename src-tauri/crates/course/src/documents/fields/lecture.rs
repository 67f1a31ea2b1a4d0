//! The fields of lecture notes.

use std::sync::LazyLock;

use regex::Regex;

use super::lookup::{self, labelled, part};
use super::{Found, Stated, one, or_else};
use crate::documents::lists::{ASSIGNMENT, CONCEPTS, LECTURE, READ, READINGS, TASK, TOPIC, UNIT, WEEK};
use crate::documents::outline::{BOLD_LEVEL, Outline, TextBlock};
use crate::documents::words::Folded;
use crate::pattern;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^0?([0-9]{1,2})\b"));
static NUMBERED_WEEK: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"(?i)(?:^|[^\pL]){}[ _-]?0?([0-9]{{1,2}})(?:$|[^0-9])", WEEK.spelled())));
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\pL+ ?[0-9]+)(?:$|:$|\s*[-–—:.]+\s+)(.*)$"));

pub fn read(path: &str, outline: &Outline, title: Option<&Stated>) -> Found {
    vec![
        ("week", one(week(path, outline, title))),
        ("topic", one(title.and_then(topic_in).or_else(|| labelled(outline, &TOPIC).next()))),
        ("concepts", or_else(lookup::listed(outline, &CONCEPTS), || main_headings(outline, title))),
        ("readings", or_else(lookup::listed(outline, &READINGS), || told_to_read(outline))),
    ]
}

/// A lecture's number is not its week. A week that only the path gives is put at line 1.
fn week(path: &str, outline: &Outline, title: Option<&Stated>) -> Option<Stated> {
    let subtitle = outline.setting("subtitle").map(|block| Stated::text(block.value(), block.line));
    let path = (!outline.blocks.is_empty()).then(|| Stated::text(path, 1));
    let stated = labelled(outline, &WEEK).find_map(|stated| part(&stated, &NUMBER));
    stated.or_else(|| title.into_iter().chain(&subtitle).chain(&path).find_map(|stated| part(stated, &NUMBERED_WEEK)))
}

/// The title without its "Lecture 3:".
fn topic_in(title: &Stated) -> Option<Stated> {
    let is_numbering = |prefix: &str| [&LECTURE, &UNIT].iter().any(|words| words.make_up(&Folded::of(prefix)));
    let numbered = NUMBERING.captures(title.as_str()).filter(|found| is_numbering(&found[1]));
    let topic = numbered.as_ref().map_or(title.as_str(), |found| &found[2]);
    (!topic.is_empty() && !is_numbering(topic)).then(|| Stated::text(topic, title.line))
}

/// The highest level with several headings that name a subject, not a part such as "Summary".
fn main_headings(outline: &Outline, title: Option<&Stated>) -> Vec<Stated> {
    let names_subject = |heading: &&TextBlock| {
        title.is_none_or(|title| title.line != heading.line)
            && heading.folded.words().count() <= 8
            && !heading.text.ends_with([':', '.'])
            && !heading.text.contains(['?', '!'])
            && !lookup::is_section_name(heading)
            && !heading.folded.has_any(&[&READINGS, &CONCEPTS, &TASK, &LECTURE, &ASSIGNMENT, &UNIT])
    };
    let subjects: Vec<_> = outline.headings().filter(names_subject).collect();
    let at = |level| subjects.iter().filter(move |heading| heading.level() == Some(level));
    let Some(level) = (1..BOLD_LEVEL).find(|&level| at(level).count() >= 3) else { return Vec::new() };
    at(level).copied().map(Stated::of).collect()
}

/// Sentences that start like "Read chapter 3".
fn told_to_read(outline: &Outline) -> Vec<Stated> {
    let told = lookup::saying(outline, &READ);
    told.filter(|sentence| READ.begin(&sentence.folded)).map(lookup::whole).collect()
}
