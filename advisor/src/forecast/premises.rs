//! What a forecast rests on, and why a workload cannot go somewhere.

use indexmap::{IndexMap, IndexSet};
use rust_decimal::Decimal;

use super::{
    account::Billed,
    market::{Market, members},
    placement::Lease,
    rank::Judge,
};
use crate::{
    answer::forecast::{Fit, Forecast, Volume, WorkloadForecast},
    check::CheckStatus,
    evaluate::evaluate_each,
    inputs::Inputs,
    rank::is_out_of_scope,
    trace::Trace,
    words::{
        self,
        forecast::{Refusal, offers::OpenPoint},
    },
};

impl Market<'_> {
    /// A forecast with no options yet.
    pub fn premises(&self, traces: &IndexMap<String, Trace>) -> Forecast {
        let (knowledge, query, start) = (self.setting.knowledge, self.setting.query, &self.setting.starts[0]);
        let inputs = Inputs::new(knowledge, &start.queries[0], &start.demands[0]);
        let (headline, reasons, options, offers, cases, confidence, confirm, sources) = Default::default();
        Forecast {
            headline,
            reasons,
            is_advice: false,
            title: query.title.clone(),
            catalog: knowledge.catalog().revision.clone(),
            as_of: inputs.day,
            start: query.horizon.start,
            end: query.horizon.last(),
            query: query.written.clone(),
            workloads: members(self.everyone()).map(|one| self.workload(one, traces)).collect(),
            options,
            as_today: None,
            offers,
            cases,
            holds: false,
            confidence,
            confirm,
            notes: words::forecast::premises::notes(inputs, query),
            sources,
        }
    }

    fn workload(&self, one: usize, traces: &IndexMap<String, Trace>) -> WorkloadForecast {
        let (horizon, start) = (self.setting.query.horizon, &self.setting.starts[one]);
        let planned = start.planned;
        let volume = |position: usize| {
            let (month, grown) = (horizon.start.plus(position), self.grown[one][position].as_ref());
            let load = grown.map(|_| words::load(self.inputs(one, position).demand));
            let (sessions, hours, peak) = load
                .map_or((0, Decimal::ZERO, 0), |load| (load.sessions, load.hours.0, load.peak_concurrency));
            let held = grown.map(|grown| &grown.query.workload);
            let (retained, snapshots, volume) =
                held.map(|held| (held.retained, held.snapshots, held.volume)).unwrap_or_default();
            Volume {
                month,
                sessions,
                hours,
                peak,
                retained,
                snapshots,
                volume,
                growth: grown.and_then(|grown| grown.growth),
            }
        };
        // Every offering is asked the same, so any one's checks will do.
        let asked = planned.phases.iter().zip(start.queries.iter().zip(&start.demands)).map(
            |(phase, (query, demand))| {
                let inputs = Inputs::new(self.setting.knowledge, query, demand);
                let any =
                    self.offerings.first().and_then(|any| evaluate_each(inputs, any).into_iter().next());
                (
                    horizon.start.plus(phase.from),
                    any.map(|any| words::forecast::premises::asked(inputs, &any)).unwrap_or_default(),
                )
            },
        );
        let as_listed =
            self.first_month(one).filter(|_| !planned.volumes.is_empty() && planned.trace.is_none());
        let demand = as_listed.map_or(&start.demands[0], |month| self.inputs(one, month).demand);
        let (load, mut assumptions) = (words::load(demand), words::assumptions(demand));
        let months = Vec::from_iter(self.months().map(volume));
        assumptions.retain(|assumed| assumed.field != "calls");
        let is_assumed = assumptions.iter().any(|one| {
            ["sessions", "duration", "vcpu", "memory", "cpu_busy", "concurrency"].contains(&&*one.field)
        });
        WorkloadForecast {
            name: planned.name.clone(),
            summary: words::forecast::premises::summary(planned, horizon, (&load, is_assumed), &months),
            requirements: words::forecast::premises::requirements(asked),
            incumbent: self.incumbents[one].map(|offering| self.offerings[offering].id.clone()),
            moving_cost: planned.moving_cost,
            growth: planned.volumes.is_empty().then_some(planned.phases[0].growth),
            load,
            trace: traces.get(&planned.name).map(|trace| trace.notes.clone()),
            assumptions,
            months,
        }
    }

    /// Why a workload cannot run at an offering, from the first month in which it cannot.
    pub fn refusal(&self, offering: usize, workload: usize) -> Option<Refusal> {
        let month = self.months().find(|&month| self.fails_in(offering, workload, month))?;
        let seats = self.seats(offering, workload, month);
        let nearest = seats.iter().min_by_key(|seat| (seat.standing.is_closed, seat.standing.failures))?;
        let evaluation = self.evaluate((offering, workload, month), nearest.configuration, None);
        let failed = evaluation.findings(CheckStatus::Failed).filter(|finding| !finding.is_of_a_quota());
        let finding = failed.chain(evaluation.findings(CheckStatus::Unproven)).next()?;
        Some(Refusal {
            workload: self.setting.query.workloads[workload].name.clone(),
            name: self.offerings[offering].name.clone(),
            month: self.setting.query.horizon.start.plus(month),
            check: words::check(self.inputs(workload, month), &evaluation, finding),
            distance: (is_out_of_scope(&evaluation), evaluation.failed(), std::cmp::Reverse(month)),
        })
    }

    /// The checks of an account that are not met in some month, each once.
    pub fn open_points(&self, lease: Lease) -> Vec<OpenPoint> {
        let mut all = IndexMap::<_, OpenPoint>::new();
        let months = self.months_of(lease);
        let is_open = |billed: &&Billed| billed.standings.iter().any(|one| one.whole().fit() != Fit::Meets);
        let snapshots = self
            .months()
            .filter_map(|month| self.snapshot(lease, month, months[month].as_ref().filter(is_open)?));
        for snapshot in snapshots {
            let since = self.setting.query.horizon.start.plus(snapshot.month);
            for (one, evaluation) in snapshot.each() {
                for finding in evaluation.required.iter().filter(|finding| finding.status != CheckStatus::Met)
                {
                    let asked = words::check(self.inputs(one, snapshot.month), evaluation, finding).asked;
                    // A quota is the whole account's, and what it must allow grows.
                    let key = (finding.id.to_string(), (!finding.is_of_a_quota()).then(|| asked.clone()));
                    let name = self.offerings[lease.offering].name.clone();
                    let point = all.entry(key).or_insert(OpenPoint { name, asked: String::new(), since });
                    point.asked = asked;
                }
            }
        }
        all.into_values().collect()
    }

    /// What the first lines should say of each workload where the placement puts it.
    pub fn cautions(&self, placement: &[Lease]) -> Vec<String> {
        let each = placement.iter().flat_map(|&lease| members(lease.set).map(move |one| (lease, one)));
        let cautions = |(lease, one): (Lease, usize)| {
            let (start, worst) = (&self.setting.starts[one], self.worst_month(lease, one)?);
            let inputs = self.inputs(one, worst.month);
            Some(words::forecast::premises::cautions(
                start.planned,
                &start.demands[0].assumed,
                inputs,
                worst.of(one)?,
            ))
        };
        each.filter_map(cautions).flatten().collect()
    }

    /// What else to know of the placement's offerings before signing.
    pub fn small_print(&self, placement: &[Lease]) -> Vec<String> {
        let mut all = IndexSet::new();
        for &lease in placement {
            for one in members(lease.set) {
                let worst = self.worst_month(lease, one);
                all.extend(
                    worst
                        .iter()
                        .filter_map(|worst| worst.of(one))
                        .flat_map(words::forecast::premises::small_print),
                );
            }
        }
        all.into_iter().collect()
    }
}

impl Judge<'_, '_> {
    /// For each workload that no offering can take, the one that comes nearest.
    pub fn homeless(&self) -> Vec<Refusal> {
        let placeable = self.admitted.iter().fold(0, |set, admitted| set | admitted);
        let nearest = |one| {
            let each = (0..self.admitted.len()).filter_map(|offering| self.market.refusal(offering, one));
            each.min_by_key(|refusal| refusal.distance)
        };
        members(self.market.everyone() & !placeable).filter_map(nearest).collect()
    }
}
