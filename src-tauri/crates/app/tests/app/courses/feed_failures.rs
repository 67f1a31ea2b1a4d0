//! A calendar that cannot be fetched, and the secrecy of its address.

use std::fs;

use lectern_app::{LimitsEdit, Point};
use lectern_course::gaps::GapKind;
use lectern_test_servers::{CalendarServer, FeedAnswer};
use lectern_types::{Code, Error};
use serde_json::json;

use super::Term;
use super::feeds::{LAB_2, QUIZ, canvas};

fn refusal(term: &Term, source: &str) -> Error {
    let error = term.follow(source, &[("DS300", "DS 300 Spring")]).unwrap_err();
    assert!(!json!(error).to_string().contains(CalendarServer::TOKEN), "{error}");
    error
}

#[test]
fn a_failed_fetch_keeps_the_entries_and_is_a_gap_until_one_works() {
    let (term, server) = Term::with_feed(&[LAB_2, QUIZ]);
    let (due, whole) = (term.due(), canvas(&[LAB_2, QUIZ]));
    for (answer, code) in [
        (FeedAnswer::Status(503), Code::Network),
        (FeedAnswer::Status(401), Code::AuthFailed),
        (FeedAnswer::Status(404), Code::NotFound),
        (FeedAnswer::Body("<!doctype html><h1>Log in</h1>".into()), Code::InvalidCalendar),
        (FeedAnswer::Body(whole[..200].into()), Code::InvalidCalendar),
        (FeedAnswer::Body(canvas(&[]).into()), Code::NotFound),
        (FeedAnswer::Cut(whole[..200].into()), Code::Network),
        (FeedAnswer::Redirect(server.url()), Code::Network),
        (FeedAnswer::Endless, Code::TooLarge),
    ] {
        server.answer(answer);
        assert_eq!((term.nudges().len(), term.due()), (0, due.clone()));
        let course = term.course();
        assert_eq!((course.feeds[0].error.as_ref().map(|it| it.code), course.gaps.len()), (Some(code), 1));
        assert!(course.gaps[0].kind == GapKind::Feed && course.gaps[0].text.contains("as of Mon 11 Jan 2027"));
        assert!(!json!(course).to_string().contains(CalendarServer::TOKEN));
    }
    term.desk.app.courses.dismiss_gap(term.id, term.course().gaps[0].id.clone()).unwrap();

    server.serve(&whole);
    term.desk.pass(2 * crate::HOUR);
    term.desk.app.housekeeper.do_due_chores().unwrap();
    assert_eq!((term.course().feeds[0].error.clone(), term.sync()), (None, vec![]));
    server.answer(FeedAnswer::Status(500));
    assert_eq!((term.sync(), term.course().gaps.len()), (vec![], 1));
}

#[test]
fn an_entry_whose_date_cannot_be_read_is_a_gap() {
    let (term, _server) = Term::with_feed(&[LAB_2, (3, QUIZ.1, "20270231")]);
    assert_eq!(
        term.course().gaps[0].text,
        "“Canvas calendar” has dates or repeats that could not be read: “Reading quiz”."
    );
}

#[test]
fn a_host_must_be_trusted_and_a_redirect_must_stay_on_it() {
    let term = Term::begin();
    let (trusted, other) = (term.lms(&[]), CalendarServer::start(&canvas(&[LAB_2])));
    let error = refusal(&term, &other.url());
    assert_eq!((error.code, error.host), (Code::HostNotAllowed, Some(other.host())));

    trusted.answer(FeedAnswer::Redirect(other.url()));
    assert_eq!(refusal(&term, &trusted.url()).host, Some(other.host()));
    let by_name = other.host().replace("127.0.0.1", "localhost");
    term.desk.app.repos.trust_host(by_name, None).unwrap();
    trusted.answer(FeedAnswer::Redirect(other.url().replace("127.0.0.1", "localhost")));
    assert_eq!((refusal(&term, &trusted.url()).code, other.requests()), (Code::HostNotAllowed, 0));

    term.desk.app.repos.trust_host(other.host(), None).unwrap();
    trusted.answer(FeedAnswer::Redirect(other.url()));
    term.follow(&trusted.url(), &[("DS300", "DS 300 Spring")]).unwrap();
    assert_eq!(term.course().feeds[0].entries, 1);
}

#[cfg(unix)]
#[test]
fn webcal_is_https_and_its_certificate_is_checked() {
    let (term, server) = (Term::begin(), lectern_test_servers::SelfSigned::start());
    term.desk.app.repos.trust_host(server.host(), None).unwrap();
    let address = format!("webcal://{}/{}.ics", server.host(), CalendarServer::TOKEN);
    assert_eq!(refusal(&term, &address).code, Code::Certificate);
}

#[test]
fn a_silent_server_times_out_and_a_mistyped_address_is_not_repeated() {
    let term = Term::begin();
    let server = term.lms(&[]);
    server.answer(FeedAnswer::Silence);
    term.desk.app.repos.edit_limits(LimitsEdit { stall_seconds: Some(1), ..LimitsEdit::default() }).unwrap();
    assert_eq!(refusal(&term, &server.url()).code, Code::Timeout);

    assert_eq!(refusal(&term, &server.url().replace("http", "htp")).code, Code::InvalidUrl);
    assert_eq!(refusal(&term, &server.url().replace("127.0.0.1:", "[")).code, Code::InvalidUrl);
    assert_eq!(refusal(&term, &server.url().replace("http://", "")).code, Code::FileNotFound);
    assert_eq!(refusal(&term, term.desk.home.path().to_str().unwrap()).code, Code::InvalidCalendar);
}

#[test]
fn the_address_is_in_no_file_view_export_or_prompt_though_the_calendar_repeats_it() {
    let (term, server) = Term::with_feed(&[QUIZ]);
    let title = format!("Quiz, from {} [DS 300 Spring]", server.url());
    server.serve(&canvas(&[(3, &title, QUIZ.2)]).replace("https://lms.example.edu/calendar", &server.url()));
    term.nudges();
    let app = &term.desk.app;
    term.desk.ask(app.canvas.course_chat(term.id, None, Point::default()).unwrap(), "What is due?");

    let shown = [
        json!(app.courses.courses().unwrap()).to_string(),
        app.courses.calendar(None).unwrap().0.replace("\r\n ", ""),
        term.desk.model.requests().pop().unwrap().body.to_string(),
    ];
    assert!(shown.iter().all(|text| text.contains(" from http") && !text.contains(CalendarServer::TOKEN)), "{shown:?}");
    for file in fs::read_dir(term.desk.home.path()).unwrap().flatten().filter(|it| it.path().is_file()) {
        assert!(!String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains(CalendarServer::TOKEN));
    }
}

#[test]
fn a_locked_or_emptied_vault_is_a_gap() {
    let (mut term, server) = Term::with_feed(&[QUIZ]);
    let failure = |term: &Term| (term.sync(), term.due().len(), term.course().feeds[0].error.clone().unwrap().code);
    term.desk.restart();
    assert_eq!(failure(&term), (vec![], 3, Code::VaultLocked));
    term.desk.app.secrets.reset_vault().unwrap();
    assert_eq!((failure(&term), server.requests()), ((vec![], 3, Code::NotFound), 1));
}
