//! Reads every format that has words for people into one [`Tree`]. No I/O.

mod builder;
mod data;
mod tree;

pub use crate::builder::Builder;
pub use crate::data::{Data, Value};
pub use crate::tree::{Block, Cell, Span, Style, Text, Tree, WRAP};
