//! One state for an offering at one moment, from all its series.

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_catalog::{Mode, Operation};

use super::{Health, State, cadence};
use crate::summary::Summary;

/// An earlier `since` could be the edge of the summaries' window, which moves with every sample.
const LONGEST_KNOWN: TimeDelta = TimeDelta::weeks(4);

/// A series of the user's own starts.
#[derive(Clone, Copy, Debug)]
pub struct Series<'a> {
    pub summary: &'a Summary,
    pub health: Health,
    /// After this it is too old to show a state.
    pub current_until: DateTime<Utc>,
}

impl<'a> Series<'a> {
    /// `None` for another operation, a publisher's samples, or excused ones alone. `scheduled` is the period of the
    /// schedule that takes such samples, if there is one.
    pub fn of(summary: &'a Summary, scheduled: Option<TimeDelta>) -> Option<Self> {
        let health = summary.recent.filter(|_| summary.is_of_own_starts())?.health?;
        // The longer, so that neither runs by hand nor another replica's schedule make a series stale early.
        let current_until = health.last_attempt + cadence::current_for(health.period.max(scheduled));
        Some(Self { summary, health, current_until })
    }

    /// As if its runs came this often, whatever the gaps between them.
    pub fn with_period(self, period: TimeDelta) -> Self {
        Self { current_until: self.health.last_attempt + cadence::current_for(Some(period)), ..self }
    }

    /// Whether this one's outage, or its recovery from failures that the other had too, began after the other's last
    /// attempt, on the same service as seen from the same place. A burst can fail where single starts work, so its
    /// outage speaks for no other.
    fn overtakes(&self, other: &Self) -> bool {
        let service = |one: &'a Summary| (&one.runtime, &one.region, &one.via, &one.vantage);
        let went_down = self.health.state == State::Down && self.summary.mode != Mode::Burst;
        let recovered = self.health.state == State::Up && self.health.follows_trouble;
        (went_down || recovered && other.summary.newest_run().is_clearly_unreliable())
            && other.health.last_attempt < self.health.since
            && service(self.summary) == service(other.summary)
    }
}

impl Summary {
    pub fn is_of_own_starts(&self) -> bool {
        self.publisher.is_none() && self.operation == Operation::Start
    }
}

#[derive(Clone, Debug)]
pub struct Status<'a> {
    pub state: State,
    /// `None` if no sample says, or if it is over four weeks ago.
    pub since: Option<DateTime<Utc>>,
    /// The series that decide: the gravest first, and of equally grave ones the newest.
    pub current: Vec<Series<'a>>,
    /// The latest of the attempts and expiries so far. It only rises, as time passes and samples arrive.
    pub last_event: Option<DateTime<Utc>>,
}

impl<'a> Status<'a> {
    /// Up if every current series is, down if every one is, and otherwise degraded.
    pub fn of(all: &[Series<'a>], now: DateTime<Utc>) -> Self {
        let judged = all.iter().copied().filter(|series| series.health.state != State::Unknown);
        let (fresh, stale): (Vec<_>, Vec<_>) = judged.partition(|series| now <= series.current_until);
        let mut current = fresh.clone();
        current.retain(|series| !fresh.iter().any(|other| other.overtakes(series)));
        current.sort_by_key(|series| std::cmp::Reverse((series.health.state, series.health.last_attempt)));
        let all_are = |state| current.iter().all(|series| series.health.state == state);
        let since = |series: &Series| series.health.since;
        let expiry = |series: &Series| series.current_until;

        let (state, began) = if current.is_empty() {
            (State::Unknown, stale.iter().map(expiry).max())
        } else if all_are(State::Up) {
            // A series that merely joins the others starts nothing.
            let recoveries = current.iter().filter(|series| series.health.follows_trouble).map(since);
            let lapses = stale.iter().filter(|series| series.health.state.is_trouble()).map(expiry);
            (State::Up, recoveries.chain(lapses).chain(current.iter().map(since).min()).max())
        } else if all_are(State::Down) && newest_mostly_failed(all) {
            (State::Down, current.iter().map(since).chain(stale.iter().filter(is_not_down).map(expiry)).max())
        } else {
            (
                State::Degraded,
                current.iter().filter(|series| series.health.state.is_trouble()).map(since).min(),
            )
        };
        let event =
            |one: &Series| if now > one.current_until { expiry(one) } else { one.health.last_attempt };
        Self {
            state,
            since: began.filter(|&began| state == State::Unknown || now - began < LONGEST_KNOWN),
            last_event: all.iter().map(event).max(),
            current,
        }
    }
}

fn is_not_down(series: &&Series) -> bool {
    series.health.state != State::Down
}

/// Later starts that worked can lift the `failing` concern, even once their series is stale.
fn newest_mostly_failed(all: &[Series]) -> bool {
    let runs = all.iter().map(|series| (series.health.last_attempt, series.summary.newest_run()));
    let newest =
        runs.filter(|(_, run)| run.is_enough_to_judge()).max_by_key(|&(at, run)| (at, run.mostly_failed()));
    newest.is_some_and(|(_, run)| run.mostly_failed())
}
