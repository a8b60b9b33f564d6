-- Format 1 counted some imported failures against the provider that our own probes excuse.
-- The matching row with the lowest precedence decides, and one with no kind excuses nothing.
CREATE TABLE import_excuses (precedence BIGINT NOT NULL, words TEXT NOT NULL, kind TEXT, blame TEXT);
INSERT INTO import_excuses VALUES
    (1, 'getaddrinfo ', 'unreachable', 'prober'),
    (1001, 'bad request', 'bad-request', 'prober'),
    (1002, 'unauthorized', 'bad-credentials', 'account'),
    (1003, 'authentication failed', 'bad-credentials', 'account'),
    (1004, 'invalid api key', 'bad-credentials', 'account'),
    (1005, 'invalid or expired token', 'bad-credentials', 'account'),
    (1006, 'payment required', 'no-credit', 'account'),
    (1007, 'forbidden', 'bad-credentials', 'account'),
    (1008, 'too many requests', 'rate-limited', 'account'),
    (1009, 'rate limit', 'rate-limited', 'account'),
    (1010, 'unauthenticated', 'bad-credentials', 'account');

WITH leads (words) AS (VALUES
    ('status code '), ('status: '), ('"status":'), ('"code":'), ('api error: '), ('server response: '),
    ('request failed: '), ('http '), ('status ')
), statuses (digits, kind, blame) AS (VALUES
    (5, NULL, NULL),
    (400, 'bad-request', 'prober'),
    (401, 'bad-credentials', 'account'),
    (402, 'no-credit', 'account'),
    (403, 'bad-credentials', 'account'),
    (413, 'bad-request', 'prober'),
    (422, 'bad-request', 'prober'),
    (429, 'rate-limited', 'account')
)
INSERT INTO import_excuses SELECT digits, words || CAST(digits AS TEXT), kind, blame FROM leads CROSS JOIN statuses;

UPDATE samples SET (error_kind, blame) = (
    SELECT import_excuses.kind, import_excuses.blame FROM import_excuses
    WHERE 'status ' || LOWER(samples.error) LIKE '%' || words || '%' ORDER BY precedence LIMIT 1
) WHERE publisher = 'ComputeSDK' AND ok = 0 AND error_kind IS NULL;
DROP TABLE import_excuses;
