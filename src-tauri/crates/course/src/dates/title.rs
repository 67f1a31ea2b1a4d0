//! What to call a deadline or an exam.

use super::passage::Passage;
use super::tokens::{Token, content, holds};
use super::words::Cue::*;

const MOST_WORDS: usize = 7;
const MOST_CHARACTERS: usize = 80;

/// The name in words such as "Lab 2 is due" or "Deadline for the report:".
pub fn in_words(passage: &Passage, tokens: &[Token]) -> Option<String> {
    let parts = tokens.split(|t| {
        let acts = t.any(&[Due, Submit, Finish, Verb, Release, Opens, Moved, Until]) && !t.has(Task);
        acts || ["(", ")", ",", "|", "\n"].contains(&t.text.as_str())
    });
    let parts: Vec<&[Token]> = parts.map(trim).filter(|part| content(part) > 0).collect();
    let short = |part: &&&[Token]| content(part) <= MOST_WORDS;
    let numbered = || {
        let at = tokens.windows(2).position(|pair| pair[0].any(&[Task, Exam]) && pair[1].small(0..=99).is_some())?;
        Some(&tokens[at..at + 2])
    };
    let named = parts.iter().filter(short).find(|part| holds(part, &[Task, Exam, ExamAlone])).copied();
    let proper = || parts.iter().filter(short).find(|part| part[0].capital).copied().filter(|_| content(tokens) <= 8);
    if let [kind @ [only], name] = parts[..]
        && only.has(Task)
        && name[0].capital
        && content(name) <= MOST_WORDS
        && tokens.iter().any(|t| t.is(":") && (only.bytes.end..name[0].bytes.start).contains(&t.bytes.start))
    {
        return Some(shorten(&format!("{}: {}", passage.quote(kind), passage.quote(name))));
    }
    let sentence = content(tokens) > 8;
    let name = if sentence { numbered().or(named) } else { named.or_else(numbered) };
    name.or_else(proper).map(|name| shorten(&passage.quote(name)))
}

/// Without the marks and small words at either end, or the time that follows.
fn trim(tokens: &[Token]) -> &[Token] {
    let code = |at: usize| tokens[at].word && tokens.get(at + 1).is_some_and(|t| t.number.is_some() && !t.spaced);
    let names = |at: &usize| tokens[*at].is_content() || code(*at);
    let Some(start) = (0..tokens.len()).find(names) else { return &[] };
    let last = (0..tokens.len()).rfind(names).unwrap_or(start);
    let number = last + 1 + usize::from(tokens.get(last + 1).is_some_and(|t| t.is("#") || (t.is("-") && !t.spaced)));
    let counted = tokens.get(number).is_some_and(|t| t.number.is_some() || (t.capital && t.text.len() == 1));
    let timed = super::clock::at(tokens, number).is_some();
    &tokens[start..if counted && !timed { number + 1 } else { last + 1 }]
}

/// A label, completed or replaced by the name of the section or document it stands in.
pub fn complete(label: Option<String>, section: &str, section_is_task: bool) -> String {
    let Some(label) = label else { return section.to_owned() };
    if label.contains(char::is_numeric) && !label.contains(' ') {
        return label;
    }
    let mut letters = label.chars();
    let label: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if !section_is_task || label.contains(char::is_numeric) {
        label
    } else if section.to_lowercase().contains(&label.to_lowercase()) {
        section.to_owned()
    } else {
        format!("{}: {label}", section.split(':').next().unwrap_or(section))
    }
}

/// A heading without the deadline that it may end in.
pub fn of_heading(passage: &Passage) -> String {
    let dated = passage.dates.first().map(|date| {
        let before = &passage.tokens[..date.tokens.start];
        trim(&before[..before.iter().position(|t| t.has(Due)).unwrap_or(before.len())])
    });
    shorten(&passage.quote(dated.unwrap_or(&passage.tokens)))
}

/// The file's name, or its folder's for an index page.
pub fn of_path(path: &str) -> String {
    let mut names = path.rsplit_once('.').map_or(path, |(stem, _)| stem).rsplit('/');
    let file = names.next().unwrap_or_default();
    let index = ["readme", "index", "_index"].contains(&file.to_lowercase().as_str());
    names.next().filter(|_| index).unwrap_or(file).replace(['_', '-'], " ").trim().to_owned()
}

pub fn shorten(title: &str) -> String {
    match title.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{}…", title[..cut].trim_end()),
        None => title.to_owned(),
    }
}
