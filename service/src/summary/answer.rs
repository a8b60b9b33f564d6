//! The summary of `recommend`.

use sanderling_advisor::{Answer, Bill, Candidate, Check, Knowledge, Query, Verdict, query::Day, recommend};
use sanderling_reports::shared::{concern_labels, is_volume_assumed, needs, ranked, reasons};
use serde_json::json;

use super::{
    Baseline, Summary,
    cost::{Cost, Period},
    difference::{Run, Runs, Standing, edits},
    first_of,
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

/// Each run is followed at its incumbent, or else at a decision's choice, or else at the offering that it advises.
fn against(saved: &Answer, chosen: Option<&str>, now: &Answer, knowledge: Knowledge<'_>) -> Summary {
    let (was_at, is_at) = (incumbent(saved), incumbent(now));
    // Naming the incumbent for the first time, or naming the choice as it, is not a move.
    let before = is_at.filter(|_| was_at == is_at).or(chosen).or(was_at).or(is_at);
    let after = is_at.or(before);
    let is_same_basis = (saved.as_of, &saved.catalog.digest) == (now.as_of, &now.catalog.digest);
    let restated = match saved.trace {
        None => {
            let query = Query { as_of: Some(Day(now.as_of)), ..saved.query.clone() };
            recommend(knowledge, &query, None).ok().map(|restated| run(&restated, before))
        }
        Some(_) => is_same_basis.then(|| run(saved, before)),
    };
    let mut edits = edits(&json!(saved.query), &json!(now.query));
    if (saved.trace.is_some() || now.trace.is_some())
        && (saved.load.sessions, saved.load.hours) != (now.load.sessions, now.load.hours)
    {
        edits.push(format!("the workload was {}", saved.load.summary));
    }
    let runs = Runs {
        saved: run(saved, before),
        saved_on: saved.as_of,
        restated,
        now: run(now, after),
        edits,
        period: Period::Month,
        advice: now.headline.clone(),
    };
    let unproved = after
        .is_none()
        .then(|| without_a_winner(runs.restated.as_ref().unwrap_or(&runs.saved), &runs.now))
        .flatten();
    // Naming the plan in use, or leaving it out, changes what is assumed and not what is paid.
    let is_rebased = saved.query.incumbent_plan.is_some() != now.query.incumbent_plan.is_some()
        && runs.saved.place == runs.now.place
        && runs.saved.label != runs.now.label;
    let rebased = is_rebased.then(|| {
        let [was, is] = [&runs.saved.label, &runs.now.label];
        format!("Only one of the two runs names the plan in use, so their bills, on {was} and on {is}, cannot be compared.")
    });
    let mut summary = runs.summary();
    if let Some(lead) = unproved.or(rebased) {
        summary.without_difference(lead);
    }
    if is_volume_assumed(now) && !is_volume_assumed(saved) {
        summary.lead += " The question no longer says how much work there is, so that is assumed.";
    }
    let left =
        saved.advised().filter(|was| after.is_none() && now.advice.offering.as_ref() != Some(&was.offering));
    let unjudged = (after.is_some() && is_at.is_none())
        .then(|| "The question names no incumbent, so a check passes if any offering fits.".to_owned());
    summary.paragraphs.splice(..0, left.map(|was| what_became_of(was, now)).into_iter().chain(unjudged));
    summary
}

/// Where nothing is proved, the first-ranked offering is only the least unlikely, and a step to or from its bill
/// means nothing.
fn without_a_winner(before: &Run, now: &Run) -> Option<String> {
    Some(match [before, now].map(|run| run.standing == Standing::Meets) {
        _ if before.place == now.place && now.cost.is_some() => return None,
        [true, true] => return None,
        [true, false] => "No offering is proved to meet every requirement any more.".to_owned(),
        [false, false] => {
            "No offering is proved to meet every requirement, now or in the saved run.".to_owned()
        }
        [false, true] => format!(
            "{} now meets every requirement, for {} a month. In the saved run no offering was proved to.",
            now.place,
            now.cost.as_ref()?.shown
        ),
    })
}

fn incumbent(answer: &Answer) -> Option<&str> {
    answer.explanation.incumbent.as_ref().map(|own| own.offering.as_str())
}

/// With no `offering`, of the advised one.
fn run(answer: &Answer, offering: Option<&str>) -> Run {
    let Some(id) = offering.or(answer.advice.offering.as_deref()).or(saved_winner(answer)) else {
        return Run::nowhere();
    };
    let priced = |bill: &Bill, verdict, shortfalls| Run {
        label: bill.label(),
        place: bill.name.clone(),
        cost: (verdict != Standing::Fails || !bill.lines.is_empty()).then(|| Cost {
            amounts: bill.amounts(),
            shown: bill.range(),
            is_estimate: bill.hosts_assumed,
        }),
        standing: verdict,
        shortfalls,
    };
    let standing = |verdict| if verdict == Verdict::Meets { Standing::Meets } else { Standing::Unproven };
    if let Some(own) = answer.explanation.incumbent.as_ref().filter(|own| own.offering == id) {
        return priced(&own.bill, own.verdict.map_or(Standing::Fails, standing), own.shortfalls.clone());
    }
    if let Some(one) = ranked(answer, id) {
        return priced(&one.bill, standing(one.verdict), one.unproven().map(Check::shortfall).collect());
    }
    let out = answer.excluded.iter().find(|out| out.offering == id);
    let name = out.map_or(id, |out| &out.name).to_owned();
    Run {
        label: name.clone(),
        place: name,
        cost: answer.explanation.over_budget(id).map(|amounts| Cost::new(amounts, amounts.range())),
        standing: Standing::Fails,
        shortfalls: out.iter().flat_map(|out| out.reasons()).map(Check::shortfall).collect(),
    }
}

/// An answer of release 0.1.0 has no advice, and only says why its first offering won.
fn saved_winner(answer: &Answer) -> Option<&str> {
    let first = answer.ranked.first().filter(|first| first.verdict == Verdict::Meets)?;
    Some(&first.offering)
}

/// Of the offering that was advised, and no longer is.
fn what_became_of(was: &Candidate, now: &Answer) -> String {
    let is = run(now, Some(&was.offering));
    let why = first_of(&is.shortfalls);
    match (is.standing, is.cost) {
        (Standing::Fails, _) => format!("{} is now ruled out. {why}", is.place),
        (Standing::Unproven, Some(cost)) => {
            format!("{} would cost {} a month, but is unproven. {why}", is.label, cost.shown)
        }
        (_, cost) => format!(
            "At {} the work now costs {} a month.",
            is.label,
            cost.map(|cost| cost.shown).unwrap_or_default()
        ),
    }
}
