crate::cases! {
    only_the_due_column: "| Lab | Out | Due |\n|-|-|-|\n| 1 | Feb 24 | Mar 3 |" => "2025-03-03",
    a_header_s_time: "| Lab | Due (5pm) |\n|-|-|\n| 1 | Mar 3 |" => "2025-03-03 17:00",
    an_exam_in_the_due_column: "| What | Due |\n|-|-|\n| Midterm | Mar 3 and Mar 4 |" => "exam 2025-03-03, exam 2025-03-04",
    an_entry_on_a_lecture_s_day: "| Date | Topic | Notes |\n|-|-|-|\n| Mar 3 | Heaps | HW 1 due<br>HW 2 out |\n| Mar 5 | Tries | HW 3 out |" => "2025-03-03",
    an_entry_s_own_date: "| Date | Work |\n|-|-|\n| Mar 3 | HW 1 (due Mar 7) |" => "2025-03-07",
    an_entry_s_own_weekday: "| Date | Work |\n|-|-|\n| Mar 3 | HW 1 due Friday |" => "",
    work_named_in_a_due_column: "| Date | Due |\n|-|-|\n| Mar 3 | M1: Design |\n| Mar 5 | - |" => "2025-03-03",
    a_row_for_a_whole_week: "| Week of | Work |\n|-|-|\n| Mar 3 | HW 1 due |" => "",
    a_row_of_each_week_by_its_monday: "| Week | Date | Work |\n|-|-|-|\n| 1 | Mar 3 - Mar 7 | HW 1 due |" => "",
    an_exam_on_a_lecture_s_day: "| Date | Topic |\n|-|-|\n| Mar 3 | Midterm review |\n| Mar 5 | **Midterm** |" => "exam 2025-03-05",
    a_table_of_keys_and_values: "| | |\n|-|-|\n| Released | Feb 24 |\n| Deadline | Mar 3, 17:00 |" => "2025-03-03 17:00",
    a_table_under_a_heading: "## Deadlines\n\n| What | Date |\n|-|-|\n| Essay | Mar 3 |" => "2025-03-03",
    a_lecture_plan_under_a_heading: "## Deadlines\n\n| Date | Topic |\n|-|-|\n| Mar 3 | Heaps |" => "",
    a_mixed_heading_counts_named_work_only: "## Plan and deadlines\n\n| Date | What |\n|-|-|\n| Mar 3 | Heaps |\n| Mar 5 | Essay |" => "2025-03-05",
    a_lecture_about_deadlines: "| Date | Topic |\n|-|-|\n| Mar 3 | Deadline scheduling |\n| Mar 5 | Go over exam |" => "",
    entries_parted_by_commas: "| Date | Notes |\n|-|-|\n| Mar 3 | No class, HW 1 due |" => "2025-03-03",
    a_row_s_kind_and_name_are_one_deadline: "| Kind | Date | What |\n|-|-|-|\n| Deadline | Mar 3 | HW 1 due |" => "2025-03-03",
    a_shifted_html_row: "<table><tr><th>Week</th><th>Due</th><th>Out</th></tr><tr><td>Mar 3</td><td>Mar 5</td></tr></table>" => "",
    a_weekly_grid: "| Mon | Wed |\n|-|-|\n| Mar 3<br>Heaps | Mar 5<br>Lab 1 due |" => "2025-03-05",
    months_in_their_own_column: "| Month | Day | Work |\n|-|-|-|\n| March | 3 | |\n| | 10 | Lab 1 due |" => "2025-03-10",
    a_hidden_row_does_not_end_the_table: "| Lab | Due |\n|-|-|\n<!-- | 1 | Mar 3 | -->\n| 2 | Mar 10 |" => "2025-03-10",
    an_html_table: "<table>\n<tr><th>Lab</th><th>Due</th></tr>\n<tr><td>1</td><td>Mar 3</td></tr>\n</table>" => "2025-03-03",
    a_table_without_its_rule: "| Lab | Due |\n| 1 | Mar 3 |\n| 2 | Mar 10 |" => "2025-03-03, 2025-03-10",
}

#[test]
fn a_linked_task_counts_only_on_the_day_its_own_page_gives() {
    let plan = "| Date | Lab |\n|-|-|\n| Feb 24 | [L1](labs/1.md) |\n| Mar 3 | [L1](labs/1.md) |";
    let dates = crate::course("algorithms", &[("plan.md", plan), ("labs/1.md", "Due March 3, 8:00")]);
    assert_eq!(crate::summary(&dates), "2025-03-03 08:00, 2025-03-03 08:00");
}
