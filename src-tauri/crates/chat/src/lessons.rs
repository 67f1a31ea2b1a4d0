//! The words for the student that a tutor's call carries. What a model writes before a call may come as hidden thinking.

use std::slice;

use lectern_types::{Part, ToolCall};
use serde_json::Value;

use crate::Offer;

/// The argument that holds them.
const LESSON: &str = "lesson";

impl Offer {
    /// Whether the call is of this tool, and so is part of the answer and no lookup on the way to one.
    pub fn teaches_by(&self, call: &ToolCall) -> bool {
        self.tool.name == call.name && self.tool.parameters["properties"][LESSON].is_object()
    }
}

/// Adds calls or blocks, and their results, to an answer. Each lesson goes in as text before the call that carries it,
/// even if that failed, but not if the student has read it already.
pub fn add_steps(answer: &mut Vec<Part>, steps: impl IntoIterator<Item = Part>) {
    for step in steps {
        let lessons = match &step {
            Part::ToolCall { call } => lessons_in(&call.arguments),
            Part::Block { json } => lessons_in(&serde_json::from_str(json).unwrap_or_default()),
            _ => Vec::new(),
        };
        for lesson in lessons {
            if !answer.iter().any(|part| matches!(part, Part::Text { text } if text.contains(&lesson))) {
                answer.push(Part::Text { text: lesson });
            }
        }
        answer.push(step);
    }
}

/// Of one action, or of a list of them.
fn lessons_in(json: &Value) -> Vec<String> {
    let actions = json.as_array().map_or(slice::from_ref(json), Vec::as_slice);
    let lessons = actions.iter().filter_map(|action| action[LESSON].as_str()).map(str::trim);
    lessons.filter(|lesson| !lesson.is_empty()).map(str::to_owned).collect()
}
