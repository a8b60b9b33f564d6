//! gRPC over the shared client, for the few messages that a driver declares with prost.

use percent_encoding::percent_decode_str;
use prost::Message;

use super::{Reply, Request};
use crate::{Error, ErrorKind, Result};

/// One uncompressed message as gRPC and Connect frame it.
pub fn frame(payload: &[u8]) -> Vec<u8> {
    [&[0][..], &(payload.len() as u32).to_be_bytes(), payload].concat()
}

/// The messages that a call returns.
pub struct GrpcStream(Reply);

impl Request {
    /// Sends all the messages and opens the reply.
    pub async fn grpc(self, messages: &[impl Message]) -> Result<GrpcStream> {
        let body: Vec<u8> = messages.iter().flat_map(|message| frame(&message.encode_to_vec())).collect();
        let reply = self.header("te", "trailers").body("application/grpc", body).send().await?;
        if !reply.header("content-type").is_some_and(|kind| kind.starts_with("application/grpc")) {
            return Err(Error::new(ErrorKind::BadReply, "the reply is not gRPC"));
        }
        Ok(GrpcStream(reply))
    }

    pub async fn grpc_unary<R: Message + Default>(self, message: &impl Message) -> Result<R> {
        self.grpc(std::slice::from_ref(message)).await?.single().await
    }
}

impl GrpcStream {
    /// The next message, or `None` once the server has ended the call with status OK.
    pub async fn next<R: Message + Default>(&mut self) -> Result<Option<R>> {
        let Some(frame) = self.0.next_frame().await? else { return self.status().map(|()| None) };
        let message = R::decode(frame.payload).ok().filter(|_| frame.flags == 0);
        message.map(Some).ok_or_else(|| Error::new(ErrorKind::BadReply, "a gRPC message cannot be decoded"))
    }

    /// The call's only message.
    pub async fn single<R: Message + Default>(mut self) -> Result<R> {
        let miscounted =
            || Error::new(ErrorKind::BadReply, "the gRPC call did not return exactly one message");
        let message = self.next().await?.ok_or_else(miscounted)?;
        if self.next::<R>().await?.is_some() { Err(miscounted()) } else { Ok(message) }
    }

    /// The call's first message, whatever becomes of the call after it.
    pub async fn first<R: Message + Default>(mut self) -> Result<R> {
        let empty = || Error::new(ErrorKind::BadReply, "the gRPC call returned no message");
        let message = self.next().await?.ok_or_else(empty)?;
        self.0.finish().await;
        Ok(message)
    }

    fn status(&self) -> Result<()> {
        let Self(reply) = self;
        // A call that fails at once puts its status among the headers.
        let trailers = reply.trailers.as_ref().unwrap_or(reply.response.headers());
        if let (Some(trace), Some(trailers)) = (&reply.trace, &reply.trailers) {
            trace.headers('<', "trailers", trailers);
        }
        let field = |name: &str| trailers.get(name).and_then(|value| value.to_str().ok());
        match field("grpc-status").and_then(|code| code.parse().ok()) {
            None => Err(Error::new(ErrorKind::CutStream, "the gRPC call ended without a status")),
            Some(0) => Ok(()),
            code => Err(reply.classify(
                code,
                trailers,
                &percent_decode_str(field("grpc-message").unwrap_or_default()).decode_utf8_lossy(),
            )),
        }
    }
}
