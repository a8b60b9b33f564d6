//! The Audit form: what was sent, what is wrong with it, and its fields.

use std::sync::Arc;

use sanderling_advisor::query::parameter;
use sanderling_catalog::{Catalog, document::Problem};
use sanderling_reports::shared::sentence;
use sanderling_usage::{DateOrder, DecimalMark};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    files::ChosenFile,
    wording::{in_page_terms, label},
};
use crate::{
    app::App,
    auditing::{AuditRequest, Files},
    failure::Result,
    http::{request::Parameters, upload::Upload},
    pulling::trace_of,
};

/// Each field's name, what leaving it empty means, and its help.
type Described = (&'static str, &'static str, &'static str);

const BASICS: [Described; 4] = [
    ("offering", "", "A vendor’s own export names it"),
    ("plan", "The cheapest that fits", "Such as pro"),
    ("month", "The last whole one", "Such as 2026-11"),
    ("by", "", "A column of the file, or size, gpu, region or template"),
];
const FOLDED: [Described; 8] = [
    ("column", "", "One on each line, such as start=began_at"),
    ("gpu", "", "Where the file counts GPUs without naming them, such as H100"),
    ("vcpu", "As in the file", "Where the file has no sizes, or to try another"),
    ("memory", "As in the file", "Such as 4 GiB"),
    ("cpu-busy", "As in the file", "Such as 20%"),
    ("dates", "", "How the file writes 01/02/2026"),
    ("decimal", "", "How the file writes 1,234 and 1.234"),
    ("skip-incomplete", "", "Rows with no end are counted, and not billed"),
];
const STORED: Described = ("stored", "", "Sessions that were pulled from a vendor");
const DAYS: [Described; 2] =
    [("since", "The first", "Such as 2026-10-01"), ("until", "The last", "Such as 2026-11-30")];
const AMOUNT: Described = ("amount", "", "What you were charged for the month, in US dollars");

pub struct Form {
    typed: Parameters,
    trace: Option<ChosenFile>,
    invoice: Option<ChosenFile>,
    /// Keeps the body counted for as long as its files are held.
    _upload: Upload,
}

#[derive(Serialize)]
pub struct Mistake {
    /// Of the field at fault.
    name: &'static str,
    label: String,
    message: String,
}

impl Mistake {
    fn new(name: &'static str, message: &str) -> Self {
        Self { name, label: label(name), message: sentence(&in_page_terms(message).replace('`', "\"")) }
    }
}

fn fields() -> impl Iterator<Item = Described> {
    BASICS.into_iter().chain(FOLDED).chain(DAYS).chain([STORED, AMOUNT])
}

impl Form {
    pub fn unsent(typed: Parameters) -> Self {
        Self { typed, trace: None, invoice: None, _upload: Upload::default() }
    }

    pub fn read(mut upload: Upload) -> Result<Self> {
        let (trace, invoice) =
            (ChosenFile::take(&mut upload, "trace")?, ChosenFile::take(&mut upload, "invoice")?);
        let mut form = Self { typed: upload.take_fields()?, trace, invoice, _upload: upload };
        let (is_stored, has_amount) = (!form.value("stored").is_empty(), !form.value("amount").is_empty());
        form.trace.take_if(|file| file.is_kept && is_stored);
        form.invoice.take_if(|file| file.is_kept && has_amount);
        Ok(form)
    }

    fn value(&self, name: &str) -> &str {
        self.typed.0.iter().rfind(|(given, _)| given == name).map_or("", |(_, value)| value.trim())
    }

    pub async fn request(&self, app: &Arc<App>) -> Result<AuditRequest> {
        if self.trace.is_none() && self.value("stored").is_empty() {
            return Err(Problem::new("choose a file of sessions").under("trace").into());
        }
        let mut parameters = Parameters::default();
        for (name, value) in self.typed.0.iter().filter(|(_, value)| !value.trim().is_empty()) {
            match name.as_str() {
                "stored" => parameters.0.push(("trace".to_owned(), trace_of(value))),
                "amount" => parameters.0.push(("invoice".to_owned(), value.clone())),
                "column" => {
                    parameters.0.extend(value.lines().map(|line| (name.clone(), line.trim().to_owned())))
                }
                _ => parameters.0.push((name.clone(), value.clone())),
            }
        }
        let content = |file: &Option<ChosenFile>| file.as_ref().map(|file| file.content.clone());
        AuditRequest::of_files(
            app,
            parameters,
            Files { trace: content(&self.trace), invoice: content(&self.invoice), ..Files::default() },
        )
        .await
    }

    /// What names no field of the form is the fault of the sessions.
    pub fn blame(&self, problem: &Problem) -> Mistake {
        // The trace's reader opens with the flag that is at fault.
        let after_flag = |name| Some((name, problem.message.strip_prefix(&format!("--{name} "))?));
        if let Some((name, message)) = ["by", "column"].into_iter().find_map(after_flag) {
            let (typed, why) = message.split_once(": ").unwrap_or(("", message));
            return Mistake::new(
                name,
                &if name == "by" { why.to_owned() } else { format!("`{typed}`: {why}") },
            );
        }
        let (part, within) = problem.field.split_once('.').unwrap_or((&problem.field, ""));
        let is_named = |name: &&str| {
            *name == problem.field || parameter(name).is_some_and(|known| known.path == problem.field)
        };
        let sessions =
            if self.trace.is_none() && !self.value("stored").is_empty() { "stored" } else { "trace" };
        let (name, field) = match (part, fields().map(|field| field.0).find(is_named)) {
            ("invoice", _) => (if self.invoice.is_some() { "invoice" } else { "amount" }, within),
            ("trace", _) => (sessions, within),
            (_, Some(name)) if problem.line.is_none() => (name, ""),
            _ => (sessions, &*problem.field),
        };
        Mistake::new(name, &Problem { field: field.to_owned(), file: None, ..problem.clone() }.to_string())
    }

    /// `stored` is each source of stored usage, with its description.
    pub fn view(&self, catalog: &Catalog, stored: &[(String, String)], mistakes: &[Mistake]) -> Value {
        let mistake =
            |name: &str| mistakes.iter().find(|mistake| mistake.name == name).map(|mistake| &mistake.message);
        let field = |(name, placeholder, help): Described| {
            let value = self.value(name);
            let mut choices = match name {
                "offering" => {
                    catalog.offerings.iter().map(|one| (one.id.clone(), one.name.clone())).collect()
                }
                "stored" => stored.to_vec(),
                "dates" => worded(DateOrder::ALL),
                "decimal" => worded(DecimalMark::ALL),
                _ => Vec::new(),
            };
            choices.sort_by_key(|(_, label)| label.to_lowercase());
            let choices =
                choices.iter().map(|(id, label)| json!({"value": id, "label": label, "chosen": id == value}));
            let kind = match name {
                "skip-incomplete" => "switch",
                "column" => "lines",
                _ => "text",
            };
            json!({
                "name": name, "label": label(name), "help": help, "placeholder": placeholder, "kind": kind, "value": value,
                "lines": Vec::from_iter(value.lines()), "choices": Vec::from_iter(choices), "mistake": mistake(name),
            })
        };
        let file = |name: &str, chosen: &Option<ChosenFile>, help: &str| {
            let chosen = chosen.as_ref().map(ChosenFile::view);
            json!({"name": name, "label": label(name), "help": help, "chosen": chosen, "mistake": mistake(name)})
        };
        let folded = || FOLDED.into_iter().chain(DAYS.into_iter().filter(|_| !stored.is_empty()));
        // A mistake in the file is usually put right in there.
        let is_unfolded = folded().any(|(name, ..)| {
            let is_advised =
                |mistake: &Mistake| mistake.name == name || mistake.message.contains(&label(name));
            !self.value(name).is_empty() || mistakes.iter().any(is_advised)
        });
        json!({
            "trace": file("trace", &self.trace, "A vendor’s export, or your own CSV, JSON or Parquet. Up to 4 MiB with the invoice"),
            "invoice": file("invoice", &self.invoice, "A FOCUS file, Modal’s billing report or Daytona’s priced periods"),
            "stored": (!stored.is_empty()).then(|| field(STORED)), "amount": field(AMOUNT),
            "basics": BASICS.map(field), "folded": Vec::from_iter(folded().map(field)), "is_unfolded": is_unfolded, "mistakes": mistakes,
        })
    }
}

fn worded(all: &[impl ToString]) -> Vec<(String, String)> {
    all.iter().map(|one| (one.to_string(), sentence(&one.to_string().replace('-', " ")))).collect()
}
