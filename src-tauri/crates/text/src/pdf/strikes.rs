//! Text that is struck out, by a line that is drawn through it or by a reader's annotation.

use hayro_interpret::TransformExt;
use hayro_interpret::hayro_syntax::object::Array;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Point, Rect};

use super::glyphs::Glyph;
use super::rules::{Rule, Rules};

/// A page with more lines or annotations than this holds a plot.
const MOST_STRIKES: usize = 1000;

/// `rules` are as text at `angle` sees them.
pub fn mark_ruled(glyphs: &mut [Glyph], rules: &Rules, angle: i32) {
    if rules.across.is_empty() || rules.across.len() > MOST_STRIKES {
        return;
    }
    let mut crossed = vec![Vec::new(); rules.across.len()];
    for (index, glyph) in glyphs.iter().enumerate().filter(|(_, glyph)| glyph.angle == angle) {
        // An underline lies below the baseline, and a bar over a letter above its small letters.
        let first = rules.across.partition_point(|rule| rule.at < glyph.y - 0.45 * glyph.size);
        let level = rules.across[first..].iter().take_while(|rule| rule.at < glyph.y - 0.14 * glyph.size);
        for (rule, crossed) in level.zip(&mut crossed[first..]) {
            if (rule.from..rule.to).contains(&(glyph.x + glyph.width / 2.0)) {
                crossed.push(index);
            }
        }
    }
    for (&rule, crossed) in rules.across.iter().zip(crossed) {
        if fits(rule, &crossed.iter().map(|&index| &glyphs[index]).collect::<Vec<_>>()) {
            crossed.into_iter().for_each(|index| glyphs[index].is_struck = true);
        }
    }
}

/// A strike begins and ends with its words. The line of a diagram runs on past a label that lies on it.
fn fits(rule: Rule, crossed: &[&Glyph]) -> bool {
    let Some(size) = crossed.first().map(|glyph| glyph.size) else { return false };
    let left = crossed.iter().map(|glyph| glyph.x).fold(f64::INFINITY, f64::min);
    let right = crossed.iter().map(|glyph| glyph.right()).fold(f64::NEG_INFINITY, f64::max);
    // The spaces at either end may be struck too.
    let is_flush = |overhang: f64| (-0.2..0.7).contains(&(overhang / size));
    is_flush(left - rule.from)
        && is_flush(rule.to - right)
        && crossed.iter().map(|glyph| glyph.width).sum::<f64>() > 0.45 * rule.length()
        && match crossed {
            // A bar through one letter makes a symbol of it.
            [alone] => alone.text.contains(char::is_numeric),
            _ => crossed.iter().any(|glyph| glyph.text.contains(char::is_alphanumeric)),
        }
}

pub fn mark_annotated(glyphs: &mut [Glyph], page: &Page<'_>) {
    let upright = page.initial_transform(true).to_kurbo();
    let areas = super::annotations(page, &["StrikeOut"]).flat_map(|annotation| {
        let numbers = |key: &[u8]| annotation.get::<Array<'_>>(key).map(|list| list.iter().collect::<Vec<f64>>());
        // Four corners for each line of text, or else two for the whole.
        let corners = numbers(b"QuadPoints").filter(|it| it.len() >= 8).or_else(|| numbers(b"Rect"));
        corners.unwrap_or_default().chunks(8).filter_map(bounds).collect::<Vec<_>>()
    });
    for area in areas.take(MOST_STRIKES).map(|area| upright.transform_rect_bbox(area)) {
        glyphs.iter_mut().for_each(|glyph| glyph.is_struck |= area.contains(glyph.middle(0)));
    }
}

fn bounds(coordinates: &[f64]) -> Option<Rect> {
    let points = coordinates.chunks_exact(2).map(|pair| Point::new(pair[0], pair[1]));
    points.map(|point| Rect::from_points(point, point)).reduce(|a, b| a.union(b))
}
