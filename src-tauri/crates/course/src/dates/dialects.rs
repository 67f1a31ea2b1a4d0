//! Rewrites what site generators add to Markdown as plain Markdown, with every line at its own number.

use std::collections::HashMap;

use regex::{Captures, regex};

use super::front_matter;
use super::visible::Visible;

/// A line that [`Visible`] takes out whole.
const NO_LINE: &str = "<!---->";
/// In bytes. A longer value is no date.
const LONGEST_VALUE: usize = 60;
const MOST_COLUMNS: usize = 24;
const NOTES: [&str; 9] =
    ["admonition", "attention", "caution", "danger", "hint", "important", "note", "tip", "warning"];

pub fn plain(source: &str) -> String {
    let filled = with_own_values(source);
    let mut lines: Vec<String> = filled.split('\n').map(str::to_owned).collect();
    // GitHub shows front matter as a table, so some pages open with it in a fence.
    if lines[0].trim_end() == "```yaml"
        && let Some(end) = lines.iter().position(|line| line.trim_end() == "```")
    {
        (lines[0], lines[end]) = ("---".to_owned(), "---".to_owned());
    }
    let mut at = 0;
    while at < lines.len() {
        at = grid_table(&mut lines, at)
            .or_else(|| simple_table(&mut lines, at))
            .or_else(|| note(&mut lines, at))
            .unwrap_or(at + 1);
    }
    lines.join("\n")
}

/// Fills in Jekyll's `{{ page.due }}`, Quarto's `{{< meta due >}}` and Hugo's `{{< param due >}}`.
fn with_own_values(source: &str) -> String {
    let placeholder = regex!(r#"\{\{(?:-? *page\.|[<%] *(?:meta|param) +"?)([\w-]+)(?:[ "|>%][^{}\n]*)?\}\}"#);
    if !placeholder.is_match(source) {
        return source.to_owned();
    }
    let visible = Visible::of(source);
    let fields = front_matter::split(&visible).0;
    let dates = fields.iter().filter(|field| field.parent.is_none() && field.value.len() <= LONGEST_VALUE);
    let values: HashMap<_, _> = dates.map(|field| (field.key, field.value)).collect();
    let value = |found: &Captures<'_>| values.get(&found[1]).copied().unwrap_or(&found[0]).to_owned();
    placeholder.replace_all(source, value).into_owned()
}

/// MyST fences a note like code. Gives the line after it.
fn note(lines: &mut [String], top: usize) -> Option<usize> {
    let (fence, rest) = lines[top].split_once('{').filter(|(fence, _)| fence.starts_with("```"))?;
    let (_, title) = rest.split_once('}').filter(|(kind, _)| NOTES.contains(kind))?;
    let end = top + 1 + lines[top + 1..].iter().take_while(|line| line.trim_end() != fence.trim_end()).count();
    lines[top] = title.to_owned();
    lines.get_mut(end).into_iter().for_each(String::clear);
    Some(end)
}

fn row(cells: &[String]) -> String {
    format!("| {} |", cells.join(" | "))
}

fn rule(columns: usize) -> String {
    "|-".repeat(columns) + "|"
}

/// Pandoc's table of columns aligned above and below `---- ----`. Gives the line after it.
fn simple_table(lines: &mut [String], header: usize) -> Option<usize> {
    let dashes = lines.get(header + 1).filter(|line| line.bytes().all(|byte| matches!(byte, b'-' | b' ')))?;
    let starts: Vec<usize> = dashes.match_indices(" --").map(|(at, _)| at + 1).collect();
    let starts = &starts[usize::from(dashes.starts_with(' ')).min(starts.len())..];
    if !(1..MOST_COLUMNS).contains(&starts.len()) || !lines[header].contains(char::is_alphabetic) {
        return None;
    }
    let is_row = |line: &&String| line.contains(char::is_alphanumeric) && !line.starts_with(":::");
    let end = header + 2 + lines[header + 2..].iter().take_while(is_row).count();
    for (number, line) in lines[header..end].iter_mut().enumerate() {
        let mut cells = vec![String::new(); starts.len() + 1];
        for (at, letter) in line.chars().enumerate() {
            cells[starts.partition_point(|&start| start <= at)].push(letter);
        }
        // Only the header needs its empty cells spelled out.
        cells.retain(|cell| number == 0 || !cell.is_empty());
        *line = row(&cells);
    }
    lines[header + 1] = rule(starts.len() + 1);
    Some(end)
}

/// Pandoc's table drawn with `+---+`, whose rows may take several lines. Gives the line after it.
fn grid_table(lines: &mut [String], top: usize) -> Option<usize> {
    let is_border = |line: &str| line.starts_with('+') && line.trim_end().ends_with('+') && line.contains(['-', '=']);
    if !is_border(&lines[top]) || !lines.get(top + 1)?.starts_with('|') {
        return None;
    }
    let end = top + lines[top..].iter().take_while(|line| is_border(line) || line.starts_with('|')).count();
    let mut cells = Vec::<String>::new();
    let mut first = top;
    for at in top..end {
        let line = std::mem::replace(&mut lines[at], NO_LINE.to_owned());
        if line.starts_with('|') {
            let texts = line.trim_end().trim_end_matches('|').split('|').skip(1).take(MOST_COLUMNS);
            for (column, text) in texts.map(str::trim).enumerate() {
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column].push_str(if text.is_empty() || text.starts_with("- ") { "<br>" } else { " " });
                cells[column].push_str(text);
            }
        }
        if is_border(&line) || at + 1 == end {
            if !cells.is_empty() {
                lines[first] = row(&cells);
            }
            if line.starts_with('+') && line.contains('=') {
                lines[at] = rule(cells.len());
            }
            cells.clear();
            first = at + 1;
        }
    }
    Some(end)
}
