use lectern_text::{decode, file_text, masked};
use lectern_types::Format;
use serde_json::json;

use super::generate::{Language, words};
use super::run::run;
use super::samples::{docx, drawn, github_token, paragraph, pdf, pptx, shape, shown, slide};

const PRINTED: &[&str] = &[
    "\x1b[31mError\x1b[0m\n 10%|█  | 1/10\r100%|███| 10/10\nab\x08\x08c\x1b]0;title\x07\n",
    "<table><tr><td>a &amp; b</td></tr></table><script>x</script><!-- y -->",
    "![plot](data:image/png;base64,iVBORw0KGgoAAAANSUhEUg==)\n[Cell 2: code]\n",
    "api_key = \"TOKEN\"\nurl = \"postgres://me:Zk3Vb9Qw7Lm2@db.example/x\"\n",
];
const MARKS: &str = "\n \n<<<<<<<\n \n=======\n \n>>>>>>>\n { } [ ] \" \\ \\ud83d , : \x1b [ \x08 \r <svg </p> & ![ ]( ) data: \
    [Cell ] TOKEN -----BEGIN -----END PRIVATE KEY----- :// @ = password";
const TAGS: &str = "<w:p> </w:p> <w:r> </w:r> <w:tbl><w:tr><w:tc> </w:tc></w:tr></w:tbl> <w:br/> <w:tab/> <a:p/> <m:f/> \
    &amp; &#0; &#x10FFFF; &#13; & <![CDATA[ ]]> \" = /> x [Slide ]";

/// What the prompt relies on in any document's text.
fn check_text(format: Format, bytes: &[u8]) {
    let Ok(text) = file_text(format, bytes) else { return };
    assert!(!text.contains('\r') && (text.is_empty() || text.ends_with('\n')), "{text:?}");
    assert!(text.len() < 1000 + 70 * bytes.len(), "{} bytes", text.len());
    assert!(!text.split_whitespace().any(|word| word == github_token()), "{text:?}");
    if let Some(division) = format.division() {
        let numbers: Vec<usize> = text.lines().filter_map(|line| division.number(line)).collect();
        assert!(numbers.iter().copied().eq(1..=numbers.len()), "{text:?}");
    }
}

fn with_token(text: &str) -> String {
    text.replace("TOKEN", &github_token())
}

#[test]
fn a_notebook_gives_clean_text_with_its_cells_in_order() {
    let outputs = json!([
        { "output_type": "stream", "name": "stdout", "text": [PRINTED[0], PRINTED[3]] },
        { "output_type": "execute_result", "data": { "text/html": PRINTED[1], "text/plain": "<Table object>" } },
        { "output_type": "error", "ename": "KeyError", "evalue": "'a'", "traceback": ["-----", PRINTED[0]] },
    ]);
    let cells = json!([
        { "cell_type": "markdown", "source": PRINTED[2] },
        { "cell_type": "code", "source": ["print(1)\n", "TOKEN"], "outputs": outputs },
    ]);
    let old = json!([{ "cell_type": "heading", "level": 2, "source": "Lab" }, { "cell_type": "code", "input": "x" }]);
    let (notebooks, pieces) = ([json!({ "cells": cells }), json!({ "worksheets": [{ "cells": old }] })], words(MARKS));
    run(
        1000,
        |rng| Language { seeds: PRINTED, pieces: &pieces }.json(rng, &notebooks),
        |json| check_text(Format::Notebook, with_token(json).as_bytes()),
    );
}

#[test]
fn an_office_file_gives_clean_text() {
    let item = paragraph(r#"<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>"#, "An item &amp; TOKEN");
    let level =
        r#"<w:lvl w:ilvl="1"><w:start w:val="4"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="%1.%2)"/></w:lvl>"#;
    let seeds = [
        format!(
            r#"{item}{item}<w:abstractNum w:abstractNumId="0">{level}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"#
        ),
        format!(r#"<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{item}</w:tc></w:tr></w:tbl>"#),
        paragraph(r#"<w:outlineLvl w:val="1"/>"#, "Quorums"),
        shape("body", &[(r#"<a:pPr lvl="1"><a:buAutoNum type="alphaLcPeriod" startAt="4"/></a:pPr>"#, "x"); 2]),
        shape("body", &[(r#"<a:pPr lvl="2"><a:buAutoNum type="romanUcPeriod" startAt="9"/></a:pPr>"#, "[Slide 2]"); 2]),
    ];
    let (seeds, pieces) = (seeds.each_ref().map(String::as_str), words(TAGS));
    run(
        300,
        |rng| Language { seeds: &seeds, pieces: &pieces }.text(rng),
        |xml| {
            let xml = with_token(xml);
            check_text(Format::Word, &docx(&xml, &[("numbering", &xml)]));
            check_text(Format::Slides, &pptx(&[slide(&xml)], &[]));
        },
    );
}

#[test]
fn a_page_of_a_pdf_gives_clean_text() {
    let fraction = shown(72, 700, "a+b") + "72 697 20 0.4 re f " + &shown(78, 688, "2");
    let lines = shown(72, 700, r"caf\002e \001ne pro-") + &shown(72, 688, "tocol") + &shown(300, 700, "[Page 2]");
    let turned = "q 0 1 -1 0 300 0 cm BT /F2 12 Tf 2 Tc 90 Tz 3 Ts 14 TL 1 0 0 1 50 60 Tm [(a) -900 (b)] TJ (c) ' ET Q";
    let pieces = words("BT ET q Q cm Tf Tm Td Tj TJ Tz Ts re f ( ) [ ] /F1 \\003 - . 0.0001");
    run(
        200,
        |rng| Language { seeds: &[&fraction, &lines, turned], pieces: &pieces }.text(rng),
        |page| check_text(Format::Pdf, &pdf(&[page])),
    );
}

#[test]
fn masking_keeps_the_lines_and_leaves_no_token() {
    let key = format!("x = \"\"\"-----BEGIN {0}-----\n{1}\n{1}\n-----END {0}-----\"\"\"\n", "PRIVATE KEY", drawn(64));
    let pieces = words(MARKS);
    run(
        2000,
        |rng| Language { seeds: &[&key, PRINTED[3]], pieces: &pieces }.text(rng),
        |text| {
            let hidden = masked(with_token(text));
            assert_eq!(hidden.matches('\n').count(), text.matches('\n').count(), "{hidden:?}");
            assert!(!hidden.split_whitespace().any(|word| word == github_token()), "{hidden:?}");
        },
    );
}

#[test]
fn text_in_any_encoding_is_clean_and_marked_utf16_reads_as_utf8_does() {
    let seeds = ["Blåbær på fjellet, første øving.\r\n", "Лабораторная работа 3\n", "第1回 講義の概要です。\n"];
    let pieces = words("\u{ff}\u{fe} \u{fe}\u{ff} ï»¿ \0 \0\0 a \x1a \x1b$B \x1b(B \u{81} Ø Ü");
    run(
        1000,
        |rng| Language { seeds: &seeds, pieces: &pieces }.text(rng),
        |text| {
            let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let narrow: Vec<u8> = text.chars().map(|c| c as u8).collect();
            [&wide, &narrow].into_iter().for_each(|bytes| check_text(Format::Plain, bytes));
            if !text.contains(|c: char| c.is_control() && !c.is_whitespace()) && !text.starts_with('\u{feff}') {
                assert_eq!(decode(&[&[0xff, 0xfe], &wide[..]].concat()), decode(text.as_bytes()));
            }
        },
    );
}
