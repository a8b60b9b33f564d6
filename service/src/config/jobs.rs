//! The `jobs` section, and what a job's name or file stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sanderling_catalog::document::{Content, Entry, Node, Problem};
use sanderling_catalog::{list, same_spelling, suggestion};
use sanderling_probes::{Job, Order, Suite};

use super::{check_name, without_secrets};
use crate::secrets;

/// How many times a job runs, unless `samples` says.
const USUAL_RUNS: u32 = 3;

/// The configured jobs, by their keys.
#[derive(Clone, Debug, Default)]
pub struct Jobs(BTreeMap<String, Arc<Job>>);

/// A job, and its key if it is configured, or else its name.
#[derive(Clone)]
pub struct NamedJob {
    name: String,
    job: Arc<Job>,
}

impl Jobs {
    /// Paths are relative to `folder`.
    pub(super) fn read(root: &Node, folder: &Path) -> Result<Self, Problem> {
        root.field::<BTreeMap<String, serde::de::IgnoredAny>>("jobs")?;
        let entries = root.get("jobs").map(Node::entries).unwrap_or_default();
        let read = |entry: &Entry| match read_entry(entry, folder) {
            Ok(job) => Ok((entry.key.clone(), Arc::new(job))),
            Err(problem) if problem.file.is_some() => Err(problem),
            Err(problem) => Err(problem.at(entry.line).under(&entry.key).under("jobs")),
        };
        entries.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// Each with the key that `--job` takes.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Job)> {
        self.0.iter().map(|(key, job)| (key.as_str(), &**job))
    }

    /// All that a request may name.
    pub fn configured(&self, name: &str) -> Result<NamedJob, Problem> {
        self.find(name, "")?.ok_or_else(|| {
            let hint = match Vec::from_iter(self.0.keys()) {
                names if names.is_empty() => "it has none".to_owned(),
                names => suggestion(name, &names),
            };
            Problem::new(format!("it must name one of the `jobs` in the service's configuration; {hint}"))
        })
    }

    /// A configured job, or else a shipped one.
    pub fn named(&self, name: &str) -> Result<NamedJob, Problem> {
        let job = self.find(name, "")?.or_else(|| Job::shipped(name).map(NamedJob::from));
        job.ok_or_else(|| Problem::new(format!("there is no job `{name}`; {}", self.hint(name))))
    }

    /// What `--job` means: a file, or else `NAME[@VERSION]` in the configuration, in this folder or among the shipped.
    pub fn file_or_named(&self, path: &Path) -> Result<NamedJob, Problem> {
        let read = |path: &Path| read_file(path).map(NamedJob::from).map_err(without_secrets);
        if is_file(path) {
            return read(path);
        }
        let typed = path.to_string_lossy();
        let (name, version) = match typed.rsplit_once('@') {
            Some((name, version)) if version.chars().all(|c| c.is_ascii_hexdigit()) => {
                (name, version.to_lowercase())
            }
            _ => (&*typed, String::new()),
        };
        if let Some(job) = self.find(name, &version).map_err(|problem| problem.under("--job"))? {
            return Ok(job);
        }
        let files = ["yaml", "yml"].map(|extension| PathBuf::from(format!("{name}.{extension}")));
        let in_folder = files.iter().filter(|file| is_file(file)).map(|file| read(file));
        for found in in_folder.chain(Job::shipped(name).map(|job| Ok(job.into()))) {
            let found = found?;
            if found.job.version.starts_with(&version) {
                return Ok(found);
            }
        }
        let message = match version.as_str() {
            "" => format!("there is no file or job `{name}`; {}", self.hint(name)),
            _ => format!(
                "no job `{name}` of version {version} is configured, built in or in {name}.yaml here; \
                 pass that job's file, as it was when it was timed"
            ),
        };
        Err(Problem::new(message).under("--job"))
    }

    /// By its key, or else by its own name. `version` is the start of one, and may be empty.
    fn find(&self, name: &str, version: &str) -> Result<Option<NamedJob>, Problem> {
        let of_version = || self.0.iter().filter(|(_, job)| job.version.starts_with(version));
        let found = match of_version().find(|(key, _)| *key == name) {
            Some(by_key) => vec![by_key],
            None => Vec::from_iter(of_version().filter(|(_, job)| same_spelling(&job.name, name))),
        };
        if found.windows(2).any(|pair| pair[0].1 != pair[1].1) {
            let keys = list(&Vec::from_iter(found.iter().map(|(key, _)| format!("`{key}`"))), "or");
            return Err(Problem::new(format!("several configured jobs are named `{name}`; choose {keys}")));
        }
        Ok(found.first().map(|&(key, job)| NamedJob { name: key.clone(), job: job.clone() }))
    }

    fn hint(&self, name: &str) -> String {
        let shipped = Job::shipped_names().into_iter().filter(|name| !self.0.contains_key(*name));
        suggestion(
            name,
            &Vec::from_iter(self.0.keys().map(String::as_str).chain(shipped.map(|name| name as &str))),
        )
    }
}

impl From<Job> for NamedJob {
    fn from(job: Job) -> Self {
        Self { name: job.name.clone(), job: Arc::new(job) }
    }
}

impl NamedJob {
    /// The order with this job. A job has defaults of its own for `samples` and `suite`, so give those as stated.
    pub fn order(&self, order: Order, samples: Option<u32>, suite: Option<Suite>) -> Order {
        Order {
            samples: samples.unwrap_or(USUAL_RUNS),
            suite: suite.unwrap_or(Suite::Job),
            job_name: Some(self.name.clone()),
            ..order.with_job(self.job.clone())
        }
    }
}

/// A pipe counts, so that `--job <(...)` works.
fn is_file(path: &Path) -> bool {
    path.exists() && !path.is_dir()
}

fn read_entry(entry: &Entry, folder: &Path) -> Result<Job, Problem> {
    check_name(&entry.key)?;
    let Content::Text(written) = &entry.value.content else {
        return Job::from_node(&entry.value, folder, &entry.key).and_then(without_pasted_secrets);
    };
    match folder.join(written) {
        path if is_file(&path) => read_file(&path),
        path => {
            Job::shipped(written).ok_or_else(|| Problem::new(format!("there is no file {}", path.display())))
        }
    }
}

fn read_file(path: &Path) -> Result<Job, Problem> {
    without_pasted_secrets(Job::read(path)?).map_err(|problem| problem.in_file(path.display().to_string()))
}

/// Many tokens would pass for the name of a variable, and the message that it is unset would then quote one.
fn without_pasted_secrets(job: Job) -> Result<Job, Problem> {
    if job.secrets.iter().any(|name| name.contains(char::is_lowercase) && secrets::hide(name) != *name) {
        let message =
            "one of them looks like a secret itself; list the names of variables, such as NPM_TOKEN";
        return Err(Problem::new(message).under("secrets"));
    }
    Ok(job)
}
