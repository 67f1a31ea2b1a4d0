//! The places where a document states a fact: its title, a label, a section, a sentence.

use std::ops::Range;

use regex::Regex;

use super::Stated;
use crate::documents::lists::{ASSIGNMENT, INSTITUTION, LECTURE, PROJECT, REFERRAL, SECTION_NAME, TASK, UNDECIDED};
use crate::documents::outline::{BOLD_LEVEL, Outline, Shape, TextBlock};
use crate::documents::sentences::{self, LONGEST_QUOTE, Sentence};
use crate::documents::words::{Folded, Words};

const OPENING_LINES: usize = 8;

/// "Lab 3: Raft" or "Lecture 3" among the opening lines, which often begin with the course's name. Else the first title.
pub fn title(outline: &Outline) -> Option<Stated> {
    let first = first_title(outline);
    if first.as_ref().is_some_and(|title| series(&title.folded()).is_some()) {
        return first;
    }
    let subtitle = outline.setting("subtitle").filter(|block| series(&Folded::of(block.value())).is_some());
    let body = outline.blocks.iter().filter(|block| block.shape != Shape::Setting).take(OPENING_LINES);
    let opening = body.take_while(|block| block.level().is_some() || !block.text.ends_with(['.', '!', '?']));
    let is_alone = |block: &&TextBlock| {
        let own = series(&block.folded);
        own.is_some() && outline.headings().filter(|other| series(&other.folded) == own).count() == 1
    };
    let heading = || opening.filter(|block| block.level().is_some()).find(is_alone).map(Stated::of);
    subtitle.map(|block| Stated::text(block.value(), block.line)).or_else(heading).or(first)
}

/// The "lab" of "Lab 3". A task, such as "Exercise 1", is one of a document's parts.
fn series(name: &Folded) -> Option<&str> {
    let words: Vec<&str> = name.words().take(4).collect();
    let at = words.iter().position(|word| word.len() <= 2 && word.starts_with(char::is_numeric))?;
    let before = Folded::of(&words[..at].join(" "));
    let is_series = before.has_any(&[&ASSIGNMENT, &LECTURE, &PROJECT]) && !TASK.occur_in(name);
    words[..at].last().copied().filter(|_| is_series)
}

/// The front matter's title, or an opening heading that is not merely the first of the sections.
fn first_title(outline: &Outline) -> Option<Stated> {
    if let Some(setting) = outline.setting("title").or_else(|| outline.setting("desc")) {
        return Some(Stated::text(setting.value(), setting.line));
    }
    let heading = outline.opening_heading()?;
    let peers = || outline.headings().filter(|other| other.level() <= heading.level());
    let is_top = peers().count() == 1 || heading.level() == Some(1);
    // A handout often opens with a letterhead.
    let is_title = (is_top && !INSTITUTION.occur_in(&heading.folded)) || heading.text.contains(char::is_numeric);
    // "Exercise 3" is a section only beside its like.
    let is_task = |heading: &&TextBlock| TASK.begin(&heading.folded);
    let is_whole = is_top && is_task(&heading) && peers().filter(is_task).count() == 1;
    (is_title && (is_whole || !is_section_name(heading))).then(|| Stated::of(heading))
}

pub fn is_section_name(heading: &TextBlock) -> bool {
    SECTION_NAME.make_up(heading.label().unwrap_or(&heading.folded))
}

/// The values of `Label: value`, in prose, a heading, front matter or a table row.
pub fn labelled<'a>(outline: &'a Outline, labels: &'a Words) -> impl Iterator<Item = Stated> + 'a {
    let has_label = |block: &&TextBlock| block.label().is_some_and(|label| labels.make_up(label));
    let is_pair = |block: &&TextBlock| block.shape != Shape::HeaderRow && !block.value().contains('|');
    outline.blocks.iter().filter(has_label).filter(is_pair).filter_map(|block| quoted(block.value(), block.line))
}

/// The first sentence of a text, if it says something.
pub fn quoted(text: &str, line: usize) -> Option<Stated> {
    let text = sentences::first(text);
    let folded = Folded::of(text);
    let is_empty = text.is_empty() || UNDECIDED.make_up(&folded) || REFERRAL.occur_in(&folded);
    (!is_empty && text.chars().count() <= LONGEST_QUOTE)
        .then(|| Stated::text(text.trim_end_matches([':', ',', ';']), line))
}

/// The blocks under each heading with one of these names, or the list under each such lead-in. None overlap.
pub fn sections(outline: &Outline, names: &Words) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut next = 0;
    while let Some(block) = outline.blocks.get(next) {
        next += 1;
        let is_lead_in =
            matches!(block.shape, Shape::Paragraph | Shape::Item(_)) && !block.text.ends_with(['.', '!', '?']);
        if !(block.level().is_some() || is_lead_in) || !is_named(block, names) {
            continue;
        }
        let belongs = |other: &&TextBlock| match (block.shape, other.shape) {
            (Shape::Heading(level), Shape::Heading(inner)) => inner > level,
            (Shape::Heading(_), _) => true,
            (Shape::Item(depth), Shape::Item(inner)) => inner > depth,
            (_, shape) => matches!(shape, Shape::Item(_) | Shape::HeaderRow | Shape::Row),
        };
        let end = next + outline.blocks[next..].iter().take_while(belongs).count();
        found.push(next..end);
        next = end;
    }
    found
}

fn is_named(block: &TextBlock, names: &Words) -> bool {
    let before_aside = block.text.split_once(" (").map(|(name, _)| Folded::of(name));
    names.make_up(before_aside.as_ref().unwrap_or(&block.folded))
}

/// The labelled values, and the outer items of the list that opens each such section.
pub fn listed(outline: &Outline, names: &Words) -> Vec<Stated> {
    let mut values: Vec<_> = labelled(outline, names).collect();
    for section in sections(outline, names) {
        let blocks = outline.blocks[section].iter().skip_while(|block| block.level().is_some());
        let own = blocks.take_while(|block| block.level().is_none_or(|level| level == BOLD_LEVEL));
        let mut list = own.peekable();
        // Two blocks may introduce the list.
        for _ in 0..2 {
            list.next_if(|block| !matches!(block.shape, Shape::Item(_)));
        }
        let Some(outer @ Shape::Item(_)) = list.peek().map(|block| block.shape) else { continue };
        // One paragraph may come between two items, unless it leads in to a list of its own.
        let mut after_item = true;
        let goes_on = |block: &&TextBlock| {
            let is_item = matches!(block.shape, Shape::Item(_));
            let is_remark = block.shape == Shape::Paragraph && block.text.ends_with('.');
            std::mem::replace(&mut after_item, is_item) && is_remark || is_item
        };
        let items = list.take_while(goes_on).filter(|block| block.shape == outer);
        values.extend(items.filter_map(item));
    }
    values.sort_by_key(|stated| stated.line);
    values
}

/// A list item's text. A short one is kept whole, since a reference has full stops that end no sentence.
fn item(block: &TextBlock) -> Option<Stated> {
    let first = quoted(&block.text, block.line)?;
    let whole = block.text.trim_end_matches([':', ',', ';']);
    Some(if whole.chars().count() <= 200 { Stated::text(whole, block.line) } else { first })
}

/// As `listed`, or else the sentence that opens such a section.
pub fn listed_or_told(outline: &Outline, names: &Words) -> Vec<Stated> {
    super::or_else(listed(outline, names), || {
        let opening = sections(outline, names).into_iter().filter_map(|section| outline.blocks[section].first());
        let told =
            opening.filter(|block| block.shape == Shape::Paragraph && !sentences::first(&block.text).ends_with(':'));
        told.filter_map(item).take(1).collect()
    })
}

pub fn sentences_in<'a>(outline: &'a Outline, sections: &[Range<usize>]) -> impl Iterator<Item = &'a Sentence> {
    let first_from = |block: usize| outline.sentences.partition_point(|sentence| sentence.block < block);
    sections.iter().flat_map(move |section| &outline.sentences[first_from(section.start)..first_from(section.end)])
}

/// The sentences that have one of these phrases and can be quoted.
pub fn saying<'a>(outline: &'a Outline, phrases: &'a Words) -> impl Iterator<Item = &'a Sentence> {
    outline.sentences.iter().filter(|sentence| phrases.occur_in(&sentence.folded) && sentence.stands_alone())
}

pub fn whole(sentence: &Sentence) -> Stated {
    Stated::text(sentence.text.trim_end_matches(':'), sentence.line)
}

/// The part of a value that matches: the expression's first group.
pub fn part(stated: &Stated, expression: &Regex) -> Option<Stated> {
    Some(Stated::text(expression.captures(stated.as_str())?.get(1)?.as_str(), stated.line))
}
