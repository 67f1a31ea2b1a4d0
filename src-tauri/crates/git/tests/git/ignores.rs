//! Each case is put to git itself, which must show the very same files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use lectern_git::{IgnoreStatus, Ignores, UserSettings};
use lectern_test_servers::Origin;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

/// A user's home folder, with a repository in `uni/course`.
struct Home {
    path: PathBuf,
    _folder: TempDir,
}

impl Home {
    fn new() -> Self {
        let _folder = TempDir::new().unwrap();
        Self { path: _folder.path().canonicalize().unwrap(), _folder }
    }

    /// Files that are tracked, untracked and ignored, in three labs of which the last is new.
    fn with_labs(self) -> Self {
        let tracked = ["lab1/sort.py", "lab1/words.txt", "lab1/out/kept.md", "lab2/heap.py", "lab2/gone.txt"];
        self.write("uni/course/.gitignore", "*.txt\nout/\nprivate.md\n");
        tracked.iter().for_each(|name| self.write(&format!("uni/course/{name}"), ""));
        self.course().commit(&[("README.md", "")]);
        for name in ["lab1/private.md", "lab1/out/run.md", "lab1/new.py", "lab3/graph.py", "lab3/private.md"] {
            self.write(&format!("uni/course/{name}"), "");
        }
        self
    }

    fn course(&self) -> Origin {
        Origin::at(self.path.join("uni/course"))
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.path.join(path);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }

    fn git(&self, folder: &str, args: &[&str]) -> Option<String> {
        let mut git = Command::new("git");
        git.env_clear().envs(["PATH", "SystemRoot"].iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        git.env("HOME", &self.path).env("GIT_CONFIG_NOSYSTEM", "1").current_dir(self.path.join(folder));
        let output = git.args(args).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    /// The files that are shown, and all else that is not ignored, with its status.
    fn walked(&self, folder: &str) -> Vec<String> {
        fn walk(folder: &Path, prefix: &str, ignores: &Ignores<'_>, found: &mut Vec<String>) {
            for entry in fs::read_dir(folder).unwrap().flatten().filter(|entry| entry.file_name() != ".git") {
                let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
                let is_folder = entry.file_type().unwrap().is_dir();
                match ignores.status(&path, is_folder) {
                    IgnoreStatus::Shown if is_folder => walk(&path, &(name + "/"), &ignores.enter(&path), found),
                    IgnoreStatus::Shown => found.push(name),
                    IgnoreStatus::Ignored => {}
                    other => found.push(format!("{name}: {other:?}")),
                }
            }
        }
        let user =
            UserSettings::new(Some(self.path.clone()), |name| (name == "GIT_CONFIG_NOSYSTEM").then(|| "1".into()));
        let (root, mut found) = (self.path.join(folder), Vec::new());
        walk(&root, "", &Ignores::of(&root, &user), &mut found);
        found.sort();
        found
    }

    #[track_caller]
    fn agreed(&self, folder: &str) -> Vec<String> {
        let listed = self.git(folder, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).unwrap();
        let on_disk = |name: &&str| self.path.join(folder).join(name).is_file();
        let mut by_git: Vec<&str> = listed.split_terminator('\0').filter(on_disk).collect();
        by_git.sort_unstable();
        let walked = self.walked(folder);
        assert_eq!(walked, by_git, "in {folder}");
        walked
    }

    #[track_caller]
    fn assert_labs(&self) {
        self.agreed("uni/course");
        assert_eq!(self.agreed("uni/course/lab1"), ["new.py", "out/kept.md", "sort.py", "words.txt"]);
        assert_eq!(self.agreed("uni/course/lab3"), ["graph.py"]);
    }
}

#[test]
fn every_version_of_the_index_is_read() {
    let home = Home::new().with_labs();
    home.assert_labs();
    // This needs version 3's longer flags.
    home.course().git(&["add", "--intent-to-add", "lab1/new.py"]);
    home.assert_labs();
    home.write(&format!("uni/course/lab2/{}.txt", "long".repeat(50)), "");
    home.course().git(&["add", "--force", "lab2"]);
    home.course().git(&["update-index", "--index-version=4"]);
    home.assert_labs();
}

#[test]
fn a_split_index_has_its_additions_and_lacks_its_deletions() {
    let (home, never_merged) = (Home::new().with_labs(), "splitIndex.maxPercentChange=100");
    (0..300).for_each(|at| home.write(&format!("uni/course/lab2/{}/{at}.txt", at / 150), ""));
    home.course().git(&["add", "--force", "lab2"]);
    home.course().git(&["update-index", "--split-index"]);
    home.write("uni/course/lab2/added.txt", "");
    home.write("uni/course/lab1/words.txt", "changed");
    home.course().git(&["-c", never_merged, "add", "--force", "lab2/added.txt", "lab1/words.txt"]);
    home.course().git(&["-c", never_merged, "rm", "--quiet", "-r", "--cached", "lab2/gone.txt", "lab2/0"]);
    home.assert_labs();
    assert_eq!(home.agreed("uni/course/lab2").len(), 152);
}

#[test]
fn a_sparse_index_is_read() {
    let home = Home::new().with_labs();
    home.course().git(&["sparse-checkout", "set", "--cone", "--sparse-index", "lab1", "lab3"]);
    home.assert_labs();
    home.write("uni/course/lab2/gone.txt", "");
    assert_eq!(home.walked("uni/course/lab2"), ["gone.txt: Unknown"]);
}

#[test]
fn the_formats_that_libgit2_cannot_open_are_read() {
    let made = ["--object-format=sha256", "--ref-format=reftable"].into_iter().filter_map(|format| {
        let home = Home::new();
        // Git has had reftables since 2.45.
        home.git("", &["init", format, "uni/course"]).map(|_| home.with_labs().assert_labs())
    });
    assert_ne!(made.count(), 0);
}

#[test]
fn a_linked_work_tree_has_its_own_index_and_the_shared_excludes() {
    let home = Home::new().with_labs();
    home.write("uni/course/.git/info/exclude", "marks.md\n");
    home.course().git(&["worktree", "add", "--quiet", "-b", "other", "../other"]);
    home.write("uni/other/.git", "gitdir: ../course/.git/worktrees/other\n");
    home.write("uni/other/lab2/marks.md", "");
    home.git("uni/other", &["rm", "--cached", "lab2/gone.txt"]).unwrap();
    assert_eq!(home.agreed("uni/other/lab2"), ["heap.py"]);
    assert!(home.walked("uni").contains(&"other: SecondWorkTree".to_owned()));
}

#[test]
fn a_work_tree_inside_another_and_a_submodule_are_named_and_a_clone_has_its_own_rules() {
    let home = Home::new().with_labs();
    home.course().git(&["worktree", "add", "--quiet", "-b", "other", "lab3/attempt"]);
    let commit = Origin::at(home.path.join("uni/course/lab3/starter")).commit(&[("list.c", "")]);
    home.course().git(&["update-index", "--add", "--cacheinfo", "160000", &commit, "lab3/starter"]);
    Origin::at(home.path.join("uni/course/lab3/clone")).commit(&[(".gitignore", "*.py\n"), ("kept.py", "")]);
    ["a.py", "a.txt"].iter().for_each(|name| home.write(&format!("uni/course/lab3/clone/{name}"), ""));
    assert_eq!(
        home.walked("uni/course/lab3"),
        [
            "attempt: SecondWorkTree",
            "clone/.gitignore",
            "clone/a.txt",
            "clone/kept.py",
            "graph.py",
            "starter: Submodule"
        ]
    );
}

#[test]
fn the_users_own_rules_are_found_where_git_finds_them() {
    let home = Home::new().with_labs();
    home.course().git(&["remote", "add", "origin", "https://example.org/uni/course"]);
    for name in ["a", "b", "c"] {
        home.write(&format!("uni/course/lab4/{name}"), "");
        home.write(&format!("no {name}"), name);
        home.write(&format!("{name}.inc"), &format!("[core]\nexcludesFile = \"~/no {name}\"\n"));
    }
    home.write(".config/git/ignore", "a\n");
    assert_eq!(home.agreed("uni/course/lab4"), ["b", "c"]);
    let holding =
        ["gitdir:~/uni/", "gitdir:./uni/", "gitdir/i:COURSE/", "onbranch:tr*", "hasconfig:remote.*.url:https://**"];
    let cases = holding.map(|it| (it, ["a", "b"])).into_iter().chain([("gitdir:~/work/", ["a", "c"])]);
    for (condition, shown) in cases {
        home.write(".gitconfig", &format!("[include]\npath = b.inc\n[includeIf \"{condition}\"]\npath = c.inc\n"));
        assert_eq!(home.agreed("uni/course/lab4"), shown, "{condition}");
    }
    home.course().git(&["config", "core.excludesFile", "../../no a"]);
    assert_eq!(home.agreed("uni/course/lab4"), ["b", "c"]);
}

#[test]
fn names_are_compared_as_on_the_computer_that_made_the_clone() {
    let home = Home::new().with_labs();
    home.course().git(&["config", "core.ignoreCase", "true"]);
    home.write("uni/course/lab3/NOTES.TXT", "");
    home.assert_labs();

    home.course().git(&["config", "core.precomposeUnicode", "true"]);
    home.write("uni/course/lab4/.gitignore", "lösning.md\n");
    home.write("uni/course/lab4/lo\u{308}sning.md", "");
    assert_eq!(home.walked("uni/course/lab4"), [".gitignore"]);
}

#[test]
fn a_chosen_folder_that_git_does_not_see_loses_only_the_rule_that_hides_it() {
    let home = Home::new();
    Origin::at(&home.path).commit(&[(".gitignore", "*\nprivate.md\n")]);
    ["notes/week1/a.md", "notes/week1/private.md"].iter().for_each(|name| home.write(name, ""));
    assert_eq!(home.agreed(""), [".gitignore"]);
    assert_eq!(home.walked("notes/week1"), ["a.md"]);
}

#[test]
fn what_depends_on_a_damaged_file_is_unknown() {
    let home = Home::new().with_labs();
    let index = home.path.join("uni/course/.git/index");
    let bytes = fs::read(&index).unwrap();
    for length in [0, 11, 40, bytes.len() / 2, bytes.len() - 1] {
        fs::write(&index, &bytes[..length]).unwrap();
        let expected = ["new.py", "out: Unknown", "private.md: Unknown", "sort.py", "words.txt: Unknown"];
        assert_eq!(home.walked("uni/course/lab1"), expected);
    }
    fs::write(&index, bytes).unwrap();
    home.write(".gitconfig", "[core\n");
    assert_eq!(home.walked("uni/course/lab2"), ["gone.txt", "heap.py"]);
    assert_eq!(home.walked("uni/course/lab3"), ["graph.py: Unknown", "private.md: Unknown"]);
}

const NAMES: &[&str] = &["a", "b", "a.py", "B.py", "{a,b}", "a.py{}", "[a]", "#a", "!a", "a b", "å", "$a"];
#[rustfmt::skip]
const RULES: &[&str] = &[
    "*", "!*/", "a", "!a", "/a", "a/", "!b/", "a/*", "a/**", "**/b", "a/**/b", "*/a", "*.py", "!*.py", "*.py{}", "{a,b}",
    "[a]", "[!a]", "\\[a]", "[a", "[[:upper:]]*", "#a", "\\#a", "\\!a", "a b ", " a", "a\\", "?", "??", "å", "$a", "b\r",
    "./a", "a**", "/", "",
];

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_rules_hide_what_they_hide_for_git(
        paths in prop::collection::vec(prop::collection::vec(select(NAMES), 1..4), 40),
        rules in prop::collection::vec(prop::collection::vec(select(RULES), 0..5), 4),
    ) {
        let home = Home::new();
        let course = home.course();
        for (file, rules) in [".git/info/exclude", ".gitignore", "a/.gitignore", "b/a/.gitignore"].iter().zip(rules) {
            home.write(&format!("uni/course/{file}"), &rules.join("\n"));
        }
        for (at, path) in paths.iter().enumerate() {
            // A name may be taken already, by a folder or by a file.
            let path = course.path().join(path.join("/"));
            _ = fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, ""));
            if at == 5 {
                course.git(&["add", "--all", "--force"]);
            }
        }
        home.agreed("uni/course");
        home.agreed("uni/course/b");
    }
}
