//! Ranking passages: by keywords, and then fused with closeness in meaning.

use std::collections::HashMap;

use lectern_types::LineRange;

use crate::corpus::{PATH, Posting};
use crate::path::Role;
use crate::{Corpus, Document, bm25};

/// The cosines at which two texts count as unrelated, and as clearly related.
const UNRELATED: f32 = 0.1;
const RELATED: f32 = 0.45;
/// The weight of similarity, where keywords have 1. Sentence models know prose better than code.
const MEANING_IN_PROSE: f32 = 0.85;
const MEANING_IN_CODE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub document: usize,
    pub passage: usize,
    pub lines: LineRange,
    /// The best hit has 1.
    pub score: f32,
    close_in_meaning: bool,
}

/// A compact [`Hit`], since a common word matches every passage.
#[derive(Clone, Copy)]
struct Scored {
    document: u32,
    passage: u32,
    score: f32,
    close_in_meaning: bool,
}

impl Scored {
    fn new(document: usize, passage: usize, score: f32) -> Self {
        Self { document: document as u32, passage: passage as u32, score, close_in_meaning: false }
    }

    fn key(&self) -> (usize, usize) {
        (self.document as usize, self.passage as usize)
    }
}

pub struct Ranking<'a> {
    corpus: Corpus<'a>,
    /// The share of the passages that are prose.
    prose: f32,
    /// In no order.
    scored: Vec<Scored>,
}

impl<'a> Ranking<'a> {
    pub fn by_keywords(mut corpus: Corpus<'a>) -> Self {
        corpus.sort();
        let all = || corpus.documents.iter();
        let prose: usize = all().filter(|it| it.is_prose()).map(Document::passages).sum();
        let prose = prose as f32 / all().map(Document::passages).sum::<usize>().max(1) as f32;
        let mut ranking = Self { corpus, prose, scored: Vec::new() };
        let mut scored = Vec::new();
        bm25::scores(&ranking.corpus, |document, passage, score| {
            scored.push(Scored::new(document, passage, ranking.prior(document) * score));
        });
        ranking.scored = scaled(scored);
        ranking
    }

    pub fn documents(&self) -> &[Document<'a>] {
        &self.corpus.documents
    }

    /// Best first.
    pub fn best(&mut self, most: usize) -> Vec<Hit> {
        let order = |a: &Scored, b: &Scored| b.score.total_cmp(&a.score).then_with(|| a.key().cmp(&b.key()));
        let all = &mut self.scored[..];
        let best = if most < all.len() { all.select_nth_unstable_by(most, order).0 } else { all };
        best.sort_unstable_by(order);
        let hit = |scored: &Scored| {
            let (document, passage) = scored.key();
            let [first, last, _] = self.corpus.documents[document].passages[passage];
            let lines = LineRange { first: first as usize, last: last as usize };
            Hit { document, passage, lines, score: scored.score, close_in_meaning: scored.close_in_meaning }
        };
        best.iter().map(hit).collect()
    }

    /// Adds the cosines between the question and some passages, each known by its document and its number.
    pub fn fuse(&mut self, mut cosines: HashMap<(usize, usize), f32>) {
        let best = cosines.values().copied().fold(RELATED, f32::max);
        let closeness = |cosine: f32| ((cosine - UNRELATED) / (best - UNRELATED)).max(0.0);
        let weight = self.interpolate(MEANING_IN_CODE, MEANING_IN_PROSE);

        // A good match with no vector is taken to be a little less close than most of the code that has one.
        let code = cosines.iter().filter(|((document, _), _)| !self.documents()[*document].is_prose());
        let mut of_code: Vec<f32> = code.map(|(_, &cosine)| closeness(cosine)).collect();
        of_code.sort_by(f32::total_cmp);
        let usual = of_code.get(of_code.len() / 3).copied().unwrap_or(0.0);

        let mut hits = std::mem::take(&mut self.scored);
        let add = |hit: &mut Scored, cosine: Option<f32>| {
            let guess = usual * (2.0 * hit.score).min(1.0);
            hit.close_in_meaning = cosine.is_some_and(|cosine| hit.score == 0.0 || closeness(cosine) > 0.7);
            hit.score += weight * self.prior(hit.document as usize) * cosine.map_or(guess, closeness);
        };
        hits.iter_mut().for_each(|hit| add(hit, cosines.remove(&hit.key())));
        for ((document, passage), cosine) in cosines.into_iter().filter(|&(_, cosine)| cosine > UNRELATED) {
            let mut hit = Scored::new(document, passage, 0.0);
            add(&mut hit, Some(cosine));
            hits.push(hit);
        }
        self.scored = scaled(hits);
    }

    /// Why a passage was found, as a sentence without its full stop.
    pub fn why(&self, hit: &Hit) -> String {
        let matching = |field: u32| {
            let key = (hit.document as u32, field);
            let holds = |term| self.corpus.postings(term).binary_search_by_key(&key, Posting::key).is_ok();
            let held = self.corpus.query.terms.iter().filter(|typed| typed.word.is_some() && holds(typed.term));
            held.filter_map(|typed| typed.word.as_deref()).take(5).collect::<Vec<_>>().join(", ")
        };
        let in_text = matching(hit.passage as u32 + 1);
        let in_path = matching(PATH);
        let reasons = [
            (!in_text.is_empty()).then(|| format!("it has “{in_text}”")),
            (!in_path.is_empty()).then(|| format!("its path has “{in_path}”")),
            hit.close_in_meaning.then(|| "it is close in meaning".to_owned()),
        ];
        match reasons.into_iter().flatten().collect::<Vec<_>>().join("; ") {
            reasons if reasons.is_empty() => "Its file has the question's words, or words like them".to_owned(),
            reasons => format!("Matches the question: {reasons}"),
        }
    }

    /// How likely a file is to hold the answer, whatever it says.
    fn prior(&self, document: usize) -> f32 {
        let traits = self.documents()[document].traits;
        let by_role = match traits.role {
            // Prose is written in a question's own words, so among code it would otherwise always win. And a course
            // keeps its rules and plans near the top.
            Role::Main if traits.is_prose => self.interpolate(0.75, 1.0) / (1.0 + 0.05 * traits.depth as f32),
            Role::Test if !self.corpus.query.about_tests => 0.7,
            Role::Main | Role::Test => 1.0,
            Role::Data => 0.5,
            Role::Licence => 0.25,
        };
        by_role * if traits.is_archived { 0.8 } else { 1.0 }
    }

    /// Interpolates between the values for all code and for all prose, by the share of prose.
    fn interpolate(&self, code: f32, prose: f32) -> f32 {
        code + (prose - code) * self.prose
    }
}

/// Scales the scores so that the best is 1.
fn scaled(mut all: Vec<Scored>) -> Vec<Scored> {
    let best = all.iter().map(|scored| scored.score).reduce(f32::max).unwrap_or(1.0);
    all.iter_mut().for_each(|scored| scored.score /= best);
    all
}
