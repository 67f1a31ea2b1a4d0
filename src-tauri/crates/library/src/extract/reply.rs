//! What the child writes: a greeting before it starts, then a line with `text` or a reason's name, then the text.

use lectern_types::Unsendable;

use super::limits;

pub const LONGEST: u64 = limits::TEXT as u64 + 1024;

/// Shows that the right program has started. After an upgrade, its file may hold another version.
pub fn greeting() -> String {
    format!("lectern-text {}\n", lectern_text::VERSION)
}

pub fn after_greeting(output: &[u8]) -> Option<&[u8]> {
    output.strip_prefix(greeting().as_bytes())
}

pub fn encode(outcome: Result<String, Unsendable>) -> String {
    match outcome {
        Ok(text) => format!("text\n{text}"),
        Err(why) => format!("{}\n", why.name().unwrap_or_default()),
    }
}

pub fn decode(reply: &[u8]) -> Option<Result<String, Unsendable>> {
    match str::from_utf8(reply).ok()?.split_once('\n')? {
        ("text", text) => Some(Ok(text.to_owned())),
        (name, _) => Unsendable::named(name).map(Err),
    }
}
