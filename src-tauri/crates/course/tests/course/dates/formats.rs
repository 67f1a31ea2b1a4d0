//! One schedule reads the same in every format, and however it is saved.

use lectern_course::{CourseFile, Evidence, scan};

use super::{course, summary};

#[test]
fn one_schedule_in_every_format() {
    for (path, text) in [
        ("plan.md", "| Lab | Due |\n|-|-|\n| Lab 1 | March 3, 2025 |\n"),
        ("plan.html", "<table><tr><th>Lab<th>Due<tr><td>Lab&nbsp;1<td><s>Feb 24</s> Mar 3</table>"),
        ("plan.rst", "=====  =====\nLab    Due\n=====  =====\nLab 1  Mar 3\n=====  =====\n"),
        ("plan.adoc", "|===\n|Lab |Due\n\n|Lab 1\n|Mar 3\n|===\n"),
        ("plan.tex", "\\begin{tabular}{ll}\nLab & Due \\\\\nLab 1 & March 3$^{rd}$ \\\\\n\\end{tabular}\n"),
        ("schedule.txt", "Lab 1 is due March 3.\n"),
        ("schedule.csv", "Lab,Due\nLab 1,2025-03-03\n"),
        ("schedule.csv", "\u{feff}Algorithms, spring;;\r\n\r\nLab;Out;Due\r\nLab 1;24.02.2025;03.03.2025\r\n"),
        ("schedule.csv", "lab,due_date\n\"Lab 1\",3-Mar-25\n"),
        ("schedule.csv", "Lab,Due\nLab 1,45719\n"),
        ("schedule.tsv", "Lab\tDue\nLab 1\tMonday, March 3rd\n"),
        ("schedule.json", "[{\"name\": \"Lab 1\", \"due\": \"2025/03/03\"}]"),
        ("schedule.toml", "[[labs]]\nname = \"Lab 1\"\ndue = 2025-03-03\n"),
        ("plan.pdf", "[Page 1]\nImportant dates\n\nLab 1 due . . . . . . . . . . March 3\n"),
        ("plan.ipynb", "[Cell 1: code]\ndue = 'April 1'\n\n[Cell 2: markdown]\nLab 1 is due March 3.\n"),
        ("plan.xlsx", "[Sheet 1: Plan]\n| Lab | Due |\n| --- | --- |\n| Lab 1 | 2025-03-03 |\n"),
    ] {
        let dates = course("algorithms", &[(path, text)]);
        assert_eq!(summary(&dates), "2025-03-03", "{path}: {text}");
        assert_eq!(dates.deadlines[0].title, "Lab 1", "{path}: {text}");
    }
}

#[test]
fn a_page_and_its_built_copy_count_once() {
    let built = "<h1>Lab 1</h1><p>Due February 24, 2025</p>";
    for copy in ["labs/lab1.html", "docs/labs/lab1.html", "public/labs/lab1/index.html"] {
        let files = [("labs/lab1.qmd", "# Lab 1\n\nDue March 3, 2025"), (copy, built)];
        let found = scan(&files.map(|(path, text)| CourseFile { path, text }), Evidence::default());
        assert_eq!((summary(&found.dates), found.docs.len()), ("2025-03-03".to_owned(), 1), "{copy}");
    }
}

#[test]
fn a_built_copy_gives_the_dates_that_its_source_computes() {
    let files = [("plan.Rmd", "```{r}\nkable(plan)\n```\n"), ("plan.html", "<p>Lab 1 is due March 3.</p>")];
    assert_eq!(summary(&course("algorithms", &files)), "2025-03-03");
}

super::cases! {
    a_title_row_above_the_header: "<table><tr><td colspan=3>Spring<tr><th>Lab<th>Out<th>Due<tr><td>1<td>Feb 24<td>Mar 3</table>" => "2025-03-03",
    a_table_of_work_and_dates: "| Assignment | Date | Weight |\n|-|-|-|\n| Introduction | Mar 3 | 10% |" => "2025-03-03",
    a_date_beside_its_work: "| Heaps | Feb 27 | Homework 1 | Mar 3 |\n|-|-|-|-|" => "2025-03-03",
    unnumbered_work_in_a_due_column: "| Date | Due |\n|-|-|\n| Mar 3 | Literature search |\n| Mar 5 | Read chapter 4 |" => "2025-03-03",
    an_order_to_submit: "| Date | Work |\n|-|-|\n| Mar 3 | Submit a file with your graphs |" => "2025-03-03",
    a_topic_that_runs_on_into_a_deadline: "- Mar 3: Heaps, tries, skip lists, splay trees and other balanced search trees **Lab 2 is due**" => "2025-03-03",
    a_day_s_line_with_its_entries_after_it: "Mar 3: Heaps\n\nReading: chapter 6\n\nHW 2 due" => "2025-03-03",
    a_date_some_lines_below_submission: "## Submission\n\n## The report\n\n- Date and time: March 3, 20:00" => "2025-03-03 20:00",
    a_number_spelled_with_no: "Assignment No. 4 Due: March 3" => "2025-03-03",
    a_few_quizzes_are_the_only_exams: "| Date | What |\n|-|-|\n| Mar 3 | Quiz 1 |" => "exam 2025-03-03",
    quizzes_beside_an_exam_are_work: "| Date | What |\n|-|-|\n| Mar 3 | Quiz 1 |\n| Mar 5 | Midterm |" => "2025-03-03, exam 2025-03-05",
    a_take_home_exam_counts_on_its_last_day: "The take-home exam runs March 3-10." => "exam 2025-03-10",
    an_oral_exam_takes_its_week: "The oral exam is March 3-7." => "exam 2025-03-03, exam 2025-03-07",
    two_exams_in_one_sentence: "The midterm is on March 3 and the final on May 20." => "exam 2025-03-03, exam 2025-05-20",
    portuguese: "Prazo de entrega: 3 de março de 2025, às 23h59.\n\nProva 1: 14/out/2025" => "2025-03-03 23:59, exam 2025-10-14",
    dutch: "| Opdracht | Deadline |\n|-|-|\n| 1 | ma 3 mrt 17:59 |\n\nHet tentamen is op 20 mei." => "2025-03-03 17:59, exam 2025-05-20",
    italian: "Il progetto va consegnato entro il 3 marzo alle 18:00.\n\nPrimo appello: 20 maggio" => "2025-03-03 18:00, exam 2025-05-20",
    out_and_set_are_no_months: "Problem Set 3 due March 3, HW 4 out" => "2025-03-03",
}

super::cases! {
    a_date_that_a_narrow_cell_breaks: "| Work |\n|-|\n| Quiz 4 due April<br>22nd (5pm) |" => "2025-04-22 17:00",
    a_section_s_number_below_a_lead_in: "## Deadline\n\n4.3. Helper links" => "",
    a_numbered_week_of_a_day: "Labs are due on Fridays.\n\n| Week | Topic |\n|-|-|\n| 2. Week of Mar 3 | Heaps<br>Lab 1 due |" => "2025-03-07",
    a_week_s_reading_is_not_among_the_key_dates: "## Key dates\n\nWeek 1: March 6\n\n- Application paper: Heaps" => "",
}

super::cases! {
    work_with_its_share_of_the_grade: "| Item | Weight | Date |\n|-|-|-|\n| Essay 1 | 20% | Mar 3 |" => "2025-03-03",
    work_that_goes_in_and_out: "| Date | Work |\n|-|-|\n| Mar 3 | HW 1 in, HW 2 out |" => "2025-03-03",
    a_lead_in_below_a_day_is_no_deadline: "### March 3\n\nAssignments due:\n\n- Lab 2" => "2025-03-03",
}

super::cases! {
    bare_days_below_their_month: "| Date | Topic |\n|-|-|\n| Mar 3 | Heaps |\n| Wed 5 | HW 1 due |" => "2025-03-05",
    bare_days_in_a_month_s_grid: "| Mon | Tue |\n|-|-|\n| Mar 3<br>Heaps | 4<br>HW 1 due |" => "2025-03-04",
    days_and_entries_in_one_paragraph: "**Mar 3**\nHeaps\nHW 1 due\n**Mar 5**\nTries\nHW 2 due" => "2025-03-03, 2025-03-05",
    a_session_s_line: "Session 3 - Monday 3 March - Essay 1 due" => "2025-03-03",
    work_is_due_though_there_is_no_class: "| Date | Topic |\n|-|-|\n| Mar 5 | No class - Paper 1 due |" => "2025-03-05",
    letters_for_weekdays: "| Date | HW due |\n|-|-|\n| M 3/3 | #1 |\n| W 3/19 | |" => "2025-03-03",
}

super::cases! {
    a_quiz_does_not_follow_the_homework_s_day: "Assignments are due Mondays.\n\n| Week of | What |\n|-|-|\n| Mar 3 | Quiz 1 |" => "",
    a_day_s_last_words_do_not_head_the_next_days: "## Lab 3 is due\n\n- Mar 7: Heaps" => "",
    a_subject_that_ends_in_a_word_for_an_exam: "| Data | Tópico |\n|-|-|\n| 17/03 | Gráficos de regressão parcial |" => "",
}

#[test]
fn a_page_that_only_lies_where_a_copy_would_keeps_its_own_dates_and_doubts() {
    let site = "<p>Essay 1 is due March 3.<p>Lab 1 report is due March 10.<p>Homework 2 is due TBD.";
    let dates = course("algorithms", &[("README.md", "Lab 1 draft is due March 3."), ("docs/index.html", site)]);
    assert_eq!((summary(&dates).as_str(), dates.doubts.len()), ("2025-03-03, 2025-03-03, 2025-03-10", 1));
}

#[test]
fn a_picture_that_is_wrapped_over_lines_takes_no_room_and_moves_no_line() {
    let text =
        format!("<img src=\"data:image/png;base64,{}\">\n\nDue March 3", vec!["iVBO".repeat(19); 100].join("\n   "));
    let words = lectern_course::page::words("lab1.md", &text);
    assert!(words.len() < text.len() / 10);
    assert_eq!(super::page(&words).deadlines[0].line, 102);
}

#[test]
fn an_exam_is_not_called_after_its_review() {
    assert_eq!(super::page("# Midterm review\n\nThe midterm is on March 3.").exams[0].title, "Midterm");
}

super::cases! {
    a_subject_that_begins_like_a_french_exam: "| Date | Topic |\n|-|-|\n| Mar 3 | Intra-domain routing |" => "",
    an_exam_that_is_called_a_checkpoint: "| Date | What |\n|-|-|\n| Mar 3 | Checkpoint Exam: TCP |" => "exam 2025-03-03",
    a_remark_on_an_exam_is_not_its_day: "- Mar 3: See the old papers. Midterm 2 is like the first." => "",
    a_deadline_s_line_ends_with_its_weekday: "Lab 1 due Friday\nMidterm on March 10" => "exam 2025-03-10",
    a_date_in_chinese_signs: "- 2025-02-24: Lab 1, Deadline: 2025 年 3 月 3 日 16:00" => "2025-03-03 16:00",
}
