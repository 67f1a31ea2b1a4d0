//! The text of a document that has pages, slides, sheets or cells.

use lectern_types::{Division, one_line};

use crate::encoding::with_line_feeds;

/// Each part under its numbered heading. A part is a remark for that heading, and a body.
pub fn numbered(division: Division, parts: impl IntoIterator<Item = (Option<String>, String)>) -> String {
    let mut text = String::new();
    for (number, (remark, body)) in (1..).zip(parts) {
        if number > 1 {
            text.push('\n');
        }
        text += &division.heading(number, remark.as_deref());
        for line in printable(&body).trim_end().trim_start_matches('\n').lines() {
            // A line that passed for a heading would shift the numbers of all that follow.
            if division.number(line).is_some() {
                text.push(' ');
            }
            text += line;
            text.push('\n');
        }
    }
    text
}

/// With LF line ends, and no other control character than the tab.
pub fn printable(text: &str) -> String {
    let mut text = with_line_feeds(text.to_owned());
    text.retain(|c| (!c.is_control() || matches!(c, '\n' | '\t')) && c != '\u{feff}');
    text
}

/// What stands for something that is not text: `[Image]`, or `[Image: a red-black tree]`.
pub fn placeholder(kind: &str, description: &str) -> String {
    match one_line(description).as_str() {
        "" => format!("[{kind}]"),
        description => format!("[{kind}: {description}]"),
    }
}
