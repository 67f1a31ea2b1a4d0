//! What a clone's packs hold, read from their indexes.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use git2::Oid;

const ID_BYTES: usize = 20;
/// The signature and version of an index, which 256 running counts of its objects follow.
const SIGNATURE: &[u8] = b"\xfftOc\0\0\0\x02";
const HEADER_BYTES: usize = SIGNATURE.len() + 256 * 4;
/// An object's id, checksum and offset.
const INDEX_BYTES_PER_OBJECT: u64 = ID_BYTES as u64 + 4 + 4;
/// Marks an offset that is really an index into the table of 64-bit offsets.
const LARGE: u32 = 1 << 31;

pub(super) struct Pack {
    pub index: PathBuf,
    /// The size of the pack and its index together.
    pub bytes: u64,
    pack_bytes: u64,
}

pub(super) fn list(repository: &Path) -> io::Result<Vec<Pack>> {
    let mut packs = Vec::new();
    for entry in fs::read_dir(repository.join("objects/pack"))? {
        let index = entry?.path();
        if index.extension().is_some_and(|extension| extension == "idx") {
            let pack_bytes = index.with_extension("pack").metadata().map_or(0, |pack| pack.len());
            packs.push(Pack { bytes: pack_bytes + index.metadata()?.len(), pack_bytes, index });
        }
    }
    Ok(packs)
}

impl Pack {
    /// The bytes that would be left without the objects that are not needed.
    pub fn bytes_needed(&self, is_needed: impl Fn(Oid) -> bool) -> io::Result<u64> {
        let mut objects = offsets(&fs::read(&self.index)?).ok_or(ErrorKind::InvalidData)?;
        objects.sort_unstable_by_key(|&(start, _)| start);
        // An object ends where the next one begins, and the last at the pack's checksum.
        let ends =
            objects.iter().skip(1).map(|&(start, _)| start).chain([self.pack_bytes.saturating_sub(ID_BYTES as u64)]);
        let unneeded = objects.iter().zip(ends).filter(|&(&(_, id), _)| !is_needed(id));
        let spared = unneeded.map(|(&(start, _), end)| end.saturating_sub(start) + INDEX_BYTES_PER_OBJECT);
        Ok(self.bytes.saturating_sub(spared.sum()))
    }

    /// Readers find a pack by its index, so that goes first.
    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.index).and_then(|()| fs::remove_file(self.index.with_extension("pack")))
    }
}

/// Where each object starts in the pack. The format is in `gitformat-pack(5)`.
fn offsets(index: &[u8]) -> Option<Vec<(u64, Oid)>> {
    let (header, rest) = index.split_at_checked(HEADER_BYTES).filter(|(header, _)| header.starts_with(SIGNATURE))?;
    let count = u32::from_be_bytes(*header.last_chunk()?) as usize;
    let (ids, rest) = rest.split_at_checked(count * ID_BYTES)?;
    let (small, large) = rest.get(count * 4..)?.split_at_checked(count * 4)?;
    let object = |(id, &offset): (&[u8], &[u8; 4])| {
        let offset = match u32::from_be_bytes(offset) {
            offset if offset < LARGE => offset.into(),
            place => u64::from_be_bytes(*large.as_chunks().0.get((place - LARGE) as usize)?),
        };
        Some((offset, Oid::from_bytes(id).ok()?))
    };
    ids.chunks(ID_BYTES).zip(small.as_chunks().0).map(object).collect()
}
