//! The options, the offers and the cases, each in full.

use rust_decimal::Decimal;
use sanderling_advisor::{
    dollars,
    forecasts::{CaseKind, Forecast, OfferVerdict},
};
use sanderling_catalog::units::Usd;

use super::words::{figure_cell, fit_mark, name, prose, range, varies_with_growth};
use crate::{
    label::label,
    sources::Sources,
    text::or_dash,
    text::sentence,
    view::{Block, Cell, Layout, Section, Table},
};

pub const OPTIONS: &str = "The options";
pub const OFFERS: &str = "The offers in full";
const WIDEST_ID_IN_A_TABLE: usize = 20;

pub fn options(forecast: &Forecast, sources: &mut Sources<'_>) -> Section {
    let grows = forecast.options.iter().any(varies_with_growth);
    let mut headings = vec!["Option", "Requirements", "As planned"];
    headings.extend(["Slower growth", "Faster growth"].into_iter().filter(|_| grows));
    let numbers = 2..headings.len();
    let mut table = Table::new(Layout::Plain, headings).with_numbers(numbers);
    let mut remarks = Vec::new();
    for (option, number) in forecast.options.iter().zip(1..) {
        let cells = [
            Cell::verbatim(format!("{number}. {}", prose(&option.label))),
            Cell::default().marked(fit_mark(option.fit)),
            figure_cell(option.figure()).noting(range(option)),
            figure_cell(option.slower),
            figure_cell(option.faster),
        ];
        table.push(cells).is_strong = number == 1 && forecast.is_advice;
        remarks.extend(
            option.why_not.iter().map(|text| Cell::new(prose(text)).labelled(format!("Why not {number}"))),
        );
        for concern in &option.concerns {
            let cell = Cell::new(prose(&concern.text)).citing(sources.cite(&concern.sources));
            remarks.push(cell.labelled(format!("A concern with {number}")));
        }
    }
    let lead = "Best first, each with any cost of moving. One that is outgrown passes the last plan with a published price.";
    Section::new("options", OPTIONS, lead, vec![Block::table(table), Block::list(remarks)])
}

pub fn advised_first(forecast: &Forecast) -> Vec<&OfferVerdict> {
    let mut offers = Vec::from_iter(&forecast.offers);
    offers.sort_by_key(|offer| !offer.advised);
    offers
}

pub fn verdict(offer: &OfferVerdict) -> Cell {
    Cell::new(prose(&offer.text)).labelled(name(&offer.id))
}

/// As planned, at slower growth and at faster. Faster growth can pass the last published plan where the plan does not.
fn partly_priced(forecast: &Forecast, offer: &OfferVerdict) -> [bool; 3] {
    let option = offer.option.and_then(|position| forecast.options.get(position));
    let [slower, faster] =
        option.map_or([false; 2], |one| [one.slower, one.faster].map(|case| case.total.is_none()));
    [offer.is_partly_priced, slower, faster]
}

fn offers_table(forecast: &Forecast, offers: &[&OfferVerdict]) -> Table {
    let headings =
        ["Offer", "Advised", "As planned", "Slower growth", "Faster growth", "Shortfall", "Breaks even at"];
    let mut table = Table::new(Layout::Plain, headings).with_numbers(2..headings.len());
    for offer in offers {
        let [planned, slower, faster] = partly_priced(forecast, offer).map(|is| if is { "*" } else { "" });
        let saving = |saving: Option<Usd>, mark: &str| match saving {
            None => "–".to_owned(),
            Some(loss) if loss < Usd::ZERO => format!("loses {}{mark}", dollars(-loss)),
            Some(saving) => format!("saves {}{mark}", dollars(saving)),
        };
        let percent = |share: Decimal| format!("{}% of plan", (share * Decimal::ONE_HUNDRED).round());
        let cells = [
            label(&offer.id, WIDEST_ID_IN_A_TABLE),
            (if offer.advised && forecast.is_advice { "Yes" } else { "No" }).to_owned(),
            saving(offer.saving, planned),
            saving(offer.saving_slower, slower),
            saving(offer.saving_faster, faster),
            or_dash(offer.option.map(|_| format!("{}{planned}", dollars(offer.shortfall)))),
            or_dash(offer.break_even_volume.map(percent)),
        ];
        table.push(cells.map(Cell::verbatim));
    }
    table
}

/// The table of these offers, with what its figures mean.
pub fn offers_block(forecast: &Forecast, offers: &[&OfferVerdict]) -> Block {
    let mut caption =
        "Against the same vendors with no offer. A shortfall is committed and not used, and is paid anyway."
            .to_owned();
    if offers.iter().any(|offer| partly_priced(forecast, offer).contains(&true)) {
        caption += " * Counts published prices only.";
    }
    Block::table(offers_table(forecast, offers)).captioned(caption)
}

pub fn offers(forecast: &Forecast) -> Section {
    let offers = advised_first(forecast);
    let described = offers.iter().map(|offer| verdict(offer));
    Section::new("offers", OFFERS, "", vec![offers_block(forecast, &offers), Block::list(described)])
}

pub fn cases(forecast: &Forecast) -> Section {
    let mut table = Table::new(Layout::Plain, ["Case", "Option 1 costs", "Requirements", "The best option"])
        .with_numbers([1]);
    for case in &forecast.cases {
        let kind = match case.kind {
            CaseKind::Slower => "Slower growth",
            CaseKind::Faster => "Faster growth",
            CaseKind::Ranges => "Prices at their worst",
        };
        let best = match &case.best {
            Some(best) if !case.holds => {
                Cell::verbatim(prose(best)).noting(case.best_cost.map(|cost| sentence(&cost.shown())))
            }
            _ => Cell::new(if case.holds { "Still option 1" } else { "Another" }),
        };
        let fit = Cell::default().marked(fit_mark(case.fit));
        table.push([Cell::new(kind).noting([prose(&case.label)]), figure_cell(case.cost), fit, best]);
    }
    Section::new("cases", "If the plan is wrong", prose(&forecast.confidence), vec![Block::table(table)])
}
