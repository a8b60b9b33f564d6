//! What the hosted stand-ins have in common.

use std::collections::HashMap;
use std::time::Duration;

use axum::Router;
use axum::extract::{Multipart, Query, Request};
use axum::middleware::{Next, from_fn, map_response};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http::{HeaderMap, Method, StatusCode};
use serde_json::Value;

use crate::frame::{Exec, KEY, Op, Problem, Refusal, Sandbox, Snapshot, World, bearer, json_reply};

pub type Params = Query<HashMap<String, String>>;
pub type Reply<T = Response> = Result<T, Failure>;

/// A failed request, which [`worded`] puts in the vendor's words.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: u16,
    pub message: String,
}

impl Failure {
    pub fn new(status: u16, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::new(problem.usual_status(), problem)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.usual_status(), refusal)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut response = StatusCode::INTERNAL_SERVER_ERROR.into_response();
        response.extensions_mut().insert(self);
        response
    }
}

pub fn worded(routes: Router<World>, word: fn(Failure) -> Response) -> Router<World> {
    routes.layer(map_response(move |mut response: Response| async move {
        response.extensions_mut().remove().map_or(response, word)
    }))
}

/// Turns away requests that lack the account's key.
pub fn guarded(routes: Router<World>, has_key: fn(&HeaderMap) -> bool) -> Router<World> {
    routes.route_layer(from_fn(move |request: Request, next: Next| async move {
        if has_key(request.headers()) {
            Ok(next.run(request).await)
        } else {
            Err(Failure::from(Refusal::WrongKey))
        }
    }))
}

/// Whether a header's value is the account's key, after what this vendor puts in front of it.
pub fn is_key(prefix: &str, value: Option<&str>) -> bool {
    value.and_then(|value| value.strip_prefix(prefix)) == Some(KEY)
}

/// The name that its create request gave it, or else its id.
pub fn name_of(sandbox: &Sandbox) -> &str {
    sandbox.request["name"].as_str().unwrap_or(&sandbox.id)
}

/// The sandbox, if the request bears its token.
pub fn own_sandbox(world: &World, id: &str, headers: &HeaderMap) -> Reply<Sandbox> {
    let sandbox = world.get(id)?;
    if bearer(headers) == Some(&sandbox.token) { Ok(sandbox) } else { Err(Failure::new(401, "wrong token")) }
}

/// The step of the first pattern, such as `POST /sandboxes/*/pause`, that the request fits.
pub fn step_of(patterns: &[(&str, Op)], method: &Method, path: &str) -> Op {
    let request = format!("{method} {path}");
    let fits = |pattern: &str| {
        pattern.split('/').count() == request.split('/').count()
            && pattern
                .split('/')
                .zip(request.split('/'))
                .all(|(wanted, found)| wanted == "*" || wanted == found)
    };
    patterns.iter().find(|(pattern, _)| fits(pattern)).map_or(Op::Other, |(_, op)| *op)
}

pub fn ok(body: Value) -> Reply {
    Ok(json_reply(200, body))
}

/// A page of a list, for a vendor that gives the next page's cursor in a header.
pub fn page_with_cursor(items: Value, header: &'static str, next: Option<String>) -> Reply {
    let mut response = json_reply(200, items);
    if let Some(cursor) = next.and_then(|cursor| cursor.parse().ok()) {
        response.headers_mut().insert(header, cursor);
    }
    Ok(response)
}

pub fn no_content() -> Reply {
    Ok(StatusCode::NO_CONTENT.into_response())
}

pub fn require(holds: bool, rule: &str) -> Reply<()> {
    if holds { Ok(()) } else { Err(Failure::new(400, rule)) }
}

/// A required string at a JSON pointer.
pub fn text<'a>(body: &'a Value, pointer: &str) -> Reply<&'a str> {
    let found = body.pointer(pointer).and_then(Value::as_str).filter(|found| !found.is_empty());
    found.ok_or_else(|| Failure::new(400, format!("{pointer} is required")))
}

/// The strings of a JSON array; none for anything else.
pub fn strings(array: &Value) -> Vec<String> {
    array.as_array().into_iter().flatten().filter_map(|item| Some(item.as_str()?.to_owned())).collect()
}

/// A command that is sent as a program and a JSON array of its arguments.
pub fn command_of(program: &str, arguments: &Value) -> Exec {
    Exec::argv(std::iter::once(program.to_owned()).chain(strings(arguments)))
}

pub fn seconds(number: &Value) -> Option<Duration> {
    number.as_u64().map(Duration::from_secs)
}

pub fn param<'a>(params: &'a Params, name: &str) -> Option<&'a str> {
    params.get(name).map(String::as_str)
}

pub fn required_param<'a>(params: &'a Params, name: &str) -> Reply<&'a str> {
    param(params, name).ok_or_else(|| Failure::new(400, format!("the parameter {name} is required")))
}

pub fn number_param(params: &Params, name: &str) -> Option<usize> {
    params.get(name)?.parse().ok()
}

/// The content of the multipart field `file`.
pub async fn uploaded(mut form: Multipart) -> Reply<Bytes> {
    while let Some(field) = form.next_field().await.map_err(|error| Failure::new(400, error))? {
        if field.name() == Some("file") {
            return field.bytes().await.map_err(|error| Failure::new(400, error));
        }
    }
    Err(Failure::new(400, "the part `file` is required"))
}

pub fn find_snapshot(world: &World, id: &str) -> Reply<Snapshot> {
    Ok(world.snapshots().into_iter().find(|snapshot| snapshot.id == id).ok_or(Problem::NotFound)?)
}

/// One page of the snapshots that pass `keep`, and the cursor of the next page.
pub fn snapshot_page(
    world: &World,
    cursor: Option<&str>,
    keep: impl Fn(&Snapshot) -> bool,
) -> (Vec<Snapshot>, Option<String>) {
    let moment = |snapshot: &Snapshot| snapshot.created_at.timestamp_nanos_opt();
    let after = cursor.and_then(|cursor| cursor.parse().ok());
    let mut matching = world.snapshots();
    matching.retain(|snapshot| moment(snapshot) > after && keep(snapshot));
    matching.sort_by_key(moment);
    let more = matching.len() > world.page_size(None);
    matching.truncate(world.page_size(None));
    let next = matching.last().and_then(moment).filter(|_| more);
    (matching, next.map(|next| next.to_string()))
}
