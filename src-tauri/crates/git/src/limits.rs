//! The limits of a fetch, and the message for exceeding each.

use lectern_types::{Code, Error, Limits, Result, grouped};

const MIB: u64 = 1 << 20;
/// A tree may name one subtree many times, so a few kilobytes can unfold into billions of empty folders or long paths.
/// These two allowances grow with the limit on files, and no real repository comes near them.
const FOLDERS_PER_FILE: u64 = 2;
const NAME_BYTES_PER_FILE: u64 = 400;
/// The list of branches and tags is held in memory, where a quarter of the default download is over a million of them.
const REFS_SHARE: u64 = 4;
const LEAST_FOR_REFS: u64 = 16 * MIB;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Limit {
    Received,
    Refs,
    Files,
    Folders,
    NameBytes,
    Depth,
    FileSize,
}

impl Limit {
    pub fn most(self, limits: &Limits) -> u64 {
        let many_files = u64::from(limits.files.max(Limits::default().files));
        match self {
            Self::Received => u64::from(limits.received_mib) * MIB,
            Self::Refs => (Self::Received.most(limits) / REFS_SHARE).max(LEAST_FOR_REFS),
            Self::Files => limits.files.into(),
            Self::Folders => many_files * FOLDERS_PER_FILE,
            Self::NameBytes => many_files * NAME_BYTES_PER_FILE,
            Self::Depth => limits.depth.into(),
            Self::FileSize => u64::from(limits.file_mib) * MIB,
        }
    }

    pub fn bytes(self, limits: &Limits) -> usize {
        self.most(limits).try_into().unwrap_or(usize::MAX)
    }

    pub fn check(self, count: usize, limits: &Limits) -> Result<()> {
        if count as u64 <= self.most(limits) { Ok(()) } else { Err(self.exceeded(limits)) }
    }

    pub fn exceeded(self, limits: &Limits) -> Error {
        let number = |limit: u32| grouped(limit as usize);
        let message = match self {
            Self::Received => format!("The download is larger than the limit of {} MiB.", number(limits.received_mib)),
            Self::Refs => format!(
                "The server's list of branches and tags is over the limit of {} MiB, which grows with that on a download.",
                grouped((self.most(limits) / MIB) as usize)
            ),
            Self::Files => format!("This repository is over the limit of {} files.", number(limits.files)),
            Self::Folders | Self::NameBytes => format!(
                "This repository has more folders, or longer paths, than the limit of {} files allows for.",
                number(limits.files)
            ),
            Self::Depth => format!("This repository is over the limit of {} levels of folders.", number(limits.depth)),
            Self::FileSize => format!(
                "The server sent a file as changes to another, and it is over the limit of {} MiB for such a file.",
                number(limits.file_mib)
            ),
        };
        Error::new(Code::TooLarge, message)
            .hint("Limits can be raised. Or clone the repository yourself, and add the folder that you need from it.")
    }
}

/// A pack begins with the number of its objects, so one that cannot be within the limits need not be received.
pub(crate) fn check_object_count(objects: usize, limits: &Limits) -> Result<()> {
    const TAG_COMMIT_AND_ROOT: u64 = 3;
    let most = Limit::Files.most(limits) + Limit::Folders.most(limits) + TAG_COMMIT_AND_ROOT;
    if objects as u64 <= most { Ok(()) } else { Err(Limit::Files.exceeded(limits)) }
}
