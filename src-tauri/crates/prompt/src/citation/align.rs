//! Matching the lines that were sent with those of the file now. Of a partial file nothing else is kept, so each run
//! has to be found again by its own lines.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::time::Instant;

use itertools::Itertools;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// A line that stands in more places than this says nothing of where a run is.
const COMMON: usize = 40;
/// How many lines may have come into a run, or gone from it, between two lines that are taken to be its own.
const REACH: usize = 200;
/// How many lines around a run's likely place are compared with it.
const MARGIN: usize = 8;
/// Resemblance is judged on this many characters.
const SAMPLE: usize = 200;

/// One hunk of a diff: lines of the old text, and the new lines in their place. Both count from 0.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub same: bool,
    pub old: Range<usize>,
    pub new: Range<usize>,
}

pub(super) struct Aligner<'a> {
    now: &'a [&'a str],
    places: HashMap<&'a str, Vec<usize>>,
    /// After this, a diff is still correct but may not be minimal.
    deadline: Instant,
}

impl<'a> Aligner<'a> {
    pub fn new(now: &'a [&'a str], deadline: Instant) -> Self {
        Self { now, places: now.iter().copied().zip(0..).into_group_map(), deadline }
    }

    /// The steps from `old` to the lines of the file in `window`.
    pub fn steps(&self, old: &[&str], window: Range<usize>) -> Vec<Step> {
        let ops =
            capture_diff_slices_deadline(Algorithm::Patience, old, &self.now[window.clone()], Some(self.deadline));
        let mut steps: Vec<Step> = Vec::new();
        let (mut at_old, mut at_new) = (0, window.start);
        for (tag, old, new) in ops.iter().map(|op| op.as_tag_tuple()) {
            let same = tag == DiffTag::Equal;
            let (old_end, new_end) = (at_old + old.len(), at_new + new.len());
            match steps.last_mut().filter(|last| last.same == same) {
                Some(last) => (last.old.end, last.new.end) = (old_end, new_end),
                None => steps.push(Step { same, old: at_old..old_end, new: at_new..new_end }),
            }
            (at_old, at_new) = (old_end, new_end);
        }
        steps
    }

    /// The steps from a run to what it has become. It is expected at line `near`, and `in_place` says that the file
    /// has kept its length.
    pub fn run(&self, old: &[&str], near: usize, in_place: bool) -> Vec<Step> {
        let starts = self.places.get(old[0]).into_iter().flatten().copied();
        let intact = starts.filter(|&at| self.now[at..].starts_with(old)).min_by_key(|at| at.abs_diff(near));
        if let Some(at) = intact {
            return vec![Step { same: true, old: 0..old.len(), new: at..at + old.len() }];
        }
        let (window, anchored) = self.window(old, near);
        let margin = if anchored { MARGIN } else { 0 };
        let mut steps = self.steps(old, window.start.saturating_sub(margin)..self.now.len().min(window.end + margin));
        // New lines at a run's ends may just be neighbours that were never sent.
        let last = steps.len() - 1;
        for (at, step) in steps.iter_mut().enumerate().filter(|(at, step)| !step.same && [0, last].contains(at)) {
            let kept = step.old.len().min(step.new.len());
            let new = if at == 0 { step.new.end - kept..step.new.end } else { step.new.start..step.new.start + kept };
            let rewritten = in_place || resemble(&old[step.old.clone()], &self.now[new.clone()]);
            let edge = if at == 0 { new.end } else { new.start };
            step.new = if rewritten { new } else { edge..edge };
        }
        steps.retain(|step| !step.old.is_empty() || !step.new.is_empty());
        steps
    }

    /// Where a run that has changed probably lies, and whether any of its own lines says so. Each line votes for a
    /// start, the rarer with the more weight.
    fn window(&self, old: &[&str], near: usize) -> (Range<usize>, bool) {
        let mut votes = BTreeMap::<isize, usize>::new();
        let mut anchors = Vec::new();
        for (at, line) in old.iter().enumerate().filter(|(_, line)| line.contains(char::is_alphanumeric)) {
            let Some(places) = self.places.get(line).filter(|places| places.len() <= COMMON) else { continue };
            let starts = places.iter().map(|&place| place as isize - at as isize);
            starts.clone().for_each(|start| *votes.entry(start).or_default() += COMMON / places.len());
            anchors.extend(starts.filter(|_| places.len() == 1));
        }
        let distance = |start: isize| std::cmp::Reverse(start.abs_diff(near as isize));
        let best = votes.into_iter().max_by_key(|&(start, weight)| (weight, distance(start))).map(|(start, _)| start);
        let start = best.unwrap_or(near as isize);
        anchors.retain(|anchor| anchor.abs_diff(start) <= REACH);
        let first = anchors.first().map_or(start, |&anchor| anchor.min(start));
        let last = anchors.last().map_or(start, |&anchor| anchor.max(start));
        let within = |line: isize| line.clamp(0, self.now.len() as isize) as usize;
        (within(first)..within(last + old.len() as isize), best.is_some())
    }
}

fn resemble(old: &[&str], new: &[&str]) -> bool {
    let sample = |lines: &[&str]| lines.iter().flat_map(|line| line.chars()).take(SAMPLE).collect::<String>();
    strsim::sorensen_dice(&sample(old), &sample(new)) >= 0.5
}
