//! Holds one sized and billed configuration against what was asked. Each check is met, unproven or failed.

mod capacity;
mod caveats;
mod concerns;
mod conditions;
mod creations;
mod finding;
mod latency;
mod occupant;
mod product;
mod requirements;
mod sizing;

pub(crate) use capacity::Capacity;
pub(crate) use caveats::Caveat;
pub use caveats::WarningKind;
pub(crate) use concerns::{Concern, concerns};
pub(crate) use creations::{Creations, Queue};
pub use finding::CheckStatus;
pub(crate) use finding::{CheckId, Detail, Doubt, Finding};
pub(crate) use latency::{Latency, Weakness};
pub(crate) use occupant::{Occupant, Sharing};
pub(crate) use product::Product;
use requirements::Role;
pub(crate) use requirements::{Location, Terms};
use rust_decimal::Decimal;
use sanderling_catalog::{Claim, Deployment, Key, Resolution, SourceKind, Support, Topic, Value};
pub(crate) use sizing::{Bound, Resource, Sizing};

use crate::{
    bill::{Cost, Pace, speed_on},
    demand::Group,
    expand::Configuration,
    inputs::Inputs,
    query::Subject,
    size::{Size, sellers},
    timing::Selection,
};

/// Facts that the lifecycle suite of probes tests.
pub(crate) const PROBED: [Key; 5] =
    [Key::KeepsMemory, Key::KeepsDisk, Key::Fork, Key::EgressBlock, Key::SizeDelivered];

pub(crate) struct Checked<'a> {
    /// Whether it can do the work, and meets what is required.
    pub required: Vec<Finding<'a>>,
    pub preferred: Vec<Finding<'a>>,
    pub caveats: Vec<Caveat<'a>>,
    /// That of a burst, or else of a trace's starts.
    pub queue: Option<Queue>,
}

/// A check is met or failed only if it is so at every speed, and under every reading of the size that is sold.
pub(crate) fn check<'a>(
    inputs: Inputs<'a>,
    configuration: Configuration<'a>,
    paces: &[Pace<'a>],
    cost: &Cost<'a>,
    timings: &Selection<'a>,
    sharing: Option<Sharing<'_, 'a>>,
) -> Checked<'a> {
    let at_pace = |pace: &Pace<'a>| {
        let inputs = Inputs { demand: pace.demand, ..inputs };
        let check_at = |sizes: &[Size<'a>]| {
            let (findings, caveats, queue) = Default::default();
            Checker { inputs, configuration, sizes, cost, timings, sharing, findings, caveats, queue }
                .check_all()
        };
        let others = pace.readings[1..].iter().map(|sizes| check_at(sizes));
        others.fold(check_at(&pace.readings[0]), |ours, other| ours.reconciled(other, None))
    };
    let others = paces[1..].iter().map(at_pace);
    others.fold(at_pace(&paces[0]), |ours, other| ours.reconciled(other, Some(Doubt::Speed)))
}

impl Checked<'_> {
    fn reconciled(mut self, other: Self, doubt: Option<Doubt>) -> Self {
        reconcile(&mut self.required, other.required, doubt);
        reconcile(&mut self.preferred, other.preferred, doubt);
        self
    }
}

/// Where two readings disagree, keeps the worse finding as unproven. A check that is not recorded is met.
fn reconcile<'a>(ours: &mut Vec<Finding<'a>>, theirs: Vec<Finding<'a>>, doubt: Option<Doubt>) {
    let unrecorded = theirs.iter().filter(|other| ours.iter().all(|finding| finding.id != other.id));
    let unrecorded = Vec::from_iter(unrecorded.map(|&other| Finding { status: CheckStatus::Met, ..other }));
    ours.extend(unrecorded);
    for finding in ours {
        let other = theirs.iter().find(|other| other.id == finding.id);
        if other.map_or(CheckStatus::Met, |other| other.status) != finding.status {
            let is_decided =
                other.into_iter().chain([&*finding]).any(|one| one.status == CheckStatus::Failed);
            let worse = other.filter(|other| other.status > finding.status).unwrap_or(finding);
            *finding = Finding {
                status: CheckStatus::Unproven,
                doubt: worse.doubt.or(doubt.filter(|_| is_decided)),
                ..*worse
            };
        }
    }
}

struct Checker<'e, 'a> {
    inputs: Inputs<'a>,
    configuration: Configuration<'a>,
    /// One for each of the demand's groups.
    sizes: &'e [Size<'a>],
    cost: &'e Cost<'a>,
    timings: &'e Selection<'a>,
    sharing: Option<Sharing<'e, 'a>>,
    findings: Vec<Finding<'a>>,
    caveats: Vec<Caveat<'a>>,
    queue: Option<Queue>,
}

impl<'a> Checker<'_, 'a> {
    fn check_all(mut self) -> Checked<'a> {
        let query = self.inputs.query;
        self.check_requirements(&query.require, Role::Required);
        self.check_what_the_workload_implies();
        self.check_conditions(None);
        self.check_sizing();
        self.check_other_sellers();
        self.check_capacity();
        self.check_job();
        let required = std::mem::take(&mut self.findings);
        self.check_requirements(&query.prefer, Role::Preferred);
        self.check_conditions(Some(&required));
        self.find_caveats(&required);
        Checked { required, preferred: self.findings, caveats: self.caveats, queue: self.queue }
    }

    /// A failed step is no fault of the provider's, but it leaves unproven that the work can be done there.
    fn check_job(&mut self) {
        if let Some(runs) = speed_on(self.configuration, self.inputs.demand).and_then(|speed| speed.failures)
        {
            self.record(Subject::Job, CheckStatus::Unproven, Detail::FailedJob(runs));
        }
    }

    /// A trace's sessions with another GPU or region may be sold on another runtime, where the same must hold.
    fn check_other_sellers(&mut self) {
        let own = self.configuration;
        for seller in sellers(self.sizes).into_iter().filter(|&seller| seller != own.setting.parts) {
            let mut findings = std::mem::take(&mut self.findings);
            self.configuration = own.as_parts(seller);
            self.check_requirements(&self.inputs.query.require, Role::Required);
            self.check_sizing();
            for other in self.findings.drain(..) {
                match findings.iter_mut().find(|finding| finding.id == other.id) {
                    Some(finding) if finding.status < other.status => *finding = other,
                    Some(_) => {}
                    None => findings.push(other),
                }
            }
            (self.configuration, self.findings) = (own, findings);
        }
    }

    /// The groups that this configuration sells, with their sizes.
    fn sold(&self) -> impl Iterator<Item = (&'a Group, &Size<'a>)> {
        let all = self.inputs.demand.groups.iter().zip(self.sizes);
        all.filter(|(_, size)| size.sold_on == self.configuration.setting.parts)
    }

    fn fact(&self, key: Key) -> Resolution<'a> {
        self.configuration.fact(key)
    }

    fn is_self_hosted(&self) -> bool {
        self.configuration.deployment == Deployment::SelfHosted
    }

    /// The most of something that any of the sandboxes has.
    fn most(&self, of: impl Fn(&Size<'a>) -> Decimal) -> Decimal {
        self.sizes.iter().map(of).max().unwrap_or_default()
    }

    /// Records a finding that rests on no fact of the catalog.
    fn record(&mut self, id: impl Into<CheckId<'a>>, status: CheckStatus, detail: Detail<'a>) {
        let found_on = self.configuration.setting.parts;
        self.findings.push(Finding { id: id.into(), status, fact: None, doubt: None, found_on, detail });
    }

    /// Records a finding that rests on the fact `key`.
    fn record_on(&mut self, key: Key, id: impl Into<CheckId<'a>>, status: CheckStatus, detail: Detail<'a>) {
        self.findings.push(Finding {
            id: id.into(),
            status,
            fact: Some(key),
            doubt: self.doubt(key),
            found_on: self.configuration.setting.parts,
            detail,
        });
    }

    /// What the surviving claims say of `test`, if they agree and the evidence policy accepts them.
    fn judge(&self, key: Key, test: impl Fn(&Value) -> Option<bool>) -> CheckStatus {
        self.fact(key).agree(test).flatten().filter(|_| self.doubt(key).is_none()).into()
    }

    fn doubt(&self, key: Key) -> Option<Doubt> {
        let policy = &self.inputs.query.evidence;
        let is_hearsay = || {
            let fact = self.fact(key);
            !fact.is_unknown() && fact.is_only_hearsay()
        };
        let is_recent = |claim: &Claim| policy.is_recent_enough(claim.date(), self.inputs.day);
        let is_tested = |claim: &Claim| {
            [SourceKind::OwnProbe, SourceKind::Independent, SourceKind::User]
                .into_iter()
                .any(|kind| claim.is_from(kind))
        };
        if key.topic() == Topic::Compliance && is_hearsay() {
            Some(Doubt::Hearsay)
        } else if policy.max_age.is_some() && self.lacks_backing(key, is_recent) {
            Some(Doubt::TooOld)
        } else if policy.measured_only
            && PROBED.contains(&key)
            && self.fact(key).is_yes()
            && self.lacks_backing(key, is_tested)
        {
            Some(Doubt::Untested)
        } else {
            None
        }
    }

    /// True if the fact has a value, and no claim that agrees with it, winning or not, is good enough.
    fn lacks_backing(&self, key: Key, is_good_enough: impl Fn(&Claim) -> bool) -> bool {
        let fact = self.fact(key);
        let mut agreeing = fact.applicable().filter(|claim| fact.may_be(|value| *value == claim.value));
        !fact.is_unknown() && !agreeing.any(is_good_enough)
    }

    fn accepts_previews(&self) -> bool {
        self.inputs.query.evidence.previews.unwrap_or(true)
    }

    /// Whether a yes-or-no fact is yes.
    fn support(&self, key: Key) -> CheckStatus {
        self.judge(key, |value| match value {
            Value::Support(Support::Yes) => Some(true),
            Value::Support(Support::Preview) => Some(self.accepts_previews()),
            Value::Support(Support::No) => Some(false),
            _ => None,
        })
    }

    fn check_support(&mut self, id: impl Into<CheckId<'a>>, key: Key) {
        let status = self.support(key);
        self.record_on(key, id, status, Detail::Support(key));
        if status == CheckStatus::Met
            && self.fact(key).may_be(|value| *value == Value::Support(Support::Preview))
        {
            self.caveats.push(Caveat::PreviewFeature(key));
        }
    }

    /// Whether a limit is at least `needed`; `None` when it is unknown, or known only by a bound that does not say.
    fn allows(&self, key: Key, needed: Decimal) -> Option<CheckStatus> {
        let fact = self.fact(key);
        match fact.agree(|limit| limit.allows(needed)) {
            Some(Some(allows)) => Some(self.doubt(key).is_none().then_some(allows).into()),
            Some(None) => None,
            None => (!fact.is_unknown()).then_some(CheckStatus::Unproven),
        }
    }

    /// An unknown limit is unproven for a demanding need or if its page has changed, and otherwise only a caveat.
    fn record_unknown_limit(&mut self, key: Key, subject: Subject, is_demanding: bool, detail: Detail<'a>) {
        match is_demanding || self.fact(key).changed().is_some() {
            // On their own hosts, users set the limits.
            _ if self.is_self_hosted() => {}
            true => self.record_on(key, subject, CheckStatus::Unproven, detail),
            false => self.caveats.push(Caveat::UnknownLimit(key)),
        }
    }
}
