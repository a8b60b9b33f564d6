//! Each workload alone at each offering, month by month. Nothing is evaluated until it is asked for.

use std::{
    cell::{OnceCell, RefCell},
    cmp::Reverse,
    collections::HashMap,
};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{Deployment, Dimension, Key, Offering, Parts, units::Usd};

use super::{
    account::Months,
    grade::Grade,
    placement::Lease,
    sums::{Reading, Sums},
    volumes::{Departure, Grown, Start},
};
use crate::{
    check::{CheckStatus, Sharing},
    demand::Demand,
    evaluate::{Evaluation, configurations, evaluate_sharing},
    expand::Configuration,
    inputs::Inputs,
    library::Knowledge,
    query::{ConcernKind, Query, Subject, forecast::ForecastQuery},
    rank::is_likely_to_fail,
};

/// Some of the workloads, as one bit for each.
pub(super) type Set = usize;

pub(super) fn members(set: Set) -> impl Iterator<Item = usize> + Clone {
    (0..(Set::BITS - set.leading_zeros()) as usize).filter(move |position| set >> position & 1 == 1)
}

/// What every case of a forecast starts from.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub knowledge: Knowledge<'a>,
    pub query: &'a ForecastQuery,
    pub starts: &'a [Start<'a>],
}

impl Setting<'_> {
    /// Looks at the market with each workload departing so from the plan.
    pub fn with_market<T>(self, departures: &[Departure], look: impl FnOnce(&Market<'_>) -> T) -> T {
        let (catalog, count) = (self.knowledge.catalog(), self.query.horizon.months);
        let grown =
            Vec::from_iter(self.starts.iter().zip(departures).map(|(start, &by)| start.months(count, by)));
        let demands = Vec::from_iter(self.starts.iter().zip(&grown).map(|(start, months)| {
            let each = months.iter().enumerate();
            Vec::from_iter(
                each.map(|(month, grown)| Some(start.demand(month, grown.as_ref()?, self.knowledge))),
            )
        }));
        let cells = |count| Vec::from_iter((0..count).map(|_| OnceCell::new()));
        let position = |id: &String| catalog.offerings.iter().position(|offering| offering.id == *id);
        let incumbent =
            |start: &Start<'_>| position(&catalog.offering(start.queries[0].incumbent.as_ref()?).ok()?.id);
        look(&Market {
            setting: self,
            offerings: &catalog.offerings,
            incumbents: self.starts.iter().map(incumbent).collect(),
            offer_sellers: self.query.offers.iter().filter_map(|offer| position(&offer.offering)).collect(),
            grown: &grown,
            demands: &demands,
            seats: (0..catalog.offerings.len() * self.starts.len()).map(|_| cells(count)).collect(),
            most_merit: self.starts.iter().map(|_| vec![OnceCell::new(); count]).collect(),
            accounts: RefCell::default(),
        })
    }
}

/// Offerings, workloads, months and offers go by their positions.
pub(super) struct Market<'a> {
    pub setting: Setting<'a>,
    pub offerings: &'a [Offering],
    /// Of each workload.
    pub incumbents: Vec<Option<usize>>,
    /// The offering of each offer.
    pub offer_sellers: Vec<usize>,
    /// By workload, and then by month.
    pub grown: &'a [Vec<Option<Grown>>],
    demands: &'a [Vec<Option<Demand<'a>>>],
    /// By offering and workload, and then by month.
    seats: Vec<Vec<OnceCell<Vec<Seat<'a>>>>>,
    /// By workload, and then by month.
    pub most_merit: Vec<Vec<OnceCell<f64>>>,
    /// `None` where the workloads cannot share a plan.
    pub accounts: RefCell<HashMap<Lease, Option<Months>>>,
}

/// A workload's best configuration on one plan, alone in one month.
pub(super) struct Seat<'a> {
    pub configuration: Configuration<'a>,
    /// The plan and add-ons, which all on an account share.
    pub plan: Parts,
    pub standing: Standing,
    pub sums: Sums,
    pub least_use: Usd,
    /// What an estimate of its hosts may leave out.
    pub margin: Usd,
    /// Its points for all but cost, each times its weight, and the weight of cost.
    pub merit: f64,
    pub cost_weight: f64,
}

/// How a workload's checks came out.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// Of all but its budget, and of that.
    pub grade: Grade,
    pub budget: Grade,
    /// The plan is not for this user, or stops at an allowance that the work exceeds.
    pub is_closed: bool,
    pub failures: usize,
    /// What is known speaks against one of its unproven checks.
    pub is_likely_to_fail: bool,
    /// It has a concern that is a reason to leave an incumbent.
    pub has_grave_concern: bool,
}

impl Standing {
    pub fn whole(self) -> Grade {
        self.grade.with_budget(self.budget)
    }

    pub fn of(query: &Query, evaluation: &Evaluation<'_>) -> Self {
        let failed = evaluation.requirements(CheckStatus::Failed);
        let is_grave =
            |kind| matches!(kind, ConcernKind::Failing | ConcernKind::Legacy | ConcernKind::Incident);
        Self {
            grade: Grade::of(query, evaluation),
            budget: Grade::default(),
            is_likely_to_fail: is_likely_to_fail(evaluation),
            is_closed: failed
                .iter()
                .any(|one| matches!(one.subject, Subject::NonCommercial | Subject::Allowance)),
            failures: failed.len(),
            has_grave_concern: evaluation.concerns.iter().any(|concern| is_grave(concern.kind())),
        }
    }
}

/// Among plans that are all outgrown, the last is the one with the highest quotas.
pub(super) fn room(
    configuration: Configuration<'_>,
    is_outgrown: bool,
) -> Option<Reverse<[Option<Decimal>; 7]>> {
    use Key::{Concurrency, CreateRate, MaxKept, PoolDisk, PoolGpus, PoolMemory, PoolVcpu};
    let quotas = [Concurrency, PoolVcpu, PoolMemory, PoolGpus, PoolDisk, MaxKept, CreateRate];
    is_outgrown.then(|| Reverse(quotas.map(|key| configuration.fact(key).least())))
}

impl<'a> Market<'a> {
    pub fn months(&self) -> std::ops::Range<usize> {
        0..self.setting.query.horizon.months
    }

    pub fn everyone(&self) -> Set {
        (1 << self.incumbents.len()) - 1
    }

    /// The workloads that use this offering today.
    pub fn users_of(&self, offering: usize) -> Set {
        members(self.everyone())
            .filter(|&one| self.incumbents[one] == Some(offering))
            .map(|one| 1 << one)
            .sum()
    }

    /// Those of the set that run in this month.
    pub fn running(&self, set: Set, month: usize) -> impl Iterator<Item = usize> + Clone {
        members(set).filter(move |&one| self.grown[one][month].is_some())
    }

    pub fn first_month(&self, workload: usize) -> Option<usize> {
        self.grown[workload].iter().position(Option::is_some)
    }

    /// Evidence is judged as of today in every month. It panics in a month when the workload does not run.
    pub fn inputs(&self, workload: usize, month: usize) -> Inputs<'a> {
        let (grown, demand) = (&self.grown[workload][month], &self.demands[workload][month]);
        let (grown, demand) = grown.as_ref().zip(demand.as_ref()).expect("the workload runs in this month");
        Inputs::new(self.setting.knowledge, &grown.query, demand)
    }

    /// A price or a limit that is announced for a later day counts from the first month that begins under it.
    fn priced_on(&self, month: usize, today: NaiveDate) -> NaiveDate {
        self.setting.query.horizon.start.plus(month).first_day().max(today)
    }

    pub fn evaluate(
        &self,
        (offering, workload, month): (usize, usize, usize),
        configuration: Configuration<'a>,
        sharing: Option<Sharing<'_, 'a>>,
    ) -> Evaluation<'a> {
        let mut evaluation = evaluate_sharing(self.inputs(workload, month), configuration, sharing);
        // An offer's vendor is weighed as an incumbent is, unless the workload names its own offerings.
        let is_offered =
            self.offer_sellers.contains(&offering) && !self.setting.query.workloads[workload].has_own_include;
        if self.incumbents[workload] == Some(offering) || is_offered {
            evaluation.admit_as_incumbent();
        }
        evaluation
    }

    /// One for each plan and set of add-ons. There is at least one.
    pub fn seats(&self, offering: usize, workload: usize, month: usize) -> &[Seat<'a>] {
        self.seats[offering * self.incumbents.len() + workload][month].get_or_init(|| {
            let inputs = self.inputs(workload, month);
            let others = self.running(self.everyone() & !(1 << workload), month);
            let others = Vec::from_iter(others.map(|other| self.inputs(other, month).query));
            let all =
                configurations(inputs, &self.offerings[offering], &others, self.priced_on(month, inputs.day));
            let seats = all.map(|configuration| {
                let evaluation = self.evaluate((offering, workload, month), configuration, None);
                (Reverse(evaluation.exact_score.to_bits()), Seat::of(inputs.query, &evaluation))
            });
            // As `estimate` chooses: a total counts for more than a proof, since a budget needs a figure. But not the
            // total of a plan that is said to lack what is needed.
            let order = |(score, Seat { standing, sums, .. }): &(Reverse<u64>, Seat<'_>)| {
                let Standing { grade, is_closed, failures, is_likely_to_fail, .. } = *standing;
                let checks = (
                    is_closed,
                    failures,
                    grade.fails,
                    is_likely_to_fail,
                    sums.is_lower_bound,
                    grade.unproven,
                );
                (checks, *score, grade.unpriced, sums.figure(Reading::High))
            };
            let mut best: Vec<(Reverse<u64>, Seat<'a>)> = Vec::new();
            for one in seats {
                match best.iter_mut().find(|other| other.1.plan == one.1.plan) {
                    Some(other) if order(&one) < order(other) => *other = one,
                    Some(_) => {}
                    None => best.push(one),
                }
            }
            best.into_iter().map(|(_, seat)| seat).collect()
        })
    }

    /// The last month in which the workload fails here on every plan, for more than a quota.
    pub fn failing_month(&self, offering: usize, workload: usize) -> Option<usize> {
        // The last month has every requirement, so most offerings that fail are evaluated only once.
        self.months().rev().find(|&month| self.fails_in(offering, workload, month))
    }

    /// Whether it runs in this month, and fails here on every plan for more than a quota.
    pub fn fails_in(&self, offering: usize, workload: usize, month: usize) -> bool {
        self.grown[workload][month].is_some()
            && self.seats(offering, workload, month).iter().all(|seat| seat.standing.grade.fails > 0)
    }

    /// The workloads that may be placed here: its users, and those that fail nothing but quotas.
    pub fn admitted_at(&self, offering: usize) -> Set {
        let others = members(self.everyone() & !self.users_of(offering));
        let fitting = others.filter(|&one| self.failing_month(offering, one).is_none());
        self.users_of(offering) | fitting.map(|one| 1 << one).sum::<Set>()
    }
}

impl<'a> Seat<'a> {
    fn of(query: &Query, evaluation: &Evaluation<'a>) -> Self {
        let Evaluation { configuration, cost, score, .. } = evaluation;
        let bought = configuration.parts(Dimension::Plan).chain(configuration.parts(Dimension::AddOn));
        let is_own_copy = configuration.deployment == Deployment::SelfHosted;
        let beside_cost = score.criteria.iter().filter(|criterion| criterion.name != "cost");
        Self {
            configuration: *configuration,
            plan: if is_own_copy { Parts::SELF_HOSTED } else { bought.map(|part| part.bit).collect() },
            standing: Standing::of(query, evaluation),
            sums: Sums::of(cost),
            least_use: cost.least_use,
            margin: cost.margin(),
            merit: beside_cost.map(|criterion| criterion.weight * criterion.points).sum(),
            cost_weight: score.criterion("cost").map_or(0.0, |cost| cost.weight),
        }
    }
}
