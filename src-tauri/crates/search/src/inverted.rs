//! Many files' keywords turned inside out, so that a question reads only the lists of its own terms.
//!
//! It is a head, which describes the documents, and shards, each with the terms that begin with the same bits.

use crate::corpus::{PATH, Posting};
use crate::keywords::Extent;
use crate::place::Standing;
use crate::words::Term;
use crate::{Document, Keywords, Place};

const SHARD_BITS: u32 = 10;
/// Shards are made this many at a time, which bounds the memory that it takes.
const PART_BITS: u32 = 5;

/// The head. Documents are known by their number, in the order that they were given.
pub struct Inverted {
    /// Each document's standing, and where its passages end.
    documents: Vec<(Standing, usize)>,
    passages: Vec<Extent>,
}

impl Inverted {
    pub const PARTS: u32 = 1 << PART_BITS;

    pub fn write_head(files: &[(&Place, &Keywords)]) -> Option<Vec<u8>> {
        let (mut documents, mut passages) = (Vec::new(), Vec::<Extent>::new());
        for (place, keywords) in files {
            passages.extend(&keywords.passages);
            documents.push((place.standing, passages.len()));
        }
        postcard::to_allocvec(&(documents, passages)).ok()
    }

    /// The shards of one part. Those of all the parts, in order, are the whole.
    pub fn write_shards(files: &[(&Place, &Keywords)], part: u32) -> Option<Vec<Vec<u8>>> {
        let first = part << (Term::BITS - PART_BITS);
        let terms = first..=first | Term::MAX >> PART_BITS;
        let mut all: Vec<(Term, u32, u32, u8)> = Vec::new();
        for (document, (place, keywords)) in (0..).zip(files) {
            let in_path = place.terms.iter().filter(|(term, _)| terms.contains(term));
            all.extend(in_path.map(|&(term, weight)| (term, document, PATH, weight)));
            all.extend(keywords.holding(terms.clone()).map(|(term, at, times)| (term, document, at + 1, times)));
        }
        all.sort_by_key(|&(term, ..)| term);
        let mut shards = vec![Vec::new(); 1 << (SHARD_BITS - PART_BITS)];
        for same in all.chunk_by(|a, b| a.0 == b.0) {
            let (term, mut before) = (same[0].0, 0);
            let steps = same.iter().map(|&(_, at, spot, times)| (at - std::mem::replace(&mut before, at), spot, times));
            let list = postcard::to_allocvec(&steps.collect::<Vec<_>>()).ok()?;
            let shard = &mut shards[Self::shard_of(term) - Self::shard_of(first)];
            *shard = postcard::to_extend(&(term, list), std::mem::take(shard)).ok()?;
        }
        Some(shards)
    }

    /// Absent for bytes that are not the head of so many documents.
    pub fn from_head(bytes: &[u8], count: usize) -> Option<Self> {
        let (documents, passages): (Vec<(Standing, usize)>, Vec<Extent>) = postcard::from_bytes(bytes).ok()?;
        let ends = documents.iter().map(|&(_, end)| end).chain([passages.len()]);
        (documents.len() == count && ends.is_sorted()).then_some(Self { documents, passages })
    }

    pub fn document(&self, number: usize) -> Document<'_> {
        let (standing, end) = self.documents[number];
        let start = number.checked_sub(1).map_or(0, |before| self.documents[before].1);
        Document { standing, passages: &self.passages[start..end] }
    }

    pub(crate) fn shard_of(term: Term) -> usize {
        (term >> (Term::BITS - SHARD_BITS)) as usize
    }

    /// A term's list, from its shard.
    pub(crate) fn postings(mut shard: &[u8], term: Term) -> Option<impl Iterator<Item = Posting> + use<>> {
        let mut steps: Vec<(u32, u32, u8)> = Vec::new();
        while !shard.is_empty() {
            let ((known, list), rest): ((Term, &[u8]), _) = postcard::take_from_bytes(shard).ok()?;
            if known == term {
                steps = postcard::from_bytes(list).ok()?;
            }
            shard = if known < term { rest } else { &[] };
        }
        Some(steps.into_iter().scan(0u32, |document, (step, spot, times)| {
            *document = document.saturating_add(step);
            Some(Posting { document: *document, spot, times: times.into() })
        }))
    }
}
