//! The months in which an account changes plan, runs out of a quota or stops being priced.

use sanderling_catalog::Dimension;

use super::{
    account::{Billed, Shared, rebate},
    market::Market,
    placement::Lease,
};
use crate::{
    answer::{
        Check,
        forecast::{PlanEvent, PlanEventKind},
    },
    check::{CheckStatus, Finding},
    evaluate::Evaluation,
    words::{self, forecast::plans::Turn},
};

/// An account in one month on one plan, with the workload of each evaluation.
pub(super) struct Snapshot<'a> {
    pub month: usize,
    pub workloads: Vec<usize>,
    pub shared: Shared<'a>,
}

impl<'a> Snapshot<'a> {
    pub fn each(&self) -> impl Iterator<Item = (usize, &Evaluation<'a>)> {
        self.workloads.iter().copied().zip(&self.shared.evaluations)
    }

    pub fn of(&self, workload: usize) -> Option<&Evaluation<'a>> {
        self.each().find(|&(one, _)| one == workload).map(|(_, evaluation)| evaluation)
    }

    /// The gravest finding that is worse here than in `other`.
    fn worse_than(&self, other: Option<&Self>) -> Option<(usize, &Evaluation<'a>, &Finding<'a>)> {
        let status_there = |one, finding: &Finding<'a>| {
            let theirs =
                other.and_then(|other| other.of(one)).into_iter().flat_map(|evaluation| &evaluation.required);
            theirs
                .filter(|theirs| theirs.id == finding.id)
                .map(|theirs| theirs.status)
                .max()
                .unwrap_or(CheckStatus::Met)
        };
        let all = self.each().flat_map(|(one, evaluation)| {
            evaluation.required.iter().map(move |found| (one, evaluation, found))
        });
        all.filter(|&(one, _, finding)| finding.status > status_there(one, finding))
            .min_by_key(|(.., finding)| (std::cmp::Reverse(finding.status), finding.is_of_a_quota()))
    }
}

impl<'a> Market<'a> {
    /// On the plan of `billed`, which may be another month's. `None` if that is not sold in this one.
    pub fn snapshot(&self, lease: Lease, month: usize, billed: &Billed) -> Option<Snapshot<'a>> {
        let seating = self.seating(lease.offering, lease.set, month, billed.plan)?;
        let offer = self.offer_of(lease);
        let rebate = offer.and_then(|offer| rebate(offer, month));
        let workloads = seating.iter().map(|&(one, _)| one).collect();
        let mut shared = self.shared(lease.offering, &seating, month, rebate);
        for (&(one, seat), evaluation) in seating.iter().zip(&mut shared.evaluations) {
            if let Some((cost, finding)) =
                self.check_budget(one, month, seat.configuration, billed.share_saved)
            {
                evaluation.cost = cost;
                evaluation.required.push(finding);
            }
        }
        Some(Snapshot { month, workloads, shared })
    }

    pub fn events(&self, lease: Lease) -> Vec<PlanEvent> {
        let months = self.months_of(lease);
        let active = Vec::from_iter(
            months.iter().enumerate().filter_map(|(month, billed)| Some((month, billed.as_ref()?))),
        );
        let before = [None].into_iter().chain(active.iter().copied().map(Some));
        active.iter().zip(before).filter_map(|(&now, before)| self.event(lease, now, before)).collect()
    }

    fn event(
        &self,
        lease: Lease,
        (month, billed): (usize, &Billed),
        before: Option<(usize, &Billed)>,
    ) -> Option<PlanEvent> {
        let planned = &self.setting.query.workloads;
        let grades = |billed: &Billed| Vec::from_iter(billed.standings.iter().map(|one| one.whole()));
        if let Some((earlier, was)) = before
            && (was.plan, grades(was)) == (billed.plan, grades(billed))
            && self
                .running(lease.set, month)
                .all(|one| planned[one].phase_at(month) == planned[one].phase_at(earlier))
        {
            return None;
        }
        let now = self.snapshot(lease, month, billed)?;
        let last = before.and_then(|(earlier, was)| self.snapshot(lease, earlier, was));
        let old_plan = before
            .filter(|(_, was)| was.plan != billed.plan)
            .map(|(_, was)| self.snapshot(lease, month, was));
        let worded =
            |(one, evaluation, finding): (usize, &Evaluation<'a>, &Finding<'a>)| -> (Option<&str>, Check) {
                let whose = (!finding.is_of_a_quota() && lease.set.count_ones() > 1)
                    .then_some(planned[one].name.as_str());
                (whose, words::check(self.inputs(one, month), evaluation, finding))
            };
        let outran = old_plan.iter().flatten().next().and_then(|old| old.worse_than(Some(&now)));
        let worsened = now.worse_than(last.as_ref());
        let is_newly_unbounded =
            billed.sums.is_lower_bound && before.is_none_or(|(_, was)| !was.sums.is_lower_bound);
        let moved = now.each().filter_map(|(one, evaluation)| {
            let was = last.as_ref()?.of(one)?.configuration;
            let is_changed = |&kind: &Dimension| was.id(kind) != evaluation.configuration.id(kind);
            let kind = [Dimension::Region, Dimension::Runtime].into_iter().find(is_changed)?;
            Some((planned[one].name.as_str(), kind, evaluation.configuration.part(kind)?.name.as_str()))
        });
        let turn = Turn {
            plan: words::plan_name(&now.shared.evaluations[0].configuration),
            is_first: before.is_none(),
            left: old_plan
                .as_ref()
                .and(last.as_ref())
                .map(|last| words::plan_name(&last.shared.evaluations[0].configuration)),
            outran: outran.map(worded),
            worsened: worsened.map(worded),
            moved: moved.collect(),
            is_outgrown: is_newly_unbounded && billed.standings.iter().any(|one| one.grade.is_outgrown > 0),
            unpriced: is_newly_unbounded.then(|| {
                words::forecast::plans::unpriced(&now.shared.evaluations[now.shared.lead], &now.shared.cost)
            }),
        };
        let kind = match (outran, worsened) {
            _ if turn.is_first => PlanEventKind::Start,
            _ if is_newly_unbounded => PlanEventKind::LowerBound,
            (Some((.., finding)), _) if finding.is_of_a_quota() => PlanEventKind::RunsOut,
            (Some(_), _) => PlanEventKind::Requirement,
            (None, Some((.., finding))) if finding.status == CheckStatus::Unproven => PlanEventKind::Unproven,
            (None, Some((.., finding))) if finding.is_of_a_quota() => PlanEventKind::RunsOut,
            (None, None) if turn.left.is_some() => PlanEventKind::Cheaper,
            (None, None) if turn.moved.is_empty() => return None,
            (None, _) => PlanEventKind::Requirement,
        };
        Some(PlanEvent {
            month: self.setting.query.horizon.start.plus(month),
            kind,
            text: turn.text(),
            plan: turn.plan,
        })
    }
}
