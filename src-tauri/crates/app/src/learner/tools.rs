//! The tutor's tools, and the same for a model that can only write JSON.

use std::sync::Arc;

use lectern_chat::{Briefing, ToolContext, ToolHandler, ToolOutput};
use lectern_learner::tutor::{self, Action, Done, Lesson, parse_actions};
use lectern_store::TutoringRow;
use lectern_types::{Card, NodeId, Result};
use serde_json::{Map, Value, json};

use super::origins::Origins;
use super::quizzes::add_quiz;
use super::{Learner, seed};

/// What the tutor's tools hold: the ledger, and the chat that they record for.
pub(super) struct Tutor {
    pub learner: Arc<Learner>,
    pub chat: Option<NodeId>,
    pub tutoring: TutoringRow,
}

impl Tutor {
    pub fn add_tools(self: Arc<Self>, briefing: &mut Briefing) {
        for tool in tutor::tools() {
            let tutor = self.clone();
            let run = move |context: ToolContext<'_>, mut arguments: Map<String, Value>| {
                arguments.insert("action".to_owned(), tool.name.into());
                let actions = parse_actions(&Value::Object(arguments).to_string())?;
                Ok(tutor.record(context, &actions)?.pop().unwrap_or_default())
            };
            briefing.tools.push(ToolHandler::new(tool.name, tool.description, tool.parameters, run));
        }
        briefing.blocks = Some(Box::new(move |context, json| self.record(context, &parse_actions(json)?)));
    }

    /// Records all of the actions, or none.
    fn record(&self, context: ToolContext<'_>, actions: &[Action]) -> Result<Vec<ToolOutput>> {
        let Self { learner, chat, tutoring } = self;
        let origins = learner.base.read(|tx| Origins::new(tx, tutoring, context.sent))?;
        let locate = |passage: &_| origins.locate(passage);
        learner.change(|tx| {
            let record = |action| {
                let graph = learner.graph(tx)?;
                let lesson =
                    Lesson { graph: &graph, now: learner.entry_time(), chat: *chat, seed: seed(), locate: &locate };
                let Done { additions, label, report, nodes, quiz } = lesson.apply(action)?;
                tx.append_to_ledger(&additions)?;
                let mut output = ToolOutput { label, text: report, ends_turn: quiz.is_some(), ..ToolOutput::default() };
                if let Some(quiz) = quiz {
                    output.recap = Some(quiz.recap());
                    let id = add_quiz(tx, quiz, *chat, tutoring.via)?;
                    output.card = Some(Card { kind: "quiz".to_owned(), data: json!(id) });
                } else if matches!(action, Action::ProposeConcepts { .. }) {
                    output.card = Some(Card { kind: "concepts".to_owned(), data: json!(nodes) });
                }
                Ok(output)
            };
            actions.iter().map(record).collect()
        })
    }
}
