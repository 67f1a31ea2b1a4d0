//! The tutor's tools, and the same for a model that can only write JSON.

use std::sync::Arc;

use lectern_chat::{Briefing, Call, Offer, Outcome};
use lectern_learner::tutor::{self, Action, Done, Lesson, parse_actions};
use lectern_store::TutoringRow;
use lectern_types::{Card, Result};
use serde_json::{Map, Value, json};

use super::origins::Origins;
use super::quizzes::add_quiz;
use super::{Learner, seed};
use crate::changes::Changed;

impl Learner {
    pub(super) fn offer_tutor_tools(self: &Arc<Self>, tutoring: TutoringRow, briefing: &mut Briefing) {
        for tool in tutor::tools() {
            let (app, tutoring, name) = (self.clone(), tutoring.clone(), tool.name);
            let run = move |call: &Call<'_>, mut arguments: Map<String, Value>| {
                arguments.insert("action".to_owned(), name.into());
                let actions = parse_actions(&Value::Object(arguments).to_string())?;
                Ok(app.act(call, &tutoring, &actions)?.pop().unwrap_or_default())
            };
            briefing.tools.push(Offer::new(name, tool.description, tool.parameters, run));
        }
        let app = self.clone();
        briefing.reader = Some(Box::new(move |call, json| app.act(call, &tutoring, &parse_actions(json)?)));
    }

    /// Records all of the actions, or none.
    fn act(&self, call: &Call<'_>, tutoring: &TutoringRow, actions: &[Action]) -> Result<Vec<Outcome>> {
        let origins = Origins::new(self, tutoring, call.files)?;
        self.changes.write(Changed::Learning, |tx| {
            let act = |action| {
                let (graph, locate) = (self.graph(tx)?, |passage: &_| origins.locate(passage));
                let lesson =
                    Lesson { graph: &graph, now: self.entry_time(), chat: call.chat, seed: seed(), locate: &locate };
                let Done { additions, label, report, nodes, quiz } = lesson.apply(action)?;
                tx.append_to_ledger(&additions)?;
                let mut outcome = Outcome { label, text: report, ..Outcome::default() };
                if let Some(quiz) = quiz {
                    (outcome.recap, outcome.ends_turn) = (Some(quiz.recap()), true);
                    let id = add_quiz(tx, quiz, call.chat, tutoring.via)?;
                    outcome.card = Some(Card { kind: "quiz".to_owned(), data: json!(id) });
                } else if matches!(action, Action::ProposeConcepts(_)) {
                    outcome.card = Some(Card { kind: "concepts".to_owned(), data: json!(nodes) });
                }
                Ok(outcome)
            };
            actions.iter().map(act).collect()
        })
    }
}
