//! How a forecast's advice fares at other growth, and across the catalog's ranges.

use rust_decimal::Decimal;
use sanderling_catalog::list;

use super::premises::trend;
use crate::{
    answer::forecast::{Case, CaseKind, Fit, Forecast},
    query::forecast::{ForecastQuery, Growth},
    words::sentence,
};

/// A sentence goes through the workloads one by one only if there are so few.
pub(super) const MOST_NAMED: usize = 2;

/// `agent growing 7.5% a month`, given what is added to each workload's growth.
pub(crate) fn label(query: &ForecastQuery, shifts: &[Decimal]) -> String {
    let each =
        query.workloads.iter().zip(shifts).filter(|(_, shift)| !shift.is_zero()).map(|(one, &shift)| {
            let has_one_rate =
                one.volumes.is_empty() && one.phases.iter().all(|phase| phase.growth == one.phases[0].growth);
            let (points, pace) =
                ((shift.abs() * Decimal::ONE_HUNDRED).round_dp(1).normalize(), shift < Decimal::ZERO);
            match has_one_rate {
                true => format!("{} {}", one.name, trend(Growth(one.phases[0].growth.0 + shift))),
                false => {
                    format!("{} {points} points a month {}", one.name, if pace { "slower" } else { "faster" })
                }
            }
        });
    match Vec::from_iter(each) {
        none if none.is_empty() => "as planned".to_owned(),
        each => list(&each, "and"),
    }
}

/// Why an option that costs no less would come first.
pub(crate) fn why_dearer(is_sounder: bool) -> String {
    let why = if is_sounder {
        "it then leaves less unproven, unpriced or outgrown"
    } else {
        "the advice then saves too little to be worth its moves, vendors or other drawbacks"
    };
    why.to_owned()
}

pub(super) fn confidence(forecast: &Forecast) -> String {
    let (cases, first) = (&forecast.cases, &forecast.options[0]);
    let is_brief = forecast.workloads.len() <= MOST_NAMED;
    let name = |case: &Case| match case.kind {
        CaseKind::Slower => "at slower growth",
        CaseKind::Faster => "at faster growth",
        CaseKind::Ranges => "if uncertain prices turn out worst for it",
    };
    // Growth begins in the second month.
    let of_growth =
        cases.iter().filter(|case| case.kind != CaseKind::Ranges && forecast.start != forecast.end);
    let costs = Vec::from_iter(of_growth.map(|case| {
        let worse = match case.fit {
            fit if fit <= first.fit => "",
            Fit::Meets | Fit::Unproven => ", where it is unproven",
            Fit::Outgrown => ", where it outgrows every published plan",
            Fit::Fails => ", where it fails a requirement",
        };
        let label = if is_brief { format!(" ({})", case.label) } else { String::new() };
        format!("{} {}{label}{worse}", case.cost.shown(), name(case))
    }));
    let mut all = Vec::from_iter((!costs.is_empty()).then(|| format!("It costs {}.", costs.join(", and "))));
    if !forecast.is_advice {
        return all.concat();
    }
    all.extend(cases.iter().filter_map(|case| {
        let (best, cost) = (case.best.as_ref()?, case.best_cost?.shown());
        let why = case.why.as_ref().map(|why| format!(", since {why}")).unwrap_or_default();
        Some(sentence(&format!("{}, this would be better{why}: {best} ({cost})", name(case))))
    }));
    let holds = match (costs.is_empty(), cases.iter().any(|case| case.kind == CaseKind::Ranges)) {
        (true, false) => "",
        (true, true) => "No other option does better across the catalog's ranges.",
        (false, false) => "No other option does better at either.",
        (false, true) => "No other option does better at either, or across the catalog's ranges.",
    };
    all.extend((forecast.holds && !holds.is_empty()).then(|| holds.to_owned()));
    all.join(" ")
}
