//! A project specification's fields.

use std::sync::LazyLock;

use regex::Regex;

use super::lookup::{self, labelled, part, saying, whole};
use super::{Found, Stated, agreed, moment, one, or_else};
use crate::dates::Dated;
use crate::documents::lists::{
    BUILT_WITH, CONDITION, DELIVERABLES, NEGATION, OPTION, TEAM_SIZE, TEAMWORK, TECHNOLOGIES,
};
use crate::documents::outline::Outline;
use crate::documents::words::Words;
use crate::pattern;

static SIZE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)^({})\b", size())));
static TEAM_OF: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"(?i)\b{}\s+({})\b", Words::named("team-of").spelled(), size())));
static TECHNOLOGY: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"(?:^|[\s(/])({})(?:$|[\s,.;)/])", Words::named("technology").spelled())));

/// `3`, `3-4`, `up to three`.
fn size() -> String {
    let [number, bound, range] = ["number", "bound", "range"].map(|name| Words::named(name).spelled());
    format!(r"(?:{bound}\s+)?(?:[0-9]{{1,2}}|{number})(?:\s*(?:[-–]+|{range})\s*(?:[0-9]{{1,2}}|{number}))?")
}

pub fn read(outline: &Outline, deadlines: &[Dated]) -> Found {
    let milestone = |dated: &Dated| {
        Stated::text(format!("{}: {}", dated.title, moment(dated)).trim_start_matches(": "), dated.line)
    };
    vec![
        ("deliverables", lookup::listed(outline, &DELIVERABLES)),
        ("milestones", deadlines.iter().map(milestone).collect()),
        ("team_size", one(team_size(outline))),
        ("technologies", or_else(lookup::listed(outline, &TECHNOLOGIES), || prescribed(outline))),
    ]
}

fn team_size(outline: &Outline) -> Option<Stated> {
    labelled(outline, &TEAM_SIZE).find_map(|stated| part(&stated, &SIZE)).or_else(|| {
        let plain = saying(outline, &TEAMWORK).filter(|sentence| !sentence.folded.has_any(&[&CONDITION, &NEGATION]));
        agreed(plain.filter_map(|sentence| part(&whole(sentence), &TEAM_OF)))
    })
}

/// Known languages and tools, in sentences that require them.
fn prescribed(outline: &Outline) -> Vec<Stated> {
    let binding =
        saying(outline, &BUILT_WITH).filter(|sentence| !sentence.folded.has_any(&[&NEGATION, &CONDITION, &OPTION]));
    let names = binding.flat_map(|sentence| {
        TECHNOLOGY.captures_iter(&sentence.text).map(|found| Stated::text(&found[1], sentence.line))
    });
    names.collect()
}
