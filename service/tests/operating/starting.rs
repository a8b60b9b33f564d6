use crate::{rig::*, support::Home};

#[test]
fn a_guarded_service_does_not_start_without_a_good_token() {
    let home = Home::new();
    home.write("empty", "\n");
    // An address for documentation, which no machine has, and so which could not be bound either.
    for flag in ["--listen=192.0.2.1:8787", "--require-token"] {
        for (variable, value, words) in [
            ("SANDERLING_TOKEN", " ", "SANDERLING_TOKEN"),
            ("SANDERLING_TOKEN", "short", "at least 16"),
            ("SANDERLING_TOKEN_FILE", "empty", "holds no token"),
            ("SANDERLING_TOKEN_FILE", "absent", "cannot be read"),
        ] {
            let ended = home.command(&["serve", "--open-reads", flag]).env(variable, value).output().unwrap();
            let said = String::from_utf8_lossy(&ended.stderr);
            assert!(ended.status.code() == Some(2) && said.contains(words), "{flag} {value}: {said}");
        }
    }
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
    ] {
        rig.home.write("sanderling.yaml", config);
        // Were the mistake missed, the service would not end by itself.
        let mut command = rig.serve_command(&[]);
        let mut child = command
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        if std::io::Read::read(child.stdout.as_mut().unwrap(), &mut [0]).unwrap() > 0 {
            child.kill().unwrap();
        }
        let ended = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        let names_it = said.contains(&format!("sanderling.yaml, line {line}:")) && said.contains(words);
        assert!(ended.status.code() == Some(2) && names_it, "{config}: {said}");
    }
}

#[test]
fn completions_know_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Home::new().ok(&["completions", shell]);
        assert!(["recheck", "open-reads", "cpu-busy"].iter().all(|word| script.contains(word)), "{shell}");
    }
}
