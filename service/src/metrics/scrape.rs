//! The text of `/metrics`. Its gauges are made afresh each time, so what is not known now is absent.

use std::time::Duration;

use chrono::Utc;
use prometheus::{GaugeVec, Opts, Registry, TextEncoder};
use sanderling_advisor::status::State;
use sanderling_probes::Micros;
use tokio::time::timeout;

use super::register;
use crate::{
    app::{App, STORE_PATIENCE},
    failure::{Failure, Result},
    probing::{Account, Accounts, Probing, ScheduleOutlook},
    pulling,
    status::{self, OfferingStatus},
};

pub const MEDIA_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";
/// Checking a target's keys builds its driver, which is too dear for every scrape.
const CHECK_KEYS_EVERY: Duration = Duration::from_secs(60);

pub async fn scrape(app: &App, probing: &Probing) -> Result<String> {
    let accounts = if app.store_is_up().await { probing.accounts().await } else { None };
    let (gauges, snapshot) = (Gauges(Registry::new()), app.latest());
    let revision = &snapshot.catalog.revision;
    gauges
        .add("sanderling_build_info", "The release that is running.", &["version"])?
        .with_label_values(&[env!("CARGO_PKG_VERSION")])
        .set(1.0);
    gauges
        .add("sanderling_catalog_info", "The catalog that is being served.", &["version", "digest"])?
        .with_label_values(&[&revision.version, &revision.digest])
        .set(1.0);
    gauges
        .add("sanderling_catalog_changed_claims", "Claims whose pages show another figure.", &[])?
        .with_label_values::<&str>(&[])
        .set(snapshot.catalog.offerings.iter().map(|offering| offering.drifts.len()).sum::<usize>() as f64);
    gauges
        .add("sanderling_store_up", "Whether the store answered this scrape.", &[])?
        .with_label_values::<&str>(&[])
        .set(f64::from(accounts.is_some()));
    gauges.add_states(&status::of_all(app, Utc::now()))?;
    if let Some(Accounts { unconfirmed, paid }) = accounts {
        let help = "Sandboxes and other resources in the ledger that could not be confirmed gone.";
        let gauge = gauges.add("sanderling_unconfirmed_sandboxes", help, &["target"])?;
        for (target, count) in unconfirmed {
            gauge.with_label_values(&[target]).set(count as f64);
        }
        gauges.add_spend(&paid)?;
        if let Ok(Ok(outlooks)) = timeout(STORE_PATIENCE, probing.outlooks(CHECK_KEYS_EVERY)).await {
            gauges.add_schedules(&outlooks)?;
        }
        if let Ok(Ok(pulls)) = timeout(STORE_PATIENCE, pulling::last_pulls(app)).await {
            let help = "When the last pull of a target's usage that reached its end began; 0 if none has.";
            let gauge = gauges.add("sanderling_usage_last_pull_timestamp_seconds", help, &["target"])?;
            for (target, time) in pulls {
                gauge.with_label_values(&[target]).set(time.map_or(0, |time| time.timestamp()) as f64);
            }
        }
    }
    let families = [app.metrics.registry.gather(), gauges.0.gather()].concat();
    TextEncoder::new().encode_to_string(&families).map_err(Failure::failed)
}

struct Gauges(Registry);

impl Gauges {
    fn add(&self, name: &str, help: &str, labels: &[&str]) -> Result<GaugeVec> {
        register(&self.0, GaugeVec::new(Opts::new(name, help), labels))
    }

    fn add_states(&self, offerings: &[OfferingStatus]) -> Result<()> {
        let help = "1 for the state that a probed offering is in, and 0 for the others.";
        let gauge = self.add("sanderling_offering_state", help, &["offering", "state"])?;
        for one in offerings {
            for state in State::ALL {
                gauge
                    .with_label_values(&[one.offering.as_str(), state.name()])
                    .set(f64::from(state == one.state));
            }
        }
        Ok(())
    }

    fn add_schedules(&self, outlooks: &[ScheduleOutlook]) -> Result<()> {
        let help = "When a schedule can next run. Absent if waiting alone will not bring a run.";
        let next = self.add("sanderling_probe_next_run_timestamp_seconds", help, &["schedule", "target"])?;
        let help = "Whether a schedule's coming slot will take no sample, and why.";
        let blocked =
            self.add("sanderling_probe_schedule_blocked", help, &["schedule", "target", "reason"])?;
        for ScheduleOutlook { name, target, outlook, .. } in outlooks {
            if let Some(time) = outlook.next {
                next.with_label_values(&[name, target]).set(time.timestamp() as f64);
            }
            let reason = outlook.blocked.as_ref().map(|blocked| blocked.reason.as_str());
            blocked
                .with_label_values(&[name.as_str(), target, reason.unwrap_or("none")])
                .set(f64::from(reason.is_some()));
        }
        Ok(())
    }

    fn add_spend(&self, accounts: &[Account]) -> Result<()> {
        let add = |name, help| self.add(name, help, &["target", "period"]);
        let spend = add("sanderling_probe_spend_dollars", "Worst-case cost reserved in this UTC period.")?;
        let budget = add("sanderling_probe_budget_dollars", "The most that may be reserved in a period.")?;
        let samples = add("sanderling_probe_samples_used", "Samples counted in this UTC period.")?;
        let cap = add("sanderling_probe_samples_allowed", "The most samples that a period may have.")?;
        let dollars = |amount: Micros| amount.0 as f64 / 1e6;
        for Account { target, is_priced, usage, limits } in accounts {
            let priced = |amount| is_priced.then(|| dollars(amount));
            for (gauge, period, value) in [
                (&spend, "day", priced(usage.today)),
                (&spend, "month", priced(usage.this_month)),
                (&budget, "day", limits.daily.and_then(priced)),
                (&budget, "month", limits.monthly.and_then(priced)),
                (&samples, "day", Some(usage.samples_today as f64)),
                (&cap, "day", limits.samples_per_day.map(|most| most as f64)),
            ] {
                if let Some(value) = value {
                    gauge.with_label_values(&[target.as_str(), period]).set(value);
                }
            }
        }
        Ok(())
    }
}
