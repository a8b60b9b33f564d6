//! What `--verbose` shows of a forecast: every option, month, workload and check.

use sanderling_advisor::{
    TraceNotes, dollars,
    forecasts::{Account, Breakdown, Figure, Fit, Forecast, ForecastOption, OfferVerdict, WorkloadForecast},
    query::forecast::Month,
};
use sanderling_catalog::units::{Usd, grouped};
use sanderling_reports::shared::sentence;

use super::{
    budget::{budget, sum_of},
    name, opening,
    options::all_options,
    plain, said,
};
use crate::{
    output::table_if_any,
    output::{paragraph, table},
    text::{
        assumed, bills::itemised_without_flags, bullets, evidence::sourced_finding, revision, section,
        source_list,
    },
};

pub(super) fn everything(forecast: &Forecast) -> String {
    let mut out = opening(forecast, usize::MAX) + &all_options(forecast);
    out += &forecast.options.first().map(|first| budget(forecast, first)).unwrap_or_default();
    out += &(said(&forecast.confidence) + &cases(forecast));
    out += &section("Get in writing", bullets(forecast.confirm.iter().map(|text| plain(text))));
    let why_not = forecast.options.iter().zip(1..).filter_map(|(option, rank): (_, usize)| {
        Some([rank.to_string(), format!("{}. {}", plain(&option.label), plain(option.why_not.as_ref()?))])
    });
    out += &section("Why not the others", table_if_any(&[">", ""], why_not));
    out.extend(forecast.offers.iter().map(offer));
    if let Some(first) = forecast.options.first() {
        out += &section("Option 1, month by month", months(first));
    }
    for (option, rank) in forecast.options.iter().zip(1..) {
        out.extend(option.accounts.iter().map(|one| account(forecast, option, rank, one)));
    }
    out.extend(forecast.workloads.iter().map(workload));
    out += &section("What the figures rest on", bullets(forecast.notes.iter().map(|text| plain(text))));
    out += &section("Sources", source_list(&forecast.sources));
    out + "\n" + &paragraph(&format!("As of {}, from {}.", forecast.as_of, revision(&forecast.catalog)))
}

fn cases(forecast: &Forecast) -> String {
    let all = forecast.cases.iter().map(|case| {
        let cost = case.best_cost.map(|cost| format!(", {}", cost.shown())).unwrap_or_default();
        let best = case.best.as_ref().map_or("option 1".to_owned(), |best| plain(best) + &cost);
        [plain(&case.label), case.cost.shown(), case.fit.label().to_owned(), best]
    });
    table_if_any(&["case", "option 1>", "fit", "best"], all)
}

fn offer(offer: &OfferVerdict) -> String {
    let sum = |sum: Usd| (sum != Usd::ZERO).then(|| dollars(sum));
    let published = if offer.is_partly_priced { ", on published prices only" } else { "" };
    let saving = |saving: Option<Usd>| saving.map(|saving| dollars(saving) + published);
    let span = |(first, last): &(Month, Month)| format!("{} to {}", first.short_name(), last.short_name());
    let facts = [
        ("Terms", Some(plain(&offer.terms))),
        ("Runs", Some(Vec::from_iter(offer.periods.iter().map(span)).join(", "))),
        ("Best taken in", offer.option.map(|position| format!("option {}", position + 1))),
        ("Saving", saving(offer.saving)),
        ("At slower growth", saving(offer.saving_slower)),
        ("At faster growth", saving(offer.saving_faster)),
        ("Shortfall", sum(offer.shortfall)),
        ("Unused credit", sum(offer.unused_credit)),
    ];
    let known = facts.into_iter().filter_map(|(heading, text)| Some([heading.to_owned(), text?]));
    section(&format!("The offer {}, from {}", name(&offer.id), offer.name), table_if_any(&["", ""], known))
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
    let events = account.events.iter().map(|event| [event.month.short_name(), plain(&event.text)]);
    let mut body = table_if_any(&["", ""], events);
    for checked in account.checks.iter().filter(|checked| !checked.checks.is_empty()) {
        let setup = [&checked.runtime, &checked.region].into_iter().flatten().map(|word| format!(", {word}"));
        let (workload, month) = (name(&checked.workload), checked.month.name());
        body += &format!("  Checks of {workload} in {month}{}\n", setup.collect::<String>());
        let checks = checked.checks.iter().map(|check| {
            [format!("  {}", check.status), plain(&sourced_finding(check, &forecast.sources, rank == 1))]
        });
        body += &table(&["", ""], checks);
    }
    for bill in &account.bills {
        let month = bill.month.as_deref().and_then(|month| month.parse().ok()).map(Month::name);
        body +=
            &format!("\n  The invoice for {}\n{}", month.unwrap_or_default(), itemised_without_flags(bill));
    }
    let workloads = Vec::from_iter(account.workloads.iter().map(|workload| name(workload))).join(", ");
    let standing =
        if option.fit == Fit::Meets { String::new() } else { format!(" ({})", option.fit.label()) };
    section(paragraph(&format!("Option {rank}{standing}: {workloads} at {}", account.name)).trim_end(), body)
}

fn workload(workload: &WorkloadForecast) -> String {
    let facts = [
        Some(sentence(&plain(&workload.summary))),
        (!workload.requirements.is_empty())
            .then(|| format!("Requires: {}", plain(&workload.requirements.join("; ")))),
        workload.incumbent.as_ref().map(|incumbent| format!("Runs today on {incumbent}")),
        workload.moving_cost.map(|cost| format!("Moving it costs {}", dollars(cost))),
    ];
    let volumes = workload.months.iter().map(|one| {
        [one.month.short_name(), grouped(one.sessions), grouped(one.hours.round()), grouped(one.peak)]
    });
    let body = [
        bullets(facts.into_iter().flatten()),
        table(&["month", "sessions>", "hours>", "peak>"], volumes),
        said(&workload.trace.as_ref().map(TraceNotes::sentences).unwrap_or_default().join(" ")),
        assumed(&workload.assumptions),
    ];
    section(&format!("The workload {}", name(&workload.name)), body.concat())
}
