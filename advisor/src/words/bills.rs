//! A bill's lines and notes, and what it leaves unpriced.

use indexmap::IndexSet;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Dimension, Key, Term,
    units::{Bytes, Memory, Number, Usd},
};

use super::{in_brackets, part_id, plan_name};
use crate::{
    answer::{Bill, Line},
    bill::{Charge, Input, Item, LineKind, Metered, Note, Unpriced, Use},
    evaluate::Evaluation,
    expand::Configuration,
    size::Size,
};

impl Bill {
    /// The monthly cost in words: `$120.00`, `$120.00 to $130.00` or `at least $120.00`.
    pub fn range(&self) -> String {
        range(self.low, self.high)
    }
}

pub(super) fn range(low: Usd, high: Option<Usd>) -> String {
    match high {
        Some(high) if high == low => high.pretty(),
        Some(high) => format!("{} to {}", low.pretty(), high.pretty()),
        None if low == Usd::ZERO => "unpriced".to_owned(),
        None => format!("at least {}", low.pretty()),
    }
}

pub(super) fn cost_range(evaluation: &Evaluation<'_>) -> String {
    range(evaluation.cost.low, evaluation.cost.high)
}

pub(crate) fn bill(evaluation: &Evaluation<'_>) -> Bill {
    let Evaluation { configuration, cost, .. } = evaluation;
    let mut sizes: Vec<String> = cost.sizes.iter().map(size).collect();
    sizes.sort();
    sizes.dedup();
    let per_session = cost.total.and_then(|total| total.0.checked_div(cost.demand.sessions().into()));
    Bill {
        offering: configuration.offering.id.clone(),
        name: configuration.offering.name.clone(),
        runtime: part_id(configuration, Dimension::Runtime),
        deployment: configuration.deployment,
        plan: part_id(configuration, Dimension::Plan),
        plan_name: plan_name(configuration),
        add_ons: configuration.parts(Dimension::AddOn).map(|part| part.id.clone()).collect(),
        region: part_id(configuration, Dimension::Region),
        gpu: part_id(configuration, Dimension::Gpu),
        sizes,
        month: cost.demand.month.clone(),
        lines: cost.charges.iter().map(|charge| line(configuration, charge)).collect(),
        usage: cost.usage.map(|usage| Usd(usage.0.normalize())),
        total: cost.total,
        low: cost.low,
        high: cost.high,
        per_session: per_session.map(|each| Usd(each.round_dp(8).normalize())),
        unpriced: all_unpriced(evaluation),
        notes: all_notes(evaluation),
    }
}

/// What keeps the cost from being one figure.
pub(super) fn open_points(evaluation: &Evaluation<'_>) -> Vec<String> {
    if evaluation.cost.unpriced.is_empty() { all_notes(evaluation) } else { all_unpriced(evaluation) }
}

fn all_unpriced(evaluation: &Evaluation<'_>) -> Vec<String> {
    distinct(evaluation.cost.unpriced.iter().map(|&what| unpriced(&evaluation.configuration, what)))
}

fn all_notes(evaluation: &Evaluation<'_>) -> Vec<String> {
    distinct(evaluation.cost.notes.iter().map(|found| note(&evaluation.configuration, found)))
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    texts.collect::<IndexSet<_>>().into_iter().collect()
}

/// `small (2 vCPU, 4 GiB, 10 GiB disk)`.
pub(super) fn size(size: &Size<'_>) -> String {
    let has_vcpus = size.shape.is_none_or(|shape| shape.vcpu.is_some());
    let amounts = [
        has_vcpus.then(|| format!("{} vCPU", Number(size.vcpu))),
        Some(Memory(size.memory).to_string()),
        (!size.disk.is_zero()).then(|| format!("{} disk", Bytes(size.disk))),
    ];
    let amounts = amounts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    match size.shape {
        Some(shape) => format!("{} ({amounts})", shape.id),
        None => amounts,
    }
}

fn plan<'a>(configuration: &Configuration<'a>) -> &'a str {
    configuration.part(Dimension::Plan).map_or("Plan", |plan| &plan.name)
}

pub(super) fn line(configuration: &Configuration<'_>, charge: &Charge<'_>) -> Line {
    let Charge { item, quantity, per, rate, amount, claim } = *charge;
    let claimed = || claim.map(|claim| claim.value.to_string()).unwrap_or_default();
    let name = |Metered { meter, shape, .. }| match shape {
        Some(shape) => format!("{}, {}", meter.name, shape.id),
        None => meter.name.clone(),
    };
    let (kind, label) = match item {
        Item::Usage(metered) if metered.meter.dependent => (LineKind::Dependent, name(metered)),
        Item::Usage(metered) => (LineKind::Usage, name(metered)),
        Item::Allowance(metered) => (LineKind::Allowance, name(metered) + ", included"),
        Item::RoundUp(metered) => (LineKind::RoundUp, name(metered) + ", rounded up"),
        Item::Discount => (LineKind::Discount, format!("Discount of {}", claimed())),
        Item::Credit => (LineKind::Credit, "Monthly credit".into()),
        Item::Fee => (LineKind::Fee, format!("{} fee", plan(configuration))),
        Item::AddOnFee(add_on) => (LineKind::AddOn, add_on.name.clone()),
        Item::AddOnShare(add_on) => (LineKind::AddOn, format!("{}, {} of usage", add_on.name, claimed())),
        Item::Minimum => (LineKind::Minimum, format!("Up to the monthly minimum of {}", claimed())),
        Item::Hosts => (LineKind::OwnCost, "Your hosts".into()),
        Item::Labour => (LineKind::OwnCost, "Your labour".into()),
        Item::CloudBill => (LineKind::OwnCost, "Your cloud bill".into()),
        Item::Rounding => (LineKind::Rounding, "Rounding to the cent".into()),
    };
    let unit = match item {
        Item::Usage(metered) | Item::Allowance(metered) | Item::RoundUp(metered) => metered.unit.to_string(),
        Item::Hosts => "host-month".into(),
        _ => "month".into(),
    };
    let note = match item {
        Item::Usage(Metered { factor, .. }) if factor != Decimal::ONE => {
            Some(format!("{} times {factor} for the region", claimed()))
        }
        Item::Allowance(_) => Some(format!("{} a month", claimed())),
        _ => claim.and_then(|claim| claim.note.clone()),
    };
    Line {
        kind,
        label,
        quantity: quantity.checked_div(per).unwrap_or(Decimal::MAX).round_dp(12).normalize(),
        unit,
        rate: Usd(rate.0.normalize()),
        amount: Usd(amount.0.normalize()),
        note,
        sources: claim.into_iter().flat_map(|claim| configuration.offering.cite_all(claim)).collect(),
    }
}

fn unpriced(configuration: &Configuration<'_>, what: Unpriced<'_>) -> String {
    let name = |what| match what {
        Use::Compute => "Compute",
        Use::Disk => "Disk",
        Use::Gpu => "GPU",
        Use::Egress => "Egress",
        Use::KeptState => "Kept state",
        Use::Snapshots => "Snapshots",
        Use::Volumes => "Volumes",
    };
    match what {
        Unpriced::Quantity(meter) => format!("{}: its quantity is not known", meter.name),
        Unpriced::Price(meter) => format!("{}: no price is published for this use", meter.name),
        Unpriced::NoMeter(what) => format!("{}: no price is published", name(what)),
        Unpriced::EndlessIdling => "idle time: nothing is known to stop an idle sandbox".into(),
        Unpriced::Fee => format!("{} fee: not published", plan(configuration)),
        Unpriced::Quote => {
            format!("{}: priced by quote; list rates are shown where they exist", plan(configuration))
        }
        Unpriced::AddOn(add_on) => format!("{}: no price is published", add_on.name),
        Unpriced::CloudBill => "Your own cloud bill is extra; give it as `cloud_bill`".into(),
        Unpriced::Hosts => "Your own hosts; give the monthly cost of one as `host.cost`".into(),
        Unpriced::TooManyDisputes => {
            "Too many of its terms are disputed to bound the bill; settle some in an overlay".into()
        }
    }
}

fn note(configuration: &Configuration<'_>, note: &Note<'_>) -> String {
    match note {
        Note::Disputed(input, fact) => {
            let what = match input {
                Input::Fact(Key::GpuCounts) => "The choice of GPUs per sandbox".into(),
                Input::Fact(Key::VcpuSizes) => "The choice of vCPU counts".into(),
                Input::Fact(key) => format!("The {}", key.label()),
                Input::Term(meter, Term::Price) => format!("The price of {}", meter.name),
                Input::Term(meter, Term::Included) => format!("The allowance for {}", meter.name),
                Input::Term(meter, term) => format!("{}: \"{}\"", meter.name, term.label()),
                Input::AddOnPrice(add_on) => format!("The price of {}", add_on.name),
            };
            format!("{what} is {}{}.", fact.describe(), in_brackets(fact.notes().first().copied()))
        }
        Note::AllMemoryIsUsed => {
            "Only memory in use is billed, and all of it is taken to be in use; `memory_used` says otherwise."
                .into()
        }
        Note::WithinAllowance(meter) => format!("{} is within the plan's allowance.", meter.name),
        Note::VcpusPerCore(vcpus) => {
            let fact = configuration.fact(Key::VcpusPerCore);
            let dissent = fact.applicable().find(|claim| claim.value.amount() != Some(*vcpus)).map(|claim| {
                let who = claim.sources.first().map_or("another source", |source| source.who());
                format!(" By {who} it is {}, which would change the CPU line in proportion.", claim.value)
            });
            format!("A billed core is taken as {vcpus} vCPUs.{}", dissent.unwrap_or_default())
        }
        Note::IdlesFor(time) => format!("Each session idles for {time} before it is stopped."),
        Note::OneTimeCredit(credit) => {
            format!("A one-time credit of {} is not in the total.", credit.pretty())
        }
        Note::Prepayment(sum) => {
            format!("This plan needs a one-time prepayment of {}, which is not in the total.", sum.pretty())
        }
        Note::TokensExtra => "Model tokens are billed on top, and are not in the total.".into(),
        Note::OneHostAssumed => {
            "One host is assumed to carry the peak; give `host.vcpu` and `host.memory` to size the fleet."
                .into()
        }
        Note::LabourLeftOut => {
            "Patching and operating the hosts is not in the total; give it as `host.labour`.".into()
        }
    }
}

/// Where the cheapest offering of a sweep changes. `cheapest` is the new one's cost and name.
pub(crate) fn break_even(variable: &str, value: &str, cheapest: Option<(Usd, &str)>) -> String {
    match cheapest {
        Some((cost, name)) => {
            format!("From {variable} {value}, {name} is the cheapest ({} a month).", cost.pretty())
        }
        None => format!("From {variable} {value}, nothing with a price fits."),
    }
}
