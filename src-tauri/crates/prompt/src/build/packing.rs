//! Filling the room with what answers the question: the best files whole, then passages, then other files.

use std::ops::Range;

use lectern_types::{LineRange, Result};

use super::plan::{Placed, Plan, Planner, SMALLEST_SHARE};
use super::relevance::Kind;
use crate::block::Lines;
use crate::ranges::bridged;

/// So many of the best files go in whole, as long as they take a quarter of the room at most.
const BEST_FILES: usize = 3;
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
    /// Fills the requests of one priority tier from the tokens that are `left`. Returns the unmet ones, best first.
    pub(super) fn pack(
        &mut self,
        plan: &mut Plan,
        tier: Range<usize>,
        left: &mut usize,
        matches: &[Match],
    ) -> Result<Vec<usize>> {
        if tier.is_empty() {
            return Ok(Vec::new());
        }
        let (of_lines, mut of_files): (Vec<usize>, Vec<usize>) =
            tier.partition(|&want| self.wants[want].lines.is_some());
        let mut passed_over = Vec::new();
        for want in of_lines {
            passed_over.extend((!self.grant_within(plan, want, left)?).then_some(want));
        }
        let choosing = !self.all_fit(plan, &of_files, *left)?;
        let mut wants = vec![None; self.candidates.len()];
        of_files.iter().for_each(|&want| wants[self.wants[want].candidate] = Some(want));
        let matches: Vec<_> = matches.iter().filter_map(|found| Some((wants[found.candidate]?, found))).collect();
        let readme = of_files.iter().copied().find(|&want| self.wants[want].kind == Kind::Readme);
        if choosing {
            // The start of a README says more than the small files or the weak matches that would take its place.
            let share = if matches.is_empty() { *left / 2 } else { SMALLEST_SHARE.max(*left / 40).min(*left) };
            if let Some(want) = readme
                && !(matches.is_empty() && self.grant_within(plan, want, left)?)
            {
                *left -= self.serve(plan, want, share)?;
            }
            self.place_matches(plan, &matches, left)?;
            let mut ranks = vec![usize::MAX; self.wants.len()];
            matches.iter().enumerate().rev().for_each(|(rank, &(want, _))| ranks[want] = rank);
            of_files.sort_by_key(|&want| ranks[want]);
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
        let mut for_best_files = *left / 4;
        let (mut files, mut misses) = (0, 0);
        for &(want, found) in matches {
            let (at, whole) = (found.candidate, self.met(want)?.tokens());
            let new = plan.chosen[at].is_none();
            let best = new && files < BEST_FILES && whole <= for_best_files;
            let nearly_whole = whole <= SMALL_FILE.max(plan.tokens_of(at) * 5 / 4);
            let granted = (best || nearly_whole) && self.grant_within(plan, want, left)?;
            if granted || self.add_passage(plan, want, found.lines, left)? {
                for_best_files -= if best { whole } else { 0 };
                files += usize::from(new);
                plan.chosen[at].get_or_insert_with(|| found.why.clone());
                plan.for_the_question = true;
            } else if misses < MISSES {
                misses += 1;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Adds lines to what is shown of a file, if they fit.
    fn add_passage(&mut self, plan: &mut Plan, want: usize, lines: LineRange, left: &mut usize) -> Result<bool> {
        let at = self.wants[want].candidate;
        let shown = if let Some(Placed::Partial(shown)) = &plan.placed[at] { shown.whole_lines() } else { Vec::new() };
        let (candidate, text) = (&self.candidates[at], (self.load)(at)?);
        let lines = bridged([shown, vec![lines]].concat(), candidate.size.lines);
        let partial = Lines::new(&candidate.label(), text).show(&lines);
        if partial.tokens >= self.met(want)?.tokens() {
            return self.grant_within(plan, want, left);
        }
        let Some(rest) = (*left + plan.tokens_of(at)).checked_sub(partial.tokens) else { return Ok(false) };
        (*left, plan.placed[at]) = (rest, Some(Placed::Partial(partial.into())));
        Ok(true)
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

    /// Adds all that a [`Want`](super::plan::Want) asks for, if it fits.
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
