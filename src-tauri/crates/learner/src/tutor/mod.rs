//! Tutor mode: what the model is told, what it may do, and what that adds to the ledger.

mod actions;
mod lesson;
mod quiz;
mod wording;

pub use self::actions::{Action, Misconception, Passage, Proposal, Question, parse_actions};
pub use self::lesson::{Done, Lesson, Origin};
pub use self::quiz::Quiz;
pub use self::wording::{REHEARSAL, ToolText, agenda, instructions, tools};
