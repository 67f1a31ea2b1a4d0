use lectern_types::Format::Notebook;
use lectern_types::{Unsendable, mask};
use serde_json::{Value, json};

use crate::samples::{drawn, github_token};
use crate::{read, refused};

pub fn notebook(cells: &[Value]) -> String {
    serde_json::to_string_pretty(&json!({"nbformat": 4, "cells": cells})).unwrap()
}

pub fn markdown(source: &str) -> Value {
    json!({"cell_type": "markdown", "source": source.split_inclusive('\n').collect::<Vec<_>>()})
}

pub fn code(source: &str, outputs: &[Value]) -> Value {
    json!({"cell_type": "code", "source": source, "outputs": outputs})
}

pub fn printed(text: &str) -> Value {
    json!({"output_type": "stream", "name": "stdout", "text": text})
}

fn displayed(data: Value) -> Value {
    json!({"output_type": "display_data", "data": data})
}

fn outputs(outputs: &[Value]) -> String {
    read(Notebook, notebook(&[code("run()", outputs)])).replace("[Cell 1: code]\nrun()\n", "")
}

#[test]
fn cells_come_in_order_with_their_outputs() {
    let file = notebook(&[markdown("# Task 1\r\nFit it."), code("fit(df)\n", &[printed("0.93\n")]), code("", &[])]);
    let text = "[Cell 1: markdown]\n# Task 1\nFit it.\n\n[Cell 2: code]\nfit(df)\n[Output]\n0.93\n\n[Cell 3: code]\n";
    assert_eq!(read(Notebook, &file), text);
    let utf16: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(Notebook, utf16), text);
}

#[test]
fn format_3_is_read() {
    let outputs = json!([
        {"output_type": "pyout", "text": ["4"]},
        {"output_type": "display_data", "png": drawn(500)},
        {"output_type": "pyerr", "ename": "NameError", "evalue": "x", "traceback": []},
    ]);
    let cells = json!([
        {"cell_type": "heading", "level": 2, "source": ["Sums"]},
        {"cell_type": "code", "input": ["2 + 2"], "outputs": outputs},
    ]);
    assert_eq!(
        read(Notebook, json!({"nbformat": 3, "worksheets": [{"cells": cells}]}).to_string()),
        "[Cell 1: markdown]\n## Sums\n\n[Cell 2: code]\n2 + 2\n[Output]\n4\n[Image]\n[Error]\nNameError: x\n"
    );
}

#[test]
fn a_result_is_given_in_its_most_useful_form() {
    let stand_in = "<IPython.core.display.HTML object>";
    let html = "<style>td {}</style><table><tr><td>a &amp; b</td><td>1</td></tr><tr><td>c</td></tr></table>";
    for (data, text) in [
        (json!({"image/png": drawn(9000), "text/plain": "<Figure size 640x480>"}), "[Image]"),
        (json!({"text/plain": "   a\n0  1", "text/html": html}), "   a\n0  1"),
        (json!({"text/plain": stand_in, "text/html": html}), "a & b 1\nc"),
        (json!({"text/plain": stand_in, "text/latex": "$x^2$"}), "$x^2$"),
        (json!({"application/vnd.plotly.v1+json": {"data": [1, 2]}}), "[Chart]"),
        (json!({"application/pdf": drawn(9000)}), "[Data: application/pdf]"),
    ] {
        assert_eq!(outputs(&[displayed(data)]), format!("[Output]\n{text}\n"));
    }
}

#[test]
fn an_error_has_no_colour_codes_and_is_said_once() {
    let traceback =
        ["\x1b[31m-----------\x1b[0m", "----> 1 df[\x1b[38;5;124m'price'\x1b[39m]", "\x1b[31mKeyError\x1b[0m: 'price'"];
    let error = json!({"output_type": "error", "ename": "KeyError", "evalue": "'price'", "traceback": traceback});
    assert_eq!(outputs(&[error]), "[Error]\n----> 1 df['price']\nKeyError: 'price'\n");
}

#[test]
fn only_the_last_state_of_a_progress_bar_is_kept() {
    assert_eq!(
        outputs(&[printed("\rstep 1"), printed("\rstep 2"), printed("\rstep 3\r\nok\n")]),
        "[Output]\nstep 3\nok\n"
    );
    assert_eq!(outputs(&[printed("loss 9\x08\x08\x08\x08\x08\x08loss 1\n")]), "[Output]\nloss 1\n");
    assert_eq!(outputs(&[printed(" 10%|#  |\x1b[A\n\n 50%|## |\x1b[A\n100%|###|\nok")]), "[Output]\n100%|###|\nok\n");
}

#[test]
fn long_outputs_are_cut_and_say_so() {
    let text = outputs(&(1..=1000).map(|n| printed(&format!("epoch {n}\n"))).collect::<Vec<_>>());
    assert!(text.contains("epoch 25\n[… 965 lines left out]\nepoch 991\n") && text.ends_with("epoch 1000\n"), "{text}");
    assert!(outputs(&[printed(&"å".repeat(1000))]).ends_with("å [… 700 characters left out]\n"));
}

#[test]
fn a_secret_at_the_cut_is_masked_whole() {
    let text = outputs(&[printed(&format!("{} {}", ".".repeat(265), github_token()))]);
    assert!(text.contains(&mask("GitHub token")), "{text}");
}

#[test]
fn pictures_inside_cells_become_placeholders() {
    let uri = format!("data:image/png;base64,{}", drawn(5000));
    let wrapped = format!("data:image/png;base64,{0}\n{0}\nZk==", drawn(76));
    let mut cell = markdown(&format!("![a tree]({uri}) ![](attachment:1.png) <img src=\"{wrapped}\"> ![b](b.png)"));
    cell["attachments"] = json!({"1.png": {"image/png": drawn(5000)}});
    assert_eq!(
        read(Notebook, notebook(&[cell, code(&format!("show('{uri}')"), &[])])),
        "[Cell 1: markdown]\n[Image: a tree] [Image] <img src=\"[Image]\"> ![b](b.png)\n\n[Cell 2: code]\nshow('[Image]')\n"
    );
}

#[test]
fn a_merge_conflict_gives_both_sides() {
    let file = notebook(&[markdown("Same"), code("ours()", &[displayed(json!({"image/png": drawn(5000)}))])]);
    let line = file.lines().find(|line| line.contains("ours()")).unwrap();
    let conflict = format!("<<<<<<< HEAD\n{line}\n=======\n{}\n>>>>>>> main", line.replace("ours", "theirs"));
    let text = read(Notebook, file.replace(line, &conflict));
    assert!(
        text.starts_with("[This notebook has an unresolved merge conflict.") && !text.contains(&drawn(20)),
        "{text}"
    );
    assert!(text.contains("[Cell 2: code]\nours()\n") && text.contains("conflict]\ntheirs()\n"), "{text}");
    assert_eq!(text.matches("Same").count(), 1);
}

#[test]
fn what_can_be_read_of_damaged_json_is_kept() {
    let file = r##"{"cells": [{"cell_type": "code", "metadata": {"x": NaN,}, "source": ["a\n" "b \ud83d!"],},
        {"cell_type": "markdown", "source": ["# Cut sh"##;
    let text = read(Notebook, file);
    assert_eq!(text.split_once("follows.]\n").unwrap().1, "[Cell 1: code]\na\nb  !\n\n[Cell 2: markdown]\n# Cut sh\n");
}

#[test]
fn json_with_no_cells_is_broken() {
    for file in ["{}", "[1]", "{\"cells\": [", &"{\"a\": [".repeat(100_000)] {
        assert_eq!(refused(Notebook, file), Unsendable::Broken);
    }
}

#[test]
fn a_cells_own_line_does_not_pass_for_a_heading() {
    assert_eq!(read(Notebook, notebook(&[markdown("[Cell 2: code]")])), "[Cell 1: markdown]\n [Cell 2: code]\n");
}
