//! What is given up for what, and how firm the winner's lead is.

use rust_decimal::prelude::ToPrimitive;
use sanderling_catalog::{Operation, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Candidate, Query,
    score::{POINTS_PER_HALVING, timed_criteria},
};

/// The ranked offerings that have both a price and a measured time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pareto {
    pub operation: Operation,
    /// Cheapest first.
    pub points: Vec<ParetoPoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ParetoPoint {
    pub offering: String,
    pub cost: Usd,
    pub ms: f64,
    /// No other offering is both cheaper and faster.
    pub on_front: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sensitivity {
    /// `cost` for the winner's own cost, or `weights.NAME`.
    pub input: String,
    /// Dollars a month, or a weight.
    pub from: f64,
    pub to: f64,
    pub new_winner: String,
    pub text: String,
}

/// Against the most heavily weighted time, or the start time.
pub(super) fn pareto(query: &Query, ranked: &[Candidate]) -> Pareto {
    let weight = |name: &str| {
        ranked.first().and_then(|first| first.score.criterion(name)).map_or(0.0, |criterion| criterion.weight)
    };
    let [start, resume, exec] = timed_criteria(query);
    let (name, operation) = [resume, exec]
        .into_iter()
        .fold(start, |most, other| if weight(other.0) > weight(most.0) { other } else { most });
    let point = |candidate: &Candidate| {
        let (cost, ms) = (candidate.bill.high?, candidate.score.criterion(name)?.value?);
        Some(ParetoPoint { offering: candidate.offering.clone(), cost, ms, on_front: false })
    };
    let mut points: Vec<ParetoPoint> = ranked.iter().filter_map(point).collect();
    points.sort_by(|a, b| a.cost.cmp(&b.cost).then(a.ms.total_cmp(&b.ms)));
    let mut fastest: Option<(Usd, f64)> = None;
    for point in &mut points {
        point.on_front = fastest.is_none_or(|best| point.ms < best.1 || best == (point.cost, point.ms));
        fastest = if point.on_front { Some((point.cost, point.ms)) } else { fastest };
    }
    Pareto { operation, points }
}

pub(super) fn sensitivity(query: &Query, ranked: &[Candidate]) -> Vec<Sensitivity> {
    let Some((winner, rest)) = ranked.split_first() else { return Vec::new() };
    // No score lifts an offering past one with fewer unproven checks.
    let rivals: Vec<&Candidate> =
        rest.iter().filter(|rival| rival.unproven().count() == winner.unproven().count()).collect();
    let weights = (0..winner.score.criteria.len()).filter_map(|index| weight_change(winner, &rivals, index));
    cost_rise(query, winner, rivals.first().copied(), rest.first()).into_iter().chain(weights).collect()
}

fn lead(winner: &Candidate, rival: &Candidate) -> f64 {
    ((winner.score.total - rival.score.total) * winner.score.total_weight()).max(0.0)
}

/// The cost at which the winner is outscored, or over budget, whichever comes first.
fn cost_rise(
    query: &Query,
    winner: &Candidate,
    rival: Option<&Candidate>,
    next: Option<&Candidate>,
) -> Option<Sensitivity> {
    let cost = winner.score.criterion("cost")?;
    let from = cost.value.filter(|&from| from > 0.0)?;
    let outscored = rival
        .filter(|rival| cost.weight > 0.0 && rival.bill.high.is_some())
        .map(|rival| (from + 1.0) * (lead(winner, rival) / cost.weight / POINTS_PER_HALVING).exp2() - 1.0);
    let budget = query.require.budget.and_then(|budget| budget.0.0.to_f64());
    let to = [outscored, budget].into_iter().flatten().reduce(f64::min).filter(|&to| to < from * 1e4)?;
    // Scores are rounded, so the cents of a large sum would be noise.
    let precision = if to < 100.0 || Some(to) == budget { 100.0 } else { 1.0 };
    let (to, next) = ((to * precision).round() / precision, next?);
    let shown = Usd(rust_decimal::Decimal::try_from(to).ok()?).pretty();
    let why = if Some(to) == budget { ", which is the budget" } else { "" };
    let by = match to / from {
        ratio if ratio < 1.01 => "even 1% more".to_owned(),
        ratio if ratio < 3.0 => text!("{:.0}% more", (ratio - 1.0) * 100.0),
        ratio => text!("{ratio:.0} times as much"),
    };
    let text = text!("{} leads if {} costs {by} ({shown} a month{why}).", next.name, winner.name);
    Some(Sensitivity { input: "cost".to_owned(), from, to, new_winner: next.offering.clone(), text })
}

/// The nearest value of one weight at which a rival draws level.
fn weight_change(winner: &Candidate, rivals: &[&Candidate], index: usize) -> Option<Sensitivity> {
    let ours = &winner.score.criteria[index];
    let others_weigh = winner.score.total_weight() > ours.weight;
    let level_at = |rival: &&Candidate| {
        let theirs = rival.score.criteria.get(index)?;
        let margin = ours.points - theirs.points;
        let is_comparable = ours.value.is_some()
            && theirs.value.is_some()
            && rival.bill.high.is_some() == winner.bill.high.is_some();
        let weight = ours.weight - lead(winner, rival) / margin;
        (is_comparable && others_weigh && margin.abs() > 1e-3 && weight >= 0.005)
            .then(|| (weight, rival.offering.clone(), rival.name.clone()))
    };
    let distance = |weight: f64| (weight - ours.weight).abs();
    let (to, new_winner, name) =
        rivals.iter().filter_map(level_at).min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))?;
    let direction = if to < ours.weight { "falls" } else { "rises" };
    let to = (to * 100.0).round() / 100.0;
    let text =
        text!("{name} leads if the weight of {} {direction} from {} past {to}.", ours.name, ours.weight);
    Some(Sensitivity { input: text!("weights.{}", ours.name), from: ours.weight, to, new_winner, text })
}
