//! The `schedules` section, and when each schedule is due. All of it is in UTC.

use std::time::Duration;

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use croner::Cron;
use sanderling_catalog::document::{Node, Problem};
use sanderling_catalog::units::Seconds;
use sanderling_probes::{Mode, Order, Suite};
use serde::Deserialize;

use super::{LOCAL, duration, jobs::Jobs};

/// When something is due. Slots depend on the clock alone, so all replicas agree on them.
#[derive(Clone, Debug)]
pub enum Cadence {
    /// At every multiple of this since 1970.
    Every(TimeDelta),
    Cron(Box<Cron>),
}

impl Cadence {
    /// How long to sleep before looking again for the first slot after `last`.
    pub fn wait_after(&self, last: DateTime<Utc>) -> Duration {
        /// Timers stand still while a machine sleeps, so the clock is read again at least this often.
        const LONGEST: Duration = Duration::from_secs(60);
        self.after(last).map_or(LONGEST, |next| (next - Utc::now()).to_std().unwrap_or_default().min(LONGEST))
    }

    /// From the keys `every` and `cron`, of which there must be one.
    pub fn new(every: Option<Seconds>, cron: Option<&str>) -> Result<Self, Problem> {
        match (every, cron) {
            (Some(every), None) => match TimeDelta::from_std(duration(every)) {
                Ok(every) if every >= TimeDelta::seconds(1) => Ok(Self::Every(every)),
                _ => Err(Problem::new("it must be at least 1s").under("every")),
            },
            (None, Some(cron)) => Self::cron(cron.trim()).map_err(|why| Problem::new(why).under("cron")),
            _ => Err(Problem::new("give either `every: 1h` or `cron: \"0 * * * *\"`")),
        }
    }

    fn cron(text: &str) -> Result<Self, String> {
        if !text.starts_with('@') && text.split_whitespace().count() != 5 {
            return Err(format!("`{text}` does not have five fields: minute, hour, day, month and weekday"));
        }
        let cadence = Self::Cron(Box::new(text.parse().map_err(|error| format!("`{text}`: {error}"))?));
        cadence.after(Utc::now()).map(|_| cadence).ok_or_else(|| format!("`{text}` never comes"))
    }

    /// The latest slot that is not after `time`.
    pub fn latest(&self, time: DateTime<Utc>) -> Option<DateTime<Utc>> {
        match self {
            Self::Every(every) => {
                let millis = time.timestamp_millis();
                DateTime::from_timestamp_millis(millis - millis.rem_euclid(every.num_milliseconds()))
            }
            Self::Cron(cron) => cron.find_previous_occurrence(&time.trunc_subsecs(0), true).ok(),
        }
    }

    /// The first slot after `time`.
    pub fn after(&self, time: DateTime<Utc>) -> Option<DateTime<Utc>> {
        match self {
            Self::Every(every) => self.latest(time)?.checked_add_signed(*every),
            Self::Cron(cron) => cron.find_next_occurrence(&time.trunc_subsecs(0), false).ok(),
        }
    }

    /// How many slots come after `from` and no later than `to`.
    pub fn count(&self, from: DateTime<Utc>, to: DateTime<Utc>) -> u64 {
        match self {
            Self::Every(every) => {
                let index =
                    |time: DateTime<Utc>| time.timestamp_millis().div_euclid(every.num_milliseconds());
                u64::try_from(index(to) - index(from)).unwrap_or(0)
            }
            Self::Cron(_) => {
                let slots = std::iter::successors(self.after(from), |slot| self.after(*slot));
                slots.take_while(|slot| *slot <= to).count() as u64
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Schedule {
    /// The key of its slots in the store.
    pub name: String,
    pub order: Order,
    pub cadence: Cadence,
    /// The longest random delay of a run. `None` is a tenth of the period, and at most a minute.
    jitter: Option<Duration>,
    pub line: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    target: String,
    every: Option<Seconds>,
    cron: Option<String>,
    jitter: Option<Seconds>,
    samples: Option<u32>,
    mode: Option<Mode>,
    suite: Option<Suite>,
    stagger: Option<Seconds>,
    job: Option<String>,
    name: Option<String>,
}

impl Schedule {
    /// What `serve` probes when the configuration has no `schedules`.
    pub(super) fn local() -> Self {
        let order = Order { samples: 20, ..Order::new(LOCAL) };
        Self {
            name: name_of(&order),
            order,
            cadence: Cadence::Every(TimeDelta::hours(1)),
            jitter: None,
            line: None,
        }
    }

    /// The longest random delay in a slot of this length.
    pub fn jitter(&self, period: TimeDelta) -> TimeDelta {
        let stated = self.jitter.and_then(|jitter| TimeDelta::from_std(jitter).ok());
        stated.unwrap_or((period / 10).min(TimeDelta::minutes(1))).min(period / 2)
    }

    pub(super) fn read(node: &Node, jobs: &Jobs) -> Result<Self, Problem> {
        let written: Written = node.to()?;
        let mut order = Order {
            samples: written.samples.unwrap_or_else(Order::default_samples),
            mode: written.mode.unwrap_or_else(Order::default_mode),
            suite: written.suite.unwrap_or_else(Order::default_suite),
            stagger: written.stagger,
            ..Order::new(&written.target)
        };
        if let Some(name) = &written.job {
            let job = jobs.named(name).map_err(|problem| problem.under("job"))?;
            order = job.order(order, written.samples, written.suite);
        }
        order.check()?;
        let (cadence, jitter) =
            (Cadence::new(written.every, written.cron.as_deref())?, written.jitter.map(duration));
        if let (Some(every), Some(jitter)) = (written.every.map(duration), jitter)
            && jitter > every / 2
        {
            return Err(Problem::new("it must be at most half of `every`").under("jitter"));
        }
        if let Some(name) = &written.name {
            super::check_name(name).map_err(|problem| problem.under("name"))?;
        }
        let name = written.name.unwrap_or_else(|| name_of(&order));
        Ok(Self { name, order, cadence, jitter, line: node.line })
    }
}

fn name_of(order: &Order) -> String {
    let job = order.job_name.as_ref().map(|job| format!("-{job}")).unwrap_or_default();
    format!("{}-{}{job}-{}", order.target, order.suite, order.mode)
}
