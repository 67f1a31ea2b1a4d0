//! The crate through its public interface, against a model server on loopback. One binary links faster than several.
#![cfg(test)]

mod answers;
mod failures;
mod fixture;
mod lists;
mod providers;
mod requests;
mod settings;
mod traps;
