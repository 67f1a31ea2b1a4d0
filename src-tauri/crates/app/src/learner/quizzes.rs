//! Showing a quiz, and grading it.

use lectern_learner::tutor::Quiz;
use lectern_learner::{Change, Event, EventKind, Ledger, Via};
use lectern_store::{QuizRow, Tx};
use lectern_types::{Code, Error, NodeId, Result};

use super::corrections::append;
use super::{Learner, QuizResult, QuizView, seed};

impl Learner {
    /// Absent once the ledger has been erased.
    pub fn quiz(&self, quiz: String) -> Result<Option<QuizView>> {
        self.base.read(|tx| tx.quiz(&quiz)?.map(|row| self.quiz_view(tx, row)).transpose())
    }

    /// Grades it, and records that for its concept. Nothing is picked for "I don't know". Only the first answer counts.
    pub fn answer_quiz(&self, quiz: String, picked: Option<u32>) -> Result<QuizView> {
        self.change(|tx| {
            let gone = || Error::new(Code::NotFound, "That quiz no longer exists.");
            let mut row = tx.quiz(&quiz)?.ok_or_else(gone)?;
            if row.answered_at.is_none() {
                let graph = self.graph(tx)?;
                let at = graph.by_id(&row.quiz.node).ok_or_else(gone)?.next_time(self.entry_time());
                let event = Event {
                    via: Some(row.via),
                    chat: row.chat,
                    question: Some(row.quiz.question.clone()),
                    answer: picked.and_then(|picked| row.quiz.options.get(picked as usize).cloned()),
                    ..Event::new(&row.quiz.node, row.quiz.grade(picked.map(|picked| picked as usize))?, at)
                };
                tx.append_to_ledger(&Ledger { events: vec![event], ..Ledger::default() })?;
                // An answer restores its concept, if that was deleted. Otherwise it would show nowhere.
                if graph.place(&row.quiz.node).is_none() {
                    append(tx, row.quiz.node.clone(), at, Change::Restore)?;
                }
                (row.answered_at, row.picked) = (Some(at), picked);
                tx.save_quiz(&row)?;
            }
            self.quiz_view(tx, row)
        })
    }

    fn quiz_view(&self, tx: &Tx<'_>, row: QuizRow) -> Result<QuizView> {
        let graph = self.graph(tx)?;
        let result = grade(&row).map(|kind| QuizResult {
            kind,
            picked: row.picked.map(|picked| picked as usize),
            correct: row.quiz.correct,
            explanation: row.quiz.explanation.clone(),
            concept: graph.place(&row.quiz.node).map(|place| (&graph.concepts[place]).into()),
            follow_up: follow_up(kind, row.via).to_owned(),
        });
        Ok(QuizView { question: row.quiz.question, options: row.quiz.options, result })
    }
}

/// Stores a quiz that is being asked, and gives its id.
pub(super) fn add_quiz(tx: &Tx<'_>, quiz: Quiz, chat: Option<NodeId>, via: Via) -> Result<String> {
    let id = format!("{:016x}{:016x}", seed(), seed());
    tx.save_quiz(&QuizRow { id: id.clone(), chat, quiz, via, answered_at: None, picked: None })?;
    Ok(id)
}

/// Absent while it is unanswered.
pub(super) fn grade(row: &QuizRow) -> Option<EventKind> {
    row.answered_at.and_then(|_| row.quiz.grade(row.picked.map(|picked| picked as usize)).ok())
}

fn follow_up(kind: EventKind, via: Via) -> &'static str {
    match (kind, via) {
        (EventKind::Correct, Via::Tutor) => "Go on",
        (EventKind::Correct, _) => "Next question",
        _ => "Help me understand this",
    }
}
