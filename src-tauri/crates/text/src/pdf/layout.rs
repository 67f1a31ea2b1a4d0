//! A page's lines in reading order.
//!
//! Typesetters draw text in the order in which it is read, which keeps columns, tables and formulas together. So that
//! order is followed, except where a block lies squarely above one that was drawn before it, as a slide's title may.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hayro_interpret::kurbo::Rect;
use itertools::Itertools;

use super::glyphs::Glyph;
use super::line::{Line, spaces};

/// How far back a line or block looks for its place. It bounds the work on a plot with countless labels.
const LOOK_BACK: usize = 300;

/// Lines that follow one another down the page.
struct LineGroup {
    lines: Vec<Line>,
    area: Rect,
}

impl LineGroup {
    fn is_above(&self, other: &Self) -> bool {
        self.area.y1 <= other.area.y0 && self.area.x0 < other.area.x1 && other.area.x0 < self.area.x1
    }
}

pub fn text(glyphs: Vec<Glyph>) -> String {
    let by_angle = BTreeMap::from_iter(lines(glyphs).into_iter().into_group_map_by(|line| line.angle));
    // Labels of axes and stamps in the margin come after the text that most of the page is in.
    let mut directions: Vec<_> = by_angle.into_values().collect();
    directions.sort_by_key(|lines| Reverse(lines.iter().map(Line::glyph_count).sum::<usize>()));
    directions.into_iter().map(|lines| written(&in_reading_order(blocks(lines)))).join("\n")
}

pub fn lines(glyphs: Vec<Glyph>) -> Vec<Line> {
    let mut pieces: Vec<Line> = Vec::new();
    for glyph in glyphs {
        match pieces.last_mut() {
            Some(piece) if piece.continues_with(&glyph) => piece.push(glyph),
            _ => pieces.push(Line::new(glyph)),
        }
    }
    let mut lines: Vec<Line> = Vec::new();
    for piece in pieces {
        match lines.iter_mut().rev().take(LOOK_BACK).find(|line| line.has_room_for(&piece)) {
            Some(line) => line.insert(piece),
            None => lines.push(piece),
        }
    }
    lines
}

fn blocks(lines: Vec<Line>) -> Vec<LineGroup> {
    let mut blocks: Vec<LineGroup> = Vec::new();
    for line in lines {
        let area = Rect::new(line.left, line.y - 0.7 * line.size, line.right, line.y);
        // A formula steps up for a numerator, and a table's row for its next cell.
        let follows = |last: &Line| {
            let step = (line.y - last.y) / line.size.min(last.size);
            step < 4.0 && step > if line.left > last.left { -4.0 } else { -0.5 }
        };
        match blocks.last_mut().filter(|block| block.lines.last().is_some_and(follows)) {
            Some(block) => {
                block.area = block.area.union(area);
                block.lines.push(line);
            }
            None => blocks.push(LineGroup { lines: vec![line], area }),
        }
    }
    blocks
}

fn in_reading_order(blocks: Vec<LineGroup>) -> Vec<Line> {
    let mut ordered: Vec<LineGroup> = Vec::new();
    let mut place = 0;
    for block in blocks {
        let earlier = ordered.iter().enumerate().rev().take(LOOK_BACK);
        let passable = earlier.take_while(|(_, other)| !other.is_above(&block) && !is_beside(other, &block));
        place = match passable.filter(|(_, other)| block.is_above(other)).last() {
            // The columns of a box stay together.
            Some(_) if is_beside(&ordered[place], &block) => place + 1,
            Some((below, _)) => below,
            None => ordered.len(),
        };
        ordered.insert(place, block);
    }
    ordered.into_iter().flat_map(|block| block.lines).collect()
}

/// Whether one block is the column to the left of another.
fn is_beside(left: &LineGroup, right: &LineGroup) -> bool {
    left.area.x1 <= right.area.x0 && left.area.y0 < right.area.y1 && right.area.y0 < left.area.y1
}

fn written(lines: &[Line]) -> String {
    let step = |above: &Line, below: &Line| (below.y - above.y) / above.size.min(below.size);
    let mut steps: Vec<f64> = lines.windows(2).map(|pair| step(&pair[0], &pair[1])).filter(|&s| s > 0.9).collect();
    steps.sort_by(f64::total_cmp);
    let leading = steps.get(steps.len() / 3).map_or(1.2, |usual| usual.clamp(1.1, 2.4));
    let mut text = String::new();
    let mut above: Option<&Line> = None;
    for listing in lines.chunk_by(is_one_listing) {
        let margin = listing.iter().map(|line| line.left).fold(f64::INFINITY, f64::min);
        for line in listing {
            let is_apart = |above: &Line| {
                above.is_table() || line.is_table() || !(-4.0..1.35 * leading).contains(&step(above, line))
            };
            if above.replace(line).is_some_and(is_apart) {
                text.push('\n');
            }
            text.extend(line.pitch().map(|pitch| spaces(line.left - margin, pitch)));
            text += &line.text();
            text.push('\n');
        }
    }
    text
}

/// Code is indented by position alone, which has to be turned back into spaces.
fn is_one_listing(above: &Line, below: &Line) -> bool {
    let same_pitch = above.pitch().zip(below.pitch()).is_some_and(|(a, b)| (a - b).abs() < 0.02 * a);
    let is_near = (below.left - above.left).abs() < 12.0 * above.size;
    same_pitch && is_near && (0.5..4.0).contains(&((below.y - above.y) / above.size))
}
