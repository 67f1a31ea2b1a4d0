//! A date's title: its own label, completed by the work that its headings or its path name.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::passage::Passage;
use super::title::{self, numbered_work};
use super::tokens::{self, Token, content, holds};
use super::wording::names_exam;
use super::words::Cue::*;

/// The piece of work that the headings above a date are about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Subject {
    /// "Lab 2: Raft" or "Final project", but not "Assignments".
    pub work: Option<String>,
    numbered: bool,
    /// "Milestone 1".
    part: Option<String>,
}

impl Subject {
    /// The subject below one more heading. The outermost numbered work stays: "Exercise 2" in "Lab 3" is handed in with
    /// the lab.
    pub fn below(&self, heading: &Passage) -> Self {
        let name = title::of_heading(heading);
        let tokens = tokens::split(&name);
        let numbered = numbered_work(&tokens).is_some();
        let overview = holds(&heading.tokens, &[Plural]) || (holds(&heading.tokens, &[Due]) && content(&tokens) == 1);
        let is_whole = tokens.iter().any(|t| t.any(&[Task, Exam]) && !t.has(Part));
        match () {
            () if numbered && !self.numbered => Self { work: Some(name), numbered, part: None },
            () if numbered || overview => self.clone(),
            () if holds(&tokens, &[Part]) && (self.numbered || !is_whole) => Self { part: Some(name), ..self.clone() },
            () if is_whole && !self.numbered => Self { work: Some(name), numbered, part: None },
            () => self.clone(),
        }
    }

    /// The work in a document's title also covers the headings beside it, except others of its series.
    pub fn in_document(&self, document: &Self) -> Self {
        let series = |subject: &Self| {
            let tokens = tokens::split(subject.work.as_ref()?);
            Some(tokens[numbered_work(&tokens)?.start].text.clone())
        };
        let own = self.work.is_some() && (!document.numbered || series(self) == series(document));
        // "Project draft" in the page of project 2 is a part of it.
        let as_part = self.work.clone().filter(|work| !self.numbered && holds(&tokens::split(work), &[Part]));
        let part = self.part.clone().or(as_part).or(document.part.clone());
        if own { self.clone() } else { Self { part, ..document.clone() } }
    }

    /// `lab3.md` is about lab 3, whatever its title.
    pub fn in_file(&self, path: &str, heading: Option<&str>) -> Self {
        let Some(work) = title::work_in_path(path).filter(|_| !self.numbered) else { return self.clone() };
        let says_more =
            |heading: &&str| content(&tokens::split(heading)) > 0 && !repeats(&tokens::split(heading), &work);
        let heading = heading
            .filter(says_more)
            .filter(|heading| !holds(&tokens::split(heading), &[Task, Exam, Due, Institution]));
        let work = heading.map_or_else(|| work.clone(), |heading| title::within(&work, heading));
        Self { work: Some(work), numbered: true, part: self.part.clone() }
    }

    /// A date's title, or `None` if neither its label nor the headings name any work. `one_day` says that the work has
    /// a single date, and so no parts to name.
    pub fn title(&self, label: Option<&str>, one_day: bool) -> Option<String> {
        let words = tokens::split(label.unwrap_or_default());
        // "The assignment is due" names no more than the heading does.
        let vague = matches!(&words[..], [word] if word.has(Task) && !word.has(Part));
        let label = label.filter(|_| !(vague && self.numbered)).or(self.part.as_deref());
        let Some(label) = label else { return self.work.clone() };
        let words = tokens::split(label);
        let is_code = matches!(&words[..], [letters, number] if !letters.has(Part) && number.number.is_some());
        let is_whole = numbered_work(&words).is_some() || is_code || names_exam(&words);
        Some(match &self.work {
            Some(work) if repeats(&words, work) || (one_day && self.numbered && !is_whole) => work.clone(),
            Some(work) if label.starts_with('#') => format!("{work} {label}"),
            Some(work) if !is_whole => title::within(work, label),
            _ if is_code && words[0].text.len() <= 2 => label.to_owned(),
            _ => title::capitalised(label),
        })
    }
}

/// Whether a name has every word and number of a label.
fn repeats(label: &[Token], name: &str) -> bool {
    let name = tokens::split(name);
    let same = |a: &Token, b: &Token| a.text == b.text || (a.number.is_some() && a.number == b.number);
    label.iter().filter(|t| t.is_content() || t.number.is_some()).all(|word| name.iter().any(|t| same(t, word)))
}

/// A key that is equal for two titles of one piece of work, such as "Lab 02" and "Lab 2: Report".
pub fn identity(title: &str) -> String {
    let tokens = tokens::split(title);
    let name = numbered_work(&tokens).map_or(&tokens[..], |work| &tokens[..work.end]);
    let word = |t: &Token| t.number.map_or_else(|| t.text.clone(), |number| number.to_string());
    name.iter().filter(|t| !t.is_mark()).map(word).join(" ")
}
