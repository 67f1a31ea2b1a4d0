//! Turns the candidates of all files into dates, by the evidence of the whole course.

use std::collections::HashMap;

use itertools::Itertools;
use jiff::civil::Date;

use super::doubts::Doubt;
use super::file::File;
use super::placing::Rhythm;
use super::reading::{Candidate, Reading};
use super::repeats::{self, Found};
use super::term::{Term, end_of_term_in};
use super::weeks::Weeks;
use super::year::{self, YearEvidence};
use super::{Dated, Dates, order, sifting, tokens};
use crate::Evidence;
use crate::links::{follow, page};
use crate::terms::DateKind;

/// Settles the readings of a course's files, each given with its path.
pub fn settle(readings: &[(&str, &Reading)], evidence: Evidence<'_>) -> Dates {
    let files = File::all(readings, evidence);
    let middle = signs(&files, evidence).middle();
    let rhythm = rhythm(&files, middle, evidence);
    let mut found = Vec::new();
    let mut doubts = Vec::new();
    for file in &files {
        for candidate in &file.reading.candidates {
            match file.settle(candidate, middle, &rhythm) {
                Some(Ok(date)) => found.push((candidate, date)),
                Some(Err(doubt)) => doubts.push(doubt),
                None => {}
            }
        }
        doubts.extend(file.reading.pointers.iter().map(|pointer| Doubt::of(file.path, pointer)));
    }
    let mut found = witnessed(found);
    for file in &files {
        let Dates { deadlines, exams, .. } = &file.reading.settled;
        let all =
            deadlines.iter().map(|it| (DateKind::Deadline, it)).chain(exams.iter().map(|it| (DateKind::Exam, it)));
        found.extend(all.map(|(kind, dated)| {
            let dated = Dated { path: file.path.to_owned(), ..dated.clone() };
            Found { kind, timed: dated.time.is_some(), dated, is_sitting: false }
        }));
    }
    sifting::sift(readings.iter().map(|(path, _)| *path), &mut found, &mut doubts);
    let mut dates = Dates { doubts, ..Dates::default() };
    for Found { kind, dated, .. } in repeats::once(repeats::current(found)) {
        if kind == DateKind::Exam { &mut dates.exams } else { &mut dates.deadlines }.push(dated);
    }
    dates
}

/// A linked task counts only if its own page gives the same day, and then takes that page's title and time.
fn witnessed(found: Vec<(&Candidate, Found)>) -> Vec<Found> {
    let stated =
        found.iter().filter(|(candidate, _)| candidate.witness.is_none() && candidate.claim.kind == DateKind::Deadline);
    let stated: HashMap<_, _> =
        stated.rev().map(|(_, Found { dated, .. })| ((page(&dated.path), dated.date), dated.clone())).collect();
    let witnessed = found.into_iter().filter_map(|(candidate, mut found)| {
        if let Some(link) = &candidate.witness {
            let own = stated.get(&(follow(&found.dated.path, link), found.dated.date))?;
            if own.time.is_some() {
                found.dated.time.clone_from(&own.time);
                found.dated.zone.clone_from(&own.zone);
            }
            found.dated.title.clone_from(&own.title);
        }
        Some(found)
    });
    witnessed.collect()
}

fn rhythm<'a>(files: &[File<'a>], middle: Option<Date>, evidence: Evidence<'_>) -> Rhythm<'a> {
    // A course may lie all under its term's name, so a file is over only beside one that is not.
    let ends = files.iter().map(|file| end_of_term_in(file.path)).collect_vec();
    let dates = files.iter().zip(&ends).filter(|(_, end)| end.is_none()).flat_map(|(file, _)| {
        file.reading.candidates.iter().filter_map(move |it| file.date(it.claim.written()?, it.term, middle))
    });
    let latest = dates.max().max(ends.iter().flatten().max().copied());
    let is_over = |end: Option<Date>| end.is_some() && end < latest;
    let current = files.iter().zip(&ends).filter(|&(file, &end)| !file.archived && !is_over(end)).map(|(file, _)| file);
    let marks = current.clone().flat_map(|file| {
        file.reading.weeks.iter().filter_map(move |&(week, day)| Some((week, file.date(day, None, middle)?)))
    });
    let marks = marks.chain(evidence.first_week.map(|day| (1, day))).collect_vec();
    let named =
        Term::in_words(&tokens::split(evidence.name), true).into_iter().chain(files.iter().filter_map(|it| it.term));
    let middle = middle.or_else(|| named.filter_map(Term::middle).next()).or(evidence.day());
    let pages = current.map(|file| (&file.reading.habits[..], &file.reading.meetings[..]));
    Rhythm::new(Weeks::new(&marks, middle), pages)
}

fn signs(files: &[File<'_>], evidence: Evidence<'_>) -> YearEvidence {
    let name =
        Term::in_words(&tokens::split(evidence.name), true).filter(|term| year::is_plausible(term.year, evidence));
    let mut signs = YearEvidence { name, committed: evidence.day(), ..YearEvidence::default() };
    for file in files.iter().filter(|file| !file.archived) {
        let sure = |written| order::readings(written, file.order.or(file.habit)).into_iter().exactly_one().ok();
        let in_dated_folder = file.path.contains('/') && Term::in_path(file.path).is_some();
        if !in_dated_folder {
            // Outside git, nothing else may say in which year a lone syllabus was written.
            let written =
                file.reading.dated.and_then(sure).and_then(|it| Some(Term { year: it.year?, month: Some(it.month) }));
            signs
                .titles
                .extend(file.term.or(file.reading.any_term.or(written).filter(|_| evidence.committed.is_none())));
            signs.dates.extend(file.reading.dates.iter().copied().filter_map(sure));
        }
        signs.deadlines.extend(file.reading.candidates.iter().filter_map(|candidate| sure(candidate.claim.written()?)));
    }
    signs
}
