//! The YAML or TOML that a page opens with.

use regex::{Captures, regex};

use super::{toml, yaml};
use crate::source::Source;
use crate::{Data, Value};

/// A page's front matter, and its body.
pub(crate) fn split(text: &str, first_line: usize) -> (Option<Data>, Source) {
    find(text, first_line).unwrap_or_else(|| (None, Source::new(text, first_line)))
}

fn find(text: &str, first_line: usize) -> Option<(Option<Data>, Source)> {
    let mut lines = text.split_inclusive('\n').zip(first_line..).scan(0, |end, (line, number)| {
        let start = std::mem::replace(end, *end + line.len());
        Some((line.trim_end(), start..*end, number))
    });
    let (opening, top, line) = lines.find(|(line, ..)| !line.is_empty())?;
    let closings: &[&str] = match opening {
        "---" => &["---", "..."],
        "+++" => &["+++"],
        // GitHub shows front matter as a table, so some pages open with it in a fence.
        "```yaml" => &["```"],
        _ => return None,
    };
    let (_, bottom, last) = lines.find(|(line, ..)| closings.contains(line))?;
    let inside = &text[top.end..bottom.start];
    let data = if opening == "+++" { toml::read_leniently(inside, line + 1) } else { lenient_yaml(inside, line + 1) };
    let data = Some(data).filter(|data| !data.entries().is_empty());
    // Otherwise it is prose between two rules.
    let is_empty = || inside.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('#'));
    (data.is_some() || is_empty()).then(|| (data, Source::new(&text[bottom.end..], last + 1)))
}

/// If the whole is not valid, each top-level key is read alone.
fn lenient_yaml(text: &str, first_line: usize) -> Data {
    if let Ok(Some(data)) = yaml::read(text, first_line) {
        return data;
    }
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut entries = Vec::new();
    let mut line = first_line;
    for entry in lines.chunk_by(|_, next| !next.starts_with(char::is_alphanumeric)) {
        let text = entry.concat();
        let attempts = [with_quoted_values(entry[0]), with_quoted_values(&text), text];
        let data = attempts.iter().rev().find_map(|text| yaml::read(text, line).ok().flatten());
        entries.extend(data.iter().flat_map(Data::entries).cloned());
        line += entry.len();
    }
    Data { line: first_line, value: Value::Map(entries) }
}

/// Mends the usual slips: tabs, and a value such as `Lab 1: Parsing` or `**Lab 1**` without its quotes.
fn with_quoted_values(text: &str) -> String {
    let quoted = |found: &Captures<'_>| {
        let value = found[2].split(" #").next().unwrap_or_default().trim().trim_matches(['"', '\'']);
        format!("{}'{}'", &found[1], value.replace('\'', "''"))
    };
    let entry = regex!(r"(?m)^([ -]*\w[\w -]*: +)([^\s|>#&].*)$");
    entry.replace_all(&text.replace('\t', "  "), quoted).into_owned()
}
