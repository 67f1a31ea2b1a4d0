//! A page cut into strips, in the order of drawing: a strip is a line of prose, or cells that stand side by side.

use hayro_interpret::kurbo::Rect;
use itertools::Itertools;

use super::phrases::Phrase;

/// The most lines in a cell. Text that starts further up than this is the page's next column.
const TALLEST_CELL: usize = 25;

#[derive(Clone)]
pub struct Strip<'a> {
    /// Never empty.
    pub phrases: &'a [Phrase],
    start: usize,
    pub area: Rect,
    /// The stretches, left to right, in which it has no text between two cells.
    pub gaps: Vec<(f64, f64)>,
}

impl Strip<'_> {
    pub fn has_cells(&self) -> bool {
        !self.gaps.is_empty()
    }

    pub fn size(&self) -> f64 {
        self.phrases.iter().map(|phrase| phrase.size).fold(0.0, f64::max)
    }

    /// The white space between it and a strip above it.
    pub fn space_after(&self, above: &Self) -> f64 {
        (self.area.y0 - above.area.y1) / self.size().min(above.size())
    }
}

pub fn of(phrases: &[Phrase]) -> Vec<Strip<'_>> {
    let mut strips: Vec<Strip<'_>> = Vec::new();
    for (index, phrase) in phrases.iter().enumerate() {
        let joined = strips.drain(strips.len() - joined_by(phrase, &strips)..);
        let (start, area) = joined.fold((index, phrase.area()), |all, it| (all.0.min(it.start), all.1.union(it.area)));
        let phrases = &phrases[start..=index];
        strips.push(Strip { phrases, start, area, gaps: gaps(phrases) });
    }
    strips
}

/// How many of the last strips are in one row with a phrase.
fn joined_by(phrase: &Phrase, strips: &[Strip<'_>]) -> usize {
    /// It bounds the work on a plot with countless labels.
    const MOST_PHRASES: usize = 200;
    let Some(last) = strips.last().filter(|last| last.phrases.len() < MOST_PHRASES) else { return 0 };
    let previous = last.phrases[last.phrases.len() - 1];
    let top = phrase.top();
    // A cell that is merged over rows may be drawn after the others of its first row.
    if phrase.right < last.area.x0
        && top < last.area.y1
        && let Some((back, row)) = strips.iter().rev().take(TALLEST_CELL).find_position(|strip| strip.has_cells())
        && phrase.right < row.area.x0
        && phrase.y > row.area.y0
    {
        return back + 1;
    }
    if phrase.left < previous.right {
        // The next line of a cell that is less tall than one to its left.
        let cell = last.gaps.iter().rev().find(|gap| gap.1 <= previous.left).map_or(f64::INFINITY, |gap| gap.0);
        let is_below = phrase.y > previous.y && top < last.area.y1;
        return usize::from(is_below && (phrase.left > cell || wraps_back(phrase, last)));
    }
    let is_beside = |strip: &&Strip<'_>| strip.area.y1 > top && strip.area.x1 <= phrase.left + phrase.size;
    let beside: Vec<_> = strips.iter().rev().take_while(is_beside).take(TALLEST_CELL + 1).collect();
    let starts_far_above = beside.last().is_some_and(|first| first.area.y0 - top > TALLEST_CELL as f64 * phrase.size);
    let holds_rows = beside.iter().filter(|strip| strip.gaps.iter().any(|gap| is_wide(gap, phrase))).count() > 1;
    if beside.len() > TALLEST_CELL || starts_far_above || holds_rows { 0 } else { beside.len() }
}

/// Justified text has wide spaces, so its next line may begin to the left of a gap that is none between cells. That
/// is not so after a cell that is merged over rows and set at their middle.
fn wraps_back(phrase: &Phrase, strip: &Strip<'_>) -> bool {
    let is_set_at_top = strip.phrases[0].top() - strip.area.y0 < 0.3 * phrase.size;
    is_set_at_top && strip.gaps.first().is_some_and(|gap| phrase.left > gap.0)
}

/// Wider than the space of justified text, or that after an item's number.
fn is_wide(gap: &(f64, f64), phrase: &Phrase) -> bool {
    gap.1 - gap.0 > 1.8 * phrase.size
}

fn gaps(phrases: &[Phrase]) -> Vec<(f64, f64)> {
    if phrases.len() == 1 {
        return Vec::new();
    }
    let mut stretches: Vec<_> = phrases.iter().map(|phrase| (phrase.left, phrase.right)).collect();
    stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut reached = stretches[0].1;
    let mut gaps = Vec::new();
    for (left, right) in stretches {
        if left > reached + phrases[0].size / 2.0 {
            gaps.push((reached, left));
        }
        reached = reached.max(right);
    }
    gaps
}
