//! An assignment's fields.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::lookup::{self, labelled, part, saying, whole};
use super::{Found, Stated, Value, agreed, moments, one, or_else};
use crate::dates::Dated;
use crate::documents::lists::{
    ALONE, ALONE_VALUE, CHANNEL, CONDITION, DELIVERABLES, HAND_IN, NEGATION, NOT_WEIGHT, ONE_PART, OPTION,
    PREREQUISITES, PRESUMES, REQUIREMENTS, SUBMISSION, SUBMISSION_ASIDE, SUBMITTED_ALONE, SUBMITTED_TOGETHER, TASK,
    THIS_WORK, TOGETHER, TOGETHER_VALUE, WEIGHT, WORK_FORM, WORTH,
};
use crate::documents::outline::Outline;
use crate::documents::sentences::Sentence;
use crate::documents::words::{Folded, Words};
use crate::pattern;

static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?i)([0-9]+(?:[.,][0-9]+)?\s?(?:%|{}\b))", Words::named("weight-unit").spelled()))
});

pub fn read(outline: &Outline, title: Option<Stated>, deadlines: &[Dated]) -> Found {
    vec![
        ("group", one(group(outline, title.as_ref()))),
        ("title", one(title)),
        ("deadline", moments(deadlines)),
        ("weight", one(weight(outline))),
        ("submission", one(submission(outline))),
        ("requirements", requirements(outline)),
        ("prerequisites", prerequisites(outline)),
    ]
}

/// A share of the grade where one is stated, else points.
fn weight(outline: &Outline) -> Option<Stated> {
    let is_about_all = |sentence: &&Sentence| THIS_WORK.occur_in(&sentence.folded);
    let told = saying(outline, &WORTH).filter(is_about_all).map(whole);
    let is_plain =
        |stated: &Stated| AMOUNT.find_iter(stated.as_str()).count() == 1 && !NOT_WEIGHT.occur_in(&stated.folded());
    let amounts = labelled(outline, &WEIGHT).chain(told).filter(is_plain).filter_map(|stated| part(&stated, &AMOUNT));
    // 100% is the sum of a marking scheme.
    let amounts = amounts.filter(|amount| amount.as_str().replace(' ', "") != "100%");
    let (shares, points): (Vec<_>, Vec<_>) = amounts.partition(|amount| amount.as_str().ends_with('%'));
    // Points stated more than once are each question's.
    agreed(or_else(shares, || if points.len() == 1 { points } else { Vec::new() }).into_iter())
}

/// Whether the work is done in groups. `None` when the document says both, or leaves the choice to the student.
fn group(outline: &Outline, title: Option<&Stated>) -> Option<Stated> {
    // "Submission: Individually" stands, whatever the text says of discussing the work in groups.
    let mut submitted = labelled(outline, &SUBMISSION).map(|stated| (stated.folded(), stated.line));
    if let Some((how, line)) = submitted.find(|(how, _)| SUBMITTED_ALONE.begin(how) || SUBMITTED_TOGETHER.begin(how)) {
        let is_open = SUBMITTED_ALONE.occur_in(&how) && SUBMITTED_TOGETHER.occur_in(&how);
        return (!is_open).then(|| Stated { value: Value::Flag(SUBMITTED_TOGETHER.begin(&how)), line });
    }
    let mut votes = Vec::new();
    let mut vote = |flag, line| votes.push(Stated { value: Value::Flag(flag), line });
    for stated in labelled(outline, &WORK_FORM) {
        let value = stated.folded();
        if ALONE_VALUE.make_up(&value) || TOGETHER_VALUE.make_up(&value) {
            vote(TOGETHER_VALUE.make_up(&value), stated.line);
        }
    }
    let title = title.map(|title| (title.folded(), title.line));
    let statements = outline.sentences.iter().filter(|sentence| !sentence.text.ends_with('?'));
    let statements = statements.map(|sentence| (&sentence.folded, sentence.line));
    for (text, line) in title.iter().map(|(text, line)| (text, *line)).chain(statements) {
        for (flag, phrases) in [(false, &ALONE), (true, &TOGETHER)] {
            let Some((before, _)) = phrases.around(text) else { continue };
            if NEGATION.occur_in(&Folded::of(before)) || text.has_any(&[&CONDITION, &ONE_PART]) {
                continue;
            }
            if OPTION.occur_in(text) {
                return None;
            }
            vote(flag, line);
        }
    }
    agreed(votes.into_iter())
}

/// The sentence that says what to hand in or where, from the section on it if there is one.
fn submission(outline: &Outline) -> Option<Stated> {
    let names_channel = |stated: &Stated| CHANNEL.occur_in(&stated.folded());
    let instructs = |sentence: &&Sentence| {
        let text = &sentence.folded;
        let is_affirmed = HAND_IN.around(text).is_some_and(|(before, _)| !NEGATION.occur_in(&Folded::of(before)));
        let leads_in = sentence.text.ends_with(':') && sentence.text.len() < 320 && CHANNEL.occur_in(text);
        let is_quotable = (sentence.stands_alone() || leads_in) && sentence.text.contains(' ');
        is_affirmed && is_quotable && !text.has_any(&[&SUBMISSION_ASIDE, &CONDITION])
    };
    let is_specific = |sentence: &&Sentence| CHANNEL.occur_in(&sentence.folded) || sentence.text.contains('`');
    let sections = lookup::sections(outline, &SUBMISSION);
    let in_section = || lookup::sentences_in(outline, &sections).filter(instructs);
    let anywhere = || outline.sentences.iter().filter(instructs).find(|sentence| CHANNEL.occur_in(&sentence.folded));
    let told = || in_section().find(is_specific).or_else(anywhere).or_else(|| in_section().next()).map(whole);
    labelled(outline, &SUBMISSION).find(names_channel).or_else(told)
}

fn requirements(outline: &Outline) -> Vec<Stated> {
    let listed = or_else(lookup::listed(outline, &REQUIREMENTS), || lookup::listed(outline, &DELIVERABLES));
    or_else(listed, || task_headings(outline))
}

/// The outermost task headings, if most have a title: a bare "Exercise 2" states no requirement.
fn task_headings(outline: &Outline) -> Vec<Stated> {
    let tasks = outline.headings().filter(|heading| TASK.begin(&heading.folded)).min_set_by_key(|task| task.level());
    let is_title =
        |text: &str| (text.split(' ').any(|word| word.len() > 2) && !AMOUNT.is_match(text)) || text.len() > 16;
    let titled = tasks.iter().filter_map(|task| TASK.around(&task.folded)).filter(|(_, rest)| is_title(rest)).count();
    if titled >= 2 && titled * 2 > tasks.len() { tasks.into_iter().map(Stated::of).collect() } else { Vec::new() }
}

fn prerequisites(outline: &Outline) -> Vec<Stated> {
    or_else(lookup::listed_or_told(outline, &PREREQUISITES), || one(saying(outline, &PRESUMES).next().map(whole)))
}
