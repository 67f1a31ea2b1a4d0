//! Filter rules, applied to paths alone, where no snapshot is at hand.

use std::sync::Arc;

use itertools::Itertools;
use lectern_types::{BlobId, Entry, EntryKind};

use crate::files::Files;
use crate::filter::{Filtered, Rules, Verdict};

pub struct PathRules(Filtered);

impl PathRules {
    pub fn new<'a>(rules: &str, paths: impl Iterator<Item = &'a String>) -> Self {
        let entry = |path: &String| Entry { path: path.clone(), kind: EntryKind::File, blob: BlobId([0; 20]), size: 0 };
        Self(Filtered::new(Arc::new(Files::new(paths.unique().map(entry).collect())), Rules::parse(rules)))
    }

    pub fn allow(&self, path: &str) -> bool {
        self.verdict(path).is_none_or(Verdict::is_in)
    }

    /// Whether a rule excludes the path, which is more than no rule including it.
    pub fn exclude(&self, path: &str) -> bool {
        matches!(self.verdict(path), Some(Verdict::Out(Some(_))))
    }

    fn verdict(&self, path: &str) -> Option<Verdict> {
        self.0.files().find(path).map(|file| self.0.verdict(file))
    }
}
