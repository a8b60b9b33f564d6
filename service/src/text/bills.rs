use sanderling_advisor::{Bill, CheckStatus, Estimates, Line, LineKind, Load, Quote, Sweep};
use sanderling_catalog::units::{Number, grouped};
use sanderling_reports::shared::{is_lump_sum, is_range};

use super::{answer::sourced_finding, assumed, bullets, revision, section, source_list};
use crate::output::{paragraph, table};

/// With more bills than this, only their totals are shown unless asked.
const MOST_ITEMISED: usize = 4;

pub(super) fn itemised(bill: &Bill) -> String {
    let row = |line: &Line| {
        let decimals = if line.quantity.trunc().is_zero() { 9 } else { 3 };
        let quantity = format!("{} × {}", Number(line.quantity.round_dp(decimals)), line.unit);
        let [quantity, rate] =
            if is_lump_sum(line) { Default::default() } else { [quantity, line.rate.exact()] };
        [line.label.clone(), quantity, rate, line.amount.pretty()]
    };
    let total = match bill.total {
        Some(total) if is_range(bill) => {
            [format!("Total (range {})", bill.range()), String::new(), String::new(), total.pretty()]
        }
        _ => ["Total".to_owned(), String::new(), String::new(), bill.range()],
    };
    let lines = bill.lines.iter().filter(|line| line.kind != LineKind::Rounding).map(row);
    table(&["bill", "quantity", "rate>", "amount>"], lines.chain([total])) + &bullets(&bill.notes)
}

pub fn estimates(estimates: &Estimates, verbose: bool) -> String {
    let mut out = String::new();
    for load in &estimates.loads {
        let quotes: Vec<&Quote> =
            estimates.bills.iter().filter(|quote| quote.bill.month == load.month).collect();
        out += &describe(load);
        if quotes.len() > 1 || estimates.bills.len() > MOST_ITEMISED {
            out += "\n";
            out += &table(
                &["offering", "plan", "a month>", "a session>", "remarks"],
                quotes.iter().map(|quote| row(quote)),
            );
        }
        for quote in quotes.iter().filter(|_| verbose || estimates.bills.len() <= MOST_ITEMISED) {
            let bill = &quote.bill;
            let setup = [&bill.plan_name, &bill.runtime, &bill.region, &bill.gpu]
                .into_iter()
                .flatten()
                .chain(&bill.sizes);
            let unmet = quote.checks.iter().map(|check| {
                format!("{}: {}", check.status, sourced_finding(check, &estimates.sources, false))
            });
            let remarks = bullets(bill.unpriced.iter().map(|what| format!("unpriced: {what}")).chain(unmet));
            out += &section(
                &format!("{}: {}", bill.name, setup.cloned().collect::<Vec<_>>().join(" | ")),
                itemised(bill) + &remarks,
            );
        }
        out += "\n";
    }
    if verbose {
        out += &source_list(&estimates.sources);
    }
    out += &assumed(&estimates.assumptions);
    out + &paragraph(&format!("At the prices of {}, from {}.", estimates.as_of, revision(&estimates.catalog)))
}

fn describe(load: &Load) -> String {
    let starts = load.peak_starts.map(|(second, minute)| {
        format!("; at most {} started in a second and {} in a minute", grouped(second), grouped(minute))
    });
    paragraph(&format!("Workload: {}{}.", load.summary, starts.unwrap_or_default()))
}

fn row(quote: &Quote) -> [String; 5] {
    let bill = &quote.bill;
    let named = |status: CheckStatus, label: &str| {
        let names: Vec<&str> = quote
            .checks
            .iter()
            .filter(|check| check.status == status)
            .map(|check| check.requirement.as_str())
            .collect();
        (!names.is_empty()).then(|| format!("{label}: {}", names.join(", ")))
    };
    let unpriced: Vec<&str> = bill.unpriced.iter().filter_map(|what| what.split([':', ';']).next()).collect();
    let remarks = [
        named(CheckStatus::Failed, "DOES NOT FIT"),
        named(CheckStatus::Unproven, "unproven"),
        (!unpriced.is_empty()).then(|| format!("unpriced: {}", unpriced.join(", "))),
    ];
    [
        bill.offering.clone(),
        bill.plan_name.clone().unwrap_or_else(|| "-".to_owned()),
        bill.range(),
        bill.per_session.map_or_else(|| "-".to_owned(), |each| each.pretty()),
        remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
    ]
}

pub fn sweep(sweep: &Sweep) -> String {
    // The most columns that fit a terminal.
    const POINTS_PER_TABLE: usize = 6;
    let mut out = paragraph(&format!(
        "Monthly cost by {}. * marks the cheapest; - is unpriced or does not fit.",
        sweep.variable
    ));
    for (chunk, points) in sweep.points.chunks(POINTS_PER_TABLE).enumerate() {
        let headings: Vec<String> = points.iter().map(|point| format!("{}>", point.label)).collect();
        let headings: Vec<&str> =
            ["offering"].into_iter().chain(headings.iter().map(String::as_str)).collect();
        let rows = sweep.curves.iter().map(|curve| {
            let cells = points.iter().zip(&curve.costs[chunk * POINTS_PER_TABLE..]).map(|(point, cost)| {
                let mark = if point.cheapest.as_ref() == Some(&curve.offering) { "*" } else { "" };
                cost.map_or_else(|| "-".to_owned(), |cost| format!("{mark}{}", cost.pretty()))
            });
            [curve.offering.clone()].into_iter().chain(cells).collect::<Vec<_>>()
        });
        out += &format!("\n{}", table(&headings, rows));
    }
    let has_cheapest = sweep.points.iter().any(|point| point.cheapest.is_some());
    let unchanged = sweep.break_evens.is_empty().then_some(if has_cheapest {
        "The cheapest is the same at every point."
    } else {
        "Nothing both fits and has a price at any point."
    });
    out +=
        &section("Break-evens", bullets(sweep.break_evens.iter().map(|point| &*point.text).chain(unchanged)));
    out += &format!("\n{}", assumed(&sweep.assumptions));
    out + &paragraph(&format!("At the prices of {}, from {}.", sweep.as_of, revision(&sweep.catalog)))
}
