//! The advice of a forecast, and why it is not another.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rust_decimal::Decimal;
use sanderling_catalog::{
    list,
    units::{Usd, counted},
};

use super::{cases, figures::dollars, offers, plans::brief_shortfall, sentence};
use crate::{
    answer::{
        Check,
        forecast::{Account, Fit, Forecast, ForecastOption, OptionKind, WorkloadChecks},
    },
    check::CheckStatus,
    explain::WORTH_MOVING,
    query::{ConcernKind, Subject, forecast::Month},
};

/// The first thing that puts an option after the first.
#[derive(Clone, Copy)]
pub(crate) enum Objection {
    FallsShort,
    Unproven,
    Concern,
    Unpriced,
    Preferences,
    Dearer,
    NoBetter,
    /// With what it would have to save.
    NotWorthMoving(Usd),
    /// With what the vendor would have to save, and any move to it.
    NotWorthAVendor(Usd, Usd),
    /// It is cheaper only under some readings.
    Range,
}

/// Why a workload cannot run at an offering.
pub(crate) struct Refusal {
    pub workload: String,
    pub name: String,
    pub month: Month,
    pub check: Check,
    /// The nearest miss sorts first.
    pub distance: (bool, usize, Reverse<usize>),
}

impl Refusal {
    pub(super) fn text(&self) -> String {
        let Self { workload, name, month, check, .. } = self;
        format!("{name} cannot run {workload} in {}. {}", month.name(), brief_shortfall(check))
    }
}

/// The names of an account, its workloads and its offer.
pub(crate) struct Tenancy<'n> {
    pub name: &'n str,
    pub workloads: Vec<&'n str>,
    pub offer: Option<&'n str>,
}

pub(crate) fn label(kind: OptionKind, accounts: &[Tenancy<'_>], has_incumbent: bool) -> String {
    let names = list(&Vec::from_iter(accounts.iter().map(|account| account.name)), "and");
    let each =
        accounts.iter().map(|account| format!("{} on {}", list(&account.workloads, "and"), account.name));
    let separator = if accounts.iter().any(|account| account.workloads.len() > 2) { "; " } else { ", " };
    let action = match kind {
        OptionKind::Stay => format!("Stay on {names}"),
        OptionKind::Move if has_incumbent => format!("Move to {names}"),
        OptionKind::Move => format!("Use {names}"),
        OptionKind::Split => format!("Run {}", Vec::from_iter(each).join(separator)),
    };
    match Vec::from_iter(accounts.iter().filter_map(|account| account.offer)) {
        none if none.is_empty() => action,
        offers => {
            let quoted = Vec::from_iter(offers.iter().map(|id| format!("\"{id}\"")));
            format!(
                "{action}, and sign the offer{} {}",
                if offers.len() > 1 { "s" } else { "" },
                list(&quoted, "and")
            )
        }
    }
}

/// Each check with this status, with its account and workload.
fn checks(
    option: &ForecastOption,
    status: CheckStatus,
) -> impl Iterator<Item = (&Account, &WorkloadChecks, &Check)> {
    let each = option
        .accounts
        .iter()
        .flat_map(|account| account.checks.iter().map(move |workload| (account, workload)));
    each.flat_map(move |(account, workload)| {
        workload
            .checks
            .iter()
            .filter(move |check| check.status == status)
            .map(move |check| (account, workload, check))
    })
}

fn falls_short(option: &ForecastOption) -> Option<String> {
    let is_quota = |check: &Check| check.requirement.parse().is_ok_and(Subject::is_quota);
    let failed = checks(option, CheckStatus::Failed)
        .min_by_key(|(_, workload, check)| (is_quota(check), workload.month));
    let (account, workload, check) = failed.or_else(|| checks(option, CheckStatus::Unproven).next())?;
    let (name, month, why) = (&account.name, workload.month.name(), brief_shortfall(check));
    Some(match option.fit {
        Fit::Outgrown => format!("The last published plan of {name} is outgrown in {month}. {why}"),
        _ => format!("{name} cannot run {} from {month}. {why}", workload.workload),
    })
}

/// `Acme confirms a, b and c`, for each account with something unproven that `first` does not have too.
fn provisos(
    option: &ForecastOption,
    first: Option<&ForecastOption>,
    (verb, last_word): (&str, &str),
) -> String {
    let is_shared = |account: &Account, workload: &WorkloadChecks, check: &Check| {
        first.into_iter().flat_map(|first| checks(first, CheckStatus::Unproven)).any(|(own, one, open)| {
            (&own.offering, &one.workload, &open.id) == (&account.offering, &workload.workload, &check.id)
        })
    };
    const MOST_NAMED: usize = 3;
    let of_account = |own: &Account| {
        let open =
            checks(option, CheckStatus::Unproven).filter(|(account, ..)| account.offering == own.offering);
        let open = open.filter(|(account, workload, check)| !is_shared(account, workload, check));
        let mut asked = Vec::from_iter(IndexSet::<_>::from_iter(open.map(|(.., check)| check.asked.clone())));
        if asked.len() > MOST_NAMED {
            let rest = asked.split_off(MOST_NAMED - 1);
            asked.push(format!("{} more", rest.len()));
        }
        (!asked.is_empty()).then(|| format!("{} {verb} {}", own.name, list(&asked, last_word)))
    };
    Vec::from_iter(option.accounts.iter().filter_map(of_account)).join(", and ")
}

/// What `other` costs beside `first`, as far as both are known: `costs $120 more`.
fn difference(first: &ForecastOption, other: &ForecastOption) -> Option<String> {
    let gap = other.amount - first.amount;
    let (size, is_dearer) = (dollars(Usd(gap.0.abs())), gap > Usd::ZERO);
    Some(match (first.total.is_some(), other.total.is_some()) {
        _ if gap == Usd::ZERO => return None,
        (true, true) => format!("costs {size} {}", if is_dearer { "more" } else { "less" }),
        (true, false) if is_dearer => format!("costs at least {size} more"),
        (false, true) if !is_dearer => format!("costs at least {size} less"),
        (false, _) if is_dearer => format!("costs {size} more on the published prices"),
        _ => return None,
    })
}

pub(crate) fn why_not(first: &ForecastOption, other: &ForecastOption, objection: Objection) -> String {
    let money = difference(first, other);
    let and_money = |text: String| match &money {
        Some(money) if other.amount > first.amount => format!("{text} It also {money}."),
        _ => text,
    };
    let (is_dearer, saved) = (other.amount > first.amount, dollars(first.amount - other.amount));
    let but = |clause: &str| match &money {
        Some(money) => format!("It {money}, {} {clause}.", if is_dearer { "and" } else { "but" }),
        None => sentence(clause),
    };
    let below = |hurdle: Usd, what: &str| match other
        .high
        .filter(|&high| first.amount - other.amount >= hurdle && high > other.amount)
    {
        Some(high) => {
            format!("It may cost up to {}, which saves too little to be worth {what}.", dollars(high))
        }
        None if other.total.is_none() => {
            format!(
                "It saves {saved} on the published prices, and {what} would have to save {} for certain.",
                dollars(hurdle)
            )
        }
        None => format!("It saves {saved}, and {what} would have to save {} for certain.", dollars(hurdle)),
    };
    match objection {
        Objection::FallsShort => and_money(falls_short(other).unwrap_or_default()),
        Objection::Unproven => match provisos(other, Some(first), ("has not proved", "or")) {
            none if none.is_empty() => but("it leaves more unproven"),
            open if first.fit == Fit::Unproven => but(&format!("it leaves more in doubt: {open}")),
            open => but(&open),
        },
        Objection::Concern => {
            let new = other
                .concerns
                .iter()
                .find(|concern| !first.concerns.contains(concern))
                .or(other.concerns.first());
            format!(
                "{} {}",
                but("it has a serious concern"),
                new.map(|concern| concern.text.as_str()).unwrap_or_default()
            )
        }
        Objection::Unpriced => but("its full price is not published"),
        Objection::Preferences => but("it is behind on what you prefer"),
        Objection::Dearer => format!("It {}.", money.unwrap_or_else(|| "costs more".to_owned())),
        Objection::NoBetter => "It costs the same.".to_owned(),
        Objection::NotWorthMoving(hurdle) => below(hurdle, "a move"),
        Objection::NotWorthAVendor(vendor, moving) if moving == Usd::ZERO => below(vendor, "another vendor"),
        Objection::NotWorthAVendor(vendor, moving) => below(
            vendor + moving,
            &format!("another vendor ({}) and a move ({})", dollars(vendor), dollars(moving)),
        ),
        Objection::Range => match other.high.filter(|&high| high > other.amount) {
            Some(high) => but(&format!("its prices are disputed, and it may cost {}", dollars(high))),
            None => but("that rests on an estimate or a disputed price"),
        },
    }
}

/// `over the 12 months to December 2027`.
fn period(forecast: &Forecast) -> String {
    match forecast.end.since(forecast.start).unwrap_or(0) + 1 {
        1 => format!("in {}", forecast.end.name()),
        months => format!("over the {} to {}", counted(months as u64, "month"), forecast.end.name()),
    }
}

/// For a forecast with no option at all.
pub(crate) fn give_up(forecast: &mut Forecast, refusals: &[Refusal]) {
    let names = Vec::from_iter(refusals.iter().map(|refusal| &refusal.workload));
    forecast.headline = match names.is_empty() {
        true => "No option fits: the workloads that must share an account cannot share a plan.".to_owned(),
        false => format!("No offering can run {} in every month, so there is no budget.", list(&names, "or")),
    };
    forecast.reasons = refusals.iter().map(|refusal| format!("The nearest: {}", refusal.text())).collect();
    for offer in &mut forecast.offers {
        offer.text = offers::verdict(offer, (&[], &[]), false, None);
    }
}

/// Writes the opening. `staying` is the position of the option that changes nothing, and `refusals` go by offer.
pub(crate) fn conclude(forecast: &mut Forecast, staying: Option<usize>, refusals: &[Option<Refusal>]) {
    let is_advice = forecast.is_advice;
    for (offer, refusal) in forecast.offers.iter_mut().zip(refusals) {
        offer.text =
            offers::verdict(offer, (&forecast.options, &forecast.workloads), is_advice, refusal.as_ref());
    }
    let staying = staying.filter(|&position| position > 0).map(|position| &forecast.options[position]);
    (forecast.headline, forecast.reasons) = (headline(forecast, staying), reasons(forecast, staying));
    forecast.confidence = cases::confidence(forecast);
}

fn headline(forecast: &Forecast, staying: Option<&ForecastOption>) -> String {
    let (first, period) = (&forecast.options[0], period(forecast));
    let cost = match (first.total, first.high) {
        (None, _) if first.amount == Usd::ZERO => "no published price".to_owned(),
        (_, Some(high)) if high - first.low >= Usd(Decimal::ONE) => {
            format!("{} (between {} and {})", dollars(first.amount), dollars(first.low), dollars(high))
        }
        _ => first.figure().shown(),
    };
    if !forecast.is_advice {
        return format!(
            "No option meets every requirement. The nearest is this: {}, for {cost} {period}.",
            first.label
        );
    }
    let declines = match forecast.offers.as_slice() {
        _ if first.offer.is_some() => String::new(),
        [] => String::new(),
        [only] => format!(", and do not sign the offer \"{}\"", only.id),
        _ => ", and sign none of the offers".to_owned(),
    };
    let proviso = match provisos(first, None, ("confirms", "and")) {
        none if none.is_empty() => none,
        provisos => format!(", if {provisos}"),
    };
    let moving = match first.breakdown.moving {
        moving if moving > Usd::ZERO => format!(", with {} for moving", dollars(moving)),
        _ => String::new(),
    };
    let against = staying.and_then(|staying| {
        let gap = dollars(Usd((staying.amount - first.amount).0.abs()));
        let as_today = if first.kind == OptionKind::Stay { "list prices" } else { "staying" };
        match (first.total.is_some(), staying.total.is_some()) {
            _ if staying.amount == first.amount => None,
            (true, true) if staying.amount < first.amount => {
                Some(format!(" That is {gap} more than {as_today}."))
            }
            (true, true) => Some(format!(" That is {gap} less than {as_today}.")),
            (true, false) if staying.amount > first.amount => {
                Some(format!(" That is at least {gap} less than {as_today}."))
            }
            _ => None,
        }
    });
    format!(
        "{}{declines}{proviso}. Budget {cost} {period}{moving}.{}",
        first.label,
        against.unwrap_or_default()
    )
}

fn reasons(forecast: &Forecast, staying: Option<&ForecastOption>) -> Vec<String> {
    let (first, mut all) = (&forecast.options[0], Vec::new());
    all.extend((first.fit >= Fit::Outgrown).then(|| falls_short(first)).flatten());
    let unknown = first.months.iter().find(|month| month.total.is_none());
    all.extend(unknown.map(|month| {
        format!(
            "From {} the figure is a lower bound: the rest has no published price, so get a quote.",
            month.month.name()
        )
    }));

    let moved = Vec::from_iter(forecast.workloads.iter().filter(|workload| {
        workload.incumbent.as_ref().is_some_and(|own| first.assignment.get(&workload.name) != Some(own))
    }));
    if let Some(staying) = staying.filter(|_| !moved.is_empty()) {
        let is_only_dearer =
            staying.amount > first.amount && staying.fit <= Fit::Unproven && staying.concerns.is_empty();
        let why_not = staying.why_not.as_deref().filter(|_| !is_only_dearer || first.total.is_none());
        all.extend(why_not.map(|why_not| format!("Why not stay: {why_not}")));
        let unstated =
            Vec::from_iter(moved.iter().filter(|one| one.moving_cost.is_none()).map(|one| &one.name));
        let payback = first.payback.filter(|_| first.breakdown.moving > Usd::ZERO);
        let sentences = [
            payback.map(|month| format!("The move pays for itself by the end of {}.", month.name())),
            (!unstated.is_empty()).then(|| {
                format!("No cost of moving was given for {}, so none is counted.", list(&unstated, "or"))
            }),
        ];
        all.extend(
            Some(Vec::from_iter(sentences.into_iter().flatten()).join(" ")).filter(|text| !text.is_empty()),
        );
    }
    // Whoever uses a raw machine has built the sandbox layer already.
    let is_news = |kind| kind != ConcernKind::RawMachine || first.kind != OptionKind::Stay;
    all.extend(
        first.concerns.iter().filter(|one| is_news(one.kind)).map(|one| format!("Against {}", one.text)),
    );

    let is_rival = |other: &&ForecastOption| {
        other.total.is_some() && other.fit <= Fit::Unproven && other.amount < first.amount
    };
    let is_said = |other: &&ForecastOption| {
        staying.is_some_and(|staying| std::ptr::eq(staying, *other)) && !moved.is_empty()
    };
    let cheapest = forecast.options[1..]
        .iter()
        .filter(is_rival)
        .filter(|other| !is_said(other))
        .min_by_key(|other| other.amount);
    let is_notable = |other: &&ForecastOption| {
        first.kind == OptionKind::Stay || first.amount - other.amount >= first.amount.times(WORTH_MOVING)
    };
    all.extend(cheapest.filter(is_notable).map(|other| {
        format!(
            "Passed over: {} ({}). {}",
            other.label,
            dollars(other.amount),
            other.why_not.as_deref().unwrap_or_default()
        )
    }));
    all
}
