//! Runs the real program with a cleared environment, in a folder of its own.
#![allow(dead_code, reason = "each test binary uses a part")]

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

/// The day that tests of the real catalog ask about, so that they do not change with the calendar.
pub const DAY: &str = "2026-12-25";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Waits, with a generous deadline, for something to become true.
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A user's home folder, which is also the working folder and holds the default store.
pub struct Home(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sanderling"));
        command
            .args(args)
            .env_clear()
            .env("HOME", self.0.path())
            .env("PATH", "/usr/sbin:/usr/bin:/sbin:/bin");
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran { code: output.status.code(), out, err }
    }

    /// The output of a command that must succeed.
    pub fn ok(&self, args: &[&str]) -> String {
        let ran = self.run(args);
        assert_eq!(ran.code, Some(0), "{args:?}: {}", ran.err);
        ran.out
    }

    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[args, &["--format", "json"]].concat())).unwrap()
    }

    pub fn serve(&self, args: &[&str]) -> Server {
        self.serve_with(self.command(&[&["serve", "--listen", "127.0.0.1:0"], args].concat()))
    }

    /// Starts a `serve` command, and waits for its URL.
    pub fn serve_with(&self, mut command: Command) -> Server {
        let (log, log_path) = tempfile::NamedTempFile::new_in(self.0.path()).unwrap().keep().unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().split_once("http://").map(|(_, address)| address.to_owned());
        let token = command.get_envs().find_map(|(name, value)| value.filter(|_| name == "SANDERLING_TOKEN"));
        let bearer = token.map(|token| format!("Bearer {}", token.display()));
        let server = Server { address: address.unwrap_or_default(), child, bearer, log_path };
        assert!(!server.address.is_empty(), "serve did not start: {}", server.log());
        server
    }
}

pub struct Server {
    /// `127.0.0.1:PORT`.
    pub address: String,
    pub child: Child,
    /// What `get` and `post` send as `Authorization`, if the service has a token.
    pub bearer: Option<String>,
    log_path: PathBuf,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// The status line and headers, in lower case.
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }
}

impl Server {
    pub fn get(&self, path: &str) -> Reply {
        self.request("GET", path, &self.authorization(), b"")
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.request("POST", path, &self.authorization(), body.as_ref())
    }

    pub fn authorization(&self) -> Vec<(&str, &str)> {
        self.bearer.iter().map(|bearer| ("Authorization", bearer.as_str())).collect()
    }

    /// HTTP/1.0, so that the reply is never chunked.
    pub fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        let host = [("Host", self.address.as_str())]
            .into_iter()
            .filter(|_| headers.iter().all(|(name, _)| *name != "Host"));
        let headers: String =
            host.chain(headers.iter().copied()).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{method} {path} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n", body.len())
            .unwrap();
        // A server that refuses a body may close before it has all been sent.
        let mut bytes = Vec::new();
        let _ = stream.write_all(body);
        let _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("no reply");
        let head = String::from_utf8_lossy(&bytes[..end]).to_lowercase();
        Reply { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log_path).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }
}

/// Stops it as an operator would, so that a probe in flight is torn down.
impl Drop for Server {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal(Signal::TERM);
            let _ = self.child.wait();
        }
    }
}

/// Posts a form. A part named `trace@a.csv` is a file.
pub fn upload(server: &Server, path: &str, headers: &[(&str, &str)], parts: &[(&str, &str)]) -> Reply {
    const BOUNDARY: &str = "between-the-parts";
    let part = |(name, content): &(&str, &str)| {
        let name = name.replace('@', "\"; filename=\"");
        format!("--{BOUNDARY}\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{content}\r\n")
    };
    let body = format!("{}--{BOUNDARY}--\r\n", String::from_iter(parts.iter().map(part)));
    let kind = format!("multipart/form-data; boundary={BOUNDARY}");
    server.request("POST", path, &[headers, &[("Content-Type", &kind)]].concat(), body.as_bytes())
}

/// Wherever its lines are wrapped.
#[track_caller]
pub fn says(text: &str, phrases: &[&str]) {
    let unwrapped = Vec::from_iter(text.split_whitespace()).join(" ");
    for phrase in phrases {
        assert!(unwrapped.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}
