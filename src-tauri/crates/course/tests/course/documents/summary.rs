//! The summary.

use super::read;

#[test]
fn the_purpose_deadline_and_weight_are_chosen_in_order() {
    let text = "# Lab 1\n\nOwls are birds of prey. In this lab you count owls.\nBring a warm coat along.\n\n\
                It is due on 20 February. This lab is worth 10%.";
    let document = read("lab1.md", text, &[(6, "Lab 1", "2025-02-20", None)]);
    assert_eq!(document["summary"], "In this lab you count owls. It is due on 20 February. This lab is worth 10%.");
}

macro_rules! summary_cases {
    ($($name:ident: $text:expr => $summary:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(read("lab1.md", $text, &[])["summary"], $summary);
        }
    )*};
}

summary_cases! {
    prerequisites_and_the_hand_in_are_favoured:
        "Owls hunt at night. They sleep all day. This lab builds on lab 0. Submit a PDF on Canvas."
        => "Owls hunt at night. This lab builds on lab 0. Submit a PDF on Canvas.";
    without_facts_the_opening_serves:
        "Owls hunt at night. They sleep all day. Mice know this well." => "Owls hunt at night. They sleep all day.";
    abbreviations_and_ordinals_end_no_sentence:
        "Wir zählen am 3. Mai z.B. Eulen mit Prof. Moss. Es wird sehr kalt. Das ist dann alles."
        => "Wir zählen am 3. Mai z.B. Eulen mit Prof. Moss. Es wird sehr kalt.";
    licences_and_announcements_are_passed_over:
        "Licensed under the MIT licence.\n\n## Announcements\n\nThe room has changed.\n\n## Owls\n\nOwls hunt at night."
        => "Owls hunt at night.";
    no_prose_gives_no_summary: "# Lab 1\n\n[Slides](a.pdf)\n\n<!-- Nobody should read this. -->" => "";
    a_date_after_a_number_ends_no_sentence: "Owls hunt at night. We count them on 30. May at dusk." => "Owls hunt at night. We count them on 30. May at dusk.";
    a_labelled_deadline_is_quoted_where_no_dates_are_read: "### Due: 18 April\n\nOwls hunt at night." => "Due: 18 April. Owls hunt at night.";
}

#[test]
fn a_deadline_in_a_subtitle_is_quoted() {
    let text = "---\nsubtitle: Due 20 February\n---\nOwls hunt at night.";
    let document = read("lab1.md", text, &[(2, "Lab 1", "2025-02-20", None)]);
    assert_eq!(document["summary"], "Due 20 February. Owls hunt at night.");
}

#[test]
fn one_of_two_groups_dates_is_not_quoted() {
    let stamps = [(3, "A", "2025-02-20", None), (4, "B", "2025-02-21", None)];
    let document = read("lab1.md", "Owls hunt at night.\n\n- Group A: 20.2\n- Group B: 21.2", &stamps);
    assert_eq!(document["summary"], "Owls hunt at night.");
}

#[test]
fn slides_without_an_introduction_are_summed_up_by_their_headings() {
    let text = "## Eyes {background=\"red\"}\n## Ears\n## Wings\n\nThis one is very wide.";
    assert_eq!(read("slides/owls.qmd", text, &[])["summary"], "Eyes; Ears; Wings.");
}

#[test]
fn a_deck_s_running_header_is_neither_its_title_nor_a_heading() {
    let slide = |(name, page)| {
        format!("[Page {page}]\nSchool of Birds\n{name}\n● big\n● round\n● brown\n● soft {page}\n{page}\n")
    };
    let text: String = ["Owls", "Eyes", "Ears", "Wings", "Feet"].into_iter().zip(1..).map(slide).collect();
    let document = read("lecture4.pdf", &text, &[]);
    assert_eq!((&document["title"], &document["summary"]), (&"Owls".into(), &"Eyes; Ears; Wings; Feet.".into()));
}
