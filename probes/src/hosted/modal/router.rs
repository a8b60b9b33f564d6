//! The command router, a second gRPC service through which a running sandbox is reached.

use std::time::Duration;

use super::messages::{self, Chunk, ExecEnd, ExecQuery, ExecStart, RouterAccess, SnapshotRequest, Text};
use crate::common;
use crate::transport::{Endpoint, Rejection, Request};
use crate::{Error, ErrorKind, Output, Result};

const UNAVAILABLE: u32 = 14;

pub struct Router {
    endpoint: Endpoint,
    task_id: String,
}

impl Router {
    pub fn new(api: &Endpoint, task_id: String, access: RouterAccess) -> Result<Self> {
        Ok(Self { endpoint: api.at(&access.url)?.bearer(&access.jwt.into())?, task_id })
    }

    fn call(&self, method: &str) -> Request {
        request(&self.endpoint, method)
    }

    pub async fn exec(&self, code: &str) -> Result<Output> {
        let exec_id = uuid::Uuid::new_v4().to_string();
        let start = ExecStart {
            task_id: self.task_id.clone(),
            exec_id: exec_id.clone(),
            command_args: ["sh", "-c", code].map(String::from).into(),
            stdout_config: messages::PIPE,
            stderr_config: messages::PIPE,
        };
        request(&self.endpoint.clone().classify(refused_start), "TaskExecStart")
            .grpc_unary::<()>(&start)
            .await?;

        let query = |file_descriptor| ExecQuery {
            task_id: self.task_id.clone(),
            exec_id: exec_id.clone(),
            file_descriptor,
        };
        let end = async { self.call("TaskExecWait").grpc_unary::<ExecEnd>(&query(0)).await };
        let (stdout, stderr, end) =
            tokio::try_join!(self.read(query(messages::STDOUT)), self.read(query(messages::STDERR)), end)?;
        let exit_code = end.code.or(end.signal.map(|signal| signal.saturating_add(128)));
        Ok(Output { exit_code: exit_code.ok_or_else(common::no_exit_status)?, stdout, stderr })
    }

    async fn read(&self, query: ExecQuery) -> Result<String> {
        let (mut stream, mut output) = (self.call("TaskExecStdioRead").grpc(&[query]).await?, Vec::new());
        while let Some(Chunk { data }) = stream.next().await? {
            output.extend(data);
        }
        Ok(String::from_utf8_lossy(&output).into())
    }

    /// Saves the disk as an image, and gives its id.
    pub async fn snapshot(&self, lifetime: Duration) -> Result<String> {
        let request = SnapshotRequest {
            task_id: self.task_id.clone(),
            snapshot_id: uuid::Uuid::new_v4().to_string(),
            ttl_seconds: lifetime.as_secs().try_into().ok(),
        };
        common::checked_id(self.call("TaskSnapshotFilesystem").grpc_unary::<Text>(&request).await?.value)
    }
}

fn request(endpoint: &Endpoint, method: &str) -> Request {
    endpoint.post(&format!("/modal.task_command_router.TaskCommandRouter/{method}"))
}

/// Create answers before the router can take a command.
fn refused_start(rejection: &Rejection) -> Error {
    match rejection.grpc_code {
        Some(UNAVAILABLE) => rejection.error(ErrorKind::NotReady),
        _ => common::by_wording(rejection),
    }
}
