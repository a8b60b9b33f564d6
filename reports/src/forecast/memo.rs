//! The two pages that are signed. Every sentence of advice is the advisor's.

use std::collections::BTreeSet;

use sanderling_advisor::{
    CheckStatus, dollars,
    forecasts::{Forecast, ForecastOption, OfferVerdict, WorkloadForecast},
};
use sanderling_catalog::{list, units::Usd};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    KeyFigure, budget, choices,
    fit::Part,
    words::{self, name, offering_name, prose, span},
};
use crate::{
    text::{counted, sentence},
    view::{Cell, Section},
};

const OFFERS_TABLED: usize = 3;
/// A longer name for the option would crowd out what it costs.
const LONGEST_OPTION_APPROVED: usize = 160;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportApproval")]
pub struct Approval {
    title: &'static str,
    /// What a signature stands for.
    pub statement: String,
    pub signers: [&'static str; 2],
}

fn advised(forecast: &Forecast) -> Option<&ForecastOption> {
    forecast.options.first().filter(|_| forecast.is_advice)
}

fn taken<'a>(forecast: &'a Forecast, option: &'a ForecastOption) -> impl Iterator<Item = &'a OfferVerdict> {
    forecast.offers.iter().filter(|offer| option.offers.contains(&offer.id))
}

fn committed(forecast: &Forecast, option: &ForecastOption) -> Usd {
    Usd::sum(taken(forecast, option).map(OfferVerdict::owed_in_all))
}

/// Every offer is shown, taken or not.
pub fn private_notice(forecast: &Forecast) -> Option<String> {
    let vendors = BTreeSet::from_iter(forecast.offers.iter().map(|offer| name(&offer.name)));
    let vendors = Vec::from_iter(vendors);
    (!vendors.is_empty()).then(|| {
        format!("This forecast holds your private terms for {}. Share it with care.", list(&vendors, "and"))
    })
}

pub fn warnings(forecast: &Forecast) -> Vec<Cell> {
    let no_advice = (!forecast.is_advice && !forecast.options.is_empty())
        .then(|| ("Not for approval", "No option fits. The figures are those of the nearest.".to_owned()));
    let is_volume_assumed = |workload: &&WorkloadForecast| {
        let mut assumed = workload.assumptions.iter();
        workload.trace.is_none() && assumed.any(|one| matches!(&*one.field, "sessions" | "duration"))
    };
    let assumed =
        Some(forecast.workloads.iter().filter(is_volume_assumed).count()).filter(|&count| count > 0);
    let assumed = assumed.map(|count| {
        let whose = counted(count, "workload");
        ("Assumed", format!("The number or the length of sessions is a default for {whose}."))
    });
    let all = [no_advice, assumed].into_iter().flatten();
    all.map(|(label, text)| Cell::new(text).labelled(label)).collect()
}

pub fn figures(forecast: &Forecast) -> Vec<KeyFigure> {
    let Some(first) = forecast.options.first() else { return Vec::new() };
    let cost = if forecast.is_advice { "Budget to approve" } else { "The nearest option" };
    let committed = Some(committed(forecast, first)).filter(|sum| *sum > Usd::ZERO);
    let staying = words::baseline(forecast).and(words::saved_against(forecast));
    let saving = staying.zip(first.saving).and_then(|(staying, saving)| {
        let (label, bound) = match (first.assignment == staying.assignment, saving >= Usd::ZERO) {
            (true, true) => ("Saved by the offer", "at least "),
            (false, true) => ("Less than staying", "at least "),
            (true, false) => ("Added by the offer", "at most "),
            (false, false) => ("More than staying", "at most "),
        };
        let bound = if staying.total.is_none() { bound } else { "" };
        // Against a cost that is wholly unknown, a difference says nothing.
        (staying.total.is_some() || staying.amount > Usd::ZERO)
            .then(|| (label, format!("{bound}{}", dollars(Usd(saving.0.abs())))))
    });
    let all = [
        Some((cost, first.figure().shown())),
        committed.map(|sum| ("Of which committed", dollars(sum))),
        saving,
        loss_if_slower(forecast),
        words::varies_with_growth(first).then(|| ("If growth is faster", first.faster.shown())),
    ];
    all.into_iter().flatten().map(|(label, amount)| KeyFigure { label, amount: sentence(&amount) }).collect()
}

/// What the advised offers that lose at slower growth would lose, against list prices.
fn loss_if_slower(forecast: &Forecast) -> Option<(&'static str, String)> {
    let savings =
        forecast.offers.iter().filter(|offer| offer.advised).filter_map(|offer| offer.saving_slower);
    let loss = savings.filter(|&saving| saving < Usd::ZERO).reduce(|sum, one| sum + one)?;
    Some(("Lost by signing, if growth is slower", dollars(-loss)))
}

/// The parts that are meant for page one, and those for page two.
pub fn parts(forecast: &Forecast) -> [Vec<Part>; 2] {
    let section = |id, title| Section::new(id, title, "", Vec::new());
    let said = |texts: &[String]| Vec::from_iter(texts.iter().map(|text| Cell::new(prose(text))));
    let mut request = advised(forecast).map(|first| request(forecast, first)).unwrap_or_default();
    let asked = if request.is_empty() { "The workloads" } else { "What is asked" };
    request.extend(forecast.workloads.iter().map(|one| workload(forecast, one)));
    let mut front = vec![
        Part::new(section("reasons", "What to know first"), said(&forecast.reasons), 4.0),
        Part::new(section("request", asked), request, 7.0),
    ];
    front.extend(budget::summary(forecast).map(|budget| Part::new(budget, Vec::new(), 1.0)));

    let alternatives = forecast.options.iter().skip(1).map(alternative).collect();
    let back = vec![
        offers(forecast),
        Part::new(section("alternatives", "Why not the alternatives"), alternatives, 2.5)
            .whole_in(choices::OPTIONS),
        Part::new(section("confirm", "What to get in writing"), said(&forecast.confirm), 5.0),
        Part::new(section("basis", "What it rests on"), said(&basis(forecast)), 3.0),
    ];
    [front, back].map(|parts| parts.into_iter().filter(|part| !part.is_empty()).collect())
}

fn request(forecast: &Forecast, first: &ForecastOption) -> Vec<Cell> {
    let (cost, period) = (sentence(&first.figure().shown()), span(forecast.start, forecast.end));
    let range = words::range(first).map(|range| format!(" Other readings of the prices give {range}."));
    let budget = format!(
        "{cost} for {period} ({}).{}",
        counted(first.months.len(), "month"),
        range.unwrap_or_default()
    );
    let mut items = vec![Cell::new(budget).labelled("Budget")];
    for offer in taken(forecast, first) {
        let (vendor, period, owed) = (name(&offer.name), words::offer_span(offer), offer.owed_in_all());
        let terms = if offer.periods.len() > 1 {
            format!(" in {} terms", offer.periods.len())
        } else {
            String::new()
        };
        let prepaid = match (offer.prepaid > Usd::ZERO, offer.periods.len()) {
            (false, _) => String::new(),
            (true, 1) => format!(" {} is paid at the start.", dollars(offer.prepaid)),
            (true, _) => format!(" {} is paid at the start of each.", dollars(offer.prepaid)),
        };
        let (id, sum) = (name(&offer.id), dollars(owed));
        items.push(if owed == Usd::ZERO {
            Cell::verbatim(format!("Take {id} from {vendor}, for {period}. It binds us to no sum."))
                .labelled("Offer")
        } else {
            let text =
                format!("{sum} to {vendor} under the offer {id}, for {period}{terms}, owed whatever we use.");
            Cell::verbatim(text + &prepaid).labelled("Commitment")
        });
    }
    items.extend(moving(forecast, first).map(|text| Cell::new(text).labelled("Cost of moving")));
    items
}

/// `None` if no workload leaves its vendor.
fn moving(forecast: &Forecast, first: &ForecastOption) -> Option<String> {
    let moves = |one: &&WorkloadForecast| {
        one.incumbent.is_some() && one.incumbent.as_ref() != first.assignment.get(&one.name)
    };
    let movers = Vec::from_iter(forecast.workloads.iter().filter(moves));
    let uncosted = movers.iter().filter(|workload| workload.moving_cost.is_none()).count();
    if uncosted == movers.len() {
        return (uncosted > 0).then(|| "None was given, so the budget has none.".to_owned());
    }
    let mut text = format!("{}, within the budget.", dollars(first.breakdown.moving));
    let payback = words::saved_against(forecast).and(first.payback);
    if let Some(month) = payback.filter(|_| first.breakdown.moving > Usd::ZERO) {
        text += &format!(" It is paid back by the end of {}.", month.name());
    }
    if uncosted > 0 {
        text += &format!(" None was given for {uncosted} of the {} workloads that move.", movers.len());
    }
    Some(text)
}

fn workload(forecast: &Forecast, workload: &WorkloadForecast) -> Cell {
    let to = advised(forecast).and_then(|first| first.assignment.get(&workload.name));
    let called = |id: &String| offering_name(forecast, id);
    let place = match (&workload.incumbent, to) {
        (Some(from), Some(to)) if from == to => format!(" Stays on {}.", called(to)),
        (Some(from), Some(to)) => format!(" Moves from {} to {}.", called(from), called(to)),
        (None, Some(to)) => format!(" Goes to {}.", called(to)),
        (Some(from), None) => format!(" Today on {}.", called(from)),
        (None, None) => String::new(),
    };
    let summary = sentence(&prose(workload.summary.trim_end_matches('.')));
    let needs = match workload.requirements.as_slice() {
        [] => String::new(),
        all => format!(" Needs {}.", prose(&all.join("; "))),
    };
    Cell::verbatim(format!("{summary}.{needs}{place}")).labelled(name(&workload.name))
}

fn offers(forecast: &Forecast) -> Part {
    let offers = choices::advised_first(forecast);
    let title = if offers.len() == 1 { "The offer" } else { "The offers" };
    let table = choices::offers_block(forecast, &offers[..offers.len().min(OFFERS_TABLED)]);
    let items = offers.iter().map(|offer| choices::verdict(offer)).collect();
    Part::new(Section::new("offer", title, "", vec![table]), items, 2.0).whole_in(choices::OFFERS)
}

fn alternative(option: &ForecastOption) -> Cell {
    let why_not = option.why_not.as_deref().map(prose).unwrap_or_default();
    Cell::new(why_not).labelled(format!("{} ({})", prose(&option.label), option.figure().shown()))
}

fn basis(forecast: &Forecast) -> Vec<String> {
    let overlays = &forecast.catalog.overlays;
    let own = (!overlays.is_empty())
        .then(|| format!("Our own prices and facts are applied, from {}.", list(overlays, "and")));
    let all = [forecast.confidence.clone()].into_iter().chain(own).chain(forecast.notes.iter().cloned());
    all.filter(|text| !text.is_empty()).collect()
}

pub fn approval(forecast: &Forecast) -> Approval {
    let Some(first) = advised(forecast) else {
        let statement =
            "No option fits, so no approval is asked for. A signature records that this memo was read.";
        return Approval {
            title: "Review",
            statement: statement.to_owned(),
            signers: ["Prepared by", "Read by"],
        };
    };
    let option = Some(prose(&first.label)).filter(|label| label.chars().count() <= LONGEST_OPTION_APPROVED);
    let option = option.map_or_else(|| "the plan above".to_owned(), |label| format!("“{label}”"));
    let period = span(forecast.start, forecast.end);
    let mut statement = if first.total.is_none() && first.amount == Usd::ZERO {
        format!("I approve {option} for {period}, at a price that is yet to be quoted")
    } else {
        format!("I approve {option}, with a budget of {} for {period}", first.figure().shown())
    };
    statement += &match committed(forecast, first) {
        sum if sum == Usd::ZERO => ".".to_owned(),
        sum => format!(", of which {} is committed.", dollars(sum)),
    };
    let mut checks = first.checks();
    if checks.any(|check| check.status == CheckStatus::Unproven) {
        statement += " This holds only once the conditions in the opening decision are confirmed.";
    }
    if first.total.is_none() && first.amount > Usd::ZERO {
        statement += " The budget is a lower bound, and no cap on the cost.";
    }
    Approval { title: "Approval", statement, signers: ["Prepared by", "Approved by"] }
}
