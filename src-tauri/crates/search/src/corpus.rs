//! The documents that one question is put to, and where they hold its terms.

use lectern_types::LineRange;

use crate::keywords::Extent;
use crate::place::Standing;
use crate::words::Term;
use crate::{Inverted, Keywords, Place, Query};

/// A file, less its terms.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    pub(crate) standing: Standing,
    pub(crate) passages: &'a [Extent],
}

impl<'a> Document<'a> {
    pub fn new(place: &Place, keywords: &'a Keywords) -> Self {
        Self { standing: place.standing, passages: &keywords.passages }
    }

    /// Whether its passages are embedded ahead of any question.
    pub fn is_prose(&self) -> bool {
        self.standing.is_prose
    }

    pub fn passages(&self) -> usize {
        self.passages.len()
    }

    pub(crate) fn lines(&self, passage: usize) -> LineRange {
        let [first, last, _] = self.passages[passage];
        LineRange { first: first as usize, last: last as usize }
    }
}

/// The spot of a document's path. Its passages follow, from 1.
pub(crate) const PATH: u32 = 0;

/// One spot that holds a term.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Posting {
    pub document: u32,
    pub spot: u32,
    /// How often a passage holds it, or how much it counts in a path.
    pub times: u32,
}

impl Posting {
    pub fn place(&self) -> (u32, u32) {
        (self.document, self.spot)
    }
}

pub struct Corpus<'a> {
    pub(crate) query: &'a Query,
    pub(crate) documents: Vec<Document<'a>>,
    /// Sorted by term.
    postings: Vec<(Term, Vec<Posting>)>,
}

impl<'a> Corpus<'a> {
    /// A document counts as having no terms until it is given them, from its own keywords or from an inverted index.
    pub fn new(query: &'a Query, documents: Vec<Document<'a>>) -> Self {
        let synonyms = query.synonyms.iter().copied().flatten().copied();
        let mut terms: Vec<Term> = query.terms.iter().map(|asked| asked.term).chain(synonyms).collect();
        terms.sort_unstable();
        terms.dedup();
        Self { query, documents, postings: terms.into_iter().map(|term| (term, Vec::new())).collect() }
    }

    pub fn documents(&self) -> &[Document<'a>] {
        &self.documents
    }

    pub fn add(&mut self, document: usize, place: &Place, keywords: &Keywords) {
        let posting = |spot, times: u8| Posting { document: document as u32, spot, times: times.into() };
        for (term, postings) in &mut self.postings {
            postings.extend(place.weight(*term).map(|weight| posting(PATH, weight)));
            postings.extend(keywords.holding(*term..=*term).map(|(_, passage, times)| posting(passage + 1, times)));
        }
    }

    /// `documents` says which document each of the index's is here, if any. `shard` reads one of its shards. Absent if
    /// one is damaged, and then the corpus is of no use.
    pub fn add_inverted(&mut self, documents: &[Option<u32>], shard: impl Fn(usize) -> Option<Vec<u8>>) -> Option<()> {
        for (term, postings) in &mut self.postings {
            for posting in Inverted::postings(&shard(Inverted::shard_of(*term))?, *term)? {
                if let Some(document) = *documents.get(posting.document as usize)? {
                    (posting.spot as usize <= self.documents[document as usize].passages()).then_some(())?;
                    postings.push(Posting { document, ..posting });
                }
            }
        }
        Some(())
    }

    pub(crate) fn sort(&mut self) {
        self.postings.iter_mut().for_each(|(_, postings)| postings.sort_by_key(Posting::place));
    }

    /// Of one of the question's terms or their synonyms.
    pub(crate) fn postings(&self, term: Term) -> &[Posting] {
        self.postings.binary_search_by_key(&term, |(known, _)| *known).map_or(&[], |at| &self.postings[at].1)
    }
}
