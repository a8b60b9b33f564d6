//! What a forecast was asked, and what it takes for granted.

use rust_decimal::Decimal;
use sanderling_catalog::{
    Counts, list,
    units::{Usd, grouped},
};

use super::figures::dollars;
use crate::{
    answer::{Load, forecast::Volume},
    bill::Item,
    check::{CheckStatus, WarningKind},
    demand::Assumed,
    evaluate::Evaluation,
    inputs::Inputs,
    query::forecast::{ForecastQuery, Growth, Horizon, Month, PlannedWorkload},
    words::speed,
    words::{advice, check, hosts, queue, warnings::warnings},
};

pub(crate) fn summary(
    planned: &PlannedWorkload,
    horizon: Horizon,
    (load, is_assumed): (&Load, bool),
    months: &[Volume],
) -> String {
    let name = |position| horizon.start.plus(position).name();
    let mut phrases =
        vec![format!("{}{}", load.summary, if is_assumed { " (assumed where not given)" } else { "" })];
    phrases.extend((planned.months.start > 0).then(|| format!("from {}", name(planned.months.start))));
    phrases.extend(
        (planned.months.end < horizon.months).then(|| format!("until {}", name(planned.months.end - 1))),
    );
    phrases.extend((!planned.volumes.is_empty()).then(|| "with listed volumes".to_owned()));
    for (position, phase) in planned.phases.iter().enumerate() {
        let before =
            position.checked_sub(1).map_or(Growth::default(), |before| planned.phases[before].growth);
        let since = if position == 0 { String::new() } else { format!(" from {}", name(phase.from)) };
        phrases.extend((phase.growth != before).then(|| format!("{}{since}", trend(phase.growth))));
    }
    let size = |volume: &Volume| (volume.sessions, volume.peak);
    let (first, last) = (&months[planned.months.start], &months[planned.months.end - 1]);
    phrases.extend((size(first) != size(last)).then(|| {
        format!(
            "{} sessions and {} at peak in {}",
            grouped(last.sessions),
            grouped(last.peak),
            last.month.name()
        )
    }));
    phrases.join("; ")
}

pub(super) fn trend(growth: Growth) -> String {
    match growth.0 {
        rate if rate.is_zero() => "flat".to_owned(),
        rate if rate < Decimal::ZERO => format!("shrinking {} a month", Growth(-rate).pretty()),
        _ => format!("growing {} a month", growth.pretty()),
    }
}

/// What one phase requires.
pub(crate) fn asked(inputs: Inputs<'_>, any: &Evaluation<'_>) -> Vec<String> {
    let preferred = advice::what_was_asked(inputs, any, &any.preferred)
        .into_iter()
        .map(|one| format!("preferably {one}"));
    advice::what_was_asked(inputs, any, &any.required).into_iter().chain(preferred).collect()
}

/// Takes each phase's first month and what it requires.
pub(crate) fn requirements(phases: impl Iterator<Item = (Month, Vec<String>)>) -> Vec<String> {
    let (mut all, mut before) = (Vec::new(), None::<Vec<String>>);
    for (month, asked) in phases {
        match &before {
            None => all.extend(asked.clone()),
            Some(before) => {
                let new = asked.iter().filter(|one| !before.contains(one));
                all.extend(new.map(|one| format!("{one}, from {}", month.name())));
            }
        }
        before = Some(asked);
    }
    all
}

pub(crate) fn notes(inputs: Inputs<'_>, query: &ForecastQuery) -> Vec<String> {
    let is_staggered = query.workloads.iter().any(|one| one.peaks_at != query.workloads[0].peaks_at);
    let several = query.workloads.len() > 1;
    let vendors = match query.vendor_cost {
        Some(cost) => format!("Each vendor after the first is counted at {} a month.", dollars(cost)),
        None => "Another vendor must save a tenth of the bill: at least $10 a month, and at most $1,000."
            .to_owned(),
    };
    let all = [
        advice::catalog_age(inputs),
        Some(format!(
            "Prices are the catalog's as of {}, in US dollars before tax, and change only where a change is announced.",
            inputs.day
        )),
        Some("Each month is 730 hours, and takes the cheapest plan that holds it, or your own while that does.".to_owned()),
        several.then(|| {
            let peaks = if is_staggered {
                "Peaks at the same time add up, and the others count at their average."
            } else {
                "Their peaks are taken to fall together."
            };
            format!("Workloads at one offering share one account: its plan, fees, allowances and quotas. {peaks}")
        }),
        query.workloads.iter().any(|one| one.query().incumbent.is_some()).then(|| {
            "A move is made at the start, and must save its own cost and a tenth of the bill, or $10 a month.".to_owned()
        }),
        several.then_some(vendors),
        query.offers.iter().any(|offer| offer.obligation() > Usd::ZERO).then(|| "An offer must save a twentieth of what it commits you to.".to_owned()),
    ];
    all.into_iter().flatten().collect()
}

/// What else a buyer should know of one workload's offering.
pub(crate) fn small_print(evaluation: &Evaluation<'_>) -> Vec<String> {
    let all = hosts::assumed(evaluation).into_iter().chain(advice::small_print(evaluation));
    all.map(|text| format!("{}: {text}", evaluation.offering().name)).collect()
}

/// What belongs in the first lines about one workload at its offering. `assumed` is what its file left out.
pub(crate) fn cautions(
    planned: &PlannedWorkload,
    assumed: &[Assumed],
    inputs: Inputs<'_>,
    evaluation: &Evaluation<'_>,
) -> Vec<String> {
    let (name, vendor) = (&planned.name, &evaluation.offering().name);
    let bills_cpu_by_use =
        evaluation.cost.charges.iter().any(
            |charge| matches!(charge.item, Item::Usage(used) if used.meter.counts == Counts::ActiveVcpu),
        );
    let guesses = Vec::from_iter(assumed.iter().filter_map(|assumed| match assumed {
        Assumed::Sessions(count) if *count > 0 && planned.volumes.is_empty() => {
            Some(format!("{} sessions a month", grouped(count)))
        }
        Assumed::Duration(time) => Some(format!("sessions of {time}")),
        Assumed::CpuBusy(share) if bills_cpu_by_use => {
            Some(format!("CPU {share} busy, which {vendor} bills by"))
        }
        _ => None,
    }));
    let missed = evaluation.preferred.iter().filter(|finding| finding.status != CheckStatus::Met);
    let missed = Vec::from_iter(missed.map(|finding| check(inputs, evaluation, finding).asked));
    let queues = warnings(evaluation)
        .into_iter()
        .filter(|warning| warning.kind == WarningKind::Queue)
        .map(|warning| warning.text);
    let queues = queues.chain(
        queue(inputs, evaluation)
            .filter(|_| inputs.demand.workload.burst.size.is_some())
            .map(|queue| queue.text),
    );
    let late = planned.late_changes.iter().map(|month| {
        format!("The change to {name} in {} is after its last month, so it is not counted.", month.name())
    });
    let single = [
        speed::guess(evaluation).or_else(|| speed::note(evaluation)),
        speed::method(inputs.demand).map(|method| format!("For {name}: {method}")),
        (!guesses.is_empty()).then(|| format!("Assumed for {name}: {}.", list(&guesses, "and"))),
        (!missed.is_empty()).then(|| {
            format!(
                "{vendor} does not have, or has not proved, what {name} prefers: {}.",
                list(&missed, "and")
            )
        }),
    ];
    queues
        .map(|text| format!("{vendor}, for {name}: {text}"))
        .chain(single.into_iter().flatten())
        .chain(late)
        .collect()
}
