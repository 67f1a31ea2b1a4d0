//! A course's term, played as commits to real repositories under a set clock.

mod background;
mod chatting;
mod chores;
mod exporting;
mod feed_entries;
mod feed_failures;
mod feeds;
mod filtering;
mod formats;
mod gaps;
mod marks;
mod news;
mod progress;
mod proposals;
mod relevance;
mod reminders;
mod sharing;
mod syllabus;
mod syncing;
mod ticks;
mod vanishing;

use std::sync::atomic::Ordering;

use jiff::Timestamp;
use lectern_app::{Course, CourseEdit, CourseRole, DeadlineEdit, Membership, Nudge, NudgeKind, Watch, WorkState};
use lectern_test_servers::Origin;
use lectern_types::{CourseId, RepoId};

use crate::Desk;

const SYLLABUS: &str =
    "# Syllabus\n\nCredits: 10\n\n## Grading\n\nThe written exam counts 60% and the labs count 40%.\n";
const PLAN: &str = "# Plan\n\n| Lab | Deadline |\n|---|---|\n| Lab 1 | 2027-01-22 |\n| Lab 2 | 2027-02-05 |\n";
pub const STUDENT: &str = "Student <student@example.org>";

fn lab(number: u32, title: &str, due: &str) -> String {
    format!(
        "# Lab {number}: {title}\n\nDeadline: {due}\n\n## Submission\n\nPush your code and a report to your repository.\n"
    )
}

fn edit(title: &str, date: &str, time: Option<&str>) -> DeadlineEdit {
    DeadlineEdit { title: title.to_owned(), date: date.to_owned(), time: time.map(Into::into) }
}

/// DS300, in Oslo, with its information and two labs. It has been synced once, on Monday 11 January 2027.
pub struct Term {
    pub desk: Desk,
    pub id: CourseId,
    pub info: Origin,
    pub labs: Origin,
}

impl Term {
    pub fn begin() -> Self {
        let desk = Desk::new();
        let (info, labs) = (desk.git.repo("ds300/info"), desk.git.repo("ds300/labs"));
        info.commit(&[("syllabus.md", SYLLABUS), ("plan.md", PLAN)]);
        labs.commit(&[
            ("README.md", "# Labs\n\nOne folder for each.\n".to_owned()),
            ("lab1/README.md", lab(1, "Clocks", "2027-01-22 23:59")),
            ("lab1/clock.go", "package clock // to do\n".to_owned()),
            ("lab2/README.md", lab(2, "Raft", "2027-02-05 23:59")),
            ("lab2/raft.go", "package raft // to do\n".to_owned()),
        ]);
        let mut term = Self { desk, id: CourseId::random(), info, labs };
        term.at("2027-01-11T09:00:00Z");
        term.join(&term.desk.git.url("ds300/info"), CourseRole::CourseInfo);
        term.join(&term.desk.git.url("ds300/labs"), CourseRole::Assignments);
        term.id = term.desk.app.courses.id_of("ds 300").unwrap();
        term.desk.app.courses.edit_course(term.id, vec![CourseEdit::TimeZone("Europe/Oslo".to_owned())]).unwrap();
        assert_eq!(term.sync(), []);
        term
    }

    pub fn join(&self, url: &str, role: CourseRole) -> RepoId {
        let watch = Watch::default();
        let repo = self.desk.app.repos.add_pulled_repo(url, None, None, watch).unwrap().id;
        self.desk.tie(repo, Membership { code: "DS300".to_owned(), role, label: None }).unwrap();
        repo
    }

    /// The student's repository, which begins as a clone of the labs.
    pub fn fork(&self) -> Origin {
        let work = self.desk.git.repo("student/work");
        self.merge_labs(&work);
        self.join(&self.desk.git.url("student/work"), CourseRole::StudentWork);
        work
    }

    pub fn merge_labs(&self, work: &Origin) {
        let me = ["-c", "user.name=Student", "-c", "user.email=student@example.org"];
        work.git(
            &[&me[..], &["pull", "--quiet", "--no-rebase", "--no-edit", self.labs.path().to_str().unwrap()]].concat(),
        );
    }

    pub fn at(&self, time: &str) {
        self.desk.clock.store(time.parse::<Timestamp>().unwrap().as_second(), Ordering::SeqCst);
    }

    /// Commits now, on the app's clock.
    pub fn commit_as(&self, author: &str, repo: &Origin, files: &[(&str, &str)]) {
        repo.commit(files);
        let date = format!("--date={} +0000", self.desk.clock.load(Ordering::SeqCst));
        repo.git(&["commit", "--quiet", "--amend", "--no-edit", &format!("--author={author}"), &date]);
    }

    pub fn nudges(&self) -> Vec<Nudge> {
        self.files_read_by_sync();
        let mut printed = Vec::new();
        let print = |nudges: &[Nudge]| {
            printed = nudges.to_vec();
            Ok(true)
        };
        self.desk.app.courses.report_nudges(print).unwrap();
        printed
    }

    pub fn files_read_by_sync(&self) -> usize {
        let app = &self.desk.app;
        app.tracking.sync_courses(Watch::default(), |_| false).unwrap()
    }

    /// What a sync raises. A second one must raise nothing.
    pub fn sync(&self) -> Vec<(NudgeKind, String)> {
        let raised = self.nudges().into_iter().map(|nudge| (nudge.kind, nudge.text)).collect();
        assert!(self.nudges().is_empty());
        raised
    }

    pub fn course(&self) -> Course {
        self.desk.app.courses.course_by_id(self.id).unwrap()
    }

    pub fn states(&self) -> Vec<WorkState> {
        self.course().progress.iter().map(|assignment| assignment.state).collect()
    }
}

fn one(kind: NudgeKind, text: &str) -> Vec<(NudgeKind, String)> {
    vec![(kind, text.to_owned())]
}
