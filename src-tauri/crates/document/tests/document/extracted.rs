use crate::shown::{cases, read};

cases! { "lab.ipynb";
    markdown_cells_are_prose_and_the_others_code:
        "[Cell 1: markdown]\n# a\n```\n[Cell 2: code]\n# b\n[Cell 3: markdown]\nc [Image: d]"
        => ["2 h1 a", "5 code # b", "7 p c picture:(d)"];
    a_cell_s_output_is_left_out: "[Cell 1: code]\na\n[Output]\nb\n[Cell 2: code]\nc\n[Error]\nd" => ["2 code a", "6 code c"];
    the_first_cell_may_be_front_matter:
        "[Cell 1: raw]\n---\na: b\n---\n[Cell 2: markdown]\n{{< meta a >}}" => ["{a@3 'b'}", "6 p b"];
}

cases! { "plan.docx";
    word_s_indents_and_braces_are_text: "\tDue {{ soon }}\nor later\n\n- a\n  - b" => ["1 p Due {{ soon }}\nor later", "4 - a", "5 -- b"];
}

cases! { "talk.pptx";
    a_hidden_slide_is_left_out:
        "[Slide 1]\na\n[Slide 2: hidden]\nb\n[Slide 3]\nc\n\n[Speaker notes]\nd" => ["2 p a", "6 p c", "9 p d"];
}

cases! { "plan.xlsx";
    a_named_sheet_is_a_section:
        "[Sheet 1: Labs]\n| a | b |\n| --- | --- |\n|  | *c* |\n[Sheet 2: Sheet2]\n| d | e |"
        => ["1 h2 Labs", "2 [a|b][|*c*]", "6 [d|e]"];
}

cases! { "plan.pdf";
    a_pdf_has_headings_and_lists:
        "[Page 1]\nTasks\n• be\nquiet\n1. count them,\n2. rest.\n9. märz."
        => ["2 h1 Tasks", "3 - be¬quiet", "5 - count them,", "6 - rest.¬9. märz."];
    bullets_may_be_letters_or_leading_dots:
        "[Page 1]\nshares:\no Labs 40%\nExam ...... 60%\no que" => ["2 p shares:", "3 - Labs 40%", "4 - Exam ...... 60%¬o que"];
    only_struck_text_is_markup:
        "[Page 1]\n# a *b* `c` <s>d</s> <!-- ~~e~~\n    > f &amp; ~~ g ~~" => ["2 p # a *b* `c` <s>d</s> <!-- struck(e)¬> f &amp; ~~ g ~~"];
    a_page_ends_a_paragraph: "[Page 1]\na\n[Page 2]\nb\n[Page 3]\n[Image]" => ["2 p a", "4 p b", "6 p picture:()"];
    a_table_goes_on_over_a_page_s_end:
        "[Page 1]\n| a | b |\n| --- | --- |\n|  | c\\|d<br>~~e~~ |\n\n1\n\n[Page 2]\n| a | b |\n| --- | --- |\n| f |  |\n\
         [Page 3]\n| g | h |\n| --- | --- |\n[Page 4]\n| i | j | k |"
        => ["2 [a|b][|c|d\nstruck(e)][f|][g|h]", "16 [i|j|k]"];
    two_tables_on_a_page_stay_two: "[Page 1]\n| a | b |\n\n| c | d |" => ["2 [a|b]", "4 [c|d]"];
}

#[test]
fn slides_have_titles_and_lose_their_footer() {
    let deck: String = (1..=5).map(|n| format!("[Page {n}]\nOwl {n}\nBirds 101\n{n} / 5\n")).collect();
    assert_eq!(read("talk.pdf", &deck), ["2 h1 Owl 1", "6 h2 Owl 2", "10 h2 Owl 3", "14 h2 Owl 4", "18 h2 Owl 5"]);
}
