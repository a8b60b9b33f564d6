//! Real usage beside the plan, month by month.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use chrono::{DateTime, NaiveDate, Utc};
use rust_decimal::{Decimal, dec, prelude::ToPrimitive};
use sanderling_advisor::{
    ForecastQuery, Knowledge, Trace, dollars,
    forecasts::{Account, Forecast, Volume},
    query::forecast::{Month, PlannedWorkload},
};
use sanderling_catalog::{
    document::Problem,
    list,
    units::{Number, Usd, grouped},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Commitment,
    coverage::{Coverage, DAY, span_of},
    metering::{Charges, meter},
    overrun::{Measure, Overrun},
    scope,
};
use crate::{Change, Error, Recheck, Record, Status, changes::Subject, jobs::Speeds};

/// How far a month can be from the plan, either way, and be on it.
pub const MOST_DEPARTURE: Decimal = dec!(0.2);
/// Less than a week shows the days of the week more than the month.
pub const FEWEST_DAYS: Decimal = dec!(7);

/// Real usage to compare a forecast with.
#[derive(Default)]
pub struct Actual {
    pub trace: Trace,
    /// Those that it is of. If none is named: the only one, or for stored usage all those at its offering.
    pub workloads: Vec<String>,
    /// Of stored usage, its target and the offering of that.
    pub target: Option<String>,
    pub offering: Option<String>,
    /// Nobody named it, so a fault in it is a note, and does not hide the rest of the recheck.
    pub is_unasked: bool,
    /// Until when it is whole, if that is known. A month before then with no sessions had none.
    pub until: Option<DateTime<Utc>>,
    /// When sessions may be missing.
    pub gaps: Vec<Range<DateTime<Utc>>>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ActualUsage")]
pub struct Comparison {
    /// As `usage:e2b`. `None` for a file.
    pub source: Option<String>,
    pub offering: String,
    pub name: String,
    pub workloads: Vec<String>,
    /// They are all the workloads there, so a `cost` is the vendor's invoice. Otherwise it is their metered use.
    pub whole_account: bool,
    /// Each month of the forecast that has begun.
    pub months: Vec<MonthCompared>,
    pub commitment: Option<Commitment>,
    /// How the usage was read, and what is missing from it.
    pub notes: Vec<String>,
    /// The last day that the usage covers.
    #[serde(skip)]
    pub(super) last_day: Option<NaiveDate>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ActualMonth")]
pub struct MonthCompared {
    pub month: Month,
    /// How many of its days the usage covers.
    pub days: Number,
    /// That is some of them, and not all.
    pub partial: bool,
    pub planned: Totals,
    /// What was used. `None` if the month has no data. A partial month has no `cost`.
    pub actual: Option<Totals>,
    /// What to compare with the plan: `actual`, as if it had gone on all month. The peak is as it was.
    pub pace: Option<Totals>,
    /// The share of the month that is covered.
    #[serde(skip)]
    pub(super) share: Decimal,
    /// Of the whole month, at that pace.
    #[serde(skip)]
    pub(super) charges: Option<Charges>,
    /// The plan's metered use, at list prices.
    #[serde(skip)]
    pub(super) planned_use: Usd,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "UsageTotals")]
pub struct Totals {
    pub sessions: u64,
    pub hours: Decimal,
    pub peak: u64,
    /// At list prices. `None` if some of it is unpriced.
    pub cost: Option<Usd>,
}

impl Recheck {
    /// Compares the usage with the plan of `record`, which is a forecast's and the one that was rechecked.
    pub fn compare(
        &mut self,
        record: &Record,
        knowledge: Knowledge<'_>,
        actuals: &[Actual],
    ) -> Result<(), Error> {
        if actuals.is_empty() {
            return Ok(());
        }
        let (saved, speeds) = (record.read_forecast()?, record.read_speeds()?);
        let scopes = actuals.iter().map(|actual| scope::of(&saved, actual)).collect::<Result<Vec<_>, _>>()?;
        let query = record.forecast_today(&saved, knowledge.catalog()).ok();
        for (actual, (account, names)) in actuals.iter().zip(scopes) {
            let is_listed = knowledge.catalog().offering(&account.offering).is_ok();
            let compared = match query.as_ref().filter(|_| is_listed) {
                Some(query) => {
                    Plan { saved: &saved, speeds: &speeds, query, account, names }.compare(knowledge, actual)
                }
                None => Err(Problem::new("today's catalog cannot price it")),
            };
            match compared {
                Ok(comparison) => self.actuals.push(comparison),
                Err(cause) if actual.is_unasked || self.status == Status::Broken => {
                    self.notes
                        .push(format!("The usage at {} is not compared: {}.", account.name, cause.message));
                }
                Err(cause) => return Err(cause.into()),
            }
        }
        let found = Vec::from_iter(self.actuals.iter().flat_map(Comparison::changes));
        let is_off_plan = found.iter().any(|change| change.effect == Status::OffPlan);
        self.summary = self.summary_with_usage(is_off_plan);
        self.changes.extend(found);
        self.changes.sort_by_key(|change| Reverse(change.effect));
        self.status = self.changes.first().map_or(Status::Holds, |gravest| gravest.effect);
        self.holds = self.status == Status::Holds;
        Ok(())
    }
}

/// What was planned for some workloads of one account.
struct Plan<'a> {
    saved: &'a Forecast,
    speeds: &'a [Speeds],
    query: &'a ForecastQuery,
    account: &'a Account,
    names: Vec<&'a str>,
}

impl Plan<'_> {
    fn is_whole_account(&self) -> bool {
        self.names.len() == self.account.workloads.len()
    }

    fn workloads(&self) -> impl Iterator<Item = &PlannedWorkload> {
        self.query.workloads.iter().filter(|workload| self.names.contains(&&*workload.name))
    }

    fn volume(&self, workload: &PlannedWorkload, position: usize) -> Option<&Volume> {
        self.saved.workloads.iter().find(|one| one.name == workload.name)?.months.get(position)
    }

    fn compare(&self, knowledge: Knowledge<'_>, actual: &Actual) -> Result<Comparison, Problem> {
        let coverage = Coverage::of(actual, knowledge.today);
        let begun = self.account.months.iter().take_while(|one| one.month <= Month::of(knowledge.today));
        let months = (0..begun.count()).map(|position| self.month(position, knowledge, actual, &coverage));
        let months = months.collect::<Result<Vec<_>, _>>()?;
        let offer = self.saved.offers.iter().find(|offer| self.account.offer.as_ref() == Some(&offer.id));
        let offer = offer.filter(|offer| offer.owed_each_term() > Usd::ZERO);
        let commitment = offer.filter(|_| self.is_whole_account());
        let commitment = commitment.and_then(|verdict| {
            let offer = self.query.offers.iter().find(|offer| offer.id == verdict.id)?;
            Commitment::of(offer, verdict, &self.account.months, &months)
        });

        let mut notes = actual.trace.notes.sentences();
        if months.iter().any(|one| one.pace.is_some_and(|pace| pace.cost.is_none())) {
            let why = "A month has no cost if a price is unknown, or if the workloads differ in a size that the usage does not give.";
            notes.push(why.to_owned());
        }
        if let Some(offer) = offer.filter(|_| commitment.is_none()) {
            let needs = if self.is_whole_account() {
                "a week of priced usage in its term"
            } else {
                "the usage of the whole account"
            };
            notes.push(format!("Whether the offer {} is on pace is unknown: that takes {needs}.", offer.id));
        }
        Ok(Comparison {
            source: actual.target.as_ref().map(|target| format!("{}{target}", Trace::STORED)),
            offering: self.account.offering.clone(),
            name: self.account.name.clone(),
            workloads: self.names.iter().map(|&name| name.to_owned()).collect(),
            whole_account: self.is_whole_account(),
            months,
            commitment,
            notes,
            last_day: coverage.last_day(),
        })
    }

    fn month(
        &self,
        position: usize,
        knowledge: Knowledge<'_>,
        actual: &Actual,
        coverage: &Coverage,
    ) -> Result<MonthCompared, Problem> {
        let terms = &self.account.months[position];
        let (month, planned, planned_use) = (terms.month, self.planned(position), self.planned_use(position));
        let sessions =
            Vec::from_iter(actual.trace.sessions.iter().filter(|one| coverage.has(one, month)).copied());
        let (known, span) = (coverage.within(month), span_of(month));
        // A month that a file skips may only be missing from it, though earlier sessions run into it.
        let is_skipped = actual.until.is_none() && !sessions.iter().any(|one| span.contains(&one.start));
        if known == 0 || is_skipped {
            let days = Number(Decimal::ZERO);
            return Ok(MonthCompared {
                month,
                days,
                partial: false,
                planned,
                actual: None,
                pace: None,
                share: Decimal::ZERO,
                charges: None,
                planned_use,
            });
        }
        let share = Decimal::from(known) / Decimal::from(span.end - span.start);
        let (partial, scale) = (share < Decimal::ONE, Decimal::ONE / share);

        let mut running = Vec::from_iter(self.workloads().filter(|one| one.months.contains(&position)));
        if running.is_empty() {
            running.extend(self.workloads());
        }
        running.sort_by_key(|one| Reverse(terms.usage.get(&one.name)));
        let queries = Vec::from_iter(running.iter().map(|one| &one.phases[one.phase_at(position)].query));
        let trace = Trace {
            gpus: actual.trace.gpus.clone(),
            regions: actual.trace.regions.clone(),
            ..sessions.into()
        };
        let volumes = Vec::from_iter(running.iter().filter_map(|one| self.volume(one, position)));
        let used = meter(knowledge, &self.account.offering, &queries, &volumes, &trace, month, scale)?;
        let cost = used.charges.map(|charges| match self.is_whole_account() {
            true => charges.invoice(terms, Default::default()),
            false => charges.usage.to_cents(),
        });
        let scaled = |scale: Decimal, cost| Totals {
            sessions: (Decimal::from(used.sessions) * scale).round().to_u64().unwrap_or(u64::MAX),
            hours: used.hours.saturating_mul(scale).round_dp(2).normalize(),
            peak: used.peak,
            cost,
        };
        Ok(MonthCompared {
            month,
            days: Number((Decimal::from(known) / Decimal::from(DAY)).trunc_with_scale(1).normalize()),
            partial,
            planned,
            actual: Some(scaled(Decimal::ONE, cost.filter(|_| !partial))),
            pace: Some(scaled(scale, cost)),
            share,
            charges: used.charges,
            planned_use,
        })
    }

    fn planned_use(&self, position: usize) -> Usd {
        let usage = &self.account.months[position].usage;
        Usd::sum(self.workloads().filter_map(|one| usage.get(&one.name)).copied())
    }

    /// Its hours and its peak on this offering. A volume has those at the speed of the job's reference.
    fn at_planned_speed(
        &self,
        workload: &PlannedWorkload,
        position: usize,
        volume: &Volume,
    ) -> (Decimal, u64) {
        let from = workload.phases[workload.phase_at(position)].from;
        let added =
            Decimal::try_from(Speeds::added_seconds(self.speeds, &workload.name, from)).unwrap_or_default();
        if added.is_zero() {
            return (volume.hours, volume.peak);
        }
        let hours = volume.hours.saturating_add(added.saturating_mul(volume.sessions.into()) / dec!(3600));
        let hours = hours.max(Decimal::ZERO).round_dp(2).normalize();
        let peak = hours.saturating_mul(volume.peak.into()).checked_div(volume.hours);
        (hours, peak.and_then(|peak| peak.ceil().to_u64()).unwrap_or(volume.peak))
    }

    fn planned(&self, position: usize) -> Totals {
        let terms = &self.account.months[position];
        let (mut sessions, mut hours) = (0u64, Decimal::ZERO);
        let mut peaks: BTreeMap<Option<&String>, u64> = BTreeMap::new();
        for workload in self.workloads() {
            let Some(volume) = self.volume(workload, position) else { continue };
            sessions = sessions.saturating_add(volume.sessions);
            let (its_hours, its_peak) = self.at_planned_speed(workload, position, volume);
            hours = hours.saturating_add(its_hours);
            let peak = peaks.entry(workload.peaks_at.as_ref()).or_default();
            *peak = peak.saturating_add(its_peak);
        }
        // Only peaks at the same time add up.
        let peak = peaks.into_values().max().unwrap_or(0);
        let cost = if self.is_whole_account() { terms.list } else { self.planned_use(position) }.to_cents();
        Totals { sessions, hours, peak, cost: (!terms.is_lower_bound).then_some(cost) }
    }
}

impl MonthCompared {
    /// Its pace and its plan, by cost, or by hours where there is none.
    pub(super) fn against_plan(&self) -> Option<(Measure, Decimal, Decimal)> {
        [Measure::Cost, Measure::Hours].into_iter().find_map(|by| by.of(self).map(|(is, was)| (by, is, was)))
    }

    pub(super) fn is_off_plan(&self) -> bool {
        self.against_plan().is_some_and(|(_, is, was)| (is - was).abs() > was * MOST_DEPARTURE)
    }
}

impl Comparison {
    pub(super) fn who(&self) -> String {
        format!("{} at {}", list(&self.workloads, "and"), self.name)
    }

    /// The latest month with enough days to judge by, and its pace.
    pub(super) fn judged(&self) -> Option<(&MonthCompared, Totals)> {
        self.months
            .iter()
            .rev()
            .filter(|one| one.days.0 >= FEWEST_DAYS)
            .find_map(|one| Some((one, one.pace?)))
    }

    fn changes(&self) -> Vec<Change> {
        let of_commitment = self.commitment.iter().map(|commitment| {
            let effect = if commitment.off_plan { Status::OffPlan } else { Status::Holds };
            Change::new(Subject::Commitment, effect, commitment.text.clone())
        });
        let of_month = self.judged().map(|(month, pace)| self.departure(month, pace));
        let so_far = Overrun::of(&self.months)
            .map(|overrun| Change::new(Subject::Usage, Status::OffPlan, overrun.in_words(&self.who())));
        so_far.into_iter().chain(of_month.into_iter().flatten()).chain(of_commitment).collect()
    }

    /// By its cost, or by its hours where there is none. The peak counts through the plan that it takes.
    fn departure(&self, month: &MonthCompared, pace: Totals) -> Vec<Change> {
        let (planned, who) = (month.planned, self.who());
        let (is, was, figures) = match pace.cost.zip(planned.cost) {
            Some((is, was)) => {
                (is.0, was.0, format!("{} at list prices, against a planned {}", dollars(is), dollars(was)))
            }
            None => {
                let [is, was] = [pace, planned].map(|totals| totals.hours);
                (
                    is,
                    was,
                    format!("{} hours, against a planned {}", grouped(is.round()), grouped(was.round())),
                )
            }
        };
        let by = (is - was).abs().checked_div(was).map(|by| (by * Decimal::ONE_HUNDRED).round());
        let side = if is > was { "above" } else { "below" };
        let by = by.filter(|by| !by.is_zero()).map(|by| format!(", which is {}% {side} it", grouped(by)));
        let when = match month.partial {
            true => format!(
                "At the pace of {} days of {}, the usage of {who} would come to",
                month.days,
                month.month.name()
            ),
            false => format!("In {} the usage of {who} came to", month.month.name()),
        };
        let effect = if month.is_off_plan() { Status::OffPlan } else { Status::Holds };
        let mut changes =
            vec![Change::new(Subject::Usage, effect, format!("{when} {figures}{}.", by.unwrap_or_default()))];
        if Decimal::from(pace.peak) > Decimal::from(planned.peak) * (Decimal::ONE + MOST_DEPARTURE) {
            let [is, was] = [pace.peak, planned.peak].map(grouped);
            let text = format!(
                "The peak of {who} in {} was {is} sandboxes, against a planned {was}.",
                month.month.name()
            );
            changes.push(Change::new(Subject::Usage, Status::Holds, text));
        }
        changes
    }
}
