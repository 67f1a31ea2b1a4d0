//! The rules for reading a course, as small cases.
#![cfg(test)]

mod dates;
mod documents;
mod schedule;
