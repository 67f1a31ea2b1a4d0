use lectern_document::{Syntax, Value};

use super::{assert_lines, shown, tree};

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    assert_eq!(shown(Syntax::AsciiDoc, source), expected);
}

#[test]
fn headings_paragraphs_and_breaks() {
    check(
        "= Course\n:Author Initials: N\n\n[[a]]\n== Plan ==\n\n.Title\none anchor:b[]\ntwo +\nthree\n\n'''\n",
        &["# Course", "## Plan", "bold(Title)", "one two⏎three"],
    );
}

#[test]
fn attributes_are_filled_in_and_are_the_front_matter() {
    let source = "= Lab\n:day: May 2\n:due: {day}, \\\n  noon\n\nDue {due}{nbsp}{other}\n\n== A\n:day: May 9\n\n{day}";
    check(source, &["# Lab", "Due May 2, noon {other}", "## A", "May 9"]);
    let due = tree(Syntax::AsciiDoc, source).data.unwrap().get("due").cloned().unwrap();
    assert_eq!((due.line, due.value), (3, Value::Text("May 2, noon".to_owned())));
}

#[test]
fn comments_and_false_conditions_are_left_out() {
    check(
        ":a:\n// x\n////\ny\n////\nifdef::b[]\nifdef::a[]\nz\nendif::[]\nz\nendif::[]\nifdef::a[one]\nifndef::b[]\ntwo\nendif::[]",
        &["one two"],
    );
}

#[test]
fn lists_nest_by_their_markers() {
    check(
        "* one\nmore\n** inner\n. deep\n\n* [x] two\n+\nattached\n\nEnd",
        &["- one more", "  - inner", "    - deep", "- two", "  attached", "End"],
    );
    check(
        "Due:: May 2\nPoints::\n\n  10\nLabs::\n* a",
        &["- bold(Due): May 2", "- bold(Points): 10", "- bold(Labs):", "  - a"],
    );
}

#[test]
fn inline_markup_becomes_styles() {
    check(
        "*Due _now_* [.line-through]#May 2# `--x` a_b_c 2 * 3 * 4 \\*y* 3^rd^ C++ or C++ +*z*+ **a**b",
        &["bold(Due now) struck(May 2) code(--x) a_b_c 2 * 3 * 4 *y* 3rd C++ or C++ *z* bold(a)b"],
    );
}

#[test]
fn links_and_pictures() {
    check(
        "link:l.pdf[*Lab* 1^] https://a.org/_b_[site,window=_blank] <<x,Rules>> https://a.org.\n\nimage::p.png[Plan,300]",
        &[
            "link:l.pdf(bold(Lab) 1) link:https://a.org/_b_(site) link:#x(Rules) link:https://a.org(https://a.org).",
            "picture:p.png(Plan)",
        ],
    );
}

#[test]
fn admonitions_are_prose_and_listings_are_code() {
    check(
        "NOTE: Due May 2\n\n[WARNING]\n====\n* a\n====\n\n[source,c]\n----\n// {x}\n----\n\n  make\n\n++++\n<b>c</b>\n++++",
        &["Due May 2", "- a", "code // {x}", "code make", "bold(c)"],
    );
}

#[test]
fn the_columns_of_a_table_make_its_rows() {
    let source = "[cols=\"1,2*\",options=header]\n|===\n|Week\n|Date\n|Due\n\n.2+|1 |May 2 |\n|a \\| b a|* x\n* y\n2+^|Break |Lab +\nQuiz\n3*|-\n|===";
    check(source, &["|Week|Date|Due|", "|1v|May 2||", "|a | b|x⏎y|", "|Break>|Lab⏎Quiz|", "|-|-|-|"]);
    check("|===\n|a|b\n\n|1\n|2\n|===\n\n,===\na,b\n\"1,5\",\n,===", &["|a|b|", "|1|2|", "|a|b|", "|1,5||"]);
}

#[test]
fn every_piece_knows_its_line() {
    assert_lines(
        Syntax::AsciiDoc,
        "= L1\n:a: L6\n\nL4 *L4\n// x\n{a}* +\nL7\n\n|===\n|L10 |\nL11\n|===\n----\nL14\n----",
    );
}
