//! A send: gather what a chat can see, build the prompt, stream the answer, run the tools that it is handed.

mod answer;
mod blocks;
mod briefing;
mod complete;
mod context;
mod fixes;
mod gather;
mod lessons;
mod prepare;
mod preview;
mod search;
mod searcher;
mod secrets;
mod stale;
mod steps;
mod topic;

pub use answer::{Answer, Arrived, stream};
pub use blocks::{parts_of, read_blocks};
pub use briefing::{Asking, Briefing, Call, Differ, Document, Offer, Outcome, Reader};
pub use complete::complete;
pub use context::{ChatRepo, Context, is_held, snapshot, version};
pub use fixes::{Fix, no_such_alias};
pub use lectern_prompt::Section;
pub use lessons::add_steps;
pub use prepare::{Prepared, Purpose, pack, prepare};
pub use preview::{LabelledContent, MentionMark, Preview, preview};
pub use search::{SearchHit, SearchResults, search};
pub use secrets::SecretMark;
pub use stale::staleness;
pub use steps::Steps;
pub use topic::{question, with_followed};
