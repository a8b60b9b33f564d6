//! An answer, fresh or saved, for the `answer` template.

use sanderling_advisor::{Answer, Basis, Bill, Candidate, Check, CheckStatus, Line, LineKind, Verdict};
use sanderling_catalog::{Catalog, Class, Operation, Source};
use sanderling_reports::shared::rank;
use sanderling_reports::shared::{
    Mark, a_run, advises_the_first, concern_labels, cost_against_latency, cost_by_component,
    incumbent_advice, is_lump_sum, marked, money, other_classes, other_runtime, outweighed, quantity,
    remarks, roles, sentence, start, term, unranked_bill_today, why_a_range,
};
use serde_json::{Value, json};

use super::{jobs, words::cite};
use crate::text::{points, why_not};

/// The nearest come first, and all are listed as ruled out.
const MOST_NEAR_MISSES: usize = 4;

/// `catalog` is the one that gave the answer, which for a saved answer is not at hand.
pub fn view(answer: &Answer, catalog: Option<&Catalog>) -> Value {
    let (explanation, sources) = (&answer.explanation, &answer.sources);
    let meets = answer.ranked.iter().filter(|candidate| candidate.verdict == Verdict::Meets).count();
    let ruled_out = Vec::from_iter(answer.excluded.iter().filter(|out| !out.is_unasked()));
    let is_first = advises_the_first(answer);
    let excluded = ruled_out.iter().map(|out| {
        let reasons: Vec<Value> = out.reasons().map(|reason| check(reason, sources)).collect();
        json!({"id": out.offering, "name": out.name, "reasons": reasons})
    });
    let advice: [(&str, Vec<&str>); 4] = [
        ("Staying or moving", explanation.incumbent.iter().flat_map(incumbent_advice).collect()),
        (
            "What would change the winner",
            explanation.sensitivity.iter().filter(|_| is_first).map(|change| &*change.text).collect(),
        ),
        (
            "A second source",
            explanation.second_source.iter().filter(|_| is_first).map(|second| &*second.text).collect(),
        ),
        (
            "Near misses",
            explanation.near_misses.iter().take(MOST_NEAR_MISSES).map(|miss| &*miss.text).collect(),
        ),
    ];
    let bills: Vec<&Bill> =
        answer.ranked.iter().map(|ranked| &ranked.bill).chain(unranked_bill_today(answer)).collect();
    let advice = advice.iter().filter(|(_, items)| !items.is_empty());
    let assumed = answer
        .assumptions
        .iter()
        .map(|assumed| json!({"what": sentence(&assumed.label()), "value": assumed.value}));
    json!({
        "workload": sentence(&answer.load.summary), "other_classes": other_classes(answer),
        "tally": format!("{meets} proved to fit, {} unproven, {} ruled out", answer.ranked.len() - meets, ruled_out.len()),
        "ranked": answer.ranked.iter().map(|ranked| candidate(ranked, answer, catalog)).collect::<Vec<_>>(),
        "job": jobs::view(answer),
        "cost_chart": cost_by_component(&bills, |bill| remarks(answer, bill)), "latency_chart": cost_against_latency(answer),
        "advice": advice.map(|(title, items)| json!({"title": title, "items": items})).collect::<Vec<_>>(),
        "excluded": excluded.collect::<Vec<_>>(), "assumed": assumed.collect::<Vec<_>>(), "notes": answer.notes,
        "as_of": answer.as_of, "catalog": answer.catalog.label(),
    })
}

fn configuration(candidate: &Candidate, catalog: Option<&Catalog>) -> String {
    let offering = catalog.and_then(|catalog| catalog.offering(&candidate.offering).ok());
    let bill = &candidate.bill;
    let parts = [
        (candidate.class != Class::Sandbox).then(|| term(candidate.class.name())),
        bill.plan_name.clone(),
        offering.and_then(|offering| other_runtime(offering, bill)).map(str::to_owned),
        Some(if candidate.isolation == "unknown" {
            "Isolation unknown".to_owned()
        } else {
            term(&candidate.isolation)
        }),
        bill.gpu.as_ref().map(|gpu| gpu.to_uppercase()),
        bill.region.clone().filter(|_| candidate.checks.iter().any(|check| check.requirement == "region")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn candidate(candidate: &Candidate, answer: &Answer, catalog: Option<&Catalog>) -> Value {
    let sources = &answer.sources;
    let checks = |checks: &[Check]| {
        let mut checks: Vec<&Check> = checks.iter().collect();
        checks.sort_by_key(|check| std::cmp::Reverse(check.status));
        checks.into_iter().map(|one| check(one, sources)).collect::<Vec<_>>()
    };
    let warnings = candidate
        .warnings
        .iter()
        .map(|warning| json!({"text": warning.text, "sources": cite(&warning.sources, sources)}));
    let concerns = [(&candidate.concerns, false), (&candidate.accepted_concerns, true)].into_iter().flat_map(|(all, is_accepted)| {
        all.iter().map(move |one| json!({"text": one.text, "is_accepted": is_accepted, "sources": cite(&one.sources, sources)}))
    });
    let starts = candidate.timings.iter().filter(|timing| timing.operation == Operation::Start);
    let timed =
        [true, false].map(|is_claim| starts.clone().find(|one| (one.basis == Basis::Claimed) == is_claim));
    let points = points(candidate);
    let other_plans = candidate.other_plans.iter().map(why_not);
    let preferred = candidate.preferences.iter().filter(|check| check.status == CheckStatus::Met).count();
    let standing = match (candidate.unproven().count(), candidate.preferences.len()) {
        (0, 0) => None,
        (0, all) => Some(format!("{preferred} of {all} preferences")),
        (open, _) => Some(format!("{open} to confirm")),
    };
    json!({
        "standing": standing, "roles": roles(answer, &candidate.bill),
        "concern_labels": concern_labels(&candidate.concerns).join(", "), "concerns": concerns.collect::<Vec<_>>(),
        "queue": candidate.queue.as_ref().map(|queue| &queue.time), "licence": candidate.licence,
        "rank": rank(answer, candidate), "mark": Mark::from(candidate.verdict),
        "id": candidate.offering, "name": candidate.name, "configuration": configuration(candidate, catalog),
        "monthly": candidate.bill.range(), "start": start(candidate).filter(|_| answer.job.is_none()), "run": a_run(&candidate.bill),
        "timings": candidate.start.iter().map(|start| format!("Start: {start}."))
            .chain(candidate.queue.iter().map(|queue| queue.text.clone()))
            .chain(candidate.wait.iter().map(|wait| format!("Total wait: {}.", wait.text))).collect::<Vec<_>>(),
        "timing_sources": cite(timed.into_iter().flatten().flat_map(|timing| &timing.source), sources),
        "checks": checks(&candidate.checks), "preferences": checks(&candidate.preferences),
        "warnings": warnings.collect::<Vec<_>>(), "other_plans": other_plans.collect::<Vec<_>>(),
        "points": (points.len() > 1).then(|| points.join(", ")),
        "bill": bill(&candidate.bill, sources),
    })
}

fn check(check: &Check, sources: &[Source]) -> Value {
    let winning = check.evidence.iter().filter(|claim| claim.holds).flat_map(|claim| &claim.sources);
    let backers = winning.chain(check.timing.iter().flat_map(|timing| &timing.source));
    let outweighed =
        outweighed(check).map(|lost| json!({"value": lost.value, "sources": cite(&lost.sources, sources)}));
    json!({
        "mark": Mark::from(check.status), "asked": sentence(&check.asked), "offered": check.offered,
        "sources": cite(backers, sources), "outweighed": outweighed.collect::<Vec<_>>(),
        "question": check.question, "probe": check.probe,
    })
}

fn bill(bill: &Bill, sources: &[Source]) -> Value {
    let working = |line: &Line| match line.kind {
        LineKind::Free => "free".to_owned(),
        _ => format!("{} × {} per {}", quantity(line.quantity), line.rate.exact(), line.unit),
    };
    let notes: Vec<String> = bill.idle_remark().into_iter().chain(bill.notes.iter().cloned()).collect();
    let lines = bill.shown_lines().into_iter().map(|line| {
        json!({
            "label": line.label, "note": line.note.as_deref().map(sentence), "amount": money(line.amount),
            "working": (!is_lump_sum(&line)).then(|| working(&line)),
        })
    });
    json!({
        "sizes": bill.sizes.join("; "), "lines": lines.collect::<Vec<_>>(), "unpriced": bill.unpriced, "notes": notes,
        "total": bill.total.map_or_else(|| bill.range(), |total| marked(bill, money(total))),
        "range": why_a_range(bill).map(|cause| format!("{}, as {cause}", bill.range())),
        "sources": cite(bill.lines.iter().flat_map(|line| &line.sources), sources),
    })
}
