//! Weighs each file's dates against the rest of the course.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use lectern_types::file_name;

use super::doubts::{Doubt, DoubtKind, ExamName};
use super::file::{is_archived, names_plan};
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
    doubts.retain(|it| is_open(it) && !sources.contains_key(it.path.as_str()));
    doubts.retain(|it| !is_data(&it.path) || names_plan(file_name(&it.path)));
    let mut seen = HashSet::new();
    let mut counts = HashMap::<String, usize>::new();
    doubts.retain(|it| {
        let count = counts.entry(it.path.clone()).or_default();
        let is_new = *count < MOST_DOUBTS && seen.insert((it.path.clone(), it.kind as u8, it.title.clone()));
        *count += usize::from(is_new);
        is_new
    });
}

/// Equal for two titles of one piece of work, or of one exam.
fn work(kind: DateKind, title: &str) -> String {
    match kind {
        DateKind::Exam => format!("exam {}", ExamName::of(title)),
        DateKind::Deadline => Wording::of(title).name().map_or_else(|| identity(title), |name| name.to_string()),
    }
}

/// A data set has its due dates too. In a data file that is not named as a schedule, only named work counts.
fn may_be_work(path: &str, title: &str) -> bool {
    !is_data(path) || names_plan(file_name(path)) || holds(&tokens::split(title), &[Task, Exam, ExamAlone])
}

/// A built page counts only for the work that its source does not date, as when a template fills the dates in.
fn without_copies(found: &mut Vec<Found>, sources: &HashMap<&str, &str>) {
    let page =
        |it: &Found| sources.get(it.dated.path.as_str()).map_or(it.dated.path.clone(), |&source| source.to_owned());
    let is_copy = |it: &Found| sources.contains_key(it.dated.path.as_str());
    let originals = found.iter().filter(|it| !is_copy(it));
    let days: HashSet<_> = originals.clone().map(|it| (page(it), it.dated.date)).collect();
    let works: HashSet<_> = originals.map(|it| (page(it), work(it.kind, &it.dated.title))).collect();
    let mut first_copy = HashMap::new();
    found.retain(|it| {
        let is_stated =
            || days.contains(&(page(it), it.dated.date)) || works.contains(&(page(it), work(it.kind, &it.dated.title)));
        !is_copy(it) || (!is_stated() && *first_copy.entry(page(it)).or_insert(it.dated.path.clone()) == it.dated.path)
    });
}

/// A day that is worked out gives way to one that is written, and needs a name to be of any use.
fn without_derived_rivals(found: &mut Vec<Found>) {
    let written = found.iter().filter(|it| !it.dated.derived && !is_archived(&it.dated.path));
    let written: HashSet<String> = written.map(|it| work(it.kind, &it.dated.title)).collect();
    found.retain(|it| {
        let is_named = || {
            it.named
                && (is_numbered_work(&it.dated.title)
                    || holds(&tokens::split(&it.dated.title), &[Task, Exam, ExamAlone]))
        };
        !it.dated.derived || (is_named() && !written.contains(&work(it.kind, &it.dated.title)))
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
