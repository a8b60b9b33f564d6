//! Sweeps, targets and stored runs for a terminal.

use std::collections::BTreeMap;

use sanderling_probes::{Foreign, Leftover, Micros, Outcome, Sweep};
use sanderling_reports::shared::counted;
use sanderling_store::RunStatus;

use super::RunOutcome;
use super::history::{Listed, Removal, SHORT_ID};
use super::status::TargetStatus;
use crate::output::minute;
use crate::output::table;

pub(super) fn not_confirmed(count: usize) -> String {
    let verb = if count == 1 { "is" } else { "are" };
    format!("{} {verb} not confirmed gone, and may still bill", counted(count, "resource"))
}

pub(super) fn leftover(leftover: &Leftover) -> String {
    let id = leftover.id.as_ref().map_or("with no known id".into(), |id| id.replace(char::is_control, " "));
    let why = leftover.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
    format!("  {} {id} (tag {}){why}", leftover.kind.as_str(), leftover.tag)
}

pub(super) fn sweeps(sweeps: &[Sweep], dry_run: bool) -> String {
    if sweeps.is_empty() {
        return "This store has probed nothing and no key is set, so no provider was asked. To ask one, name it: \
                `sanderling probe sweep TARGET`.\n"
            .into();
    }
    let lines = sweeps
        .iter()
        .flat_map(|one| sweep(one, dry_run).into_iter().map(|said| format!("{}: {said}\n", one.target)));
    lines.collect()
}

fn sweep(sweep: &Sweep, dry_run: bool) -> Vec<String> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for found in &sweep.leftovers {
        let place_and_title = match found.outcome {
            Some(Outcome::Expires(_)) => (1, "past the lifetime at which the provider ends it"),
            Some(Outcome::Unlisted) => (2, "never named or listed by the provider, so taken as never made"),
            Some(_) => (0, "confirmed gone"),
            None if dry_run => (3, "would delete"),
            None => (3, "NOT CONFIRMED GONE"),
        };
        groups.entry(place_and_title).or_default().push(leftover(found));
    }
    let mut said: Vec<_> =
        groups.iter().map(|((_, title), found)| format!("{title}\n{}", found.join("\n"))).collect();
    let what = if sweep.lacks_snapshot_list { "no sandbox" } else { "nothing" };
    match &sweep.error {
        Some(why) => {
            said.push(format!("the provider's list is incomplete, so more may be left behind: {why}"))
        }
        None if !said.is_empty() || !sweep.in_use.is_empty() => {}
        None if sweep.others.is_empty() && sweep.others_error.is_none() => {
            said.push(format!("{what} is left behind"))
        }
        None => said.push(format!("this installation has left {what} behind")),
    }
    if !sweep.in_use.is_empty() {
        let in_use: Vec<_> = sweep.in_use.iter().map(leftover).collect();
        said.push(format!("left alone, as a run may still be using it\n{}", in_use.join("\n")));
    }
    if sweep.lacks_snapshot_list {
        said.push("this server has no list of snapshots, so only those in the ledger were looked for".into());
    }
    if !sweep.others.is_empty() {
        let others: Vec<_> = sweep.others.iter().map(foreign).collect();
        said.push(format!(
            "left alone, as another installation's: sweep with its store, or delete at the provider\n{}",
            others.join("\n")
        ));
    }
    if let Some(why) = sweep.others_error.as_ref().filter(|_| sweep.error.is_none()) {
        said.push(format!("the list of other installations' sandboxes is incomplete: {why}"));
    }
    said
}

fn foreign(other: &Foreign) -> String {
    let state = if other.lease_end < chrono::Utc::now() { "its probe is over" } else { "it may be in use" };
    format!(
        "  {} {} (tag {}): {state}",
        other.kind.as_str(),
        other.id.replace(char::is_control, " "),
        other.tag
    )
}

pub(super) fn targets(targets: &[TargetStatus]) -> String {
    let row = |status: &TargetStatus| {
        let name = &status.target;
        let cost = match (status.paid, status.sample_cost) {
            (false, _) => "free".into(),
            (true, None) if status.limits.is_none() => "-".into(),
            (true, None) => "unknown".into(),
            (true, cost) => money(cost),
        };
        let lacks = status
            .lacks
            .as_ref()
            .map(|lacks| lacks.trim_start_matches(&format!("{name} is not ready: ")).to_owned());
        let mut details =
            Vec::from_iter(lacks.or(status.blocked.as_ref().map(|blocked| blocked.note.clone())));
        details.extend(status.driver.filter(|driver| driver != name).map(|driver| format!("uses {driver}")));
        details.extend(status.via.as_ref().map(|host| format!("via {host}")));
        details.extend(
            (!status.counts).then(|| "not counted in any answer; name its `offering` to change that".into()),
        );
        if let Some(limits) = status.limits.filter(|_| status.ready && status.sample_cost.is_some()) {
            let [today, daily, month, monthly] =
                [Some(status.usage.today), limits.daily, Some(status.usage.this_month), limits.monthly]
                    .map(money);
            details.push(format!("reserved {today} of {daily} today, {month} of {monthly} this month"));
        }
        details
            .extend((status.unconfirmed > 0).then(|| format!("{} NOT CONFIRMED GONE", status.unconfirmed)));
        for schedule in &status.schedules {
            let over = schedule
                .monthly_cost
                .zip(status.limits.and_then(|limits| limits.monthly))
                .is_some_and(|(cost, limit)| cost > limit);
            let cost = match (status.paid, schedule.monthly_cost) {
                (false, _) => "free".into(),
                (true, None) => "at an unknown cost".into(),
                (true, cost) => format!(
                    "at most {}{}",
                    money(cost),
                    if over { "\nthat is over the monthly budget, so runs will stop early" } else { "" }
                ),
            };
            let what = schedule.job.as_ref().map_or("samples".into(), |job| format!("runs of {job}"));
            details.push(format!(
                "schedule {}: {} {what} a month, {cost}",
                schedule.name, schedule.samples_per_month
            ));

            if let Some(blocked) = schedule.outlook.blocked.as_ref().filter(|_| status.ready) {
                details.push(format!("held up: {}", blocked.note));
            }
            details.push(match schedule.outlook.next {
                Some(next) => format!("next run at {}", minute(next)),
                None => "no run until that is mended".into(),
            });
        }
        let ready = match (status.ready, &status.blocked) {
            (false, _) => "no",
            (true, Some(_)) => "not now",
            (true, None) => "yes",
        };
        [name.clone(), ready.into(), cost, details.join("\n")]
    };
    table(&["target", "ready", "a sample, at most>", ""], targets.iter().map(row))
}

pub(super) fn runs(runs: &[Listed]) -> String {
    if runs.is_empty() {
        return "No runs are stored. Try `sanderling probe run local`, which is free.\n".into();
    }
    let row = |listed: &Listed| {
        let run = &listed.run;
        let remarks = [
            (listed.result.outcome == RunOutcome::Failed).then(|| "failed".to_owned()),
            (listed.result.outcome == RunOutcome::PartlyFailed).then(|| "partly failed".to_owned()),
            (listed.result.job_failed > 0).then(|| format!("a step failed in {}", listed.result.job_failed)),
            (run.status != RunStatus::Done).then(|| match run.stop_reason {
                Some(reason) => format!("stopped: {}", reason.as_str().replace('-', " ")),
                None => run.status.as_str().to_owned(),
            }),
            listed.via.as_ref().map(|host| format!("via {host}")),
            (!listed.counts).then(|| "not counted".to_owned()),
        ];
        [
            short_id(&run.id),
            run.started_at.format("%Y-%m-%d %H:%M").to_string(),
            run.target.clone(),
            format!(
                "{}{}, {}",
                run.suite,
                listed.job.as_ref().map(|job| format!(" {job}")).unwrap_or_default(),
                run.mode
            ),
            format!("{} of {}", listed.result.succeeded, listed.samples),
            remarks.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]
    };
    table(&["run", "started (UTC)", "target", "what", "succeeded>", ""], runs.iter().map(row))
}

pub(super) fn removal(removal: &Removal) -> String {
    let (count, samples) = (counted(removal.runs.len(), "run"), counted(removal.samples, "sample"));
    let verb = if removal.dry_run { "Would remove" } else { "Removed" };
    let mut text =
        format!("{}\n{verb} {count} with {samples}. What was spent stays spent.\n", runs(&removal.runs));
    if removal.unconfirmed > 0 {
        let resources = counted(removal.unconfirmed, "resource");
        text += &format!("NOT CONFIRMED GONE: {resources}. Run `sanderling probe sweep`.\n");
    }
    text
}

pub(super) fn short_id(id: &str) -> String {
    id.chars().take(SHORT_ID).collect()
}

pub(super) fn money(amount: Option<Micros>) -> String {
    let usd = |amount: Micros| sanderling_catalog::units::Usd(rust_decimal::Decimal::new(amount.0, 6));
    amount.map_or("no limit".into(), |amount| usd(amount).pretty())
}
