use lectern_prompt::citation::{scan, without_citations};

use super::generate::{Language, words};
use super::run::run;

const SEEDS: &[&str] = &[
    "It never promises [labs/paxos.go: \"if n > a.promised {\"], as [labs/a.py:41; labs/b.py, p. 4-6] show.",
    "See `[labs/app/[id]/page.tsx: “rows[0]”, 'x' (lines 2–3)]` and \\[@git:labs:\"week 1/a.md\": «y»](a.md).",
    "【labs/講義.md：「概要」】 [a link](https://example.org) ![x [labs/a.py]](b.png)\n\n```\n[labs/a.py: \"x\"]\n```\n[r]: a/b.c",
];
const PIECES: &str = "[ [ ] ] 【 】 labs/a.py a.md : ; , \" \" ' “ ” ` `` ( ) \\ * #L p. and ! \n\n ``` see @git:";

fn check(answer: &str, growing: bool) {
    let (found, mut done) = (scan(answer, growing), 0);
    for (range, cited) in found.brackets.iter().flat_map(|bracket| &bracket.citations) {
        assert!(done <= range.start && !answer[range.clone()].is_empty(), "{range:?}");
        assert!(!cited.path.is_empty() && cited.quote.as_ref().is_none_or(|quote| answer.contains(quote)), "{cited:?}");
        done = range.end;
    }
    assert!(done <= found.settled && answer.is_char_boundary(found.settled));
    assert!(growing || (found.settled == answer.len() && without_citations(answer).len() <= answer.len()));
}

#[test]
fn citations_lie_apart_within_an_answer_however_much_of_it_has_come() {
    let pieces = words(PIECES);
    run(
        1000,
        |rng| Language { seeds: SEEDS, pieces: &pieces }.text(rng),
        |answer| {
            check(answer, false);
            (1..=4).for_each(|quarter| check(&answer[..answer.floor_char_boundary(answer.len() * quarter / 4)], true));
        },
    );
}

/// Comparing each bracket with every link would take minutes.
#[test]
fn a_citation_is_found_after_a_hundred_thousand_links() {
    let answer = "[a](https://b)\n\n".repeat(100_000) + "[labs/a.py: \"x\"]";
    assert_eq!(scan(&answer, false).brackets.len(), 1);
}

#[test]
fn a_quote_holds_at_most_forty_marks() {
    let found = |indexes| scan(&format!("[labs/a.py: \"a{}\"]", "[0]".repeat(indexes)), false).brackets.len();
    assert_eq!([found(39), found(40)], [1, 0]);
}
