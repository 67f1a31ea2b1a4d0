//! A syllabus's fields.

use std::sync::LazyLock;

use regex::Regex;

use super::lookup::{self, labelled, part, whole};
use super::{Found, Stated, agreed, one, or_else};
use crate::documents::lists::{
    COURSE_NAME, CREDITS, FRONT_PAGE, GENERAL, GRADING, LECTURER, NOT_NAME, NOT_SHARE, PREREQUISITES, READINGS,
    SYLLABUS, WORTH,
};
use crate::documents::outline::{CELL_BREAK, Outline, Shape, TextBlock};
use crate::documents::words::{Folded, Words};
use crate::pattern;

/// Where a name with a title is the lecturer's.
const OPENING_BLOCKS: usize = 6;

static CREDIT_AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?i)\b([0-9]{{1,2}}(?:[.,][0-9])?[\s-]?{})\b", Words::named("credit-unit").spelled()))
});
static BARE_AMOUNT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([0-9]{1,2}(?:[.,][0-9])?)$"));
static PERSON: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(\p{Lu}[\pL.'’-]*(?: (?:(?:van|von|de|der|del|la) )*\p{Lu}[\pL.'’-]*){1,5})(?:$| ?[,;(<|–:]| - | \p{Ll})",
    )
});
static BETWEEN_PEOPLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r", |; | & | {} ", Words::named("and").spelled())));
static SHARE: LazyLock<Regex> = LazyLock::new(|| pattern(r"([0-9]+(?:[.,][0-9]+)?) ?%"));
/// A row of a scale from marks to grades: `A- | 90%`, `90-100%`.
static SCALE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[A-F][+-]?(?:$|[ :])[^a-z]*$|[0-9]%? ?[-–] ?[0-9.]+ ?%|[<>≥≤]"));

pub fn read(outline: &Outline, title: Option<Stated>) -> Found {
    vec![
        ("course_name", one(course_name(outline, title))),
        ("lecturer", lecturers(outline)),
        ("credits", one(credits(outline))),
        ("grading", grading(outline)),
        ("readings", lookup::listed_or_told(outline, &READINGS)),
    ]
}

fn course_name(outline: &Outline, title: Option<Stated>) -> Option<Stated> {
    let heading =
        outline.opening_heading().filter(|heading| heading.level() == Some(1) && !lookup::is_section_name(heading));
    let mut titles = title.into_iter().chain(heading.map(Stated::of));
    let is_name = |stated: &Stated| stated.as_str().contains(char::is_uppercase);
    labelled(outline, &COURSE_NAME).find(is_name).or_else(|| titles.find_map(|title| course_in(&title)))
}

/// A title such as "Syllabus" or "Calendar" names the page, unless it has a course code too.
fn course_in(title: &Stated) -> Option<Stated> {
    let text = title.as_str();
    let is_page_name = |part: &str| SYLLABUS.make_up(&Folded::of(part));
    let without_page_name =
        [": ", " - ", " – ", " | "].iter().find_map(|separator| match text.split_once(separator)? {
            (page, name) | (name, page) if is_page_name(page) => Some(name),
            _ => None,
        });
    let name = without_page_name.unwrap_or(text);
    let folded = Folded::of(name);
    let names_page = folded.has_any(&[&SYLLABUS, &GENERAL, &FRONT_PAGE, &GRADING]);
    let is_code = |word: &str| word.parse::<u16>().is_ok_and(|number| number > 9 && !(2000..2050).contains(&number));
    (!names_page || folded.words().any(is_code)).then(|| Stated::text(name, title.line))
}

fn lecturers(outline: &Outline) -> Vec<Stated> {
    let mut entries = lookup::listed_or_told(outline, &LECTURER);
    for section in lookup::sections(outline, &LECTURER) {
        let own = outline.blocks[section].iter().take_while(|block| block.level().is_none());
        entries.extend(own.filter(|block| block.shape == Shape::Row).map(Stated::of));
    }
    let has_role =
        |block: &&TextBlock| block.text.split_once(" (").is_some_and(|(_, role)| LECTURER.make_up(&Folded::of(role)));
    entries.extend(outline.blocks.iter().filter(has_role).map(Stated::of));
    let has_title = |block: &&TextBlock| block.text.starts_with("Professor ") || block.text.starts_with("Prof. ");
    entries.extend(outline.blocks.iter().take(OPENING_BLOCKS).filter(has_title).map(Stated::of));
    let people = |entry: &Stated| {
        let parts = BETWEEN_PEOPLE.split(entry.as_str());
        let names = parts.map_while(|text| part(&Stated::text(text.trim_end_matches('.'), entry.line), &PERSON));
        names.take_while(|name| !NOT_NAME.occur_in(&name.folded())).collect::<Vec<_>>()
    };
    entries.iter().flat_map(people).collect()
}

fn credits(outline: &Outline) -> Option<Stated> {
    let amount = |stated: Stated| part(&stated, &CREDIT_AMOUNT).or_else(|| part(&stated, &BARE_AMOUNT));
    labelled(outline, &CREDITS).find_map(amount).or_else(|| {
        let headings = outline.headings().take(2).map(Stated::of);
        let told = outline.sentences.iter().filter(|sentence| !PREREQUISITES.occur_in(&sentence.folded)).map(whole);
        agreed(headings.chain(told).filter_map(|stated| part(&stated, &CREDIT_AMOUNT)))
    })
}

/// The shares of the grade in the section on grading, else any list of shares that add up, else what a label or
/// sentence there says.
fn grading(outline: &Outline) -> Vec<Stated> {
    let is_share =
        |text: &str, folded: &Folded| SHARE.is_match(text) && !SCALE.is_match(text) && !NOT_SHARE.occur_in(folded);
    let sections = lookup::sections(outline, &GRADING);
    let blocks = sections.iter().flat_map(|section| &outline.blocks[section.clone()]);
    let is_entry = |block: &&TextBlock| {
        let is_listed = matches!(block.shape, Shape::Row | Shape::Item(_) | Shape::Heading(_)) || block.label.is_some();
        let is_named = block.text.split(CELL_BREAK).next().is_some_and(|name| name.contains(char::is_alphabetic));
        is_listed && is_named && block.folded.words().count() <= 16
    };
    let entries = blocks.filter(is_entry).filter(|block| is_share(&block.text, &block.folded));
    let stated = |block: &TextBlock| Stated::text(&share_of(block), block.line);
    let is_part = |block: &TextBlock| is_entry(&block) && is_share(&block.text, &block.folded);
    let lists = outline.blocks.chunk_by(|a, b| is_part(a) && is_part(b));
    let adding_up = || lists.filter(|list| adds_up(list)).take(1).flatten().map(stated).collect();
    let entries = or_else(entries.map(stated).collect(), adding_up);
    let told = lookup::sentences_in(outline, &sections)
        .filter(|sentence| sentence.stands_alone() && is_share(&sentence.text, &sentence.folded))
        .filter(|sentence| WORTH.occur_in(&sentence.folded) || SHARE.find_iter(&sentence.text).count() > 1);
    or_else(or_else(entries, || told.map(whole).collect()), || labelled(outline, &GRADING).collect())
}

fn adds_up(shares: &[TextBlock]) -> bool {
    let percent = |block: &TextBlock| SHARE.captures(&block.text)?[1].replace(',', ".").parse::<f64>().ok();
    shares.len() > 1 && (shares.iter().filter_map(percent).sum::<f64>() - 100.0).abs() < 0.5
}

/// Of a table row, the first cell and the one with the share.
fn share_of(block: &TextBlock) -> String {
    let mut cells = block.text.split(CELL_BREAK);
    match (cells.next(), cells.find(|cell| SHARE.is_match(cell))) {
        (Some(name), Some(share)) => format!("{}: {share}", name.trim_end_matches(':')),
        _ => block.text.clone(),
    }
}
