//! The fields of projects, exams, syllabi and lectures.

use super::{field_cases, read, stated};

const PROJECT: &str = "project.md";
const EXAM: &str = "exam.md";
const SYLLABUS: &str = "syllabus.md";
const LECTURE: &str = "lectures/a.md";

field_cases! {
    deliverables_are_listed_in_a_section:
        PROJECT, "## 3. Livrables\n\n- Le code\n- Un rapport", "deliverables" => ["3: Le code", "4: Un rapport"];
    deliverables_follow_a_lead_in:
        PROJECT, "Your deliverables are\n\n- A demo\n\nThen:\n\n- Rest", "deliverables" => ["3: A demo"];
    team_size_keeps_its_range: PROJECT, "Dere jobber i grupper på 3–4 studenter.", "team_size" => ["1: 3–4"];
    team_size_keeps_its_bound: PROJECT, "Team size: up to three", "team_size" => ["1: up to three"];
    a_group_of_things_is_no_team: PROJECT, "Start a group of 5 servers.", "team_size" => [];
    an_exception_is_no_team_size: PROJECT, "If one is left over, form a team of 5.", "team_size" => [];
    technologies_are_listed: PROJECT, "## Tech stack\n\n- Rust\n- SQLite", "technologies" => ["3: Rust", "4: SQLite"];
    required_technologies_are_named: PROJECT, "You must use C++ and Docker.", "technologies" => ["1: C++", "1: Docker"];
    suggested_technologies_are_not: PROJECT, "You will use a language such as Java.", "technologies" => [];

    format_is_read_from_a_label: EXAM, "Prøveform: Mundtlig\nVarighed: 30 minutter", "format" => ["1: Mundtlig"];
    format_is_read_from_a_sentence: EXAM, "The exam is on paper.", "format" => ["1: The exam is on paper."];
    the_pages_format_is_not_the_exams: EXAM, "---\nformat: html\n---", "format" => [];
    a_mention_is_no_format: EXAM, "Rommet for muntlig eksamen står på døra.", "format" => [];
    duration_is_read_from_a_label: EXAM, "Prøveform: Mundtlig\nVarighed: 30 minutter", "duration" => ["2: 30 minutter"];
    duration_keeps_hours_and_minutes:
        EXAM, "The exam lasts 2 hours and 30 minutes.", "duration" => ["1: 2 hours and 30 minutes"];
    arriving_early_is_no_duration: EXAM, "Be there 15 minutes before the exam.", "duration" => [];
    aids_are_read_from_a_section: EXAM, "## Hjälpmedel\n\nInga.", "aids" => ["3: Inga."];
    aids_keep_their_negation: EXAM, "Calculators are not allowed.", "aids" => ["1: Calculators are not allowed."];

    the_course_name_drops_the_pages_name: SYLLABUS, "# Syllabus: Owl Biology", "course_name" => ["1: Owl Biology"];
    an_academic_year_is_no_course_name: SYLLABUS, "Curso: 2024-2025", "course_name" => [];
    the_pages_name_is_no_course_name: SYLLABUS, "# Course syllabus", "course_name" => [];
    lecturers_are_names_alone:
        SYLLABUS, "Instructors: Dr. Ada Moss and Jo van Dyk (room 4)", "lecturer"
        => ["1: Dr. Ada Moss", "1: Jo van Dyk"];
    a_role_after_a_name_makes_a_lecturer:
        SYLLABUS, "- Ada Moss (Lecturer)\n- Jo Dyk (TA)", "lecturer" => ["1: Ada Moss"];
    office_hours_are_no_lecturer:
        SYLLABUS, "## Instructor\n\n- Ada Moss\n- Office Hours: Monday", "lecturer" => ["3: Ada Moss"];
    credits_keep_their_unit: SYLLABUS, "Kursen ger 7,5 hp.", "credits" => ["1: 7,5 hp"];
    required_credits_are_not_the_courses: SYLLABUS, "Prerequisites: 30 ECTS of biology.", "credits" => [];
    grading_is_the_shares_without_the_total:
        SYLLABUS, "## Grading\n\n|Part|Share|\n|-|-|\n|Labs|40%|\n|Exam|60%|\n|Total|100%|", "grading"
        => ["5: Labs: 40%", "6: Exam: 60%"];
    a_grade_scale_is_no_grading: SYLLABUS, "## Grading\n\n- A: 90%\n- Good: 80-89%", "grading" => [];
    a_syllabus_lists_its_readings:
        SYLLABUS, "## Literatur\n\n1. Moss, A.: Eulen. Kiel 2020.", "readings" => ["3: Moss, A.: Eulen. Kiel 2020."];

    the_week_is_read_from_the_title: LECTURE, "\n# Semana 04: Búhos", "week" => ["2: 4"];
    the_week_is_read_from_the_path: "lectures/week-7/a.md", "# Owls", "week" => ["1: 7"];
    a_lectures_number_is_no_week: LECTURE, "# Lecture 3: Owls", "week" => [];
    the_topic_drops_the_numbering: LECTURE, "# Lecture 3: Owls", "topic" => ["1: Owls"];
    a_number_is_no_topic: LECTURE, "# Lecture 3", "topic" => [];
    concepts_are_listed: LECTURE, "## Key terms\n\n- Talon\n- Pellet", "concepts" => ["3: Talon", "4: Pellet"];
    main_headings_stand_in_for_concepts:
        LECTURE, "# Owls\n## Agenda\n## Sight\n## Flight\n## Diet\n## Summary", "concepts"
        => ["3: Sight", "4: Flight", "5: Diet"];
    a_lecture_says_what_to_read: LECTURE, "Read chapter 4. Read the input twice.", "readings" => ["1: Read chapter 4."];
    a_remark_between_deliverables_ends_no_list:
        "project.md", "## Deliverables\n\n1. Code\n\nAll must contribute.\n\n2. Report", "deliverables" => ["3: Code", "7: Report"];
    a_topic_may_be_in_the_subtitle: "lec3.qmd", "---\ntitle: Birds\nsubtitle: \"Lecture 3: Owls\"\n---", "topic" => ["3: Owls"];
    a_share_needs_a_name: "syllabus.md", "## Grading\n\n| Lab | Share |\n|-|-|\n| 1 | 10% |\n\nExam: 90%", "grading" => ["7: Exam: 90%"];
    a_textbook_may_be_a_line_of_text: "syllabus.md", "## Textbook\n\nOwls of Europe, 4th ed.", "readings" => ["3: Owls of Europe, 4th ed."];
    a_sentence_may_open_with_the_duration: "klausur.md", "Dauer jeweils 90 Minuten.", "duration" => ["1: 90 Minuten"];
    an_aid_under_a_condition_is_left_out: "exam.md", "If we meet online, notes are allowed.", "aids" => [];
    the_exam_may_be_called_it: "exam.md", "It lasts 4 hours.", "duration" => ["1: 4 hours"];
}

#[test]
fn milestones_are_the_projects_titled_deadlines() {
    let stamps = [(1, "Proposal", "2025-03-01", None), (2, "Report", "2025-04-01", Some("12:00"))];
    let milestones = stated(&read(PROJECT, "a\nb", &stamps), "milestones");
    assert_eq!(milestones, ["1: Proposal: 2025-03-01", "2: Report: 2025-04-01 12:00"]);
}

#[test]
fn an_exams_date_comes_from_the_dates() {
    assert_eq!(stated(&read(EXAM, "a", &[(1, "Exam", "2025-05-20", Some("09:00"))]), "date"), ["1: 2025-05-20 09:00"]);
}
