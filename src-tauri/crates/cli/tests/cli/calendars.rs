use std::fs;

use lectern_test_servers::{CalendarServer, FeedAnswer};

use crate::Terminal;

fn moodle(due: &str) -> String {
    let events = [
        ("Lab 1 is due", due, "DS300-V27"),
        ("Quiz 1 opens", "20270125T080000Z", "DS300-V27"),
        ("Essay is due", "20270301T110000Z", "Art History"),
    ];
    let event = |(title, start, course)| {
        format!("BEGIN:VEVENT\nUID:{title}\nSUMMARY:{title}\nDTSTART:{start}\nCATEGORIES:{course}\nEND:VEVENT\n")
    };
    format!("BEGIN:VCALENDAR\nPRODID:-//Moodle Pty Ltd//EN\n{}END:VCALENDAR\n", events.map(event).concat())
}

#[test]
fn a_feed_is_added_synced_kept_in_a_file_and_removed() {
    let mut terminal = Terminal::new();
    let server = CalendarServer::start(&moodle("20270205T225900Z"));
    let add = ["course", "feed", "add", "DS300", &server.url(), "--time-zone", "Europe/Oslo"];
    assert_eq!(terminal.error(&add), "host-not-allowed");
    terminal.json(&["host", "trust", &server.host()]);
    assert_eq!(terminal.error(&add), "passphrase-needed");
    terminal.set("LECTERN_PASSPHRASE", "correct horse battery");
    assert_eq!(terminal.json(&add)["deadlines"][0]["time"], "23:59");
    terminal.json(&["course", "calendar", "--keep", "term.ics"]);

    let sync = || terminal.json(&["course", "sync", "--as-of", "2027-01-11T09:00:00Z"]);
    assert_eq!(sync()["events"].as_array().unwrap().len(), 0);
    server.serve(&moodle("20270212T225900Z"));
    assert_eq!(sync()["events"][0]["kind"], "deadline-changed");
    let read = |path: &str| fs::read_to_string(terminal.folder.path().join(path)).unwrap();
    assert!(read("term.ics").contains("DTSTART:20270212T225900Z"));

    server.answer(FeedAnswer::Status(502));
    assert_eq!(sync()["problems"][0]["error"]["code"], "network");
    let shown = terminal.json(&["course", "show", "DS300"]);
    assert_eq!([&shown["gaps"][0]["kind"], &shown["deadlines"][0]["date"]], ["feed", "2027-02-12"]);
    let said = terminal.transcript(&[&["course", "show", "DS300"], &["course", "feed", "list"], &["token", "list"]]);
    assert!(said.contains("Moodle calendar: DS300-V27") && said.contains("calendar address"), "{said}");
    let log = read("data/lectern.log");
    assert!(log.contains("could not fetch a calendar") && !(said + &log).contains(CalendarServer::TOKEN));

    terminal.json(&["course", "feed", "remove", "DS300"]);
    assert!(read("term.ics").contains("STATUS:CANCELLED"));
    assert_eq!(terminal.error(&["course", "feed", "remove", "DS300"]), "not-found");
}

#[test]
fn a_code_that_matches_no_course_of_the_feed_needs_a_choice() {
    let terminal = Terminal::new();
    fs::write(terminal.folder.path().join("all.ics"), moodle("20270205T225900Z")).unwrap();
    let add = ["course", "feed", "add", "AH100", "all.ics"];

    let refused = terminal.run(&add);
    assert!(refused.err.contains("It has “Art History” (1 date), “DS300-V27” (1 date)."), "{}", refused.err);
    assert!(refused.err.contains("--course NAME") && terminal.json(&["course", "list"])[0].is_null());
    assert_eq!(terminal.json(&["course", "feed", "preview", "all.ics"])["parts"][1]["others"], 1);

    assert_eq!(terminal.json(&[&add[..], &["--course", "art"]].concat())["deadlines"][0]["title"], "Essay");
    let whole = terminal.piped(&["course", "feed", "add", "ALL", "-", "--all"], "all.ics\n");
    assert!(whole.out.starts_with("ALL follows all of Moodle calendar: 2 dates."), "{}{}", whole.out, whole.err);
}
