//! `export`.

use std::{
    io::{self, BufWriter, ErrorKind, IsTerminal, Write},
    path::{Path, PathBuf},
};

use sanderling_catalog::units::counted;
use sanderling_store::{
    Store,
    export::{Error, Format},
    measurements::Selection,
};

use super::filters::Filters;
use crate::{
    failure::{Failure, Result},
    files::{Draft, Readers},
    globals::Globals,
    output::{file_named, tell},
};

const EXAMPLES: &str = "\
Examples:
  sanderling export --out samples.parquet
  sanderling export --publisher own --offering e2b > e2b.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// csv or parquet [default: by the file's extension, or else csv]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
}

pub async fn run(args: Args, globals: &Globals) -> Result<()> {
    let out = file_named(args.out.as_deref());
    globals.spare_inputs(out, [])?;
    let format = args.format.or_else(|| out?.extension()?.to_str()?.parse().ok()).unwrap_or(Format::Csv);
    if out.is_none() && format == Format::Parquet && io::stdout().is_terminal() {
        return Err(Failure::bad_input("Parquet is not text; pass --out FILE or redirect the output"));
    }
    let (catalog, store) = (globals.load_catalog()?, globals.open_store_to_read().await?);
    let written = async {
        let selection = args.filters.selection(&catalog, &store).await?;
        let Some(path) = out else {
            return match write(&store, &selection, format, io::stdout()).await {
                Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                written => written.map(drop).map_err(Failure::failed),
            };
        };
        let count = save(&store, &selection, format, path).await;
        let count = count.map_err(|error| Failure::failed(format!("{}: {error}", path.display())))?;
        tell(&format!("Wrote {} to {}.", counted(count, "sample"), path.display()));
        Ok(())
    }
    .await;
    store.close().await;
    written
}

/// An earlier file is replaced only by a whole export.
async fn save(store: &Store, selection: &Selection, format: Format, path: &Path) -> Result<u64, Error> {
    // Samples hold providers' own error text, which can name an account.
    let draft = Draft::of(path, Readers::Owner)?;
    let count = write(store, selection, format, draft.file()).await?;
    draft.publish()?;
    Ok(count)
}

async fn write(
    store: &Store,
    selection: &Selection,
    format: Format,
    out: impl Write + Send,
) -> Result<u64, Error> {
    let mut out = BufWriter::new(out);
    let count = store.export(selection, format, &mut out).await?;
    out.flush()?;
    Ok(count)
}
