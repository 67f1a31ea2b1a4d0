//! Moving a pack or a clone.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

const PAUSE: Duration = Duration::from_millis(50);
/// Windows' `ERROR_ACCESS_DENIED` and `ERROR_SHARING_VIOLATION`.
const IN_USE: [i32; 2] = [5, 32];

/// Windows moves nothing that is open, so there this waits up to three seconds: for a virus scanner to finish with a
/// new pack, or for a reader that has just been told to stop.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    while_in_use(if cfg!(windows) { 60 } else { 0 }, || fs::rename(from, to))
}

fn while_in_use(retries: usize, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 0..retries {
        match attempt() {
            Err(cause) if cause.raw_os_error().is_some_and(|code| IN_USE.contains(&code)) => thread::sleep(PAUSE),
            done => return done,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The error that is left when attempts fail with these codes, and then succeed.
    fn after(retries: usize, codes: &[i32]) -> Option<i32> {
        let mut failures = codes.iter().map(|&code| Err(io::Error::from_raw_os_error(code)));
        while_in_use(retries, || failures.next().unwrap_or(Ok(()))).err()?.raw_os_error()
    }

    #[test]
    fn a_file_in_use_is_waited_for_but_not_for_ever() {
        assert_eq!(after(2, &[32, 5]), None);
        assert_eq!(after(1, &[32, 5]), Some(5));
    }

    #[test]
    fn any_other_failure_is_final() {
        assert_eq!(after(2, &[2]), Some(2));
    }
}
