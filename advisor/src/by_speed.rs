//! Whether published speeds would change the advice on CPU-heavy work that names no job.

use std::rc::Rc;

use rust_decimal::{Decimal, dec};
use sanderling_catalog::Dimension;

use crate::{
    answer::{Advice, Rival},
    demand::Demand,
    evaluate::{Evaluation, evaluate_each},
    explain::{advised, current},
    inputs::Inputs,
    rank::rank,
    speed::{Cohort, Reference, Speeds, WorkSize},
    words,
};

/// From this share of the vCPUs in use, the speed of a machine is likely to matter more than its price.
const CPU_HEAVY: Decimal = dec!(0.5);

/// `first` is what is advised at equal speeds.
pub(crate) fn add_to(advice: &mut Advice, inputs: Inputs<'_>, first: &Evaluation<'_>) {
    let Some(speeds) = published_speeds(inputs) else { return };
    advice.by_speed = leader_at(&speeds, inputs, first);
    let has_spread = speeds.cohort.timings.len() > 1;
    advice
        .confirm
        .extend((advice.by_speed.is_none() && has_spread).then(|| words::speed::equal_speeds(&speeds)));
}

/// `None` unless the work is CPU-heavy and names no job.
fn published_speeds(inputs: Inputs<'_>) -> Option<Rc<Speeds<'_>>> {
    let Inputs { knowledge, query, demand, day, .. } = inputs;
    if query.workload.job.is_some() || query.workload.gpu.is_some() || cpu_share(demand)? < CPU_HEAVY {
        return None;
    }
    let catalog = knowledge.catalog();
    let cohort = Cohort::widest_published(knowledge.jobs(), (catalog, query, day), WorkSize::default())?;
    let is_same_size = demand.has_only(|size| cohort.size.suits(size));
    let reference = Reference::of(query, catalog).ok()?;
    Some(Rc::new(Speeds { cohort, reference, is_same_size, is_rough: true }))
}

/// What would be advised at these speeds, if not `first`.
fn leader_at<'a>(speeds: &Rc<Speeds<'a>>, inputs: Inputs<'a>, first: &Evaluation<'_>) -> Option<Rival> {
    let (Inputs { query, demand, .. }, catalog) = (inputs, inputs.knowledge.catalog());
    // Against an incumbent that is not timed, any answer would be mostly a guess.
    speeds.reference_ms()?;
    let mut paced = demand.clone().with_speeds(Some(Rc::clone(speeds)));
    let months = std::mem::take(&mut paced.calendar_months).into_iter();
    paced.calendar_months = months.map(|month| month.with_speeds(Some(Rc::clone(speeds)))).collect();

    let inputs = Inputs { demand: &paced, ..inputs };
    let ranking = rank(query, catalog.offerings.iter().map(|offering| evaluate_each(inputs, offering)));
    let incumbent = current(inputs, &ranking);
    let leader = advised(query, &ranking, incumbent.as_ref())?;
    let machine = |one: &Evaluation<'_>| {
        (one.offering().id.clone(), one.configuration.id(Dimension::Runtime).map(str::to_owned))
    };
    let standing = ranking.standings().find(|standing| standing.offering().id == first.offering().id)?;
    let former = standing.all().iter().find(|one| machine(one) == machine(first))?;
    (machine(leader) != machine(first)).then(|| words::speed::rival(speeds, former, leader))
}

/// Of all the vCPU time that the work holds.
fn cpu_share(demand: &Demand<'_>) -> Option<Decimal> {
    if demand.replay.is_none() {
        return Some(demand.cpu_busy.0);
    }
    let (used, held) = demand.groups.iter().fold((Decimal::ZERO, Decimal::ZERO), |(used, held), group| {
        let cpu = group.runs.cpu_above(Decimal::ZERO, group.vcpu * demand.cpu_busy.0);
        (used.saturating_add(cpu), held.saturating_add(group.runs.work().0.saturating_mul(group.vcpu)))
    });
    used.checked_div(held)
}
