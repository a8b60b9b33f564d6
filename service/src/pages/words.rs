//! Small pieces that several pages share.

use base64::{Engine, prelude::BASE64_STANDARD};
use sanderling_advisor::Timing;
use sanderling_catalog::{Dimension, Offering, Source, SourceKind};
use sanderling_reports::shared::{safe_link, term, timed_when};
use serde_json::{Value, json};

use crate::http::request::Parameters;

use crate::documents::Download;

pub fn encode(parameters: &Parameters) -> String {
    url::form_urlencoded::Serializer::new(String::new()).extend_pairs(&parameters.0).finish()
}

/// A link that holds the whole file, which a browser saves as `sanderling-NAME`.
pub fn download(Download { bytes, media_type, name, .. }: Download) -> Value {
    let link = format!("data:{};base64,{}", media_type.replace(' ', ""), BASE64_STANDARD.encode(bytes));
    json!({"link": link, "name": format!("sanderling-{name}")})
}

/// A plan, runtime or other part, as people name it.
pub fn part_name(offering: &Offering, id: &str) -> String {
    match offering.part(id) {
        Some(part) if part.dimension == Dimension::Deployment => term(id),
        Some(part) if part.dimension == Dimension::AnyGpu => "With a GPU".to_owned(),
        Some(part) if part.dimension == Dimension::AddOn => format!("{} add-on", part.name),
        Some(part) => part.name.clone(),
        None => id.to_owned(),
    }
}

/// When one of this offering's timings was taken, or its source was read.
pub fn timed(offering: &Offering, timing: &Timing) -> String {
    let mut sources = offering.sources.values().map(|source| &**source);
    timed_when(timing, sources.find(|source| timing.source == Some(offering.cite(source))))
}

/// Who says so, for the `cited` template.
pub fn cite<'a>(ids: impl IntoIterator<Item = &'a String>, sources: &[Source]) -> Vec<Value> {
    let mut cited: Vec<Value> = Vec::new();
    for source in ids.into_iter().filter_map(|id| sources.iter().find(|source| source.id == *id)).map(source)
    {
        if !cited.contains(&source) {
            cited.push(source);
        }
    }
    cited
}

pub fn source(source: &Source) -> Value {
    let about = [
        Some(match source.kind {
            SourceKind::User => "your own".to_owned(),
            kind => kind.name().replace('-', " "),
        }),
        (!source.first_hand).then(|| "second-hand".to_owned()),
        (!source.is_traceable()).then(|| "untraceable".to_owned()),
        Some(source.when()),
        source.credit_line().map(|credit| format!("credit: {credit}")),
    ];
    let path = source.in_repository().and_then(|(_, path)| path);
    json!({
        "who": source.who(),
        "about": about.into_iter().flatten().collect::<Vec<_>>().join(", "),
        "link": source.link().as_deref().and_then(safe_link),
        "title": source.title.as_deref().or(path).or(source.url.as_deref()).filter(|title| *title != source.who()),
        "note": source.note,
    })
}
