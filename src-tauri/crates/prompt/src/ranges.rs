//! Sets of lines, as sorted ranges that lie apart.

use itertools::Itertools;
use lectern_types::LineRange;

/// Sorted, with ranges that touch or overlap joined.
pub(crate) fn merged(ranges: Vec<LineRange>) -> Vec<LineRange> {
    let join = |kept: LineRange, next: LineRange| match next.first <= kept.last + 1 {
        true => Ok(LineRange { last: kept.last.max(next.last), ..kept }),
        false => Err((kept, next)),
    };
    ranges.into_iter().sorted_unstable().coalesce(join).collect()
}

/// Like [`merged`], within a text of `total` lines, and with the gaps filled that are shorter than a note about them.
pub fn bridged(ranges: Vec<LineRange>, total: usize) -> Vec<LineRange> {
    const GAP: usize = 2;
    let widened = merged(ranges.into_iter().map(|range| LineRange { last: range.last + GAP, ..range }).collect());
    let narrowed =
        |range: LineRange| LineRange { last: if range.last >= total { total } else { range.last - GAP }, ..range };
    widened.into_iter().map(narrowed).collect()
}

pub(crate) fn without(ranges: &[LineRange], removed: &[LineRange]) -> Vec<LineRange> {
    let firsts = [1].into_iter().chain(removed.iter().map(|range| range.last + 1));
    let gaps = firsts.zip(removed.iter().map(|range| range.first - 1).chain([usize::MAX]));
    let within = |(first, last): (usize, usize)| {
        let from_gap = &ranges[ranges.partition_point(|range| range.last < first)..];
        let touching = from_gap.iter().take_while(move |range| range.first <= last);
        touching.map(move |range| LineRange { first: first.max(range.first), last: last.min(range.last) })
    };
    gaps.flat_map(within).filter(|range| range.first <= range.last).collect()
}

/// `line 4`, or `lines 1-3, 9-12`.
pub fn spell(ranges: &[LineRange]) -> String {
    let one = matches!(ranges, [only] if only.first == only.last);
    format!("{} {}", if one { "line" } else { "lines" }, ranges.iter().join(", "))
}
