//! The cascade of path, first headings, content and fallback.

macro_rules! type_cases {
    ($($name:ident: [$($path:expr),+], $text:expr => $type:expr;)*) => {$(
        #[test]
        fn $name() {
            for path in [$($path),+] {
                assert_eq!(crate::documents::read(path, $text, &[])["type"], $type, "{path}");
            }
        }
    )*};
}

const PLAIN: &str = "Owls hunt at night.";

type_cases! {
    a_swedish_plan_is_a_syllabus: ["planering.md", "kurs/tidsplan.md"], PLAIN => "syllabus";
    numbered_sessions_are_lecture_notes: ["seminar02.md", "ayudantía03/README.md"], PLAIN => "lecture-notes";
    assignments_are_named_in_seven_languages:
        ["hw2.md", "oblig3.md", "Inlämningsuppgift-1.md", "aflevering2.md",
         "Übungsblatt04.md", "tp3/README.md", "práctica_1.md"],
        PLAIN => "assignment";
    projects_are_named_in_seven_languages:
        ["final-project.md", "prosjekt.md", "projektarbete.md", "projektopgave.md",
         "projektbeschreibung.md", "projet.md", "proyecto.md"],
        PLAIN => "project-spec";
    exams_are_named_in_seven_languages:
        ["midterm.md", "hjemmeeksamen.md", "tenta.md", "reeksamen.md", "Klausur.md", "partiel.md", "parcial1.md"],
        PLAIN => "exam-info";
    syllabi_are_named_in_seven_languages:
        ["syllabus.md", "emnebeskrivelse.md", "kurs-pm.md", "kursusplan.md",
         "Modulhandbuch.pdf", "plan-de-cours.md", "temario.md"],
        PLAIN => "syllabus";
    lectures_are_named_in_seven_languages:
        ["lec03.md", "forelesning2.md", "föreläsningar/a.md", "forelæsning1.md",
         "vorlesung/a.md", "cours/a.md", "clase4.md"],
        PLAIN => "lecture-notes";
    examples_are_no_exam: ["examples/README.md", "examples/sorting.md", "labs/examples/a.md"], PLAIN => "other";
    a_word_inside_another_names_nothing: ["label.md", "projection.md", "example.md"], PLAIN => "general-info";
    the_nearest_name_wins: ["lectures/week2/exercises.md", "project/lab1.md"], PLAIN => "assignment";
    a_mention_yields_to_the_folder: ["lectures/project-risks.md", "slides/setup.md"], PLAIN => "lecture-notes";
    a_project_among_assignments_is_a_project: ["assignments/robot_project.md"], PLAIN => "project-spec";
    advice_on_homework_is_no_homework: ["homework-guidelines.md", "labs/lab1/editor_tips.md"], PLAIN => "general-info";
    instructions_for_one_lab_are_that_lab: ["lab3-instructions.md"], PLAIN => "assignment";
    housekeeping_and_libraries_are_other:
        ["LICENSE.md", "labs/CHANGELOG.md", "lab1/vendor/x/README.md"], PLAIN => "other";
    a_heading_decides_when_the_path_does_not: ["raft.md", "README.md"], "# Lab 4: Raft" => "assignment";
    front_matter_decides_when_the_path_does_not: ["owls.md"], "---\nlayout: lecture\n---\nOwls." => "lecture-notes";
    a_pdf_is_known_by_its_first_line: ["a.pdf"], "[Page 1]\nOblig 2\nSkriv en parser." => "assignment";
    a_deadline_and_a_hand_in_make_an_assignment: ["owls.md"], "Due: Friday\n\nSubmit your code." => "assignment";
    a_front_page_with_a_syllabus_parts_is_one:
        ["README.md"], "# Owls\n## Instructor\n## Textbook\n## Grading" => "syllabus";
    a_nordic_preposition_is_no_assignment: ["tema2.md"], "# Ugler på jakt" => "lecture-notes";
    a_plain_front_page_is_general: ["README.md", "docs/index.md"], PLAIN => "general-info";
    one_of_a_numbered_series_is_a_lecture: ["03_sorting.md", "uke4/sortering.md"], PLAIN => "lecture-notes";
    an_empty_file_is_other: ["owls.md", ""], "" => "other";
    a_page_about_files_is_other: ["lab1/images/index.md", "labs/report_templates/README.md", "themes/a/README.md"], PLAIN => "other";
    a_solution_is_no_assignment: ["lab1/solution.md", "hw2-solutions.md", "oblig1/fasit.md"], PLAIN => "other";
    help_with_a_project_is_no_specification: ["project-tips.md", "projects/p1/faq.md", "project/installation/mac.md"], PLAIN => "general-info";
    a_list_of_labs_is_no_lab: ["labs/index.md"], "# Labs\n\n- [Owls](1.md)" => "general-info";
    a_course_s_front_page_is_no_lecture: ["README.md"], "# Vorlesung über Eulen" => "general-info";
    a_lecture_may_end_in_exercises:
        ["03_owls.md"], "# Owls\n## Eyes\n## Ears\n## Wings\n## Feet\n## Exercise 1\n## Exercise 2" => "lecture-notes";
    a_post_on_the_coursework_is_no_assignment: ["_posts/notes-on-the-coursework.md"], PLAIN => "general-info";
    a_chapter_deep_in_a_site_is_a_lecture: ["docs/birds/owls.md"], &"## Eyes\n\nOwls hunt at night.\n\n".repeat(200) => "lecture-notes";
}
