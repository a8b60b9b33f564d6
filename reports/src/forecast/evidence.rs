//! The appendix.

use sanderling_advisor::{
    forecasts::{Account, Forecast, ForecastOption, WorkloadForecast},
    query::forecast::Month,
};
use sanderling_catalog::{list, units::grouped};

use super::{
    budget, choices,
    fit::CONTINUED,
    words::{self, name, prose},
};
use crate::{
    sections::{check_cell, configuration, itemised},
    sources::Sources,
    text::or_dash,
    text::{requirement_label, sentence},
    view::{Block, Cell, Layout, Section, Table},
};

/// As many as fit across a printed page, at two columns each.
const WORKLOADS_TO_A_TABLE: usize = 4;

/// `continued` is what the memo had no room for.
pub fn sections(forecast: &Forecast, continued: Vec<Block>, sources: &mut Sources<'_>) -> Vec<Section> {
    let accounts = forecast.options.first().map_or(&[][..], |first| &first.accounts);
    let all = [
        Some(Section::new("continued", CONTINUED, "What did not fit on its two pages.", continued)),
        budget::months(forecast),
        Some(volumes(forecast)),
        Some(events(forecast)),
        Some(choices::options(forecast, sources)),
        Some(choices::offers(forecast)),
        Some(choices::cases(forecast)),
        Some(bills(accounts, sources)),
        Some(checks(accounts, sources)),
        Some(assumptions(forecast)),
    ];
    let kept = all.into_iter().flatten().filter(|section| !section.blocks.is_empty());
    kept.zip(1..).map(|(section, number)| Section { number, ..section }).collect()
}

fn volumes(forecast: &Forecast) -> Section {
    let block = |workloads: &[WorkloadForecast]| {
        let of_each = workloads.iter().flat_map(|workload| [name(&workload.name), "Peak".to_owned()]);
        let mut table = Table::new(Layout::Plain, ["Month".to_owned()].into_iter().chain(of_each))
            .with_numbers(1..=2 * workloads.len());
        for (index, volume) in workloads[0].months.iter().enumerate() {
            let volumes = workloads.iter().filter_map(|workload| workload.months.get(index));
            let figures = volumes.flat_map(|volume| [grouped(volume.sessions), grouped(volume.peak)]);
            table.push([volume.month.short_name()].into_iter().chain(figures).map(Cell::new));
        }
        Block::table(table)
    };
    let blocks = forecast.workloads.chunks(WORKLOADS_TO_A_TABLE).map(block).collect();
    Section::new("volumes", "The work", "Each workload’s sessions, and the most that run at once.", blocks)
}

fn events(forecast: &Forecast) -> Section {
    let block = |option: &ForecastOption| {
        let of_each = option
            .accounts
            .iter()
            .flat_map(|account| account.events.iter().map(move |event| (account, event)));
        let mut events = Vec::from_iter(of_each);
        events.sort_by_key(|(_, event)| event.month);
        let mut table = Table::new(Layout::Plain, ["Month", "Vendor", "Plan", "What happens"]);
        for (account, event) in events {
            table.push([
                Cell::new(event.month.short_name()),
                Cell::verbatim(name(&account.name)),
                Cell::verbatim(or_dash(event.plan.as_deref().map(name))),
                Cell::new(prose(&event.text)),
            ]);
        }
        Block::table(table).headed(prose(&option.label))
    };
    let first = forecast.options.first();
    let has_same_events = |one: &ForecastOption, other: &ForecastOption| {
        one.accounts
            .iter()
            .map(|account| &account.events)
            .eq(other.accounts.iter().map(|account| &account.events))
    };
    let staying = words::staying(forecast)
        .filter(|staying| first.is_some_and(|first| !has_same_events(first, staying)));
    let options = first.into_iter().chain(staying);
    Section::new("events", "When plans change", "", options.map(block).collect())
}

fn bills(accounts: &[Account], sources: &mut Sources<'_>) -> Section {
    let mut blocks = Vec::new();
    for account in accounts {
        for (index, bill) in account.bills.iter().enumerate() {
            let month = bill.month.as_ref().and_then(|month| month.parse().ok()).map(Month::name);
            let month =
                month.unwrap_or_else(|| format!("the {} month", if index == 0 { "first" } else { "last" }));
            let items = bill.notes.iter().map(|note| Cell::new(prose(note))).collect();
            let block = Block { items, ..Block::table(itemised(bill, sources)) };
            let block = block.headed(format!("{}, {month}", name(&account.name)));
            blocks.push(block.captioned(prose(&sentence(&configuration(bill, None)))));
        }
    }
    let lead = "Each vendor’s first and last month under option 1, before tax. They have an offer’s discount, but no \
                prepayment, shortfall or cost of moving.";
    Section::new("bills", "Itemised bills", lead, blocks)
}

fn checks(accounts: &[Account], sources: &mut Sources<'_>) -> Section {
    let mut blocks = Vec::new();
    for account in accounts {
        for checked in &account.checks {
            let mut table = Table::new(Layout::Plain, ["Requirement", "What is on record"]);
            for check in &checked.checks {
                let asked =
                    Cell::new(requirement_label(&check.requirement)).noting([sentence(&prose(&check.asked))]);
                table.push([asked, check_cell(check, sources)]);
            }
            let heading =
                format!("{} on {}, {}", name(&checked.workload), name(&account.name), checked.month.name());
            blocks.push(Block::table(table).headed(heading));
        }
    }
    let lead = "Each workload under option 1, in its worst month. Unproven means that the evidence is missing, disputed \
                or too weak; it is not a pass.";
    Section::new("checks", "Requirements", lead, blocks)
}

fn assumptions(forecast: &Forecast) -> Section {
    let block = |workload: &WorkloadForecast| {
        let listed = |heading: &str, pieces: Vec<String>| {
            (!pieces.is_empty())
                .then(|| Cell::new(prose(&format!("{}.", pieces.join("; ")))).labelled(heading))
        };
        let assumed = workload.assumptions.iter().map(ToString::to_string);
        let trace = workload.trace.as_ref();
        let left_out = trace.iter().flat_map(|trace| &trace.left_out);
        let left_out = Vec::from_iter(left_out.map(ToString::to_string));
        let items = [
            listed("Planned", vec![workload.summary.trim_end_matches('.').to_owned()]),
            listed("Required", workload.requirements.clone()),
            listed("Not stated, so assumed", assumed.collect()),
            listed(
                "Left out of its trace",
                Vec::from_iter((!left_out.is_empty()).then(|| list(&left_out, "and"))),
            ),
            listed("Changed in its trace", trace.map(|trace| trace.what_ifs.clone()).unwrap_or_default()),
        ];
        let remarks = trace.iter().flat_map(|trace| &trace.remarks).map(|remark| Cell::new(prose(remark)));
        Block::list(items.into_iter().flatten().chain(remarks)).headed(name(&workload.name))
    };
    Section::new("assumptions", "Assumptions", "", forecast.workloads.iter().map(block).collect())
}
