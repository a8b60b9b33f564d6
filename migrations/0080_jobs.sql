-- A run of a job, our own or a publisher's, is a sample of the suite `job`.
DROP VIEW series_samples;
DROP INDEX samples_by_series;
ALTER TABLE samples ADD COLUMN job TEXT; -- JSON
ALTER TABLE samples ADD COLUMN job_series TEXT; -- the same for runs that were made the same way
CREATE INDEX samples_by_job ON samples (job_series, started_at) WHERE job_series IS NOT NULL;

-- A job starts in the user's image, and a published one has no start at all, so neither is in a series of starts.
-- The view and the index must have the same expression and condition.
CREATE VIEW series_samples AS SELECT
    offering || '|' || COALESCE(runtime, '') || '|' || mode || '|'
    || CAST(CASE WHEN mode = 'burst' THEN concurrency ELSE 0 END AS TEXT) || '|' || publisher || '|'
    || vantage || '|' || COALESCE(region, '') || '|' || COALESCE(CAST(millicpu AS TEXT), '') || '|'
    || COALESCE(CAST(memory_mib AS TEXT), '') || '|' || probe_version
    || CASE WHEN model IS NULL THEN '||' ELSE '|model|' END
    || COALESCE(via || '|' || CAST(vouched AS TEXT), '|') || '|' || COALESCE(image, '') AS series,
    samples.*
FROM samples WHERE suite <> 'job';

CREATE INDEX samples_by_series ON samples ((
    offering || '|' || COALESCE(runtime, '') || '|' || mode || '|'
    || CAST(CASE WHEN mode = 'burst' THEN concurrency ELSE 0 END AS TEXT) || '|' || publisher || '|'
    || vantage || '|' || COALESCE(region, '') || '|' || COALESCE(CAST(millicpu AS TEXT), '') || '|'
    || COALESCE(CAST(memory_mib AS TEXT), '') || '|' || probe_version
    || CASE WHEN model IS NULL THEN '||' ELSE '|model|' END
    || COALESCE(via || '|' || CAST(vouched AS TEXT), '|') || '|' || COALESCE(image, '')
), suite, started_at) WHERE suite <> 'job';
