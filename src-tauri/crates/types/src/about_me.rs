use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// When a request carries the overview of the student's courses and the learner block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AboutMe {
    /// Each goes where it bears on the chat or the message.
    #[default]
    Auto,
    On,
    Off,
}
