use std::fs;

use lectern_app::{NudgeKind, Point, Watch};
use lectern_types::{Code, CourseId, RepoId, Result};
use tempfile::TempDir;

use super::Term;
use crate::Desk;

fn syllabus(due: &str) -> String {
    format!("# CS 101: Data Structures\n\nRoom 214. Prerequisite: MA100.\n\n## Grading\n\nHomework 1 is due {due}.\n")
}

struct Downloads(TempDir);

impl Downloads {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self.0.path().join(name).display().to_string()
    }
}

fn add(desk: &Desk, path: String, code: &str, replaces: Option<RepoId>) -> Result<CourseId> {
    desk.app.tracking.add_syllabus(path, code.to_owned(), None, replaces)
}

fn copies(desk: &Desk) -> usize {
    fs::read_dir(desk.home.path().join("syllabi")).map_or(0, Iterator::count)
}

#[test]
fn the_copy_outlives_its_original_and_a_move_of_the_data_folder_and_shows_no_neighbour() {
    let (mut desk, downloads) = (Desk::new(), Downloads::new());
    downloads.save("diary.md", "# Diary\n\nMy tax return is due 2027-04-30.\n");
    let path = downloads.save("syllabus.md", syllabus("2027-02-05"));
    let id = desk.app.tracking.add_syllabus(path, "CS101".to_owned(), Some("Data".to_owned()), None).unwrap();
    drop(downloads);
    desk.settle();

    let moved = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(desk.home.path()).unwrap().map(std::io::Result::unwrap) {
        fs::rename(entry.path(), moved.path().join(entry.file_name())).unwrap();
    }
    desk.home = moved;
    desk.restart();
    desk.app.tracking.sync_courses(Watch::default(), |_| false).unwrap();
    let course = desk.app.courses.course_by_id(id).unwrap();
    assert_eq!((course.name.as_deref(), course.repos[0].copy_of.as_deref()), (Some("Data"), Some("syllabus.md")));
    assert_eq!((course.deadlines.len(), &*course.deadlines[0].date, &course.repos[0].error), (1, "2027-02-05", &None));

    let chat = desk.app.canvas.add_chat_from(vec![], Point::default()).unwrap();
    assert_eq!(desk.blocks_sent(chat, "@git:cs101-syllabus what is this?"), ["cs101-syllabus/syllabus.md"]);
}

#[test]
fn the_offer_guesses_code_and_name_and_stores_nothing() {
    let (term, downloads) = (Term::begin(), Downloads::new());
    let offer = |name: &str, text: &str| term.desk.app.tracking.syllabus_offer(downloads.save(name, text)).unwrap();
    let first = offer("download (3).md", &syllabus("2027-02-05"));
    assert_eq!((&*first.code, first.name.as_deref(), first.course), ("CS101", Some("Data Structures"), None));
    assert_eq!(first.found, "1 deadline");

    let no_code = "# Syllabus\n\nWe meet in Room 101 from Week 12.\n";
    assert_eq!(offer("inf5620 syllabus.md", no_code).code, "INF5620");
    assert_eq!(offer("Syllabus_ds-300_v2.md", no_code).course, Some(term.id));
    assert_eq!((copies(&term.desk), term.desk.app.courses.courses().unwrap().courses.len()), (0, 1));
}

#[test]
fn a_newer_copy_replaces_the_old_one_with_a_nudge_and_keeps_the_ticks() {
    let (term, downloads) = (Term::begin(), Downloads::new());
    let desk = &term.desk;
    let id = add(desk, downloads.save("syllabus.md", syllabus("2027-02-05")), "CS101", None).unwrap();
    let course = || desk.app.courses.course_by_id(id).unwrap();
    desk.app.courses.tick_deadline(id, course().deadlines.remove(0).id, true).unwrap();

    let newer = downloads.save("syllabus (1).md", syllabus("2027-02-12"));
    let offer = desk.app.tracking.syllabus_offer(newer.clone()).unwrap();
    assert_eq!((offer.course, offer.replaces), (Some(id), Some(course().repos[0].repo)));
    add(desk, newer, &offer.code, offer.replaces).unwrap();
    let [deadline] = course().deadlines.try_into().unwrap();
    assert_eq!(
        (&*deadline.date, deadline.done, &*deadline.sources[0].place.path),
        ("2027-02-12", true, "syllabus (1).md")
    );
    assert_eq!(term.nudges().iter().map(|it| it.kind).collect::<Vec<_>>(), [NudgeKind::DeadlineChanged]);
    assert_eq!((copies(desk), course().repos.len()), (1, 1));
}

#[test]
fn what_is_no_syllabus_is_refused_by_name_and_costs_no_earlier_copy() {
    let (term, downloads) = (Term::begin(), Downloads::new());
    let (desk, good) = (&term.desk, downloads.save("syllabus.md", syllabus("2027-02-05")));
    assert_eq!(add(desk, good.clone(), "ds 300", None).unwrap(), term.id);
    let before = serde_json::json!(term.course());
    let copy = Some(term.course().repos[2].repo);
    let folder = downloads.0.path().display().to_string();
    for (path, code, replaces, named) in [
        (downloads.save("torn.pdf", "%PDF-1.4 and no more"), "DS300", copy, "torn.pdf cannot be read"),
        (downloads.save("photo.png", [137, 80, 78, 71, 0, 0]), "DS300", copy, "photo.png cannot be read"),
        (format!("{folder}/gone.md"), "DS300", copy, "gone.md"),
        (folder, "DS300", None, "is not a file"),
        (desk.home.path().join("lectern.db").display().to_string(), "DS300", None, "data folder"),
        (good.clone(), "--", None, "code"),
        (good.clone(), "DS300", Some(term.course().repos[0].repo), "is not replaced"),
        (good, "CS101", copy, "is not replaced"),
    ] {
        let error = add(desk, path, code, replaces).unwrap_err();
        assert!(error.message.contains(named), "{named}: {error}");
    }
    desk.app.courses.read_and_show(term.id).unwrap();
    assert_eq!((copies(desk), serde_json::json!(term.course())), (1, before));

    let all = desk.home.path().join("syllabi").display().to_string();
    assert_eq!(
        desk.app.repos.add_pulled_repo(&all, None, None, Watch::default()).unwrap_err().code,
        Code::InvalidInput
    );
}

#[test]
fn another_document_is_offered_beside_the_syllabus_and_not_in_its_place() {
    let (desk, downloads) = (Desk::new(), Downloads::new());
    let text = |work: &[&str]| {
        let lines = work.iter().zip(10..).map(|(work, day)| format!("\n{work} is due 2027-02-{day}.\n"));
        format!("# CS 101\n{}", lines.collect::<String>())
    };
    let first = downloads.save("syllabus.md", text(&["Homework 1", "Homework 2", "Homework 3"]));
    let id = add(&desk, first, "CS101", None).unwrap();
    let copy = Some(desk.app.courses.course_by_id(id).unwrap().repos[0].repo);
    let offer = |name: &str, work: &[&str]| desk.app.tracking.syllabus_offer(downloads.save(name, text(work))).unwrap();
    for (name, work, expected) in [
        ("labs.md", &["Lab 1", "Lab 2", "Lab 3"][..], (None, copy)),
        ("extension.md", &["Homework 2"], (None, copy)),
        ("rules.md", &[], (None, copy)),
        ("v2.md", &["Homework 2", "Homework 3", "Homework 4"], (copy, None)),
        ("syllabus.md", &["Lab 1"], (copy, None)),
    ] {
        let offer = offer(name, work);
        assert_eq!((offer.replaces, offer.could_replace), expected, "{name}");
    }
    assert_eq!(offer("rules.md", &[]).found, "no deadline or exam that Lectern could find");
}
