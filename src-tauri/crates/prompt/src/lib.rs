//! Filter rules, mentions, token counts and the budgeted prompt. No I/O: texts come through a loader.

mod alias;
mod block;
mod budget;
mod build;
pub mod citation;
mod files;
mod filter;
pub mod mention;
mod names;
mod paths;
mod ranges;
mod tokens;

pub use alias::{TakenAliases, check_alias, suggest_alias};
pub use block::{MEASURE_VERSION, measure};
pub use budget::{Budget, DEFAULT_CAP, ModelWindow};
pub use build::{
    Candidate, Claim, Exchange, Layout, MOST_BYTES, Match, Prompt, Request, Section, build, cut_to, step_tokens,
};
pub use files::Files;
pub use filter::{
    FilterPreview, Filtered, RowState, RuleProblem, Rules, TreeRow, Verdict, both_filters, folder_rule,
    in_clutter_folder, preview, tick,
};
pub use lectern_tokens::bytes_counted;
pub use mention::{Completion, Suggestion, SuggestionKind};
pub use names::{fold, nearest};
pub use paths::file_name;
pub use ranges::{bridged, spell as spell_lines};
pub use tokens::count;
