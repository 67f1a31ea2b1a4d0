use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What one pull may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Limits {
    /// The bytes received, in MiB.
    pub received_mib: u32,
    pub files: u32,
    /// How deeply folders may nest.
    pub depth: u32,
    /// A file that the server sends as changes to another, in MiB. Only such a file must be built in memory.
    pub file_mib: u32,
    /// How long the server may make no progress.
    pub stall_seconds: u32,
}

impl Limits {
    /// The default of `file_mib`. Building a file takes up to three blocks of this size.
    pub const FILE_MIB: u32 = 256;
}

impl Default for Limits {
    fn default() -> Self {
        Self { received_mib: 1024, files: 200_000, depth: 128, file_mib: Self::FILE_MIB, stall_seconds: 30 }
    }
}
