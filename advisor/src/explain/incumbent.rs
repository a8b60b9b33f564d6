//! Whether to stay with the offering in use, and what each move would save and lose.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{Dimension, Key, Operation, document::same_key, units::Usd};

use super::{alternatives::share, tradeoffs::deciding_criterion};
use crate::{
    check::{CheckStatus, Detail, Finding, Product},
    evaluate::{Evaluation, evaluate},
    inputs::Inputs,
    query::{ConcernKind, Query, Subject},
    rank::{Ranking, Standing, are_tied, qualifies, sort_key, tier},
};

/// A saving smaller than this share of the bill, or than this sum, is not called a reason to move.
pub(crate) const WORTH_MOVING: Decimal = dec!(0.1);
pub(crate) const LEAST_WORTH_MOVING: Usd = Usd(dec!(10));

/// The incumbent beside each other ranked offering.
pub(crate) struct Comparison<'a> {
    pub current: &'a Evaluation<'a>,
    /// All the incumbent's configurations.
    pub standing: &'a Standing<'a>,
    /// In the order of the ranking.
    pub switches: Vec<Switch<'a>>,
    /// Another of its plans, or with a job another runtime, that is cheaper or meets more.
    pub better_plan: Option<&'a Evaluation<'a>>,
    pub course: Course<'a>,
}

/// What to do. Where another offering is spoken of, it is that of the first switch.
#[derive(Clone, Copy)]
pub(crate) enum Course<'a> {
    /// It ranks first.
    Stay,
    /// Another ranks ahead, but is not known to save enough.
    NotWorthMoving,
    /// Another is proved where it is not, and saves little or nothing.
    StayIfConfirmed,
    ChangePlan(&'a Evaluation<'a>),
    Move(Reason),
    /// Neither it nor anything else qualifies.
    Stuck,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    FallsShort,
    Saves,
    Concern,
    /// The other is better at something that the query gives weight to.
    Preferred,
}

pub(crate) struct Switch<'a> {
    pub to: &'a Evaluation<'a>,
    pub saving: Saving,
    /// The other's checks that are failed and unproven, and then met, where the incumbent's are not.
    pub loses: Vec<&'a Finding<'a>>,
    pub may_lose: Vec<&'a Finding<'a>>,
    pub gains: Vec<&'a Finding<'a>>,
    pub shares_api: Option<bool>,
}

/// A month's saving, negative for a rise. An end is `None` where a bill has no upper bound.
#[derive(Clone, Copy, Default)]
pub(crate) struct Saving {
    /// Between the two totals.
    pub expected: Option<Usd>,
    pub low: Option<Usd>,
    pub high: Option<Usd>,
    /// One of the bills has assumed hosts.
    pub is_estimate: bool,
    /// What the other bill's estimate may leave out, beyond what this one's may.
    margin: Usd,
}

impl Saving {
    pub fn between(from: &Evaluation<'_>, to: &Evaluation<'_>) -> Self {
        if !from.can_do_the_work() || from.leaves_out_gpu() || to.leaves_out_gpu() {
            return Self::default();
        }
        let (now, then) = (&from.cost, &to.cost);
        Self {
            expected: now.total.zip(then.total).map(|(now, then)| now - then),
            low: then.high.map(|then| now.low - then),
            high: now.high.map(|now| now - then.low),
            is_estimate: now.fleet.or(then.fleet).is_some(),
            margin: (then.margin() - now.margin()).max(Usd::ZERO),
        }
    }

    pub fn is_worth_moving(self, from: &Evaluation<'_>) -> bool {
        self.low
            .map(|low| low - self.margin)
            .is_some_and(|low| low >= LEAST_WORTH_MOVING && low >= from.cost.low.times(WORTH_MOVING))
    }
}

/// The incumbent on the plan that the query names, or else on its best. It counts even if `include` leaves it out.
pub(crate) fn current<'a>(inputs: Inputs<'a>, ranking: &Ranking<'a>) -> Option<Evaluation<'a>> {
    let id = inputs.query.incumbent.as_ref()?;
    let standing = ranking.standings().find(|standing| same_key(&standing.offering().id, id))?;
    // What the user would like to pay does not change what they pay now.
    let shortfalls = |evaluation: &&Evaluation<'_>| {
        [CheckStatus::Failed, CheckStatus::Unproven].map(|status| {
            evaluation.findings(status).filter(|finding| finding.id.subject != Subject::Budget).count()
        })
    };
    // Nor does a faster runtime: the reference is the one in use.
    let mut all = Vec::from_iter(standing.all());
    all.sort_by_key(|evaluation| evaluation.speed.is_some_and(|speed| !speed.is_reference));
    let best = all.iter().copied().min_by_key(shortfalls)?.configuration;
    let configuration = match inputs.query.incumbent_plan_of(best.offering) {
        None => best,
        Some(plan) => (all.iter().map(|evaluation| evaluation.configuration))
            .find(|configuration| configuration.setting.parts.overlaps(plan.bit))
            .unwrap_or_else(|| best.without(&[Dimension::Plan]).with(plan.bit)),
    };
    let mut evaluation = evaluate(inputs, configuration);
    evaluation.admit_as_incumbent();
    Some(evaluation)
}

impl Evaluation<'_> {
    /// What is in use is weighed even if the query would not consider it.
    pub fn admit_as_incumbent(&mut self) {
        self.required.retain(|finding| {
            finding.id.subject != Subject::Include
                && !matches!(finding.detail, Detail::Product(Product::ClassNotAdmitted))
        });
    }
}

pub(super) fn compare<'a>(
    query: &Query,
    current: &'a Evaluation<'a>,
    standing: &'a Standing<'a>,
    ranked: &[&'a Evaluation<'a>],
) -> Comparison<'a> {
    let (own, others): (Vec<&Evaluation<'_>>, Vec<_>) =
        ranked.iter().partition(|other| other.offering().id == current.offering().id);
    let plan = |evaluation: &Evaluation<'a>| evaluation.configuration.id(Dimension::Plan);
    let is_improvement = |own: &&Evaluation<'a>| {
        let is_other_speed =
            own.speed.zip(current.speed).is_some_and(|(its, ours)| its.is_reference != ours.is_reference);
        (plan(own) != plan(current) || is_other_speed)
            && (tier(own) < tier(current) || Saving::between(current, own).low > Some(Usd::ZERO))
    };
    // Changing plans is less work than moving, so a move must be worth it beside the better plan.
    let better_plan = own.first().copied().filter(is_improvement);
    let course = match (course(query, better_plan.unwrap_or(current), others.first().copied()), better_plan) {
        (Course::Move(_), Some(_)) if !qualifies(query, current) => Course::Move(Reason::FallsShort),
        (Course::Move(reason), _) => Course::Move(reason),
        (_, Some(better_plan)) => Course::ChangePlan(better_plan),
        (course, None) => course,
    };
    Comparison {
        current,
        standing,
        switches: others.into_iter().map(|to| switch(current, to)).collect(),
        better_plan,
        course,
    }
}

fn course<'a>(query: &Query, ours: &Evaluation<'_>, rival: Option<&Evaluation<'_>>) -> Course<'a> {
    if !qualifies(query, ours) {
        return rival.map_or(Course::Stuck, |_| Course::Move(Reason::FallsShort));
    }
    let Some(rival) = rival.filter(|rival| sort_key(rival) < sort_key(ours)) else { return Course::Stay };
    let has_concern = ours.concerns.iter().any(|concern| match concern.kind() {
        // Whoever uses a raw machine has built the sandbox layer already.
        ConcernKind::RawMachine => false,
        // A rival that nobody measured may be slower still.
        ConcernKind::SlowStart => rival.timings.median(Operation::Start, false).is_some(),
        ConcernKind::Failing | ConcernKind::Legacy | ConcernKind::Incident => true,
    });
    let leads_on_more_than_cost = || {
        rival.exact_score > ours.exact_score
            && !are_tied(rival, ours)
            && deciding_criterion(rival, ours).is_some_and(|(criterion, _)| criterion.name != "cost")
    };
    if has_concern && rival.concerns.is_empty() {
        Course::Move(Reason::Concern)
    } else if Saving::between(ours, rival).is_worth_moving(ours) {
        Course::Move(Reason::Saves)
    } else if rival.unproven() < ours.unproven() {
        Course::StayIfConfirmed
    } else if leads_on_more_than_cost() {
        Course::Move(Reason::Preferred)
    } else {
        Course::NotWorthMoving
    }
}

/// Only what the query requires, prefers or implies can be lost or gained.
fn switch<'a>(from: &Evaluation<'a>, to: &'a Evaluation<'a>) -> Switch<'a> {
    let (mut loses, mut may_lose, mut gains) = (Vec::new(), Vec::new(), Vec::new());
    for (ours, theirs) in [(&from.required, &to.required), (&from.preferred, &to.preferred)] {
        for finding in theirs {
            let now = ours.iter().find(|own| own.id == finding.id).map(|own| own.status);
            match (now, finding.status) {
                (Some(CheckStatus::Met), CheckStatus::Failed) => loses.push(finding),
                (Some(CheckStatus::Met), CheckStatus::Unproven) => may_lose.push(finding),
                (Some(CheckStatus::Failed), CheckStatus::Met) => gains.push(finding),
                _ => {}
            }
        }
    }
    let (saving, shares_api) = (Saving::between(from, to), share(Key::Apis, from, to));
    Switch { to, saving, loses, may_lose, gains, shares_api }
}

impl<'a> Comparison<'a> {
    /// What the course ends on; `None` if nothing qualifies.
    pub fn advised(&self) -> Option<&'a Evaluation<'a>> {
        match self.course {
            Course::Stay | Course::NotWorthMoving | Course::StayIfConfirmed => Some(self.current),
            Course::ChangePlan(plan) => Some(plan),
            Course::Move(_) => self.switches.first().map(|switch| switch.to),
            Course::Stuck => None,
        }
    }
}
