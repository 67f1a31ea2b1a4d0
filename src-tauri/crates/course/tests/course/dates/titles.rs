macro_rules! titles {
    ($($name:ident: $text:expr => $expected:expr,)*) => {
        $(#[test]
        fn $name() {
            let titles: Vec<_> = crate::dates::page($text).deadlines.into_iter().map(|dated| dated.title).collect();
            assert_eq!(titles, $expected);
        })*
    };
}

titles! {
    the_subject_of_the_sentence: "Lab 2 is due on March 3." => ["Lab 2"],
    the_words_after_the_date: "March 3: Lab 2 due" => ["Lab 2"],
    the_name_after_a_bare_kind: "| Date | Work |\n|-|-|\n| Mar 3 | HW due: Heaps |" => ["HW: Heaps"],
    the_heading_without_its_deadline: "# Lab 2 - SHA-1: due March 3" => ["Lab 2 - SHA-1"],
    the_nearest_heading_that_names_a_task: "# Plan\n\n## Lab 2\n\n### Submission\n\nDue March 3" => ["Lab 2"],
    a_part_is_named_with_its_task: "# Project 1\n\nProposal due March 3\n\nDue March 5" => ["Project 1: Proposal", "Project 1"],
    the_cell_s_name_before_the_row_s: "| Topic | Work |\n|-|-|\n| Heaps | Why sort? (due Mar 3) |" => ["Why sort"],
    the_row_s_name: "| Work | Due |\n|-|-|\n| Essay | Mar 3 |" => ["Essay"],
    a_row_s_number_with_its_header: "| Lab | Due |\n|-|-|\n| 2 | Mar 3 |" => ["Lab 2"],
    the_title_in_front_matter: "---\ntitle: Heaps\ndue: 2025-03-03\n---" => ["Heaps"],
    the_file_s_name_at_last: "Due March 3" => ["page"],
    without_points_or_remarks: "**Essay** – 5 points – due March 3\n\nSurvey (two pages) due March 5" => ["Essay", "Survey"],
    without_a_badge: "Mar 3\n: **Lab**{: .label } Lab 2: Heaps (due Mar 7)" => ["Lab 2: Heaps"],
    without_the_sentence_around_it: "Remember that your answers to HW 2 are due March 3." => ["HW 2"],
    the_name_nearest_to_the_deadline: "| Mar 3 | Lab 1: Owls — Lab 1 report due |\n| Mar 5 | Tries |" => ["Lab 1 report"],
    a_code_is_a_name: "| Work | Due |\n|-|-|\n| A2 | Mar 3 |" => ["A2"],
    milestones_are_named_with_their_work:
        "# Lab 1: Owls\n\nMilestone 1 due March 3\n\n## Milestone 2\n\nDue March 10" => ["Lab 1: Milestone 1", "Lab 1: Milestone 2"],
    a_part_is_named_with_its_row: "| Work | Due |\n|-|-|\n| Lab 1: Owls | MS1 Mar 3<br>MS2 Mar 5 |" => ["Lab 1: MS1", "Lab 1: MS2"],
    a_part_is_named_by_its_column: "| Lab | Draft due | Due |\n|-|-|-|\n| 1 | Mar 3 | Mar 5 |" => ["Lab 1: Draft", "Lab 1"],
    a_part_may_come_first: "| Date | Due |\n|-|-|\n| Mar 3 | Peer grading, Project 1 |" => ["Project 1: Peer grading"],
    a_heading_over_many_names_none: "# Assignments\n\nProposal due March 3\n\n#2, due March 5" => ["Proposal", "Assignments #2"],
    an_exercise_is_handed_in_with_its_lab: "# Lab 3\n\n# Exercise 2\n\nSubmit by March 3." => ["Lab 3"],
    a_link_without_text_names_its_target: "| Due | What |\n|-|-|\n| Mar 3 | [](work/Homework-1.ipynb) |" => ["Homework 1"],
    a_link_s_dots_are_no_file_s_ending: "| Due | What |\n|-|-|\n| Mar 3 | [](../labs/heaps) |" => ["Heaps"],
    one_deadline_stated_twice_is_one: "# Lab 02\n\nLab 2 is due March 3.\n\nSubmit the report by March 3, 17:00." => ["Lab 02"],
    two_pieces_of_work_on_one_day_are_two: "Lab 2 is due March 3.\n\nHW 2 is due March 3.\n\nDeadline: March 3" => ["Lab 2", "HW 2"],
    a_bare_kind_repeats_the_work_of_that_kind: "Homework due March 3.\n\nHomework 5 due March 3.\n\nEssay due March 3." => ["Homework 5", "Essay"],
    two_times_for_one_day_are_both_kept: "Lab 2 is due March 3, 9:00.\n\nLab 2 is due March 3, 17:00." => ["Lab 2", "Lab 2"],
    an_entry_s_name_may_follow_its_date: "---\ntodo:\n  - due: 2025-03-03\n    name: Quiz 3\n  - due: 2025-03-05\n    name: Essay\n..." => ["Quiz 3", "Essay"],
    a_title_may_be_a_word_for_handing_in: "# Innlevering 1\n\n## Innhold\n\n# Frist\n\nMandag 3. mars 2025 kl. 12" => ["Innlevering 1"],
    a_layout_mark_hides_no_name: "- Lab 3:\n\n  ::: small\n  - Due March 3\n  :::" => ["Lab 3"],
}

#[test]
fn a_path_names_the_work_that_its_page_does_not() {
    let dates = super::course("algorithms", &[("labs/lab-3/README.md", "# Heaps\n\nDue March 3")]);
    assert_eq!(dates.deadlines[0].title, "Lab 3: Heaps");
}

#[test]
fn the_week_of_a_deadline_is_not_its_title() {
    assert_eq!(super::page("# Oblig 2\n\nFrist: uke 10, fredag 7. mars").deadlines[0].title, "Oblig 2");
}

#[test]
fn the_second_deadline_of_a_sentence_is_not_called_as_the_first() {
    for first in ["tomorrow", "March 3"] {
        let dates =
            super::page(&format!("Project 2's checkpoint is due {first}, and the full project is due March 10."));
        assert_eq!(dates.deadlines.last().unwrap().title, "Project 2", "{first}");
    }
}
