//! Names and phrases that many sentences share.

use sanderling_catalog::{Deployment, Dimension, Key, Parts, list, units::Usd};

use super::{
    bills::{all_unpriced, cost_range},
    check, in_brackets,
    speed::{if_it_finishes, unmeasured_remark},
};
use crate::{
    bill::Unpriced,
    check::{CheckStatus, Detail, Doubt, Finding},
    evaluate::Evaluation,
    expand::Configuration,
    inputs::Inputs,
    query::{Gpu, Subject},
};

/// The plan with its add-ons: `Pro + HIPAA`.
pub(crate) fn plan_name(configuration: &Configuration<'_>) -> Option<String> {
    let parts = configuration.parts(Dimension::Plan).chain(configuration.parts(Dimension::AddOn));
    let mut names: Vec<&str> = parts.map(|part| part.name.as_str()).collect();
    names.extend(configuration.setting.parts.overlaps(Parts::SPOT).then_some("spot"));
    (!names.is_empty()).then(|| names.join(" + "))
}

/// The name with the plan, and with the runtime, the GPU and the deployment where they are not a given: `Acme (Pro)`.
pub(super) fn label(evaluation: &Evaluation<'_>) -> String {
    let configuration = &evaluation.configuration;
    let asked_gpu = evaluation.cost.demand.workload.gpu.as_ref();
    let is_any = asked_gpu.is_some_and(|gpu| Gpu::new(gpu).is_any());
    let deployment = match configuration.deployment {
        usual if usual == configuration.offering.usual_deployment() => None,
        Deployment::Byoc => Some("in your own cloud".to_owned()),
        other => Some(other.to_string()),
    };
    let gpu = configuration.part(Dimension::Gpu).filter(|_| is_any).map(|gpu| format!("{} GPU", gpu.name));
    let default_runtime = configuration.offering.parts_of(Dimension::Runtime).next().map(|first| first.bit);
    let runtime = (configuration.part(Dimension::Runtime))
        .filter(|runtime| Some(runtime.bit) != default_runtime && asked_gpu.is_none())
        .map(|runtime| runtime.name.clone());
    let remarks = [plan_name(configuration), runtime, gpu, deployment];
    format!("{}{}", evaluation.offering().name, in_brackets(remarks.into_iter().flatten()))
}

/// `for $120.00 a month`, with what that leaves out. A figure without the GPU would mislead, so there is then none.
pub(super) fn monthly(evaluation: &Evaluation<'_>) -> String {
    let cost = &evaluation.cost;
    let is_quoted = cost.unpriced.iter().any(|what| matches!(what, Unpriced::Quote));
    let is_zero = cost.high.unwrap_or(cost.low) == Usd::ZERO;
    let remark = match (is_zero, cost.high) {
        _ if evaluation.leaves_out_gpu() => return "with no known price for the GPU".to_owned(),
        (true, None) if is_quoted => return "priced by quote".to_owned(),
        (true, None) => return "with no known price".to_owned(),
        (_, None) if is_quoted => " plus a contract whose price is not published".to_owned(),
        (_, None) => {
            let all = all_unpriced(evaluation);
            let names = all.iter().filter_map(|text| text.split(':').next()).map(uncapitalised);
            format!(", not counting {}", list(&Vec::from_iter(names), "or"))
        }
        (true, _) if cost.usage > Some(Usd::ZERO) && cost.exceeds_allowance == Some(false) => {
            " within the plan's free use".to_owned()
        }
        _ if cost.charges.iter().any(|charge| charge.claim.is_some_and(|claim| claim.layer > 0)) => {
            " at your own prices".to_owned()
        }
        _ => String::new(),
    };
    let (hosts, labour) = match cost.fleet {
        None => ("", ""),
        Some(_) if cost.high.is_none() || cost.demand.workload.host.labour.is_some() => {
            (" on assumed hosts", "")
        }
        Some(_) => (" on assumed hosts", ", before labour"),
    };
    format!("for {} a month{}{hosts}{remark}{labour}", cost_range(evaluation), unmeasured_remark(evaluation))
}

/// Leaves `CPU` as it is.
fn uncapitalised(name: &str) -> String {
    let mut chars = name.chars();
    match (chars.next(), chars.clone().next()) {
        (Some(first), Some(second)) if second.is_lowercase() => first.to_lowercase().chain(chars).collect(),
        _ => name.to_owned(),
    }
}

/// What was asked in each required check that is unproven, as prose.
pub(super) fn unproven(inputs: Inputs<'_>, evaluation: &Evaluation<'_>) -> String {
    asked_in(inputs, evaluation, evaluation.findings(CheckStatus::Unproven))
}

/// `if it confirms …`. No vendor can confirm a budget that only the user's own hosts, or the job's speed, leave open.
pub(super) fn proviso(inputs: Inputs<'_>, evaluation: &Evaluation<'_>) -> String {
    let cost = &evaluation.cost;
    let is_estimate = (cost.fleet.is_some() || cost.unsized_hosts().is_some()) && cost.high.is_some();
    let failing = evaluation.findings(CheckStatus::Unproven).find_map(|finding| match finding.detail {
        Detail::FailedJob(runs) => Some(if_it_finishes(runs)),
        _ => None,
    });
    let (own, vendors): (Vec<_>, Vec<_>) = (evaluation.findings(CheckStatus::Unproven))
        .filter(|finding| finding.id.subject != Subject::Job)
        .partition(|finding| is_estimate && finding.id.subject == Subject::Budget);
    let has_range_of_speeds = evaluation.speed.is_some_and(|speed| speed.factors.low < speed.factors.high);
    let (by_speed, vendors): (Vec<_>, Vec<_>) = vendors.into_iter().partition(|finding: &&Finding<'_>| {
        let is_open_budget =
            finding.id.subject == Subject::Budget && has_range_of_speeds && cost.high.is_some();
        is_open_budget || matches!(finding.doubt, Some(Doubt::Speed))
    });
    let provisos = [("it confirms", vendors), ("your real hosts allow", own), ("its speed allows", by_speed)];
    let each = (provisos.into_iter().filter(|(_, open)| !open.is_empty()))
        .map(|(lead, open)| format!("if {lead} {}", asked_in(inputs, evaluation, open.into_iter())));
    Vec::from_iter(failing.into_iter().chain(each)).join(", and ")
}

fn asked_in<'f>(
    inputs: Inputs<'_>,
    evaluation: &Evaluation<'_>,
    open: impl Iterator<Item = &'f Finding<'f>>,
) -> String {
    const MOST_NAMED: usize = 4;
    let mut all = Vec::from_iter(open.map(|finding| check(inputs, evaluation, finding).asked));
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

/// `3 for start time and 1 for cost`.
pub(super) fn weights<'w>(each: impl Iterator<Item = (&'w str, f64)>) -> String {
    let named =
        each.map(|(name, weight)| format!("{weight} for {}", name.parse().map_or("cost", subject_name)));
    list(&Vec::from_iter(named), "and")
}

/// With a capital and one full stop.
pub(super) fn sentence(clause: &str) -> String {
    let mut chars = clause.trim_end_matches('.').chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}
