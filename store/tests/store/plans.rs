//! No routine query reads the history. The store has no statistics, so SQLite plans alike for every size.

use std::collections::BTreeSet;
use std::sync::Mutex;

use chrono::Utc;
use sanderling_probes::{Entry, Ledger, Limits, Mode, Note, Outcome, Plan, Sample, StopReason, Suite, Tag};
use sanderling_store::measurements::Selection;
use sanderling_store::{ProbeRun, Store};
use sqlx::{AssertSqlSafe, Row};
use tracing::field::{Field, Visit};
use tracing::{Event, Instrument, Subscriber};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;

use crate::Database;

const GROWING_TABLES: [&str; 3] = ["samples", "ledger", "probe_runs"];

/// Each way to reach those tables, under what bounds it.
const BOUNDED: &[&str] = &[
    // One row, or one step into an index.
    "SEARCH ledger sqlite_autoindex_ledger_1 (tag=?)",
    "SEARCH probe_runs sqlite_autoindex_probe_runs_1 (id=?)",
    "SEARCH samples sqlite_autoindex_samples_1 (id=?)",
    "SEARCH ledger ledger_spend",
    "SEARCH ledger ledger_spend (target>?)",
    "SEARCH ledger ledger_closed (target=? AND closed_at>?)",
    "SEARCH samples samples_by_series (<expr>>?)",
    "SEARCH samples samples_by_series (<expr>=?)",
    "SEARCH samples samples_by_series (<expr>=? AND suite=? AND started_at>?)",
    "SEARCH samples samples_by_series (<expr>=? AND suite=? AND started_at<?)",
    "SEARCH samples samples_by_job (job_series>?)",
    "SEARCH samples samples_by_job (job_series=? AND started_at<?)",
    "SEARCH samples samples_by_job (job_series=? AND started_at>?)",
    // What is open or running.
    "SEARCH ledger ledger_open (closed_at=?)",
    "SEARCH ledger ledger_open (closed_at=? AND target=?)",
    "SEARCH probe_runs probe_runs_running (target=? AND vantage=?)",
    // A run, a window or this month.
    "SEARCH samples samples_by_run (run=?)",
    "SEARCH samples samples_by_series (<expr>=? AND suite=? AND started_at>? AND started_at<?)",
    "SEARCH samples samples_by_job (job_series=? AND started_at>? AND started_at<?)",
    "SEARCH ledger ledger_spend (target=? AND opened_at>?)",
    "SEARCH ledger ledger_spend (target=? AND opened_at>? AND opened_at<?)",
    "SEARCH probe_runs probe_runs_stopped (stop_reason=? AND finished_at>? AND finished_at<?)",
    // A page, or a batch to prune.
    "SEARCH probe_runs probe_runs_sampled ((target,vantage,mode,started_at)>(?,?,?,?))",
    "SEARCH probe_runs probe_runs_sampled (target=? AND vantage=? AND mode=? AND started_at<?)",
    "SEARCH probe_runs probe_runs_by_time (started_at>? AND (started_at,id)<(?,?))",
    "SEARCH probe_runs probe_runs_by_time (started_at<?)",
    "SEARCH samples samples_by_publisher (publisher=? AND started_at<?)",
    "SEARCH ledger ledger_closed (target=? AND closed_at<?)",
];

static STATEMENTS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Collects the statements that sqlx logs inside this test's span.
struct Listener;

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Listener {
    fn on_event(&self, event: &Event<'_>, context: Context<'_, S>) {
        let is_ours =
            context.event_scope(event).is_some_and(|mut spans| spans.any(|span| span.name() == "routine"));
        if is_ours && event.metadata().target() == "sqlx::query" {
            event.record(&mut Self);
        }
    }
}

impl Visit for Listener {
    /// A statement of a few words is its own summary, and a longer one's ends in an ellipsis.
    fn record_str(&mut self, field: &Field, text: &str) {
        if ["summary", "db.statement"].contains(&field.name()) && !text.is_empty() && !text.ends_with('…') {
            STATEMENTS.lock().unwrap().insert(text.trim().to_owned());
        }
    }

    fn record_debug(&mut self, _: &Field, _: &dyn std::fmt::Debug) {}
}

/// What start-up, a probe run, a refresh, the sweeper, alerts, the Probes page and pruning ask.
async fn routine(store: Store) {
    let now = Utc::now();
    let run = ProbeRun::starting("acme", &Plan::new(Suite::Start, Mode::Sequential, 1));
    store.claim_slot(&run, now).await.unwrap();
    let tag = Tag::new(&store.installation(), now);
    let limits = Limits { concurrency: Some(1), ..Limits::default() };
    store.open(&[Entry::new(tag.clone(), "acme", &run.id)], &limits).await.unwrap();
    let notes = [
        Note::Held { run: run.id.clone(), until: now },
        Note::Closed { tag: tag.clone(), at: now, outcome: Outcome::Gone },
        Note::Sample(Sample::new("id".into(), run.id.clone(), "acme".into(), "lab".into(), now).into()),
    ];
    store.write(&notes).await.unwrap();
    store.finish_run(&run.id, None).await.unwrap();
    store.summaries(&Selection::default()).await.unwrap();
    store.add_samples(&[crate::jobs::ran(0, 100.0)]).await.unwrap();
    store.job_summaries(None).await.unwrap();
    store.latest_findings().await.unwrap();
    store.unclosed("acme").await.unwrap();
    store.is_closed(&tag).await.unwrap();
    store.targets_used_since(now).await.unwrap();
    store.last_stopped(StopReason::DailyBudget, now).await.unwrap();
    store.runs(None, 9).await.unwrap();
    store.runs(Some(&run.id), 9).await.unwrap();
    store.samples_of_run(&run.id).await.unwrap();
    store.sampled_runs(9).await.unwrap();
    store.prune(now).await.unwrap();
    store.close().await;
}

#[tokio::test]
async fn every_routine_query_is_bounded_by_an_index() {
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(Listener)).unwrap();
    let database = Database::sqlite();
    database.open().await.close().await;
    async { routine(database.open().await).await }.instrument(tracing::info_span!("routine")).await;

    let (mut connection, mut seen) = (database.connect().await, BTreeSet::new());
    let statements = STATEMENTS.lock().unwrap().clone();
    let mut unbounded = Vec::new();
    for statement in statements.iter().filter(|statement| !statement.starts_with("PRAGMA")) {
        let plan = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {statement}")));
        for row in plan.fetch_all(&mut connection).await.unwrap() {
            let step: String = row.get("detail");
            let words: Vec<&str> = step
                .split(' ')
                .filter(|word| !["EXISTS", "USING", "COVERING", "INDEX"].contains(word))
                .collect();
            if words.get(1).is_some_and(|table| GROWING_TABLES.contains(table)) {
                let step = words.join(" ");
                unbounded.extend((!BOUNDED.contains(&&*step)).then(|| format!("{step}, in {statement}")));
                seen.insert(step);
            }
        }
    }
    assert!(unbounded.is_empty(), "{unbounded:#?}");
    assert_eq!(seen, BOUNDED.iter().map(ToString::to_string).collect());
}
