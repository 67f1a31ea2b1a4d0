//! A pull builds its list of files on the one before, and must come to what git itself lists.

use std::fs;

use lectern_types::Code;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fixture::Course;
use crate::objects::{FILE, FOLDER, publish, readme, tree};

/// Each file's id, size and path.
fn pulled(course: &Course) -> Vec<String> {
    let commit = course.pull().unwrap().commit;
    let entries = course.objects().entries(&commit).unwrap();
    entries.iter().map(|entry| format!("{} {} {}", entry.blob, entry.size, entry.path)).collect()
}

fn listed_by_git(course: &Course) -> Vec<String> {
    let all = course.origin.git(&["ls-tree", "-r", "--format=%(objectname) %(objectsize) %(path)", "HEAD"]);
    all.lines().map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    /// The names sort differently with and without a slash, and each may be a file now and a folder next.
    #[test]
    fn any_series_of_pulls_lists_what_git_does(edits in prop::collection::vec(("(a|a-b|a0)(/(a|a[.]b|c)){0,2}", "x{0,3}"), 16)) {
        let course = Course::new();
        for (path, text) in edits {
            let above = path.match_indices('/').map(|(at, _)| course.origin.path().join(&path[..at]));
            above.for_each(|file| drop(fs::remove_file(file)));
            _ = fs::remove_dir_all(course.origin.path().join(&path));
            course.origin.commit(&[(&path, text)]);
            prop_assert_eq!(pulled(&course), listed_by_git(&course));
        }
    }
}

#[test]
fn two_folders_whose_names_read_the_same_leave_nothing_behind() {
    let (course, blob) = (Course::new(), readme());
    let [first, second] = [b"x", b"y"].map(|name| tree(&course, &[(FILE, name, &blob)]));
    publish(&course, &tree(&course, &[(FOLDER, b"a\xe5", &first), (FOLDER, b"a\xf8", &second)]));
    assert_eq!(pulled(&course).len(), 2);
    publish(&course, &tree(&course, &[(FOLDER, b"a\xe5", &first)]));
    assert_eq!(pulled(&course), [format!("{blob} 7 a\u{fffd}/x")]);
}

#[test]
fn a_listing_that_is_damaged_anywhere_or_lost_is_made_again() {
    let course = Course::new();
    course.origin.commit(&[("src/a.py", "1")]);
    let (whole, path) = (pulled(&course), course.clone.join("listing"));
    let (bytes, commit) = (fs::read(&path).unwrap(), course.origin.git(&["rev-parse", "HEAD"]));
    let entries = course.objects().entries(&commit).unwrap();
    for at in 0..bytes.len() {
        for damaged in [[&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat(), bytes[..at].to_vec()] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(course.objects().entries(&commit).unwrap(), entries);
        }
    }
    // A clone from before there were listings has no seal either.
    for lost in [&["listing"][..], &["listing", "seal"]] {
        lost.iter().for_each(|name| fs::remove_file(course.clone.join(name)).unwrap());
        assert_eq!((&pulled(&course), &fs::read(&path).unwrap()), (&whole, &bytes));
    }
}

#[test]
fn limits_hold_for_the_folders_that_a_pull_did_not_touch() {
    let mut course = Course::new();
    course.origin.commit(&[("a/b/c/1", ""), ("a/2", ""), ("a/3", "")]);
    course.pull().unwrap();
    course.origin.commit(&[("README.md", "# Second\n")]);
    let usual = course.limits;
    for (files, depth, words) in [(3, usual.depth, "limit of 3 files"), (usual.files, 2, "limit of 2 levels")] {
        (course.limits.files, course.limits.depth) = (files, depth);
        let error = course.pull().unwrap_err();
        assert!(error.code == Code::TooLarge && error.message.contains(words), "{error:?}");
    }
}
