//! Text that a reader does not see as prose states nothing, and moves no line.

use super::field_cases;

const LAB: &str = "lab1.md";

field_cases! {
    a_comment_is_ignored: LAB, "Hi <!-- old\n\nWeight: 5%\n-->\n\nWeight: 8%", "weight" => ["6: 8%"];
    a_liquid_comment_is_ignored: LAB, "{% comment %}\nWeight: 5%\n{% endcomment %}Weight: 8%", "weight" => ["3: 8%"];
    struck_out_text_is_ignored: LAB, "Weight: ~~5%~~ <del>6%</del> 8%", "weight" => ["1: 8%"];
    a_span_is_ignored_only_if_it_is_struck_out:
        LAB, "Weight: <span style='text-decoration: line-through'>5%</span> <span class=new>8%</span>", "weight"
        => ["1: 8%"];
    code_is_ignored: LAB, "```\nWeight: 5%\n```\n\n    Weight: 6%\n\nPrint `work in pairs`.", "weight" => [];
    inline_code_is_ignored: LAB, "Print `work in pairs`.", "group" => [];
    a_quoted_comment_mark_hides_nothing: LAB, "Type `<!--`.\n\nWeight: 8%\n\nThen `-->`.", "weight" => ["3: 8%"];
    an_unclosed_tag_hides_nothing: LAB, "Start with <s> always.\n\nWeight: 8%", "weight" => ["3: 8%"];
    html_is_read_as_text: LAB, "<div>\n    <b>Weight:</b> 8%\n</div>", "weight" => ["2: 8%"];
    a_code_cell_is_ignored:
        "lab1.ipynb", "[Cell 1: code]\n# Setup 1\n[Cell 2: markdown]\n# Owls", "title" => ["4: Owls"];
    a_pdf_has_headings_and_bullets:
        "lab1.pdf", "[Page 1]\nLab 1\nCount the owls.\nRequirements\n• Be quiet\n• Be quick", "requirements"
        => ["5: Be quiet", "6: Be quick"];
}
