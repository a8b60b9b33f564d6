//! Holds one configuration against what was asked. Each check is met, unproven or failed.

mod capacity;
mod latency;
mod marks;
mod phrases;
mod product;
mod requirements;
mod size;
mod wants;

use std::fmt;

pub(crate) use marks::{
    Mark, Marks, Need, Requirement, RequirementSet, requirements_among, requirements_that_are,
};

pub(crate) use capacity::{capacity_depends_on, capacity_depends_on_size};
use marks::Stage;
pub(crate) use phrases::Phrases;
use sanderling_catalog::{
    Dimension, Key, Offering, Parts, Resolution, SourceKind, State, Support, Topic, Value, profile::Evidence,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use wants::Want;

use crate::{
    Timing, Warning, WarningKind,
    assess::Ask,
    outcome::{Outcome, Priced, Subject},
    quick::Quick,
    sizing::sizing_depends_on,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckStatus {
    Met,
    Unproven,
    Failed,
}

impl From<Option<bool>> for CheckStatus {
    fn from(holds: Option<bool>) -> Self {
        match holds {
            Some(true) => Self::Met,
            Some(false) => Self::Failed,
            None => Self::Unproven,
        }
    }
}

impl fmt::Display for CheckStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Met => "met",
            Self::Unproven => "unproven",
            Self::Failed => "failed",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// The requirement with its percentile or list item: `budget`, `start.p99`, `sdk.python`.
    #[serde(default)]
    pub id: String,
    /// The query's key, with the item for a list: `budget`, `compliance.soc2`.
    pub requirement: String,
    pub status: CheckStatus,
    pub asked: String,
    pub offered: String,
    /// Every claim that bears on it, the losing ones too.
    pub evidence: Vec<Evidence>,
    /// The timing that decided a latency check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// For an unproven check, what to ask the vendor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// For an unproven check, the command that would settle it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<String>,
}

/// The words of a check.
#[derive(Default)]
struct Wording {
    item: Option<String>,
    asked: String,
    offered: String,
    evidence: Option<Vec<Evidence>>,
    timing: Option<Timing>,
    /// Replaces the plain request to confirm what was asked.
    question: Option<String>,
    /// The arguments of a `probe run` that would settle it.
    probe: Option<String>,
}

/// The checks of one configuration. Most are compared and dropped, so words are written only when asked for.
pub(crate) struct Sheet<'a> {
    ask: &'a Ask<'a>,
    subject: Subject<'a>,
    with_words: bool,
    /// Which checks get words.
    is_wanted: &'a dyn Fn(Mark) -> bool,
    /// Nothing is asked of a vendor that is out whatever it answers.
    has_questions: bool,
    has_warnings: bool,
    pub marks: Marks,
    pub checks: Vec<Check>,
    pub warnings: Vec<Warning>,
}

/// Facts that the lifecycle suite tests.
const PROBED: [Key; 5] = [Key::KeepsMemory, Key::KeepsDisk, Key::Fork, Key::EgressBlock, Key::SizeDelivered];

/// The parts that can change the checks of size.
pub(crate) fn size_checks_depend_on(offering: &Offering) -> Parts {
    sizing_depends_on(offering) | offering.fact(Key::GpuCounts).depends_on()
}

/// Keeps the code for words from crowding the processor's cache while configurations are only compared.
#[inline(never)]
fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl<'a> Sheet<'a> {
    /// Whether the configuration can do the work, and meets what is required, in words.
    pub fn required(ask: &'a Ask<'a>, outcome: &'a Outcome<'a>) -> Self {
        let mut sheet = Self::new(ask, outcome.subject(), true);
        (sheet.has_questions, sheet.has_warnings) = (outcome.failed() == 0, outcome.failed() == 0);
        sheet.checks.reserve_exact(outcome.every_mark().count());
        sheet.check_all(outcome.priced(), |_| true);
        debug_assert!(sheet.agrees_with(outcome));
        sheet
    }

    /// Marks are shared between configurations, and words are not.
    fn agrees_with(&self, outcome: &Outcome<'_>) -> bool {
        let [mut ours, mut theirs] = [self.marks.to_vec(), outcome.every_mark().collect()];
        ours.sort();
        theirs.sort();
        ours == theirs
    }

    /// Those of the checks of [`Sheet::required`] that are wanted.
    pub fn only(
        ask: &'a Ask<'a>,
        outcome: &'a Outcome<'a>,
        is_wanted: &'a dyn Fn(Mark) -> bool,
    ) -> Vec<Check> {
        let mut sheet = Self { is_wanted, has_warnings: false, ..Self::new(ask, outcome.subject(), true) };
        let wanted = outcome.every_mark().filter(|&mark| is_wanted(mark));
        let (count, stages) =
            wanted.fold((0, 0), |(count, stages), mark| (count + 1, stages | 1 << mark.0.need.stage() as u8));
        sheet.checks.reserve_exact(count);
        sheet.check_all(outcome.priced(), |stage| stages & (1 << stage as u8) != 0);
        debug_assert_eq!(sheet.checks.len(), count);
        sheet.checks
    }

    pub fn preferred(ask: &'a Ask<'a>, outcome: &'a Outcome<'a>) -> Self {
        let mut sheet = Self::new(ask, outcome.subject(), true);
        sheet.check_preferences(outcome.priced());
        sheet
    }

    /// With the next three, the marks of [`Sheet::required`].
    pub fn mark_terms(ask: &'a Ask<'a>, subject: Subject<'a>) -> Marks {
        Self::mark(ask, subject, |sheet| {
            sheet.check_stated_terms();
            sheet.check_wants(&ask.implied);
            sheet.check_gpu();
        })
    }

    pub fn mark_size(ask: &'a Ask<'a>, subject: Subject<'a>) -> Marks {
        Self::mark(ask, subject, Self::check_size)
    }

    pub fn mark_capacity(ask: &'a Ask<'a>, subject: Subject<'a>) -> Marks {
        Self::mark(ask, subject, Self::check_capacity)
    }

    pub fn mark_bill(ask: &'a Ask<'a>, subject: Subject<'a>, priced: Priced<'a>) -> Marks {
        Self::mark(ask, subject, |sheet| {
            sheet.check_budget(&ask.query.require, priced);
            sheet.check_allowance(priced.cost);
        })
    }

    pub fn mark_preferred(ask: &'a Ask<'a>, subject: Subject<'a>, priced: Priced<'a>) -> Marks {
        if ask.has_preferences {
            Self::mark(ask, subject, |sheet| sheet.check_preferences(priced))
        } else {
            Marks::new()
        }
    }

    fn mark(ask: &'a Ask<'a>, subject: Subject<'a>, check: impl FnOnce(&mut Self)) -> Marks {
        let mut sheet = Self::new(ask, subject, false);
        check(&mut sheet);
        sheet.marks
    }

    fn check_all(&mut self, priced: Priced<'a>, wants: impl Fn(Stage) -> bool) {
        wants(Stage::Terms).then(|| self.check_stated_terms());
        wants(Stage::Budget).then(|| self.check_budget(&self.ask.query.require, priced));
        wants(Stage::Terms).then(|| self.check_wants(&self.ask.implied));
        wants(Stage::Gpu).then(|| self.check_gpu());
        wants(Stage::Size).then(|| self.check_size());
        wants(Stage::Capacity).then(|| self.check_capacity());
        wants(Stage::Allowance).then(|| self.check_allowance(priced.cost));
    }

    fn check_stated_terms(&mut self) {
        self.check_product();
        self.check_wants(&self.ask.required);
    }

    fn check_preferences(&mut self, priced: Priced<'a>) {
        let (ask, prefer) = (self.ask, &self.ask.query.prefer);
        if ask.has_preferences {
            self.check_class(prefer);
            self.check_deployment(prefer);
            self.check_wants(&ask.preferred);
            self.check_budget(prefer, priced);
        }
    }

    fn new(ask: &'a Ask<'a>, subject: Subject<'a>, with_words: bool) -> Self {
        Self {
            ask,
            subject,
            with_words,
            is_wanted: &|_| true,
            has_questions: true,
            has_warnings: with_words,
            marks: Marks::new(),
            checks: Vec::new(),
            warnings: Vec::new(),
        }
    }

    #[inline]
    fn resolve(&self, key: Key) -> Resolution<'a> {
        self.subject.configuration.fact(key)
    }

    #[inline]
    fn record(
        &mut self,
        requirement: impl Into<Requirement>,
        status: CheckStatus,
        words: impl FnOnce(&Self) -> Wording,
    ) {
        let requirement = requirement.into();
        self.marks.push((requirement, status));
        if self.with_words && (self.is_wanted)((requirement, status)) {
            self.write(requirement, status, out_of_line(|| words(self)));
        }
    }

    fn write(&mut self, requirement: Requirement, status: CheckStatus, wording: Wording) {
        let Wording { item, asked, offered, evidence, timing, question, probe } = wording;
        let configuration = self.subject.configuration;
        let (question, probe) = if status == CheckStatus::Unproven && self.has_questions {
            let name = &configuration.offering.name;
            let confirm = || {
                if configuration.deployment == sanderling_catalog::Deployment::SelfHosted {
                    return joined!["Would your own deployment of ", name, " provide this: ", asked, "?"];
                }
                let opening = "Can you confirm in writing that ";
                match configuration.part(Dimension::Plan) {
                    Some(plan) => {
                        joined![opening, name, " on the ", plan.name, " plan provides this: ", asked, "?"]
                    }
                    None => joined![opening, name, " provides this: ", asked, "?"],
                }
            };
            let probe = probe.filter(|_| self.can_be_probed());
            let probe = probe
                .map(|arguments| text!("sanderling probe run {} {arguments}", configuration.offering.id));
            (Some(question.unwrap_or_else(confirm)), probe)
        } else {
            (None, None)
        };
        self.checks.push(Check {
            id: [requirement.name().into_owned()].into_iter().chain(item).collect::<Vec<_>>().join("."),
            requirement: requirement.name().into_owned(),
            status,
            asked,
            offered,
            evidence: evidence.unwrap_or_else(|| self.ask.no_evidence.clone()),
            timing,
            question,
            probe,
        });
    }

    /// True if a driver measures this very runtime.
    fn can_be_probed(&self) -> bool {
        let configuration = self.subject.configuration;
        let (offering, runtime) = (configuration.offering, configuration.part(Dimension::Runtime));
        let default = offering.parts_of(Dimension::Runtime).next().map(|part| part.id.as_str());
        configuration.is_as_measured()
            && self.ask.knowledge.probe_targets.iter().any(|target| {
                let (id, probed) = target
                    .split_once('/')
                    .map_or((target.as_str(), default), |(id, runtime)| (id, Some(runtime)));
                id == offering.id && probed == runtime.map(|part| part.id.as_str())
            })
    }

    fn warn(&mut self, kind: WarningKind, text: impl FnOnce(&Self) -> String) {
        if self.has_warnings {
            self.warnings.push(Warning { kind, text: text(self), sources: Vec::new() });
        }
    }

    /// What the surviving claims say of `test`, if they agree and the evidence policy accepts them.
    fn judge(&self, key: Key, test: impl Fn(&Value) -> Option<bool>) -> CheckStatus {
        let fact = self.resolve(key);
        fact.agree(test).flatten().filter(|_| self.doubt(key, fact).is_none()).into()
    }

    /// Why the winning claims are not good enough to decide a check.
    #[inline(always)]
    fn doubt(&self, key: Key, fact: Resolution<'_>) -> Option<&'static str> {
        let may_be_doubted = self.ask.weighs_evidence || key.topic() == Topic::Compliance;
        if may_be_doubted && fact.state() != State::Unknown { self.weigh_evidence(key, fact) } else { None }
    }

    #[inline(never)]
    fn weigh_evidence(&self, key: Key, fact: Resolution<'_>) -> Option<&'static str> {
        let is_tested = |claim: &sanderling_catalog::Claim| {
            [SourceKind::OwnProbe, SourceKind::Independent, SourceKind::User]
                .into_iter()
                .any(|kind| claim.is_from(kind))
        };
        let agreeing = || fact.applicable().filter(|claim| fact.values().any(|value| *value == claim.value));
        if key.topic() == Topic::Compliance
            && fact.survivors().flat_map(|claim| &claim.sources).all(|source| source.is_hearsay())
        {
            Some("reported by others only, not by the vendor")
        } else if self.ask.query.evidence.max_age.is_some()
            && !agreeing().any(|claim| self.ask.is_recent_enough(claim.date()))
        {
            Some("the evidence is undated or older than `max_age`")
        } else if self.ask.query.evidence.measured_only
            && PROBED.contains(&key)
            && fact.is_yes()
            && !agreeing().any(is_tested)
        {
            Some("documented, but not tested")
        } else {
            None
        }
    }

    /// The fact's value with its notes and evidence. `show` words the value.
    fn wording<S: AsRef<str>>(&self, key: Key, asked: String, show: impl FnOnce(&'a str) -> S) -> Wording {
        let fact = self.resolve(key);
        let shown = (fact.state() != State::Unknown).then(|| show(fact.describe()));
        self.cite(key, fact, asked, ["", shown.as_ref().map_or("unknown", S::as_ref), ""], "")
    }

    /// What is offered is the pieces of the `value`, then the remarks, then the `ending`.
    #[inline(never)]
    fn cite(
        &self,
        key: Key,
        fact: Resolution<'a>,
        asked: String,
        [before, value, after]: [&str; 3],
        ending: &str,
    ) -> Wording {
        let remarks = fact.describe_with_remarks().1;
        let offered = match (self.doubt(key, fact), remarks.strip_prefix(" (")) {
            (None, _) => joined![before, value, after, remarks, ending],
            (Some(doubt), None) => joined![before, value, after, " (", doubt, ")", ending],
            (Some(doubt), Some(rest)) => joined![before, value, after, " (", doubt, "; ", rest, ending],
        };
        let probe = match key {
            Key::EgressBlock => None,
            _ => (self.has_questions && PROBED.contains(&key)).then(|| "--suite lifecycle".to_owned()),
        };
        let evidence = fact.evidence(self.subject.configuration.offering).cloned();
        Wording { asked, offered, evidence, probe, ..Wording::default() }
    }

    fn support(&self, key: Key) -> CheckStatus {
        let accepts_previews = self.ask.query.evidence.previews.unwrap_or(true);
        let fact = self.resolve(key);
        let holds = fact.agree_on_support(|support| match support {
            Support::Yes => Some(true),
            Support::Preview => Some(accepts_previews),
            Support::No => Some(false),
            Support::Partial => None,
        });
        holds.filter(|_| self.doubt(key, fact).is_none()).into()
    }

    /// Checks that a yes-or-no fact is yes.
    fn check_support(&mut self, requirement: impl Into<Requirement>, key: Key) {
        let status = self.support(key);
        self.record(requirement, status, |sheet| sheet.wording(key, key.label().to_owned(), |value| value));
        if status == CheckStatus::Met
            && self.has_warnings
            && self.resolve(key).may_be(|value| matches!(value, Value::Support(Support::Preview)))
        {
            self.warn(WarningKind::Preview, |_| text!("This is in preview: {}.", key.label()));
        }
    }

    /// Whether a limit is at least `needed`; `None` when no limit is known.
    fn allows(&self, key: Key, needed: rust_decimal::Decimal) -> Option<CheckStatus> {
        let fact = self.resolve(key);
        let allows = match fact.least() {
            _ if fact.state() == State::Unknown => return None,
            Some(limit) if fact.state() == State::Known => Some(Some(limit.is_at_least(needed))),
            _ => fact.agree(|limit| limit.allows(needed)),
        };
        match allows {
            Some(Some(allows)) => Some(self.doubt(key, fact).is_none().then_some(allows).into()),
            Some(None) => None,
            None => (fact.state() == State::Disputed).then_some(CheckStatus::Unproven),
        }
    }

    /// The wording of a limit, saying whether one that is too low can be raised.
    fn limit_wording(&self, key: Key, status: CheckStatus, asked: String, unit: &str) -> Wording {
        let fact = self.resolve(key);
        let value = match fact.describe() {
            limit if fact.state() == State::Unknown => ["", limit, ""],
            "unlimited" => ["", "no limit", ""],
            limit if limit.starts_with(|c: char| c.is_ascii_digit()) => ["up to ", limit, unit],
            limit => ["the limit is ", limit, unit],
        };
        let mut ending = String::new();
        if status == CheckStatus::Failed {
            if let Some((plan, limit)) = self.highest_on_another_plan(key) {
                ending = joined!["; ", limit, unit, " on ", plan];
            }
            if key != Key::MaxSession && self.resolve(Key::Raisable).is_yes() {
                ending += "; the vendor raises some limits on request";
            }
        }
        self.cite(key, fact, asked, value, &ending)
    }

    /// The plan with the highest known limit, and that limit, if it is above this plan's.
    fn highest_on_another_plan(&self, key: Key) -> Option<(&'a str, &'a str)> {
        let planless = self.subject.configuration.without(&[Dimension::Plan, Dimension::AddOn]);
        let is_sold_with = planless.is_sold_with();
        let plans = planless.offering.parts_of(Dimension::Plan).filter(|plan| is_sold_with(plan.bit));
        let limits = plans.map(|plan| (plan.name.as_str(), planless.with(plan.bit).fact(key)));
        let (plan, limit) = limits.max_by_key(|(_, limit)| limit.least())?;
        (limit.least() > self.resolve(key).most()).then(|| (plan, limit.describe()))
    }

    /// An unknown limit is unproven if the user stated the quantity, and otherwise only a warning.
    fn unknown_limit(
        &mut self,
        requirement: Need,
        key: Key,
        is_stated: bool,
        asked: impl FnOnce() -> String,
    ) {
        if self.subject.configuration.deployment == sanderling_catalog::Deployment::SelfHosted {
            return;
        }
        if is_stated {
            self.record(requirement, CheckStatus::Unproven, |sheet| {
                sheet.wording(key, asked(), |limit| text!("only known to be {limit}"))
            });
        } else {
            let subject = match key {
                Key::MaxVcpu => "a sandbox's vCPUs",
                Key::MaxMemory => "a sandbox's memory",
                Key::MaxSession => "a session's length",
                Key::CreateRate | Key::CreateVcpuRate => "how fast sandboxes are created",
                _ => key.label(),
            };
            self.warn(WarningKind::UnknownLimit, |_| subject.to_owned());
        }
    }
}
