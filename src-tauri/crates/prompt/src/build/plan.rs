//! Choosing which files go in, and how much of each.

use std::cmp::Reverse;

use lectern_types::{LineRange, Origin, Result};

use super::relevance::{self, Kind};
use super::{Candidate, Load, left_out};
use crate::block::{self, Lines, Partial};
use crate::ranges::merged;
use crate::tokens::count;

/// A named file is left out rather than cut to less than this, of which its markers take a good part.
const SMALLEST_SHARE: usize = 120;

#[derive(Clone, Debug)]
pub(super) enum Placed {
    Whole { tokens: usize },
    Partial(Partial),
}

impl Placed {
    pub fn tokens(&self) -> usize {
        match self {
            Self::Whole { tokens } => *tokens,
            Self::Partial(partial) => partial.tokens,
        }
    }
}

/// The lists run parallel to the candidates.
pub(super) struct Plan {
    pub placed: Vec<Option<Placed>>,
    /// Whether a candidate got less than was asked for.
    pub short: Vec<bool>,
    /// What the model is told about the files that are left out.
    summary: String,
}

impl Plan {
    pub fn tokens(&self) -> usize {
        self.placed.iter().flatten().map(Placed::tokens).sum::<usize>() + count(&self.summary)
    }

    pub fn tokens_of(&self, candidate: usize) -> usize {
        self.placed[candidate].as_ref().map_or(0, Placed::tokens)
    }

    /// The blocks and the summary. Named files come last, next to the message, where models attend best.
    pub fn render(self, candidates: &[Candidate], load: Load<'_>) -> Result<Vec<String>> {
        let mut placed: Vec<_> = self.placed.into_iter().enumerate().filter_map(|(at, p)| Some((at, p?))).collect();
        placed.sort_by_key(|&(at, _)| {
            (Reverse(tier(candidates[at].origin())), &candidates[at].alias, &candidates[at].path)
        });
        let blocks = placed.into_iter().map(|(at, placed)| match placed {
            Placed::Whole { .. } => Ok(block::whole(&candidates[at].label(), &load(at)?)),
            Placed::Partial(partial) => Ok(partial.block),
        });
        blocks.chain(Some(self.summary).filter(|summary| !summary.is_empty()).map(Ok)).collect()
    }
}

/// Named files, then folders and globs, then whole repositories and resent content.
fn tier(origin: Origin) -> u8 {
    match origin {
        Origin::Named => 0,
        Origin::Folder | Origin::Retrieved => 1,
        Origin::Repository | Origin::Attached | Origin::Pinned | Origin::Resent => 2,
    }
}

/// What the claims of one tier and of the stronger ones ask of a file. Lines that were named and a folder that holds
/// their file make two wants, so that the lines go in even when the whole file cannot.
struct Want {
    candidate: usize,
    tier: u8,
    /// Absent for the whole file.
    lines: Option<Vec<LineRange>>,
    /// Whether this is the candidate's last and widest want.
    widest: bool,
    /// Whether it is the README at the top of what was asked for.
    readme: bool,
    /// Worked out on first use.
    met: Option<Placed>,
}

pub(super) struct Planner<'a> {
    candidates: &'a [Candidate],
    load: Load<'a>,
    /// In the order that they are served.
    wants: Vec<Want>,
    /// The tokens that may go unused before a file is cut to use them.
    slack: usize,
    /// The most that the summary of left-out files may take.
    summary_room: usize,
}

impl<'a> Planner<'a> {
    pub fn new(candidates: &'a [Candidate], load: Load<'a>, budget: usize) -> Self {
        let mut wants: Vec<Want> = relevance::order(candidates)
            .into_iter()
            .flat_map(|(at, kind)| wants(at, &candidates[at], kind == Kind::Readme))
            .collect();
        wants.sort_by_key(|want| want.tier);
        Self { candidates, load, wants, slack: budget / 20, summary_room: (budget / 25).clamp(48, 600) }
    }

    /// The tokens of everything that is asked for, counted only until they pass `limit`.
    pub fn wanted(&mut self, limit: usize) -> Result<usize> {
        let mut total = 0;
        for want in 0..self.wants.len() {
            if total > limit {
                break;
            }
            if self.wants[want].widest {
                total += self.met(want)?.tokens();
            }
        }
        Ok(total)
    }

    pub fn plan(&mut self, room: usize) -> Result<Plan> {
        if self.wanted(room)? <= room {
            let mut plan = self.empty_plan();
            for want in 0..self.wants.len() {
                self.grant(&mut plan, want)?;
            }
            return Ok(plan);
        }
        // Named files are cut rather than left out, so alone they seldom need room for a summary.
        if self.wants.iter().all(|want| want.tier == 0) {
            let plan = self.fill(room, 0)?;
            if plan.placed.iter().all(Option::is_some) {
                return Ok(plan);
            }
        }
        self.fill(room, self.summary_room.min(room))
    }

    fn empty_plan(&self) -> Plan {
        let all = self.candidates.len();
        Plan { placed: vec![None; all], short: vec![true; all], summary: String::new() }
    }

    fn fill(&mut self, room: usize, for_summary: usize) -> Result<Plan> {
        let mut plan = self.empty_plan();
        let mut left = room - for_summary;

        // Named files, smallest first: each may take an equal share of what the smaller ones left.
        let first_other = self.wants.partition_point(|want| want.tier == 0);
        let mut named = Vec::new();
        for want in 0..first_other {
            named.push((self.met(want)?.tokens(), want));
        }
        named.sort_unstable();
        for (served, &(_, want)) in named.iter().enumerate() {
            let share = (left / (named.len() - served)).max(SMALLEST_SHARE).min(left);
            left -= self.serve(&mut plan, want, share)?;
        }

        // The others go in whole or not at all, and one that does not fit does not end the filling.
        let mut passed_over = Vec::new();
        for want in first_other..self.wants.len() {
            let Want { candidate, ref lines, .. } = self.wants[want];
            let allowance = left + plan.tokens_of(candidate);
            let hopeless = lines.is_none() && self.candidates[candidate].size.block_tokens > allowance;
            if !hopeless && self.met(want)?.tokens() <= allowance {
                left = allowance - self.grant(&mut plan, want)?;
                continue;
            }
            // The start of a README says more than the many small files that would take its place.
            if self.wants[want].readme {
                left -= self.serve(&mut plan, want, left / 2)?;
            }
            passed_over.push(want);
        }

        // Where much room is left, the best file that was passed over fills it.
        if let Some(&want) = passed_over.first() {
            let summary = self.summary(&plan, Some(self.wants[want].candidate), for_summary);
            let spare = left + for_summary - count(&summary);
            if spare > self.slack && self.serve(&mut plan, want, spare)? > 0 {
                return Ok(Plan { summary, ..plan });
            }
        }
        Ok(Plan { summary: self.summary(&plan, None, for_summary), ..plan })
    }

    fn summary(&self, plan: &Plan, except: Option<usize>, room: usize) -> String {
        let left_out = self.wants.iter().filter(|want| want.widest).map(|want| want.candidate);
        let left_out = left_out.filter(|&at| plan.placed[at].is_none() && Some(at) != except);
        left_out::summary(&left_out.map(|at| &self.candidates[at]).collect::<Vec<_>>(), room)
    }

    /// The block that gives a want all that it asks for.
    fn met(&mut self, want: usize) -> Result<&Placed> {
        let want = &mut self.wants[want];
        let candidate = &self.candidates[want.candidate];
        let placed = match (want.met.take(), &want.lines) {
            (Some(known), _) => known,
            (None, None) => Placed::Whole { tokens: block::whole_tokens(&candidate.label(), candidate.size) },
            (None, Some(lines)) => {
                Placed::Partial(Lines::new(&candidate.label(), &(self.load)(want.candidate)?).show(lines))
            }
        };
        Ok(want.met.insert(placed))
    }

    /// Meets a want in full, and returns its tokens.
    fn grant(&mut self, plan: &mut Plan, want: usize) -> Result<usize> {
        let placed = self.met(want)?.clone();
        let Want { candidate, widest, .. } = self.wants[want];
        plan.short[candidate] = !widest;
        Ok(plan.placed[candidate].insert(placed).tokens())
    }

    /// Meets as much of a want as `extra` more tokens allow, and returns how many of them it took.
    fn serve(&mut self, plan: &mut Plan, want: usize, extra: usize) -> Result<usize> {
        let at = self.wants[want].candidate;
        let (before, total) = (plan.tokens_of(at), self.candidates[at].size.lines);
        if self.met(want)?.tokens() <= before + extra {
            self.grant(plan, want)?;
        } else if extra > 0 && total > 0 {
            let kept =
                if let Some(Placed::Partial(shown)) = &plan.placed[at] { shown.whole_lines() } else { Vec::new() };
            let wanted = self.wants[want].lines.clone().unwrap_or_else(|| vec![LineRange { first: 1, last: total }]);
            let (label, text) = (self.candidates[at].label(), (self.load)(at)?);
            if let Some(partial) = Lines::new(&label, &text).cut(&kept, &wanted, before + extra, self.slack) {
                plan.placed[at] = Some(Placed::Partial(partial));
            }
        }
        Ok(plan.tokens_of(at).saturating_sub(before))
    }
}

fn wants(at: usize, candidate: &Candidate, readme: bool) -> Vec<Want> {
    let total = candidate.size.lines;
    let mut wants: Vec<Want> = Vec::new();
    for served in tier(candidate.origin())..=2 {
        let claims = candidate.claims.iter().filter(|claim| tier(claim.origin) <= served);
        let lines: Option<Vec<_>> =
            claims.map(|claim| claim.lines.map(|lines| LineRange { last: lines.last.min(total), ..lines })).collect();
        let lines = lines.map(merged).filter(|lines| lines[..] != [LineRange { first: 1, last: total }]);
        if wants.last().is_none_or(|stronger| stronger.lines != lines) {
            wants.iter_mut().for_each(|stronger| stronger.widest = false);
            wants.push(Want { candidate: at, tier: served, lines, widest: true, readme, met: None });
        }
    }
    wants
}
