use std::fs;

use lectern_app::{CourseColor, CourseEdit, CourseRole, DateKind, DeadlineChange, Membership};
use lectern_types::Code;

use super::{PLAN, Term, edit, lab};

#[test]
fn corrections_additions_and_dismissals_survive_syncs_and_a_restart() {
    let mut term = Term::begin();
    let app = &term.desk.app;
    app.courses.edit_deadline(term.id, "lab-1".to_owned(), DeadlineChange::Dismiss(true)).unwrap();
    app.courses
        .edit_deadline(
            term.id,
            "lab-2".to_owned(),
            DeadlineChange::Correct(Some(edit("Lab 2", "2027-02-08", Some("9.00")))),
        )
        .unwrap();
    let own = app.courses.add_date(term.id, DateKind::Deadline, edit(" Sign  up ", "2027-01-15", None)).unwrap();

    term.labs.git(&["rm", "--quiet", "-r", "lab1"]);
    term.labs.commit(&[("lab2/README.md", lab(2, "Consensus", "2027-02-06 12:00"))]);
    term.info.commit(&[("plan.md", "# Plan\n")]);
    term.sync();
    term.labs.commit(&[("lab01.md", lab(1, "Clocks", "2027-01-23"))]);
    term.sync();
    term.desk.restart();

    let shown = |term: &Term| {
        let all = term.course().deadlines.into_iter();
        all.map(|it| (it.title, it.due, it.dismissed, it.corrected, it.moved_since)).collect::<Vec<_>>()
    };
    let row = |title: &str, due: &str, [a, b, c]: [bool; 3]| (title.to_owned(), due.to_owned(), a, b, c);
    let lab1 = row("Lab 1: Clocks", "2027-01-23T22:59:59Z", [true, false, false]);
    assert_eq!(
        shown(&term),
        [
            row("Sign up", "2027-01-15T22:59:59Z", [false, true, false]),
            lab1.clone(),
            row("Lab 2", "2027-02-08T08:00:00Z", [false, true, true]),
        ]
    );

    for id in [own, "lab-2".to_owned()] {
        term.desk.app.courses.edit_deadline(term.id, id, DeadlineChange::Correct(None)).unwrap();
    }
    assert_eq!(shown(&term), [lab1, row("Lab 2: Consensus", "2027-02-06T11:00:00Z", [false; 3])]);
}

#[test]
fn bad_edits_are_named_and_change_nothing() {
    let term = Term::begin();
    let (app, before) = (&term.desk.app, serde_json::json!(term.course()));
    let errors = [
        app.courses.add_date(term.id, DateKind::Deadline, edit("x", "2027-02-30", None)).unwrap_err(),
        app.courses.add_date(term.id, DateKind::Deadline, edit("x", "2027-02-03", Some("25:00"))).unwrap_err(),
        app.courses.add_date(term.id, DateKind::Deadline, edit(" ", "2027-02-03", None)).unwrap_err(),
        app.courses.edit_deadline(term.id, "lab-7".to_owned(), DeadlineChange::Dismiss(true)).unwrap_err(),
        app.courses.edit_course(term.id, vec![CourseEdit::TimeZone("Europe/Atlantis".to_owned())]).unwrap_err(),
        app.courses.edit_course(term.id, vec![CourseEdit::PagesUrl(Some("file:///etc".to_owned()))]).unwrap_err(),
        app.courses.edit_course(term.id, vec![CourseEdit::Code("--".to_owned())]).unwrap_err(),
    ];
    for (error, named) in errors.iter().zip(["2027-02-30", "25:00", "title", "lab-7", "Atlantis", "web site", "code"]) {
        assert!(error.message.contains(named), "{error}");
    }
    assert_eq!(serde_json::json!(term.course()), before);
}

#[test]
fn hints_choose_the_files_that_give_deadlines_and_raise_no_news() {
    let term = Term::begin();
    let sources = || term.course().deadlines.iter().map(|it| it.sources.len()).collect::<Vec<_>>();
    term.desk.app.courses.edit_course(term.id, vec![CourseEdit::DeadlineHints("plan.md".to_owned())]).unwrap();
    assert_eq!(sources(), [1, 1]);
    term.desk.app.courses.edit_course(term.id, vec![CourseEdit::DeadlineHints("!lab1/\n!plan.md".to_owned())]).unwrap();
    assert_eq!((sources(), term.course().progress.len()), (vec![1], 1));
    term.desk.app.courses.edit_course(term.id, vec![CourseEdit::DeadlineHints(String::new())]).unwrap();
    assert_eq!((sources(), term.sync()), (vec![2, 2], vec![]));
}

#[test]
fn an_exported_deadline_keeps_its_uid_when_it_moves() {
    let (term, folder) = (Term::begin(), tempfile::tempdir().unwrap());
    term.desk
        .app
        .courses
        .edit_course(term.id, vec![CourseEdit::PagesUrl(Some("example.org/ds300".to_owned()))])
        .unwrap();
    term.desk
        .app
        .courses
        .add_date(term.id, DateKind::Deadline, edit("Sign up; then, wait", "2027-01-15", None))
        .unwrap();
    term.desk.app.courses.edit_deadline(term.id, "lab-1".to_owned(), DeadlineChange::Dismiss(true)).unwrap();
    let path = folder.path().join("term.ics");
    let export = || {
        assert_eq!(term.desk.app.courses.export_calendar(None, path.to_str().unwrap().to_owned()).unwrap(), 2);
        fs::read_to_string(&path).unwrap().replace("\r\n ", "")
    };
    let values =
        |text: &str, key: &str| text.lines().filter(|it| it.starts_with(key)).map(Into::into).collect::<Vec<String>>();
    let first = export();
    assert_eq!(values(&first, "DTSTART"), ["DTSTART;VALUE=DATE:20270115", "DTSTART:20270205T225900Z"]);
    assert_eq!(values(&first, "SUMMARY"), [r"SUMMARY:DS300: Sign up\; then\, wait", "SUMMARY:DS300: Lab 2: Raft"]);
    assert_eq!(values(&first, "URL"), ["URL:https://example.org/ds300/lab2/"]);

    term.labs.commit(&[("lab2/README.md", lab(2, "Raft", "2027-04-01 23:59"))]);
    term.info.commit(&[("plan.md", PLAN.replace("02-05", "04-01"))]);
    term.sync();
    let second = export();
    assert_eq!(values(&second, "UID"), values(&first, "UID"));
    assert_eq!(values(&second, "DTSTART")[1], "DTSTART:20270401T215900Z");
}

#[test]
fn a_removed_course_comes_back_with_its_marks_unless_its_code_is_taken() {
    let term = Term::begin();
    let app = &term.desk.app;
    app.courses.tick_assignment(term.id, "lab-1".to_owned(), Some(true)).unwrap();
    app.courses.remove_course(term.id).unwrap();
    assert_eq!(app.courses.id_of("DS300").unwrap_err().code, Code::NotFound);

    term.desk.git.repo("ds300/again").commit(&[("a.md", "a")]);
    term.join(&term.desk.git.url("ds300/again"), CourseRole::CourseInfo);
    assert_eq!(app.courses.restore_course(term.id).unwrap_err().code, Code::NameTaken);
    app.courses.remove_course(app.courses.id_of("DS300").unwrap()).unwrap();
    app.courses.restore_course(term.id).unwrap();
    assert_eq!(term.course().summary, "1/2 finished");
}

#[test]
fn a_time_in_a_stated_zone_is_shown_as_written_and_due_by_that_zone() {
    let term = Term::begin();
    term.labs.commit(&[("lab3.md", lab(3, "Paxos", "2027-02-19 23:59 UTC"))]);
    term.sync();
    let stated = term.course().deadlines.pop().unwrap();
    assert_eq!(
        (stated.time.as_deref(), stated.zone.is_some(), &*stated.due),
        (Some("23:59"), true, "2027-02-19T23:59:00Z")
    );
}

#[test]
fn a_retitled_deadline_still_follows_its_documents() {
    let term = Term::begin();
    let set = |due: &str| {
        term.labs.commit(&[("lab3.md", lab(3, "Paxos", due))]);
        term.sync();
    };
    let correct = |edit| {
        term.desk.app.courses.edit_deadline(term.id, "lab-3".to_owned(), DeadlineChange::Correct(Some(edit))).unwrap()
    };
    let shown = || term.course().deadlines.pop().map(|it| (it.title, it.due, it.corrected, it.retitled)).unwrap();
    set("2027-02-19 23:59 UTC");
    correct(edit("The hard one", "2027-02-19", Some("23:59")));
    set("2027-02-12 23:59 UTC");
    assert_eq!(shown(), ("The hard one".into(), "2027-02-12T23:59:00Z".into(), false, true));

    correct(edit("The hard one", "2027-02-15", Some("23:59")));
    assert_eq!(shown(), ("The hard one".into(), "2027-02-15T23:59:00Z".into(), true, false));
    correct(edit("Lab 3: Paxos", "2027-02-12", Some("23:59")));
    assert_eq!(shown(), ("Lab 3: Paxos".into(), "2027-02-12T23:59:00Z".into(), false, false));
}

#[test]
fn a_dispute_is_settled_by_saving_a_date_and_not_by_a_new_title() {
    let term = Term::begin();
    term.info.commit(&[("plan.md", PLAN.replace("02-05", "02-12"))]);
    term.sync();
    for settled in [false, true] {
        let same = edit("Mine", "2027-02-05", Some("23:59"));
        term.desk.app.courses.edit_deadline(term.id, "lab-2".to_owned(), DeadlineChange::Correct(Some(same))).unwrap();
        let shown = term.course().deadlines.remove(1);
        assert_eq!((&*shown.title, shown.disputed, shown.corrected), ("Mine", !settled, settled));
    }
}

#[test]
fn a_calendar_has_no_control_codes() {
    let term = Term::begin();
    term.labs.commit(&[("lab3.md", lab(3, "\x1b[31mPaxos\x07&#27;", "2027-02-19"))]);
    term.desk.app.courses.add_date(term.id, DateKind::Deadline, edit("De\x08mo", "2027-02-20", None)).unwrap();
    term.sync();
    let (calendar, _) = term.desk.app.courses.calendar(None).unwrap();
    assert!(calendar.contains("SUMMARY:DS300: Lab 3: Paxos") && calendar.contains("SUMMARY:DS300: Demo\r\n"));
    assert!(!calendar.replace("\r\n", "").contains(char::is_control), "{calendar:?}");
}

#[test]
fn a_time_is_understood_as_people_type_it() {
    let term = Term::begin();
    let check = |typed: &str| term.desk.app.courses.check_time(typed.to_owned());
    for (time, spellings) in [
        ("23:59", &["11:59pm", "11.59 P.M.", "23.59", "2359", "23h59", "23:59:59", "Midnight", "24:00"][..]),
        ("17:00", &["5 pm", "5PM", " 17:00 ", "500pm"]),
        ("12:00", &["noon", "12 noon", "12pm"]),
        ("00:30", &["12:30 am", "0:30"]),
    ] {
        spellings.iter().for_each(|typed| assert_eq!(check(typed).unwrap().as_deref(), Some(time), "{typed}"));
    }
    assert_eq!(check("  ").unwrap(), None);
    for typed in ["5", "13pm", "0am", "25:00", "9:60", "9:5", "+9:00", "pm", "tomorrow", "１２:００", "ää9", "1:2:3:4"]
    {
        assert!(check(typed).unwrap_err().message.contains(typed), "{typed}");
    }
}

#[test]
fn an_exam_added_by_hand_stays_one_and_is_reminded_of_a_week_ahead() {
    let term = Term::begin();
    let courses = &term.desk.app.courses;
    let id = courses.add_date(term.id, DateKind::Exam, edit("Oral", "2027-01-17", Some("9am"))).unwrap();
    courses
        .edit_deadline(term.id, id, DeadlineChange::Correct(Some(edit("Oral", "2027-01-18", Some("noon")))))
        .unwrap();
    let exam = term.course().exams.remove(0);
    assert_eq!((exam.kind, exam.added, &*exam.due), (DateKind::Exam, true, "2027-01-18T11:00:00Z"));
    assert_eq!(term.sync()[0].1, "Oral is in 7 days (Mon 18 Jan 2027 12:00).");
}

#[test]
fn a_new_course_gets_a_colour_that_no_other_has_and_keeps_it() {
    let term = Term::begin();
    let (app, repo) = (&term.desk.app, term.course().repos[0].repo);
    let add = |code: &str| {
        term.desk.tie(repo, Membership { code: code.to_owned(), role: CourseRole::CourseInfo, label: None }).unwrap()
    };
    let color = |course| app.courses.course_by_id(course).unwrap().color;
    let (second, third) = (add("AA100"), add("BB100"));
    assert_eq!([term.id, second, third].map(color), [CourseColor::Blue, CourseColor::Orange, CourseColor::Green]);

    app.courses.remove_course(term.id).unwrap();
    app.courses.edit_course(second, vec![CourseEdit::Color(CourseColor::Blue)]).unwrap();
    assert_eq!([second, third, add("CC100")].map(color), [CourseColor::Blue, CourseColor::Green, CourseColor::Orange]);
}
