//! The columns of a table that has no rules between them: the gutters are where its rows have no text.

use itertools::Itertools;

use super::phrases::Phrase;
use super::strips::Strip;
use crate::pdf::glyphs::Glyph;

const MOST_COLUMNS: usize = 40;

/// In points.
#[derive(Clone, Copy)]
pub struct Column {
    pub left: f64,
    pub right: f64,
}

impl Column {
    /// Where a text that is set left, centred or set right lies.
    pub fn anchors(self) -> [f64; 3] {
        [self.left, self.left.midpoint(self.right), self.right]
    }

    fn is_in_line_with(self, other: Self) -> bool {
        self.anchors().into_iter().zip(other.anchors()).any(|(a, b)| (a - b).abs() < 4.0)
    }

    fn overlap(self, other: Self) -> f64 {
        self.right.min(other.right) - self.left.max(other.left)
    }
}

/// Which of some earlier columns each column is, if each is a different one.
pub fn places_among(columns: &[Column], earlier: &[Column]) -> Option<Vec<usize>> {
    let place = |column: &Column| {
        let narrower = |other: &Column| (other.right - other.left).min(column.right - column.left);
        earlier.iter().positions(|other| column.overlap(*other) > 0.4 * narrower(other)).exactly_one().ok()
    };
    let places: Vec<usize> = columns.iter().map(place).collect::<Option<_>>()?;
    let in_line = columns.iter().zip(&places).filter(|&(column, &place)| column.is_in_line_with(earlier[place]));
    (places.iter().all_unique() && in_line.count() * 3 >= columns.len() * 2).then_some(places)
}

/// The columns of some rows, each as wide as the phrases that lie wholly in it.
pub fn of(rows: &[&Strip<'_>]) -> Vec<Column> {
    let mut gutters: Vec<f64> = Vec::new();
    for (x, crossing) in valleys(rows).into_iter().take(2 * MOST_COLUMNS) {
        let at = gutters.partition_point(|&gutter| gutter < x);
        let left = at.checked_sub(1).map_or(f64::NEG_INFINITY, |before| gutters[before]);
        let right = gutters.get(at).copied().unwrap_or(f64::INFINITY);
        let has = |row: &Strip<'_>, from, to| row.phrases.iter().any(|it| it.left > from && it.right < to);
        let is_parted = |row: &Strip<'_>| row.gaps.iter().any(|gap| (gap.0..gap.1).contains(&x));
        let [before, after] = [(left, x), (x, right)].map(|(a, b)| rows.iter().filter(|row| has(row, a, b)).count());
        let parted = rows.iter().filter(|row| is_parted(row) && has(row, left, x) && has(row, x, right)).count();
        // A heading or a merged cell may cross a gutter. A centred title may miss the short cells below it.
        let is_gutter = if crossing == 0 { parted > 0 || before.min(after) > 1 } else { parted >= 2 * crossing };
        if is_gutter && gutters.len() < MOST_COLUMNS {
            gutters.insert(at, x);
        }
    }
    let mut columns = vec![None::<Column>; gutters.len() + 1];
    for &Phrase { left, right, .. } in rows.iter().flat_map(|row| row.phrases) {
        let at = gutters.partition_point(|&gutter| gutter < left);
        if gutters.get(at).is_none_or(|&gutter| right <= gutter) {
            let column = columns[at].get_or_insert(Column { left, right });
            *column = Column { left: column.left.min(left), right: column.right.max(right) };
        }
    }
    columns.into_iter().flatten().collect()
}

/// The places that fewer rows cover than those on either side, with that number. The clearest and widest come first.
fn valleys(rows: &[&Strip<'_>]) -> Vec<(f64, usize)> {
    let edges = rows.iter().flat_map(|row| {
        let gaps = row.gaps.iter().flat_map(|gap| [(gap.0, false), (gap.1, true)]);
        gaps.chain([(row.area.x0, true), (row.area.x1, false)])
    });
    let mut covering = 0_usize;
    let mut valleys = Vec::new();
    for ((from, text_begins), (to, begins_again)) in edges.sorted_by(|a, b| a.0.total_cmp(&b.0)).tuple_windows() {
        covering = if text_begins { covering + 1 } else { covering.saturating_sub(1) };
        if !text_begins && begins_again {
            valleys.push((covering, to - from, from.midpoint(to)));
        }
    }
    valleys.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    valleys.into_iter().map(|(covering, _, x)| (x, covering)).collect()
}

/// The column of each of a strip's phrases. A merged cell stands in its first.
pub fn placed(strip: &Strip<'_>, columns: &[Column], page: &[Glyph]) -> Vec<(usize, Phrase)> {
    // Text may run so close up to a tab stop, or to the next column, that the gap is hardly wider than a space.
    let at_stop = |before: &Glyph, glyph: &Glyph| {
        let gap = Column { left: before.right(), right: glyph.x };
        let width = (gap.right - gap.left) / glyph.size;
        let is_gutter =
            |pair: &[Column]| width > 0.45 && (gap.left..gap.right).contains(&pair[0].right.midpoint(pair[1].left));
        width > 0.15 && columns.windows(2).any(|pair| (pair[1].left - glyph.x).abs() < 0.05 || is_gutter(pair))
    };
    let place = |phrase: Phrase| {
        let Phrase { left, right, .. } = phrase;
        let overlaps = || columns.iter().map(|column| column.overlap(Column { left, right }));
        let first = overlaps().position(|overlap| overlap > 0.0);
        (first.or_else(|| overlaps().position_max_by(f64::total_cmp)).unwrap_or(0), phrase)
    };
    strip.phrases.iter().flat_map(|phrase| phrase.cut(page, at_stop)).map(place).collect()
}
