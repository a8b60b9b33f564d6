//! Asks a decision's question again today.

use std::cmp::Reverse;

use chrono::NaiveDate;
use sanderling_advisor::{Amounts, Answer, Candidate, ConcernKind, Knowledge, Trace, recommend};
use sanderling_catalog::diff;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Change, Comparison, Error, Overview, Record, Status,
    changes::{self, Before, Subject},
    forecast,
    frozen_trace::anonymous,
    jobs::{self, Speeds},
    overview::unproven,
    releases::{self, ENGINE},
    usage_changes,
};

/// One concern can let most of the market past, and the first few say enough.
const MOST_RIVALS: usize = 3;
const BY_RULES: &str = "rules";
pub const WITHOUT_JOB: &str = "cannot be confirmed, because its job has no timings here";

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Recheck {
    #[serde(flatten)]
    pub decision: Overview,
    pub checked_on: NaiveDate,
    pub status: Status,
    pub holds: bool,
    pub summary: String,
    /// In words; `None` if the choice is no longer ranked.
    pub monthly_now: Option<String>,
    /// Of a forecast, the total of all its months, in words. Absent if the choice can no longer be priced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_now: Option<String>,
    /// Of a month, or of all a forecast's months, as it was saved.
    pub cost_then: Amounts,
    /// The same today. `None` if more than a budget rules the choice out.
    pub cost_now: Option<Amounts>,
    /// The requirements that are not proved today, if it is still ranked.
    pub unproven_now: Vec<String>,
    /// Whether the usage that it was rechecked on is other than the decision's. Absent unless usage was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage_differs: Option<bool>,
    /// Of a forecast, real usage beside the plan, for each account that has some.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actuals: Vec<Comparison>,
    /// Gravest first.
    pub changes: Vec<Change>,
    /// What the recheck does not show, and the age of an old catalog.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// How the chosen offering's entry in the catalog has changed. A list leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub catalog_changes: Option<Vec<diff::Change>>,
}

impl Recheck {
    /// On the decision's own workload or frozen sessions.
    pub fn of(record: &Record, knowledge: Knowledge<'_>) -> Result<Self, Error> {
        Ok(Self::without_catalog_changes(record, knowledge)?.with_catalog_changes(record, knowledge))
    }

    /// On newer usage in their place. A forecast is given usage by [`Recheck::compare`] instead.
    pub fn on_usage(record: &Record, knowledge: Knowledge<'_>, mut newer: Trace) -> Result<Self, Error> {
        record.apply_flags(&mut newer)?;
        Ok(Self::new(record, knowledge, Some(&anonymous(newer)))?.with_catalog_changes(record, knowledge))
    }

    fn with_catalog_changes(self, record: &Record, knowledge: Knowledge<'_>) -> Self {
        let catalog_changes = record.load_catalog().ok().map(|then| {
            let mut changes = diff::changes(&then, knowledge.catalog(), knowledge.today);
            changes.retain(|change| record.chose(&change.offering));
            changes.retain(|change| !record.withheld.iter().any(|term| term.explains(change)));
            let speeds = record.read_speeds().unwrap_or_default();
            changes
                .retain(|change| change.field != "jobs" || speeds.iter().any(|own| is_of_job(change, own)));
            changes
        });
        Self { catalog_changes, ..self }
    }

    /// Faster, because it loads the record's catalog only to tell what new rules have changed.
    pub fn without_catalog_changes(record: &Record, knowledge: Knowledge<'_>) -> Result<Self, Error> {
        if record.is_forecast() {
            forecast::recheck(record, knowledge)
        } else {
            Self::new(record, knowledge, None)
        }
    }

    fn new(record: &Record, knowledge: Knowledge<'_>, newer: Option<&Trace>) -> Result<Self, Error> {
        let (saved, frozen) = (record.read_answer()?, record.read_trace()?);
        let chosen = record.chosen_in(&saved)?;
        let now = match ask_again(record, knowledge, newer.or(frozen.as_ref())) {
            // The fault is in the newer usage, and says nothing of the decision.
            Err(cause) if newer.is_some() && ask_again(record, knowledge, frozen.as_ref()).is_ok() => {
                return Err(cause);
            }
            now => now,
        };
        let loads = now.as_ref().ok().and_then(Option::as_ref).map(|now| [&saved.load, &now.load]);
        let of_usage = newer.map(|newer| usage_changes::between(frozen.as_ref(), newer, loads));
        let usage_differs = of_usage.as_ref().map(|changes| !changes.is_empty());
        let answer = now.as_ref().ok().and_then(Option::as_ref);
        let over_budget = answer.and_then(|now| now.explanation.over_budget(&chosen.offering));
        // That nothing has moved means little if nobody has looked.
        let notes = Vec::from_iter(answer.and_then(|now| now.advice.catalog_age.clone()));
        let in_use = answer.and_then(|now| other_plan_in_use(&saved, now, chosen)).unwrap_or_default();
        let (moved, today) = match now {
            Ok(Some(now)) => {
                let before = Before { answer: &saved, chosen, restated: chosen };
                let today = changes::ranked(&now, &chosen.offering).cloned();
                let moved = changes_since(record, frozen.as_ref(), before, &now);
                let of_job =
                    job_changes(&saved, &now, &chosen.offering, &moved, knowledge, newer.or(frozen.as_ref()));
                ([of_job, moved].concat(), today)
            }
            Ok(None) => {
                let text = format!("{} is no longer in the catalog.", chosen.name);
                (vec![Change::new(Subject::Offering, Status::Broken, text)], None)
            }
            Err(cause) => {
                let text = format!("The question can no longer be asked: {}.", in_words(&cause));
                let unpriced = jobs::missing(Speeds::of_answer(&saved).as_slice(), knowledge);
                (vec![unpriced.unwrap_or_else(|| Change::new(Subject::Query, Status::Broken, text))], None)
            }
        };
        let mut changes = [of_usage.unwrap_or_default(), moved].concat();
        changes.sort_by_key(|change| Reverse(change.effect));
        let status = changes.first().map_or(Status::Holds, |gravest| gravest.effect);
        Ok(Self {
            decision: Overview::of(record, &saved, chosen),
            checked_on: knowledge.today,
            status,
            holds: status == Status::Holds,
            summary: summary(record, &chosen.name, status, &changes, usage_differs) + &in_use,
            monthly_now: today.as_ref().map(|is| is.bill.range()),
            cost_then: chosen.bill.amounts(),
            cost_now: today.as_ref().map(|is| is.bill.amounts()).or(over_budget),
            total_now: None,
            actuals: Vec::new(),
            notes,
            unproven_now: today.as_ref().map(unproven).unwrap_or_default(),
            usage_differs,
            changes: with_fewer_rivals(changes),
            catalog_changes: None,
        })
    }

    /// Then and now, in words: of a month, or of all a forecast's months.
    pub fn costs(&self) -> (&str, Option<&str>) {
        match &self.decision.forecast {
            Some(forecast) => (&forecast.total, self.total_now.as_deref()),
            None => (&self.decision.monthly, self.monthly_now.as_deref()),
        }
    }

    /// The kinds of the serious concerns that the choice did not have when it was saved.
    pub fn new_concerns(&self) -> impl Iterator<Item = ConcernKind> {
        self.changes.iter().filter_map(new_concern)
    }
}

/// A choice is of an offering's best plan, which need not be the one that the query says is in use.
fn other_plan_in_use(saved: &Answer, now: &Answer, chosen: &Candidate) -> Option<String> {
    let [was, is] = [saved, now].map(|answer| answer.explanation.incumbent.as_ref());
    let (was, is) = was.zip(is).filter(|_| now.query.incumbent_plan.is_some())?;
    if is.offering != chosen.offering || is.bill.plan == chosen.plan {
        return None;
    }
    let [then, today] = [was, is].map(|own| own.bill.range());
    let moved = if then == today { String::new() } else { format!(", where it was {then}") };
    let fails = if is.verdict.is_none() { ", and it fails a requirement" } else { "" };
    Some(format!(
        " That is the choice of {}. On {}, the plan that the query says is in use, the bill is {today} a month{moved}{fails}.",
        chosen.bill.label(),
        is.bill.label()
    ))
}

pub fn new_concern(change: &Change) -> Option<ConcernKind> {
    if let Subject::NewConcern(kind) = change.subject { Some(kind) } else { None }
}

pub fn lacks_job(changes: &[Change]) -> bool {
    changes.iter().any(|change| change.subject == Subject::MissingJob)
}

/// `change` is of a timing in the catalog, which begins `JOB@VERSION`.
fn is_of_job(change: &diff::Change, speeds: &Speeds) -> bool {
    let timing = change.after.as_deref().or(change.before.as_deref()).unwrap_or_default();
    timing.split_once('@').is_some_and(|(job, _)| job == speeds.job_name())
}

/// How the job has changed, with its times on the choice and on the first rivals that have `moved`.
fn job_changes(
    saved: &Answer,
    now: &Answer,
    chosen: &str,
    moved: &[Change],
    knowledge: Knowledge<'_>,
    trace: Option<&Trace>,
) -> Vec<Change> {
    let Some((was, is)) = Speeds::of_answer(saved).zip(Speeds::of_answer(now)) else { return Vec::new() };
    let rivals = moved.iter().filter_map(|change| match &change.subject {
        Subject::Rival(id) => Some(id.as_str()),
        _ => None,
    });
    let offerings = Vec::from_iter([chosen].into_iter().chain(rivals.take(MOST_RIVALS)));
    jobs::between(&[was], &[is.including(chosen, knowledge, &now.query, trace)], &offerings)
}

/// If the rules have changed since, the record's own inputs are asked again to learn what the rules alone did.
fn changes_since(record: &Record, frozen: Option<&Trace>, before: Before<'_>, now: &Answer) -> Vec<Change> {
    let changes = changes::between(before, now);
    if changes.is_empty() || releases::change_since(&record.engine).is_none() {
        return changes;
    }
    let library = record.load_catalog().and_then(|catalog| record.library(catalog));
    let Ok(then) = library.and_then(|library| record.recompute(&library, frozen)) else { return changes };
    let before =
        Before { restated: changes::ranked(&then, &record.chosen).unwrap_or(before.chosen), ..before };
    let by_rules = changes::between(before, &then);
    let as_rule = |change: Change| Change {
        kind: BY_RULES,
        text: format!("By the rules of {ENGINE}: {}", change.text),
        ..change
    };
    let attributed = changes::between(before, now).into_iter().filter_map(|change| {
        let is_by_rules =
            by_rules.iter().any(|other| other.subject == change.subject && other.effect >= change.effect);
        match change.subject {
            Subject::Evidence(_) if is_by_rules => None,
            _ => Some(if is_by_rules { as_rule(change) } else { change }),
        }
    });
    let mut changes = Vec::from_iter(attributed);
    let (saved, restated) = (&before.chosen.bill, &before.restated.bill);
    let moved_again = changes.iter_mut().find(|change| change.subject == Subject::Cost);
    match (changes::of_cost(saved, restated), moved_again.zip(changes::ranked(now, &record.chosen))) {
        // Two steps would read as a contradiction, so they are given as one.
        (Some(_), Some((change, today))) => {
            let whole = changes::of_cost(saved, &today.bill)
                .map_or("The monthly cost is as it was.".into(), |whole| whole.text);
            let text =
                format!("{whole} The rules of {ENGINE} alone would have made it {}.", restated.range());
            *change = Change::new(Subject::Cost, Status::Holds, text);
        }
        (by_rules, _) => changes.extend(by_rules.map(as_rule)),
    }
    changes
}

/// `changes` are gravest first, so the rivals that decide the status stay.
fn with_fewer_rivals(mut changes: Vec<Change>) -> Vec<Change> {
    let is_rival = |change: &Change| matches!(change.subject, Subject::Rival(_));
    let mut seen = 0;
    let rest = Vec::from_iter(changes.extract_if(.., |change| {
        seen += usize::from(is_rival(change));
        is_rival(change) && seen > MOST_RIVALS
    }));
    // One that the rules do not account for speaks for the rest, so that they are not all put down to the rules.
    changes.extend(rest.iter().min_by_key(|change| change.kind == BY_RULES).map(|change| {
        let text = format!("Other offerings that have passed it or now cost less: {}.", rest.len());
        Change { effect: Status::Holds, text, ..change.clone() }
    }));
    changes
}

fn summary(
    record: &Record,
    name: &str,
    status: Status,
    changes: &[Change],
    usage_differs: Option<bool>,
) -> String {
    let outcome = match status {
        _ if lacks_job(changes) => WITHOUT_JOB,
        Status::Holds if changes.is_empty() => "still holds, and nothing moved in its cost, checks or rank",
        Status::Holds if changes.iter().any(|change| new_concern(change).is_some()) => {
            "still holds, but there is a serious concern that the decision did not weigh"
        }
        Status::Holds if changes.iter().any(|change| matches!(change.subject, Subject::Drift(..))) => {
            "still holds, but a figure that it rested on has changed"
        }
        Status::Holds => "still holds",
        Status::Overtaken => "no longer holds: it has been overtaken",
        Status::OffPlan | Status::Broken => "no longer holds",
    };
    let is_by_rules = |change: &Change| change.kind == BY_RULES;
    let rules =
        format!("the rules of Sanderling {ENGINE} differ from those of {}, which saved it", record.engine);
    let cause = if !changes.is_empty() && changes.iter().all(is_by_rules) {
        format!(" What moved did so only because {rules}.")
    } else if status != Status::Holds
        && changes.iter().any(|change| change.effect == status && is_by_rules(change))
    {
        format!(" That would be so even if no price or fact had changed, because {rules}.")
    } else {
        String::new()
    };
    let usage = match usage_differs {
        Some(true) => " This is on usage that differs from the decision's.",
        Some(false) => " The usage is the same as the decision's.",
        None => "",
    };
    format!("The choice of {name} {outcome}.{cause}{usage}")
}

/// Without the paths of the query's keys.
pub fn in_words(cause: &Error) -> String {
    match cause {
        Error::Invalid(problems) => {
            Vec::from_iter(problems.iter().map(|problem| &*problem.message)).join("; ")
        }
        other => other.to_string(),
    }
}

/// `None` if the chosen offering has left the catalog.
fn ask_again(
    record: &Record,
    knowledge: Knowledge<'_>,
    trace: Option<&Trace>,
) -> Result<Option<Answer>, Error> {
    if knowledge.catalog().offering(&record.chosen).is_err() {
        return Ok(None);
    }
    Ok(Some(recommend(knowledge, &record.query_today(knowledge.catalog())?, trace)?))
}
