//! Every command in a shell block is run, in its page's order, unless [`NOT_RUN`] says why it is not.

use crate::{
    assert_none,
    page::{Page, pages},
    terminal::{Terminal, is_elsewhere},
};

/// A page, words that pick out its commands, and what runs them instead or why nothing can.
const NOT_RUN: &[(&str, &str, &str)] = &[
    ("README.md", "cargo test", "it runs this test"),
    (
        "README.md",
        "cargo install",
        "a release build takes minutes; .ci/checks.d/package.sh builds the crates",
    ),
    ("conformance/README.md", "conformance/run", ".ci/checks.d/conformance.sh runs it"),
    (
        "docs/install.md",
        "",
        "it needs a release build or a container engine; .ci/checks.d/release.sh uses both",
    ),
    ("docs/mcp.md", "claude mcp", "it needs that client; .ci/checks.d/mcp.sh uses the official Python one"),
    ("docs/operation.md", "useradd", "it changes the host"),
    ("docs/operation.md", "/etc/", "it changes the host"),
    ("docs/operation.md", "systemctl", "it needs systemd; the tests in `operating` verify the unit"),
    ("docs/performance.md", "benchmarks/run", "it needs release builds, an idle machine and most of an hour"),
    ("docs/teardown.md", "cargo test", ".ci/run runs a shorter soak"),
    ("docs/store.md", "pg_", "it needs a PostgreSQL server; the tests of backups run both programs on one"),
    (
        "docs/verify.md",
        "catalog verify",
        "it reads vendors' pages; the tests in `deciding` run it on loopback",
    ),
    ("workers/README.md", "", "deploying needs an account; .ci/checks.d/workers.sh runs the tests"),
];

/// A page, and a script that makes what it tells the reader to write.
const READER_BRINGS: &[(&str, &str)] = &[(
    "docs/command-driver.md",
    r#"mkdir sandboxes && cp examples/command-driver/sanderling_protocol.py . &&
       sed "s|sys.argv\[1\]|'$PWD/sandboxes'|" probes/tests/wire/folders_driver.py > acme_driver.py"#,
)];

/// What shows that a page's blocks need more than a shell.
const OUTSIDE_PROGRAMS: [&str; 3] = ["curl ", "python3", "probe run local"];

fn is_excused_by(&(name, words, _): &(&str, &str, &str), page: &Page, command: &str) -> bool {
    name == page.name && command.contains(words)
}

fn is_run(page: &Page, command: &str) -> bool {
    !NOT_RUN.iter().any(|excuse| is_excused_by(excuse, page, command))
}

fn needs_outside_programs(page: &Page) -> bool {
    page.blocks.iter().any(|block| OUTSIDE_PROGRAMS.iter().any(|sign| block.text.contains(sign)))
}

/// Stops at the first fault, since later commands build on earlier ones.
fn follow(page: &Page) -> Result<(), String> {
    let mut terminal = Terminal::open();
    terminal.stand_in_for(&page.commands().collect::<Vec<_>>().join("\n"));
    for (_, script) in READER_BRINGS.iter().filter(|(name, _)| *name == page.name) {
        terminal.prepare(script);
    }
    for block in &page.blocks {
        if let Some(name) = block.file_name().filter(|_| !block.text.split_whitespace().any(is_elsewhere)) {
            terminal.home.write(name, &block.text);
        }
        for command in block.commands().iter().filter(|command| is_run(page, command)) {
            terminal.enter(command).map_err(|fault| format!("{}: {command}\n{fault}", page.name))?;
        }
    }
    Ok(())
}

fn follow_each(is_wanted: impl Fn(&Page) -> bool) {
    let mut pages = pages();
    pages.retain(|page| is_wanted(page) && page.commands().any(|command| is_run(page, &command)));
    assert!(!pages.is_empty());
    assert_none(pages.iter().filter_map(|page| follow(page).err()));
}

#[test]
fn pages_that_need_only_a_shell_can_be_followed() {
    follow_each(|page| !needs_outside_programs(page));
}

#[test]
#[ignore = "needs curl, python3 and a local sandbox runtime"]
fn the_other_pages_can_be_followed() {
    follow_each(needs_outside_programs);
}

#[test]
fn every_excuse_is_still_needed() {
    let pages = pages();
    let is_needed = |excuse| {
        pages.iter().any(|page| page.commands().any(|command| is_excused_by(excuse, page, &command)))
    };
    let stale = NOT_RUN.iter().filter(|excuse| !is_needed(excuse));
    assert_none(stale.map(|(page, words, _)| format!("{page} has no command with `{words}`")));
}
