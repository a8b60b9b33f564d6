//! What follows the headline: the rivals that a reader would ask about, and what to settle before signing.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{Key, Operation, list, units::Usd};

use super::{
    bills::{all_unpriced, cautions, cost_range},
    check,
    concerns::{but_its_concerns, concerns, first_sentence, in_full},
    fact_name, hosts, in_brackets,
    incumbent::{self, effect_with},
    monthly,
    opening::{out_of_budget, why},
    queue, sentence, speed, subject_name,
    timings::shown,
    unproven,
    warnings::warnings,
    weights,
};
use crate::{
    answer::{Advice, Rival},
    bill::Note,
    check::{CheckStatus, Creations, Detail, Finding, Product, Terms, WarningKind},
    evaluate::Evaluation,
    explain::{Analysis, Saving},
    inputs::Inputs,
    query::{ConcernKind, Subject},
    rank::{Ranking, Standing},
    summary::Setback,
};

/// Vendors change prices and limits often enough that an older catalog is pointed out.
const CATALOG_FRESH_FOR_DAYS: i64 = 45;

pub(super) fn advice(inputs: Inputs<'_>, ranking: &Ranking<'_>, analysis: &Analysis<'_>) -> Advice {
    // Every offering is asked the same, so any one's checks will do.
    let any = analysis.advised.or(ranking.standings().next().map(Standing::best));
    let (requirements, mut preferences) = any
        .map(|any| (what_was_asked(inputs, any, &any.required), what_was_asked(inputs, any, &any.preferred)))
        .unwrap_or_default();
    let stated = inputs.query.weights.iter().map(|(name, weight)| (name.as_str(), weight.0.as_f64()));
    preferences.extend(match Vec::from_iter(stated).as_slice() {
        [] => None,
        [(name, _)] if preferences.is_empty() => {
            Some(format!("ranking by {} alone", name.parse().map_or("cost", subject_name)))
        }
        several => Some(format!("weights of {}", weights(several.iter().copied()))),
    });
    let question =
        Advice { requirements, preferences, catalog_age: catalog_age(inputs), ..Advice::default() };
    let Some(advised) = analysis
        .advised
        .filter(|_| analysis.incumbent.is_some() || out_of_budget(inputs, analysis).is_none())
    else {
        return question;
    };
    let mut reasons = match &analysis.incumbent {
        Some(comparison) => incumbent::reasons(inputs, comparison),
        None => Vec::from_iter(analysis.lead.as_ref().map(|lead| why(inputs.query, advised, lead))),
    };
    // It is easily taken for `incumbent_plan`, and then hides most of the market.
    if let Some(plan) = inputs.query.require.plan.as_ref().filter(|_| inputs.query.include.is_empty()) {
        let narrowed = format!(
            "Only offerings with a plan called \"{plan}\" were considered, since the query requires it."
        );
        reasons.insert(0, narrowed);
    }
    // Whoever uses a raw machine has built the sandbox layer already.
    let is_in_use =
        analysis.incumbent.as_ref().is_some_and(|own| own.current.offering().id == advised.offering().id);
    if advised.concerns.iter().any(|concern| !is_in_use || concern.kind() != ConcernKind::RawMachine) {
        reasons.push(format!("Against {}: {}", advised.offering().name, in_full(advised)));
    }
    let is_slow = |other: &&Evaluation<'_>| {
        other.concerns.iter().any(|concern| concern.kind() == ConcernKind::SlowStart)
    };
    if analysis.ranked.iter().any(is_slow) && advised.timings.median(Operation::Start, false).is_none() {
        let name = &advised.offering().name;
        reasons.push(format!(
            "Nobody has measured how fast {name} starts, and for sessions this short that matters."
        ));
    }
    let slowdown = advised
        .timings
        .best(Operation::Start)
        .filter(|timing| matches!(timing.setback, Some(Setback::Slower { .. })));
    reasons.extend(slowdown.map(|timing| {
        format!(
            "Lately {} starts more slowly: {}.",
            advised.offering().name,
            shown(advised, timing).describe(50)
        )
    }));
    reasons.extend(queue(inputs, advised).map(|queue| queue.text));
    reasons.extend(speed::reasons(inputs, advised, &analysis.ranked));

    let rivals = &analysis.rivals;
    let rival = |other: &Evaluation<'_>, text| Rival {
        job: None,
        offering: other.offering().id.clone(),
        saving: Saving::between(advised, other).expected,
        text,
    };
    let is_held_back =
        |other: &Evaluation<'_>| rivals.held_back.iter().any(|held| std::ptr::eq(*held, other));
    Advice {
        offering: Some(advised.offering().id.clone()),
        reasons,
        passed_over: rivals.held_back.iter().map(|other| rival(other, passed_over(advised, other))).collect(),
        cheapest: rivals.cheapest.filter(|other| !is_held_back(other)).map(|other| {
            rival(
                other,
                format!(
                    "Cheapest: {}, {}{}.",
                    other.offering().name,
                    monthly(other),
                    drawbacks(advised, other)
                ),
            )
        }),
        fastest: rivals.fastest.map(|(other, operation)| rival(other, fastest(advised, other, operation))),
        unproven_rival: rivals.unproven.map(|other| rival(other, unproven_rival(inputs, advised, other))),
        confirm: confirm(inputs, advised),
        ..question
    }
}

/// Leaves out the sizes and limits, which the workload's summary gives, and what every query takes for granted.
pub(super) fn what_was_asked(
    inputs: Inputs<'_>,
    evaluation: &Evaluation<'_>,
    findings: &[Finding<'_>],
) -> Vec<String> {
    let asked = |finding: &Finding<'_>| match finding.detail {
        Detail::Support(Key::Managed) | Detail::Sizing(_) | Detail::Capacity(_) | Detail::FailedJob(_) => {
            None
        }
        Detail::Support(key) | Detail::Terms(Terms::Together { key, .. } | Terms::NeedsAddOn(key, _)) => {
            Some(fact_name(key).to_owned())
        }
        Detail::Terms(_) | Detail::Latency(_) | Detail::Creations(Creations::Burst { .. }) => {
            Some(check(inputs, evaluation, finding).asked)
        }
        Detail::Product(Product::OtherDeployment { wanted }) => Some(fact_name(wanted.key()).to_owned()),
        Detail::Product(Product::Class(_)) => Some(check(inputs, evaluation, finding).asked),
        Detail::Product(_) | Detail::Creations(_) => None,
    };
    findings.iter().filter_map(asked).collect()
}

fn drawbacks(advised: &Evaluation<'_>, other: &Evaluation<'_>) -> String {
    let to_prove = match other.unproven() {
        0 => "",
        open if open > advised.unproven() => ", with more to prove",
        _ => ", also unproven",
    };
    to_prove.to_owned() + &but_its_concerns(other)
}

fn passed_over(advised: &Evaluation<'_>, other: &Evaluation<'_>) -> String {
    let saving = Saving::between(advised, other);
    let money = match (saving.low, saving.high) {
        (None, None) => format!(", {}", monthly(other)),
        _ => format!(" ({}), which {}", cost_range(other), effect_with(saving, "would save", "would cost")),
    };
    format!("Passed over: {}{money}. {}", other.offering().name, in_full(other))
}

fn fastest(advised: &Evaluation<'_>, other: &Evaluation<'_>, operation: Operation) -> String {
    let timing = other.timings.best(operation);
    let measured = if timing.is_some_and(|timing| timing.is_proof()) { ", as measured" } else { "" };
    let (name, time) =
        (&other.offering().name, in_brackets(timing.map(|timing| shown(other, timing).brief())));
    format!(
        "Fastest to {}{measured}: {name}{time}, {}{}.",
        operation.label(),
        monthly(other),
        drawbacks(advised, other)
    )
}

/// An attestation is often the company's, and a note then says how little is known of its scope.
fn scope_of_attestations(advised: &Evaluation<'_>) -> Option<String> {
    let met = advised.findings(CheckStatus::Met).filter(|finding| finding.id.subject == Subject::Compliance);
    let noted = met.filter_map(|finding| {
        let note = *advised.configuration.fact(finding.fact?).notes().first()?;
        Some(format!("{} ({note})", fact_name(finding.fact?)))
    });
    let noted = Vec::from_iter(noted);
    (!noted.is_empty()).then(|| format!("Check the scope of {}.", list(&noted, "and")))
}

fn unproven_rival(inputs: Inputs<'_>, advised: &Evaluation<'_>, other: &Evaluation<'_>) -> String {
    let ratio = other.cost.high.and_then(|high| advised.cost.low.0.checked_div(high.0));
    let times = ratio.map_or_else(
        || "more than".to_owned(),
        |ratio| format!("{} times as much as", ratio.round_dp(u32::from(ratio < Decimal::TEN)).normalize()),
    );
    format!(
        "{} costs {times} {} ({} a month), which is unproven{}. Ask it to confirm {}.",
        advised.offering().name,
        other.offering().name,
        cost_range(other),
        if other.concerns.is_empty() { "" } else { " and has a serious concern" },
        unproven(inputs, other)
    )
}

fn confirm(inputs: Inputs<'_>, advised: &Evaluation<'_>) -> Vec<String> {
    let unproven = advised.findings(CheckStatus::Unproven).map(|finding| check(inputs, advised, finding));
    let mut all = Vec::from_iter(
        unproven.map(|check| format!("Get proof of {}. So far: {}.", check.asked, check.offered)),
    );
    all.extend(hosts::assumed(advised));
    all.extend(all_unpriced(advised).iter().map(|what| sentence(&format!("Not in the total. {what}"))));
    all.extend(small_print(advised));
    all
}

/// What else a buyer should know, once the checks are proved and the bill is whole.
pub(super) fn small_print(advised: &Evaluation<'_>) -> Vec<String> {
    let accepted = concerns(advised, &advised.accepted).into_iter();
    let mut all = Vec::from_iter(accepted.map(|concern| format!("Accepted: {}", concern.text)));
    all.extend(speed::cautions(advised));

    let has = |kind| advised.concerns.iter().chain(&advised.accepted).any(|concern| concern.kind() == kind);
    let is_said = |kind| match kind {
        WarningKind::Incident => has(ConcernKind::Incident),
        WarningKind::Legacy => has(ConcernKind::Legacy),
        WarningKind::Reliability => has(ConcernKind::Failing),
        WarningKind::Class => has(ConcernKind::RawMachine),
        // Who owns the vendor, and under which licence it publishes, is in the full answer.
        WarningKind::Licence | WarningKind::Change => true,
        _ => false,
    };
    let mut others = Vec::from_iter(warnings(advised).into_iter().filter(|warning| !is_said(warning.kind)));
    // An incident that is no longer a concern matters less than what the plan cannot do today.
    others.sort_by_key(|warning| {
        if warning.kind == WarningKind::Incident { WarningKind::Preview } else { warning.kind }
    });
    all.extend(others.iter().map(|warning| match warning.kind {
        WarningKind::Host => warning.text.clone(),
        _ => first_sentence(&warning.text),
    }));
    all.extend(cautions(advised));
    all.extend(scope_of_attestations(advised));
    let is_bought_through_sales =
        advised.configuration.fact(Key::SelfServe).is_no() && advised.cost.high.is_some();
    all.extend(
        is_bought_through_sales.then(|| "It cannot be bought without contacting the vendor.".to_owned()),
    );
    let prepayment = advised.cost.notes.iter().find_map(|note| match note {
        Note::Prepayment(sum) => Some(*sum),
        _ => None,
    });
    all.extend(
        prepayment.map(|sum: Usd| format!("The plan needs a one-time prepayment of {}.", sum.pretty())),
    );
    all
}

pub(super) fn catalog_age(inputs: Inputs<'_>) -> Option<String> {
    let made: NaiveDate = inputs.knowledge.catalog().revision.version.parse().ok()?;
    let days = (inputs.day - made).num_days();
    (days > CATALOG_FRESH_FOR_DAYS)
        .then(|| format!("The catalog is {days} days old ({made}), so prices and limits may have changed."))
}
