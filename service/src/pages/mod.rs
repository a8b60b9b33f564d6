//! The pages, rendered on the server. They hold no script, and none of them starts a probe.
//!
//! Each module turns what the service knows into plain text for one template in `templates/pages/`.

mod advice;
mod answer;
mod ask;
mod audit;
mod changes;
mod decisions;
mod forecast;
mod form;
mod jobs;
mod labels;
mod market;
mod mistakes;
mod offering;
mod probes;
mod saving;
mod seen;
mod sign_in;
mod stored;
mod words;

use std::sync::{Arc, LazyLock};

use axum::{
    Extension,
    http::{HeaderValue, StatusCode, header},
    middleware::map_response,
    response::{Html, IntoResponse, Response},
};
use handlebars::Handlebars;
use sanderling_reports::shared::{STYLE, html_registry, sentence};
use serde_json::{Value, json};

pub use self::{saving::keep_what_is_turned_away, sign_in::ask_to_sign_in};
use crate::{
    deciding::Standings,
    failure::Failure,
    http::{Routes, paging::PageSize},
};

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; \
    base-uri 'none'; frame-ancestors 'none'";
const FORM: &str = "application/x-www-form-urlencoded";
type Link = (&'static str, &'static str, &'static [&'static str]);

/// Under the jobs that people come with, as the commands are in `--help`.
const NAVIGATION: [(&str, &[Link]); 4] = [
    (
        "Choose a provider",
        &[("Ask", "/", &["ask", "results"]), ("Market", "/market", &["market", "offering"])],
    ),
    ("Explain my bill", &[("Audit", "/audit", &["audit"])]),
    ("Plan the year", &[("Forecast", "/forecast", &["forecast"])]),
    (
        "Keep watch",
        &[
            ("Decisions", "/decisions", &["decisions", "decision"]),
            ("Probes", "/probes", &["probes"]),
            ("Changes", "/changes", &["changes"]),
        ],
    ),
];

macro_rules! templates {
    ($($name:literal),+ $(,)?) => { [$(($name, include_str!(concat!("../../templates/pages/", $name, ".hbs")))),+] };
}

static TEMPLATES: LazyLock<Handlebars<'static>> = LazyLock::new(|| {
    let mut registry = html_registry();
    let pages = templates![
        "ask",
        "results",
        "audit",
        "forecast",
        "market",
        "offering",
        "probes",
        "decisions",
        "decision",
        "unsaved",
        "changes",
        "sign-in",
        "error"
    ];
    let partials = templates![
        "layout",
        "form",
        "audit-form",
        "forecast-form",
        "report-section",
        "report-cell",
        "field",
        "job",
        "save",
        "answer",
        "candidate",
        "check",
        "mark",
        "cited",
        "timings",
        "delete"
    ];
    for (name, text) in pages.into_iter().chain(partials) {
        registry.register_template_string(name, text.trim_end()).expect("the built-in templates are valid");
    }
    registry
});

/// The fields of the form that saves a decision.
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "it only describes the form")]
struct DecisionForm {
    /// The URL parameters of the answer, encoded once more.
    question: Option<String>,
    /// The file of a forecast, in place of `question`. Its first option is what is chosen.
    forecast: Option<String>,
    /// Stands for the prices on the answer's page. If they have changed since, nothing is saved.
    seen: Option<String>,
    /// The offering's id. An empty one is refused; without the field, it is the advised offering.
    choose: Option<String>,
    title: Option<String>,
    note: Option<String>,
}

#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "it only describes the form")]
struct SignInForm {
    token: String,
    /// The path of the page to go to afterwards.
    next: Option<String>,
}

pub fn router() -> Routes {
    let asset = |kind, body: String| async move || ([(header::CONTENT_TYPE, kind)], body);
    let style = format!("{STYLE}\n{}", include_str!("../../templates/pages/pages.css"));
    let icon = include_str!("../../templates/pages/icon.svg").to_owned();
    Routes::about("Pages")
        .get("/", ask::start, |op| {
            op.page("askPage", "The form for a question")
                .located(303, "The answer, if the URL has parameters")
        })
        .get("/answer", ask::results, |op| {
            op.page("answerPage", "The answer to a question")
                .query_in_url()
                .located(303, "The same page, without the blank parameters")
        })
        .get("/audit", audit::start, |op| op.page("auditPage", "The form for an audit"))
        .post("/audit", audit::results, |op| {
            op.page("auditForm", "Audit a file of sessions, or stored usage")
                .uploads(&[("trace", "The sessions"), ("invoice", "The invoice")])
                .text(200, "What was found", "text/html")
        })
        .get("/forecast", forecast::start, |op| {
            op.page("forecastPage", "The form for a forecast, with any question as its first workload").query_in_url()
        })
        .post("/forecast", forecast::submit, |op| {
            const WHAT: &str = "The forecast, the form with other fields, or the inputs as a file";
            op.page("forecastForm", "Forecast the months ahead from the form")
                .body::<forecast::ForecastForm>(FORM, None)
                .text(200, WHAT, "text/html")
                .text(200, WHAT, "application/yaml")
                .json::<sanderling_advisor::ForecastQuery>(200, WHAT)
        })
        .get("/market", market::page, |op| {
            op.page("marketPage", "Every offering, side by side")
                .parameter::<String>("sort", "A column, after a `-` to reverse it")
                .parameter::<Vec<String>>("offering", "The offerings that are ticked")
                .parameter::<String>("search", "Words to find in the name, vendor or summary")
                .parameter::<sanderling_catalog::Class>("class", "The one class to show")
                .parameter_like("has", "Features that a row must have", serde_json::json!({"type": "array", "items": {"enum": crate::glance::FACTS.map(|(key, _)| key.name())}}))
                .parameter::<bool>("priced", "Only rows with a whole price")
                .parameter::<bool>("compare", "Go to the comparison of the ticked rows, or else of those shown")
                .located(303, "The comparison")
        })
        .get("/market/{id}", offering::page, |op| {
            op.page("offeringPage", "One offering").by_id("The offering's id", "e2b")
        })
        .get("/probes", probes::page, |op| op.page("probesPage", "Probes and what they measured"))
        .get("/decisions", decisions::list, |op| {
            op.page("decisionsPage", "The saved decisions").paged(PageSize::SMALL)
        })
        .post("/decisions", saving::save, |op| {
            op.page("saveDecisionForm", "Save a decision from the form under an answer or a forecast")
                .body::<DecisionForm>(FORM, None)
                .located(303, "The decision's page")
                .refuses(409, "Prices have changed since the answer was shown")
        })
        .post("/decisions/{id}/retire", decisions::retire, |op| {
            op.page("retireDecisionForm", "Retire a decision")
                .by_whole_decision_id()
                .located(303, "The decision's page")
        })
        .post("/decisions/{id}/delete", decisions::delete, |op| {
            op.page("deleteDecisionForm", "Delete a decision")
                .by_whole_decision_id()
                .located(303, "The list of decisions")
        })
        .get("/decisions/{id}", decisions::one, |op| op.page("decisionPage", "One decision").by_decision())
        .get("/decisions/{id}/report", decisions::report, |op| {
            op.page("decisionReportPage", "The report on a decision's answer, as it was saved")
                .by_decision()
                .report()
                .or_json::<sanderling_reports::ForecastReport<'_>>(200)
        })
        .get("/changes", changes::page, |op| {
            op.page("changesPage", "How the catalog has changed")
                .parameter::<String>(
                    "revision",
                    "The start of a revision's digest, for when it was last served",
                )
                .parameter::<u32>("number", "Its place in the order in which catalogs were served, from one")
                .refuses(404, "No such revision has been served")
        })
        .get("/sign-in", sign_in::page, |op| {
            op.page("signInPage", "The form that trades the token for a session")
                .parameter::<String>("next", "The path of the page to go to afterwards")
        })
        .post("/sign-in", sign_in::sign_in, |op| {
            op.page("signInForm", "Sign a browser in")
                .parameter::<String>("resend", "The path of a form that was sent while signed out")
                .body::<SignInForm>(FORM, None)
                .located(307, "The path that `resend` names, with the session's cookie")
                .located(303, "The page that `next` names, with the session's cookie")
                .refuses(403, "The token is wrong, or the form is another site's")
        })
        .post("/sign-out", sign_in::sign_out, |op| {
            op.page("signOutForm", "Sign a browser out")
                .located(303, "The sign-in page")
                .refuses(503, "The service is overloaded, or the store has not yet recorded the sign-out")
        })
        .get("/style.css", asset("text/css; charset=utf-8", style), |op| {
            op.named("getStyle", "The pages' style").text(200, "The style sheet", "text/css")
        })
        .get("/icon.svg", asset("image/svg+xml", icon), |op| {
            op.named("getIcon", "The pages' icon").text(200, "The image", "image/svg+xml")
        })
        .layer(Extension(Arc::new(Standings::default())))
        .layer(map_response(async |response: Response| protect(response)))
}

fn protect(mut response: Response) -> Response {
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

    /// The page of a form whose template has its name, with what was found or else the form's mistakes.
    fn of_form<M>(name: &'static str, found: Result<Option<Value>, Vec<M>>) -> (Self, Option<Value>, Vec<M>) {
        match found {
            Ok(found) => {
                let title = found.as_ref().and_then(|found| found["report"]["title"].as_str());
                (Self::new(name, title.map_or_else(|| sentence(name), str::to_owned)), found, Vec::new())
            }
            Err(mistakes) => {
                (Self::new(name, format!("Check the {name}")).status(StatusCode::BAD_REQUEST), None, mistakes)
            }
        }
    }

    fn status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    fn with(self, view: Value) -> Rendered {
        let content = TEMPLATES.render(self.template, &view).map_err(Failure::failed)?;
        let link = |(label, path, pages): &Link| json!({"label": label, "path": path, "current": pages.contains(&self.template)});
        let navigation = NAVIGATION
            .map(|(job, links)| json!({"job": job, "links": Vec::from_iter(links.iter().map(link))}));
        let frame = json!({
            "title": self.title, "navigation": navigation, "content": content, "version": env!("CARGO_PKG_VERSION"),
        });
        Ok((self.status, Html(TEMPLATES.render("layout", &frame).map_err(Failure::failed)?)).into_response())
    }
}

/// The page for an error that no page's own handler met, such as an unknown path.
pub fn refusal(status: StatusCode, detail: &str, request_id: &str) -> Option<Response> {
    let (title, message) = match status {
        StatusCode::NOT_FOUND => (NOT_FOUND, detail.to_owned()),
        StatusCode::INTERNAL_SERVER_ERROR => (WENT_WRONG, see_the_log(request_id)),
        StatusCode::PAYLOAD_TOO_LARGE => (
            "This is too large",
            format!("{detail}. Go back and send less, or use the command line, which takes more."),
        ),
        _ => (NOT_SHOWN, detail.to_owned()),
    };
    error_page(status, title, &message).map(protect).ok()
}

const NOT_FOUND: &str = "Not found";
const WENT_WRONG: &str = "Something went wrong";
const NOT_SHOWN: &str = "This cannot be shown";

fn see_the_log(request_id: &str) -> String {
    format!("The service's log has the cause, under `{request_id}`.")
}

fn error_page(status: StatusCode, title: &str, message: &str) -> Rendered {
    Page::new("error", title).status(status).with(json!({"title": title, "message": sentence(message)}))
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
                (WENT_WRONG, see_the_log(&request_id))
            }
            Failure::NotFound(message) => (NOT_FOUND, message.clone()),
            other => (NOT_SHOWN, other.to_string()),
        };
        error_page(self.0.status(), title, &message).unwrap_or_else(|_| self.0.into_response())
    }
}
