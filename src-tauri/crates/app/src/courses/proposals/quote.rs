//! Whether a quote spells out the date that a model has read from it.

use jiff::civil::Date;
use lectern_course::{CourseFile, Evidence, scan};

/// As in "4th of April".
const MOST_WORDS: usize = 3;
const MOST_TRIES: usize = 24;

/// The day's number alone may be a lab's or a week's. So the words around it must be that date to the course's own
/// rules, which know the months of each language. A bare 3/4 is either of two days, and does not count.
pub(super) fn writes_date(quote: &str, date: Date) -> bool {
    let has_day = |word: &&str| word.split(|it: char| !it.is_ascii_digit()).any(|it| it.parse() == Ok(date.day()));
    let cells: Vec<Vec<&str>> = quote.split('|').map(|cell| cell.split_whitespace().collect()).collect();
    let phrases = cells.iter().flat_map(|words| (1..=MOST_WORDS).flat_map(|length| words.windows(length)));
    phrases.filter(|words| words.iter().any(has_day)).take(MOST_TRIES).any(|words| reads_as(&words.join(" "), date))
}

fn reads_as(phrase: &str, date: Date) -> bool {
    let text = format!("# Lab 1\n\nDeadline: {phrase}\n");
    let evidence = Evidence { committed: Some(date), ..Evidence::default() };
    let read = scan(&[CourseFile { path: "lab1.md", text: &text }], evidence).dates.deadlines;
    read.iter().any(|it| !it.derived && it.date == date)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_the_day_only_in_a_date() {
        let wrong = |quotes: &[&'static str], expected: bool| -> Vec<&str> {
            let is_wrong = |quote: &&str| writes_date(quote, jiff::civil::date(2027, 3, 4)) != expected;
            quotes.iter().copied().filter(is_wrong).collect()
        };
        let dates = [
            "| Lab 4 | 2027-03-04 |",
            "On 4 March we sit down together",
            "We meet (March 4th, at noon).",
            "by the 4th of March",
            "Vi ses 4. mars",
            "Demo: 04.03.2027",
        ];
        let others = [
            "| Lab 4 | TBD |",
            "| Lab 4 | March |",
            "Friday of week 4",
            "4 days later",
            "at 4 pm",
            "4 May",
            "Lab 3/4",
            "2026-03-04",
        ];
        assert_eq!((wrong(&dates, true), wrong(&others, false)), (vec![], vec![]));
        assert!(writes_date("Demo on 2/26", jiff::civil::date(2027, 2, 26)));
    }
}
