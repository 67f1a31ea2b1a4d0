//! Commands for the learner graph and the tutor.

use lectern_types::{CourseId, NodeId};

use crate::backups::Erased;
use crate::learner::views::{
    ConceptDetail, ConceptEdit, ConceptView, EntryKey, Imported, Knowledge, KnowledgeFilter, LessonPlan, LessonStart,
    QuizView, Readiness, Review,
};
use crate::nodes::Point;

commands! {
    learner.knowledge(filter: KnowledgeFilter) -> Knowledge;
    /// Absent if it has been deleted. The id of a node that has merged gives the concept that it is now part of.
    learner.concept(concept: String) -> Option<ConceptDetail>;
    /// Those that still exist.
    learner.concepts(ids: Vec<String>) -> Vec<ConceptView>;
    /// Replies with what `undo_correction` takes; not for a state, which is evidence and can be disregarded.
    learner.correct_concept(concept: String, edit: ConceptEdit) -> Option<EntryKey>;
    learner.undo_correction(entry: EntryKey) -> ();
    /// All or nothing.
    learner.import_ledger(path: String) -> Imported;
    learner.export_ledger(path: String) -> ();
    /// Deletes the ledger and the quizzes for good.
    learner.erase_ledger() -> Erased;

    learner.set_tutor(chat: NodeId, on: bool) -> ();
    /// Makes a chat in tutor mode at a spot on the canvas, and sends its first message.
    canvas.start_lesson(plan: LessonPlan, at: Point) -> LessonStart;
    /// Absent once the ledger has been erased.
    learner.quiz(quiz: String) -> Option<QuizView>;
    /// Nothing is picked for "I don't know". Only the first answer counts.
    learner.answer_quiz(quiz: String, picked: Option<u32>) -> QuizView;

    /// Of the course with this code, or of all.
    learner.review(course: Option<String>) -> Review;
    /// Asks an earlier question on a due concept again, if there is one. Replies with the new quiz.
    learner.repeat_question(course: Option<String>) -> Option<String>;
    learner.readiness(course: CourseId, assignment: String) -> Option<Readiness>;
}
