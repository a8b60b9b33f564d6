//! The work that was priced, and the defaults that went into it.

use rust_decimal::dec;
use sanderling_catalog::units::{Number, grouped};

use crate::{
    answer::{Assumption, Load},
    demand::{ASSUMED_BURST_WINDOW, ASSUMED_KEPT_DISK, Assumed, Demand},
};

pub(crate) fn load(demand: &Demand<'_>) -> Load {
    Load {
        month: demand.month.clone(),
        sessions: demand.sessions(),
        hours: hours(demand),
        peak_concurrency: demand.peak.sandboxes,
        peak_starts: demand
            .starts
            .as_ref()
            .map(|starts| (starts.most_within(1_000), starts.most_within(60_000))),
        longest: demand.longest,
        summary: summary(demand),
    }
}

fn hours(demand: &Demand<'_>) -> Number {
    Number((demand.work().0 / dec!(3600)).round_dp(2).normalize())
}

/// The work in one line.
pub(super) fn summary(demand: &Demand<'_>) -> String {
    let (workload, mut phrases) = (demand.workload, Vec::new());
    match demand.typical().zip(demand.groups.first()) {
        None => {
            let month = demand.month.as_deref().unwrap_or_default();
            phrases.push(format!(
                "{} sessions and {} hours in {month}",
                grouped(demand.sessions()),
                hours(demand)
            ));
        }
        Some(((sessions, duration), group)) => {
            let always_on = workload.always_on.filter(|&count| count > 0);
            if sessions > 0 || always_on.is_none() {
                phrases.push(format!("{} sessions a month of {duration}", grouped(sessions)));
            }
            phrases.extend(always_on.map(|count| format!("{} always on", grouped(count))));
            phrases.push(format!("{} vCPU, {}, {} busy", Number(group.vcpu), group.memory, demand.cpu_busy));
        }
    }
    phrases.extend(workload.gpu.as_ref().map(|gpu| format!("{} × {gpu} GPU", workload.gpus())));
    phrases.push(format!("{} at peak", grouped(demand.peak.sandboxes)));
    phrases.join(", ")
}

pub(crate) fn assumptions(demand: &Demand<'_>) -> Vec<Assumption> {
    demand.assumed.iter().copied().map(assumption).collect()
}

fn assumption(assumed: Assumed) -> Assumption {
    let (field, value) = match assumed {
        Assumed::Sessions(count) => ("sessions", grouped(count)),
        Assumed::Duration(time) => ("duration", time.to_string()),
        Assumed::Vcpu(count) => ("vcpu", count.to_string()),
        Assumed::Memory(size) => ("memory", size.to_string()),
        Assumed::CpuBusy(share) => ("cpu_busy", share.to_string()),
        Assumed::Concurrency(count) => ("concurrency", grouped(count)),
        Assumed::MoreConcurrency { stated, least } => {
            let (least, stated) = (grouped(least), grouped(stated));
            ("concurrency", format!("{least}, since this much work does not fit in the {stated} stated"))
        }
        Assumed::DefaultDisk => ("disk", "each provider's default".into()),
        Assumed::KeptDisk => ("disk_used", format!("{ASSUMED_KEPT_DISK} in each kept sandbox")),
        Assumed::NoIdling => ("idle", "none; a sandbox is deleted when its work ends".into()),
        Assumed::BurstWindow => ("burst.within", ASSUMED_BURST_WINDOW.to_string()),
        Assumed::OneCall => ("calls", "1 a session".into()),
        Assumed::NoEgress => ("egress", "none".into()),
        Assumed::TraceReplacesSessions => (
            "sessions",
            "as in the trace, which replaces the stated sessions, duration and concurrency".into(),
        ),
        Assumed::DearestMonth { of } => {
            ("month", format!("each offering's dearest of the trace's {of}, with the peaks of them all"))
        }
    };
    Assumption { field: field.to_owned(), value }
}
