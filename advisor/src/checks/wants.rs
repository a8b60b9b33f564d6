//! What a query asks for, as a list. Most keys are absent, and each configuration is spared looking at them all.

use sanderling_catalog::{
    Dimension, Isolation, Key, Operation,
    units::{Bytes, Seconds, Share},
};

use super::{Need, Requirement};
use crate::{
    Query,
    configuration::Region,
    query::{Keeps, Requirements},
};

/// One check to make.
#[derive(Clone, Copy)]
pub(crate) enum Want<'q> {
    Isolation(Isolation),
    /// A yes-or-no fact.
    Support(Requirement, Key),
    Region(Region<'q>),
    Keeps(Keeps),
    Retention(Option<Keeps>, Seconds),
    Latency {
        need: Need,
        operation: Operation,
        rank: u8,
        limit: Seconds,
        state: Option<Bytes>,
    },
    SuccessRate(Share),
    /// A word among those of a fact.
    Listed {
        need: Need,
        key: Key,
        noun: &'static str,
        word: &'q str,
    },
    Part(Need, Dimension, &'q str),
    SelfServe,
    Commitment(Seconds),
}

impl<'q> Want<'q> {
    /// The keys of `wanted`, which is under `require` or `prefer`, other than the class, deployment and budget.
    pub fn stated(query: &Query, wanted: &'q Requirements, region: Option<Region<'q>>) -> Vec<Self> {
        let support = |need: Need, key| Self::Support(need.of(key), key);
        let mut all = Vec::from_iter(wanted.isolation.map(Self::Isolation));
        all.extend(wanted.compliance.iter().map(|standard| support(Need::Compliance, standard.0)));
        all.extend(region.map(Self::Region));
        all.extend(wanted.residency.iter().map(|held| support(Need::Residency, held.0)));
        all.extend(wanted.keeps.map(Self::Keeps));
        all.extend(wanted.retention.map(|time| Self::Retention(wanted.keeps, time)));
        for (need, operation, limits) in [
            (Need::Start, Operation::Start, &wanted.start),
            (Need::Resume, query.resume_operation(), &wanted.resume),
            (Need::Exec, Operation::Exec, &wanted.exec),
            (Need::Restore, Operation::Restore, &wanted.restore),
            (Need::Unarchive, Operation::Unarchive, &wanted.unarchive),
        ] {
            let state = wanted.snapshot_size;
            all.extend(limits.ranks().map(|(rank, limit)| Self::Latency {
                need,
                operation,
                rank,
                limit,
                state,
            }));
        }
        all.extend(wanted.success_rate.map(Self::SuccessRate));
        all.extend(wanted.features.iter().map(|feature| support(Need::Features, feature.0)));
        for (words, need, key, noun) in [
            (wanted.cloud.as_slice(), Need::Cloud, Key::ByocClouds, "BYOC on"),
            (wanted.os.as_slice(), Need::Os, Key::Os, "the operating system"),
            (wanted.arch.as_slice(), Need::Arch, Key::Arch, "the architecture"),
            (&wanted.sdk, Need::Sdk, Key::Sdks, "an SDK for"),
            (&wanted.language, Need::Language, Key::Languages, "a runtime for"),
            (wanted.api.as_slice(), Need::Api, Key::Apis, "the API of"),
            (wanted.platform.as_slice(), Need::Platform, Key::Platform, "part of the platform"),
        ] {
            all.extend(words.iter().map(|word| Self::Listed { need, key, noun, word }));
        }
        all.extend(wanted.plan.as_deref().map(|id| Self::Part(Need::Plan, Dimension::Plan, id)));
        all.extend(wanted.runtime.as_deref().map(|id| Self::Part(Need::Runtime, Dimension::Runtime, id)));
        all.extend(wanted.self_serve.then_some(Self::SelfServe));
        all.extend(wanted.commitment.map(Self::Commitment));
        all
    }

    /// What the workload and the limit on resuming take for granted.
    pub fn implied(query: &Query) -> Vec<Self> {
        let (workload, require) = (&query.workload, &query.require);
        let kept = workload.kept.filter(|kept| !kept.0.is_zero());
        let is_kept = kept.is_some() || workload.retained.is_some_and(|count| count > 0);
        let implied = match require.resume.is_set() {
            true if query.resume_operation() == Operation::Resume => Some(Keeps::Memory),
            resumes => (resumes || is_kept).then_some(Keeps::Disk),
        };
        let mut all = Vec::from_iter(implied.filter(|_| require.keeps.is_none()).map(Self::Keeps));
        let keeps = require.keeps.or(implied);
        let is_unchecked = |&kept: &Seconds| {
            require.retention.is_none_or(|stated| stated < kept) && keeps != Some(Keeps::Volume)
        };
        all.extend(kept.filter(is_unchecked).map(|kept| Self::Retention(keeps, kept)));
        for (size, key) in [(workload.volume, Key::Volumes), (workload.snapshots, Key::Snapshots)] {
            let is_checked = require.features.iter().any(|feature| feature.0 == key);
            if size.is_some_and(|size| !size.0.is_zero()) && !is_checked {
                all.push(Self::Support(Need::Features.of(key), key));
            }
        }
        all
    }
}
