-- The spans in which a service ran and its clock moved steadily, numbered in the order in which they happened.
-- Rows age only during these, so a jump of the clock prunes nothing.
CREATE TABLE uptime (
    position BIGINT PRIMARY KEY,
    began_at BIGINT NOT NULL,
    ended_at BIGINT NOT NULL
);

-- The clock may be wrong during this upgrade, so an existing store starts from its own last record.
INSERT INTO uptime (position, began_at, ended_at)
SELECT 0, latest, latest FROM (
    SELECT MAX(started_at) AS latest FROM (
        SELECT MAX(started_at) AS started_at FROM samples WHERE publisher = ''
        UNION ALL SELECT MAX(started_at) FROM probe_runs
    ) AS each_table
) AS both_tables WHERE latest IS NOT NULL;

-- The slot that a schedule had reached when its clock was set back. It does not run a second time.
ALTER TABLE schedule_slots ADD COLUMN ahead_at BIGINT;

-- When an entry was first seen to be dated on a later day. Until that day, its charge counts at this time.
ALTER TABLE ledger ADD COLUMN noticed_at BIGINT;

-- The vantage of a SQLite store's probes when none is stated.
CREATE TABLE default_vantage (
    only_row BIGINT PRIMARY KEY CHECK (only_row = 1),
    name TEXT NOT NULL,
    is_settled BIGINT NOT NULL -- 0 for the guess below, until the first probe
);

-- Format 1 did not record whether a vantage was the host's name. One that differs from a local sandbox's host
-- was not, and a scheduled run never had `--vantage`.
INSERT INTO default_vantage (only_row, name, is_settled)
SELECT 1, vantage, 0 FROM probe_runs
WHERE vantage NOT IN (
    SELECT runs.vantage FROM ledger JOIN probe_runs AS runs ON runs.id = ledger.run WHERE ledger.host <> runs.vantage
)
ORDER BY CASE WHEN schedule IS NULL THEN 1 ELSE 0 END, started_at DESC LIMIT 1;
