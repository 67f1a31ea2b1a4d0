use std::thread;

use lectern_app::{CourseGap, DeadlineChange, GapAnswer, GapPrompt, ModelEdit, RepoEdit};
use lectern_test_servers::Reply;
use lectern_types::{Cancel, Code, Result};
use serde_json::{Value, json};

use super::gaps::{overview, with_undated_lab};
use super::{SYLLABUS, Term};

const QUOTE: &str = "On 26 February we sit down together and look at your Paxos code";

/// Only the syllabus tells of Lab 3's day, in words that no rule takes for a deadline.
fn begin() -> (Term, CourseGap) {
    let (term, gap) = with_undated_lab();
    term.info.commit(&[("syllabus.md", format!("{SYLLABUS}\n{QUOTE}.\n"))]);
    term.sync();
    (term, gap)
}

fn date(gap: &CourseGap, changes: Value) -> Value {
    let mut date = json!({
        "gap": gap.id, "kind": "deadline", "title": "Lab 3", "date": "2027-02-26", "time": null,
        "file": "info/syllabus.md", "quote": QUOTE,
    });
    date.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    date
}

fn prompt(term: &Term) -> GapPrompt {
    term.desk.app.courses.gap_prompt(term.id).unwrap()
}

fn ask(term: &Term, reply: Reply) -> Result<GapAnswer> {
    term.desk.model.push(reply);
    term.desk.app.courses.ask_about_gaps(term.id, prompt(term).id, &Cancel::default())
}

fn paste(term: &Term, answer: &str) -> Result<GapAnswer> {
    term.desk.app.courses.paste_gap_answer(term.id, prompt(term).id, answer.to_owned())
}

#[test]
fn what_was_shown_is_sent_and_a_proposal_is_a_date_only_once_it_is_confirmed() {
    let (mut term, gap) = begin();
    let shown = prompt(&term);
    assert_eq!((shown.gaps, shown.server, term.desk.model.requests().len()), (1, Some(term.desk.model.base_url()), 0));
    assert!(shown.text.contains("labs/lab3/README.md") && shown.text.contains(QUOTE) && !shown.text.contains("Gossip"));

    let answer = format!("Here [it] is:\n```json\n{:#}\n```\nGood luck!", json!({ "dates": [date(&gap, json!({}))] }));
    assert_eq!(ask(&term, Reply::text(&answer)).unwrap().proposed, 1);
    assert_eq!(term.desk.received(), [("user".to_owned(), shown.text)]);
    term.desk.restart();
    let mut course = term.course();
    assert_eq!((course.deadlines.len(), course.gaps.len()), (3, 1));

    let courses = &term.desk.app.courses;
    let id = courses.confirm_proposal(term.id, course.proposals.remove(0).id).unwrap();
    let mut course = term.course();
    assert_eq!((course.proposals.len(), course.gaps.len()), (0, 0));
    let confirmed = course.deadlines.remove(2);
    assert_eq!((confirmed.proposed_by, confirmed.assignment, confirmed.derived), (shown.model, gap.assignment, false));
    let source = &confirmed.sources[0];
    let rows = courses.course_text(term.id, source.place.repo, source.place.path.clone()).unwrap().rows;
    assert!(rows[source.line - 1].text.starts_with(QUOTE));

    assert!(overview(&term).contains("“Lab 3”, Fri 26 Feb 2027 (a model read the date"));
    term.desk.edit(source.place.repo, RepoEdit::Rules("!syllabus.md".to_owned()));
    assert!(!overview(&term).contains("26 Feb"));

    courses.edit_deadline(term.id, id, DeadlineChange::Reset).unwrap();
    courses.decline_proposal(term.id, term.course().proposals.remove(0).id).unwrap();
    assert_eq!((term.course().proposals.len(), term.course().gaps.len()), (0, 1));
}

#[test]
fn only_a_sound_date_with_a_quote_from_what_was_sent_counts() {
    let (term, gap) = begin();
    let cases = [
        (json!({ "quote": "Lab 3 is due on 26 February" }), "not in what was sent"),
        (json!({ "file": "labs/lab4/README.md", "quote": "Deadline: 2027-03-19" }), "was not sent"),
        (json!({ "quote": null }), "no quote"),
        (json!({ "quote": "On" }), "no quote"),
        (json!({ "date": "2027-02-30" }), "not a date"),
        (json!({ "time": "late" }), "not a time"),
        (json!({ "gap": "lab-9" }), "no gap"),
        (json!({}), "known already"),
    ];
    let dates = cases.iter().map(|(changes, _)| date(&gap, changes.clone()));
    let all: Vec<Value> = [date(&gap, json!({ "time": "5pm" }))].into_iter().chain(dates).chain([json!(7)]).collect();
    let GapAnswer { proposed, rejected } = paste(&term, &json!(all).to_string()).unwrap();
    assert_eq!((proposed, rejected.len()), (1, cases.len() + 1));
    for (rejected, (_, why)) in rejected.iter().zip(cases) {
        assert!(rejected.why.contains(why), "{why}: {rejected:?}");
    }
    let [proposal] = term.course().proposals.try_into().unwrap();
    assert_eq!((proposal.time.as_deref(), &*proposal.proposed_by), (Some("17:00"), "a pasted answer"));
    assert!(term.desk.model.requests().is_empty());
}

#[test]
fn a_filter_holds_and_a_prompt_that_has_changed_since_it_was_shown_is_not_sent() {
    let (term, gap) = begin();
    let token = format!("ghp_{}", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6");
    term.info.commit(&[("plan.md", format!("# Plan\n\nThe grader's token is {token}\n"))]);
    term.sync();
    let before = prompt(&term);
    assert!(before.text.contains("masked by Lectern") && !before.text.contains(&token));

    let (info, labs) = (term.course().repos[0].repo, term.course().repos[1].repo);
    term.desk.edit(info, RepoEdit::Rules("!syllabus.md".to_owned()));
    let stale = term.desk.app.courses.ask_about_gaps(term.id, before.id, &Cancel::default());
    assert_eq!((stale.unwrap_err().code, term.desk.model.requests().len()), (Code::FileChanged, 0));
    let after = prompt(&term);
    assert!(!after.text.contains("syllabus.md") && after.left_out.iter().any(|it| it.contains("a filter hides")));
    assert_eq!(paste(&term, &json!([date(&gap, json!({}))]).to_string()).unwrap().proposed, 0);

    term.desk.edit(labs, RepoEdit::Rules("!lab3/".to_owned()));
    let error = term.desk.app.courses.gap_prompt(term.id).unwrap_err();
    assert!(error.code == Code::NotFound && error.hint.contains("a filter hides"), "{error:?}");
}

#[test]
fn a_small_window_keeps_the_gaps_passage_and_says_what_was_cut() {
    let (term, _) = begin();
    let policy: String = (1..=900).map(|n| format!("Rule {n}: be kind to the people in your group.\n\n")).collect();
    term.info.commit(&[("syllabus.md", format!("{SYLLABUS}\n{policy}"))]);
    term.sync();
    let model = term.desk.app.settings().unwrap().default_model.unwrap();
    term.desk.app.models.edit_model(model, vec![ModelEdit::Window(Some(4096))]).unwrap();
    let shown = prompt(&term);
    assert!(
        shown.manifest.usage.total < 4096 && shown.text.contains("# Lab 3: Paxos") && shown.text.contains("Rule 1:")
    );
    assert!(shown.left_out.iter().any(|it| it.contains("budget")), "{:?}", shown.left_out);
}

#[test]
fn refusals_and_malformed_answers_are_plain_errors_that_keep_earlier_proposals() {
    let (term, gap) = begin();
    paste(&term, &json!([date(&gap, json!({}))]).to_string()).unwrap();
    for (reply, code, said) in [
        (Reply::text("I cannot help with that."), Code::ModelFailed, "It begins: “I cannot help with that.”"),
        (Reply::text(r#"{"dates": [{"gap": "la"#), Code::ModelFailed, "not the list of dates"),
        (Reply::text(&"[{ and so on ".repeat(20_000)), Code::ModelFailed, "did not stop"),
        (Reply::cut(r#"{"dates": ["#), Code::StreamCut, ""),
        (Reply::status(401, "Bad key"), Code::ModelAuthFailed, "Bad key"),
    ] {
        let error = ask(&term, reply).unwrap_err();
        assert!(error.code == code && error.message.contains(said), "{error:?}");
    }
    assert_eq!(paste(&term, " ").unwrap_err().message, "The answer is empty.");
    assert_eq!(paste(&term, &"[".repeat(200_001)).unwrap_err().code, Code::TooLarge);
    assert_eq!(ask(&term, Reply::text(r#"{"dates": []}"#)).unwrap().proposed, 0);
    assert_eq!((term.course().proposals.len(), term.course().reading_gaps), (1, false));
}

#[test]
fn a_cancel_hangs_up_and_proposes_nothing() {
    let (term, gap) = begin();
    let (courses, id, shown) = (&term.desk.app.courses, term.id, prompt(&term).id);
    term.desk.model.push(Reply::held(&json!([date(&gap, json!({}))]).to_string(), "\n"));
    thread::scope(|scope| {
        let asking = scope.spawn(|| courses.ask_about_gaps(id, shown.clone(), &Cancel::default()));
        term.desk.model.wait_for_requests(1);
        assert!(term.course().reading_gaps);
        assert_eq!(courses.ask_about_gaps(id, shown.clone(), &Cancel::default()).unwrap_err().code, Code::Busy);
        courses.cancel_gap_reading(id).unwrap();
        assert_eq!(asking.join().unwrap().unwrap_err().code, Code::Cancelled);
    });
    term.desk.model.wait_for_hang_up();
    assert!(term.course().proposals.is_empty() && !term.course().reading_gaps);
}
