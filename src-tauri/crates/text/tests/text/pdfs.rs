use lectern_types::Format::Pdf;
use lectern_types::{Pages, Unsendable, masks_in};

use crate::samples::{SCAN, drawn, pdf, pdf_with, shown, stream};
use crate::secrets::key;
use crate::{read, refused};

#[track_caller]
pub fn page(content: &str) -> String {
    read(Pdf, pdf(&[content])).replace("[Page 1]\n", "")
}

pub fn column(x: u32, top: u32, lines: &[&str]) -> String {
    (0..).zip(lines).map(|(n, line)| shown(x, top - 12 * n, line)).collect()
}

/// A page in a font of drawn glyphs, which has these names for its codes from 1 on.
fn in_type3(names: &str, entries: &str, text: &str, further: &[Vec<u8>]) -> Vec<u8> {
    let font = format!(
        "<< /Type /Font /Subtype /Type3 /FontMatrix [0.001 0 0 0.001 0 0] /FontBBox [0 0 1 1] /CharProcs << >> \
         /FirstChar 1 /LastChar 127 /Widths [{}] /Encoding << /Differences [1 {names}] >> {entries} >>",
        "400 ".repeat(127)
    );
    pdf_with(&[&shown(72, 700, text).replace("/F1", "/F0")], "", &[&[font.into_bytes()], further].concat())
}

#[test]
fn every_page_has_a_heading_even_with_no_text() {
    let file = pdf(&[&shown(72, 700, "Leaders"), "", SCAN, &shown(72, 700, "[Page 9]")]);
    assert_eq!(read(Pdf, file), "[Page 1]\nLeaders\n\n[Page 2]\n\n[Page 3]\n[Image]\n\n[Page 4]\n [Page 9]\n");
}

#[test]
fn spaces_come_from_gaps_and_not_from_kerning() {
    assert_eq!(page("BT /F1 10 Tf 72 700 Td [(A)80(v)-30(oid)-250(split)-4000(votes)] TJ ET"), "Avoid split\tvotes\n");
    assert_eq!(page("BT /F1 10 Tf 2 Tc 72 700 Td (SPACED TITLE) Tj ET"), "SPACED TITLE\n");
}

#[test]
fn ligatures_and_latex_accents_become_letters() {
    let content = r"BT /F1 10 Tf 72 700 Td [(\001nal caf)-111(\002)444(e na)27(\003)306(\004ve)] TJ ET";
    assert_eq!(page(content), "final café naïve\n");
}

#[test]
fn divided_words_are_joined_and_compounds_keep_their_hyphen() {
    let lines = ["a well-known proto-", "col is well-", "known for pre-", "and post-order"];
    assert_eq!(page(&column(72, 700, &lines)), "a well-known protocol\nis well-known\nfor pre-\nand post-order\n");
}

#[test]
fn columns_are_read_one_after_the_other() {
    let content = column(72, 700, &["one", "two"]) + &shown(72, 400, "three") + &column(320, 700, &["four", "five"]);
    assert_eq!(page(&content), "one\ntwo\n\nthree\n\nfour\nfive\n");
}

#[test]
fn a_title_that_is_drawn_last_is_read_first() {
    assert_eq!(
        page(&[shown(72, 30, "Footer"), shown(72, 500, "Body"), shown(72, 700, "Title")].concat()),
        "Title\n\nBody\n\nFooter\n"
    );
}

#[test]
fn a_word_that_is_drawn_later_takes_its_place_in_the_line() {
    let content = [shown(72, 700, "a"), shown(103, 700, "word"), shown(72, 688, "below"), shown(81, 700, "bold")];
    assert_eq!(page(&content.concat()), "a bold word\nbelow\n");
}

#[test]
fn code_keeps_its_indentation() {
    let content = [shown(72, 700, "if x:"), shown(96, 688, "go"), shown(72, 676, "end")].concat();
    assert_eq!(page(&content.replace("/F1", "/F2")), "if x:\n    go\nend\n");
    let numbered = [shown(60, 700, "1"), shown(72, 700, "if x:"), shown(60, 688, "2"), shown(96, 688, "go")].concat();
    assert_eq!(page(&numbered.replace("/F1", "/F2")), "1 if x:\n2     go\n");
}

#[test]
fn scripts_and_fractions_are_written_out() {
    let scripts =
        "BT /F1 10 Tf 72 700 Td (2) Tj /F1 7 Tf 4 Ts (n+1) Tj /F1 10 Tf 0 Ts ( x) Tj /F1 7 Tf -2 Ts (i) Tj ET";
    assert_eq!(page(scripts), "2^{n+1} x_i\n");
    let fraction = [shown(72, 700, "y ="), shown(90, 707, "a+b"), "90 702.3 17 0.4 re f ".into(), shown(96, 693, "2")];
    assert_eq!(page(&fraction.concat()), "y = (a+b)/2\n");
}

#[test]
fn shadows_and_hidden_text_are_left_out() {
    let shadow = "q 1 0 0 1 0.4 0.4 cm ".to_owned() + &shown(72, 700, "Hello") + "Q ";
    let clipped = "q 0 0 50 50 re W n ".to_owned() + &shown(72, 600, "cropped") + "Q ";
    assert_eq!(page(&[shadow, shown(72, 700, "Hello"), clipped, shown(2072, 2700, "next step")].concat()), "Hello\n");
}

#[test]
fn turned_pages_and_labels_are_read() {
    let content =
        "BT /F1 10 Tf 0 1 -1 0 50 300 Tm (axis) Tj ET ".to_owned() + &column(72, 700, &["first line", "second"]);
    assert_eq!(read(Pdf, pdf_with(&[&content], "/Rotate 90", &[])), "[Page 1]\nfirst line\nsecond\n\naxis\n");
}

#[test]
fn what_a_span_says_that_it_stands_for_is_used() {
    assert_eq!(page(&format!("/Span << /ActualText <FEFF03BB> >> BDC {} EMC", shown(72, 700, "l"))), "λ\n");
}

#[test]
fn hebrew_is_turned_into_the_order_in_which_it_is_typed() {
    let file = in_type3("/afii57669 /afii57665 /afii57664", "", r"12 \001\002\003", &[]);
    assert_eq!(read(Pdf, file), "[Page 1]\nאבו 12\n");
}

#[test]
fn the_letters_of_an_office_formula_come_once() {
    let map = stream("", b"begincmap 1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <01> <D835DC65D835DC65> endbfchar endcmap");
    assert_eq!(read(Pdf, in_type3("/g1", "/ToUnicode 11 0 R", r"\001", &[map])), "[Page 1]\nx\n");
}

#[test]
fn bitmap_fonts_are_read_by_their_codes_unless_that_gives_nonsense() {
    assert_eq!(read(Pdf, in_type3("/12 /108 /101", "", r"\001\002\003", &[])), "[Page 1]\nfile\n");
    assert_eq!(
        refused(Pdf, in_type3(&"/G1x ".repeat(31), "", &r"\001\002\003\020".repeat(20), &[])),
        Unsendable::Broken
    );
}

#[test]
fn a_readers_comments_follow_the_page() {
    let file = pdf_with(&[&shown(72, 700, "Proof")], "/Annots [<< /Subtype /Text /Contents (Why?) >>]", &[]);
    assert_eq!(read(Pdf, file), "[Page 1]\nProof\n[Comment: Why?]\n");
}

#[test]
fn a_key_that_runs_over_two_pages_is_masked_and_both_pages_stay() {
    let lines = key("PRIVATE");
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    let text = read(Pdf, pdf(&[&column(72, 700, &lines[..2]), &column(72, 700, &lines[2..])]));
    assert!(masks_in(&text) == 1 && !text.contains(&drawn(6)), "{text}");
    assert_eq!(Pages::of("a.pdf", &text).unwrap().count(), 2);
}

#[test]
fn a_token_that_a_listing_wraps_is_masked_on_every_line_and_page() {
    let lines = [format!("key = \"sk-{}-{}", "proj", drawn(60)), drawn(70), format!("{}\"", drawn(26))];
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    let text = read(Pdf, pdf(&[&column(72, 700, &lines[..2]), &column(72, 700, &lines[2..])]));
    assert!(masks_in(&text) == 1 && !text.contains(&drawn(6)), "{text}");
    assert_eq!(Pages::of("a.pdf", &text).unwrap().count(), 2);
}

#[test]
fn a_scan_is_refused_unless_its_text_was_recognised() {
    let stamped = format!("{SCAN}{}", shown(400, 20, "Scanned with a phone"));
    assert_eq!([refused(Pdf, pdf(&[SCAN])), refused(Pdf, pdf(&[&stamped, &stamped]))], [Unsendable::Scanned; 2]);
    assert_eq!(page(&format!("{SCAN} 3 Tr {}", shown(72, 700, "Recognised"))), "Recognised\n");
}

#[test]
fn a_wrong_index_is_mended_but_noise_is_broken() {
    let file = String::from_utf8(pdf(&[&shown(72, 700, "Still here")])).unwrap();
    assert_eq!(read(Pdf, file.replace("%PDF-1.7\n", "%PDF-1.7\n% shifted\n")), "[Page 1]\nStill here\n");
    assert_eq!(refused(Pdf, [b"%PDF-1.7\n".to_vec(), (0..=255).collect()].concat()), Unsendable::Broken);
}

/// A page that says "Open", encrypted with 40-bit RC4 under an empty user password.
fn encrypted(password_check: &str) -> Vec<u8> {
    let before = "%PDF-1.4\n1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj\n\
        2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj\n\
        3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R >> endobj\n4 0 obj ";
    let content = stream("", b"\x41\xac\xb5\x21\xf4\x3b\x33\xae\xcb\x78\x96\x83\x0b\xe9\x5a\x55\x0a\xd2\x25\xb6");
    let after = format!(
        " endobj\n5 0 obj << /Filter /Standard /V 1 /R 2 /P -4 /O <{}> /U <{password_check}> >> endobj\n\
         trailer << /Root 1 0 R /Encrypt 5 0 R /ID [(a) (a)] /Size 6 >>\n%%EOF\n",
        "00".repeat(32)
    );
    [before.as_bytes(), &content, after.as_bytes()].concat()
}

#[test]
fn only_a_file_that_needs_a_password_is_refused_as_encrypted() {
    let of_empty_password = "02e5d73324d664f2d069f3c7979e96912dff0ca5ebb1efac69c6069b17dba858";
    assert_eq!(read(Pdf, encrypted(of_empty_password)), "[Page 1]\nOpen\n");
    assert_eq!(refused(Pdf, encrypted(&"11".repeat(32))), Unsendable::Encrypted);
}
