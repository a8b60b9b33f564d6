//! A service with a token, beside E2B's stand-in.

use std::{
    io::{Read, Write},
    net::TcpStream,
    process::Command,
    time::Duration,
};

use sanderling_standins::frame::{Options, StandIn};
use tokio::runtime::Runtime;

use crate::support::{Home, Reply, Server, eventually};

pub const TOKEN: &str = "a-made-up-token-that-is-long-enough";
pub const BEARER: (&str, &str) = ("Authorization", "Bearer a-made-up-token-that-is-long-enough");
pub const BUDGETED: &str = "schedules: []\ntargets: {e2b: {budget: {daily: 5}, price: {sandbox: 0.25}}}\n";
const QUERY: &str = "require: {budget: 5000}";

pub struct Rig {
    pub home: Home,
    pub e2b: StandIn,
    _stand_ins_runtime: Runtime,
}

impl Rig {
    pub fn new(config: &str) -> Self {
        let (home, runtime) = (Home::new(), Runtime::new().unwrap());
        home.write("sanderling.yaml", config);
        let provider = sanderling_standins::provider("e2b").unwrap();
        let e2b =
            runtime.block_on(StandIn::start_with(provider, Options { instant: true, ..Options::default() }));
        Self { home, e2b: e2b.unwrap(), _stand_ins_runtime: runtime }
    }

    pub fn serve_command(&self, flags: &[&str]) -> Command {
        let mut command = self.home.command(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat());
        command.envs(self.e2b.env()).env("SANDERLING_TOKEN", TOKEN);
        command.env("SANDERLING_DATABASE_URL", "sqlite://store.db");
        command
    }

    pub fn serve(&self, flags: &[&str]) -> Server {
        self.home.serve_with(self.serve_command(flags))
    }
}

impl Reply {
    /// In lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

impl Server {
    /// The value of a series, written as `/metrics` writes it.
    pub fn metric(&self, series: &str) -> Option<f64> {
        let text = self.request("GET", "/metrics", &[BEARER], b"").text();
        text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    pub fn until_metric(&self, series: &str, value: f64) {
        eventually(&format!("{series} to be {value}"), || self.metric(series) == Some(value));
    }

    pub fn until_logged(&self, words: &str) {
        eventually(words, || self.log().contains(words));
    }

    pub fn start_probe(&self, target: &str, samples: u32) -> Reply {
        let order = format!("{{target: {target}, samples: {samples}}}");
        self.request("POST", "/v1/probe-runs", &[BEARER], order.as_bytes())
    }

    /// A connection that has sent this much, and no more.
    pub fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// A request that stays in flight until [`finish`] sends its body.
    pub fn begin_query(&self) -> TcpStream {
        self.send(&head_of_post("/v1/recommendations", QUERY.len()))
    }
}

pub fn head_of_post(path: &str, length: usize) -> String {
    format!("POST {path} HTTP/1.0\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: {length}\r\n\r\n")
}

pub fn finish(mut query: TcpStream) -> String {
    query.write_all(QUERY.as_bytes()).unwrap();
    until_closed(query)
}

/// All that the service says before it hangs up.
pub fn until_closed(mut stream: TcpStream) -> String {
    let mut said = String::new();
    stream.read_to_string(&mut said).unwrap();
    said
}
