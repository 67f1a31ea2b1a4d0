//! A send: gather what a chat can see, build the prompt, stream the answer.

mod answer;
mod complete;
mod context;
mod fixes;
mod gather;
mod prepare;
mod preview;
mod search;
mod topic;

pub use answer::{Answer, answer};
pub use complete::complete;
pub use context::{ChatRepo, Context, snapshot, version};
pub use fixes::{Fix, no_such_alias};
pub use prepare::{Prepared, Purpose, pack, prepare};
pub use preview::{LabelledContent, MentionMark, Preview, preview};
pub use search::{SearchHit, SearchResults, search};
