//! Passages, and their ranking by keywords and by meaning.
