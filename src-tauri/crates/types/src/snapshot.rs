use std::fmt;

use serde::{Deserialize, Serialize};

/// A git blob id: the key of all that is computed from a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlobId(pub [u8; 20]);

impl fmt::Display for BlobId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A manifest spells one for each file, and `{:02x}` would take longer than all else that it does.
        let digits = self.0.map(|byte| [byte >> 4, byte & 15].map(|half| b"0123456789abcdef"[usize::from(half)]));
        f.write_str(str::from_utf8(digits.as_flattened()).map_err(|_| fmt::Error)?)
    }
}

/// One path of a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// From the repository's root, with `/` between folders.
    pub path: String,
    pub kind: EntryKind,
    pub blob: BlobId,
    /// In bytes; 0 for a submodule.
    pub size: u64,
}

/// A clone's listing stores it by position, so add a new variant at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EntryKind {
    File,
    Symlink,
    Submodule,
    /// Something in a local folder that is listed, and never opened.
    Withheld(Unsendable),
}

/// What reading a blob showed. Caches store its enums by position, so add a new variant at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facts {
    Text(TextSize),
    Unsendable(Unsendable),
}

impl Facts {
    /// Whether they follow from the blob's bytes alone, and so may be cached.
    pub fn is_lasting(self) -> bool {
        use Unsendable::{Binary, Broken, Encrypted, LfsPointer, PrivateKey, Scanned, TooDemanding};
        let Self::Unsendable(why) = self else { return true };
        matches!(why, Binary | LfsPointer | PrivateKey | Scanned | Encrypted | Broken | TooDemanding)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextSize {
    pub bytes: usize,
    pub lines: usize,
    /// The o200k count of the text alone.
    pub tokens: usize,
    /// The count of its whole block, less the two labels that hold the path.
    pub block_tokens: usize,
    pub kind: TextKind,
}

/// Whether a text was written by hand or by a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TextKind {
    Ordinary,
    Minified,
    Generated,
    /// The release of a library, by its banner.
    Library,
}

/// Why no rule can bring a file in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Unsendable {
    Binary,
    Symlink,
    Submodule,
    LfsPointer,
    PrivateKey,
    TooLarge,
    Unreadable,
    ControlCharacter,
    /// A document with pictures and no text.
    Scanned,
    Encrypted,
    Broken,
    /// A document whose reading passed the limit of time or memory.
    TooDemanding,
    /// A pipe, a socket or a device.
    NotAFile,
    /// It changed whenever it was read.
    Changing,
    /// Lectern's data folder, or one of its databases.
    OwnData,
    SecondWorkTree,
    PerhapsIgnored,
}

impl fmt::Display for Unsendable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Binary => "a binary file",
            Self::Symlink => "a symbolic link",
            Self::Submodule => "a submodule",
            Self::LfsPointer => "a Git LFS pointer",
            Self::PrivateKey => "a private key",
            Self::TooLarge => "too large to read",
            Self::Unreadable => "not readable on this computer",
            Self::ControlCharacter => "named with a control character",
            Self::Scanned => "scanned or all pictures, with no text in it",
            Self::Encrypted => "encrypted with a password",
            Self::Broken => "a broken document",
            Self::TooDemanding => "a document that takes too much time or memory to read",
            Self::NotAFile => "a pipe, socket or device",
            Self::Changing => "being written just now",
            Self::OwnData => "Lectern's own data",
            Self::SecondWorkTree => "a second worktree of a repository here",
            Self::PerhapsIgnored => "perhaps ignored by git, whose files here cannot be read",
        })
    }
}
