//! The months ahead for several workloads, and where to run them: see `docs/forecast.md`.
//!
//! ```text
//! volumes ─► market ─► account ─► ledger ─► rank ─► search ─► shortlist ─► options, events, compare
//! ```

mod account;
mod break_even;
mod budget;
mod compare;
mod events;
mod grade;
mod leaning;
mod ledger;
mod market;
mod options;
mod placement;
mod premises;
mod rank;
mod search;
mod shortlist;
mod sums;
#[cfg(test)]
mod tests;
mod volumes;

use indexmap::IndexMap;
pub use ledger::{Ledger, settle};
use market::{Market, Setting};
use placement::Lease;
use rank::{Judge, Lens};
use sanderling_catalog::document::Problem;
use search::Search;
use shortlist::{Shortlist, judge};
use sums::Reading;
use volumes::{Departure, Start, phase_queries};

use crate::{
    answer::{
        Check,
        forecast::{Case, CaseKind, Fit, Forecast, ForecastOption},
    },
    library::Knowledge,
    query::{Query, forecast::ForecastQuery},
    trace::Trace,
    words,
};

/// `traces` holds, by its name, the sessions of each workload that has a `trace`.
pub fn forecast(
    knowledge: Knowledge<'_>,
    query: &ForecastQuery,
    traces: &IndexMap<String, Trace>,
) -> Result<Forecast, Problem> {
    let queries = phase_queries(query, traces, knowledge.catalog())?;
    let starts = starts(knowledge, query, &queries, traces)?;
    let setting = Setting { knowledge, query, starts: &starts };
    let mut forecast = setting.with_market(&vec![Departure::NONE; starts.len()], |market| {
        let mut forecast = market.premises(traces);
        match judge(market) {
            (judge, Some(best)) => advise(&mut forecast, &judge, &judge.shortlist(best)),
            (judge, None) => {
                forecast.offers = (0..query.offers.len()).map(|offer| market.verdict(offer, None)).collect();
                words::forecast::opening::give_up(&mut forecast, &judge.homeless());
            }
        }
        forecast
    });
    forecast.sources = knowledge.sources(cited(&forecast));
    Ok(forecast)
}

fn starts<'a>(
    knowledge: Knowledge<'a>,
    query: &'a ForecastQuery,
    queries: &'a [Vec<Query>],
    traces: &IndexMap<String, Trace>,
) -> Result<Vec<Start<'a>>, Problem> {
    let mut all = Vec::new();
    for (planned, queries) in query.workloads.iter().zip(queries) {
        queries
            .iter()
            .try_for_each(|query| knowledge.validate(query))
            .map_err(|problem| planned.blame(problem))?;
        let start = Start::new(planned, queries, traces.get(&planned.name), knowledge)?;
        start.check(query)?;
        all.push(start);
    }
    Ok(all)
}

fn advise(forecast: &mut Forecast, judge: &Judge<'_, '_>, Shortlist { placements, as_today }: &Shortlist) {
    let (market, first) = (judge.market, &placements[0]);
    forecast.options =
        placements.iter().map(|placement| market.option(placement, placement == first)).collect();
    forecast.as_today = placements.iter().position(|placement| Some(placement) == as_today.as_ref());
    // What fails is no yardstick, since its figure is for other work.
    let works = |option: &&ForecastOption| option.fit != Fit::Fails;
    let (best, stay) = (forecast.options[0].clone(), forecast.best_stay().filter(works).cloned());
    let today =
        forecast.as_today.map(|position| &forecast.options[position]).filter(works).map(|today| today.amount);
    for (option, placement) in forecast.options.iter_mut().zip(placements) {
        let movers = placement.iter().flat_map(|&lease| market.movers(lease));
        let moved_in = movers.filter_map(|one| market.first_month(one)).max();
        option.saving = today.zip(option.total).map(|(today, total)| today - total);
        option.payback = stay.as_ref().and_then(|stay| compare::payback(option, stay, moved_in?));
        option.why_not = (placement != first).then(|| {
            words::forecast::why_not(&best, option, judge.objection(first, placement, [&best, option]))
        });
    }
    let taken =
        Vec::from_iter((0..market.offer_sellers.len()).map(|offer| Market::taking(offer, placements)));
    forecast.offers = taken.iter().enumerate().map(|(offer, &taken)| market.verdict(offer, taken)).collect();

    for (kind, departures) in
        [CaseKind::Slower, CaseKind::Faster].into_iter().zip(Departure::cases(market.setting.query))
    {
        let shifts = Vec::from_iter(departures.iter().map(|departure| departure.growth));
        let label = words::forecast::cases::label(market.setting.query, &shifts);
        market.setting.with_market(&departures, |market| {
            let is_slower = kind == CaseKind::Slower;
            for (option, placement) in forecast.options.iter_mut().zip(placements) {
                *if is_slower { &mut option.slower } else { &mut option.faster } =
                    market.figure_of(placement, Reading::First);
            }
            for (offer, taken) in forecast.offers.iter_mut().zip(&taken) {
                *if is_slower { &mut offer.saving_slower } else { &mut offer.saving_faster } =
                    taken.map(|(_, lease)| break_even::saving(market, lease));
            }
            let (judge, best) = shortlist::judge(market);
            forecast.cases.push(case(&judge, kind, label, first, best.as_deref()));
        });
    }
    if forecast.options.iter().any(|option| option.high.is_some_and(|high| high != option.low)) {
        let best = judge.best(&Search { lens: Lens::Against(first), ..judge.everywhere() });
        let label = "its prices at the top of their ranges, and all others at the bottom".to_owned();
        forecast.cases.push(case(judge, CaseKind::Ranges, label, first, best.as_deref()));
    }
    forecast.holds = forecast.cases.iter().all(|case| case.holds);
    forecast.is_advice = best.fit != Fit::Fails;
    let refusals = Vec::from_iter(market.offer_sellers.iter().map(|&offering| market.refusal(offering, 0)));
    words::forecast::opening::conclude(forecast, &refusals, market.cautions(first));
    let open = Vec::from_iter(first.iter().flat_map(|&lease| market.open_points(lease)));
    forecast.confirm =
        words::forecast::offers::confirm(forecast, market.setting.query, &open, market.small_print(first));
}

/// How the first option fares beside the best of another case.
fn case(
    judge: &Judge<'_, '_>,
    kind: CaseKind,
    label: String,
    first: &[Lease],
    best: Option<&[Lease]>,
) -> Case {
    let market = judge.market;
    let (lens, ours, theirs) = match kind {
        CaseKind::Ranges => (Lens::Against(first), Reading::High, Reading::Low),
        CaseKind::Slower | CaseKind::Faster => (Lens::Usual, Reading::First, Reading::First),
    };
    let rank = |placement| judge.rank_of(placement, lens);
    // An option that fails is no advice either.
    let better = best
        .filter(|best| market.grade_of(best).fails == 0)
        .filter(|best| rank(first).is_none_or(|ours| rank(best) < Some(ours)));
    let (cost, best_cost) =
        (market.figure_of(first, ours), better.map(|best| market.figure_of(best, theirs)));
    let grade = |placement| rank(placement).map(|rank| rank.grade);
    let fit = market.grade_of(first).fit();
    let dearer = better.filter(|_| best_cost.is_some_and(|best| best.amount >= cost.amount));
    Case {
        kind,
        label,
        cost,
        fit,
        holds: better.is_none() && fit != Fit::Fails,
        best: better.map(|best| market.label(best)),
        best_cost,
        why: dearer.map(|best| words::forecast::cases::why_dearer(grade(best) != grade(first))),
    }
}

fn cited(forecast: &Forecast) -> Vec<&String> {
    let mut ids = Vec::new();
    for option in &forecast.options {
        for account in &option.accounts {
            ids.extend(account.bills.iter().flat_map(|bill| bill.sources()));
            ids.extend(account.checks.iter().flat_map(|workload| &workload.checks).flat_map(Check::sources));
        }
        ids.extend(option.concerns.iter().flat_map(|concern| &concern.sources));
    }
    ids
}
