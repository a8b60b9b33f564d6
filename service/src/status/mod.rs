//! `status` and `GET /v1/status`: which probed offerings are up now. The advisor judges; this adds the schedules,
//! the clock and the words.

pub mod alerts;
mod cli;
pub mod holds;
mod routes;
mod schedules;
mod why;

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
pub use cli::{Args, run};
pub use routes::router;
use sanderling_advisor::{
    Summary,
    status::{Series, State, Status},
};
use sanderling_catalog::{Catalog, Mode, Operation, document::Problem, fold, suggestion};
use sanderling_store::{ProbeRun, Store, measurements::Selection};
use schemars::JsonSchema;
use serde::Serialize;

use self::schedules::Schedules;
use crate::{
    app::App,
    backend::Backend,
    config::{Config, ProbeConfig},
    failure::Result,
};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "StatusList")]
pub struct Statuses {
    /// By id.
    pub offerings: Vec<OfferingStatus>,
}

#[derive(Serialize, JsonSchema)]
pub struct OfferingStatus {
    pub offering: String,
    pub state: State,
    /// When this state began. Null if no sample says, or if a state other than unknown has lasted four weeks.
    pub since: Option<DateTime<Utc>>,
    /// For people; its wording may change.
    pub why: String,
    /// The newest sample that counts and is not excused.
    pub last_attempt: Option<DateTime<Utc>>,
    #[serde(skip)]
    last_event: Option<DateTime<Utc>>,
}

/// What the states are read from. It holds no connection to the store.
struct Board<'a> {
    summaries: &'a [Summary],
    schedules: Schedules<'a>,
    held_runs: Vec<ProbeRun>,
    now: DateTime<Utc>,
}

/// Every offering that is probed or scheduled, from the service's snapshot.
pub fn of_all(app: &App, now: DateTime<Utc>) -> Vec<OfferingStatus> {
    let held_runs = app.held_runs.borrow().clone();
    Board::new(&app.latest().summaries, held_runs, &app.config.probes, now).all().offerings
}

/// These offerings or, with none, all that are probed or scheduled.
pub async fn of_named(backend: &Backend, names: &[String]) -> Result<Statuses> {
    let globals = match backend {
        Backend::Command(globals) => globals,
        Backend::Service(app) => {
            let (snapshot, held_runs) = (app.latest(), app.held_runs.borrow().clone());
            let board = Board::new(&snapshot.summaries, held_runs, &app.config.probes, Utc::now());
            return board.named(names, &snapshot.catalog);
        }
    };
    let (config, catalog) = (Config::load(globals)?, globals.load_catalog()?);
    let mut own_starts = Selection::default();
    (own_starts.publisher, own_starts.operations) = (Some(Selection::OWN.to_owned()), vec![Operation::Start]);
    let read = async |store: &Store| Ok((store.summaries(&own_starts).await?, holds::read(store).await?));
    let (summaries, held_runs) = globals.with_store_to_read(read).await?;
    Board::new(&summaries, held_runs, &config.probes, Utc::now()).named(names, &catalog)
}

impl<'a> Board<'a> {
    fn new(
        summaries: &'a [Summary],
        held_runs: Vec<ProbeRun>,
        config: &'a ProbeConfig,
        now: DateTime<Utc>,
    ) -> Self {
        Self { summaries, schedules: Schedules::of(config), held_runs, now }
    }

    fn own_starts(&self) -> impl Iterator<Item = &'a Summary> {
        self.summaries.iter().filter(|summary| summary.is_of_own_starts())
    }

    fn probed(&self) -> BTreeSet<&str> {
        self.own_starts().map(|summary| summary.offering.as_str()).chain(self.schedules.offerings()).collect()
    }

    fn all(&self) -> Statuses {
        Statuses { offerings: self.probed().into_iter().map(|id| self.status(id)).collect() }
    }

    /// All that are probed if none is named. A name that is neither probed nor in the catalog is refused.
    fn named(&self, names: &[String], catalog: &Catalog) -> Result<Statuses> {
        if names.is_empty() {
            return Ok(self.all());
        }
        let (probed, mut ids) = (self.probed(), BTreeSet::new());
        for typed in names {
            let id = probed.iter().copied().find(|id| fold(id) == fold(typed));
            ids.insert(id.or_else(|| Some(catalog.offering_called(typed).ok()?.id.as_str())).ok_or_else(
                || {
                    let listed = catalog.offerings.iter().map(|offering| offering.id.as_str());
                    let known = BTreeSet::from_iter(listed.chain(probed.iter().copied()));
                    let hint = suggestion(typed, &Vec::from_iter(known));
                    Problem::new(format!("`{typed}` is neither probed nor in the catalog; {hint}"))
                        .under("offering")
                },
            )?);
        }
        Ok(Statuses { offerings: ids.into_iter().map(|id| self.status(id)).collect() })
    }

    fn status(&self, offering: &str) -> OfferingStatus {
        let (counted, uncounted): (Vec<&Summary>, Vec<&Summary>) = self
            .own_starts()
            .filter(|summary| summary.offering == offering)
            .partition(|summary| summary.counts);
        let series = self.series(&counted);
        let status = Status::of(&series, self.now);
        let mut sentences = if counted.is_empty() && uncounted.is_empty() {
            vec![why::unsampled(self.schedules.offerings().any(|id| id == offering)).to_owned()]
        } else {
            why::of(&status, &series, &counted, self.now)
        };
        if status.state == State::Unknown {
            sentences
                .extend(why::uncounted(&uncounted, Status::of(&self.series(&uncounted), self.now).state));
        }
        sentences.extend(self.hold(offering));
        OfferingStatus {
            offering: offering.to_owned(),
            state: status.state,
            since: status.since,
            why: sentences.join(" "),
            last_attempt: series.iter().map(|series| series.health.last_attempt).max(),
            last_event: status.last_event,
        }
    }

    /// What stopped the offering's latest scheduled run, unless a sample has been taken since.
    fn hold(&self, offering: &str) -> Option<String> {
        let runs = self.held_runs.iter().filter(|run| self.schedules.probes(&run.target, offering));
        let run = runs.filter(|run| run.schedule.is_some()).max_by_key(|run| run.finished_at)?;
        let mut summaries = self.own_starts().filter(|summary| summary.offering == offering);
        holds::in_words(run).filter(|_| summaries.all(|one| Some(one.last_sample) <= run.finished_at))
    }

    fn series(&self, summaries: &[&'a Summary]) -> Vec<Series<'a>> {
        let series = |&summary: &&'a Summary| {
            let scheduled = self.schedules.period_of(summary, summary.mode);
            let series = Series::of(summary, scheduled)?;
            // Starts that replace a burst come only with an outage, so the gaps between them are no period.
            let may_replace_bursts = scheduled.is_none() && summary.mode == Mode::Sequential;
            let of_bursts = self.schedules.period_of(summary, Mode::Burst).filter(|_| may_replace_bursts);
            Some(of_bursts.map_or(series, |period| series.with_period(period)))
        };
        summaries.iter().filter_map(series).collect()
    }
}
