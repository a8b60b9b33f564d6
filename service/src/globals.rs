//! The flags that every command takes, and what they open.

use std::path::{Path, PathBuf};

use chrono::{NaiveDate, Utc};
use sanderling_advisor::query::Day;
use sanderling_catalog::{Catalog, File, Files};
use sanderling_store::Store;

use crate::{
    failure::{Failure, Result},
    snapshot::Snapshot,
};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Data")]
pub struct Globals {
    /// The store: sqlite://PATH or postgres://... [default: a SQLite file in your data folder]
    #[arg(long, global = true, env = "SANDERLING_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    pub database: Option<String>,
    /// A folder of offerings to use in place of the built-in catalog
    #[arg(long, global = true, env = "SANDERLING_CATALOG", value_name = "DIR")]
    pub catalog: Option<PathBuf>,
    /// Your own rates, limits and facts, laid over the catalog; may be repeated
    #[arg(long, global = true, env = "SANDERLING_OVERLAY", value_name = "FILE")]
    pub overlay: Vec<PathBuf>,
    /// Targets, budgets and schedules [default: sanderling.yaml, if it is in this folder]
    #[arg(long, global = true, env = "SANDERLING_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
}

pub fn today() -> NaiveDate {
    Utc::now().date_naive()
}

impl Globals {
    pub fn database_url(&self) -> Result<String> {
        let default =
            || Some(format!("sqlite://{}", dirs::data_dir()?.join("sanderling/sanderling.db").display()));
        let stated = self.database.clone().filter(|url| !url.trim().is_empty());
        stated
            .or_else(default)
            .ok_or_else(|| Failure::failed("there is no home folder for the store; pass --database"))
    }

    pub async fn open_store(&self) -> Result<Store> {
        Ok(Store::open(&self.database_url()?).await?)
    }

    /// The catalog's files, with the overlays.
    pub fn catalog_files(&self) -> Result<Files> {
        let files = self.catalog.as_deref().map_or_else(|| Ok(Files::built_in()), Files::from_folder)?;
        self.with_overlays(files)
    }

    pub fn with_overlays(&self, mut files: Files) -> Result<Files> {
        for path in &self.overlay {
            files.overlays.push(File::read(path)?);
        }
        Ok(files)
    }

    /// Refuses an `--out` that would replace a file which the command reads.
    pub fn spare_inputs<'a>(
        &'a self,
        out: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let Some(out) = out.and_then(|out| out.canonicalize().ok()) else { return Ok(()) };
        let mut inputs = inputs.into_iter().chain(&self.overlay).chain(&self.config);
        match inputs.find(|input| input.canonicalize().is_ok_and(|input| input == out)) {
            Some(input) => Err(Failure::bad_input(format!(
                "--out: {} is also an input; choose another name",
                input.display()
            ))),
            None => Ok(()),
        }
    }

    pub fn load_catalog(&self) -> Result<Catalog> {
        Ok(Catalog::load(&self.catalog_files()?)?)
    }

    /// What a one-off command answers from. It does without measurements if the default store cannot be opened.
    pub async fn snapshot(&self) -> Result<Snapshot> {
        let snapshot = Snapshot::without_measurements(self.catalog_files()?)?;
        match self.open_store().await {
            Ok(store) => {
                let measured = snapshot.served_from(&store).await;
                store.close().await;
                measured
            }
            Err(cause) if self.database.is_none() => {
                tracing::warn!("answering without your own measurements: {cause}");
                Ok(snapshot)
            }
            Err(cause) => Err(cause),
        }
    }

    /// The snapshot as it is or, for a past day, with what had been measured by then.
    pub async fn as_of(&self, snapshot: Snapshot, as_of: Option<Day>) -> Result<Snapshot> {
        let Some(day) = snapshot.past_day(as_of) else { return Ok(snapshot) };
        let store = self.open_store().await?;
        let measured = snapshot.measured_until(day, &store).await;
        store.close().await;
        measured
    }
}
