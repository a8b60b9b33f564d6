//! A finding as a check: what was asked, what is offered, the evidence, and how to settle it if it is unproven.

mod creations;
mod latency;
mod limits;
mod terms;

pub(crate) use creations::queue;
use sanderling_catalog::{Deployment, Dimension, Key, Resolution, State, Value, profile::Evidence};

use super::{fact_name, in_brackets, sentence, speed};
use crate::{
    answer::Check,
    check::{CheckStatus, Detail, Doubt, Finding, PROBED},
    evaluate::Evaluation,
    expand::Configuration,
    inputs::Inputs,
    timing::Timing,
};

#[derive(Default)]
struct Wording {
    asked: String,
    offered: String,
    /// Replaces the claims of the finding's fact.
    evidence: Option<Evidence>,
    timing: Option<Timing>,
    /// Replaces the plain request to confirm what was asked.
    question: Option<String>,
    /// The arguments of a `probe run` that would settle it.
    probe: Option<String>,
}

impl Wording {
    fn new(asked: impl Into<String>, offered: impl Into<String>) -> Self {
        Self { asked: asked.into(), offered: offered.into(), ..Self::default() }
    }
}

/// Words one finding.
struct Writer<'a> {
    inputs: Inputs<'a>,
    evaluation: &'a Evaluation<'a>,
    configuration: Configuration<'a>,
    finding: &'a Finding<'a>,
    /// The fact that the finding rests on.
    fact: Option<Resolution<'a>>,
}

pub(crate) fn check(inputs: Inputs<'_>, evaluation: &Evaluation<'_>, finding: &Finding<'_>) -> Check {
    let configuration = evaluation.configuration.as_parts(finding.found_on);
    let writer = Writer {
        inputs,
        evaluation,
        configuration,
        finding,
        fact: finding.fact.map(|key| configuration.fact(key)),
    };
    let Wording { asked, offered, evidence, timing, question, probe } = match finding.detail {
        Detail::Support(key) => Wording::new(fact_name(key), writer.value()),
        Detail::FailedJob(runs) => {
            Wording::new(format!("the ability to finish the job {}", runs.job), speed::failures(runs))
        }
        Detail::Product(detail) => writer.product(detail),
        Detail::Terms(detail) => writer.terms(detail),
        Detail::Latency(detail) => writer.latency(detail),
        Detail::Sizing(detail) => writer.sizing(detail),
        Detail::Capacity(detail) => writer.capacity(detail),
        Detail::Creations(detail) => writer.creations(detail),
    };
    let is_open = finding.status == CheckStatus::Unproven;
    Check {
        id: finding.id.to_string(),
        requirement: finding.id.requirement().to_string(),
        status: finding.status,
        question: is_open.then(|| question.unwrap_or_else(|| writer.request_to_confirm(&asked))),
        probe: is_open.then(|| writer.probe_command(probe)).flatten(),
        evidence: evidence.map_or_else(|| writer.claims(), |evidence| vec![evidence]),
        asked,
        offered,
        timing,
    }
}

impl Check {
    /// Why it is not met, as a sentence: `Needs 16 GiB of memory; the most is 8 GiB.`
    pub fn shortfall(&self) -> String {
        let offered = match self.offered.split_once(' ').unwrap_or((&self.offered, "")) {
            ("no", rest) if rest.is_empty() || rest.starts_with('(') => format!("this is not offered {rest}"),
            ("unknown", rest) if rest.is_empty() || rest.starts_with('(') => {
                format!("nothing is known of this {rest}")
            }
            ("up", rest) if rest.starts_with("to ") => format!("the most is {}", &rest["to ".len()..]),
            ("no", _) if self.requirement == "gpu" => format!("it has {}", self.offered),
            _ if self.requirement == "budget" => format!("it is {}", self.offered),
            ("not", rest) if rest.starts_with("listed; ") => rest["listed; ".len()..].to_owned(),
            _ if self.requirement == "isolation" => format!("it has {}", self.offered),
            _ => self.offered.clone(),
        };
        match self.requirement.as_str() {
            "status" if self.status == CheckStatus::Failed => sentence(&self.offered),
            "non_commercial" => "It is for non-commercial use only.".to_owned(),
            "allowance" => "It stops at its allowance, which this work exceeds.".to_owned(),
            _ => format!("Needs {}; {}.", self.asked, offered.trim_end()),
        }
    }
}

impl Writer<'_> {
    /// The fact's value, with its remarks.
    fn value(&self) -> String {
        self.value_as(|value| value)
    }

    /// The fact's value as `show` words it, or `unknown`, with the doubt and the notes on it in brackets.
    fn value_as(&self, show: impl FnOnce(String) -> String) -> String {
        let known = self.fact.as_ref().filter(|fact| !fact.is_unknown());
        let doubt = self.finding.doubt.map(|doubt| match doubt {
            Doubt::Hearsay => "reported by others only, not by the vendor",
            Doubt::TooOld => "the evidence is undated or older than you allow",
            Doubt::Untested => "documented, but not tested",
            Doubt::Speed => "whether that is enough depends on how fast it runs the job",
        });
        let remarks = doubt.into_iter().chain(self.fact.iter().flat_map(Resolution::notes));
        let value = |fact: &Resolution<'_>| match fact.state() {
            State::Disputed if fact.may_be(Value::is_no) && fact.may_be(Value::is_yes) => {
                "sources disagree".to_owned()
            }
            _ => fact.describe(),
        };
        known.map_or_else(|| "unknown".to_owned(), |fact| show(value(fact))) + &in_brackets(remarks)
    }

    /// The fact as a limit: `up to 8 vCPU`.
    fn limit(&self, unit: &str) -> String {
        self.value_as(|limit| match limit.as_str() {
            "unlimited" => "no limit".to_owned(),
            _ if limit.starts_with(|c: char| c.is_ascii_digit()) => format!("up to {limit}{unit}"),
            _ => format!("the limit is {limit}{unit}"),
        })
    }

    /// Every claim about the fact, the losing ones too.
    fn claims(&self) -> Vec<Evidence> {
        let Some(fact) = &self.fact else { return Vec::new() };
        fact.applicable().map(|claim| Evidence::of(claim, fact, self.configuration.offering)).collect()
    }

    fn request_to_confirm(&self, asked: &str) -> String {
        let name = &self.configuration.offering.name;
        if self.configuration.deployment == Deployment::SelfHosted {
            return format!("Would your own deployment of {name} provide {asked}?");
        }
        let plan = self
            .configuration
            .part(Dimension::Plan)
            .map(|plan| format!(" on the {} plan", plan.name.trim_end_matches(" plan")));
        format!("Can you confirm in writing that {name}{} provides {asked}?", plan.unwrap_or_default())
    }

    /// The command that would settle the check, if a driver measures this very runtime.
    fn probe_command(&self, arguments: Option<String>) -> Option<String> {
        // The test of egress needs an address to try, which only the user can give.
        let is_probed = self.finding.fact.is_some_and(|key| PROBED.contains(&key) && key != Key::EgressBlock);
        let arguments = arguments.or_else(|| is_probed.then(|| "--suite lifecycle".to_owned()))?;
        let is_own = self.finding.found_on == self.evaluation.configuration.setting.parts;
        let target = self.evaluation.probe_target.filter(|_| is_own)?;
        Some(format!("sanderling probe run {} {arguments}", target.name))
    }
}
