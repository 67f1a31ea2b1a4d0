use lectern_document::Syntax;

use super::{assert_lines, shown};

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    assert_eq!(shown(Syntax::Csv, source), expected);
}

#[test]
fn a_schedule_reads_the_same_however_it_is_saved() {
    for source in [
        "Date,Topic,Due\n\"Mon, Jan 9\",Intro,\n\"Wed, Jan 11\",,Lab 1\n",
        "Date, Topic, Due\n \"Mon, Jan 9\", Intro\n\n \"Wed, Jan 11\", , Lab 1",
        "\u{feff}Date;Topic;Due\r\nMon, Jan 9;Intro;\r\nWed, Jan 11;;Lab 1\r\n",
        "sep=|\nDate|Topic|Due\nMon, Jan 9|Intro\nWed, Jan 11||Lab 1\n",
        "Date\tTopic\tDue\nMon, Jan 9\tIntro\nWed, Jan 11\t\tLab 1\n",
        ";;;;\nDate;Topic;Due;;\nMon, Jan 9;Intro;;;\n;;;;\nWed, Jan 11;;Lab 1;;\n",
    ] {
        check(source, &["|Date|Topic|Due|", "|Mon, Jan 9|Intro||", "|Wed, Jan 11||Lab 1|"]);
    }
}

#[test]
fn rows_above_the_header_are_paragraphs() {
    check(
        "CS 1, Fall 2025;;\nTeacher:;N. N.;\n;;\nWeek;Date;Due\n1;Mon, 3.3.;\n",
        &["CS 1, Fall 2025", "Teacher: N. N.", "|Week|Date|Due|", "|1|Mon, 3.3.||"],
    );
    check("Plan\nDate,Due\n3/3,Lab 1\n", &["Plan", "|Date|Due|", "|3/3|Lab 1|"]);
}

#[test]
fn a_header_may_have_an_empty_corner() {
    check(",Due\nLab 1,3/3\n", &["||Due|", "|Lab 1|3/3|"]);
}

#[test]
fn a_cell_keeps_its_breaks_and_quotes() {
    check("a,b\n\"Lab 1\r\nQuiz \"\"A\"\"\",3. März\n", &["|a|b|", "|Lab 1⏎Quiz \"A\"|3. März|"]);
}

#[test]
fn markdown_and_html_in_a_cell_read_as_words_and_links() {
    check(
        "a,b\n[Lab 1](lab1.md) ~~3/3~~,\"<a href='q.html'>Quiz</a><br>Q &amp; A\"\n",
        &["|a|b|", "|link:lab1.md(Lab 1) struck(3/3)|link:q.html(Quiz)⏎Q & A|"],
    );
}

#[test]
fn every_cell_knows_its_line() {
    assert_lines(Syntax::Csv, "sep=,\r\nL2,,\r\n\r\nL4,L4,L4\r\n\"L5\r\nL6\",\"**L6**\nL7\",L7\r\n\r\n\r\nL10,L10");
}
