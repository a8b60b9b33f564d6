//! The first lines of a forecast: the decision, and what a reader who stops there would wish they had been told.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{
    list,
    units::{Usd, counted},
};

use super::{Refusal, cases, falls_short, figures::dollars, offers, provisos};
use crate::{
    answer::forecast::{Fit, Forecast, ForecastOption, OptionKind},
    explain::WORTH_MOVING,
    query::{ConcernKind, forecast::Month},
};

/// A narrower range is left to the tables.
const NOTABLE_RANGE: Decimal = dec!(0.01);
/// A start further ahead than this many months may be a slip.
const FAR_AHEAD: usize = 24;

/// `over the 12 months to December 2027`.
fn period(forecast: &Forecast) -> String {
    match forecast.end.since(forecast.start).unwrap_or(0) + 1 {
        1 => format!("in {}", forecast.end.name()),
        months => format!("over the {} to {}", counted(months, "month"), forecast.end.name()),
    }
}

/// For a forecast with no option at all.
pub(crate) fn give_up(forecast: &mut Forecast, refusals: &[Refusal]) {
    let names = Vec::from_iter(refusals.iter().map(|refusal| &refusal.workload));
    forecast.headline = match names.is_empty() {
        true => "No option fits: the workloads that must share an account cannot share a plan.".to_owned(),
        false => format!("No offering can run {} in every month, so there is no budget.", list(&names, "or")),
    };
    forecast.reasons = refusals.iter().map(|refusal| format!("The nearest: {}", refusal.text())).collect();
    for offer in &mut forecast.offers {
        offer.text = offers::verdict(offer, (&[], &[]), false, None);
    }
}

/// `refusals` go by offer, and `cautions` are what the workloads and their offerings add.
pub(crate) fn conclude(forecast: &mut Forecast, refusals: &[Option<Refusal>], cautions: Vec<String>) {
    for (offer, refusal) in forecast.offers.iter_mut().zip(refusals) {
        let known = (&forecast.options[..], &forecast.workloads[..]);
        offer.text = offers::verdict(offer, known, forecast.is_advice, refusal.as_ref());
    }
    forecast.headline = headline(forecast);
    forecast.reasons =
        [limits(forecast), of_moving(forecast), cautions, rivals(forecast), of_dates(forecast)].concat();
    forecast.confidence = cases::confidence(forecast);
}

impl Forecast {
    /// The best option in which nothing moves, with or without an offer.
    pub fn best_stay(&self) -> Option<&ForecastOption> {
        let today = &self.options[self.as_today?];
        self.options.iter().find(|option| option.assignment == today.assignment)
    }

    /// The workloads that leave their incumbents under the first option, each with whether its cost of that is known.
    fn moved(&self) -> Vec<(&str, bool)> {
        let assignment = &self.options[0].assignment;
        let moves = self
            .workloads
            .iter()
            .filter(|one| one.incumbent.as_ref().is_some_and(|own| assignment.get(&one.name) != Some(own)));
        moves.map(|one| (one.name.as_str(), one.moving_cost.is_some())).collect()
    }
}

fn headline(forecast: &Forecast) -> String {
    let (first, period) = (&forecast.options[0], period(forecast));
    let cost = match first.high {
        Some(high) if high - first.low > first.amount.times(NOTABLE_RANGE) => {
            format!("{} (between {} and {})", dollars(first.amount), dollars(first.low), dollars(high))
        }
        _ => first.figure().shown(),
    };
    if !forecast.is_advice {
        return format!(
            "No option meets every requirement. The nearest is this: {} ({cost} {period}).",
            first.label
        );
    }
    let declines = match forecast.offers.as_slice() {
        _ if first.offer.is_some() => String::new(),
        [] => String::new(),
        [only] => format!(", and do not sign the offer \"{}\"", only.id),
        _ => ", and sign none of the offers".to_owned(),
    };
    let proviso = match provisos(first, None, ("confirms", "and")) {
        _ if first.fit == Fit::Outgrown => ", if you can get quotas above the published plans".to_owned(),
        none if none.is_empty() => none,
        provisos => format!(", if {provisos}"),
    };
    let budget = match first.breakdown.moving {
        _ if first.total.is_none() && first.amount == Usd::ZERO => "It has no published price.".to_owned(),
        moving if moving > Usd::ZERO => {
            format!("Budget {cost} {period}, with {} for moving.", dollars(moving))
        }
        _ => format!("Budget {cost} {period}."),
    };
    let losses = forecast.offers.iter().filter(|offer| offer.advised).filter_map(|offer| {
        let loss = offer.saving_slower.filter(|&saving| saving < Usd::ZERO)?;
        let which = if first.offers.len() > 1 { format!(" \"{}\"", offer.id) } else { String::new() };
        Some(format!("At slower growth the offer{which} loses {}.", dollars(-loss)))
    });
    let decision = format!("{}{declines}{proviso}.", first.label);
    Vec::from_iter([decision, budget].into_iter().chain(against_staying(forecast)).chain(losses)).join(" ")
}

/// A move is set against the best way to stay, and staying against list prices. What fails is no yardstick.
fn against_staying(forecast: &Forecast) -> Option<String> {
    let (first, stay) = (&forecast.options[0], forecast.best_stay()?);
    let (other, name) = match &stay.offer {
        _ if std::ptr::eq(stay, first) => (&forecast.options[forecast.as_today?], "list prices"),
        Some(_) => (stay, "staying and signing"),
        None => (stay, "staying"),
    };
    let gap = dollars(Usd((other.amount - first.amount).0.abs()));
    match (first.total.is_some(), other.total.is_some()) {
        _ if other.amount == first.amount || (other.fit == Fit::Fails && !std::ptr::eq(stay, first)) => None,
        (true, true) if other.amount < first.amount => Some(format!("That is {gap} more than {name}.")),
        (true, true) => Some(format!("That is {gap} less than {name}.")),
        (true, false) if other.amount > first.amount => {
            Some(format!("That is at least {gap} less than {name}."))
        }
        _ => None,
    }
}

/// What the first option cannot do, prove or price.
fn limits(forecast: &Forecast) -> Vec<String> {
    let (first, mut all) = (&forecast.options[0], Vec::new());
    all.extend((first.fit >= Fit::Outgrown).then(|| falls_short(first)).flatten());
    all.extend(first.months.iter().find(|month| month.total.is_none()).map(|month| {
        // A plan that is priced by quote publishes no fee, so more work can look cheaper.
        let pairs = first.accounts.iter().flat_map(|account| account.months.windows(2));
        let onset = pairs.filter(|pair| pair[1].is_lower_bound && !pair[0].is_lower_bound);
        let dropped = onset.map(|pair| pair[0].fees - pair[1].fees).max().filter(|&fees| fees > Usd::ZERO);
        let fees = dropped.map(|fees| {
            format!(" It no longer counts the {} a month of fees paid until then.", dollars(fees))
        });
        format!(
            "From {} the figure is a lower bound: the rest has no published price, so get a quote.{}",
            month.month.name(),
            fees.unwrap_or_default()
        )
    }));
    let proved =
        forecast.options.iter().find(|option| option.fit == Fit::Meets).filter(|_| first.fit != Fit::Meets);
    all.extend(proved.map(|option| {
        format!("The best option with everything proved: {} ({}).", option.label, option.figure().shown())
    }));
    // Whoever uses a raw machine has built the sandbox layer already.
    let is_news = |kind| kind != ConcernKind::RawMachine || first.kind != OptionKind::Stay;
    all.extend(
        first.concerns.iter().filter(|one| is_news(one.kind)).map(|one| format!("Against {}", one.text)),
    );
    all
}

fn of_moving(forecast: &Forecast) -> Vec<String> {
    let (first, moved) = (&forecast.options[0], forecast.moved());
    let Some(stay) = forecast.best_stay().filter(|_| !moved.is_empty()) else { return Vec::new() };
    let is_only_dearer = stay.amount > first.amount && stay.fit <= Fit::Unproven && stay.concerns.is_empty();
    let why_not = stay.why_not.as_deref().filter(|_| !is_only_dearer || first.total.is_none());
    let unstated = Vec::from_iter(moved.iter().filter(|(_, is_stated)| !is_stated).map(|(name, _)| name));
    let payback = first.payback.filter(|_| first.breakdown.moving > Usd::ZERO);
    let of_cost = [
        payback.map(|month| format!("The move pays for itself by the end of {}.", month.name())),
        (!unstated.is_empty()).then(|| {
            format!("No cost of moving was given for {}, so none is counted.", list(&unstated, "or"))
        }),
    ];
    let of_cost = of_cost.into_iter().flatten().reduce(|one, other| format!("{one} {other}"));
    why_not.map(|why_not| format!("Why not stay: {why_not}")).into_iter().chain(of_cost).collect()
}

/// The cheapest option that could do the work, if it would save enough to ask about.
fn rivals(forecast: &Forecast) -> Vec<String> {
    let first = &forecast.options[0];
    let said = forecast.best_stay().filter(|_| !forecast.moved().is_empty());
    let is_rival = |other: &&ForecastOption| {
        let is_said = said.is_some_and(|stay| std::ptr::eq(stay, *other));
        // An offer's own verdict says why it is not signed.
        let only_signs = other.assignment == first.assignment;
        other.total.is_some()
            && other.fit <= Fit::Unproven
            && other.amount < first.amount
            && !is_said
            && !only_signs
    };
    let is_notable = |other: &&ForecastOption| {
        first.kind == OptionKind::Stay || first.amount - other.amount >= first.amount.times(WORTH_MOVING)
    };
    let cheapest =
        forecast.options.iter().filter(is_rival).min_by_key(|other| other.amount).filter(is_notable);
    Vec::from_iter(cheapest.map(|other| {
        format!(
            "Passed over: {} ({}). {}",
            other.label,
            dollars(other.amount),
            other.why_not.as_deref().unwrap_or_default()
        )
    }))
}

/// A start that may be a mistyped year.
fn of_dates(forecast: &Forecast) -> Vec<String> {
    let (today, start) = (Month::of(forecast.as_of), forecast.start);
    let is_odd = start < today || start.since(today) > Some(FAR_AHEAD);
    let when = if start < today { "began in" } else { "does not begin until" };
    let text =
        || format!("The forecast {when} {}, and uses the prices known on {}.", start.name(), forecast.as_of);
    Vec::from_iter(is_odd.then(text))
}
