//! `estimate`: bills, or a sweep's break-evens.

use std::cmp::Reverse;

use sanderling_advisor::{Estimates, Quote, Sweep};
use serde_json::{Value, json};

use super::{Arguments, Reply, Trim, assumed, how_it_was_read, itemised, totals, with_basis, without_blanks};
use crate::{
    asking::{EstimateOptions, Estimated, ask},
    backend::Backend,
    failure::Result,
    text::remarks,
};

const MOST_ITEMISED: usize = 2;
const TRIMS: &[Trim] = &[
    Trim::new("/workloads", 12, 3),
    Trim::new("/bills", 15, 2),
    Trim::new("/points", 11, 0),
    Trim::new("/break_evens", 10, 3),
];

pub async fn call(backend: &Backend, mut arguments: Arguments, verbose: bool) -> Result<Reply> {
    let offerings = arguments.take_offerings()?;
    let options = EstimateOptions { offerings, ..EstimateOptions::take(&mut arguments.parameters)? };
    let question = arguments.question(backend).await?;
    let (lane, read) = (options.lane(&question), |catalog: &_| question.read(catalog));
    ask(backend, lane, read, move |snapshot, query, trace| {
        let shown = match options.estimate(snapshot.knowledge(), query, trace)? {
            Estimated::Bills(bills) => of_bills(&bills, verbose),
            Estimated::Curves(curves) => of_sweep(&curves),
        };
        Ok(with_basis(Reply::new(shown, TRIMS), snapshot))
    })
    .await
}

/// Of a trace, the latest month comes first.
fn of_bills(estimates: &Estimates, verbose: bool) -> Value {
    let is_itemised = verbose || estimates.bills.len() <= MOST_ITEMISED;
    let row = |quote: &Quote| {
        let bill = &quote.bill;
        // Without its GPU, the figure for work that does not fit would only mislead.
        let figures = (quote.fits || !bill.without_gpu)
            .then(|| if is_itemised { itemised(bill) } else { totals(bill) });
        let row = json!({
            "offering": bill.offering, "month": bill.month, "plan": bill.plan_name, "fits": quote.fits, "bill": figures,
            "remarks": remarks(quote),
        });
        without_blanks(row, &["month", "plan"])
    };
    let mut quotes = Vec::from_iter(&estimates.bills);
    quotes.sort_by_key(|quote| Reverse(&quote.bill.month));
    let shown = json!({
        "workloads": Vec::from_iter(estimates.loads.iter().rev().map(|load| &load.summary)),
        "trace": how_it_was_read(estimates.trace.as_ref()), "job": estimates.job.as_ref().map(|job| &job.text),
        "assumed": assumed(&estimates.assumptions), "bills": Vec::from_iter(quotes.into_iter().map(row)),
        "as_of": estimates.as_of, "catalog": estimates.catalog.version,
    });
    without_blanks(shown, &["job"])
}

fn of_sweep(sweep: &Sweep) -> Value {
    let points = sweep.points.iter().enumerate().map(|(index, point)| {
        let cheapest = sweep.curves.iter().find(|curve| point.cheapest.as_ref() == Some(&curve.offering));
        json!({"at": point.label, "cheapest": point.cheapest, "cost": cheapest.and_then(|curve| curve.costs[index])})
    });
    json!({
        "sweep": sweep.variable, "break_evens": Vec::from_iter(sweep.break_evens.iter().map(|point| &point.text)),
        "complete": sweep.complete, "points": Vec::from_iter(points), "conditions": sweep.conditions,
        "as_of": sweep.as_of, "catalog": sweep.catalog.version,
    })
}
