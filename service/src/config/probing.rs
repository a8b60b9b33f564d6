//! The keys of `sanderling.yaml` that concern probes.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use chrono::TimeDelta;
use sanderling_catalog::document::{Content, Node, Problem};
use sanderling_catalog::suggestion;
use sanderling_catalog::units::Seconds;
use sanderling_probes::{Job, JobSupport, NotAllowed, Patience, drivers, host_name};
use sanderling_store::Store;
use serde::Deserialize;

use super::jobs::Jobs;
use super::{LOCAL, Schedule, TargetConfig, check_name, duration, vantage};
use crate::failure::Failure;

/// No wait may outlast the shortest lifetime that a create asks for.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(240);

#[derive(Clone, Debug)]
pub struct ProbeConfig {
    /// The file that this came from, for messages.
    pub file: Option<String>,
    /// The name of the place where this process runs. Call [`Self::settle_vantage`] before probing.
    pub vantage: String,
    pub is_vantage_stated: bool,
    /// `None` keeps everything.
    pub retention: Option<TimeDelta>,
    pub patience: Patience,
    pub targets: BTreeMap<String, TargetConfig>,
    pub jobs: Jobs,
    pub schedules: Vec<Schedule>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Timeouts {
    step: Option<Seconds>,
    teardown: Option<Seconds>,
    grace: Option<Seconds>,
    unlisted: Option<Seconds>,
    store: Option<Seconds>,
}

impl Default for ProbeConfig {
    fn default() -> Self {
        Self {
            file: None,
            vantage: host_name(),
            is_vantage_stated: false,
            retention: None,
            patience: Patience::default(),
            targets: BTreeMap::new(),
            jobs: Jobs::default(),
            schedules: vec![Schedule::local()],
        }
    }
}

impl ProbeConfig {
    /// `folder` is the one that holds the file.
    pub(super) fn read(root: &Node, folder: &Path) -> Result<Self, Problem> {
        let mut probing = Self::without_work(root)?;
        probing.jobs = Jobs::read(root, folder)?;
        if let Some(schedules) = root.get("schedules") {
            probing.schedules.clear();
            for node in schedules.items() {
                probing
                    .add_schedule(node)
                    .map_err(|problem| located(node, problem).at(node.line).under("schedules"))?;
            }
        }
        Ok(probing)
    }

    /// All but `jobs` and `schedules`.
    pub(super) fn without_work(root: &Node) -> Result<Self, Problem> {
        let mut probing = Self { patience: patience(root)?, ..Self::default() };
        if let Some(vantage) = root.field::<String>("vantage")? {
            check_name(&vantage).map_err(|problem| within(root, "vantage", problem))?;
            (probing.vantage, probing.is_vantage_stated) = (vantage, true);
        }
        if let Some(retention) = root.field::<Seconds>("retention")? {
            let kept = TimeDelta::from_std(duration(retention)).ok().filter(|kept| kept.num_days() >= 1);
            probing.retention =
                Some(kept.ok_or_else(|| within(root, "retention", Problem::new("it must be at least 1d")))?);
        }
        probing.targets = root.field("targets")?.unwrap_or_default();
        for entry in root.get("targets").map(Node::entries).unwrap_or_default() {
            let Some(target) = probing.targets.get_mut(&entry.key) else { continue };
            target.line = entry.line;
            target.check(&entry.key).map_err(|problem| {
                located(&entry.value, problem).at(entry.line).under(&entry.key).under("targets")
            })?;
        }
        Ok(probing)
    }

    /// Takes the vantage that this place has had before, unless one is stated.
    pub async fn settle_vantage(&mut self, store: &Store) -> Result<(), Failure> {
        if !self.is_vantage_stated {
            self.vantage = vantage::by_default(store).await?;
        }
        Ok(())
    }

    fn add_schedule(&mut self, node: &Node) -> Result<(), Problem> {
        let schedule = Schedule::read(node, &self.jobs)?;
        let (target, names) = (&schedule.order.target, self.target_names());
        if !names.contains(target) {
            return Err(Problem::new(format!(
                "there is no target `{target}`; {}",
                suggestion(target, &names)
            ))
            .under("target"));
        }
        if let Some(job) = &schedule.order.job {
            self.check_job(job, target).map_err(|why| Problem::new(why.to_string()).under("job"))?;
        }
        if self.schedules.iter().any(|other| other.name == schedule.name) {
            return Err(Problem::new(format!(
                "two schedules are called `{}`; give one a `name`",
                schedule.name
            )));
        }
        self.schedules.push(schedule);
        Ok(())
    }

    /// The defaults, if the file does not mention it.
    pub fn target(&self, name: &str) -> TargetConfig {
        self.targets.get(name).cloned().unwrap_or_default()
    }

    /// Why a target could never run a job, as far as that shows with no key and no driver.
    pub fn check_job(&self, job: &Job, target: &str) -> Result<(), NotAllowed> {
        if target != LOCAL {
            let driver = self.target(target).driver(target);
            return driver.map_or(Ok(()), |info| job.check_driver(target, &info));
        }
        // It may stand for any of these.
        let on_host = drivers().into_iter().filter(|info| info.jobs == JobSupport::OnHost);
        on_host.map(|info| job.check_driver(LOCAL, &info)).reduce(Result::or).unwrap_or(Ok(()))
    }

    /// `local`, every driver that means something with no configuration, and the configured targets.
    pub fn target_names(&self) -> Vec<String> {
        let listed = drivers().into_iter().filter(|info| !info.offering.is_empty()).map(|info| info.target);
        let mut names: Vec<String> = std::iter::once(LOCAL).chain(listed).map(String::from).collect();
        let configured: Vec<_> = self.targets.keys().filter(|name| !names.contains(name)).cloned().collect();
        names.extend(configured);
        names
    }
}

fn patience(root: &Node) -> Result<Patience, Problem> {
    let (written, usual) = (root.field::<Timeouts>("timeouts")?.unwrap_or_default(), Patience::default());
    let timeout = |key: &str, written: Option<Seconds>, usual| match written.map_or(usual, duration) {
        wait if !wait.is_zero() && wait <= LONGEST_TIMEOUT => Ok(wait),
        _ => Err(within(
            root,
            &format!("timeouts.{key}"),
            Problem::new("it must be more than 0s and at most 4m"),
        )),
    };
    Ok(Patience {
        step: timeout("step", written.step, usual.step)?,
        teardown: timeout("teardown", written.teardown, usual.teardown)?,
        grace: timeout("grace", written.grace, usual.grace)?,
        unlisted: written.unlisted.map(duration),
        store: timeout("store", written.store, usual.store)?,
    })
}

fn within(root: &Node, path: &str, problem: Problem) -> Problem {
    located(root, problem.under(path))
}

/// Gives a problem the line of its field, if the field is written.
fn located(node: &Node, problem: Problem) -> Problem {
    let line =
        node.get(&problem.field).filter(|field| field.content != Content::Empty).and_then(|field| field.line);
    problem.at(line)
}
