//! `sanderling.yaml`.

mod jobs;
mod probing;
mod schedules;
mod slots;
mod targets;
mod vantage;

use std::path::Path;
use std::time::Duration;

use sanderling_catalog::document::{self, Node, Problem};
use sanderling_catalog::units::Seconds;
use serde::Deserialize;
use serde::de::IgnoredAny;

pub use self::probing::ProbeConfig;
pub use self::schedules::{Cadence, Schedule};
pub use self::slots::Slots;
pub use self::targets::{Canary, LOCAL, TargetConfig};
use crate::{failure::Result, globals::Globals, secrets};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub reports: Vec<crate::reporting::ScheduledReport>,
    pub webhooks: Vec<crate::deciding::Webhook>,
    pub verify: Option<crate::verifying::Verify>,
    pub usage: Vec<crate::pulling::ScheduledPull>,

    /// Read from the keys below by code that knows their lines, for mistakes that span several keys.
    #[serde(skip)]
    pub probes: ProbeConfig,
    vantage: IgnoredAny,
    retention: IgnoredAny,
    timeouts: IgnoredAny,
    targets: IgnoredAny,
    jobs: IgnoredAny,
    schedules: IgnoredAny,
}

impl Config {
    pub fn load(globals: &Globals) -> Result<Self> {
        Self::load_with(globals, Self::read)
    }

    /// A job's files may change or go while the configuration stays, and that must not stand in the way of a sweep.
    pub fn load_for_a_sweep(globals: &Globals) -> Result<ProbeConfig> {
        let read = |text: &str, _: &Path| {
            let root = document::parse(text)?;
            Ok(Self { probes: ProbeConfig::without_work(&root)?, ..root.to()? })
        };
        Ok(Self::load_with(globals, read)?.probes)
    }

    fn load_with(globals: &Globals, read: fn(&str, &Path) -> Result<Self, Problem>) -> Result<Self> {
        let Some(path) = globals.config_file() else { return Ok(Self::default()) };
        let (bytes, file) = (crate::output::read_input(path)?, path.display().to_string());
        let config = document::decode(&bytes).and_then(|text| read(&text, path.parent().unwrap_or(path)));
        let mut config = config.map_err(|problem| {
            // A mistake in a job's own file names that file.
            let file = problem.file.clone().unwrap_or_else(|| file.clone());
            without_secrets(problem).in_file(file)
        })?;
        config.probes.file = Some(file);
        Ok(config)
    }

    fn read(text: &str, folder: &Path) -> Result<Self, Problem> {
        let root = document::parse(text)?;
        sanderling_probes::Job::refuse_tags(text, Some("jobs"))?;
        let mut config: Self = root.to()?;
        for (report, node) in config.reports.iter_mut().zip(root.get("reports").map_or(&[][..], Node::items))
        {
            report.line = node.line;
        }
        for (pull, node) in config.usage.iter_mut().zip(root.get("usage").map_or(&[][..], Node::items)) {
            pull.line = node.line;
        }
        Ok(Self { probes: ProbeConfig::read(&root, folder)?, ..config })
    }
}

/// The line says where the mistake is, so the message can do without what was pasted there.
fn without_secrets(problem: Problem) -> Problem {
    // A value in place of a section is most often that section's key or URL, whatever it looks like.
    let message = match problem.message.split_once(", but found `") {
        Some((expected, _)) => format!("{expected}, but found a single value"),
        None => secrets::hide(&problem.message),
    };
    Problem { field: secrets::hide(&problem.field), message, ..problem }
}

pub fn duration(seconds: Seconds) -> Duration {
    Duration::from_millis(seconds.millis())
}

/// Names are keys in the store, and are shown in tables, logs and labels.
pub fn check_name(name: &str) -> Result<(), Problem> {
    if name.trim().is_empty() || name.chars().count() > 64 || name.contains(char::is_control) {
        return Err(Problem::new("a name must be one line of 1 to 64 characters"));
    }
    Ok(())
}
