//! The fields of information on an exam.

use std::sync::LazyLock;

use regex::Regex;

use super::lookup::{self, labelled, part, saying, whole};
use super::{Found, Stated, agreed, moments, one, or_else};
use crate::dates::Dated;
use crate::documents::outline::Outline;
use crate::documents::words::{Words, pattern};

static EXAM: Words = Words::named("name.exam");
static FORMAT: Words = Words::named("format");
static EXAM_FORM: Words = Words::named("exam-form");
static DURATION: Words = Words::named("duration");
static LASTS: Words = Words::named("lasts");
static IT_LASTS: Words = Words::named("it-lasts");
static NOT_DURATION: Words = Words::named("not-duration");
static AIDS: Words = Words::named("aids");
static AID: Words = Words::named("aid");
static PERMISSION: Words = Words::named("permission");
static CONDITION: Words = Words::named("condition");
static ONE_PART: Words = Words::named("one-part");
static PAST: Words = Words::named("past-exam");

static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
    let [number, unit, range] = ["number", "time-unit", "range"].map(|name| Words::named(name).spelled());
    let amount = format!(r"(?:[0-9]+(?:[.,][0-9]+)?|{number})");
    let rest = format!(r"(?:(?:\s+{})?\s*[0-9]+\s*{unit})?", Words::named("and").spelled());
    pattern(&format!(r"(?i)\b((?:{amount}\s*(?:[-–]|{range})\s*)?{amount}[\s-]?{unit}{rest})\b"))
});

pub fn read(outline: &Outline, exams: &[&Dated]) -> Found {
    vec![
        ("date", moments(exams)),
        ("format", one(format(outline))),
        ("duration", one(duration(outline))),
        ("aids", or_else(lookup::listed_or_told(outline, &AIDS), || aids(outline))),
    ]
}

fn format(outline: &Outline) -> Option<Stated> {
    // In front matter, `format` is the page's own: HTML or PDF.
    let page_format = outline.setting("format").map(|setting| setting.line);
    labelled(outline, &FORMAT).find(|stated| Some(stated.line) != page_format).or_else(|| {
        let mut told = saying(outline, &EXAM_FORM).filter(|sentence| EXAM.occur_in(&sentence.folded));
        told.find(|sentence| ![&CONDITION, &PAST, &ONE_PART].iter().any(|words| words.occur_in(&sentence.folded)))
            .map(whole)
    })
}

fn duration(outline: &Outline) -> Option<Stated> {
    let stated = || labelled(outline, &DURATION).chain(lookup::listed_or_told(outline, &DURATION));
    let told = saying(outline, &LASTS).filter(|sentence| {
        (EXAM.occur_in(&sentence.folded)
            || IT_LASTS.occur_in(&sentence.folded)
            || matches!(DURATION.around(&sentence.folded), Some(("", _))))
            && ![&NOT_DURATION, &CONDITION, &PAST].iter().any(|words| words.occur_in(&sentence.folded))
    });
    let heading = outline.opening_heading().filter(|heading| EXAM.occur_in(&heading.folded));
    agreed(stated().filter_map(|stated| part(&stated, &LENGTH)))
        .or_else(|| agreed(told.filter_map(|sentence| part(&whole(sentence), &LENGTH))))
        .or_else(|| part(&Stated::text(&heading?.text, heading?.line), &LENGTH))
}

/// Whole sentences, so that no "not" or "only" is lost.
fn aids(outline: &Outline) -> Vec<Stated> {
    let rules = saying(outline, &AID)
        .filter(|sentence| PERMISSION.occur_in(&sentence.folded))
        .filter(|sentence| ![&PAST, &CONDITION].iter().any(|words| words.occur_in(&sentence.folded)));
    rules.take(4).map(whole).collect()
}
