//! The daemon in each sandbox, which runs commands over the Connect protocol and serves files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::common::{self, no_exit_status, reported, scratch_path};
use crate::transport::{Endpoint, Request, frame};
use crate::{Error, ErrorKind, Output, Result};

pub const PORT: &str = "49983";
const END_OF_STREAM: u8 = 2;

pub struct Daemon {
    pub endpoint: Endpoint,
    /// For a daemon that has no default user.
    pub user: Option<&'static str>,
}

/// A template keeps the daemon that it was built with, and before 0.4 each request had to name a user.
pub fn lacks_default_user(version: &str) -> bool {
    let numbers: Vec<u32> = version.split('.').map_while(|number| number.parse().ok()).collect();
    matches!(numbers[..], [0, 0..4, ..])
}

impl Daemon {
    pub async fn exec(&self, code: &str) -> Result<Output> {
        // A login shell, as the SDK runs, so that the time is the one that its users get.
        let command = json!({"process": {"cmd": "/bin/bash", "args": ["-l", "-c", code]}, "stdin": false});
        let mut request =
            self.endpoint.post("/process.Process/Start").header("connect-protocol-version", "1");
        if let Some(user) = self.user {
            request =
                request.header("authorization", format!("Basic {}", STANDARD.encode(format!("{user}:"))));
        }
        let mut reply =
            request.body("application/connect+json", frame(command.to_string().as_bytes())).send().await?;

        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        while let Some(frame) = reply.next_frame().await? {
            let message: Value = reply.parse(&frame.payload)?;
            if frame.flags & END_OF_STREAM != 0 {
                if let Some(error) = message.get("error") {
                    return Err(reported(
                        &self.endpoint,
                        ErrorKind::Unavailable,
                        &format!("the daemon failed: {error}"),
                    ));
                }
                break;
            }
            let event = &message["event"];
            for (name, output) in [("stdout", &mut stdout), ("stderr", &mut stderr)] {
                let encoded = event["data"][name].as_str().unwrap_or_default();
                let unreadable = |_| Error::new(ErrorKind::BadReply, "the command's output is not base64");
                STANDARD.decode_vec(encoded, output).map_err(unreadable)?;
            }
            // Protobuf's JSON form leaves a zero out, so `exited` is what vouches for it.
            let stated = common::exit_code(&event["end"]["exitCode"]);
            if let Some(exit_code) = stated.or((event["end"]["exited"] == true).then_some(0)) {
                reply.finish().await;
                let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
                return Ok(Output { exit_code, stdout, stderr });
            }
        }
        Err(no_exit_status())
    }

    pub async fn write_file(&self, name: &str, content: &[u8]) -> Result<()> {
        self.about(name, self.endpoint.post("/files")).file(&scratch_path(name), content).done().await
    }

    pub async fn read_file(&self, name: &str) -> Result<Vec<u8>> {
        self.about(name, self.endpoint.get("/files")).download().await
    }

    fn about(&self, file_name: &str, request: Request) -> Request {
        request.query(&[("path", Some(&*scratch_path(file_name))), ("username", self.user)])
    }
}
