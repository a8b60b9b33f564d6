//! An audit's savings: what was found, what to change, and what to test first.

use chrono::DateTime;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Dimension, list,
    units::{Memory, Number, Seconds, Usd, counted, grouped},
};

use super::{
    audit::{hours, roughly},
    bills::{cautions, cost_range, regions_not_sold},
    label, monthly, plan_name, speed,
};
use crate::{
    answer::{Example, Gap, Saving, SavingKind},
    evaluate::Evaluation,
    inputs::Inputs,
    trace::{Coverage, Labels, Session, Trace},
    waste::{Resize, Sign, Waste},
};

/// A kind of waste, with what its words need.
pub(crate) enum Found {
    Abandoned(Sign),
    Idle,
    Oversized(Vec<Resize>),
}

fn saving(kind: SavingKind, amount: Usd, text: String, cautions: Vec<String>) -> Saving {
    let caution = (!cautions.is_empty()).then(|| cautions.join(" "));
    Saving {
        kind,
        amount,
        step: 0,
        text,
        caution,
        sessions: 0,
        examples: Vec::new(),
        offering: None,
        plan: None,
    }
}

/// `trace` is as it was before the change, which takes `metered` from the metered use.
pub(crate) fn waste(trace: &Trace, waste: &Waste, found: &Found, amount: Usd, metered: Usd) -> Saving {
    let (sessions, time) = (counted(waste.count, "session"), hours(Seconds::from_millis(waste.millis)));
    let (kind, text, caution) = match found {
        Found::Abandoned(sign) => {
            let text = format!(
                "{sessions} ran on for {time} in all after the work was over. \
                 Kill the sandbox on every path out, errors too, and set a timeout as a backstop."
            );
            let caution = match sign {
                Sign::Idle => None,
                Sign::NoCpu => Some(
                    "They used almost no CPU, so their work is estimated; check that they were not serving or waiting.",
                ),
                Sign::TimeLimit => Some(
                    "They ran to a time limit, so their work is taken to be as long as the others'; check that they were not busy.",
                ),
            };
            (SavingKind::Abandoned, text, caution)
        }
        Found::Idle => {
            let how_long = if waste.millis > 0 { format!(" for {time} in all") } else { String::new() };
            let text = format!(
                "{sessions} sat idle{how_long} after the work. Kill or pause each sandbox when its work ends."
            );
            (
                SavingKind::Idle,
                text,
                Some("A sandbox that is wanted again must then be resumed or created, which takes longer."),
            )
        }
        Found::Oversized(resizes) => {
            let caution = match resizes.iter().any(|resize| resize.new_micro_vcpus.is_some()) {
                true => {
                    "Fewer vCPUs may run longer, which is not priced: time your heaviest job at the new size first, and watch for out-of-memory kills."
                }
                false => {
                    "Less memory may run longer: run your heaviest job at the new size first, and watch for out-of-memory kills."
                }
            };
            (SavingKind::Oversized, oversized(trace, resizes, &sessions), Some(caution))
        }
    };
    let absorbed = (amount.to_cents() == Usd::ZERO).then(|| {
        format!("It cuts {} of use, which this plan's minimum or credit absorbs.", metered.pretty())
    });
    let example = |&position: &usize| example(trace, position, &waste.mended[position], found);
    Saving {
        sessions: waste.count,
        examples: waste.worst.iter().map(example).collect(),
        ..saving(kind, amount, text, absorbed.into_iter().chain(caution.map(str::to_owned)).collect())
    }
}

fn vcpus(micro: u64) -> String {
    format!("{} vCPU", Number(Decimal::new(micro as i64, 6).round_dp(2).normalize()))
}

fn memory(bytes: u64) -> String {
    Memory((bytes.next_multiple_of(1 << 20)).into()).to_string()
}

fn oversized(trace: &Trace, resizes: &[Resize], sessions: &str) -> String {
    const MOST_NAMED: usize = 2;
    let one = |resize: &Resize| {
        let (mut from, mut to, mut used) = (Vec::new(), Vec::new(), Vec::new());
        if let Some((new, busy)) = resize.new_micro_vcpus.zip(resize.busiest_vcpus) {
            from.push(vcpus(resize.micro_vcpus));
            to.push(vcpus(new));
            used.push(format!("averaged over {:.1} vCPU", (busy * 10.0).ceil() / 10.0));
        }
        if let Some((new, peak)) = resize.new_memory.zip(resize.peak_memory) {
            from.push(memory(resize.memory));
            to.push(memory(new));
            used.push(format!("peaked over {}", memory(peak)));
        }
        let template = trace.templates.as_ref().map(|templates| templates.of(resize.example));
        let name =
            template.filter(|name| !name.is_empty()).map(|name| format!("`{name}` ")).unwrap_or_default();
        format!("{name}from {} to {} (none {})", from.join(" and "), to.join(" and "), used.join(" or "))
    };
    let mut named = Vec::from_iter(resizes.iter().take(MOST_NAMED).map(one));
    named.extend(
        (resizes.len() > MOST_NAMED).then(|| counted((resizes.len() - MOST_NAMED) as u64, "other size")),
    );
    format!("{sessions} had at least twice the size needed. Shrink {}.", list(&named, "and"))
}

fn example(trace: &Trace, position: usize, mended: &Session, found: &Found) -> Example {
    let session = &trace.sessions[position];
    let text = match (found, session.idle_millis.get(), session.cpu_millis.get()) {
        (Found::Oversized(_), ..) => {
            let of_memory =
                session.peak_memory_bytes.get().filter(|_| mended.memory_bytes != session.memory_bytes);
            let of_cpu = session.busy_vcpus().filter(|_| mended.micro_vcpus != session.micro_vcpus);
            let used = of_cpu
                .map(|busy| format!("a mean of {busy:.1} vCPU"))
                .into_iter()
                .chain(of_memory.map(memory));
            format!("used {}", list(&Vec::from_iter(used), "and"))
        }
        (_, Some(idle), _) if mended.millis >= session.work_millis() => format!("idle for {}", roughly(idle)),
        (Found::Idle, ..) => "idle as the query says".to_owned(),
        (_, _, Some(cpu)) => format!("used {} of CPU", roughly(cpu)),
        _ => "ran to a time limit".to_owned(),
    };
    let text_of = |labels: &Option<Labels>| {
        Some(labels.as_ref()?.of(position).to_owned()).filter(|text| !text.is_empty())
    };
    Example {
        line: (session.place > 0).then_some(session.place),
        sandbox_id: text_of(&trace.sandbox_ids),
        template: text_of(&trace.templates),
        start: DateTime::from_timestamp_millis(session.start).unwrap_or_default(),
        duration: Seconds::from_millis(session.millis),
        text,
    }
}

/// A change of plan or of offering.
#[derive(Clone, Copy)]
pub(crate) struct Switch {
    pub amount: Usd,
    /// Its bill is of the trace's days scaled to a month.
    pub is_scaled: bool,
    pub follows_others: bool,
}

impl Switch {
    fn month(self) -> &'static str {
        match (self.follows_others, self.is_scaled) {
            (true, true) => "With the other changes made, a whole month at this pace",
            (true, false) => "With the other changes made, this month",
            (false, true) => "A whole month at this pace",
            (false, false) => "This month",
        }
    }

    fn saving(self, kind: SavingKind, to: &Evaluation<'_>, text: String, cautions: Vec<String>) -> Saving {
        Saving {
            offering: Some(to.offering().id.clone()),
            plan: to.configuration.id(Dimension::Plan).map(str::to_owned),
            ..saving(kind, self.amount, text, cautions)
        }
    }
}

pub(crate) fn plan(ours: &Evaluation<'_>, better: &Evaluation<'_>, switch: Switch) -> Saving {
    let [from, to] = [ours, better].map(|one| plan_name(&one.configuration).unwrap_or_default());
    let text = format!("{} fits {to}, for {}. Change from {from}.", switch.month(), cost_range(better));
    let demand = better.cost.demand;
    let caution = format!(
        "It fits a peak of {} at once and {} at the longest; check its limits against your growth.",
        demand.peak.sandboxes,
        roughly(demand.longest.millis())
    );
    switch.saving(SavingKind::Plan, better, text, vec![caution])
}

pub(crate) fn moving(
    inputs: Inputs<'_>,
    ours: &Evaluation<'_>,
    rival: &Evaluation<'_>,
    switch: Switch,
) -> Saving {
    let (name, cost, now) = (label(rival), monthly(rival), cost_range(ours));
    let text = format!(
        "{} would run on {name} {cost}, against {now} here. Compare the two on all that you require.",
        switch.month()
    );
    let checked = match (inputs.query.require == Default::default(), speed::method(inputs.demand)) {
        (true, None) => {
            "Only sizes and limits were checked, and the work is taken to run as fast there.".to_owned()
        }
        (false, None) => "The work is taken to run as fast there.".to_owned(),
        (true, Some(method)) => format!("Only sizes and limits were checked. {method}"),
        (false, Some(method)) => method,
    };
    let cautions = [checked]
        .into_iter()
        .chain(speed::guess(rival))
        .chain(regions_not_sold(rival))
        .chain(cautions(rival));
    switch.saving(SavingKind::Move, rival, text, cautions.collect())
}

/// Why a move could not be judged, if it could not.
pub(crate) fn no_move(ours: &Evaluation<'_>, rival: Option<&Evaluation<'_>>) -> Option<Gap> {
    let text = match rival {
        None => "no other offering is proved to fit this work with a full price and no concern",
        Some(_) if !ours.can_do_the_work() || ours.leaves_out_gpu() => {
            "the bill here is not for all of this work"
        }
        Some(_) => return None,
    };
    Some(Gap { kind: SavingKind::Move, text: text.to_owned() })
}

/// What the trace's missing columns hide.
pub(crate) fn gaps(has_memory: bool, cpu: Coverage, has_idle: bool, peak: Coverage) -> Vec<Gap> {
    let (has_cpu, has_peak) = (cpu.is_any(), peak.is_any());
    let abandoned = (!has_cpu && !has_idle)
        .then_some("with no idle_seconds or cpu_seconds column, only those that ran to a time limit show");
    let oversized = match (has_peak, has_memory, has_cpu) {
        (true, true, true) => None,
        (true, true, false) => Some("with no cpu_seconds column, only memory was looked at"),
        (false, _, true) => Some("with no peak_memory, only vCPUs were looked at"),
        (false, _, false) => Some("the trace has no peak_memory or cpu_seconds"),
        (true, false, _) => Some("the trace has no memory column to set the peaks against"),
    };
    let idle = (!has_idle).then_some("the trace has no idle_seconds column");
    let all =
        [(SavingKind::Abandoned, abandoned), (SavingKind::Idle, idle), (SavingKind::Oversized, oversized)];
    let missing = all.into_iter().filter_map(|(kind, text)| Some(Gap { kind, text: text?.to_owned() }));
    let sparse = [("peak_memory", peak), ("cpu_seconds", cpu)].into_iter();
    let sparse =
        sparse.filter(|(_, column)| column.is_any() && !column.is_nearly_whole()).map(|(name, column)| {
            let (blank, all) = (grouped(column.blank), grouped(column.blank + column.given));
            Gap {
                kind: SavingKind::Oversized,
                text: format!("{name} is missing from {blank} of {all} sessions"),
            }
        });
    missing.chain(sparse).collect()
}

/// The long sessions that may or may not have been abandoned.
pub(crate) fn unjudged(without_peers: u64, on_gpus: u64) -> Vec<Gap> {
    let all = [
        (
            without_peers,
            "looked quiet or ran to a time limit, with too few busy or shorter ones of their kind to compare",
        ),
        (on_gpus, "had a GPU, whose work only idle_seconds would show"),
    ];
    let gap = |(count, why)| Gap {
        kind: SavingKind::Abandoned,
        text: format!("{} {why}", counted(count, "long session")),
    };
    all.into_iter().filter(|&(count, _)| count > 0).map(gap).collect()
}
