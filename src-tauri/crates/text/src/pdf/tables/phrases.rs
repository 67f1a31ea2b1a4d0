//! Words that stand close together on a line. A cell is made of whole phrases.

use hayro_interpret::kurbo::Rect;

use crate::pdf::glyphs::{Glyph, UNKNOWN};

/// A space stays below this, even after a sentence or in a typewriter font. LaTeX's columns are an em apart.
const WIDEST_SPACE: f64 = 0.8;
/// The most that lies between a bullet and its item.
const WIDEST_INDENT: f64 = 3.5;

/// The glyphs from `start` up to `end`. Lengths are in points.
#[derive(Clone, Copy)]
pub struct Phrase {
    pub start: usize,
    pub end: usize,
    pub left: f64,
    pub right: f64,
    /// The baseline and size of the largest glyph.
    pub y: f64,
    pub size: f64,
    pub angle: i32,
}

impl Phrase {
    fn new(start: usize, glyph: &Glyph) -> Self {
        let &Glyph { x, y, size, angle, .. } = glyph;
        Self { start, end: start + 1, left: x, right: glyph.right(), y, size, angle }
    }

    fn push(&mut self, glyph: &Glyph) {
        (self.end, self.left, self.right) = (self.end + 1, self.left.min(glyph.x), self.right.max(glyph.right()));
        if glyph.size > self.size * 1.05 {
            (self.y, self.size) = (glyph.y, glyph.size);
        }
    }

    pub fn top(&self) -> f64 {
        self.y - 0.7 * self.size
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.left, self.top(), self.right, self.y + 0.15 * self.size)
    }

    pub fn glyphs<'a>(&self, page: &'a [Glyph]) -> &'a [Glyph] {
        &page[self.start..self.end]
    }

    pub fn chars<'a>(&self, page: &'a [Glyph]) -> impl Iterator<Item = char> + use<'a> {
        self.glyphs(page).iter().flat_map(|glyph| glyph.text.chars())
    }

    /// Its pieces, where a test finds two neighbouring glyphs apart.
    pub fn cut(&self, page: &[Glyph], mut is_apart: impl FnMut(&Glyph, &Glyph) -> bool) -> Vec<Self> {
        gathered(page, self.start..self.end, |phrase, glyph| !is_apart(&page[phrase.end - 1], glyph))
    }
}

pub fn of(page: &[Glyph]) -> Vec<Phrase> {
    gathered(page, 0..page.len(), |phrase, glyph| {
        let size = phrase.size.max(glyph.size);
        let gap = (glyph.x - phrase.right) / size;
        let follows_bullet = || phrase.end == phrase.start + 1 && is_bullet(&page[phrase.start].text);
        glyph.angle == phrase.angle
            && (glyph.y - phrase.y).abs() < 0.55 * size
            && glyph.x > phrase.left - 0.1 * size
            && (gap < WIDEST_SPACE || (gap < WIDEST_INDENT && follows_bullet()))
    })
}

fn gathered(
    page: &[Glyph],
    indexes: std::ops::Range<usize>,
    mut belongs: impl FnMut(&Phrase, &Glyph) -> bool,
) -> Vec<Phrase> {
    let mut phrases: Vec<Phrase> = Vec::new();
    for (index, glyph) in indexes.clone().zip(&page[indexes]) {
        if let Some(phrase) = phrases.last_mut()
            && belongs(phrase, glyph)
        {
            phrase.push(glyph);
        } else {
            phrases.push(Phrase::new(index, glyph));
        }
    }
    phrases
}

pub fn is_bullet(text: &str) -> bool {
    text == UNKNOWN || text.parse().is_ok_and(|c: char| "•◦●○■□▪▫‣⁃∙·▶►▸➢➤❖◆♦☐⃝◯".contains(c))
}

pub fn starts_with_bullet(text: &str) -> bool {
    text.starts_with(|c: char| is_bullet(c.encode_utf8(&mut [0; 4])))
}
