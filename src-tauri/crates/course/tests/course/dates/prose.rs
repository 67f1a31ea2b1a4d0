super::cases! {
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
    a_loose_definition_list_lends_its_day: "Mar 3\n\n: Sorting\n: HW 2 due" => "2025-03-03",
    a_lecture_s_heading_lends_its_day: "## Lecture 5 (March 3)\n\n- HW 2 due\n- Midterm" => "2025-03-03",
    finishing_counts_in_a_task: "# Homework 2\n\nThis must be finished by March 3." => "2025-03-03",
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
    front_matter_may_be_fenced: "```yaml\ndate_due: 2025-03-03 11:00\n```" => "2025-03-03 11:00",
    toml_front_matter_is_read: "+++\ndeadline = \"2025-03-03\"\n+++" => "2025-03-03",
    an_admonition_is_not_code: "!!! warning\n\n    Due March 3" => "2025-03-03",
    html_is_read_as_text: "<div>\n<b>Due:</b> March&nbsp;3<sup>rd</sup>\n</div>" => "2025-03-03",
    a_number_before_the_month_may_be_the_labs: "Deadline Lab 2 March 10" => "2025-03-10",
    an_exam_is_no_deadline: "The final exam is on May 20 at 9am." => "exam 2025-05-20 09:00",
    an_exam_may_take_two_days: "Midterm: March 3-4" => "exam 2025-03-03, exam 2025-03-04",
    an_exam_may_span_a_months_end: "Exam: March 31 - April 1, 2025" => "exam 2025-03-31, exam 2025-04-01",
    a_take_home_exam_is_dated_by_its_end: "# Exam 1\n\nSubmit both parts by March 3." => "exam 2025-03-03",
    a_final_project_is_no_exam: "Final project due May 2" => "2025-05-02",
    an_exam_heading_gives_the_purpose: "# Exam\n\n## Time and date\n\n20 May, 9:00-13:00" => "exam 2025-05-20 09:00",
    lines_that_open_with_dates_are_read_apart: "March 3 - Lab 1 due\nMarch 10 - Lab 2 due" => "2025-03-03, 2025-03-10",
    the_end_of_a_day_is_that_day: "Complete the exercise by the end of day on March 3." => "2025-03-03",
    before_a_class_is_on_its_day: "Submit your work before class on March 3." => "2025-03-03",
    finishing_may_follow_the_date: "You have until March 3 to finish the lab." => "2025-03-03",
    work_dated_at_midnight_is_due: "Essay: March 3, 23:59" => "2025-03-03 23:59",
    work_dated_by_an_hour_is_due: "**Homework 2** March 3 by 5pm" => "2025-03-03 17:00",
    a_milestone_is_due_on_its_date: "Milestone 1: March 3" => "2025-03-03",
    a_checkpoint_beside_a_deadline_is_one: "Project (due 3/28, checkpoint 3/21)" => "2025-03-28, 2025-03-21",
    a_second_part_shares_the_verb: "Part 1 is due March 3 and part 2 March 10." => "2025-03-03, 2025-03-10",
    remarks_may_part_two_dates: "Due dates: March 3 (part 1), March 10 (part 2)" => "2025-03-03, 2025-03-10",
    work_among_important_dates_is_due: "# Important dates\n\n- March 3: Welcome\n- March 5: Lab 1\n- March 7: Essay" => "2025-03-07",
    a_long_lead_in_may_end_in_its_purpose: "Bring notebooks from the classes to the desk by the following deadlines:\n\n- March 3" => "2025-03-03",
    a_heading_may_be_the_bare_date: "## Deadline\n\n### 2025-03-03 17:00" => "2025-03-03 17:00",
    a_hand_in_may_be_one_of_a_day_s_events: "- 7 mars : séance + rendu du projet (version 1)" => "2025-03-07",
    an_exam_among_deadlines_is_an_exam: "## Deadlines\n\n- March 3: second written test" => "exam 2025-03-03",
    a_name_may_hold_a_registrar_s_word: "Register allocation is due March 3.\n\nWeb application due March 5" => "2025-03-03, 2025-03-05",
    a_month_may_be_joined_by_a_hyphen: "Deadline: Mar-03" => "2025-03-03",
    an_ordinal_may_be_raised: "Due on the 3^rd^ of March" => "2025-03-03",
    a_label_s_value_may_be_code: "Deadline: `2025-03-03`" => "2025-03-03",
    a_fenced_note_is_not_code: "```{important}\nDue March 3\n```\n\n```{code-cell}\nDue March 4\n```" => "2025-03-03",
    a_note_s_title_gives_the_purpose: ":::{admonition} Deadline\nMarch 3\n:::" => "2025-03-03",
    a_template_is_filled_from_front_matter: "---\nends: March 3\n---\nDue {{ page.ends }}, and {{ page.other }}" => "2025-03-03",
    an_entry_s_name_gives_the_purpose: "---\nevents:\n  - name: Lab 1 due\n    date: 2025-03-03\n---" => "2025-03-03",
    a_calendar_in_front_matter_lends_its_days:
        "---\ndays:\n  - date: 2025-03-03\n    events:\n      \"[HW 1](https://a.example/b) due\":\n  - name: HW 2 due\n---" => "2025-03-03",
    work_may_be_labelled_with_by: "- Essay: by March 3\n- Lab: until March 5" => "2025-03-03",
    a_peer_review_is_due_on_its_date: "Abgabe: 03.03.; Peer-Feedback: 04.03." => "2025-03-03, 2025-03-04",
    an_extension_further_down_replaces_the_date: "# Lab 2\n\nDue March 3.\n\nWrite Raft.\n\nUpdate: the deadline is extended to March 5." => "2025-03-05",
    an_extension_replaces_none_of_a_series: "Essay due March 3.\n\nEssay due March 10.\n\nEssay deadline moved to March 12." => "2025-03-03, 2025-03-10, 2025-03-12",
}

#[test]
fn a_date_has_the_line_it_is_written_on() {
    let dates = super::page("---\ntitle: Lab\n---\n<!--\nnote\n-->\nThe lab is due\non March 3.");
    assert_eq!(dates.deadlines[0].line, 8);
}

#[test]
fn a_number_is_the_day_only_in_a_date() {
    let wrong = |quotes: &[&'static str], expected: bool| -> Vec<&str> {
        let is_wrong =
            |quote: &&str| lectern_course::dates::spells_out(quote, jiff::civil::date(2027, 3, 4)) != expected;
        quotes.iter().copied().filter(is_wrong).collect()
    };
    let dates = [
        "| Lab 4 | 2027-03-04 |",
        "On 4 March we sit down together",
        "We meet (March 4th, at noon).",
        "by the 4th of March",
        "Vi ses 4. mars",
        "Demo: 04.03.2027",
    ];
    let others = [
        "| Lab 4 | TBD |",
        "| Lab 4 | March |",
        "Friday of week 4",
        "4 days later",
        "at 4 pm",
        "4 May",
        "Lab 3/4",
        "2026-03-04",
    ];
    assert_eq!((wrong(&dates, true), wrong(&others, false)), (vec![], vec![]));
    assert!(lectern_course::dates::spells_out("Demo on 2/26", jiff::civil::date(2027, 2, 26)));
}
