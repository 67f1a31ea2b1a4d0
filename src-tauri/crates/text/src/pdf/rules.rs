//! The straight lines and shaded rectangles of a page. Distances are in points.

use hayro_interpret::DrawMode;
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, Point, Rect};

/// A filled rectangle that is thinner than this is a line.
const THIN: f64 = 3.2;
/// A page with more pieces than this holds a plot or a map, and the rest are not kept.
const MOST_PIECES: usize = 20_000;
/// How far apart two lines may be and still meet. LaTeX leaves 2 points within a double rule.
pub const REACH: f64 = 3.0;

/// A horizontal line at the height `at`, or a vertical one at that distance from the left.
#[derive(Clone, Copy)]
pub struct Rule {
    pub at: f64,
    pub from: f64,
    pub to: f64,
}

impl Rule {
    pub fn length(self) -> f64 {
        self.to - self.from
    }

    pub fn reaches(self, place: f64) -> bool {
        (self.from - REACH..self.to + REACH).contains(&place)
    }

    /// The share of a stretch that it runs along.
    pub fn share_of(self, from: f64, to: f64) -> f64 {
        (self.to.min(to) - self.from.max(from)).max(0.0) / (to - from)
    }
}

/// The rectangles as they are drawn. A stroked line is one with no thickness.
#[derive(Default)]
pub struct Shapes(Vec<Rect>);

impl Shapes {
    pub fn add(&mut self, area: Rect, visible: Rect) {
        if self.0.len() < MOST_PIECES && area.is_finite() && area.overlaps(visible) {
            self.0.push(area.intersect(visible));
        }
    }

    pub fn add_path(&mut self, path: &BezPath, transform: Affine, mode: &DrawMode, visible: Rect) {
        let is_stroked = matches!(mode, DrawMode::Stroke(_) | DrawMode::FillAndStroke(..));
        for figure in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            // A frame with round corners has ten elements.
            if figure.len() > 12 {
                continue;
            }
            let Some(start) = figure[0].end_point().map(|point| transform * point) else { continue };
            let (mut pen, mut area, mut is_upright) = (start, Rect::from_points(start, start), true);
            for element in &figure[1..] {
                let end: Point = element.end_point().map_or(start, |point| transform * point);
                let side = Rect::from_points(pen, end);
                let is_rule = matches!(element, PathEl::LineTo(_) | PathEl::ClosePath) && thickness(side) < 0.3;
                if is_rule && is_stroked {
                    self.add(side, visible);
                }
                (pen, area, is_upright) = (end, area.union(side), is_upright && is_rule);
            }
            // A browser's borders have slanted ends.
            if !is_stroked && (is_upright || (figure.len() <= 6 && thickness(area) < THIN)) {
                self.add(area, visible);
            }
        }
    }
}

fn thickness(area: Rect) -> f64 {
    area.width().min(area.height())
}

/// Whole lines, on a page turned so that text of some direction is upright. Each list is in the order of `at`.
#[derive(Default)]
pub struct Rules {
    pub across: Vec<Rule>,
    pub down: Vec<Rule>,
    shades: Vec<Rect>,
}

impl Rules {
    pub fn of(shapes: &Shapes, angle: i32) -> Self {
        let mut rules = Self::default();
        if angle % 90 != 0 {
            return rules;
        }
        let upright = Affine::rotate(-f64::from(angle).to_radians());
        for area in shapes.0.iter().map(|&area| upright.transform_rect_bbox(area)) {
            if thickness(area) >= THIN {
                rules.shades.push(area);
            } else if area.width() > area.height() {
                rules.across.push(Rule { at: area.center().y, from: area.x0, to: area.x1 });
            } else {
                rules.down.push(Rule { at: area.center().x, from: area.y0, to: area.y1 });
            }
        }
        Self { across: joined(rules.across), down: joined(rules.down), ..rules }
    }

    /// The rules and the edges of shaded cells, if there are any. A cell has a like one in its row and another in its
    /// column, which a highlight, a paragraph's background or the bar at a slide's foot has not.
    pub fn with_shaded_cells(&self) -> Option<Self> {
        const MOST_SHADES: usize = 1500;
        const NARROWEST_CELL: f64 = 14.0;
        let shades: Vec<_> = self.shades.iter().filter(|it| it.width() > NARROWEST_CELL).take(MOST_SHADES).collect();
        let is_beside = |a: &Rect, b: &Rect| {
            (a.y0 - b.y0).abs() + (a.y1 - b.y1).abs() < 1.5 && (a.x1 - b.x0).abs().min((b.x1 - a.x0).abs()) < REACH
        };
        let is_in_line =
            |a: &Rect, b: &Rect| (a.x0 - b.x0).abs() + (a.x1 - b.x1).abs() < 1.5 && (a.y0 - b.y0).abs() > THIN;
        let is_cell = |shade: &Rect| {
            shades.iter().any(|other| is_beside(shade, other)) && shades.iter().any(|other| is_in_line(shade, other))
        };
        let (mut across, mut down) = (self.across.clone(), self.down.clone());
        for cell in shades.iter().filter(|shade| is_cell(shade)) {
            across.extend([cell.y0, cell.y1].map(|at| Rule { at, from: cell.x0, to: cell.x1 }));
            down.extend([cell.x0, cell.x1].map(|at| Rule { at, from: cell.y0, to: cell.y1 }));
        }
        (down.len() > self.down.len()).then(|| Self { across: joined(across), down: joined(down), shades: Vec::new() })
    }

    /// The horizontal rules between two heights.
    pub fn between(&self, top: f64, bottom: f64) -> &[Rule] {
        let below = &self.across[self.across.partition_point(|rule| rule.at < top)..];
        &below[..below.partition_point(|rule| rule.at < bottom)]
    }
}

/// A table's line is drawn cell by cell, and a dotted one dot by dot.
fn joined(mut pieces: Vec<Rule>) -> Vec<Rule> {
    pieces.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut rules = Vec::new();
    let mut rest = &mut pieces[..];
    while let Some(&Rule { at, .. }) = rest.first() {
        let level;
        (level, rest) = rest.split_at_mut(rest.partition_point(|piece| piece.at <= at + 0.8).max(1));
        level.sort_by(|a, b| a.from.total_cmp(&b.from));
        let mut rule = Rule { at, ..level[0] };
        for piece in &level[1..] {
            if piece.from > rule.to + REACH {
                rules.push(std::mem::replace(&mut rule, Rule { at, ..*piece }));
            }
            rule.to = rule.to.max(piece.to);
        }
        rules.push(rule);
    }
    rules.retain(|rule| rule.length() > REACH);
    rules
}
