//! Runs a property over generated texts, and reports each fault once, with the shortest text found to show it.
//!
//! | Variable | Sets |
//! |---|---|
//! | `FUZZ_SECONDS` | how long each property runs, from a fresh seed; slow cases are then reported too |
//! | `FUZZ_CASES` | how many cases it runs at most |
//! | `FUZZ_SEED` | the seed of its first case; each further case has the next |

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{env, thread};

use fastrand::Rng;

/// In a debug build, for a text of some 30 KB at most.
const SLOW: Duration = Duration::from_secs(2);
const MOST_SHRINKS: usize = 400;

struct Fault {
    /// The line that panicked, which tells one fault from another.
    place: String,
    message: String,
}

thread_local! {
    /// Present while a case runs. Its panic goes here, and is not printed.
    static CAUGHT: RefCell<Option<Vec<Fault>>> = const { RefCell::new(None) };
}

/// `cases` is how many run when no variable says otherwise. `check` panics where the property does not hold.
pub fn run(cases: u64, generate: impl Fn(&mut Rng) -> String, mut check: impl FnMut(&str)) {
    let time = setting("FUZZ_SECONDS").map(Duration::from_secs);
    let first = setting("FUZZ_SEED").unwrap_or_else(|| if time.is_some() { fastrand::u64(..1 << 48) } else { 0 });
    let cases = setting("FUZZ_CASES").unwrap_or(if time.is_some() { 1 << 48 } else { cases });
    let name = thread::current().name().unwrap_or_default().trim_start_matches("fuzz::").to_owned();
    println!("{name}: from seed {first}");

    let (started, mut done, mut reports) = (Instant::now(), 0, BTreeMap::new());
    for seed in (first..first + cases).take_while(|_| time.is_none_or(|time| started.elapsed() < time)) {
        let (text, begun) = (generate(&mut Rng::with_seed(seed)), Instant::now());
        let fault = attempt(&mut check, &text);
        if time.is_some() && begun.elapsed() > SLOW {
            println!("{name}: seed {seed} took {:.1?} for {} bytes: {}", begun.elapsed(), text.len(), shown(&text));
        }
        if let Some(fault) = fault.filter(|fault| !reports.contains_key(&fault.place)) {
            let (text, Fault { place, message }) = shrunk(&mut check, text, fault);
            let again = format!("FUZZ_SEED={seed} FUZZ_CASES=1 make fuzz FUZZ={name}");
            reports.insert(place.clone(), format!("{place}: {message:.600}\n  input: {}\n  {again}\n", shown(&text)));
        }
        done += 1;
    }
    println!("{name}: {done} cases");
    assert!(reports.is_empty(), "{}", reports.into_values().collect::<String>());
}

fn setting(name: &str) -> Option<u64> {
    let value = env::var(name).ok().filter(|value| !value.is_empty())?;
    Some(value.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

fn attempt(check: &mut impl FnMut(&str), text: &str) -> Option<Fault> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            let fault = Fault { place, message: panic.payload_as_str().unwrap_or_default().to_owned() };
            if CAUGHT.with_borrow_mut(|caught| caught.as_mut().map(|faults| faults.push(fault))).is_none() {
                usual(panic);
            }
        }));
    });
    CAUGHT.set(Some(Vec::new()));
    _ = panic::catch_unwind(AssertUnwindSafe(|| check(text)));
    CAUGHT.take()?.into_iter().next()
}

/// Cuts ever smaller stretches out of the text, for as long as the same line panics.
fn shrunk(check: &mut impl FnMut(&str), mut text: String, mut fault: Fault) -> (String, Fault) {
    let (mut width, mut at) = (text.len().div_ceil(2), 0);
    for _ in 0..MOST_SHRINKS {
        if at >= text.len() {
            (width, at) = (width / 2, 0);
        }
        if width == 0 {
            break;
        }
        let end = text.ceil_char_boundary(at + width);
        let shorter = [&text[..at], &text[end..]].concat();
        match attempt(check, &shorter).filter(|again| again.place == fault.place) {
            Some(again) => (text, fault) = (shorter, again),
            None => at = end,
        }
    }
    (text, fault)
}

fn shown(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(700)])
}
