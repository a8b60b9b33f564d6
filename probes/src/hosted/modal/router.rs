//! The command router, a second gRPC service through which a running sandbox is reached.

use std::pin::pin;
use std::time::Duration;

use futures_util::{TryFutureExt, TryStreamExt, stream};
use tokio_util::sync::CancellationToken;

use super::messages::{self, Chunk, ExecEnd, ExecQuery, ExecStart, RouterAccess, SnapshotRequest, Text};
use crate::common;
use crate::transport::{Endpoint, Rejection, Request};
use crate::{Error, ErrorKind, Output, Result};

const UNAVAILABLE: u32 = 14;
/// Output comes in calls of its own, so some may follow the exit status. This much silence ends the wait for it.
const OUTPUT_LAG: Duration = Duration::from_millis(500);

pub struct Router {
    endpoint: Endpoint,
    pub task_id: String,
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
            .grpc(&[start])
            .await?
            .first::<()>()
            .await?;

        let query = |file_descriptor| ExecQuery {
            task_id: self.task_id.clone(),
            exec_id: exec_id.clone(),
            file_descriptor,
        };
        let exited = CancellationToken::new();
        let end = async {
            let end: ExecEnd = self.call("TaskExecWait").grpc(&[query(0)]).await?.first().await?;
            exited.cancel();
            Ok(end)
        };
        // An answer is whole lines, and no part of it is on standard error.
        let stdout = self.read(query(messages::STDOUT), &exited, |output| output.ends_with(b"\n"));
        let stderr = self.read(query(messages::STDERR), &exited, |_| true);
        let (stdout, stderr, end) = tokio::try_join!(stdout, stderr, end)?;
        let exit_code = end.code.or(end.signal.map(|signal| signal.saturating_add(128)));
        Ok(Output { exit_code: exit_code.ok_or_else(common::no_exit_status)?, stdout, stderr })
    }

    /// Reads one output to its end. If it `may_be_whole`, its stream may instead break off, or stay open after the exit.
    async fn read(
        &self,
        query: ExecQuery,
        exited: &CancellationToken,
        may_be_whole: fn(&[u8]) -> bool,
    ) -> Result<String> {
        let queries = [query];
        let chunks = self.call("TaskExecStdioRead").grpc(&queries).map_ok(|call| {
            stream::try_unfold(call, async |mut call| {
                Ok(call.next::<Chunk>().await?.map(|chunk| (chunk, call)))
            })
        });
        let (mut chunks, mut output) = (pin!(chunks.try_flatten_stream()), Vec::new());
        loop {
            let silence = async {
                exited.cancelled().await;
                tokio::time::sleep(OUTPUT_LAG).await;
            };
            let next = tokio::select! {
                biased;
                next = chunks.try_next() => next,
                () = silence, if may_be_whole(&output) => break,
            };
            match next {
                Ok(Some(Chunk { data })) => output.extend(data),
                Ok(None) => break,
                Err(error) if error.kind != ErrorKind::BadReply && may_be_whole(&output) => break,
                Err(error) => return Err(error),
            }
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
