//! A forecast on one screen: the decision, the options, the budget, and what to get in writing.

mod budget;
mod evidence;
mod options;

use sanderling_advisor::{
    dollars,
    forecasts::{Forecast, ForecastOption, PlanEventKind},
};
use sanderling_catalog::{list, units::Usd};
use sanderling_reports::shared::{label, prose};

use super::bullets;
use crate::output::paragraph;

/// An answer that cannot fit in this, with every offer's verdict in full, aims for [`MOST_LINES`].
const USUAL_LINES: usize = 32;
const MOST_LINES: usize = 42;
/// No name in a forecast's file is longer.
const WIDEST_NAME: usize = 40;
/// A longer label of an option lists many workloads, and is not repeated.
const LONGEST_LABEL: usize = 64;

/// How many of each thing are shown.
#[derive(Clone, Copy)]
struct Room {
    verdicts: usize,
    options: usize,
    events: usize,
    to_confirm: usize,
}

impl Room {
    const fn new([verdicts, options, events, to_confirm]: [usize; 4]) -> Self {
        Self { verdicts, options, events, to_confirm }
    }
}

/// Roomiest first.
const ROOMS: [[usize; 4]; 9] = [
    [8, 6, 6, 4],
    [8, 6, 4, 3],
    [8, 5, 3, 3],
    [8, 4, 3, 2],
    [8, 3, 2, 2],
    [3, 3, 2, 2],
    [2, 3, 2, 2],
    [1, 3, 2, 2],
    [0, 2, 1, 1],
];

pub fn forecast(forecast: &Forecast, verbose: bool) -> String {
    if verbose { evidence::everything(forecast) } else { one_screen(forecast) }
}

/// The headline and the reasons are never cut, so on a narrow terminal it may be longer.
fn one_screen(forecast: &Forecast) -> String {
    let rooms @ [.., tightest] = ROOMS.map(Room::new);
    let within =
        |most: usize, room: &Room| Some(summary(forecast, *room)).filter(|text| text.lines().count() <= most);
    let mut with_every_verdict = rooms.iter().filter(|room| room.verdicts >= forecast.offers.len());
    (with_every_verdict.find_map(|room| within(USUAL_LINES, room)))
        .or_else(|| rooms.iter().find_map(|room| within(MOST_LINES, room)))
        .unwrap_or_else(|| summary(forecast, tightest))
}

fn summary(forecast: &Forecast, room: Room) -> String {
    let first = forecast.options.first();
    let more = "--verbose shows everything, and --out memo.html writes the memo.";
    [
        opening(forecast, room.verdicts),
        options::top_options(forecast, room.options),
        first.map(|first| budget::budget(forecast, first)).unwrap_or_default(),
        first.map(|first| events(first, room.events)).unwrap_or_default(),
        said(&confidence(forecast)),
        to_confirm(&forecast.confirm, room.to_confirm),
        paragraph(&format!("As of {}. {more}", forecast.as_of)),
    ]
    .concat()
}

/// Sentences that may quote the user's names. Each is bounded alone, since a paragraph on eight workloads is long.
fn plain(text: &str) -> String {
    Vec::from_iter(text.split_inclusive(". ").map(prose)).join(" ")
}

/// A paragraph, or nothing.
fn said(text: &str) -> String {
    if text.is_empty() { String::new() } else { paragraph(&plain(text)) }
}

fn name(text: &str) -> String {
    label(text, WIDEST_NAME)
}

/// `the offers "a" and "b"`.
fn the_offers<'a>(ids: impl IntoIterator<Item = &'a String>, conjunction: &str) -> Option<String> {
    let ids = Vec::from_iter(ids.into_iter().map(|id| format!("\"{id}\"")));
    let plural = if ids.len() > 1 { "s" } else { "" };
    (!ids.is_empty()).then(|| format!("the offer{plural} {}", list(&ids, conjunction)))
}

/// The offers to sign come first. Past `most_verdicts`, offers are only named, with any loss that signing risks.
fn opening(forecast: &Forecast, most_verdicts: usize) -> String {
    let mut offers = Vec::from_iter(&forecast.offers);
    offers.sort_by_key(|offer| !offer.advised);
    let (in_full, rest) = offers.split_at(most_verdicts.min(offers.len()));
    let ids =
        |advised: bool| rest.iter().filter(move |offer| offer.advised == advised).map(|offer| &offer.id);
    let losses = rest.iter().filter(|offer| offer.advised).filter_map(|offer| {
        let saving = offer.saving_slower.filter(|&saving| saving < Usd::ZERO)?;
        Some(format!("At slower growth \"{}\" loses {}.", offer.id, dollars(-saving)))
    });
    let named = [
        the_offers(ids(true), "and").map(|offers| format!("Sign {offers}.")),
        losses.reduce(|all, next| format!("{all} {next}")),
        the_offers(ids(false), "or").map(|offers| format!("Do not sign {offers}.")),
        (!rest.is_empty()).then(|| "--verbose says why.".to_owned()),
    ];
    let named = Vec::from_iter(named.into_iter().flatten()).join(" ");
    let verdicts = in_full.iter().map(|offer| &offer.text).chain([&named]);
    [&forecast.headline].into_iter().chain(&forecast.reasons).chain(verdicts).map(|text| said(text)).collect()
}

/// The months in which a plan or a quota runs out, and then other changes as far as there is room.
fn events(first: &ForecastOption, most: usize) -> String {
    let mut all = Vec::new();
    for account in &first.accounts {
        let changes = account.events.iter().filter(|event| event.kind != PlanEventKind::Start);
        all.extend(changes.map(|event| (&account.name, event)));
    }
    let more = all.len().saturating_sub(most);
    all.sort_by_key(|(_, event)| {
        (event.kind != PlanEventKind::LowerBound, event.kind != PlanEventKind::RunsOut, event.month)
    });
    all.truncate(most);
    all.sort_by_key(|(_, event)| event.month);
    let mut lines = Vec::from_iter(
        all.iter().map(|(account, event)| format!("{}, {account}: {}", event.month.short_name(), event.text)),
    );
    if let Some(last) = lines.last_mut().filter(|_| more > 0) {
        *last += &format!(" ({more} more with --verbose)");
    }
    lines.iter().map(|line| said(line)).collect()
}

/// The long label and the rank of each listed option that is the best in some case.
fn numbered_rivals(forecast: &Forecast) -> impl Iterator<Item = (&String, usize)> {
    let labels = forecast.cases.iter().filter_map(|case| case.best.as_ref());
    labels.filter(|label| label.chars().count() > LONGEST_LABEL).filter_map(|label| {
        Some((label, forecast.options.iter().position(|option| option.label == *label)? + 1))
    })
}

/// The advisor's sentences, with an option's number in place of its long label.
fn confidence(forecast: &Forecast) -> String {
    numbered_rivals(forecast).fold(forecast.confidence.clone(), |text, (label, rank)| {
        text.replace(&format!("{label} ("), &format!("option {rank} ("))
    })
}

fn to_confirm(all: &[String], most: usize) -> String {
    let body = bullets(all.iter().take(most).map(|text| plain(text)));
    match all.len().saturating_sub(most) {
        _ if body.is_empty() => body,
        0 => format!("Get in writing\n{body}"),
        more => format!("Get in writing ({more} more with --verbose)\n{body}"),
    }
}
