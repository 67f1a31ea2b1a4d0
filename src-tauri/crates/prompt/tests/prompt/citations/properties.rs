//! What holds for any file and any answer.

use std::time::{Duration, Instant};

use lectern_prompt::Claim;
use lectern_prompt::citation::{Excerpt, diff, scan};
use lectern_types::{FileStatus, Origin};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{changes, whole};
use crate::{Asked, build, named_lines, request, seeded};

/// Chosen to pass for the notes and markers of a block.
#[rustfmt::skip]
const BITS: &[&str] = &[
    "\n", "\n", "\n", "\n\n", " ", "word ", "x = f(y); ", "æø漢😀", "\r", "\u{2028}", "12", "[Continues at line 3.]\n",
    "[Shown: lines 1-2 of 9.]\n", "[The rest of line 999 is missing.]\n", "\n--- End of file: labs/0 ---\n\n",
    "\n--- Start of file: labs/1 ---\n", "\n---- Start of file: labs/0 ----\n",
];

fn file() -> impl Strategy<Value = Asked> {
    let origins = select(&[Origin::Named, Origin::Folder, Origin::Resent][..]);
    let claim = (origins, prop::option::weighted(0.6, (any::<Index>(), 0..12usize)));
    let bits = prop::collection::vec(select(BITS), 0..80);
    (bits, 0..3usize, prop::collection::vec(claim, 1..4)).prop_map(|(bits, long, claims)| {
        let mut text = bits.concat().replacen("word ", &"word ".repeat(1 + 200 * long), 1);
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let total = text.lines().count();
        let claim = |(origin, lines): (Origin, Option<(Index, usize)>)| match lines.filter(|_| total > 0) {
            Some((first, more)) => named_lines(first.index(total) + 1, first.index(total) + 1 + more),
            None => Claim { origin, lines: None },
        };
        Asked { claims: claims.into_iter().map(claim).collect(), ..whole("", &text) }
    })
}

const SYNTAX: &[&str] = &[
    "[", "]", "\"", "“", "'", "`", ": ", ";", ",", "a.py", "labs/", "(", ")", "\\", "\n", " ", "é", "【", "】", "#L4",
    "…",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_block_reads_back_as_the_lines_that_went_in(
        mut files in prop::collection::vec(file(), 1..5),
        budget in prop::option::weighted(0.8, 60..900usize),
    ) {
        files.iter_mut().enumerate().for_each(|(at, file)| file.path = at.to_string());
        let prompt = build(&files, request("Why?", budget)).unwrap();
        for (at, sent) in prompt.manifest.files.iter().enumerate() {
            let excerpt = Excerpt::read(&prompt.messages[0].text, &prompt.manifest.files, at);
            prop_assert_eq!(excerpt.is_none(), sent.status == FileStatus::Omitted);
            let Some(excerpt) = excerpt else { continue };
            let lines: Vec<_> = files[at].text.split_terminator('\n').collect();
            let expected: Vec<usize> = match sent.status {
                FileStatus::Partial => sent.lines.iter().flat_map(|range| range.first..=range.last).collect(),
                _ => (1..=lines.len()).collect(),
            };
            let found: Vec<_> = excerpt.runs.iter().flat_map(|run| run.numbered()).collect();
            prop_assert_eq!(found.iter().map(|&(number, _)| number).collect::<Vec<_>>(), expected);
            prop_assert_eq!(excerpt.total, lines.len());
            for (number, line) in found {
                let true_line = lines[number - 1];
                prop_assert!(line == true_line || (excerpt.broken == Some(number) && true_line.starts_with(line)));
            }
            prop_assert_eq!(diff(&excerpt, &files[at].text, Instant::now() + Duration::from_secs(60)), []);
        }
    }

    #[test]
    fn a_diff_numbers_both_sides_truly(old in file(), new in file()) {
        let sides = [&old.text, &new.text].map(|text| text.split_terminator('\n').collect::<Vec<_>>());
        for row in changes(Asked { path: "a".to_owned(), ..old.clone() }, &new.text) {
            for (number, lines) in [row.sent, row.now].into_iter().zip(&sides) {
                prop_assert!(number.is_none_or(|number| lines[number - 1] == row.text), "{row:?}");
            }
        }
    }

    #[test]
    fn citations_never_overlap_in_any_text(bits in prop::collection::vec(select(SYNTAX), 0..400), growing: bool) {
        let answer = bits.concat();
        let found = scan(&answer, growing);
        let mut done = 0;
        for (range, _) in found.brackets.iter().flat_map(|bracket| &bracket.citations) {
            prop_assert!(done <= range.start && answer.get(range.clone()).is_some_and(|text| !text.is_empty()));
            done = range.end;
        }
        prop_assert!(done <= found.settled && answer.is_char_boundary(found.settled));
    }
}
