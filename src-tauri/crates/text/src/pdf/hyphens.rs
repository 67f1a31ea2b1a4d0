//! Words that were divided at the end of a line. The rest of the document tells `net-work` from `well-known`.

use std::collections::HashMap;

/// A hyphen before one of these stands for the shared half of two words: "pre- and post-order".
const CONJUNCTIONS: [&str; 9] = ["and", "or", "og", "eller", "och", "und", "oder", "bzw", "sowie"];

/// Stands for the end of a line within a table's cell, after a hyphen, until the word is joined.
pub const WRAP: char = '\u{b}';

/// How often a document has each word, in lower case.
pub struct Vocabulary(HashMap<String, usize>);

impl Vocabulary {
    pub fn of<'a>(pages: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = HashMap::new();
        let mut is_divided = false;
        for line in pages.flat_map(str::lines).flat_map(|line| line.split(WRAP)) {
            let words = line.split(|c| !is_in_word(c)).skip(usize::from(is_divided));
            for word in words.filter(|word| !word.is_empty() && !word.ends_with('-')) {
                *counts.entry(word.to_lowercase()).or_default() += 1;
            }
            is_divided = first_half(line).is_some();
        }
        Self(counts)
    }

    /// Moves the second half of each divided word up to its first.
    pub fn rejoin(&self, text: &str) -> String {
        let mut joined = String::with_capacity(text.len());
        for mut line in text.lines() {
            let above = joined.strip_suffix('\n').unwrap_or("");
            if let Some(joint) = first_half(above).and_then(|first| self.joint(first, second_half(line))) {
                joined.truncate(above.len() - 1);
                joined += joint;
                let (half, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
                joined += half;
                if !rest.is_empty() {
                    joined.push('\n');
                }
                line = rest;
            }
            self.push_unwrapped(line, &mut joined);
            joined.push('\n');
        }
        joined
    }

    fn push_unwrapped(&self, line: &str, joined: &mut String) {
        let mut pieces = line.split(WRAP);
        joined.extend(pieces.next());
        for piece in pieces {
            match first_half(joined).and_then(|first| self.joint(first, second_half(piece))) {
                Some(joint) => joined.replace_range(joined.len() - 1.., joint),
                None if piece.starts_with(char::is_alphabetic) => joined.push(' '),
                None => {}
            }
            *joined += piece;
        }
    }

    /// What stands between two halves of a word: a hyphen or nothing. `None` if they are not one word.
    fn joint(&self, first: &str, second: &str) -> Option<&'static str> {
        let count = |word: &str| self.0.get(&word.to_lowercase()).copied().unwrap_or(0);
        let (solid, hyphenated) = (count(&format!("{first}{second}")), count(&format!("{first}-{second}")));
        if second.is_empty() || (solid + hyphenated == 0 && CONJUNCTIONS.contains(&second)) {
            return None;
        }
        let is_word = |half: &str| half.chars().count() > 3 && count(half) > 0;
        let changes_case = first.ends_with(char::is_uppercase) != second.starts_with(char::is_uppercase);
        let keeps_hyphen = match solid + hyphenated {
            0 => changes_case || (is_word(first) && is_word(second)),
            _ => hyphenated > solid,
        };
        Some(if keeps_hyphen { "-" } else { "" })
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphabetic() || c == '-'
}

fn second_half(text: &str) -> &str {
    text.split(|c| !is_in_word(c)).next().unwrap_or("")
}

fn first_half(text: &str) -> Option<&str> {
    text.strip_suffix('-')?.rsplit(|c| !is_in_word(c)).next().filter(|half| half.ends_with(char::is_alphabetic))
}
