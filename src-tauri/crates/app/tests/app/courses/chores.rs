use jiff::Timestamp;
use jiff::tz::TimeZone;
use lectern_app::{CourseSettingsEdit, NudgeKind, QuietHours};

use super::Term;

fn time(text: &str) -> Timestamp {
    text.parse().unwrap()
}

/// Keeps house only when the app asks for it, as an idle window does. Gives the times of the rounds.
fn idle(term: &Term, from: &str, until: &str) -> Vec<Timestamp> {
    let round = |now: &Timestamp| {
        term.at(&now.to_string());
        term.desk.app.housekeeper.do_due_chores().unwrap();
        Some(term.desk.app.housekeeper.next_chore(*now).unwrap()).filter(|&next| next <= time(until))
    };
    std::iter::successors(Some(time(from)), round).collect()
}

#[test]
fn an_idle_window_wakes_a_few_times_a_day_and_misses_no_sync_nudge_or_deadline() {
    let term = Term::begin();
    term.fork();
    let rounds = idle(&term, "2027-01-11T09:00:00Z", "2027-01-23T00:00:00Z");

    assert!(rounds.len() < 12 * 12, "{rounds:?}");
    assert!(rounds.contains(&time("2027-01-12T09:00:00Z")), "{rounds:?}");
    let due = time(&term.course().deadlines[0].due);
    let inbox = term.desk.app.courses.courses().unwrap().inbox;
    let near: Vec<_> = inbox.iter().filter(|it| it.kind == NudgeKind::DeadlineNear).map(|it| time(&it.at)).collect();
    assert_eq!(near, ["2027-01-21T00:00:00+01:00", "2027-01-19T00:00:00+01:00"].map(time));
    assert!(rounds.iter().any(|round| round.duration_since(due).as_secs() == 1), "{rounds:?}");
}

#[test]
fn an_idle_window_wakes_as_quiet_hours_end() {
    let (term, end) = (Term::begin(), time("2027-01-11T09:37:00Z"));
    let local = |time| TimeZone::system().to_datetime(time).strftime("%H:%M").to_string();
    let quiet_hours = Some(QuietHours { from: local(time("2027-01-11T08:00:00Z")), to: local(end) });
    term.desk.app.tracking.edit_course_settings(vec![CourseSettingsEdit::QuietHours(quiet_hours)]).unwrap();
    assert!(idle(&term, "2027-01-11T09:00:00Z", "2027-01-11T10:00:00Z").contains(&end));
}
