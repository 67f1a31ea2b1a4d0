//! The Markdown that Office files are written in.

use itertools::Itertools;
use lectern_types::one_line;

use crate::pipe_table::{self, LINE_BREAK};
use crate::symbols::{script_in_prose, struck};

/// Word's own limit on a table's columns, which also bounds a cell's span.
pub const MOST_COLUMNS: usize = 63;

pub enum OfficeBlock {
    Heading(usize, String),
    Paragraph(String),
    Item { depth: usize, label: String, text: String },
    Code(String),
    Table(Vec<Vec<String>>),
}

/// A stretch of a paragraph. Editors split text into runs anywhere, so like neighbours are joined before marking up.
pub struct Span {
    pub text: String,
    /// `^` or `_`.
    pub script: Option<char>,
    pub url: Option<String>,
    pub is_struck: bool,
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        Self { text, script: None, url: None, is_struck: false }
    }
}

pub fn inline(spans: &[Span]) -> String {
    let scripted = |same: &[Span]| {
        let text: String = same.iter().map(|span| span.text.as_str()).collect();
        same[0].script.map_or_else(|| text.clone(), |sign| script_in_prose(sign, &text))
    };
    let linked = |same: &[Span]| {
        let text: String = same.chunk_by(|a, b| a.script == b.script).map(scripted).collect();
        match &same[0].url {
            Some(url) if !url.contains(text.trim()) => format!("[{text}]({url})"),
            _ => text,
        }
    };
    let marked = |same: &[Span]| {
        let text: String = same.chunk_by(|a, b| a.url == b.url).map(linked).collect();
        if same[0].is_struck { struck(&text) } else { text }
    };
    spans.chunk_by(|a, b| a.is_struck == b.is_struck).map(marked).collect::<String>().trim_end().to_owned()
}

pub fn written(blocks: &[OfficeBlock]) -> String {
    use OfficeBlock::{Code, Item};
    let is_tight = |a: &_, b: &_| matches!((a, b), (&Item { .. }, &Item { .. }) | (&Code(_), &Code(_)));
    let group = |same: &[OfficeBlock]| {
        let text = same.iter().map(lines).join("\n");
        match same[0] {
            _ if text.trim().is_empty() => None,
            Code(_) => Some(format!("```\n{}\n```", text.trim_matches('\n'))),
            _ => Some(text),
        }
    };
    blocks.chunk_by(is_tight).filter_map(group).join("\n\n")
}

/// Blocks on one line, for a table's cell or a footnote.
pub fn in_one_line(blocks: &[OfficeBlock]) -> String {
    cell(&blocks.iter().map(lines).join("\n"))
}

/// Some lines on one.
pub fn cell(text: &str) -> String {
    text.lines().map(one_line).filter(|line| !line.is_empty()).join(LINE_BREAK)
}

fn lines(block: &OfficeBlock) -> String {
    match block {
        OfficeBlock::Heading(level, text) => format!("{} {}", "#".repeat((*level).clamp(1, 6)), one_line(text)),
        OfficeBlock::Paragraph(text) => text.lines().map(not_a_heading).join("\n"),
        OfficeBlock::Item { depth, label, text } => {
            let indent = "  ".repeat((*depth).min(8));
            format!("{indent}{label} {}", text.replace('\n', &format!("\n{indent}  ")))
        }
        OfficeBlock::Code(text) => text.clone(),
        OfficeBlock::Table(rows) => pipe_table::written(rows),
    }
}

fn not_a_heading(line: &str) -> String {
    let looks_like_one = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    format!("{}{line}", if looks_like_one { "\\" } else { "" })
}

pub fn is_code_font(font: &str) -> bool {
    ["Courier", "Consolas", "Menlo", "Monaco", "Lucida Console", " Mono", " Code"]
        .iter()
        .any(|name| font.contains(name))
}
