use lectern_prompt::{Filtered, Rules, Verdict, tick};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{files, seeded};

fn ticked(rules: &str, path: &str, include: bool) -> String {
    let paths = ["Cargo.lock", "a.py", "app/[id]/page.tsx", "src/a.py", "src/yarn.lock"];
    tick(&files(&paths), rules, path, include).unwrap()
}

#[test]
fn a_tick_writes_an_anchored_and_escaped_rule() {
    assert_eq!(ticked("", "a.py", false), "!/a.py\n");
    assert_eq!(ticked("# mine\n*.py", "app/[id]", true), "# mine\n*.py\n/app/\\[id\\]/\n");
}

#[test]
fn a_first_include_is_led_by_a_star() {
    assert_eq!(ticked("", "Cargo.lock", true), "*\n/Cargo.lock\n");
}

#[test]
fn ticking_back_removes_the_rule() {
    assert_eq!(ticked("!/a.py\n", "a.py", true), "");
    assert_eq!(ticked("/a.py\n", "a.py", false), "!*\n");
}

#[test]
fn ticking_a_folder_in_keeps_the_clutter_that_was_in() {
    assert_eq!(ticked("/src/yarn.lock\n", "src", true), "/src/\n/src/yarn.lock\n");
}

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a", "b", "a.py", "b.py", "src", "dist", "node_modules", "x.lock", ".env", "p.png", "*", "?", "[id]", "{a,b}", "!a",
    "#a", "a b", "a ", " a", "a\\", "\\a", "**", "å", "a\u{a0}", "-", "a]",
];
#[rustfmt::skip]
const RULES: &[&str] = &[
    "*", "!*", "a", "!a", "/a", "!/a", "/a/", "*.py", "!*.py", "src/", "!src/", "dist/", "x.lock", "/x.lock", "# note", "",
    "bad[", "node_modules/a", "!/b/", "**/b",
];

/// Paths of which none is another's folder.
fn paths() -> impl Strategy<Value = Vec<String>> {
    let path = prop::collection::vec(select(NAMES), 1..4).prop_map(|names| names.join("/"));
    prop::collection::btree_set(path, 1..25).prop_map(|all| {
        all.iter().filter(|&path| !all.iter().any(|other| other.starts_with(&format!("{path}/")))).cloned().collect()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn two_filters_become_one_that_hides_what_either_hid(
        known in paths(),
        later in paths(),
        rules in prop::array::uniform2(prop::collection::vec(select(RULES), 0..5).prop_map(|rules| rules.join("\n"))),
    ) {
        let both = lectern_prompt::both_filters(&files(&known), &rules[0], &rules[1]);
        let verdicts = |paths: &[String]| {
            let [one, other, both] = [&rules[0], &rules[1], &both].map(|it| Filtered::new(files(paths), Rules::parse(it)));
            (0..paths.len()).map(move |file| ([one.verdict(file), other.verdict(file)], both.verdict(file).is_in()))
        };
        for (before, is_in) in verdicts(&known) {
            prop_assert_eq!(is_in, before.iter().all(|it| it.is_in()), "{:?}", both);
        }
        // A rule that names a file would also match a later folder of that name.
        let later: Vec<String> = later.iter().map(|path| format!("new/{path}")).collect();
        for (before, is_in) in verdicts(&later) {
            prop_assert!(!is_in || !before.iter().any(|it| matches!(it, Verdict::Out(_))), "{:?}", both);
        }
    }

    #[test]
    fn a_tick_changes_that_item_alone(
        paths in paths(),
        rules in prop::collection::vec(select(RULES), 0..4),
        ticks in prop::collection::vec((any::<Index>(), any::<Index>(), any::<bool>()), 1..6),
    ) {
        let files = files(&paths);
        let mut rules = rules.join("\n");
        for (which, how_deep, include) in ticks {
            let parts: Vec<_> = which.get(&paths).split('/').collect();
            let item = parts[..=how_deep.index(parts.len())].join("/");
            let before = Filtered::new(files.clone(), Rules::parse(&rules));
            rules = tick(&files, &rules, &item, include).unwrap();
            let after = Filtered::new(files.clone(), Rules::parse(&rules));
            for file in 0..paths.len() {
                let (path, was, is) = (files.path(file), before.verdict(file), after.verdict(file).is_in());
                let inside = path.starts_with(&format!("{item}/"));
                let expected = match was {
                    Verdict::Never(_) => false,
                    _ if path != item && !inside => was.is_in(),
                    // A folder's tick lifts only the clutter that its own path names.
                    Verdict::Clutter(_) if inside && include => continue,
                    _ => include,
                };
                prop_assert_eq!(is, expected, "{:?} after ticking {:?} gave {:?}", path, item, rules);
            }
        }
    }
}
