//! An offer's terms, the verdict on it, and what to get in writing.

use indexmap::IndexSet;
use rust_decimal::Decimal;
use sanderling_catalog::{
    list,
    units::{Usd, counted},
};

use super::{Refusal, cases::MOST_NAMED, figures::dollars};
use crate::{
    answer::forecast::{Forecast, ForecastOption, OfferVerdict, PlanEventKind, WorkloadForecast},
    query::forecast::{ForecastQuery, Growth, Horizon, Month, Offer},
};

pub(crate) fn terms(offer: &Offer, horizon: Horizon) -> String {
    let some = |sum: Usd| (sum > Usd::ZERO).then(|| dollars(sum));
    let discount = (!offer.discount.0.is_zero()).then(|| {
        format!("{} off usage{}", offer.discount, if offer.discount_fees { " and fees" } else { "" })
    });
    let gives =
        Vec::from_iter(discount.into_iter().chain(some(offer.credit).map(|sum| format!("{sum} of credit"))));
    let asks = [
        some(offer.commit).map(|sum| format!("a commitment of {sum}")),
        some(offer.prepaid).map(|sum| format!("{sum} prepaid")),
    ];
    let sides = [gives, asks.into_iter().flatten().collect()].map(|side| list(&side, "and"));
    let deal = Vec::from_iter(sides.into_iter().filter(|side| !side.is_empty())).join(" for ");
    let term = &offer.terms[0];
    let from = if term.start > 0 {
        format!(" from {}", horizon.start.plus(term.start).name())
    } else {
        String::new()
    };
    let again = if offer.terms.len() > 1 { format!(", {} times", offer.terms.len()) } else { String::new() };
    let limit = if offer.discount_beyond == Some(false) { "; list prices beyond that" } else { "" };
    format!("{deal} over {}{from}{again}{limit}", counted(term.len(), "month"))
}

/// `refusal` is why the first workload cannot run at its offering, if it cannot.
pub(super) fn verdict(
    offer: &OfferVerdict,
    (options, workloads): (&[ForecastOption], &[WorkloadForecast]),
    is_advice: bool,
    refusal: Option<&Refusal>,
) -> String {
    let opening = format!(
        "{} the offer \"{}\" from {} ({})",
        if offer.advised { "Sign" } else { "Do not sign" },
        offer.id,
        offer.name,
        offer.terms
    );
    let Some((option, saving)) = offer.option.map(|position| &options[position]).zip(offer.saving) else {
        let why = refusal.map(|refusal| format!(" {}", refusal.text())).unwrap_or_default();
        return format!("{opening}: no option can take it.{why}");
    };
    if !is_advice {
        return format!("{opening}: no option meets every requirement.");
    }
    let priced = if offer.is_partly_priced { " on the published prices" } else { "" };
    let lost = [
        (offer.shortfall, "of the commitment goes unused and is still paid"),
        (offer.unused_credit, "of the credit expires"),
    ];
    let lost = Vec::from_iter(
        lost.into_iter()
            .filter(|&(sum, _)| sum > Usd::ZERO)
            .map(|(sum, fate)| format!("{} {fate}", dollars(sum))),
    );
    let mut all = vec![match saving {
        _ if saving == Usd::ZERO => format!("{opening}: it saves nothing."),
        _ if saving < Usd::ZERO && offer.is_partly_priced => {
            return format!(
                "{opening} until you have a quote. On the published prices it costs {} more than list, but part of the bill has none.",
                dollars(-saving)
            );
        }
        _ if saving < Usd::ZERO => {
            format!("{opening}: it costs {} more than list prices.", dollars(-saving))
        }
        _ if offer.advised => format!("{opening}: it saves {}{priced}.", dollars(saving)),
        _ if options[0]
            .accounts
            .iter()
            .any(|account| account.offering == offer.offering && account.offer.is_some()) =>
        {
            return format!(
                "{opening} in place of the one advised. Alone it would save {}. Only one offer is weighed for each account, so ask \
                 whether you can have both.",
                dollars(saving)
            );
        }
        _ if option.assignment == options[0].assignment => {
            format!("{opening}. {}", option.why_not.as_deref().unwrap_or_default())
        }
        _ => {
            let why_not = option.why_not.as_deref().unwrap_or_default();
            return format!(
                "{opening}. It would save {} on list prices there, but the best option that takes it is behind: {}. {why_not}",
                dollars(saving),
                option.label
            );
        }
    }];
    all.extend((!lost.is_empty()).then(|| format!("{}.", list(&lost, "and"))));
    all.extend(break_even(offer, workloads, saving > Usd::ZERO));
    all.join(" ")
}

fn break_even(offer: &OfferVerdict, workloads: &[WorkloadForecast], pays: bool) -> Option<String> {
    let (lead, side) = if pays { ("stops paying", "below") } else { ("would pay only", "above") };
    let volume = offer.break_even_volume.map(|share| (share * Decimal::ONE_HUNDRED).round().normalize());
    let volume = volume.map(|percent| format!("{side} {percent}% of the planned volume"));
    let rates = Vec::from_iter(offer.break_even_growth.iter().map(|(name, rate)| {
        if rate.0.is_zero() {
            return format!("{name} {} at all", if pays { "shrinks" } else { "grows" });
        }
        let is_fall = rate.0 < Decimal::ZERO;
        let (verb, bound) =
            (if is_fall { "shrinks" } else { "grows" }, if is_fall == pays { "more" } else { "less" });
        format!("{name} {verb} by {bound} than {} a month", Growth(rate.0.abs()).pretty())
    }));
    let growth = offer.break_even_growth.first().map(|(name, rate)| {
        if rates.len() <= MOST_NAMED {
            return format!("if {}", list(&rates, "and"));
        }
        let planned =
            workloads.iter().find(|one| one.name == *name).and_then(|one| one.growth).unwrap_or_default();
        let points = ((rate.0 - planned.0).abs() * Decimal::ONE_HUNDRED).round_dp(1).normalize();
        format!("if growth is more than {points} points a month {side} the plan")
    });
    let limits = Vec::from_iter(volume.into_iter().chain(growth));
    (!limits.is_empty()).then(|| format!("It {lead} {}.", limits.join(", or ")))
}

/// A check of the first option that is not met.
pub(crate) struct OpenPoint {
    pub name: String,
    /// What is asked when the need is at its largest, and the first month in which it is not met.
    pub asked: String,
    pub since: Month,
}

/// Of the first option, gravest first.
pub(crate) fn confirm(
    forecast: &Forecast,
    query: &ForecastQuery,
    open: &[OpenPoint],
    small_print: Vec<String>,
) -> Vec<String> {
    if !forecast.is_advice {
        return Vec::new();
    }
    let (mut all, accounts) = (IndexSet::new(), &forecast.options[0].accounts);
    all.extend(accounts.iter().filter_map(|account| {
        let month = account.months.iter().find(|month| month.is_lower_bound)?.month.name();
        Some(format!(
            "{}: a firm price from {month}. The budget counts only what is published.",
            account.name
        ))
    }));
    all.extend(open.iter().map(|OpenPoint { name, asked, since }| {
        format!("{name}: {asked}. This matters from {}.", since.name())
    }));
    for (verdict, offer) in forecast.offers.iter().zip(&query.offers).filter(|(verdict, _)| verdict.advised) {
        let (name, binds, discounts) =
            (&verdict.name, offer.obligation() > Usd::ZERO, !offer.discount.0.is_zero());
        let terms = [
            (
                binds && discounts && verdict.discount_beyond,
                "that the discount also covers use beyond the commitment",
            ),
            (
                offer.commit > Usd::ZERO,
                "that plan fees count toward the commitment, and what happens to any shortfall",
            ),
            (offer.credit > Usd::ZERO, "that the credit pays fees as well as usage, and when it expires"),
            (
                offer.discount_fees && discounts,
                "that the discount covers the fees of the plan and its add-ons",
            ),
            (true, "that list prices hold for the term, and whether it renews by itself"),
        ];
        all.extend(terms.into_iter().filter(|&(holds, _)| holds).map(|(_, term)| format!("{name}: {term}.")));
    }
    for account in accounts {
        let upgrades = account.events.iter().filter(|event| event.kind == PlanEventKind::RunsOut);
        all.extend(upgrades.filter_map(|event| {
            Some(format!(
                "{}: {} at today's price, by {}.",
                account.name,
                event.plan.as_ref()?,
                event.month.name()
            ))
        }));
    }
    let at_list = accounts.iter().filter(|account| account.offer.is_none());
    all.extend(at_list.map(|account| format!("{}: its prices, and for how long they hold.", account.name)));
    all.into_iter().chain(small_print).collect()
}
