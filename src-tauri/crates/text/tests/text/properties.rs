use lectern_text::file_text;
use lectern_types::{Format, Pages};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::notebooks::{code, markdown, notebook, printed};
use crate::samples::{docx, drawn, github_token, paragraph, pdf, pptx, shape, sheet_rows, shown, slide, xlsx};
use crate::secrets::key;
use crate::{FORMATS, read};

/// Text made of the pieces that secrets, headings and terminal output are made of.
fn tricky_text() -> impl Strategy<Value = String> {
    let plain = ["\n", "\n", " ", "\"", "\\n", "é", "x", "[Cell 2]", "[Cell 1: ", "]", "://a:", "@b", "api_key = "];
    let mut pieces: Vec<String> = plain.map(String::from).into();
    pieces.extend(key("PRIVATE").into_iter().chain([github_token(), drawn(40)]));
    vec(select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

/// Overwrites some bytes with printable ones, so that much of the syntax survives.
fn damaged(text: &str, changes: &[(Index, u8)]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    String::from_utf8_lossy(&bytes).into_owned()
}

fn is_clean(text: &str) -> bool {
    !text.contains('\r') && (text.is_empty() || text.ends_with('\n'))
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_give_clean_text_or_a_reason(
        start in select(vec![&b""[..], b"\xff\xfe", b"\xff\xfe\0\0", b"\xef\xbb\xbf", b"%PDF-1.4\n", b"PK\x03\x04", b"{\"cells\":["]),
        rest in vec(prop_oneof![any::<u8>(), b' '..=b'~', select(&b"\0\r\n"[..])], 0..60),
    ) {
        for text in FORMATS.into_iter().filter_map(|format| file_text(format, &[start, &rest].concat()).ok()) {
            prop_assert!(is_clean(&text), "{text:?}");
        }
    }

    #[test]
    fn damaged_documents_give_clean_text_or_a_reason(changes in vec((any::<Index>(), b' '..=b'~'), 1..5)) {
        let page = shown(72, 700, r"caf\002e pro-") + "72 697 20 0.4 re f " + &shown(72, 688, "tocol");
        let item = paragraph(r#"<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>"#, "An item &amp; more");
        let bullet = shape("body", &[(r#"<a:pPr lvl="1"><a:buAutoNum type="romanLcPeriod" startAt="4"/></a:pPr>"#, "x")]);
        let rows = sheet_rows(&["a|b"]) + r#"<row r="7"><c r="B7" s="3"><v>45719.75</v></c></row>"#;
        let table = crate::pdf_tables::ruled_schedule();
        for (format, file) in [
            (Format::Pdf, pdf(&[&table, &damaged(&table, &changes)])),
            (Format::Pdf, pdf(&[&damaged(&page, &changes)])),
            (Format::Pdf, damaged(str::from_utf8(&pdf(&[&page])).unwrap(), &changes).into()),
            (Format::Word, docx(&damaged(&item, &changes), &[])),
            (Format::Slides, pptx(&[slide(&damaged(&bullet, &changes))], &[])),
            (Format::Workbook, xlsx(&[("name='a'", &damaged(&rows, &changes))])),
            (Format::Notebook, damaged(&notebook(&[markdown("å"), code("x", &[printed("\x1b[1m1\r")])]), &changes).into()),
        ] {
            let read = file_text(format, &file);
            prop_assert!(read.as_deref().ok().is_none_or(is_clean), "{read:?}");
        }
    }

    #[test]
    fn valid_utf8_is_left_as_it_is(text in "[a-z \n\u{a1}-\u{d7ff}]{0,40}\n") {
        prop_assert_eq!(read(Format::Plain, &text), text);
    }

    #[test]
    fn masking_keeps_the_lines(text in tricky_text()) {
        let text = format!("first\n{text} {}\n", github_token());
        let masked = read(Format::Plain, &text);
        prop_assert_eq!(masked.lines().count(), text.lines().count());
        prop_assert!(!masked.trim_end().ends_with(&github_token()));
    }

    #[test]
    fn there_is_one_heading_for_each_cell(sources in vec(tricky_text(), 1..4)) {
        let cells: Vec<_> = sources.iter().map(|source| code(source, &[printed(&source.replace('x', "\r"))])).collect();
        let text = read(Format::Notebook, notebook(&cells));
        prop_assert_eq!(Pages::of("a.ipynb", &text).map(|cells| cells.count()), Some(cells.len()), "{}", text);
    }
}
