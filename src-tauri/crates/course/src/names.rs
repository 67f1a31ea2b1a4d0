//! What a piece of work is called. `hw03`, `Homework 3` and `homework/3.md` are one name.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::regex;
use serde::{Deserialize, Serialize};

use crate::documents::words::Folded;
use crate::paths::stem;

const DATA: &str = include_str!("../data/names.txt");
/// A larger number is a year, or a course's code.
const LARGEST_NUMBER: u32 = 99;

static WORK: LazyLock<List> = LazyLock::new(|| List::named("work"));
static STAGES: LazyLock<List> = LazyLock::new(|| List::named("stage"));
static HOMEWORK: LazyLock<List> = LazyLock::new(|| List::named("homework"));
static PRACTICE: LazyLock<List> = LazyLock::new(|| List::named("practice"));
static NO_WORK: LazyLock<List> = LazyLock::new(|| List::named("no-work"));
static FILLER: LazyLock<List> = LazyLock::new(|| List::named("filler"));
static ANY_EXAM: LazyLock<List> = LazyLock::new(|| List::named("exam"));
static STUDIES: LazyLock<List> = LazyLock::new(|| List::named("studies"));
static UNRELATED: LazyLock<List> = LazyLock::new(|| List::named("unrelated"));
static MATTERS: LazyLock<List> = LazyLock::new(|| List::named("matter"));

/// A kind of work and its number.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Name {
    pub kind: String,
    pub number: u32,
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.kind.replace(' ', "-"), self.number)
    }
}

/// A title, a path or a question as words, with every kind of work and every number in its usual spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wording(Vec<Word>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Word {
    /// By its usual name, or by the course's own code for it.
    Work(Cow<'static, str>),
    Number(u32),
    Other(String),
}

impl Wording {
    pub fn of(text: &str) -> Self {
        let folded = Folded::of(&text.replace('`', " "));
        let all: Vec<&str> = folded.words().collect();
        // Courses make up their own, such as the "WA" of `WA2`.
        let codes = LazyCell::new(|| {
            let found = regex!(r"(?-u:\b)([A-Z]{2,3})[0-9]{1,2}[a-z]?(?-u:\b)").captures_iter(text);
            found.map(|code| code[1].to_lowercase()).collect::<BTreeSet<_>>()
        });
        let is_code = |word: &str| word.len() <= 3 && codes.contains(word) && NO_WORK.at(&[word]).is_none();
        let mut words = Vec::new();
        let mut at = 0;
        while let Some(&word) = all.get(at) {
            let numbered = all.get(at + 1).is_some_and(|next| next.parse::<u32>().is_ok());
            let work = WORK.at(&all[at..]).filter(|&(_, length)| length > 1 || word.len() > 1 || (at == 0 && numbered));
            // The second word of "Assignment A07" only says the first again.
            let is_initial =
                numbered && word.len() == 1 && matches!(words.last(), Some(Word::Work(kind)) if kind.starts_with(word));
            match (work, word.parse()) {
                _ if is_initial && is_joined(text, word) => {}
                (Some((kind, _)), _) => words.push(Word::Work(kind.into())),
                _ if numbered && is_code(word) => words.push(Word::Work(word.to_owned().into())),
                (_, Ok(number)) => words.push(Word::Number(number)),
                _ if FILLER.at(&[word]).is_some() => {}
                _ => words.push(Word::Other(word.to_owned())),
            }
            at += work.map_or(1, |(_, length)| length);
        }
        Self(words)
    }

    /// Each folder and the file's name is a name of its own, so `src/a1/` counts as `A1` does.
    pub fn of_path(path: &str) -> Self {
        Self(stem(path).split('/').flat_map(|part| Self::of(part).0).collect())
    }

    /// The first kind of work that a number follows.
    pub fn name(&self) -> Option<Name> {
        self.names().next()
    }

    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.0.windows(2).filter_map(|pair| named(&pair[0], &pair[1]))
    }

    pub(crate) fn has_number(&self) -> bool {
        self.0.iter().any(|word| matches!(word, Word::Number(..=LARGEST_NUMBER)))
    }

    /// Also the second of "Assignments 1 and 2".
    pub fn names_listed(&self) -> Vec<Name> {
        let kinds = self.0.iter().enumerate().filter(|(_, word)| matches!(word, Word::Work(_)));
        kinds.flat_map(|(at, kind)| self.0[at + 1..].iter().map_while(move |number| named(kind, number))).collect()
    }

    /// The first kind of work that it names, with a number or without.
    pub fn kind(&self) -> Option<&str> {
        self.0.iter().find_map(|word| if let Word::Work(kind) = word { Some(kind.as_ref()) } else { None })
    }

    /// As in `3. Übungsblatt` or `03-lab`.
    pub fn name_with_number_first(&self) -> Option<Name> {
        named(self.0.get(1)?, self.0.first()?)
    }

    /// What tells this deadline from the others of the work that is called `name` and `title`.
    pub fn stage(&self, name: Option<&Name>, title: &Self) -> BTreeSet<String> {
        let own = self.0.windows(2).position(|pair| name.is_some() && named(&pair[0], &pair[1]).as_ref() == name);
        let is_name = |at: usize| own.is_some_and(|own| (own..own + 2).contains(&at));
        let subtitle = title.0.iter().filter(|word| !matches!(word, Word::Number(_)) || title.name().is_none());
        let subtitle: Vec<&Word> = subtitle.collect();
        // The number of a subject such as `P4` is no part's.
        let is_of_subject = |at: usize| {
            let pair = &self.0[at.saturating_sub(1)..=at];
            matches!(pair, [Word::Other(letter), _] if letter.len() == 1) && title.0.windows(2).any(|own| own == pair)
        };
        let rest = self.0.iter().enumerate();
        let rest = rest.filter(|&(at, word)| !is_name(at) && !subtitle.contains(&word) && !is_of_subject(at));
        let telling = rest.filter_map(|(_, word)| match word {
            Word::Number(number) => (*number <= LARGEST_NUMBER).then(|| number.to_string()),
            Word::Other(letter) if letter.chars().count() == 1 => Some(letter.clone()),
            Word::Other(word) => STAGES.at(&[word]).map(|(stage, _)| stage.to_owned()),
            Word::Work(word) => STAGES.at(&[word.as_ref()]).map(|(stage, _)| stage.to_owned()),
        });
        telling.collect()
    }

    pub(crate) fn words(&self) -> &[Word] {
        &self.0
    }

    /// The words that are neither a kind of work nor a number.
    pub(crate) fn topic(&self) -> BTreeSet<&Word> {
        self.0.iter().filter(|word| matches!(word, Word::Other(_))).collect()
    }

    /// Whether the longer topic holds most of the shorter, and the two do not name different work.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let (own, theirs) = (self.topic(), other.topic());
        let are_others = self.name().zip(other.name()).is_some_and(|(own, theirs)| own != theirs);
        2 * own.intersection(&theirs).count() > own.len().min(theirs.len()) && !are_others
    }

    /// Whether the longer topic holds all of the shorter.
    pub(crate) fn nests_with(&self, other: &Self) -> bool {
        let (own, theirs) = (self.topic(), other.topic());
        own.is_subset(&theirs) || theirs.is_subset(&own)
    }

    /// Whether it has words, and `other` holds them all.
    pub fn is_within(&self, other: &Self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|word| other.0.contains(word))
    }

    /// Without the words for kinds of work, unless that leaves none: `Raft lab` is `raft`.
    pub fn subject(&self) -> Self {
        let rest: Vec<Word> = self.0.iter().filter(|word| !matches!(word, Word::Work(_))).cloned().collect();
        if rest.iter().any(|word| matches!(word, Word::Other(_))) { Self(rest) } else { self.clone() }
    }

    /// What tells an exam from the course's others: nothing for `Final exam`, and `midterm` for `Midterm exam`.
    pub fn exam(&self) -> Self {
        let tells = |word: &&Word| !matches!(word, Word::Other(word) if ANY_EXAM.at(&[word]).is_some());
        Self(self.0.iter().filter(tells).cloned().collect())
    }

    /// Whether it only says what kind of work it is, as `Labs` does.
    pub fn is_generic(&self) -> bool {
        self.0.iter().all(|word| matches!(word, Word::Work(_)))
    }

    /// Such as `final-report`.
    pub fn slug(&self) -> String {
        let mut spelled = self.0.iter().map(|word| match word {
            Word::Work(kind) => kind.replace(' ', "-"),
            Word::Number(number) => number.to_string(),
            Word::Other(word) => word.clone(),
        });
        spelled.join("-")
    }
}

/// Whether staff may call one piece of work by both kinds, as a syllabus says "homework" of problem sets.
pub(crate) fn is_of_family(kind: &str, other: &str) -> bool {
    kind == other || [kind, other].iter().all(|kind| HOMEWORK.holds(kind))
}

/// Whether work of this kind may be mere practice, which is never handed in.
pub(crate) fn may_be_practice(kind: &str) -> bool {
    PRACTICE.holds(kind)
}

/// Whether a question is about deadlines, exams or the student's progress.
pub fn is_about_studies(question: &str) -> bool {
    holds_any(question, &[&STUDIES])
}

/// Like [`is_about_studies`], but handing in and grading count too. For a question that is known to be about a course.
pub fn is_course_matter(question: &str) -> bool {
    holds_any(question, &[&STUDIES, &MATTERS])
}

fn holds_any(question: &str, lists: &[&List]) -> bool {
    let folded = Folded::of(&without_code(question));
    let words: Vec<&str> = folded.words().collect();
    let begins = |rest: &[&str]| lists.iter().any(|list| list.at(rest).is_some()) && UNRELATED.at(rest).is_none();
    (0..words.len()).any(|at| begins(&words[at..]))
}

/// A program's `due_date` says nothing of the student's own.
fn without_code(question: &str) -> String {
    let pieces: Vec<&str> = question.split('`').collect();
    // A last backtick that nothing closes was meant as an apostrophe.
    let outside = pieces.iter().enumerate().filter(|(at, _)| at % 2 == 0 || at + 1 == pieces.len());
    let is_statement = |line: &&str| line.trim_end().ends_with([';', '{', '}']) || line.contains(" = ");
    let is_name = |word: &&str| word.trim_matches(|it: char| !it.is_alphanumeric()).contains(['_', '.', '(', '=']);
    let prose = outside.flat_map(|(_, piece)| piece.lines()).filter(|line| !is_statement(line));
    prose.flat_map(str::split_whitespace).filter(|word| !is_name(word)).join(" ")
}

/// The `b` of `Lab 4b` or `lab4b.md`.
pub(crate) fn letter(text: &str) -> Option<char> {
    let mut rest = text[text.find(|it: char| it.is_ascii_digit())?..].chars().skip_while(char::is_ascii_digit);
    let letter = rest.next().filter(char::is_ascii_alphabetic)?;
    rest.next().is_none_or(|next| !next.is_alphanumeric()).then(|| letter.to_ascii_lowercase())
}

/// Whether the text has this letter with a number right behind it, as `A07` has and `A 7` has not.
fn is_joined(text: &str, letter: &str) -> bool {
    regex!(r"(?-u:\b)([A-Za-z])[0-9]").captures_iter(text).any(|code| code[1].eq_ignore_ascii_case(letter))
}

fn named(kind: &Word, number: &Word) -> Option<Name> {
    match (kind, number) {
        (Word::Work(kind), &Word::Number(number @ ..=LARGEST_NUMBER)) => Some(Name { kind: kind.to_string(), number }),
        _ => None,
    }
}

/// Phrases, the longest first, each with the first phrase of its line.
struct List(Vec<(Vec<Pattern>, String)>);

/// A word of a phrase, which the data file writes as `word`, `word*` or `*word`.
enum Pattern {
    Exact(String),
    Prefix(String),
    Suffix(String),
}

impl List {
    fn named(name: &str) -> Self {
        let fold = |text: &str| Folded::of(text).words().join(" ");
        let pattern = |word: &str| match word.find('*') {
            None => Pattern::Exact(fold(word)),
            Some(0) => Pattern::Suffix(fold(word)),
            Some(_) => Pattern::Prefix(fold(word)),
        };
        let mut phrases = Vec::new();
        for line in DATA.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(": ")) {
            let usual = fold(line.split(',').next().unwrap_or(line));
            let words = |phrase: &str| phrase.split_whitespace().map(pattern).collect::<Vec<_>>();
            phrases.extend(line.split(',').map(|phrase| (words(phrase), usual.clone())));
        }
        phrases.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        Self(phrases)
    }

    fn holds(&self, phrase: &str) -> bool {
        self.at(&phrase.split(' ').collect::<Vec<_>>()).is_some()
    }

    /// The usual spelling of the phrase that the words begin with, and how many of them it takes.
    fn at(&self, words: &[&str]) -> Option<(&str, usize)> {
        let fits = |(pattern, word): (&Pattern, &&str)| match pattern {
            Pattern::Exact(letters) => word == letters,
            Pattern::Prefix(letters) => word.starts_with(letters),
            Pattern::Suffix(letters) => word.ends_with(letters),
        };
        let found = self.0.iter().find(|(phrase, _)| phrase.len() <= words.len() && phrase.iter().zip(words).all(fits));
        found.map(|(phrase, usual)| (usual.as_str(), phrase.len()))
    }
}
