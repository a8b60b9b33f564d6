//! The tools. Each reads its arguments, asks what its route would, and lays out a reply.

mod audit;
mod compare;
mod estimate;
mod explain;
mod forecast;
mod recommend;

use std::cmp::Reverse;

use sanderling_advisor::{Answer, Assumption, Bill, Concern, TraceNotes};
use sanderling_catalog::list;
use sanderling_reports::shared::{idle_and_free, needs};
use serde_json::{Map, Value, json};

use super::{
    arguments::{Arguments, take_verbose},
    reply::{Reply, Trim, without_blanks},
};
use crate::{backend::Backend, failure::Result, snapshot::Snapshot, status};

sanderling_catalog::word_enum! {
    Tool, "a tool" {
        Recommend = "recommend",
        Explain = "explain",
        Estimate = "estimate",
        Compare = "compare",
        Forecast = "forecast",
        Audit = "audit",
        Status = "status",
    }
}

impl Tool {
    /// The reply, as JSON.
    pub async fn call(self, backend: &Backend, mut given: Map<String, Value>) -> Result<String> {
        let verbose = take_verbose(&mut given)?;
        let reply = match self {
            Self::Recommend => recommend::call(backend, Arguments::read(given)?).await?,
            Self::Explain => explain::call(backend, Arguments::read(given)?).await?,
            Self::Estimate => estimate::call(backend, Arguments::read(given)?, verbose).await?,
            Self::Compare => compare::call(backend, Arguments::read(given)?).await?,
            Self::Forecast => forecast::call(backend, given).await?,
            Self::Audit => audit::call(backend, given, verbose).await?,
            Self::Status => statuses(backend, Arguments::read(given)?).await?,
        };
        Ok(if verbose { reply.whole() } else { reply.brief() })
    }
}

async fn statuses(backend: &Backend, mut arguments: Arguments) -> Result<Reply> {
    const TRIMS: &[Trim] = &[Trim::new("/offerings", 30, 1)];
    let names = arguments.take_offerings()?;
    arguments.refuse_the_rest(&["offering", "verbose"])?;
    let mut statuses = status::of_named(backend, &names).await?;
    statuses.offerings.sort_by_key(|one| Reverse(one.state));
    let reply = Reply::new(json!(statuses), TRIMS);
    Ok(match statuses.offerings[..] {
        [] => reply.with(
            "note",
            "No offering is probed, so nothing is known. `sanderling probe run` takes samples.",
        ),
        _ => reply,
    })
}

/// What the reply rests on, beyond the built-in catalog. A command gives the warning on standard error, which a
/// model does not see.
fn with_basis(mut reply: Reply, snapshot: &Snapshot) -> Reply {
    let overlays = &snapshot.catalog.revision.overlays;
    if !overlays.is_empty() {
        reply = reply.with(
            "own_terms",
            format!("The user's own prices and facts apply, from {}.", list(overlays, "and")),
        );
    }
    match snapshot.samples_revision() {
        Some(_) => reply,
        None => {
            reply.with("warning", "The store cannot be read, so this is without the user's own measurements.")
        }
    }
}

/// The workload and the requirements as they were understood, and what was assumed.
fn question(answer: &Answer) -> String {
    let sentences =
        [format!("{}.", answer.load.summary)].into_iter().chain(needs(answer)).chain(idle_and_free(answer));
    Vec::from_iter(sentences.chain(how_it_was_read(answer.trace.as_ref()))).join(" ")
}

fn how_it_was_read(trace: Option<&TraceNotes>) -> Vec<String> {
    trace.map(TraceNotes::sentences).unwrap_or_default()
}

fn assumed(assumptions: &[Assumption]) -> String {
    Vec::from_iter(assumptions.iter().map(ToString::to_string)).join(", ")
}

fn totals(bill: &Bill) -> Value {
    let mut totals = json!({"total": bill.total, "low": bill.low, "high": bill.high});
    for (key, is_so) in [("hosts_assumed", bill.hosts_assumed), ("without_gpu", bill.without_gpu)] {
        if is_so {
            totals[key] = true.into();
        }
    }
    totals
}

fn itemised(bill: &Bill) -> Value {
    let line = |line: &sanderling_advisor::Line| {
        let quantity = line.quantity.round_sf(7).unwrap_or(line.quantity).normalize();
        let charge = format!("{quantity} × {}, {}", line.unit, line.shown_rate());
        without_blanks(
            json!({"label": line.label, "charge": charge, "amount": line.amount, "sources": line.sources}),
            &[],
        )
    };
    let mut itemised = totals(bill);
    itemised["sizes"] = json!(bill.sizes);
    itemised["lines"] = bill.shown_lines().iter().map(line).collect();
    itemised["unpriced"] = json!(bill.unpriced);
    itemised["notes"] = bill.idle_remark().iter().chain(&bill.notes).cloned().collect();
    without_blanks(itemised, &[])
}

fn concerns(concerns: &[Concern]) -> Value {
    concerns.iter().map(|concern| json!({"kind": concern.kind, "text": concern.text})).collect()
}
