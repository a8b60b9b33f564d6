//! Names and phrases that many sentences share.

use sanderling_catalog::{Dimension, Key, Parts, list, units::Usd};

use super::{bills::cost_range, check, in_brackets};
use crate::{
    check::CheckStatus, evaluate::Evaluation, expand::Configuration, inputs::Inputs, query::Subject,
};

/// The plan with its add-ons: `Pro + HIPAA`.
pub(super) fn plan_name(configuration: &Configuration<'_>) -> Option<String> {
    let parts = configuration.parts(Dimension::Plan).chain(configuration.parts(Dimension::AddOn));
    let mut names: Vec<&str> = parts.map(|part| part.name.as_str()).collect();
    names.extend(configuration.setting.parts.overlaps(Parts::SPOT).then_some("spot"));
    (!names.is_empty()).then(|| names.join(" + "))
}

/// The name with the plan: `Acme (Pro)`.
pub(super) fn label(evaluation: &Evaluation<'_>) -> String {
    format!("{}{}", evaluation.offering().name, in_brackets(plan_name(&evaluation.configuration)))
}

/// `for $120.00 a month`. A figure that leaves out the GPU would mislead, so there is then none.
pub(super) fn monthly(evaluation: &Evaluation<'_>) -> String {
    match (evaluation.cost.low, evaluation.cost.high) {
        _ if evaluation.leaves_out_gpu() => "with no known price for the GPU".to_owned(),
        (low, None) if low == Usd::ZERO => "with no known price".to_owned(),
        _ => format!("for {} a month", cost_range(evaluation)),
    }
}

/// What was asked in each required check that ended this way, as prose.
pub(super) fn asked(inputs: Inputs<'_>, evaluation: &Evaluation<'_>, status: CheckStatus) -> String {
    const MOST_NAMED: usize = 4;
    let mut all =
        Vec::from_iter(evaluation.findings(status).map(|finding| check(inputs, evaluation, finding).asked));
    if all.len() > MOST_NAMED {
        let rest = all.split_off(MOST_NAMED - 1);
        all.push(format!("{} more", rest.len()));
    }
    list(&all, "and")
}

/// A yes-or-no fact as something to ask for. Most labels are that already, and a few are clauses.
pub(super) fn fact_name(key: Key) -> &'static str {
    match key {
        Key::KeepsMemory => "a pause that keeps memory",
        Key::KeepsDisk => "a pause that keeps the disk",
        Key::Managed => "a managed service",
        Key::Byoc => "running in your own cloud (BYOC)",
        Key::SelfHosted => "self-hosting",
        Key::AirGapped => "running air-gapped",
        Key::SelfServe => "sign-up without talking to sales",
        Key::Hipaa => "a HIPAA BAA",
        Key::Gdpr => "a GDPR DPA",
        Key::Sla => "an uptime SLA",
        Key::SnapshotsInRegion => "snapshots held in the region",
        Key::VolumesInRegion => "volumes held in the region",
        Key::ImagesInRegion => "images held in the region",
        Key::LogsInRegion => "logs held in the region",
        Key::ControlPlaneInRegion => "a control plane in the region",
        Key::Fork => "forking",
        Key::Desktop => "a desktop for computer use",
        Key::Pty => "an interactive terminal",
        Key::Interpreter => "a stateful interpreter",
        Key::Mcp => "an MCP server or gateway",
        Key::OpenSource => "an open-source runtime",
        Key::SizeDelivered => "delivery of the size asked for",
        Key::Internet => "access to the open internet",
        Key::OpenByDefault => "egress that is open by default",
        Key::EgressDns => "egress rules that cover DNS",
        Key::FixedIp => "a fixed egress address",
        other => other.label(),
    }
}

pub(super) fn subject_name(subject: Subject) -> &'static str {
    match subject {
        Subject::Api => "the API",
        Subject::Arch => "the CPU architecture",
        Subject::Class => "the kind of product",
        Subject::Concurrency => "peak",
        Subject::CpuBusy => "CPU use",
        Subject::CreationRate => "the pace of creation",
        Subject::Exec => "command time",
        Subject::Gpu => "the GPU",
        Subject::Keeps => "what a pause keeps",
        Subject::NonCommercial => "commercial use",
        Subject::Os => "the operating system",
        Subject::Restore => "time to start from a snapshot",
        Subject::Resume => "resume time",
        Subject::Retention => "how long state is kept",
        Subject::Sdk => "SDKs",
        Subject::SelfServe => "self-service",
        Subject::Start => "start time",
        Subject::SuccessRate => "the success rate",
        Subject::Unarchive => "time to restore from an archive",
        Subject::Vcpu => "vCPUs",
        other => other.name(),
    }
}

/// With a capital and one full stop.
pub(super) fn sentence(clause: &str) -> String {
    let mut chars = clause.trim_end_matches('.').chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}
