//! The text of a document that has pages, slides or cells.

use lectern_types::{Division, one_line};

use crate::encoding::with_line_feeds;

pub struct Parts {
    division: Division,
    count: usize,
    pub text: String,
}

impl Parts {
    pub fn new(division: Division) -> Self {
        Self { division, count: 0, text: String::new() }
    }

    pub fn push(&mut self, remark: Option<&str>, body: &str) {
        if self.count > 0 {
            self.text.push('\n');
        }
        self.count += 1;
        self.text += &self.division.heading(self.count, remark);
        for line in printable(body).trim_end().trim_start_matches('\n').lines() {
            // A line that passed for a heading would shift the numbers of all that follow.
            if self.division.number(line).is_some() {
                self.text.push(' ');
            }
            self.text += line;
            self.text.push('\n');
        }
    }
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
