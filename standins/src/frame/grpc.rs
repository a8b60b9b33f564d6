//! gRPC framing, for handlers that take the request body as `Bytes`.

use std::convert::Infallible;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http::{HeaderMap, HeaderValue};
use http_body_util::{BodyExt, Full};
use prost::Message;

/// The messages of a request, or `None` if it is not well framed.
pub fn decode<M: Message + Default>(mut body: &[u8]) -> Option<Vec<M>> {
    let mut messages = Vec::new();
    while !body.is_empty() {
        let ([0, length @ ..], rest) = body.split_first_chunk::<5>()? else { return None };
        let (message, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        messages.push(M::decode(message).ok()?);
        body = rest;
    }
    Some(messages)
}

/// One message as gRPC and Connect frame it.
pub fn frame(payload: &[u8]) -> Vec<u8> {
    [&[0][..], &(payload.len() as u32).to_be_bytes(), payload].concat()
}

/// These messages, then a `grpc-status: 0` trailer.
pub fn reply<M: Message>(messages: impl IntoIterator<Item = M>) -> Response {
    let framed: Vec<u8> = messages.into_iter().flat_map(|message| frame(&message.encode_to_vec())).collect();
    let mut trailers = HeaderMap::new();
    trailers.insert("grpc-status", HeaderValue::from(0));
    let body = Full::new(Bytes::from(framed)).with_trailers(async { Some(Ok::<_, Infallible>(trailers)) });
    ([("content-type", "application/grpc")], Body::new(body)).into_response()
}

/// A failure in the trailers-only form. The message must be printable ASCII without `%`.
pub fn error(code: u8, message: &str) -> Response {
    let code = code.to_string();
    let headers = [("content-type", "application/grpc"), ("grpc-status", &code), ("grpc-message", message)];
    (headers, Body::empty()).into_response()
}
