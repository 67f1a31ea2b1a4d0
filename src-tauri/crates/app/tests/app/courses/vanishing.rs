//! No deadline goes without a word.

use std::fs::{self, File};
use std::time::UNIX_EPOCH;

use jiff::Timestamp;
use lectern_app::NudgeKind::{DeadlineChanged, NewAssignment};
use lectern_app::{CourseEdit, CourseRole, RepoEdit, WorkState};
use lectern_types::Code;
use tempfile::TempDir;

use super::{Term, lab, one};

fn titles(term: &Term) -> Vec<String> {
    term.course().deadlines.into_iter().map(|it| it.title).skip(2).collect()
}

/// The term, with a third lab in a folder outside git.
fn with_folder() -> (Term, TempDir) {
    let (term, folder) = (Term::begin(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("lab3.md"), lab(3, "Paxos", "2027-02-19")).unwrap();
    term.join(folder.path().to_str().unwrap(), CourseRole::Assignments);
    assert_eq!((term.sync(), titles(&term)), (vec![], vec!["Lab 3: Paxos".to_owned()]));
    (term, folder)
}

#[test]
fn a_page_is_read_however_large_the_pictures_in_it() {
    let (term, folder) = with_folder();
    for (bytes, due) in [(300_000, "2027-02-20"), (1_500_000, "2027-02-21")] {
        let picture = format!("![](data:image/png;base64,{})\n\n", "iVBO+w0K".repeat(bytes / 8));
        let page = lab(3, "Paxos", due).replace("Deadline", &format!("{picture}Deadline"));
        fs::create_dir_all(folder.path().join("node_modules")).unwrap();
        fs::write(folder.path().join("node_modules/lab3.md"), &page).unwrap();
        fs::write(folder.path().join("lab3.md"), page).unwrap();
        assert_eq!(term.sync()[0].0, DeadlineChanged);
        let (read, mut course) = (term.course().deadlines.remove(2), term.course());
        assert_eq!((&*read.date, read.sources[0].line, read.sources.len()), (due, 5, 1));
        assert_eq!(course.repos.remove(2).unread, None);
    }
}

#[test]
fn a_page_that_cannot_be_read_keeps_its_deadline_and_is_named_until_it_can() {
    let (term, folder) = with_folder();
    let (path, problem) = (folder.path().join("lab3.md"), || term.course().repos.remove(2).unread);
    for (bytes, why) in [(vec![0, 159, 1, 2, 0, 0, 7], "a binary file"), (b"some words\n".repeat(100_000), "too large")]
    {
        fs::write(&path, bytes).unwrap();
        assert_eq!((term.sync(), titles(&term)), (vec![], vec!["Lab 3: Paxos".to_owned()]));
        assert!(problem().unwrap().message.contains(&format!("lab3.md is {why}")), "{:?}", problem());
    }
    fs::write(&path, lab(3, "Paxos", "2027-02-26")).unwrap();
    assert_eq!(term.sync(), one(DeadlineChanged, "Lab 3: Paxos: Fri 19 Feb 2027 → Fri 26 Feb 2027."));
    assert_eq!(problem(), None);

    fs::write(folder.path().join("new.md"), [0, 159, 1, 2, 0, 0, 7]).unwrap();
    term.sync();
    assert!(problem().unwrap().message.contains("new.md"));
    term.desk.app.courses.edit_course(term.id, vec![CourseEdit::DeadlineHints("!new.md".to_owned())]).unwrap();
    assert_eq!(problem(), None);
}

#[test]
fn an_emptied_folder_keeps_its_deadlines_and_says_so() {
    let (term, folder) = with_folder();
    fs::rename(folder.path().join("lab3.md"), folder.path().join(".DS_Store")).unwrap();
    assert_eq!((term.sync(), titles(&term)), (vec![], vec!["Lab 3: Paxos".to_owned()]));
    assert_eq!(term.course().repos.remove(2).error.unwrap().code, Code::EmptyRepo);

    fs::rename(folder.path().join(".DS_Store"), folder.path().join("lab3.md")).unwrap();
    assert_eq!((term.sync(), term.course().repos.remove(2).error), (vec![], None));
}

#[test]
fn a_coming_deadline_that_goes_with_its_page_is_announced_and_so_is_its_return() {
    let term = Term::begin();
    term.labs.commit(&[("lab3.md", lab(3, "Paxos", "2027-02-19"))]);
    term.sync();
    for removal in [&["rm", "--quiet", "lab3.md"][..], &["mv", "lab3.md", "lab3_old.md"]] {
        term.labs.git(removal);
        term.labs.commit(&[("logo.svg", removal[0])]);
        let [nudge] = &term.nudges()[..] else { panic!("one nudge for {removal:?}") };
        assert_eq!(nudge.text, "Lab 3: Paxos: Fri 19 Feb 2027 → withdrawn. lab3.md is gone.");
        assert!(nudge.place.is_none() && titles(&term).is_empty());
        term.labs.commit(&[("lab3.md", lab(3, "Paxos", "2027-02-19"))]);
        assert_eq!(term.sync(), one(DeadlineChanged, "Lab 3: Paxos: no date → Fri 19 Feb 2027."));
    }
}

#[test]
fn other_work_that_is_force_pushed_over_a_lab_withdraws_it_and_is_not_done() {
    let term = Term::begin();
    term.labs.commit(&[("lab3.md", lab(3, "Paxos", "2027-02-19") + "\nAgree on one value among five servers.\n")]);
    term.sync();
    term.desk.app.courses.tick_assignment(term.id, "lab-3".to_owned(), Some(true)).unwrap();
    let other = lab(3, "Regression", "2027-02-19") + "\nFit a line to the housing data.\n";
    fs::write(term.labs.path().join("lab3.md"), other).unwrap();
    term.labs.git(&["commit", "--quiet", "--all", "--amend", "--no-edit"]);

    let out = one(NewAssignment, "Lab 3: Regression is out, due Fri 19 Feb 2027.");
    let gone = one(DeadlineChanged, "Lab 3: Paxos: Fri 19 Feb 2027 → withdrawn. lab3.md no longer has this work.");
    assert_eq!((term.sync(), term.states()), ([out, gone].concat(), vec![WorkState::NotStarted; 3]));
}

#[test]
fn outside_git_a_missing_year_is_taken_from_when_the_pages_were_written() {
    let (term, folder) = (Term::begin(), tempfile::tempdir().unwrap());
    let path = folder.path().join("lab3.md");
    fs::write(&path, lab(3, "Paxos", "February 19")).unwrap();
    for (written, due) in [("2024-01-15", "2024-02-19"), ("1980-01-01", "2027-02-19")] {
        let written: Timestamp = format!("{written}T12:00:00Z").parse().unwrap();
        let written = UNIX_EPOCH + written.as_duration().unsigned_abs();
        File::options().write(true).open(&path).unwrap().set_modified(written).unwrap();
        let (scan, _) = term.desk.app.courses.scan_course(folder.path().to_str().unwrap()).unwrap();
        assert_eq!((scan.dates.deadlines[0].date.to_string(), scan.dates.deadlines[0].inferred), (due.into(), true));
    }
}

#[test]
fn a_course_that_was_added_by_a_folder_is_that_folder_and_no_other_rule_hides_a_deadline() {
    let term = Term::begin();
    let all = term.desk.git.repo("school/all");
    all.commit(&[("ds/lab3.md", lab(3, "Paxos", "2027-02-19")), ("ml/lab4.md", lab(4, "Regression", "2027-02-20"))]);
    let (url, branch) = (term.desk.git.url("school/all"), all.git(&["branch", "--show-current"]));
    let page = format!("{}/tree/{}/ds", url.trim_end_matches(".git"), branch.trim());
    let repo = term.join(&page, CourseRole::Assignments);
    assert_eq!((term.sync(), titles(&term)), (vec![], vec!["Lab 3: Paxos".to_owned()]));

    all.git(&["mv", "ds", "moved"]);
    all.commit(&[("logo.svg", "<svg/>")]);
    assert_eq!((term.sync(), titles(&term)), (vec![], vec!["Lab 3: Paxos".to_owned()]));
    assert_eq!(term.course().repos.remove(2).error.unwrap().code, Code::EmptyRepo);

    term.desk.app.repos.edit_repo(repo, RepoEdit::Rules("*.go\n".to_owned())).unwrap();
    assert_eq!((term.sync(), titles(&term).len()), (vec![], 2));
}

#[test]
fn a_page_that_is_marked_as_generated_or_vendored_keeps_its_deadline() {
    let (term, folder) = with_folder();
    fs::create_dir(folder.path().join("site")).unwrap();
    fs::rename(folder.path().join("lab3.md"), folder.path().join("site/lab3.md")).unwrap();
    for mark in ["site/** linguist-generated", "lab3.md linguist-vendored"] {
        fs::write(folder.path().join(".gitattributes"), mark).unwrap();
        assert_eq!((term.sync(), titles(&term)), (vec![], vec!["Lab 3: Paxos".to_owned()]));
    }
}

#[test]
fn a_folder_that_cannot_be_entered_keeps_its_deadlines_and_is_named_even_if_it_was_never_read() {
    let (term, folder) = with_folder();
    fs::create_dir(folder.path().join("week3")).unwrap();
    fs::rename(folder.path().join("lab3.md"), folder.path().join("week3/lab3.md")).unwrap();
    term.sync();
    // Permissions would not stop a test that runs as root.
    fs::write(folder.path().join(".gitignore"), "#".repeat(1_000_001)).unwrap();
    assert_eq!((term.sync(), titles(&term)), (vec![], vec!["Lab 3: Paxos".to_owned()]));
    assert!(term.course().repos.remove(2).unread.unwrap().message.contains("week3/lab3.md is perhaps ignored"));
    let (_, problem) = term.desk.app.courses.scan_course(folder.path().to_str().unwrap()).unwrap();
    assert!(problem.unwrap().message.contains("week3 is perhaps ignored"));
}
