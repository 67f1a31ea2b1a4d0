//! Following an LMS's calendar, from a server on loopback.

use std::fs;

use lectern_app::{CourseEdit, FeedChoice, NudgeKind, Point};
use lectern_test_servers::CalendarServer;
use lectern_types::{Code, CourseId, Result};
use serde_json::json;

use super::chatting::look_up_in;
use super::{Term, one};
use crate::call;

const PASSPHRASE: &str = "correct horse battery";

/// As Canvas writes it. Each entry is an assignment's id, its title with its course, and its day or its time in UTC.
pub fn canvas(entries: &[(u32, &str, &str)]) -> String {
    let event = |(id, title, start): &(u32, &str, &str)| {
        let link = format!("https://lms.example.edu/calendar#assignment_{id}");
        format!(
            "BEGIN:VEVENT\r\nUID:event-assignment-{id}\r\nDTSTART:{start}\r\nSUMMARY:{title}\r\nURL:{link}\r\nEND:VEVENT\r\n"
        )
    };
    format!(
        "BEGIN:VCALENDAR\r\nPRODID:icalendar-ruby\r\n{}END:VCALENDAR\r\n",
        entries.iter().map(event).collect::<String>()
    )
}

pub const LAB_2: (u32, &str, &str) = (2, "Lab 2 [DS 300 Spring]", "20270205");
pub const QUIZ: (u32, &str, &str) = (3, "Reading quiz [DS 300 Spring]", "20270118T110000Z");
const ESSAY: (u32, &str, &str) = (7, "Essay 1 [AH-100-01]", "20270201T110000Z");
const FINAL: (u32, &str, &str) = (8, "Final exam [AH-100-01]", "20270520T070000Z");

impl Term {
    /// A trusted server with this calendar, and an open vault.
    pub fn lms(&self, entries: &[(u32, &str, &str)]) -> CalendarServer {
        let server = CalendarServer::start(&canvas(entries));
        self.desk.app.repos.trust_host(server.host(), None).unwrap();
        self.desk.app.secrets.unlock_vault(PASSPHRASE.into()).unwrap();
        server
    }

    pub fn follow(&self, source: &str, choices: &[(&str, &str)]) -> Result<Vec<CourseId>> {
        let choice = |&(code, part): &(&str, &str)| FeedChoice { code: code.into(), part: Some(part.into()) };
        self.desk.app.tracking.follow_feed(source.into(), choices.iter().map(choice).collect())
    }

    /// DS300, following its part of a calendar with these entries.
    pub fn with_feed(entries: &[(u32, &str, &str)]) -> (Self, CalendarServer) {
        let term = Self::begin();
        let server = term.lms(entries);
        term.follow(&server.url(), &[("DS300", "DS 300 Spring")]).unwrap();
        (term, server)
    }

    pub fn due(&self) -> Vec<String> {
        let all = self.course().deadlines.into_iter();
        all.map(|it| format!("{} {} {}", it.title, it.date, it.time.unwrap_or_default())).collect()
    }
}

#[test]
fn a_preview_lists_the_courses_and_stores_nothing() {
    let term = Term::begin();
    let server = term.lms(&[LAB_2, QUIZ, ESSAY, FINAL]);
    let args = json!({ "source": server.url(), "code": "ds300" });

    let preview = call(&term.desk.app, json!({ "name": "preview_feed", "args": args })).unwrap();

    let parts = json!([
        { "name": "AH-100-01", "code": "AH100", "course": null, "deadlines": 1, "exams": 1, "others": 0 },
        { "name": "DS 300 Spring", "code": "DS300", "course": term.id, "deadlines": 2, "exams": 0, "others": 0 },
    ]);
    assert_eq!((&preview["parts"], &preview["suggested"]), (&parts, &json!("DS 300 Spring")));
    assert!(term.course().feeds.is_empty() && term.desk.app.secrets.credentials().unwrap().is_empty());
}

#[test]
fn entries_merge_with_the_repositorys_dates_and_the_first_fetch_is_no_news() {
    let (term, _server) = Term::with_feed(&[LAB_2, QUIZ, ESSAY]);
    let hints = CourseEdit::DeadlineHints("lab*/".into());
    term.desk.app.courses.edit_course(term.id, vec![hints]).unwrap();

    assert_eq!(term.sync(), []);
    let due = ["Reading quiz 2027-01-18 12:00", "Lab 1: Clocks 2027-01-22 23:59", "Lab 2: Raft 2027-02-05 23:59"];
    assert_eq!(term.due(), due);
    let lab = term.course().deadlines.remove(2);
    let source = lab.sources.iter().find(|source| source.place.calendar).unwrap();
    assert_eq!((lab.sources.len(), lab.disputed, source.place.alias.as_str()), (2, false, "Canvas calendar"));
    assert_eq!(source.place.url.as_deref(), Some("https://lms.example.edu/calendar#assignment_2"));
    let text = term.desk.app.courses.course_text(term.id, source.place.repo, source.place.path.clone()).unwrap();
    assert!(json!(text.rows[source.line - 1]).to_string().contains("Lab 2: Fri 5 Feb 2027 23:59"));
}

#[test]
fn a_moved_entry_nudges_once_and_overrules_the_repository() {
    let (term, server) = Term::with_feed(&[LAB_2, QUIZ]);
    server.serve(&canvas(&[QUIZ, (2, LAB_2.1, "20270212")]));

    let moved = "Lab 2: Raft: Fri 5 Feb 2027 23:59 → Fri 12 Feb 2027 23:59.";
    assert_eq!(term.sync(), one(NudgeKind::DeadlineChanged, moved));
    let lab = term.course().deadlines.remove(2);
    assert_eq!((lab.id.as_str(), lab.date.as_str(), lab.disputed), ("lab-2", "2027-02-12", false));
}

#[test]
fn a_dropped_past_entry_stays_in_silence_and_a_coming_one_is_withdrawn() {
    let (term, server) = Term::with_feed(&[LAB_2, QUIZ, (4, "Poster [DS 300 Spring]", "20270310")]);
    term.at("2027-01-25T09:00:00Z");
    server.serve(&canvas(&[LAB_2]));

    let withdrawn = "Poster: Wed 10 Mar 2027 23:59 → no date in Canvas calendar.";
    assert_eq!(term.sync(), one(NudgeKind::DeadlineChanged, withdrawn));
    assert_eq!((term.due().len(), term.due()[0].as_str()), (3, "Reading quiz 2027-01-18 12:00"));
}

#[test]
fn of_several_entries_on_one_day_one_is_withdrawn_and_another_only_retitled() {
    let entry = |id, title| (id, title, "20270310");
    let (survey, demo) = (entry(5, "Survey [DS 300 Spring]"), entry(6, "Demo video [DS 300 Spring]"));
    let (term, server) = Term::with_feed(&[entry(4, "Poster [DS 300 Spring]"), survey, demo]);

    server.serve(&canvas(&[survey, demo]));
    let withdrawn = "Poster: Wed 10 Mar 2027 23:59 → no date in Canvas calendar.";
    assert_eq!(term.sync(), one(NudgeKind::DeadlineChanged, withdrawn));
    server.serve(&canvas(&[survey, entry(6, "Screencast [DS 300 Spring]")]));
    assert_eq!(term.sync(), []);
}

#[test]
fn another_time_zone_changes_the_clock_and_is_no_news() {
    let (term, _server) = Term::with_feed(&[QUIZ]);
    term.desk.app.courses.edit_course(term.id, vec![CourseEdit::TimeZone("Asia/Tokyo".into())]).unwrap();
    assert_eq!(term.due()[0], "Reading quiz 2027-01-18 20:00");
    assert_eq!(term.sync(), []);
}

#[test]
fn a_course_with_no_repository_is_synced_reminded_of_told_to_a_model_and_restored() {
    let mut term = Term::begin();
    let server = term.lms(&[LAB_2, ESSAY, FINAL]);
    let ids = term.follow(&server.url(), &[("DS300", "DS 300 Spring"), ("AH100", "AH-100-01")]).unwrap();
    let app = term.desk.app.clone();
    app.courses.remove_course(term.id).unwrap();
    term.id = ids[1];
    app.courses.edit_course(term.id, vec![CourseEdit::TimeZone("Europe/Oslo".into())]).unwrap();

    let course = term.course();
    assert_eq!((course.repos.len(), course.gaps.len(), course.exams[0].title.as_str()), (0, 0, "Final exam"));
    term.at("2027-01-31T09:00:00Z");
    app.housekeeper.do_due_chores().unwrap();
    assert_eq!(server.requests(), 2);
    assert_eq!(term.sync(), one(NudgeKind::DeadlineNear, "Essay 1 is due tomorrow (Mon 1 Feb 2027 12:00)."));

    let chat = app.canvas.course_chat(term.id, None, Point::default()).unwrap();
    assert!(look_up_in(&term, chat, "AH100", "essay 1").starts_with("No document of AH100 fits"));
    let sent = term.desk.model.requests().pop().unwrap().body.to_string();
    assert!(sent.contains("Due: “Essay 1”, Mon 1 Feb 2027 12:00") && sent.contains("Documents: none"), "{sent}");

    app.courses.remove_course(term.id).unwrap();
    assert_eq!((term.sync(), server.requests()), (vec![], 4));
    app.courses.restore_course(term.id).unwrap();
    server.serve(&canvas(&[(7, ESSAY.1, "20270215T110000Z"), FINAL]));
    assert_eq!(term.sync()[0].0, NudgeKind::DeadlineChanged);
}

#[test]
fn courses_that_share_an_address_share_a_fetch_and_a_bad_choice_adds_none() {
    let term = Term::begin();
    let server = term.lms(&[LAB_2, ESSAY]);
    for bad in [("--", "DS 300 Spring"), ("DS300", "Botany")] {
        assert_eq!(term.follow(&server.url(), &[("AH100", "AH-100-01"), bad]).unwrap_err().code, Code::InvalidInput);
    }
    assert_eq!((term.desk.app.courses.courses().unwrap().courses.len(), server.requests()), (1, 2));

    term.follow(&server.url(), &[("AH100", "AH-100-01"), ("DS300", "DS 300 Spring")]).unwrap();
    term.nudges();
    assert_eq!(server.requests(), 4);
}

#[test]
fn a_file_is_read_again_at_each_sync_and_a_newer_one_takes_its_place() {
    let term = Term::begin();
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["calendar.ics", "calendar (1).ics"].map(|name| folder.path().join(name));
    let utf16 = format!("\u{feff}{}", canvas(&[QUIZ]));
    fs::write(&first, utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()).unwrap();
    term.follow(first.to_str().unwrap(), &[("DS300", "DS 300 Spring")]).unwrap();

    fs::write(&first, canvas(&[(3, QUIZ.1, "20270119T110000Z")])).unwrap();
    assert_eq!(term.sync()[0].0, NudgeKind::DeadlineChanged);
    fs::rename(&first, &second).unwrap();
    assert_eq!((term.sync(), term.course().feeds[0].error.clone().unwrap().code), (vec![], Code::FileNotFound));

    term.follow(second.to_str().unwrap(), &[("DS300", "DS 300 Spring")]).unwrap();
    assert_eq!((term.course().feeds.len(), term.course().gaps.len(), term.sync()), (1, 0, vec![]));
}

#[test]
fn unfollowing_takes_the_entries_and_the_address_and_is_no_news() {
    let (term, server) = Term::with_feed(&[LAB_2, QUIZ]);
    term.follow(&server.url(), &[("DS300", "DS 300 Spring")]).unwrap();
    let names = || term.desk.app.secrets.credentials().unwrap().into_iter().map(|it| it.name).collect::<Vec<_>>();
    assert_eq!(names(), ["calendar-ds300"]);

    term.desk.app.tracking.unfollow_feed(term.id, term.course().feeds[0].id).unwrap();

    assert_eq!((term.due().len(), names().len(), term.sync()), (2, 0, vec![]));
}
