//! The glyphs that can be seen on a page, in the order in which they are drawn.

use std::collections::HashMap;

use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret_page,
};

use super::guesses::{OldCodes, cambria_math_letter, drop_bad_guesses, is_maths_letter};
use super::rules::Shapes;
use crate::symbols;

/// The text of a glyph whose font does not say what it means.
pub const UNKNOWN: &str = "\u{fffd}";
/// Font units to the em.
pub const EM: f64 = 1000.0;

/// Lengths are in points, on a page turned so that the glyph is upright. `y` is its baseline, and grows downwards.
#[derive(Clone)]
pub struct Glyph {
    pub text: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub size: f64,
    /// The direction of writing, in degrees.
    pub angle: i32,
    pub follows_space: bool,
    /// Whether the file marks it as the first of a paragraph. Some files mark every line so, and most mark none.
    pub opens_paragraph: bool,
    /// Whether it is in the hidden OCR layer of a scan, whose sizes and baselines are rough.
    pub is_recognised: bool,
    pub is_type3: bool,
    /// Whether its font has no Unicode mapping, so that its code was read in TeX's encoding.
    pub is_guessed: bool,
    pub is_struck: bool,
    /// Whether it stands for a whole table, and so for lines of its own.
    pub is_table: bool,
}

impl Glyph {
    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    /// The middle of its small letters, on a page turned so that text at some angle is upright.
    pub fn middle(&self, angle: i32) -> Point {
        let middle = Point::new(self.x + self.width / 2.0, self.y - 0.3 * self.size);
        if angle == self.angle { middle } else { Affine::rotate(f64::from(self.angle - angle).to_radians()) * middle }
    }
}

/// Records what `hayro` draws on a page.
#[derive(Default)]
pub struct Drawing {
    pub glyphs: Vec<Glyph>,
    /// The thin horizontal lines, each as it is drawn. They may be those of fractions.
    pub bars: Vec<Rect>,
    pub shapes: Shapes,
    /// The share of the page that its largest picture covers.
    pub pictured: f64,
    sheet: Rect,
    old_codes: OldCodes,
    clips: Vec<Rect>,
    after_space: bool,
    in_new_paragraph: bool,
    /// For each open span of marked content: its first glyph, and the text that it says it stands for.
    spans: Vec<(usize, Option<String>)>,
}

impl Drawing {
    pub fn of<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Self {
        let (width, height) = page.render_dimensions();
        let sheet = Rect::new(0.0, 0.0, width.into(), height.into());
        let upright = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(upright, sheet, cache, page.xref(), InterpreterSettings::default());
        let mut drawing = Self { sheet, old_codes: OldCodes::of(page), ..Self::default() };
        interpret_page(page, &mut context, &mut drawing);
        estimate_type3_sizes(&mut drawing.glyphs);
        drop_bad_guesses(&mut drawing.glyphs);
        drop_overprints(&mut drawing.glyphs);
        drawing
    }

    fn visible(&self) -> Rect {
        self.clips.last().copied().unwrap_or(self.sheet)
    }

    fn note_bar(&mut self, area: Rect) {
        if area.height() < 2.5 && area.width() > 2.0 && area.width() > 4.0 * area.height() {
            self.bars.push(Rect::new(area.x0, area.center().y, area.x1, area.center().y));
        }
    }

    fn record(&mut self, glyph: &font::Glyph<'_>, transform: Affine, is_vertical: bool, is_recognised: bool) {
        let advance = match glyph {
            font::Glyph::Outline(outline) => outline.advance_width(),
            font::Glyph::Type3(drawn) => drawn.advance_width(),
        };
        let advance = advance.map_or(EM / 2.0, f64::from);
        let stated = meaning(glyph);
        let is_guessed = stated.is_none();
        let text = stated.unwrap_or_else(|| self.old_codes.guess(glyph.char_code(), advance));
        if text.trim().is_empty() {
            self.after_space |= !text.is_empty();
            return;
        }
        let origin = transform * Point::ZERO;
        let step = |x, y| transform * Point::new(x, y) - origin;
        let size = (step(EM, 0.0).cross(step(0.0, EM)) / step(EM, 0.0).length()).abs();
        let (along, advance) = if is_vertical { (step(0.0, -1.0), EM) } else { (step(1.0, 0.0), advance) };
        // Slides hide what is yet to come by moving it off the page, and figures are cropped by clipping.
        if !size.is_normal() || !self.visible().inflate(size / 2.0, size / 2.0).contains(origin) {
            return;
        }
        let angle = (along.angle().to_degrees() / 5.0).round() as i32 * 5;
        let angle = if angle == -180 { 180 } else { angle };
        let forward = Vec2::from_angle(f64::from(angle).to_radians());
        self.glyphs.push(Glyph {
            text,
            x: forward.dot(origin.to_vec2()),
            y: forward.cross(origin.to_vec2()),
            width: along.length() * advance.abs(),
            size,
            angle,
            follows_space: std::mem::take(&mut self.after_space),
            opens_paragraph: std::mem::take(&mut self.in_new_paragraph),
            is_recognised,
            is_guessed,
            is_struck: false,
            is_table: false,
            is_type3: matches!(glyph, font::Glyph::Type3(_)),
        });
    }
}

impl<'a> Device<'a> for Drawing {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let is_vertical = matches!(run.writing_mode(), WritingMode::Vertical);
        for glyph in run.glyphs() {
            self.record(glyph, props.transform * glyph.transform(), is_vertical, matches!(mode, DrawMode::Invisible));
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let shown = props.transform.transform_rect_bbox(pixels).intersect(self.visible());
        // dvips draws a rule as a picture of one pixel.
        self.note_bar(shown);
        if pixels.area() <= 1.0 {
            self.shapes.add(shown, self.visible());
        }
        self.pictured = self.pictured.max(shown.area() / self.sheet.area());
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.visible().intersect(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        self.in_new_paragraph = tag == b"P";
        let actual = properties.and_then(|properties| super::text_entry(properties, b"ActualText"));
        // What Office says of the letters in a formula is as wrong here as in its fonts.
        let actual = actual.filter(|text| !text.starts_with(is_maths_letter));
        self.spans.push((self.glyphs.len(), actual.map(|text| symbols::plain(&text, ""))));
    }

    fn end_marked_content(&mut self) {
        let Some((start, Some(text))) = self.spans.pop() else { return };
        let Some([first, rest @ ..]) = self.glyphs.get_mut(start..) else { return };
        // Longer spans would lose their lines, and their glyphs can be read.
        if !text.trim().is_empty() && rest.iter().all(|glyph| (glyph.y - first.y).abs() < first.size / 2.0) {
            first.width = rest.iter().map(Glyph::right).fold(first.right(), f64::max) - first.x;
            first.text = text;
            self.glyphs.truncate(start + 1);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.shapes.add_path(path, props.transform, mode, self.visible());
        if path.elements().len() <= 6 {
            self.note_bar(props.transform.transform_rect_bbox(path.bounding_box()));
        }
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}

    fn pop_transparency_group(&mut self) {}
}

/// `None` for a Type 1 or Type 3 glyph with no known name, whose code is worth a guess.
fn meaning(glyph: &font::Glyph<'_>) -> Option<String> {
    let font = || match glyph {
        font::Glyph::Outline(outline) => outline.font_data(),
        font::Glyph::Type3(_) => None,
    };
    let text = match glyph.as_unicode() {
        Some(BfString::Char(c)) => c.to_string(),
        Some(BfString::String(text)) => cambria_math_letter(&text, glyph.char_code()).map_or(text, String::from),
        None if font().is_none() => return None,
        None => UNKNOWN.to_owned(),
    };
    let needs_font = text.contains(symbols::is_font_specific);
    let font = needs_font.then(font).flatten().and_then(|font| font.postscript_name).unwrap_or_default();
    // A soft hyphen that is drawn is a hyphen.
    let mut text = symbols::plain(&text, &font).replace('\u{ad}', "-").replace(['\t', '\n', '\r'], " ");
    text.retain(|c| !c.is_control());
    Some(text)
}

/// A Type 3 font has a scale of its own. Where its stated size is absurd, letters are taken to be half an em wide.
fn estimate_type3_sizes(glyphs: &mut [Glyph]) {
    let mut widths: HashMap<u32, (f64, f64)> = HashMap::new();
    let stated = |glyph: &Glyph| (glyph.size as f32).to_bits() >> 8;
    for glyph in glyphs.iter().filter(|glyph| glyph.is_type3) {
        let (sum, count) = widths.entry(stated(glyph)).or_default();
        (*sum, *count) = (*sum + glyph.width, *count + 1.0);
    }
    for glyph in glyphs.iter_mut().filter(|glyph| glyph.is_type3) {
        let (sum, count) = widths[&stated(glyph)];
        if sum > 0.0 && !(0.25..1.5).contains(&(sum / count / glyph.size)) {
            glyph.size = 2.0 * sum / count;
        }
    }
}

/// Shadows, outlines and imitated bold draw the same text again, a hair's breadth away.
fn drop_overprints(glyphs: &mut Vec<Glyph>) {
    const ROW: f64 = 4.0;
    let mut drawn: HashMap<(Option<char>, i64), Vec<Point>> = HashMap::new();
    glyphs.retain(|glyph| {
        let letter = glyph.text.chars().next();
        let row = (glyph.y / ROW) as i64;
        let reach = (glyph.size / 10.0).min(glyph.width / 2.0);
        let mut near = (-1..=1).filter_map(|step| drawn.get(&(letter, row.saturating_add(step)))).flatten();
        let is_new = !near.any(|other| (other.x - glyph.x).abs() <= reach && (other.y - glyph.y).abs() <= reach);
        if is_new {
            drawn.entry((letter, row)).or_default().push(Point::new(glyph.x, glyph.y));
        }
        is_new
    });
}
