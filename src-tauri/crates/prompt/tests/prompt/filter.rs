use std::sync::Arc;

use lectern_prompt::{Files, Filtered, RowState, Rules, preview};
use lectern_types::{Code, Entry, EntryKind, Facts, Unsendable};

use crate::{entry, filtered, included};

const PLAIN: &[&str] = &["README.md", "src/a.py", "src/b.js", "tests/t.py", "tests/unit/u.py"];
const CLUTTER: &[&str] =
    &[".env", "Cargo.lock", "node_modules/pad/README.md", "node_modules/pad/dist/p.js", "src/b.min.js"];

#[track_caller]
fn lets_in(rules: &str, expected: &[&str]) {
    assert_eq!(included(&filtered(&[PLAIN, CLUTTER].concat(), rules)), expected, "{rules:?}");
}

fn reason(entry: Entry, rules: &str) -> String {
    let filtered = Filtered::new(Arc::new(Files::new(vec![entry])), Rules::parse(rules));
    filtered.reason(filtered.verdict(0))
}

#[test]
fn with_no_rules_all_but_clutter_is_in() {
    lets_in("", PLAIN);
    lets_in("# only a comment\n\n", PLAIN);
}

#[test]
fn the_first_rule_settles_the_unmatched_files() {
    lets_in("*.py\n!tests/", &["src/a.py"]);
    lets_in("!*.py", &["README.md", "src/b.js"]);
}

#[test]
fn the_last_matching_rule_decides_whatever_its_depth() {
    lets_in("!tests/\ntests/unit/", &["README.md", "src/a.py", "src/b.js", "tests/unit/u.py"]);
    lets_in("tests/unit/u.py\n!tests/", &[]);
    lets_in("src/\n!src/\nsrc/", &["src/a.py", "src/b.js"]);
}

#[test]
fn clutter_comes_in_only_when_its_name_is_spelled_out() {
    lets_in("Cargo.lock\n**/.env", &[".env", "Cargo.lock"]);
    lets_in("*.lock\n*.js\n.en?", &["src/b.js"]);
    lets_in("README.md", &["README.md"]);
    lets_in("node_modules/pad/", &["node_modules/pad/README.md"]);
    lets_in("node_modules/*/dist/", &["node_modules/pad/dist/p.js"]);
    lets_in("Cargo.lock\n*", PLAIN);
}

#[test]
fn rules_are_read_as_people_type_them() {
    lets_in("\u{feff}  ./src/ \t\r\n! *.js\u{a0}\r\n", &["src/a.py"]);
    assert_eq!(included(&filtered(&["pa\u{30a}/a.md", "b.md"], "på/")), ["pa\u{30a}/a.md"]);
}

#[test]
fn size_makes_clutter_of_data_sooner_than_of_code() {
    assert_eq!(reason(entry("data/big.csv", 100_001), ""), "Out by default: a data file over 100 KB");
    assert_eq!(reason(entry("data/big.csv", 100_001), "data/big.csv"), "In by line 1: data/big.csv");
    assert_eq!(reason(entry("big.c", 900_000), ""), "In by default");
    assert_eq!(reason(entry("big.c", 1_000_001), "*.c"), "Out by default: over 1 MB");
}

#[test]
fn secret_files_are_out_but_their_templates_are_in() {
    for path in
        [".env", "api/.env.local", ".env-local", "prod.env", "keys/id_rsa_github", "server.pem", ".aws/credentials"]
    {
        assert_eq!(reason(entry(path, 9), "*"), "Out by default: may hold secrets", "{path}");
    }
    for path in [".env.example", "keys/id_ed25519.pub", "environment.yml", "src/key.rs"] {
        assert_eq!(reason(entry(path, 9), ""), "In by default", "{path}");
    }
}

#[test]
fn no_rule_brings_in_what_is_not_text() {
    let of_kind = |kind| Entry { kind, ..entry("x", 9) };
    assert_eq!(reason(of_kind(EntryKind::Symlink), "x"), "Never sent: a symbolic link");
    assert_eq!(reason(of_kind(EntryKind::Submodule), "x"), "Never sent: a submodule");
    assert_eq!(reason(entry("Logo.PNG", 9), "Logo.PNG"), "Never sent: a binary file");
    assert_eq!(reason(entry("a\nb", 9), "*"), "Never sent: named with a control character");

    let unread = Filtered::new(Arc::new(Files::new(vec![entry("blob", 9)])), Rules::parse("blob"));
    unread.files().learn(0, Facts::Unsendable(Unsendable::LfsPointer));
    assert_eq!(unread.reason(unread.verdict(0)), "Never sent: a Git LFS pointer");
}

#[test]
fn a_bad_rule_is_marked_on_its_line_and_the_others_still_work() {
    let rules = "src/\n\nlab[1\n!\ntests\\unit";
    let filtered = filtered(PLAIN, rules);
    assert_eq!(included(&filtered), ["src/a.py", "src/b.js"]);
    let problems = filtered.problems();
    assert_eq!(problems.iter().map(|it| (it.line, it.fatal)).collect::<Vec<_>>(), [(3, true), (4, true), (5, false)]);
    assert!(problems[2].message.contains("set apart by /"));
    let error = Rules::check(rules).unwrap_err();
    assert_eq!(error.code, Code::InvalidRule);
    assert!(error.message.contains("line 3"), "{error}");
}

#[test]
fn an_overridden_rule_is_not_called_idle() {
    assert_eq!(filtered(PLAIN, "src/a.py\nsrc/").problems(), []);
}

#[test]
fn the_rest_follows_a_catch_all_rule_or_else_the_first() {
    for (rules, rest) in [("", true), ("src/", false), ("!src/", true), ("*\n!src/", true), ("!*\nsrc/", false)] {
        assert_eq!(Rules::parse(rules).rest_included(), rest, "{rules:?}");
    }
}

#[test]
fn the_tree_shows_open_folders_with_their_reasons_and_tokens() {
    let paths = [PLAIN, CLUTTER, &["lab10/a.py", "lab2/a.py", "img/a.png"]].concat();
    let shown = preview(&filtered(&paths, "!tests/unit/\n!lab10/"), &["src".to_owned(), "tests".to_owned()], "");
    let rows = shown.rows.iter().map(|row| {
        format!("{}{} {:?} {:?}: {}\n", "  ".repeat(row.depth), row.name, row.state, row.tokens, row.reason)
    });
    insta::assert_snapshot!(rows.collect::<String>(), @r"
    img Never Some(40): Never sent: a binary file
    lab2 In Some(40): In by default
    lab10 Out Some(40): Out by line 2: !lab10/
    node_modules Out Some(80): Out by default: node_modules/ holds dependencies or build output
    src In Some(80): In by default
      a.py In Some(40): In by default
      b.js In Some(40): In by default
      b.min.js Out Some(40): Out by default: a minified or map file
    tests Mixed Some(40): 1 of 2 files in
      unit Out Some(40): Out by line 1: !tests/unit/
      t.py In Some(40): In by default
    .env Out Some(40): Out by default: may hold secrets
    Cargo.lock Out Some(40): Out by default: a lock file
    README.md In Some(40): In by default
    ");
    assert_eq!((shown.totals.files, shown.totals.tokens, shown.totals.all_files), (5, 200, 13));
    assert_eq!((shown.rows[2].state, shown.rows[2].rule_line), (RowState::Out, Some(2)));
}

#[test]
fn a_search_shows_its_matches_inside_their_folders() {
    let shown = preview(&filtered(PLAIN, ""), &[], "U.PY unit");
    assert_eq!(shown.rows.iter().map(|row| &row.path).collect::<Vec<_>>(), ["tests", "tests/unit", "tests/unit/u.py"]);
}

#[test]
fn a_search_that_matches_too_much_says_how_many_it_leaves_out() {
    let paths: Vec<String> = (0..2050).map(|at| format!("src/{at}.py")).chain(["README.md".to_owned()]).collect();
    let shown = preview(&Filtered::new(crate::files(&paths), Rules::parse("")), &[], ".PY");
    assert_eq!((shown.rows.len(), shown.more_found, shown.totals.files), (2001, 50, 2051));
}

#[test]
fn a_rule_that_later_ones_hide_is_not_called_idle() {
    let problems = filtered(PLAIN, "a.py\nsrc/\nnothing\n*.py\nnothing\n*").problems();
    assert_eq!(problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [3, 5]);
}

#[test]
fn a_typo_is_noticed_after_many_hidden_rules() {
    let paths: Vec<String> = (0..150).map(|at| format!("src/{at}.py")).collect();
    let rules = Rules::parse(&format!("{}\nscr/\nsrc/", paths.join("\n")));
    let problems = Filtered::new(crate::files(&paths), rules).problems();
    assert_eq!(problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [151]);
}

#[test]
fn rules_decide_alike_when_the_files_are_shared_among_threads() {
    let paths: Vec<String> = (0..12_000).map(|at| format!("a/{}/b{}/{at}.py", at % 3, at % 7)).collect();
    let filtered = Filtered::new(crate::files(&paths), Rules::parse("a/\n!a/1/\nb2/\n!*9.py"));
    let is_in = |path: &str| !path.ends_with("9.py") && (path.contains("/b2/") || !path.starts_with("a/1/"));
    let mut expected: Vec<&str> = paths.iter().map(String::as_str).filter(|path| is_in(path)).collect();
    expected.sort_unstable();
    assert!(included(&filtered) == expected);
}
