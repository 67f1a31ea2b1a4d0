//! Reads every format that has words for people into one [`Tree`]. No I/O.

mod builder;
mod data;
mod extracted;
mod html;
mod markdown;
mod markup;
mod pieces;
mod source;
mod syntax;
mod template;
mod tree;
mod writer;

pub use crate::builder::Builder;
pub use crate::data::{Data, Value};
pub use crate::pieces::Piece;
pub use crate::syntax::{Malformed, Syntax, Variables, read};
pub use crate::tree::{Block, Cell, Span, Style, Text, Tree, WRAP};
