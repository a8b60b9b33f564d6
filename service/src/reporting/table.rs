//! A comparison as a short table for a terminal.

use sanderling_advisor::{Answer, Check, Knowledge, Query, Timing, Trace, estimate, recommend};
use sanderling_catalog::{Offering, document::Problem};
use sanderling_reports::shared::{
    a_run, concern_labels, credit, has_own_prices, needs, ranked, reasons, round_range, sentence,
};

use crate::{
    glance::{FACTS, Standing, measured_start},
    output::{or_dash, paragraph, table},
    text::bullets,
};

/// Up to this many offerings each get a column, with their features and what they fall short on.
const MOST_SIDE_BY_SIDE: usize = 4;

struct Compared<'a> {
    offering: &'a Offering,
    /// One for each of [`labels`].
    cells: [String; 5],
    /// What rules it out, or else what is unproven.
    shortfalls: Vec<&'a Check>,
}

pub fn comparison(knowledge: Knowledge<'_>, query: &Query, trace: Option<&Trace>) -> Result<String, Problem> {
    let (answer, quotes) = (recommend(knowledge, query, trace)?, estimate(knowledge, query, trace)?.bills);
    // Across the market, those that are ruled out take one line.
    let (named, unnamed) =
        answer.excluded.split_at(if query.include.is_empty() { 0 } else { answer.excluded.len() });
    let ids = answer.ranked.iter().map(|one| &one.offering).chain(named.iter().map(|out| &out.offering));
    let compare = |id: &String| {
        let quote = quotes
            .iter()
            .find(|quote| quote.bill.offering == *id && quote.bill.month == answer.load.month)?;
        let offering = knowledge.catalog().offering(id).ok()?;
        let ranked = ranked(&answer, id);
        // A bill for work that an offering cannot do would only mislead.
        let bill = ranked.map(|ranked| &ranked.bill).or(quote.fits.then_some(&quote.bill));
        let own = |bill| if has_own_prices(offering, bill, answer.as_of) { " (your prices)" } else { "" };
        let cells = [
            Some(ranked.map_or_else(|| "ruled out".to_owned(), |ranked| ranked.verdict.to_string())),
            bill.map(|bill| round_range(bill) + own(bill)),
            bill.and_then(|bill| bill.plan_name.clone()),
            if answer.job.is_some() {
                bill.and_then(a_run)
            } else {
                ranked.and_then(measured_start).map(Timing::brief)
            },
            ranked.map(|one| concern_labels(&one.concerns).join(", ")).filter(|labels| !labels.is_empty()),
        ];
        let shortfalls = match ranked {
            Some(ranked) => ranked.unproven().collect(),
            None => answer.excluded.iter().find(|out| out.offering == *id)?.reasons().collect(),
        };
        Some(Compared { offering, cells: cells.map(or_dash), shortfalls })
    };
    let compared: Vec<Compared<'_>> = ids.filter_map(compare).collect();
    let body = if compared.len() <= MOST_SIDE_BY_SIDE {
        side_by_side(&compared, &answer)
    } else {
        rows(&compared, &labels(&answer))
    };
    let advice = &answer.advice;
    let rivals = advice.passed_over.iter().chain(&advice.by_speed).map(|rival| &rival.text);
    let opening =
        [&answer.headline].into_iter().chain(reasons(&answer)).chain(rivals).chain(&advice.catalog_age);
    let question = [format!("Workload: {}.", answer.load.summary)].into_iter().chain(needs(&answer));
    let opening: String = opening.cloned().chain(question).map(|text| paragraph(&text)).collect();
    let unnamed = unnamed.iter().filter(|out| !out.is_unasked()).count();
    let ruled_out = match unnamed {
        0 => String::new(),
        count => format!("Ruled out: {count} more. "),
    };
    let sources = compared.iter().flat_map(|one| one.offering.sources.values()).map(|source| &**source);
    let closing =
        paragraph(&format!("{ruled_out}For every reason, bill and source, add --out comparison.html."))
            + &credit(sources.chain(&answer.sources)).map(|credit| paragraph(&credit)).unwrap_or_default();
    Ok(if compared.is_empty() { opening + &closing } else { [opening, body, closing].join("\n") })
}

fn labels(answer: &Answer) -> [&'static str; 5] {
    ["Verdict", "A month", "Plan", if answer.job.is_some() { "A run" } else { "Start" }, "Concerns"]
}

fn rows(compared: &[Compared<'_>], labels: &[&str]) -> String {
    let row = |one: &Compared<'_>| {
        [one.offering.id.clone()].into_iter().chain(one.cells.clone()).collect::<Vec<_>>()
    };
    table(&[&["Offering"], labels].concat(), compared.iter().map(row))
}

fn side_by_side(compared: &[Compared<'_>], answer: &Answer) -> String {
    let row = |label: &str, cell: &dyn Fn(&Compared<'_>) -> String| {
        [label.to_owned()].into_iter().chain(compared.iter().map(cell)).collect::<Vec<_>>()
    };
    let mut rows: Vec<Vec<String>> = labels(answer)
        .iter()
        .enumerate()
        .map(|(index, label)| row(label, &|one| one.cells[index].clone()))
        .collect();
    rows.push(row("Isolation", &|one| {
        let ranked = ranked(answer, &one.offering.id);
        sentence(
            &ranked.map_or_else(|| one.offering.listing(answer.as_of).isolation, |one| one.isolation.clone()),
        )
    }));
    let profiles =
        Vec::from_iter(compared.iter().map(|one| (one.offering, one.offering.profile(answer.as_of))));
    rows.extend(FACTS.map(|(key, label)| {
        let cells = profiles.iter().map(|(offering, profile)| {
            Standing::in_profile(offering, profile, key, answer.as_of).to_string()
        });
        [label.to_owned()].into_iter().chain(cells).collect()
    }));
    let headings: Vec<&str> = [""].into_iter().chain(compared.iter().map(|one| &*one.offering.id)).collect();
    let shortfalls = bullets(compared.iter().filter_map(|one| {
        let (check, rest) = one.shortfalls.split_first()?;
        let more = if rest.is_empty() { String::new() } else { format!(" (1 of {})", rest.len() + 1) };
        Some(format!("{}, {}{more}. {}", one.offering.name, one.cells[0], check.shortfall()))
    }));
    table(&headings, rows) + if shortfalls.is_empty() { "" } else { "\n" } + &shortfalls
}
