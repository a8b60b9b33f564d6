//! `explain`: one offering's checks, bill and sources.

use std::cmp::Reverse;

use indexmap::IndexSet;
use sanderling_advisor::{
    Answer, Bill, Candidate, Check, CheckStatus, Knowledge, Query, Trace, estimate, recommend,
};
use sanderling_catalog::{Source, document::Problem};
use sanderling_reports::shared::{finding, ranked};
use serde_json::{Value, json};

use super::{Arguments, Reply, Trim, itemised, question, with_basis, without_blanks};
use crate::{
    asking::{ask, for_offerings},
    backend::Backend,
    failure::Result,
    text::{attribution, why_not},
};

const TRIMS: &[Trim] = &[
    Trim::new("/other_plans", 2, 0),
    Trim::new("/bill/notes", 4, 1),
    Trim::new("/warnings", 4, 2),
    Trim::new("/sources", 12, 4),
    Trim::new("/checks", 30, 4),
    Trim::new("/warnings", 4, 0),
    Trim::new("/sources", 12, 2),
    Trim::new("/checks", 30, 2),
];

pub async fn call(backend: &Backend, mut arguments: Arguments) -> Result<Reply> {
    let Ok([name]) = <[String; 1]>::try_from(arguments.take_offerings()?) else {
        return Err(Problem::new("name one offering, such as e2b").under("offering").into());
    };
    let question = arguments.question(backend).await?;
    let (lane, read) = (question.lane(), |catalog: &_| question.read(catalog));
    ask(backend, lane, read, move |snapshot, query, trace| {
        let offering =
            snapshot.catalog.offering_called(&name).map_err(|why| Problem::new(why).under("offering"))?;
        let explained = explain(snapshot.knowledge(), query, trace, &offering.id)?;
        Ok(with_basis(Reply::new(explained, TRIMS), snapshot))
    })
    .await
}

fn explain(knowledge: Knowledge<'_>, mut query: Query, trace: Option<&Trace>, id: &str) -> Result<Value> {
    let among_all = recommend(knowledge, &query, trace)?;
    let own = among_all
        .explanation
        .incumbent
        .as_ref()
        .filter(|own| own.offering == id && query.incumbent_plan.is_some());
    let standing = match (ranked(&among_all, id), own) {
        (Some(best), Some(own)) if best.plan != own.bill.plan => {
            let (rank, all) = (best.rank, among_all.ranked.len());
            format!(
                "This is the plan in use. {} would rank {rank} of {all}, for {} a month.",
                best.bill.label(),
                best.bill.range()
            )
        }
        (Some(best), _) => {
            return Ok(of_candidate(
                &among_all,
                best,
                &format!("Ranked {} of {}.", best.rank, among_all.ranked.len()),
            ));
        }
        (None, _) if among_all.excluded.iter().any(|out| out.offering == id && out.is_unasked()) => {
            "The query does not consider it (see `class`, `include` and `exclude`), so it is judged alone."
                .to_owned()
        }
        (None, _) => String::new(),
    };
    query.require.plan = own.and_then(|own| own.bill.plan.clone()).or(query.require.plan);
    // An offering that is asked about by name has all its checks, and not only those that rule it out.
    let query = for_offerings(query, &[id.to_owned()], knowledge.catalog())?;
    let alone = recommend(knowledge, &query, trace)?;
    if let Some(candidate) = ranked(&alone, id) {
        return Ok(of_candidate(&alone, candidate, &standing));
    }
    let out = alone.excluded.iter().find(|out| out.offering == id);
    let out = out.ok_or_else(|| Problem::new(format!("`{id}` is not in the answer")).under("offering"))?;
    let bills = estimate(knowledge, &query, trace)?;
    // The figure for work that it cannot run would only mislead.
    let can_run =
        out.reasons().all(|check| check.requirement == "budget" || check.status != CheckStatus::Failed);
    let bill =
        bills.bills.iter().map(|quote| &quote.bill).find(|bill| can_run && bill.month == alone.load.month);
    let concerns = bills.bills.last().map(|quote| &quote.concerns[..]).unwrap_or_default();
    let cited = concerns
        .iter()
        .map(|concern| Vec::from_iter(&concern.sources))
        .chain(out.checks.iter().map(backers))
        .chain(bill.into_iter().flat_map(priced_by));
    let explained = json!({
        "offering": out.offering, "name": out.name, "verdict": "ruled out", "standing": standing, "concerns": concerns,
        "plan": out.plan, "runtime": out.runtime,
        "workload": question(&alone), "assumed": assumed_names(&alone), "checks": checks(&out.checks, &[]), "bill": bill.map(itemised),
        "sources": sources(cited, &[&alone.sources[..], &bills.sources].concat()), "as_of": alone.as_of,
    });
    Ok(without_blanks(explained, &["plan", "runtime", "bill"]))
}

fn of_candidate(answer: &Answer, one: &Candidate, standing: &str) -> Value {
    let concerns = one.concerns.iter().chain(&one.accepted_concerns);
    let (met, open): (Vec<&Check>, Vec<&Check>) =
        one.checks.iter().chain(&one.preferences).partition(|check| check.status == CheckStatus::Met);
    let cited = (concerns.clone().map(|concern| Vec::from_iter(&concern.sources)))
        .chain(open.into_iter().map(backers))
        .chain(priced_by(&one.bill))
        .chain(met.into_iter().map(backers))
        .chain(one.warnings.iter().map(|warning| Vec::from_iter(&warning.sources)));
    let explained = json!({
        "offering": one.offering, "name": one.name, "verdict": one.verdict, "standing": standing,
        "plan": one.bill.plan_name, "runtime": one.runtime, "region": one.region, "isolation": one.isolation,
        "workload": question(answer), "assumed": assumed_names(answer), "concerns": Vec::from_iter(concerns),
        "checks": checks(&one.checks, &one.preferences), "bill": itemised(&one.bill), "start": one.start,
        "warnings": Vec::from_iter(one.warnings.iter().map(|warning| &warning.text)),
        "other_plans": Vec::from_iter(one.other_plans.iter().map(why_not)),
        "sources": sources(cited, &answer.sources), "as_of": answer.as_of,
    });
    without_blanks(explained, &["plan", "runtime", "region", "start"])
}

/// Without their values, which the workload gives.
fn assumed_names(answer: &Answer) -> String {
    Vec::from_iter(answer.assumptions.iter().map(|one| &*one.field)).join(", ")
}

/// Gravest first.
fn checks(required: &[Check], preferred: &[Check]) -> Vec<Value> {
    let mut all = Vec::from_iter(required.iter().map(|check| (check, false)));
    all.extend(preferred.iter().map(|check| (check, true)));
    all.sort_by_key(|(check, _)| Reverse(check.status));
    let show = |(check, is_preferred): (&Check, bool)| {
        let text = if check.status == CheckStatus::Failed { check.shortfall() } else { finding(check) };
        let shown = json!({
            "status": check.status, "preferred": is_preferred.then_some(true), "text": text, "ask": check.question,
            "or_run": check.probe, "sources": backers(check),
        });
        without_blanks(shown, &["preferred", "ask", "or_run"])
    };
    all.into_iter().map(show).collect()
}

/// The sources of the claims and the timing that decided it.
fn backers(check: &Check) -> Vec<&String> {
    let claims = check.evidence.iter().filter(|claim| claim.holds).flat_map(|claim| &claim.sources);
    let each_once: IndexSet<&String> =
        claims.chain(check.timing.iter().flat_map(|timing| &timing.source)).collect();
    each_once.into_iter().collect()
}

fn priced_by(bill: &Bill) -> impl Iterator<Item = Vec<&String>> {
    bill.lines.iter().map(|line| line.sources.iter().collect())
}

/// `cited` has the sources of each statement. The first of each come first, so that a cut list still backs most.
fn sources<'a>(cited: impl Iterator<Item = Vec<&'a String>>, known: &[Source]) -> Vec<Value> {
    let mut cited = Vec::from_iter(cited.flat_map(|ids| ids.into_iter().enumerate()));
    cited.sort_by_key(|&(place, _)| place);
    let show = |id: &String| {
        let source = known.iter().find(|source| source.id == *id)?;
        let place = source.link().or_else(|| source.title.clone());
        let shown = json!({"id": id, "by": attribution(source), "at": place, "credit": source.credit_line()});
        Some(without_blanks(shown, &["at", "credit"]))
    };
    IndexSet::<&String>::from_iter(cited.into_iter().map(|(_, id)| id)).into_iter().filter_map(show).collect()
}
