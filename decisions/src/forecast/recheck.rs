//! Runs a saved forecast again today, and says what that does to the option that it chose.

use std::cmp::Reverse;

use sanderling_advisor::{
    CheckStatus, Knowledge, dollars, forecast,
    forecasts::{Account, Fit, Forecast, ForecastOption},
    query::forecast::{Month, Pinned},
};
use sanderling_catalog::{list, units::Usd};

use super::{Traces, mean_month, summary::off_plan, unproven};
use crate::{
    Change, Error, Overview, Recheck, Record, Status,
    changes::{self, Subject},
    jobs::{self, Speeds},
    recheck::{WITHOUT_JOB, in_words, lacks_job, new_concern},
};

/// How the note begins that names what is owed.
const AFRESH: &str = "A recheck prices every month";

pub fn recheck(record: &Record, knowledge: Knowledge<'_>) -> Result<Recheck, Error> {
    let (saved, traces) = (record.read_forecast()?, record.read_traces()?);
    let (was, speeds) = (&saved.options[0], record.read_speeds()?);
    let (mut changes, is) = match run_again(record, &saved, &speeds, knowledge, &traces) {
        Ok(found) => found,
        Err(cause) => {
            let text = format!("The forecast can no longer be made: {}.", in_words(&cause));
            let unpriced = jobs::missing(&speeds, knowledge);
            (vec![unpriced.unwrap_or_else(|| Change::new(Subject::Query, Status::Broken, text))], None)
        }
    };
    changes.extend(is.iter().flat_map(|is| between(was, is)));
    // Its months are priced on plans that cannot do the work.
    let is = is.filter(|is| is.fit != Fit::Fails);
    changes.sort_by_key(|change| Reverse(change.effect));
    let status = changes.first().map_or(Status::Holds, |gravest| gravest.effect);

    let mut notes = Vec::from_iter((status != Status::Holds).then(|| not_undone(&saved)));
    if Month::of(knowledge.today) > saved.end {
        notes.push(format!("The forecast ended in {}, so the decision can be retired.", saved.end.name()));
    }
    Ok(Recheck {
        decision: Overview::of_forecast(record, &saved),
        checked_on: knowledge.today,
        status,
        holds: status == Status::Holds,
        summary: summary(status, &changes, was, is.as_ref()),
        monthly_now: is.as_ref().map(mean_month),
        total_now: is.as_ref().map(|is| is.figure().shown()),
        cost_then: was.amounts(),
        cost_now: is.as_ref().map(ForecastOption::amounts),
        unproven_now: is.as_ref().map(unproven).unwrap_or_default(),
        usage_differs: None,
        actuals: Vec::new(),
        changes,
        notes,
        catalog_changes: None,
    })
}

impl Recheck {
    /// For an alert or a pull request, which others read: without what gives away an offer's discount, sums or break-even.
    pub fn without_offer_terms(mut self) -> Self {
        let Some(chosen) = &self.decision.forecast else { return self };
        let takes_offers = !chosen.offers.is_empty();
        self.changes.retain_mut(|change| {
            change.text = match &change.subject {
                Subject::Commitment if change.effect == Status::OffPlan => {
                    "Usage is too low for an offer's commitment. A recheck gives the figures.".to_owned()
                }
                Subject::Commitment => return false,
                Subject::Cost => return !takes_offers,
                Subject::Rival(label) => format!("Today's first option is another: {label}."),
                // Named one by one, so that a new kind of change cannot give terms away unnoticed.
                Subject::Offering
                | Subject::Query
                | Subject::Usage
                | Subject::Job
                | Subject::MissingJob
                | Subject::Exclusion
                | Subject::Requirement(..)
                | Subject::Evidence(_)
                | Subject::Drift(..)
                | Subject::NewConcern(_)
                | Subject::LiftedConcern(_)
                | Subject::Configuration(..) => return true,
            };
            true
        });
        for note in self.notes.iter_mut().filter(|note| takes_offers && note.starts_with(AFRESH)) {
            *note = format!(
                "{AFRESH} again, as if nothing had been signed or moved. A commitment is still owed."
            );
        }
        let with_terms = off_plan(&self.actuals);
        self.actuals.iter_mut().for_each(|comparison| comparison.commitment = None);
        self.summary = self.summary.replace(&with_terms, &off_plan(&self.actuals));
        self
    }
}

/// What has become of the chosen option among the others, and the option itself if it can still be priced.
fn run_again(
    record: &Record,
    saved: &Forecast,
    speeds: &[Speeds],
    knowledge: Knowledge<'_>,
    traces: &Traces,
) -> Result<(Vec<Change>, Option<ForecastOption>), Error> {
    let was = &saved.options[0];
    let is_gone = |account: &&Account| knowledge.catalog().offering(&account.offering).is_err();
    if let Some(gone) = was.accounts.iter().find(is_gone) {
        let text = format!("{} is no longer in the catalog.", gone.name);
        return Ok((vec![Change::new(Subject::Offering, Status::Broken, text)], None));
    }
    let mut query = record.forecast_today(saved, knowledge.catalog())?;
    query.pinned = Some(Pinned { assignment: was.assignment.clone(), offers: was.offers.clone() });
    let now = forecast(knowledge, &query, traces)?;
    let placed = [was].into_iter().chain(now.options.first()).flat_map(|option| option.assignment.values());
    let today = Speeds::of_forecast(knowledge, &query, traces, &was.assignment);
    let mut changes = jobs::between(speeds, &today, &Vec::from_iter(placed.map(String::as_str)));
    let listed = now.options.iter().find(|option| is_same(option, was));
    if let Some(first) = now.options.first().filter(|first| now.is_advice && !is_same(first, was)) {
        let why_not = listed.and_then(|listed| listed.why_not.as_ref());
        let why_not = why_not.map(|why| format!(" Of the saved option: {why}")).unwrap_or_default();
        let text = format!(
            "Today's first option is another: {}, for {}.{why_not}",
            first.label,
            first.figure().shown()
        );
        changes.push(Change::new(Subject::Rival(first.label.clone()), Status::Overtaken, text));
    }
    if listed.is_none() {
        let why = if now.options.is_empty() { format!(" {}", now.headline) } else { String::new() };
        let text = format!("The workloads can no longer run where the decision put them.{why}");
        changes.push(Change::new(Subject::Exclusion, Status::Broken, text));
    }
    Ok((changes, listed.cloned()))
}

fn is_same(one: &ForecastOption, other: &ForecastOption) -> bool {
    one.assignment == other.assignment
        && one.offers.len() == other.offers.len()
        && one.offers.iter().all(|offer| other.offers.contains(offer))
}

fn between(was: &ForecastOption, is: &ForecastOption) -> Vec<Change> {
    let accounts = is
        .accounts
        .iter()
        .filter_map(|now| Some((was.accounts.iter().find(|then| then.offering == now.offering)?, now)));
    let mut changes = Vec::from_iter(accounts.clone().flat_map(|(was, is)| of_checks(was, is)));
    // A forecast's checks are those of its worst month, so they can look no worse when its fit is.
    if is.fit != was.fit && changes.is_empty() {
        let effect = if is.fit > was.fit { Status::Broken } else { Status::Holds };
        changes.push(Change::new(Subject::Exclusion, effect, of_fit(is.fit).to_owned()));
    }
    if is.fit == Fit::Fails {
        return changes;
    }
    changes.extend(changes::of_concerns(&was.concerns, &is.concerns));
    changes.extend(of_cost(was, is));
    changes.extend(accounts.filter_map(|(was, is)| of_plans(was, is)));
    changes
}

fn of_fit(fit: Fit) -> &'static str {
    match fit {
        Fit::Meets => "Every requirement is now proved.",
        Fit::Unproven => "It now fits in every month, with a requirement that is not proved.",
        Fit::Outgrown => "The work now grows past the last published plan.",
        Fit::Fails => "It now fails a requirement.",
    }
}

/// The checks that are worse than they were. The saved option has all of its checks.
fn of_checks<'a>(was: &'a Account, is: &'a Account) -> impl Iterator<Item = Change> {
    let all = is.checks.iter().flat_map(|of| of.checks.iter().map(move |check| (of, check)));
    all.filter_map(move |(of, check)| {
        let own = was.checks.iter().filter(|then| then.workload == of.workload).flat_map(|then| &then.checks);
        let earlier = own.filter(|then| then.id == check.id).map(|then| then.status).max();
        if check.status <= earlier.unwrap_or(CheckStatus::Met) {
            return None;
        }
        let what = if check.status == CheckStatus::Failed { "Now fails" } else { "No longer proved" };
        let text = format!(
            "{what}, for {} at {} in {}. {}",
            of.workload,
            is.name,
            of.month.name(),
            check.shortfall()
        );
        Some(Change::new(Subject::Requirement(check.id.clone(), check.status), Status::Broken, text))
    })
}

/// Which parts of the total have moved.
fn of_cost(was: &ForecastOption, is: &ForecastOption) -> Option<Change> {
    let [then, now] = [was, is].map(|option| option.breakdown);
    let parts = [
        ("metered use", now.usage - then.usage),
        ("fees and minimums", now.fees - then.fees),
        ("what the offers change", now.offers - then.offers),
        ("your own costs", now.own_costs - then.own_costs),
        ("moving", now.moving - then.moving),
    ];
    let moved = parts.iter().filter(|(_, by)| *by != Usd::ZERO);
    let moved = Vec::from_iter(moved.map(|&(part, by)| format!("{} in {part}", by.signed(dollars))));
    let range = |option: &ForecastOption| match option.high {
        Some(high) => format!("{} to {}", dollars(option.low), dollars(high)),
        None => format!("at least {}", dollars(option.low)),
    };
    let text = if !moved.is_empty() {
        format!("The cost moved by {}.", list(&moved, "and"))
    } else if (was.low, was.high) != (is.low, is.high) {
        format!("The range of the total was {}, and is {}.", range(was), range(is))
    } else {
        return None;
    };
    Some(Change::new(Subject::Cost, Status::Holds, text))
}

fn of_plans(was: &Account, is: &Account) -> Option<Change> {
    let [then, now] = [was, is].map(|account| {
        let mut steps =
            Vec::from_iter(account.events.iter().filter_map(|one| Some((one.plan.as_ref()?, one.month))));
        steps.dedup_by_key(|step| step.0);
        let steps = Vec::from_iter(steps.iter().map(|(plan, month)| format!("{plan} from {}", month.name())));
        if steps.is_empty() { "none".to_owned() } else { list(&steps, "and") }
    });
    let text = format!("The plans at {} were {then}, and are {now}.", is.name);
    (then != now).then(|| Change::new(Subject::Configuration("plan", None), Status::Holds, text))
}

fn summary(status: Status, changes: &[Change], was: &ForecastOption, is: Option<&ForecastOption>) -> String {
    let outcome = match status {
        _ if lacks_job(changes) => WITHOUT_JOB,
        Status::Broken => "no longer holds",
        Status::Overtaken => "would not be made today, as another option now comes first",
        _ if changes.iter().any(|change| new_concern(change).is_some()) => {
            "still stands, but there is a serious concern that it did not weigh"
        }
        Status::Holds | Status::OffPlan => "still stands",
    };
    let then = was.figure().shown();
    let total = match is {
        None => String::new(),
        Some(is) if is.figure() == was.figure() => {
            format!(" At the planned volumes its total is still {then}.")
        }
        Some(is) => {
            let movement = changes::movement(was.total, is.total);
            format!(" At the planned volumes its total {movement}, from {then} to {}.", is.figure().shown())
        }
    };
    format!("The decision ({}) {outcome}.{total}", was.label)
}

/// Today's forecast starts where the saved one did, which the user may not be able to.
fn not_undone(saved: &Forecast) -> String {
    let first = &saved.options[0];
    let taken = saved.offers.iter().filter(|offer| first.offers.contains(&offer.id));
    let binding = taken.filter(|offer| offer.owed_in_all() > Usd::ZERO).map(|offer| {
        let owed = dollars(offer.owed_in_all());
        format!(
            "If the offer {} is signed, its {owed} is owed to {} whatever you do now.",
            offer.id, offer.name
        )
    });
    let moves = saved.workloads.iter().any(|workload| {
        workload.incumbent.as_ref().is_some_and(|own| first.assignment.get(&workload.name) != Some(own))
    });
    let moved =
        moves.then(|| "If the move is made, its cost is spent, and moving again would cost more.".to_owned());
    let opening =
        format!("{AFRESH} from {} again, as if nothing had been signed or moved.", saved.start.name());
    let closing = "To weigh a change from here on, make a new forecast from today's incumbents.".to_owned();
    Vec::from_iter([opening].into_iter().chain(binding).chain(moved).chain([closing])).join(" ")
}
