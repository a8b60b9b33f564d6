//! Whether this is on sale, to this buyer, as the kind of thing that they want.

use rust_decimal::Decimal;
use sanderling_catalog::{
    Class, Deployment, Dimension, Key, State, Status, Support, Value, list, profile::Evidence, same_spelling,
};

use super::{CheckStatus, Need, Sheet, Wording};
use crate::{
    query::{Gpu, Requirements},
    sizing::next_sold,
};

impl Sheet<'_> {
    /// Nobody asks for these, so they are recorded only when they are not met.
    pub(super) fn check_product(&mut self) {
        let (query, configuration) = (self.ask.query, self.subject.configuration);
        let accepts_previews = query.evidence.previews.unwrap_or(true);
        let is_usable = |value: &Value| match value {
            Value::Status(Status::Live | Status::Legacy) => true,
            Value::Status(Status::Preview) => accepts_previews,
            _ => false,
        };
        let status = self.resolve(Key::Status);
        // A copy that the user hosts does not depend on the vendor's service being up.
        let is_moot = status.state() == State::Unknown && configuration.deployment == Deployment::SelfHosted;
        let usable = status.agree(is_usable);
        if usable != Some(true) && !is_moot {
            self.record(Need::Status, usable.into(), |sheet| {
                sheet.wording(Key::Status, "a service on sale".to_owned(), |value| value)
            });
        }

        if usable == Some(true)
            && query.as_of.is_some()
            && let Some(first) = configuration.offering.first_seen()
            && self.ask.day < first
        {
            self.record(Need::Status, CheckStatus::Unproven, |sheet| Wording {
                asked: text!("a service on sale on {}", sheet.ask.day),
                offered: text!("the earliest evidence is of {first}"),
                ..Wording::default()
            });
        }

        let id = &configuration.offering.id;
        if query.excludes(id) || !(query.include.is_empty() || query.includes(id)) {
            self.fail(
                if query.excludes(id) { Need::Exclude } else { Need::Include },
                "the offerings named",
                &["left out by the query"],
            );
        }
        let is_admitted = self.ask.admits_every_class || query.includes(id);
        if !query.require.class.is_empty() || !is_admitted {
            self.check_required_class();
        }
        if query.require.deployment.is_some()
            || query.require.cloud.is_some()
            || !self.resolve(configuration.deployment.key()).is_yes()
        {
            self.check_support(Need::Deployment, configuration.deployment.key());
        }
        if !query.require.non_commercial
            && query.require.plan.is_none()
            && self.resolve(Key::Commercial).is_no()
        {
            self.record(Need::NonCommercial, CheckStatus::Failed, |sheet| {
                sheet.wording(Key::Commercial, "commercial use".to_owned(), |value| value)
            });
        }
        if self.resolve(Key::Offered).is_addressed() {
            self.check_offered();
        }
    }

    fn check_offered(&mut self) {
        let configuration = self.subject.configuration;
        if let Some(claim) = configuration.offering.ruled_out_by(configuration.setting) {
            self.record(Need::Offered, CheckStatus::Failed, |sheet| Wording {
                asked: "this combination".to_owned(),
                offered: text!(
                    "not sold{}",
                    claim.note.as_ref().map(|note| text!(" ({note})")).unwrap_or_default()
                ),
                evidence: Some(
                    vec![Evidence::of(claim, sheet.resolve(Key::Offered), configuration.offering)].into(),
                ),
                ..Wording::default()
            });
        } else if self.resolve(Key::Offered).may_be(|value| matches!(value, Value::Support(Support::Partial)))
        {
            self.record(Need::Offered, CheckStatus::Unproven, |sheet| {
                sheet.wording(Key::Offered, "this plan, on sale today".to_owned(), |_| "unconfirmed")
            });
        }
    }

    fn fail(&mut self, requirement: Need, asked: &str, offered: &[&str]) {
        self.record(requirement, CheckStatus::Failed, |_| Wording {
            asked: asked.to_owned(),
            offered: crate::text::join(offered),
            ..Wording::default()
        });
    }

    fn check_required_class(&mut self) {
        let require = &self.ask.query.require;
        if !require.class.is_empty() {
            return self.check_class(require);
        }
        let is_self_hosting = [require, &self.ask.query.prefer]
            .iter()
            .any(|asked| asked.deployment == Some(Deployment::SelfHosted));
        match self.subject.configuration.offering.class {
            Class::Sandbox | Class::Machine => {}
            Class::SelfRun if is_self_hosting => {}
            Class::SelfRun => self.fail(
                Need::Class,
                "a sandbox or a machine",
                &["it is self-run; `deployment: self-hosted` admits it"],
            ),
            class => self.fail(
                Need::Class,
                "a sandbox or a machine",
                &["it is an ", class.name(), "; `class: ", class.name(), "` admits it"],
            ),
        }
    }

    pub(super) fn check_class(&mut self, wanted: &Requirements) {
        let class = self.subject.configuration.offering.class;
        let is_self_run_wanted = class == Class::SelfRun && wanted.deployment == Some(Deployment::SelfHosted);
        if !wanted.class.is_empty() {
            self.record(
                Need::Class,
                Some(wanted.class.contains(&class) || is_self_run_wanted).into(),
                |_| Wording {
                    asked: list(&wanted.class.iter().map(|class| class.name()).collect::<Vec<_>>(), "or"),
                    offered: class.to_string(),
                    ..Wording::default()
                },
            );
        }
    }

    /// For a preference. A required deployment is the only one tried.
    pub(super) fn check_deployment(&mut self, wanted: &Requirements) {
        let actual = self.subject.configuration.deployment;
        match wanted.deployment {
            Some(deployment) if deployment == actual => self.check_support(Need::Deployment, actual.key()),
            Some(deployment) => self.fail(Need::Deployment, deployment.name(), &[actual.name()]),
            None => {}
        }
    }

    pub(super) fn check_gpu(&mut self) {
        let (workload, configuration) = (&self.ask.query.workload, self.subject.configuration);
        let Some(wanted) = &workload.gpu else { return };
        let count = workload.gpu_count.unwrap_or(1);
        let ask = self.ask;
        let asked = || ask.phrases.get(Need::Gpu, [], || text!("{count} × {wanted} GPU"));
        let (model, has_gpus) = (configuration.part(Dimension::Gpu), self.support(Key::Gpu));
        let listed = configuration.offering.parts_of(Dimension::Gpu);
        let counts = self.resolve(Key::GpuCounts);
        let is_count_sold = match counts.state() {
            State::Unknown => (count == 1).then_some(true),
            _ => Some(next_sold(configuration, Key::GpuCounts, Decimal::from(count)).is_some()),
        };
        let status = match model {
            _ if has_gpus == CheckStatus::Failed => has_gpus,
            Some(_) => has_gpus.max(is_count_sold.into()),
            None if listed.clone().next().is_some() => CheckStatus::Failed,
            None if same_spelling(wanted, "any") => has_gpus,
            None => CheckStatus::Unproven,
        };
        self.record(Need::Gpu, status, |sheet| {
            let mut wording = sheet.wording(Key::Gpu, asked(), |value| match model {
                _ if has_gpus == CheckStatus::Failed => "no GPUs".to_owned(),
                Some(model) if count == 1 && has_gpus == CheckStatus::Met => model.name.clone(),
                Some(model) if has_gpus == CheckStatus::Met => {
                    text!("{}; GPUs per sandbox: {}", model.name, counts.describe())
                }
                _ => text!("GPUs: {value}"),
            });
            if model.is_none() && has_gpus != CheckStatus::Failed && listed.clone().next().is_some() {
                let wanted = Gpu::new(wanted);
                let (matching, others): (Vec<_>, Vec<_>) = listed.partition(|part| wanted.matches(&part.id));
                wording.offered = match matching.is_empty() {
                    true => text!(
                        "not listed; it lists {}",
                        list(&others.iter().map(|part| &part.name).collect::<Vec<_>>(), "and")
                    ),
                    false => "not listed for this runtime, region and deployment".to_owned(),
                };
            }
            wording
        });
    }
}
