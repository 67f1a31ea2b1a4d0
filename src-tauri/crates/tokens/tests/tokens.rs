//! Counts are held to `tiktoken-rs`, the reference.
#![cfg(test)]

use lectern_tokens::{count, pieces};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn reference(text: &str) -> usize {
    tiktoken_rs::o200k_base_singleton().count_ordinary(text)
}

/// One or more of each kind of character that the pattern tells apart.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "a", "the", "Z", "HTTP", "ǅ", "ʰ", "中", "é", "É", "\u{301}", "\u{93e}", "क", "ſ", "1", "2024", "٣", "½", "Ⅷ", " ", "  ",
    "\t", "\n", "\r", "\u{a0}", "\u{85}", "\u{2028}", "\u{3000}", "/", "'", "'s", "'T", "'re", "'Ve", "'m", "'lL", "'d", "l",
    ".", "_", "==", "\0", "😀", "\u{200d}", "\u{10ffff}", "<|endoftext|>",
];

fn text(most_parts: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PARTS), 0..most_parts).prop_map(|parts| parts.concat())
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_mixture_of_characters_has_the_references_count(text in text(12)) {
        prop_assert_eq!(count(&text), reference(&text));
        prop_assert_eq!(pieces(&text).map(|(piece, _)| piece).collect::<String>(), text);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_piece_of_many_windows_has_the_references_count(word in "[a-e]{9000}|[ \t]{9000}|[-=*]{9000}|[一-丿]{3000}") {
        prop_assert_eq!(count(&word), reference(&word));
    }
}

#[test]
fn every_token_alone_has_the_references_count() {
    let o200k = tiktoken_rs::o200k_base_singleton();
    let tokens: Vec<String> = (0..199_998).filter_map(|rank| o200k.decode(&[rank]).ok()).collect();
    assert!(tokens.len() > 198_000);
    tokens.iter().for_each(|token| assert_eq!(count(token), reference(token), "{token:?}"));
}

#[test]
fn every_character_is_in_the_references_class() {
    let all: Vec<char> = ('\0'..='\u{323af}').chain('\u{e0000}'..='\u{e01ff}').collect();
    for some in all.chunks(64) {
        let text: String = some.iter().map(|c| format!("a{c}Bc {c}1")).collect();
        assert_eq!(count(&text), reference(&text), "from {:?}", some[0]);
    }
}

#[test]
fn a_run_too_long_for_the_reference_is_counted() {
    // The longest token of spaces has 128.
    assert_eq!(count(&" ".repeat(128 * 8192)), 8192);
}
