-- Why a run ended early, as a word. `note` is the same for people, and its wording may change.
ALTER TABLE probe_runs ADD COLUMN stop_reason TEXT;
UPDATE probe_runs SET stop_reason = CASE
    WHEN note LIKE 'the daily budget of %' THEN 'daily-budget'
    WHEN note LIKE 'the monthly budget of %' THEN 'monthly-budget'
    WHEN note LIKE 'the cap of % samples a day %' THEN 'daily-samples'
END WHERE status = 'stopped';
CREATE INDEX probe_runs_stopped ON probe_runs (stop_reason, finished_at) WHERE stop_reason IS NOT NULL;

-- The address and account at which a resource was made, as a JSON object. Null when not recorded.
ALTER TABLE ledger ADD COLUMN site TEXT;

-- A target's spend, open entries and last use are each read from one index. `closed_at` leads
-- `ledger_open` so that SQLite prefers it to `ledger_spend`, which holds the whole history.
DROP INDEX ledger_open;
CREATE INDEX ledger_open ON ledger (closed_at, target, slots) WHERE closed_at IS NULL;
DROP INDEX ledger_spend;
CREATE INDEX ledger_spend ON ledger (target, opened_at, charge, is_sample);
DROP INDEX ledger_closed;
CREATE INDEX ledger_closed ON ledger (target, closed_at) WHERE closed_at IS NOT NULL;

-- The host that a probe reached in place of the vendor's usual one. Its samples are a series of their own.
DROP VIEW series_samples;
DROP INDEX samples_by_series;
ALTER TABLE samples ADD COLUMN via TEXT;
ALTER TABLE findings ADD COLUMN via TEXT;

-- The view and the index must have the same expression. PostgreSQL fixes a view's columns when it is
-- made, so a migration that adds a column to `samples` makes the view again.
CREATE VIEW series_samples AS SELECT
    offering || '|' || COALESCE(runtime, '') || '|' || mode || '|'
    || CAST(CASE WHEN mode = 'burst' THEN concurrency ELSE 0 END AS TEXT) || '|' || publisher || '|'
    || vantage || '|' || COALESCE(region, '') || '|' || COALESCE(CAST(millicpu AS TEXT), '') || '|'
    || COALESCE(CAST(memory_mib AS TEXT), '') || '|' || probe_version
    || CASE WHEN model IS NULL THEN '||' ELSE '|model|' END || COALESCE(via, '') AS series,
    samples.*
FROM samples;

CREATE INDEX samples_by_series ON samples ((
    offering || '|' || COALESCE(runtime, '') || '|' || mode || '|'
    || CAST(CASE WHEN mode = 'burst' THEN concurrency ELSE 0 END AS TEXT) || '|' || publisher || '|'
    || vantage || '|' || COALESCE(region, '') || '|' || COALESCE(CAST(millicpu AS TEXT), '') || '|'
    || COALESCE(CAST(memory_mib AS TEXT), '') || '|' || probe_version
    || CASE WHEN model IS NULL THEN '||' ELSE '|model|' END || COALESCE(via, '')
), suite, started_at);
