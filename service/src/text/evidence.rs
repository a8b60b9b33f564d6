//! What `--verbose` adds to an answer: every check, bill and source.

use sanderling_advisor::{Answer, Candidate, Check, CheckStatus, Exclusion, OtherPlan};
use sanderling_catalog::{Source, list};
use sanderling_reports::shared::{finding, outweighed, sentence};

use super::{
    answer::not_considered,
    assumed, attribution,
    bills::{itemised, who_says_free},
    bullets, section, source_list,
};
use crate::output::table_if_any;
use crate::output::{paragraph, table};

pub(super) fn evidence(answer: &Answer) -> String {
    let explanation = &answer.explanation;
    let mut out: String = answer.ranked.iter().map(|candidate| details(candidate, &answer.sources)).collect();
    out += &section("Ruled out", exclusions(&answer.excluded, &answer.sources));

    let on_front = |candidate: &&Candidate| {
        explanation.pareto.points.iter().any(|point| point.on_front && point.offering == candidate.offering)
    };
    let front = Vec::from_iter(answer.ranked.iter().filter(on_front).map(|candidate| &candidate.name));
    let front = (!front.is_empty()).then(|| {
        let operation = explanation.pareto.operation.label();
        format!("No other provider is both cheaper and faster to {operation} than {}.", list(&front, "or"))
    });
    out += &section(
        "What would change the winner",
        bullets(explanation.sensitivity.iter().map(|change| change.text.clone()).chain(front)),
    );
    out +=
        &section("What to relax", bullets(explanation.relaxations.iter().map(|relaxation| &relaxation.text)));
    out += &section("Near misses", bullets(explanation.near_misses.iter().map(|miss| &miss.text)));
    out += &section("Second source", bullets(explanation.second_source.iter().map(|second| &second.text)));
    if let Some(incumbent) = &explanation.incumbent {
        let baseline = match incumbent.bill.lines.as_slice() {
            [] => format!("{} has no price for this work.", incumbent.bill.name),
            _ => format!("At {} this work costs {} a month.", incumbent.bill.name, incumbent.bill.range()),
        };
        let moves = incumbent.moves.iter().map(|other| &other.text);
        out += &section("Staying or moving", bullets([&baseline].into_iter().chain(moves)));
    }
    out += &section("Sources", source_list(&answer.sources));
    out += "\n";
    out += &assumed(&answer.assumptions);
    out + &answer.notes.iter().map(|note| paragraph(note)).collect::<String>()
}

/// What each criterion that counts adds to the score.
pub fn points(candidate: &Candidate) -> Vec<String> {
    let counted = candidate.score.criteria.iter().filter(|criterion| criterion.weight > 0.0);
    counted
        .map(|criterion| {
            format!("{} {:.1} × {}", criterion.name.replace('_', " "), criterion.points, criterion.weight)
        })
        .collect()
}

/// A cheaper plan, and where it falls short.
pub fn why_not(other: &OtherPlan) -> String {
    format!(
        "{} is passed over. {}",
        other.plan,
        Vec::from_iter(other.checks.iter().map(Check::shortfall)).join(" ")
    )
}

fn details(candidate: &Candidate, sources: &[Source]) -> String {
    let bill = &candidate.bill;
    let row = |label: &str, text: String| [label.to_owned(), text];
    let mut rows =
        Vec::from_iter(candidate.concerns.iter().map(|concern| row("concern", concern.text.clone())));
    rows.extend(candidate.accepted_concerns.iter().map(|concern| row("accepted", concern.text.clone())));
    let checks = candidate
        .checks
        .iter()
        .map(|check| ("", check))
        .chain(candidate.preferences.iter().map(|check| ("preferred: ", check)));
    for (prefix, check) in checks {
        rows.push(row(
            &check.status.to_string(),
            format!("{prefix}{}", sourced_finding(check, sources, true)),
        ));
        rows.extend(check.question.iter().map(|question| row("", format!("Ask: {question}"))));
        rows.extend(check.probe.iter().map(|probe| row("", format!("Or run: {probe}"))));
    }
    rows.extend(bill.unpriced.iter().map(|what| row("unpriced", what.clone())));
    rows.push(row("isolation", sentence(&candidate.isolation)));
    rows.extend(candidate.licence.iter().map(|licence| row("licence", licence.clone())));
    let has_start_check = candidate.checks.iter().any(|check| check.requirement == "start");
    rows.extend(candidate.start.iter().filter(|_| !has_start_check).map(|start| row("start", start.clone())));
    for criterion in candidate
        .score
        .criteria
        .iter()
        .filter(|criterion| criterion.weight > 0.0 && ["resume", "exec"].contains(&&*criterion.name))
    {
        let timing =
            candidate.timings.iter().find(|timing| timing.operation.name().starts_with(&*criterion.name));
        rows.extend(timing.map(|timing| row(timing.operation.name(), timing.describe(50))));
    }
    rows.extend(candidate.wait.iter().map(|wait| row("wait", wait.text.clone())));
    rows.extend(candidate.queue.iter().map(|queue| row("queue", queue.text.clone())));
    rows.extend(candidate.other_plans.iter().map(|other| row("other plan", why_not(other))));
    let points = points(candidate);
    rows.extend((points.len() > 1).then(|| row("points", points.join(", "))));
    rows.extend(candidate.warnings.iter().map(|warning| row("warning", warning.text.clone())));

    let setup = [bill.plan_name.as_ref(), bill.runtime.as_ref(), bill.region.as_ref(), bill.gpu.as_ref()];
    let setup: Vec<&str> = setup.into_iter().flatten().chain(&bill.sizes).map(String::as_str).collect();
    let body = table(&["", ""], rows) + "\n" + &itemised(bill) + &bullets(who_says_free(bill, sources));
    section(
        paragraph(&format!("{}. {}: {}", candidate.rank, candidate.name, setup.join(" | "))).trim_end(),
        body,
    )
}

/// What was asked, what is offered, and who says so.
pub(super) fn sourced_finding(check: &Check, sources: &[Source], verbose: bool) -> String {
    let who = |ids: &[String]| {
        let found = ids.iter().filter_map(|id| sources.iter().find(|source| source.id == *id));
        let mut strongest_first: Vec<&Source> = found.collect();
        strongest_first.sort_by_key(|source| std::cmp::Reverse(source.strength()));
        strongest_first
            .into_iter()
            .take(if verbose { usize::MAX } else { 1 })
            .map(attribution)
            .collect::<Vec<_>>()
            .join("; ")
    };
    let mut text = if check.status == CheckStatus::Failed { check.shortfall() } else { finding(check) };
    let winning = check.evidence.iter().filter(|claim| claim.holds && !claim.sources.is_empty());
    let mut backers: Vec<String> = winning.map(|claim| who(&claim.sources)).collect();
    backers.dedup();
    if !backers.is_empty() {
        text += &format!(" [{}]", backers.join("; "));
    }
    if verbose {
        for claim in outweighed(check) {
            text += &format!(" Outweighed: {} [{}]", claim.value, who(&claim.sources));
        }
    }
    text
}

fn exclusions(excluded: &[Exclusion], sources: &[Source]) -> String {
    let row = |out: &Exclusion| {
        let reasons = Vec::from_iter(out.reasons().map(|check| sourced_finding(check, sources, true)));
        [out.offering.clone(), reasons.join("\n")]
    };
    let rows = Vec::from_iter(excluded.iter().filter(|out| !out.is_unasked()).map(row));
    let rest = not_considered(excluded).map(|text| format!("  {text}\n"));
    table_if_any(&["", ""], rows) + &rest.unwrap_or_default()
}
