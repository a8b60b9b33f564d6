//! Carries out a command's runs, side by side where that cannot change their times, until they end or a signal comes.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use sanderling_probes::{AllowedRun, Control, Report, Stop};
use sanderling_store::ProbeRun;
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{comparison::Finished, progress::Progress};
use crate::failure::{Failure, Result};
use crate::output::tell;
use crate::probing::prober::{ProbeError, Prober, patiently};

/// A wrapper such as `timeout` or `cargo run` can deliver one signal twice within this.
const ECHO: Duration = Duration::from_millis(500);

/// In the order given. A signal stops them all, and only a second Ctrl-C cuts teardown short.
pub(super) async fn run_all<'a>(prober: &Prober, runs: &'a [AllowedRun]) -> Result<Vec<Finished<'a>>> {
    let listen = |kind| signal(kind).map_err(Failure::failed);
    let [mut interrupt, mut terminate, mut hangup] =
        [listen(SignalKind::interrupt())?, listen(SignalKind::terminate())?, listen(SignalKind::hangup())?];
    let (stop, progress) = (CancellationToken::new(), Progress::new(runs, prober.trace_http)?);

    let in_turn = async |lane: Vec<&'a AllowedRun>| {
        let mut finished = Vec::new();
        for run in lane {
            finished.push(run_one(prober, run, &stop, &progress).await);
        }
        finished
    };
    let all = async {
        let (lanes, alone) = lanes(runs);
        let mut finished =
            Vec::from_iter(join_all(lanes.into_iter().map(&in_turn)).await.into_iter().flatten());
        finished.extend(in_turn(alone).await);
        finished
    };
    let signals = async {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hangup.recv() => {} }
        stop.cancel();
        progress.clear();
        tell(
            "Stopping once every sandbox is deleted. Press Ctrl-C again to leave that to `sanderling probe sweep`.",
        );
        let echoes_end = Instant::now() + ECHO;
        while interrupt.recv().await.is_some() && Instant::now() < echoes_end {}
    };
    let mut finished = tokio::select! {
        finished = all => finished,
        () = signals => return Err(Failure::failed("sandboxes may still be running; delete them with `sanderling probe sweep`")),
    };
    progress.clear();
    finished.sort_by_key(|one| runs.iter().position(|run| run.plan.id == one.run.plan.id));
    Ok(finished)
}

/// The lanes that go side by side, and the runs that then go alone.
///
/// Only jobs at a vendor share the time, since starts are timed in milliseconds on this host's CPU and network, and a
/// `command` target may be on this host. Targets of one driver may share an account's quota, so they share a lane.
fn lanes(runs: &[AllowedRun]) -> (Vec<Vec<&AllowedRun>>, Vec<&AllowedRun>) {
    let (mut by_driver, mut alone) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for run in runs {
        if run.plan.job.is_some() && run.info.paid && !run.info.offering.is_empty() {
            by_driver.entry(run.info.target).or_default().push(run);
        } else {
            alone.push(run);
        }
    }
    (by_driver.into_values().collect(), alone)
}

async fn run_one<'a>(
    prober: &Prober,
    run: &'a AllowedRun,
    stop: &CancellationToken,
    progress: &Progress,
) -> Finished<'a> {
    let not_begun = |why| {
        let mut report = Report::default();
        report.stopped = Some(why);
        Finished { run, report, is_stored: false }
    };
    if stop.is_cancelled() {
        return not_begun(Stop::Interrupted);
    }
    match patiently(prober.store.add_run(&ProbeRun::starting(&run.target.name, &run.plan))).await {
        Ok(()) => {}
        Err(ProbeError::Store(why)) => return not_begun(Stop::Store(why)),
        Err(why) => return not_begun(Stop::Store(why.to_string())),
    }
    let mut control = Control::new(stop.clone());
    let line = progress.follow(run, &mut control);
    let report = line.show_during(prober.carry_out(run, control)).await;
    Finished { run, report, is_stored: true }
}
