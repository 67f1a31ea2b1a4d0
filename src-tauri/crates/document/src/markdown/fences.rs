//! Where Markdown's fenced code lies, for the steps that come before the parser.

use std::ops::Range;

use regex::regex;

/// The bytes of each closed fence, in order.
pub(crate) fn find(text: &str) -> Vec<Range<usize>> {
    let mut fences = Vec::new();
    let mut open: Option<(usize, &str)> = None;
    for found in regex!(r"(?m)^[ \t>]*(?:[-*+] +|[0-9]+[.)] +)?(```+|~~~+)([^`~\n]*)$").captures_iter(text) {
        let (whole, Some(mark)) = (found.get_match(), found.get(1)) else { continue };
        match open {
            None => open = Some((whole.start(), mark.as_str())),
            Some((start, opening)) if mark.as_str().starts_with(opening) && found[2].trim().is_empty() => {
                fences.push(start..whole.end());
                open = None;
            }
            Some(_) => {}
        }
    }
    fences
}

/// Without the white space after a fence. With a tab there, the parser would not close it.
pub(super) fn trimmed(line: &str) -> &str {
    Some(line.trim_end()).filter(|line| line.ends_with("```") || line.ends_with("~~~")).unwrap_or(line)
}
