//! The name of a piece of work, in a sentence, a heading, a cell or a path.

use std::ops::Range;

use lectern_types::clipped;
use regex::regex;

use super::clock;
use super::passage::Passage;
use super::tokens::{self, Token, content, holds, without_asides};
use super::words::Cue::*;
use crate::paths::{is_front_page, stem};

const MOST_WORDS: usize = 7;
const MOST_CHARACTERS: usize = 80;

/// The first of "Lab 2", "HW3" or "Project #1B". "Milestone 1" is only a part of some work.
pub fn numbered_work(tokens: &[Token]) -> Option<Range<usize>> {
    (0..tokens.len()).find_map(|at| {
        let word = Some(&tokens[at]).filter(|t| t.any(&[Task, Exam]) && !t.any(&[Part, Due]))?;
        let end = number_end(tokens, at + 1)?;
        let compound = at > 0 && tokens[at - 1].has(Task) && tokens[at - 1].text != word.text;
        Some(at - usize::from(compound)..end)
    })
}

pub fn is_numbered_work(name: &str) -> bool {
    numbered_work(&tokens::split(name)).is_some()
}

/// Where "2", "#2", "2b" or "2.1" ends, if one starts here.
fn number_end(tokens: &[Token], start: usize) -> Option<usize> {
    let tight = |at: usize| tokens.get(at).filter(|t| !t.spaced);
    let marked = tokens.get(start)?.is("#") || tight(start).is_some_and(|t| t.is("-") && !t.is_dash());
    let spelled = tokens[start].has(Number).then(|| 1 + usize::from(tight(start + 1).is_some_and(|t| t.is("."))));
    let at = start + spelled.unwrap_or(usize::from(marked));
    tokens.get(at)?.number.filter(|&number| number < 1000 && clock::at(tokens, at).is_none())?;
    let decimal = tight(at + 1).is_some_and(|t| t.is(".")) && tight(at + 2).is_some_and(|t| t.number.is_some());
    let letter = tight(at + 1).is_some_and(|t| t.word && t.text.len() == 1);
    Some(at + if decimal { 3 } else { 1 + usize::from(letter) })
}

/// The name in words such as "Lab 2 is due" or "Deadline for the report:".
pub fn in_words(passage: &Passage, tokens: &[Token]) -> Option<String> {
    let outside = without_asides(tokens);
    let tokens = if holds(&outside, &[Task, Exam, ExamAlone]) { &outside[..] } else { tokens };
    let subject = &tokens[..tokens.iter().rposition(|t| t.has(Due)).unwrap_or(tokens.len())];
    let quote = |part: &[Token]| shorten(&passage.quote(part));
    let parts = parts(if numbered_work(subject).is_some() { subject } else { tokens });
    let short = || parts.iter().filter(|part| content(part.name) <= MOST_WORDS);

    if let Some((part, work)) = parts.iter().rev().find_map(|part| Some((part.name, numbered_work(part.name)?))) {
        let in_prose = content(&part[..work.start]) > 1 || holds(&part[..work.start], &[Filler, From, Task]);
        let start = if in_prose || !part[0].capital { work.start } else { 0 };
        let end = if content(&part[work.end..]) <= MOST_WORDS { part.len() } else { work.end };
        let is_piece = |name: &&[Token]| holds(name, &[Part]) && !holds(name, &[Event]);
        let apart = short().map(|other| other.name).filter(|name| numbered_work(name).is_none());
        return Some(match apart.chain([trim(&part[..start])]).find(is_piece) {
            Some(piece) => within(&quote(&part[start..end]), &quote(noun(piece))),
            None => quote(&part[start..end]),
        });
    }
    if let [kind, name] = &parts[..]
        && matches!(kind.name, [only] if only.has(Task))
        && name.name[0].capital
        && content(name.name) <= MOST_WORDS
        && let gap = (kind.name[0].bytes.end..name.name[0].bytes.start)
        && tokens.iter().any(|t| t.is(":") && gap.contains(&t.bytes.start))
    {
        return Some(within(&quote(kind.name), &quote(name.name)));
    }
    let named = short().find(|part| holds(part.name, &[Task, Part, Exam, ExamAlone])).map(|part| noun(part.name));
    let proper = || short().find(|part| part.name[0].capital && part.stands_alone).filter(|_| content(tokens) <= 8);
    let number = || number_end(tokens, 0).filter(|_| tokens[0].is("#")).map(|end| &tokens[..end]);
    named.or_else(|| proper().map(|part| part.name)).or_else(number).map(quote)
}

/// The "Project 4" that a line opens with, whatever the course calls its work.
pub fn opening_work(passage: &Passage, line: &[Token]) -> Option<String> {
    let start = line.iter().position(|t| t.word)?;
    let is_work = line[start].capital && !line[start].any(&[Event, Week, Preparation]) && line[start].is_content();
    let end = number_end(line, start + 1).filter(|_| is_work)?;
    let whole = numbered_work(line).filter(|work| work.start <= start + 1).map_or(end, |work| work.end);
    Some(passage.quote(&line[start..whole]))
}

/// Words between a sentence's verbs and marks.
struct Phrase<'a> {
    name: &'a [Token],
    /// False where it only qualifies a verb, like the first word of "Latest hand-in" and "Answers must be sent".
    stands_alone: bool,
}

fn parts(tokens: &[Token]) -> Vec<Phrase<'_>> {
    let divides = |at: usize| {
        let token = &tokens[at];
        let next = tokens.get(at + 1);
        // "Open Source Project" is a name.
        let in_name = token.capital && next.is_some_and(|t| t.capital) && number_end(tokens, at + 2).is_none();
        // So is "Extension Proposal".
        let moves = token.has(Moved) && !(in_name && next.is_some_and(|t| t.any(&[Task, Part]) && !t.has(Due)));
        let acts = moves || token.any(&[Submit, Finish, Verb, Until]) || (token.any(&[Release, Opens]) && !in_name);
        token.any(&[Due, Undecided])
            || (acts && !token.has(Task))
            || token.is_dash()
            || ["(", ")", ",", "|", "\n"].contains(&token.text.as_str())
    };
    let mut found = Vec::new();
    let mut start = 0;
    for end in (0..tokens.len()).filter(|&at| divides(at)).chain([tokens.len()]) {
        let name = trim(&tokens[start..end]);
        let qualifies =
            tokens.get(end).is_some_and(|t| t.any(&[Submit, Verb])) && tokens[..end].last().is_some_and(|t| t.word);
        let has_word = name.iter().any(|t| t.word && !t.any(&[Quantity, Filler]));
        if has_word || matches!(name, [_, t] if t.number.is_some()) {
            found.push(Phrase { name, stands_alone: !qualifies || content(name) > 1 });
        }
        start = end + 1;
    }
    found
}

/// In running text, the word for the work and the one that qualifies it. A label loses the badge before it.
fn noun(part: &[Token]) -> &[Token] {
    let Some(at) = part.iter().position(|t| t.any(&[Task, Part, Exam])) else { return part };
    // "Midterm: The midterm" says it twice.
    let colon = part
        .iter()
        .position(|t| t.is(":"))
        .filter(|&colon| at < colon && part[colon..].iter().any(|t| t.text == part[at].text));
    let part = &part[..colon.unwrap_or(part.len())];
    match part {
        [badge, name, ..] if badge.is("exam") && name.capital && holds(&part[1..], &[Exam]) => &part[1..],
        [first, ..] if first.capital => part,
        _ => {
            let end = (at..part.len()).find(|&end| part[end].has(Filler) && !part[end].has(Of)).unwrap_or(part.len());
            trim(&part[at - usize::from(at > 0 && part[at - 1].is_content())..end])
        }
    }
}

/// Without the marks and small words at either end, or the time that follows.
fn trim(tokens: &[Token]) -> &[Token] {
    // "A1" and "In-class" begin with a small word.
    let joined = |at: usize| {
        let next = tokens.get(at + 1).filter(|t| tokens[at].word && !t.spaced);
        next.is_some_and(|t| t.number.is_some() || (t.is("-") && tokens.get(at + 2).is_some_and(Token::is_content)))
    };
    let names = |at: &usize| tokens[*at].is_content() || joined(*at);
    let Some(start) = (0..tokens.len()).find(names) else { return &[] };
    let after = (0..tokens.len()).rfind(names).unwrap_or(start) + 1;
    let lettered = tokens.get(after).is_some_and(|t| t.capital && t.text.len() == 1);
    &tokens[start..number_end(tokens, after).unwrap_or(after + usize::from(lettered))]
}

/// "Project 2: Proposal", of "Project 2: Raft" and "proposal".
pub fn within(work: &str, part: &str) -> String {
    let short = [":", " - ", " – ", " — "].iter().fold(work, |work, mark| work.split(mark).next().unwrap_or(work));
    let end = trim(&tokens::split(short)).last().map_or(short.len(), |last| last.bytes.end);
    let (work, part) = (&short[..end], capitalised(part));
    let says_work = part.strip_prefix(work).is_some_and(|rest| rest.starts_with(" -"));
    shorten(&if says_work { part } else { format!("{work}: {part}") })
}

/// The "Midterm" of "Midterm review".
pub fn before_aside(title: &str) -> &str {
    let tokens = tokens::split(title);
    let name = trim(tokens.split(|t| t.has(ExamAside)).next().unwrap_or_default());
    name.last()
        .filter(|_| holds(name, &[Exam]) && holds(&tokens, &[ExamAside]))
        .map_or(title, |last| &title[..last.bytes.end])
}

pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A heading or a cell without its numbering, and without the remark, points or deadline that it may end in.
pub fn of_heading(passage: &Passage) -> String {
    let tokens = &passage.tokens[..passage.dates.first().map_or(passage.tokens.len(), |date| date.tokens.start)];
    let tokens = match tokens {
        [letter, close, rest @ ..] if letter.text.len() == 1 && close.is(")") => rest,
        _ => tokens,
    };
    let Some(start) = tokens.iter().position(Token::is_content) else { return shorten(&passage.quote(trim(tokens))) };
    let ends = |&at: &usize| {
        let amount = matches!(&tokens[at + 1..], [number, unit, ..] if number.number.is_some() && unit.has(Quantity));
        tokens[at].is("(") || tokens[at].has(Due) || (tokens[at].is_dash() && amount)
    };
    match (start + 1..tokens.len()).find(ends) {
        None if tokens.len() == passage.tokens.len() && tokens[0].word => {
            shorten(passage.quote(tokens).trim_end_matches([':', ' ']))
        }
        end => shorten(&passage.quote(trim(&tokens[..end.unwrap_or(tokens.len())]))),
    }
}

/// The file's name, or its folder's for an index page. `lab3/task.md` needs both.
pub fn of_path(path: &str) -> String {
    let mut names = stem(path).rsplit('/');
    let file = names.next().unwrap_or_default();
    let name = match names.next() {
        Some(folder) if is_front_page(path) => folder.to_owned(),
        Some(folder) if file.chars().all(char::is_alphabetic) && folder.contains(char::is_numeric) => {
            format!("{folder} {file}")
        }
        _ => file.to_owned(),
    };
    name.replace(['_', '-'], " ").trim().to_owned()
}

/// The `WA3` of `assignments/WA3.pdf`, which is the course's own name for some work.
fn code_in_path(path: &str) -> Option<String> {
    let (folder, name) = stem(path).rsplit_once('/')?;
    (regex!("^[A-Z]{1,3}[0-9]{1,2}[a-z]?$").is_match(name) && holds(&tokens::split(folder), &[Task]))
        .then(|| name.to_owned())
}

/// The numbered work that a file, or else the nearest such folder, is named after.
pub fn work_in_path(path: &str) -> Option<String> {
    let named = path.rsplit('/').find_map(|name| {
        let name = name.replace(['_', '-'], " ");
        let tokens = tokens::split(&name);
        let work = &tokens[numbered_work(&tokens)?];
        Some(capitalised(&name[work.first()?.bytes.start..work.last()?.bytes.end]))
    });
    named.or_else(|| code_in_path(path))
}

pub fn shorten(title: &str) -> String {
    clipped(title, MOST_CHARACTERS)
}
