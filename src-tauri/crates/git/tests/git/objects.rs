use std::fs;

use lectern_git::{Objects, blob_id};
use lectern_types::{Code, EntryKind};

use crate::fixture::Course;

pub const FILE: &str = "100644";
pub const FOLDER: &str = "40000";

/// Writes a tree as given, which git's own commands would refuse to do. Returns its id.
pub fn tree(course: &Course, entries: &[(&str, &[u8], &str)]) -> String {
    let mut bytes = Vec::new();
    for (mode, name, id) in entries {
        bytes.extend([mode.as_bytes(), b" ", name, b"\0", git2::Oid::from_str(id).unwrap().as_bytes()].concat());
    }
    fs::write(course.origin.path().join(".git/tree"), bytes).unwrap();
    course.origin.git(&["hash-object", "-w", "--literally", "-t", "tree", ".git/tree"])
}

pub fn publish(course: &Course, tree: &str) -> String {
    let commit = course.origin.git(&["commit-tree", "-m", "Update", tree]);
    course.origin.git(&["update-ref", "HEAD", &commit]);
    commit
}

pub fn readme() -> String {
    blob_id(b"# Labs\n").to_string()
}

fn pulled_paths(course: &Course) -> Vec<String> {
    let commit = course.pull().unwrap().commit;
    course.objects().entries(&commit).unwrap().into_iter().map(|entry| entry.path).collect()
}

#[test]
fn entries_are_sorted_by_the_bytes_of_their_paths() {
    let course = Course::new();
    course.origin.commit(&[("a/z", ""), ("a.txt", ""), ("a0", ""), ("ø", ""), (".github/ci.yml", "")]);
    assert_eq!(pulled_paths(&course), [".github/ci.yml", "README.md", "a.txt", "a/z", "a0", "ø"]);
}

#[test]
fn an_entry_has_its_kind_and_size() {
    let (course, blob) = (Course::new(), readme());
    let elsewhere = "1".repeat(40);
    let root =
        tree(&course, &[("120000", b"link", &blob), ("160000", b"module", &elsewhere), ("100755", b"run", &blob)]);
    let commit = publish(&course, &root);
    course.pull().unwrap();

    let entries = course.objects().entries(&commit).unwrap();

    let found: Vec<_> = entries.iter().map(|entry| (entry.kind, entry.size)).collect();
    assert_eq!(found, [(EntryKind::Symlink, 7), (EntryKind::Submodule, 0), (EntryKind::File, 7)]);
}

#[test]
fn a_file_is_read_back_byte_for_byte_under_gits_id() {
    let course = Course::new();
    let bytes: Vec<u8> = (0..=255).chain(*b"\r\n").collect();
    course.origin.commit(&[("all.bin", &bytes)]);
    course.pull().unwrap();

    assert_eq!(blob_id(&bytes).to_string(), course.origin.git(&["rev-parse", "HEAD:all.bin"]));
    assert_eq!(course.objects().read(blob_id(&bytes)).unwrap(), bytes);
}

#[test]
fn names_that_git_would_not_check_out_are_skipped() {
    let (course, blob) = (Course::new(), readme());
    let inner = tree(&course, &[(FILE, b".GIT", &blob), (FILE, b"kept", &blob)]);
    publish(&course, &tree(&course, &[(FOLDER, b"..", &inner), (FOLDER, b".git", &inner), (FOLDER, b"src", &inner)]));
    assert_eq!(pulled_paths(&course), ["src/kept"]);
}

#[test]
fn names_that_are_not_unicode_are_listed_and_told_apart() {
    let (course, blob) = (Course::new(), readme());
    publish(&course, &tree(&course, &[(FILE, b"bl\xe5", &blob), (FILE, b"bl\xf8", &blob)]));
    assert_eq!(pulled_paths(&course), ["bl\u{fffd}", "bl\u{fffd}~2"]);
}

#[test]
fn changed_lists_additions_edits_and_removals() {
    let course = Course::new();
    let old = course.origin.commit(&[("same.py", "1"), ("src/edited.py", "2"), ("becomes-folder", "3")]);
    course.pull().unwrap();
    course.origin.git(&["rm", "becomes-folder", "README.md"]);
    let new = course.origin.commit(&[("src/edited.py", "4"), ("becomes-folder/added.py", "5")]);
    course.pull().unwrap();

    let changed = course.objects().changed(&old, &new).unwrap();

    assert_eq!(changed, ["README.md", "becomes-folder", "becomes-folder/added.py", "src/edited.py"]);
    assert_eq!(course.objects().changed(&new, &new).unwrap(), [""; 0]);
}

#[test]
fn what_was_never_pulled_says_so() {
    let course = Course::new();
    assert_eq!(Objects::open(&course.clone).err().unwrap().code, Code::NotPulled);

    course.pull().unwrap();
    let (objects, unpulled) = (course.objects(), course.origin.commit(&[("new.py", "new")]));

    assert!(!objects.has_commit(&unpulled) && !objects.has_commit("not an id"));
    assert_eq!(objects.entries(&unpulled).unwrap_err().code, Code::NotPulled);
    assert_eq!(objects.read(blob_id(b"new")).unwrap_err().code, Code::NotPulled);
}
