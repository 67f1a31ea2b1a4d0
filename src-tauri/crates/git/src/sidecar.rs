//! A cache file in a clone's folder. It is replaced atomically, and a damaged one reads as missing.
//!
//! It holds blocks, which are read one at a time; then the end and checksum of each; then their number and a version.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::incoming::unfinished;

const ENTRY_BYTES: u64 = 12;
const END_BYTES: u64 = 8;

/// An open cache file. It keeps its contents even if the file is replaced meanwhile.
pub struct Sidecar {
    file: Mutex<File>,
    /// Where each block ends, and its checksum.
    table: Vec<(u64, u32)>,
}

impl Sidecar {
    /// Returns whether the file was written. A failure, as on a full disk, leaves the earlier file.
    pub fn write(clone: &Path, name: &str, version: u32, blocks: &[Vec<u8>]) -> bool {
        let path = unfinished(clone);
        let write = || {
            let mut file = BufWriter::new(File::create(&path)?);
            let mut end = 0;
            let mut tail = Vec::new();
            for block in blocks {
                file.write_all(block)?;
                end += block.len() as u64;
                tail.extend(end.to_le_bytes().into_iter().chain(checksum(block).to_le_bytes()));
            }
            tail.extend([blocks.len() as u32, version].into_iter().flat_map(u32::to_le_bytes));
            file.write_all(&tail)?;
            drop(file.into_inner()?);
            fs::rename(&path, clone.join(name))
        };
        write().inspect_err(|_| _ = fs::remove_file(&path)).is_ok()
    }

    /// `None` if the file is missing, damaged or of another version.
    pub fn open(clone: &Path, name: &str, version: u32) -> Option<Self> {
        let mut file = File::open(clone.join(name)).ok()?;
        let end = file.metadata().ok()?.len().checked_sub(END_BYTES)?;
        let last = read(&mut file, end, END_BYTES).ok()?;
        let &[count, written_by] = last.as_chunks().0 else { return None };
        let length = u64::from(u32::from_le_bytes(count)) * ENTRY_BYTES;
        let start = end.checked_sub(length).filter(|_| u32::from_le_bytes(written_by) == version)?;
        let entry = |bytes: &[u8]| {
            let end = Some(u64::from_le_bytes(*bytes.first_chunk()?)).filter(|&end| end <= start)?;
            Some((end, u32::from_le_bytes(*bytes.last_chunk()?)))
        };
        let table =
            read(&mut file, start, length).ok()?.chunks(ENTRY_BYTES as usize).map(entry).collect::<Option<_>>()?;
        Some(Self { file: Mutex::new(file), table })
    }

    pub fn block(&self, number: usize) -> Option<Vec<u8>> {
        let &(end, sum) = self.table.get(number)?;
        let start = number.checked_sub(1).map_or(0, |before| self.table[before].0);
        let bytes = read(&mut self.file.lock().unwrap_or_else(PoisonError::into_inner), start, end.checked_sub(start)?);
        bytes.ok().filter(|bytes| checksum(bytes) == sum)
    }
}

/// Never zero for an empty block, so that a stretch of zeros does not pass for one.
fn checksum(block: &[u8]) -> u32 {
    !crc32fast::hash(block)
}

fn read(file: &mut File, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize)?;
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
