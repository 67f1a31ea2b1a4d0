use std::collections::BTreeSet;

use lectern_learner::EventKind::{Correct, DontKnow, Missed, Taught};
use lectern_learner::block::{CLOSING, SHOW_ALL, chains, whole, within};
use lectern_learner::{Edge, EdgeType, Event, Graph, Ledger, NodeKind, State, additions, parse};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{day, numbered, requires, runs, shown};

fn id(number: usize) -> String {
    format!("n{number:03}")
}

/// Few days, so that ties are common.
fn ledgers(sizes: std::ops::Range<usize>) -> impl Strategy<Value = Ledger> {
    sizes.prop_flat_map(|size| {
        let kinds = select(vec![Correct, Missed, DontKnow, Taught]);
        let edges = vec((0..size, 0..size, prop::bool::weighted(0.8)), 0..2 * size);
        (edges, vec((0..size, kinds, 0..3i64), 0..40), vec(0..size, 0..2)).prop_map(move |(edges, events, mistaken)| {
            let mut ledger = numbered(size);
            mistaken.into_iter().for_each(|at| ledger.nodes[at].kind = NodeKind::Misconception);
            for (from, to, required) in edges {
                let r#type = if required { EdgeType::Requires } else { EdgeType::Supports };
                ledger.edges.push(Edge { from: id(from), to: id(to), r#type });
            }
            ledger.events = events.into_iter().map(|(node, kind, at)| Event::new(id(node), kind, day(at))).collect();
            ledger
        })
    })
}

/// The rule for states, written the slow way.
fn state_of(ledger: &Ledger, node: &str, until: i64) -> State {
    let own = || ledger.events.iter().enumerate().filter(|(_, it)| it.node == node && it.at <= day(until));
    match own().filter(|(_, it)| it.kind != Taught).max_by_key(|(entry, it)| (it.at, *entry)).map(|(_, it)| it.kind) {
        Some(Correct) => State::Known,
        Some(Missed) => State::Missed,
        Some(_) => State::DontKnow,
        None if own().next().is_some() => State::Taught,
        None => State::Candidate,
    }
}

fn required(ledger: &Ledger) -> impl Iterator<Item = &Edge> {
    ledger.edges.iter().filter(|edge| edge.r#type == EdgeType::Requires)
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_state_is_that_of_the_latest_answer(ledger in ledgers(1..12), until in -1..3i64) {
        for concept in Graph::of(&ledger, Some(day(until))).concepts {
            prop_assert_eq!(concept.state(), state_of(&ledger, &concept.id, until));
        }
    }

    #[test]
    fn a_lesson_changes_no_state_but_candidate(mut ledger in ledgers(1..12)) {
        let before = Graph::of(&ledger, None);
        ledger.events.extend(before.concepts.iter().map(|concept| Event::new(&concept.id, Taught, day(9))));
        for (before, after) in before.concepts.iter().zip(Graph::of(&ledger, None).concepts) {
            let expected = if before.state() == State::Candidate { State::Taught } else { before.state() };
            prop_assert_eq!(after.state(), expected);
        }
    }

    #[test]
    fn a_large_graph_shows_its_hotspots_and_exactly_one_hop(ledger in ledgers(145..175)) {
        let is_hot = |node: &&lectern_learner::Node| {
            node.kind == NodeKind::Misconception
                || matches!(state_of(&ledger, &node.id, 9), State::Missed | State::DontKnow)
        };
        let hot: BTreeSet<&str> = ledger.nodes.iter().filter(is_hot).map(|node| node.id.as_str()).collect();
        let touching = required(&ledger).filter(|edge| hot.contains(&*edge.from) || hot.contains(&*edge.to));
        let expected: BTreeSet<&str> = match ledger.nodes.len() <= SHOW_ALL {
            true => ledger.nodes.iter().map(|node| node.id.as_str()).collect(),
            false => touching.flat_map(|edge| [&*edge.from, &*edge.to]).chain(hot.iter().copied()).collect(),
        };
        let block = whole(&Graph::of(&ledger, None), "");
        prop_assert_eq!(shown(&block).len(), expected.len());
        prop_assert_eq!(&shown(&block)[..hot.len()], &Vec::from_iter(hot)[..]);
        prop_assert_eq!(BTreeSet::from_iter(shown(&block)), expected.clone());

        let among = required(&ledger).filter(|edge| expected.contains(&*edge.from) && expected.contains(&*edge.to));
        let among: BTreeSet<_> = among.map(|edge| (edge.from.clone(), edge.to.clone())).collect();
        let mut printed = Vec::new();
        for run in runs(&block) {
            let ids: Vec<_> = run.split(" → ").map(|statement| statement.replace("Statement ", "n")).collect();
            printed.extend(ids.windows(2).map(|pair| (pair[0].clone(), pair[1].clone())));
        }
        printed.sort();
        prop_assert_eq!(printed, Vec::from_iter(among));
    }

    #[test]
    fn the_order_of_nodes_and_edges_changes_nothing(mut ledger in ledgers(1..170)) {
        let before = whole(&Graph::of(&ledger, None), "");
        ledger.edges.reverse();
        ledger.nodes.reverse();
        prop_assert_eq!(whole(&Graph::of(&ledger, None), ""), before);
    }

    #[test]
    fn runs_hold_each_edge_once_and_end_at_a_repeat(ledger in ledgers(1..14)) {
        let graph = Graph::of(&ledger, None);
        let mut edges = Vec::new();
        for chain in chains(&graph, &Vec::from_iter(0..graph.concepts.len())) {
            prop_assert_eq!(BTreeSet::from_iter(&chain[..chain.len() - 1]).len(), chain.len() - 1);
            edges.extend(chain.windows(2).map(|pair| (id(pair[0]), id(pair[1]))));
        }
        edges.sort();
        let expected: BTreeSet<_> = required(&ledger).map(|edge| (edge.from.clone(), edge.to.clone())).collect();
        prop_assert_eq!(edges, Vec::from_iter(expected));
    }

    #[test]
    fn without_cycles_no_two_runs_could_be_joined(mut ledger in ledgers(2..14)) {
        ledger.edges.retain(|edge| edge.from > edge.to);
        let graph = Graph::of(&ledger, None);
        let chains = chains(&graph, &Vec::from_iter(0..graph.concepts.len()));
        prop_assert!(chains.iter().all(|one| chains.iter().all(|other| one.last() != other.first())));
    }

    #[test]
    fn a_capped_block_fits_is_closed_and_keeps_hotspots_longest(ledger in ledgers(1..40), cap in 0..2500usize) {
        let graph = Graph::of(&ledger, None);
        let block = within(&graph, "", cap, str::len);
        prop_assert!(block.len() <= cap && (block.is_empty() || block.trim_end().ends_with(CLOSING)));
        let hot = shown(&block).iter().filter(|id| graph.by_id(id).unwrap().is_weak()).count();
        prop_assert!(hot == shown(&block).len() || hot == graph.concepts.iter().filter(|it| it.is_weak()).count());
    }

    #[test]
    fn an_export_imports_whole_and_then_adds_nothing(ledger in ledgers(1..12)) {
        let stored = additions(&Ledger::default(), &ledger).unwrap();
        let file = parse(&serde_json::to_string(&stored).unwrap()).unwrap();
        prop_assert_eq!(&additions(&Ledger::default(), &file).unwrap(), &stored);
        prop_assert_eq!(additions(&stored, &ledger).unwrap(), Ledger::default());
    }
}

#[test]
fn a_chain_of_200_shows_one_hop_from_any_hotspot_in_both_edge_orders() {
    for (hotspot, reversed) in (0..200).flat_map(|hotspot| [(hotspot, false), (hotspot, true)]) {
        let mut ledger = numbered(200);
        ledger.edges = (1..200).map(|to| requires(&id(to - 1), &id(to))).collect();
        if reversed {
            ledger.edges.reverse();
        }
        ledger.events.push(Event::new(id(hotspot), Missed, day(0)));
        let block = whole(&Graph::of(&ledger, None), "");
        let near: Vec<usize> = (0..200).filter(|number: &usize| number.abs_diff(hotspot) <= 1).collect();
        assert_eq!(
            BTreeSet::from_iter(shown(&block).into_iter().map(str::to_owned)),
            near.iter().map(|&it| id(it)).collect()
        );
        assert!(block.contains(&format!("200 nodes, 199 requires edges; showing {} of 200 nodes\n", near.len())));
        let statements: Vec<_> = near.iter().map(|number| format!("Statement {number:03}")).collect();
        assert_eq!(runs(&block), [statements.join(" → ")]);
    }
}
