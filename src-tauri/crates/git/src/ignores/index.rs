//! The paths in git's index, in every form that gitformat-index(5) describes: versions 2 to 4, split and sparse.

use std::path::Path;

use super::{Settings, read};
use crate::tree::MODE_SUBMODULE;

/// In bytes: about two million files.
const LARGEST_INDEX: u64 = 200_000_000;
/// In bytes. Version 4 prefix-compresses paths, so a damaged file could otherwise expand to gigabytes.
const LONGEST_PATH: usize = 8192;
/// In an entry's flags: two more bytes of flags follow.
const EXTENDED: u16 = 0x4000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tracked {
    /// A file or a link. In a sparse index it can be a whole folder, whose path ends in a slash.
    File,
    Submodule,
}

type Entries = Vec<(Vec<u8>, Tracked)>;

/// The tracked paths, sorted, each normalised by [`Settings::key`].
#[derive(Default)]
pub(super) struct Index(Entries);

impl Index {
    /// `folder` is the work tree's git directory. `None` if the index is damaged, lost or in an unknown format.
    pub fn read(folder: &Path, settings: &Settings) -> Option<Self> {
        let id_length = if settings.is_sha256 { 32 } else { 20 };
        let Some(bytes) = read(&folder.join("index"), LARGEST_INDEX).ok()? else {
            // Until the first `git add` there is none.
            return folder.is_dir().then(Self::default);
        };
        let (mut entries, link) = parse(&bytes, id_length)?;
        if let Some(mut link) = link.map(Reader) {
            let id = link.take(id_length)?;
            if id.iter().any(|&byte| byte != 0) {
                let name: String = id.iter().map(|byte| format!("{byte:02x}")).collect();
                let bytes = read(&folder.join(format!("sharedindex.{name}")), LARGEST_INDEX).ok()??;
                let (shared, _) = parse(&bytes, id_length)?;
                let deleted = if link.0.is_empty() { vec![false; shared.len()] } else { link.bitmap(shared.len())? };
                // An entry without a path only updates a shared one.
                entries.retain(|(path, _)| !path.is_empty());
                entries.extend(shared.into_iter().zip(deleted).filter(|(_, deleted)| !deleted).map(|(entry, _)| entry));
            }
        }
        let mut entries: Entries = entries.into_iter().map(|(path, tracked)| (settings.key(path), tracked)).collect();
        entries.sort();
        Some(Self(entries))
    }

    pub fn find(&self, path: &[u8]) -> Option<Tracked> {
        self.at_or_after(path).filter(|(found, _)| found == path).map(|&(_, tracked)| tracked)
    }

    /// `folder` is empty, or ends in a slash.
    pub fn has_below(&self, folder: &[u8]) -> bool {
        self.at_or_after(folder).is_some_and(|(found, _)| found.starts_with(folder))
    }

    fn at_or_after(&self, path: &[u8]) -> Option<&(Vec<u8>, Tracked)> {
        self.0.get(self.0.partition_point(|(known, _)| &known[..] < path))
    }
}

/// One file's entries and, for a split index, its link to the shared one.
fn parse(bytes: &[u8], id_length: usize) -> Option<(Entries, Option<&[u8]>)> {
    let without_checksum = &bytes[..bytes.len().checked_sub(id_length)?];
    let mut reader = Reader(without_checksum.strip_prefix(b"DIRC")?);
    let version = reader.u32().filter(|version| (2..=4).contains(version))?;
    let mut entries = Entries::new();
    let mut path = Vec::new();
    for _ in 0..reader.u32()? {
        let left_before = reader.0.len();
        // Two times, the device and the inode; the mode; the owner, the group, the size and the object's id.
        reader.take(24)?;
        let mode = reader.u32()?;
        reader.take(12 + id_length)?;
        if u16::from_be_bytes(reader.array()?) & EXTENDED != 0 {
            reader.take(2)?;
        }
        path.truncate(if version == 4 { path.len().checked_sub(reader.varint()?)? } else { 0 });
        path.extend_from_slice(reader.until_zero()?);
        if version < 4 {
            let length = left_before - reader.0.len();
            reader.take(length.next_multiple_of(8) - length)?;
        }
        let tracked = if mode == MODE_SUBMODULE { Tracked::Submodule } else { Tracked::File };
        entries.push(((path.len() <= LONGEST_PATH).then(|| path.clone())?, tracked));
    }
    let mut link = None;
    while !reader.0.is_empty() {
        let (name, length) = (reader.array::<4>()?, reader.u32()?);
        let data = reader.take(length as usize)?;
        match &name {
            b"link" => link = Some(data),
            // A capital letter marks an extension that a reader may skip.
            b"sdir" | [b'A'..=b'Z', ..] => {}
            _ => return None,
        }
    }
    Some((entries, link))
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_be_bytes)
    }

    fn until_zero(&mut self) -> Option<&'a [u8]> {
        let length = self.0.iter().position(|&byte| byte == 0)?;
        Some(&self.take(length + 1)?[..length])
    }

    /// Seven bits a byte, where each byte but the last also stands for one more.
    fn varint(&mut self) -> Option<usize> {
        let mut value = 0usize;
        loop {
            let [byte] = self.array()?;
            value = value.checked_add(usize::from(byte & 0x7f))?;
            if byte < 0x80 {
                return Some(value);
            }
            value = value.checked_add(1)?.checked_mul(0x80)?;
        }
    }

    /// The first bits of an EWAH bitmap: each marker word gives a run of equal words, and a count of literal ones.
    fn bitmap(&mut self, length: usize) -> Option<Vec<bool>> {
        let (_bits, words) = (self.u32()?, self.u32()?);
        let mut words = Reader(self.take((words as usize).checked_mul(8)?)?);
        let mut bits = Vec::new();
        while let Some(marker) = words.array().map(u64::from_be_bytes).filter(|_| bits.len() < length) {
            let run = ((marker >> 1 & 0xffff_ffff) * 64).min(length as u64);
            bits.resize(bits.len() + run as usize, marker & 1 == 1);
            for _ in 0..marker >> 33 {
                let word = u64::from_be_bytes(words.array()?);
                bits.extend((0..64).map(|bit| word >> bit & 1 == 1));
            }
        }
        bits.resize(length, false);
        Some(bits)
    }
}
