//! How far each run has come, on standard error: bars on a terminal, and lines for a job in a log.

use std::sync::Arc;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};
use sanderling_advisor::run_time;
use sanderling_probes::{AllowedRun, Control, Sample};
use sanderling_reports::shared::millis;
use tokio::time::sleep;

use crate::failure::{Failure, Result};
use crate::output::tell;

const REDRAW_EVERY: Duration = Duration::from_secs(1);
/// Often enough that a CI system does not take the command for hung.
const LOG_EVERY: Duration = Duration::from_secs(30);

pub(super) struct Progress {
    bars: MultiProgress,
    style: ProgressStyle,
}

/// One run's.
#[derive(Clone)]
pub(super) struct Line {
    bar: ProgressBar,
    is_logged: bool,
}

impl Progress {
    /// A trace of exchanges would tear through the bars.
    pub fn new(runs: &[AllowedRun], is_traced: bool) -> Result<Self> {
        let target = if is_traced { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let width = runs.iter().map(|run| run.target.name.chars().count()).max().unwrap_or_default();
        let template = format!("{{prefix:{width}}} {{bar:24}} {{pos}}/{{len}} {{elapsed}} {{wide_msg}}");
        let style = ProgressStyle::with_template(&template).map_err(Failure::failed)?;
        Ok(Self { bars: MultiProgress::with_draw_target(target), style })
    }

    /// Has `control` report to a new line.
    pub fn follow(&self, run: &AllowedRun, control: &mut Control) -> Line {
        let bar = self.bars.add(ProgressBar::new(run.plan.samples.into()));
        let bar = bar.with_style(self.style.clone()).with_prefix(run.target.name.clone());
        bar.tick();
        let line = Line { bar, is_logged: run.plan.job.is_some() && self.bars.is_hidden() };
        let shown = line.clone();
        control.on_sample = Some(Arc::new(move |sample: &Sample| shown.sampled(sample)));
        line
    }

    /// For good.
    pub fn clear(&self) {
        let _ = self.bars.clear();
        self.bars.set_draw_target(ProgressDrawTarget::hidden());
    }
}

impl Line {
    pub async fn show_during<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        loop {
            tokio::select! {
                done = &mut work => {
                    self.bar.finish_and_clear();
                    return done;
                }
                () = sleep(if self.is_logged { LOG_EVERY } else { REDRAW_EVERY }) => self.still_going(),
            }
        }
    }

    fn still_going(&self) {
        self.bar.tick();
        self.log(&format!("still going after {} s", self.bar.elapsed().as_secs()));
    }

    fn sampled(&self, sample: &Sample) {
        let time = sample.job.as_ref().map_or(sample.tti_ms, |run| run.total_ms);
        let failed_step = sample.job.as_ref().and_then(|run| run.failure.as_ref());
        let said = match (time, failed_step) {
            (Some(ms), _) if sample.job.is_some() => run_time(ms / 1000.0),
            (Some(ms), _) => millis(ms),
            (None, Some(failure)) => format!("the step {} failed", failure.step),
            (None, None) => "failed".to_owned(),
        };
        self.bar.inc(1);
        self.log(&format!(
            "run {} of {}: {said}",
            self.bar.position(),
            self.bar.length().unwrap_or_default()
        ));
        self.bar.set_message(said);
    }

    fn log(&self, what: &str) {
        if self.is_logged {
            tell(&format!("{}: {what}", self.bar.prefix()));
        }
    }
}
