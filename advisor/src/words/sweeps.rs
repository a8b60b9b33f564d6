//! A sweep's break-evens, and the inputs that it does not vary.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use sanderling_catalog::{
    list,
    units::{Usd, grouped},
};
use serde_json::Value;

use super::{assumptions, concerns::but};
use crate::{answer::SweepInput, demand::Demand, query::ConcernKind};

/// Where the cheapest offering changes. `from` is a phrase such as `500 sessions a month`.
pub(crate) fn break_even(from: &str, cheapest: Option<(Usd, &str)>, hosts_assumed: bool) -> String {
    match cheapest {
        Some((cost, name)) if hosts_assumed => {
            format!(
                "From {from}, {name} is the cheapest (an estimated {} a month on assumed hosts).",
                cost.pretty()
            )
        }
        Some((cost, name)) => format!("From {from}, {name} is the cheapest ({} a month).", cost.pretty()),
        None => format!("From {from}, nothing both fits and has a price."),
    }
}

/// A sentence to put before others, on an offering that is the cheapest somewhere and would not be advised as it is.
pub(crate) fn drawbacks(name: &str, is_unproven: bool, concerns: BTreeSet<ConcernKind>) -> Option<String> {
    let (proof, but) = (if is_unproven { " with a requirement unproven" } else { "" }, but(concerns));
    (is_unproven || !but.is_empty()).then(|| format!("{name} is the cheapest at some points{proof}{but}. "))
}

/// A sentence to append, on the offerings whose curves assume hosts. Empty if there are none.
pub(crate) fn estimated(names: &[&String]) -> String {
    if names.is_empty() {
        return String::new();
    }
    format!(
        " The figures for {} are estimates on assumed cloud hosts, without disks, traffic, spares or any labour that was not given.",
        list(&Vec::from_iter(names.iter().map(|name| name.as_str())), "and")
    )
}

/// Every input of the workload, stated or assumed.
pub(crate) fn inputs(demand: &Demand<'_>) -> Vec<SweepInput> {
    let mut values = IndexMap::new();
    add_stated("", &serde_json::to_value(demand.workload).unwrap_or_default(), &mut values);
    values.extend(assumptions(demand).into_iter().map(|assumed| (assumed.field, (assumed.value, true))));
    // A stated peak is raised where the work does not fit in it.
    let peak = (grouped(demand.peak.sandboxes), demand.workload.concurrency.is_none());
    values.insert("concurrency".to_owned(), peak);
    let input =
        |(field, (value, assumed)): (String, _)| SweepInput { label: label(&field), field, value, assumed };
    values.into_iter().map(input).collect()
}

/// Adds each key under `path` by its dotted name, with its value and `false` for not assumed.
fn add_stated(path: &str, value: &Value, values: &mut IndexMap<String, (String, bool)>) {
    let text = match value {
        Value::Object(keys) => {
            let name = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
            return keys.iter().for_each(|(key, value)| add_stated(&name(key), value, values));
        }
        Value::Array(items) => list(&Vec::from_iter(items.iter().filter_map(Value::as_str)), "and"),
        Value::String(text) => text.clone(),
        Value::Number(count) => grouped(count),
        // A switch that is off is not written.
        Value::Bool(_) => "yes".to_owned(),
        Value::Null => return,
    };
    values.insert(path.to_owned(), (text, false));
}

pub(crate) fn label(field: &str) -> String {
    let name = match field {
        "sessions" => "sessions a month",
        "duration" => "mean session length",
        "longest" => "longest session",
        "vcpu" => "vCPUs",
        "cpu_busy" => "CPU in use",
        "job_share" => "share of a session spent on the job",
        "job_reference" => "offering on which sessions take the stated time",
        "cpu_reserved" => "CPU reserved",
        "gpu" => "GPU",
        "gpu_count" => "GPUs in each sandbox",
        "concurrency" => "sandboxes at the peak",
        "paused" => "time between turns",
        "idle" => "idle time",
        "kept" => "time kept paused or stopped",
        "retained" => "sandboxes kept all month",
        "calls" => "commands",
        "burst.within" => "time to start a burst",
        "host.gpus" => "host GPUs",
        "host.vcpu" => "host vCPUs",
        _ => return field.replace(['_', '.'], " "),
    };
    name.to_owned()
}

/// It ends in a space, or is empty.
pub(crate) fn plan_in_use(query: &crate::query::Query) -> &'static str {
    match query.incumbent_plan {
        Some(_) => {
            "Each offering is on its cheapest plan at each point, so the incumbent is not kept on the plan in use. "
        }
        None => "",
    }
}

/// What is held fixed and what follows the variable, in a sentence or three.
pub(crate) fn conditions(fixed: &[SweepInput], following: &[SweepInput]) -> String {
    let (assumed, stated): (Vec<_>, Vec<_>) = fixed.iter().partition(|input| input.assumed);
    let groups = [
        ("Held fixed as stated", stated),
        ("Held fixed as assumed", assumed),
        ("Changing along the way", following.iter().collect()),
    ];
    let sentences = groups.into_iter().filter(|(_, inputs)| !inputs.is_empty()).map(|(lead, inputs)| {
        let each = Vec::from_iter(inputs.iter().map(|input| format!("{} ({})", input.label, input.value)));
        format!("{lead}: {}.", list(&each, "and"))
    });
    Vec::from_iter(sentences).join(" ")
}
