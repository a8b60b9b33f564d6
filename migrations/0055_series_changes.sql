-- The value that the counter `samples` had when each series last changed, so that a refresh reads only those that did.
CREATE TABLE series_changes (
    series TEXT PRIMARY KEY,
    revision BIGINT NOT NULL
);
