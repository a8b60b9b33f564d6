//! Forecast: a form for the months ahead, and its memo. The form is a forecast's file, laid out as fields.

mod fields;
mod file;
mod filling;
mod form;
mod mistakes;
mod requirements;
mod result;
pub mod saving;
mod view;

use std::sync::Arc;

use axum::{body::Bytes, extract::State, response::IntoResponse};
use sanderling_advisor::{ForecastQuery, forecast};
use sanderling_catalog::{Catalog, document::Node};
use serde_json::{Value, json};

use self::{
    form::{Action, FileFormat, Form},
    mistakes::Mistake,
    view::View,
};
use super::{Page, Rendered, saving::Draft, stored::stored_usage};
use crate::{
    app::{App, compute},
    compute::Lane,
    documents::Download,
    failure::{Failure, Result},
    forecasting::{ask_forecast, read_query},
    http::request::Parameters,
};

/// The form's fields. Those of each workload and offer have its number, as in `workload-2-sessions`.
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "it only describes the form")]
pub struct ForecastForm {
    /// A whole forecast as YAML or JSON, in place of the other fields.
    file: Option<String>,
    /// The button that was pressed: `yaml` or `json` for the inputs as a file, or one that adds or removes fields.
    action: Option<String>,
}

/// What a form that has no mistakes asks.
struct Asked {
    file: Node,
    query: ForecastQuery,
}

/// The URL's parameters are a question, which becomes the first workload.
pub async fn start(State(app): State<Arc<App>>, typed: Parameters) -> Rendered {
    let snapshot = app.latest();
    let form = if typed.0.is_empty() {
        Form::blank()
    } else {
        compute(move || filling::from_question(&typed, &snapshot.catalog)).await?
    };
    show(&app, form, Ok(None)).await
}

pub async fn submit(State(app): State<Arc<App>>, body: Bytes) -> Rendered {
    let (form, action) = Form::read(&body)?;
    let format = match action {
        Action::Add(section) => return show(&app, form.with_another(section), Ok(None)).await,
        Action::Remove(section, number) => return show(&app, form.without(section, number), Ok(None)).await,
        Action::Download(format) => Some(format),
        Action::Forecast => None,
    };
    let snapshot = app.latest();
    let (form, asked) = Lane::Long.run(move || Ok(read(form, &snapshot.catalog))).await?;
    let found = match (asked, format) {
        (Err(mistakes), _) => Err(mistakes),
        (Ok(asked), Some(format)) => return download(&asked, format),
        (Ok(asked), None) => match answer(&app, asked).await {
            Ok(found) => Ok(Some(found)),
            Err(Failure::BadInput(problems)) => {
                Err(problems.iter().map(|problem| mistakes::blame(&form, problem)).collect())
            }
            Err(other) => return Err(other.into()),
        },
    };
    show(&app, form, found).await
}

/// A file that was pasted, if it is sound, takes the place of the fields.
fn read(mut form: Form, catalog: &Catalog) -> (Form, Result<Asked, Vec<Mistake>>) {
    if !form.pasted.is_empty() {
        match read_query(form.pasted.as_bytes(), None, catalog).and_then(|_| file::parse(&form.pasted)) {
            Ok(tree) => form = filling::from_file(tree),
            Err(problem) => return (form, Err(vec![Mistake::in_pasted(&problem)])),
        }
    }
    let asked = mistakes::read(&form, catalog).map(|(written, query)| {
        // With its first month, the file means the same on a later day.
        let mut file = Node::nested("start", Node::text(query.horizon.start.to_string()));
        file.merge(written);
        Asked { file, query }
    });
    (form, asked)
}

fn download(asked: &Asked, format: FileFormat) -> Rendered {
    let (text, media_type, extension) = match format {
        FileFormat::Yaml => (file::yaml(&asked.file), "application/yaml", "yaml"),
        FileFormat::Json => (format!("{:#}\n", file::json(&asked.file)), "application/json", "json"),
    };
    let name = format!("forecast-inputs.{extension}");
    Ok(Download { bytes: text.into(), media_type, name, is_inline: false }.into_response())
}

async fn answer(app: &Arc<App>, asked: Asked) -> Result<Value> {
    ask_forecast(
        app,
        move |_| Ok(asked.query),
        Vec::new(),
        |snapshot, query, traces| {
            result::view(&forecast(snapshot.knowledge(), &query, &traces)?, Draft::default())
        },
    )
    .await
}

async fn show(app: &App, form: Form, found: Result<Option<Value>, Vec<Mistake>>) -> Rendered {
    let (snapshot, stored) = (app.latest(), stored_usage(app).await);
    let render = move || {
        let (page, found, mistakes) = Page::of_form("forecast", found);
        let (catalog, is_answered) = (&snapshot.catalog, found.is_some());
        let form = View { form: &form, mistakes: &mistakes, catalog, stored: &stored, is_answered }.whole();
        Ok(page.with(json!({"form": form, "found": found})))
    };
    compute(render).await?
}
