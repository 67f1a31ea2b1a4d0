use std::process::Stdio;

use lectern_types::Unsendable;
use serde_json::json;

use crate::Terminal;
use crate::documents::samples::{pdf_with, stream};

/// The file is listed with the reason, even where a rule names it, and one beside it is still sent and scanned.
#[track_caller]
fn assert_left_out(name: &str, why: Unsendable, write: impl FnOnce(&Terminal, &str)) {
    let terminal = Terminal::new();
    terminal.write("labs/lab1.md", "# Lab 1\n\nDue 3 March 2099.\n");
    write(&terminal, &format!("labs/{name}"));
    terminal.write("rules", format!("*\n{name}\n"));
    terminal.capped_json(&["repo", "add", "./labs"]);
    terminal.capped_json(&["repo", "filter", "labs", "--rules", "rules"]);

    terminal.assert_refuses(&["prompt", &format!("@git:labs:{name}")], "file-excluded", &why.to_string());
    assert!(terminal.capped_json(&["prompt", "@git:labs"])["text"].as_str().unwrap().contains("# Lab 1"));
    assert_eq!(terminal.capped_json(&["course", "scan", "labs"])["deadlines"][0]["date"], "2099-03-03");
}

#[test]
fn a_huge_file() {
    for name in ["notes.md", "slides.pdf", "work.ipynb"] {
        assert_left_out(name, Unsendable::TooLarge, Terminal::write_huge);
    }
}

#[test]
fn a_notebook_of_millions_of_values() {
    let cell = format!("{}0{},", "[".repeat(100), "]".repeat(100));
    let notebook = format!(r#"{{"cells": [{}0]}}"#, cell.repeat(50_000));
    assert_left_out("work.ipynb", Unsendable::TooDemanding, |terminal, path| terminal.write(path, notebook));
}

#[test]
fn a_large_notebook_of_pictures_is_read() {
    let picture = json!({ "output_type": "display_data", "data": { "image/png": "iVBORw0KGg".repeat(2_000_000) } });
    let terminal = Terminal::new();
    let notebook = json!({ "cells": [{ "cell_type": "code", "source": "plot()", "outputs": [picture] }] });
    terminal.write("labs/work.ipynb", notebook.to_string());
    assert!(
        terminal.capped_json(&["pack", "./labs"])["text"].as_str().unwrap().contains("plot()\n[Output]\n[Image]\n")
    );
}

#[test]
fn a_pdf_that_unpacks_to_gigabytes() {
    // Two bytes unpack to 64 copies of themselves in each of six rounds, and each round needs an end mark.
    let ends = (1..6).fold(vec![0x80], |inner, _| [&[inner.len() as u8 - 1], &inner[..], &[0x80]].concat());
    let entries = format!("/Subtype /Form /BBox [0 0 9 9] /Filter [{}]", "/RunLengthDecode ".repeat(6));
    let pdf = pdf_with(&["/X0 Do"], "", &[stream(&entries, &[&b"\x81\x81"[..], &ends].concat())]);
    assert_left_out("slides.pdf", Unsendable::TooDemanding, |terminal, path| terminal.write(path, pdf));
}

#[test]
fn an_office_file_that_unpacks_past_its_limit() {
    assert_left_out("essay.docx", Unsendable::TooDemanding, |terminal, path| {
        let (parts, archive) = (terminal.origin(), terminal.folder.path().join(path));
        parts.commit(&[("word/document.xml", format!("<w:document>{}</w:document>", " ".repeat(65 << 20)))]);
        parts.git(&["archive", "--format=zip", "--output", archive.to_str().unwrap(), "HEAD"]);
    });
}

#[test]
fn course_pages_whose_short_rows_stand_for_millions_of_cells() {
    let terminal = Terminal::new();
    let wide = format!("{}|\n{}|\n{}\n", "|a".repeat(500), "|-".repeat(500), "a\n".repeat(500)).repeat(80);
    let aligned = format!("a\n{}\n{}", "-- ".repeat(23), "a\n".repeat(20_000));
    for (name, tables) in [("lab1.md", wide), ("lab2.md", aligned)] {
        terminal.write(&format!("labs/{name}"), format!("Due 3 March 2099.\n\n{tables}"));
    }
    assert_eq!(terminal.capped_json(&["course", "scan", "labs"])["deadlines"].as_array().unwrap().len(), 2);
}

#[test]
fn a_folder_of_too_many_files() {
    let terminal = Terminal::new();
    terminal.json(&["limits", "--files", "2"]);
    ["a", "b", "c"].iter().for_each(|name| terminal.write(&format!("labs/{name}"), ""));
    terminal.assert_refuses(&["repo", "add", "./labs"], "too-large", "limit of 2 files");
}

#[test]
fn more_text_than_one_prompt_holds() {
    let terminal = Terminal::new();
    // Long tokens, which are quick to count, and characters that JSON must escape.
    let text = format!("{}\n", "\t\"internationalization\"".repeat(50)).repeat(820);
    (0..270).for_each(|copy| terminal.write(&format!("labs/{copy}.txt"), &text));
    terminal.assert_refuses(&["pack", "./labs"], "too-large", "250 MB");
    assert!(terminal.capped_json(&["pack", "./labs", "--budget", "2000"])["tokens"].as_u64().unwrap() > 1800);

    (262..270).for_each(|copy| terminal.write(&format!("labs/{copy}.txt"), ""));
    let just_under = terminal.capped(&["pack", "./labs"], Stdio::null());
    assert!(just_under.status == 0 && just_under.out.len() > 262 * text.len(), "{}", just_under.err);
}

#[test]
fn a_file_of_millions_of_lines_is_searched() {
    let terminal = Terminal::new();
    terminal.write("labs/long.txt", "\n".repeat(20_000_000) + "zebra\n");
    terminal.write("rules", "long.txt");
    terminal.capped_json(&["repo", "add", "./labs"]);
    terminal.capped_json(&["repo", "filter", "labs", "--rules", "rules"]);
    assert_eq!(terminal.capped_json(&["search", "labs", "zebra"])[0]["start_line"], 20_000_001);
}
