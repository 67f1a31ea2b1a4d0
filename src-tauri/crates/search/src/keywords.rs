//! The terms of one file's passages. They depend on its text and shape alone, so they can be stored by blob id.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::passages::{Shape, passages};
use crate::words::{Forms, Term, pair, without_addresses, words};

/// How many times a word counts in a heading or a definition, besides the once that every word does.
const IN_TITLE: usize = 2;
/// So many words' forms are remembered. A file of data may hold millions, each of them once.
const MOST_KNOWN: usize = 100_000;

/// A passage's first line, last line and number of words.
pub(crate) type Extent = [u32; 3];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keywords {
    pub(crate) passages: Vec<Extent>,
    /// Sorted. From the highest bits: 32 of a term, 24 of a passage that holds it, 8 of how often.
    postings: Vec<u64>,
}

impl Keywords {
    pub fn of(shape: Shape, text: &str) -> Self {
        let (mut all, mut known, mut terms) = (Self::default(), HashMap::new(), Vec::new());
        for (number, passage) in (0..1 << 24).zip(passages(shape, text)) {
            let titles = passage.titles.iter().cycle().take(IN_TITLE * passage.titles.len());
            let mut length = 0;
            for line in
                passage.text.lines().chain(passage.under.iter().chain(titles).copied()).flat_map(without_addresses)
            {
                let mut before: Option<Forms> = None;
                for word in words(line) {
                    if known.len() == MOST_KNOWN {
                        known.clear();
                    }
                    let forms = *known.entry(word.text).or_insert_with(|| Forms::of(word.text));
                    terms.push(forms.stem);
                    terms.extend(forms.root);
                    terms.extend(
                        before.filter(|it| it.pairs_with(forms, word.link)).map(|it| pair(it.stem, forms.stem)),
                    );
                    (before, length) = (Some(forms), length + 1);
                }
            }
            terms.sort_unstable();
            let posting = |same: &[Term]| u64::from(same[0]) << 32 | number << 8 | same.len().min(255) as u64;
            all.postings.extend(terms.chunk_by(Term::eq).map(posting));
            all.passages.push([passage.lines.first as u32, passage.lines.last as u32, length]);
            terms.clear();
        }
        all.postings.sort_unstable();
        all.postings.shrink_to_fit();
        all
    }

    /// Each of these terms that it has, with a passage that holds it and how often. Sorted.
    pub(crate) fn holding(&self, terms: RangeInclusive<Term>) -> impl Iterator<Item = (Term, u32, u8)> {
        let first = self.postings.partition_point(|posting| posting >> 32 < u64::from(*terms.start()));
        let all = self.postings[first..].iter().map(|&it| ((it >> 32) as Term, passage_of(it) as u32, it as u8));
        all.take_while(move |(term, ..)| terms.contains(term))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.passages.len() as u32].into_iter().chain(self.passages.iter().flatten().copied());
        numbers
            .flat_map(u32::to_le_bytes)
            .chain(self.postings.iter().flat_map(|posting| posting.to_le_bytes()))
            .collect()
    }

    /// Absent for bytes that [`Self::to_bytes`] did not write.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (count, rest) = bytes.split_first_chunk()?;
        let (passages, postings) = rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(12)?)?;
        let passages: Vec<_> =
            passages.as_chunks().0.as_chunks().0.iter().map(|it| it.map(u32::from_le_bytes)).collect();
        let postings: Vec<_> = postings.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        postings.iter().all(|&posting| passage_of(posting) < passages.len()).then_some(Self { passages, postings })
    }
}

fn passage_of(posting: u64) -> usize {
    (posting as u32 >> 8) as usize
}
