//! The crate through its public interface, against real repositories and real git and SSH servers. One binary links
//! faster than several.
#![cfg(test)]

mod address;
mod address_properties;
mod branches;
mod checkout;
mod compact;
mod failures;
mod fetch;
mod fixture;
mod folder;
mod history;
#[cfg(unix)]
mod host_keys;
mod ignores;
#[cfg(unix)]
mod keys;
mod limits;
mod listing;
mod objects;
mod recovery;
#[cfg(unix)]
mod terminal;
mod tokens;
