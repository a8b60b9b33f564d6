//! Summaries of the stored samples, for `stats` and `GET /v1/measurements`.

use std::ops::Range;

use sanderling_advisor::Summary;
use sanderling_store::measurements::{Selection, comparable, too_close_to_call};
use schemars::JsonSchema;
use serde::Serialize;

use super::{filters::StatsFilters, text};
use crate::{failure::Result, globals::Globals, http::paging::Next, output::Output};

const EXAMPLES: &str = "\
Examples:
  sanderling stats
  sanderling stats --window 15m
  sanderling stats --operation start --mode burst --publisher computesdk
  sanderling stats --offering e2b,daytona --window 7d --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    filters: StatsFilters,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "MeasurementPage")]
pub struct Stats {
    /// Rounded up, if the window is in minutes.
    pub window_days: u32,
    /// Set if the window is no whole number of days. It then ends now, or with `as_of`, for every series.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window_minutes: Option<u32>,
    pub measurements: Vec<Measurement>,
    /// On all pages.
    total: usize,
    /// Send it as `offset` for the next page. `None` on the last page.
    next_offset: Option<usize>,
    #[serde(flatten)]
    next: Next,
}

#[derive(Serialize, JsonSchema)]
pub struct Measurement {
    #[serde(flatten)]
    pub summary: Summary,
    /// The other offerings, measured the same way, whose median cannot be told from this one.
    pub too_close_to: Vec<String>,
}

impl Stats {
    /// `all` is in the store's order, which keeps comparable summaries together.
    pub fn new(all: &[Summary], selection: &Selection, page: Range<usize>) -> Self {
        let with_peers = all.chunk_by(comparable).flat_map(|peers| peers.iter().map(move |one| (one, peers)));
        let measurement = |(summary, peers): (&Summary, &[Summary])| {
            let close = peers
                .iter()
                .filter(|peer| peer.offering != summary.offering && too_close_to_call(summary, peer));
            let mut too_close_to: Vec<String> = close.map(|peer| peer.offering.clone()).collect();
            too_close_to.sort();
            too_close_to.dedup();
            Measurement { summary: summary.clone(), too_close_to }
        };
        let next_offset = Some(page.end).filter(|&end| end < all.len());
        Self {
            window_days: selection.window_days,
            window_minutes: selection.window_minutes(),
            measurements: with_peers.skip(page.start).take(page.len()).map(measurement).collect(),
            total: all.len(),
            next_offset,
            next: Next { next: next_offset.map(|offset| offset.to_string()) },
        }
    }
}

pub async fn run(args: Args, globals: &Globals) -> Result<()> {
    let (catalog, store) = (globals.load_catalog()?, globals.open_store_to_read().await?);
    let shown = async {
        let selection = args.filters.selection(&catalog, &store).await?;
        let stats = Stats::new(&store.summaries(&selection).await?, &selection, 0..usize::MAX);
        if let early @ 1.. = store.samples_in_the_future().await? {
            tracing::warn!("samples that are dated in the future, and left out until then: {early}. Check this clock, or see `sanderling probe remove`");
        }
        if stats.total > 0 {
            return args.output.show(&stats, text::stats);
        }
        let sampled = store.sampled_offerings().await?;
        args.output.show(&stats, |_| text::no_stats(&sampled, stats.window_minutes))
    }
    .await;
    store.close().await;
    shown
}
