//! Whether another plan or another offering would do the mended month for less.

use sanderling_catalog::{Dimension, units::Usd};

use super::savings::{LEAST, Savings};
use crate::{
    bill::Note,
    check::{CheckStatus, Finding},
    demand::Demand,
    evaluate::{Evaluation, Verdict, evaluate, evaluate_each},
    expand::Configuration,
    explain,
    inputs::Inputs,
    rank::{Standing, rank},
    words::{self, savings::Switch},
};

/// `whole` is the demand scaled to a month, where the trace holds only part of one.
///
/// A month's credit or fee would mislead beside a week's use. So the choice is made on a whole month, and the saving
/// is the less of that month's and the part's.
pub(super) fn add<'a>(
    found: &mut Savings,
    inputs: Inputs<'a>,
    whole: Option<&'a Demand<'a>>,
    own: Configuration<'a>,
) {
    let for_month = Inputs { demand: whole.unwrap_or(inputs.demand), ..inputs };
    let as_traced = |one: &Evaluation<'_>| match whole {
        Some(_) => evaluate(inputs, one.configuration).cost.total_or_least(),
        None => one.cost.total_or_least(),
    };
    let switch = |found: &Savings, from: &Evaluation<'_>, to: &Evaluation<'_>| {
        let amount =
            (as_traced(from) - as_traced(to)).min(from.cost.total_or_least() - to.cost.total_or_least());
        (amount >= LEAST).then_some(Switch {
            amount,
            is_scaled: whole.is_some(),
            follows_others: !found.taken.is_empty(),
        })
    };

    let mut ours = evaluate(for_month, own);
    if let Some(better) = better_plan(for_month, &ours)
        && let Some(switch) = switch(found, &ours, &better)
    {
        found.taken.push(words::savings::plan(&ours, &better, switch));
        ours = better;
    }

    let mut anywhere = inputs.query.clone();
    anywhere.require.runtime = None;
    let elsewhere = Inputs { query: &anywhere, admits_every_class: false, ..for_month };
    let others = inputs.knowledge.catalog().offerings.iter().filter(|other| other.id != own.offering.id);
    let ranking = rank(&anywhere, others.map(|offering| evaluate_each(elsewhere, offering)));
    let is_sound = |other: &&Evaluation<'_>| {
        other.verdict() == Verdict::Meets && other.concerns.is_empty() && other.cost.total.is_some()
    };
    let leaves_region =
        |other: &&Evaluation<'_>| other.cost.notes.iter().any(|note| matches!(note, Note::RegionNotSold(_)));
    let rival = ranking.ranked.iter().map(Standing::best).filter(is_sound).min_by_key(leaves_region);
    found.gaps.extend(words::savings::no_move(&ours, rival));

    let mut last = &ours;
    if let Some(rival) = rival.filter(|rival| explain::Saving::between(&ours, rival).is_worth_moving(&ours))
        && let Some(switch) = switch(found, &ours, rival)
    {
        found.taken.push(words::savings::moving(elsewhere, &ours, rival, switch));
        let name = rival.offering().name.clone() + words::speed::unmeasured_remark(rival);
        (found.moves_to, last) = (Some(name), rival);
    }
    let saved = Usd::sum(found.taken.iter().map(|saving| saving.amount));
    found.after = last.cost.total.map(|_| found.before - saved);
    found.sources = words::bill(last).sources().cloned().collect();
}

/// The cheapest other plan that meets the requirements, and that the work is proved to fit as far as the user's own.
fn better_plan<'a>(inputs: Inputs<'a>, ours: &Evaluation<'a>) -> Option<Evaluation<'a>> {
    let id = |one: &Evaluation<'a>, dimension| one.configuration.id(dimension);
    let is_possible = |other: &Evaluation<'a>| {
        id(other, Dimension::Plan) != id(ours, Dimension::Plan)
            && id(other, Dimension::Runtime) == id(ours, Dimension::Runtime)
            && other.failed() == 0
            && other.unproven() <= ours.unproven()
            && other.findings(CheckStatus::Unproven).all(Finding::is_of_the_work)
            && other.cost.total.is_some()
    };
    evaluate_each(inputs, ours.offering())
        .into_iter()
        .filter(is_possible)
        .min_by_key(|other| other.cost.total)
}
