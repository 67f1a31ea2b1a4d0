//! Waiting out a rate limit, an overload or a server's fault.

use std::thread;
use std::time::{Duration, Instant};

use lectern_types::{Cancel, Error, Result, counted};

/// How often one request waits as the server says, and for how many seconds at most.
const MOST_WAITS: usize = 3;
const LONGEST_WAIT: u32 = 300;
/// The waits where the server names none. They are few, since each try may count against a free quota.
const BACK_OFF: [u32; 2] = [2, 6];
const TICK: Duration = Duration::from_millis(25);

/// How many seconds to wait after `waits` earlier waits. Fails with the refusal if waiting will not help.
pub(super) fn wait_after(refusal: &Error, waits: usize) -> Result<u32> {
    let seconds = match refusal.wait_seconds {
        _ if !refusal.may_pass => None,
        None => BACK_OFF.get(waits).copied(),
        Some(told @ ..=LONGEST_WAIT) => (waits < MOST_WAITS).then_some(told),
        Some(told) => {
            let minutes = counted(told.div_ceil(60) as usize, "minute");
            return Err(refusal.clone().hint(format!("Try again in {minutes}, or use another model.")));
        }
    };
    seconds.ok_or_else(|| refusal.clone())
}

/// Fails as soon as the turn is cancelled.
pub(super) fn sleep(seconds: u32, cancel: &Cancel) -> Result<()> {
    let end = Instant::now() + Duration::from_secs(seconds.into());
    while Instant::now() < end && !cancel.is_cancelled() {
        thread::sleep(TICK);
    }
    cancel.check()
}

#[cfg(test)]
mod tests {
    use lectern_types::Code;

    use super::*;

    fn refusal(code: Code, wait_seconds: Option<u32>) -> Error {
        Error { wait_seconds, may_pass: code != Code::QuotaSpent, ..Error::new(code, "No.") }
    }

    fn waits(refusal: &Error) -> Vec<u32> {
        (0..10).map_while(|waits| wait_after(refusal, waits).ok()).collect()
    }

    #[test]
    fn only_what_will_pass_is_waited_for_and_not_for_ever() {
        assert_eq!(waits(&refusal(Code::RateLimited, Some(40))), [40, 40, 40]);
        assert_eq!(waits(&refusal(Code::RateLimited, None)), [2, 6]);
        assert_eq!(waits(&refusal(Code::Overloaded, None)), [2, 6]);
        assert!(waits(&refusal(Code::QuotaSpent, Some(40))).is_empty());
    }

    #[test]
    fn a_wait_that_is_too_long_is_told_to_the_student() {
        let stands = wait_after(&refusal(Code::RateLimited, Some(1230)), 0).unwrap_err();
        assert_eq!(stands.hint, "Try again in 21 minutes, or use another model.");
    }
}
