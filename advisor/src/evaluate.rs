//! The one function that evaluates a configuration: sized, billed, checked and scored, with no words.

use chrono::NaiveDate;
use sanderling_catalog::{Counts, Dimension, Offering};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    bill::{Cost, Item, Rentals, bill_at_paces, paces, speed_on},
    check::{
        Caveat, CheckId, CheckStatus, Checked, Concern, Detail, Finding, Product, Queue, Sharing, check,
        concerns,
    },
    expand::{Configuration, expand},
    inputs::Inputs,
    library::ProbeTarget,
    query::Query,
    score::{Score, score},
    speed::Speed,
    timing::Selection,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Meets,
    Unproven,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(if *self == Self::Meets { "meets" } else { "unproven" })
    }
}

pub(crate) struct Evaluation<'a> {
    pub configuration: Configuration<'a>,
    pub timings: Selection<'a>,
    /// Set if the work is priced by the speed of a job.
    pub speed: Option<Speed<'a>>,
    /// What `probe run` takes to measure this very configuration.
    pub probe_target: Option<&'a ProbeTarget>,
    /// For a trace, that of the dearest month.
    pub cost: Cost<'a>,
    pub required: Vec<Finding<'a>>,
    pub preferred: Vec<Finding<'a>>,
    pub caveats: Vec<Caveat<'a>>,
    /// Those that count in the ranking, and those that the query accepts.
    pub concerns: Vec<Concern<'a>>,
    pub accepted: Vec<Concern<'a>>,
    pub queue: Option<Queue>,
    /// The score as it is shown and explained, which is rounded.
    pub score: Score,
    /// Its total before rounding, which ranks.
    pub exact_score: f64,
}

/// Evaluates each of the offering's configurations, defaults first. There is at least one.
pub(crate) fn evaluate_each<'a>(inputs: Inputs<'a>, offering: &'a Offering) -> Vec<Evaluation<'a>> {
    configurations(inputs, offering, &[], inputs.day).map(|one| evaluate(inputs, one)).collect()
}

/// As [`expand`], each with the GPU and region of most of a trace's sessions.
pub(crate) fn configurations<'a>(
    inputs: Inputs<'a>,
    offering: &'a Offering,
    others: &[&Query],
    day: NaiveDate,
) -> impl Iterator<Item = Configuration<'a>> + use<'a> {
    let own_gpu = inputs.query.workload.gpu.as_deref();
    let main = inputs.demand.placements.first().filter(|main| main.gpu.as_deref() == own_gpu);
    let placed = move |one: Configuration<'a>| main.map_or(one, |main| one.placed(main, own_gpu));
    expand(offering, inputs.query, others, day).into_iter().map(placed)
}

pub(crate) fn evaluate<'a>(inputs: Inputs<'a>, configuration: Configuration<'a>) -> Evaluation<'a> {
    evaluate_sharing(inputs, configuration, None)
}

/// Its cost is that of the workload alone, and its quotas are those that `sharing` leaves it.
pub(crate) fn evaluate_sharing<'a>(
    inputs: Inputs<'a>,
    configuration: Configuration<'a>,
    sharing: Option<Sharing<'_, 'a>>,
) -> Evaluation<'a> {
    let own_paces = paces(configuration, inputs.demand);

    let rentals = Rentals::of(inputs);
    let months = inputs.demand.calendar_months.iter();
    let cost = months
        .map(|month| bill_at_paces(configuration, &paces(configuration, month), rentals))
        .max_by_key(|cost| (cost.exceeds_allowance != Some(false), cost.high.is_none(), cost.high, cost.low))
        .unwrap_or_else(|| bill_at_paces(configuration, &own_paces, rentals));

    let records =
        if configuration.is_as_measured() { inputs.knowledge.timings(configuration.offering) } else { &[] };
    let timings = Selection::new(records, configuration.id(Dimension::Runtime), inputs.query, inputs.day);
    let Checked { required, preferred, caveats, queue } =
        check(inputs, configuration, &own_paces, &cost, &timings, sharing);
    let (accepted, concerns) = concerns(inputs, configuration, &timings)
        .into_iter()
        .partition(|concern| inputs.query.risk.accept.contains(&concern.kind()));

    let score = score(inputs.query, &cost, &timings, &preferred);
    Evaluation {
        configuration,
        timings,
        speed: speed_on(configuration, inputs.demand),
        probe_target: probe_target(inputs, configuration),
        cost,
        required,
        preferred,
        caveats,
        concerns,
        accepted,
        queue,
        exact_score: score.total,
        score: score.rounded(),
    }
}

fn probe_target<'a>(inputs: Inputs<'a>, configuration: Configuration<'_>) -> Option<&'a ProbeTarget> {
    let offering = configuration.offering;
    let target = inputs.knowledge.probe_targets.iter().find(|target| {
        target.offering == offering.id
            && target.runtime.as_deref().or(offering.default_runtime())
                == configuration.id(Dimension::Runtime)
    });
    target.filter(|_| configuration.is_as_measured())
}

impl<'a> Evaluation<'a> {
    pub fn offering(&self) -> &'a Offering {
        self.configuration.offering
    }

    /// The work needs a GPU, and the known part of the bill has no charge for one.
    pub fn leaves_out_gpu(&self) -> bool {
        let is_for_gpu = |item| match item {
            Item::Usage(metered) => metered.meter.counts == Counts::Gpu,
            Item::Hosts | Item::AssumedHosts(_) | Item::CloudBill => true,
            _ => false,
        };
        self.cost.demand.workload.gpu.is_some()
            && self.cost.high.is_none()
            && !self.cost.charges.iter().any(|charge| is_for_gpu(charge.item))
    }

    /// False if it is not on sale, or lacks the size or capacity. Its bill is then for other work than was asked about.
    pub fn can_do_the_work(&self) -> bool {
        !self.findings(CheckStatus::Failed).any(|finding| {
            matches!(
                finding.detail,
                Detail::Sizing(_)
                    | Detail::Capacity(_)
                    | Detail::Product(Product::OnSale | Product::NotSold(_))
            )
        })
    }

    /// The required checks that ended this way.
    pub fn findings(&self, status: CheckStatus) -> impl Iterator<Item = &Finding<'a>> {
        self.required.iter().filter(move |finding| finding.status == status)
    }

    pub fn failed(&self) -> usize {
        self.findings(CheckStatus::Failed).count()
    }

    pub fn unproven(&self) -> usize {
        self.findings(CheckStatus::Unproven).count()
    }

    /// The verdict, which means something only if no check failed.
    pub fn verdict(&self) -> Verdict {
        if self.unproven() == 0 { Verdict::Meets } else { Verdict::Unproven }
    }

    /// The requirements with a check that ended this way or worse, each once.
    pub fn requirements(&self, at_least: CheckStatus) -> Vec<CheckId<'a>> {
        let mut requirements = Vec::new();
        for finding in self.required.iter().filter(|finding| finding.status >= at_least) {
            if !requirements.contains(&finding.id.requirement()) {
                requirements.push(finding.id.requirement());
            }
        }
        requirements
    }
}
