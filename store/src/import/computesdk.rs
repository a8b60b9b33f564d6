//! ComputeSDK's time-to-interactive results. Only the raw iterations are used, since the published
//! summaries are trimmed.

use std::collections::BTreeSet;
use std::path::Path;

use chrono::{DateTime, Datelike, Utc};
use sanderling_catalog::document::{Problem, check_utf8};
use sanderling_probes::{ErrorKind, Failure, Mode, Redactor, Sample};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::excuses::excuse;
use super::json::{check_past, problem};

pub(super) const PUBLISHER: &str = "ComputeSDK";
pub(super) const SOURCE: &str = "https://github.com/computesdk/benchmarks";
const VANTAGE: &str = "computesdk-ci";

/// The month and day in 2026 from which each probe ran. The files' own `version` does not tell.
const PROBES: [((u32, u32), &str); 3] = [
    // A shell `echo`.
    ((1, 1), "computesdk-1"),
    // `node -v`, with its exit code checked.
    ((3, 12), "computesdk-2"),
    // An identity check came first, inside the timed span.
    ((5, 2), "computesdk-3"),
];

/// The year, month and day from which the adapter `railway` made Railway's sandboxes, and no longer its services.
const RAILWAY_SANDBOXES_FROM: Day = (2026, (6, 10));

type Day = (i32, (u32, u32));

const LONGEST_NAME: usize = 64;
const SLOWEST_MS: f64 = 86_400_000.0;

/// One file.
#[derive(Debug, Deserialize)]
pub(super) struct Run {
    timestamp: DateTime<Utc>,
    results: Vec<Entry>,
    /// The mode of an entry that states none and never succeeded.
    #[serde(skip)]
    usual_mode: Option<Mode>,
}

#[derive(Debug, Deserialize)]
struct Entry {
    provider: Text,
    mode: Option<StatedMode>,
    concurrency: Option<u32>,
    iterations: Vec<Iteration>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StatedMode {
    Sequential,
    Staggered,
    #[serde(alias = "concurrent")]
    Burst,
}

#[derive(Debug, Deserialize)]
struct Iteration {
    #[serde(rename = "ttiMs")]
    tti_ms: Option<f64>,
    error: Option<Text>,
}

/// A string that is stored, and so must not have been garbled by the file's encoding.
#[derive(Debug)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        check_utf8(&text).map_err(D::Error::custom)?;
        Ok(Self(text))
    }
}

impl Iteration {
    /// A failure is published as 0 ms, or with no time.
    fn time(&self) -> Option<f64> {
        self.tti_ms.filter(|&ms| ms > 0.0 && self.error().is_none_or(str::is_empty))
    }

    fn error(&self) -> Option<&str> {
        self.error.as_ref().map(|Text(text)| text.as_str())
    }
}

impl Entry {
    fn name(&self) -> String {
        self.provider.0.trim().to_lowercase()
    }

    fn stated_mode(&self) -> Option<Mode> {
        match self.mode {
            Some(StatedMode::Sequential) => Some(Mode::Sequential),
            Some(StatedMode::Staggered) => Some(Mode::Staggered),
            Some(StatedMode::Burst) => Some(Mode::Burst),
            // Later files leave the mode out for a provider that always failed.
            None => self.iterations.iter().find_map(Iteration::time).map(|_| Mode::Sequential),
        }
    }

    fn check(&self) -> Result<(), Problem> {
        let name = self.name();
        if name.is_empty() || name.len() > LONGEST_NAME || name.contains(|c: char| c.is_control() || c == '|')
        {
            let message =
                format!("`{name}` is not a provider's name of up to {LONGEST_NAME} plain characters");
            return Err(Problem::new(message).under("provider"));
        }
        for (index, iteration) in self.iterations.iter().enumerate() {
            let message = match iteration.tti_ms {
                None if iteration.error.is_none() => "has neither `ttiMs` nor `error`".to_owned(),
                Some(ms) if !(0.0..=SLOWEST_MS).contains(&ms) => format!("{ms} ms is not a start time"),
                _ => continue,
            };
            return Err(Problem::new(message).under(&format!("iterations[{index}]")));
        }
        Ok(())
    }
}

impl Run {
    /// `None` for JSON that is something else, such as the publisher's browser or storage results.
    pub fn read(text: &str, path: &Path) -> Result<Option<Self>, Problem> {
        let document: Value = serde_json::from_str(text).map_err(|error| problem("is not JSON", &error))?;
        let entries = document["results"].as_array().map_or(&[][..], Vec::as_slice);
        let is_timed = |value: &Value| value.get("ttiMs").is_some();
        let has_start_times = |entry: &Value| {
            is_timed(&entry["summary"])
                || entry["iterations"].as_array().is_some_and(|all| all.iter().any(is_timed))
        };
        if !entries.iter().any(has_start_times) {
            return Ok(None);
        }
        let version = &document["version"];
        if !version.is_null() && version.to_string().trim_matches('"').split('.').next() != Some("1") {
            return Err(Problem::new(format!("is in format {version}, and only 1.x is known")));
        }
        let mut run: Self = serde_json::from_str(text)
            .map_err(|error| problem("cannot be read as a ComputeSDK result", &error))?;
        check_past(run.timestamp).map_err(|problem| problem.under("timestamp"))?;
        let modes: BTreeSet<Mode> = run.results.iter().filter_map(Entry::stated_mode).collect();
        run.usual_mode = if modes.len() == 1 { modes.first().copied() } else { mode_of_folder(path) };
        let mut seen = BTreeSet::new();
        for (index, entry) in run.results.iter().enumerate() {
            let field = format!("results[{index}]");
            entry.check().map_err(|problem| problem.under(&field))?;
            if !seen.insert((run.mode_of(entry), entry.name())) {
                return Err(Problem::new(format!("`{}` is listed twice", entry.name())).under(&field));
            }
        }
        Ok(Some(run))
    }

    fn mode_of(&self, entry: &Entry) -> Mode {
        entry.stated_mode().or(self.usual_mode).unwrap_or(Mode::Sequential)
    }

    /// Their ids are the same for every copy of a run, whatever its file is called.
    pub fn samples(&self) -> Vec<Sample> {
        let at = self.timestamp;
        let day = (at.year(), (at.month(), at.day()));
        let (_, probe) = *PROBES.iter().rfind(|(from, _)| (2026, *from) <= day).unwrap_or(&PROBES[0]);
        let mut samples = Vec::new();
        for entry in &self.results {
            let (name, mode) = (entry.name(), self.mode_of(entry));
            let offering = offering_of(&name, day);
            let run = format!("computesdk:{}:{mode}:{name}", at.timestamp_millis());
            let launched = entry.concurrency.or(entry.iterations.len().try_into().ok()).unwrap_or(u32::MAX);
            for (index, iteration) in entry.iterations.iter().enumerate() {
                let id = format!("{run}:{index:04}");
                let mut sample = Sample::new(id, run.clone(), offering.into(), VANTAGE.into(), at);
                (sample.publisher, sample.source) = (Some(PUBLISHER.into()), Some(SOURCE.into()));
                sample.runtime = runtime_of(&name).map(String::from);
                (sample.mode, sample.probe_version) = (mode, probe.into());
                sample.concurrency = if mode == Mode::Sequential { 1 } else { launched };
                (sample.ok, sample.tti_ms) = (iteration.time().is_some(), iteration.time());
                if !sample.ok {
                    let failure = failure(iteration.error().unwrap_or("no time was recorded"));
                    (sample.blame, sample.error) = (failure.kind.map(ErrorKind::blame), Some(failure));
                }
                samples.push(sample);
            }
        }
        samples
    }
}

/// What the publisher's adapter of that name measured on that day. A change here needs a migration like 0066,
/// for the samples that are already stored.
fn offering_of(provider: &str, day: Day) -> &str {
    match provider {
        "cloud-run" => "google-cloud-run",
        "cloudflare" => "cloudflare-sandbox",
        "sprites" => "fly-sprites",
        "upstash" => "upstash-box",
        "vercel" => "vercel-sandbox",
        // In the catalog these names are other products of the same vendors.
        "microsandbox" => "microsandbox-cloud",
        "railway" if day < RAILWAY_SANDBOXES_FROM => "railway-services",
        "render" => "render-services",
        same => same,
    }
}

/// Where the benchmark asks for another runtime than the offering's default.
fn runtime_of(provider: &str) -> Option<&'static str> {
    (provider == "upstash").then_some("ephemeral")
}

fn failure(message: &str) -> Failure {
    Failure { phase: None, kind: excuse(message), message: Redactor::default().excerpt(message) }
}

/// The last resort, for a file in which nothing succeeded.
fn mode_of_folder(path: &Path) -> Option<Mode> {
    let path = std::path::absolute(path).ok()?;
    path.parent()?.file_name()?.to_str()?.trim_end_matches("_tti").parse().ok()
}
