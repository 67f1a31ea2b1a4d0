use std::thread;
use std::time::{Duration, Instant};

/// Waits for a condition that sends no signal. The limit only keeps a broken build from hanging.
#[track_caller]
pub fn until(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never came true");
        thread::sleep(Duration::from_millis(2));
    }
}
