//! Rewrites Pandoc's tables as pipe tables, with every row on its own line.

use super::Line;

const MOST_COLUMNS: usize = 24;

pub(super) fn rewrite(lines: &mut [Line]) {
    let mut at = 0;
    while at < lines.len() {
        at = grid_table(lines, at).or_else(|| simple_table(lines, at)).unwrap_or(at + 1);
    }
}

fn text(line: &Line) -> &str {
    line.as_deref().unwrap_or_default()
}

fn row(cells: &[String]) -> Line {
    Some(format!("| {} |", cells.join(" | ")))
}

fn rule(columns: usize) -> Line {
    Some("|-".repeat(columns) + "|")
}

fn is_fence(line: &str) -> bool {
    line.contains("```") || line.contains("~~~")
}

/// Columns aligned above and below `---- ----`. Gives the line after them.
fn simple_table(lines: &mut [Line], header: usize) -> Option<usize> {
    let dashes = lines.get(header + 1).map(text).filter(|line| line.bytes().all(|byte| matches!(byte, b'-' | b' ')))?;
    let starts: Vec<usize> = dashes.match_indices(" --").map(|(at, _)| at + 1).collect();
    let starts = &starts[usize::from(dashes.starts_with(' ')).min(starts.len())..];
    let is_row = |line: &Line| text(line).contains(char::is_alphanumeric) && !is_fence(text(line));
    if !(1..MOST_COLUMNS).contains(&starts.len()) || !is_row(&lines[header]) {
        return None;
    }
    let end = header + 2 + lines[header + 2..].iter().take_while(|line| is_row(line)).count();
    for (number, line) in lines[header..end].iter_mut().enumerate() {
        let mut cells = vec![String::new(); starts.len() + 1];
        for (at, letter) in text(line).chars().enumerate() {
            cells[starts.partition_point(|&start| start <= at)].push(letter);
        }
        // Only the header needs its empty cells spelled out.
        cells.retain(|cell| number == 0 || !cell.is_empty());
        *line = row(&cells);
    }
    lines[header + 1] = rule(starts.len() + 1);
    Some(end)
}

/// A table drawn with `+---+`, whose rows may take several lines. Gives the line after it.
fn grid_table(lines: &mut [Line], top: usize) -> Option<usize> {
    let is_border = |line: &str| line.starts_with('+') && line.trim_end().ends_with('+') && line.contains(['-', '=']);
    if !is_border(text(&lines[top])) || !text(lines.get(top + 1)?).starts_with('|') {
        return None;
    }
    let end = top + lines[top..].iter().map(text).take_while(|line| is_border(line) || line.starts_with('|')).count();
    let mut cells = Vec::<String>::new();
    let mut first = top;
    for at in top..end {
        let line = lines[at].take().unwrap_or_default();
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
