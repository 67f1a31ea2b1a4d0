//! Filling the room with what answers the question: the best files whole, then passages, then other files.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use lectern_types::{LineRange, Result};

use super::plan::{Placed, Plan, Planner};
use super::relevance::Kind;
use crate::block::Lines;
use crate::ranges::bridged;

fn knob(name: &str, default: f32) -> f32 {
    std::env::var(format!("K_{name}")).ok().and_then(|value| value.parse().ok()).unwrap_or(default)
}

/// A file this small costs little more whole than as a passage with its notes.
const SMALL_FILE: usize = 500;
/// After this many passages that did not fit, the room is full.
const MISSES: usize = 12;

/// A passage of a candidate that matches the question.
#[derive(Clone, Debug)]
pub struct Match {
    pub candidate: usize,
    pub lines: LineRange,
    pub why: String,
}

impl Planner<'_> {
    /// Serves the wants of one tier from the tokens that are `left`. Returns those that were not met, best first.
    pub(super) fn pack(
        &mut self,
        plan: &mut Plan,
        tier: Range<usize>,
        left: &mut usize,
        matches: &[Match],
    ) -> Result<Vec<usize>> {
        let (of_lines, mut of_files): (Vec<usize>, Vec<usize>) =
            tier.partition(|&want| self.wants[want].lines.is_some());
        let mut passed_over = Vec::new();
        for want in of_lines {
            passed_over.extend((!self.grant_within(plan, want, left)?).then_some(want));
        }
        let choosing = !self.all_fit(plan, &of_files, *left)?;
        let wants: HashMap<usize, usize> = of_files.iter().map(|&want| (self.wants[want].candidate, want)).collect();
        let matches: Vec<_> = matches.iter().filter_map(|found| Some((*wants.get(&found.candidate)?, found))).collect();
        let readme = of_files.iter().copied().find(|&want| self.wants[want].kind == Kind::Readme);
        if choosing {
            // The start of a README says more than the small files or the weak matches that would take its place.
            if let Some(want) = readme {
                *left -=
                    self.serve(plan, want, *left / if matches.is_empty() { 2 } else { knob("README", 40.0) as usize })?;
            }
            self.place_matches(plan, &matches, left)?;
            let ranks: HashMap<usize, usize> =
                matches.iter().enumerate().rev().map(|(rank, (want, _))| (*want, rank)).collect();
            of_files.sort_by_key(|want| ranks.get(want).unwrap_or(&usize::MAX));
        }
        // A file that does not fit does not end the filling.
        for want in of_files {
            passed_over.extend((!self.grant_within(plan, want, left)?).then_some(want));
            if choosing {
                self.explain(plan, want);
            }
        }
        Ok(passed_over)
    }

    fn place_matches(&mut self, plan: &mut Plan, matches: &[(usize, &Match)], left: &mut usize) -> Result<()> {
        let mut for_best_files = (*left as f32 * knob("WHOLE", 0.3)) as usize;
        let (mut texts, mut files, mut misses) = (HashMap::new(), 0, 0);
        for &(want, found) in matches {
            let (at, before) = (found.candidate, *left);
            if !plan.short[at] && plan.chosen[at].is_some() {
                continue;
            }
            let (size, whole) = (self.candidates[at].size, self.met(want)?.tokens());
            let best = plan.chosen[at].is_none() && files < knob("BEST", 3.0) as usize && whole <= for_best_files;
            let nearly = whole <= SMALL_FILE.max((plan.tokens_of(at) as f32 * knob("NEARLY", 1.5)) as usize);
            let placed = if (best || nearly || !plan.short[at]) && self.grant_within(plan, want, left)? {
                for_best_files = for_best_files.saturating_sub(if best { before - *left } else { 0 });
                true
            } else {
                let text: &String = match texts.entry(at) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert((self.load)(at)?),
                };
                let mut lines =
                    if let Some(Placed::Partial(shown)) = &plan.placed[at] { shown.whole_lines() } else { Vec::new() };
                lines.push(found.lines);
                let partial = Lines::new(&self.candidates[at].label(), text).show(&bridged(lines, size.lines));
                let rest = (*left + plan.tokens_of(at)).checked_sub(partial.tokens).filter(|_| partial.tokens < whole);
                rest.map(|rest| (*left, plan.placed[at]) = (rest, Some(Placed::Partial(partial)))).is_some()
                    || self.grant_within(plan, want, left)?
            };
            if placed {
                files += usize::from(plan.chosen[at].is_none());
                plan.chosen[at].get_or_insert_with(|| found.why.clone());
                plan.for_the_question = true;
            } else {
                misses += 1;
                if misses > MISSES {
                    break;
                }
            }
        }
        Ok(())
    }

    fn all_fit(&mut self, plan: &Plan, wants: &[usize], mut left: usize) -> Result<bool> {
        for &want in wants {
            match (left + plan.tokens_of(self.wants[want].candidate)).checked_sub(self.met(want)?.tokens()) {
                Some(rest) => left = rest,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Meets a want in full if it fits.
    fn grant_within(&mut self, plan: &mut Plan, want: usize, left: &mut usize) -> Result<bool> {
        let at = self.wants[want].candidate;
        let allowance = *left + plan.tokens_of(at);
        let hopeless = self.wants[want].lines.is_none() && self.candidates[at].size.block_tokens > allowance;
        let fits = !hopeless && self.met(want)?.tokens() <= allowance;
        if fits {
            *left = allowance - self.grant(plan, want)?;
        }
        Ok(fits)
    }

    /// Says why a file went in that the question did not choose.
    pub(super) fn explain(&self, plan: &mut Plan, want: usize) {
        let at = self.wants[want].candidate;
        if plan.placed[at].is_some() {
            plan.chosen[at].get_or_insert_with(|| self.wants[want].kind.reason().to_owned());
        }
    }
}
