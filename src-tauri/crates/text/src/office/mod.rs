//! Word and PowerPoint files: XML parts in a zip archive, written out as Markdown.

mod graphics;
mod markdown;
mod maths;
mod numbering;
mod package;
pub mod slides;
mod styles;
pub mod word;
mod xml;
