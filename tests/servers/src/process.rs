//! The real programs behind the fixtures.

use std::process::{Child, Command, Stdio};

/// A program that runs until it is dropped.
pub(crate) struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let child = command.stderr(Stdio::null()).spawn();
        Self(child.unwrap_or_else(|cause| panic!("could not start {}: {cause}", command.get_program().display())))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if it has already ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Runs a program that must succeed, and returns what it printed, trimmed.
pub(crate) fn run(command: &mut Command) -> String {
    let output = command.output();
    let output = output.unwrap_or_else(|cause| panic!("could not start {}: {cause}", command.get_program().display()));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}
