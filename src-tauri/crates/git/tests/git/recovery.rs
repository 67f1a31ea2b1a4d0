use std::fs;
use std::path::{Path, PathBuf};

use lectern_types::Code;

use crate::fixture::{Course, files_below, noise};

const GARBLE: &[u8] = b"[\0\xff garbled";

/// After the harm, a pull must give a whole clone, both when the remote has moved on and when it has not.
#[track_caller]
fn check_mended(harm: impl Fn(&Path)) {
    let course = Course::new();
    let mut commit = course.commit_many();
    course.pull().unwrap();
    for remote_moves in [true, false] {
        harm(&course.clone);
        if remote_moves {
            commit = course.origin.commit(&[("README.md", "# Second\n")]);
        }
        assert_eq!(course.pull().unwrap().commit, commit);
        assert_eq!(course.read(&commit, "data/7.txt").unwrap(), noise(7));
        course.git_in_clone(&["fsck", "--full"]);
    }
}

fn pack(clone: &Path) -> (PathBuf, Vec<u8>) {
    files_below(clone).into_iter().find(|(path, _)| path.extension().is_some_and(|end| end == "pack")).unwrap()
}

/// Packs are read-only.
fn replace(path: &Path, bytes: &[u8]) {
    fs::remove_file(path).unwrap();
    fs::write(path, bytes).unwrap();
}

#[test]
fn stale_lock_files_are_in_nobodys_way() {
    check_mended(|clone| {
        for name in ["HEAD.lock", "shallow.lock", "config.lock", "packed-refs.lock"] {
            fs::write(clone.join(name), "").unwrap();
        }
    });
}

#[test]
fn a_garbled_file_is_mended() {
    for name in ["HEAD", "config"] {
        check_mended(|clone| fs::write(clone.join(name), GARBLE).unwrap());
    }
}

#[test]
fn a_garbled_list_of_shallow_commits_is_written_anew() {
    let course = Course::new();
    course.pull().unwrap();
    fs::write(course.clone.join("shallow"), GARBLE).unwrap();
    let commit = course.commit_many();

    course.pull().unwrap();

    assert_eq!(course.git_in_clone(&["rev-list", "HEAD"]), commit);
}

#[test]
fn a_missing_part_is_mended() {
    check_mended(|clone| fs::remove_file(clone.join("HEAD")).unwrap());
    check_mended(|clone| fs::remove_dir_all(clone.join("objects/pack")).unwrap());
}

#[test]
fn a_truncated_pack_is_mended() {
    check_mended(|clone| {
        let (path, bytes) = pack(clone);
        replace(&path, &bytes[..bytes.len() / 2]);
    });
}

#[test]
fn a_corrupt_file_that_a_reader_met_is_mended_by_the_next_pull() {
    let course = Course::new();
    let commit = course.commit_many();
    course.pull().unwrap();
    let (path, mut bytes) = pack(&course.clone);
    let middle = bytes.len() / 2;
    bytes[middle] ^= 0xff;
    replace(&path, &bytes);
    let read_all = || (0..40).try_for_each(|n| course.read(&commit, &format!("data/{n}.txt")).map(drop));

    let error = read_all().unwrap_err();
    assert_eq!((error.code, error.hint.as_str()), (Code::Storage, "Pull the repository again."));

    course.pull().unwrap();
    assert_eq!(read_all(), Ok(()));
}

/// Changes a pack or its index as a failing disk would: its size and time stay.
fn rot(path: &Path, harm: impl FnOnce(&mut [u8])) {
    let (mut bytes, time) = (fs::read(path).unwrap(), path.metadata().unwrap().modified().unwrap());
    harm(&mut bytes);
    replace(path, &bytes);
    fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

#[test]
fn rot_that_hides_every_object_is_mended_once_a_reader_has_met_it() {
    for extension in ["idx", "pack"] {
        let course = Course::new();
        let commit = course.commit_many();
        course.pull().unwrap();
        rot(&pack(&course.clone).0.with_extension(extension), |bytes| bytes[..12].fill(7));

        assert_eq!(course.read(&commit, "data/7.txt").unwrap_err().hint, "Pull the repository again.");

        course.pull().unwrap();
        assert_eq!(course.read(&commit, "data/7.txt").unwrap(), noise(7));
    }
}

#[test]
fn a_rotten_folder_that_no_reader_meets_is_mended_by_the_pull_that_builds_on_it() {
    let course = Course::new();
    course.commit_many();
    course.pull().unwrap();
    let (path, folder) = (pack(&course.clone).0, course.origin.git(&["rev-parse", "HEAD:data"]));
    let objects = course.git_in_clone(&["verify-pack", "-v", path.to_str().unwrap()]);
    let line = objects.lines().find(|line| line.starts_with(&folder)).unwrap();
    let offset: usize = line.split_whitespace().nth(4).unwrap().parse().unwrap();
    rot(&path, |bytes| bytes[offset + 100] ^= 0xff);
    let commit = course.origin.commit(&[("data/3.txt", "new")]);

    assert_eq!(course.pull().unwrap().commit, commit);

    assert_eq!(course.read(&commit, "data/7.txt").unwrap(), noise(7));
    course.git_in_clone(&["fsck", "--full"]);
}

#[test]
fn the_download_of_a_killed_pull_is_cleared_away() {
    let course = Course::new();
    let leftover = course.clone.join("incoming-1-1");
    fs::create_dir_all(leftover.join("objects/pack")).unwrap();

    course.pull().unwrap();

    assert!(!leftover.exists());
}

#[test]
fn a_pack_that_lost_its_index_to_a_kill_is_cleared_away() {
    let course = Course::new();
    course.pull().unwrap();
    let whole = files_below(&course.clone);
    fs::write(course.clone.join("objects/pack/pack-1.pack"), "PACK").unwrap();

    lectern_git::remove_unfinished(&course.clone);

    assert_eq!(files_below(&course.clone), whole);
}
