//! One check for each key under `require` or `prefer`.

use rust_decimal::dec;
use sanderling_catalog::{
    Deployment, Dimension, Isolation, Key, Operation, Pair, Part, Parts, Value, same_spelling,
    units::{Memory, Seconds, Usd},
};

use super::{CheckId, CheckStatus, Checker, Detail, Finding, finding::Item};
use crate::{
    bill::Cost,
    query::{Keeps, Monthly, Region, Requirements, Subject, same_word},
};

const SHORTEST_MONTH: Seconds = Seconds(dec!(2419200));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Required,
    Preferred,
}

#[derive(Clone, Copy)]
pub(crate) enum Terms<'a> {
    Isolation(Isolation),
    Region(Region<'a>, Location),
    /// A pause keeps memory only up to a size.
    PauseMemory(Memory),
    Retention(Seconds),
    /// A word must be among those of the fact.
    Listed(&'a str),
    /// A cloud was asked for, and this configuration is not BYOC.
    NotByoc(&'a str),
    SelfHostedOn(&'a str),
    Part {
        asked: &'a str,
        found: Option<&'a Part>,
    },
    /// Nothing says whether it is self-serve, but it is priced by quote or else run by the user.
    SelfServeImplied {
        is_quoted: bool,
    },
    Commitment(Seconds),
    /// A plan that anyone can buy, with no term on record, renews with its monthly invoice.
    MonthlyCommitment(Seconds),
    Budget(Usd),
    /// The feature is paid for by an add-on that this configuration lacks.
    NeedsAddOn(Key, &'a Part),
    /// The feature `key` cannot, or may not, be used at once with `other`.
    Together {
        key: Key,
        other: Key,
        pair: &'a Pair,
    },
}

/// Where a configuration runs, with regard to a region that was asked for.
#[derive(Clone, Copy)]
pub(crate) enum Location {
    OwnHosts,
    OwnCloud,
    Unpublished,
    MaybeInside,
    Outside,
}

impl<'a> Checker<'_, 'a> {
    /// Every key is named here and must be used, so one with no check does not compile.
    #[deny(unused_variables)]
    pub(super) fn check_requirements(&mut self, wanted: &'a Requirements, role: Role) {
        #[rustfmt::skip]
        let Requirements {
            class, non_commercial, isolation, deployment, cloud, compliance, region, residency, keeps, retention,
            start, resume, exec, restore, unarchive, snapshot_size, success_rate, features, os, arch, sdk,
            language, api, platform, budget, commitment, self_serve, plan, runtime,
        } = wanted;

        if role == Role::Required {
            self.check_on_sale();
            self.check_admitted();
        }
        if !class.is_empty() {
            self.check_class(class, *deployment);
        }
        if let Some(deployment) = *deployment {
            self.check_deployment(deployment);
        }
        if role == Role::Required {
            let actual = self.configuration.deployment;
            if deployment.is_none() && (cloud.is_some() || !self.fact(actual.key()).is_yes()) {
                self.check_deployment(actual);
            }
            if !non_commercial && plan.is_none() {
                self.check_commercial_use();
            }
            self.check_offered();
        }

        isolation.iter().for_each(|&least| self.check_isolation(least));
        compliance.iter().for_each(|standard| self.check_list_item(Subject::Compliance, standard.0));
        region.iter().for_each(|region| self.check_region(Region::new(region)));
        residency.iter().for_each(|held| self.check_list_item(Subject::Residency, held.0));
        keeps.iter().for_each(|&keeps| self.check_keeps(keeps));
        retention.iter().for_each(|&time| self.check_retention(Subject::Retention.into(), *keeps, time));
        for (subject, operation, limits, state) in [
            (Subject::Start, Operation::Start, start, None),
            (Subject::Resume, self.inputs.query.resume_operation(), resume, *snapshot_size),
            (Subject::Exec, Operation::Exec, exec, None),
            (Subject::Restore, Operation::Restore, restore, *snapshot_size),
            (Subject::Unarchive, Operation::Unarchive, unarchive, *snapshot_size),
        ] {
            limits
                .by_rank()
                .for_each(|(rank, limit)| self.check_latency(subject, operation, rank, limit, state));
        }
        success_rate.iter().for_each(|&least| self.check_success_rate(least));
        features.iter().for_each(|feature| self.check_list_item(Subject::Features, feature.0));
        cloud.iter().for_each(|cloud| self.check_cloud(cloud));
        os.iter().for_each(|os| self.check_listed(Subject::Os.into(), Key::Os, os));
        arch.iter().for_each(|arch| self.check_listed(Subject::Arch.into(), Key::Arch, arch));
        sdk.iter().for_each(|word| self.check_listed(Subject::Sdk.of(Item::Word(word)), Key::Sdks, word));
        language
            .iter()
            .for_each(|word| self.check_listed(Subject::Language.of(Item::Word(word)), Key::Languages, word));
        api.iter().for_each(|api| self.check_listed(Subject::Api.into(), Key::Apis, api));
        platform.iter().for_each(|name| self.check_listed(Subject::Platform.into(), Key::Platform, name));
        plan.iter().for_each(|id| self.check_part(Subject::Plan, Dimension::Plan, id));
        runtime.iter().for_each(|id| self.check_part(Subject::Runtime, Dimension::Runtime, id));
        if *self_serve {
            self.check_self_serve();
        }
        commitment.iter().for_each(|&longest| self.check_commitment(longest));
        let parts = self.configuration.setting.parts;
        self.findings.extend(budget.map(|Monthly(budget)| Finding::of_budget(budget, self.cost, parts)));
    }

    /// What keeping state and a limit on resuming take for granted, where the query does not require it too.
    pub(super) fn check_what_the_workload_implies(&mut self) {
        let query = self.inputs.query;
        let (workload, require) = (&query.workload, &query.require);
        let pause = self.inputs.demand.longest_pause;
        let is_kept = !pause.max(workload.kept.unwrap_or_default()).0.is_zero()
            || workload.retained.is_some_and(|count| count > 0);
        // Whoever can pause a sandbox is taken to keep it for a day, unless a source says otherwise.
        let is_in_doubt = pause > Seconds::DAY
            || (!pause.0.is_zero() && self.allows(Key::DiskRetention, pause.0) == Some(CheckStatus::Failed));
        let kept = workload.kept.max(is_in_doubt.then_some(pause)).filter(|kept| !kept.0.is_zero());
        let implied = match require.resume.is_set() {
            true if query.resume_operation() == Operation::Resume => Some(Keeps::Memory),
            resumes => (resumes || is_kept).then_some(Keeps::Disk),
        };
        if let (None, Some(keeps)) = (require.keeps, implied) {
            self.check_keeps(keeps);
        }
        let keeps = require.keeps.or(implied);
        if let Some(kept) = kept.filter(|_| kept > require.retention && keeps != Some(Keeps::Volume)) {
            self.check_retention(Subject::Retention.of(Item::Kept), keeps, kept);
        }
        for (size, key) in [(workload.volume, Key::Volumes), (workload.snapshots, Key::Snapshots)] {
            let is_required = require.features.iter().any(|feature| feature.0 == key);
            if size.is_some_and(|size| !size.0.is_zero()) && !is_required {
                self.check_list_item(Subject::Features, key);
            }
        }
    }

    fn check_list_item(&mut self, subject: Subject, key: Key) {
        self.check_support(subject.of(Item::Fact(key)), key);
    }

    fn check_isolation(&mut self, least: Isolation) {
        let status = self.judge(Key::Isolation, |value| match value {
            Value::Isolation(offered) => Some(offered.is_at_least(least)),
            _ => None,
        });
        self.record_on(Key::Isolation, Subject::Isolation, status, Detail::Terms(Terms::Isolation(least)));
    }

    fn check_region(&mut self, wanted: Region<'a>) {
        let detail = |location| Detail::Terms(Terms::Region(wanted, location));
        let has_regions = self.configuration.offering.parts_of(Dimension::Region).next().is_some();
        let (key, status, location) = match self.configuration.deployment {
            Deployment::SelfHosted => {
                return self.record(Subject::Region, CheckStatus::Met, detail(Location::OwnHosts));
            }
            // A limited choice of regions may still include the one asked for.
            Deployment::Byoc => (
                Key::ByocAnyRegion,
                self.support(Key::ByocAnyRegion).min(CheckStatus::Unproven),
                Location::OwnCloud,
            ),
            Deployment::Managed if !has_regions => (Key::Place, CheckStatus::Unproven, Location::Unpublished),
            Deployment::Managed => match self.configuration.is_in(wanted) {
                Some(false) => (Key::Place, CheckStatus::Failed, Location::Outside),
                is_inside => (Key::Place, self.judge(Key::Place, |_| is_inside), Location::MaybeInside),
            },
        };
        self.record_on(key, Subject::Region, status, detail(location));
    }

    fn check_keeps(&mut self, keeps: Keeps) {
        let memory = self.most(|size| size.memory);
        if keeps == Keeps::Memory
            && let Some(status) = self.allows(Key::MaxPauseMemory, memory)
            && status > self.support(Key::KeepsMemory)
        {
            let detail = Detail::Terms(Terms::PauseMemory(Memory(memory)));
            self.record_on(Key::MaxPauseMemory, Subject::Keeps, status, detail);
        } else {
            self.check_support(Subject::Keeps, keeps.key());
        }
    }

    fn check_retention(&mut self, id: CheckId<'a>, keeps: Option<Keeps>, time: Seconds) {
        let key = if keeps == Some(Keeps::Memory) { Key::MemoryRetention } else { Key::DiskRetention };
        let status = self.allows(key, time.0).unwrap_or(CheckStatus::Unproven);
        self.record_on(key, id, status, Detail::Terms(Terms::Retention(time)));
    }

    fn check_cloud(&mut self, cloud: &'a str) {
        if self.configuration.deployment == Deployment::Byoc {
            self.check_listed(Subject::Cloud.into(), Key::ByocClouds, cloud);
        } else if self.is_self_hosted() {
            self.record(Subject::Cloud, CheckStatus::Met, Detail::Terms(Terms::SelfHostedOn(cloud)));
        } else {
            self.record_on(
                Key::ByocClouds,
                Subject::Cloud,
                CheckStatus::Failed,
                Detail::Terms(Terms::NotByoc(cloud)),
            );
        }
    }

    fn check_listed(&mut self, id: CheckId<'a>, key: Key, word: &'a str) {
        let status = self.judge(key, |value| match value {
            Value::Words(listed) => {
                Some(listed.iter().any(|listed| listed == "any" || same_word(listed, word)))
            }
            _ => None,
        });
        self.record_on(key, id, status, Detail::Terms(Terms::Listed(word)));
    }

    fn check_part(&mut self, subject: Subject, dimension: Dimension, asked: &'a str) {
        let found = self.configuration.part(dimension).filter(|part| same_spelling(asked, &part.id));
        self.record(subject, Some(found.is_some()).into(), Detail::Terms(Terms::Part { asked, found }));
    }

    fn check_self_serve(&mut self) {
        let is_quoted = self.fact(Key::QuoteOnly).is_yes();
        if self.fact(Key::SelfServe).is_unknown() && (is_quoted || self.is_self_hosted()) {
            let detail = Detail::Terms(Terms::SelfServeImplied { is_quoted });
            self.record_on(Key::QuoteOnly, Subject::SelfServe, Some(!is_quoted).into(), detail);
        } else {
            self.check_support(Subject::SelfServe, Key::SelfServe);
        }
    }

    fn check_commitment(&mut self, longest: Seconds) {
        let is_open_to_all = self.fact(Key::SelfServe).is_yes() && !self.fact(Key::QuoteOnly).is_yes();
        if self.fact(Key::Commitment).is_unknown() && is_open_to_all && longest >= SHORTEST_MONTH {
            let detail = Detail::Terms(Terms::MonthlyCommitment(longest));
            self.record_on(Key::SelfServe, Subject::Commitment, CheckStatus::Met, detail);
        } else {
            let status = self.judge(Key::Commitment, |value| value.amount().map(|term| term <= longest.0));
            self.record_on(
                Key::Commitment,
                Subject::Commitment,
                status,
                Detail::Terms(Terms::Commitment(longest)),
            );
        }
    }
}

impl Finding<'_> {
    pub fn of_budget(budget: Usd, cost: &Cost<'_>, found_on: Parts) -> Self {
        // A guess at a speed proves only a budget that would bear twice its slow end.
        let room = if cost.is_speed_guessed { dec!(2) } else { dec!(1) };
        let status = match cost.cautious_high() {
            _ if cost.hopeful_low() > budget => CheckStatus::Failed,
            Some(high) if high.times(room) <= budget && cost.unsized_hosts().is_none() => CheckStatus::Met,
            _ => CheckStatus::Unproven,
        };
        let detail = Detail::Terms(Terms::Budget(budget));
        Self { id: Subject::Budget.into(), status, fact: None, doubt: None, found_on, detail }
    }
}
