//! The pages, rendered on the server. They hold no script, and none of them starts a probe.
//!
//! Each module turns what the service knows into plain text for one template in `templates/pages/`.

mod answer;
mod ask;
mod changes;
mod decisions;
mod form;
mod market;
mod offering;
mod probes;
mod sign_in;
mod words;

use std::sync::LazyLock;

use axum::{
    http::{HeaderValue, StatusCode, header},
    middleware::map_response,
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use handlebars::Handlebars;
use sanderling_reports::{STYLE, html_registry};
use serde_json::{Value, json};

use crate::{failure::Failure, http::Routes};

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; \
    base-uri 'none'; frame-ancestors 'none'";
const NAVIGATION: [(&str, &str, &[&str]); 5] = [
    ("Ask", "/", &["ask", "results"]),
    ("Market", "/market", &["market", "offering"]),
    ("Probes", "/probes", &["probes"]),
    ("Decisions", "/decisions", &["decisions", "decision"]),
    ("Changes", "/changes", &["changes"]),
];

macro_rules! templates {
    ($($name:literal),+ $(,)?) => { [$(($name, include_str!(concat!("../../templates/pages/", $name, ".hbs")))),+] };
}

static TEMPLATES: LazyLock<Handlebars<'static>> = LazyLock::new(|| {
    let mut registry = html_registry();
    let pages = templates![
        "ask",
        "results",
        "market",
        "offering",
        "probes",
        "decisions",
        "decision",
        "changes",
        "sign-in",
        "error"
    ];
    let partials =
        templates!["layout", "form", "field", "answer", "candidate", "check", "mark", "cited", "timings"];
    for (name, text) in pages.into_iter().chain(partials) {
        registry.register_template_string(name, text.trim_end()).expect("the built-in templates are valid");
    }
    registry
});

pub fn router() -> Routes {
    let asset = |kind, body: String| get(async move || ([(header::CONTENT_TYPE, kind)], body));
    let style = format!("{STYLE}\n{}", include_str!("../../templates/pages/pages.css"));
    Routes::new()
        .route("/", get(ask::start))
        .route("/answer", get(ask::results))
        .route("/market", get(market::page))
        .route("/market/{id}", get(offering::page))
        .route("/probes", get(probes::page))
        .route("/decisions", get(decisions::list).post(decisions::save))
        .route("/decisions/{id}", get(decisions::one))
        .route("/decisions/{id}/report", get(decisions::report))
        .route("/changes", get(changes::page))
        .route("/sign-in", get(sign_in::page).post(sign_in::sign_in))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/style.css", asset("text/css; charset=utf-8", style))
        .route("/icon.svg", asset("image/svg+xml", include_str!("../../templates/pages/icon.svg").to_owned()))
        .layer(map_response(protect))
}

async fn protect(mut response: Response) -> Response {
    // Not `no-referrer`, under which a form is posted with an origin that the guard refuses.
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

type Rendered = Result<Response, ErrorPage>;

struct Page {
    template: &'static str,
    title: String,
    status: StatusCode,
}

impl Page {
    fn new(template: &'static str, title: impl Into<String>) -> Self {
        Self { template, title: title.into(), status: StatusCode::OK }
    }

    fn status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    fn with(self, view: Value) -> Rendered {
        let content = TEMPLATES.render(self.template, &view).map_err(Failure::failed)?;
        let navigation = NAVIGATION
            .map(|(label, path, pages)| json!({"label": label, "path": path, "current": pages.contains(&self.template)}));
        let frame = json!({
            "title": self.title, "navigation": navigation, "content": content, "version": env!("CARGO_PKG_VERSION"),
        });
        Ok((self.status, Html(TEMPLATES.render("layout", &frame).map_err(Failure::failed)?)).into_response())
    }
}

/// A failure that is shown as a page.
struct ErrorPage(Failure);

impl<E: Into<Failure>> From<E> for ErrorPage {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for ErrorPage {
    fn into_response(self) -> Response {
        let (title, message) = match &self.0 {
            Failure::Failed(cause) => {
                let request_id = crate::http::observe::request_id();
                tracing::error!(request_id, "a page failed: {cause}");
                ("Something went wrong", format!("The service's log has the cause, under `{request_id}`."))
            }
            Failure::NotFound(message) => ("Not found", message.clone()),
            other => ("This cannot be shown", other.to_string()),
        };
        let view = json!({"title": title, "message": sanderling_reports::text::sentence(&message)});
        Page::new("error", title)
            .status(self.0.status())
            .with(view)
            .unwrap_or_else(|_| self.0.into_response())
    }
}
