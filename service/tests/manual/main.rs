//! The manual is held to the program: its commands run, its YAML loads and its links lead somewhere.

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod examples;
mod links;
mod page;
mod terminal;
mod workflow;

/// Fails with every fault, so that one run shows all that needs mending.
#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n\n"));
}
