-- Decisions' records and catalog revisions are JSON documents that repeat the same files. A document is kept
-- without its long strings, and each of those is kept once.
CREATE TABLE documents (
    id BIGINT PRIMARY KEY,
    rest BYTEA NOT NULL -- zlib
);

CREATE TABLE shared_strings (
    id BIGINT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE, -- SHA-256 of `literal`
    literal TEXT NOT NULL -- as the JSON has it, with its quotes and escapes
);

CREATE TABLE document_strings (
    document BIGINT NOT NULL,
    position BIGINT NOT NULL, -- in bytes, within `rest` once it is decompressed
    string BIGINT NOT NULL,
    PRIMARY KEY (document, position)
);
CREATE INDEX document_strings_by_string ON document_strings (string);

-- `documents::move_in` fills these two in, and then drops `decisions.record` and `catalog_revisions.files`.
ALTER TABLE decisions ADD COLUMN document BIGINT;
ALTER TABLE catalog_revisions ADD COLUMN document BIGINT;

ALTER TABLE decisions ADD COLUMN retired_at BIGINT;
-- A digest of the request that saved it, by which the same request is known if it arrives again.
ALTER TABLE decisions ADD COLUMN request TEXT;
CREATE UNIQUE INDEX decisions_by_request ON decisions (request);

-- Format 1 kept only when a catalog was first used, by any command, and not whether or in what order it was served.
ALTER TABLE catalog_revisions ADD COLUMN predates_servings BIGINT NOT NULL DEFAULT 0;
UPDATE catalog_revisions SET predates_servings = 1;

-- The catalogs that `serve` has served, in order. One that comes back has another row.
CREATE TABLE servings (
    number BIGINT PRIMARY KEY,
    digest TEXT NOT NULL,
    since BIGINT NOT NULL,
    seen_at BIGINT NOT NULL -- when a replica last said that it served it
);
