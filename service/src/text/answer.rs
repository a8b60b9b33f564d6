use sanderling_advisor::{Answer, Basis, Candidate, Check, CheckStatus, Exclusion, OtherPlan, WarningKind};
use sanderling_catalog::{Operation, Source};
use sanderling_reports::shared::{finding, incumbent_advice, median_start, millis, outweighed};

use super::{assumed, attribution, bills::itemised, bullets, revision, section, source_list};
use crate::output::{paragraph, table};

/// The leaders are shown whole; the rest show only the checks on what was asked, and grave warnings.
const SHOWN_WHOLE: usize = 3;

pub fn answer(answer: &Answer, verbose: bool) -> String {
    let explanation = &answer.explanation;
    let mut out = paragraph(&answer.headline);
    out.extend(explanation.why.iter().map(|why| paragraph(why)));
    out += &paragraph(&format!("Workload: {}.", answer.load.summary));
    if !answer.ranked.is_empty() {
        out += "\n";
        out += &table(
            &["#>", "offering", "class", "verdict", "plan", "a month>", "isolation", "start>", "score>"],
            answer.ranked.iter().map(row),
        );
    }
    for candidate in &answer.ranked {
        out += &details(candidate, &answer.sources, verbose);
    }
    out += &section("Excluded", exclusions(&answer.excluded, &answer.sources, verbose));

    let front: Vec<&str> = explanation
        .pareto
        .points
        .iter()
        .filter(|point| point.on_front)
        .map(|point| point.offering.as_str())
        .collect();
    let front = (!front.is_empty()).then(|| {
        format!(
            "Of those with a price and a time to {}, none beats these on both: {}.",
            explanation.pareto.operation.label(),
            front.join(", ")
        )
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
        let baseline = format!("Today: {} costs {} a month.", incumbent.bill.name, incumbent.bill.range());
        out += &section(
            "Staying or moving",
            bullets([&*baseline].into_iter().chain(incumbent_advice(incumbent))),
        );
    }
    if verbose {
        out += &section("Sources", source_list(&answer.sources));
    }
    out += "\n";
    out += &assumed(&answer.assumptions);
    out.extend(answer.notes.iter().map(|note| paragraph(note)));
    let more = if verbose { "" } else { " --verbose adds every bill line, claim and source." };
    out + &paragraph(&format!("As of {}, from {}.{more}", answer.as_of, revision(&answer.catalog)))
}

/// `=2` in a tie.
pub fn rank(candidate: &Candidate) -> String {
    format!("{}{}", if candidate.tied_with.is_empty() { "" } else { "=" }, candidate.rank)
}

/// What makes its time to start less than a fresh measurement.
pub fn start_caveat(candidate: &Candidate) -> Option<&'static str> {
    let deciding = candidate.timings.iter().find(|timing| timing.operation == Operation::Start)?;
    if deciding.basis == Basis::Claimed { Some("claimed") } else { deciding.is_stale.then_some("stale") }
}

/// What each criterion that counts adds to the score.
pub fn points(candidate: &Candidate) -> Vec<String> {
    let counted = candidate.score.criteria.iter().filter(|criterion| criterion.weight > 0.0);
    counted
        .map(|criterion| format!("{} {:.1} × {}", criterion.name, criterion.points, criterion.weight))
        .collect()
}

/// A cheaper plan, and where it falls short.
pub fn why_not(other: &OtherPlan) -> String {
    format!("{}: {}", other.plan, other.checks.iter().map(finding).collect::<Vec<_>>().join("; "))
}

fn row(candidate: &Candidate) -> [String; 9] {
    let open = candidate.unproven().count();
    let start = median_start(candidate);
    let caveat = start_caveat(candidate).map(|caveat| format!(", {caveat}")).unwrap_or_default();
    [
        rank(candidate),
        candidate.offering.clone(),
        candidate.class.to_string(),
        if open == 0 { candidate.verdict.to_string() } else { format!("{open} unproven") },
        candidate.bill.plan_name.clone().unwrap_or_else(|| "-".to_owned()),
        candidate.bill.range(),
        candidate.isolation.replace("disputed: ", ""),
        start.map_or_else(|| "-".to_owned(), |ms| millis(ms) + &caveat),
        format!("{:.1}", candidate.score.total),
    ]
}

fn details(candidate: &Candidate, sources: &[Source], verbose: bool) -> String {
    let (bill, is_whole) = (&candidate.bill, verbose || candidate.rank <= SHOWN_WHOLE);
    let row = |label: &str, text: String| [label.to_owned(), text];
    let mut rows = Vec::new();
    let checks = candidate
        .checks
        .iter()
        .map(|check| ("", check))
        .chain(candidate.preferences.iter().map(|check| ("preferred: ", check)));
    for (prefix, check) in checks {
        rows.push(row(
            &check.status.to_string(),
            format!("{prefix}{}", sourced_finding(check, sources, verbose)),
        ));
        if is_whole {
            rows.extend(check.question.iter().map(|question| row("", format!("Ask: {question}"))));
            rows.extend(check.probe.iter().map(|probe| row("", format!("Or run: {probe}"))));
        }
    }
    rows.extend(bill.unpriced.iter().map(|what| row("unpriced", what.clone())));
    if is_whole {
        let has_start_check = candidate.checks.iter().any(|check| check.requirement == "start");
        rows.extend(
            candidate.start.iter().filter(|_| !has_start_check).map(|start| row("start", start.clone())),
        );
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
        for other in candidate.other_plans.iter().take(if verbose { usize::MAX } else { 2 }) {
            rows.push(row("not", why_not(other)));
        }
        let points = points(candidate);
        rows.extend((points.len() > 1).then(|| row("score", points.join(", "))));
    }
    let warnings =
        candidate.warnings.iter().filter(|warning| is_whole || warning.kind <= WarningKind::Reliability);
    rows.extend(warnings.map(|warning| row("warning", warning.text.clone())));

    let setup = [bill.plan_name.as_ref(), bill.runtime.as_ref(), bill.region.as_ref(), bill.gpu.as_ref()];
    let setup: Vec<&str> = setup.into_iter().flatten().chain(&bill.sizes).map(String::as_str).collect();
    let mut body = if rows.is_empty() { String::new() } else { table(&["", ""], rows) };
    if verbose || candidate.rank == 1 {
        body += "\n";
        body += &itemised(bill);
    }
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
    let mut text = finding(check);
    let winning = check.evidence.iter().filter(|claim| claim.holds && !claim.sources.is_empty());
    let mut backers: Vec<String> = winning.map(|claim| who(&claim.sources)).collect();
    backers.dedup();
    if !backers.is_empty() {
        text += &format!(" [{}]", backers.join("; "));
    }
    if verbose || (check.status != CheckStatus::Failed && check.requirement.contains('.')) {
        for claim in outweighed(check) {
            text += &format!(" Outweighed: {} [{}]", claim.value, who(&claim.sources));
        }
    }
    text
}

/// One reason is given whole. Several are cut to their gist, unless asked for.
fn exclusions(excluded: &[Exclusion], sources: &[Source], verbose: bool) -> String {
    let row = |exclusion: &Exclusion| {
        let is_whole =
            |check: &Check| verbose || exclusion.reasons().count() == 1 || check.requirement == "status";
        let gist = |check: &Check| {
            format!("{}: {}", check.asked, check.offered.split(" (").next().unwrap_or_default())
        };
        let reason =
            |check| if is_whole(check) { sourced_finding(check, sources, verbose) } else { gist(check) };
        let reasons: Vec<String> = exclusion.reasons().map(reason).collect();
        [exclusion.offering.clone(), reasons.join("\n")]
    };
    let is_unasked = |exclusion: &&Exclusion| {
        !verbose && exclusion.checks.iter().any(|check| check.requirement == "include")
    };
    let (unasked, asked): (Vec<_>, Vec<_>) = excluded.iter().partition(is_unasked);
    let rest = (!unasked.is_empty())
        .then(|| [format!("{} others", unasked.len()), "not included by the query".to_owned()]);
    if excluded.is_empty() { String::new() } else { table(&["", ""], asked.into_iter().map(row).chain(rest)) }
}
