//! The syntax of one bracket of citations.

use std::ops::Range;

use super::hint::Hint;
use super::name::{bare_path, has_extension, looks_like_path};
use crate::alias::is_alias_char;

/// Each opening mark, and those that may close it. Models mix straight and curly ones.
const QUOTES: [(&str, &str); 5] = [("\"“”„", "\"”“"), ("'‘", "'’"), ("`", "`"), ("«", "»"), ("「", "」")];
pub(super) const OPENING: [char; 2] = ['[', '【'];
const CLOSING: [char; 2] = [']', '】'];
/// What may stand between a path and its quote.
const LEADING_TO_QUOTE: [char; 8] = [':', '：', ',', '-', '–', '—', ' ', '\n'];
/// In bytes.
const LONGEST_PATH: usize = 300;
const LONGEST_QUOTE: usize = 1500;
const LONGEST_HINT: usize = 40;
/// How deeply brackets may nest in a path, as in `app/[[...slug]]/page.tsx`.
const DEEPEST: usize = 4;
/// The most brackets and closing marks in one quote. Each is tried as the quote's end.
const MOST_MARKS: usize = 40;
/// How many more bytes must stream in before a doubtful end of a quote is accepted.
const LOOKAHEAD: usize = 60;

/// What one citation claims.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cited {
    pub path: String,
    pub quote: Option<String>,
    pub hint: Option<Hint>,
}

/// Why there is no bracket of citations at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Miss {
    Other,
    /// The text ends in what may yet become one.
    Unfinished,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket {
    /// Their byte ranges follow each other, and together cover the bracket.
    pub citations: Vec<(Range<usize>, Cited)>,
    /// Whether its form alone makes it a citation, whatever was sent.
    pub(super) certain: bool,
}

/// Reads the bracket whose content begins at `start`. `growing` says that more text may follow.
pub(super) fn bracket(text: &str, start: usize, growing: bool) -> Result<Bracket, Miss> {
    let mut parsed = Bracket { citations: Vec::new(), certain: false };
    let mut at = start;
    loop {
        let mut end = at + head_length(&text[at..])?;
        let head = &text[at..end];
        let closed;
        if text[end..].starts_with(|c| closers(c).is_some()) {
            let (path, hint) = Hint::split_off(head.trim_end_matches(LEADING_TO_QUOTE));
            let in_json = head.trim_start().starts_with(['"', '\'']);
            let path = bare_path(path);
            if path.is_empty() {
                return Err(Miss::Other);
            }
            parsed.certain |= looks_like_path(&path) && !in_json;
            closed = loop {
                let (quote, after_quote) = quote(&text[end..], growing).map_err(|miss| match miss {
                    Miss::Unfinished if !looks_like_path(&path) && path.contains(' ') => Miss::Other,
                    miss => miss,
                })?;
                end = text.len() - after_quote.rest.len();
                let cited =
                    Cited { path: path.clone(), quote: Some(quote.to_owned()), hint: after_quote.hint.or(hint) };
                parsed.citations.push((std::mem::replace(&mut at, end)..end, cited));
                if after_quote.next != Next::Quote {
                    break after_quote.next == Next::End;
                }
            };
        } else {
            let cited = unquoted(head).ok_or(Miss::Other)?;
            let in_folder = head.split_whitespace().next().is_some_and(|word| word.contains('/'));
            parsed.certain |= in_folder && has_extension(&cited.path) && !cited.path.contains(' ');
            closed = text[end..].starts_with(CLOSING);
            end += text[end..].chars().next().map_or(0, char::len_utf8);
            parsed.citations.push((std::mem::replace(&mut at, end)..end, cited));
        }
        if closed {
            return Ok(parsed);
        }
    }
}

fn closers(opening: char) -> Option<&'static str> {
    QUOTES.iter().find(|(marks, _)| marks.contains(opening)).map(|&(_, closers)| closers)
}

/// The length of a path and its hint: up to a quote, to the next path, or to the bracket's end.
fn head_length(text: &str) -> Result<usize, Miss> {
    // Paths such as `app/[id]/page.tsx` hold brackets, and a path may be in quotes of its own.
    let mut depth = 0;
    let mut in_path_quotes: Option<&str> = None;
    for (at, c) in text.char_indices() {
        let before = &text[..at];
        if at > LONGEST_PATH || depth > DEEPEST || (c == '\n' && !before.trim_end_matches(' ').ends_with(':')) {
            return Err(Miss::Other);
        }
        match (in_path_quotes, closers(c)) {
            (Some(closers), _) if closers.contains(c) => in_path_quotes = None,
            (Some(_), _) => {}
            (None, Some(closers)) if opens_path(before, c) => in_path_quotes = Some(closers),
            (None, Some(_)) if opens_quote(before, c) => return if depth == 0 { Ok(at) } else { Err(Miss::Other) },
            _ if OPENING.contains(&c) => depth += 1,
            _ if CLOSING.contains(&c) && depth > 0 => depth -= 1,
            _ if CLOSING.contains(&c) || (depth == 0 && c == ';') => return Ok(at),
            _ if c == ',' && has_extension(&bare_path(before)) && begins_with_path(&text[at + 1..]) => return Ok(at),
            _ => {}
        }
    }
    let prose = !text.contains('/') && text.split(' ').count() > 4 && !text.split([' ', ':']).any(has_extension);
    Err(if prose { Miss::Other } else { Miss::Unfinished })
}

fn opens_path(before: &str, mark: char) -> bool {
    let alias = before.trim_start().strip_prefix("@git:").and_then(|rest| rest.strip_suffix(':'));
    alias.is_some_and(|alias| alias.chars().all(is_alias_char))
        || before.ends_with('/')
        || before.trim().is_empty()
        || (mark == '`' && bare_path(&format!("{before}x")) == "x")
}

/// An apostrophe is part of a name unless punctuation leads up to it.
fn opens_quote(before: &str, mark: char) -> bool {
    !"'‘".contains(mark) || before.trim_end().ends_with(LEADING_TO_QUOTE)
}

fn begins_with_path(text: &str) -> bool {
    let name = text.split([':', ',', ';', ']', '#', '"', '“']).next().unwrap_or_default();
    has_extension(&bare_path(name))
}

/// `labs/a.py`, `a.py:41`, or `a.py: words in no quotes`.
fn unquoted(head: &str) -> Option<Cited> {
    let cited = |head, words: Option<&str>| {
        let (path, hint) = Hint::split_off(head);
        let path = Some(bare_path(path)).filter(|path| looks_like_path(path) && !head.contains("://"))?;
        Some(Cited { path, quote: words.map(|words| words.trim().to_owned()), hint })
    };
    let head = head.trim();
    let with_words = head.split_once(": ").filter(|(path, _)| Hint::parse(&head[path.len()..]).is_none());
    with_words.and_then(|(path, words)| cited(path, Some(words))).or_else(|| cited(head, None))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    End,
    /// Another quote from the same file.
    Quote,
    Path,
}

/// What follows a quote's closing mark.
#[derive(Clone, Copy)]
struct AfterQuote<'a> {
    hint: Option<Hint>,
    next: Next,
    rest: &'a str,
}

/// Reads the quote that `text` begins with. It may hold marks and brackets of its own, so of the places where it
/// could end, the first is taken that leaves them paired.
fn quote(text: &str, growing: bool) -> Result<(&str, AfterQuote<'_>), Miss> {
    let mut chars = text.chars();
    let closers = chars.next().and_then(closers).ok_or(Miss::Other)?;
    let body = chars.as_str();
    let mut doubtful: Vec<(&str, AfterQuote<'_>)> = Vec::new();
    let mut ran_out = true;
    let mut marks = 0;
    for (at, c) in body.char_indices() {
        let (words, rest) = (&body[..at], &body[at + c.len_utf8()..]);
        marks += usize::from(OPENING.contains(&c) || closers.contains(c));
        let next_citation = OPENING.contains(&c) && begins_citation(rest);
        if at > LONGEST_QUOTE || marks > MOST_MARKS || body[at..].starts_with("\n\n") || next_citation {
            ran_out = false;
            break;
        }
        if !closers.contains(c) || words.trim().is_empty() {
            continue;
        }
        let Some(after_quote) = after_quote(rest) else { continue };
        if marks_pair(words, closers) && (brackets_pair(words) || after_quote.next == Next::Path) {
            return Ok((words, after_quote));
        }
        doubtful.push((words, after_quote));
    }
    let best = doubtful.into_iter().min_by_key(|(words, _)| !marks_pair(words, closers));
    match best {
        Some((_, after_quote)) if growing && ran_out && after_quote.rest.len() < LOOKAHEAD => Err(Miss::Unfinished),
        Some(found) => Ok(found),
        None => Err(if ran_out { Miss::Unfinished } else { Miss::Other }),
    }
}

fn after_quote(text: &str) -> Option<AfterQuote<'_>> {
    let stop = text[..text.ceil_char_boundary(LONGEST_HINT + 1)].find(|c| CLOSING.contains(&c) || c == ';');
    let hinted = stop.and_then(|stop| Some((Some(Hint::parse(&text[..stop])?), &text[stop..])));
    let (hint, text) = hinted.unwrap_or((None, text));
    if let Some(rest) = text.trim_start_matches([' ', '.', ',', '…', '\\']).strip_prefix(CLOSING) {
        return Some(AfterQuote { hint, next: Next::End, rest });
    }
    let rest = text.trim_start_matches([' ', ',', ';', '|', '\n']);
    let rest = rest.strip_prefix("and ").unwrap_or(rest);
    if rest.len() == text.len() {
        None
    } else if begins_citation(rest) || (text.starts_with(';') && begins_with_path(rest)) {
        Some(AfterQuote { hint, next: Next::Path, rest })
    } else {
        rest.starts_with(|c| closers(c).is_some()).then_some(AfterQuote { hint, next: Next::Quote, rest })
    }
}

/// Whether a path and the start of a quote come next.
fn begins_citation(text: &str) -> bool {
    head_length(text).is_ok_and(|length| {
        let (head, rest) = text.split_at(length);
        let path = bare_path(Hint::split_off(head.trim_end_matches(LEADING_TO_QUOTE)).0);
        rest.starts_with(|c| closers(c).is_some()) && looks_like_path(&path) && !head.starts_with(['"', '\''])
    })
}

fn marks_pair(words: &str, marks: &str) -> bool {
    marks.contains('\'') || words.matches(|c| marks.contains(c)).count().is_multiple_of(2)
}

fn brackets_pair(words: &str) -> bool {
    [('[', ']'), ('(', ')')].iter().all(|&(open, close)| words.matches(open).count() <= words.matches(close).count())
}
