use std::fs;

use lectern_app::NudgeKind::DeadlineNear;
use lectern_app::WorkState::{Done, InProgress, NotStarted};
use lectern_app::{CourseEdit, CourseRole, Membership};
use lectern_test_servers::Origin;

use super::{STUDENT, Term, lab, one};

const PARTNER: &str = "Partner <partner@example.org>";

#[test]
fn starter_code_is_no_work_however_it_arrives() {
    let term = Term::begin();
    let work = term.desk.git.repo("student/work");
    term.commit_as(STUDENT, &work, &[("lab1/clock.go", "package clock // to do\n")]);
    term.commit_as(STUDENT, &work, &[("lab2/raft.go", "package raft // to do\r\n"), ("lab2/.DS_Store", "x")]);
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

    term.at("2027-03-01T10:00:00Z");
    assert_eq!(term.states(), [InProgress, InProgress]);

    term.desk
        .app
        .courses
        .edit_course(term.id, vec![CourseEdit::Authors(Some(vec!["Student@example.org".to_owned()]))])
        .unwrap();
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
    term.desk.app.courses.tick_assignment(term.id, "lab-1".to_owned(), Some(false)).unwrap();
    term.desk.app.courses.tick_assignment(term.id, "lab-2".to_owned(), Some(true)).unwrap();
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
    fs::write(clone.path().join("lab2/mine.go"), "package mine\n").unwrap();
    let diffs = term.desk.app.chats.prompt("@git:clone:lab2/#diff", None).unwrap().text;
    assert!(diffs.contains("-package raft // to do\n+not committed\n"), "{diffs}");
    assert!(diffs.contains("--- nothing: the file is new\n"), "{diffs}");
    term.desk.app.courses.untrack_repo(term.id, repo).unwrap();

    let loose = folder.path().join("loose");
    fs::create_dir(&loose).unwrap();
    fs::write(loose.join("main.go"), "all in one file").unwrap();
    let repo = term.join(loose.to_str().unwrap(), CourseRole::StudentWork);
    let label = Some("Lab 1".to_owned());
    term.desk.tie(repo, Membership { code: "DS300".to_owned(), role: CourseRole::StudentWork, label }).unwrap();
    term.at("2027-01-21T10:00:00Z");
    let near = one(DeadlineNear, "Lab 1: Clocks is due tomorrow (Fri 22 Jan 2027 23:59).");
    assert_eq!((term.sync(), term.states()), (near, vec![InProgress, NotStarted]));
}

#[test]
fn a_student_who_mends_a_typo_for_the_staff_is_still_a_student_and_deleting_is_activity() {
    let term = Term::begin();
    term.commit_as(STUDENT, &term.labs, &[("README.md", "# Labs\n\nOne folder each.\n")]);
    let work = term.fork();
    term.commit_as(STUDENT, &work, &[("lab1/clock.go", "my own")]);
    term.at("2027-02-03T10:00:00Z");
    work.git(&["rm", "--quiet", "lab2/raft.go"]);
    term.commit_as(STUDENT, &work, &[]);
    term.sync();
    assert_eq!(term.course().summary, "1/2 finished · active today");
}

#[test]
fn handouts_that_only_work_repositories_have_count_and_the_students_own_notes_do_not() {
    let term = Term::begin();
    for (name, title) in [("malloc", "Assignment: Memory allocator"), ("shell", "Assignment: A shell")] {
        let classroom = term.desk.git.repo(&format!("classroom/{name}-student"));
        classroom.commit(&[("README.md", format!("# {title}\n\nDeadline: 2027-03-05\n"))]);
        if name == "shell" {
            let notes = lab(5, "my own plan", "2027-01-15");
            term.commit_as(
                STUDENT,
                &classroom,
                &[("main.c", "int main;"), ("lab5.md", &notes), ("todo.md", "Lab 2 is due 2027-01-30.")],
            );
        }
        term.join(&term.desk.git.url(&format!("classroom/{name}-student")), CourseRole::StudentWork);
    }
    term.sync();
    let course = term.course();
    let begun: Vec<_> =
        course.progress.iter().filter(|it| it.state == InProgress).map(|it| it.title.as_str()).collect();
    assert_eq!((course.progress.len(), begun), (4, vec!["Assignment: A shell"]));
    assert!(course.deadlines.len() == 4 && course.deadlines.iter().all(|deadline| !deadline.disputed));
}

#[test]
fn in_a_course_of_one_repository_handing_out_work_is_not_doing_it() {
    let term = Term::begin();
    let app = &term.desk.app;
    app.courses.untrack_repo(term.id, app.repos.global_repo("info").unwrap().id).unwrap();
    let membership = Membership { code: "DS300".to_owned(), role: CourseRole::StudentWork, label: None };
    term.desk.tie(app.repos.global_repo("labs").unwrap().id, membership).unwrap();
    term.commit_as(STUDENT, &term.labs, &[("lab1/clock.go", "my own")]);
    term.commit_as(
        "Staff <staff@example.org>",
        &term.labs,
        &[("lab3/README.md", &lab(3, "Paxos", "2027-02-19")), ("lab3/paxos.go", "starter")],
    );
    term.sync();
    assert_eq!(term.states(), [InProgress, NotStarted, NotStarted]);
}

#[test]
fn work_in_a_first_commit_counts_unless_that_brings_a_handout_of_its_own() {
    let term = Term::begin();
    let [work, template] = ["student/work", "student/shell"].map(|name| term.desk.git.repo(name));
    let lab2 = [("lab2/raft.go", "package raft // to do\n"), ("lab2/README.md", &lab(2, "Raft", "2027-02-01"))];
    term.commit_as(STUDENT, &work, &[&lab2[..], &[("lab1/clock.go", "my own")]].concat());
    term.commit_as(STUDENT, &template, &[("README.md", &lab(3, "A shell", "2027-03-05")), ("main.c", "// to do")]);
    for name in ["student/work", "student/shell"] {
        term.join(&term.desk.git.url(name), CourseRole::StudentWork);
    }
    term.sync();
    assert_eq!(term.states(), [InProgress, NotStarted, NotStarted]);
}

#[test]
fn a_classroom_repository_without_a_handout_is_its_assignment() {
    let term = Term::begin();
    let work = term.desk.git.repo("pm/pm2627-assignment-06-ada98");
    term.commit_as("github-classroom[bot] <bot@example.org>", &work, &[("README.md", "# PM2627_HA6\n")]);
    term.commit_as(STUDENT, &work, &[("src/Car.java", "class Car {}")]);
    term.join(&term.desk.git.url("pm/pm2627-assignment-06-ada98"), CourseRole::StudentWork);
    term.sync();
    assert_eq!(term.course().summary, "0/3 finished · working on Assignment 6 · active today");
}
