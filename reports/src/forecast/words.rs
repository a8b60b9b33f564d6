//! What several parts of a forecast's report say alike.

use chrono::Datelike;
use sanderling_advisor::{
    dollars,
    forecasts::{Figure, Fit, Forecast, ForecastMonth, ForecastOption, OfferVerdict},
    query::forecast::Month,
};
use sanderling_catalog::units::Usd;

use crate::{
    label::{label, prose_within},
    view::{Cell, Mark},
};

/// The longest name that a file may give, in the widest characters.
const WIDEST_NAME: usize = 80;
/// Room for a headline that names every workload and offer, and sets conditions on every vendor.
const WIDEST_PARAGRAPH: usize = 2400;

pub fn prose(text: &str) -> String {
    prose_within(text, WIDEST_PARAGRAPH)
}

pub fn name(text: &str) -> String {
    label(text, WIDEST_NAME)
}

/// `May 2027`, `January to December 2027` or `July 2027 to June 2028`.
pub fn span(first: Month, last: Month) -> String {
    if first == last {
        first.name()
    } else if first.first_day().year() == last.first_day().year() {
        format!("{} to {}", first.first_day().format("%B"), last.name())
    } else {
        format!("{} to {}", first.name(), last.name())
    }
}

/// From the start of an offer's first term to the end of its last.
pub fn offer_span(offer: &OfferVerdict) -> String {
    let ends = offer.periods.first().zip(offer.periods.last());
    ends.map(|(first, last)| span(first.0, last.1)).unwrap_or_default()
}

/// The option in which nothing moves and nothing is signed.
pub fn staying(forecast: &Forecast) -> Option<&ForecastOption> {
    forecast.options.get(forecast.as_today?)
}

/// That option, unless it fails a requirement: nothing is saved against what cannot do the work.
pub fn saved_against(forecast: &Forecast) -> Option<&ForecastOption> {
    staying(forecast).filter(|staying| staying.fit != Fit::Fails)
}

/// What the first option is set against, and what to call that. `None` if the first option is to stay as we are.
pub fn baseline(forecast: &Forecast) -> Option<(&ForecastOption, &'static str)> {
    let (first, staying) = (forecast.options.first()?, staying(forecast)?);
    let name = if first.assignment == staying.assignment { "With no offer" } else { "If we stay" };
    (forecast.as_today != Some(0)).then_some((staying, name))
}

/// What the first option's cost is called.
pub fn cost_heading(forecast: &Forecast) -> &'static str {
    if forecast.is_advice { "Budget" } else { "Nearest option" }
}

/// A month that has a total is still a lower bound where its amount is a cheaper reading of the catalog.
pub fn is_lower_bound(month: &ForecastMonth) -> bool {
    month.total != Some(month.amount)
}

/// As `show` writes it, after `at least` if it is a lower bound.
pub fn bounded(amount: Usd, is_lower_bound: bool, show: impl Fn(Usd) -> String) -> String {
    match (is_lower_bound, amount == Usd::ZERO) {
        (false, _) => show(amount),
        (true, true) => "unpriced".to_owned(),
        (true, false) => format!("at least {}", show(amount)),
    }
}

/// `$900 to $1,100`, if the catalog's prices leave a range.
pub fn range(option: &ForecastOption) -> Option<String> {
    let (low, high) = (dollars(option.low), dollars(option.high?));
    (low != high).then(|| format!("{low} to {high}"))
}

/// False if nothing grows, so that slower and faster growth are the plan itself.
pub fn varies_with_growth(option: &ForecastOption) -> bool {
    [option.slower, option.faster].iter().any(|case| *case != option.figure())
}

pub fn figure_cell(figure: Figure) -> Cell {
    Cell::new(figure.shown())
}

pub fn fit_mark(fit: Fit) -> Mark {
    match fit {
        Fit::Meets => Mark::good("Meets"),
        Fit::Unproven => Mark::open("Unproven"),
        Fit::Outgrown => Mark::caution("Outgrown"),
        Fit::Fails => Mark::bad("Fails"),
    }
}

/// The name of an offering that some option uses, or else its id.
pub fn offering_name(forecast: &Forecast, id: &str) -> String {
    let mut accounts = forecast.options.iter().flat_map(|option| &option.accounts);
    name(accounts.find(|account| account.offering == id).map_or(id, |account| &account.name))
}
