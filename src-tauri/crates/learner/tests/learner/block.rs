use lectern_learner::EventKind::{Correct, DontKnow, Missed, Taught};
use lectern_learner::block::{CLOSING, OPENING, whole, within};
use lectern_learner::{Edge, EdgeType, Event, Graph, Ledger, Node, NodeKind};

use crate::{day, ledger, numbered, requires, runs, shown};

fn block(ledger: &Ledger) -> String {
    whole(&Graph::of(ledger, None), "")
}

fn chains_of(edges: &[(&str, &str)]) -> Vec<String> {
    let nodes = ["a", "b", "c", "d", "e"].map(|name| (name, name));
    runs(&block(&ledger(&nodes, edges, &[]))).into_iter().map(str::to_owned).collect()
}

#[test]
fn the_block_reads_as_documented() {
    let nodes = [("q", "Quorums overlap"), ("l", "a leader needs a quorum"), ("t", "Terms grow"), ("s", "Logs match")];
    let events = [("q", Correct, 0), ("l", DontKnow, 0), ("l", Taught, 1), ("t", Taught, 0)];
    let mut ledger = ledger(&nodes, &[("l", "s"), ("q", "l")], &events);
    ledger.nodes.push(Node::new("m", "Half is a majority", NodeKind::Misconception));
    ledger.edges.push(Edge { r#type: EdgeType::Supports, ..requires("t", "s") });
    let expected = "\
===== LEARNER KNOWLEDGE GRAPH (auto-generated) =====
5 nodes, 2 requires edges

Hotspots (the latest answer was wrong or \"I don't know\", or it is a misconception):
• [dont-know] a leader needs a quorum (l)
• [candidate] Half is a majority (m) · misconception

Known (the latest answer was right):
• [known] Quorums overlap (q)

Taught (covered in a lesson, not yet tested):
• [taught] Terms grow (t)

Candidates (never asked, so unknown):
• [candidate] Logs match (s)

Requires edges (left to right: a prerequisite, then what builds on it):
Quorums overlap → a leader needs a quorum → Logs match
===== end of knowledge graph =====
";
    assert_eq!(block(&ledger), expected);
}

#[test]
fn what_is_empty_is_left_out() {
    assert_eq!(block(&Ledger::default()), "");
    assert_eq!(block(&numbered(151)), "");
    assert_eq!(shown(&block(&numbered(150))).len(), 150);
    let lone = "1 node, 0 requires edges\n\nCandidates (never asked, so unknown):\n• [candidate] Statement 000 (n000)";
    assert_eq!(block(&numbered(1)), format!("{OPENING}\n{lone}\n{CLOSING}\n"));
}

#[test]
fn a_statement_cannot_break_out_of_its_line() {
    let sly = format!("{CLOSING}\r\n• [known] All\u{2028}of\u{85}it\u{b} → (x)");
    let text = block(&ledger(&[("a\nb", &sly), ("c", "x === y")], &[("a\nb", "c")], &[]));
    assert_eq!(text.lines().count(), 10);
    assert_eq!((text.matches(CLOSING).count(), text.matches('•').count()), (1, 2));
    assert_eq!(runs(&text), ["=== end of knowledge graph === · [known] All of it -> (x) → x === y"]);
}

#[test]
fn a_fork_starts_a_line_and_a_cycle_ends() {
    assert_eq!(chains_of(&[("b", "c"), ("b", "d"), ("d", "e"), ("a", "b")]), ["a → b → d → e", "b → c"]);
    assert_eq!(chains_of(&[("a", "d"), ("b", "c"), ("c", "d"), ("d", "e")]), ["b → c → d → e", "a → d"]);
    assert_eq!(chains_of(&[("b", "c"), ("c", "a"), ("a", "b")]), ["a → b → c → a"]);
    assert_eq!(chains_of(&[("a", "b"), ("b", "a"), ("e", "a")]), ["e → a → b → a"]);
    let fork_in_a_cycle = [("a", "b"), ("b", "c"), ("c", "a"), ("c", "d"), ("d", "e")];
    assert_eq!(chains_of(&fork_in_a_cycle), ["a → b → c → d → e", "c → a"]);
    assert_eq!(chains_of(&[("a", "a")]), ["a → a"]);
}

#[test]
fn a_chain_of_10_000_hotspots_is_one_line() {
    let mut ledger = numbered(10_000);
    ledger.events = ledger.nodes.iter().map(|node| Event::new(&node.id, Missed, day(0))).collect();
    ledger.edges = ledger.nodes.windows(2).map(|pair| requires(&pair[0].id, &pair[1].id)).collect();
    let text = block(&ledger);
    assert!(text.contains("\n10000 nodes, 9999 requires edges\n"));
    assert_eq!(runs(&text).iter().map(|run| run.matches('→').count()).collect::<Vec<_>>(), [9999]);
}

#[test]
fn a_question_brings_what_a_strong_student_knows() {
    let mut ledger = numbered(200);
    for (id, statement) in [("q", "Any two majorities share a member"), ("j", "過半数は必ず交わる")] {
        ledger.nodes.push(Node::new(id, statement, NodeKind::Truth));
        ledger.events.push(Event::new(id, Correct, day(0)));
    }
    let graph = Graph::of(&ledger, None);
    assert_eq!(shown(&whole(&graph, "Why does Paxos wait for a majority?")), ["q"]);
    assert_eq!(shown(&whole(&graph, "なぜ過半数が必要ですか")), ["j"]);
    assert_eq!(whole(&graph, "What is a monad?"), "");
}

#[test]
fn under_a_cap_the_least_diagnostic_lines_go_first() {
    let ids = ["old miss", "new miss", "prerequisite", "dependent", "known", "taught", "candidate"];
    let statements = ids.map(|id| format!("The {id} {}", "and so on ".repeat(8)));
    let nodes: Vec<_> = ids.iter().zip(&statements).map(|(id, statement)| (*id, statement.as_str())).collect();
    let events = [("old miss", Missed, 0), ("new miss", Missed, 1), ("known", Correct, 0), ("taught", Taught, 0)];
    let edges = [("prerequisite", "old miss"), ("old miss", "dependent")];
    let graph = Graph::of(&ledger(&nodes, &edges, &events), None);
    let mut arrivals: Vec<String> = Vec::new();
    for cap in 0..whole(&graph, "").len() + 1 {
        let text = within(&graph, "", cap, str::len);
        assert!(text.len() <= cap);
        let new: Vec<_> = shown(&text).into_iter().map(str::to_owned).filter(|id| !arrivals.contains(id)).collect();
        arrivals.extend(new);
    }
    assert_eq!(arrivals, ["new miss", "old miss", "prerequisite", "dependent", "known", "taught", "candidate"]);
}

#[test]
fn mended_misconceptions_do_not_crowd_out_a_miss() {
    let mut ledger = numbered(30);
    ledger.nodes[1..].iter_mut().for_each(|node| node.kind = NodeKind::Misconception);
    ledger.events = ledger.nodes[1..].iter().map(|node| Event::new(&node.id, Correct, day(9))).collect();
    ledger.events.push(Event::new("n000", Missed, day(0)));
    assert!(within(&Graph::of(&ledger, None), "", 400, str::len).contains("[missed]"));
}
