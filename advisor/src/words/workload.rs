//! The work that was priced, and the defaults that went into it.

use indexmap::IndexSet;
use rust_decimal::dec;
use sanderling_catalog::{
    list,
    units::{Number, counted, grouped},
};

use crate::{
    answer::{Assumption, Load},
    demand::{ASSUMED_KEPT_DISK, Assumed, Demand, Group},
    query::Idle,
    trace::TraceNotes,
};

pub(crate) fn load(demand: &Demand<'_>) -> Load {
    let month = busiest_month(demand);
    let starts_within = |millis| Some(demand.replay.as_ref()?.timeline.most_created_within(millis));
    Load {
        month: month.month.clone(),
        trace_days: month.replay.as_ref().map(|replay| replay.days),
        partial: month.replay.as_ref().is_some_and(|replay| replay.is_partial),
        sessions: month.sessions(),
        resumes: month.turns().saturating_sub(month.sessions()),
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

fn of_trace(demand: &Demand<'_>) -> String {
    let month = busiest_month(demand);
    let resumes = month.turns().saturating_sub(month.sessions());
    let resumes = if resumes > 0 { format!(", {}", counted(resumes, "resume")) } else { String::new() };
    let work = format!("{}{resumes} and {} hours", counted(month.sessions(), "session"), hours(month));
    let (days, is_partial) =
        month.replay.as_ref().map_or((0, false), |replay| (replay.days, replay.is_partial));
    let days = counted(days, "day");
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
    Number((demand.running().0 / dec!(3600)).round_dp(2).normalize())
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
    phrases.extend(gpus(demand));
    phrases.extend(demand.speeds.as_ref().map(|speeds| format!("work like {}", speeds.cohort.name())));
    let resumes = workload.resumes.filter(|&count| count > 0).zip(workload.paused);
    phrases.extend(
        resumes.map(|(count, time)| {
            format!("in {} with {time} between them in all", counted(count + 1, "turn"))
        }),
    );
    phrases.extend(demand.known.idle.map(|idle| match idle {
        Idle::For(time) => format!("then idle for {time}"),
        Idle::Auto => "then idle until the provider stops it".to_owned(),
    }));
    phrases.extend(workload.kept.map(|time| format!("then kept for {time}")));
    phrases.extend(workload.retained.map(|count| format!("{} kept all month", grouped(count))));
    phrases.push(format!("{} at peak", grouped(demand.peak.sandboxes)));
    let left_out = demand.replay.as_ref().map(|replay| replay.left_out).filter(|&count| count > 0);
    phrases.extend(left_out.map(|count| format!("{} left out", counted(count, "row"))));
    phrases.join(", ")
}

/// `2 × H100 GPU`, or the models of a trace whose sessions differ.
fn gpus(demand: &Demand<'_>) -> Option<String> {
    let own = demand.workload.gpu.as_ref()?;
    let model =
        |group: &Group| demand.placements.get(group.placement).map_or(Some(own), |one| one.gpu.as_ref());
    let kinds = IndexSet::<_>::from_iter(demand.groups.iter().map(|group| (model(group), group.gpus)));
    if let [(Some(model), count)] = Vec::from_iter(kinds.iter().copied())[..] {
        return Some(format!("{count} × {model} GPU"));
    }
    let models = IndexSet::<_>::from_iter(kinds.iter().filter_map(|&(model, _)| model));
    let some = if kinds.iter().any(|(model, _)| model.is_none()) { "some " } else { "" };
    (!models.is_empty()).then(|| format!("{some}on {} GPUs", list(&Vec::from_iter(models), "or")))
}

impl TraceNotes {
    pub(super) fn what_if(&self) -> Option<String> {
        (!self.what_ifs.is_empty()).then(|| format!("A what-if, with {}.", list(&self.what_ifs, "and")))
    }

    /// What the trace was read as, what was left out of it, and what was changed.
    pub fn sentences(&self) -> Vec<String> {
        const MOST_NAMED: usize = 12;
        let format = self.format.as_ref().map(|format| format!("Read as {format}."));
        let left_out = Vec::from_iter(self.left_out.iter().map(ToString::to_string));
        let left_out =
            (!left_out.is_empty()).then(|| format!("Left out of the bill: {}.", list(&left_out, "and")));
        let mut unused = Vec::from_iter(self.unused_columns.iter().take(MOST_NAMED).cloned());
        let more = self.unused_columns.len() - unused.len();
        unused.extend((more > 0).then(|| format!("{} more", grouped(more))));
        let unused = (!unused.is_empty()).then(|| format!("Columns not used: {}.", list(&unused, "and")));
        self.what_if()
            .into_iter()
            .chain(format)
            .chain(left_out)
            .chain(self.remarks.iter().cloned())
            .chain(unused)
            .collect()
    }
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
        Assumed::JobShare => ("job_share", "the share of the CPU in use".into()),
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
        Assumed::TraceReplaces(field) => {
            (field, "as in the trace, which replaces the query's; only a flag asks what if".into())
        }
        Assumed::QueryReplacesRegions => ("region", "as asked, in place of the trace's".into()),
        Assumed::SizeClasses(count) => (
            "size",
            format!("the mean of each of {count} classes, since the trace has too many to price each"),
        ),
        Assumed::ScaledTrace { days, scale } => {
            let (days, scale) = (counted(days, "day"), Number(scale.round_dp(2).normalize()));
            ("month", format!("{scale} times the trace's {days}, with its peaks as they were"))
        }
        Assumed::DearestMonth { of: 1 } => ("month", "the trace's own, which needs no scaling".into()),
        Assumed::DearestMonth { of } => {
            ("month", format!("each offering's dearest of the trace's {of}, with the peaks of them all"))
        }
    };
    Assumption { field: field.to_owned(), value }
}

/// `vCPUs (2)`.
impl std::fmt::Display for Assumption {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({})", self.label(), self.value)
    }
}

/// `3 rows with no end`.
impl std::fmt::Display for crate::trace::LeftOut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", grouped(self.count), self.reason)
    }
}

impl Assumption {
    /// What was assumed, in plain words.
    pub fn label(&self) -> String {
        super::sweeps::label(&self.field)
    }
}
