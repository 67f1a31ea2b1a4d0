//! A feed's entries in a course's schedule.

use lectern_calendar::following::Followed;
use lectern_course::CourseFile;
use lectern_course::dates::{Dated, Dates};
use lectern_course::schedule::{Indexed, Schedule};
use lectern_types::RepoId;

use crate::{calendar, oslo};

struct Course {
    feed: RepoId,
    repo: RepoId,
    followed: Followed,
    handout: Option<Indexed>,
    schedule: Schedule,
}

impl Course {
    fn new() -> Self {
        let (followed, schedule) = Default::default();
        Self { feed: RepoId::random(), repo: RepoId::random(), followed, handout: None, schedule }
    }

    /// From the next fetch on, the handout of homework 1 gives this day of February.
    fn hand_out(&mut self, day: i8) {
        let file = CourseFile { path: "hw1/README.md", text: "# Homework 1: Trees\n" };
        let due = Dated {
            path: file.path.into(),
            line: 1,
            title: "Homework 1: Trees".into(),
            date: jiff::civil::date(2026, 2, day),
            time: None,
            zone: None,
            moved: false,
            inferred: false,
            derived: false,
            said: None,
            unnamed: false,
        };
        let dates = Dates { deadlines: vec![due], ..Dates::default() };
        self.handout = Some(Indexed::read(self.repo, String::new(), file, &file.tree(), &dates));
    }

    /// Each entry is an id, a title and a day of February. Returns the dates' ids.
    fn fetch(&mut self, entries: &[(u32, &str, u8)]) -> Vec<String> {
        let event = |(id, title, day): &(u32, &str, u8)| {
            format!("UID:event-assignment-{id}|SUMMARY:{title}|DTSTART:202602{day:02}")
        };
        let events: Vec<String> = entries.iter().map(event).collect();
        self.fetch_events(&events.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn fetch_events(&mut self, events: &[&str]) -> Vec<String> {
        let now = "2026-01-10T12:00:00Z".parse().unwrap();
        self.followed = self.followed.after(&calendar("", events), now, &oslo()).unwrap();
        let documents: Vec<_> =
            self.handout.iter().cloned().chain([self.followed.document(self.feed, &oslo())]).collect();
        self.schedule = self.schedule.next(&documents, &[], jiff::civil::date(2026, 1, 10), |_| true);
        self.schedule.dates.iter().map(|date| date.id.clone()).collect()
    }

    /// Each date's title, and the day that each of its sources gives.
    fn days(&self) -> Vec<(&str, Vec<i8>)> {
        let dates = self.schedule.dates.iter();
        dates.map(|date| (&*date.title, date.sources.iter().map(|it| it.when.date.day()).collect())).collect()
    }
}

#[test]
fn entries_that_are_due_at_one_time_stay_apart() {
    for (a, b) in [
        ("Lab 2 Part A", "Lab 2 Part B"),
        ("Project 1 Code", "Project 1 Report"),
        ("Essay", "Essay Peer Review"),
        ("Homework 1", "Homework 1 Reflection"),
        ("Midterm exam: oral", "Midterm exam: written"),
    ] {
        let mut course = Course::new();
        course.fetch(&[(1, a, 5), (2, b, 5)]);
        assert_eq!(course.days(), [(a, vec![5]), (b, vec![5])]);
    }
}

#[test]
fn a_handout_goes_with_the_closest_entry_wherever_that_moves() {
    let (main, other) = ("Homework 1: Trees", "Homework 1 Afterword");
    let mut course = Course::new();
    course.hand_out(5);
    let ids = course.fetch(&[(1, main, 5), (2, other, 5)]);
    assert_eq!(course.days(), [(other, vec![5]), (main, vec![5, 5])]);
    assert_eq!(course.fetch(&[(1, main, 8), (2, other, 8)]), ids);
    assert_eq!(course.days(), [(other, vec![8]), (main, vec![8])]);
    course.hand_out(7);
    course.fetch(&[(1, main, 8), (2, other, 8)]);
    assert_eq!(course.days(), [(main, vec![7, 8]), (other, vec![8])]);
}

#[test]
fn a_moved_entry_overrides_only_the_dates_that_it_had() {
    let mut course = Course::new();
    for (handout, feed, days) in [(5, 5, &[5, 5][..]), (5, 8, &[8]), (5, 9, &[9]), (8, 9, &[9]), (7, 9, &[7, 9])] {
        course.hand_out(handout);
        assert_eq!(course.fetch(&[(1, "Homework 1", feed)]), ["homework-1"]);
        assert_eq!(course.days()[0].1, days);
    }
}

#[test]
fn an_id_follows_its_entry_through_a_new_title_and_date() {
    let mut course = Course::new();
    let ids = course.fetch(&[(1, "Essay draft", 1)]);
    assert_eq!(course.fetch(&[(1, "Essay draft (extended)", 3)]), ids);
}

#[test]
fn other_work_on_the_same_day_gets_another_id() {
    for (old, new) in [("Reading response: Kant", "Group contract"), ("Homework 1", "Homework 1 Reflection")] {
        let mut course = Course::new();
        assert_ne!(course.fetch(&[(1, old, 1)]), course.fetch(&[(2, new, 1)]));
    }
}

#[test]
fn namesakes_keep_their_ids_and_the_next_of_them_gets_its_own() {
    let weekly = |entries: [(u32, u8); 3]| entries.map(|(id, day)| (id, "Weekly reflection", day));
    let mut course = Course::new();
    let ids = course.fetch(&weekly([(1, 1), (2, 8), (3, 15)]));
    assert_eq!(course.fetch(&weekly([(1, 8), (2, 15), (3, 22)])), ids);
    let next = course.fetch(&weekly([(2, 15), (3, 22), (4, 28)]));
    assert!(next[..2] == ids[1..] && !ids.contains(&next[2]), "{next:?}");
}

#[test]
fn ids_that_a_server_makes_up_anew_change_nothing() {
    let mut course = Course::new();
    let ids = course.fetch(&[(1, "Essay", 1), (2, "Essay Peer Review", 1), (3, "Poster", 8)]);
    assert_eq!(course.fetch(&[(6, "Essay", 1), (5, "Essay Peer Review", 1), (4, "Poster", 9)]), ids);
}

#[test]
fn one_time_of_a_series_keeps_its_id_when_it_moves_past_the_next() {
    let series = "UID:s|SUMMARY:Journal due|DTSTART;TZID=Europe/Oslo:20260202T120000|RRULE:FREQ=WEEKLY;COUNT=2";
    let moved = "UID:s|SUMMARY:Travel journal due|RECURRENCE-ID:20260202T110000Z|DTSTART:20260211T110000Z";
    let mut course = Course::new();
    let mut ids = course.fetch_events(&[series]);
    ids.swap(0, 1);
    assert_eq!(course.fetch_events(&[series, moved]), ids);
}
