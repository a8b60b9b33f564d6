//! The top card of an answer: everything that a reader who stops there would wish they had been told.

use sanderling_advisor::{Answer, Rival, Verdict};
use sanderling_reports::shared::{
    Advised, idle_and_free, is_range, is_volume_assumed, left_out, needs, ranked, reasons, sentence,
    to_confirm, yearly, yearly_saving,
};
use serde_json::{Value, json};

use super::{form::field_name, words::encode};
use crate::http::request::Parameters;

pub fn view(answer: &Answer, question: &Parameters) -> Value {
    let (advice, advised) = (&answer.advice, Advised::of(answer));
    let linked = |rival: &Rival, again: Option<String>, link: &str| json!({"text": rival.text, "again": again, "link": link});
    let passed_over = (advice.passed_over.iter())
        .map(|rival| linked(rival, accepting(rival, answer, question), "Accept this and ask again"));
    let by_speed = advice.by_speed.iter().map(|rival| {
        linked(
            rival,
            rival.job.clone().map(|job| asking_with("job", job, question)),
            "Ask again with this job",
        )
    });
    let plain = |rival: &Rival| linked(rival, None, "");
    let others = advice.cheapest.iter().chain(&advice.fastest).map(plain);
    let rivals = by_speed.chain(advice.unproven_rival.iter().map(plain)).chain(passed_over).chain(others);
    let figures = advised.map(|Advised { bill, .. }| {
        json!({
            "monthly": if bill.without_gpu { "GPU not priced".to_owned() } else { sentence(&bill.range()) },
            "yearly": yearly(bill).as_deref().map(sentence), "saving": yearly_saving(answer).as_deref().map(sentence),
            "per_session": bill.per_session.filter(|_| !is_range(bill)).map(|each| each.pretty()),
            "left_out": left_out(bill),
        })
    });
    json!({
        "title": answer.query.title, "headline": answer.headline,
        "is_proved": advised.is_some_and(|advised| advised.verdict == Verdict::Meets),
        "reasons": reasons(answer).chain(&advice.catalog_age).collect::<Vec<_>>(), "figures": figures,
        "rivals": rivals.collect::<Vec<_>>(), "workload": answer.load.summary, "is_assumed": is_volume_assumed(answer),
        "needs": needs(answer), "idle": idle_and_free(answer), "confirm": to_confirm(answer),
        "relaxations": answer.explanation.relaxations.iter().map(|one| &one.text).collect::<Vec<_>>(),
    })
}

/// The same question, with this offering's concerns accepted too.
fn accepting(rival: &Rival, answer: &Answer, question: &Parameters) -> Option<String> {
    let candidate = ranked(answer, &rival.offering)?;
    let mut kinds = answer.query.risk.accept.clone();
    kinds.extend(candidate.concerns.iter().map(|concern| concern.kind));
    kinds.sort();
    kinds.dedup();
    Some(asking_with("accept", Vec::from_iter(kinds.iter().map(|kind| kind.name())).join(","), question))
}

/// The same question, with this value in one field.
fn asking_with(field: &str, value: String, question: &Parameters) -> String {
    let mut again = question.clone();
    again.0.retain(|(name, _)| field_name(name) != field);
    again.0.push((field.to_owned(), value));
    encode(&again)
}
