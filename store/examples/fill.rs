//! Fills a new SQLite store with made-up samples, for benchmarks: `fill DATABASE_URL SAMPLES DAYS`.
//!
//! Runs of 20 take turns over ten offerings, evenly spaced over the last DAYS days, and every tenth round
//! is of the lifecycle suite. Each sample has its closed ledger entry. The timings depend only on SAMPLES.

use std::error::Error;
use std::path::Path;

use chrono::{TimeDelta, Utc};
use sanderling_probes::{PROBE_VERSION, drivers};
use sanderling_store::Store;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

const USAGE: &str = "usage: fill sqlite://NEW_FILE SAMPLES DAYS";
const RUN_SIZE: i64 = 20;
const TARGETS: [&str; 10] = [
    "e2b",
    "daytona",
    "modal",
    "blaxel",
    "vercel-sandbox",
    "fly-machines",
    "northflank",
    "together-code-sandbox",
    "codesandbox",
    "cloudflare-sandbox",
];

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    fill(&arguments).await
}

pub async fn fill(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [url, samples, days] = arguments else { return Err(USAGE.into()) };
    let (Ok(samples), Ok(days @ 1..)) = (samples.parse::<u32>(), days.parse::<u16>()) else {
        return Err(USAGE.into());
    };
    // It writes with no journal, which no store in use should suffer.
    if url.strip_prefix("sqlite://").is_none_or(|path| path.contains('?') || Path::new(path).exists()) {
        return Err(USAGE.into());
    }
    Store::open(url).await?.close().await;
    let mut connection = AnyConnection::connect(url).await?;
    connection.execute(AssertSqlSafe(script(samples.into(), TimeDelta::days(days.into())))).await?;
    Ok(connection.close().await?)
}

/// SQLite makes the rows itself, with keys that rise so that every index is appended to.
fn script(samples: i64, span: TimeDelta) -> String {
    let runs = (samples + RUN_SIZE - 1) / RUN_SIZE;
    let (first, span) = ((Utc::now() - span).timestamp_millis(), span.num_milliseconds());
    let step = (span / samples.max(1)).min(2000);
    let count = TARGETS.len();
    let targets = drivers().into_iter().filter(|info| TARGETS.contains(&info.target)).enumerate();
    let targets: Vec<String> = targets
        .map(|(n, info)| {
            format!("({n}, '{}', NULLIF('{}', ''))", info.target, info.runtime.unwrap_or_default())
        })
        .collect();
    let targets = targets.join(", ");
    format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536;
        BEGIN;
        CREATE TEMP TABLE targets (n INTEGER PRIMARY KEY, name, runtime);
        INSERT INTO targets VALUES {targets};
        CREATE TEMP TABLE places (n INTEGER PRIMARY KEY);
        WITH RECURSIVE counted (n) AS (VALUES (0) UNION ALL SELECT n + 1 FROM counted LIMIT {RUN_SIZE})
        INSERT INTO places SELECT n FROM counted;

        CREATE TEMP TABLE runs (n INTEGER PRIMARY KEY, id, target, runtime, lifecycle, at, size, usual_ms);
        WITH RECURSIVE counted (n) AS (VALUES (0) UNION ALL SELECT n + 1 FROM counted LIMIT {runs})
        INSERT INTO runs
        SELECT counted.n, printf('%08x-0000-4000-8000-000000000000', counted.n), name, runtime,
            NULLIF(counted.n / {count} % 10 = 9, 0), {first} + CAST(1.0 * {span} * counted.n / {runs} AS INTEGER),
            MIN({RUN_SIZE}, {samples} - counted.n * {RUN_SIZE}), 150 + 90 * targets.n
        FROM counted CROSS JOIN targets ON targets.n = counted.n % {count};

        INSERT INTO probe_runs (id, target, schedule, vantage, suite, mode, requested, started_at, finished_at,
            status, owner, held_until)
        SELECT id, target, target, 'synthetic', IIF(lifecycle, 'lifecycle', 'start'), 'sequential', size, at,
            at + size * {step}, 'done', 'fill', at
        FROM runs;

        -- A multiplicative hash of a sample's number picks one of a thousand draws, of which ten fail.
        CREATE TEMP TABLE draws (n INTEGER PRIMARY KEY, ok, permille);
        WITH RECURSIVE counted (n) AS (VALUES (0) UNION ALL SELECT n + 1 FROM counted LIMIT 1000)
        INSERT INTO draws SELECT n, NULLIF(n >= 10, 0), 1000 + n * n / 500 FROM counted;
        CREATE TEMP VIEW taken AS
        SELECT runs.id AS run, target, runtime, lifecycle, ok, usual_ms * permille AS us,
            at + places.n * {step} AS at, runs.n * {RUN_SIZE} + places.n AS n
        FROM runs CROSS JOIN places ON places.n < runs.size
        CROSS JOIN draws ON draws.n = (runs.n * {RUN_SIZE} + places.n) * 1640531527 / 4096 % 1000;

        -- `ok` and `lifecycle` are 1 or null, so a product with one is null where the step was not taken.
        INSERT INTO samples (id, run, publisher, offering, runtime, started_at, suite, mode, concurrency, vantage,
            millicpu, memory_mib, connection, probe_version, ok, blame, error_phase, error_kind, error,
            input_tokens, output_tokens, baseline_us, connect_us, tti_us, create_us, first_exec_us, destroy_us,
            resumed_from, warm_exec_us, write_us, read_us, pause_us, resume_us)
        SELECT printf('%08x-0000-4000-8000-000000000001', n), run, '', target, runtime, at,
            IIF(lifecycle, 'lifecycle', 'start'), 'sequential', 1, 'synthetic', 2000, 4096, 'warm', '{PROBE_VERSION}',
            COALESCE(ok, 0), IIF(ok, NULL, 'provider'), IIF(ok, NULL, 'create'), IIF(ok, NULL, 'unavailable'),
            IIF(ok, NULL, 'HTTP 503: made up'), 0, 0, 20000, 60000, ok * (us + 40000), ok * us, ok * 40000, ok * us / 4,
            IIF(ok * lifecycle, 'memory', NULL), ok * lifecycle * us / 8, ok * lifecycle * us / 6,
            ok * lifecycle * us / 7, ok * lifecycle * us * 2, ok * lifecycle * us / 2
        FROM taken;

        INSERT INTO ledger (tag, kind, target, run, resource, driver, site, opened_at, is_sample, charge, slots,
            owner, held_until, attempts, closed_at, outcome)
        SELECT printf('sl-%s-%08x-%010x', (SELECT id FROM installation), at / 1000 + 330, n), 'sandbox', target,
            run, n, target, '{{}}', at, 1, 13800, 1, 'fill', at + 60000, 0, at + {step}, 'gone'
        FROM taken;

        UPDATE counters SET value = value + {runs} WHERE name = 'samples';
        COMMIT;
        PRAGMA journal_mode = WAL"
    )
}
