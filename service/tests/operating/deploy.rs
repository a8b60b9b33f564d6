use std::process::Command;

use crate::support::{Home, repository};

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_accepts_the_unit_without_a_warning() {
    let unit = std::fs::read_to_string(repository().join("deploy/sanderling.service")).unwrap();
    let home = Home::new();
    let installed = unit.replace("/usr/local/bin/sanderling", env!("CARGO_BIN_EXE_sanderling"));
    let mut verify = Command::new("systemd-analyze");
    let verified = verify.arg("verify").arg(home.write("sanderling.service", installed)).output().unwrap();
    let said = String::from_utf8_lossy(&verified.stderr);
    assert!(verified.status.success() && !said.contains("sanderling.service"), "{said}");
}
