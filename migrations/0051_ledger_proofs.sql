-- A salted fingerprint of the key that made the resource. Null when not recorded, or when there is no key.
ALTER TABLE ledger ADD COLUMN key_fingerprint TEXT;
-- Milliseconds after which the provider ends it whatever we do. Null where that is not certain.
ALTER TABLE ledger ADD COLUMN lifetime BIGINT;
-- Whether a pause or a fork may have left other resources under its tag.
ALTER TABLE ledger ADD COLUMN may_have_kin BIGINT NOT NULL DEFAULT 1;

-- The start suite never paused or forked, and asked for five minutes wherever the provider has lifetimes.
UPDATE ledger SET
    may_have_kin = 0,
    lifetime = CASE WHEN driver NOT IN ('codesandbox', 'command', 'northflank') THEN 300000 END
WHERE closed_at IS NULL AND run IN (SELECT id FROM probe_runs WHERE suite = 'start');
