crate::cases! {
    a_release: "Lab 2 will be released on March 3." => "",
    a_lecture_below_a_deadline: "## Submission\n\n- Presentation in class: 3/4 March" => "",
    a_struck_out_date: "Due ~~March 3~~ March 5" => "2025-03-05",
    a_date_struck_out_in_html: "Due <del>March 3</del> March 5" => "2025-03-05",
    a_comment_over_several_paragraphs: "Lab <!-- draft\n\nDue March 3\n\n-->" => "",
    a_template_comment: "{% comment %}\nDue March 3\n{% endcomment %}" => "",
    a_front_matter_comment: "---\n# due: 2025-03-03\n---" => "",
    a_code_block: "```\ndue: 2025-03-03\n```\n\n    due March 4" => "",
    inline_code: "Run `todo add --due 2025-03-03`." => "",
    a_link_target: "Deadline: [see here](https://example.org/2025-03-03)" => "",
    a_cause: "Due to the storm on March 3 we meet online." => "",
    a_former_deadline: "The lab was due March 3." => "",
    a_cancelled_deadline: "Lab 2 due March 3 (cancelled)" => "",
    the_limit_for_late_work: "Late submissions are accepted until March 10." => "",
    a_limit_after_the_deadline: "You may hand in after the deadline, but before March 10." => "",
    an_example: "For example, a book due on March 3 is overdue the day after." => "",
    the_registrar_s_deadline: "Deadline to withdraw: March 3" => "",
    the_start_of_submissions: "You can submit from March 3." => "",
    a_fraction: "Submit 1/2 of the exercises. Deadline 3/4 points." => "",
    a_section_number: "Due: exercises 3.10 and 4.1" => "",
    the_verb_may: "The deadline for lab 3 may change." => "",
    a_date_that_does_not_exist: "Due February 30" => "",
    a_reminder_on_another_day: "- March 3: Lab 2 is due next week" => "",
    the_first_day_of_a_week: "Week of March 3: Lab 2 due" => "",
    a_review_for_an_exam: "Midterm review: March 3" => "",
    the_material_of_an_exam: "The exam covers everything up to March 3." => "",
    an_exam_period: "Exams: May 5-23" => "",
    the_date_of_a_post: "---\ntitle: Deadlines\ndate: 2025-03-03\n---" => "",
    feedback_on_a_submission: "Submissions will be graded by March 10." => "",
    a_date_in_a_story: "The company submitted its plans on March 3, 2011." => "",
    a_deadline_in_history: "The deadline for the launch was set to July 16, 1999." => "",
    a_day_that_a_deadline_is_counted_from: "The report is due two days before the exam on May 20." => "",
    a_deadline_qualified_as_late: "Final deadline (with late days): March 10" => "",
    a_second_date_qualified_as_late: "Due March 3, March 10 (late)" => "2025-03-03",
    a_release_at_midnight: "Lab 2 opens March 3 at 23:59" => "",
    a_date_to_be_confirmed: "Due March 3 (TBD)" => "",
}

#[test]
fn dates_in_other_files_than_markdown() {
    let dates = crate::course("algorithms", &[("lab.pdf", "[Page 1]\nDue March 3"), ("lab.Rmd", "Due March 4")]);
    assert_eq!(crate::summary(&dates), "2025-03-04");
}
