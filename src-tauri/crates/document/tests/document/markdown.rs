use crate::shown::{cases, text, tree};

cases! { "page.md";
    blocks_have_their_lines:
        "# Lab\n\nOne\ntwo  \nthree\n\n- a\n\n  b\n  - c\n\n```\nx\n```"
        => ["1 h1 Lab", "3 p One¬two\nthree", "7 - a", "9 p> b", "10 -- c", "13 code x"];
    styles_are_spans:
        "**a** `b` ~~c~~ [d](e) ![f](g)" => ["1 p bold(a) code(b) struck(c) link:e(d) picture:g(f)"];
    a_file_saved_on_windows_reads_the_same:
        "\u{feff}---\r\na: b\r\n---\r\nOne\r\ntwo" => ["{a@2 'b'}", "4 p One¬two"];
    a_table_keeps_its_empty_cells: "|a|b|\n|-|-|\n||c<br>d|" => ["1 [a|b][|c\nd]"];
    a_table_needs_no_rule: "| a | `x|y` |\n|---|\n| [b](c) | |" => ["1 [a|code(x|y)][link:c(b)|]"];
    aligned_columns_are_a_table: "Lab  Due\n---  -----\n1    Mar 3" => ["1 [Lab|Due][1|Mar 3]"];
    a_drawn_row_may_take_two_lines: "+-+---+\n|a| b |\n+=+===+\n|1| x |\n|2| y |\n+-+---+" => ["2 [a|b][1 2|x y]"];
    a_hidden_row_does_not_end_its_table: "|a|\n|-|\n  <!-- |b| --> \n|c|" => ["1 [a][c]"];
    a_definition_list_is_one_paragraph: "Mar 3\n: **Lab**{: .label }" => ["1 p Mar 3¬: bold(Lab)"];

    an_indented_note_is_prose:
        "!!! tip \"Soon\"\n    One\n\n    !!! note\n        Two\n\nEnd\n\n    x"
        => ["1 p Soon", "2 p One", "5 p Two", "7 p End", "9 code x"];
    a_fenced_note_is_prose: "```{note} Soon\n:class: big\nOne\n```\nEnd" => ["1 p Soon", "3 p One", "5 p End"];
    a_list_table_is_a_table:
        "```{list-table} Plan\n:header-rows: 1\n\n* - Day\n  - Work\n* -\n  - **Lab**\n    - one\n```\nEnd"
        => ["1 p Plan", "4 [Day|Work][|bold(Lab)\none]", "10 p End"];
    a_list_table_may_be_fenced_with_colons: ":::{list-table}\n- - a\n  - b\n:::\nEnd" => ["2 [a|b]", "5 p End"];
    a_list_table_may_have_comments_and_options_that_are_lists:
        "```{list-table}\n---\nwidths:\n  - 1\n---\n*\n  - a\nb\n  - c\n% d\n<!-- e -->\n* - f\n  - g\n```\nEnd"
        => ["7 [a¬b|c][f|g]", "15 p End"];
    a_note_goes_on_after_its_list_table:
        "!!! note\n    ```{list-table}\n    * - a\n      - b\n    ```\n\n    c" => ["3 [a|b]", "7 p c"];
    an_unclosed_list_table_is_a_list: ":::{list-table}\n* - a\n\n# b" => ["2 -- a", "4 h1 b"];
    a_division_shows_only_its_title:
        "::: {.callout-tip title=\"Soon\"}\nOne\n:::\n::: small\nTwo\n:::" => ["1 p Soon", "2 p One", "5 p Two"];
    an_alert_loses_its_mark: "> [!NOTE]\n> One" => ["2 p One"];

    comments_are_left_out: "a <!-- b\n\nc --> d {% comment %}\ne{% endcomment %}\n\nf" => ["1 p a d", "6 p f"];
    code_keeps_what_looks_like_a_comment: "```\n<!--\n```\na `{%` b -->" => ["2 code <!--", "4 p a code({%) b -->"];
    a_tab_may_follow_a_fence: "```\na\n```\t\nb" => ["2 code a", "4 p b"];
    a_fence_in_a_comment_is_none: "<!--\n```\n-->\n{% x %}a\n```\nb\n```" => ["4 p a", "6 code b"];
    an_unclosed_tag_is_no_markup: "a <s> b <title> c" => ["1 p a b c"];
    a_deletion_may_span_paragraphs: "<del>a\n\nb</del> c" => ["1 p struck(a)", "3 p struck(b) c"];
    an_html_cell_may_hold_markdown:
        "<table><tr><td>\n\n**a**\n\n</td>\n\n    <td>b</td>\n\n</tr></table>\n\nc" => ["3 [bold(a)|b]", "11 p c"];
    a_hidden_element_hides_its_markdown: "<div hidden>\n\n# a\n\n</div>\n\nb" => ["7 p b"];

    a_page_fills_its_own_placeholders:
        "---\na: {b: x}\n---\n{{ page.a.b | date: '%d' }} {{< meta a.b >}} {{< param \"a.b\" >}}"
        => ["{a@2 {b@2 'x'}}", "4 p x x x"];
    the_site_fills_the_others:
        "{{ site.data.f['x'] }} {{< var var.b >}} {{ var }} {{< meta var2 >}}" => ["1 p SITE.DATA.F.X VAR.B VAR VAR2"];
    an_unknown_value_leaves_a_mark_in_a_sentence: "March {{ day }} 2025\n\n{{ toc }}" => ["1 p March … 2025"];
    a_link_s_template_gives_its_path:
        "[a]({{ base }}/b) [c]({% link d.md %}) [e]({{ '/f' | relative_url }})" => ["1 p link:/b(a) link:d.md(c) link:/f(e)"];
}

#[test]
fn what_is_in_force_keeps_its_lines_links_and_pictures() {
    let tree = tree("page.md", "~~[old](a)~~\nDue `x` ![plan](b)\n[new](c)");
    let text_in_force = tree.blocks[0].texts().next().unwrap().in_force(|words, _| words.push_str("CODE"));
    assert_eq!(text(&text_in_force), "Due code(CODE) picture:b()¬link:c(new)");
    assert_eq!([text_in_force.line(0), text_in_force.line(text_in_force.plain.len() - 1)], [2, 3]);
}
