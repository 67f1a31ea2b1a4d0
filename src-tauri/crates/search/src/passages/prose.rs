//! Headings, pages and paragraphs, in Markdown, LaTeX and similar formats.

use lectern_types::{Division, Format};

use super::{Line, PAGE, SECTION};

const PARAGRAPH: u8 = 3;
const ITEM: u8 = 2;

pub(super) fn lines(format: Format, texts: &[&str]) -> Vec<Line> {
    let mut lines = vec![Line::default(); texts.len()];
    let front_matter = match texts.first().map(|first| first.trim_end()) {
        Some("---") => texts.iter().skip(1).position(|line| line.trim_end() == "---").map_or(0, |at| at + 2),
        _ => 0,
    };
    let mut fenced = false;
    let mut code_cell = false;
    for (at, text) in texts.iter().enumerate() {
        let before = texts[..at].last().map_or("", |line| line.trim());
        let text = text.trim_end();
        let line = &mut lines[at];
        if let Some(division) = format.division().filter(|division| division.number(text).is_some()) {
            fenced = false;
            code_cell = division == Division::Cell && !text.contains("markdown");
            (line.gap, line.closes) = if division == Division::Cell { (SECTION, None) } else { (PAGE, Some(0)) };
            continue;
        }
        if format.division().is_some_and(|division| division.number(before).is_some()) && format != Format::Notebook {
            // A page or a slide opens with its title.
            *line = Line { gap: 0, title: Some(1), closes: Some(1) };
            continue;
        }
        let depth = match at < front_matter {
            true => text.starts_with("title:").then_some(0),
            false if fenced || code_cell || format == Format::Pdf => None,
            false => heading(text, before, texts.get(at + 1).unwrap_or(&"")),
        };
        let gap = match depth {
            Some(1..) => SECTION,
            _ if text.is_empty() => 0,
            _ if before.is_empty() && !fenced => PARAGRAPH,
            _ if before.is_empty() || text.starts_with(['-', '*', '|']) || before.ends_with('.') => ITEM,
            _ => 1,
        };
        *line = Line { gap, title: depth, closes: depth };
        fenced ^=
            ["```", "~~~"].iter().any(|fence| text.trim_start().starts_with(fence) && text.matches(fence).count() < 2);
    }
    lines
}

fn heading(line: &str, before: &str, after: &str) -> Option<usize> {
    let marked = |mark| {
        let depth = line.len() - line.trim_start_matches(mark).len();
        ((1..=6).contains(&depth) && line[depth..].starts_with(' ')).then_some(depth)
    };
    let latex = ["\\chapter", "\\section", "\\subsection", "\\subsubsection", "\\begin{frame}"];
    let underlined = |mark| after.trim_end().len() >= 3 && after.trim_end().chars().all(|c| c == mark);
    let alone = before.is_empty() && line.contains(char::is_alphanumeric);
    (marked('#').or_else(|| marked('=')))
        .or_else(|| latex.iter().position(|command| line.starts_with(command)).map(|depth| depth + 1))
        .or_else(|| ['=', '-', '~', '^'].into_iter().position(|mark| alone && underlined(mark)).map(|depth| depth + 1))
}
