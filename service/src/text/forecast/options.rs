//! The table of a forecast's options.

use indexmap::{IndexMap, IndexSet};
use sanderling_advisor::{
    dollars,
    forecasts::{Fit, Forecast, ForecastOption, OptionKind},
};
use sanderling_catalog::{list, units::Usd};

use super::{LONGEST_LABEL, numbered_rivals, plain, the_offers};
use crate::output::table;

/// An option with its rank, from one.
type Ranked<'a> = (usize, &'a ForecastOption);

pub(super) fn all_options(forecast: &Forecast) -> String {
    let all = Vec::from_iter((1..).zip(&forecast.options));
    format!("\n{}\n", rows(&all, |option| option.label.clone()))
}

/// The top rows and, wherever they are, the best that is proved, the best way to stay, that of changing nothing,
/// and those that the cases name by their numbers.
pub(super) fn top_options(forecast: &Forecast, most: usize) -> String {
    let Some(first) = forecast.options.first() else { return "\n".to_owned() };
    let best = |is_one: fn(&ForecastOption) -> bool| forecast.options.iter().position(is_one);
    let kept =
        [best(|one| one.fit == Fit::Meets), best(|one| one.kind == OptionKind::Stay), forecast.as_today];
    let is_shown = |&(rank, _): &Ranked<'_>| {
        rank <= most
            || kept.contains(&Some(rank - 1))
            || numbered_rivals(forecast).any(|(_, named)| named == rank)
    };
    let shown = Vec::from_iter((1..).zip(&forecast.options).filter(is_shown));
    // Without its reason, a row that costs less would seem to contradict the advice.
    let why_not =
        shown.iter().filter(|(_, option)| option.amount < first.amount).filter_map(|(rank, option)| {
            let why = option.why_not.as_ref()?;
            let mut opening = forecast.reasons.iter().chain(forecast.offers.iter().map(|offer| &offer.text));
            let is_told = option.fit > first.fit || opening.any(|said| said.contains(why));
            (!is_told).then(|| table(&[""], [[format!("Why not {rank}: {}", plain(why))]]))
        });
    format!("\n{}{}\n", rows(&shown, |option| short_label(option, first)), why_not.collect::<String>())
}

/// `options` begins with the first.
fn rows(options: &[Ranked<'_>], label: impl Fn(&ForecastOption) -> String) -> String {
    let Some(&(_, first)) = options.first() else { return String::new() };
    let rows = options.iter().map(|&(rank, option)| {
        let against = if rank == 1 { String::new() } else { against(option, first) };
        [rank.to_string(), plain(&label(option)), option.figure().shown(), against, fit(option)]
    });
    table(&["#>", "option", "cost>", "against 1>", "fit"], rows)
}

/// A long label gives way to how the option differs from the first, which the headline spells out.
fn short_label(option: &ForecastOption, first: &ForecastOption) -> String {
    if option.label.chars().count() <= LONGEST_LABEL {
        return option.label.clone();
    }
    let mut moved = IndexMap::<&str, Vec<&String>>::new();
    for account in &option.accounts {
        let is_elsewhere = |workload: &&String| first.assignment.get(*workload) != Some(&account.offering);
        for workload in account.workloads.iter().filter(is_elsewhere) {
            moved.entry(&account.name).or_default().push(workload);
        }
    }
    let only_in = |one: &ForecastOption, other: &ForecastOption| {
        the_offers(one.offers.iter().filter(|id| !other.offers.contains(id)), "and")
    };
    let moves = moved.iter().map(|(offering, workloads)| format!("{} on {offering}", list(workloads, "and")));
    let differences = moves
        .chain(only_in(option, first).map(|offers| format!("with {offers}")))
        .chain(only_in(first, option).map(|offers| format!("without {offers}")));
    match Vec::from_iter(differences).join(", ") {
        none if none.is_empty() => "As above".to_owned(),
        differences => {
            std::cmp::min_by_key(option.label.clone(), format!("As 1, but {differences}"), String::len)
        }
    }
}

/// How much more an option costs than the first, as far as that is known.
fn against(option: &ForecastOption, first: &ForecastOption) -> String {
    let gap = option.amount - first.amount;
    let (size, is_dearer) = (dollars(Usd(gap.0.abs())), gap > Usd::ZERO);
    match (option.total.is_some(), first.total.is_some()) {
        (true, true) if gap == Usd::ZERO => "the same".to_owned(),
        (true, true) => format!("{size} {}", if is_dearer { "more" } else { "less" }),
        (false, true) if is_dearer => format!("at least {size} more"),
        (true, false) if gap < Usd::ZERO => format!("at least {size} less"),
        _ => "unknown".to_owned(),
    }
}

/// `meets; legacy`.
fn fit(option: &ForecastOption) -> String {
    let concerns = option.concerns.iter().map(|concern| concern.kind.label());
    let words = IndexSet::<_>::from_iter([option.fit.label()].into_iter().chain(concerns));
    Vec::from_iter(words).join("; ")
}
