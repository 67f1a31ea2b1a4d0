//! The crate through its public interface, against real repositories and a real git server. One binary links faster
//! than several.
#![cfg(test)]

mod address;
mod address_properties;
mod branches;
mod checkout;
mod failures;
mod fetch;
mod fixture;
mod folder;
mod objects;
mod recovery;
