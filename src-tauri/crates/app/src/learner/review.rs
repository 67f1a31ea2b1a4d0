//! What is due for review, and what will be remembered at the exam.

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::civil::Date;
use lectern_learner::review::Memory;
use lectern_learner::tutor::Quiz;
use lectern_learner::{Concept, Graph, Via, same_course};
use lectern_store::{QuizRow, Tx};
use lectern_types::Result;

use super::quizzes::add_quiz;
use super::{Forecast, Learner, Recalled, Review, schedule, seed};
use crate::courses::{DateKind, Tracked};

const MOST_LISTED: usize = 50;
const WEAKEST: usize = 5;

impl Learner {
    /// Of the course with this code, or of all.
    pub fn review(&self, course: Option<String>) -> Result<Review> {
        let today = self.today();
        self.base.read(|tx| {
            let graph = self.graph(tx)?;
            let due = due(&graph, course.as_deref(), today);
            let asked = earlier_questions(tx, &graph)?;
            let days = answered(&graph, course.as_deref()).map(|(_, memory)| memory.due);
            let mut exams: Vec<_> = Tracked::all(tx)?.iter().filter_map(|it| next_exam(it, self.base.now())).collect();
            exams.retain(|(_, code)| course.as_ref().is_none_or(|course| same_course(course, code)));
            exams.sort();
            Ok(Review {
                due_count: due.len(),
                repeatable: due.iter().filter(|concept| asked.contains_key(&concept.id)).count(),
                due: due.into_iter().take(MOST_LISTED).map(Into::into).collect(),
                next: days.filter(|&day| day > today).min().map(|day| day.to_string()),
                forecasts: exams.iter().filter_map(|(date, code)| forecast(&graph, code, *date)).collect(),
            })
        })
    }

    /// Asks an earlier question again, on the due concept that has waited longest, so one that is missed comes round
    /// again last. Replies with the new quiz's id, if there is any such question.
    pub fn repeat_question(&self, course: Option<String>) -> Result<Option<String>> {
        self.base.write(|tx| {
            let graph = self.graph(tx)?;
            let mut asked = earlier_questions(tx, &graph)?;
            let due = due(&graph, course.as_deref(), self.today()).into_iter().filter(|it| asked.contains_key(&it.id));
            let waiting = due.min_by_key(|concept| concept.last_answer().map(|answer| answer.at));
            let Some(quiz) = waiting.and_then(|concept| asked.remove(&concept.id)) else { return Ok(None) };
            add_quiz(tx, quiz.shuffled(seed()), None, Via::Review).map(Some)
        })
    }
}

fn answered<'a>(graph: &'a Graph, course: Option<&str>) -> impl Iterator<Item = (&'a Concept, Memory)> {
    let schedule = schedule();
    let concepts = graph.concepts.iter().filter(move |concept| course.is_none_or(|course| concept.is_in(course)));
    concepts.filter_map(move |concept| Some((concept, schedule.memory(concept)?)))
}

/// The missed first, then the most likely to be forgotten.
pub(super) fn due<'a>(graph: &'a Graph, course: Option<&str>, today: Date) -> Vec<&'a Concept> {
    let due = answered(graph, course).filter(|(_, memory)| memory.due <= today);
    let mut due: Vec<_> = due.map(|(concept, memory)| (concept, !concept.is_weak(), memory.recall(today))).collect();
    due.sort_by(|one, other| one.1.cmp(&other.1).then(one.2.total_cmp(&other.2)));
    due.into_iter().map(|(concept, ..)| concept).collect()
}

/// For each concept, by its id, the question that was answered longest ago. One whose answer the student has
/// disregarded may be a bad one, and is not asked again.
fn earlier_questions(tx: &Tx<'_>, graph: &Graph) -> Result<HashMap<String, Quiz>> {
    let mut latest: HashMap<(String, String), QuizRow> = HashMap::new();
    for row in tx.answered_quizzes()? {
        if let Some(concept) = graph.by_id(&row.quiz.node) {
            latest.insert((concept.id.clone(), row.quiz.question.clone()), row);
        }
    }
    let counts = |row: &QuizRow| {
        let mut events = graph.by_id(&row.quiz.node).into_iter().flat_map(|concept| &concept.events);
        events.any(|event| Some(event.at) == row.answered_at)
    };
    let mut questions: Vec<_> = latest.into_iter().filter(|(_, row)| counts(row)).collect();
    questions.sort_by_key(|(_, row)| std::cmp::Reverse(row.answered_at));
    Ok(questions.into_iter().map(|((concept, _), row)| (concept, row.quiz)).collect())
}

/// With the course's code.
fn next_exam(course: &Tracked, now: Timestamp) -> Option<(Date, String)> {
    let dates = course.dates();
    let exam = dates.iter().find(|due| due.kind() == DateKind::Exam && !due.dismissed && due.at >= now)?;
    Some((exam.when.date, course.row.code.clone()))
}

fn forecast(graph: &Graph, course: &str, exam: Date) -> Option<Forecast> {
    let mut all: Vec<_> =
        answered(graph, Some(course)).map(|(concept, memory)| (concept, memory.recall(exam))).collect();
    all.sort_by(|one, other| one.1.total_cmp(&other.1));
    (!all.is_empty()).then(|| Forecast {
        course: course.to_owned(),
        date: exam.to_string(),
        recall: all.iter().map(|(_, recall)| recall).sum::<f32>() / all.len() as f32,
        answered: all.len(),
        unasked: graph.concepts.iter().filter(|concept| concept.is_in(course)).count() - all.len(),
        weakest: all
            .iter()
            .take(WEAKEST)
            .map(|&(concept, recall)| Recalled { concept: concept.into(), recall })
            .collect(),
    })
}
