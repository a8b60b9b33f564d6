//! The `jobs` section, and what a job's name or file stands for.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use sanderling_catalog::document::{Content, Entry, Node, Problem};
use sanderling_catalog::suggestion;
use sanderling_probes::{Job, Order, Suite};

use super::{check_name, without_secrets};
use crate::secrets;

/// How many times a job runs, unless `samples` says.
const USUAL_RUNS: u32 = 3;

/// The configured jobs, by their keys.
#[derive(Clone, Debug, Default)]
pub struct Jobs(BTreeMap<String, Arc<Job>>);

/// A job, and the name by which it was asked for.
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
        let job = self.0.get(name).cloned().ok_or_else(|| {
            let hint = match Vec::from_iter(self.0.keys()) {
                names if names.is_empty() => "it has none".to_owned(),
                names => suggestion(name, &names),
            };
            Problem::new(format!("it must name one of the `jobs` in the service's configuration; {hint}"))
        })?;
        Ok(NamedJob { name: name.to_owned(), job })
    }

    /// A configured job, or else a shipped one.
    pub fn named(&self, name: &str) -> Result<NamedJob, Problem> {
        let job = self.0.get(name).cloned().or_else(|| Job::shipped(name).map(Arc::new));
        let job =
            job.ok_or_else(|| Problem::new(format!("there is no job `{name}`; {}", self.hint(name))))?;
        Ok(NamedJob { name: name.to_owned(), job })
    }

    /// What `--job` means: a file, or else a name.
    pub fn file_or_named(&self, path: &Path) -> Result<NamedJob, Problem> {
        if is_file(path) {
            let job = read_file(path).map_err(without_secrets)?;
            return Ok(NamedJob { name: job.name.clone(), job: Arc::new(job) });
        }
        let name = path.to_string_lossy();
        self.named(&name).map_err(|_| {
            Problem::new(format!("there is no file or job `{name}`; {}", self.hint(&name))).under("--job")
        })
    }

    fn hint(&self, name: &str) -> String {
        let shipped = Job::shipped_names().into_iter().filter(|name| !self.0.contains_key(*name));
        suggestion(
            name,
            &Vec::from_iter(self.0.keys().map(String::as_str).chain(shipped.map(|name| name as &str))),
        )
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
