//! Answers a probe's challenge without starting a process, so that a benchmark times the client alone.

use sha2::{Digest, Sha256};

use super::{Exec, Output};

/// Knows the shell and Python forms of hashing a nonce. Anything else fails as a missing program does.
pub fn answer(exec: &Exec) -> Output {
    let line = exec.argv.join(" ");
    let nonce = line.split(|c: char| !c.is_ascii_hexdigit()).find(|word| word.len() == 32);
    match nonce.filter(|_| line.contains("sha256")) {
        Some(nonce) => {
            let digest = hex::encode(Sha256::digest(nonce));
            Output { stdout: format!("{digest}  -\n").into(), ..Output::default() }
        }
        None => Output { exit_code: 127, stderr: b"unknown to instant mode\n".into(), ..Output::default() },
    }
}
