//! Whether "5/3" is in March or in May.

use itertools::Itertools;

use super::reading::Reading;
use super::written::{Form, Written};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

impl Order {
    /// The date with its day and month in place, if it can be read in this order.
    pub fn apply(self, written: Written) -> Option<Written> {
        let swapped = Written { day: written.month, month: written.day, ..written };
        let read = if written.form == Form::Slashed && self == Order::MonthFirst { swapped } else { written };
        (read.month <= 12).then_some(read)
    }

    /// The order that dates such as "25/3" show, which can be read in one way only.
    pub fn shown<'a>(dates: impl Iterator<Item = &'a Written>) -> Option<Self> {
        let slashed = dates.filter(|date| date.form == Form::Slashed);
        majority(slashed.filter_map(|date| (date.day.max(date.month) > 12).then_some(date.day > 12)), 1)
    }

    /// The order in which the course writes dates that have the month's name.
    pub fn habit(readings: &[&Reading]) -> Option<Self> {
        let named = readings.iter().flat_map(|reading| &reading.dates).filter(|date| date.form <= Form::NameDay);
        majority(named.map(|date| date.form == Form::DayName), 3)
    }
}

/// The order that four in five votes, and at least `least`, are for.
fn majority(day_first: impl Iterator<Item = bool>, least: usize) -> Option<Order> {
    let (day, month) =
        day_first.fold((0, 0), |(day, month), vote| (day + usize::from(vote), month + usize::from(!vote)));
    let wins = |votes: usize, against: usize| votes >= least && votes >= 4 * against;
    (wins(day, month).then_some(Order::DayFirst)).or(wins(month, day).then_some(Order::MonthFirst))
}

/// The ways a date can be read: one, or two while its order is unknown.
pub fn readings(written: Written, order: Option<Order>) -> Vec<Written> {
    match order.and_then(|order| order.apply(written)) {
        Some(read) => vec![read],
        None => [Order::DayFirst, Order::MonthFirst].iter().filter_map(|order| order.apply(written)).dedup().collect(),
    }
}
