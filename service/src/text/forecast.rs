//! A forecast: one screen, or everything.

use sanderling_advisor::{
    dollars,
    forecasts::{
        Account, Breakdown, Figure, Fit, Forecast, ForecastMonth, ForecastOption, OfferVerdict, PlanEvent,
        PlanEventKind, WorkloadForecast,
    },
    query::forecast::Month,
};
use sanderling_catalog::units::{Usd, grouped};
use sanderling_reports::shared::{label, prose, sentence};

use super::{
    about_trace, assumed, bills::itemised, bullets, evidence::sourced_finding, revision, section, source_list,
};
use crate::output::{paragraph, table, width};

/// The answer fits the first of these if it can, and otherwise the second.
const MOST_LINES: [usize; 2] = [32, 42];
/// With more, the budget goes by years.
const MOST_QUARTERS: usize = 8;
/// No name in a forecast's file is longer.
const WIDEST_NAME: usize = 40;

/// How many of each thing are shown.
#[derive(Clone, Copy)]
struct Room {
    options: usize,
    events: usize,
    to_confirm: usize,
}

/// Roomiest first.
const ROOMS: [Room; 6] = [
    Room { options: 6, events: 6, to_confirm: 4 },
    Room { options: 5, events: 4, to_confirm: 3 },
    Room { options: 4, events: 3, to_confirm: 3 },
    Room { options: 4, events: 3, to_confirm: 2 },
    Room { options: 3, events: 2, to_confirm: 2 },
    Room { options: 3, events: 2, to_confirm: 1 },
];

/// It holds no control character but the line feed.
pub fn forecast(forecast: &Forecast, verbose: bool) -> String {
    let text = if verbose { everything(forecast) } else { one_screen(forecast) };
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

fn one_screen(forecast: &Forecast) -> String {
    let [.., tightest] = ROOMS;
    let fitting = |most: usize| {
        ROOMS.into_iter().map(|room| summary(forecast, room)).find(|text| text.lines().count() <= most)
    };
    MOST_LINES.into_iter().find_map(fitting).unwrap_or_else(|| summary(forecast, tightest))
}

fn summary(forecast: &Forecast, room: Room) -> String {
    let first = forecast.options.first();
    [
        opening(forecast),
        options(forecast, room.options),
        first.map(|first| budget(forecast, first)).unwrap_or_default(),
        first.map(|first| limits_reached(first, room.events)).unwrap_or_default(),
        said(&forecast.confidence),
        some_of("Get in writing", &forecast.confirm, room.to_confirm),
        paragraph(&format!(
            "As of {}. --verbose shows everything; --out memo.html writes the memo.",
            forecast.as_of
        )),
    ]
    .concat()
}

/// A paragraph that may quote the user's names, or nothing.
fn said(text: &str) -> String {
    if text.is_empty() { String::new() } else { paragraph(&prose(text)) }
}

fn name(text: &str) -> String {
    label(text, WIDEST_NAME)
}

fn opening(forecast: &Forecast) -> String {
    let verdicts = forecast.offers.iter().map(|offer| &offer.text);
    [&forecast.headline].into_iter().chain(&forecast.reasons).chain(verdicts).map(|text| said(text)).collect()
}

/// The first few of a list, under a heading that counts the rest.
fn some_of(heading: &str, all: &[String], most: usize) -> String {
    let body = bullets(all.iter().take(most).map(|text| prose(text)));
    match all.len().saturating_sub(most) {
        _ if body.is_empty() => body,
        0 => format!("{heading}\n{body}"),
        more => format!("{heading} ({more} more with --verbose)\n{body}"),
    }
}

fn options(forecast: &Forecast, most: usize) -> String {
    let Some(first) = forecast.options.first() else { return "\n".to_owned() };
    let rows = forecast.options.iter().zip(1..).take(most).map(|(option, rank): (_, usize)| {
        let against = if rank == 1 { String::new() } else { against(option, first) };
        [rank.to_string(), prose(&option.label), option.figure().shown(), against, fit(option)]
    });
    format!("\n{}\n", table(&["#>", "option", "cost>", "against 1>", "fit"], rows))
}

/// How much more an option costs than the first, as far as that is known.
fn against(option: &ForecastOption, first: &ForecastOption) -> String {
    let more = option.amount - first.amount;
    match (option.total, first.total) {
        (Some(_), Some(_)) => signed(more),
        (None, Some(_)) if more > Usd::ZERO => format!("at least {}", signed(more)),
        _ => "unknown".to_owned(),
    }
}

fn signed(sum: Usd) -> String {
    format!("{}{}", if sum > Usd::ZERO { "+" } else { "" }, dollars(sum))
}

/// `meets; legacy`.
fn fit(option: &ForecastOption) -> String {
    let mut words = vec![option.fit.label()];
    for concern in option.concerns.iter().map(|concern| concern.kind.label()) {
        if !words.contains(&concern) {
            words.push(concern);
        }
    }
    words.join("; ")
}

/// Where an option has no total, even a priced month counts at its lowest reading, and is then a lower bound.
fn sum_of(months: &[ForecastMonth]) -> Figure {
    let amount = months.iter().fold(Usd::ZERO, |sum, month| sum + month.amount);
    let is_exact = months.iter().all(|month| month.total == Some(month.amount));
    Figure { total: is_exact.then_some(amount), amount }
}

/// The first option's cost by quarter or by year, side by side as far as the terminal allows.
fn budget(forecast: &Forecast, first: &ForecastOption) -> String {
    let is_by_year = first.quarters.len() > MOST_QUARTERS;
    let period = |one: &ForecastMonth| match is_by_year {
        true => one.month.first_day().format("%Y").to_string(),
        false => one.month.quarter(),
    };
    let column = |months: &[ForecastMonth]| {
        let is_whole = months.len() == if is_by_year { 12 } else { 3 };
        let part = if is_whole { String::new() } else { format!(" ({} mo)", months.len()) };
        (format!("{}{part}>", period(&months[0])), sum_of(months).shown())
    };
    let columns = Vec::from_iter(first.months.chunk_by(|a, b| period(a) == period(b)).map(column));
    let what = if forecast.is_advice { "Budget" } else { "Nearest" };
    let widest = columns.iter().map(|(heading, cost)| heading.len().max(cost.len())).max().unwrap_or(0);
    let side_by_side = (usize::from(width()).saturating_sub(what.len() + 2) / (widest + 2)).max(1);
    let rows = columns.chunks(side_by_side).map(|columns| {
        let headings = Vec::from_iter([""].into_iter().chain(columns.iter().map(|(heading, _)| &**heading)));
        table(&headings, [[what.to_owned()].into_iter().chain(columns.iter().map(|(_, cost)| cost.clone()))])
    });
    rows.collect::<String>() + "\n"
}

/// The first option's events, in order of time.
fn events(first: &ForecastOption) -> Vec<(&Account, &PlanEvent)> {
    let all =
        first.accounts.iter().flat_map(|account| account.events.iter().map(move |event| (account, event)));
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|(_, event)| event.month);
    all
}

/// The months in which a plan or a quota runs out.
fn limits_reached(first: &ForecastOption, most: usize) -> String {
    let mut all = events(first);
    all.retain(|(_, event)| event.kind != PlanEventKind::Start);
    let more = all.len().saturating_sub(most);
    // Where the figure becomes a lower bound is the last thing to leave out.
    all.sort_by_key(|(_, event)| event.kind != PlanEventKind::LowerBound);
    all.truncate(most);
    all.sort_by_key(|(_, event)| event.month);
    let mut lines =
        Vec::from_iter(all.iter().map(|(account, event)| {
            format!("{}, {}: {}", event.month.short_name(), account.name, event.text)
        }));
    if let Some(last) = lines.last_mut().filter(|_| more > 0) {
        *last += &format!(" ({more} more with --verbose)");
    }
    lines.iter().map(|line| said(line)).collect()
}

fn everything(forecast: &Forecast) -> String {
    let mut out = opening(forecast) + &options(forecast, usize::MAX);
    out += &forecast.options.first().map(|first| budget(forecast, first)).unwrap_or_default();
    out += &(said(&forecast.confidence) + &cases(forecast));
    out += &section("Get in writing", bullets(forecast.confirm.iter().map(|text| prose(text))));
    let why_not = forecast.options.iter().zip(1..).filter_map(|(option, rank): (_, usize)| {
        Some([rank.to_string(), format!("{}. {}", prose(&option.label), prose(option.why_not.as_ref()?))])
    });
    out += &section("Why not the others", rows(&[">", ""], why_not));
    out.extend(forecast.offers.iter().map(offer));
    if let Some(first) = forecast.options.first() {
        out += &section("Option 1, month by month", months(first));
    }
    for (option, rank) in forecast.options.iter().zip(1..) {
        out.extend(option.accounts.iter().map(|one| account(forecast, option, rank, one)));
    }
    out.extend(forecast.workloads.iter().map(workload));
    out += &section("What the figures rest on", bullets(forecast.notes.iter().map(|text| prose(text))));
    out += &section("Sources", source_list(&forecast.sources));
    out + "\n" + &paragraph(&format!("As of {}, from {}.", forecast.as_of, revision(&forecast.catalog)))
}

/// A table, or nothing if it has no rows.
fn rows<Row: IntoIterator<Item = String>>(headings: &[&str], rows: impl IntoIterator<Item = Row>) -> String {
    let rows = Vec::from_iter(rows);
    if rows.is_empty() { String::new() } else { table(headings, rows) }
}

fn cases(forecast: &Forecast) -> String {
    let all = forecast.cases.iter().map(|case| {
        let cost = case.best_cost.map(|cost| format!(", {}", cost.shown())).unwrap_or_default();
        let best = case.best.as_ref().map_or("option 1".to_owned(), |best| prose(best) + &cost);
        [sentence(&prose(&case.label)), case.cost.shown(), case.fit.label().to_owned(), best]
    });
    rows(&["case", "option 1>", "fit", "best"], all)
}

fn offer(offer: &OfferVerdict) -> String {
    let sum = |sum: Usd| (sum != Usd::ZERO).then(|| dollars(sum));
    let published = if offer.is_partly_priced { ", on published prices only" } else { "" };
    let saving = |saving: Option<Usd>| saving.map(|saving| dollars(saving) + published);
    let span = |(first, last): &(Month, Month)| format!("{} to {}", first.short_name(), last.short_name());
    let facts = [
        ("Terms", Some(prose(&offer.terms))),
        ("Runs", Some(Vec::from_iter(offer.periods.iter().map(span)).join(", "))),
        ("Best taken in", offer.option.map(|position| format!("option {}", position + 1))),
        ("Saving", saving(offer.saving)),
        ("At slower growth", saving(offer.saving_slower)),
        ("At faster growth", saving(offer.saving_faster)),
        ("Shortfall", sum(offer.shortfall)),
        ("Unused credit", sum(offer.unused_credit)),
    ];
    let known = facts.into_iter().filter_map(|(heading, text)| Some([heading.to_owned(), text?]));
    section(&format!("The offer {}, from {}", name(&offer.id), offer.name), rows(&["", ""], known))
}

fn months(option: &ForecastOption) -> String {
    type Part = (&'static str, fn(&Breakdown) -> Usd);
    const PARTS: [Part; 5] = [
        ("usage>", |parts| parts.usage),
        ("fees>", |parts| parts.fees),
        ("offers>", |parts| parts.offers),
        ("own costs>", |parts| parts.own_costs),
        ("moving>", |parts| parts.moving),
    ];
    let is_used = |(_, part): &Part| option.months.iter().any(|month| part(&month.breakdown) != Usd::ZERO);
    let parts = Vec::from_iter(PARTS.into_iter().filter(is_used));
    let row = |heading: String, breakdown: &Breakdown, cost: Figure| {
        let parts = parts.iter().map(|(_, part)| dollars(part(breakdown)));
        Vec::from_iter([heading].into_iter().chain(parts).chain([cost.shown()]))
    };
    let each = (option.months.iter())
        .map(|one| row(one.month.short_name(), &one.breakdown, sum_of(std::slice::from_ref(one))));
    let headings = ["month"].into_iter().chain(parts.iter().map(|(heading, _)| *heading)).chain(["cost>"]);
    let total = row("Total".to_owned(), &option.breakdown, option.figure());
    let range = option.high.filter(|&high| high != option.low).map(|high| {
        format!("The catalog's ranges put the total between {} and {}.", dollars(option.low), dollars(high))
    });
    table(&Vec::from_iter(headings), each.chain([total])) + &bullets(range)
}

/// An account's plans, checks and invoices, as far as the forecast has them.
fn account(forecast: &Forecast, option: &ForecastOption, rank: usize, account: &Account) -> String {
    let events = account.events.iter().map(|event| [event.month.short_name(), prose(&event.text)]);
    let mut body = rows(&["", ""], events);
    for checked in account.checks.iter().filter(|checked| !checked.checks.is_empty()) {
        let setup = [&checked.runtime, &checked.region].into_iter().flatten().map(|word| format!(", {word}"));
        let (workload, month) = (name(&checked.workload), checked.month.name());
        body += &format!("  Checks of {workload} in {month}{}\n", setup.collect::<String>());
        let checks = checked.checks.iter().map(|check| {
            [format!("  {}", check.status), prose(&sourced_finding(check, &forecast.sources, rank == 1))]
        });
        body += &table(&["", ""], checks);
    }
    let running = account.months.iter().filter(|one| !one.usage.is_empty());
    let ends = [running.clone().next(), running.clone().next_back()];
    for (bill, month) in account.bills.iter().zip(ends.into_iter().flatten()) {
        body += &format!("\n  The invoice for {}\n{}", month.month.name(), itemised(bill));
    }
    let workloads = Vec::from_iter(account.workloads.iter().map(|workload| name(workload))).join(", ");
    let standing =
        if option.fit == Fit::Meets { String::new() } else { format!(" ({})", option.fit.label()) };
    section(paragraph(&format!("Option {rank}{standing}: {workloads} at {}", account.name)).trim_end(), body)
}

fn workload(workload: &WorkloadForecast) -> String {
    let facts = [
        Some(sentence(&prose(&workload.summary))),
        (!workload.requirements.is_empty())
            .then(|| format!("Requires: {}", prose(&workload.requirements.join("; ")))),
        workload.incumbent.as_ref().map(|incumbent| format!("Runs today on {incumbent}")),
        workload.moving_cost.map(|cost| format!("Moving it costs {}", dollars(cost))),
    ];
    let volumes = workload.months.iter().map(|one| {
        [one.month.short_name(), grouped(one.sessions), grouped(one.hours.0.round()), grouped(one.peak)]
    });
    let body = [
        bullets(facts.into_iter().flatten()),
        table(&["month", "sessions>", "hours>", "peak>"], volumes),
        about_trace(workload.trace.as_ref()),
        assumed(&workload.assumptions),
    ];
    section(&format!("The workload {}", name(&workload.name)), body.concat())
}
