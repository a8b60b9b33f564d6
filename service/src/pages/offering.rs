//! One offering, with every claim, dispute, price and event.

use std::sync::Arc;

use axum::extract::{Path, State};
use sanderling_catalog::{
    Dimension, Key, Offering, Source, State as FactState, Topic,
    profile::{Case, Evidence, FactView},
};
use sanderling_reports::shared::{Mark, safe_link, sentence, term, topic_heading};
use serde_json::{Value, json};

use super::{
    Page, Rendered, market, probes,
    words::{self, cite, part_name},
};
use crate::{
    app::{App, compute},
    failure::Failure,
    glance::{at_any_size, is_only_reported, measured_start},
    globals::today,
    snapshot::Snapshot,
};

const PRICES: &str = "Prices";
const COMBINATIONS: &str = "What is sold together";
const TOPICS: [Topic; 11] = [
    Topic::Billing,
    Topic::Product,
    Topic::Deployment,
    Topic::Compliance,
    Topic::Residency,
    Topic::State,
    Topic::Features,
    Topic::Network,
    Topic::Integration,
    Topic::Quotas,
    Topic::Sizes,
];

pub async fn page(State(app): State<Arc<App>>, Path(id): Path<String>) -> Rendered {
    let snapshot = app.latest();
    compute(move || Ok(describe(&snapshot, &id))).await?
}

fn describe(snapshot: &Snapshot, id: &str) -> Rendered {
    let offering = snapshot.catalog.offering_called(id).map_err(Failure::NotFound)?;
    let mut profile = offering.profile(today());
    profile.events.sort_by_key(|event| std::cmp::Reverse(event.date.day));
    let (listing, sources) = (&profile.listing, &profile.sources);
    let topics =
        [PRICES].into_iter().chain(TOPICS.map(topic_heading)).chain([COMBINATIONS]).filter_map(|title| {
            let facts = profile.facts.iter().filter(|fact| heading(fact) == title);
            let facts: Vec<Value> = facts.map(|one| fact(one, offering, sources)).collect();
            (!facts.is_empty()).then(
                || json!({"id": title.to_lowercase().replace(' ', "-"), "title": title, "facts": facts}),
            )
        });
    let events = profile.events.iter().map(|event| {
        json!({"date": event.date, "kind": term(event.kind.name()), "text": event.text, "sources": cite([&event.source], sources)})
    });
    let latency = profile.latency.iter().map(|timing| {
        json!({
            "operation": sentence(timing.operation.label()), "runtime": timing.runtime.as_deref().map(|id| part_name(offering, id)), "figures": timing.figures,
            "date": timing.date, "note": timing.note, "sources": cite([&timing.source], sources),
        })
    });
    let jobs = profile.jobs.iter().map(|job| {
        let steps = job.steps.iter().map(|step| json!({"name": format!("{}/{}", job.job, step.name), "figures": step.time.to_string()}));
        json!({
            "name": job.job, "version": job.version, "runtime": job.runtime.as_deref().map(|id| part_name(offering, id)), "size": job.size(),
            "figures": job.figures(), "steps": steps.collect::<Vec<_>>(), "date": job.date, "sources": cite([&job.source], sources),
        })
    });
    let measured = snapshot.summaries.iter().filter(|summary| summary.offering == offering.id);
    let parts = profile.parts.iter().map(|part| {
        json!({"kind": sentence(&part.kind.to_string()), "name": part.name, "id": part.id, "size": part.size})
    });
    let answer = at_any_size(snapshot.knowledge(), &[offering])?;
    let candidate = answer.ranked.first();
    let concerns = candidate.iter().flat_map(|one| &one.concerns);
    let concerns =
        concerns.map(|one| json!({"text": one.text, "sources": cite(&one.sources, &answer.sources)}));
    let start = candidate.and_then(measured_start);
    let has_runtimes = offering.parts_of(Dimension::Runtime).count() > 1;
    let runtime = candidate.and_then(|one| one.runtime.as_deref()).filter(|_| has_runtimes);
    let start = start.map(|timing| {
        json!({
            "brief": timing.brief(), "by": timing.by, "date": words::timed(offering, timing),
            "runtime": runtime.map(|id| part_name(offering, id)),
        })
    });
    Page::new("offering", &listing.name).with(json!({
        "id": listing.id, "name": listing.name, "vendor": listing.vendor, "class": term(listing.class.name()),
        "status": market::status(listing.status), "summary": listing.summary,
        "concerns": concerns.collect::<Vec<_>>(), "start": start,
        "link": listing.url.as_deref().and_then(safe_link),
        "topics": topics.collect::<Vec<_>>(), "events": events.collect::<Vec<_>>(), "latency": latency.collect::<Vec<_>>(),
        "jobs": jobs.collect::<Vec<_>>(),
        "measured": measured.map(|summary| probes::result(summary, snapshot)).collect::<Vec<_>>(),
        "parts": parts.collect::<Vec<_>>(), "sources": sources.iter().map(words::source).collect::<Vec<_>>(),
    }))
}

fn heading(fact: &FactView) -> &'static str {
    if fact.key.starts_with("meters.") {
        PRICES
    } else if fact.key == Key::Offered.name() {
        COMBINATIONS
    } else {
        topic_heading(fact.topic)
    }
}

fn fact(fact: &FactView, offering: &Offering, sources: &[Source]) -> Value {
    let case = |case: &Case| {
        let on: Vec<String> = case.on.iter().map(|id| part_name(offering, id)).collect();
        let mark = match case.state {
            FactState::Disputed => Some(Mark::open("Disputed")),
            FactState::Known if is_only_reported(fact.topic, case, sources) => Some(Mark::open("Reported")),
            _ => None,
        };
        let value = case.value.trim_start_matches("disputed: ");
        let is_term = [Key::Isolation, Key::Status].iter().any(|key| key.name() == fact.key);
        let value = if is_term {
            value.split(" or ").map(term).collect::<Vec<_>>().join(" or ")
        } else {
            value.to_owned()
        };
        let mut claims = case.claims.clone();
        claims.sort_by_key(|claim| !claim.holds);
        // One source that leaves two values open is one line.
        claims.dedup_by(|later, first| {
            let is_same = *first == Evidence { value: first.value.clone(), ..later.clone() };
            if is_same {
                first.value = format!("{} or {}", first.value, later.value);
            }
            is_same
        });
        json!({
            "on": on.join(", "), "value": value, "mark": mark,
            "claims": claims.iter().map(|one| claim(one, case, sources)).collect::<Vec<_>>(),
        })
    };
    json!({"label": sentence(&fact.label), "cases": fact.cases.iter().map(case).collect::<Vec<_>>()})
}

fn claim(claim: &Evidence, case: &Case, sources: &[Source]) -> Value {
    let today = today();
    let standing = match claim.holds {
        _ if claim.until.is_some_and(|until| until < today) => "Earlier",
        _ if claim.from.is_some_and(|from| from > today) => "Announced",
        false if claim.value == case.value => "Also said",
        false => "Set aside",
        true => "Says",
    };
    let dates = [claim.from.map(|day| format!("from {day}")), claim.until.map(|day| format!("until {day}"))];
    json!({
        "lead": (!claim.holds || claim.value != case.value.trim_start_matches("disputed: ")).then(|| format!("{standing}: {}", claim.value)),
        "dates": dates.into_iter().flatten().collect::<Vec<_>>().join(" "),
        "note": claim.note.as_deref().map(sentence), "overrules": claim.overrules, "sources": cite(&claim.sources, sources),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fact_has_a_heading_to_stand_under() {
        assert!(Key::ALL.iter().all(|key| TOPICS.contains(&key.topic())));
    }
}
