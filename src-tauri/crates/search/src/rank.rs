//! Ranking passages: by keywords, and then fused with closeness in meaning.

use std::collections::HashMap;

use lectern_types::LineRange;

use crate::place::Role;
use crate::words::Term;
use crate::{Keywords, Place, Query, bm25};

/// A cosine at which two texts have nothing in common, and one at which they are surely about the same.
const UNRELATED: f32 = 0.1;
const RELATED: f32 = 0.45;
/// What meaning counts beside the 1 of keywords. Sentence models know prose better than code.
const MEANING_IN_PROSE: f32 = 0.85;
const MEANING_IN_CODE: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    pub place: &'a Place,
    pub keywords: &'a Keywords,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub document: usize,
    pub passage: usize,
    pub lines: LineRange,
    /// The best hit has 1.
    pub score: f32,
    close_in_meaning: bool,
}

pub struct Ranking<'a> {
    query: &'a Query,
    documents: &'a [Document<'a>],
    /// The share of the passages that are prose.
    prose: f32,
    /// Best first.
    pub hits: Vec<Hit>,
}

impl<'a> Ranking<'a> {
    pub fn by_keywords(query: &'a Query, documents: &'a [Document<'a>]) -> Self {
        let passages = |prose: bool| -> usize {
            documents.iter().filter(|it| it.place.is_prose() == prose).map(|it| it.keywords.passages()).sum()
        };
        let prose = passages(true) as f32 / (passages(true) + passages(false)).max(1) as f32;
        let mut ranking = Self { query, documents, prose, hits: Vec::new() };
        for (document, scores) in bm25::scores(query, documents).into_iter().enumerate() {
            let prior = ranking.prior(document);
            for (passage, score) in scores.into_iter().enumerate() {
                ranking.hits.push(ranking.hit(document, passage, prior * score));
            }
        }
        ranking.sort();
        ranking
    }

    /// Adds the cosines between the question and some passages, each known by its document and its number.
    pub fn fuse(&mut self, mut cosines: HashMap<(usize, usize), f32>) {
        let best = cosines.values().copied().fold(RELATED, f32::max);
        let closeness = |cosine: f32| ((cosine - UNRELATED) / (best - UNRELATED)).max(0.0);
        let weight = self.by_share(MEANING_IN_CODE, MEANING_IN_PROSE);

        // A good match with no vector is taken to be a little less close than most of the code that has one.
        let code = cosines.iter().filter(|((document, _), _)| !self.documents[*document].place.is_prose());
        let mut of_code: Vec<f32> = code.map(|(_, &cosine)| closeness(cosine)).collect();
        of_code.sort_by(f32::total_cmp);
        let usual = of_code.get(of_code.len() / 3).copied().unwrap_or(0.0);

        let mut hits = std::mem::take(&mut self.hits);
        let add = |hit: &mut Hit, cosine: Option<f32>| {
            let guess = usual * (2.0 * hit.score).min(1.0);
            hit.close_in_meaning = cosine.is_some_and(|cosine| hit.score == 0.0 || closeness(cosine) > 0.7);
            hit.score += weight * self.prior(hit.document) * cosine.map_or(guess, closeness);
        };
        hits.iter_mut().for_each(|hit| add(hit, cosines.remove(&(hit.document, hit.passage))));
        for ((document, passage), cosine) in cosines.into_iter().filter(|&(_, cosine)| cosine > UNRELATED) {
            let mut hit = self.hit(document, passage, 0.0);
            add(&mut hit, Some(cosine));
            hits.push(hit);
        }
        self.hits = hits;
        self.sort();
    }

    /// Why a hit is one, as a sentence without its full stop.
    pub fn why(&self, hit: &Hit) -> String {
        let Document { place, keywords } = self.documents[hit.document];
        let matching = |test: &dyn Fn(Term) -> bool| {
            let words =
                self.query.terms.iter().filter(|asked| test(asked.term)).filter_map(|asked| asked.word.as_deref());
            words.take(5).collect::<Vec<_>>().join(", ")
        };
        let in_text = matching(&|term| keywords.holding(term).any(|(passage, _)| passage == hit.passage));
        let in_path = matching(&|term| place.holds(term) > 0.0);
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

    fn hit(&self, document: usize, passage: usize, score: f32) -> Hit {
        let lines = self.documents[document].keywords.lines(passage);
        Hit { document, passage, lines, score, close_in_meaning: false }
    }

    /// How likely a file is to hold the answer, whatever it says.
    fn prior(&self, document: usize) -> f32 {
        let place = self.documents[document].place;
        let by_role = match place.role {
            // Prose is written in a question's own words, so among code it would otherwise always win. And a course
            // keeps its rules and plans near the top.
            Role::Main if place.is_prose() => self.by_share(0.75, 1.0) / (1.0 + 0.05 * place.depth as f32),
            Role::Test if !self.query.about_tests => 0.7,
            Role::Main | Role::Test => 1.0,
            Role::Record => 0.5,
            Role::Licence => 0.25,
        };
        by_role * if place.set_aside { 0.8 } else { 1.0 }
    }

    /// Between the value for a repository that is all code, and that for one that is all prose.
    fn by_share(&self, code: f32, prose: f32) -> f32 {
        code + (prose - code) * self.prose
    }

    fn sort(&mut self) {
        let place = |hit: &Hit| (hit.document, hit.passage);
        self.hits.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(place(a).cmp(&place(b))));
        let best = self.hits.first().map_or(1.0, |best| best.score);
        self.hits.iter_mut().for_each(|hit| hit.score /= best);
    }
}
