//! The flags that every command takes, and what they open.

use std::{
    fmt::Display,
    io::Read,
    path::{Path, PathBuf},
};

use chrono::{NaiveDate, Utc};
use sanderling_advisor::query::Day;
use sanderling_catalog::{Catalog, File, Files, Rereadings};
use sanderling_store::{Error as StoreError, Place, Store};

use crate::{
    failure::{Failure, Result},
    snapshot::Snapshot,
};

const USUAL_CONFIG: &str = "sanderling.yaml";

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

/// Replacing a store would lose its decisions and the ledger of live sandboxes.
fn is_database(path: &Path) -> bool {
    let mut start = [0; 16];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && &start == b"SQLite format 3\0"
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

    /// For a command that only reads, and so works on a full disk.
    pub async fn open_store_to_read(&self) -> Result<Store> {
        Ok(Store::open_to_read(&self.database_url()?).await?)
    }

    /// Opens the store for `work`, and closes it however that ends.
    pub async fn with_store<T>(&self, work: impl AsyncFnOnce(&Store) -> Result<T>) -> Result<T> {
        then_close(self.open_store().await?, work).await
    }

    pub async fn with_store_to_read<T>(&self, work: impl AsyncFnOnce(&Store) -> Result<T>) -> Result<T> {
        then_close(self.open_store_to_read().await?, work).await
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

    /// The file that `--config` names, or else the usual one if it is there.
    pub fn config_file(&self) -> Option<&Path> {
        self.config.as_deref().or(Some(Path::new(USUAL_CONFIG)).filter(|path| path.exists()))
    }

    /// Refuses an `--out` that would replace a store, or a file which the command reads. Ask while the store is
    /// closed, since closing any handle on its file drops this process's locks on it.
    pub fn spare_inputs<'a>(
        &'a self,
        out: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let Some((named, out)) = out.and_then(|out| Some((out, out.canonicalize().ok()?))) else {
            return Ok(());
        };
        let refuse = |path: &Path, what| {
            Err(Failure::bad_input(format!("--out: {} is {what}; choose another name", path.display())))
        };
        if is_database(&out) {
            return refuse(named, "a database");
        }
        let mut inputs =
            inputs.into_iter().chain(&self.overlay).map(PathBuf::as_path).chain(self.config_file());
        let same = inputs.find(|input| input.canonicalize().is_ok_and(|input| input == out));
        same.map_or(Ok(()), |input| refuse(input, "also an input"))
    }

    pub fn load_catalog(&self) -> Result<Catalog> {
        Ok(Catalog::load_checked(&self.catalog_files()?, today())?)
    }

    /// What a one-off command answers from. It does without the measurements of a store that cannot give them.
    pub async fn snapshot(&self) -> Result<Snapshot> {
        let unmeasured = Snapshot::without_measurements(self.catalog_files()?)?;
        let read = async |store: &Store| {
            let snapshot = unmeasured.measured_by(store).await?;
            let kept = store.keep_revision(&snapshot.catalog.revision, &snapshot.files, Utc::now()).await;
            Ok((snapshot, kept.is_ok()))
        };
        let Some((snapshot, is_kept)) = self.read_if_possible(read).await? else { return Ok(unmeasured) };
        if !is_kept && let Err(cause) = self.keep_revision(&snapshot).await {
            tracing::warn!("this revision of the catalog is not kept: {cause}");
        }
        Ok(snapshot)
    }

    /// The snapshot as it is or, for a past day, with what had been measured by then.
    pub async fn as_of(&self, snapshot: Snapshot, as_of: Option<Day>) -> Result<Snapshot> {
        match snapshot.past_day(as_of) {
            Some(day) => self.until(&snapshot, day).await,
            None => Ok(snapshot),
        }
    }

    /// The snapshot's catalog with what had been measured by the end of a day.
    pub async fn until(&self, snapshot: &Snapshot, day: NaiveDate) -> Result<Snapshot> {
        match self.read_if_possible(async |store| snapshot.measured_until(day, store).await).await? {
            Some(measured) => Ok(measured),
            None => Snapshot::without_measurements(Files::clone(&snapshot.files)),
        }
    }

    /// What `catalog verify` had found by a day. Files can be checked without it, so no fault of the store is an error.
    pub async fn rereadings_on(&self, day: NaiveDate) -> Rereadings {
        let found = self.read_if_possible(async |store| Ok(store.rereadings_on(day).await?)).await;
        let found = found
            .inspect_err(|cause| tracing::warn!("going on without the results of `catalog verify`: {cause}"));
        found.ok().flatten().unwrap_or_default()
    }

    /// `None`, with a warning, if the store's file is at fault. A mistake in naming the store is still an error,
    /// and so is a server that does not answer.
    pub async fn read_if_possible<T>(
        &self,
        read: impl AsyncFnOnce(&Store) -> Result<T>,
    ) -> Result<Option<T>> {
        let without = |cause: &dyn Display| {
            tracing::warn!("answering without your own measurements: {cause}");
            Ok(None)
        };
        let url = match self.database_url() {
            Ok(url) => url,
            Err(cause) => return without(&cause),
        };
        let place = Place::parse(&url)?;
        let store = match Store::open_to_read(&url).await {
            Ok(store) => store,
            Err(cause @ StoreError::Newer(_)) if self.database.is_some() => return Err(cause.into()),
            Err(cause) if matches!(place, Place::Server(_)) => return Err(cause.into()),
            Err(cause) => return without(&cause),
        };
        let read = read(&store).await;
        store.close().await;
        read.map(Some).or_else(|cause| without(&format!("cannot read the store at {place}: {cause}")))
    }

    /// The only write of a command that answers. It is rare, so the file is first checked for damage.
    async fn keep_revision(&self, snapshot: &Snapshot) -> Result<()> {
        let url = self.database_url()?;
        let (place, store) = (Place::parse(&url)?, Store::open_if_sound(&url).await?);
        let kept = store.keep_revision(&snapshot.catalog.revision, &snapshot.files, Utc::now()).await;
        store.close().await;
        kept.map_err(|cause| Failure::failed(format!("cannot write to the store at {place}: {cause}")))
    }
}

async fn then_close<T>(store: Store, work: impl AsyncFnOnce(&Store) -> Result<T>) -> Result<T> {
    let done = work(&store).await;
    store.close().await;
    done
}
