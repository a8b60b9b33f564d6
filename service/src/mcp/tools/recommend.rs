//! `recommend`: the fields of `--brief`, with what was asked, assumed and ruled out.

use sanderling_advisor::{Answer, Brief, Check, Exclusion, Quote, estimate, recommend};
use serde_json::json;

use super::{Arguments, Reply, Trim, assumed, question, with_basis, without_blanks};
use crate::{asking::ask, backend::Backend, failure::Result};

const TRIMS: &[Trim] = &[
    Trim::new("/ruled_out", 3, 0),
    Trim::new("/ranked", 5, 3),
    Trim::new("/confirm", 5, 2),
    Trim::new("/ranked", 5, 1),
    Trim::new("/advice", 10, 4),
];

pub async fn call(backend: &Backend, arguments: Arguments) -> Result<Reply> {
    let question = arguments.question(backend).await?;
    let (lane, read) = (question.lane(), |catalog: &_| question.read(catalog));
    ask(backend, lane, read, |snapshot, query, trace| {
        let answer = recommend(snapshot.knowledge(), &query, trace)?;
        // An answer has no concerns for what it rules out, and a model may well advise raising the budget.
        let is_too_dear =
            answer.excluded.iter().any(|out| answer.explanation.over_budget(&out.offering).is_some());
        let quotes =
            if is_too_dear { estimate(snapshot.knowledge(), &query, None)?.bills } else { Vec::new() };
        Ok(with_basis(reply(&answer, &quotes), snapshot))
    })
    .await
}

fn reply(answer: &Answer, quotes: &[Quote]) -> Reply {
    let ruled_out = answer.excluded.iter().filter(|out| !out.is_unasked()).map(|out: &Exclusion| {
        let concerns = quotes
            .iter()
            .filter(|quote| quote.bill.offering == out.offering)
            .flat_map(|quote| &quote.concerns);
        let row = json!({
            "offering": out.offering, "why": out.reasons().next().map(Check::shortfall),
            "concerns": Vec::from_iter(concerns.map(|concern| concern.kind)),
        });
        without_blanks(row, &[])
    });
    Reply::new(json!(Brief::uncut(answer)), TRIMS)
        .with("workload", question(answer))
        .with("assumed", assumed(&answer.assumptions))
        .with("ruled_out", Vec::from_iter(ruled_out))
}
