//! What a tutor is told, and how its tools are described.

use serde_json::{Value, json};

use crate::block::line;
use crate::graph::Concept;
use crate::statement::{LONGEST, brief};

const TUTOR: &str = "\
You are tutoring this student.
- Give a hint or a guiding question before any solution, and a full solution only after the student has tried.
- Build on what the student knows. With no knowledge graph, treat the student as new and find out.
- Retest a missed concept with a new question, never the same one, and check its prerequisites if it is missed again.
- Keep the record as you go: propose the concepts that a topic rests on, mark one as taught when you have explained \
it, and note a false belief when the student shows one.
- A concept is one sentence that is true or false by itself, not a topic. Name one by its id, or else by its statement.
- Test understanding with a quiz, one at a time, and do not give its answer away. Lectern shuffles the options, adds \
\"I don't know\", grades the answer and tells you the result.\n";

const WITH_TOOLS: &str = "\
- Text before a tool call may never reach the student. Put what they should read first, such as an explanation or \
feedback, in the call's `lesson`, and nowhere else.\n";

const WITHOUT_TOOLS: &str = r#"To record or to quiz, end your answer with one block like this, holding only the actions that you need. The student sees the result, not the block.
```lectern
[{"action": "propose_concepts", "concepts": [{"statement": "…", "requires": ["id or statement"], "file": "alias/path", "quote": "a few words copied from that file"}]},
 {"action": "mark_taught", "concept": "id or statement"},
 {"action": "note_misconception", "statement": "the false belief", "contradicts": "id or statement"},
 {"action": "quiz", "concept": "id or statement", "question": "…", "correct": "…", "wrong": ["…", "…", "…"], "explanation": "…"}]
```
"#;

pub fn instructions(has_tools: bool) -> String {
    [TUTOR, if has_tools { WITH_TOOLS } else { WITHOUT_TOOLS }].concat()
}

pub const REHEARSAL: &str = "\
This chat rehearses the approval of a lab. Ask as a teaching assistant would who checks that the work is the student's \
own and is understood: why a change is right, what would happen without it, which input would break it. Ask only about \
the student's changes, which are the + and - lines of the #diff blocks, and quote them, with no line numbers. Put each \
question as a quiz on the concept behind it. After about five, say what to look at again before the approval.\n";

/// Instructions for a practice or a review: the concepts still to be answered, each with the question not to ask again.
pub fn agenda<'a>(left: impl Iterator<Item = &'a Concept>) -> String {
    let mut lines = String::new();
    for concept in left {
        lines += &line(concept, LONGEST);
        if let Some(question) = concept.events.iter().rev().find_map(|event| event.question.as_deref()) {
            lines += &format!("  Last asked as: {}\n", brief(question, 200));
        }
    }
    match lines.is_empty() {
        true => "The student has now answered every concept of this sitting rightly. Say so, and sum up.\n".to_owned(),
        false => format!("In this sitting, quiz the student on each of these in turn, with no lecture first:\n{lines}"),
    }
}

pub struct ToolText {
    /// Also the action's name in JSON.
    pub name: &'static str,
    pub description: &'static str,
    pub parameters: Value,
}

pub fn tools() -> [ToolText; 4] {
    let text = |description: &str| json!({ "type": "string", "description": description });
    let texts =
        |description: &str| json!({ "type": "array", "items": { "type": "string" }, "description": description });
    let object = |properties: Value, required: &[&str]| json!({ "type": "object", "properties": properties, "required": required });
    let file = text("Its source, as alias/path");
    let quote = text("A few words copied from the source");
    let concept = text("An id or a statement");
    // It comes first in each tool, since a model writes arguments in the order of their schema.
    let lesson = text("Markdown, shown to the student first");
    let proposal = json!({
        "statement": text("One true sentence"),
        "requires": texts("Its prerequisites: ids or statements"),
        "supports": texts("What it helps with without being required"),
        "file": file,
        "quote": quote,
    });
    let quiz = json!({
        "lesson": lesson,
        "concept": concept,
        "question": text("Markdown"),
        "correct": text("The one right option"),
        "wrong": texts("2 to 4 plausible wrong options, like the right one in length"),
        "explanation": text("Shown after the answer"),
        "file": file,
        "quote": quote,
    });
    [
        ToolText {
            name: "propose_concepts",
            description: "Add concepts and their prerequisites to the student's knowledge graph.",
            parameters: object(
                json!({ "lesson": lesson, "concepts": { "type": "array", "items": object(proposal, &["statement"]) } }),
                &["concepts"],
            ),
        },
        ToolText {
            name: "mark_taught",
            description: "Record that you have explained a concept.",
            parameters: object(json!({ "lesson": lesson, "concept": concept }), &["concept"]),
        },
        ToolText {
            name: "note_misconception",
            description: "Record a false belief that the student has shown.",
            parameters: object(
                json!({ "lesson": lesson, "statement": text("The false belief"), "contradicts": text("The true concept: id or statement") }),
                &["statement"],
            ),
        },
        ToolText {
            name: "quiz",
            description: "Ask one multiple-choice question on a concept. This ends your turn.",
            parameters: object(quiz, &["concept", "question", "correct", "wrong"]),
        },
    ]
}
