use lectern_course::{CourseFile, Evidence, dates};

use super::{course, page, summary};

super::cases! {
    the_commit_date_gives_the_latest_term: "Due October 7" => "2024-10-07",
    weekdays_outweigh_the_commit_date: "Due Friday, March 3.\n\nDue Friday, March 10." => "2023-03-03, 2023-03-10",
    a_title_gives_the_year: "# Algorithms, Spring 2022\n\nDue March 3" => "2022-03-03",
    a_term_may_cross_new_year: "# WS 2023/24\n\nAbgabe: 4. Dezember\n\nAbgabe: 15. Januar" => "2023-12-04, 2024-01-15",
    a_weekday_of_another_year_leaves_no_date: "Due Mon, March 3.\n\nDue Mon, March 10.\n\nDue Mon, March 18." => "2025-03-03, 2025-03-10",
    one_plain_date_settles_the_order: "Due 3/4.\n\nDue 3/25." => "2025-03-04, 2025-03-25",
    a_weekday_settles_the_order: "# Spring 2025\n\nDue Thursday 3/4" => "2025-04-03",
    an_unknown_order_leaves_no_date: "Due 3/4/2025" => "",
}

#[test]
fn the_name_gives_the_year() {
    for (name, expected) in [("algo-s23", "2023-03-03"), ("algo-2022", "2022-03-03"), ("cs2040", "2025-03-03")] {
        assert_eq!(summary(&course(name, &[("lab.md", "Due March 3")])), expected, "{name}");
    }
}

#[test]
fn a_folder_keeps_its_own_year() {
    let files = [("2023/lab.md", "Due March 3"), ("lab.md", "Due March 4")];
    assert_eq!(summary(&course("algorithms", &files)), "2023-03-03, 2025-03-04");
}

#[test]
fn an_archived_file_does_not_get_this_year() {
    assert_eq!(summary(&course("algorithms", &[("old/lab.md", "Due March 3")])), "");
    assert_eq!(summary(&course("algorithms", &[("legacy-code.md", "Due March 3")])), "2025-03-03");
}

#[test]
fn another_file_may_settle_the_order() {
    let files = [("lab.md", "Due 3/4"), ("plan.md", "Lecture on 25/03/2025")];
    assert_eq!(summary(&course("algorithms", &files)), "2025-04-03");
}

#[test]
fn no_evidence_of_the_year_leaves_no_date() {
    let sources = [CourseFile { path: "lab.md", text: "Due March 3" }];
    assert_eq!(
        summary(&crate::find(
            &sources,
            Evidence { name: "algorithms", committed: None, written: None, first_week: None }
        )),
        ""
    );
}

#[test]
fn a_settled_year_or_order_is_marked_as_inferred() {
    let dates = page("Due March 3.\n\nDue 2025-03-04.\n\nDue 3/5/2025.\n\nDue 3/25/2025.");
    assert_eq!(dates.deadlines.iter().map(|dated| dated.inferred).collect::<Vec<_>>(), [true, false, true, false]);
}

#[test]
fn a_stored_reading_settles_as_a_fresh_one() {
    let text = "# Spring 2025\n\nLabs are due at 17:00.\n\n## Lab 1\n\nDue Thursday 3/4";
    let stored =
        serde_json::to_string(&dates::read(&lectern_course::CourseFile { path: "page.md", text }.tree())).unwrap();
    let reading: dates::Reading = serde_json::from_str(&stored).unwrap();
    let dates = dates::settle(
        &[("page.md", &reading)],
        Evidence { name: "algorithms", committed: None, written: None, first_week: None },
    );
    assert_eq!(summary(&dates), "2025-04-03 17:00");
    assert_eq!(dates.deadlines, page(text).deadlines);
}

#[test]
fn a_folder_may_name_its_term_after_the_course_code() {
    let dates = super::course("courses", &[("xy123b-ht22/plan.md", "Deadline: 23 november")]);
    assert_eq!(super::summary(&dates), "2022-11-23");
}

#[test]
fn a_pages_time_rules_out_no_written_year_and_allows_one_that_is_newer_than_the_last_commit() {
    let found = |text, committed: Option<i16>, written: Option<i16>| {
        let [committed, written] = [committed, written].map(|year| year.map(|year| jiff::civil::date(year, 2, 1)));
        summary(&crate::find(
            &[CourseFile { path: "lab.md", text }],
            Evidence { name: "algorithms", committed, written, first_week: None },
        ))
    };
    assert_eq!(found("Due 3 March 2027", None, Some(2010)), "2027-03-03");
    assert_eq!(found("Due 3 March 2027", Some(2024), Some(2027)), "2027-03-03");
    assert_eq!(found("Due 3 March 2027", Some(2024), None), "");
    assert_eq!(found("# Spring 2027\n\nDue March 3", Some(2024), Some(2027)), "2027-03-03");
    assert_eq!(found("Due March 3", Some(2024), Some(2027)), "2024-03-03");
}
