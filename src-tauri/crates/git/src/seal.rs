//! The seal: a file which records that a clone had every object of its head. It is valid while the head and the packs
//! are unchanged, and saves each pull from checking every object.

use std::fs;
use std::path::Path;

use crate::{Sidecar, blob_id};

const NAME: &str = "seal";
const VERSION: u32 = 1;

pub(crate) fn set(clone: &Path) {
    if let Some(state) = state(clone) {
        Sidecar::write(clone, NAME, VERSION, &[state]);
    }
}

/// Returns whether there was one, and it is gone.
pub(crate) fn remove(clone: &Path) -> bool {
    fs::remove_file(clone.join(NAME)).is_ok()
}

pub(crate) fn is_intact(clone: &Path) -> bool {
    let sealed = Sidecar::open(clone, NAME, VERSION).and_then(|seal| seal.block(0));
    sealed.is_some() && sealed == state(clone)
}

/// A hash of the head, and of each pack's and index's name, size and time.
fn state(clone: &Path) -> Option<Vec<u8>> {
    let mut lines = vec![fs::read_to_string(clone.join("HEAD")).ok()?];
    for file in fs::read_dir(clone.join("objects/pack")).ok()? {
        let file = file.ok()?;
        let metadata = file.metadata().ok()?;
        lines.push(format!("{:?} {} {:?}\n", file.file_name(), metadata.len(), metadata.modified().ok()?));
    }
    lines.sort();
    Some(blob_id(lines.concat().as_bytes()).0.to_vec())
}
