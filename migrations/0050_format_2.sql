-- Samples and findings that came through another address count only if they are vouched for: the target's
-- configuration named their offering.
DROP VIEW series_samples;
DROP INDEX samples_by_series;
ALTER TABLE samples ADD COLUMN vouched BIGINT NOT NULL DEFAULT 0;
ALTER TABLE findings ADD COLUMN vouched BIGINT NOT NULL DEFAULT 0;

-- Format 1 did not record that, but only a configuration can have named an offering which was no driver's own.
CREATE TABLE drivers_offerings (offering TEXT NOT NULL);
INSERT INTO drivers_offerings VALUES
    ('anthropic-code-execution'), ('blaxel'), ('cloudflare-dynamic-workers'), ('cloudflare-sandbox'),
    ('codesandbox'), ('daytona'), ('e2b'), ('fly-machines'), ('modal'), ('northflank'), ('openai-code-interpreter'),
    ('riza'), ('together-code-interpreter'), ('together-code-sandbox'), ('vercel-sandbox');
UPDATE samples SET vouched = 1 WHERE via IS NOT NULL AND offering NOT IN (SELECT offering FROM drivers_offerings);
UPDATE findings SET vouched = 1 WHERE via IS NOT NULL AND offering NOT IN (SELECT offering FROM drivers_offerings);
DROP TABLE drivers_offerings;

-- For the findings of a past day, and those that take the place of a removed run's.
CREATE INDEX samples_with_findings ON samples (started_at) WHERE findings IS NOT NULL;

-- The image and `vouched` now tell series apart too. The view and the index must have the same expression.
CREATE VIEW series_samples AS SELECT
    offering || '|' || COALESCE(runtime, '') || '|' || mode || '|'
    || CAST(CASE WHEN mode = 'burst' THEN concurrency ELSE 0 END AS TEXT) || '|' || publisher || '|'
    || vantage || '|' || COALESCE(region, '') || '|' || COALESCE(CAST(millicpu AS TEXT), '') || '|'
    || COALESCE(CAST(memory_mib AS TEXT), '') || '|' || probe_version
    || CASE WHEN model IS NULL THEN '||' ELSE '|model|' END
    || COALESCE(via || '|' || CAST(vouched AS TEXT), '|') || '|' || COALESCE(image, '') AS series,
    samples.*
FROM samples;

CREATE INDEX samples_by_series ON samples ((
    offering || '|' || COALESCE(runtime, '') || '|' || mode || '|'
    || CAST(CASE WHEN mode = 'burst' THEN concurrency ELSE 0 END AS TEXT) || '|' || publisher || '|'
    || vantage || '|' || COALESCE(region, '') || '|' || COALESCE(CAST(millicpu AS TEXT), '') || '|'
    || COALESCE(CAST(memory_mib AS TEXT), '') || '|' || probe_version
    || CASE WHEN model IS NULL THEN '||' ELSE '|model|' END
    || COALESCE(via || '|' || CAST(vouched AS TEXT), '|') || '|' || COALESCE(image, '')
), suite, started_at);
