//! What was sent as a listing, and beside the file as it is now.

use lectern_prompt::citation::{Row, RowKind, listing};

use super::{changes, excerpt, part, whole};

fn shown(rows: &[Row]) -> Vec<String> {
    let number = |line: Option<usize>| line.map_or(String::new(), |line| line.to_string());
    let row = |row: &Row| match row.kind {
        RowKind::Line => format!("{}={} {}", number(row.sent), number(row.now), row.text),
        RowKind::Removed => format!("-{} {}", number(row.sent), row.text),
        RowKind::Added => format!("+{} {}", number(row.now), row.text),
        RowKind::Gap => format!("({})", row.text),
    };
    rows.iter().map(row).collect()
}

fn numbered(lines: usize) -> String {
    (1..=lines).map(|line| format!("line {line}\n")).collect()
}

#[test]
fn a_listing_shows_its_gaps() {
    let rows = listing(&excerpt(part("a.txt", &numbered(1200), &[(2, 3), (7, 7)])));
    let expected = [
        "(Not sent: line 1)",
        "2= line 2",
        "3= line 3",
        "(Not sent: lines 4-6)",
        "7= line 7",
        "(Not sent: lines 8-1200)",
    ];
    assert_eq!(shown(&rows), expected);
}

#[test]
fn a_diff_folds_what_is_unchanged_and_marks_the_edited_word() {
    let rows = changes(whole("a.txt", &numbered(12)), &numbered(12).replace("line 11\n", "line 😀\n"));
    let expected = [
        "(7 unchanged lines)",
        "8=8 line 8",
        "9=9 line 9",
        "10=10 line 10",
        "-11 line 11",
        "+11 line 😀",
        "12=12 line 12",
    ];
    assert_eq!(shown(&rows), expected);
    assert_eq!([rows[4].edit, rows[5].edit], [Some((5, 7)), Some((5, 7))]);
    assert_eq!(shown(&changes(whole("a.txt", ""), "new\n")), ["+1 new"]);
}

#[test]
fn a_partial_diff_holds_only_what_became_of_the_sent_lines() {
    let text = numbered(300);
    let edits = |from: &str, to: &str| {
        let now = format!("{}{}", "}\n".repeat(50), text.replace(from, to));
        let rows = shown(&changes(part("a.txt", &text, &[(100, 103), (200, 200)]), &now));
        rows.into_iter().filter(|row| row.starts_with(['+', '-'])).collect::<Vec<_>>()
    };
    assert!(edits("line 99\n", "other\nlines\n").is_empty());
    assert!(edits("line 104\n", "").is_empty());
    assert_eq!(edits("line 101\n", "line 101\nnew\n"), ["+152 new"]);
    assert_eq!(edits("line 100\n", "line 100b\n"), ["-100 line 100", "+150 line 100b"]);
    assert_eq!(edits("line 103\nline 104\n", "unrelated\n"), ["-103 line 103"]);
    assert_eq!(edits("line 200\n", "line 200b\n"), ["-200 line 200", "+250 line 200b"]);

    let rows = changes(part("a.txt", &text, &[(100, 103), (200, 200)]), &text.replace("line 200\n", "rewritten\n"));
    let expected =
        ["(4 unchanged lines, and 195 not sent)", "-200 line 200", "+200 rewritten", "(Not sent: lines 201-300)"];
    assert_eq!(shown(&rows), expected);
}
