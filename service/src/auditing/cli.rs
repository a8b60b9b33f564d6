//! `audit`.

use std::path::{Path, PathBuf};

use sanderling_advisor::{Audit, AuditOptions, Invoice, audit};
use sanderling_catalog::{Catalog, document::Problem, list};
use sanderling_usage::Options;

use super::{is_amount, read_invoice};
use crate::{
    cli::{
        query::{QueryArgs, in_terms_of_flags},
        trace::TraceArgs,
    },
    documents::{Destination, Document, Style},
    failure::{Failure, Result},
    files::Readers,
    globals::Globals,
    output::read_input,
};

#[derive(clap::Args)]
#[command(after_help = "\
Give your plan with --plan. Requirements, such as --hipaa or --region eu, decide where a move may go.

Examples:
  sanderling audit --trace sessions.csv --offering e2b --plan pro
  sanderling audit e2b --trace sessions.csv --by team --invoice 4210.55
  sanderling audit --trace usage:e2b --month 2026-11 --out audit.html")]
pub struct Args {
    /// The offering that the sessions ran on [default: the one whose export the trace is]
    #[arg(long, value_name = "ID")]
    offering: Option<String>,
    /// Split the bill by a column of the trace, or by day, size, gpu, region, template or sandbox_id
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// The month to audit, as 2026-11 [default: the invoice's, or the trace's last whole one]
    #[arg(long, value_name = "MONTH")]
    month: Option<String>,
    /// What you were charged: an amount, a FOCUS file, Modal's billing report or Daytona's priced periods
    #[arg(long, value_name = "AMOUNT|FILE", allow_negative_numbers = true)]
    invoice: Option<PathBuf>,
    #[command(flatten)]
    trace: TraceArgs,
    /// text, json, html or md [default: by --out's extension, or text]
    #[arg(long, value_parser = Audit::style, help_heading = "Output")]
    format: Option<Style>,
    #[command(flatten)]
    destination: Destination,
    /// Show the itemised bill, every label and day, and the sessions behind each saving
    #[arg(long, short, help_heading = "Output")]
    verbose: bool,
    #[command(flatten, next_help_heading = None)]
    query: QueryArgs,
}

pub async fn run(args: Args, globals: &Globals) -> Result<()> {
    let out = args.destination.file();
    let inputs = || args.query.words.iter().chain(&args.trace.trace).chain(&args.invoice);
    globals.spare_inputs(out, inputs())?;
    if inputs().filter(|input| *input == Path::new("-")).count() > 1 {
        return Err(Failure::bad_input("only one of the trace, the invoice and the query can be `-`"));
    }
    let style = args.destination.style(args.format, &Audit::styles())?.unwrap_or(Style::Text);
    let snapshot = globals.snapshot().await?;
    let (query, named) = args.query.read_apart(&snapshot.catalog)?;
    let options = AuditOptions {
        offering: one_offering(args.offering.as_deref(), named, &snapshot.catalog)?,
        invoice: args
            .invoice
            .as_deref()
            .map(|typed| invoice(typed, &args.trace.options(None)))
            .transpose()?,
        by: args.by,
        month: args.month,
    };
    let trace = args.trace.read(&query, &args.query.flags, options.by.as_deref(), globals).await?;
    let trace =
        trace.ok_or_else(|| Failure::bad_input("an audit is of real sessions; give `--trace FILE`"))?;
    let snapshot = globals.as_of(snapshot, query.as_of).await?;
    let audit = audit(snapshot.knowledge(), &query, trace, &options).map_err(name_the_flag)?;
    let written = audit.render(style, args.verbose, args.destination.templates.as_deref())?;
    args.destination.write(&written, Readers::of(&snapshot.files))
}

/// `named` are those given without the flag.
fn one_offering(flag: Option<&str>, mut named: Vec<String>, catalog: &Catalog) -> Result<Option<String>> {
    if let Some(name) = flag {
        let offering =
            catalog.offering_called(name).map_err(|why| Problem::new(why).in_file("--offering"))?;
        named.push(offering.id.clone());
    }
    named.sort();
    named.dedup();
    if named.len() > 1 {
        let ids = list(&named, "or");
        return Err(Failure::bad_input(format!("an audit is of the one offering that you use; name {ids}")));
    }
    Ok(named.pop())
}

fn invoice(typed: &Path, of_trace: &Options) -> Result<Invoice> {
    let text = typed.to_string_lossy();
    let (bytes, name) = if is_amount(&text) {
        (text.as_bytes().to_vec(), "--invoice")
    } else if text == "-" || typed.exists() {
        (read_input(typed)?, &*text)
    } else {
        let message = format!("there is no file `{text}`, and it is not an amount such as 1250.40");
        return Err(Problem::new(message).in_file("--invoice").into());
    };
    Ok(read_invoice(&bytes, of_trace).map_err(|problem| problem.in_file(name))?)
}

fn name_the_flag(problem: Problem) -> Problem {
    match problem.field.as_str() {
        flag @ ("offering" | "by" | "month" | "invoice" | "plan") => {
            Problem::new(in_terms_of_flags(&problem.message)).in_file(format!("--{flag}"))
        }
        _ => problem,
    }
}
