//! The same rules hold in every format.

use super::field_cases;

field_cases! {
    a_page_s_title_may_follow_its_banner:
        "lab.html", "<p>Owl College<p>Birds 101<p>Spring\n<h1>Counting</h1><h2>Goals</h2>", "title" => ["2: Counting"];
    a_bold_line_heads_the_lines_below_it:
        "syllabus.adoc", "*Instructor* +\nAda Moss", "lecturer" => ["2: Ada Moss"];
    a_template_s_blank_is_no_title: "project.md", "# Your Title Here\n\nCount them all.", "title" => [];
    a_letterhead_is_no_title: "lab.pdf", "[Page 1]\nUniversity of Owls\n\nCount them all.", "title" => [];
    a_pdf_s_first_line_is_its_title:
        "lab.pdf", "[Page 1]\nCounting (by night)\n\nGoals\n\nCount them all.", "title" => ["2: Counting (by night)"];
    html_has_requirements:
        "lab1.html", "<h2>Requirements</h2>\n<ul><li>Be quiet\n<li><del>Be quick</del></ul>", "requirements" => ["2: Be quiet"];
    a_table_of_facts_has_no_header:
        "lab1.docx", "| Weight: | 5% |\n| --- | --- |\n| Group: | no |", "weight" => ["1: 5%"];
    shares_that_add_up_need_no_heading:
        "syllabus.html", "<table><tr><td>Labs:<td>40%\n<tr><td>Exam:<td>60%</table>", "grading" => ["1: Labs: 40%", "2: Exam: 60%"];
    other_percentages_are_no_grading: "syllabus.md", "- Owls: 40%\n- Mice: 35%", "grading" => [];
    dots_may_lead_to_a_share:
        "syllabus.pdf", "[Page 1]\nGrading:\nLabs . . . . . . 40%\nExam . . . . . .60%", "grading" => ["3: Labs: 40%", "4: Exam: 60%"];
    a_professor_in_the_opening_lines_is_the_lecturer:
        "syllabus.pdf", "[Page 1]\nBirds 101\n\nProfessor Ada Moss (she/her)", "lecturer" => ["4: Professor Ada Moss"];
}

#[test]
fn a_summary_prefers_running_text_to_labelled_facts() {
    let text = "[Page 1]\nOffice hours: Mondays in the old barn.\n\nOwls hunt mice at night. We count both of them.";
    assert_eq!(super::read("syllabus.pdf", text, &[])["summary"], "Owls hunt mice at night. We count both of them.");
}

#[test]
fn a_schedule_s_workbook_goes_by_its_file_and_not_its_sheet() {
    assert_eq!(super::read("class schedule.xlsx", "[Sheet 1: FA27]\n| a | b |", &[])["title"], "Class schedule");
}

#[test]
fn a_title_is_without_the_blank_for_the_student_s_name() {
    assert_eq!(super::read("hw1.md", "# Homework 1: [YOUR NAME HERE]", &[])["title"], "Homework 1");
}
