//! The news of entries that only their ids tell apart.

use super::Term;
use super::feeds::canvas;

fn news(term: &Term) -> Vec<String> {
    let mut texts: Vec<String> = term.sync().into_iter().map(|(_, text)| text).collect();
    texts.sort();
    texts
}

#[test]
fn namesakes_that_each_move_a_week_are_each_reported() {
    let entry = |id, day| (id, "Journal [DS 300 Spring]", day);
    let (term, server) = Term::with_feed(&[entry(4, "20270301"), entry(5, "20270308"), entry(6, "20270315")]);
    server.serve(&canvas(&[entry(4, "20270308"), entry(5, "20270315"), entry(6, "20270322")]));

    let moved = |from, to| format!("Journal: Mon {from} Mar 2027 23:59 → Mon {to} Mar 2027 23:59.");
    assert_eq!(news(&term), [moved(1, 8), moved(15, 22), moved(8, 15)]);
}

#[test]
fn an_entry_that_takes_anothers_day_is_new_and_that_one_is_withdrawn() {
    let (term, server) = Term::with_feed(&[(4, "Poster [DS 300 Spring]", "20270301")]);
    server.serve(&canvas(&[(5, "Group contract [DS 300 Spring]", "20270301")]));

    let withdrawn = "Poster: Mon 1 Mar 2027 23:59 → no date in Canvas calendar.";
    assert_eq!(news(&term), ["Group contract is due Mon 1 Mar 2027 23:59.", withdrawn]);
}
