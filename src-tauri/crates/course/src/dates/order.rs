//! Whether "5/3" is in March or in May.

use itertools::Itertools;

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
    pub fn habit<'a>(dates: impl Iterator<Item = &'a Written>) -> Option<Self> {
        let named = dates.filter(|date| date.form <= Form::NameDay);
        majority(named.map(|date| date.form == Form::DayName), 3)
    }
}

/// The order that four in five votes, and at least `least`, are for.
fn majority(day_first: impl Iterator<Item = bool>, least: usize) -> Option<Order> {
    let votes = day_first.counts();
    let all: usize = votes.values().sum();
    let (day_first, _) = votes.into_iter().find(|&(_, count)| count >= least && 5 * count >= 4 * all)?;
    Some(if day_first { Order::DayFirst } else { Order::MonthFirst })
}

/// The ways a date can be read: one, or two while its order is unknown.
pub fn readings(written: Written, order: Option<Order>) -> Vec<Written> {
    match order.and_then(|order| order.apply(written)) {
        Some(read) => vec![read],
        None => [Order::DayFirst, Order::MonthFirst].iter().filter_map(|order| order.apply(written)).dedup().collect(),
    }
}
