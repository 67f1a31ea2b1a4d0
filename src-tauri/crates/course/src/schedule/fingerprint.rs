//! A MinHash of the words of a handout or a lecture, to compare it with another once its text is no longer stored.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Statement;
use crate::documents::words::Folded;

const SAMPLE: usize = 32;
/// The overlap from which two texts are versions of one.
const ONE_TEXT: f64 = 0.6;
/// With fewer words in both samples, one text may hold those of another by chance.
const FEWEST_COMPARED: usize = 8;

/// The lowest hashes of its words, so that two texts sample the same ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(BTreeSet<u32>);

impl Fingerprint {
    /// Headings and the lines that state `dates` are left out, since titles and dates are compared as such.
    pub fn of(text: &str, dates: &[Statement]) -> Self {
        let dated: BTreeSet<usize> = dates.iter().map(|date| date.line).collect();
        let mut hashes = BTreeSet::new();
        for (_, line) in (1..).zip(text.lines()).filter(|(at, line)| !dated.contains(at) && !line.starts_with('#')) {
            for hash in Folded::of(line).words().map(hash) {
                let is_low = hashes.len() < SAMPLE || hashes.last().is_some_and(|&last| hash < last);
                if is_low && hashes.insert(hash) && hashes.len() > SAMPLE {
                    hashes.pop_last();
                }
            }
        }
        Self(hashes)
    }

    pub(crate) fn sample(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied()
    }

    pub(crate) fn is_of_one_text_with(&self, other: &Self) -> bool {
        self.is_of_a_full_text() && self.overlap(other).is_some_and(|overlap| overlap >= ONE_TEXT)
    }

    /// Whether most of its words were taken out of a text that `was` one way and now `is` another.
    pub(crate) fn is_taken_from(&self, was: &Self, is: Option<&Self>) -> bool {
        // A longer text's sample ends at a lower hash, and says nothing of the words above that.
        let end = [Some(was), is].into_iter().flatten().filter(|it| it.0.len() == SAMPLE).filter_map(|it| it.0.last());
        let compared: Vec<&u32> = self.0.range(..=end.min().unwrap_or(&u32::MAX)).collect();
        let held = |text: &Self| compared.iter().filter(|&&hash| text.0.contains(hash)).count();
        let (had, has) = (held(was), is.map_or(0, held));
        compared.len() >= FEWEST_COMPARED && 4 * had >= 3 * compared.len() && 4 * has <= 3 * had
    }

    /// An estimate of the share of their words that both texts have. `None` if either has none.
    pub(super) fn overlap(&self, other: &Self) -> Option<f64> {
        let sample: Vec<&u32> = self.0.union(&other.0).take(SAMPLE).collect();
        let shared = sample.iter().filter(|&&hash| self.0.contains(hash) && other.0.contains(hash)).count();
        (!self.0.is_empty() && !other.0.is_empty()).then(|| shared as f64 / sample.len() as f64)
    }

    /// Whether it has more words than a page that only says "To be announced".
    pub(super) fn is_of_a_full_text(&self) -> bool {
        self.0.len() >= SAMPLE / 2
    }
}

/// FNV-1a. It is stored, so it must never change, as the standard library's hashes may.
fn hash(word: &str) -> u32 {
    word.bytes().chain([0; 2]).fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
