//! A bill's lines and notes, and what it leaves unpriced.

use indexmap::{IndexMap, IndexSet};
use rust_decimal::Decimal;
use sanderling_catalog::{
    Counts, Deployment, Dimension, Key, Meter, Part, Quantity, Term,
    units::{Bytes, Memory, Number, Seconds, Usd, counted, grouped},
};

use super::{hosts, in_brackets, part_id, plan_name, speed};
use crate::{
    answer::{Bill, Line},
    bill::{Charge, Input, Item, LineKind, Metered, Note, Unpriced, Use},
    check::CheckStatus,
    evaluate::Evaluation,
    expand::Configuration,
    size::Size,
};

impl Bill {
    /// `Acme (Pro)`.
    pub fn label(&self) -> String {
        self.plan_name.as_ref().map_or_else(|| self.name.clone(), |plan| format!("{} ({plan})", self.name))
    }

    /// The monthly cost in words: `$120.00`, `$120.00 to $130.00`, `at least $120.00` or `an estimated $120.00`.
    pub fn range(&self) -> String {
        range(self.low, self.high, self.without_gpu, self.hosts_assumed)
    }

    /// What idle time costs, in a sentence. `None` if there is none, or it is unpriced.
    pub fn idle_remark(&self) -> Option<String> {
        let idle = self.idle?;
        if idle == Usd::ZERO {
            return Some("Idle time adds nothing to the bill.".to_owned());
        }
        let used =
            self.lines.iter().filter(|line| matches!(line.kind, LineKind::Usage | LineKind::Dependent));
        let used = Usd::sum(used.map(|line| line.amount)).to_cents();
        Some(format!("Idle time is {} of the {} of metered use.", idle.pretty(), used.pretty()))
    }
}

impl crate::answer::Amounts {
    /// As [`Bill::range`].
    pub fn range(self) -> String {
        range(self.low, self.high, false, false)
    }
}

impl Line {
    /// The rate with every digit, or `free`.
    pub fn shown_rate(&self) -> String {
        if self.kind == LineKind::Free { "free".to_owned() } else { self.rate.exact() }
    }
}

pub(super) fn range(low: Usd, high: Option<Usd>, without_gpu: bool, is_estimate: bool) -> String {
    let from = format!("{}{}", if is_estimate { "an estimated " } else { "" }, low.pretty());
    match high {
        Some(high) if high == low => from,
        Some(high) => format!("{from} to {}", high.pretty()),
        None if low == Usd::ZERO => "unpriced".to_owned(),
        None if without_gpu => format!("at least {from} without the GPU"),
        None => format!("at least {from}"),
    }
}

pub(super) fn cost_range(evaluation: &Evaluation<'_>) -> String {
    range(
        evaluation.cost.low,
        evaluation.cost.high,
        evaluation.leaves_out_gpu(),
        evaluation.cost.fleet.is_some(),
    )
}

pub(crate) fn bill(evaluation: &Evaluation<'_>) -> Bill {
    let Evaluation { configuration, cost, .. } = evaluation;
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
        sizes: sizes(evaluation),
        month: cost.demand.month.clone(),
        lines: cost.charges.iter().map(|charge| line(configuration, charge)).collect(),
        usage: cost.usage.map(|usage| Usd(usage.0.normalize())),
        idle: cost.meter_idle_time(*configuration).map(Usd::to_cents),
        total: cost.total,
        low: cost.low,
        high: cost.high,
        per_session: per_session.map(|each| Usd(each.round_dp(8).normalize())),
        job: speed::job_speed(evaluation),
        unpriced: all_unpriced(evaluation),
        without_gpu: evaluation.leaves_out_gpu(),
        hosts_assumed: cost.fleet.is_some(),
        notes: [all_notes(evaluation), cautions(evaluation)].concat(),
    }
}

/// The sizes that are billed. Of many, only the most used are named.
fn sizes(evaluation: &Evaluation<'_>) -> Vec<String> {
    const MOST_NAMED: usize = 6;
    let mut time: IndexMap<String, Decimal> = IndexMap::new();
    for (sold, group) in evaluation.cost.sizes.iter().zip(&evaluation.cost.demand.groups) {
        let sum = time.entry(size(sold)).or_default();
        *sum = sum.saturating_add(group.runs.work().0);
    }
    time.sort_by(|_, one, _, other| other.cmp(one));
    let others = time.len().saturating_sub(MOST_NAMED);
    let mut named = Vec::from_iter(time.into_keys().take(MOST_NAMED));
    named.sort();
    named.extend((others > 0).then(|| counted(others, "other size")));
    named
}

/// The notes that could change a buyer's mind.
pub(super) fn cautions(evaluation: &Evaluation<'_>) -> Vec<String> {
    let of_hosts = evaluation.cost.unsized_hosts().map(|assumed| {
        let peak = grouped(evaluation.cost.demand.peak.sandboxes);
        format!("{} The peak is {peak} sandboxes.", note(&evaluation.configuration, assumed))
    });
    of_hosts.into_iter().chain(wider_for_throttle(evaluation)).chain(storage_left_out(evaluation)).collect()
}

pub(super) fn regions_not_sold(evaluation: &Evaluation<'_>) -> Vec<String> {
    let notes = evaluation.cost.notes.iter().filter(|found| matches!(found, Note::RegionNotSold(_)));
    distinct(notes.map(|found| note(&evaluation.configuration, found)))
}

/// What keeps the cost from being one figure.
pub(super) fn open_points(evaluation: &Evaluation<'_>) -> Vec<String> {
    if evaluation.cost.unpriced.is_empty() { all_notes(evaluation) } else { all_unpriced(evaluation) }
}

pub(super) fn all_unpriced(evaluation: &Evaluation<'_>) -> Vec<String> {
    distinct(evaluation.cost.unpriced.iter().map(|&what| unpriced(&evaluation.configuration, what)))
}

fn all_notes(evaluation: &Evaluation<'_>) -> Vec<String> {
    let notes = evaluation.cost.notes.iter().map(|found| note(&evaluation.configuration, found));
    let first = [speed::note(evaluation), hosts::assumed(evaluation), hosts::scaling(evaluation)];
    distinct(first.into_iter().flatten().chain(notes))
}

/// Says why more vCPUs are billed than the work asked for, on a CPU that is throttled.
fn wider_for_throttle(evaluation: &Evaluation<'_>) -> Option<String> {
    let baseline = evaluation.configuration.fact(Key::CpuBaseline);
    let share = baseline.known()?;
    let size = evaluation.cost.sizes.iter().find(|size| size.vcpu > size.needed_vcpu)?;
    let (billed, needed) = (Number(size.vcpu), Number(size.needed_vcpu));
    Some(format!(
        "Each vCPU is throttled to {share} of a CPU, and {billed} are billed where {needed} were asked for. \
         Work that comes in bursts may run slower."
    ))
}

/// Snapshots and volumes are billed by size, so asking for the feature alone puts nothing in the total.
fn storage_left_out(evaluation: &Evaluation<'_>) -> Vec<String> {
    let (configuration, workload) = (&evaluation.configuration, evaluation.cost.demand.workload);
    let is_relied_on = |keys: [Key; 2]| {
        let mut findings = evaluation.required.iter().chain(&evaluation.preferred);
        findings
            .any(|one| one.status != CheckStatus::Failed && one.fact.is_some_and(|key| keys.contains(&key)))
    };
    let is_free = |counts| {
        let meters = configuration.offering.meters.iter();
        let meters =
            meters.filter(|meter| meter.counts == counts && meter.applies(configuration.setting.parts));
        let dearest = meters.map(|meter| meter.term(Term::Price, configuration.setting).most());
        dearest.map(|price| price == Some(Decimal::ZERO)).min() == Some(true)
    };
    let kinds = [
        ("snapshots", workload.snapshots, [Key::Snapshots, Key::MemorySnapshots], Counts::Snapshots),
        ("volumes", workload.volume, [Key::Volumes, Key::SharedVolumes], Counts::Volume),
    ];
    let is_managed = configuration.deployment == Deployment::Managed;
    (kinds.into_iter())
        .filter(|&(_, size, keys, counts)| {
            is_managed && size.is_none() && is_relied_on(keys) && !is_free(counts)
        })
        .map(|(name, ..)| format!("Storing {name} is not in the total, since no size was given for them."))
        .collect()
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
    let name = |Metered { meter, shape, tier, apart, .. }| {
        let apart = configuration.as_parts(apart);
        let gpu = apart.part(Dimension::Gpu).map(|gpu| gpu.name.as_str());
        let details = [shape.map(|shape| shape.id.as_str()), gpu, apart.id(Dimension::Region)];
        details.into_iter().flatten().fold(meter.name_at(tier), |name, detail| format!("{name}, {detail}"))
    };
    let (kind, label) = match item {
        Item::Usage(metered) if metered.meter.dependent => (LineKind::Dependent, name(metered)),
        Item::Usage(metered) => (LineKind::Usage, name(metered)),
        Item::Free(meter, tier) => (LineKind::Free, meter.name_at(tier)),
        Item::Allowance(metered) => (LineKind::Allowance, name(metered) + ", included"),
        Item::RoundUp(metered) => (LineKind::RoundUp, name(metered) + ", rounded up"),
        Item::Discount => (LineKind::Discount, format!("Discount of {}", claimed())),
        Item::Rebate(share) => (LineKind::Discount, format!("The offer's {share} off usage")),
        Item::RebateOnFees(share) => (LineKind::Discount, format!("The offer's {share} off fees")),
        Item::Credit => (LineKind::Credit, "Monthly credit".into()),
        Item::Fee => (LineKind::Fee, format!("{} fee", plan(configuration))),
        Item::AddOnFee(add_on) => (LineKind::AddOn, add_on.name.clone()),
        Item::AddOnShare(add_on) => (LineKind::AddOn, format!("{}, {} of usage", add_on.name, claimed())),
        Item::Minimum => (LineKind::Minimum, format!("Top-up to the monthly minimum of {}", claimed())),
        Item::Hosts => (LineKind::OwnCost, "Your hosts".into()),
        Item::AssumedHosts(host) => (LineKind::OwnCost, format!("Your hosts, assumed: {}", host.label())),
        Item::CloudShare => (LineKind::Fee, format!("Fee of {} of your cloud bill", claimed())),
        Item::Labour => (LineKind::OwnCost, "Your labour".into()),
        Item::CloudBill => (LineKind::OwnCost, "Your cloud bill".into()),
        Item::Rounding => (LineKind::Rounding, "Rounding to the cent".into()),
    };
    // A free meter has no priced unit, so its use is given in a usual one.
    let per = match item {
        Item::Free(meter, _) => (meter.counts.example_unit().parse::<Quantity>())
            .map_or(per, |unit| unit.in_base_units(Seconds::MONTH, Decimal::ONE)),
        _ => per,
    };
    let unit = match item {
        Item::Free(meter, _) => meter.counts.example_unit().into(),
        Item::Usage(metered) | Item::Allowance(metered) | Item::RoundUp(metered) => metered.unit.to_string(),
        Item::Hosts | Item::AssumedHosts(_) => "host-month".into(),
        _ => "month".into(),
    };
    let note = match item {
        Item::Usage(Metered { factor, .. }) if factor != Decimal::ONE => {
            Some(format!("{}, times {factor} in this region", claimed()))
        }
        Item::Allowance(_) => Some(format!("{} a month", claimed())),
        Item::AssumedHosts(host) => Some(format!(
            "{}, at {} for 730 hours{}",
            host.size(),
            host.price,
            in_brackets(host.note.as_deref())
        )),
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
        sources: match item {
            Item::AssumedHosts(host) => vec![host.cite()],
            _ => claim.into_iter().flat_map(|claim| configuration.offering.cite_all(claim)).collect(),
        },
    }
}

/// What has no price, then a colon and why. What the user pays to others begins with "Your".
pub(super) fn unpriced(configuration: &Configuration<'_>, what: Unpriced<'_>) -> String {
    let name = |what| match what {
        Use::Compute => "Compute",
        Use::Disk => "Disk",
        Use::Gpu => "GPU",
        Use::Egress => "Egress",
        Use::KeptState => "Paused or stopped sandboxes",
        Use::Pausing => "Saving memory",
        Use::Loading => "Loading memory",
        Use::Snapshots => "Snapshots",
        Use::Volumes => "Volumes",
        Use::Capacity => "Capacity for the peak",
    };
    let no_price = |name: &str, reason: Option<&str>| match reason {
        Some(reason) => format!("{name}: the cost is not known ({reason})"),
        None => format!("{name}: no published price is known"),
    };
    match what {
        Unpriced::Quantity(meter) => format!("{}: how much would be billed is not known", meter.name),
        Unpriced::Price(meter, tier, reason) => no_price(&meter.name_at(tier), reason),
        Unpriced::NoMeter(what) => no_price(name(what), None),
        Unpriced::EndlessIdling => "Idle time: nothing is known to stop an idle sandbox".into(),
        Unpriced::Changed(input, claim) => no_price(&disputed(input), claim.note.as_deref()),
        Unpriced::Fee => no_price(&format!("{} fee", plan(configuration)), None),
        Unpriced::Quote => {
            let is_quoted = |one: Configuration<'_>| one.fact(Key::QuoteOnly).may_be(|value| !value.is_no());
            let is_plan_quoted = is_quoted(configuration.without(&[Dimension::AddOn]));
            let is_cause = |add_on: &&Part| !is_plan_quoted && is_quoted(configuration.with_only(add_on));
            let add_on = configuration.parts(Dimension::AddOn).find(is_cause);
            let name = add_on.map_or(plan(configuration), |add_on| &add_on.name);
            format!("{name}: priced by quote, so only its published prices are counted")
        }
        Unpriced::AddOn(add_on) => no_price(
            &add_on.name,
            configuration.with_only(add_on).fact(Key::AddOnFee).notes().first().copied(),
        ),
        Unpriced::Tokens => {
            "Model tokens: only a model can run code here, and its tokens are billed on top".into()
        }
        Unpriced::CloudBill => "Your own cloud bill: it comes on top, and no figure was given for it".into(),
        Unpriced::Hosts => "Your own hosts: the monthly cost of one was not given".into(),
        Unpriced::NoHost(why) => {
            let what = if configuration.deployment == Deployment::Byoc { "cloud bill" } else { "hosts" };
            format!("Your own {what}: {}", hosts::no_host(why, configuration))
        }
        Unpriced::FeeOnSpareCapacity => {
            "The fee on spare capacity: it counts whole hosts all month, and their size was not given".into()
        }
        Unpriced::TooManyDisputes => {
            "The whole bill: too many of its terms are disputed to give a range".into()
        }
    }
}

fn note(configuration: &Configuration<'_>, note: &Note<'_>) -> String {
    match note {
        Note::Disputed(input, fact) => {
            let remark = in_brackets(fact.notes().first().copied());
            match *input {
                Input::Term(meter, Term::Idle) => {
                    format!("{}: it is uncertain whether idle time is charged{remark}.", meter.name)
                }
                Input::Term(meter, Term::Bursts) => {
                    format!(
                        "{}: it is uncertain whether less can be reserved than is used{remark}.",
                        meter.name
                    )
                }
                input => format!("{} is uncertain: {}{remark}.", disputed(input), fact.alternatives()),
            }
        }
        Note::AllMemoryIsUsed => {
            "Memory is billed by use, and all of it is taken to be in use. Using less would cost less.".into()
        }
        Note::PeakMemoryIsUsed => {
            "Memory is billed by use, and each session is taken at its peak throughout, so it may cost less."
                .into()
        }
        Note::RegionNotSold(region) => {
            format!(
                "No region here is known to be the trace's `{region}`, so those sessions are priced where it runs them."
            )
        }
        Note::MemoryDoesNotBurst => {
            "All the memory is billed, since nothing says that less can be reserved here.".into()
        }
        Note::WithinAllowance(meter) => format!("{}: this use is within the plan's allowance.", meter.name),
        Note::VcpusPerCore(vcpus) => {
            let fact = configuration.fact(Key::VcpusPerCore);
            let dissent = fact.applicable().find(|claim| claim.value.amount() != Some(*vcpus)).map(|claim| {
                let who = claim.sources.first().map_or("another source", |source| source.who());
                format!(
                    " According to {who} it is {}, which would change the CPU line in proportion.",
                    claim.value
                )
            });
            let noun = if *vcpus == Decimal::ONE { "vCPU" } else { "vCPUs" };
            format!("One billed core is taken to be {vcpus} {noun}.{}", dissent.unwrap_or_default())
        }
        Note::IdlesFor(time) => format!("After its work, a sandbox idles for {time} before it is stopped."),
        Note::OneTimeCredit(credit) => {
            format!("A one-time credit of {} is not in the total.", credit.pretty())
        }
        Note::Prepayment(sum) => {
            format!("This plan needs a one-time prepayment of {}, which is not in the total.", sum.pretty())
        }
        Note::OneHostAssumed => "One host is taken to carry the peak, since its size was not given.".into(),
        Note::EnoughGpusAssumed => {
            "Each host is taken to have a GPU for each of its sandboxes, since no count was given.".into()
        }
        Note::LabourLeftOut => "The work of patching and running the hosts is not in the total.".into(),
    }
}

/// An input of the bill, as the subject of a sentence.
fn disputed(input: Input<'_>) -> String {
    let of_meter = |meter: &Meter, what: &str| format!("{}: the {what}", meter.name);
    match input {
        Input::Fact(Key::GpuCounts) => "The choice of GPU counts".into(),
        Input::Fact(Key::VcpuSizes) => "The choice of vCPU counts".into(),
        Input::Fact(Key::VcpusPerCore) => "The number of vCPUs in a billed core".into(),
        Input::Fact(Key::MinVcpu) => "The smallest number of vCPUs".into(),
        Input::Fact(Key::SleepsAfter) => "The time until an idle sandbox sleeps".into(),
        Input::Fact(Key::IdleTimeout) => "The time until an idle sandbox stops".into(),
        Input::Fact(key) => format!("The {}", key.label()),
        Input::Term(meter, Term::FreeSize) => of_meter(meter, "free size"),
        Input::Term(meter, Term::Covers) => of_meter(meter, "amount that one charge covers"),
        Input::Term(meter, term) => of_meter(meter, term.label()),
        Input::TierPrice(meter, tier) => of_meter(meter, &format!("price above {}", tier.above)),
        Input::AddOnPrice(add_on) => format!("{}: the price", add_on.name),
    }
}
