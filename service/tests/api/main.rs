//! What holds for the whole HTTP API: its description, its paging and its limits.

mod document;
mod limits;
mod paging;
#[path = "../support/mod.rs"]
mod support;

use support::{Home, Server};

const TOKEN: &str = "a-made-up-token-for-tests";

/// With a token, and no scheduled probe.
fn serve(home: &Home, flags: &[&str]) -> Server {
    home.write("sanderling.yaml", "schedules: []\n");
    let mut command = home.command(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat());
    command.env("SANDERLING_TOKEN", TOKEN);
    home.serve_with(command)
}
