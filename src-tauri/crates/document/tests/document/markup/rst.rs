use lectern_document::Syntax;

use super::{assert_lines, shown};

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    assert_eq!(shown(Syntax::Rst, source), expected);
}

#[test]
fn a_sections_level_is_the_order_of_its_underline() {
    check(
        "=====\n Top\n=====\n\nA\n=\n\nBee\n~~~\ntext\n\n----\n\nC\n===\n",
        &["# Top", "## A", "### Bee", "text", "## C"],
    );
}

#[test]
fn lists_nest_and_keep_their_paragraphs() {
    check(
        "* one\n  more\n\n  1. inner\n  #. next\n\n  after\n* two\n\nA. Turing wrote\nthis.\n",
        &["- one more", "  - inner", "  - next", "  after", "- two", "A. Turing wrote this."],
    );
}

#[test]
fn fields_and_definitions_are_labels_with_values() {
    check(
        ":Due: March 3,\n   noon\n:Points:\n   10\n\nLab 1\n   May 2\nLab 2:\n   - May 9\n",
        &["bold(Due): March 3, noon", "bold(Points): 10", "- bold(Lab 1): May 2", "- bold(Lab 2:)", "  - May 9"],
    );
}

#[test]
fn inline_markup_becomes_styles() {
    check(
        r"**Due** *soon*, ``a*b``, 2 * 3 * 4, \*x\*, 3\ :sup:`rd`, a_b",
        &["bold(Due) soon, code(a*b), 2 * 3 * 4, *x*, 3rd, a_b"],
    );
    check(
        ".. role:: old\n   :class: strike\n\n:old:`May 2` :del:`May 3` May 4",
        &["struck(May 2) struck(May 3) May 4"],
    );
}

#[test]
fn references_are_links() {
    check(
        "`Lab\n1 <l.pdf>`_, Canvas_, `the site`_ [1]_ [AB]_ (https://a.org/x).\n\n.. _canvas: c.html\n.. _The Site: s.html\n",
        &[
            "link:l.pdf(Lab 1), link:c.html(Canvas), link:s.html(the site) [AB] (link:https://a.org/x(https://a.org/x)).",
        ],
    );
    check(
        ":ref:`hw1` :ref:`exam` :doc:`Lab 2 <labs/2>`\n\n.. _exam:\n\nFinal\n-----\n",
        &["link:hw1(hw1) link:#exam(Final) link:labs/2.rst(Lab 2)", "# Final"],
    );
}

#[test]
fn substitutions_are_filled_in() {
    check(
        "Due |due| |x| |i|\n\n.. |due| replace:: **May\n   2**\n.. |i| image:: i.png\n",
        &["Due bold(May 2) |x| picture:i.png()"],
    );
}

#[test]
fn comments_are_left_out_and_literal_blocks_are_code() {
    check(
        ".. due May 1\n   or 2\n\nRun::\n\n  a\n    b\n\n.. code-block:: sh\n   :linenos:\n\n   make\n\nEnd",
        &["Run:", "code a⏎  b", "code make", "End"],
    );
}

#[test]
fn directives_show_their_prose() {
    check(".. note:: Due\n   May 2.\n\n.. only:: html\n\n   Hi\n\n.. index:: x\n", &["Due May 2.", "Hi"]);
    check(
        ".. admonition:: Due\n   :class: red\n\n   May 2\n\n.. deadline:: May 3\n",
        &["bold(Due): May 2", "bold(deadline): May 3"],
    );
    check(
        ".. figure:: p.png\n   :alt: Plan\n\n   Ours\n\n.. raw:: html\n\n   <s>x</s>\n",
        &["picture:p.png(Plan)", "Ours", "struck(x)"],
    );
    check("| Lab 1\n| Lab\n  2\n", &["Lab 1⏎Lab 2"]);
}

#[test]
fn a_grid_table_has_empty_and_merged_cells() {
    let source = "
+------+---------+-------+
| Week | Date    | Due   |
+======+=========+=======+
| 一   | 3. März |       |
|      +---------+-------+
|      | a | b   | - x   |
|      |         | - y   |
+------+---------+-------+
| Break          | none  |
+----------------+-------+";
    check(source, &["|Week|Date|Due|", "|一v|3. März||", "|a | b|x⏎y|", "|Break>|none|"]);
}

#[test]
fn a_simple_table_has_continued_rows_and_spans() {
    let source = "
====  =====  ====
When         What
-----------  ----
Week  Date   Due
====  =====  ====
1     May 2
..    May 4  Lab 1 and
             more
====  =====  ====

After";
    check(source, &["|When>|What|", "|Week|Date|Due|", "|1|May 2||", "||May 4|Lab 1 and more|", "After"]);
}

#[test]
fn list_tables_and_csv_tables_are_tables() {
    let expected = ["Plan", "|Date|Due|", "|May 2, 9:00||", "||bold(Lab)|"];
    check(
        ".. list-table:: Plan\n  :header-rows: 1\n\n  * - Date\n    - Due\n  * - May 2, 9:00\n    -\n  * -\n    - **Lab**\n",
        &expected,
    );
    check(".. csv-table:: Plan\n  :header: \"Date\", \"Due\"\n\n  \"May 2, 9:00\"\n  , \"**Lab**\"\n", &expected);
}

#[test]
fn every_piece_knows_its_line() {
    let source = "L1\n==\n\n- L4 **L4\n  L5**\n\n+----+\n| L8 |\n| L9 |\n+----+\n\n.. csv-table::\n\n   L14\n   L15\n\n::\n\n L19\n L20";
    assert_lines(Syntax::Rst, source);
}
