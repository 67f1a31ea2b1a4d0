//! Adds Markdown headings and bullets to a PDF's text, and keeps its line numbers.

use itertools::Itertools;
use regex::regex;

/// In bytes. Pages with less text than this, on average, are slides.
const FULLEST_SLIDE: usize = 700;
/// How many lines at the top and bottom of a page may be a running header or footer.
const MARGIN: usize = 3;

/// `lines` are those of `text`, with the page markers blank.
pub fn mark_up(text: &str, lines: &mut [String]) {
    let mut pages: Vec<Vec<usize>> = Vec::new();
    for (at, line) in text.lines().enumerate().take(lines.len()) {
        match pages.last_mut() {
            _ if line.starts_with("[Page ") => pages.push(Vec::new()),
            Some(page) if !lines[at].trim().is_empty() => page.push(at),
            _ => {}
        }
    }
    clear_margins(&pages, lines);
    let is_deck = pages.len() >= 5 && text.len() / pages.len() < FULLEST_SLIDE;
    mark_lines(lines, !is_deck);
    for (number, page) in pages.iter().enumerate().filter(|_| is_deck) {
        let first = page.iter().copied().find(|&at| !lines[at].is_empty());
        if let Some(at) = first.filter(|&at| lines[at].len() < 80 && !lines[at].starts_with('-')) {
            lines[at] = format!("{} {}", if number == 0 { "#" } else { "##" }, lines[at]);
        }
    }
}

/// Blanks page numbers, and the lines that most pages begin or end with.
fn clear_margins(pages: &[Vec<usize>], lines: &mut [String]) {
    // A page number, or the date that a browser prints above a page.
    let page_label = regex!(r"^[0-9]{1,3}(?: ?/ ?[0-9]{1,3})?$|^[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}\t");
    let margins = pages.iter().flat_map(|page| {
        page.iter().enumerate().filter(|&(nth, _)| nth < MARGIN || nth + MARGIN >= page.len()).map(|(_, &at)| at)
    });
    let counts = margins.clone().counts_by(|at| lines[at].clone());
    for at in margins {
        let running = counts.get(&lines[at]).is_some_and(|&count| count >= 3 && count * 2 > pages.len());
        if running || page_label.is_match(&lines[at]) {
            lines[at].clear();
        }
    }
}

/// Bullets, and if `headings`, a heading for a short line between sentences.
fn mark_lines(lines: &mut [String], headings: bool) {
    let mut after_break = true;
    let mut is_first = true;
    for index in 0..lines.len() {
        let line = lines[index].trim();
        let next = lines.get(index + 1).map_or("", |next| next.trim());
        let is_heading = headings
            && after_break
            && line.chars().count() < 60
            && line.starts_with(char::is_alphanumeric)
            && !line.starts_with(char::is_lowercase)
            && line.ends_with(char::is_alphanumeric)
            && !next.starts_with(char::is_lowercase)
            && (is_first || !line.contains(": "));
        let bullet = line.strip_prefix(['•', '◦', '▪', '●', '○', '■', '▶', '➢', '–', '-']);
        after_break = is_heading || bullet.is_some() || line.is_empty() || line.ends_with(['.', '!', '?']);
        is_first &= line.is_empty();
        lines[index] = match bullet {
            Some(item) => format!("- {}", item.trim()),
            None if is_heading => format!("## {line}"),
            None => line.to_owned(),
        };
    }
}
