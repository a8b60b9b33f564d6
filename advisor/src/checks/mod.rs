//! Holds one configuration against what was asked. Each check is met, unproven or failed.

mod capacity;
mod latency;
mod product;
mod requirements;
mod size;

use std::fmt;

use sanderling_catalog::{
    Dimension, Key, Offering, Parts, Resolution, Shared, SourceKind, State, Support, Topic, Value,
    profile::Evidence,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Timing, Warning, WarningKind,
    assess::{Ask, Subject},
    memo::Memo,
    query::Requirements,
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
    /// The query's key, with the item for a list: `budget`, `compliance.soc2`.
    pub requirement: String,
    pub status: CheckStatus,
    pub asked: String,
    pub offered: String,
    /// Every claim that bears on it, the losing ones too.
    pub evidence: Vec<Shared<Evidence>>,
    /// The timing that decided a latency check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timing: Option<Shared<Timing>>,
    /// For an unproven check, what to ask the vendor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// For an unproven check, the command that would settle it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Requirement {
    pub key: &'static str,
    item: Option<&'static str>,
}

impl Requirement {
    fn item(key: &'static str, item: &'static str) -> Self {
        Self { key, item: Some(item) }
    }

    /// As a check gives it: `budget`, `compliance.soc2`.
    pub fn name(&self) -> String {
        self.item.map_or_else(|| self.key.to_owned(), |item| [self.key, ".", item].concat())
    }
}

impl From<&'static str> for Requirement {
    fn from(key: &'static str) -> Self {
        Self { key, item: None }
    }
}

/// A check without its words.
pub(crate) type Mark = (Requirement, CheckStatus);

/// The words of a check.
#[derive(Default)]
struct Wording {
    asked: String,
    offered: String,
    evidence: Vec<Shared<Evidence>>,
    timing: Option<Shared<Timing>>,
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
    pub marks: Vec<Mark>,
    pub checks: Vec<Check>,
    pub warnings: Vec<Warning>,
}

const USUAL_MOST_CHECKS: usize = 12;

/// Facts that the lifecycle suite tests.
const PROBED: [Key; 5] = [Key::KeepsMemory, Key::KeepsDisk, Key::Fork, Key::EgressBlock, Key::SizeDelivered];

/// The parts that can change the checks of size and capacity.
fn fit_depends_on(offering: &Offering) -> Parts {
    let limits = offering.depends_on(Topic::Quotas) | offering.depends_on(Topic::State);
    sizing_depends_on(offering) | limits | offering.fact(Key::GpuCounts).depends_on()
}

/// Keeps the code for words from crowding the processor's cache while configurations are only compared.
#[inline(never)]
fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl<'a> Sheet<'a> {
    /// Whether the configuration can do the work, and meets what is required, in words.
    pub fn required(ask: &'a Ask<'a>, subject: Subject<'a>) -> Self {
        Self::new(ask, subject, true).check_all()
    }

    /// Those of the checks of [`Sheet::required`] that are wanted.
    pub fn only(ask: &'a Ask<'a>, subject: Subject<'a>, is_wanted: &'a dyn Fn(Mark) -> bool) -> Vec<Check> {
        Self { is_wanted, ..Self::new(ask, subject, true) }.check_all().checks
    }

    fn check_all(mut self) -> Self {
        self.check_terms();
        self.check_fit();
        self.check_allowance();
        self
    }

    /// The marks of [`Sheet::required`] for each subject, without the words.
    pub fn mark(ask: &'a Ask<'a>, subjects: &[Subject<'a>]) -> Vec<Vec<Mark>> {
        let mut sheets: Vec<Self> = subjects.iter().map(|&subject| Self::unworded(ask, subject)).collect();
        sheets.iter_mut().for_each(Self::check_terms);
        let mut fits: Memo<Vec<Mark>> = Memo::new(fit_depends_on);
        for sheet in &mut sheets {
            let subject = sheet.subject;
            sheet.marks.extend_from_slice(fits.get(subject.configuration, |configuration| {
                let mut fit = Sheet::unworded(ask, Subject { configuration, ..subject });
                fit.check_fit();
                fit.marks
            }));
            sheet.check_allowance();
        }
        sheets.into_iter().map(|sheet| sheet.marks).collect()
    }

    fn unworded(ask: &'a Ask<'a>, subject: Subject<'a>) -> Self {
        Self { marks: Vec::with_capacity(USUAL_MOST_CHECKS), ..Self::new(ask, subject, false) }
    }

    fn check_terms(&mut self) {
        self.check_product();
        self.check_requirements(&self.ask.query.require, self.ask.wishes.required_region);
        self.check_kept_state();
        self.check_gpu();
    }

    fn check_fit(&mut self) {
        self.check_size();
        self.check_capacity();
    }

    pub fn preferred(ask: &'a Ask<'a>, subject: Subject<'a>, with_words: bool) -> Self {
        let mut sheet = Self::new(ask, subject, with_words);
        let prefer: &Requirements = &ask.query.prefer;
        if ask.has_preferences {
            sheet.check_class(prefer);
            sheet.check_deployment(prefer);
            sheet.check_requirements(prefer, ask.wishes.preferred_region);
        }
        sheet
    }

    fn new(ask: &'a Ask<'a>, subject: Subject<'a>, with_words: bool) -> Self {
        Self {
            ask,
            subject,
            with_words,
            is_wanted: &|_| true,
            marks: Vec::new(),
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
        let Wording { asked, offered, evidence, timing, question, probe } = wording;
        let configuration = self.subject.configuration;
        let (question, probe) = if status == CheckStatus::Unproven {
            let plan = fmt::from_fn(|f| {
                configuration
                    .part(Dimension::Plan)
                    .map_or(Ok(()), |plan| write!(f, " on the {} plan", plan.name))
            });
            let confirm = || {
                if configuration.deployment == sanderling_catalog::Deployment::SelfHosted {
                    return text!(
                        "Would your own deployment of {} provide this: {asked}?",
                        configuration.offering.name
                    );
                }
                text!(
                    "Can you confirm in writing that {}{plan} provides this: {asked}?",
                    configuration.offering.name
                )
            };
            let probe = probe.filter(|_| self.can_be_probed());
            let probe = probe
                .map(|arguments| text!("sanderling probe run {} {arguments}", configuration.offering.id));
            (Some(question.unwrap_or_else(confirm)), probe)
        } else {
            (None, None)
        };
        self.checks.push(Check {
            requirement: requirement.name(),
            status,
            asked,
            offered,
            evidence,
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
        if self.with_words {
            self.warnings.push(Warning { kind, text: text(self), sources: Vec::new() });
        }
    }

    /// What the surviving claims say of `test`, if they agree and the evidence policy accepts them.
    fn judge(&self, key: Key, test: impl Fn(&Value) -> Option<bool>) -> CheckStatus {
        let fact = self.resolve(key);
        fact.agree(test).flatten().filter(|_| self.doubt(key, fact).is_none()).into()
    }

    /// Why the winning claims are not good enough to decide a check.
    #[inline]
    fn doubt(&self, key: Key, fact: Resolution<'_>) -> Option<&'static str> {
        let policy = &self.ask.query.evidence;
        let may_be_doubted =
            key.topic() == Topic::Compliance || policy.max_age.is_some() || policy.measured_only;
        if may_be_doubted && fact.state() != State::Unknown { self.weigh_evidence(key, fact) } else { None }
    }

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
    fn wording(&self, key: Key, asked: String, show: impl FnOnce(String) -> String) -> Wording {
        let fact = self.resolve(key);
        let mut offered =
            if fact.state() == State::Unknown { fact.describe() } else { show(fact.describe()) };
        for (index, remark) in self.doubt(key, fact).into_iter().chain(fact.notes()).enumerate() {
            let opening = if index == 0 {
                " ("
            } else {
                offered.pop();
                "; "
            };
            offered.reserve(remark.len() + 3);
            offered.extend([opening, remark, ")"]);
        }
        let probe = match key {
            Key::EgressBlock => None,
            _ => PROBED.contains(&key).then(|| "--suite lifecycle".to_owned()),
        };
        Wording { asked, offered, evidence: self.evidence(key), probe, ..Wording::default() }
    }

    fn evidence(&self, key: Key) -> Vec<Shared<Evidence>> {
        self.resolve(key).evidence(self.subject.configuration.offering)
    }

    fn support(&self, key: Key) -> CheckStatus {
        let accepts_previews = self.ask.query.evidence.previews.unwrap_or(true);
        self.judge(key, |value| match value {
            Value::Support(Support::Yes) => Some(true),
            Value::Support(Support::Preview) => Some(accepts_previews),
            Value::Support(Support::No) => Some(false),
            _ => None,
        })
    }

    /// Checks that a yes-or-no fact is yes.
    fn check_support(&mut self, requirement: impl Into<Requirement>, key: Key) {
        let status = self.support(key);
        self.record(requirement, status, |sheet| sheet.wording(key, key.label().to_owned(), |value| value));
        if status == CheckStatus::Met
            && self.resolve(key).values().any(|value| *value == Value::Support(Support::Preview))
        {
            self.warn(WarningKind::Preview, |_| text!("This is in preview: {}.", key.label()));
        }
    }

    /// Whether a limit is at least `needed`; `None` when no limit is known.
    fn allows(&self, key: Key, needed: rust_decimal::Decimal) -> Option<CheckStatus> {
        let fact = self.resolve(key);
        match fact.agree(|limit| limit.allows(needed)) {
            Some(Some(allows)) => Some(self.doubt(key, fact).is_none().then_some(allows).into()),
            Some(None) => None,
            None => (fact.state() == State::Disputed).then_some(CheckStatus::Unproven),
        }
    }

    /// The wording of a limit, saying whether one that is too low can be raised.
    fn limit_wording(&self, key: Key, status: CheckStatus, asked: String, unit: &str) -> Wording {
        let mut wording = self.wording(key, asked, |limit| match limit.as_str() {
            "unlimited" => "no limit".to_owned(),
            _ if limit.starts_with(|c: char| c.is_ascii_digit()) => text!("up to {limit}{unit}"),
            _ => text!("the limit is {limit}{unit}"),
        });
        if status == CheckStatus::Failed
            && let Some((plan, limit)) = self.highest_on_another_plan(key)
        {
            wording.offered += &text!("; {limit}{unit} on {plan}");
        }
        if status == CheckStatus::Failed && key != Key::MaxSession && self.resolve(Key::Raisable).is_yes() {
            wording.offered += "; the vendor raises some limits on request";
        }
        wording
    }

    /// The plan with the highest known limit, and that limit, if it is above this plan's.
    fn highest_on_another_plan(&self, key: Key) -> Option<(&'a str, String)> {
        let planless = self.subject.configuration.without(&[Dimension::Plan, Dimension::AddOn]);
        let plans =
            planless.offering.parts_of(Dimension::Plan).filter(|plan| planless.with(plan.bit).is_sold());
        let limits = plans.map(|plan| (plan.name.as_str(), planless.with(plan.bit).fact(key)));
        let (plan, limit) = limits.max_by_key(|(_, limit)| limit.least())?;
        (limit.least() > self.resolve(key).most()).then(|| (plan, limit.describe()))
    }

    /// An unknown limit is unproven if the user stated the quantity, and otherwise only a warning.
    fn unknown_limit(
        &mut self,
        requirement: &'static str,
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
