use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What one pull may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Limits {
    /// The bytes received, in MiB.
    pub received_mib: u32,
    pub files: u32,
    /// How deeply folders may nest.
    pub depth: u32,
    /// A single file, in MiB.
    pub file_mib: u32,
    /// How long the server may make no progress.
    pub stall_seconds: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { received_mib: 1024, files: 200_000, depth: 128, file_mib: 128, stall_seconds: 30 }
    }
}
