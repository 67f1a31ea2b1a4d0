crate::cases! {
    due_makes_a_deadline: "Lab 2 is due on March 3." => "2025-03-03",
    submit_by_makes_a_deadline: "Submit your solution as one archive to the portal by 3rd March." => "2025-03-03",
    due_to_a_place_is_still_due: "Homework 2 is due to the portal by March 3." => "2025-03-03",
    no_later_than_is_not_late_work: "Hand in the essay no later than March 3." => "2025-03-03",
    a_deadline_may_refer_to_a_lecture: "Due before the start of class on March 3." => "2025-03-03",
    a_wrapped_sentence_is_read_whole: "The report is due\non Monday 3\nMarch." => "2025-03-03",
    a_release_beside_a_deadline_is_left_out: "Out: Feb 24, due: Mar 3" => "2025-03-03",
    labelled_lines_are_read_apart: "**Due:** March 3\n**Released:** Feb 24 at 9am" => "2025-03-03",
    the_purpose_may_follow_the_date: "- March 3: Lab 2 due\n- March 5: Guest talk" => "2025-03-03",
    the_purpose_may_follow_in_brackets: "Lab 2: March 3 (deadline)" => "2025-03-03",
    a_list_takes_the_purpose_of_its_lead: "Deadlines:\n\n- Lab 1: March 3\n- Lab 2: March 10" => "2025-03-03, 2025-03-10",
    a_heading_may_stand_over_a_bare_date: "## Deadline\n\nMarch 3, 17:00" => "2025-03-03 17:00",
    a_label_may_stand_over_a_bare_date: "**Deadline**\n\nMarch 3" => "2025-03-03",
    a_label_may_stand_on_the_line_above: "**Deadline**  \nMarch 3" => "2025-03-03",
    a_dated_heading_lends_its_day: "### Mon, March 3\n\n- Sorting\n- Lab 2 due" => "2025-03-03",
    a_definition_list_lends_its_day: "Mar 3\n: Sorting\n: **HW 2 due**{: .label }\n\nMar 5\n: Heaps" => "2025-03-03",
    a_quiz_is_due_when_it_closes: "The quiz is open from March 1 until March 3." => "2025-03-03",
    a_range_is_due_at_its_end: "Submission: 1-3 March" => "2025-03-03",
    an_extension_replaces_the_date: "Due March 3, extended to March 5." => "2025-03-05",
    an_extension_may_be_its_own_sentence: "Lab 2 is due March 3. Extended to March 5!" => "2025-03-05",
    a_move_from_one_date_to_another_keeps_the_second: "The deadline has moved from March 3 to March 5." => "2025-03-05",
    an_arrow_points_to_the_new_date: "Deadline: March 3 → March 5" => "2025-03-05",
    a_former_date_in_brackets_is_left_out: "Due March 5 (was March 3)" => "2025-03-05",
    a_remark_on_late_work_leaves_the_deadline: "Due March 3 (no late submissions)" => "2025-03-03",
    front_matter_keys_give_the_purpose: "---\ndate: 2025-02-01\ndue_date: 2025-03-03T17:00:00+01:00\n---" => "2025-03-03 17:00",
    nested_front_matter_takes_its_parent: "---\ndue_event:\n  type: due\n  date: 2025-03-03\n---" => "2025-03-03",
    toml_front_matter_is_read: "+++\ndeadline = \"2025-03-03\"\n+++" => "2025-03-03",
    an_admonition_is_not_code: "!!! warning\n\n    Due March 3" => "2025-03-03",
    html_is_read_as_text: "<div>\n<b>Due:</b> March&nbsp;3<sup>rd</sup>\n</div>" => "2025-03-03",
    a_number_before_the_month_may_be_the_labs: "Deadline Lab 2 March 10" => "2025-03-10",
    an_exam_is_no_deadline: "The final exam is on May 20 at 9am." => "exam 2025-05-20 09:00",
    an_exam_may_take_two_days: "Midterm: March 3-4" => "exam 2025-03-03, exam 2025-03-04",
    a_take_home_exam_is_dated_by_its_end: "# Exam 1\n\nSubmit both parts by March 3." => "exam 2025-03-03",
    a_final_project_is_no_exam: "Final project due May 2" => "2025-05-02",
    an_exam_heading_gives_the_purpose: "# Exam\n\n## Time and date\n\n20 May, 9:00-13:00" => "exam 2025-05-20 09:00",
}

#[test]
fn a_date_has_the_line_it_is_written_on() {
    let dates = crate::page("---\ntitle: Lab\n---\n<!--\nnote\n-->\nThe lab is due\non March 3.");
    assert_eq!(dates.deadlines[0].line, 8);
}
