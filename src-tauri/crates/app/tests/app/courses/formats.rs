//! A course whose dates lie in data files and calendars, and what its staff post during the term.

use lectern_app::GapKind;
use lectern_app::NudgeKind::{DeadlineChanged, NewContent};

use super::{Term, one};

const SCHEDULE: &str = "- date: 2027-03-01\n  topic: Consensus\n  due: Essay 1\n";

fn dates(term: &Term) -> Vec<String> {
    term.course().deadlines.iter().skip(2).map(|it| format!("{} {}", it.title, it.date)).collect()
}

#[test]
fn a_broken_data_file_is_one_gap_and_keeps_its_dates() {
    let term = Term::begin();
    term.info.commit(&[("_data/schedule.yml", SCHEDULE)]);
    assert_eq!(term.sync(), one(NewContent, "Essay 1 is due Mon 1 Mar 2027."));
    let gaps = term.course().gaps.len();

    term.info.commit(&[("_data/schedule.yml", format!("{SCHEDULE}- date: [\n")), ("chart.yml", "a: [".to_owned())]);
    assert_eq!((term.sync(), dates(&term)), (vec![], vec!["Essay 1 2027-03-01".to_owned()]));
    let course = term.course();
    let unread: Vec<_> =
        course.gaps.iter().filter(|gap| gap.kind == GapKind::Unread).map(|gap| gap.path.as_deref()).collect();
    assert_eq!((unread, course.gaps.len()), (vec![Some("_data/schedule.yml")], gaps + 1));
}

#[test]
fn a_date_that_moves_in_a_site_s_variables_is_news() {
    let term = Term::begin();
    term.info.commit(&[("_variables.yml", "day: 2027-03-01\n"), ("dates.qmd", "Essay 1 is due {{< var day >}}.\n")]);
    term.sync();
    term.info.commit(&[("_variables.yml", "day: 2027-03-08\n")]);
    assert_eq!(term.sync(), one(DeadlineChanged, "Essay 1: Mon 1 Mar 2027 → Mon 8 Mar 2027."));
}

#[test]
fn a_calendar_file_gives_its_deadlines() {
    let term = Term::begin();
    let event =
        |title| format!("BEGIN:VEVENT\nUID:{title}\nDTSTART;VALUE=DATE:20270301\nSUMMARY:{title}\nEND:VEVENT\n");
    let calendar =
        format!("BEGIN:VCALENDAR\nVERSION:2.0\n{}{}END:VCALENDAR\n", event("Essay 1 due"), event("Lecture 9"));
    term.info.commit(&[("course.ics", calendar)]);
    term.sync();
    assert_eq!(dates(&term), ["Essay 1 2027-03-01"]);
}

#[test]
fn a_commit_of_one_file_reads_one_file_whatever_else_the_course_holds() {
    let term = Term::begin();
    let others =
        [("_data/staff.yml", "- name: Staff\n"), ("plan.html", "<p>Plan</p>"), ("_data/schedule.yml", SCHEDULE)];
    term.info.commit(&others);
    term.sync();
    term.info.commit(&[("help.rst", "Help\n====\n\nAsk in the forum.\n")]);
    assert_eq!(term.files_read_by_sync(), 1);
}

#[test]
fn an_announcement_is_news_once_and_a_mended_typo_is_none() {
    let term = Term::begin();
    let page =
        |posts: &str| format!("# DS300\n\n## Announcements\n\n{posts}\n## Staff\n\nAsk us anything in the forum.\n");
    term.info.commit(&[("README.md", page("- The lab sesion moves to the second floor.\n"))]);
    assert_eq!(term.sync(), one(NewContent, "New announcement: “The lab sesion moves to the second floor.”"));
    let mended = "- The lab session moves to the second floor.\n";
    term.info.commit(&[("README.md", page(mended))]);
    assert_eq!(term.sync(), []);
    term.info.commit(&[("README.md", page(&format!("- Bring a laptop to every class.\n{mended}")))]);
    assert_eq!(term.sync(), one(NewContent, "New announcement: “Bring a laptop to every class.”"));
}

#[test]
fn new_lecture_notes_are_news_and_many_at_once_are_one_nudge() {
    let term = Term::begin();
    let notes = |number| (format!("lectures/{number}.md"), format!("# Lecture {number}\n\nClocks drift.\n"));
    let post = |all: &[(String, String)]| {
        term.info.commit(&all.iter().map(|(path, text)| (&**path, text)).collect::<Vec<_>>())
    };
    post(&[notes(1)]);
    assert_eq!(term.sync(), one(NewContent, "New lecture notes: Lecture 1."));
    post(&[(notes(1).0, notes(1).1 + "So they are set anew.\n")]);
    assert_eq!(term.sync(), []);
    post(&[2, 3, 4, 5].map(notes));
    assert_eq!(term.sync(), one(NewContent, "New lecture notes: Lecture 2, Lecture 3, Lecture 4 and 1 more."));
}
