//! What a route says of itself.

use std::collections::BTreeMap;

use axum::http::{Method, StatusCode};
use sanderling_reports::Format;
use schemars::JsonSchema;
use serde_json::{Map, Value, json};

use super::{Entry, schemas::Schemas};
use crate::http::{problem::ProblemDocument, upload::MULTIPART};

const PROBLEM: &str = "application/problem+json";

/// The errors that mean the same on every route.
const SHARED_ERRORS: [(u16, &str); 8] = [
    (400, "The input is wrong, or beyond a limit. `errors` names each field and line"),
    (401, "The token is missing or wrong"),
    (403, "A request without the token comes from another site's page"),
    (408, "The body did not arrive in time"),
    (413, "The body is too large"),
    (414, "The URL is too long"),
    (500, "Something failed inside the service. Its log has the cause, under the request id"),
    (503, "The service is overloaded or stopping, or the request ran out of time"),
];

/// The errors of access, limits and load are added to whatever a route states.
pub struct Operation<'a> {
    pub(super) entry: &'a Entry,
    pub(super) schemas: &'a mut Schemas,
    pub(super) parameters: Vec<Value>,
    fields: Value,
    responses: BTreeMap<u16, Value>,
    is_open: bool,
    is_page: bool,
}

impl<'a> Operation<'a> {
    pub(super) fn new(entry: &'a Entry, schemas: &'a mut Schemas) -> Self {
        let (parameters, fields, responses) = (Vec::new(), json!({"tags": [entry.tag]}), BTreeMap::new());
        Self { entry, schemas, parameters, fields, responses, is_open: false, is_page: false }
    }

    /// Generated clients name their methods by `id`, so it can never change.
    pub fn named(mut self, id: &str, summary: &str) -> Self {
        (self.fields["operationId"], self.fields["summary"]) = (id.into(), summary.into());
        self
    }

    pub fn explained(mut self, description: &str) -> Self {
        self.fields["description"] = description.into();
        self
    }

    /// A route for a browser, whose errors may be pages too.
    pub fn page(self, id: &str, summary: &str) -> Self {
        let page = Self { is_page: true, ..self }.named(id, summary);
        if page.entry.method == Method::GET { page.text(200, "The page", "text/html") } else { page }
    }

    /// It is outside the guard.
    pub fn open(mut self) -> Self {
        self.fields["security"] = json!([]);
        Self { is_open: true, ..self }
    }

    /// It needs the token itself, whatever else is open.
    pub fn spends(mut self) -> Self {
        self.fields["security"] = json!([{"bearer": []}]);
        self
    }

    /// The `{id}` of its path.
    pub fn by_id(self, help: &str, example: &str) -> Self {
        self.by_id_of_at_least(1, help, example)
    }

    pub fn by_id_of_at_least(mut self, characters: usize, help: &str, example: &str) -> Self {
        self.parameters.push(json!({
            "name": "id", "in": "path", "required": true, "description": help,
            "schema": {"type": "string", "minLength": characters}, "example": example,
        }));
        self.refuses(404, "Nothing has this id")
    }

    pub fn parameter<T: JsonSchema>(self, name: &str, help: &str) -> Self {
        let schema = self.schemas.of_request::<T>();
        self.parameter_like(name, help, schema)
    }

    pub fn parameter_like(mut self, name: &str, help: &str, schema: Value) -> Self {
        self.parameters.push(url_parameter(name, help, schema));
        self
    }

    pub fn body<T: JsonSchema>(mut self, media_type: &str, example: Option<Value>) -> Self {
        let schema = self.schemas.of_request::<T>();
        self.fields["requestBody"]["required"] = true.into();
        self.optional_body(media_type, schema, example)
    }

    /// By `POST` it takes a form with these files, each given with its description.
    pub fn uploads(self, files: &[(&str, &str)]) -> Self {
        if self.entry.method != Method::POST {
            return self;
        }
        let file = |&(name, help): &(&str, &str)| {
            (name.to_owned(), json!({"type": "string", "format": "binary", "description": help}))
        };
        let schema = json!({"type": "object", "properties": Map::from_iter(files.iter().map(file))});
        self.optional_body(MULTIPART, schema, None)
    }

    pub(super) fn optional_body(mut self, media_type: &str, schema: Value, example: Option<Value>) -> Self {
        let content = &mut self.fields["requestBody"]["content"][media_type];
        content["schema"] = schema;
        if let Some(example) = example {
            content["example"] = example;
        }
        self
    }

    pub fn json<T: JsonSchema>(self, status: u16, description: &str) -> Self {
        let schema = self.schemas.of_reply::<T>();
        self.reply(status, description, "application/json", schema)
    }

    /// The JSON that was already stated for this status may be a `T` instead.
    pub fn or_json<T: JsonSchema>(mut self, status: u16) -> Self {
        let schema = &mut self.responses.entry(status).or_default()["content"]["application/json"]["schema"];
        *schema = json!({"anyOf": [schema.take(), self.schemas.of_reply::<T>()]});
        self
    }

    pub fn text(self, status: u16, description: &str, media_type: &str) -> Self {
        self.reply(status, description, media_type, json!({"type": "string"}))
    }

    /// A report, in the format that its `format` parameter names.
    pub fn report(self) -> Self {
        const WHAT: &str = "The report, in the format that was asked for";
        let formats = json!({"type": "string", "enum": Format::ALL, "default": Format::Html});
        let asked = self.parameter_like("format", "`json` is what templates are given", formats);
        asked.documents(WHAT).json::<sanderling_reports::Report>(200, WHAT)
    }

    /// It succeeds with any format of a report but JSON, whose schema is the route's to give.
    pub fn documents(self, description: &str) -> Self {
        Format::ALL.iter().fold(self, |op, format| {
            let media_type = format.media_type().split(';').next().unwrap_or_default();
            match format {
                Format::Json => op,
                Format::Xlsx => op.reply(200, description, media_type, binary()),
                _ => op.text(200, description, media_type),
            }
        })
    }

    /// The reply with this status says where to go, or where something now is.
    pub fn located(mut self, status: u16, description: &str) -> Self {
        let response = self.responses.entry(status).or_insert_with(|| json!({"description": description}));
        response["headers"]["Location"] =
            json!({"description": description, "required": true, "schema": {"type": "string"}});
        self
    }

    pub fn refuses(self, status: u16, why: &str) -> Self {
        let schema = self.schemas.of_reply::<ProblemDocument>();
        let refusal = self.reply(status, why, PROBLEM, schema);
        if refusal.is_page { refusal.text(status, why, "text/html") } else { refusal }
    }

    fn reply(mut self, status: u16, description: &str, media_type: &str, schema: Value) -> Self {
        let response = self.responses.entry(status).or_insert_with(|| json!({"description": description}));
        response["content"][media_type] = json!({"schema": schema});
        self
    }

    pub(super) fn finish(mut self) -> Value {
        let has_body = self.fields.get("requestBody").is_some();
        for (status, why) in SHARED_ERRORS {
            let applies = match status {
                408 | 413 => has_body,
                400 => has_body || !self.is_open,
                _ => !self.is_open,
            };
            if !applies || self.responses.contains_key(&status) {
                continue;
            }
            if self.is_page {
                self = self.refuses(status, why);
            } else {
                let shared = json!({"$ref": format!("#/components/responses/{}", name_of(status))});
                self.responses.insert(status, shared);
            }
        }
        if self.is_page && !self.responses.contains_key(&303) {
            self = self.located(303, "The sign-in page, for a browser that needs a session");
        }
        for response in self.responses.values_mut().filter(|response| response.get("$ref").is_none()) {
            response["headers"]["X-Request-Id"] = request_id();
        }
        if !self.parameters.is_empty() {
            self.fields["parameters"] = self.parameters.into();
        }
        self.fields["responses"] = json!(self.responses);
        self.fields
    }
}

pub(super) fn url_parameter(name: &str, help: &str, schema: Value) -> Value {
    json!({"name": name, "in": "query", "description": help, "schema": schema})
}

pub(super) fn binary() -> Value {
    json!({"type": "string", "format": "binary"})
}

fn request_id() -> Value {
    json!({"$ref": "#/components/headers/RequestId"})
}

/// `BadRequest`, for 400.
fn name_of(status: u16) -> String {
    let reason = StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason());
    reason.unwrap_or_default().replace(' ', "")
}

pub(super) fn shared_responses(schemas: &mut Schemas) -> Map<String, Value> {
    let header = |help: &str, kind: &str| json!({"description": help, "schema": {"type": kind}});
    let response = |(status, why): (u16, &str)| {
        let mut headers = json!({"X-Request-Id": request_id()});
        match status {
            401 => headers["WWW-Authenticate"] = header("`Bearer`", "string"),
            503 => headers["Retry-After"] = header("Seconds to wait, if the request was shed", "integer"),
            _ => {}
        }
        let content = json!({PROBLEM: {"schema": schemas.of_reply::<ProblemDocument>()}});
        (name_of(status), json!({"description": why, "headers": headers, "content": content}))
    };
    SHARED_ERRORS.into_iter().map(response).collect()
}
