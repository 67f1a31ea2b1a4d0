//! The paths that are worth scoring for what has been typed. Scoring all of a large repository's takes many frames.

use std::ops::Range;

use memchr::memchr;
use memchr::memmem::Finder;
use nucleo_matcher::chars::{normalize, to_lower_case};

use crate::Files;
use crate::names::composed;

/// With more matches than this, only the likeliest are scored.
const MOST: usize = 500;

/// Files and the folders above them, shortest first.
#[derive(Debug)]
pub(crate) struct Shortlist {
    paths: Vec<Listed>,
    /// Their simplified paths, end to end.
    text: String,
}

#[derive(Debug)]
struct Listed {
    /// It is the first `length` bytes of this file's path.
    file: usize,
    length: usize,
    path: Range<usize>,
    name_start: usize,
    in_path: Letters,
    in_name: Letters,
}

/// A bit set of the bytes in a text. A path that lacks one of the query's bits cannot match it.
#[derive(Clone, Copy, Debug)]
struct Letters(u64);

impl Letters {
    fn of(text: &str) -> Self {
        let bit = |byte: u8| if byte.is_ascii_lowercase() { byte - b'a' } else { 26 + byte % 38 };
        Self(text.bytes().fold(0, |bits, byte| bits | 1 << bit(byte)))
    }

    fn hold(self, wanted: Self) -> bool {
        self.0 & wanted.0 == wanted.0
    }
}

impl Shortlist {
    /// `chosen` is in path order.
    pub fn of(files: &Files, chosen: &[usize]) -> Self {
        let mut all: Vec<(usize, usize)> =
            files.with_owners(chosen.iter().copied()).map(|(file, path)| (path.len(), file)).collect();
        all.sort_unstable();
        let mut text = String::with_capacity(all.iter().map(|(length, _)| length).sum());
        let listed = |(length, file): (usize, usize)| {
            let start = text.len();
            simplify(&files.path(file)[..length], &mut text);
            let name_start = start + text[start..].rfind('/').map_or(0, |slash| slash + 1);
            let in_path = Letters::of(&text[start..]);
            let in_name = Letters::of(&text[name_start..]);
            Listed { file, length, path: start..text.len(), name_start, in_path, in_name }
        };
        Self { paths: all.into_iter().map(listed).collect(), text }
    }

    /// Every path that holds the query's letters in order. Of too many: those whose name begins with the query, holds
    /// it, or holds its letters, then those whose path holds it, then the rest, and the shortest of each.
    pub fn matching<'a>(&self, files: &'a Files, typed: &str) -> impl Iterator<Item = &'a str> {
        let mut query = String::new();
        simplify(typed, &mut query);
        let letters = Letters::of(&query);
        let query = query.as_bytes();
        let finder = Finder::new(query);
        let holds = |text: &[u8]| finder.find(text).is_some();
        let mut tiers: [Vec<&Listed>; 5] = Default::default();
        // A tier is open while it and the better ones hold fewer than are wanted.
        let mut open = tiers.len();
        for listed in self.paths.iter().filter(|listed| listed.in_path.hold(letters)) {
            let path = &self.text.as_bytes()[listed.path.clone()];
            let name = &self.text.as_bytes()[listed.name_start..listed.path.end];
            let tier = if listed.in_name.hold(letters) && holds_in_order(name, query) {
                usize::from(!name.starts_with(query)) + usize::from(!holds(name))
            } else if open > 4 && holds_in_order(path, query) {
                3 + usize::from(!holds(path))
            } else if open == 4 && holds(path) {
                3
            } else {
                continue;
            };
            tiers[tier].push(listed);
            while open > 0 && tiers[..open].iter().map(Vec::len).sum::<usize>() >= MOST {
                open -= 1;
            }
            if open == 0 {
                break;
            }
        }
        tiers.into_iter().flatten().take(MOST).map(|listed| &files.path(listed.file)[..listed.length])
    }
}

/// As the scorer sees a text: in lower case, and without accents.
fn simplify(text: &str, into: &mut String) {
    if text.is_ascii() {
        let start = into.len();
        into.push_str(text);
        into[start..].make_ascii_lowercase();
    } else {
        into.extend(composed(text).chars().map(|c| normalize(to_lower_case(normalize(c)))));
    }
}

fn holds_in_order(text: &[u8], query: &[u8]) -> bool {
    let after = |from: usize, &wanted: &u8| match text.get(from) {
        Some(&next) if next == wanted => Some(from + 1),
        _ => memchr(wanted, &text[from..]).map(|at| from + at + 1),
    };
    text.len() >= query.len() && query.iter().try_fold(0, after).is_some()
}
