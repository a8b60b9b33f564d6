use std::{
    ffi::OsStr,
    io::Read,
    os::unix::ffi::OsStrExt,
    process::{Command, Stdio},
};

use crate::{
    rig::*,
    support::{Home, repository},
};

/// Why `serve` did not start.
fn refusal(mut serve: Command) -> String {
    let mut child = serve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // If it says that it is listening, it will not end by itself.
    if child.stdout.as_mut().unwrap().read(&mut [0]).unwrap() > 0 {
        child.kill().unwrap();
    }
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2), "{ended:?}");
    String::from_utf8(ended.stderr).unwrap()
}

#[test]
fn a_guarded_service_does_not_start_without_a_good_token() {
    let home = Home::new();
    home.write("empty", "\n");
    home.write("windows-1252", b"a-made-up-token-for-the-caf\xe9");
    for (variable, value, words) in [
        ("SANDERLING_TOKEN", " ", "SANDERLING_TOKEN"),
        ("SANDERLING_TOKEN", "short", "at least 16"),
        ("SANDERLING_TOKEN_FILE", "empty", "is empty"),
        ("SANDERLING_TOKEN_FILE", "windows-1252", "line 1: a character here is not UTF-8"),
        ("SANDERLING_TOKEN_FILE", "absent", "cannot be read"),
    ] {
        let mut serve = home.command(&["serve", "--listen", "127.0.0.1:0", "--require-token"]);
        serve.env(variable, value);
        let said = refusal(serve);
        assert!(said.contains(words), "{value}: {said}");
    }
    let mut on_loopback = home.command(&["serve", "--listen", "127.0.0.1:0"]);
    on_loopback.env("SANDERLING_TOKEN", "short");
    assert!(refusal(on_loopback).contains("at least 16"));
    let mut garbled = home.command(&["serve", "--listen", "127.0.0.1:0"]);
    garbled.env("SANDERLING_TOKEN", OsStr::from_bytes(b"a-made-up-token-for-the-caf\xe9"));
    assert!(refusal(garbled).contains("SANDERLING_TOKEN is not UTF-8"));
}

#[test]
fn a_mistake_in_any_section_stops_the_start_with_its_file_and_line() {
    let rig = Rig::new("");
    rig.home.write("bad-query.yaml", "workload:\n  memory: 4096\n");
    for (config, line, words) in [
        ("vantage: a\nvantage: b", 2, "vantage"),
        ("vantage: a\ntargets: [", 2, "not valid"),
        ("vantage: a\nschedules: hourly", 2, "schedules"),
        ("vantage: a\nwebhooks: [{url: nowhere}]", 2, "https://"),
        ("reports:\n- {out: a.pdf, every: 1d}", 2, ".html"),
        ("reports:\n- {out: a.md}", 2, "every"),
        ("reports:\n- {out: a.md, every: 1d, query: absent.yaml}", 2, "absent.yaml: cannot be read"),
        ("reports:\n- {out: a.md, every: 1d, query: bad-query.yaml}", 2, "bad-query.yaml, line 2"),
        ("reports:\n- {out: a.md, every: 1d}\n- {out: b.md, every: 1d, compare: [modl]}", 3, "`modal`"),
        ("reports:\n- {out: a.md, every: 1d, templates: absent}", 2, "absent"),
        ("targets:\n  e2b: {options: {colour: red}}", 2, "unknown option `colour`"),
        ("targets:\n  e2b: {}\n  daytona: {options: {colour: red}}", 3, "unknown option `colour`"),
    ] {
        rig.home.write("sanderling.yaml", config);
        let said = refusal(rig.serve_command(&[]));
        let names_it = said.contains(&format!("sanderling.yaml, line {line}:")) && said.contains(words);
        assert!(names_it, "{config}: {said}");
    }
}

#[test]
fn a_folder_of_templates_is_checked_at_the_start() {
    let rig = Rig::new(BUDGETED);
    let mut serve = rig.serve_command(&[]);
    serve.env("SANDERLING_TEMPLATES", "absent");
    assert!(refusal(serve).contains("absent"));
}

#[test]
fn the_example_starts_and_its_commented_sections_are_valid() {
    let example = std::fs::read_to_string(repository().join("examples/config/sanderling.yaml")).unwrap();
    let rig = Rig::new(&example);
    // With no key, so that nothing is probed but this host.
    assert_eq!(rig.home.serve(&[]).get("/readyz").status, 200);

    let uncommented = example.lines().map(|line| match line.split_once("# ") {
        Some((indent, rest)) if indent.trim().is_empty() && is_yaml(rest) => format!("{indent}{rest}\n"),
        _ => format!("{line}\n"),
    });
    let whole: String = uncommented.collect();
    assert!(
        ["\nreports:", "\nwebhooks:", "\n  in-house:", "\n    canary:"].iter().all(|key| whole.contains(key))
    );
    rig.home.write("sanderling.yaml", whole);
    rig.home.ok(&["probe", "sweep", "--dry-run"]);
}

fn is_yaml(comment: &str) -> bool {
    comment.starts_with(' ') || comment.split(' ').next().is_some_and(|word| word.ends_with(':'))
}

#[test]
fn completions_know_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Home::new().ok(&["completions", shell]);
        assert!(["recheck", "open-reads", "cpu-busy"].iter().all(|word| script.contains(word)), "{shell}");
    }
}
