//! The text that a `#diff` mention sends for one file.

use std::time::Duration;

use similar::{Algorithm, TextDiff};

/// Ends such a mention, and the label of each of its blocks.
pub const DIFF: &str = "#diff";
/// Enough to see which function a change is in.
const CONTEXT: usize = 8;
/// After this, a diff is still correct but may not be minimal.
const TIMEOUT: Duration = Duration::from_millis(500);

/// A unified diff from the starter code, which a file of the student's own making lacks. `None` if nothing changed.
pub fn changes(starter: Option<&str>, now: &str) -> Option<String> {
    let before = starter.unwrap_or_default();
    (before != now).then(|| {
        let diff = TextDiff::configure().algorithm(Algorithm::Patience).timeout(TIMEOUT).diff_lines(before, now);
        let from = if starter.is_some() { "the starter code" } else { "nothing: the file is new" };
        diff.unified_diff().context_radius(CONTEXT).header(from, "the student's version").to_string()
    })
}
