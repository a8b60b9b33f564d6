//! The sentences of a forecast: here, what its options are called and why each is not the first.

pub(crate) mod cases;
pub(crate) mod figures;
pub(crate) mod offers;
pub(crate) mod opening;
pub(crate) mod plans;
pub(crate) mod premises;

use std::cmp::Reverse;

use figures::dollars;
use indexmap::IndexSet;
use plans::brief_shortfall;
use sanderling_catalog::{list, units::Usd};

use super::sentence;
use crate::{
    answer::{
        Check,
        forecast::{Account, Fit, ForecastOption, OptionKind, WorkloadChecks},
    },
    check::CheckStatus,
    query::{Subject, forecast::Month},
};

/// The first thing that puts an option after the first.
#[derive(Clone, Copy)]
pub(crate) enum Objection {
    FallsShort,
    Unproven,
    /// As much is unproven, and the evidence on it is weaker.
    LessPromising,
    /// It takes an offer, though a requirement is failed.
    Unsignable,
    Concern,
    Unpriced,
    Preferences,
    Dearer,
    NoBetter,
    /// With what it would have to save.
    NotWorthMoving(Usd),
    /// With what the vendor would have to save, and any move to it.
    NotWorthAVendor(Usd, Usd),
    NotWorthSigning(Usd),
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
    /// Those of them that leave an incumbent, if others are here already.
    pub joining: Vec<&'n str>,
    pub offer: Option<&'n str>,
}

pub(crate) fn label(kind: OptionKind, accounts: &[Tenancy<'_>], has_incumbent: bool) -> String {
    let names = list(&Vec::from_iter(accounts.iter().map(|account| account.name)), "and");
    let each =
        accounts.iter().map(|account| format!("{} on {}", list(&account.workloads, "and"), account.name));
    let separator = if accounts.iter().any(|account| account.workloads.len() > 2) { "; " } else { ", " };
    let action = match kind {
        OptionKind::Stay => format!("Stay on {names}"),
        OptionKind::Move if !accounts[0].joining.is_empty() => {
            format!("Run everything on {names}, moving {}", list(&accounts[0].joining, "and"))
        }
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
        _ if check.status == CheckStatus::Unproven => {
            format!("{name} has not proved {} for {month}, and you exclude unknowns.", check.asked)
        }
        _ if check.requirement == "budget" => {
            format!("{name} is over the budget of {} from {month}. {why}", workload.workload)
        }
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
    let below = |hurdle: Usd, what: &str| {
        let priced = if other.total.is_none() { " on the published prices" } else { "" };
        match other.high.filter(|&high| first.amount - other.amount >= hurdle && high > other.amount) {
            Some(high) => {
                format!("It may cost up to {}, which saves too little to be worth {what}.", dollars(high))
            }
            None => format!("It saves {saved}{priced}, and the threshold for {what} is {}.", dollars(hurdle)),
        }
    };
    let is_also_a_concern = matches!(objection, Objection::Unproven | Objection::LessPromising)
        && first.concerns.is_empty()
        && !other.concerns.is_empty();
    let text = match objection {
        Objection::FallsShort => and_money(falls_short(other).unwrap_or_default()),
        Objection::Unproven => match provisos(other, Some(first), ("has not proved", "or")) {
            none if none.is_empty() => but("it leaves more unproven"),
            open if first.fit == Fit::Unproven => but(&format!("it leaves more in doubt: {open}")),
            open => but(&open),
        },
        Objection::LessPromising => {
            but(&format!("the evidence is weaker where {}", provisos(other, None, ("has not proved", "or"))))
        }
        Objection::Unsignable => but("no offer is advised while a requirement is failed"),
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
        Objection::NotWorthAVendor(vendor, moving) => below(vendor + moving, "a move to another vendor"),
        Objection::NotWorthSigning(hurdle) => below(hurdle, "a commitment of this size"),
        Objection::Range => match other.high.filter(|&high| high > other.amount) {
            Some(high) => {
                but(&format!("its prices or its speed are uncertain, and it may cost {}", dollars(high)))
            }
            None => but("that rests on an estimate, a speed or a disputed price"),
        },
    };
    if is_also_a_concern { text + " It also has a serious concern." } else { text }
}
