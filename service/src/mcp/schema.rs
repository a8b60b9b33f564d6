//! What a model is told of each tool.
//!
//! The schemas use only `type`, `items` and `description`, which every client passes on. Each is under 5,000 bytes,
//! above which Codex drops its descriptions.

use rmcp::model::ToolAnnotations;
use sanderling_advisor::query::{Parameter, parameter, parameters, presets};
use serde_json::{Map, Value, json};

use super::tools::Tool;

/// The parameters of a query that `recommend` explains. It only names the rest.
const EXPLAINED: [&str; 25] = [
    "sessions",
    "duration",
    "vcpu",
    "cpu-busy",
    "memory",
    "gpu",
    "concurrency",
    "burst",
    "idle",
    "class",
    "isolation",
    "deployment",
    "compliance",
    "region",
    "keeps",
    "start",
    "resume",
    "features",
    "budget",
    "prefer",
    "weights",
    "incumbent",
    "incumbent-plan",
    "include",
    "accept",
];

/// The arguments of a trace whose flags an error may advise.
const OF_A_TRACE: [&str; 9] =
    ["trace", "column", "skip-incomplete", "dates", "decimal", "since", "until", "by", "month"];

const TRACE: &str = "Real sessions: `usage:TARGET` for what `sanderling usage pull` has stored, as in usage:e2b, or \
                     the text of a CSV or JSON file with a start and a duration or end for each. Never a path";

pub fn describe(tool: Tool) -> rmcp::model::Tool {
    let mut schema = Map::new();
    schema.insert("type".to_owned(), "object".into());
    schema.insert("properties".to_owned(), arguments(tool));
    match tool {
        Tool::Explain => drop(schema.insert("required".to_owned(), json!(["offering"]))),
        Tool::Audit => drop(schema.insert("required".to_owned(), json!(["trace"]))),
        _ => {}
    }
    let reads_only = ToolAnnotations::new().read_only(true).idempotent(true).open_world(false);
    rmcp::model::Tool::new(tool.name(), purpose(tool), schema).with_annotations(reads_only)
}

fn purpose(tool: Tool) -> String {
    match tool {
        Tool::Recommend => {
            let presets = Vec::from_iter(presets().into_iter().map(|preset| preset.name)).join(", ");
            return format!(
                "Which sandbox provider fits a workload, and what it costs a month: the advice, the top offerings \
                 and what to confirm before signing. With `incumbent`, and `incumbent_plan` if known, whether to stay or move. Give only what the \
                 user said; the reply lists what was assumed. Write amounts with their units: 10m, 4GiB, 15%. \
                 `preset` starts from one of: {presets}. `query` takes the text of a query's YAML file, and \
                 `trace` real sessions as in `audit`. Any requirement can be only preferred, as in \
                 prefer: [\"region=eu\"]."
            );
        }
        Tool::Explain => {
            "Why one offering ranks where it does, or is ruled out: each check with its evidence, the itemised \
             bill, concerns and sources. Give the `query` that `recommend` had."
        }
        Tool::Estimate => {
            "The monthly bill at the named offerings, or at all that are on sale, cheapest first, whether or not \
             they meet the requirements. One or two bills are itemised. With `sweep`, where the cheapest changes \
             as one input grows. It gives no advice: use `recommend` to choose."
        }
        Tool::Compare => {
            "A few offerings side by side for one workload: verdict, bill, measured start time, isolation, main \
             features, concerns and what each falls short on."
        }
        Tool::Forecast => {
            "The cost of the months ahead for up to 8 growing workloads, and whether to stay, move, split or sign a \
             vendor's offer. Give `workloads`, or `forecast` alone."
        }
        Tool::Audit => {
            "Why a month's bill is what it is, from real sessions, and what would lower it: abandoned, idle or \
             oversized sandboxes, a better plan or a move. It can set an invoice beside the bill."
        }
        Tool::Status => {
            "Which offerings are up, degraded or down now, by this user's own probes. It starts no probe, and an \
             offering that is not probed is unknown."
        }
    }
    .to_owned()
}

fn arguments(tool: Tool) -> Value {
    let typed = |kind: &str, help: &str| json!({"type": kind, "description": help});
    let text = |help: &str| typed("string", help);
    let list = |help: &str| json!({"type": "array", "items": {"type": "string"}, "description": help});
    let query = typed(
        "object",
        "The workload and requirements, as any arguments of `recommend`: \
         {\"sessions\": \"50000\", \"duration\": \"10m\", \"compliance\": [\"soc2\"]}",
    );
    let mut all = match tool {
        Tool::Recommend => of_a_query(),
        Tool::Explain => json!({"offering": text("Its id or name, such as e2b"), "query": query}),
        Tool::Estimate => json!({
            "offering": list("Ids or names; by default, all"),
            "query": query,
            "sweep": text("The input to vary: cpu_busy, sessions, duration or idle"),
            "from": text("Where the sweep starts, such as 5% or 1000"),
            "to": text("Where it ends"),
        }),
        Tool::Compare => {
            json!({"offering": list("Ids or names, such as e2b and modal; by default, all"), "query": query})
        }
        Tool::Forecast => json!({
            "workloads": typed(
                "object",
                "By name: {\"agent\": {\"workload\": {\"sessions\": 80000, \"duration\": \"15m\", \"vcpu\": 4, \
                 \"memory\": \"8GiB\", \"concurrency\": 90}, \"require\": {\"compliance\": [\"soc2\"]}, \
                 \"growth\": \"15%\", \"incumbent\": \"e2b\", \"moving_cost\": 20000, \
                 \"changes\": [{\"from\": \"2027-04\", \"require\": {\"region\": \"eu\"}}]}}. `workload` and \
                 `require` take `recommend`'s declared arguments, as nested here. Growth is a month, or as in \"100% a year\". \
                 `trace` is usage:TARGET or a name in `traces`",
            ),
            "offers": typed(
                "object",
                "Vendors' offers by name: {\"annual\": {\"offering\": \"e2b\", \"discount\": \"20%\", \
                 \"commit\": 60000, \"term\": \"12mo\"}}. Also `prepaid`, `credit` and `from`",
            ),
            "start": text("The first month, as 2027-01; by default, the next"),
            "months": typed("integer", "How many, at most 60; by default, 12"),
            "forecast": text("The text of a forecast's YAML file. Never a path"),
            "traces": typed("object", "The text of each file that a workload names as its `trace`, by that name"),
            "as_of": text("The day whose prices and facts to use; by default, today"),
        }),
        Tool::Audit => json!({
            "trace": text(TRACE),
            "offering": text("Where the sessions ran. Stored usage and vendors' exports name their own"),
            "plan": text("The plan there; by default, the cheapest that fits"),
            "month": text("As 2026-11; by default, the last whole one"),
            "by": text("Split the bill by a column, or by day, size, gpu, region, template or sandbox_id"),
            "invoice": text("The amount that was charged, or the text of a FOCUS file"),
            "column": list("Which column holds what, as in start=began_at"),
            "skip_incomplete": typed("boolean", "Leave out the rows that have no end"),
            "dates": text("day-first or month-first"),
            "decimal": text("point or comma"),
            "query": typed("object", "Requirements for a move, and sizes that the trace lacks, as arguments of `recommend`"),
        }),
        Tool::Status => json!({"offering": list("Ids or names; by default, all that are probed")}),
    };
    all["verbose"] = typed("boolean", "Leave nothing out. The reply may be long");
    all
}

fn of_a_query() -> Value {
    let schema = |parameter: &Parameter| {
        let mut schema = match parameter {
            Parameter { is_switch: true, .. } => json!({"type": "boolean"}),
            Parameter { is_list: true, .. } => json!({"type": "array", "items": {"type": "string"}}),
            _ => json!({"type": "string"}),
        };
        if EXPLAINED.contains(&&*parameter.name) {
            schema["description"] = in_terms_of_arguments(parameter.help).into();
        }
        (parameter.name.replace('-', "_"), schema)
    };
    let mut all = Map::from_iter(parameters().iter().filter(|parameter| !parameter.is_variant).map(schema));
    all.extend(["query", "trace"].map(|name| (name.to_owned(), json!({"type": "string"}))));
    all.into()
}

/// Rewrites `--cpu-busy` as `cpu_busy`, in text that was written for the command line.
pub fn in_terms_of_arguments(text: &str) -> String {
    let mut pieces = text.split("--");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let end = piece.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(piece.len());
        let (name, rest) = piece.split_at(end);
        if parameter(name).is_some() || OF_A_TRACE.contains(&name) {
            text + &name.replace('-', "_") + rest
        } else {
            text + "--" + piece
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_explained_name_is_an_argument() {
        let all = of_a_query();
        for name in EXPLAINED {
            assert!(all[name.replace('-', "_")]["description"].is_string(), "{name}");
        }
    }

    #[test]
    fn only_the_flags_that_are_arguments_are_rewritten() {
        let advice = "pass --skip-incomplete or --cpu-busy 5%, not --out a--b";
        assert_eq!(in_terms_of_arguments(advice), "pass skip_incomplete or cpu_busy 5%, not --out a--b");
    }
}
