//! The OpenAPI document, made from the route table when it is first asked for.

mod operation;
mod query;
mod schemas;

use std::sync::{Arc, OnceLock};

use axum::{
    body::Bytes,
    http::{Method, header},
    routing::{MethodRouter, get},
};
pub use operation::Operation;
use schemas::Schemas;
use serde_json::{Map, Value, json};

use crate::app::App;

const INTRODUCTION: &str = "\
Tells which sandbox provider should run an AI agent's code, what it will cost, and how you know.

Money is a decimal string, or null when it is unknown. A list is paged by `limit` and `after`, until its `next` is \
null. Errors are RFC 9457 problem documents, as are the 404 for a path and the 405 for a method that is not listed here.

The schemas give the usual way to write a request. The service also reads other spellings, such as `50k` and `yes`, \
and refuses what no schema can rule out, such as an offering that is not in its catalog.

Later releases add fields, and values to enumerations, so a client should pass over those that it does not know.";

pub type Describe = fn(Operation<'_>) -> Operation<'_>;

/// One method of one path.
pub struct Entry {
    pub method: Method,
    pub path: &'static str,
    pub tag: &'static str,
    pub describe: Describe,
}

pub fn own_entry() -> Entry {
    let describe: Describe =
        |op| op.named("getOpenApi", "This document").open().json::<Map<String, Value>>(200, "OpenAPI 3.1");
    Entry { method: Method::GET, path: "/openapi.json", tag: "Service", describe }
}

pub fn handler(entries: Vec<Entry>) -> MethodRouter<Arc<App>> {
    let shared = Arc::new((entries, OnceLock::<Bytes>::new()));
    get(async move || {
        let (entries, text) = &*shared;
        let text = text.get_or_init(|| document(entries).to_string().into());
        ([(header::CONTENT_TYPE, "application/json")], text.clone())
    })
}

fn document(entries: &[Entry]) -> Value {
    let (mut schemas, mut paths) = (Schemas::new(), json!({}));
    for entry in entries {
        let operation = (entry.describe)(Operation::new(entry, &mut schemas));
        paths[entry.path][entry.method.as_str().to_lowercase()] = operation.finish();
    }
    let mut document = json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Sanderling",
            "version": env!("CARGO_PKG_VERSION"),
            "description": INTRODUCTION,
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
        },
        "servers": [{"url": "/"}],
        // A service may have no token, or have opened its reads.
        "security": [{"bearer": []}, {}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer", "description": "The service's `SANDERLING_TOKEN`"},
            },
            "headers": {
                "RequestId": {"description": "Names the request in the log", "required": true, "schema": {"type": "string"}},
            },
            "parameters": query::shared_parameters(&mut schemas),
            "responses": operation::shared_responses(&mut schemas),
        },
    });
    schemas.add_to(&mut document);
    document
}
