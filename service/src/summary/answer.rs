//! The summary of `recommend`.

use sanderling_advisor::{Answer, Candidate, Knowledge, Query, Verdict, query::Day, recommend};
use sanderling_reports::shared::{concern_labels, is_volume_assumed, needs, ranked, reasons};
use serde_json::json;

use super::{
    Baseline, Summary,
    cost::{Cost, Period},
    difference::{Run, Runs, Standing, edits},
};
use crate::{failure::Result, text::revision};

const ROWS: usize = 3;

pub fn of_answer(now: &Answer, baseline: Option<Baseline>, knowledge: Knowledge<'_>) -> Result<Summary> {
    let mut summary = match baseline.map(Baseline::answer).transpose()? {
        None => Summary { lead: now.headline.clone(), table: top_rows(now), ..Summary::default() },
        Some((saved, chosen)) => against(&saved, chosen.as_deref(), now, knowledge),
    };
    let passed_over = now.advice.passed_over.iter().take(1).map(|rival| &rival.text);
    summary.paragraphs.extend(reasons(now).chain(&now.advice.catalog_age).chain(passed_over).cloned());
    let assumed = if is_volume_assumed(now) { " (assumed where not given)" } else { "" };
    let needs = needs(now).map(|needs| format!(" {needs}")).unwrap_or_default();
    summary.footer = format!(
        "Workload: {}{assumed}.{needs} As of {}, from {}.",
        now.load.summary,
        now.as_of,
        revision(&now.catalog)
    );
    Ok(summary)
}

fn top_rows(answer: &Answer) -> Vec<[String; 4]> {
    let row = |one: &Candidate| {
        let verdict = [
            vec![one.verdict.to_string()],
            concern_labels(&one.concerns).iter().map(|label| label.to_string()).collect(),
        ];
        [one.rank.to_string(), one.bill.label(), one.bill.range(), verdict.concat().join("; ")]
    };
    let headings = ["", "Where", "A month", "Verdict"].map(str::to_owned);
    [headings].into_iter().chain(answer.ranked.iter().take(ROWS).map(row)).collect()
}

/// Each run is followed at its incumbent, or else at the offering that it advises. A decision's choice comes before
/// both, until the incumbent is changed.
fn against(saved: &Answer, chosen: Option<&str>, now: &Answer, knowledge: Knowledge<'_>) -> Summary {
    let (was_at, is_at) = (incumbent(saved), incumbent(now));
    // Naming the incumbent for the first time is not a move to it.
    let before = chosen.or(was_at).or(is_at);
    let after = if was_at == is_at { before } else { is_at.or(before) };
    let is_same_basis = (saved.as_of, &saved.catalog.digest) == (now.as_of, &now.catalog.digest);
    let restated = match saved.trace {
        None => {
            recommend(knowledge, &Query { as_of: Some(Day(now.as_of)), ..saved.query.clone() }, None).ok()
        }
        Some(_) => is_same_basis.then(|| saved.clone()),
    };
    let mut edits = edits(&json!(saved.query), &json!(now.query));
    if (saved.trace.is_some() || now.trace.is_some()) && saved.load != now.load {
        edits.push(format!("the workload was {}", saved.load.summary));
    }
    let runs = Runs {
        saved: run(saved, before),
        saved_on: saved.as_of,
        restated: restated.map(|restated| run(&restated, before)),
        now: run(now, after),
        edits,
        period: Period::Month,
        advice: now.headline.clone(),
    };
    let left =
        saved.advised().filter(|was| after.is_none() && now.advice.offering.as_ref() != Some(&was.offering));
    let mut summary = runs.summary();
    summary.paragraphs.splice(..0, left.map(|was| what_became_of(was, now)));
    summary
}

fn incumbent(answer: &Answer) -> Option<&str> {
    answer.explanation.incumbent.as_ref().map(|own| own.offering.as_str())
}

/// With no `offering`, of the advised one.
fn run(answer: &Answer, offering: Option<&str>) -> Run {
    let own = answer.explanation.incumbent.as_ref().filter(|own| Some(&*own.offering) == offering);
    let candidate = offering.map_or_else(|| answer.advised(), |id| ranked(answer, id));
    let found =
        own.map(|own| (&own.bill, own.verdict)).or(candidate.map(|one| (&one.bill, Some(one.verdict))));
    let Some((bill, verdict)) = found else {
        let out = answer.excluded.iter().find(|out| Some(&*out.offering) == offering);
        let label = out.map(|out| &*out.name).or(offering).unwrap_or("Every offering");
        return Run { label: label.to_owned(), cost: None, standing: Standing::Fails };
    };
    let can_run = verdict.is_some() || !bill.lines.is_empty();
    Run {
        label: bill.label(),
        cost: can_run.then(|| Cost { amounts: bill.amounts(), shown: bill.range() }),
        standing: match verdict {
            Some(Verdict::Meets) => Standing::Meets,
            Some(Verdict::Unproven) => Standing::Unproven,
            None => Standing::Fails,
        },
    }
}

/// Of the offering that was advised, and no longer is.
fn what_became_of(was: &Candidate, now: &Answer) -> String {
    let out = now.excluded.iter().find(|out| out.offering == was.offering);
    match (ranked(now, &was.offering), out.and_then(|out| out.reasons().next())) {
        (Some(is), _) => format!("At {} the work now costs {} a month.", is.bill.label(), is.bill.range()),
        (None, Some(reason)) => format!("{} is now ruled out. {}", was.name, reason.shortfall()),
        (None, None) => format!("{} is no longer in the catalog.", was.name),
    }
}
