//! `[alias/path: "a few words"]` in an answer: finding citations, checking them against what was sent, and comparing
//! what was sent with a file as it is now.

mod align;
mod excerpt;
mod hint;
mod name;
mod parse;
mod quote;
mod rows;
mod scan;
mod verify;

pub use self::excerpt::{Excerpt, Run};
pub use self::hint::Hint;
pub use self::parse::{Bracket, Cited};
pub use self::quote::QuoteLocation;
pub use self::rows::{Row, RowKind, diff, listing};
pub use self::scan::{Scan, scan, without_citations};
pub use self::verify::{CitedFile, Sent, Verdict, verify};
