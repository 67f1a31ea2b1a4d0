//! A question with its options in the order shown, and its grading.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;
use lectern_types::{Error, Result, one_line};
use serde::{Deserialize, Serialize};

use super::actions::Question;
use crate::ledger::EventKind;
use crate::statement::{LONGEST, brief, letters};

const MOST_WRONG: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quiz {
    /// The node that the answer is recorded for.
    pub node: String,
    pub question: String,
    pub options: Vec<String>,
    /// The index of the right one.
    pub correct: usize,
    pub explanation: Option<String>,
}

impl Quiz {
    /// The quiz has no node yet.
    pub(super) fn new(asked: &Question, seed: u64) -> Result<Self> {
        let invalid = |message: &str| Err(Error::invalid(message));
        let question = asked.question.trim();
        let correct = asked.correct.trim();
        if question.is_empty() || correct.is_empty() {
            return invalid("A quiz needs a question and its correct option.");
        }
        // Options may be code, in which letter case and spacing matter.
        let wrong = asked.wrong.iter().map(|wrong| wrong.trim());
        if wrong.clone().contains(&correct) {
            return invalid("The correct option of a quiz is also among its wrong ones.");
        }
        let wrong = wrong.filter(|wrong| !wrong.is_empty() && !is_dont_know(wrong)).unique();
        let options: Vec<String> = [correct].into_iter().chain(wrong).map(str::to_owned).collect();
        if !(1..=MOST_WRONG).contains(&(options.len() - 1)) {
            return invalid(&format!("A quiz needs 1 to {MOST_WRONG} wrong options."));
        }
        let explanation = asked.explanation.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
        Ok(Self { node: String::new(), question: question.to_owned(), options, correct: 0, explanation }.shuffled(seed))
    }

    pub fn shuffled(mut self, seed: u64) -> Self {
        let correct = self.options[self.correct].clone();
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        self.options.sort_by_cached_key(|option| hasher.hash_one((seed, option)));
        self.correct = self.options.iter().position(|option| *option == correct).unwrap_or_default();
        self
    }

    /// What later turns remember of having asked it.
    pub fn recap(&self) -> String {
        let options = self.options.iter().map(|option| brief(option, LONGEST)).join(" | ");
        format!("Quiz on ({}): {} Options: {options}", one_line(&self.node), brief(&self.question, LONGEST))
    }

    /// The student's answer, worded for the model.
    pub fn result(&self, picked: Option<usize>) -> String {
        let correct = brief(&self.options[self.correct], LONGEST);
        let outcome = match picked.and_then(|picked| self.options.get(picked)) {
            _ if picked == Some(self.correct) => format!("Right: the student picked “{correct}”."),
            Some(option) => format!("Wrong: the student picked “{}”, not “{correct}”.", brief(option, LONGEST)),
            None => format!("The student did not know. It is “{correct}”."),
        };
        format!("({}) {} {outcome}", one_line(&self.node), brief(&self.question, LONGEST))
    }

    /// `None` means that the student picked "I don't know".
    pub fn grade(&self, picked: Option<usize>) -> Result<EventKind> {
        match picked {
            None => Ok(EventKind::DontKnow),
            Some(picked) if picked == self.correct => Ok(EventKind::Correct),
            Some(picked) if picked < self.options.len() => Ok(EventKind::Missed),
            Some(_) => Err(Error::invalid("The quiz has no such option.")),
        }
    }
}

/// The card has that option already, and picking the model's would count as a miss.
fn is_dont_know(option: &str) -> bool {
    matches!(letters(option).collect::<String>().as_str(), "idontknow" | "idonotknow")
}
