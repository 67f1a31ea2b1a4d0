//! Finds a list's phrases in folded text, word by word. As regular expressions, the lists took longer to compile than a
//! course takes to read.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::words::Folded;

/// In words: what `~` stands for at most.
const LONGEST_GAP: usize = 4;
const GROUPS: usize = 256;

pub struct Phrases {
    /// The longest first. Of two that begin at one word, the earlier is found.
    all: Vec<Vec<Step>>,
    /// By the [`group`] of a word, the phrases that may begin with it.
    by_opening: Vec<Vec<usize>>,
}

enum Step {
    Gap,
    /// A choice has several words if it is written with a hyphen.
    OneOf(Vec<Vec<Word>>),
}

enum Word {
    Number,
    /// With any letters between its parts.
    Parts(Vec<String>),
}

impl Phrases {
    pub fn new(written: Vec<&str>) -> Self {
        let longest_first = written.into_iter().sorted_by_key(|phrase| Reverse(phrase.len()));
        let all: Vec<Vec<Step>> = longest_first.map(|phrase| phrase.split(' ').map(Step::of).collect()).collect();
        let mut by_opening = vec![Vec::new(); GROUPS];
        for (number, steps) in all.iter().enumerate() {
            for group in steps[0].groups().unwrap_or_else(|| (0..GROUPS).collect()) {
                by_opening[group].push(number);
            }
        }
        Self { all, by_opening }
    }

    /// The bytes of the first phrase in the text, with the space on each side.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        let mut spaces = text.bytes().positions(|byte| byte == b' ');
        spaces.find_map(|at| Some(at..text.len() - self.after(&text[at + 1..], |_| true)?.len()))
    }

    /// Whether the text is one phrase, apart from numbers around it.
    pub fn make_up(&self, text: &str) -> bool {
        let after_number = |rest| first_word(rest).filter(|(word, _)| Word::Number.fits(word)).map(|(_, rest)| rest);
        let last_numbers = text.len() - text.trim_end_matches(|it: char| it == ' ' || it.is_ascii_digit()).len();
        let mut starts = std::iter::successors(text.get(1..), |&rest| after_number(rest));
        starts.any(|start| self.after(start, |rest| rest.len() < last_numbers).is_some())
    }

    /// What follows the first phrase that the words begin with, if `may_follow` allows that.
    fn after<'a>(&self, words: &'a str, may_follow: impl Fn(&str) -> bool) -> Option<&'a str> {
        let candidates = &self.by_opening[group(*words.as_bytes().first_chunk()?)];
        candidates.iter().find_map(|&number| follow(&self.all[number], words, &may_follow))
    }
}

/// Each of `words` has a space after it. A gap is as long as it can be.
fn follow<'a>(steps: &[Step], words: &'a str, may_follow: &impl Fn(&str) -> bool) -> Option<&'a str> {
    let Some((step, later)) = steps.split_first() else { return may_follow(words).then_some(words) };
    match step {
        Step::Gap => after_gap(LONGEST_GAP, words, &|rest| follow(later, rest, may_follow)),
        Step::OneOf(choices) => choices.iter().find_map(|choice| {
            follow(later, choice.iter().try_fold(words, |rest, word| word.strip(rest))?, may_follow)
        }),
    }
}

fn after_gap<'a>(most: usize, words: &'a str, then: &impl Fn(&'a str) -> Option<&'a str>) -> Option<&'a str> {
    let skipped = first_word(words).filter(|(word, _)| most > 0 && word.is_ascii());
    skipped.and_then(|(_, rest)| after_gap(most - 1, rest, then)).or_else(|| then(words))
}

fn first_word(words: &str) -> Option<(&str, &str)> {
    let end = words.bytes().position(|byte| byte == b' ')?;
    Some((&words[..end], &words[end + 1..]))
}

/// From a word's first two bytes, of which the second may be the space after it.
fn group([first, second]: [u8; 2]) -> usize {
    (usize::from(first) * 27 + usize::from(second)) % GROUPS
}

impl Step {
    fn of(written: &str) -> Self {
        let choice = |choice: &str| {
            let folded = choice.split('*').map(|part| Folded::of(part).words().join(" ")).join("*");
            let word = |word: &str| Word::Parts(word.split('*').map(str::to_owned).collect());
            if choice == "#" { vec![Word::Number] } else { folded.split(' ').map(word).collect() }
        };
        if written == "~" { Self::Gap } else { Self::OneOf(written.split('/').map(choice).collect()) }
    }

    /// Those of the words that it may begin with. `None` if its first two bytes are open.
    fn groups(&self) -> Option<Vec<usize>> {
        let Self::OneOf(choices) = self else { return None };
        let opening = |choice: &Vec<Word>| match &choice[0] {
            Word::Parts(parts) if parts.len() == 1 => format!("{} ", parts[0]).as_bytes().first_chunk().copied(),
            Word::Parts(parts) => parts[0].as_bytes().first_chunk().copied(),
            Word::Number => None,
        };
        let groups: Option<Vec<usize>> = choices.iter().map(|choice| opening(choice).map(group)).collect();
        Some(groups?.into_iter().unique().collect())
    }
}

impl Word {
    /// What follows it, if the words begin with it.
    fn strip<'a>(&self, words: &'a str) -> Option<&'a str> {
        if matches!(self, Self::Parts(parts) if !words.starts_with(&parts[0])) {
            return None;
        }
        first_word(words).filter(|(word, _)| self.fits(word)).map(|(_, rest)| rest)
    }

    fn fits(&self, word: &str) -> bool {
        let Self::Parts(parts) = self else { return word.bytes().all(|byte| byte.is_ascii_digit()) };
        let [first, inner @ .., last] = &parts[..] else { return word == parts[0] };
        let is_letters = |gap: &str| gap.bytes().all(|byte| byte.is_ascii_lowercase());
        let middle = word.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
        let rest = middle.and_then(|middle| {
            inner.iter().try_fold(middle, |rest, part| Some(rest.split_once(part).filter(|it| is_letters(it.0))?.1))
        });
        rest.is_some_and(is_letters)
    }
}
