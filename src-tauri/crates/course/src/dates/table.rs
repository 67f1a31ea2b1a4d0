//! Reads a table row by row. A row with no day or week of its own lies in the week of the row above.

use super::columns::Header;
use super::implied::Anchor;
use super::passage::Passage;
use super::row::{Row, RowClaim};
use super::wording::Lead;
use super::written::Written;

#[derive(Default)]
pub struct Found {
    pub claims: Vec<RowClaim>,
    /// Weeks' numbers, each with a date in that week.
    pub weeks: Vec<(u8, Written)>,
}

/// `lead` and `outer` are what the words above the table say.
pub fn read(rows: &[Vec<Passage>], lead: &Lead, outer: Anchor) -> Found {
    let header = Header::of(rows, lead);
    let mut found = Found::default();
    let mut above = outer;
    for cells in &rows[header.rows..] {
        // A row that lacks cells may be shifted against its header.
        let row = Row::new(cells, if cells.len() == header.columns.len() { &header.columns } else { &[] });
        let (number, own) = (row.week(), row.anchor());
        // The first date under a bare "Week 3" places that week too.
        let open = number.or(if let Anchor::Week(number) = above { Some(number) } else { None });
        found.weeks.extend(open.zip(own.and_then(Anchor::written)));
        let anchor = own.or(number.map(Anchor::Week)).unwrap_or(above);
        found.claims.extend(row.claims(&header.lead, anchor));
        above = if let Anchor::Day(_) = anchor { outer } else { anchor };
    }
    found
}
