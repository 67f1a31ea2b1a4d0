use std::sync::Arc;

use lectern_prompt::{Files, Filtered, Rules, Verdict, preview, tick};
use lectern_types::Code;

use super::assert_readable;
use super::generate::{Language, words};
use super::mentions::{NAME_PIECES, PATHS, files, is_sendable};
use super::run::run;

const SEEDS: &[&str] = &[
    "# What to send\nsrc/\n!src/util/\n*.md\n",
    "*\n!/app/\\[id\\]/\n!**/*.{pdf,py}\n./src/main.py\n",
    "\u{feff}!week 1/\r\n  ! notes/C#/what's new\\?.md  \r\n[a-z]*/**/[!A-Z]*\r\n講義/\r\n",
];
const PIECES: &str = "\n \n \n! ! # / / ./ * ** **/ ? [ ] [! [^ - { } , \\ \\\\ src app README.md .py";

fn is_in(files: &Arc<Files>, rules: &str) -> Vec<bool> {
    let filtered = Filtered::new(files.clone(), Rules::parse(rules));
    (0..files.entries().len()).map(|file| filtered.verdict(file).is_in()).collect()
}

fn check(text: &str, labs: &Arc<Files>) {
    if let Err(error) = Rules::check(text) {
        return assert_readable(&error);
    }
    if text.len() > 1000 {
        return assert_eq!(is_in(labs, text).len(), PATHS.len());
    }
    // Each line is tried alone, so that what is expected owes nothing to how rules are put together.
    let mut expected = vec![None; PATHS.len()];
    for line in text.lines() {
        let alone = Filtered::new(labs.clone(), Rules::parse(line));
        for (file, expected) in expected.iter_mut().enumerate() {
            match alone.verdict(file) {
                verdict @ (Verdict::In(Some(_)) | Verdict::Out(Some(_))) => *expected = Some(verdict.is_in()),
                Verdict::Out(None) => _ = expected.get_or_insert(false),
                _ if line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('!') => {
                    expected.get_or_insert(true);
                }
                _ => {}
            }
        }
    }
    let mut expected: Vec<bool> = expected.iter().map(|decided| decided.unwrap_or(true)).collect();
    assert_eq!(is_in(labs, text), expected);

    let filtered = Filtered::new(labs.clone(), Rules::parse(text));
    assert!(filtered.problems().iter().all(|it| !it.fatal && (1..=text.lines().count()).contains(&it.line)));
    assert!(!preview(&filtered, &["src".to_owned()], "").rows.is_empty());

    let file = text.len() % PATHS.len();
    expected[file] = !expected[file];
    let ticked = tick(labs, text, labs.path(file), expected[file]).unwrap();
    assert_eq!(is_in(labs, &ticked), expected, "{ticked:?}");
}

#[test]
fn the_last_matching_rule_decides_and_a_tick_changes_one_file() {
    let (labs, pieces) = (files(PATHS), words(PIECES));
    run(300, |rng| Language { seeds: SEEDS, pieces: &pieces }.text(rng), |text| check(text, &labs));
}

#[test]
fn any_file_can_be_ticked_out() {
    let pieces = words(NAME_PIECES);
    run(
        1000,
        |rng| Language { seeds: &[], pieces: &pieces }.text(rng),
        |path| {
            if is_sendable(path) {
                let labs = files(&[path, "other"]);
                let rules = tick(&labs, "", path, false).unwrap();
                assert!(Rules::check(&rules).is_ok(), "{rules:?}");
                assert_eq!(is_in(&labs, &rules), [labs.path(0) != path, labs.path(1) != path], "{rules:?}");
            }
        },
    );
}

#[test]
fn the_last_rule_decides_among_hundreds_with_wildcards() {
    let idle: String = (0..250).map(|n| format!("x{n}*?\n")).collect();
    let labs = files(&["a.py", "b.py", "c.py"]);
    assert_eq!(is_in(&labs, &format!("*.py\n{idle}![ab].*\n{idle}a.?y\n{idle}")), [true, false, true]);
}

#[test]
fn rules_past_a_limit_are_refused_at_the_line_that_passes_it() {
    for (rule, times, line, limit) in [
        ("a".to_owned(), 10_001, 10_001, "10,000 rules"),
        ("*a?b?c?d?e".to_owned(), 3000, 2001, "20,000 bytes in rules with wildcards"),
        ("a".repeat(1_000_001), 1, 1, "1,000,000 bytes"),
    ] {
        let error = Rules::check(&format!("{rule}\n").repeat(times)).unwrap_err();
        assert_readable(&error);
        assert_eq!(error.code, Code::InvalidRule);
        assert!(error.message.contains(&format!("line {line},")) && error.message.contains(limit), "{error}");
    }
}
