//! Answers a probe's challenge without starting a process, so that a benchmark times the client alone.

use sha2::{Digest, Sha256};

use super::{Exec, Output};

/// Knows the challenge in each language. Anything else fails as a missing program does.
pub fn answer(exec: &Exec) -> Output {
    let line = exec.argv.join(" ");
    match digest(&line).or_else(|| product(&line)) {
        Some(stdout) => Output { stdout: stdout.into(), ..Output::default() },
        None => Output { exit_code: 127, stderr: b"unknown to instant mode\n".into(), ..Output::default() },
    }
}

/// The shell and Python hash a nonce.
fn digest(line: &str) -> Option<String> {
    let nonce = line.split(|c: char| !c.is_ascii_hexdigit()).find(|word| word.len() == 32)?;
    line.contains("sha256").then(|| format!("{}  -\n", hex::encode(Sha256::digest(nonce))))
}

/// JavaScript multiplies two numbers, as in `String(6n * 7n)`.
fn product(line: &str) -> Option<String> {
    let (a, b) = line.split_once("String(")?.1.split_once("n)")?.0.split_once("n * ")?;
    Some(format!("{}\n", a.parse::<u128>().ok()?.checked_mul(b.parse().ok()?)?))
}
