//! Word and PowerPoint files, which are XML parts in a zip archive, and workbooks, all written out as Markdown.

mod graphics;
mod markdown;
mod maths;
mod numbering;
mod package;
pub mod slides;
mod styles;
pub mod word;
pub mod workbook;
mod xml;
