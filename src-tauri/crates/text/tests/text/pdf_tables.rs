use lectern_types::Format::Pdf;
use lectern_types::masks_in;

use crate::pdfs::{column, page};
use crate::read;
use crate::samples::{drawn, pdf, shown};

const XS: [u32; 4] = [72, 150, 270, 370];
const SCHEDULE: [&str; 4] = ["Date|Topic|Due", "Jan 8|Sorting|", "Jan 15||Lab 1", "Jan 22|Trees|Lab 2"];
const WRITTEN: &str = "| Date | Topic | Due |\n| --- | --- | --- |\n| Jan 8 | Sorting |  |\n\
    | Jan 15 |  | Lab 1 |\n| Jan 22 | Trees | Lab 2 |\n";

/// Rows of some height from 700 down, drawn cell by cell. `|` parts the cells and `/` their lines.
fn cells(height: u32, rows: &[&str]) -> String {
    let row = |(n, row): (u32, &&str)| -> String {
        let lines = |(cell, x): (&str, u32)| column(x + 5, 689 - height * n, &cell.split('/').collect::<Vec<_>>());
        row.split('|').zip(XS).map(lines).collect()
    };
    (0..).zip(rows).map(row).collect()
}

fn across(from: u32, y: u32) -> String {
    format!("{from} {y} m 370 {y} l S\n")
}

/// Whole lines, as LaTeX draws them.
fn grid(height: u32, rows: u32) -> String {
    let down = XS.map(|x| format!("{x} 700 m {x} {} l S\n", 700 - height * rows));
    (0..=rows).map(|n| across(72, 700 - height * n)).chain(down).collect()
}

pub fn ruled_schedule() -> String {
    grid(16, 4) + &cells(16, &SCHEDULE)
}

/// Something for each cell, from its left, its bottom and its width.
fn each_cell(rows: u32, draw: impl Fn(u32, u32, u32) -> String) -> String {
    (1..=rows)
        .flat_map(|n| XS.windows(2).map(move |x| (x[0], 700 - 16 * n, x[1] - x[0])))
        .map(|(x, y, w)| draw(x, y, w))
        .collect()
}

#[test]
fn a_table_reads_the_same_however_it_is_ruled() {
    let thin_rectangles = |x, y, w| {
        format!("{x} {y} {w} .5 re f {x} {} {w} .5 re f {x} {y} .5 16 re f {} {y} .5 16 re f ", y + 16, x + w)
    };
    for rules in [
        grid(16, 4),
        each_cell(4, thin_rectangles),
        each_cell(4, |x, y, w| format!("{x} {y} {w} 16 re S ")),
        each_cell(4, |x, y, w| format!("q .9 g {x} {y} {w} 16 re f Q ")),
        [700, 684, 636].map(|y| across(72, y)).concat(),
        [700, 684, 636].map(|y| across(72, y)).concat() + "150 700 m 150 636 l S ",
        String::new(),
    ] {
        assert_eq!(page(&format!("{rules}{}", cells(16, &SCHEDULE))), WRITTEN, "{rules}");
    }
}

#[test]
fn a_table_keeps_its_place_between_paragraphs() {
    let prose = |y| column(72, y, &["The plan below may change as the term goes on, so look again", "every week."]);
    let text = "The plan below may change as the term goes on, so look again\nevery week.\n";
    assert_eq!(page(&[prose(720), cells(16, &SCHEDULE), prose(622)].concat()), format!("{text}\n{WRITTEN}\n{text}"));
}

#[test]
fn a_sideways_table_is_read() {
    assert_eq!(page(&format!("0 1 -1 0 800 100 cm {}{}", grid(16, 4), cells(16, &SCHEDULE))), WRITTEN);
}

#[test]
fn a_wrapped_line_is_joined_and_a_separate_one_is_not() {
    let rows = [
        "Date|Topic|Due",
        "Jan 8|Balanced trees and their/Red-Black forms|Lab 1/Quiz 2",
        "Jan 15|Hashing and open ad-/dressing|The last assignment",
    ];
    for rules in [grid(28, 3), String::new()] {
        let text = page(&(rules + &cells(28, &rows)));
        assert!(text.contains("| Jan 8 | Balanced trees and their Red-Black forms | Lab 1<br>Quiz 2 |\n"), "{text}");
        assert!(text.ends_with("| Jan 15 | Hashing and open addressing | The last assignment |\n"), "{text}");
    }
}

#[test]
fn a_full_line_ends_where_a_marked_paragraph_or_a_like_entry_begins() {
    let table =
        grid(28, 2) + &cells(28, &["Date|Topic|Due", "Jan 8|Balanced trees and all/Heaps|Lab 1 due at noon/Lab 2 out"]);
    let heaps = shown(155, 649, "Heaps");
    let text = page(&table.replace(&heaps, &format!("/P << /MCID 1 >> BDC {heaps} EMC ")));
    assert!(text.ends_with("| Balanced trees and all<br>Heaps | Lab 1 due at noon<br>Lab 2 out |\n"), "{text}");
}

#[test]
fn lines_that_are_typed_under_tab_stops_stay_in_their_row() {
    let rows = [
        "Date|Topic|Due",
        "Jan 8|Sorting by|Lab 1 and",
        "|merging|its report",
        "Jan 15|Trees|",
        "|Heaps|",
        "Jan 22|Graphs and paths|Lab 2",
    ];
    let text = page(&cells(12, &rows));
    assert!(
        text.contains("| Jan 8 | Sorting by merging | Lab 1 and its report |\n| Jan 15 | Trees<br>Heaps |  |\n"),
        "{text}"
    );
}

#[test]
fn a_cell_that_is_merged_over_rows_stands_in_the_first() {
    let rules = grid(16, 3).replace(&across(72, 668), &across(150, 668));
    let drawn_late =
        [cells(16, &["Week|Day|Due", "|Mon|Lab 1"]), shown(77, 673, "One"), cells(16, &["", "", "|Wed|Quiz"])];
    assert!(page(&drawn_late.concat()).ends_with("| One | Mon | Lab 1 |\n|  | Wed | Quiz |\n"));
    let text = page(&[rules, cells(16, &["Week|Day|Due", "|Mon|Lab 1", "|Wed|Quiz"]), shown(77, 665, "One")].concat());
    assert!(text.ends_with("| One | Mon | Lab 1 |\n|  | Wed | Quiz |\n"), "{text}");
}

#[test]
fn a_cell_that_is_merged_over_columns_stands_in_the_first() {
    let rules = grid(16, 3).replace("270 700 m 270 652 l", "270 700 m 270 668 l");
    let text = page(
        &[rules, cells(16, &["Date|Topic|Due", "Jan 8|Sets|Lab 1", "Jan 15"]), shown(240, 657, "Spring break")]
            .concat(),
    );
    assert!(text.ends_with("| Jan 15 | Spring break |  |\n"), "{text}");
}

#[test]
fn rows_with_no_rule_between_them_stay_apart() {
    let rules = grid(16, 4).replace(&across(72, 668), "").replace(&across(72, 652), "");
    assert_eq!(page(&(rules + &cells(16, &SCHEDULE))), WRITTEN);
}

#[test]
fn a_table_that_goes_on_gets_its_columns_and_header_again() {
    let next = "[Page 2]\n| Date | Topic | Due |\n| --- | --- | --- |\n| Jan 29 |  | Lab 3 |\n";
    for (first, second) in [(grid(16, 4), grid(16, 1)), (String::new(), String::new())] {
        let file = pdf(&[&(first + &cells(16, &SCHEDULE)), &(second + &cells(16, &["Jan 29||Lab 3"]))]);
        assert_eq!(read(Pdf, file), format!("[Page 1]\n{WRITTEN}\n{next}"));
    }
}

#[test]
fn a_bar_in_a_cell_is_escaped() {
    let text = page(&(grid(16, 4) + &cells(16, &SCHEDULE).replace("Trees", "a | b")));
    assert!(text.contains(r"| Jan 22 | a \| b | Lab 2 |"), "{text}");
}

#[test]
fn a_total_is_no_fraction() {
    let rows = [(689, "Exam", "60"), (675, "Labs", "40"), (659, "Total", "100")];
    let rows = rows.map(|(y, name, points)| shown(72, y, name) + &shown(370 - 5 * points.len() as u32, y, points));
    assert!(page(&(rows.concat() + &across(72, 670))).ends_with("| Labs | 40 |\n| Total | 100 |\n"));
}

#[test]
fn a_token_that_wraps_in_a_cell_is_masked_whole() {
    let (start, rest) = (format!("ghp{}{}", '_', drawn(12)), "mQ4xT7bN2cV9kL5zR8wY3hJ6");
    let token = format!("Jan 8|Key|{start}/{}/{}", &rest[..15], &rest[15..]);
    let text = page(&(grid(40, 2) + &cells(40, &["Date|Topic|Due", &token])));
    assert!(masks_in(&text) == 1 && !text.contains(&rest[..6]) && !text.contains(&rest[18..]), "{text}");
}

#[test]
fn what_only_stands_in_columns_is_no_table() {
    let prose = ["Words that fill a column", "and go on in the next", "line of the same text,", "as a paper has them."];
    let ticks: String = (0..4).map(|n| shown(90 + 70 * n, 640 + 16 * n, &format!("1{n}"))).collect();
    for content in [
        column(72, 700, &prose) + &column(320, 700, &prose),
        column(77, 689, &prose) + &column(275, 689, &prose) + &grid(64, 1),
        column(77, 689, &prose) + "72 640 298 60 re S",
        cells(12, &["mov|eax, one|; load", "add|eax, two|; sum", "ret|zero|; done"]).replace("/F1", "/F2"),
        cells(12, &["cost|= a + b|by parts", "|= b + a|by symmetry", "|= c|as given"]),
        cells(12, &["1.|Read it", "2.|Write it", "3.|Test it"]),
        cells(12, &["Name:|Ada", "Room:|Four", "Hours:|Mondays"]),
        cells(12, &["Preface|1", "Sorting|4", "Trees|19"]),
        grid(16, 4) + &ticks,
        cells(12, &["Take the|and add", "Halve the|and round", "Print the|and stop"])
            + &column(130, 689, &["x", "y", "z"]),
    ] {
        let text = page(&content);
        assert!(!text.contains('|'), "{text}");
    }
}
