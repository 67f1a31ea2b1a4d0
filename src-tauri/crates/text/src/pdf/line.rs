//! Glyphs that share a baseline, and the words that they spell. Distances are in ems unless they are a glyph's own.

use super::glyphs::{Glyph, UNKNOWN};
use crate::symbols::{STRUCK, script_in_prose};

/// Kerning stays below this, and the tightest space of justified text above it.
const WORD_GAP: f64 = 0.14;
/// A gap that separates the cells of a table.
const CELL_GAP: f64 = 1.8;
const MOST_SPACES: usize = 40;

pub struct Line {
    /// Never empty.
    glyphs: Vec<Glyph>,
    pub left: f64,
    pub right: f64,
    /// The baseline and size of the largest glyph.
    pub y: f64,
    pub size: f64,
    pub angle: i32,
}

impl Line {
    pub fn new(glyph: Glyph) -> Self {
        let Glyph { x, y, size, angle, .. } = glyph;
        Self { left: x, right: glyph.right(), y, size, angle, glyphs: vec![glyph] }
    }

    pub fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    pub fn is_table(&self) -> bool {
        self.glyphs[0].is_table
    }

    pub fn opens_paragraph(&self) -> bool {
        self.glyphs[0].opens_paragraph
    }

    /// In points, up to the first place at which the line could have been broken.
    pub fn first_word_width(&self) -> f64 {
        let is_joined = |a: &Glyph, b: &Glyph| !b.follows_space && b.x - a.right() < WORD_GAP * b.size && a.text != "-";
        self.glyphs.chunk_by(is_joined).next().and_then(<[Glyph]>::last).map_or(0.0, |last| last.right() - self.left)
    }

    /// Whether a glyph comes next in this line. It may step back a little, to put a subscript under a superscript.
    pub fn continues_with(&self, glyph: &Glyph) -> bool {
        let last = &self.glyphs[self.glyphs.len() - 1];
        let size = self.size.max(glyph.size);
        let is_level = |y: f64, size: f64| (glyph.y - y).abs() < 0.55 * size;
        let step_back = if glyph.size < 0.85 * self.size { 3.0 } else { 0.1 };
        glyph.angle == self.angle
            && !(glyph.is_table || last.is_table)
            && (is_level(self.y, size.min(2.0 * glyph.size)) || is_level(last.y, last.size.min(glyph.size)))
            && glyph.x > last.x - step_back * size
    }

    pub fn push(&mut self, glyph: Glyph) {
        (self.left, self.right) = (self.left.min(glyph.x), self.right.max(glyph.right()));
        if glyph.size > self.size * 1.05 {
            (self.y, self.size) = (glyph.y, glyph.size);
        }
        self.glyphs.push(glyph);
    }

    /// Whether a piece that was drawn later belongs here: right at one of the ends, or in a gap.
    pub fn has_room_for(&self, piece: &Self) -> bool {
        let size = self.size.min(piece.size);
        let reach = 0.6 * size;
        let slack = 0.2 * size;
        let collides = |glyph: &Glyph| glyph.right() > piece.left + slack && glyph.x < piece.right - slack;
        self.angle == piece.angle
            && !(self.is_table() || piece.is_table())
            && (self.y - piece.y).abs() < slack
            && piece.left < self.right + reach
            && piece.right > self.left - reach
            && !self.glyphs.iter().any(collides)
    }

    pub fn insert(&mut self, piece: Self) {
        (self.left, self.right) = (self.left.min(piece.left), self.right.max(piece.right));
        let at = self.glyphs.iter().position(|glyph| glyph.x > piece.left).unwrap_or(self.glyphs.len());
        self.glyphs.splice(at..at, piece.glyphs);
    }

    /// The width of each glyph, in points, if they are all as wide as a typewriter's. A line's number may differ.
    pub fn pitch(&self) -> Option<f64> {
        let is_digit = |glyph: &Glyph| glyph.text.starts_with(|c: char| c.is_ascii_digit());
        let code = &self.glyphs[self.glyphs.iter().position(|glyph| !is_digit(glyph))?..];
        let pitch = code[0].width;
        let is_fixed = code.iter().all(|glyph| (glyph.width - pitch).abs() < 0.01 * pitch);
        (is_fixed && (0.45..0.7).contains(&(pitch / self.size))).then_some(pitch)
    }

    pub fn text(&self) -> String {
        let word_gap = WORD_GAP + self.letter_spacing();
        let pitch = self.pitch();
        let mut pieces: Vec<String> = Vec::new();
        let mut base = &self.glyphs[0];
        let mut right = f64::INFINITY;
        let mut is_struck = false;
        let mut rest = &self.glyphs[..];
        while let Some(glyph) = rest.first() {
            let gap = (glyph.x - right) / glyph.size.max(base.size);
            let sign = script_sign(base, glyph).filter(|_| gap < 2.0 * WORD_GAP && !glyph.follows_space);
            let in_script = |other: &&Glyph| sign.is_some() && script_sign(base, other) == sign;
            let near = rest.windows(2).take_while(|pair| pair[1].x - pair[0].right() < base.size / 2.0);
            let taken;
            (taken, rest) = rest.split_at(1 + near.map(|pair| &pair[1]).take_while(in_script).count());
            if is_struck && !glyph.is_struck && sign.is_none() {
                pieces.push(STRUCK.into());
            }
            if let Some(sign) = sign {
                pieces.push(script_in_prose(sign, &spelled(taken)));
            } else {
                if let Some(pitch) = pitch.filter(|pitch| glyph.x - right > 1.5 * pitch) {
                    pieces.push(spaces(glyph.x - right, pitch));
                } else if gap > CELL_GAP {
                    pieces.push("\t".into());
                } else if !pieces.is_empty() && (gap > word_gap || glyph.follows_space) {
                    pieces.push(" ".into());
                }
                if glyph.is_struck && !is_struck {
                    pieces.push(STRUCK.into());
                }
                is_struck = glyph.is_struck;
                if glyph.text != UNKNOWN || pieces.last().is_none_or(|last| last != UNKNOWN) {
                    pieces.push(glyph.text.clone());
                }
                base = glyph;
            }
            let reached = if sign.is_some() { right } else { f64::NEG_INFINITY };
            right = taken.iter().map(Glyph::right).fold(reached, f64::max);
        }
        pieces.extend(is_struck.then(|| STRUCK.into()));
        in_logical_order(pieces).concat()
    }

    /// How far the letters of a spaced-out title, or of a listing set on a grid, stand apart.
    fn letter_spacing(&self) -> f64 {
        let is_letter = |glyph: &Glyph| glyph.text.starts_with(char::is_alphabetic);
        let pairs = self.glyphs.windows(2).filter(|pair| pair.iter().all(is_letter) && !pair[1].follows_space);
        let mut gaps: Vec<f64> = pairs.map(|pair| (pair[1].x - pair[0].right()) / self.size).collect();
        gaps.sort_by(f64::total_cmp);
        let usual = gaps.get(gaps.len() / 3).filter(|gap| gaps.len() >= 4 && (0.04..0.32).contains(*gap));
        usual.map_or(0.0, |gap| gap * 1.3)
    }
}

/// The spaces that fill a distance in a listing.
pub fn spaces(distance: f64, pitch: f64) -> String {
    " ".repeat(((distance / pitch).round() as usize).min(MOST_SPACES))
}

/// `^` or `_` for a glyph that is smaller than the one before it, and off its baseline.
fn script_sign(base: &Glyph, glyph: &Glyph) -> Option<char> {
    let rise = (base.y - glyph.y) / base.size;
    let is_smaller = (0.4..0.86).contains(&(glyph.size / base.size)) && !glyph.is_recognised;
    (is_smaller && !(-0.08..0.2).contains(&rise)).then_some(if rise > 0.0 { '^' } else { '_' })
}

fn spelled(glyphs: &[Glyph]) -> String {
    let is_apart = |a: &Glyph, b: &Glyph| b.follows_space || b.x - a.right() > 2.0 * WORD_GAP * b.size;
    let words = glyphs.chunk_by(|a, b| !is_apart(a, b));
    words.map(|word| word.iter().map(|glyph| glyph.text.as_str()).collect()).collect::<Vec<String>>().join(" ")
}

/// Hebrew and Arabic lie on the page in the opposite order to that in which they are typed.
fn in_logical_order(mut pieces: Vec<String>) -> Vec<String> {
    let is_leftward = |piece: &String| piece.starts_with(|c| matches!(c, '\u{590}'..'\u{900}') && !c.is_numeric());
    if pieces.iter().all(|piece| piece.is_ascii() || !is_leftward(piece)) {
        return pieces;
    }
    let is_rightward = |piece: &String| !is_leftward(piece) && piece.starts_with(char::is_alphanumeric);
    let count = |test: &dyn Fn(&String) -> bool| pieces.iter().filter(|piece| test(piece)).count();
    if count(&is_leftward) > count(&is_rightward) {
        pieces.reverse();
        reverse_runs(&mut pieces, is_rightward, is_leftward);
    } else {
        reverse_runs(&mut pieces, is_leftward, is_rightward);
    }
    pieces
}

fn reverse_runs(pieces: &mut [String], belongs: impl Fn(&String) -> bool, ends: impl Fn(&String) -> bool) {
    for run in pieces.split_mut(ends) {
        if let (Some(first), Some(last)) = (run.iter().position(&belongs), run.iter().rposition(&belongs)) {
            run[first..=last].reverse();
        }
    }
}
