//! The Knowledge view: looking at the graph, correcting it, and taking it away.

use lectern_app::{
    ConceptDetail, ConceptEdit, ConceptLinkType, ConceptState, EntryKey, Event, EvidenceKind, KnowledgeFilter,
};
use lectern_types::Code;
use serde_json::{Value, json};

use crate::Desk;

impl Desk {
    pub(crate) fn import(&self, ledger: &Value) {
        self.app.learner.import_ledger_bytes(ledger.to_string().as_bytes()).unwrap();
    }

    pub(crate) fn concept(&self, id: &str) -> ConceptDetail {
        self.app.learner.concept(id.to_owned()).unwrap().unwrap()
    }

    fn correct(&self, id: &str, edit: ConceptEdit) -> Option<EntryKey> {
        self.app.learner.correct_concept(id.to_owned(), vec![edit]).unwrap()
    }

    fn concept_ids(&self, filter: KnowledgeFilter) -> Vec<String> {
        self.app.learner.knowledge(filter).unwrap().concepts.into_iter().map(|concept| concept.id).collect()
    }
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.import(&json!({
        "nodes": [
            { "id": "a", "statement": "Quorums overlap", "kind": "truth", "course": "DS300" },
            { "id": "b", "statement": "Majorities intersect", "kind": "truth", "course": "ds300" },
            { "id": "c", "statement": "Paxos is fast", "kind": "truth" },
        ],
        "edges": [{ "from": "b", "to": "c", "type": "requires" }],
        "events": [{ "node": "b", "kind": "missed", "at": "2026-02-01T10:00:00Z" }],
    }));
    desk
}

#[test]
fn a_correction_reaches_the_block_and_is_appended() {
    let mut desk = desk();
    let before = desk.app.learner.ledger().unwrap();
    desk.correct("c", ConceptEdit::Statement(" Paxos is\nsafe".to_owned()));
    desk.correct("b", ConceptEdit::MergeInto("a".to_owned()));
    desk.restart();
    let block = desk.app.learner.learner_context(None, "", None).unwrap();
    assert!(
        block.contains("• [missed] Quorums overlap (a)\n") && block.contains("\nQuorums overlap → Paxos is safe\n")
    );
    let after = desk.app.learner.ledger().unwrap();
    assert_eq!((after.nodes, after.edges, after.events), (before.nodes, before.edges, before.events));
    assert_eq!((desk.concept("b").concept.id.as_str(), after.corrections.len()), ("a", 2));

    let refusal = |edit| desk.app.learner.correct_concept("a".to_owned(), vec![edit]).unwrap_err().code;
    assert_eq!(refusal(ConceptEdit::Statement(" ".to_owned())), Code::InvalidInput);
    assert_eq!(refusal(ConceptEdit::MergeInto("b".to_owned())), Code::InvalidInput);
    assert_eq!(refusal(ConceptEdit::MergeInto("z".to_owned())), Code::NotFound);
}

#[test]
fn each_edit_of_one_dialog_is_undone_alone() {
    let desk = Desk::new();
    // An entry from a clock that is ahead makes the edits' times independent of this one.
    desk.import(&json!({
        "nodes": [{ "id": "c", "statement": "Paxos is fast", "kind": "truth" }],
        "edges": [],
        "events": [{ "node": "c", "kind": "taught", "at": "2099-01-01T00:00:00Z" }],
    }));
    let edits = vec![ConceptEdit::Course(Some("DS300".to_owned())), ConceptEdit::Statement("Paxos is safe".to_owned())];
    let last = desk.app.learner.correct_concept("c".to_owned(), edits).unwrap().unwrap();
    desk.app.learner.undo_correction(last).unwrap();
    let ConceptDetail { concept, courses, .. } = desk.concept("c");
    assert_eq!((concept.statement.as_str(), courses), ("Paxos is fast", vec!["DS300".to_owned()]));
}

#[test]
fn the_edits_of_one_dialog_are_made_together_or_not_at_all() {
    let desk = desk();
    let save = |statement: &str| {
        let edits = vec![ConceptEdit::Course(Some("DS300".to_owned())), ConceptEdit::Statement(statement.to_owned())];
        desk.app.learner.correct_concept("c".to_owned(), edits)
    };
    assert_eq!(save(" ").unwrap_err().code, Code::InvalidInput);
    assert!(desk.concept("c").courses.is_empty() && desk.app.learner.ledger().unwrap().corrections.is_empty());

    save("Paxos is safe").unwrap();
    let ConceptDetail { concept, courses, .. } = desk.concept("c");
    assert_eq!((concept.statement.as_str(), courses), ("Paxos is safe", vec!["DS300".to_owned()]));
}

#[test]
fn the_students_word_counts_and_evidence_can_be_disregarded() {
    let desk = desk();
    // The clock stands still, and the last word must win all the same.
    for kind in [EvidenceKind::Correct, EvidenceKind::DontKnow, EvidenceKind::Correct] {
        desk.correct("b", ConceptEdit::State(kind));
    }
    let ConceptDetail { concept, evidence, .. } = desk.concept("b");
    assert_eq!((concept.state, evidence.len()), (ConceptState::Known, 4));
    desk.correct("b", ConceptEdit::Disregard { entry: evidence[0].entry.clone(), kind: evidence[0].kind });
    assert_eq!(desk.concept("b").concept.state, ConceptState::DontKnow);
    desk.correct("b", ConceptEdit::State(EvidenceKind::Correct));
    assert_eq!(desk.concept("b").concept.state, ConceptState::Known);
}

#[test]
fn a_deletion_and_an_edge_can_be_undone_and_done_again() {
    let desk = desk();
    for _ in 0..2 {
        let deletion = desk.correct("b", ConceptEdit::Delete).unwrap();
        assert_eq!(desk.concept_ids(KnowledgeFilter::default()), ["c", "a"]);
        desk.app.learner.undo_correction(deletion).unwrap();
        assert_eq!(desk.concept("c").requires[0].id, "b");
    }
    desk.correct("b", ConceptEdit::Unlink { to: "c".to_owned(), r#type: ConceptLinkType::Requires });
    desk.correct("a", ConceptEdit::Link { to: "c".to_owned(), r#type: ConceptLinkType::Requires });
    assert_eq!(desk.concept("c").requires.iter().map(|it| it.id.as_str()).collect::<Vec<_>>(), ["a"]);
}

#[test]
fn the_graph_is_filtered_and_a_large_one_keeps_its_hotspots_in_view() {
    let desk = desk();
    let all = KnowledgeFilter::default;
    assert_eq!(desk.app.learner.knowledge(all()).unwrap().courses.len(), 1);
    assert_eq!(desk.concept_ids(KnowledgeFilter { course: Some("DS300".to_owned()), ..all() }), ["b", "a"]);
    assert_eq!(desk.concept_ids(KnowledgeFilter { state: Some(ConceptState::Missed), ..all() }), ["b"]);
    assert_eq!(desk.concept_ids(KnowledgeFilter { search: "FAST pax".to_owned(), ..all() }), ["c"]);

    let filler =
        (0..300).map(|n| json!({ "id": format!("f{n}"), "statement": format!("Filler {n}"), "kind": "truth" }));
    desk.import(&json!({ "nodes": filler.collect::<Vec<_>>() }));
    let large = desk.app.learner.knowledge(all()).unwrap();
    assert_eq!((large.concepts.len(), large.matching, large.links.len()), (200, 303, 1));
}

#[test]
fn an_export_restores_what_was_erased_and_the_window_hears_of_another_process() {
    let desk = desk();
    desk.correct("a", ConceptEdit::Delete);
    let (path, before) =
        (desk.home.path().join("ledger.json").display().to_string(), desk.app.learner.ledger().unwrap());
    desk.app.learner.export_ledger(path.clone()).unwrap();
    desk.app.learner.erase_ledger().unwrap();
    assert_eq!(desk.app.learner.ledger().unwrap(), Default::default());

    desk.events.try_iter().for_each(drop);
    desk.another_process().learner.import_ledger(path).unwrap();
    desk.app.notice_outside_writes();
    let learning = desk.wait(|event| if let Event::Learning { learning } = event { Some(learning) } else { None });
    assert_eq!((learning.concepts, learning.due, desk.app.learner.ledger().unwrap()), (2, 1, before));
}
