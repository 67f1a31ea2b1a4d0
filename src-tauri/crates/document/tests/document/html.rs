use crate::shown::cases;

cases! { "page.html";
    entities_and_white_space_read_as_in_a_browser:
        "<p>\n  Due&nbsp;&nbsp;3&#8211;4 <i>M&auml;rz</i>\n  soon" => ["2 p Due 3–4 März¬soon"];
    tags_need_not_be_closed:
        "<H2>Plan<P>a\n<UL><LI>b\n<UL><LI>c</UL>\n<LI>d</UL>e" => ["1 h2 Plan", "1 p a", "2 - b", "3 -- c", "4 - d", "4 p e"];
    tags_may_close_in_the_wrong_order: "<b>a <s>b</b> c</s> d" => ["1 p bold(a struck(b) c) d"];
    merged_cells_say_how_far_they_reach:
        "<table><caption>Plan</caption><tr><td rowspan=2>a<td colspan='2'><p>b<p>c<tr><td><td>d</table>"
        => ["1 p Plan", "1 [a↓|b\nc→][|d]"];
    definitions_read_as_kramdown_s: "<dl><dt>Mar 3</dt>\n<dd>a</dd><dd>b<dt>Mar 5<dd><p>c</dl>"
        => ["1 p Mar 3¬: a¬: b", "2 p Mar 5", "2 p : c"];
    two_breaks_end_a_paragraph: "a<br>\nb<br>\n<br>\nc" => ["1 p a\nb", "4 p c"];
    text_is_struck_by_tag_style_or_class:
        "<style>.c3{text-decoration:line-through}</style><del>a</del> <span class=c3>b</span>\
         <p style='text-decoration: line-through'>c<p>d"
        => ["1 p struck(a) struck(b)", "1 p struck(c)", "1 p d"];
    what_a_reader_does_not_see_is_left_out:
        "<script>if (a<b) x('<p>')</script><nav><ul><li>a</ul></nav><div style='display: none'><div>b</div>c</div>\
         <p hidden>d<p>e<!-- f -->"
        => ["1 p e"];
    a_hidden_row_is_no_row: "<table><tr hidden><td>a<td>b<tr><td>c<td>d</table>" => ["1 [c|d]"];
    pictures_and_frames_have_their_source:
        "<img src=a.png alt=Plan>\n<p><iframe src=b>No frames</iframe>" => ["1 p picture:a.png(Plan)", "2 p picture:b()"];
    the_title_stands_in_for_a_first_heading: "<title>Lab 1 | Owls</title>\n<p>a" => ["{title@1 'Lab 1'}", "2 p a"];
    a_first_heading_outranks_the_title: "<title>Owls</title><h1>Lab 1</h1>" => ["1 h1 Lab 1"];
    front_matter_fills_placeholders:
        "---\ndue: Mar 3\n---\n{% include top.html %}<p>Due {{ page.due }}" => ["{due@2 'Mar 3'}", "4 p Due Mar 3"];

    a_table_that_lays_out_the_page_gives_its_blocks:
        "<table><tr><td>Menu<td><h2>Plan</h2><table><tr><td>a<td>b</table></table>" => ["1 p Menu", "1 h2 Plan", "1 [a|b]"];
    a_schedule_with_headings_in_its_cells_stays_a_table:
        "<table><tr><th><h3>Day</h3><th><h3>Due</h3><tr><td>a<td>b<tr><td>c<td>d</table>" => ["1 [Day|Due][a|b][c|d]"];
    preformatted_lines_are_prose:
        "<pre>\nMar 3: Heaps\nMar 5: <b>Tries</b>\n\nMar 7: Exam\n</pre>"
        => ["2 p Mar 3: Heaps\nMar 5: bold(Tries)", "5 p Mar 7: Exam"];
    preformatted_columns_are_a_table:
        "\n<pre>\nDate    Topic   Due\nMar 3   Heaps\nMar 5   Tries   Lab 1\n</pre>"
        => ["3 [Date|Topic|Due][Mar 3|Heaps|][Mar 5|Tries|Lab 1]"];
    a_preformatted_program_is_code:
        "<pre>int a;\nf(a);</pre><pre><code>Due\nsoon</code></pre>" => ["1 code int a;\nf(a);", "2 code Due\nsoon"];
}

#[test]
fn hundreds_of_unclosed_tags_lose_nothing() {
    let page = "<div><font>".repeat(500) + "<table><tr><td>a<td>b</table></font></div>";
    assert_eq!(crate::shown::read("page.htm", &page), ["1 [a|b]"]);
}
