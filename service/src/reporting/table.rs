//! A comparison as a short table for a terminal.

use sanderling_reports::shared::{concern_labels, needs, round_range, sentence};

use super::side_by_side::{Compared, SideBySide};
use crate::{
    output::{or_dash, paragraph, table},
    text::bullets,
};

pub fn comparison(all: &SideBySide<'_>) -> String {
    let answer = &all.answer;
    let question = [format!("Workload: {}.", answer.load.summary)].into_iter().chain(needs(answer));
    let opening = [&answer.headline].into_iter().chain(all.advice()).cloned().chain(question);
    let opening: String = opening.map(|text| paragraph(&text)).collect();
    let ruled_out = match all.others_ruled_out {
        0 => String::new(),
        count => format!("Ruled out: {count} more. "),
    };
    let closing =
        paragraph(&format!("{ruled_out}For every reason, bill and source, add --out comparison.html."))
            + &all.credit().map(|credit| paragraph(&credit)).unwrap_or_default();
    if all.offerings.is_empty() {
        return opening + &closing;
    }
    [opening, if all.is_few() { columns(all) } else { rows(all) }, closing].join("\n")
}

/// Each with its label.
fn cells(all: &SideBySide<'_>, one: &Compared<'_>) -> [(&'static str, String); 5] {
    let own = if one.has_own_prices { " (your prices)" } else { "" };
    [
        ("Verdict", one.verdict.clone()),
        ("A month", or_dash(one.bill.as_ref().map(|bill| round_range(bill) + own))),
        ("Plan", or_dash(one.plan())),
        (all.timing_label(), or_dash(one.timing.as_ref())),
        ("Concerns", or_dash(Some(concern_labels(&one.concerns).join(", ")).filter(|all| !all.is_empty()))),
    ]
}

/// A row for each offering, of which there is at least one.
fn rows(all: &SideBySide<'_>) -> String {
    let labels = cells(all, &all.offerings[0]).map(|(label, _)| label);
    let row = |one: &Compared<'_>| {
        Vec::from_iter([one.offering.id.clone()].into_iter().chain(cells(all, one).map(|(_, cell)| cell)))
    };
    table(&[&["Offering"], &labels[..]].concat(), all.offerings.iter().map(row))
}

/// A column for each offering, of which there is at least one, and then what each falls short on.
fn columns(all: &SideBySide<'_>) -> String {
    let column = |one: &Compared<'_>| {
        let isolation = [("Isolation", sentence(&one.isolation))];
        [&cells(all, one)[..], &isolation, &one.features(all.answer.as_of)].concat()
    };
    let columns = Vec::from_iter(all.offerings.iter().map(column));
    let rows = columns[0].iter().enumerate().map(|(index, &(label, _))| {
        [label.to_owned()].into_iter().chain(columns.iter().map(move |column| column[index].1.clone()))
    });
    let headings = Vec::from_iter([""].into_iter().chain(all.offerings.iter().map(|one| &*one.offering.id)));
    let shortfalls = bullets(all.offerings.iter().filter_map(|one| {
        let (check, rest) = one.shortfalls.split_first()?;
        let more = if rest.is_empty() { String::new() } else { format!(" (1 of {})", rest.len() + 1) };
        Some(format!("{}, {}{more}. {}", one.offering.name, one.verdict, check.shortfall()))
    }));
    table(&headings, rows) + if shortfalls.is_empty() { "" } else { "\n" } + &shortfalls
}
