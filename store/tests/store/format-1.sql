-- The rows of a store of format 1, for both engines. Never edit this file: a later format gets its own.

INSERT INTO installation (only_row, id) VALUES (1, '0badcafe');
UPDATE counters SET value = 7 WHERE name = 'samples';

INSERT INTO samples (id, run, publisher, source, offering, runtime, started_at, suite, mode, concurrency, vantage, via,
    region, image, millicpu, memory_mib, connection, probe_version, model, ok, resumed_from, unsupported, findings,
    input_tokens, output_tokens, tti_us, baseline_us, connect_us, create_us, first_exec_us, warm_exec_us, write_us,
    read_us, cpu_work_us, pause_us, resume_us, second_pause_us, second_resume_us, fork_us, snapshot_us, restore_us,
    destroy_us, stalled_us)
VALUES ('whole', 'stopped', '', NULL, 'acme', 'vm', 1767225600250, 'lifecycle', 'burst', 2, 'Zoë''s lab', 'proxy.example',
    'eu', 'base', 500, 512, 'warm', '1', 'small', 1, 'memory', '["egress"]',
    '[{"claim":"pause-keeps-files","holds":true},{"claim":"pause-keeps-memory","holds":true},{"claim":"fork-independent","holds":false},{"claim":"size","asked":{"vcpu":0.5,"memory_mib":512},"delivered":{"vcpu":1.0,"memory_mib":null},"holds":true},{"claim":"cpu-work","ms":8.5},{"claim":"egress-blocked","holds":true}]',
    3, 4, 8000, 1500, 2500, 3500, 4500, 5500, 6500, 7500, 8500, 9500, 10500, 11500, 12500, 13500, 14500, 15500, 16500, 500);

INSERT INTO samples (id, run, publisher, source, offering, started_at, suite, mode, concurrency, vantage, connection,
    probe_version, ok, blame, error_phase, error_kind, error, input_tokens, output_tokens, tti_us)
VALUES
    ('failed', 'stopped', '', NULL, 'acme', 1767225601000, 'start', 'sequential', 1, 'lab', 'new',
        '1', 0, 'account', 'first-exec', 'no-credit', 'HTTP 402', 0, 0, NULL),
    ('published', 'theirs', 'Someone', 'https://example.org', 'bolt', 1767225602000, 'start', 'staggered', 5, 'ci', 'local',
        'theirs-1', 1, NULL, NULL, NULL, NULL, 0, 0, 250000);

INSERT INTO findings (offering, runtime, claim, found_at, vantage, via, sample, finding)
VALUES ('acme', 'vm', 'fork-independent', 1767225600250, 'lab', 'proxy.example', 'whole',
    '{"claim":"fork-independent","holds":false}');

INSERT INTO ledger (tag, kind, target, run, resource, host, driver, site, opened_at, expires_at, is_sample, charge, slots,
    owner, held_until, attempts, retry_at, last_error, closed_at, outcome)
VALUES
    ('sl-0badcafe-6955ba4a-0000000001', 'snapshot', 'mine', 'stopped', 'snap-1', 'bench', 'e2b',
        '{"E2B_API_URL":"proxy.example:8443"}', 1767225600000, 1767229200000, 0, 250, 1, 'elsewhere/7/9', 1767225660000, 2,
        1767225690000, 'timeout: no answer', NULL, NULL),
    ('sl-0badcafe-6955ba4a-0000000002', 'sandbox', 'mine', 'stopped', 'box-2', NULL, 'e2b',
        '{}', 1767225600000, NULL, 1, 13800, 2, 'elsewhere/7/9', 1767225660000, 0, NULL, NULL, 1767225605000, 'gone');

INSERT INTO probe_runs (id, target, schedule, vantage, suite, mode, requested, started_at, finished_at, status,
    stop_reason, note, owner, held_until)
VALUES
    ('stopped', 'mine', 'hourly', 'lab', 'lifecycle', 'burst', 3, 1767225600000, 1767225606000, 'stopped',
        'daily-budget', 'it is spent', 'elsewhere/7/9', 1767225660000),
    ('dead', 'mine', NULL, 'lab', 'start', 'sequential', 1, 1767225500000, NULL, 'running',
        NULL, NULL, 'elsewhere/7/9', 1767225560000);

INSERT INTO schedule_slots (schedule, vantage, due_at) VALUES ('hourly', 'lab', 1767225600000);

INSERT INTO catalog_revisions (digest, version, first_served_at, files)
VALUES ('c0ffee', '2026.1', 1767225600000,
    '{"index":{"name":"catalog.yaml","text":"version: \"2026.1\"\n"},"offerings":[{"name":"acme.yaml","text":"name: Acme\n"}],"overlays":[]}');

-- The store keeps a record as text. The record's own format has a fixture among the service's tests.
INSERT INTO decisions (digest, saved_at, record) VALUES ('decade', 1767225600000, '{"format":1,"note":"Zoë"}');

INSERT INTO alert_states (receiver, subject, state, version) VALUES ('beef', 'teardown/mine', 'unconfirmed', 5);
INSERT INTO alert_outbox (receiver, position, id, body, queued_at, due_at, attempts)
VALUES ('beef', 1, 'message-1', '{"event":"teardown.unconfirmed"}', 1767225600000, 1767225600000, 1);
