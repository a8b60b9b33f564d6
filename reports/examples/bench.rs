//! Times a full report on the built-in catalog, from the query to the last byte.
//!
//! Run it with `cargo run --release --example bench`.

use std::{error::Error, hint::black_box, time::Instant};

use sanderling_advisor::{Library, Query, recommend};
use sanderling_catalog::{Catalog, Files};
use sanderling_reports::{Format, Report, Templates};

const RUNS: usize = if cfg!(debug_assertions) { 5 } else { 100 };

type Outcome = Result<usize, Box<dyn Error>>;

fn time(what: &str, work: impl Fn() -> Outcome) -> Result<(), Box<dyn Error>> {
    // The first run also compiles the templates, which a process does once.
    let bytes = work()?;
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        black_box(work()?);
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    println!("{what:<34} {:>9.1} {:>9.1} {:>7}", times[RUNS / 2], times[RUNS - 1], bytes / 1000);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let catalog = Catalog::load(&Files::built_in()).map_err(|problems| format!("{problems:?}"))?;
    let today = "2026-12-25".parse()?;
    let library = Library::new(catalog.clone(), &[], Vec::new());
    let knowledge = library.on(today);
    let (agent, plain) = (Query::parse("preset: coding-agent", &catalog)?, Query::default());
    let saved = recommend(knowledge, &agent, None)?;
    let size =
        |report: Report, format| -> Outcome { Ok(report.render(format, Templates::built_in())?.len()) };

    println!("{} offerings, {RUNS} runs each", catalog.offerings.len());
    println!("{:<34} {:>9} {:>9} {:>7}", "", "median ms", "worst ms", "kB");
    time("HTML, coding-agent preset", || size(Report::new(knowledge, &agent, None)?, Format::Html))?;
    time("HTML, no requirements", || size(Report::new(knowledge, &plain, None)?, Format::Html))?;
    time("HTML, saved answer", || size(Report::of_answer(&saved), Format::Html))?;
    time("HTML, whole market", || size(Report::comparison(knowledge, &plain, None)?, Format::Html))?;
    time("Markdown, coding-agent preset", || size(Report::new(knowledge, &agent, None)?, Format::Markdown))?;
    time("XLSX, coding-agent preset", || size(Report::new(knowledge, &agent, None)?, Format::Xlsx))?;
    time("CSV, coding-agent preset", || size(Report::new(knowledge, &agent, None)?, Format::Csv))
}
