//! What a run of commits tells the student, and what it must not.

use jiff::tz::TimeZone;
use lectern_course::news::{AnnouncedDate, Comparison, CourseVersion};
use lectern_course::schedule::{Indexed, Schedule};

use super::{dates, indexed, next, of};

const ELECT: &str = "Elect a leader, replicate its log to every follower, and show that no committed entry is lost when \
    two of five servers crash. Then measure how long recovery takes under load.";
const FIT: &str = "Fit some lines through the housing data, plot their residuals, then explain which features predict \
    prices best in each city. Compare ridge with lasso, using cross validation on held out districts.";

/// A course on 11 January 2027. A file's text stands for its blob.
#[derive(Default)]
struct Course {
    files: Vec<(String, String)>,
    documents: Vec<Indexed>,
    schedule: Schedule,
    told: Vec<AnnouncedDate>,
}

impl Course {
    fn of(files: &[(&str, &str)]) -> Self {
        let mut course = Self::default();
        course.commit(files);
        course.told.clear();
        course
    }

    /// An empty text deletes its file.
    fn commit(&mut self, files: &[(&str, &str)]) -> Vec<String> {
        self.files.retain(|(path, _)| files.iter().all(|file| file.0 != path));
        self.files.extend(files.iter().filter(|it| !it.1.is_empty()).map(|&(path, text)| (path.into(), text.into())));
        self.files.sort();
        let files: Vec<(&str, &str)> = self.files.iter().map(|(path, text)| (&**path, &**text)).collect();
        let mut documents = indexed(&files);
        for it in &mut documents {
            it.blob = files.iter().find(|file| file.0 == it.document.path).unwrap().1.to_owned();
        }
        let schedule = next(&self.schedule, &files);
        let comparison = Comparison {
            before: CourseVersion { schedule: &self.schedule, documents: &self.documents },
            after: CourseVersion { schedule: &schedule, documents: &documents },
            changed: &[documents[0].repo],
            reread: &[],
            own: &[],
            told: &self.told,
            text: &|blob| Some(blob.to_owned()),
            now: "2027-01-11T12:00:00Z".parse().unwrap(),
            zone: &TimeZone::UTC,
        };
        let news = comparison.news();
        self.told.extend(news.iter().filter_map(|it| it.told.clone()));
        (self.documents, self.schedule) = (documents, schedule);
        news.into_iter().map(|it| it.text).collect()
    }
}

#[test]
fn settings_comments_and_templates_are_not_the_syllabus() {
    let page =
        |week, aside| format!("---\ntitle: Syllabus\nweek_shown: {week}\n---\n\n{aside}\n\nWe meet in room 12.\n");
    let mut course = Course::of(&[("syllabus.md", &page(1, ""))]);
    for aside in ["", "<!-- Ask for a larger room next year -->", "{% assign rows = site.data.plan | sort: 'day' %}"] {
        assert_eq!(course.commit(&[("syllabus.md", &page(2, aside))]), [""; 0], "{aside}");
    }
    let moved = page(2, "").replace("12", "40");
    assert_eq!(course.commit(&[("syllabus.md", &moved)]), ["Syllabus has changed: 2 words added or removed."]);
}

#[test]
fn one_edit_in_several_files_is_one_nudge() {
    let mut course = Course::of(&[
        ("hw1/README.md", "# Homework 1\n\nBegin early.\n"),
        ("hw1/sheet.rst", "Homework 1\n==========\n\nBegin now.\n"),
        ("schedule.md", "# Schedule\n\nFirst sorting.\n"),
        ("syllabus.md", "# Syllabus\n\nFirst sorting.\n"),
    ]);
    let news = course.commit(&[
        ("hw1/README.md", &format!("# Homework 1\n\nBegin early. {ELECT}\n")),
        ("hw1/sheet.rst", &format!("Homework 1\n==========\n\nBegin now. {ELECT}\n")),
        ("schedule.md", "# Schedule\n\nFirst sorting, then graphs, trees, hashing.\n"),
        ("syllabus.md", "# Syllabus\n\nFirst sorting, then graphs, trees, hashing.\n"),
    ]);
    let changed: Vec<_> = news.iter().filter_map(|it| Some(it.split_once(" has changed")?.0)).collect();
    assert_eq!((changed, news.len()), (vec!["Homework 1", "Schedule"], 2));
}

#[test]
fn a_second_plan_that_catches_up_with_a_move_is_no_news() {
    let plan = |title, a, b| {
        format!(
            "# {title}\n\n| Date | Topic | Due |\n|-|-|-|\n| 2027-02-02 | Heaps | {a} |\n| 2027-02-09 | Tries | {b} |\n"
        )
    };
    let mut course =
        Course::of(&[("schedule.md", &plan("Schedule", "Lab 1", "")), ("syllabus.md", &plan("Syllabus", "Lab 1", ""))]);
    assert_eq!(course.commit(&[("schedule.md", &plan("Schedule", "", "Lab 1"))]).len(), 1);
    assert_eq!(course.commit(&[("syllabus.md", &plan("Syllabus", "", "Lab 1"))]), [""; 0]);
}

#[test]
fn a_project_that_moves_to_another_week_s_page_in_two_commits_moves_once() {
    let mut course = Course::of(&[("weeks/week5.md", "Project 3 is due 2027-02-10.\n")]);
    assert_eq!(
        course.commit(&[("weeks/week6.md", "Project 3 is due 2027-02-17.\n")]),
        ["Project 3: Wed 10 Feb 2027 → Wed 17 Feb 2027. weeks/week5.md still says Wed 10 Feb 2027."]
    );
    assert_eq!(course.commit(&[("weeks/week5.md", "No class.\n")]), [""; 0]);
    assert_eq!(dates(&course.schedule), ["project-3 2027-02-17 1"]);

    let weekly = [("week1.md", "Exercise 1 is due 2027-02-10.\n"), ("week2.md", "Exercise 1 is due 2027-02-17.\n")];
    assert_eq!(of(&weekly).dates.len(), 2);
}

#[test]
fn old_lines_that_are_grouped_anew_are_no_news() {
    let (first, second) = ("The reflection is due 2027-02-10.\n", "The reflection is due 2027-02-11.\n");
    let mut course = Course::of(&[("day1.md", first), ("news.md", first)]);
    assert_eq!(course.commit(&[("news.md", second)]).len(), 1);
    for (text, count) in [(second, 2), ("", 1)] {
        assert_eq!((course.commit(&[("day2.md", text)]), course.schedule.dates.len()), (vec![], count));
    }
}

#[test]
fn a_page_in_front_of_a_handout_is_no_new_assignment() {
    let sheet = |day| format!("Homework 1\n==========\n\nDue: 2027-02-{day}\n\n{ELECT}\n");
    let mut course = Course::of(&[("sheets/hw1.rst", &sheet(10))]);
    let page = format!("# Homework 1\n\nDue: 2027-02-17\n\n{FIT}\n");
    assert_eq!(
        course.commit(&[("sheets/hw1.rst", &sheet(17)), ("homework1.md", &page)]),
        ["Homework 1: Wed 10 Feb 2027 → Wed 17 Feb 2027."]
    );
}

#[test]
fn a_plan_s_line_that_moves_to_the_day_of_a_part_has_moved() {
    let mut course = Course::of(&[("plan.md", "Lab 6 is due 2027-02-10.\n")]);
    let news =
        course.commit(&[("plan.md", "Lab 6 is due 2027-02-11.\n"), ("news.md", "Lab 6 part 2 is due 2027-02-11.\n")]);
    assert!(matches!(&news[..], [only] if only.ends_with("Wed 10 Feb 2027 → Thu 11 Feb 2027.")), "{news:?}");
}

#[test]
fn a_new_assignment_is_told_once_and_with_a_day_that_is_its_own() {
    for (plan, path, page, told) in [
        (
            "Lab 2 is due 2027-02-10.",
            "lab2.md",
            "# Lab 2\n\nDue: 2027-02-10 17:00",
            "Lab 2 is out, due Wed 10 Feb 2027 17:00.",
        ),
        ("The Lab 2 partner form is due 2027-01-08.", "lab2.md", "# Lab 2\n\nPair up.", "Lab 2 is out."),
        ("Lab 2 is due 2027-02-10.", "labs/owls/README.md", "# Lab: Owls\n\nCount them.", "Lab: Owls is out."),
    ] {
        assert_eq!(Course::of(&[("plan.md", plan)]).commit(&[(path, page)]), [told]);
    }
}

#[test]
fn lecture_notes_that_are_moved_and_retitled_are_not_new() {
    let mut course = Course::of(&[("lectures/one.md", &format!("# Basics\n\n{ELECT}\n"))]);
    let moved = format!("# Consensus\n\n{ELECT} Read on.\n");
    assert_eq!(course.commit(&[("lectures/one.md", ""), ("lectures/raft.md", &moved)]), [""; 0]);
    let other = format!("# Regression\n\n{FIT}\n");
    assert_eq!(
        course.commit(&[("lectures/raft.md", ""), ("lectures/fit.md", &other)]),
        ["New lecture notes: Regression."]
    );
}

#[test]
fn lectures_with_one_title_go_by_their_files() {
    let deck = |topic| format!("# Algorithms\n\nToday is about {topic}.\n");
    let mut course = Course::of(&[("slides/1-heaps.md", &deck("heaps"))]);
    assert_eq!(
        course.commit(&[("slides/2-tries.md", &deck("tries")), ("slides/3-flows.md", &deck("flows"))]),
        ["New lecture notes: 2-tries.md.", "New lecture notes: 3-flows.md."]
    );
}

#[test]
fn retitled_deadlines_of_one_day_do_not_trade_ids() {
    let plan = |titles: [&str; 2]| {
        let mut documents =
            indexed(&[("plan.md", "# Plan\n\n- The survey is due 2027-02-10.\n- The waiver is due 2027-02-10.\n")]);
        documents[0].dates.iter_mut().zip(titles).for_each(|(date, title)| date.title = title.to_owned());
        documents
    };
    let today = jiff::civil::date(2027, 1, 11);
    let before = Schedule::default().next(&plan(["Ant", "Bee"]), &[], today, |_| true);
    let after = before.next(&plan(["Yak", "Cow"]), &[], today, |_| true);
    let id = |schedule: &Schedule| schedule.dates.iter().find(|it| it.sources[0].line == 3).unwrap().id.clone();
    assert_eq!(id(&before), id(&after));
}

#[test]
fn a_chapter_on_collaboration_is_no_swedish_lab() {
    let mut course = Course::of(&[("plan.md", "We begin in January.\n")]);
    assert_eq!(course.commit(&[("guides/remotes.md", "# Git collaboration\n\nPull before you push.\n")]), [""; 0]);
}

#[test]
fn a_copy_of_a_plan_that_follows_a_commit_later_is_no_news() {
    let page = |topic| format!("| Week | Topic |\n|-|-|\n| 1 | Heaps and tries |\n| 2 | Flows |\n| 3 | {topic} |\n");
    let sheet = |topic| format!("[Sheet 1]\n{}", page(topic)) + "| 4 | Lab 1 due 2027-02-10 |\n";
    let page = |topic| page(topic) + "| 4 | Lab 1 due 2027-02-10 |\n";
    let mut course = Course::of(&[("schedule.md", &page("Open")), ("schedule.xlsx", &sheet("Open"))]);
    assert_eq!(course.commit(&[("schedule.md", &page("How to give a talk"))]).len(), 1);
    assert_eq!(course.commit(&[("schedule.xlsx", &sheet("How to give a talk"))]), [""; 0]);
    assert_eq!(course.commit(&[("schedule.xlsx", &sheet("Guest lecture by video link"))]).len(), 1);
}

#[test]
fn a_change_is_news_though_it_makes_a_page_like_its_sibling() {
    for [first, second] in [["exams/midterm1.md", "exams/midterm2.rst"], ["a/syllabus.md", "b/syllabus.md"]] {
        let page = |room| format!("We meet in room {room}. {FIT}\n");
        let mut course = Course::of(&[(first, &(page(40) + "\n")), (second, &page(12))]);
        assert_eq!(course.commit(&[(second, &page(40))]).len(), 1, "{second}");
    }
}

#[test]
fn parts_that_all_move_by_a_week_keep_their_ids() {
    let page = |a, b| format!("# Project 1\n\n## Proposal\n\nDue: 2027-02-{a}\n\n## Report\n\nDue: 2027-02-{b}\n");
    let mut course = Course::of(&[("project1.md", &page(10, 17))]);
    let ids = |course: &Course| course.schedule.dates.iter().map(|it| it.id.clone()).collect::<Vec<_>>();
    let before = ids(&course);
    let news = course.commit(&[("project1.md", &page(17, 24))]);
    assert_eq!((ids(&course), news.iter().filter(|it| it.contains("2027 → Wed")).count()), (before, 2));
}

#[test]
fn work_in_lettered_parts_moves_once_and_a_further_part_moves_nothing() {
    let part = |letter| format!("# Homework 6{letter}\n\nDue: 2027-02-11\n");
    let mut course = Course::of(&[("plan.md", "Homework 6 is due 2027-02-10.\n")]);
    let news = course.commit(&[("hw6/hw6A.md", &part('A')), ("hw6/hw6B.md", &part('B'))]);
    assert!(news[1].contains("Wed 10 Feb 2027 → Thu 11 Feb 2027."), "{news:?}");
    assert_eq!(course.commit(&[("plan.md", "Homework 6 is due 2027-02-11.\n")]), [""; 0]);
    assert_eq!(course.commit(&[("homework6.md", "# Homework 6\n\nDo all its parts.\n")]), [""; 0]);
    assert_eq!(course.commit(&[("hw6/hw6C.md", &part('C'))]), ["Homework 6C is due Thu 11 Feb 2027."]);
}

#[test]
fn a_change_is_news_though_another_page_has_its_words() {
    let mut course = Course::of(&[
        ("schedule.md", &format!("# Schedule\n\nWe meet in room 40. The syllabus has more. {FIT}\n")),
        ("syllabus.md", "# Syllabus\n\nWe meet in room 12.\n"),
    ]);
    assert_eq!(course.commit(&[("syllabus.md", "# Syllabus\n\nWe meet in room 40.\n")]).len(), 1);
}

#[test]
fn notes_that_are_split_off_are_not_new() {
    let mut course = Course::of(&[("lectures/one.md", &format!("# Basics\n\n{ELECT}\n\n{FIT}\n"))]);
    let (kept, split) = (format!("# Basics\n\n{ELECT}\n"), format!("# Regression\n\n{FIT}\n"));
    assert_eq!(course.commit(&[("lectures/one.md", &kept), ("lectures/two.md", &split)]), [""; 0]);

    // The earlier lecture keeps the words that this one repeats.
    let (mended, recap) = (format!("{kept} Read on.\n"), format!("# Elections\n\n{ELECT}\n"));
    assert_eq!(
        course.commit(&[("lectures/one.md", &mended), ("lectures/three.md", &recap)]),
        ["New lecture notes: Elections."]
    );
}

#[test]
fn a_checkpoint_that_came_first_does_not_move_to_the_project_s_day() {
    let mut course = Course::of(&[("news.md", "Project 1 checkpoint is due 2027-02-03.\n")]);
    let id = course.schedule.dates[0].id.clone();
    let page = "# Project 1: Shell\n\nCheckpoint due: 2027-02-03\n\nDue: 2027-02-10\n";
    assert_eq!(
        course.commit(&[("project1.md", page)]),
        ["Project 1: Shell is out. Its first deadline is Wed 3 Feb 2027."]
    );
    assert_eq!(course.schedule.dates[0].id, id);
}

#[test]
fn a_handout_with_another_title_and_day_than_its_plan_s_has_moved() {
    let plan = |day| format!("# Plan\n\n- Lab 5: Cookies is due 2027-02-{day}\n");
    let mut course = Course::of(&[("plan.md", &plan(10))]);
    let news = course.commit(&[("plan.md", &plan(17)), ("lab5.md", &format!("# Lab 5, Web Security\n\n{ELECT}\n"))]);
    assert!(matches!(&news[..], [_, moved] if moved.ends_with("Wed 10 Feb 2027 → Wed 17 Feb 2027.")), "{news:?}");
    assert_eq!(dates(&course.schedule), ["lab-5 2027-02-17 1"]);
}

#[test]
fn a_day_that_becomes_unclear_is_quoted() {
    for (day, quoted) in [("Sunday, February 10", "Feb"), ("TBA", "TBA")] {
        let mut course = Course::of(&[("plan.md", "# Spring 2027\n\nLab 2 is due Wednesday, February 10.\n")]);
        let news = course.commit(&[("plan.md", &format!("# Spring 2027\n\nLab 2 is due {day}.\n"))]);
        let said = news[0].strip_prefix("Lab 2: Wed 10 Feb 2027 → no clear day. plan.md now says “");
        assert!(said.is_some_and(|said| said.contains(quoted)), "{news:?}");
    }
}

#[test]
fn a_lecture_with_a_nameless_deadline_is_not_itself_due() {
    let notes = |title| {
        format!(
            "# {title}\n\nDeadline: 2027-02-10 08:00 so tell us soon what went well, which parts went badly, and why.\n"
        )
    };
    let mut course = Course::of(&[("plan.md", "We begin in January.\n")]);
    assert_eq!(
        course.commit(&[("lectures/8.md", &notes("Heaps"))]),
        ["New deadline in Heaps: Wed 10 Feb 2027 08:00.", "New lecture notes: Heaps."]
    );
    assert_eq!(course.commit(&[("lectures/9.md", &notes("Tries"))]), ["New lecture notes: Tries."]);
    assert_eq!(course.schedule.dates.iter().map(|it| &it.title).collect::<Vec<_>>(), ["Deadline in Heaps"]);

    let bare = |title| format!("# {title}\n\nWrite one.\n\nDue: 2027-02-10\n");
    assert_eq!(of(&[("lectures/8.md", &bare("Heaps")), ("lectures/9.md", &bare("Tries"))]).dates.len(), 2);
}

#[test]
fn students_folders_and_a_lecture_s_data_are_no_news() {
    let mut course = Course::of(&[("assignments/assignment-1.md", "# Assignment 1\n\nDue: 2027-02-10\n")]);
    let page = format!("# Overview\n\n{FIT}\n");
    assert_eq!(course.commit(&[("assignments/ada/1/README.md", &page)]), [""; 0]);
    assert_eq!(course.commit(&[("lectures/lec3/data/lec3_page.md", &format!("# Shop\n\n{ELECT}\n"))]), [""; 0]);
    assert_eq!(course.commit(&[("lectures/fits/fig/plot.md", "# Residuals\n\nBy city and by year.\n")]), [""; 0]);
    assert_eq!(course.commit(&[("lectures/data/notes.md", "# Tidy data\n\nOne row is one case.\n")]).len(), 1);
    assert_eq!(course.commit(&[("assignments/unit2/owls/README.md", "# Owls\n\nCount them.\n")]).len(), 1);
}

#[test]
fn a_built_page_s_edit_is_its_source_s() {
    let built = |stamp| format!("<h1>Syllabus</h1><p>Lab 1 is due 2027-02-10.<p>{FIT}<p>Built at {stamp}");
    let mut course = Course::of(&[("syllabus.md", &format!("# Syllabus\n\n{FIT}\n")), ("syllabus.html", &built(1410))]);
    assert_eq!(course.commit(&[("syllabus.html", &built(1532))]), [""; 0]);
}

#[test]
fn a_past_date_whose_year_is_judged_anew_has_not_moved() {
    let mut course = Course::of(&[("README.md", "# Fall 2025\n"), ("lab6.md", "# Lab 6\n\nDue: November 6\n")]);
    assert_eq!(course.commit(&[("README.md", "# Fall 2026\n")]), [""; 0]);
    assert_eq!(dates(&course.schedule), ["lab-6 2026-11-06 1"]);
}
