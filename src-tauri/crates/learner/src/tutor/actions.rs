//! What a model may ask for, as a tool's arguments or as JSON in its answer.

use lectern_types::{Error, Result};
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    ProposeConcepts { concepts: Vec<Proposal> },
    MarkTaught { concept: String },
    NoteMisconception(Misconception),
    Quiz(Question),
}

/// Here and below, a concept is named by its id or by its statement.
#[derive(Clone, Debug, Deserialize)]
pub struct Proposal {
    pub statement: String,
    pub requires: Option<Vec<String>>,
    pub supports: Option<Vec<String>>,
    #[serde(flatten)]
    pub passage: Passage,
}

/// Where the model says that it read something.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Passage {
    /// As a block's marker labels it: `alias/path`.
    pub file: Option<String>,
    pub quote: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Misconception {
    /// The false belief.
    pub statement: String,
    /// The true concept that it gets wrong.
    pub contradicts: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Question {
    pub concept: Option<String>,
    pub question: String,
    pub correct: String,
    pub wrong: Vec<String>,
    pub explanation: Option<String>,
    #[serde(flatten)]
    pub passage: Passage,
}

/// One action or a list of them. If any is malformed, there are none.
pub fn parse_actions(json: &str) -> Result<Vec<Action>> {
    let actions = serde_json::from_str(json).and_then(|value| match value {
        Value::Array(_) => serde_json::from_value(value),
        one => serde_json::from_value(one).map(|action| vec![action]),
    });
    actions.map_err(|cause| {
        Error::invalid(format!("Nothing was recorded, because the model's JSON is malformed: {cause}."))
    })
}
