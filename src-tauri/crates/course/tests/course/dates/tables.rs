super::cases! {
    only_the_due_column: "| Lab | Out | Due |\n|-|-|-|\n| 1 | Feb 24 | Mar 3 |" => "2025-03-03",
    a_header_s_time: "| Lab | Due (5pm) |\n|-|-|\n| 1 | Mar 3 |" => "2025-03-03 17:00",
    an_exam_in_the_due_column: "| What | Due |\n|-|-|\n| Midterm | Mar 3 and Mar 4 |" => "exam 2025-03-03, exam 2025-03-04",
    an_entry_on_a_lecture_s_day: "| Date | Topic | Notes |\n|-|-|-|\n| Mar 3 | Heaps | HW 1 due<br>HW 2 out |\n| Mar 5 | Tries | HW 3 out |" => "2025-03-03",
    an_entry_s_own_date: "| Date | Work |\n|-|-|\n| Mar 3 | HW 1 (due Mar 7) |" => "2025-03-07",
    an_entry_s_own_weekday: "| Date | Work |\n|-|-|\n| Mar 3 | HW 1 due Friday |" => "2025-03-07",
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
    a_cell_merged_over_rows_keeps_the_columns:
        "<table><tr><th>Week<th>Out<th>Due<tr><td rowspan=2>1<td>Mar 3<td>Mar 5<tr><td>Mar 6<td>Mar 7</table>" => "2025-03-05, 2025-03-07",
    a_cell_merged_over_columns_keeps_the_columns:
        "<table><thead><th>Lab</th><th>Out</th><th>Due</th></thead><tr><td colspan=\"2\">1</td><td>Mar 5</td></tr></table>" => "2025-03-05",
    a_merged_date_holds_for_its_rows:
        "<table><tr><td rowspan=2>Mar 3</td><td>Heaps</td></tr><tr><td>HW 1 due</td></tr></table>" => "2025-03-03",
    an_entry_merged_over_days_has_no_day:
        "<table><tr><td>Mar 3</td><td rowspan=2>HW 1 due</td></tr><tr><td>Mar 5</td></tr></table>" => "",
    an_empty_date_goes_on_with_the_day: "| Date | What |\n|-|-|\n| Mon Mar 3 | Heaps |\n| | HW 1 due |" => "2025-03-03",
    an_empty_date_below_what_may_be_a_week: "| Date | What |\n|-|-|\n| Mar 3 | Heaps |\n| | HW 1 due |" => "",
    a_weekday_in_a_week_s_row: "| Week of | Work |\n|-|-|\n| Mar 3 | HW 1 due Friday 5pm |" => "2025-03-07 17:00",
    a_weekday_that_may_be_next_week_s: "| Week of | Work |\n|-|-|\n| Mar 3 | HW 1 (due Tuesday)<br>HW 2 due Monday |" => "",
    a_grid_of_weeks_and_weekdays: "| Week of | Tue | Thu |\n|-|-|-|\n| Mar 3 | Lab 1 due | Midterm |" => "2025-03-04, exam 2025-03-06",
    a_week_that_begins_on_another_day: "| Week | Tue | Thu |\n|-|-|-|\n| Mar 7 | Lab 1 due | |" => "",
    bare_numbers_in_a_due_column: "| Date | HW out | HW due |\n|-|-|-|\n| Mar 3 | 1 | |\n| Mar 10 | 2 | 1 |" => "2025-03-10",
    numbered_work_in_a_due_column: "| Date | Due |\n|-|-|\n| Mar 3 | Tutorial 1 |\n| Mar 5 | Week 2 |" => "2025-03-03",
    the_end_of_a_piece_of_work: "| Lab | Start | End |\n|-|-|-|\n| 1 | Mar 3 | Mar 14 |" => "2025-03-14",
    a_table_of_milestones: "| Milestone | Date |\n|-|-|\n| Proposal | Mar 3 |\n| Demo | Mar 5 |" => "2025-03-03",
    a_postponed_row: "| Due | What |\n|-|-|\n| Mar 3 | postponed |" => "",
    a_row_s_own_time_before_the_file_s: "Labs are due at 10pm.\n\n| Due | What |\n|-|-|\n| Mar 3 | Lab 1 (9am) |" => "2025-03-03 09:00",
    an_exam_with_remarks: "| Date | What |\n|-|-|\n| Mar 3 | Midterm (covers weeks 1-5) |\n| Mar 5 | Final (short) quiz |" => "exam 2025-03-03",
    work_on_a_hand_in_is_no_hand_in: "| Dato | Hva |\n|-|-|\n| 03.03 | jobbe med innlevering |\n| 05.03 | Oblig 1 inn |" => "2025-03-05",
    a_table_of_aligned_columns: "Out     Due     Lab\n------  ------  ---\nFeb 24  Mar 3   1\nMar 3   Mar 10  2" => "2025-03-03, 2025-03-10",
    a_drawn_table: "+---+-------+\n|Lab| Due   |\n+===+=======+\n| 1 | March |\n|   | 3     |\n+---+-------+" => "2025-03-03",
    an_end_beside_a_deadline_is_none: "| Lab | End | Due |\n|-|-|-|\n| 1 | Mar 14 | Mar 12 |" => "2025-03-12",
    a_table_of_sample_data: "| id | due_date |\n|-|-|\n| 1 | 2025-03-03 |" => "",
    a_chapter_number_is_no_second_day:
        "| Date | Reading | Work |\n|-|-|-|\n| March 3 | Chapter 4.11 | Lab 1 due |" => "2025-03-03",
    work_is_due_by_its_until_column: "| Lab | Complete by |\n|-|-|\n| 1 | March 3 |" => "2025-03-03",
    a_holiday_is_not_due_by_its_until_column: "| Holiday | Until |\n|-|-|\n| Winter | March 3 |" => "",
}

#[test]
fn a_linked_task_counts_only_on_the_day_its_own_page_gives() {
    let plan = "| Date | Lab |\n|-|-|\n| Feb 24 | [L1](labs/1.md) |\n| Mar 3 | [L1](labs/1.md) |";
    let dates = super::course("algorithms", &[("plan.md", plan), ("labs/1.md", "Due March 3, 8:00")]);
    assert_eq!(super::summary(&dates), "2025-03-03 08:00, 2025-03-03 08:00");
}
