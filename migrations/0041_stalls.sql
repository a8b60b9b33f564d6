-- The last migration of store format 1.

-- How much of a start the prober spent behind with its own work. Null where that is not watched.
DROP VIEW series_samples;
ALTER TABLE samples ADD COLUMN stalled_us BIGINT;

-- As in migration 0040, whose index has the same expression.
CREATE VIEW series_samples AS SELECT
    offering || '|' || COALESCE(runtime, '') || '|' || mode || '|'
    || CAST(CASE WHEN mode = 'burst' THEN concurrency ELSE 0 END AS TEXT) || '|' || publisher || '|'
    || vantage || '|' || COALESCE(region, '') || '|' || COALESCE(CAST(millicpu AS TEXT), '') || '|'
    || COALESCE(CAST(memory_mib AS TEXT), '') || '|' || probe_version
    || CASE WHEN model IS NULL THEN '||' ELSE '|model|' END || COALESCE(via, '') AS series,
    samples.*
FROM samples;
