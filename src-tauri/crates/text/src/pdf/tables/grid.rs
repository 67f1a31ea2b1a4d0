//! The cells that crossing rules make. Distances are in points.

use hayro_interpret::kurbo::{Point, Rect};
use itertools::Itertools;

use crate::pdf::rules::{Rule, Rules};

/// With more rules than this in one direction, a page holds a plot or squared paper.
const MOST_RULES: usize = 500;
const MOST_SLOTS: usize = 10_000;
/// Rules that are closer than these have no text between them, and count as one.
const NARROWEST_COLUMN: f64 = 7.0;
const LOWEST_ROW: f64 = 4.5;

/// A row and a column.
pub type Slot = (usize, usize);

pub struct Grid {
    pub area: Rect,
    /// The edges of the columns and of the rows, the outer ones too.
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
    /// For each slot, the first one of the merged cell that it is part of.
    cells: Vec<Vec<Slot>>,
}

/// The largest first, so that a table within a cell is read as that cell's text.
pub fn all(rules: &Rules) -> Vec<Grid> {
    if rules.down.is_empty() || rules.across.len().max(rules.down.len()) > MOST_RULES {
        return Vec::new();
    }
    let meet = |a: &Rule, b: &Rule| a.reaches(b.at) && b.reaches(a.at);
    let (mut free_across, mut free_down) = (rules.across.clone(), rules.down.clone());
    let mut grids = Vec::new();
    while let Some(first) = free_down.pop() {
        let (mut across, mut down) = (Vec::new(), vec![first]);
        let mut followed = 0;
        while let Some(&wall) = down.get(followed) {
            for floor in free_across.extract_if(.., |floor| meet(floor, &wall)) {
                down.extend(free_down.extract_if(.., |other| meet(other, &floor)));
                across.push(floor);
            }
            followed += 1;
        }
        grids.extend(Grid::new(across, down));
    }
    grids.sort_by(|a, b| b.area.area().total_cmp(&a.area.area()));
    grids
}

impl Grid {
    fn new(across: Vec<Rule>, down: Vec<Rule>) -> Option<Self> {
        if across.len() < 2 {
            return None;
        }
        let (walls, floors) = (edges(&down, &across, NARROWEST_COLUMN), edges(&across, &down, LOWEST_ROW));
        let [xs, ys] = [&walls, &floors].map(|edges| edges.iter().map(|edge| edge[0].at).collect::<Vec<_>>());
        if xs.len() < 3 || ys.len() < 2 || xs.len() * ys.len() > MOST_SLOTS {
            return None;
        }
        let is_drawn = |edge: &[Rule], ends: &[f64]| edge.iter().any(|rule| rule.share_of(ends[0], ends[1]) > 0.6);
        let mut cells: Vec<Vec<Slot>> = Vec::new();
        for row in 0..ys.len() - 1 {
            let mut slots: Vec<Slot> = Vec::new();
            for column in 0..xs.len() - 1 {
                let left = slots.last().filter(|_| !is_drawn(&walls[column], &ys[row..]));
                let above = cells.last().map(|above| &above[column]).filter(|cell| cell.1 == column);
                let above = above.filter(|_| !is_drawn(&floors[row], &xs[column..]));
                slots.push(left.or(above).copied().unwrap_or((row, column)));
            }
            cells.push(slots);
        }
        Some(Self { area: Rect::new(xs[0], ys[0], xs[xs.len() - 1], ys[ys.len() - 1]), xs, ys, cells })
    }

    pub fn slot_at(&self, point: Point) -> Slot {
        let index = |edges: &[f64], at: f64| edges[1..edges.len() - 1].partition_point(|&edge| edge <= at);
        (index(&self.ys, point.y), index(&self.xs, point.x))
    }

    pub fn cell_at(&self, point: Point) -> Slot {
        let (row, column) = self.slot_at(point);
        self.cells[row][column]
    }

    pub fn spans_rows(&self, cell: Slot) -> bool {
        self.cells.get(cell.0 + 1).is_some_and(|below| below[cell.1] == cell)
    }
}

/// The rules at each edge. Where a table has no frame, the ends of the crossing rules are edges too.
fn edges(rules: &[Rule], crossing: &[Rule], least_apart: f64) -> Vec<Vec<Rule>> {
    let ends = crossing.iter().flat_map(|rule| [rule.from, rule.to]).minmax().into_option();
    let ends = ends.into_iter().flat_map(<[f64; 2]>::from).map(|at| Rule { at, from: 0.0, to: 0.0 });
    let mut edges: Vec<Vec<Rule>> = Vec::new();
    for rule in rules.iter().copied().chain(ends).sorted_by(|a, b| a.at.total_cmp(&b.at)) {
        match edges.last_mut().filter(|edge| rule.at - edge[0].at < least_apart) {
            Some(edge) => edge.push(rule),
            None => edges.push(vec![rule]),
        }
    }
    edges
}
