//! Passages and their ranking, on files held in memory, and the sentence model.
#![cfg(test)]

mod embedding;
mod passages;
mod ranking;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// A line of some 130 letters that no test asks about.
const FILLER: &str = "Lorem ipsum dolor sit amet consectetur adipiscing elit sed eiusmod tempor incididunt labore \
dolore magna aliqua enim minim veniam quis nostrud exercitation\n";
