use std::path::Path;

use lectern_git::{blob_id, compact};

use crate::fixture::{Course, files_below, noise};
use crate::limits::random_bytes;

fn bytes_below(folder: &Path) -> usize {
    files_below(folder).iter().map(|(_, bytes)| bytes.len()).sum()
}

fn pull_and_compact(course: &Course) -> String {
    let commit = course.pull().unwrap().commit;
    compact(&course.clone, 1, std::slice::from_ref(&commit)).unwrap();
    commit
}

/// Pulls each of 100 changes. Now and then, and at the end, the clone is measured against a fresh one.
#[track_caller]
fn check_hundred_pulls(mut course: Course, change: impl Fn(&Course, usize) -> String) {
    let clone = course.clone.clone();
    pull_and_compact(&course);
    for round in 1..=100 {
        assert_eq!(change(&course, round), pull_and_compact(&course));
        if round % 11 == 1 {
            course.clone = clone.with_file_name(format!("fresh-{round}"));
            course.pull().unwrap();
            let (kept, fresh) = (bytes_below(&clone), bytes_below(&course.clone));
            println!("after {round} pulls: {:.2} times a fresh clone", kept as f64 / fresh as f64);
            assert!(kept <= 2 * fresh);
            course.clone = clone.clone();
        }
    }
    course.git_in_clone(&["fsck", "--full"]);
}

#[test]
fn a_tiny_repository_stays_small() {
    check_hundred_pulls(Course::new(), |course, round| course.origin.commit(&[("README.md", round.to_string())]));
}

#[test]
fn a_large_file_that_is_rewritten_each_time_is_held_once() {
    check_hundred_pulls(Course::new(), |course, round| {
        course.origin.commit(&[("data.bin", random_bytes(round as u64, 50_000))])
    });
}

#[test]
fn a_repository_that_grows_by_similar_files_stays_small() {
    let course = Course::new();
    course.commit_many();
    check_hundred_pulls(course, |course, round| {
        course.origin.commit(&[(&format!("week{round}/lab.py"), noise(99) + &round.to_string())])
    });
}

#[test]
fn a_repository_that_shrank_gives_the_space_back() {
    let course = Course::new();
    course.commit_many();
    pull_and_compact(&course);
    course.origin.git(&["rm", "-r", "data"]);
    course.origin.commit(&[("README.md", "# Less\n")]);

    pull_and_compact(&course);

    assert!(bytes_below(&course.clone) < 2000);
}

#[test]
fn a_small_change_is_not_worth_repacking() {
    let course = Course::new();
    course.commit_many();
    course.pull().unwrap();
    let commit = course.origin.commit(&[("README.md", "# Second\n")]);
    course.pull().unwrap();
    let before = files_below(&course.clone);

    compact(&course.clone, 1, &[commit]).unwrap();

    assert_eq!(files_below(&course.clone), before);
}

#[test]
fn readers_of_a_kept_commit_read_on_and_its_space_comes_back_after_them() {
    let (course, first) = (Course::new(), random_bytes(0, 50_000));
    let held = course.origin.commit(&[("data.bin", &first)]);
    course.pull().unwrap();
    let (busy, idle) = (course.objects(), course.objects());
    busy.entries(&held).unwrap();
    let first_pack = files_below(&course.clone.join("objects/pack")).remove(0).0;

    for round in 1..=3 {
        let head = course.origin.commit(&[("data.bin", random_bytes(round, 50_000))]);
        course.pull().unwrap();
        compact(&course.clone, 1, &[head, held.clone(), "1".repeat(40)]).unwrap();
    }

    assert!(!first_pack.exists());
    for reader in [idle, busy] {
        assert_eq!(reader.entries(&held).unwrap().len(), 2);
        assert_eq!(reader.read(blob_id(&first)).unwrap(), first);
    }
    compact(&course.clone, 1, &[]).unwrap();
    assert!(!course.objects().has_commit(&held) && bytes_below(&course.clone) < 55_000);
    course.git_in_clone(&["fsck", "--full"]);
}

#[test]
fn a_reader_that_opens_during_compactions_finds_its_commit() {
    let course = Course::new();
    let held = course.pull().unwrap().commit;
    std::thread::scope(|scope| {
        let pulls = scope.spawn(|| {
            for round in 0..15 {
                course.origin.commit(&[("other.txt", noise(round))]);
                compact(&course.clone, 1, &[course.pull().unwrap().commit, held.clone()]).unwrap();
            }
        });
        while !pulls.is_finished() {
            assert_eq!(course.read(&held, "README.md").unwrap(), "# Labs\n");
        }
    });
}

#[test]
fn a_compaction_that_was_killed_before_it_removed_the_old_packs_is_finished_by_the_next() {
    let course = Course::new();
    course.pull().unwrap();
    course.commit_many();
    course.pull().unwrap();
    course.origin.git(&["rm", "-r", "data"]);
    course.origin.commit(&[("README.md", "# Less\n")]);
    course.pull().unwrap();
    let old_packs = files_below(&course.clone.join("objects/pack"));
    compact(&course.clone, 1, &[]).unwrap();
    // The seal holds the packs' times.
    let files =
        || files_below(&course.clone).into_iter().filter(|(path, _)| !path.ends_with("seal")).collect::<Vec<_>>();
    let finished = files();
    for (path, bytes) in old_packs.into_iter().filter(|(path, _)| !path.exists()) {
        std::fs::write(path, bytes).unwrap();
    }

    compact(&course.clone, 1, &[]).unwrap();

    assert_eq!(files(), finished);
}
