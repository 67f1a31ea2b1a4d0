//! Passages, and their ranking by keywords and by meaning. The only I/O is reading a sentence model's folder.

mod bm25;
mod corpus;
mod inverted;
mod keywords;
mod meaning;
mod passages;
mod place;
mod query;
mod rank;
mod words;

pub use corpus::{Corpus, Document};
pub use inverted::Inverted;
pub use keywords::Keywords;
pub use meaning::{Embedder, MODEL_FILES, Vector};
pub use passages::{Passage, Shape, passages};
pub use place::Place;
pub use query::Query;
pub use rank::{Hit, Ranking};

/// Raise this when passages, keywords, places or vectors change for any input: the cached ones are keyed by it.
pub const VERSION: u32 = 3;
