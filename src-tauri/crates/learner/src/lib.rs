//! From the ledger of what a student has answered to states, the context block and reviews. No I/O, and no clock.

pub mod block;
mod graph;
mod import;
mod ledger;
mod matching;
pub mod readiness;
pub mod review;
mod statement;
pub mod tutor;

pub use crate::graph::{Concept, Graph, Link, State, same_course};
pub use crate::import::{additions, parse};
pub use crate::ledger::{
    Change, ConceptSource, Correction, Edge, EdgeType, Event, EventKind, Ledger, Node, NodeKind, Via,
};
pub use crate::statement::checked;
