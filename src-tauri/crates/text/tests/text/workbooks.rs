use std::io::{Cursor, Write};

use lectern_types::Format::Workbook;
use lectern_types::{Pages, Unsendable, masks_in};

use crate::samples::{archive, docx, drawn, github_token, paragraph, sheet_rows, xlsx};
use crate::{read, refused};

#[track_caller]
fn only(rows: &str) -> String {
    read(Workbook, xlsx(&[("name='Plan'", rows)])).replace("[Sheet 1: Plan]\n", "")
}

fn ods(manifest: &str, rows: &str) -> Vec<u8> {
    let table = format!(r#"<table:table table:name="Plan">{rows}</table:table>"#);
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml", format!("<manifest:manifest>{manifest}</manifest:manifest>")),
        ("content.xml", format!("<office:document-content>{table}</office:document-content>")),
    ])
}

/// The container of Office 97, which encrypted files have too.
fn compound(stream: &str, data: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    file.create_stream(stream).unwrap().write_all(data).unwrap();
    file.into_inner().into_inner()
}

/// An Excel 97 file with some further records for the whole workbook. Its sheet has 7 in A1 and a date in B1.
fn xls(further: &[(u16, &[u8])]) -> Vec<u8> {
    let record =
        |&(kind, data): &(u16, &[u8])| [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat();
    let records = |records: &[(u16, &[u8])]| records.iter().flat_map(record).collect::<Vec<u8>>();
    let start = |kind: u8| [&[0, 6, kind, 0][..], &[0; 12]].concat();
    let style = |format: u8| [&[0, 0, format, 0][..], &[0; 16]].concat();
    let number = |column: u8, value: f64| [&[0, 0, column, 0, column, 0][..], &value.to_le_bytes()].concat();
    let globals = |sheet_at: usize| {
        let listed = [&(sheet_at as u32).to_le_bytes()[..], b"\0\0\x04\0Plan"].concat();
        let rest = records(&[(0xe0, &style(0)), (0xe0, &style(14)), (0x85, &listed), (0x0a, &[])]);
        [records(&[(0x809, &start(5))]), records(further), rest].concat()
    };
    let sheet = records(&[(0x809, &start(16)), (0x203, &number(0, 7.0)), (0x203, &number(1, 45719.0)), (0x0a, &[])]);
    compound("Workbook", &[globals(globals(0).len()), sheet].concat())
}

#[test]
fn each_visible_sheet_has_a_heading() {
    let [labs, key, fake] = ["Labs", "Answers", "[Sheet 9: x]"].map(|text| sheet_rows(&[text]));
    let file = xlsx(&[("name='A'", &labs), ("name='Key' state='hidden'", &key), ("name='B'", ""), ("name='C'", &fake)]);
    let text = read(Workbook, file);
    assert_eq!(text, "[Sheet 1: A]\nLabs\n\n[Sheet 2: B]\n\n[Sheet 3: C]\n [Sheet 9: x]\n");
    assert_eq!(Pages::of("plan.XLSX", &text).unwrap().count(), 3);
}

#[test]
fn titles_and_notes_are_paragraphs_and_empty_cells_stay() {
    let rows =
        ["Algorithms", "", "|Week|Topic|Due", "|1||Lab 1\nQuiz", "", "|Break", "|2|Trees", "", "Dates may change"];
    assert_eq!(
        only(&sheet_rows(&rows)),
        "Algorithms\n\n| Week | Topic | Due |\n| --- | --- | --- |\n| 1 |  | Lab 1<br>Quiz |\n| Break |  |  |\n\
         | 2 | Trees |  |\n\nDates may change\n"
    );
}

#[test]
fn a_header_after_an_empty_row_begins_another_table() {
    assert_eq!(
        only(&sheet_rows(&["Lab|Due", "1|May 3", "", "Exams", "Exam|Day|Room", "Final|June 2|B"])),
        "| Lab | Due |\n| --- | --- |\n| 1 | May 3 |\n\nExams\n\n\
         | Exam | Day | Room |\n| --- | --- | --- |\n| Final | June 2 | B |\n"
    );
}

#[test]
fn values_read_as_people_write_them() {
    for (cell, shown) in [
        ("<c s='1'><v>45719</v></c>", "2025-03-03"),
        ("<c s='2'><v>0.70833333333333</v></c>", "17:00"),
        ("<c s='3'><v>45719.999305555</v></c>", "2025-03-03 23:59"),
        ("<c s='1'><f>A1+7</f><v>45726</v></c>", "2025-03-10"),
        ("<c s='1'><v>1e30</v></c>", "1e30"),
        ("<c t='d'><v>2025-03-03T17:00:00Z</v></c>", "2025-03-03 17:00"),
        ("<c s='4'><v>0.07</v></c>", "7%"),
        ("<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>", "0.3"),
        ("<c t='b'><v>1</v></c>", "TRUE"),
        ("<c t='e'><v>#DIV/0!</v></c>", "#DIV/0!"),
        ("<c s='5' t='str'><v>Quiz 2</v></c>", "~~Quiz 2~~"),
    ] {
        assert_eq!(only(&format!("<row>{cell}</row>")), format!("{shown}\n"));
    }
}

#[test]
fn opendocument_and_excel_97_files_are_read() {
    let cells = r#"<table:table-cell office:value-type="date" office:date-value="2025-03-03T00:00:00"/>
        <table:table-cell office:value-type="time" office:time-value="PT17H00M00S"/>"#;
    let file = ods("", &format!("<table:table-row>{}</table:table-row>", cells.replace("\n        ", "")));
    assert_eq!(read(Workbook, file), "[Sheet 1: Plan]\n| 2025-03-03 | 17:00 |\n| --- | --- |\n");
    assert_eq!(read(Workbook, xls(&[])), "[Sheet 1: Plan]\n| 7 | 2025-03-03 |\n| --- | --- |\n");
}

#[test]
fn a_cell_in_the_far_corner_adds_one_row_and_one_column() {
    let rows =
        sheet_rows(&["a|b"]) + r#"<row r="1048576"><c r="A1048576"><v>1</v></c><c r="XFD1048576"><v>2</v></c></row>"#;
    assert_eq!(only(&rows), "| a | b |  |\n| --- | --- | --- |\n| 1 |  | 2 |\n");
}

#[test]
fn a_huge_sheet_says_what_is_left_out() {
    let long = only(&sheet_rows(&["1|2"; 2500]));
    assert!(long.ends_with("| 1 | 2 |\n\n[Left out: all rows from row 2001 on]\n") && long.lines().count() == 2003);
    assert!(only(&sheet_rows(&[&"1|".repeat(60)])).ends_with("[Left out: 10 columns, from column AY on]\n"));
    let wordy = sheet_rows(&[format!("1|{}", "word ".repeat(2000)).as_str(); 20]);
    let names: Vec<_> = (1..=7).map(|n| format!("name='S{n}'")).collect();
    let text = read(Workbook, xlsx(&names.iter().map(|name| (name.as_str(), wordy.as_str())).collect::<Vec<_>>()));
    assert!(text.len() < 520_000 && text.ends_with("[Sheet 7: S7]\n[Left out: all rows from row 1 on]\n"));
}

#[test]
fn secrets_are_masked_in_any_row() {
    let rows = [format!("Password|{}", drawn(14)), format!("CI|{}", github_token())];
    let text = only(&sheet_rows(&rows.each_ref().map(String::as_str)));
    assert!(masks_in(&text) == 2 && !text.contains(&drawn(6)), "{text}");
}

#[test]
fn a_damaged_sheet_spoils_no_other() {
    let (good, bad) = (sheet_rows(&["Labs"]), "<row><c r='?'><v>1</v></c></row>");
    let text = read(Workbook, xlsx(&[("name='A'", bad), ("name='B'", &good)]));
    assert_eq!(text, "[Sheet 1: A]\n[This sheet could not be read]\n\n[Sheet 2: B]\nLabs\n");
    let whole = xlsx(&[("name='A'", &good)]);
    for file in [xlsx(&[("name='A'", bad)]), whole[..whole.len() / 2].to_vec(), docx(&paragraph("", "a"), &[])] {
        assert_eq!(refused(Workbook, file), Unsendable::Broken);
    }
}

#[test]
fn a_file_that_needs_a_password_is_refused_as_encrypted() {
    let entry = "<manifest:file-entry><manifest:encryption-data></manifest:encryption-data></manifest:file-entry>";
    for file in [compound("EncryptedPackage", &[7; 64]), xls(&[(0x2f, &[1, 0, 1, 0, 1, 0])]), ods(entry, "")] {
        assert_eq!(refused(Workbook, file), Unsendable::Encrypted);
    }
}
