//! What holds for any text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{read, stated};

const PATHS: [&str; 8] =
    ["lab1.md", "project.md", "exam.pdf", "syllabus.md", "week1/lec1.ipynb", "README.md", "a/b/c", ""];
const PIECES: &str = "\n¦\n¦\n\n¦\r¦ ¦    ¦---\n¦# ¦- ¦> ¦|¦|-|-|\n¦`¦```¦\
    ~~¦**¦<!--¦-->¦<s>¦</s>¦<h1>¦<li>¦&#10;¦[¦](a)¦: ¦. ¦\"¦\
    İ¦ß¦•¦[Page 1]¦[Cell 2: code]¦title: ¦Weight: 5%¦Requirements¦Grading¦Instructor: Ada Moss¦Work in pairs¦\
    Submit a PDF¦The exam lasts 2 hours¦teams of 3¦Task 1: Parse¦Week 3";

fn text() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(str::to_owned);
    let any_letter = any::<char>().prop_map(String::from);
    prop::collection::vec(prop_oneof![9 => piece, 1 => any_letter], 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics_and_every_line_is_in_the_file(path in prop::sample::select(&PATHS[..]), text in text()) {
        let document = read(path, &text, &[]);
        for key in document["fields"].as_object().unwrap().keys() {
            for stated in stated(&document, key) {
                let line: usize = stated.split(':').next().unwrap().parse().unwrap();
                prop_assert!((1..=text.lines().count()).contains(&line), "{key} is {stated}");
            }
        }
    }
}

/// Work that grew with the square of the size would take hours.
#[test]
fn a_repetitive_file_of_the_largest_size_gets_a_short_summary() {
    let units = [
        "## Grading\n- A: 1\n",
        "Requirements:\n",
        "Work in pairs. ",
        "<!-- --> `",
        "and\nSome: x ",
        "Submit:\n\n- a\n\n",
    ];
    for (unit, path) in units.iter().zip(["syllabus.md", "lab1.pdf", "lab1.md", "exam.md", "lec1.md", "lab1.md"]) {
        let document = read(path, &unit.repeat(256 * 1024 / unit.len()), &[]);
        assert!(document["summary"].as_str().unwrap().len() < 1000, "{unit:?}");
    }
}
