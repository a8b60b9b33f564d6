//! The claims that an offering's result rests on, and those of them that their pages no longer bear out.

use chrono::NaiveDate;
use sanderling_catalog::{Claim, Dimension, Drift, Key, Meter, Offering, Topic, document::Problem};

use crate::{
    bill::{Item, Note, Unpriced},
    demand::{Demand, query_for},
    evaluate::{Evaluation, evaluate_each},
    inputs::Inputs,
    library::Knowledge,
    query::Query,
    rank::{Ranking, Standing, is_out_of_scope, qualifies, sort_key},
    trace::Trace,
};

/// The changed claims that bear on one offering's place in an answer.
pub(crate) struct Drifted<'a> {
    pub offering: &'a Offering,
    /// There is at least one.
    pub drifts: Vec<&'a Drift>,
    /// It would rank first if no claim had changed.
    pub would_lead: bool,
}

/// The claims behind an offering's checks and bill for this query: on this plan and runtime, if it has them.
pub fn grounds<'a>(
    knowledge: Knowledge<'a>,
    query: &Query,
    trace: Option<&Trace>,
    offering: &'a Offering,
    [plan, runtime]: [Option<&str>; 2],
) -> Result<Vec<&'a Claim>, Problem> {
    let query = &*query_for(query, trace, knowledge.catalog())?;
    let demand = Demand::one_month(query, knowledge, trace)?;
    let standing = Standing::new(evaluate_each(Inputs::new(knowledge, query, &demand), offering));
    let is_chosen = |one: &&Evaluation<'_>| {
        [Dimension::Plan, Dimension::Runtime].map(|kind| one.configuration.id(kind)) == [plan, runtime]
    };
    let used = claims_behind(standing.all().iter().find(is_chosen).unwrap_or(standing.best()));
    let all = offering.claimed().flat_map(|(.., fact)| fact.claims());
    Ok(all.filter(|claim| used.iter().any(|(one, _)| std::ptr::eq(*one, *claim))).collect())
}

/// The grounds of what was checked, of the plan's terms and limits, and of the meters that the work uses.
fn claims_behind<'a>(evaluation: &Evaluation<'a>) -> Vec<(&'a Claim, NaiveDate)> {
    let Evaluation { configuration, cost, required, preferred, .. } = evaluation;
    let terms = Key::ALL
        .iter()
        .copied()
        .filter(|key| matches!(key.topic(), Topic::Billing | Topic::Quotas | Topic::Sizes));
    let keys =
        Vec::from_iter(terms.chain(required.iter().chain(preferred).filter_map(|finding| finding.fact)));
    let charged = cost.charges.iter().filter_map(|charge| match charge.item {
        Item::Usage(metered) => Some(metered.meter),
        Item::Free(meter, _) => Some(meter),
        _ => None,
    });
    let unpriced = cost.unpriced.iter().filter_map(|what| match *what {
        Unpriced::Quantity(meter) | Unpriced::Price(meter, ..) => Some(meter),
        _ => None,
    });
    let covered = cost
        .notes
        .iter()
        .filter_map(|note| if let Note::WithinAllowance(meter) = note { Some(*meter) } else { None });
    let meters: Vec<&Meter> = charged.chain(unpriced).chain(covered).collect();

    let sized = cost.sizes.iter().map(|size| configuration.with(size.parts()));
    let with_each_add_on =
        configuration.parts(Dimension::AddOn).map(|add_on| configuration.with_only(add_on));
    let mut claims = Vec::new();
    for one in sized.chain(with_each_add_on).chain([*configuration]) {
        let of_meters = meters.iter().flat_map(|&meter| {
            let holder = configuration.offering.allowance_holder(meter);
            let terms = meter.terms().chain(holder.terms()).map(|(_, fact)| fact);
            terms.chain(meter.tiers.iter().map(|tier| &tier.price)).map(|fact| fact.resolve(one.setting))
        });
        keys.iter().map(|&key| one.fact(key)).chain(of_meters).for_each(|fact| claims.extend(fact.grounds()));
    }
    claims
}

/// In the order of the ranking, with the one that would have led first. Empty, at no cost, if nothing has changed.
pub(crate) fn drifted<'a>(
    inputs: Inputs<'a>,
    ranking: &'a Ranking<'a>,
    current: Option<&Evaluation<'a>>,
) -> Vec<Drifted<'a>> {
    if ranking.standings().all(|standing| standing.offering().drifts.is_empty()) {
        return Vec::new();
    }
    let earlier = Vec::from_iter(ranking.standings().map(|standing| {
        let before = standing.offering().before_drift.as_deref();
        before.map(|before| Standing::new(evaluate_each(inputs, before)))
    }));
    let both = || {
        ranking.standings().zip(&earlier).map(|(now, before)| (now, before.as_ref().unwrap_or(now).best()))
    };
    let leader = both()
        .map(|(_, before)| before)
        .filter(|before| qualifies(inputs.query, before))
        .min_by_key(|before| sort_key(before));
    let of_offering = |(now, before): (&'a Standing<'a>, &Evaluation<'a>)| {
        let offering = now.offering();
        let in_use = current.filter(|current| current.offering().id == offering.id);
        if offering.drifts.is_empty()
            || (in_use.is_none() && is_out_of_scope(before) && is_out_of_scope(now.best()))
        {
            return None;
        }
        let used = Vec::from_iter([before, now.best()].into_iter().chain(in_use).flat_map(claims_behind));
        let drifts = Vec::from_iter(offering.drifts.iter().filter(|drift| {
            used.iter().any(|(claim, since)| claim.has_watch(&drift.watch) && *since <= drift.day)
        }));
        let would_lead = leader.is_some_and(|leader| leader.offering().id == offering.id);
        (!drifts.is_empty()).then_some(Drifted { offering, drifts, would_lead })
    };
    let mut all = Vec::from_iter(both().filter_map(of_offering));
    all.sort_by_key(|one| !one.would_lead);
    all
}
