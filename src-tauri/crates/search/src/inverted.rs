//! An inverted index of many files, so that a query reads only the postings of its own terms.
//!
//! It is stored as a header, which describes the documents, and shards, which split the terms by their top bits.

use crate::corpus::{PATH, Posting};
use crate::keywords::Extent;
use crate::path::FileTraits;
use crate::words::Term;
use crate::{Document, Keywords, PathInfo};

const SHARD_BITS: u32 = 10;
/// The shards are written in parts, split by this many top bits, to bound the memory that writing takes.
const PART_BITS: u32 = 5;

/// The header. Documents are numbered in the order in which they were written.
pub struct InvertedIndex {
    /// Each document's traits, and the index in `passages` at which its passages end.
    documents: Vec<(FileTraits, usize)>,
    passages: Vec<Extent>,
}

impl InvertedIndex {
    pub const PARTS: u32 = 1 << PART_BITS;

    pub fn write_header(files: &[(&PathInfo, &Keywords)]) -> Option<Vec<u8>> {
        let mut documents = Vec::new();
        let mut passages = Vec::<Extent>::new();
        for (path, keywords) in files {
            passages.extend(&keywords.passages);
            documents.push((path.traits, passages.len()));
        }
        postcard::to_allocvec(&(documents, passages)).ok()
    }

    /// The shards of one part. The whole index is the shards of all parts, in order.
    pub fn write_shards(files: &[(&PathInfo, &Keywords)], part: u32) -> Option<Vec<Vec<u8>>> {
        let first = part << (Term::BITS - PART_BITS);
        let terms = first..=first | Term::MAX >> PART_BITS;
        let mut all: Vec<(Term, u32, u32, u8)> = Vec::new();
        for (document, (path, keywords)) in (0..).zip(files) {
            let in_path = path.terms.iter().filter(|(term, _)| terms.contains(term));
            all.extend(in_path.map(|&(term, weight)| (term, document, PATH, weight)));
            all.extend(keywords.postings_of(terms.clone()).map(|(term, at, count)| (term, document, at + 1, count)));
        }
        all.sort_by_key(|&(term, ..)| term);
        let mut shards = vec![Vec::new(); 1 << (SHARD_BITS - PART_BITS)];
        for same in all.chunk_by(|a, b| a.0 == b.0) {
            let term = same[0].0;
            let mut before = 0;
            let deltas =
                same.iter().map(|&(_, at, field, count)| (at - std::mem::replace(&mut before, at), field, count));
            let list = postcard::to_allocvec(&deltas.collect::<Vec<_>>()).ok()?;
            let shard = &mut shards[Self::shard_of(term) - Self::shard_of(first)];
            *shard = postcard::to_extend(&(term, list), std::mem::take(shard)).ok()?;
        }
        Some(shards)
    }

    /// Returns `None` unless the bytes are a header for `count` documents.
    pub fn from_header(bytes: &[u8], count: usize) -> Option<Self> {
        let (documents, passages): (Vec<(FileTraits, usize)>, Vec<Extent>) = postcard::from_bytes(bytes).ok()?;
        let ends = documents.iter().map(|&(_, end)| end).chain([passages.len()]);
        (documents.len() == count && ends.is_sorted()).then_some(Self { documents, passages })
    }

    pub fn document(&self, number: usize) -> Document<'_> {
        let (traits, end) = self.documents[number];
        let start = number.checked_sub(1).map_or(0, |before| self.documents[before].1);
        Document { traits, passages: &self.passages[start..end] }
    }

    pub(crate) fn shard_of(term: Term) -> usize {
        (term >> (Term::BITS - SHARD_BITS)) as usize
    }

    /// Decodes a term's postings from its shard. Document numbers are stored as deltas.
    pub(crate) fn postings(mut shard: &[u8], term: Term) -> Option<impl Iterator<Item = Posting> + use<>> {
        let mut deltas: Vec<(u32, u32, u8)> = Vec::new();
        while !shard.is_empty() {
            let ((known, list), rest): ((Term, &[u8]), _) = postcard::take_from_bytes(shard).ok()?;
            if known == term {
                deltas = postcard::from_bytes(list).ok()?;
            }
            shard = if known < term { rest } else { &[] };
        }
        Some(deltas.into_iter().scan(0u32, |document, (delta, field, count)| {
            *document = document.saturating_add(delta);
            Some(Posting { document: *document, field, count: count.into() })
        }))
    }
}
