//! What reading one document may cost.

use std::time::Duration;

/// The most text that a document may give, in bytes: some ten thousand pages.
pub const TEXT: usize = 32 << 20;

pub struct Limits {
    /// Processor time, which a busy computer does not use up.
    pub processor: Duration,
    /// Resident bytes.
    pub memory: usize,
    /// Elapsed time, for a child that is blocked and uses no processor.
    pub wall_clock: Duration,
}

impl Limits {
    /// A larger file is allowed more, so that a small one that never ends is found out soon.
    pub fn of(document: &[u8]) -> Self {
        let megabytes = document.len() as f64 / 1e6;
        let processor = Duration::from_secs_f64((5.0 + 20.0 * megabytes).min(90.0));
        Self {
            processor,
            memory: (768 << 20) + 3 * document.len(),
            wall_clock: Duration::from_secs(90) + 4 * processor,
        }
    }
}
