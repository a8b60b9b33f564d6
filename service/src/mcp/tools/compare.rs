//! `compare`: what the command's table shows.

use sanderling_advisor::Check;
use serde_json::{Map, Value, json};

use super::{Arguments, Reply, Trim, assumed, concerns, question, totals, with_basis, without_blanks};
use crate::{
    asking::{ask, for_offerings},
    backend::Backend,
    failure::Result,
    reporting::side_by_side::{Compared, SideBySide},
};

const TRIMS: &[Trim] =
    &[Trim::new("/offerings", 12, 4), Trim::new("/advice", 6, 2), Trim::new("/offerings", 12, 2)];

pub async fn call(backend: &Backend, mut arguments: Arguments) -> Result<Reply> {
    let names = arguments.take_offerings()?;
    let question = arguments.question(backend).await?;
    let (lane, read) = (question.lane(), |catalog: &_| question.read(catalog));
    ask(backend, lane, read, move |snapshot, query, trace| {
        let query = for_offerings(query, &names, &snapshot.catalog).map_err(|why| why.under("offering"))?;
        let compared = SideBySide::of(snapshot.knowledge(), &query, trace)?;
        Ok(with_basis(Reply::new(show(&compared), TRIMS), snapshot))
    })
    .await
}

fn show(all: &SideBySide<'_>) -> Value {
    let answer = &all.answer;
    let row = |one: &Compared<'_>| {
        let features = all.is_few().then(|| {
            Map::from_iter(one.features(answer.as_of).map(|(label, cell)| (label.to_owned(), cell.into())))
        });
        let row = json!({
            "offering": one.offering.id, "verdict": one.verdict, "plan": one.plan(), "bill": one.bill.as_ref().map(totals),
            "own_prices": one.has_own_prices.then_some(true), all.timing_label().to_lowercase().replace(' ', "_"): one.timing,
            "isolation": one.isolation, "features": features, "concerns": concerns(&one.concerns),
            "falls_short": Vec::from_iter(one.shortfalls.iter().map(Check::shortfall)),
        });
        without_blanks(row, &["plan", "own_prices", "features"])
    };
    let shown = json!({
        "headline": answer.headline, "advice": Vec::from_iter(all.advice()), "workload": question(answer),
        "assumed": assumed(&answer.assumptions), "offerings": Vec::from_iter(all.offerings.iter().map(row)),
        "others_ruled_out": (all.others_ruled_out > 0).then_some(all.others_ruled_out), "credit": all.credit(),
        "as_of": answer.as_of, "catalog": answer.catalog.version,
    });
    without_blanks(shown, &["others_ruled_out", "credit"])
}
