//! Splits plain text into words, numbers and marks, each with its meaning.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::words::{Cue, Cues, Meaning, WORDS, fold};

#[derive(Clone, Debug)]
pub struct Token {
    /// Folded; every dash is `-`.
    pub text: String,
    pub bytes: Range<usize>,
    pub word: bool,
    pub number: Option<i16>,
    pub capital: bool,
    pub all_capitals: bool,
    /// The letter of "A1", which is no article.
    code: bool,
    /// Whether a space comes before it.
    pub spaced: bool,
    pub meaning: Meaning,
}

impl Token {
    pub fn has(&self, cue: Cue) -> bool {
        self.meaning.cues.has(cue)
    }

    pub fn any(&self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_mark(&self) -> bool {
        !self.word && self.number.is_none()
    }

    /// Whether it is a dash between phrases, and not a hyphen.
    pub fn is_dash(&self) -> bool {
        self.is("-") && (self.spaced || self.bytes.len() > 1)
    }

    /// Its value, if it is a number of at most two digits in the range.
    pub fn small(&self, range: std::ops::RangeInclusive<i16>) -> Option<i8> {
        self.number.filter(|n| self.text.len() <= 2 && range.contains(n)).and_then(|n| i8::try_from(n).ok())
    }

    pub fn year(&self) -> Option<i16> {
        self.number.filter(|n| self.text.len() == 4 && (1990..2100).contains(n))
    }

    /// A word that says something of its own, unlike "on", "the" or "Friday".
    pub fn is_content(&self) -> bool {
        use Cue::*;
        let small = [Filler, Verb, Date, Ordinal, Until, To, And, BeforeHour, AfterHour, Am, Pm, Noon, Midnight];
        self.code || (self.word && self.meaning.weekday.or(self.meaning.month).is_none() && !self.any(&small))
    }
}

pub fn holds(tokens: &[Token], cues: &[Cue]) -> bool {
    tokens.iter().any(|token| token.any(cues))
}

pub fn content(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_content()).count()
}

pub fn without(tokens: &[Token], cues: &[Cue]) -> Vec<Token> {
    tokens.iter().filter(|token| !token.any(cues)).cloned().collect()
}

/// The tokens without what is in brackets. An unclosed bracket stays, and each closed one leaves its `)`.
pub fn without_asides(tokens: &[Token]) -> Vec<Token> {
    let mut kept = Vec::new();
    let mut open = Vec::new();
    for token in tokens {
        if token.is("(") {
            open.push(kept.len());
        } else if token.is(")") {
            kept.truncate(open.pop().unwrap_or(kept.len()));
        }
        kept.push(token.clone());
    }
    kept
}

pub fn split(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len().min(1 << 12) / 4);
    let mut chars = text.char_indices().peekable();
    let mut spaced = true;
    while let Some((start, first)) = chars.next() {
        if first.is_whitespace() && first != '\n' {
            spaced = true;
            continue;
        }
        let word = first.is_alphabetic();
        let digits = first.is_ascii_digit();
        let dash = matches!(first, '-' | '\u{2010}'..='\u{2015}');
        let continues = |c: char| {
            (word && (c.is_alphabetic() || is_combining_mark(c)))
                || (digits && c.is_ascii_digit())
                || (dash && c == '-')
        };
        while chars.next_if(|&(_, c)| continues(c)).is_some() {}
        let bytes = start..chars.peek().map_or(text.len(), |&(end, _)| end);
        let folded = if dash { "-".to_owned() } else { fold(&text[bytes.clone()]) };
        let meaning = if word { WORDS.meaning(&folded) } else { Meaning::default() };

        tokens.push(Token {
            number: digits.then(|| folded.parse().unwrap_or(i16::MAX)),
            meaning,
            capital: first.is_uppercase(),
            all_capitals: text[bytes.clone()].chars().all(char::is_uppercase),
            code: spaced && first.is_uppercase() && bytes.len() == 1 && text[bytes.end..].starts_with(char::is_numeric),
            text: folded,
            bytes,
            word,
            spaced,
        });
        spaced = first == '\n';
    }
    mark_phrases(&mut tokens);
    mark_before_numbers(&mut tokens);
    tokens
}

/// Some small words mean what they do only before a number: "no" denies nothing in "No. 3", and "do" and "so" are
/// weekdays only with a capital or in "do 5 nov".
fn mark_before_numbers(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let (token, rest) = tokens[at..].split_first_mut().expect("the place is in the list");
        let rest = if rest.first().is_some_and(|t| t.is(".")) { &rest[1..] } else { rest };
        let is_numbered = rest.first().is_some_and(|t| t.number.is_some());
        if token.has(Cue::Number) && is_numbered {
            token.meaning = Meaning { cues: Cues::of(&[Cue::Number, Cue::Filler]), ..Meaning::default() };
        }
        let is_dated = is_numbered && rest.get(1).is_some_and(|t| t.meaning.month.is_some());
        token.meaning.weekday = token.meaning.weekday.filter(|_| token.capital || token.text.len() > 2 || is_dated);
    }
}

/// The longest phrase overrides the meanings of its words, so that "due to" is not "due".
fn mark_phrases(tokens: &mut [Token]) {
    let mut at = 0;
    while at < tokens.len() {
        let mut end = at + 1;
        let mut cues = Cues::default();
        for (rest, meant) in WORDS.phrases(&tokens[at].text) {
            match phrase_end(tokens, at + 1, rest) {
                Some(longer) if longer > end => (end, cues) = (longer, *meant),
                Some(same) if same == end => cues.add(*meant),
                _ => {}
            }
        }
        if end > at + 1 {
            tokens[at..end].iter_mut().for_each(|token| token.meaning = Meaning { cues, ..Meaning::default() });
        }
        at = end;
    }
}

fn phrase_end(tokens: &[Token], mut at: usize, words: &[String]) -> Option<usize> {
    for word in words {
        let token = tokens.get(at)?;
        let joint = !token.spaced && ["-", ".", "'", "’", "_", "&"].contains(&token.text.as_str());
        at += usize::from(joint);
        tokens.get(at).filter(|token| token.is(word))?;
        at += 1;
    }
    Some(at)
}
