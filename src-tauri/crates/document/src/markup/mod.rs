//! The readers of reST, AsciiDoc, LaTeX, plain text and CSV, and what they share.

pub mod asciidoc;
pub mod csv;
mod flow;
pub mod latex;
mod limits;
mod lines;
mod lookahead;
pub mod plain;
pub mod rst;
