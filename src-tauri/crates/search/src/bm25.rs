//! BM25 over each passage, its file and its path.
//!
//! How rare a word is is counted among the documents that are searched, so no other repository has a say.

use crate::corpus::{self, Posting};
use crate::place::IN_NAME;
use crate::{Corpus, Document};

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

/// Gives `each` the document, number and score of every passage, in the documents that match at all.
pub(crate) fn scores(corpus: &Corpus<'_>, mut each: impl FnMut(usize, usize, f32)) {
    let mut sums = Sums::new(&corpus.documents);
    for asked in &corpus.query.terms {
        sums.add(corpus.postings(asked.term), asked.weight);
    }
    for synonyms in &corpus.query.synonyms {
        let all = synonyms.iter().flat_map(|&term| corpus.postings(term));
        let prose = all.filter(|posting| corpus.documents[posting.document as usize].is_prose());
        sums.add(&as_one(prose.copied().collect()), SYNONYM);
    }
    for (document, file) in sums.files.iter().enumerate() {
        let Some(of_file) = file.sum else { continue };
        let passages = &sums.of_passages[file.first_passage..][..corpus.documents[document].passages()];
        for (at, own) in passages.iter().enumerate() {
            // What answers a question often lies just beside what names it.
            let beside = [at.wrapping_sub(1), at + 1].map(|at| passages.get(at).copied().unwrap_or(0.0));
            each(document, at, own + BESIDE * (beside[0].max(beside[1]) - own).max(0.0) + of_file);
        }
    }
}

/// The postings of several terms, as if they were one term's.
fn as_one(mut postings: Vec<Posting>) -> Vec<Posting> {
    postings.sort_by_key(Posting::place);
    postings.dedup_by(|next, kept| {
        let both = if kept.spot == corpus::PATH { kept.times.max(next.times) } else { kept.times + next.times };
        (next.place() == kept.place()).then(|| kept.times = both).is_some()
    });
    postings
}

struct Sums<'a> {
    documents: &'a [Document<'a>],
    files: Vec<File>,
    words: f32,
    /// Of all the documents, end to end.
    of_passages: Vec<f32>,
}

struct File {
    words: f32,
    first_passage: usize,
    /// Absent until it matches.
    sum: Option<f32>,
}

impl<'a> Sums<'a> {
    fn new(documents: &'a [Document<'a>]) -> Self {
        let mut passages = 0;
        let file = |document: &Document<'_>| {
            let (words, first_passage) = (document.passages.iter().map(|&[.., words]| words as f32).sum(), passages);
            passages += document.passages();
            File { words, first_passage, sum: None }
        };
        let files: Vec<File> = documents.iter().map(file).collect();
        let words = files.iter().map(|file| file.words).sum::<f32>().max(1.0);
        Self { documents, files, words, of_passages: vec![0.0; passages] }
    }

    /// Adds one term.
    fn add(&mut self, postings: &[Posting], weight: f32) {
        let held = || postings.chunk_by(|a, b| a.document == b.document);
        let (files, passages) = (self.files.len(), self.of_passages.len());
        let paths = postings.iter().filter(|posting| posting.spot == corpus::PATH).count();
        let in_passages = rarity(postings.len() - paths, passages);
        let in_files = rarity(held().filter(|spots| spots.iter().any(|it| it.spot != corpus::PATH)).count(), files);
        let in_paths = (rarity(paths, files) + in_files) / 2.0;
        for spots in held() {
            let document = spots[0].document as usize;
            let (path, spots) = spots.split_at(usize::from(spots[0].spot == corpus::PATH));
            let path = path.first().map_or(0.0, |path| path.times as f32 / f32::from(IN_NAME));
            let (file, times) = (&mut self.files[document], spots.iter().map(|it| it.times as f32).sum());
            let text = saturated(times, file.words * files as f32 / self.words, IN_FILE);
            *file.sum.get_or_insert(0.0) += weight * (FILE * in_files * text + PATH * in_paths * path);
            for &Posting { spot, times, .. } in spots {
                let [.., words] = self.documents[document].passages[spot as usize - 1];
                let score = saturated(times as f32, words as f32 * passages as f32 / self.words, IN_PASSAGE);
                self.of_passages[file.first_passage + spot as usize - 1] += weight * in_passages * score;
            }
        }
    }
}

fn rarity(holding: usize, all: usize) -> f32 {
    (1.0 + (all as f32 - holding as f32 + 0.5) / (holding as f32 + 0.5)).ln()
}

/// The weight of a term that occurs `times`, in a text that is `length` times as long as the average.
fn saturated(times: f32, length: f32, (k1, b): Saturation) -> f32 {
    times * (k1 + 1.0) / (times + k1 * (1.0 - b + b * length))
}
