//! A reader's terminal: a fresh clone, the program on `PATH`, and nothing else in the environment.

use std::{fs, path::Path, process::Command};

use sanderling_standins::frame::StandIn;
use tokio::runtime::Runtime;

use crate::support::{Home, Server, repository};

/// Where the manual says that the service listens. A test's own server takes its place.
const USUAL_ADDRESSES: [&str; 2] = ["127.0.0.1:8787", "localhost:8787"];
/// Programs that touch only the files and addresses that they are given.
const HARMLESS: &[&str] = &[
    "sanderling",
    "cat",
    "cd",
    "cp",
    "curl",
    "echo",
    "export",
    "grep",
    "head",
    "mkdir",
    "mv",
    "rm",
    "source",
];
/// Each command is a shell of its own, which takes over the variables and folder of the one before.
const RESUME: &str = "set -o pipefail; source ~/.shell";
const SUSPEND: &str = r#"status=$?; { export -p; echo "cd '$PWD'"; } > ~/.shell; exit $status"#;

pub struct Terminal {
    server: Option<Server>,
    stand_ins: Vec<StandIn>,
    runtime: Runtime,
    pub home: Home,
}

impl Terminal {
    pub fn open() -> Self {
        let home = Home::new();
        copy_folders(repository(), &home.path(""));
        let program = Path::new(env!("CARGO_BIN_EXE_sanderling")).parent().unwrap();
        home.write(".shell", format!("export PATH='{}':/usr/sbin:/usr/bin:/sbin:/bin\n", program.display()));
        // Otherwise curl takes an error's status for success.
        home.write(".curlrc", "fail\nsilent\nshow-error\n");
        Self { server: None, stand_ins: Vec::new(), runtime: Runtime::new().unwrap(), home }
    }

    /// Gives later commands the address and made-up key of a stand-in for each provider that `text` names.
    pub fn stand_in_for(&mut self, text: &str) {
        for provider in sanderling_standins::providers() {
            if text.split_whitespace().any(|word| word == provider.id) {
                self.stand_ins.push(self.runtime.block_on(StandIn::start(provider)).unwrap());
            }
        }
    }

    /// The line must exit with 0, or as a comment such as `# exits with 3` says.
    pub fn enter(&mut self, line: &str) -> Result<(), String> {
        let (command, comment) = line.split_once(" # ").unwrap_or((line, ""));
        let command = command.trim().replace("cargo run --", "sanderling");
        if let Some(word) = reaches_outside(&command) {
            return Err(format!("`{word}` could reach outside the test's folder, so it was not run"));
        }
        if let Some(name) = command.strip_prefix("export ").and_then(|rest| rest.strip_suffix("=...")) {
            let is_set = self.stand_ins.iter().any(|stand_in| stand_in.env().contains_key(name));
            return if is_set { Ok(()) } else { Err(format!("no stand-in sets {name}")) };
        }
        if command.contains("sanderling serve") && !command.contains("--help") {
            self.serve(&command);
            return Ok(());
        }
        let command = self.readdressed(command);
        let output = self.shell(&format!("{command}\n{SUSPEND}")).output().unwrap();
        let stated = comment.strip_prefix("exits with ").and_then(|rest| rest.get(..1)?.parse().ok());
        if output.status.code() == Some(stated.unwrap_or(0)) {
            return Ok(());
        }
        Err(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)))
    }

    /// Runs a script that is the test's own.
    pub fn prepare(&self, script: &str) {
        assert!(self.shell(script).status().unwrap().success(), "{script}");
    }

    /// Leaves the service running, as a reader would in another terminal, but on a free port of loopback.
    fn serve(&mut self, command: &str) {
        let mut words: Vec<&str> = command.trim_end_matches('&').split_whitespace().collect();
        if let Some(flag) = words.iter().position(|word| *word == "--listen") {
            words.drain(flag..=flag + 1);
        }
        self.server = None;
        let shell = self.shell(&format!("exec env {} --listen 127.0.0.1:0", words.join(" ")));
        self.server = Some(self.home.serve_with(shell));
    }

    fn readdressed(&mut self, mut command: String) -> String {
        for usual in USUAL_ADDRESSES {
            if command.contains(usual) {
                if self.server.is_none() {
                    self.serve("sanderling serve");
                }
                command = command.replace(usual, &self.server.as_ref().unwrap().address);
            }
        }
        command
    }

    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("/bin/bash");
        shell.args(["-c", &format!("{RESUME}\n{script}")]).current_dir(self.home.path(""));
        shell.env_clear().env("HOME", self.home.path("")).envs(self.stand_ins.iter().flat_map(StandIn::env));
        shell.stdin(std::process::Stdio::null());
        shell
    }
}

/// The first program that is not known to be harmless, absolute path, or address other than the service's.
fn reaches_outside(command: &str) -> Option<&str> {
    // An `&` inside a URL has no space beside it.
    let steps = command.split(['|', ';', '(']).flat_map(|step| step.split("& "));
    let mut programs = steps.filter_map(|step| step.split_whitespace().find(|word| !word.contains('=')));
    let is_outside =
        |word: &&str| (word.starts_with('/') && !word.starts_with("/dev/")) || is_elsewhere(word);
    let mut words = command.split([' ', '=', '>', '<', '@', '\'', '"']);
    programs.find(|program| !HARMLESS.contains(program)).or_else(|| words.find(is_outside))
}

/// Whether a word is the URL of anything but the service or a store in the current folder.
pub fn is_elsewhere(word: &str) -> bool {
    match word.split_once("://") {
        Some(("sqlite", path)) => path.starts_with('/'),
        Some((_, rest)) => !USUAL_ADDRESSES.iter().any(|usual| rest.starts_with(usual)),
        None => false,
    }
}

/// Files at the root are left behind, since a developer's own configuration may be among them.
fn copy_folders(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (name, copy) = (entry.file_name(), to.join(entry.file_name()));
        if [".git", "target", "node_modules"].iter().any(|untracked| name == *untracked) {
            continue;
        }
        if entry.path().is_dir() {
            fs::create_dir(&copy).unwrap();
            copy_folders(&entry.path(), &copy);
        } else if from != repository() {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

#[test]
fn a_command_that_fails_is_a_fault() {
    let mut terminal = Terminal::open();
    assert_eq!(terminal.enter("export FILE=h100.yaml && cd examples"), Ok(()));
    assert_eq!(terminal.enter("cat $FILE"), Ok(()));
    assert_eq!(terminal.enter("sanderling nonsense   # exits with 2"), Ok(()));
    for line in ["sanderling nonsense | cat", "cat $FILE # exits with 3", "export NOBODYS_KEY=..."] {
        assert!(terminal.enter(line).is_err(), "{line}");
    }
}

#[test]
fn what_could_reach_outside_is_recognised() {
    for (command, word) in [
        ("sanderling presets && systemctl restart sanderling", Some("systemctl")),
        ("sanderling presets >/etc/presets", Some("/etc/presets")),
        ("curl 'https://acme.example/'", Some("https://acme.example/")),
        ("sanderling stats --database sqlite:///var/a.db", Some("sqlite:///var/a.db")),
        ("A=1 curl 'http://127.0.0.1:8787/v1/estimates?a=1&b=2' > /dev/null", None),
    ] {
        assert_eq!(reaches_outside(command), word);
    }
}
