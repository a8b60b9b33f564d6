//! What the manual shows without running it: commands in a sentence, and YAML.

use std::collections::BTreeMap;

use crate::{assert_none, page::pages, support::Home};

/// The program's commands, from its own help.
fn command_names(home: &Home) -> Vec<String> {
    let help = home.ok(&["--help"]);
    let listed = help.lines().take_while(|line| *line != "Options:");
    let first_lines = listed.filter(|line| line.starts_with("  ") && !line.starts_with("   "));
    first_lines.filter_map(|line| line.split_whitespace().next()).map(str::to_owned).collect()
}

/// With `--help` at the end, the words before it are read and nothing is done.
fn parse(home: &Home, command: &str) -> Result<(), String> {
    let command = command.replace(['[', ']'], "").replace("...", "");
    let words: Vec<&str> = command.split_whitespace().take_while(|word| !["|", ">"].contains(word)).collect();
    let ran = home.run(&[&words[..], &["--help"]].concat());
    // A sentence may name a flag without its value, or write a placeholder in capitals.
    let is_placeholder = |word: &&str| word.chars().all(|c| c.is_ascii_uppercase());
    let is_only_a_value = ran.err.contains("a value is required")
        || words
            .iter()
            .copied()
            .filter(is_placeholder)
            .any(|word| ran.err.contains(&format!("value '{word}'")));
    if ran.code == Some(0) || is_only_a_value { Ok(()) } else { Err(ran.err) }
}

#[test]
fn commands_in_sentences_parse() {
    let (home, pages) = (Home::new(), pages());
    let names = command_names(&home);
    let mut commands = BTreeMap::new();
    for page in &pages {
        for span in &page.spans {
            match span.split_once(' ') {
                Some(("sanderling", rest)) => commands.insert(rest, &page.name),
                // Without the program's name, this may be the shell's or `decision export`.
                Some(("export", _)) => None,
                Some((first, _)) if names.iter().any(|name| name == first) => {
                    commands.insert(span, &page.name)
                }
                _ => None,
            };
        }
    }
    assert!(commands.contains_key("catalog check") && parse(&home, "catalog check --nonsense").is_err());
    assert_none(commands.iter().filter_map(|(command, page)| {
        parse(&home, command).err().map(|fault| format!("{page}: {command}\n{fault}"))
    }));
}

/// Each kind of file refuses keys that are not its own, so a block loads as one kind at most.
fn load(yaml: &str) -> Result<(), String> {
    let home = Home::new();
    home.write("folder/block.yaml", yaml);
    home.write("jobs.yaml", "jobs: {block: folder/block.yaml}");
    let mut faults = String::new();
    for command in [
        "probe runs --config folder/block.yaml",
        "probe runs --config jobs.yaml",
        "catalog check folder",
        "catalog list --overlay folder/block.yaml",
        "recommend folder/block.yaml",
        "forecast folder/block.yaml",
    ] {
        let ran = home.run(&command.split(' ').collect::<Vec<_>>());
        if ran.code == Some(0) {
            return Ok(());
        }
        faults += &format!("{command}:\n{}{}", ran.out, ran.err);
    }
    Err(faults)
}

#[test]
fn yaml_is_a_configuration_a_job_an_offering_an_overlay_a_query_or_a_forecast() {
    assert!(load("workload: {sesions: 1}").is_err());
    let mut faults = Vec::new();
    for page in pages() {
        for block in page.blocks.iter().filter(|block| block.language == "yaml") {
            faults.extend(
                load(&block.text).err().map(|fault| format!("{}:\n{}{fault}", page.name, block.text)),
            );
        }
    }
    assert_none(faults);
}
