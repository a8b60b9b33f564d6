//! A month's cost on one configuration, as charges that a reader can redo by hand.

mod account;
mod by_use;
mod fleet;
mod hosts;
mod idle;
mod margin;
mod meters;
mod pace;
mod plan;
mod quantities;
mod reading;
mod tally;
mod tiers;

use account::Tenant;
pub(crate) use account::{Placed, Rebate, bill_account};
pub(crate) use by_use::{cost_of_run, metered_use};
pub(crate) use fleet::{Fleet, NoHost, Rentals};
pub(crate) use margin::{MARGIN_OF_ESTIMATE, MARGIN_PER_GIB, Margin};
pub(crate) use pace::{Pace, paces, speed_on};
pub(crate) use quantities::Use;
use reading::Reading;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Claim, Deployment, Host, Key, Meter, Part, Parts, Quantity, Resolution, Shape, Term, Tier,
    interrupt::checkpoint,
    units::{Seconds, Share, Usd},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tally::Tally;

use crate::{
    demand::Demand,
    expand::Configuration,
    size::{Dearness, MOST_READINGS, Size},
    speed::Speed,
};

pub(crate) struct Cost<'a> {
    /// The month that is billed.
    pub demand: &'a Demand<'a>,
    /// One for each of its groups.
    pub sizes: Vec<Size<'a>>,
    /// They add up to `total`, or to `low` when there is no total.
    pub charges: Vec<Charge<'a>>,
    pub unpriced: Vec<Unpriced<'a>>,
    pub notes: Vec<Note<'a>>,
    /// The hosts that are assumed, where the query gives no figure for the user's own machines.
    pub fleet: Option<Fleet<'a>>,
    /// How far those may make the cheapest reading wrong, and the dearest.
    pub margins: [Margin; 2],
    /// The metered charges at list rates, under the first reading of anything disputed and under the dearest.
    pub usage: Option<Usd>,
    pub most_usage: Option<Usd>,
    /// The least that its use adds to any account on this plan, before discounts and credit.
    pub least_use: Usd,
    /// The invoice under the first reading. Checks and scores use `low` and `high`, which no order of claims changes.
    pub total: Option<Usd>,
    pub low: Usd,
    pub high: Option<Usd>,
    /// Whether use goes beyond the plan's allowances and credit; `None` if the readings disagree.
    pub exceeds_allowance: Option<bool>,
    /// It is priced by the speed of a job that nobody has timed here, so even `high` may be too low.
    pub is_speed_guessed: bool,
}

impl Cost<'_> {
    /// What the charges add up to.
    pub fn total_or_least(&self) -> Usd {
        self.total.unwrap_or(self.low)
    }

    /// What ranks and proves a budget: `high`, with a margin for what an estimate of hosts leaves out.
    pub fn cautious_high(&self) -> Option<Usd> {
        Some(self.high? + self.margin())
    }

    pub fn margin(&self) -> Usd {
        self.margins[1].above()
    }

    /// What was taken for granted of hosts whose cost the query gives, but not their size.
    pub fn unsized_hosts(&self) -> Option<&Note<'_>> {
        let is_assumption = |note: &&Note<'_>| matches!(note, Note::OneHostAssumed | Note::EnoughGpusAssumed);
        self.notes.iter().find(is_assumption).filter(|_| self.demand.peak.sandboxes > 1)
    }

    /// What fails a budget: `low`, less what fewer and cheaper hosts than those assumed could save.
    pub fn hopeful_low(&self) -> Usd {
        self.low - self.margins[0].below
    }

    /// On the user's own machines, only those count: few vendors publish their fee, and it is the smaller part.
    pub fn compute_priced(&self, deployment: Deployment) -> Priced {
        let is_compute = |meter: &Meter| !meter.dependent && Use::of(meter.counts) == Use::Compute;
        let is_missing = |what: &Unpriced<'_>| match *what {
            Unpriced::CloudBill | Unpriced::Hosts | Unpriced::NoHost(_) | Unpriced::TooManyDisputes => true,
            _ if deployment != Deployment::Managed => false,
            Unpriced::NoMeter(what) => what == Use::Compute,
            Unpriced::Quantity(meter) | Unpriced::Price(meter, None, _) => is_compute(meter),
            _ => false,
        };
        let is_charged =
            |charge: &Charge<'_>| matches!(charge.item, Item::Usage(used) if is_compute(used.meter));
        match self.unpriced.iter().any(is_missing) {
            false => Priced::Wholly,
            true if self.charges.iter().any(is_charged) => Priced::Partly,
            true => Priced::Not,
        }
    }
}

/// How much of running the sandboxes has a price. The less has, the less a lower bound says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priced {
    Wholly,
    Partly,
    Not,
}

/// `quantity` at `rate` for each `per`.
#[derive(Clone, Copy)]
pub(crate) struct Charge<'a> {
    pub item: Item<'a>,
    pub quantity: Decimal,
    pub per: Decimal,
    pub rate: Usd,
    pub amount: Usd,
    pub claim: Option<&'a Claim>,
}

/// What a charge is for.
#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Usage(Metered<'a>),
    /// Use that a source says is not charged for.
    Free(&'a Meter, Option<&'a Tier>),
    Allowance(Metered<'a>),
    RoundUp(Metered<'a>),
    Discount,
    /// An offer's discount.
    Rebate(Share),
    RebateOnFees(Share),
    Credit,
    Fee,
    AddOnFee(&'a Part),
    AddOnShare(&'a Part),
    Minimum,
    /// The vendor's fee, where it is a share of what the user's machines cost.
    CloudShare,
    Hosts,
    AssumedHosts(&'a Host),
    Labour,
    CloudBill,
    Rounding,
}

/// A meter at one price.
#[derive(Clone, Copy)]
pub(crate) struct Metered<'a> {
    pub meter: &'a Meter,
    /// Set where each shape has its own price.
    pub shape: Option<&'a Shape>,
    /// `None` at the meter's own price.
    pub tier: Option<&'a Tier>,
    pub unit: &'a Quantity,
    /// What the region multiplies the list price by.
    pub factor: Decimal,
    /// The parts that tell this use from the rest of a trace's, such as its GPU and region.
    pub apart: Parts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BillLineKind")]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Usage,
    /// Metered use of another product that this one needs.
    Dependent,
    /// Use that is not charged for.
    Free,
    Allowance,
    /// Use rounded up to whole priced units.
    RoundUp,
    Discount,
    Credit,
    Fee,
    AddOn,
    /// What is left to pay of a monthly minimum.
    Minimum,
    /// The user's own hosts, labour or cloud bill.
    OwnCost,
    /// To the nearest cent.
    Rounding,
}

/// Something that will be charged for and has no known price.
#[derive(Clone, Copy)]
pub(crate) enum Unpriced<'a> {
    Quantity(&'a Meter),
    /// With the catalog's reason, if it gives one.
    Price(&'a Meter, Option<&'a Tier>, Option<&'a str>),
    NoMeter(Use),
    EndlessIdling,
    /// A term other than a meter's price, whose page has changed.
    Changed(Input<'a>, &'a Claim),
    Fee,
    Quote,
    AddOn(&'a Part),
    Tokens,
    CloudBill,
    Hosts,
    NoHost(NoHost),
    /// The vendor's fee counts whole hosts, whose size is not known.
    FeeOnSpareCapacity,
    TooManyDisputes,
}

/// What a reader of the bill should know.
#[derive(Clone)]
pub(crate) enum Note<'a> {
    Disputed(Input<'a>, Resolution<'a>),
    AllMemoryIsUsed,
    PeakMemoryIsUsed,
    /// A region of the trace, whose sessions are priced in another.
    RegionNotSold(&'a str),
    MemoryDoesNotBurst,
    WithinAllowance(&'a Meter),
    VcpusPerCore(Decimal),
    IdlesFor(Seconds),
    OneTimeCredit(Usd),
    Prepayment(Usd),
    OneHostAssumed,
    EnoughGpusAssumed,
    LabourLeftOut,
}

/// A fact that a bill reads.
#[derive(Clone, Copy)]
pub(crate) enum Input<'a> {
    Fact(Key),
    Term(&'a Meter, Term),
    TierPrice(&'a Meter, &'a Tier),
    AddOnPrice(&'a Part),
}

/// Bills the month at one speed, under the first reading of anything disputed and each that may be cheapest or dearest.
pub(crate) fn bill<'a>(configuration: Configuration<'a>, demand: &'a Demand<'a>) -> Cost<'a> {
    bill_at_paces(configuration, &[Pace::new(configuration, demand)], None)
}

/// As [`bill`], over a range of speeds. The user's own machines are estimated from `rentals` where the workload gives
/// no figure for them.
pub(crate) fn bill_at_paces<'a>(
    configuration: Configuration<'a>,
    paces: &[Pace<'a>],
    rentals: Option<Rentals<'a>>,
) -> Cost<'a> {
    checkpoint();
    let each = paces.iter().flat_map(|pace| pace.readings.iter().map(|sizes| (pace.demand, sizes)));
    let readings = each.flat_map(|(demand, sizes)| each_reading(configuration, demand, rentals, 0, sizes));
    cost_over(configuration, &paces[0], paces.len(), readings)
}

/// The range of the invoices at so many speeds. `configuration` and `pace` are the first workload's.
fn cost_over<'s, 'a: 's>(
    configuration: Configuration<'a>,
    Pace { demand, readings: size_readings }: &'s Pace<'a>,
    speeds: usize,
    readings: impl Iterator<Item = Tally<'s, 'a>>,
) -> Cost<'a> {
    let mut tallies: Vec<Tally<'_, 'a>> = readings.take(MOST_READINGS * speeds + 1).collect();
    if tallies.len() > MOST_READINGS * speeds {
        let mut unknown = Tally::new(configuration, demand, &size_readings[0], Reading::default());
        unknown.leave_usage_unpriced(Unpriced::TooManyDisputes);
        tallies = vec![unknown];
    }

    let first = &tallies[0];
    let cheapest = tallies.iter().min_by_key(|tally| tally.sum).unwrap_or(first);
    let dearest = tallies.iter().max_by_key(|tally| tally.sum).unwrap_or(first);
    let is_priced = tallies.iter().all(|tally| tally.unpriced.is_empty());
    let shown = if is_priced { first } else { cheapest };
    let exceeds = first.exceeds_allowance;
    Cost {
        demand: shown.demand,
        sizes: shown.sizes.to_vec(),
        charges: shown.charges.clone(),
        unpriced: [shown].into_iter().chain(&tallies).flat_map(|tally| tally.unpriced.clone()).collect(),
        notes: disputes_of_size(&configuration, size_readings).chain(shown.notes.iter().cloned()).collect(),
        fleet: shown.fleet,
        margins: [cheapest.margin, dearest.margin],
        usage: first.usage,
        most_usage: tallies.iter().try_fold(Usd::ZERO, |most, tally| Some(most.max(tally.usage?))),
        least_use: tallies.iter().map(|tally| tally.firm_use).min().unwrap_or_default(),
        total: is_priced.then(|| first.sum.to_cents()),
        low: cheapest.sum.to_cents(),
        high: is_priced.then(|| dearest.sum.to_cents()),
        exceeds_allowance: tallies.iter().all(|tally| tally.exceeds_allowance == exceeds).then_some(exceeds),
        is_speed_guessed: speed_on(configuration, demand).is_some_and(Speed::is_guessed),
    }
}

/// What the group at this position would cost at this size, alone and under its dearest reading.
pub(crate) fn dearness_at<'a>(
    configuration: Configuration<'a>,
    demand: &'a Demand<'a>,
    position: usize,
    size: Size<'a>,
) -> Dearness {
    let sizes = [size];
    let tallies = each_reading(configuration, demand, None, position, &sizes).take(MOST_READINGS);
    tallies.map(|tally| (tally.unpriced.len(), tally.sum, tally.usage)).max().unwrap_or_default()
}

/// The invoice for these sizes under the first reading and then, if that met a dispute, under the others.
fn each_reading<'s, 'a>(
    configuration: Configuration<'a>,
    demand: &'a Demand<'a>,
    rentals: Option<Rentals<'a>>,
    first_group: usize,
    sizes: &'s [Size<'a>],
) -> impl Iterator<Item = Tally<'s, 'a>> {
    under_each_reading(move |reading| Tally {
        first_group,
        rentals,
        ..Tally::new(configuration, demand, sizes, reading)
    })
}

fn under_each_reading<'s, 'a: 's>(
    new: impl Fn(Reading<'a>) -> Tally<'s, 'a> + Copy,
) -> impl Iterator<Item = Tally<'s, 'a>> {
    let add_up = move |reading| new(reading).add_up();
    std::iter::successors(Some(add_up(Reading::default())), move |last| last.reading.next().map(add_up))
}

/// Names the lists of sizes whose readings differ.
fn disputes_of_size<'a>(
    configuration: &Configuration<'a>,
    size_readings: &[Vec<Size<'a>>],
) -> impl Iterator<Item = Note<'a>> {
    let differ = |of: fn(&Size<'_>) -> Decimal| {
        size_readings.iter().any(|sizes| sizes.iter().map(of).ne(size_readings[0].iter().map(of)))
    };
    let keys = [(Key::VcpuSizes, differ(|size| size.vcpu)), (Key::GpuCounts, differ(|size| size.gpus))];
    keys.into_iter()
        .filter(|&(_, differs)| differs)
        .map(|(key, _)| Note::Disputed(Input::Fact(key), configuration.fact(key)))
}
