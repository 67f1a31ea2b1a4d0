macro_rules! titles {
    ($($name:ident: $text:expr => $expected:expr,)*) => {
        $(#[test]
        fn $name() {
            let titles: Vec<_> = crate::page($text).deadlines.into_iter().map(|dated| dated.title).collect();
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
    a_part_is_named_with_its_task: "# Project 1\n\nProposal due March 3" => ["Project 1: Proposal"],
    the_cell_s_name_before_the_row_s: "| Topic | Work |\n|-|-|\n| Heaps | Why sort? (due Mar 3) |" => ["Why sort"],
    the_row_s_name: "| Work | Due |\n|-|-|\n| Essay | Mar 3 |" => ["Essay"],
    a_row_s_number_with_its_header: "| Lab | Due |\n|-|-|\n| 2 | Mar 3 |" => ["Lab 2"],
    the_title_in_front_matter: "---\ntitle: Heaps\ndue: 2025-03-03\n---" => ["Heaps"],
    the_file_s_name_at_last: "Due March 3" => ["page"],
}
