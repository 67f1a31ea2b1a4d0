//! From one fetch to the next.

use lectern_calendar::following::Followed;
use lectern_types::{Code, Result};

use crate::{calendar, oslo, shown};

const LAB_1: &str = "UID:event-assignment-1|SUMMARY:Lab 1 [DS300]|DTSTART:20260120";
const LAB_2: &str = "UID:event-assignment-2|SUMMARY:Lab 2 [DS300]|DTSTART:20260220";
const LAB_3: &str = "UID:event-assignment-3|SUMMARY:Lab 3 [DS300]|DTSTART:20260320";
const OTHER: &str = "UID:event-assignment-4|SUMMARY:Essay [AH100]|DTSTART:20260320";

/// Follows DS300 through these fetches, on 1 February.
fn after(fetches: &[&[&str]]) -> Result<Followed> {
    fetches.iter().try_fold(Followed::new(Some("DS300".into())), |followed, events| {
        followed.after(&calendar("", events), "2026-02-01T12:00:00Z".parse().unwrap(), &oslo())
    })
}

fn titles(followed: Result<Followed>) -> Vec<String> {
    followed.unwrap().entries.into_iter().map(|entry| entry.title).collect()
}

#[test]
fn a_past_entry_that_is_dropped_stays_and_a_coming_one_goes() {
    assert_eq!(titles(after(&[&[LAB_1, LAB_2, LAB_3, OTHER], &[LAB_3, OTHER], &[LAB_3]])), ["Lab 1", "Lab 3"]);
}

#[test]
fn a_past_entry_that_is_cancelled_goes_and_one_with_a_new_id_is_not_doubled() {
    assert_eq!(titles(after(&[&[LAB_1, LAB_2], &[&format!("{LAB_1}|STATUS:CANCELLED"), LAB_2]])), ["Lab 2"]);
    assert_eq!(titles(after(&[&[LAB_1], &[&LAB_1.replace("ment-1", "ment-7")]])), ["Lab 1"]);
}

#[test]
fn the_same_entries_in_another_order_are_no_change() {
    assert_eq!(after(&[&[LAB_1, LAB_2, LAB_3], &[OTHER, LAB_3, LAB_2]]), after(&[&[LAB_1, LAB_2, LAB_3]]));
}

#[test]
fn a_moved_entry_remembers_where_it_was() {
    let moved = LAB_2.replace("0220", "0227");
    let entries = after(&[&[LAB_2, LAB_3], &[&moved, LAB_3], &[&moved, LAB_3]]).unwrap().entries;
    assert_eq!(shown(&entries)[0], "DS300 / Lab 2: Fri 27 Feb 2026 23:59");
    assert_eq!(entries[0].moved_from, [calendar("", &[LAB_2]).entries.remove(0).start]);
    assert_eq!(entries[1].moved_from, []);
}

#[test]
fn a_course_is_followed_under_a_new_name_and_one_that_vanishes_is_a_failure() {
    let renamed = after(&[&[LAB_2, LAB_3], &[&LAB_2.replace("DS300", "DS300 S26"), OTHER]]).unwrap();
    assert_eq!((renamed.part.as_deref(), renamed.entries.len()), (Some("DS300 S26"), 1));
    assert_eq!(after(&[&[LAB_2, LAB_3], &[OTHER]]).unwrap_err().code, Code::NotFound);
}
