//! `sanderling.yaml`.

mod probing;
mod schedules;
mod targets;

use std::path::Path;
use std::time::Duration;

use sanderling_catalog::document::{self, Node, Problem};
use sanderling_catalog::units::Seconds;
use serde::Deserialize;
use serde::de::IgnoredAny;

pub use self::probing::ProbeConfig;
pub use self::schedules::{Cadence, Schedule};
pub use self::targets::{Canary, LOCAL, TargetConfig};
use crate::{failure::Result, globals::Globals};

const USUAL_FILE: &str = "sanderling.yaml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub reports: Vec<crate::reporting::ScheduledReport>,
    pub webhooks: Vec<crate::deciding::Webhook>,

    /// Read from the keys below by code that knows their lines, for mistakes that span several keys.
    #[serde(skip)]
    pub probes: ProbeConfig,
    vantage: IgnoredAny,
    retention: IgnoredAny,
    timeouts: IgnoredAny,
    targets: IgnoredAny,
    schedules: IgnoredAny,
}

impl Config {
    pub fn load(globals: &Globals) -> Result<Self> {
        let usual = Some(Path::new(USUAL_FILE)).filter(|path| path.exists());
        let Some(path) = globals.config.as_deref().or(usual) else { return Ok(Self::default()) };
        let (bytes, file) = (crate::output::read_input(path)?, path.display().to_string());
        let mut config = Self::read(&bytes).map_err(|problem| problem.in_file(&file))?;
        config.probes.file = Some(file);
        Ok(config)
    }

    fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let root = document::parse(&document::decode(bytes)?)?;
        let mut config: Self = root.to()?;
        for (report, node) in config.reports.iter_mut().zip(root.get("reports").map_or(&[][..], Node::items))
        {
            report.line = node.line;
        }
        Ok(Self { probes: ProbeConfig::read(&root)?, ..config })
    }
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
