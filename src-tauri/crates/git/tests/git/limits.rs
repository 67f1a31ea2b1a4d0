use std::fs;

use lectern_types::{Code, Limits};

use crate::fixture::{Course, files_below, in_own_process};
use crate::objects::{FILE, FOLDER, publish, readme, tree};

const MIB: usize = 1 << 20;

/// Bytes that do not compress, from xorshift.
pub fn random_bytes(seed: u64, length: usize) -> Vec<u8> {
    let step = |&x: &u64| Some(x ^ x << 13).map(|x| x ^ x >> 7).map(|x| x ^ x << 17);
    std::iter::successors(Some(seed * 2 + 0x9e37_79b9), step).flat_map(u64::to_le_bytes).take(length).collect()
}

/// A commit of these files must be refused with these words while the limit is `enough` less one, and then be pulled.
#[track_caller]
fn check(files: &[(&str, Vec<u8>)], limit: fn(&mut Limits) -> &mut u32, enough: u32, words: &str) {
    let mut course = Course::new();
    course.pull().unwrap();
    let before = files_below(&course.clone);
    let commit = course.origin.commit(files);
    *limit(&mut course.limits) = enough - 1;

    let error = course.pull().unwrap_err();

    assert!(error.code == Code::TooLarge && error.message.contains(words), "{error:?}");
    assert!(error.hint.contains("can be raised"));
    assert_eq!(files_below(&course.clone), before);
    *limit(&mut course.limits) = enough;
    course.pull().unwrap();
    assert_eq!(course.objects().entries(&commit).unwrap().len(), files.len() + 1);
}

#[test]
fn the_bytes_received_are_limited() {
    check(&[("a", random_bytes(1, MIB + MIB / 2))], |it| &mut it.received_mib, 2, "limit of 1 MiB");
}

#[test]
fn the_files_are_limited() {
    check(&[("a", vec![]), ("b/c", vec![])], |it| &mut it.files, 3, "limit of 2 files");
}

#[test]
fn the_depth_is_limited_and_can_be_raised_above_the_default() {
    check(&[(&("a/".repeat(130) + "b"), vec![])], |it| &mut it.depth, 130, "limit of 129 levels of folders");
}

#[test]
fn a_stall_names_its_limit() {
    let mut course = Course::new();
    course.server.set_fault(lectern_test_servers::Fault::Silent);
    course.limits.stall_seconds = 1;
    assert!(course.pull().unwrap_err().message.contains("limit of 1 s"));
}

#[test]
fn more_files_than_the_default_can_be_allowed_and_listed() {
    let mut course = Course::new();
    let commit = publish(&course, &level(&course, 201, FOLDER, &level(&course, 1000, FILE, &readme())));
    course.limits.files = 201_000;

    course.pull().unwrap();

    assert_eq!(course.objects().entries(&commit).unwrap().len(), 201_000);
}

/// A tree that names one object many times.
fn level(course: &Course, width: usize, mode: &str, id: &str) -> String {
    let names: Vec<_> = (0..width).map(|n| format!("{n:03}")).collect();
    tree(course, &names.iter().map(|name| (mode, name.as_bytes(), id)).collect::<Vec<_>>())
}

/// Pulls once, and then what `send` has prepared: that must be refused, change nothing and take little memory.
fn check_bomb(test: &str, words: &str, send: impl FnOnce(&Course)) {
    in_own_process(test, |_| {
        let course = Course::new();
        course.pull().unwrap();
        let before = files_below(&course.clone);
        send(&course);

        let error = course.pull().unwrap_err();

        assert!(error.code == Code::TooLarge && error.message.contains(words), "{error:?}");
        assert_eq!(files_below(&course.clone), before);
        if let Some(peak) = peak_memory_mib() {
            println!("peak memory: {peak} MiB");
            assert!(peak < 128);
        }
    });
}

/// Only Linux says.
fn peak_memory_mib() -> Option<usize> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<usize>().ok()? / 1024)
}

#[test]
fn a_billion_files_in_a_small_pack_are_refused() {
    check_bomb("limits::a_billion_files_in_a_small_pack_are_refused", "limit of 200,000 files", |course| {
        let files = level(course, 1000, FILE, &readme());
        publish(course, &level(course, 1000, FOLDER, &level(course, 1000, FOLDER, &files)));
    });
}

#[test]
fn a_billion_empty_folders_are_refused() {
    check_bomb("limits::a_billion_empty_folders_are_refused", "more folders", |course| {
        publish(course, &(0..3).fold(tree(course, &[]), |inner, _| level(course, 1000, FOLDER, &inner)));
    });
}

#[test]
fn gigabytes_of_paths_are_refused() {
    check_bomb("limits::gigabytes_of_paths_are_refused", "longer paths", |course| {
        let files = level(course, 100, FOLDER, &level(course, 1000, FILE, &readme()));
        publish(course, &tree(course, &[(FOLDER, &[b'a'; 60_000], &files)]));
    });
}

#[test]
fn a_huge_file_is_listed_with_the_others_and_never_held_in_memory() {
    in_own_process("limits::a_huge_file_is_listed_with_the_others_and_never_held_in_memory", |_| {
        let course = Course::new();
        fs::File::create(course.origin.path().join("lecture.mp4")).unwrap().set_len(300 * MIB as u64).unwrap();
        // Git then writes the file straight into a pack, and sends it from there as it is.
        course.origin.git(&["config", "core.bigFileThreshold", "1m"]);
        course.origin.git(&["add", "lecture.mp4"]);
        let commit = publish(&course, &course.origin.git(&["write-tree"]));

        course.pull().unwrap();

        let entries = course.objects().entries(&commit).unwrap();
        let listed: Vec<_> = entries.iter().map(|entry| (entry.path.as_str(), entry.size as usize / MIB)).collect();
        assert_eq!(listed, [("README.md", 0), ("lecture.mp4", 300)]);
        assert!(course.objects().read(entries[1].blob).is_err() && course.objects().read(entries[0].blob).is_ok());
        assert!(peak_memory_mib().is_none_or(|peak| peak < 128));
    });
}

#[test]
fn a_delta_that_builds_a_huge_file_is_refused_before_it_is_applied() {
    check_bomb(
        "limits::a_delta_that_builds_a_huge_file_is_refused_before_it_is_applied",
        "limit of 256 MiB",
        |course| {
            course.origin.commit(&[("README.md", "# Second\n")]);
            course.server.replace_pack(delta_bomb());
        },
    );
}

/// A pack with a blob of 32 KiB, and a delta that copies it 16,384 times: 512 MiB.
fn delta_bomb() -> Vec<u8> {
    const BLOB: u8 = 3;
    const REF_DELTA: u8 = 7;
    /// Copies from offset 0, with only the second byte of the length given.
    const COPY_32_KIB: [u8; 2] = [0xa0, 0x80];

    let base = vec![b'a'; 32 << 10];
    let delta = [varint(base.len()), varint(base.len() << 14), COPY_32_KIB.repeat(1 << 14)].concat();
    let object = |kind: u8, base_id: &[u8], data: &[u8]| {
        let mut object =
            [&[0x80 | kind << 4 | (data.len() & 0xf) as u8], &varint(data.len() >> 4)[..], base_id].concat();
        object.extend(miniz_oxide::deflate::compress_to_vec_zlib(data, 6));
        object
    };
    let objects = [object(BLOB, &[], &base), object(REF_DELTA, &lectern_git::blob_id(&base).0, &delta)];
    let mut pack = [b"PACK\0\0\0\x02\0\0\0\x02".to_vec(), objects.concat()].concat();
    pack.extend_from_slice(ring::digest::digest(&ring::digest::SHA1_FOR_LEGACY_USE_ONLY, &pack).as_ref());
    pack
}

fn varint(number: usize) -> Vec<u8> {
    if number < 0x80 { vec![number as u8] } else { [vec![0x80 | number as u8], varint(number >> 7)].concat() }
}

#[test]
fn a_pack_of_too_many_objects_is_refused_by_its_header() {
    check_bomb("limits::a_pack_of_too_many_objects_is_refused_by_its_header", "limit of 200,000 files", |course| {
        course.origin.commit(&[("README.md", "# Second\n")]);
        course.server.replace_pack([&b"PACK\0\0\0\x02"[..], &1_000_000_u32.to_be_bytes(), &[0; 20]].concat());
    });
}
