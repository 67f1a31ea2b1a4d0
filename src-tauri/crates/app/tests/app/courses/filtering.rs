//! A hidden file's title stays hidden when the student dates or corrects its work.

use lectern_app::{DeadlineChange, RepoEdit};

use super::gaps::overview;
use super::{PLAN, Term, edit, lab};

const HIDDEN: &str = "private/lab3.md";

fn with_lab(due: &str) -> Term {
    let term = Term::begin();
    term.labs.commit(&[(HIDDEN, lab(3, "Zebra heist", due))]);
    term.sync();
    term
}

fn told_under(term: &Term, rules: &str) -> String {
    let labs = term.course().repos.into_iter().find(|member| member.alias == "labs").unwrap();
    term.desk.edit(labs.repo, RepoEdit::Rules(rules.to_owned()));
    overview(term)
}

fn date_gap(term: &Term, title: &str) {
    let [gap] = term.course().gaps.try_into().unwrap();
    term.desk.app.courses.date_gap(term.id, gap.id, None, edit(title, "2027-03-10", None)).unwrap();
}

fn correct(term: &Term) {
    let change = DeadlineChange::Amend { title: None, date: Some("2027-03-10".to_owned()), time: None };
    term.desk.app.courses.edit_deadline(term.id, "lab-3".to_owned(), change).unwrap();
}

fn assert_only_the_filter_hides_it(term: &Term) {
    let told = told_under(term, "");
    assert!(told.contains("Zebra heist”, Wed 10 Mar"), "{told}");
    let told = told_under(term, "!private/");
    assert!(!told.contains("Zebra") && !told.contains("10 Mar") && told.contains("Raft"), "{told}");
}

#[test]
fn a_dated_gap_is_left_out_also_once_its_file_is_gone() {
    let term = with_lab("TBD");
    date_gap(&term, "");
    assert_only_the_filter_hides_it(&term);
    term.labs.git(&["rm", "--quiet", HIDDEN]);
    term.labs.commit(&[("notes.md", "# Notes\n")]);
    term.sync();
    assert_only_the_filter_hides_it(&term);
}

#[test]
fn a_title_in_the_students_own_words_is_told() {
    let term = with_lab("TBD");
    date_gap(&term, "The hard one");
    let told = told_under(&term, "!private/");
    assert!(told.contains("“The hard one”, Wed 10 Mar") && !told.contains("Zebra"), "{told}");
}

#[test]
fn a_correction_is_left_out_also_once_its_deadline_is_gone() {
    let term = with_lab("2027-02-19");
    correct(&term);
    assert_only_the_filter_hides_it(&term);
    term.labs.commit(&[(HIDDEN, "# Notes\n")]);
    term.sync();
    assert_only_the_filter_hides_it(&term);
}

#[test]
fn a_date_that_an_allowed_file_states_has_that_files_title() {
    for due in ["2027-02-19", "see the plan"] {
        let term = with_lab(due);
        term.info.commit(&[("plan.md", format!("{PLAN}| Lab 3 | 2027-02-19 |\n"))]);
        term.sync();
        let told = told_under(&term, "!private/");
        assert!(told.contains("“Lab 3”, Fri 19 Feb") && !told.contains("Zebra"), "{told}");
        correct(&term);
        let told = overview(&term);
        assert!(told.contains("“Lab 3”, Wed 10 Mar") && !told.contains("Zebra"), "{told}");
    }
}
