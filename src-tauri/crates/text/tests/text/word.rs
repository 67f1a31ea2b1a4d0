use std::io::{Cursor, Write};

use lectern_types::Format::{Slides, Word};
use lectern_types::{Unsendable, mask};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::samples::{NAMESPACES, archive, docx, github_token, paragraph, relationships};
use crate::{read, refused};

const NUMBERING: &str = r#"
    <w:abstractNum w:abstractNumId="0">
      <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="Task %1."/></w:lvl>
      <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%1%2)"/></w:lvl>
      <w:lvl w:ilvl="2"><w:numFmt w:val="bullet"/><w:lvlText w:val="o"/></w:lvl>
    </w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2">
      <w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>
    </w:num>"#;
const PICTURE: &str = r#"<w:r><w:drawing><wp:docPr descr="A heap"/><a:blip/></w:drawing></w:r>"#;

fn run(text: &str) -> String {
    format!("<w:r><w:t>{text}</w:t></w:r>")
}

#[track_caller]
fn line(runs: &[&str]) -> String {
    read(Word, docx(&format!("<w:p>{}</w:p>", runs.concat()), &[]))
}

#[test]
fn headings_are_known_by_their_style_in_any_language() {
    let styles = r#"<w:style w:styleId="Overskrift2"><w:name w:val="heading 2"/></w:style>
        <w:style w:styleId="Mine"><w:basedOn w:val="Overskrift2"/></w:style>
        <w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>"#;
    let styled = |style, text| paragraph(&format!(r#"<w:pStyle w:val="{style}"/>"#), text);
    let body = [paragraph(r#"<w:outlineLvl w:val="0"/>"#, "Lab"), styled("Mine", "Mål"), styled("Loop", "# of nodes")];
    assert_eq!(read(Word, docx(&body.concat(), &[("styles", styles)])), "# Lab\n\n## Mål\n\n\\# of nodes\n");
}

#[test]
fn lists_are_numbered_as_word_shows_them() {
    let item = |(list, depth)| {
        paragraph(&format!(r#"<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list}"/></w:numPr>"#), "x")
    };
    let body = [(1, 0), (1, 1), (1, 1), (1, 2), (1, 0), (1, 1), (2, 0), (2, 0)].map(item).concat();
    assert_eq!(
        read(Word, docx(&body, &[("numbering", NUMBERING)])),
        "Task 1. x\n  1a) x\n  1b) x\n    - x\nTask 2. x\n  2a) x\nTask 7. x\nTask 8. x\n"
    );
}

#[test]
fn a_table_keeps_its_columns() {
    let cell = |span, inside: &str| format!(r#"<w:tc><w:tcPr><w:gridSpan w:val="{span}"/></w:tcPr>{inside}</w:tc>"#);
    let [a, b] = ["a", "b|c"].map(|text| paragraph("", text));
    let rows = [cell(2, &a) + &cell(1, &a), cell(1, &a) + &cell(1, "") + &cell(1, &(a.clone() + &b))];
    let body = format!("<w:tbl><w:tr>{}</w:tr></w:tbl>", rows.join("</w:tr><w:tr>"));
    assert_eq!(read(Word, docx(&body, &[])), "| a |  | a |\n| --- | --- | --- |\n| a |  | a<br>b\\|c |\n");
}

#[test]
fn notes_comments_and_headers_follow_the_text() {
    let body = format!(
        r#"<w:p>{}<w:r><w:footnoteReference w:id="5"/><w:commentReference w:id="0"/></w:r></w:p>"#,
        run("Safe")
    );
    let footnotes = format!(r#"<w:footnote w:id="0"/><w:footnote w:id="5">{}</w:footnote>"#, paragraph("", "Mostly."));
    let comments = format!(r#"<w:comment w:id="0">{}</w:comment>"#, paragraph("", "Prove it."));
    assert_eq!(
        read(
            Word,
            docx(&body, &[("footnotes", &footnotes), ("comments", &comments), ("header", &paragraph("", "DS300"))])
        ),
        "Safe[^1][^comment1]\n\n[^1]: Mostly.\n\n[^comment1]: Prove it.\n\n[Header: DS300]\n"
    );
}

#[test]
fn deleted_moved_and_hidden_text_is_left_out() {
    let deleted = "<w:del><w:r><w:delText>Monday</w:delText></w:r></w:del>";
    let hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>42</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>";
    let changed = format!("<w:moveFrom>{}</w:moveFrom><w:ins>{}</w:ins>", run("old"), run("Friday"));
    assert_eq!(line(&[&run("Due "), deleted, hidden, &changed]), "Due Friday\n");
}

#[test]
fn a_text_box_is_read_once() {
    let inside = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("", "Hint"));
    let forms = format!(
        "<mc:Choice><w:drawing>{inside}</w:drawing></mc:Choice><mc:Fallback><w:pict>{inside}</w:pict></mc:Fallback>"
    );
    assert_eq!(
        line(&[&format!("<w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r>"), &run("Text")]),
        "Text\n\nHint\n"
    );
}

#[test]
fn formulas_become_latex() {
    let part = |name, text| format!("<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>");
    let power = format!("<m:sSup>{}{}</m:sSup>", part("e", "𝑥"), part("sup", "2"));
    let fraction = format!("<m:f><m:num>{power}</m:num><m:den><m:rad>{}</m:rad></m:den></m:f>", part("e", "n"));
    let sum = format!(r#"<m:naryPr><m:chr m:val="∑"/></m:naryPr>{}<m:e>{fraction}</m:e>"#, part("sub", "n=1"));
    assert_eq!(
        line(&[&format!("<m:oMath><m:nary>{sum}</m:nary></m:oMath>")]),
        "$\\sum_{n=1} \\frac{x^2}{\\sqrt{n}}$\n"
    );
}

#[test]
fn links_symbols_scripts_and_pictures_keep_their_meaning() {
    let link = format!(r#"<w:hyperlink r:id="https://example.org/lab">{}</w:hyperlink>"#, run("Q&amp;A&#33;"));
    let symbols = r#"<w:r><w:tab/><w:sym w:font="Symbol" w:char="F06C"/><w:sym w:font="Symbol" w:char="F0A3"/></w:r>"#;
    let raised = r#"<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>6</w:t></w:r>"#;
    assert_eq!(
        line(&[&link, symbols, &run("10"), raised, PICTURE]),
        "[Q&A!](https://example.org/lab)\tλ≤10^6[Image: A heap]\n"
    );
}

#[test]
fn paragraphs_in_a_typewriter_font_are_one_listing() {
    let typed =
        |text| format!(r#"<w:p><w:r><w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr><w:t>{text}</w:t></w:r></w:p>"#);
    assert_eq!(read(Word, docx(&["# sum", "  x += 1"].map(typed).concat(), &[])), "```\n# sum\n  x += 1\n```\n");
}

#[test]
fn a_secret_that_is_split_into_runs_is_masked() {
    let token = github_token();
    assert_eq!(line(&[&run(&token[..9]), &run(&token[9..])]), mask("GitHub token") + "\n");
}

#[test]
fn the_document_is_found_under_another_name() {
    let document = format!("\u{feff}<w:document {NAMESPACES}><w:body>{}</w:body></w:document>", paragraph("", "Here"));
    let top = relationships(&[("officeDocument", "/word/document2.xml")]);
    assert_eq!(read(Word, archive(&[("_rels/.rels", top), ("Word/Document2.xml", document)])), "Here\n");
}

#[test]
fn files_that_cannot_be_read_say_why() {
    let container = |stream: &str| {
        [b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(), stream.encode_utf16().flat_map(u16::to_le_bytes).collect()]
            .concat()
    };
    assert_eq!([Word, Slides].map(|format| refused(format, container("EncryptedPackage"))), [Unsendable::Encrypted; 2]);
    assert_eq!(refused(Word, container("WordDocument")), Unsendable::Binary);
    assert_eq!(refused(Word, docx(&format!("<w:p>{PICTURE}</w:p>"), &[])), Unsendable::Scanned);
    let nested = "<w:sdt>".repeat(5000) + &"</w:sdt>".repeat(5000);
    for file in [docx("<w:p>", &[]), docx(&nested, &[]), docx("", &[])[..100].to_vec(), archive(&[("a.txt", "a")])] {
        assert_eq!(refused(Word, file), Unsendable::Broken);
    }
}

#[test]
fn a_compressed_part_is_read_unless_it_is_a_bomb() {
    let padded = |megabytes| {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("word/document.xml", SimpleFileOptions::default()).unwrap();
        write!(archive, "<w:document {NAMESPACES}><w:body>{}</w:body></w:document>", paragraph("", "Small")).unwrap();
        (0..megabytes).for_each(|_| archive.write_all(&vec![b' '; 1 << 20]).unwrap());
        archive.finish().unwrap().into_inner()
    };
    assert_eq!(read(Word, padded(1)), "Small\n");
    assert_eq!(refused(Word, padded(65)), Unsendable::TooDemanding);
}

#[test]
fn struck_out_text_is_marked_however_it_is_set() {
    let styles = r#"<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>
        <w:style w:styleId="Older"><w:basedOn w:val="Old"/></w:style>"#;
    let set = |properties: &str, text: &str| format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>");
    let off = set(r#"<w:strike w:val="0"/>"#, "May 5");
    for runs in [
        set("<w:strike/>", "May") + &set("<w:dstrike/>", " 3 ") + &run("May 5"),
        set(r#"<w:rStyle w:val="Older"/>"#, "May 3 ") + &off,
        format!(r#"<w:pPr><w:pStyle w:val="Older"/></w:pPr>{}{off}"#, run("May 3 ")),
    ] {
        assert_eq!(read(Word, docx(&format!("<w:p>{runs}</w:p>"), &[("styles", styles)])), "~~May 3~~ May 5\n");
    }
    assert_eq!(line(&["<w:pPr><w:rPr><w:strike/></w:rPr></w:pPr>", &run("Only its mark")]), "Only its mark\n");
}

#[test]
fn merged_skipped_and_numbered_cells_keep_their_columns() {
    let cell = |properties: &str, text| format!("<w:tc><w:tcPr>{properties}</w:tcPr>{}</w:tc>", paragraph("", text));
    let numbered = format!("<w:tc>{}</w:tc>", paragraph(r#"<w:numPr><w:numId w:val="1"/></w:numPr>"#, ""));
    let rows = [
        numbered.clone() + &cell(r#"<w:vMerge w:val="restart"/>"#, "May") + &cell("", "a"),
        numbered + &cell("<w:vMerge/>", "covered") + &cell("", "b"),
        r#"<w:trPr><w:gridBefore w:val="2"/></w:trPr>"#.to_owned() + &cell("", "c"),
    ];
    let body = format!("<w:tbl><w:tr>{}</w:tr></w:tbl>", rows.join("</w:tr><w:tr>"));
    assert_eq!(
        read(Word, docx(&body, &[("numbering", NUMBERING)])),
        "| Task 1. | May | a |\n| --- | --- | --- |\n| Task 2. |  | b |\n|  |  | c |\n"
    );
}
