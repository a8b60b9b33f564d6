//! `catalog list|show|hosts|check|verify|export|new|diff|revisions|schema`.

use std::path::{Path, PathBuf};

use sanderling_advisor::{Bill, Library, Query, query::Day};
use sanderling_catalog::{
    Catalog, Files, Host, Revision,
    diff::{Change, changes},
    offering_schema, review_with,
    units::Usd,
};
use serde::Serialize;
use serde_json::json;

use super::{authoring, query::QueryFlags};
use crate::{
    failure::{Failure, Result},
    globals::{Globals, today},
    http::paging::Next,
    listings::{OfferingPage, day_or_today, listings},
    output::{Output, print_json, table},
    text, verifying,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List every offering
    #[command(after_help = "\
Examples:
  sanderling catalog list
  sanderling catalog list --as-of 2026-06-01 --format json")]
    List(OnDay),
    /// Show every claim, price, timing, event and source of one offering
    #[command(after_help = "\
Examples:
  sanderling catalog show e2b
  sanderling catalog show modal --overlay our-rates.yaml")]
    Show {
        /// An offering, as `catalog list` names it
        id: String,
        /// List the steps of each job too
        #[arg(long, short)]
        verbose: bool,
        #[command(flatten)]
        on: OnDay,
    },
    /// List the cloud hosts from which your own cloud bill is estimated
    #[command(after_help = "\
Examples:
  sanderling catalog hosts")]
    Hosts(Output),
    /// List every mistake in a catalog and its overlays, and the facts that are stale
    #[command(after_help = "\
Examples:
  sanderling catalog check --overlay our-rates.yaml
  sanderling catalog check catalog/offerings --strict")]
    Check {
        /// A folder, one offering's file or an overlay [default: --catalog, or the built-in catalog]
        path: Option<PathBuf>,
        /// Exit with 3 if a fact is stale
        #[arg(long)]
        strict: bool,
        /// List every stale and disputed fact
        #[arg(long, short)]
        verbose: bool,
        #[command(flatten)]
        on: OnDay,
    },
    /// Read the vendors' pages again, and say which prices and limits have changed
    Verify(verifying::Args),
    /// Write the built-in catalog to a folder, to edit and use with --catalog
    #[command(after_help = "\
Examples:
  sanderling catalog export our-catalog")]
    Export {
        /// A folder that is new or empty
        folder: PathBuf,
        #[command(flatten)]
        output: Output,
    },
    /// Print a commented starter for a vendor that the catalog lacks
    #[command(after_help = "\
Examples:
  sanderling catalog new acme --as-overlay --out acme-quote.yaml
  sanderling catalog new acme > acme.yaml")]
    New {
        /// The offering's id, which is also the name of its file
        id: String,
        /// Make it an overlay, which needs no sources and no copy of the catalog
        #[arg(long)]
        as_overlay: bool,
        /// Write it to this new file
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Say what changed between two catalogs and, given a query, what it does to the bills
    #[command(after_help = "\
Examples:
  sanderling catalog diff built-in catalog/offerings
  sanderling catalog diff built-in current query.yaml --overlay our-rates.yaml")]
    Diff {
        /// The older catalog: a folder, `built-in`, `current`, or a version or digest from `catalog revisions`
        before: String,
        /// The same, for the newer catalog
        after: String,
        /// A query to price on both
        file: Option<PathBuf>,
        /// The same as FILE
        #[arg(long, value_name = "FILE", conflicts_with = "file")]
        query: Option<PathBuf>,
        #[command(flatten)]
        flags: QueryFlags,
        #[command(flatten)]
        output: Output,
    },
    /// List the catalogs that your answers have been made from
    #[command(after_help = "\
Examples:
  sanderling catalog revisions")]
    Revisions(Output),
    /// Print the JSON Schema of an offering's file, for editors
    #[command(after_help = "\
Examples:
  sanderling catalog schema > offering.schema.json")]
    Schema,
}

#[derive(clap::Args)]
pub struct OnDay {
    /// As on this day [default: today]
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
pub struct Difference {
    pub before: Revision,
    pub after: Revision,
    pub changes: Vec<Change>,
    /// `None` without a query; otherwise the bills that differ.
    pub bills: Option<Vec<BillChange>>,
}

#[derive(Serialize)]
pub struct BillChange {
    pub offering: String,
    pub before: Option<Bill>,
    pub after: Option<Bill>,
    /// `None` unless both have a total.
    pub difference: Option<Usd>,
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    match command {
        Command::List(on) => {
            let catalog = globals.load_catalog()?;
            let offerings = listings(&catalog.offerings, day_or_today(on.as_of));
            let all = OfferingPage { catalog: catalog.revision, offerings, next: Next::default() };
            on.output.show(&all, |all| text::listings(&all.catalog, &all.offerings))
        }
        Command::Show { id, verbose, on } => {
            let snapshot = globals.as_of(globals.snapshot().await?, on.as_of).await?;
            let offering = snapshot.catalog.offering_called(&id).map_err(Failure::NotFound)?;
            on.output
                .show(&offering.profile(day_or_today(on.as_of)), |profile| text::profile(profile, verbose))
        }
        Command::Hosts(output) => {
            let hosts = Vec::from_iter(globals.load_catalog()?.hosts.iter().map(Host::view));
            output.show(&json!({"hosts": hosts}), |_| text::hosts(&hosts))
        }
        Command::Export { folder, output } => authoring::export(&folder, output),
        Command::New { id, as_overlay, out, output } => {
            authoring::start(&id, as_overlay, out.as_deref(), output)
        }
        Command::Check { path, strict, verbose, on } => {
            let files = authoring::to_check(path, globals)?;
            let day = day_or_today(on.as_of);
            let review = review_with(&files, today(), day, &globals.rereadings_on(day).await);
            on.output.show(&review, |review| text::review(review, verbose))?;
            match (review.problems.len(), review.stale.len()) {
                (0, stale @ 1..) if strict => Err(Failure::DoesNotHold(format!("Stale facts: {stale}."))),
                (0, _) => Ok(()),
                (problems, _) => Err(Failure::bad_input(format!("problems in the catalog: {problems}"))),
            }
        }
        Command::Verify(args) => verifying::run(args, globals).await,
        Command::Diff { before, after, file, query, flags, output } => {
            let (before, after) = (find(&before, globals).await?, find(&after, globals).await?);
            let file = file.or(query);
            let is_priced = file.is_some() || flags.0.iter().any(|(name, _)| name != "as-of");
            let query = flags.read(file.as_deref(), &after)?;
            let difference = Difference {
                changes: changes(&before, &after, day_or_today(query.as_of)),
                bills: is_priced.then(|| bill_changes(&before, &after, &query)).transpose()?,
                before: before.revision,
                after: after.revision,
            };
            output.show(&difference, text::difference)
        }
        Command::Revisions(output) => {
            let revisions = globals.open_store_to_read().await?.revisions().await?;
            let rows = revisions.iter().map(|kept| {
                [
                    kept.digest.chars().take(12).collect(),
                    kept.version.clone(),
                    kept.first_served_at.to_string(),
                ]
            });
            output.show(&json!({"revisions": revisions}), |_| match revisions.is_empty() {
                true => "No revision is stored yet. The store keeps each one that an answer is made from.\n"
                    .to_owned(),
                false => table(&["digest", "version", "first used"], rows),
            })
        }
        Command::Schema => print_json(&offering_schema()),
    }
}

async fn find(name: &str, globals: &Globals) -> Result<Catalog> {
    let files = match name {
        _ if Path::new(name).is_dir() => Files::from_folder(Path::new(name))?,
        "built-in" | "builtin" => Files::built_in(),
        "current" => globals.catalog_files()?,
        _ => return Ok(Catalog::load(&stored(name, globals).await?)?),
    };
    Ok(Catalog::load_checked(&files, today())?)
}

async fn stored(name: &str, globals: &Globals) -> Result<Files> {
    let store = globals.open_store_to_read().await?;
    let mut revisions = store.revisions().await?;
    revisions.retain(|kept| kept.version == name || (name.len() >= 4 && kept.digest.starts_with(name)));
    let files = match revisions.as_slice() {
        [] => None,
        [only] => store.revision_files(&only.digest).await?,
        _ => {
            return Err(Failure::bad_input(format!(
                "`{name}` fits several revisions; `catalog revisions` lists their digests"
            )));
        }
    };
    files.ok_or_else(|| {
        Failure::NotFound(format!(
            "`{name}` is neither a folder nor a stored revision; `catalog revisions` lists those"
        ))
    })
}

fn bill_changes(before: &Catalog, after: &Catalog, query: &Query) -> Result<Vec<BillChange>> {
    let bills = |catalog: &Catalog| -> Result<Vec<Bill>> {
        // The query may name offerings that only one side has.
        let mut query = query.clone();
        let named = std::mem::take(&mut query.include);
        query.include = named.iter().filter(|id| catalog.offering(id).is_ok()).cloned().collect();
        query.exclude.retain(|id| catalog.offering(id).is_ok());
        query.incumbent = None;
        if query.include.is_empty() && !named.is_empty() {
            return Ok(Vec::new());
        }
        let library = Library::new(catalog.clone(), &[], Vec::new());
        Ok(sanderling_advisor::estimate(library.on(today()), &query, None)?
            .bills
            .into_iter()
            .map(|quote| quote.bill)
            .collect())
    };
    let (old, new) = (bills(before)?, bills(after)?);
    let ids: std::collections::BTreeSet<&String> =
        old.iter().chain(&new).map(|bill| &bill.offering).collect();
    let change = |id: &String| {
        let [before, after] =
            [&old, &new].map(|bills| bills.iter().find(|bill| bill.offering == *id).cloned());
        let figures = |bill: &Option<Bill>| {
            bill.as_ref().map(|bill| (bill.total, bill.low, bill.high, bill.plan_name.clone()))
        };
        let totals =
            before.as_ref().and_then(|bill| bill.total).zip(after.as_ref().and_then(|bill| bill.total));
        let difference = totals.map(|(before, after)| Usd(after.0 - before.0));
        (figures(&before) != figures(&after)).then(|| BillChange {
            offering: id.clone(),
            before,
            after,
            difference,
        })
    };
    Ok(ids.into_iter().filter_map(change).collect())
}
