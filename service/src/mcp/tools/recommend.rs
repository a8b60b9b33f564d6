//! `recommend`: the fields of `--brief`, with what was asked, assumed and ruled out.

use sanderling_advisor::{Answer, Brief, Check, Exclusion, recommend};
use serde_json::json;

use super::{Arguments, Reply, Trim, assumed, question, with_warning};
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
        Ok(with_warning(reply(&recommend(snapshot.knowledge(), &query, trace)?), snapshot))
    })
    .await
}

fn reply(answer: &Answer) -> Reply {
    let ruled_out = answer.excluded.iter().filter(|out| !out.is_unasked()).map(|out: &Exclusion| {
        json!({"offering": out.offering, "why": out.reasons().next().map(Check::shortfall)})
    });
    Reply::new(json!(Brief::uncut(answer)), TRIMS)
        .with("workload", question(answer))
        .with("assumed", assumed(&answer.assumptions))
        .with("ruled_out", Vec::from_iter(ruled_out))
}
