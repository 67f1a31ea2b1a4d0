//! The fields of each type of document. A field that is not plainly stated is left out.

mod assignment;
mod exam;
mod lecture;
pub(super) mod lookup;
mod project;
mod syllabus;

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use lectern_types::clipped;
use regex::regex;
use serde::{Deserialize, Serialize};

use super::DocumentType;
use super::outline::{Outline, TextBlock};
use super::words::Folded;
use crate::dates::{Dated, Dates};

const MOST_VALUES: usize = 20;
/// In characters. A heading or a setting can be of any length.
const LONGEST_TEXT: usize = 500;

pub type Fields = BTreeMap<String, Field>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Field {
    One(Stated),
    Several(Vec<Stated>),
}

impl Field {
    pub fn all(&self) -> &[Stated] {
        match self {
            Self::One(stated) => std::slice::from_ref(stated),
            Self::Several(all) => all,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stated {
    pub value: Value,
    /// From 1.
    pub line: usize,
}

impl Stated {
    /// Empty for a flag.
    pub(super) fn as_str(&self) -> &str {
        self.value.as_text().unwrap_or_default()
    }

    fn folded(&self) -> Folded {
        Folded::of(self.as_str())
    }

    fn of(block: &TextBlock) -> Self {
        Self::text(&block.text, block.line)
    }

    fn text(text: &str, line: usize) -> Self {
        Self { value: Value::Text(clipped(text.trim(), LONGEST_TEXT)), line }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Text(String),
    Flag(bool),
}

impl Value {
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

type Found = Vec<(&'static str, Vec<Stated>)>;

pub(super) fn read(
    r#type: DocumentType,
    path: &str,
    outline: &Outline,
    title: Option<Stated>,
    dates: &Dates,
) -> Fields {
    let found = match r#type {
        DocumentType::Assignment => assignment::read(outline, title, &dates.deadlines),
        DocumentType::ProjectSpec => project::read(outline, &dates.deadlines),
        DocumentType::ExamInfo => exam::read(outline, &dates.exams),
        DocumentType::Syllabus => syllabus::read(outline, title),
        DocumentType::LectureNotes => lecture::read(path, outline, title.as_ref()),
        DocumentType::GeneralInfo | DocumentType::Other => Vec::new(),
    };
    found.into_iter().filter_map(|(key, values)| Some((key.to_owned(), field(values)?))).collect()
}

/// Whether it says something, and is no unfilled template.
pub(super) fn is_filled(text: &str) -> bool {
    let is_blank =
        regex!(r"(?i)^\W*(?:untitled|(?:your|insert|enter) \w+(?: \w+)? here|\w+ goes here)\W*$").is_match(text);
    text.contains(char::is_alphanumeric) && !text.contains("{{") && !is_blank
}

fn field(values: Vec<Stated>) -> Option<Field> {
    let filled = values.into_iter().filter(|stated| stated.value.as_text().is_none_or(is_filled));
    let mut values: Vec<_> = filled.unique_by(|stated| stated.value.clone()).take(MOST_VALUES).collect();
    if values.len() > 1 { Some(Field::Several(values)) } else { values.pop().map(Field::One) }
}

/// `2025-02-20 23:59`, or the date alone.
fn moment(dated: &Dated) -> String {
    dated.time.as_ref().map_or_else(|| dated.date.to_string(), |time| format!("{} {time}", dated.date))
}

/// A day that is stated both with and without its time is given once, with it.
fn moments(dates: &[Dated]) -> Vec<Stated> {
    let timed: HashSet<_> = dates.iter().filter(|dated| dated.time.is_some()).map(|dated| dated.date).collect();
    let fullest = dates.iter().filter(|dated| dated.time.is_some() || !timed.contains(&dated.date));
    fullest.map(|dated| Stated::text(&moment(dated), dated.line)).collect()
}

/// The first value, unless another contradicts it.
fn agreed(mut values: impl Iterator<Item = Stated>) -> Option<Stated> {
    values.next().filter(|first| values.all(|other| other.value == first.value))
}

fn one(stated: Option<Stated>) -> Vec<Stated> {
    stated.into_iter().collect()
}

fn or_else(values: Vec<Stated>, otherwise: impl FnOnce() -> Vec<Stated>) -> Vec<Stated> {
    if values.is_empty() { otherwise() } else { values }
}
