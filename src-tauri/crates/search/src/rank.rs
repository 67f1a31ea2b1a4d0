//! Ranking passages: BM25 over the passage, its file and its path, fused with closeness in meaning.
//!
//! How rare a word is is counted among the documents that are searched, so no other repository has a say.

use std::collections::HashMap;

use lectern_types::LineRange;

use crate::place::Role;
use crate::{Keywords, Place, Query};

pub(crate) fn knob(name: &str, default: f32) -> f32 {
    std::env::var(format!("K_{name}")).ok().and_then(|value| value.parse().ok()).unwrap_or(default)
}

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
    prose: f32,
    coverage: f32,
    /// Best first.
    pub hits: Vec<Hit>,
}

fn rarity(holding: usize, all: usize) -> f32 {
    (1.0 + (all as f32 - holding as f32 + 0.5) / (holding as f32 + 0.5)).ln()
}

/// BM25's weight of a term that occurs `times`, in a text that is `length` times as long as the average.
fn saturated(times: f32, length: f32, (k1, b): (f32, f32)) -> f32 {
    times * (k1 + 1.0) / (times + k1 * (1.0 - b + b * length))
}

impl<'a> Ranking<'a> {
    pub fn by_keywords(query: &'a Query, documents: &'a [Document<'a>]) -> Self {
        let length =
            |document: &Document<'_>| (0..document.keywords.passages()).map(|at| document.keywords.length(at)).sum();
        let lengths: Vec<f32> = documents.iter().map(length).collect();
        let passages: usize = documents.iter().map(|document| document.keywords.passages()).sum();
        let words = lengths.iter().sum::<f32>().max(1.0);
        let (per_passage, per_file) = (words / passages as f32, words / documents.len() as f32);
        let (kp, kf) = ((knob("K1", 1.6), knob("B", 0.35)), (knob("FK1", 1.5), knob("FB", 0.6)));
        let (wf, wp) = (knob("FILE", 0.6), knob("PATH", 2.2));

        let mut of_file = vec![0.0; documents.len()];
        let mut of_passage: Vec<Vec<f32>> = vec![Vec::new(); documents.len()];
        let mut rarities: Vec<(u32, f32)> = Vec::new();
        for asked in &query.terms {
            let found: Vec<_> =
                documents.iter().map(|it| (it.keywords.holding(asked.term), it.place.holds(asked.term))).collect();
            let in_passages = rarity(found.iter().map(|(held, _)| held.len()).sum(), passages);
            rarities.extend(asked.word.is_some().then_some((asked.term, in_passages)));
            let in_files = rarity(found.iter().filter(|(held, _)| held.len() > 0).count(), documents.len());
            let in_paths = rarity(found.iter().filter(|(_, path)| *path > 0.0).count(), documents.len());
            for (at, (held, path)) in
                found.into_iter().enumerate().filter(|(_, (held, path))| held.len() > 0 || *path > 0.0)
            {
                let keywords = documents[at].keywords;
                let text = saturated(held.clone().map(|(_, times)| times).sum(), lengths[at] / per_file, kf);
                of_file[at] += asked.weight * (wf * in_files * text + wp * path * (in_paths + in_files) / 2.0);
                of_passage[at].resize(keywords.passages(), 0.0);
                for (passage, times) in held {
                    of_passage[at][passage] +=
                        asked.weight * in_passages * saturated(times, keywords.length(passage) / per_passage, kp);
                }
            }
        }
        let mut ranking = Self { query, documents, coverage: 0.0, prose: knob("PROSE", 0.8), hits: Vec::new() };
        for (document, scores) in of_passage.into_iter().enumerate() {
            for (at, &own) in scores.iter().enumerate() {
                let beside = [at.wrapping_sub(1), at + 1].map(|at| scores.get(at).copied().unwrap_or(0.0));
                let score = own + knob("NEIGH", 0.4) * (beside[0].max(beside[1]) - own).max(0.0) + of_file[document];
                ranking.hits.push(ranking.hit(document, at, ranking.prior(document) * score));
            }
        }
        ranking.sort();
        if let Some(top) = ranking.hits.first() {
            let Document { place, keywords } = documents[top.document];
            let held = |term| place.holds(term) > 0.0 || keywords.holding(term).any(|(at, _)| at == top.passage);
            ranking.coverage = rarities.iter().filter(|it| held(it.0)).map(|it| it.1).sum::<f32>()
                / rarities.iter().map(|it| it.1).sum::<f32>().max(0.001);
        }
        ranking
    }

    fn hit(&self, document: usize, passage: usize, score: f32) -> Hit {
        Hit {
            document,
            passage,
            lines: self.documents[document].keywords.lines(passage),
            score,
            close_in_meaning: false,
        }
    }

    fn prior(&self, document: usize) -> f32 {
        match self.documents[document].place.role {
            Role::Main if self.documents[document].place.is_prose() => self.prose,
            Role::Main => 1.0,
            Role::Test if self.query.about_tests => 1.0,
            Role::Test => knob("TEST", 0.7),
            Role::Record => knob("RECORD", 0.5),
        }
    }

    fn sort(&mut self) {
        self.hits.sort_unstable_by(|a, b| {
            b.score.total_cmp(&a.score).then((a.document, a.passage).cmp(&(b.document, b.passage)))
        });
        let best = self.hits.first().map_or(1.0, |best| best.score);
        self.hits.iter_mut().for_each(|hit| hit.score /= best);
    }

    /// Adds the cosines between the question and some passages, each known by its document and its number.
    pub fn fuse(&mut self, mut cosines: HashMap<(usize, usize), f32>) {
        let best = cosines.values().copied().fold(0.0, f32::max);
        let (floor, weight, code) = (knob("FLOOR", 0.1), knob("SEM", 1.0), knob("SEMCODE", 0.5));
        let closeness = |cosine: f32| ((cosine - floor) / (best.max(knob("SURE", 0.4)) - floor)).max(0.0);
        let mut hits = std::mem::take(&mut self.hits);
        let mut sorted: Vec<f32> = hits
            .iter()
            .filter(|hit| !self.documents[hit.document].place.is_prose())
            .filter_map(|hit| cosines.get(&(hit.document, hit.passage)).copied())
            .collect();
        sorted.sort_by(f32::total_cmp);
        let usual = sorted.get((sorted.len() as f32 * knob("Q", 0.3)) as usize).copied().unwrap_or(0.0);
        let share =
            self.documents.iter().filter(|it| it.place.is_prose()).map(|it| it.keywords.passages()).sum::<usize>()
                as f32
                / self.documents.iter().map(|it| it.keywords.passages()).sum::<usize>() as f32;
        let weight = code + (weight - code) * share;
        let (power, spow, top) = (knob("POW", 1.0), knob("SPOW", 1.0), self.prose);
        let mut of_file = vec![0.0f32; self.documents.len()];
        hits.iter().for_each(|hit| of_file[hit.document] = of_file[hit.document].max(hit.score));
        let mut file_cos = vec![0.0f32; self.documents.len()];
        cosines.iter().for_each(|(&(document, _), &cosine)| file_cos[document] = file_cos[document].max(cosine));
        let weight = weight * (1.0 + knob("ADAPT", 0.0) * (0.5 - self.coverage));
        for hit in &mut hits {
            let cosine = cosines.remove(&(hit.document, hit.passage));
            hit.close_in_meaning = cosine.is_some_and(|cosine| closeness(cosine) > 0.7);
            hit.score = hit.score.powf(power)
                + weight * self.prior(hit.document) / top
                    * closeness(cosine.unwrap_or(usual * hit.score.min(0.5) * 2.0)).powf(spow);
        }
        for ((document, passage), cosine) in cosines.into_iter().filter(|&(_, cosine)| cosine > knob("LEAST", 0.2)) {
            let score = weight * self.prior(document) / top * closeness(cosine).powf(spow);
            hits.push(Hit { close_in_meaning: true, ..self.hit(document, passage, score) });
        }
        let (fk, fc, depth) = (knob("FK", 0.0), knob("FC", 0.0), knob("DEPTH", 0.0));
        for hit in &mut hits {
            hit.score += fk * of_file[hit.document] + fc * closeness(file_cos[hit.document]);
            hit.score /= 1.0 + depth * self.documents[hit.document].place.depth as f32;
        }
        self.hits = hits;
        self.sort();
    }

    /// Why a hit is one, as a sentence without its full stop.
    pub fn why(&self, hit: &Hit) -> String {
        let Document { place, keywords } = self.documents[hit.document];
        let matching = |test: &dyn Fn(u32) -> bool| {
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
            reasons if reasons.is_empty() => "Its file matches the question".to_owned(),
            reasons => format!("Matches the question: {reasons}"),
        }
    }
}
