//! What holds for any text.

use lectern_document::{Block, Data, Syntax, Text, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ENDINGS: [&str; 10] = ["md", "html", "yml", "toml", "json", "ipynb", "docx", "pptx", "pdf", "xlsx"];
const PIECES: &str = "\n¦\n¦\n¦\n\n¦\r¦\t¦ ¦    ¦a¦É¦\u{a0}¦---\n¦+++\n¦# ¦- ¦1. ¦> ¦|¦| ¦ |¦|-|-|\n¦\\¦`¦```¦~~¦**¦![¦[¦]¦](a)¦\
    <!--¦-->¦<¦>¦<s>¦</s>¦<h1>¦</h1>¦<ul>¦<li>¦<dd>¦<pre>¦</pre>¦<br>¦<table>¦</table>¦<tr>¦<td rowspan=2>¦</td>¦<a href=b>¦\
    </a>¦<img src=c>¦<p hidden>¦<title>¦</title>¦<script>¦&#10;¦&amp¦{{¦}}¦{{ x }}¦{%¦%}¦{:¦{¦}¦!!! ¦:::¦```{note}¦```{list-table}¦* - ¦+-+\n¦\
    -- --\n¦a: ¦&a ¦*a¦<<: ¦\"¦a = ¦,¦•¦[Image]¦\n[Page 1]\n¦\n[Cell 1: code]\n¦\n[Sheet 1: a]\n";

fn text() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(str::to_owned);
    let any_letter = any::<char>().prop_map(String::from);
    prop::collection::vec(prop_oneof![20 => piece, 1 => any_letter], 0..40).prop_map(|pieces| pieces.concat())
}

fn syntax(ending: &str) -> Syntax {
    Syntax::of(&format!("a.{ending}")).expect("a known ending")
}

fn lines_of(data: &Data) -> Vec<usize> {
    let inner = match &data.value {
        Value::Text(_) => Vec::new(),
        Value::List(items) => items.iter().flat_map(lines_of).collect(),
        Value::Map(entries) => entries.iter().flat_map(|(_, value)| lines_of(value)).collect(),
    };
    [vec![data.line], inner].concat()
}

pub fn is_sound(text: &Text, last_line: usize) -> bool {
    text.lines.is_sorted_by_key(|&(start, _)| start)
        && text.lines.iter().all(|(_, line)| (1..=last_line).contains(line))
        && text.spans.iter().all(|span| text.plain.get(span.bytes.clone()).is_some())
        && text.pieces().iter().map(|piece| piece.words).collect::<String>() == text.plain
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics_and_all_lines_lie_in_it(source in text()) {
        let last_line = source.split('\n').count();
        for ending in ENDINGS {
            let tree = match lectern_document::read(syntax(ending), &source, &|_| Some("b\nc".to_owned())) {
                Ok(tree) => tree,
                Err(malformed) => {
                    prop_assert!((1..=last_line).contains(&malformed.line), "{ending}: {malformed}");
                    continue;
                }
            };
            prop_assert!(tree.data.iter().flat_map(lines_of).all(|line| (1..=last_line).contains(&line)), "{ending}");
            for text in tree.blocks.iter().flat_map(Block::texts) {
                prop_assert!(is_sound(text, last_line), "{ending}: {text:?}");
                prop_assert!(is_sound(&text.in_force(String::push_str), last_line), "{ending}: {text:?}");
            }
        }
    }
}

/// Work that grew with the square of the size would take hours, and recursion would overflow the stack.
#[test]
fn a_full_file_of_one_repeated_piece_keeps_its_last_words() {
    for (ending, piece) in [
        ("md", "{% <script {{ "),
        ("md", "> "),
        ("md", "| **a** "),
        ("md", "```{note}\n"),
        ("md", "```{list-table}\n* - a\n  - b\n```\n"),
        ("html", "<table><tr><td>a"),
        ("html", "<ul><li><b>a</b>"),
        ("html", "<a href=a><div>b"),
        ("ipynb", "[Cell 1: markdown]\na\n"),
        ("pdf", "[Page 1]\n| a | b |\n"),
        ("pdf", "~~a "),
    ] {
        let source = piece.repeat(256 * 1024 / piece.len()) + "\n\nowl";
        let tree = lectern_document::read(syntax(ending), &source, &|_| None).unwrap();
        assert!(tree.blocks.iter().flat_map(Block::texts).any(|text| text.plain.ends_with("owl")), "{piece}");
    }
}
