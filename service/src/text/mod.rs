//! Answers, bills and the catalog as text for a terminal.

mod answer;
mod audit;
mod bills;
mod catalog;
mod evidence;
mod forecast;
mod job;

pub use answer::answer;
pub use audit::audit;
pub use bills::{estimates, remarks, sweep};
pub use catalog::{difference, hosts, listings, profile, review};
pub use evidence::{points, why_not};
pub use forecast::forecast;
use sanderling_advisor::{Assumption, TraceNotes};
use sanderling_catalog::{Revision, Source};

use crate::output::{paragraph, table_if_any};

/// A heading over its body, or nothing if the body is empty.
pub fn section(heading: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("\n{heading}\n{body}") }
}

pub fn bullets(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    table_if_any(&["", ""], items.into_iter().map(|item| ["-".to_owned(), item.into()]))
}

pub fn revision(revision: &Revision) -> String {
    let overlays = revision.overlays.iter().map(|name| format!(" + {name}")).collect::<String>();
    format!("catalog {}{overlays} ({})", revision.version, revision.short_digest())
}

fn assumed(assumptions: &[Assumption]) -> String {
    let each: Vec<String> = assumptions.iter().map(ToString::to_string).collect();
    if each.is_empty() { String::new() } else { paragraph(&format!("Assumed: {}.", each.join(", "))) }
}

fn about_trace(notes: Option<&TraceNotes>) -> String {
    let sentences = notes.map(TraceNotes::sentences).unwrap_or_default();
    if sentences.is_empty() { String::new() } else { paragraph(&sentences.join(" ")) }
}

/// Who says so: `E2B, vendor docs, 2026-08-06`.
pub fn attribution(source: &Source) -> String {
    let words = [
        Some(source.who().to_owned()),
        Some(source.kind.name().replace('-', " ")),
        (!source.first_hand).then(|| "second-hand".to_owned()),
        (!source.is_traceable()).then(|| "untraceable".to_owned()),
        source.last_seen().map(|_| source.when()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// One line each, so that a terminal can follow the links.
fn source_list(sources: &[Source]) -> String {
    let line = |source: &Source| {
        let place = source.link().or_else(|| source.title.clone()).unwrap_or_default();
        let credit = source.credit_line().map(|credit| format!("Credit: {credit}. ")).unwrap_or_default();
        format!("  {}: {}. {credit}{place}\n", source.id, attribution(source))
    };
    sources.iter().map(line).collect()
}
