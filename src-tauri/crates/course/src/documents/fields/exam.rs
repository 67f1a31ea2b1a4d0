//! The fields of information on an exam.

use std::sync::LazyLock;

use regex::Regex;

use super::lookup::{self, labelled, part, saying, whole};
use super::{Found, Stated, agreed, moments, one, or_else};
use crate::dates::Dated;
use crate::documents::lists::{
    AID, AIDS, CONDITION, DURATION, EXAM, EXAM_FORM, FORMAT, IT_LASTS, LASTS, NOT_DURATION, ONE_PART, PAST_EXAM,
    PERMISSION,
};
use crate::documents::outline::Outline;
use crate::documents::words::Words;
use crate::pattern;

static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
    let [number, unit, range] = ["number", "time-unit", "range"].map(|name| Words::named(name).spelled());
    let amount = format!(r"(?:[0-9]+(?:[.,][0-9]+)?|{number})");
    let rest = format!(r"(?:(?:\s+{})?\s*[0-9]+\s*{unit})?", Words::named("and").spelled());
    pattern(&format!(r"(?i)\b((?:{amount}\s*(?:[-–]|{range})\s*)?{amount}[\s-]?{unit}{rest})\b"))
});

pub fn read(outline: &Outline, exams: &[Dated]) -> Found {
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
        told.find(|sentence| !sentence.folded.has_any(&[&CONDITION, &PAST_EXAM, &ONE_PART])).map(whole)
    })
}

fn duration(outline: &Outline) -> Option<Stated> {
    let stated = || labelled(outline, &DURATION).chain(lookup::listed_or_told(outline, &DURATION));
    let told = saying(outline, &LASTS).filter(|sentence| {
        (EXAM.occur_in(&sentence.folded) || IT_LASTS.occur_in(&sentence.folded) || DURATION.begin(&sentence.folded))
            && !sentence.folded.has_any(&[&NOT_DURATION, &CONDITION, &PAST_EXAM])
    });
    let heading = outline.opening_heading().filter(|heading| EXAM.occur_in(&heading.folded));
    agreed(stated().filter_map(|stated| part(&stated, &LENGTH)))
        .or_else(|| agreed(told.filter_map(|sentence| part(&whole(sentence), &LENGTH))))
        .or_else(|| part(&Stated::of(heading?), &LENGTH))
}

/// The rules on aids, as whole sentences, so that no "not" or "only" is lost.
fn aids(outline: &Outline) -> Vec<Stated> {
    let rules = saying(outline, &AID)
        .filter(|sentence| PERMISSION.occur_in(&sentence.folded))
        .filter(|sentence| !sentence.folded.has_any(&[&PAST_EXAM, &CONDITION]));
    rules.take(4).map(whole).collect()
}
