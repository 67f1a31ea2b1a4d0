use std::fs;

use lectern_app::WorkState::{Done, InProgress, NotStarted};
use lectern_app::{CourseEdit, CourseRole, Membership};
use lectern_test_servers::Origin;

use super::{STUDENT, Term};

const PARTNER: &str = "Partner <partner@example.org>";

#[test]
fn starter_code_is_no_work_however_it_arrives() {
    let term = Term::begin();
    let work = term.desk.git.repo("student/work");
    term.commit_as(STUDENT, &work, &[("lab1/clock.go", "package clock // from a template\n")]);
    term.commit_as(STUDENT, &work, &[("lab2/raft.go", "package raft // to do\n"), ("lab2/.DS_Store", "x")]);
    term.labs.commit(&[("lab2/raft.go", "package raft // a newer starter\n")]);
    work.commit(&[("lab1/feedback.txt", "By the staff, in this repository alone.")]);
    term.commit_as("classroom[bot] <bot@example.org>", &work, &[("lab2/grade.txt", "0")]);
    term.join(&term.desk.git.url("student/work"), CourseRole::StudentWork);
    term.sync();
    assert_eq!(term.states(), [NotStarted, NotStarted]);
    assert!(term.course().activity.unwrap().commits.is_empty());

    for (day, file) in [(12, "lab1/clock.go"), (13, "lab2/raft.go"), (14, "notes.txt")] {
        term.at(&format!("2027-01-{day}T10:00:00Z"));
        term.commit_as(STUDENT, &work, &[(file, "my own")]);
    }
    term.sync();
    let course = term.course();
    assert_eq!(course.summary, "0/2 finished · working on Raft · active today");
    let last_two: Vec<_> = course.activity.unwrap().commits.into_iter().map(|commit| commit.files).collect();
    assert_eq!(last_two, [["notes.txt"], ["lab2/raft.go"]]);

    term.at("2027-01-12T12:00:00Z");
    assert_eq!(term.states(), [InProgress, NotStarted]);
}

#[test]
fn in_a_group_the_student_says_which_authors_are_theirs() {
    let term = Term::begin();
    let group = term.desk.git.repo("group7/work");
    term.merge_labs(&group);
    term.commit_as(PARTNER, &group, &[("lab1/clock.go", "the partner's")]);
    term.commit_as(STUDENT, &group, &[("lab2/raft.go", "the student's")]);
    term.join(&term.desk.git.url("group7/work"), CourseRole::GroupWork);
    term.sync();
    assert_eq!((term.states(), term.course().activity.unwrap().confirmed), (vec![InProgress, InProgress], false));

    term.desk.app.edit_course(term.id, CourseEdit::Authors(Some(vec!["Student@example.org".to_owned()]))).unwrap();
    term.at("2027-03-01T10:00:00Z");
    assert_eq!(term.states(), [NotStarted, Done]);
    let authors = term.course().activity.unwrap().authors;
    assert_eq!(
        authors.iter().map(|it| (it.name.as_str(), it.mine)).collect::<Vec<_>>(),
        [("Partner", false), ("Student", true)]
    );
}

#[test]
fn a_tick_goes_before_the_estimate() {
    let term = Term::begin();
    let work = term.fork();
    term.commit_as(STUDENT, &work, &[("lab1/clock.go", "half done")]);
    term.desk.app.tick_assignment(term.id, "lab-1".to_owned(), Some(false)).unwrap();
    term.desk.app.tick_assignment(term.id, "lab-2".to_owned(), Some(true)).unwrap();
    term.at("2027-02-04T10:00:00Z");
    assert_eq!(term.sync(), []);
    assert_eq!((term.states(), term.course().progress[1].estimated), (vec![InProgress, Done], false));
}

#[test]
fn a_local_folder_counts_with_what_is_not_committed_and_even_without_git() {
    let (term, folder) = (Term::begin(), tempfile::tempdir().unwrap());
    let clone = Origin::at(folder.path().join("clone"));
    term.merge_labs(&clone);
    fs::write(clone.path().join("lab2/raft.go"), "not committed").unwrap();
    let repo = term.join(clone.path().to_str().unwrap(), CourseRole::StudentWork);
    term.sync();
    assert_eq!(
        (term.states(), term.course().summary.as_str()),
        (vec![NotStarted, InProgress], "0/2 finished · working on Raft")
    );
    assert_eq!(term.desk.app.starter_text(repo, "lab2/raft.go").unwrap().unwrap(), "package raft // to do\n");
    assert_eq!(term.desk.app.starter_text(repo, "lab2/mine.go").unwrap(), None);
    term.desk.app.untrack_repo(term.id, repo).unwrap();

    let loose = folder.path().join("loose");
    fs::create_dir(&loose).unwrap();
    fs::write(loose.join("main.go"), "all in one file").unwrap();
    let repo = term.join(loose.to_str().unwrap(), CourseRole::StudentWork);
    let label = Some("Lab 1".to_owned());
    term.desk.app.tie(repo, Membership { code: "DS300".to_owned(), role: CourseRole::StudentWork, label }).unwrap();
    term.at("2027-01-21T10:00:00Z");
    assert_eq!((term.sync(), term.states()), (vec![], vec![InProgress, NotStarted]));
}
