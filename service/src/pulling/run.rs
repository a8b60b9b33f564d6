//! One pull, as the command and the schedule both make it.

use chrono::{DateTime, Utc};
use sanderling_catalog::suggestion;
use sanderling_probes::{Settings, Variables};
use sanderling_store::{
    Store,
    usage::{Record, Source},
};
use sanderling_usage::pull::{self, Gap, Progress, Pull, Vendor};
use serde::Serialize;

use super::stored::{Stored, progress_of};
use crate::{
    config::ProbeConfig,
    failure::{Failure, Result},
    secrets,
};

#[derive(Serialize)]
pub struct Pulled {
    pub new: u64,
    pub changed: u64,
    #[serde(flatten)]
    pub stored: Stored,
}

/// The vendor behind a driver's name or a configured target.
pub fn vendor_of(target: &str, config: &ProbeConfig) -> Result<Vendor, String> {
    let Ok(driver) = config.target(target).driver(target) else {
        let mut names = config.target_names();
        names.retain(|name| config.targets.contains_key(name) || Vendor::of_driver(name).is_ok());
        return Err(format!(
            "there is no target `{}`; {}",
            secrets::hide(target),
            suggestion(target, &names)
        ));
    };
    Vendor::of_driver(driver.target)
}

/// Each page is stored as it comes, so this can be dropped at any point.
pub async fn pull(
    store: &Store,
    target: &str,
    vendor: Vendor,
    since: Option<DateTime<Utc>>,
) -> Result<Pulled> {
    let mut source = source(store, target, vendor).await?;
    let settings = Settings { variables: Variables::from_process(), ..Settings::default() };
    let failed = |error: sanderling_probes::Error, advice: &str| {
        Failure::failed(format!("{target}: {}{advice}", settings.redactor.redact(&error.message)))
    };
    let progress = progress_of(&source)?;
    let known_gaps = progress.gaps.len();
    let opened = Pull::open(vendor, &settings, progress, since, Utc::now()).await;
    let mut pull = opened.map_err(|error| failed(error, ""))?;
    let (mut new, mut changed) = (0, 0);
    loop {
        let advice = if pull.progress().is_interrupted() { "; the next pull goes on from here" } else { "" };
        let Some(page) = pull.next_page().await.map_err(|error| failed(error, advice))? else { break };
        source.progress = to_json(pull.progress())?;
        let records: Vec<Record> = page.into_iter().map(for_store).collect();
        let Some(added) = store.add_usage(&mut source, &records).await? else {
            return Err(Failure::failed(format!(
                "{target}: another process is pulling or deleting its usage"
            )));
        };
        (new, changed) = (new + added.new, changed + added.changed);
    }
    warn_of(target, &pull.progress().gaps[known_gaps..]);
    if let Some(remark) = pull::skipped_remark(&pull.progress().skipped) {
        tracing::warn!("{target}: {remark} A pull with --since asks again.");
    }
    Ok(Pulled { new, changed, stored: Stored::of(store, source).await? })
}

async fn source(store: &Store, target: &str, vendor: Vendor) -> Result<Source> {
    let driver = vendor.driver().to_owned();
    match store.usage_sources().await?.into_iter().find(|source| source.target == target) {
        Some(source) if source.driver == driver => Ok(source),
        Some(source) => Err(Failure::failed(format!(
            "{target}: its stored usage is from {}, not {driver}; rename the target, or run `usage delete` first",
            source.driver
        ))),
        None => Ok(Source {
            target: target.to_owned(),
            driver,
            progress: to_json(&Progress::default())?,
            revision: 0,
        }),
    }
}

fn to_json(progress: &Progress) -> Result<String> {
    serde_json::to_string(progress).map_err(Failure::failed)
}

fn for_store(record: pull::Record) -> Record {
    Record { json: record.json.to_string(), id: record.id, started_at: record.started_at }
}

fn warn_of(target: &str, gaps: &[Gap]) {
    for gap in gaps {
        tracing::warn!("{target}: {gap} Pull more often, or let `serve` do it.");
    }
}
