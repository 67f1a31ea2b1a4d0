use lectern_document::{Block, Syntax, Tree};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{shown, tree};
use crate::properties::is_sound;

const SYNTAXES: [Syntax; 5] = [Syntax::Rst, Syntax::AsciiDoc, Syntax::Latex, Syntax::Plain, Syntax::Csv];

/// The marks of all five formats, parted by `¦`.
const PIECES: &str = "a¦é¦語¦1¦ ¦  ¦\t¦\n¦\n\n¦\n  ¦\u{a0}¦\u{301}¦,¦;¦\"¦*¦**¦`¦``¦_¦|¦ | ¦+¦ +\n¦++¦#¦^¦\\¦:¦::¦[¦]¦<¦>¦<<¦>>¦--¦- ¦* ¦1. ¦2. ¦\
    \n====\n¦\n== ==\n¦\n-- --\n¦\n+--+--+\n¦\n|a |é |¦\n.. ¦note:: ¦list-table::\n ¦csv-table::\n ¦|a| replace:: ¦|a|¦_a: ¦:ref:¦\
    \n|===\n¦\n,===\n¦2+|¦.2+|¦2*|¦a|¦\n:a: ¦{a}¦\nifdef::a[]\n¦link:¦http://¦image:¦[.strike]¦\n[cols=2]\n¦{¦}¦&¦%¦$¦$$¦#1¦\\\\¦\\a¦\
    \\def\\a¦\\newcommand¦\\newenvironment{e}¦\\begin{e}¦\\end{e}¦\\begin{document}¦\\begin{tabular}{l}¦\\end{tabular}¦\
    \\begin{itemize}¦\\item¦\\multirow{2}{*}¦\\multirow{-2}{*}¦\\multicolumn{2}{c}¦\\caption¦\\endhead¦\\bf¦\\href¦\\verb¦\\'¦\
    \\iffalse¦\\ifnum¦\\fi¦\\section¦\\begin{verbatim}¦\\end{verbatim}";

/// The bytes of its words, and one for each cell and span.
fn size(tree: &Tree) -> usize {
    tree.blocks.iter().flat_map(Block::texts).map(|text| 1 + text.plain.len() + text.spans.len()).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_mix_of_marks_gives_spans_and_lines_within_the_source(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('¦').collect::<Vec<_>>()), 0..60),
    ) {
        let source = pieces.concat();
        let last_line = source.split('\n').count();
        for syntax in SYNTAXES {
            for text in tree(syntax, &source).blocks.iter().flat_map(Block::texts) {
                prop_assert!(is_sound(text, last_line), "{syntax:?}: {text:?}");
            }
        }
    }
}

#[test]
fn deep_nesting_loses_no_words() {
    let blocks: String = (4..300).map(|length| "=".repeat(length) + "\n").collect();
    for (syntax, opening) in [
        (Syntax::Rst, "- ".repeat(20_000)),
        (Syntax::Rst, ".. note:: ".repeat(20_000)),
        (Syntax::Latex, r"\textbf{\begin{itemize}\begin{tabular}{l}".repeat(20_000)),
        (Syntax::AsciiDoc, blocks),
    ] {
        assert!(shown(syntax, &(opening + "core")).concat().contains("core"), "{syntax:?}");
    }
}

#[test]
fn definitions_that_feed_on_themselves_stop_and_the_rest_is_read() {
    for (syntax, definitions) in [
        (Syntax::Latex, r"\def\a{\a}\a".to_owned()),
        (Syntax::Latex, r"\def\a{x\a\a}\a".to_owned()),
        (Syntax::Latex, r"\def\a#1{\a{#1#1#1}}\a{x}".to_owned()),
        (Syntax::Rst, ".. |a| replace:: |a| |a| |a|\n\n|a|".to_owned()),
        (Syntax::AsciiDoc, ":a: x\n".to_owned() + &":a: {a}{a}\n".repeat(100) + "{a}"),
    ] {
        let source = definitions + "\n\nrest";
        assert!(size(&tree(syntax, &source)) < 500_000, "{source}");
        assert_eq!(shown(syntax, &source).last().unwrap(), "rest");
    }
}

#[test]
fn one_wide_row_does_not_widen_all_others_without_bound() {
    let source = "a,".repeat(5000) + &"\nb".repeat(5000);
    assert!(size(&tree(Syntax::Csv, &source)) < 200_000);
}

/// Work that grew with the square of the size would take many minutes.
#[test]
fn a_long_line_of_marks_that_never_close_keeps_its_last_words() {
    for (syntax, piece) in [
        (Syntax::Rst, "**a `b` |c "),
        (Syntax::AsciiDoc, "*a link:b[ <<c "),
        (Syntax::Latex, r"\item[\a[\verb+\begin{verbatim}"),
        (Syntax::Plain, "a   b\t"),
        (Syntax::Csv, "a,"),
    ] {
        let source = piece.repeat(256 * 1024 / piece.len()) + "\n\nowl";
        assert!(shown(syntax, &source).last().unwrap().contains("owl"), "{piece}");
    }
}
