//! The one behaviour suite that every driver passes. A declared capability switches its cases on.

use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;
use tokio::time::{Instant, sleep};

use crate::teardown::guarded;
use crate::{Control, Entry, ErrorKind, Installation, Language, Ledger, Limits, MemoryLedger, Mode, Phase};
use crate::{Listing, Plan, Sample, Sandbox, Spec, Suite, SweepOptions, Tag, Target, Teardown, run, sweep};

type Checked<T = ()> = Result<T, String>;

/// Runs every case that the target's capabilities allow, and gives the lifecycle sample for checks
/// of the caller's own. It makes about ten sandboxes, with no budget: aim it at stand-ins.
pub async fn check(target: &Target) -> Checked<Sample> {
    let ledger = Arc::new(MemoryLedger::default());
    for (mode, count) in [(Mode::Sequential, 2), (Mode::Burst, 3)] {
        passing_run(target, &ledger, Plan::new(Suite::Start, mode, count)).await?;
    }
    let sample = passing_run(target, &ledger, Plan::new(Suite::Lifecycle, Mode::Sequential, 1)).await?;
    let steps = Plan::new(Suite::Lifecycle, Mode::Sequential, 1).steps(&target.driver.capabilities());
    for (declared, phase) in [
        (steps.separate_create, Phase::Create),
        (steps.warm_exec, Phase::WarmExec),
        (steps.files, Phase::Read),
        (steps.pause.is_some(), Phase::SecondResume),
        (steps.fork, Phase::Fork),
        (steps.snapshot, Phase::Snapshot),
        (steps.restore, Phase::Restore),
    ] {
        ensure(
            declared == sample.phases_ms.contains_key(&phase),
            &format!("{phase} is timed only if declared"),
        )?;
    }
    if steps.teardown == Teardown::Deletable {
        let left = Listing::whole(&*target.driver, &ledger.installation())
            .await
            .map_err(|error| format!("list: {error}"))?;
        ensure(left.is_empty(), &format!("the runs leave nothing behind, but {left:?} remain"))?;
    }

    let (ours, theirs) = (MemoryLedger::default(), MemoryLedger::default());
    let orphan = orphan(target, &ours).await;
    let swept = match &orphan {
        Ok(orphan) if steps.teardown == Teardown::Deletable => sweeps(target, orphan, &ours, &theirs).await,
        _ => Ok(()),
    };
    // Whatever failed above, leave nothing running.
    let _ = sweep(target, &ours, SweepOptions::default()).await;
    orphan.and(swept).map(|()| sample)
}

fn ensure(holds: bool, expectation: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("expected that {expectation}")) }
}

async fn passing_run(target: &Target, ledger: &Arc<MemoryLedger>, plan: Plan) -> Checked<Sample> {
    let mut report = run(target, &plan, ledger.clone(), Control::default()).await;
    let failures: Vec<_> = report.samples.iter().filter_map(|sample| sample.error.as_ref()).collect();
    let what = format!("a {} run of the {} suite", plan.mode, plan.suite);
    ensure(failures.is_empty(), &format!("{what} succeeds, but: {failures:?}"))?;
    ensure(report.stopped.is_none(), &format!("{what} completes, but: {:?}", report.stopped))?;
    ensure(
        report.leftovers.is_empty(),
        &format!("{what} confirms its deletes, but: {:?}", report.leftovers),
    )?;
    ensure(report.samples.len() == plan.samples as usize, &format!("{what} takes every sample"))?;
    ensure(ledger.entries().iter().all(|(_, end)| end.is_some()), &format!("{what} closes its entries"))?;
    report.samples.pop().ok_or_else(|| "no sample".to_owned())
}

/// Makes a sandbox as a run would that died before it learnt the id, and checks on the way that
/// failing code is not reported as a success.
async fn orphan(target: &Target, ledger: &MemoryLedger) -> Checked<Sandbox> {
    let (driver, lifetime) = (&target.driver, Duration::from_secs(300));
    let tag = Tag::new(&ledger.installation(), Utc::now() + lifetime);
    let deletable = driver.capabilities().teardown == Teardown::Deletable;
    let expires_at = (!deletable).then(Utc::now);
    let entry = Entry { held_until: None, expires_at, ..Entry::new(tag.clone(), &target.name, "orphan") };
    ledger.open(&[entry], &Limits::default()).await.map_err(|error| error.to_string())?;

    let mut sandbox = Sandbox::new(Spec::new(tag, lifetime), driver.placement());
    let deadline = Instant::now() + Duration::from_secs(120);
    guarded(deadline, driver.create(&mut sandbox)).await.map_err(|error| format!("create: {error}"))?;
    let language = driver.capabilities().language;
    let failing = match language {
        Language::Shell => "echo partial; exit 3",
        Language::Python => "raise ValueError('on purpose')",
        Language::JavaScript => "throw new Error('on purpose');",
    };
    let output = loop {
        match guarded(deadline, driver.exec(&mut sandbox, failing)).await {
            Err(error) if matches!(error.kind, ErrorKind::NotReady | ErrorKind::NotFound) => {
                sleep(driver.capabilities().ready_poll).await;
            }
            answer => break answer.map_err(|error| format!("exec of failing code: {error}"))?,
        }
    };
    let faithful = match language {
        Language::Shell => output.exit_code == 3 && output.stdout.contains("partial"),
        _ => output.exit_code != 0,
    };
    ensure(faithful, &format!("failing code gives its status and output, not {output:?}"))?;
    Ok(sandbox)
}

async fn sweeps(target: &Target, orphan: &Sandbox, ours: &MemoryLedger, theirs: &MemoryLedger) -> Checked {
    let (driver, resource) = (&target.driver, orphan.resource());
    let exists = async || driver.exists(&resource).await.map_err(|error| format!("exists: {error}"));
    let list = async |who: Installation| {
        Listing::whole(&**driver, &who).await.map_err(|error| format!("list: {error}"))
    };
    let swept = async |ledger, dry_run| {
        sweep(target, ledger, SweepOptions { dry_run, ..SweepOptions::default() })
            .await
            .map_err(|e| e.to_string())
    };
    ensure(
        list(ours.installation()).await?.contains(&resource),
        "a live sandbox is listed with its id and tag",
    )?;
    ensure(list(theirs.installation()).await?.is_empty(), "another installation lists nothing")?;
    swept(theirs, false).await?;
    swept(ours, true).await?;
    ensure(exists().await?, "a sandbox outlives a dry run, and another installation's sweep")?;
    let result = swept(ours, false).await?;
    ensure(
        result.unconfirmed() == 0 && result.error.is_none(),
        &format!("a sweep succeeds, not {result:?}"),
    )?;
    ensure(!exists().await?, "a sweep finds a sandbox by its tag alone and deletes it")?;
    match driver.delete(&resource).await {
        Err(error) if error.kind != ErrorKind::NotFound => Err(format!("deleting twice: {error}")),
        _ => ensure(list(ours.installation()).await?.is_empty(), "a deleted sandbox is not listed"),
    }
}
