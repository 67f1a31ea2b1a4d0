use lectern_document::Syntax;

use super::{assert_lines, shown};

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    assert_eq!(shown(Syntax::Plain, source), expected);
}

#[test]
fn underlined_and_capitalised_lines_are_headings() {
    check(
        "Course\n======\n\nPlan\n----\none\ntwo\n\nHOMEWORK 1\nDUE: MARCH 3\n\nEXAM 2 ON 3/4\n",
        &["# Course", "## Plan", "one two", "## HOMEWORK 1", "DUE: MARCH 3", "EXAM 2 ON 3/4"],
    );
}

#[test]
fn bullets_nest_by_their_indentation() {
    check(
        "Tasks:\n- one\n  more\n    * inner\n\n  after\n-   two\nEnd",
        &["Tasks:", "- one more", "  - inner", "  after", "- two", "End"],
    );
}

#[test]
fn a_number_is_a_bullet_only_in_a_row_of_numbers() {
    check("1. Read\n2. Write\n\n7. März: Abgabe", &["- Read", "- Write", "7. März: Abgabe"]);
}

#[test]
fn columns_are_a_table_however_they_are_aligned() {
    for source in [
        "Date     Topic        Due\n-------  -----------  ---\nJan  9   Intro\nJan 16                Lab 1\n",
        "Date\tTopic\tDue\nJan 9\tIntro\nJan 16\t\tLab 1\n",
        "Date\t\tTopic\t\tDue\nJan 9\t\tIntro\n\nJan 16\t\t\t\tLab 1\n",
        "| Date | Topic | Due |\n|---|---|---|\n| Jan 9 | Intro | |\n| Jan 16 | | Lab 1 |\n",
    ] {
        check(source, &["|Date|Topic|Due|", "|Jan 9|Intro||", "|Jan 16||Lab 1|"]);
    }
}

#[test]
fn a_cell_may_run_on_in_the_next_line() {
    check(
        "May 2   Sets and\n        maps\nMay 9   Trees\nThe end.",
        &["|May 2|Sets and maps|", "|May 9|Trees|", "The end."],
    );
}

#[test]
fn prose_with_wide_spaces_is_no_table() {
    check(
        "It is due.  Be on time.\nNo late work.  None.\n\nDue:     May 2\nPoints:  10",
        &["It is due. Be on time. No late work. None.", "Due: May 2 Points: 10"],
    );
}

#[test]
fn every_piece_knows_its_line() {
    assert_lines(Syntax::Plain, "L1\n===\nL3\nL4\n\n- L6\n\nL8    L8\n      L9\nL10   L10");
}
