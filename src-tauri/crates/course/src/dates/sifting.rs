//! Weighs each file's dates against the rest of the course.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;
use jiff::ToSpan;
use lectern_types::file_name;

use super::Dated;
use super::doubts::{Doubt, DoubtKind, ExamName};
use super::file::{is_archived, names_dates};
use super::naming::identity;
use super::repeats::Found;
use super::title::is_numbered_work;
use super::tokens::{self, holds};
use super::words::Cue::*;
use crate::copies;
use crate::files::is_data;
use crate::names::Wording;
use crate::terms::DateKind;

/// More quizzes than this are weekly work, and no exams.
const MOST_QUIZZES: usize = 5;
/// For one file. More say nothing new.
const MOST_DOUBTS: usize = 60;
/// How many of a page's dates on one day a copy's is compared with.
const MOST_OF_A_DAY: usize = 20;
/// In days.
const LONGEST_TERM: i32 = 100;

pub fn sift<'a>(paths: impl Iterator<Item = &'a str>, found: &mut Vec<Found>, doubts: &mut Vec<Doubt>) {
    let sources = copies::sources(paths);
    found.retain(|it| may_be_work(&it.dated.path, &it.dated.title));
    without_copies(found, &sources);
    without_derived_rivals(found);
    without_habitual_times(found);
    quizzes_as_exams(found);

    // A page that dates work has said all there is to say of it.
    let dated: HashSet<_> = found.iter().map(|it| (&it.dated.path, work(it.kind, &it.dated.title))).collect();
    let is_open =
        |it: &Doubt| it.kind == DoubtKind::Undecided || !dated.contains(&(&it.path, work(it.date_kind, &it.title)));
    let said: HashSet<_> = doubts.iter().map(|it| (it.path.clone(), work(it.date_kind, &it.title))).collect();
    let repeats_source = |it: &Doubt| {
        sources.get(it.path.as_str()).is_some_and(|&source| {
            let (source, work) = (source.to_owned(), work(it.date_kind, &it.title));
            it.kind > DoubtKind::Unplaced || dated.contains(&(&source, work.clone())) || said.contains(&(source, work))
        })
    };
    doubts.retain(|it| is_open(it) && !repeats_source(it));
    doubts.retain(|it| !is_data(&it.path) || names_dates(file_name(&it.path)));
    let mut seen = HashSet::new();
    let mut counts = HashMap::<String, usize>::new();
    doubts.retain(|it| {
        let count = counts.entry(it.path.clone()).or_default();
        let is_new = *count < MOST_DOUBTS && seen.insert((it.path.clone(), it.kind as u8, it.title.clone()));
        *count += usize::from(is_new);
        is_new
    });
}

/// Equal for two titles of one stage of a piece of work, or of one exam.
fn work(kind: DateKind, title: &str) -> String {
    match kind {
        DateKind::Exam => format!("exam {}", ExamName::of(title)),
        DateKind::Deadline => {
            let words = Wording::of(title);
            let Some(name) = words.name() else { return identity(title) };
            format!("{name} {}", words.stage(Some(&name), &Wording::default()).iter().join(" "))
        }
    }
}

/// A data set has its due dates too. In a data file that is not named as a schedule, only named work counts.
fn may_be_work(path: &str, title: &str) -> bool {
    !is_data(path) || names_dates(file_name(path)) || holds(&tokens::split(title), &[Task, Exam, ExamAlone])
}

/// A built page counts only for what its source does not date, as when a template fills the dates in. Of several copies,
/// each counts only for what those before it lack.
fn without_copies(found: &mut Vec<Found>, sources: &HashMap<&str, &str>) {
    let page =
        |it: &Found| sources.get(it.dated.path.as_str()).map_or(it.dated.path.clone(), |&source| source.to_owned());
    found.sort_by_key(|it| sources.contains_key(it.dated.path.as_str()));
    let copied: HashSet<&str> = sources.values().copied().collect();
    // By page, the file that first gives each piece of work, and each day with its title.
    let mut works = HashMap::new();
    let mut days = HashMap::<_, Vec<(String, Wording, bool)>>::new();
    found.retain(|it| {
        let Dated { path, title, date, unnamed, .. } = &it.dated;
        let is_copy = sources.contains_key(path.as_str());
        if !is_copy && !copied.contains(path.as_str()) {
            return true;
        }
        let words = Wording::of(title);
        let first = works.entry((page(it), work(it.kind, title))).or_insert(path.clone());
        let on_day = days.entry((page(it), *date)).or_default();
        let repeats = |(other, theirs, is_unnamed): &(String, Wording, bool)| {
            other != path && (*is_unnamed || *unnamed || theirs.is_within(&words) || words.is_within(theirs))
        };
        let is_repeat = first != path || on_day.iter().take(MOST_OF_A_DAY).any(repeats);
        on_day.push((path.clone(), words, *unnamed));
        !is_copy || !is_repeat
    });
}

/// A day that is worked out gives way to one that is written for this term, and needs a name to be of any use.
fn without_derived_rivals(found: &mut Vec<Found>) {
    let written = found.iter().filter(|it| !it.dated.derived && !is_archived(&it.dated.path));
    let written: HashMap<_, BTreeSet<_>> =
        written.map(|it| (work(it.kind, &it.dated.title), it.dated.date)).into_grouping_map().collect();
    found.retain(|Found { kind, dated, .. }| {
        let is_named = || {
            !dated.unnamed
                && (is_numbered_work(&dated.title) || holds(&tokens::split(&dated.title), &[Task, Exam, ExamAlone]))
        };
        let term = dated.date.saturating_sub(LONGEST_TERM.days())..dated.date.saturating_add(LONGEST_TERM.days());
        let has_rival =
            || written.get(&work(*kind, &dated.title)).is_some_and(|days| days.range(term).next().is_some());
        !dated.derived || (is_named() && !has_rival())
    });
}

/// A course's usual hour does not dispute one that is written for the work itself.
fn without_habitual_times(found: &mut [Found]) {
    let key = |it: &Found| (it.dated.date, work(it.kind, &it.dated.title));
    let written: HashMap<_, _> =
        found.iter().filter(|it| it.timed).map(|it| (key(it), it.dated.time.clone())).collect();
    for it in found.iter_mut().filter(|it| !it.timed && it.dated.time.is_some()) {
        if written.get(&key(it)).is_some_and(|time| *time != it.dated.time) {
            (it.dated.time, it.dated.zone) = (None, None);
        }
    }
}

/// In a course with a few quizzes in class and no other exam, those are its exams.
fn quizzes_as_exams(found: &mut [Found]) {
    let current = || found.iter().filter(|it| !is_archived(&it.dated.path));
    let days: HashSet<_> = current().filter(|it| it.is_sitting).map(|it| it.dated.date).collect();
    if days.len() > MOST_QUIZZES || current().map(|it| it.kind).contains(&DateKind::Exam) {
        return;
    }
    let is_quiz = |it: &Found| it.is_sitting || holds(&tokens::split(&it.dated.title), &[Quiz]);
    for it in found.iter_mut().filter(|it| days.contains(&it.dated.date) && is_quiz(it)) {
        it.kind = DateKind::Exam;
        it.dated.time = it.dated.time.take().filter(|_| it.timed);
    }
}
