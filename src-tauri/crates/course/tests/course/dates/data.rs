//! The data of site generators.

use super::{course, summary};

fn schedule(text: &str) -> String {
    summary(&course("algorithms", &[("_data/schedule.yml", text)]))
}

#[test]
fn records_of_many_shapes_give_the_same_deadline() {
    for text in [
        "- date: 2025-03-03\n  topic: Heaps\n  due: Lab 2\n",
        "- date: 2025-03-03\n  due:\n    - name: Lab 2\n      url: /labs/2.html\n",
        "- date: 2025-03-03\n  due: [Lab 2]\n",
        "- date: 2025-02-24\n  lab:\n    number: 2\n    due_date: 2025-03-03\n",
        "- week: 8\n  days:\n    - date: March 3\n      events:\n        - {name: Lab 2, type: due}\n",
        "- week: 8\n  days:\n    - date: March 3\n      events:\n        '**Lab 2 due**{: .label }': ''\n",
        "- {date: 2025-03-03, title: Lab 2, is_due: true}\n",
        "labs:\n  - title: Lab 2\n    out: 2025-02-24\n    dueDate: 2025-03-03\n",
        "lab2:\n  due: {date: 2025-03-03}\n",
        "deadlines:\n  lab1: TBA\n  lab2: March 3\n",
        "2025-03-03:\n  due: Lab 2\n",
    ] {
        let dates = course("algorithms", &[("_data/schedule.yml", text)]);
        assert_eq!(summary(&dates), "2025-03-03", "{text}");
        assert_eq!(dates.deadlines[0].title.to_lowercase().replace(' ', ""), "lab2", "{text}");
    }
}

#[test]
fn an_exam_by_its_topic_or_its_list() {
    assert_eq!(schedule("- date: 2025-05-21\n  topic: Final exam (Wednesday 6-8pm)\n"), "exam 2025-05-21 18:00");
    assert_eq!(schedule("exams:\n  - name: Midterm\n    date: 2025-03-05\n"), "exam 2025-03-05");
}

#[test]
fn what_is_only_handed_out_is_not_due() {
    assert_eq!(schedule("- date: 2025-03-03\n  out: Lab 2\n- date: 2025-03-05\n  homework: HW 3\n"), "");
}

#[test]
fn a_data_set_s_due_dates_are_none_of_the_course_s() {
    let invoices = "customer,due date\nNorthwind,2025-03-03\n";
    assert_eq!(summary(&course("algorithms", &[("data/invoices.csv", invoices)])), "");
    let grades = "work,due date\nHomework 1,2025-03-03\n";
    assert_eq!(summary(&course("algorithms", &[("lab1/assignments.csv", grades)])), "");
}

#[test]
fn a_site_s_variables_are_filled_in() {
    for (path, data, placeholder) in [
        ("_variables.yml", "one:\n  day: March 3\n", "{{< var one.day >}}"),
        ("_config.yml", "first: March 3\n", "{{ site.first }}"),
        ("_data/days.yml", "first: March 3\n", "{{ site.data.days.first | date: '%b %d' }}"),
        ("hugo.toml", "[params]\nfirst = \"March 3\"\n", "{{< param first >}}"),
    ] {
        let dates = course("algorithms", &[(path, data), ("lab1.md", &format!("Due {placeholder}"))]);
        assert_eq!((summary(&dates), dates.deadlines[0].path.as_str()), ("2025-03-03".to_owned(), "lab1.md"), "{path}");
    }
}

#[test]
fn a_time_alone_marks_a_row_s_day_as_a_deadline() {
    let table =
        "date,date_end,title,deadline\n2025-03-03,,Heaps,\n2025-03-05,,Essay,noon\n2025-03-10,2025-03-17,Exam 1,\n";
    assert_eq!(summary(&course("algorithms", &[("schedule.csv", table)])), "2025-03-05 12:00, exam 2025-03-17");
}

#[test]
fn a_list_of_work_with_one_date_each_gives_deadlines() {
    assert_eq!(schedule("- title: Assignment 1\n  date: 2025-03-03\n  points: 5\n"), "2025-03-03");
    assert_eq!(schedule("- title: Assignment 1\n  date: 2025-02-24\n  due: 2025-03-03\n"), "2025-03-03");
}

#[test]
fn a_file_that_is_named_after_work_lists_it_by_any_title() {
    for (path, text) in [
        ("_data/homework.yml", "- title: Binary trees\n  due: 2025-03-03\n"),
        ("assignments.csv", "Title,Due\nBinary trees,2025-03-03\n"),
        ("hw2/assignment.yml", "due: 2025-03-03\n"),
    ] {
        assert_eq!(summary(&course("algorithms", &[(path, text)])), "2025-03-03", "{path}");
    }
}
