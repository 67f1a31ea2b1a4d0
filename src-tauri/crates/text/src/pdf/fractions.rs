//! A fraction is drawn as two runs of glyphs and a rule. Read as lines, it would fall apart.

use std::ops::Range;

use hayro_interpret::kurbo::Rect;

use super::glyphs::Glyph;
use super::line::Line;

/// A page with more short rules than this is a plot or a table.
const MOST_RULES: usize = 400;
/// With more glyphs than this on both sides, a rule lies between two lines of prose.
const LONGEST_TERM: usize = 32;

/// Makes each fraction one glyph that reads `a/b` or `(a + 1)/b`.
pub fn joined(mut glyphs: Vec<Glyph>, mut rules: Vec<Rect>) -> Vec<Glyph> {
    if rules.len() > MOST_RULES {
        return glyphs;
    }
    // An inner fraction has the shorter rule.
    rules.sort_by(|a, b| a.width().total_cmp(&b.width()));
    for rule in rules {
        let Some((above, below)) = halves(&glyphs, rule) else { continue };
        let size = glyphs[above.start..below.end].iter().map(|glyph| glyph.size).fold(0.0, f64::max);
        let first = glyphs[above.start].clone();
        let text = format!("{}/{}", term(&glyphs[above.clone()]), term(&glyphs[below.clone()]));
        // The rule lies a quarter of an em above the line, and a fraction within a line has smaller type than the line.
        let before = above.start.checked_sub(1).map(|at| &glyphs[at]);
        let before = before.filter(|glyph| (0.1..0.45).contains(&((glyph.y - rule.y0) / glyph.size)));
        let (y, size) = before.map_or((rule.y0 + size / 4.0, size), |glyph| (glyph.y, glyph.size));
        let follows_space = first.follows_space || before.is_some();
        let fraction = Glyph { text, x: rule.x0, y, width: rule.width(), size, follows_space, ..first };
        glyphs.splice(above.start..below.end, [fraction]);
        if let Some(next) = glyphs.get_mut(above.start + 1) {
            next.follows_space |= next.text.starts_with(char::is_alphanumeric);
        }
    }
    glyphs
}

/// The numerator and denominator: drawn one after the other, both centred on the rule, and one as wide as it.
fn halves(glyphs: &[Glyph], rule: Rect) -> Option<(Range<usize>, Range<usize>)> {
    let is_at = |glyph: &Glyph, heights: Range<f64>| {
        let slack = glyph.size / 5.0;
        (glyph.angle == 0 && glyph.x > rule.x0 - slack && glyph.right() < rule.x1 + slack)
            && heights.contains(&((rule.y0 - glyph.y) / glyph.size))
    };
    let (is_above, is_below) = (|glyph: &&Glyph| is_at(glyph, 0.0..1.6), |glyph: &&Glyph| is_at(glyph, -1.9..0.0));
    let turn = glyphs.windows(2).position(|pair| is_above(&&pair[0]) && is_below(&&pair[1]))? + 1;
    let above = turn - glyphs[..turn].iter().rev().take_while(is_above).count()..turn;
    let below = turn..turn + glyphs[turn..].iter().take_while(is_below).count();
    let size = glyphs[above.start].size;
    let margins = [&above, &below].map(|half| {
        let half = &glyphs[half.clone()];
        let left = half.iter().map(|glyph| glyph.x - rule.x0).fold(f64::INFINITY, f64::min);
        (left / size, half.iter().map(|glyph| rule.x1 - glyph.right()).fold(f64::INFINITY, f64::min) / size)
    });
    let is_centred = margins.iter().all(|(left, right)| (left - right).abs() < 0.3);
    // Underlined words have their rule just below the baseline.
    let is_clear = glyphs[above.clone()].iter().any(|glyph| rule.y0 - glyph.y > 0.17 * glyph.size);
    let is_short = above.len().min(below.len()) <= LONGEST_TERM;
    // The rule above a table's total has a row of cells on either side.
    let is_whole = glyphs[above.start..below.end].windows(2).all(|pair| pair[1].x - pair[0].right() < 3.0 * size);
    (is_centred && is_clear && is_short && is_whole && margins.iter().any(|(left, _)| *left < 0.2))
        .then_some((above, below))
}

fn term(glyphs: &[Glyph]) -> String {
    let mut line = Line::new(glyphs[0].clone());
    glyphs[1..].iter().for_each(|glyph| line.push(glyph.clone()));
    let text = line.text();
    let is_simple = glyphs.len() == 1 || text.chars().all(|c| c.is_ascii_digit());
    if is_simple && !text.contains('/') { text } else { format!("({text})") }
}
