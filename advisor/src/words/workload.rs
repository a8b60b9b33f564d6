//! The work that was priced, and the defaults that went into it.

use rust_decimal::dec;
use sanderling_catalog::units::{Number, grouped};

use crate::{
    answer::{Assumption, Load},
    demand::{ASSUMED_KEPT_DISK, Assumed, Demand},
    query::Idle,
};

pub(crate) fn load(demand: &Demand<'_>) -> Load {
    let month = busiest_month(demand);
    let starts_within = |millis| Some(demand.replay.as_ref()?.timeline.most_created_within(millis));
    Load {
        month: month.month.clone(),
        trace_days: month.replay.as_ref().map(|replay| replay.days),
        partial: month.replay.as_ref().is_some_and(|replay| replay.is_partial),
        sessions: month.sessions(),
        hours: hours(month),
        peak_concurrency: demand.peak.sandboxes,
        peak_starts: starts_within(1_000).zip(starts_within(60_000)),
        longest: demand.longest,
        summary: summary(demand),
    }
}

/// The calendar month with the most work, where a trace is billed by those.
fn busiest_month<'d, 'a>(demand: &'d Demand<'a>) -> &'d Demand<'a> {
    demand.calendar_months.iter().max_by_key(|month| month.work()).unwrap_or(demand)
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn of_trace(demand: &Demand<'_>) -> String {
    let month = busiest_month(demand);
    let work = format!("{} and {} hours", counted(month.sessions(), "session"), hours(month));
    let (days, is_partial) =
        month.replay.as_ref().map_or((0, false), |replay| (replay.days, replay.is_partial));
    let days = counted(days.into(), "day");
    match &month.month {
        None => format!("{work} a month (the trace's {days}, scaled to a month)"),
        Some(name) if is_partial => format!("{work} in {name} (a partial month: {days}, not scaled)"),
        Some(name) if demand.calendar_months.len() > 1 => {
            format!("{work} in {name} (the trace's busiest month)")
        }
        Some(name) => format!("{work} in {name}"),
    }
}

fn hours(demand: &Demand<'_>) -> Number {
    Number((demand.work().0 / dec!(3600)).round_dp(2).normalize())
}

/// The work in one line.
pub(super) fn summary(demand: &Demand<'_>) -> String {
    let (workload, mut phrases) = (demand.workload, Vec::new());
    match demand.typical().zip(demand.groups.first()) {
        None => phrases.push(of_trace(demand)),
        Some(((sessions, duration), group)) => {
            let always_on = workload.always_on.filter(|&count| count > 0);
            if sessions > 0 || always_on.is_none() {
                phrases.push(format!("{} a month, {duration} on average", counted(sessions, "session")));
            }
            phrases.extend(always_on.map(|count| format!("{} always on", grouped(count))));
            phrases.push(format!(
                "{} vCPU, {}, CPU {} busy",
                Number(group.vcpu),
                group.memory,
                demand.cpu_busy
            ));
        }
    }
    phrases.extend(workload.gpu.as_ref().map(|gpu| format!("{} × {gpu} GPU", workload.gpus())));
    phrases.extend(workload.idle.map(|idle| match idle {
        Idle::For(time) => format!("then idle for {time}"),
        Idle::Auto => "then idle until the provider stops it".to_owned(),
    }));
    phrases.extend(workload.kept.map(|time| format!("then kept for {time}")));
    phrases.extend(workload.retained.map(|count| format!("{} kept all month", grouped(count))));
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
        Assumed::OneCall => ("calls", "1 a session".into()),
        Assumed::NoEgress => ("egress", "none".into()),
        Assumed::TraceReplacesSessions => (
            "sessions",
            "as in the trace, which replaces the stated sessions, duration and concurrency".into(),
        ),
        Assumed::ScaledTrace { days, scale } => {
            let (days, scale) = (counted(days.into(), "day"), Number(scale.round_dp(2).normalize()));
            ("month", format!("{scale} times the trace's {days}, with its peaks as they were"))
        }
        Assumed::DearestMonth { of: 1 } => ("month", "the trace's own, which needs no scaling".into()),
        Assumed::DearestMonth { of } => {
            ("month", format!("each offering's dearest of the trace's {of}, with the peaks of them all"))
        }
    };
    Assumption { field: field.to_owned(), value }
}

impl Assumption {
    /// What was assumed, in plain words.
    pub fn label(&self) -> String {
        super::sweeps::label(&self.field)
    }
}
