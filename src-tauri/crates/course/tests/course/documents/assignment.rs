//! An assignment's fields.

use super::{field_cases, read, stated};

const LAB: &str = "lab1.md";

field_cases! {
    the_title_is_the_opening_heading: LAB, "\n# Lab 1: *Owls*", "title" => ["2: Lab 1: Owls"];
    front_matter_gives_the_title_first: LAB, "---\ntitle: \"Owls\"\n---\n# Wings", "title" => ["2: Owls"];
    a_first_section_is_no_title: LAB, "# Introduction\n\nText.\n\n# Tasks", "title" => [];
    another_files_deadline_is_not_taken: LAB, "# Lab 1", "deadline" => [];

    weight_is_read_from_a_sentence: LAB, "Hello.\nThis lab is worth 12.5% of your grade.", "weight" => ["2: 12.5%"];
    weight_is_read_from_a_table: LAB, "| | |\n|-|-|\n| Gewichtung | 20 % |", "weight" => ["3: 20 %"];
    weight_is_read_in_norwegian: LAB, "Oppgaven teller 30 prosent av karakteren.", "weight" => ["1: 30 prosent"];
    a_share_of_the_grade_beats_points: LAB, "Points: 40 points\nWeight: 10%", "weight" => ["2: 10%"];
    a_late_penalty_is_no_weight: LAB, "This lab is worth 10% less for each late day.", "weight" => [];
    one_questions_points_are_no_weight: LAB, "This question is worth 5 points.", "weight" => [];
    a_marking_schemes_sum_is_no_weight: LAB, "Total: 100%", "weight" => [];
    equal_questions_points_are_no_weight: LAB, "Points: 5 pts\n\nPoints: 5 pts", "weight" => [];
    two_weights_leave_none: LAB, "Weight: 10%\n\nThis lab is worth 15%.", "weight" => [];

    work_in_pairs_is_group_work: LAB, "You will work in pairs.", "group" => ["1: true"];
    individual_work_is_not: LAB, "Uppgiften löses individuellt.", "group" => ["1: false"];
    group_work_is_read_from_a_label: LAB, "- Modalité : en binôme", "group" => ["1: true"];
    groups_of_things_are_not_group_work: LAB, "Print the digits in groups of 3.", "group" => [];
    a_choice_is_neither: LAB, "You may work in pairs.", "group" => [];
    a_ban_on_groups_is_not_group_work: LAB, "Do not work in groups.", "group" => [];
    saying_both_is_neither: LAB, "Work in pairs. The report is done individually.", "group" => [];
    how_it_is_submitted_goes_before_the_text:
        LAB, "| Lab 1: | Owls |\n|-|-|\n| Submission: | Individually |\n\nYou work in groups from lab 3 on.", "group" => ["3: false"];
    a_submission_by_the_group_is_group_work: LAB, "Abgabe: zu zweit, im Moodle", "group" => ["1: true"];
    a_choice_of_how_to_submit_is_neither: LAB, "Submission: Individually or in pairs", "group" => [];
    a_place_to_submit_is_neither: LAB, "Submission: Teams", "group" => [];
    pairs_for_one_part_are_not_group_work: LAB, "Work in pairs for this step.", "group" => [];

    submission_says_what_and_where:
        LAB, "Count owls.\nHand in a PDF on Moodle.", "submission" => ["2: Hand in a PDF on Moodle."];
    the_section_on_submission_comes_first:
        LAB, "Submit the survey by email.\n\n## Submission\n\nSubmit `owl.c`.", "submission" => ["5: Submit `owl.c`."];
    a_wrapped_line_with_a_colon_stays_in_its_sentence:
        LAB, "Abgabe als Archiv im\nMoodle: ein ZIP.", "submission" => ["1: Abgabe als Archiv im Moodle: ein ZIP."];
    a_ban_is_no_submission: LAB, "Do not submit by email.", "submission" => [];
    any_upload_is_no_submission: LAB, "Upload your key to GitHub.", "submission" => [];

    requirements_are_the_outer_items:
        LAB, "## Krav\n\n- [ ] Les filen\n  - i UTF-8\n- Skriv ut\n\n## Tips\n\n- Start", "requirements"
        => ["3: Les filen", "5: Skriv ut"];
    titled_tasks_stand_in_for_requirements:
        LAB, "## Task 1: Parse\n## Task 2: CI\n## Task 3: Print", "requirements"
        => ["1: Task 1: Parse", "2: Task 2: CI", "3: Task 3: Print"];
    untitled_tasks_do_not: LAB, "## Task 1 (5 points)\n## Task 2 (5 points)", "requirements" => [];

    prerequisites_are_read_from_a_label:
        LAB, "**Requisitos previos:** Práctica 1", "prerequisites" => ["1: Práctica 1"];
    prerequisites_are_read_from_a_sentence:
        LAB, "This lab builds on lab 0.", "prerequisites" => ["1: This lab builds on lab 0."];
    a_placeholder_is_no_value: LAB, "Prerequisites: TBA", "prerequisites" => [];
    the_title_may_follow_the_course_s_name: "a1.ipynb", "# Birds 101\n\n## Assignment 4: Owls", "title" => ["3: Assignment 4: Owls"];
    a_first_exercise_is_no_title: "lab1.md", "# Owls\n\n## Exercise 1", "title" => ["1: Owls"];
    only_the_outermost_tasks_are_requirements:
        "lab1.md", "## Part 1: Count\n### Question 1: Owls\n## Part 2: Plot", "requirements" => ["1: Part 1: Count", "3: Part 2: Plot"];
    a_check_after_submitting_is_no_submission: "lab1.md", "## Submission\n\nCheck that you have submitted it.", "submission" => [];
    a_lone_exercise_is_the_title: "exercise3/README.md", "# Exercise 3: Raft\n\n## Part 1", "title" => ["1: Exercise 3: Raft"];
    the_first_of_several_exercises_is_not: "sheet.md", "# Exercise 1\n\n# Exercise 2", "title" => [];
}

#[test]
fn a_deadline_stated_twice_is_one_with_its_time() {
    let stamps = [(1, "Lab 1", "2025-02-20", None), (2, "Lab 1", "2025-02-20", Some("23:59"))];
    assert_eq!(stated(&read(LAB, "a\nb", &stamps), "deadline"), ["2: 2025-02-20 23:59"]);
}
