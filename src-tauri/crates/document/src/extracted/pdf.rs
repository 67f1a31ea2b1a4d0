//! Finds the headings and lists in a PDF's lines.

use std::collections::HashMap;

use regex::regex;

use super::literal::{self, Kind, Line};
use crate::Tree;

/// In bytes. Pages with less text than this, on average, are slides.
const FULLEST_SLIDE: usize = 700;
/// How many lines at the top and bottom of a page may be a running header or footer.
const MARGIN: usize = 3;
/// Word's own are in a private range of its symbol fonts.
const BULLETS: [char; 14] = ['\u{f0b7}', '\u{f0a7}', '•', '◦', '▪', '●', '○', '■', '▶', '➢', '–', '-', '∙', '‣'];

pub(crate) fn read(text: &str) -> Tree {
    let parts = super::parts(text);
    let parts = parts.iter().filter(|part| part.first_line > 1 || !part.text.is_empty());
    let mut pages: Vec<Vec<Line<'_>>> =
        parts.map(|page| page.lines().map(|(text, number)| Line::of(text, number)).collect()).collect();
    clear_margins(&mut pages);
    let is_deck = pages.len() >= 5 && text.len() / pages.len() < FULLEST_SLIDE;
    let mut lines = Vec::new();
    for (number, mut page) in pages.into_iter().enumerate() {
        page.iter_mut().for_each(mark_bullet);
        if is_deck {
            mark_title(&mut page, if number == 0 { 1 } else { 2 });
        }
        lines.push(Line { kind: Kind::PageBreak, text: "", number: 0 });
        lines.extend(page);
    }
    if !is_deck {
        mark_headings(&mut lines);
    }
    mark_numbered(&mut lines);
    Tree { data: None, blocks: literal::blocks(&lines) }
}

/// Blanks page numbers, and the lines that most pages begin or end with.
fn clear_margins(pages: &mut [Vec<Line<'_>>]) {
    // A page number, or the date that a browser prints above a page.
    let page_label = regex!(
        r"^[0-9]{1,3}(?: ?/ ?[0-9]{1,3})?$|^(?i:page) [0-9]{1,3}(?: of [0-9]{1,3})?$|^[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}\t"
    );
    let page_count = pages.len();
    let mut margins = Vec::new();
    for page in pages {
        let filled: Vec<_> = page.iter_mut().filter(|line| line.kind != Kind::Blank).collect();
        let count = filled.len();
        let outer = filled.into_iter().enumerate().filter(|(nth, _)| *nth < MARGIN || nth + MARGIN >= count);
        margins.extend(outer.map(|(_, line)| line).filter(|line| line.kind == Kind::Words));
    }
    let mut counts = HashMap::<&str, usize>::new();
    margins.iter().for_each(|line| *counts.entry(line.text).or_default() += 1);
    for line in margins {
        let count = counts[line.text];
        if (count >= 3 && count * 2 > page_count) || page_label.is_match(line.text) {
            line.kind = Kind::Blank;
        }
    }
}

/// A line whose dots lead to a value is an item too.
fn mark_bullet(line: &mut Line<'_>) {
    let text = line.text;
    let after_letter = || text.strip_prefix("o ").filter(|item| item.starts_with(char::is_uppercase));
    let led = || Some(text).filter(|text| text.contains(". . . . .") || text.contains("....."));
    let item = text.strip_prefix(BULLETS).or_else(|| text.strip_prefix("* ")).or_else(after_letter).or_else(led);
    if let Some(item) = item.filter(|_| line.kind == Kind::Words) {
        (line.kind, line.text) = (Kind::Item, item.trim_start());
    }
}

fn mark_title(slide: &mut [Line<'_>], level: usize) {
    let first = slide.iter_mut().find(|line| line.kind != Kind::Blank);
    if let Some(line) = first.filter(|line| line.kind == Kind::Words && line.text.len() < 80) {
        line.kind = Kind::Heading(level);
    }
}

/// A short line between sentences is a heading. The first line is the title, and may be longer, unless
/// it breaks off after a word such as "of".
fn mark_headings(lines: &mut [Line<'_>]) {
    let mut after_break = true;
    let mut is_first = true;
    for at in 0..lines.len() {
        let runs_on = |next: &Line<'_>| next.kind == Kind::Words && next.text.starts_with(char::is_lowercase);
        let Line { kind, text, .. } = lines[at];
        if kind == Kind::Words
            && after_break
            && text.chars().count() < if is_first { 100 } else { 60 }
            && text.contains(char::is_alphabetic)
            && text.starts_with(char::is_alphanumeric)
            && !text.starts_with(char::is_lowercase)
            && (text.ends_with(char::is_alphanumeric) || (is_first && text.ends_with(')')))
            && !(is_first && regex!(r" \p{Ll}{1,3}$").is_match(text))
            && !lines.get(at + 1).is_some_and(runs_on)
            && (is_first || !text.contains(": "))
        {
            lines[at].kind = Kind::Heading(if is_first { 1 } else { 2 });
        }
        after_break = lines[at].kind != Kind::Words || text.ends_with(['.', '!', '?']);
        is_first &= matches!(kind, Kind::Blank | Kind::PageBreak);
    }
}

/// Lines that count up from 1 are a list. A lone "3. März" keeps its number.
fn mark_numbered(lines: &mut [Line<'_>]) {
    let mut numbered = Vec::new();
    for line in lines.iter_mut().filter(|line| line.kind == Kind::Words) {
        let text = line.text;
        if let Some(found) = regex!(r"^([0-9]{1,2})[.)]\s+").captures(text) {
            numbered.push((found[1].parse().unwrap_or(0), &text[found[0].len()..], line));
        }
    }
    for list in numbered.chunk_by_mut(|a, b| a.0 + 1 == b.0).filter(|list| list.len() > 1 && list[0].0 == 1_usize) {
        for (_, item, line) in list {
            (line.kind, line.text) = (Kind::Item, *item);
        }
    }
}
