-- Browser sessions that were signed out. A row matters until its session would have expired.
CREATE TABLE ended_sessions (
    id TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);
CREATE INDEX ended_sessions_by_expiry ON ended_sessions (expires_at);

-- A spent budget adds a run without samples for every slot. A trend must not have to step over them.
ALTER TABLE probe_runs ADD COLUMN is_empty BIGINT NOT NULL DEFAULT 0;
UPDATE probe_runs SET is_empty = 1
WHERE finished_at IS NOT NULL AND NOT EXISTS (SELECT 1 FROM samples WHERE samples.run = probe_runs.id);
CREATE INDEX probe_runs_sampled ON probe_runs (target, vantage, mode, started_at)
WHERE is_empty = 0 AND status <> 'missed';
