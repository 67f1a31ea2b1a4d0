//! What the link on a deadline's name says of it.

use super::of;

/// Each as `title sources`.
fn titles(files: &[(&str, &str)]) -> Vec<String> {
    of(files).dates.iter().map(|it| format!("{} {}", it.title, it.sources.len())).collect()
}

#[test]
fn a_link_gives_the_name_that_the_words_miss_or_cut_short() {
    for (line, title) in [
        ("The [tutor application](https://example.org/a) is due 2027-02-10.", "Tutor application"),
        ("Proposal due 2027-02-10 ([Proposal template](p.docx))", "Proposal"),
        ("Essay ([Essay writing tips](t.md)) due 2027-02-10", "Essay"),
        ("Due: 2027-02-10 [Starter code](code.zip)", "Plan"),
        ("[Remotes: Fetch, Pull and Push](remotes.md) - Due: 2027-02-10", "Remotes: Fetch, Pull and Push"),
        ("[Lab 2 starter code](lab2.zip) and report due 2027-02-10", "Lab 2: Report"),
        ("Replication and Extension Proposal due 2027-02-10", "Replication and Extension Proposal"),
    ] {
        assert_eq!(titles(&[("plan.md", &format!("# Plan\n\n- {line}\n"))]), [format!("{title} 1")], "{line}");
    }
}

#[test]
fn two_wordings_that_link_to_one_place_are_one_deadline() {
    for (here, there) in [("./read/sql.md", "../read/sql.html"), ("https://example.org/sql", "https://example.org/sql")]
    {
        let plan = format!("- [Introduction to SQL]({here}) Due: 2027-02-10\n");
        let day = format!("- [SQL 101]({there}) Due: 2027-02-10\n");
        assert_eq!(of(&[("plan.md", &plan), ("days/monday.md", &day)]).dates.len(), 1, "{here}");
        assert_eq!(of(&[("plan.md", &plan), ("days/monday.md", &day.replace("/sql", "/x"))]).dates.len(), 2, "{here}");
    }
}

#[test]
fn a_link_that_many_names_share_joins_none() {
    let line = |name: &str, day| format!("- [{name}](https://example.org/hand-in) Due: 2027-02-{day}\n");
    let search = line("Graph Search Reading", 10);
    assert_eq!(of(&[("plan.md", &line("Team Charter", 10)), ("news.md", &search)]).dates.len(), 2);
    assert_eq!(of(&[("plan.md", &line("Graph Flows Reading", 10)), ("news.md", &search)]).dates.len(), 2);
    let plan = line("Graph Essay", 10) + &line("Tries Reading", 17);
    assert_eq!(of(&[("plan.md", &plan), ("news.md", &search)]).dates.len(), 3);
}

#[test]
fn a_deadline_that_links_to_a_handout_under_much_its_name_is_that_handout_s() {
    let handout = ("assignments/ng.md", "# Angular Front-end for a Link Sharing App\n\nBuild it.\n");
    let plan = |name: &str| format!("- [{name}](assignments/ng.md) Due: 2027-02-10\n");
    let schedule = of(&[handout, ("plan.md", &plan("Front-end with Angular"))]);
    assert_eq!(schedule.dates[0].assignment.as_ref(), Some(&schedule.assignments[0].id));
    assert_eq!((&*schedule.dates[0].title, schedule.gaps.len()), ("Front-end with Angular", 0));
    assert_eq!(of(&[handout, ("plan.md", &plan("Partner Form"))]).dates[0].assignment, None);
}

#[test]
fn a_page_without_the_link_still_disputes_the_linked_deadline() {
    let schedule = of(&[
        ("assignments/first.md", "# API Design and Implementation\n\nBuild it.\n"),
        ("plan.md", "- [API Design](assignments/first.md) Due: 2027-02-11\n"),
        ("news.md", "- API Design Due: 2027-02-10\n"),
    ]);
    assert!(matches!(&schedule.dates[..], [only] if only.is_disputed() && only.title == "API Design"));
}
