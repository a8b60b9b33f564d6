//! A second source, and what leaving the incumbent would save and lose.

use sanderling_catalog::{Key, Kind, Topic, Value, document::same_key, list, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::verdict::label;
use crate::{
    Bill, Candidate, CheckStatus, Verdict, assess::Ask, checks::Requirement, configuration::Configuration,
    outcome::Outcome, recommend::Standing,
};

/// A saving smaller than this share of the bill is not called a reason to move.
const WORTH_MOVING: rust_decimal::Decimal = rust_decimal::dec!(0.1);

/// The best offering from another vendor that stands as well against the requirements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SecondSource {
    pub offering: String,
    pub verdict: Verdict,
    /// Its fees and minimum with no use at all. `None` if they are not published.
    pub standby_cost: Option<Usd>,
    /// Whether it speaks an API of the winner's; `None` if that is not known.
    pub shares_api: Option<bool>,
    /// Whether both run on one cloud, and so can fail together.
    pub shares_cloud: Option<bool>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Incumbent {
    pub offering: String,
    /// `None` if it fails a requirement.
    pub verdict: Option<Verdict>,
    pub bill: Bill,
    /// One for each other ranked offering.
    pub moves: Vec<Move>,
    /// Stay or move, in one sentence.
    pub advice: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Move {
    pub offering: String,
    /// A month; negative if it costs more. `None` if either bill has no total.
    #[serde(deserialize_with = "crate::bill::signed_or_none")]
    pub saving: Option<Usd>,
    /// What the incumbent has and this does not.
    pub loses: Vec<String>,
    /// What the incumbent has and this is not known to have.
    pub may_lose: Vec<String>,
    pub gains: Vec<String>,
    pub shares_api: Option<bool>,
    pub text: String,
}

/// Whether two configurations have a word in common for this fact.
fn share(key: Key, one: &Configuration<'_>, other: &Configuration<'_>) -> Option<bool> {
    match (one.fact(key).known()?, other.fact(key).known()?) {
        (Value::Words(ours), Value::Words(theirs)) => Some(ours.iter().any(|word| theirs.contains(word))),
        _ => None,
    }
}

pub(super) fn second_source(standings: &[Standing<'_>], ranked: &[Candidate]) -> Option<SecondSource> {
    let first = &standings.first()?.best.configuration;
    let is_other_vendor = |other: &Configuration<'_>| {
        other.offering.vendor.is_empty() || other.offering.vendor != first.offering.vendor
    };
    let mut rest = ranked
        .iter()
        .zip(standings)
        .skip(1)
        .map(|(candidate, standing)| (candidate, &standing.best.configuration));
    let (candidate, second) = rest.find(|(_, configuration)| is_other_vendor(configuration))?;

    let standby_cost = crate::bill::standby_cost(second);
    let (shares_api, shares_cloud) = (share(Key::Apis, first, second), share(Key::RunsOn, first, second));
    let open: Vec<&str> = candidate.unproven().map(|check| check.requirement.as_str()).collect();
    let sentences = [
        Some(match candidate.verdict {
            Verdict::Meets => text!(
                "{} meets the same requirements, for {} a month.",
                label(candidate),
                candidate.bill.range()
            ),
            Verdict::Unproven => text!(
                "No second vendor is proved; {} would serve if it confirms {}.",
                label(candidate),
                list(&open, "and")
            ),
        }),
        standby_cost.map(|cost| text!("Standing by costs {} a month.", cost.pretty())),
        Some(
            if shares_api == Some(true) {
                "It speaks the same API."
            } else {
                "It is not known to speak the same API."
            }
            .to_owned(),
        ),
        Some(match shares_cloud {
            Some(true) => "Both run on the same cloud, so one outage could stop both.".to_owned(),
            Some(false) => "They run on different clouds.".to_owned(),
            None => "Whether they share a cloud is not known.".to_owned(),
        }),
    ];
    let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    Some(SecondSource {
        offering: candidate.offering.clone(),
        verdict: candidate.verdict,
        standby_cost,
        shares_api,
        shares_cloud,
        text,
    })
}

pub(super) fn incumbent(
    ask: &Ask<'_>,
    standings: &[Standing<'_>],
    ranked: &[Candidate],
) -> Option<Incumbent> {
    let id = ask.query.incumbent.as_ref()?;
    let current = standings
        .iter()
        .map(|standing| standing.best)
        .find(|best| same_key(&best.configuration.offering.id, id))?;
    let bill = current.bill();
    let own = ranked.iter().find(|candidate| candidate.offering == bill.offering);
    let others = ranked.iter().zip(standings).filter(|(candidate, _)| candidate.offering != bill.offering);
    let moves: Vec<Move> = others
        .map(|(candidate, standing)| compare(current, candidate, &standing.best.configuration))
        .collect();

    let name = &bill.name;
    let best_saving = moves.first().and_then(|best| best.saving).zip(bill.total);
    let is_slight = best_saving.is_some_and(|(saving, total)| saving.0 < total.0 * WORTH_MOVING);
    let advice = match (own, ranked.first().zip(moves.first())) {
        (Some(own), _) if own.rank == 1 => text!("Stay: {name}{} ranks first.", open_checks(own)),
        (Some(own), Some((first, _)))
            if is_slight && own.verdict == first.verdict && ask.query.weights.is_empty() =>
        {
            text!(
                "Stay, unless a feature draws you: moving from {name} to {} saves under a tenth of the bill.",
                first.name
            )
        }
        (Some(own), Some((_, best))) => {
            text!("{name}{} ranks at {}. {}", open_checks(own), own.rank, best.text)
        }
        (_, best) => {
            let failed = Requirement::names(&current.requirements(CheckStatus::Failed));
            let shortfall = if failed.is_empty() {
                "is not proved to meet the requirements".to_owned()
            } else {
                text!("fails on {}", list(&failed, "and"))
            };
            text!(
                "{name} {shortfall}. {}",
                best.map_or("Nothing else qualifies either.", |(_, best)| &best.text)
            )
        }
    };
    Some(Incumbent {
        offering: bill.offering.clone(),
        verdict: own.map(|own| own.verdict),
        bill,
        moves,
        advice,
    })
}

/// `, which is unproven on x,` or nothing.
fn open_checks(candidate: &Candidate) -> String {
    let open: Vec<&str> = candidate.unproven().map(|check| check.requirement.as_str()).collect();
    if open.is_empty() { String::new() } else { text!(", which is unproven on {},", list(&open, "and")) }
}

fn compare(current: &Outcome<'_>, candidate: &Candidate, other: &Configuration<'_>) -> Move {
    let from = &current.configuration;
    let is_benefit = |key: &&Key| {
        key.kind() == Kind::Support
            && matches!(key.topic(), Topic::Compliance | Topic::State | Topic::Features | Topic::Network)
            && !matches!(key, Key::OpenByDefault | Key::SizeDelivered)
    };
    let (mut loses, mut may_lose, mut gains) = (Vec::new(), Vec::new(), Vec::new());
    for &key in Key::ALL.iter().filter(is_benefit) {
        let (was, is) = (from.fact(key), other.fact(key));
        let changed = match (was.is_yes(), is.is_yes()) {
            (true, false) if is.is_no() => &mut loses,
            (true, false) => &mut may_lose,
            (false, true) if was.is_no() => &mut gains,
            _ => continue,
        };
        changed.push(key.label().to_owned());
    }
    match from.isolation().zip(other.isolation()) {
        Some((was, is)) if !is.is_at_least(was) => loses.insert(0, text!("{was} isolation")),
        Some((was, is)) if !was.is_at_least(is) => gains.insert(0, text!("{is} isolation")),
        _ => {}
    }
    let saving = current.cost().total.zip(candidate.bill.total).map(|(now, then)| Usd(now.0 - then.0));
    let money = match saving {
        Some(saving) if saving.0.is_sign_negative() => {
            text!("costs {} a month more", Usd(-saving.0).pretty())
        }
        Some(saving) if saving.0.is_zero() => "costs the same".to_owned(),
        Some(saving) => text!("saves {} a month", saving.pretty()),
        None => "has an unknown effect on cost".to_owned(),
    };
    let lost = if loses.is_empty() { "nothing that is known".to_owned() } else { loses.join("; ") };
    let unsure = if may_lose.is_empty() {
        String::new()
    } else {
        text!(" ({} more features are unconfirmed)", may_lose.len())
    };
    let text =
        text!("Moving to {}{} {money}, and loses: {lost}{unsure}.", label(candidate), open_checks(candidate));
    Move {
        offering: candidate.offering.clone(),
        saving,
        loses,
        may_lose,
        gains,
        shares_api: share(Key::Apis, from, other),
        text,
    }
}
