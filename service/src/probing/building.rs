//! Builds a target's driver from its configuration and its variables, or says what it lacks.

use sanderling_catalog::document::Problem;
use sanderling_catalog::list;
use sanderling_probes::{DriverInfo, Job, NotAllowed, Redactor, Settings, Target, Variables};

use super::prober::{ProbeError, Prober};
use crate::config::TargetConfig;

impl Prober {
    pub(super) fn settings(&self, config: &TargetConfig) -> Settings {
        let (variables, trace_http) = (self.variables.clone(), self.trace_http);
        Settings { variables, options: config.options(), trace_http, redactor: Redactor::default() }
    }

    fn missing_variables(&self, info: &DriverInfo) -> Vec<&'static str> {
        let required =
            info.variables.iter().filter(|variable| variable.required).map(|variable| variable.name);
        required.filter(|name| self.variables.get(name) == Ok(None)).collect()
    }

    /// The paid targets that need variables, and have them all.
    pub(super) fn targets_with_keys(&self) -> Vec<String> {
        let has_keys = |info: DriverInfo| {
            info.paid
                && info.variables.iter().any(|variable| variable.required)
                && self.missing_variables(&info).is_empty()
        };
        let mut names = self.config.target_names();
        names.retain(|name| self.config.target(name).driver(name).is_ok_and(has_keys));
        names
    }

    pub(super) fn variables_with_stand_ins(&self, info: &DriverInfo, job: Option<&Job>) -> Variables {
        let stand_in = |name: &str| if name.ends_with("_URL") { "https://unset.invalid" } else { "unset" };
        let mut missing: Vec<&str> = self.missing_variables(info);
        let secrets = job.into_iter().flat_map(|job| &job.secrets).map(String::as_str);
        missing.extend(secrets.filter(|name| self.variables.get(name) == Ok(None)));
        self.variables.iter().chain(missing.into_iter().map(|name| (name, stand_in(name)))).collect()
    }

    /// Refuses options that a target's driver cannot honour, even if the target still lacks its key.
    pub(super) fn check_options(&self) -> Result<(), Problem> {
        for (name, config) in &self.config.targets {
            let Ok(info) = config.driver(name) else { continue };
            let settings = |config: &TargetConfig| Settings {
                variables: self.variables_with_stand_ins(&info, None),
                ..self.settings(config)
            };
            let (stated, plain) = (settings(config), settings(&TargetConfig::default()));
            // If it fails without the options too, the fault is in its variables or its program.
            if let Err(why) = Target::build(&info, &stated)
                && Target::build(&info, &plain).is_ok()
            {
                let problem = Problem::new(stated.redactor.excerpt(&why.message)).at(config.line);
                return Err(Problem {
                    file: self.config.file.clone(),
                    ..problem.under(name).under("targets")
                });
            }
        }
        Ok(())
    }

    /// A fresh driver, so that a rotated key file is read again and nothing builds up between runs.
    pub(super) fn build(
        &self,
        name: &str,
        info: &DriverInfo,
        job: Option<&Job>,
    ) -> Result<Target, ProbeError> {
        let config = self.config.target(name);
        let settings = self.settings(&config);
        let mut target =
            Target::build(info, &settings).map_err(|why| match self.missing_variables(info) {
                missing if missing.len() > 1 => {
                    ProbeError::NotReady(format!("{name} is not ready: set {}", list(&missing, "and")))
                }
                _ => not_ready(name, &settings.redactor, &why),
            })?;
        if let Some(job) = job {
            let said = |why: sanderling_probes::Error| settings.redactor.excerpt(&why.message);
            job.read_secrets(&settings).map_err(|why| ProbeError::NotReady(said(why)))?;
            // It builds without the job and has the secrets, so the fault is in the job's image or size.
            target = job.target(name, info, &settings).map_err(|why| NotAllowed::Job {
                target: name.to_owned(),
                job: job.name.clone(),
                why: said(why),
            })?;
        }
        target.name = name.to_owned();
        target.vouched = config.offering.is_some();
        (target.offering, target.runtime) = config.offering_and_runtime(name, info);
        Ok(target)
    }
}

pub(super) fn not_ready(name: &str, redactor: &Redactor, why: &sanderling_probes::Error) -> ProbeError {
    ProbeError::NotReady(format!("{name} is not ready: {}", redactor.excerpt(&why.message)))
}
