//! BM25 over each passage, its file and its path.
//!
//! How rare a word is is counted among the documents that are searched, so no other repository has a say.

use crate::words::Term;
use crate::{Document, Query};

/// BM25's `k1` and `b`.
type Saturation = (f32, f32);
const IN_PASSAGE: Saturation = (1.6, 0.65);
const IN_FILE: Saturation = (1.5, 0.6);

/// What the whole file, its path and the passage beside count, where the passage's own words count 1.
const FILE: f32 = 0.7;
const PATH: f32 = 2.6;
const BESIDE: f32 = 0.4;
/// What another word for the same thing counts.
const SYNONYM: f32 = 0.75;

/// For each document, a score for each passage; none for one that does not match at all.
pub(crate) fn scores(query: &Query, documents: &[Document<'_>]) -> Vec<Vec<f32>> {
    let mut sums = Sums::new(documents);
    for asked in &query.terms {
        sums.add(&[asked.term], asked.weight, |_| true);
    }
    for synonyms in &query.synonyms {
        sums.add(synonyms, SYNONYM, |document| document.place.is_prose());
    }
    let with_file = |(passages, file): (Vec<f32>, f32)| {
        // What answers a question often lies just beside what names it.
        let score = |(at, own): (usize, &f32)| {
            let beside = [at.wrapping_sub(1), at + 1].map(|at| passages.get(at).copied().unwrap_or(0.0));
            own + BESIDE * (beside[0].max(beside[1]) - own).max(0.0) + file
        };
        passages.iter().enumerate().map(score).collect()
    };
    sums.of_passages.into_iter().zip(sums.of_files).map(with_file).collect()
}

struct Sums<'a> {
    documents: &'a [Document<'a>],
    /// Each document's words.
    lengths: Vec<f32>,
    words: f32,
    passages: usize,
    of_files: Vec<f32>,
    of_passages: Vec<Vec<f32>>,
}

/// Where one document holds some terms.
struct Held {
    document: usize,
    /// Passages, and how often.
    passages: Vec<(usize, f32)>,
    path: f32,
}

impl<'a> Sums<'a> {
    fn new(documents: &'a [Document<'a>]) -> Self {
        let length = |it: &Document<'_>| (0..it.keywords.passages()).map(|at| it.keywords.length(at)).sum();
        let lengths: Vec<f32> = documents.iter().map(length).collect();
        Self {
            documents,
            words: lengths.iter().sum::<f32>().max(1.0),
            lengths,
            passages: documents.iter().map(|document| document.keywords.passages()).sum(),
            of_files: vec![0.0; documents.len()],
            of_passages: vec![Vec::new(); documents.len()],
        }
    }

    /// Adds terms that count as one, to the documents that pass a test.
    fn add(&mut self, terms: &[Term], weight: f32, counts: fn(&Document<'_>) -> bool) {
        let documents = self.documents.iter().enumerate().filter(|(_, document)| counts(document));
        let held: Vec<Held> = documents.filter_map(|(at, document)| Held::of(at, document, terms)).collect();
        let files = self.documents.len();
        let in_passages = rarity(held.iter().map(|it| it.passages.len()).sum(), self.passages);
        let in_files = rarity(held.iter().filter(|it| !it.passages.is_empty()).count(), files);
        let in_paths = (rarity(held.iter().filter(|it| it.path > 0.0).count(), files) + in_files) / 2.0;
        for Held { document, passages, path } in held {
            let (keywords, times) = (self.documents[document].keywords, passages.iter().map(|(_, times)| times).sum());
            let text = saturated(times, self.lengths[document] * files as f32 / self.words, IN_FILE);
            self.of_files[document] += weight * (FILE * in_files * text + PATH * in_paths * path);
            self.of_passages[document].resize(keywords.passages(), 0.0);
            for (passage, times) in passages {
                let length = keywords.length(passage) * self.passages as f32 / self.words;
                self.of_passages[document][passage] += weight * in_passages * saturated(times, length, IN_PASSAGE);
            }
        }
    }
}

impl Held {
    fn of(at: usize, document: &Document<'_>, terms: &[Term]) -> Option<Self> {
        let mut passages: Vec<_> = terms.iter().flat_map(|&term| document.keywords.holding(term)).collect();
        passages.sort_by_key(|&(passage, _)| passage);
        passages.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 += next.1).is_some());
        let path = terms.iter().map(|&term| document.place.holds(term)).fold(0.0, f32::max);
        (!passages.is_empty() || path > 0.0).then_some(Self { document: at, passages, path })
    }
}

fn rarity(holding: usize, all: usize) -> f32 {
    (1.0 + (all as f32 - holding as f32 + 0.5) / (holding as f32 + 0.5)).ln()
}

/// The weight of a term that occurs `times`, in a text that is `length` times as long as the average.
fn saturated(times: f32, length: f32, (k1, b): Saturation) -> f32 {
    times * (k1 + 1.0) / (times + k1 * (1.0 - b + b * length))
}
