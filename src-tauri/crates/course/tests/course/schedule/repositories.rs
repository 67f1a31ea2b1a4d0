//! Assignments that only a work repository tells of.

use lectern_course::progress::{Work, WorkRepo};
use lectern_course::schedule::Schedule;
use lectern_course::terms::Role;
use lectern_types::RepoId;

use super::indexed;

#[test]
fn a_repository_for_work_that_no_document_describes_is_that_assignment() {
    let handout = [("lab1/README.md", "# Lab 1\n")];
    for (documents, label, from_classroom, file, expected) in [
        (&[][..], "pm2324-assignment-06-ada98", true, "src/Car.java", &["Assignment 6"][..]),
        (&[], "Lab 3", false, "main.go", &["Lab 3"]),
        (&[], "malloc-ada", true, "mm.c", &["malloc-ada"]),
        (&[], "dotfiles", false, "vimrc", &[]),
        (&[], "p2p-chat", false, "main.go", &[]),
        (&handout, "lab2-ada", true, "main.go", &["Lab 1", "Lab 2"]),
        (&handout, "assignment-1-ada", true, "main.go", &["Lab 1"]),
        (&handout, "labs-ada", true, "main.go", &["Lab 1"]),
        (&handout, "labs-42", true, "lab1/main.go", &["Lab 1"]),
    ] {
        let work = Work { uncommitted: vec![file.to_owned()], from_classroom, ..Work::default() };
        let repo = WorkRepo { id: RepoId::random(), alias: "work", label, role: Role::StudentWork, work: &work };
        let schedule = Schedule::default().next(&indexed(documents), &[repo], jiff::civil::date(2027, 1, 11), |_| true);
        assert_eq!(schedule.assignments.iter().map(|it| &*it.title).collect::<Vec<_>>(), expected, "{label}");
        if documents.is_empty() {
            assert_eq!(schedule.assignment_of_file(file, label).map(|it| &*it.title), expected.last().copied());
        }
    }
}
