//! Documents from a pull to a prompt, through the real child process.

#[path = "../../../text/tests/text/samples.rs"]
pub mod samples;

use std::time::{Duration, Instant};

use lectern_types::{Unsendable, mask};
use serde_json::json;

use self::samples::{
    SCAN, docx, github_token, paragraph, pdf, pdf_with, pptx, shape, sheet_rows, shown, slide, stream, xlsx,
};
use crate::Terminal;

fn with_files(files: &[(&str, Vec<u8>)]) -> Terminal {
    let terminal = Terminal::new();
    terminal.origin().commit(files);
    terminal.json(&["repo", "add", &terminal.url()]);
    terminal
}

#[track_caller]
fn prompt(terminal: &Terminal, message: &str) -> String {
    terminal.json(&["prompt", message])["text"].as_str().unwrap().to_owned()
}

/// The document is listed with the reason, and a file beside it is sent.
#[track_caller]
fn assert_refused(path: &str, document: Vec<u8>, why: Unsendable) -> Terminal {
    let terminal = with_files(&[(path, document), ("notes.md", "Still fine\n".into())]);
    let files = terminal.json(&["repo", "files", "labs"]);
    let file = files.as_array().unwrap().iter().find(|file| file["path"] == path).unwrap();
    assert!(file["included"] == false && file["reason"].as_str().unwrap().contains(&why.to_string()), "{file}");
    assert!(prompt(&terminal, "@git:labs").contains("Still fine"));
    terminal
}

#[test]
fn pages_slides_and_sheets_are_picked_by_number() {
    let topics = ["Leaders", "Quorums", "Logs"];
    let pages = topics.map(|topic| shown(72, 700, topic));
    let slides = topics.map(|topic| slide(&shape("title", &[("", topic)])));
    let [a, b, c] = topics.map(|topic| sheet_rows(&[topic]));
    let terminal = with_files(&[
        ("a.pdf", pdf(&pages.each_ref().map(String::as_str))),
        ("a.pptx", pptx(&slides, &[])),
        ("a.xlsx", xlsx(&[("name='A'", &a), ("name='B'", &b), ("name='C'", &c)])),
    ]);
    for (mention, part) in [
        ("@git:labs:a.pdf#p2", "[Page 2]\nQuorums\n"),
        ("@git:labs:a.pptx#p2", "[Slide 2]\n# Quorums\n"),
        ("@git:labs:a.xlsx#p2", "[Sheet 2: B]\nQuorums\n"),
    ] {
        let text = prompt(&terminal, mention);
        assert!(text.contains(part) && !text.contains("Leaders") && !text.contains("Logs"), "{text}");
    }
}

#[test]
fn a_secret_is_masked_in_every_format() {
    let line = format!("Use {}", github_token());
    let terminal = with_files(&[
        ("a.py", line.clone().into()),
        ("a.ipynb", json!({"cells": [{"cell_type": "code", "source": line}]}).to_string().into()),
        ("a.pdf", pdf(&[&shown(72, 700, &line)])),
        ("a.docx", docx(&paragraph("", &line), &[])),
        ("a.pptx", pptx(&[slide(&shape("", &[("", &line)]))], &[])),
        ("a.xlsx", xlsx(&[("name='A'", &sheet_rows(&[&line]))])),
    ]);
    let text = prompt(&terminal, "@git:labs");
    assert_eq!(text.matches(&format!("Use {}\n", mask("GitHub token"))).count(), 6, "{text}");
}

#[test]
fn a_notebook_is_measured_without_its_pictures() {
    let picture = json!({"output_type": "display_data", "data": {"image/png": "iVBORw0KGgo".repeat(200_000)}});
    let notebook = json!({"cells": [{"cell_type": "code", "source": "plot(df)", "outputs": [picture]}]});
    let terminal = with_files(&[("hw.ipynb", notebook.to_string().into())]);
    assert!(prompt(&terminal, "@git:labs").contains("[Cell 1: code]\nplot(df)\n[Output]\n[Image]\n"));
}

#[test]
fn documents_that_cannot_be_read_are_listed_with_the_reason() {
    assert_refused("scan.pdf", pdf(&[SCAN]), Unsendable::Scanned);
    assert_refused("torn.pdf", b"%PDF-1.7\n\x01\x02".into(), Unsendable::Broken);
    assert_refused("exam.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0".into(), Unsendable::Encrypted);
}

#[test]
fn a_decompression_bomb_is_stopped() {
    // These two bytes unpack to 64 copies of themselves, so six rounds make 137 GB. Each round needs an end mark.
    let ends = (1..6).fold(vec![0x80], |inner, _| [&[inner.len() as u8 - 1], &inner[..], &[0x80]].concat());
    let filters = "/RunLengthDecode ".repeat(6);
    let bomb =
        stream(&format!("/Subtype /Form /BBox [0 0 9 9] /Filter [{filters}]"), &[&b"\x81\x81"[..], &ends].concat());
    assert_refused("bomb.pdf", pdf_with(&["/X0 Do"], "", &[bomb]), Unsendable::TooDemanding);
}

#[test]
fn an_endless_document_is_stopped_and_not_tried_again() {
    // Each figure draws the next one ten times.
    let figure = |n: usize| stream("/Subtype /Form /BBox [0 0 9 9]", format!("/X{} Do ", n + 1).repeat(10).as_bytes());
    let endless = pdf_with(&["/X0 Do"], "", &(0..20).map(figure).collect::<Vec<_>>());
    let started = Instant::now();
    let terminal = assert_refused("endless.pdf", endless, Unsendable::TooDemanding);
    let first = started.elapsed();
    prompt(&terminal, "@git:labs");
    assert!(first > Duration::from_secs(5) && started.elapsed() - first < first / 2);
}
