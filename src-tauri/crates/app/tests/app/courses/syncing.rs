use std::fs;
use std::sync::mpsc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_app::{
    CourseEdit, CourseRole, CourseSettingsEdit, DocumentType, Event, Membership, NudgeKind, QuietHours, Watch,
};
use lectern_types::Code;

use super::{PLAN, STUDENT, Term, lab};
use crate::{DAY, Desk, HOUR, LABS};

#[test]
fn only_changed_files_are_read_and_deleted_ones_leave_the_index() {
    let term = Term::begin();
    assert_eq!(term.files_read_by_sync(), 0);
    term.labs.commit(&[("lab1/clock.go", "package clock\n")]);
    assert_eq!(term.files_read_by_sync(), 0);

    let skipped =
        ["node_modules/x/lab5.md", "build/lab6.md", ".github/lab7.md"].map(|path| (path, lab(5, "No", "2027-03-01")));
    term.labs.git(&["rm", "--quiet", "lab1/README.md"]);
    term.labs.commit(&[&skipped[..], &[("lab3.qmd", lab(3, "Paxos", "2027-02-19"))]].concat());
    assert_eq!(term.files_read_by_sync(), 1);
    let mut paths: Vec<_> =
        term.desk.app.courses.course_documents(term.id).unwrap().into_iter().map(|it| it.place.path).collect();
    paths.sort();
    assert_eq!(paths, ["README.md", "lab2/README.md", "lab3.qmd", "plan.md", "syllabus.md"]);
}

#[test]
fn one_failing_repository_keeps_what_it_had_and_stops_no_other() {
    let term = Term::begin();
    fs::rename(term.info.path(), term.info.path().with_extension("away")).unwrap();
    term.labs.commit(&[("lab3/README.md", lab(3, "Paxos", "2027-02-19"))]);
    assert_eq!(term.sync()[0].0, NudgeKind::NewAssignment);
    let course = term.course();
    assert_eq!(
        course.repos.iter().map(|it| it.error.as_ref().map(|it| it.code)).collect::<Vec<_>>(),
        [Some(Code::RepoNotFound), None]
    );
    assert_eq!(course.deadlines.iter().map(|it| it.sources.len()).collect::<Vec<_>>(), [2, 2, 1]);
}

#[test]
fn a_deadlines_source_opens_without_the_clones_and_they_are_never_cleared_away() {
    let mut term = Term::begin();
    term.desk.pass(400 * DAY);
    term.desk.app.repos.clean_up().unwrap();
    assert_eq!(term.desk.app.repos.storage().unwrap().clones.len(), 2);

    fs::remove_dir_all(term.desk.home.path().join("repos")).unwrap();
    term.desk.restart();
    let source = term.course().deadlines.remove(1).sources.remove(0);
    let text = term.desk.app.courses.course_text(term.id, source.place.repo, source.place.path).unwrap();
    assert_eq!([&text.rows[source.line - 1].text, &source.quote], ["Deadline: 2027-02-05 23:59"; 2]);
    assert_eq!(text.place.mention, "@git:labs:lab2/README.md");
}

#[test]
fn any_pull_reads_the_course_and_the_app_syncs_daily_and_before_it_nudges() {
    let term = Term::begin();
    let (app, titles) = (&term.desk.app, || term.course().progress.len());
    term.labs.commit(&[("lab3/README.md", lab(3, "Paxos", "2027-02-19"))]);
    app.repos.pull(app.repos.global_repo("labs").unwrap().id, Watch::default()).unwrap();
    assert_eq!(titles(), 3);

    let work = term.fork();
    term.sync();
    term.labs.commit(&[("lab4/README.md", lab(4, "Bank", "2027-03-05"))]);
    term.desk.pass(5 * HOUR);
    app.housekeeper.do_due_chores().unwrap();
    assert_eq!(titles(), 3);
    term.at("2027-01-18T21:00:00Z");
    app.housekeeper.do_due_chores().unwrap();
    assert_eq!(titles(), 4);

    term.commit_as(STUDENT, &work, &[("lab1/clock.go", "just in time")]);
    term.desk.pass(3 * HOUR);
    app.housekeeper.do_due_chores().unwrap();
    assert_eq!(app.courses.courses().unwrap().inbox[0].text, "Lab 1: Clocks is due in 3 days (Fri 22 Jan 2027 23:59).");
    assert_eq!(term.course().activity.unwrap().commits.len(), 1);
}

#[test]
fn the_desktop_hears_once_of_what_another_process_found_when_it_can_and_not_when_quiet_or_muted() {
    let term = Term::begin();
    let (window, (sender, heard)) = (term.desk.another_process(), mpsc::channel());
    window.courses.notify_with(|_| false);
    let hear = || {
        window.housekeeper.do_due_chores().unwrap();
        heard.try_iter().collect::<Vec<_>>()
    };
    let hand_out = |number: u32| {
        term.labs.commit(&[(&format!("lab{number}.md"), lab(number, "More", "2027-04-01"))]);
        assert_eq!(term.sync().len(), 1);
    };
    hand_out(3);
    assert_eq!(hear(), [""; 0]);
    window.courses.notify_with(move |nudge| sender.send(nudge.title.clone()).is_ok());
    assert_eq!((hear(), hear()), (vec!["Lab 3: More".to_owned()], vec![]));

    let local =
        |time: &str| TimeZone::system().to_datetime(time.parse::<Timestamp>().unwrap()).strftime("%H:%M").to_string();
    let quiet_hours = Some(QuietHours { from: local("2027-01-11T11:00:00Z"), to: local("2027-01-11T10:00:00Z") });
    window.tracking.edit_course_settings(vec![CourseSettingsEdit::QuietHours(quiet_hours)]).unwrap();
    hand_out(4);
    assert_eq!(hear(), [""; 0]);
    term.desk.pass(HOUR);
    assert_eq!(hear(), ["Lab 4: More"]);

    window.courses.edit_course(term.id, vec![CourseEdit::Muted(true)]).unwrap();
    hand_out(5);
    assert_eq!(hear(), [""; 0]);
    window.courses.edit_course(term.id, vec![CourseEdit::Muted(false)]).unwrap();
    assert_eq!((hear(), window.courses.courses().unwrap().inbox.len()), (vec![], 3));
}

#[test]
fn two_processes_that_read_at_once_raise_one_nudge() {
    let term = Term::begin();
    term.info.commit(&[("plan.md", PLAN.replace("02-05", "02-06"))]);
    std::thread::scope(|scope| {
        for app in [term.desk.another_process(), term.desk.another_process()] {
            scope.spawn(move || app.tracking.sync_courses(Watch::default(), |_| false).unwrap());
        }
    });
    assert_eq!(term.desk.app.courses.courses().unwrap().inbox.len(), 1);
}

#[test]
fn a_node_that_looks_like_a_course_offers_to_be_tracked() {
    let desk = Desk::new();
    desk.origin().commit(LABS);
    assert!(desk.app.courses.course_offer(desk.start(&desk.git.url("course/labs")).0).unwrap().is_none());

    let labs = [("lab1.md", lab(1, "Clocks", "2027-01-22")), ("lab2.md", lab(2, "Raft", "2027-02-05"))];
    let [node, declined] = ["ds300-2027/labs", "other/labs"].map(|name| {
        desk.git.repo(name).commit(&labs);
        desk.start(&desk.git.url(name)).0
    });
    desk.app.courses.decline_course_offer(declined).unwrap();
    assert!(desk.app.courses.course_offer(declined).unwrap().is_none());
    let offer = desk.app.courses.course_offer(node).unwrap().unwrap();
    assert_eq!(
        (&*offer.code, offer.role, &*offer.found),
        ("DS300", CourseRole::Assignments, "2 assignments and 2 deadlines")
    );

    desk.app
        .tracking
        .track_repo(node, Membership { code: offer.code, role: offer.role, label: None }, Vec::new())
        .unwrap();
    let course = desk.wait(|event| match event {
        Event::Courses { mut courses } => courses.courses.pop().filter(|course| !course.syncing),
        _ => None,
    });
    assert_eq!((course.deadlines.len(), course.documents[0].r#type), (2, DocumentType::Assignment));
    assert_eq!(desk.app.repos.global_repos().unwrap().len(), 1);
    assert!(desk.app.courses.course_offer(node).unwrap().is_none());
}

#[test]
fn a_work_repositorys_copies_count_only_where_the_staff_have_no_assignments() {
    let term = Term::begin();
    let (app, labs) = (&term.desk.app, term.desk.app.repos.global_repo("labs").unwrap().id);
    term.desk.tie(labs, Membership { code: "DS300".to_owned(), role: CourseRole::CourseInfo, label: None }).unwrap();
    term.fork();
    let sources = || {
        assert_eq!(term.sync(), []);
        term.course().deadlines.remove(0).sources.into_iter().map(|source| source.place.alias).collect::<Vec<_>>()
    };
    assert_eq!(sources(), ["labs", "info"]);
    app.courses.untrack_repo(term.id, labs).unwrap();
    assert_eq!(sources(), ["work", "info"]);
}
