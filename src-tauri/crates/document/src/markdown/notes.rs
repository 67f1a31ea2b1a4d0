//! Rewrites the notes of MkDocs, MyST, Pandoc and GitHub as plain paragraphs: a title, if there is one, and a body.

use regex::regex;

use super::Line;

/// Kinds of note that say nothing of their subject.
const KINDS: [&str; 12] = [
    "admonition",
    "attention",
    "caution",
    "danger",
    "error",
    "hint",
    "important",
    "info",
    "note",
    "seealso",
    "tip",
    "warning",
];
/// How far MkDocs indents a note's body.
const INDENT: usize = 4;

pub(super) fn rewrite(lines: &mut [Line]) {
    // The indent of each open MkDocs note, and the fence of each open MyST note.
    let mut indents = Vec::new();
    let mut fences = Vec::new();
    let mut follows_opening = false;
    for line in lines.iter_mut().flatten() {
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        let width = indent + line[..indent].matches('\t').count() * (INDENT - 1);
        let bare = line.trim();
        if !bare.is_empty() {
            indents.truncate(indents.partition_point(|&outer| outer + INDENT <= width));
        }
        let margin = " ".repeat(width.saturating_sub(INDENT * indents.len()));
        let is_option = follows_opening && regex!(r"^:[a-z-]+:(?: |$)").is_match(bare);
        let title = if let Some(title) = mkdocs_title(bare) {
            indents.push(width);
            Some(title)
        } else if let Some((fence, title)) = myst_opening(bare) {
            fences.push(fence.to_owned());
            Some(title)
        } else if is_option || fences.pop_if(|fence| *fence == bare).is_some() {
            Some("")
        } else {
            colon_title(bare)
        };
        follows_opening = title.is_some();
        if let Some(title) = title {
            *line = format!("\n{margin}{title}\n");
        } else if bare.starts_with('>') && bare.contains("[!") {
            *line = margin + &regex!(r"\[![A-Za-z]+\][+-]?").replace(line.trim_start(), "");
        } else if !indents.is_empty() {
            *line = margin + line.trim_start();
        }
    }
}

/// Of `!!! warning "Title"`, or of a tab.
fn mkdocs_title(line: &str) -> Option<&str> {
    let tab = || line.strip_prefix("===").filter(|rest| rest.starts_with(" \""));
    let rest = line.strip_prefix("!!!").or_else(|| line.strip_prefix("???")).or_else(tab)?;
    let rest = rest.trim_start_matches(['+', ' ']);
    let quoted = regex!(r#"^[\w -]*"(.*)"$"#).captures(rest).and_then(|found| found.get(1));
    Some(quoted.map_or(if KINDS.contains(&rest) { "" } else { rest }, |title| title.as_str()))
}

/// The fence and title of a note that is fenced like code.
fn myst_opening(line: &str) -> Option<(&str, &str)> {
    let (fence, rest) = line.split_once('{').filter(|(fence, _)| fence.starts_with("```"))?;
    let (_, title) = rest.split_once('}').filter(|(kind, _)| KINDS.contains(kind))?;
    Some((fence.trim_end(), title.trim()))
}

/// Of `:::{note} Title`, `::: {.callout-note title="Title"}`, `::: tip Title` or `:::tip[Title]`.
fn colon_title(line: &str) -> Option<&str> {
    let rest = line.strip_prefix(":::")?.trim_matches([':', ' ']);
    let attribute = || rest.split_once("title=\"")?.1.split('"').next();
    let after_kind = || rest.split_once(if rest.starts_with('{') { &['}'][..] } else { &[' ', '['] }).map(|it| it.1);
    let title = attribute().or_else(after_kind).unwrap_or_default().trim();
    Some(if title.contains('[') { title } else { title.trim_end_matches(']') })
}
