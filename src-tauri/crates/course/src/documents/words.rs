//! Matches the word lists of `data/documents/`, whose notation `en.txt` explains.

use std::cmp::Reverse;
use std::sync::OnceLock;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::phrases::Phrases;

const LANGUAGES: [&str; 10] = [
    include_str!("../../data/documents/en.txt"),
    include_str!("../../data/documents/no.txt"),
    include_str!("../../data/documents/sv.txt"),
    include_str!("../../data/documents/da.txt"),
    include_str!("../../data/documents/de.txt"),
    include_str!("../../data/documents/fr.txt"),
    include_str!("../../data/documents/es.txt"),
    include_str!("../../data/documents/pt.txt"),
    include_str!("../../data/documents/nl.txt"),
    include_str!("../../data/documents/it.txt"),
];

/// Text as lower-case words without accents or inline code, each with a space on both sides: `Øving3` is ` oving 3 `.
#[derive(Clone, Debug)]
pub struct Folded(String);

impl Folded {
    pub fn of(text: &str) -> Self {
        let mut folded = String::with_capacity(text.len() + 2);
        folded.push(' ');
        let mut last = ' ';
        let mut add = |letter: char| {
            // The inside of a word, which is most of any text.
            if letter.is_ascii_lowercase() && last.is_ascii_lowercase() {
                return folded.push(letter);
            }
            let letter = if letter.is_alphanumeric() || letter == '%' { letter } else { ' ' };
            let continues = letter != ' ' && letter != '%' && last != '%' && letter.is_numeric() == last.is_numeric();
            if last != ' ' && !continues {
                folded.push(' ');
            }
            match letter {
                ' ' => {}
                'ø' => folded.push('o'),
                'æ' => folded.push_str("ae"),
                'œ' => folded.push_str("oe"),
                'ß' => folded.push_str("ss"),
                _ => folded.push(letter),
            }
            last = letter;
        };
        for prose in text.split('`').step_by(2) {
            // Decomposing is slow, and changes nothing in ASCII.
            for letter in prose.chars() {
                if letter.is_ascii() {
                    add(letter.to_ascii_lowercase());
                } else {
                    letter.nfkd().filter(|&it| !is_combining_mark(it)).flat_map(char::to_lowercase).for_each(&mut add);
                }
            }
            add(' ');
        }
        Self(folded)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    /// Whether a phrase of any of the lists occurs in it.
    pub fn has_any(&self, lists: &[&Words]) -> bool {
        lists.iter().any(|words| words.occur_in(self))
    }
}

/// One list, in all languages at once: courses mix them.
pub struct Words {
    name: &'static str,
    phrases: OnceLock<Phrases>,
}

impl Words {
    pub const fn named(name: &'static str) -> Self {
        Self { name, phrases: OnceLock::new() }
    }

    pub fn occur_in(&self, text: &Folded) -> bool {
        self.phrases().find(&text.0).is_some()
    }

    /// The words before the first phrase found, and those after it.
    pub fn around<'a>(&self, text: &'a Folded) -> Option<(&'a str, &'a str)> {
        let found = self.phrases().find(&text.0)?;
        Some((&text.0[..found.start], &text.0[found.end..]))
    }

    /// Whether the text begins with a phrase.
    pub fn begin(&self, text: &Folded) -> bool {
        self.around(text).is_some_and(|(before, _)| before.is_empty())
    }

    /// Whether the text is one phrase and no more, apart from numbers around it.
    pub fn make_up(&self, text: &Folded) -> bool {
        self.phrases().make_up(&text.0)
    }

    /// The list as a regular expression for text that is not folded.
    pub fn spelled(&self) -> String {
        let phrases = phrases(self.name).into_iter().map(regex::escape);
        let longest_first = phrases.sorted_by_key(|phrase| Reverse(phrase.len())).join("|");
        format!("(?:{})", longest_first.replace(' ', r"\s+").replace('\'', "['’]"))
    }

    fn phrases(&self) -> &Phrases {
        self.phrases.get_or_init(|| Phrases::new(phrases(self.name)))
    }
}

fn phrases(name: &str) -> Vec<&'static str> {
    let lines = LANGUAGES.iter().flat_map(|file| file.lines());
    let lists = lines.filter_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
    let phrases: Vec<_> = lists.flat_map(|list| list.split(',')).map(str::trim).collect();
    debug_assert!(!phrases.is_empty() && !phrases.contains(&""), "the list {name} is missing or has a gap");
    phrases
}
