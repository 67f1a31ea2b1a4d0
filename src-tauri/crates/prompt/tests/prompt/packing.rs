//! A repository that does not fit, packed for its question.

use lectern_types::{FileStatus, LineRange, ManifestFile, NoticeKind, Origin, PageStart, mask};

use crate::{Asked, asked, build, build_for, named_lines, request};

fn numbered(name: &str, lines: usize) -> String {
    (1..=lines).map(|line| format!("{name} line {line} of the text\n")).collect()
}

fn range(first: usize, last: usize) -> LineRange {
    LineRange { first, last }
}

/// A README, a middling and a huge source file, and two hundred small ones.
fn repository() -> Vec<Asked> {
    let named =
        [("README.md", 5), ("src/best.rs", 80), ("src/huge.rs", 3000)].map(|(path, lines)| (path.to_owned(), lines));
    let small = (0..200).map(|at| (format!("src/small/{at}.rs"), 10));
    named
        .into_iter()
        .chain(small)
        .map(|(path, lines)| asked(&path, numbered(&path, lines), Origin::Repository))
        .collect()
}

#[test]
fn the_best_file_goes_whole_then_passages_then_a_list_of_the_rest() {
    let matches = [(1, range(40, 50)), (2, range(2000, 2020)), (2, range(100, 110)), (2, range(2022, 2030))];
    let prompt = build_for(&repository(), request("Why?", Some(8000)), &matches).unwrap();
    let [readme, best, huge, ..] = &prompt.manifest.files[..] else { panic!("too few files") };
    assert_eq!((readme.status, readme.chosen.as_deref()), (FileStatus::Whole, Some("The README gives the overview")));
    assert_eq!((best.status, best.chosen.as_deref()), (FileStatus::Whole, Some("It matches")));
    assert_eq!(
        (&huge.lines[huge.lines.len() - 2..], huge.chosen.as_deref()),
        (&[range(100, 110), range(2000, 2030)][..], Some("It matches"))
    );
    assert!(prompt.manifest.files.iter().all(|file| file.chosen.is_some() == (file.status != FileStatus::Omitted)));
    let text = &prompt.messages[0].text;
    assert!(text.contains("[Continues at line 2000.]\nsrc/huge.rs line 2000 ") && text.contains("\nlabs/src/small/ ("));
    assert!(prompt.manifest.notices[0].text.contains("The question chose what went in"));
}

#[test]
fn what_fits_is_neither_ranked_nor_explained() {
    let files = repository();
    let request = lectern_prompt::Request { candidates: &crate::candidates(&files), ..request("Why?", Some(200_000)) };
    let prompt = lectern_prompt::build(&request, &|at| Ok(files[at].text.clone()), &|| panic!("ranked")).unwrap();
    assert!(prompt.manifest.files.iter().all(|file| file.status == FileStatus::Whole && file.chosen.is_none()));
}

#[test]
fn a_named_file_goes_before_the_best_match() {
    let mut files = repository();
    files.push(asked("mine.rs", numbered("mine", 300), Origin::Named));
    let prompt = build_for(&files, request("Why?", Some(3000)), &[(2, range(1, 200))]).unwrap();
    assert_eq!(prompt.manifest.files.last().unwrap().status, FileStatus::Whole);
}

#[test]
fn the_manifest_counts_the_masks_that_were_sent() {
    let text = format!("a = {0}\nb = 1\nc = {0}\n", mask("GitHub token"));
    let part = Asked { claims: vec![named_lines(2, 2)], ..asked("part.py", &text, Origin::Named) };
    let manifest = build(&[asked("all.py", &text, Origin::Named), part], request("", None)).unwrap().manifest;
    assert_eq!(manifest.files.iter().map(|file| file.masked).collect::<Vec<_>>(), [2, 0]);
    let notice = &manifest.notices[0];
    assert_eq!((notice.kind, notice.text.as_str()), (NoticeKind::Masked, "Masked 2 secrets in labs/all.py."));
}

#[test]
fn part_of_a_document_is_told_by_its_pages() {
    let listed = |first, last| -> ManifestFile {
        let text = "[Page 1]\none\n[Page 2]\ntwo\nmore\n[Page 3]\nthree\n";
        let file = Asked { claims: vec![named_lines(first, last)], ..asked("a.pdf", text, Origin::Named) };
        build(&[file], request("", None)).unwrap().manifest.files.remove(0)
    };
    assert_eq!(listed(3, 5).reason.unwrap(), "As asked: page 2 of 3");
    assert_eq!(listed(5, 7).reason.unwrap(), "As asked: from pages 2-3 of 3");
    assert_eq!(listed(5, 7).pages, [PageStart { page: 2, line: 3 }, PageStart { page: 3, line: 6 }]);
}
