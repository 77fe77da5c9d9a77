-- Schema version 1. docs/store.md explains the tables.

CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL);

CREATE TABLE queue (
    act_id INTEGER PRIMARY KEY,
    state TEXT NOT NULL CHECK (state IN ('pending', 'success', 'failed')),
    queued_at TEXT NOT NULL,
    listed_year INTEGER,
    wants_text INTEGER NOT NULL DEFAULT 1,
    wants_files INTEGER NOT NULL DEFAULT 0,
    retries INTEGER NOT NULL DEFAULT 0,  -- the N of the next or last "Retry #N"
    due_at REAL NOT NULL DEFAULT 0,
    rounds INTEGER NOT NULL DEFAULT 0,  -- of batch retry, since the last success
    manual_review INTEGER NOT NULL DEFAULT 0,
    reason TEXT,
    detail TEXT
);
CREATE INDEX queue_next ON queue (state, due_at, act_id);

CREATE TABLE batches (
    batch_id TEXT PRIMARY KEY,
    arguments TEXT NOT NULL,
    started_at TEXT NOT NULL,
    outcome TEXT,
    heartbeat REAL NOT NULL DEFAULT 0,
    activity TEXT,
    stop INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE batch_acts (
    batch_id TEXT NOT NULL REFERENCES batches,
    act_id INTEGER NOT NULL,
    PRIMARY KEY (batch_id, act_id)
) WITHOUT ROWID;

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    act_id INTEGER NOT NULL,
    attempt_number INTEGER NOT NULL,
    timestamp TEXT NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT,
    selector_strategy TEXT NOT NULL,
    detail TEXT,
    batch_id TEXT,
    is_retry INTEGER NOT NULL,
    UNIQUE (act_id, attempt_number)
);
CREATE INDEX attempts_retried ON attempts (act_id) WHERE is_retry;
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    timestamp TEXT NOT NULL,
    event TEXT NOT NULL,
    batch_id TEXT,
    details TEXT NOT NULL
);
CREATE TRIGGER attempts_stay BEFORE UPDATE ON attempts BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER attempts_last BEFORE DELETE ON attempts BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER events_stay BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER events_last BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'append-only'); END;

CREATE TABLE failures (
    act_id INTEGER PRIMARY KEY,
    reason TEXT NOT NULL,
    detail TEXT NOT NULL,
    retry_count INTEGER NOT NULL,
    failed_at TEXT NOT NULL,
    recovered_at TEXT
);

-- Original bytes, and parsed acts as JSON: each zlib-compressed, under the SHA-256 of its content.
CREATE TABLE bodies (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE documents (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL);

CREATE TABLE captures (
    id INTEGER PRIMARY KEY,
    act_id INTEGER NOT NULL,
    captured_at TEXT NOT NULL,
    origin TEXT NOT NULL,
    strategy TEXT NOT NULL,
    document TEXT NOT NULL REFERENCES documents,
    text_length INTEGER NOT NULL,
    text_digest TEXT NOT NULL,
    contents_digest TEXT
);
CREATE INDEX captures_of_act ON captures (act_id, captured_at, id);
CREATE INDEX captures_of_document ON captures (document);
CREATE TABLE pages (
    capture_id INTEGER NOT NULL REFERENCES captures,
    kind TEXT NOT NULL,
    url TEXT NOT NULL,
    fetched_at TEXT NOT NULL,
    headers TEXT NOT NULL,
    sha256 TEXT NOT NULL REFERENCES bodies,
    PRIMARY KEY (capture_id, kind)
);
CREATE TABLE attachments (
    act_id INTEGER NOT NULL,
    url TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    size INTEGER NOT NULL,
    file TEXT NOT NULL,
    fetched_at TEXT NOT NULL,
    PRIMARY KEY (act_id, url)
);

-- Derived from each act's current capture, and rebuilt by `bdlaw reparse`.
CREATE TABLE acts (
    act_id INTEGER PRIMARY KEY,
    document TEXT NOT NULL,
    title TEXT NOT NULL,
    kind TEXT,
    series TEXT,
    number INTEGER,
    year INTEGER,
    language TEXT NOT NULL,
    repealed INTEGER NOT NULL,
    amending INTEGER NOT NULL
);
CREATE VIEW corpus AS SELECT acts.* FROM acts JOIN queue USING (act_id);
CREATE TABLE sections (
    id INTEGER PRIMARY KEY,
    act_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    number TEXT,
    heading TEXT,
    text TEXT NOT NULL
);
CREATE INDEX sections_of_act ON sections (act_id, id, key, number);
CREATE INDEX sections_by_id ON sections (id, act_id);  -- ranking reads this, and no text
CREATE VIRTUAL TABLE search USING fts5(
    heading, text, tokenize="porter unicode61 categories 'L* Nd Co M*'"
);
CREATE TABLE citations (
    act_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    target INTEGER,
    target_key TEXT,
    year INTEGER,  -- of the law named; 0 for a name without a year
    cited TEXT
);
CREATE INDEX citations_of_act ON citations (act_id);
CREATE INDEX citations_of_target ON citations (target) WHERE target IS NOT NULL;
CREATE INDEX citations_of_year ON citations (year) WHERE year IS NOT NULL;

CREATE TABLE worker_versions (
    worker TEXT NOT NULL,
    edition TEXT NOT NULL,
    revision INTEGER NOT NULL,
    linkable TEXT NOT NULL,
    opened_at TEXT NOT NULL,
    PRIMARY KEY (worker, edition, revision)
);
CREATE TABLE worker_jobs (
    worker TEXT NOT NULL,
    job_id TEXT NOT NULL,
    version TEXT NOT NULL,
    units TEXT NOT NULL,
    PRIMARY KEY (worker, job_id)
);
CREATE TABLE deliveries (
    worker TEXT NOT NULL,
    version TEXT NOT NULL,
    act_id INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('sending', 'delivered', 'reported')),
    source TEXT,  -- what the nodes were made from, and by which code
    digest TEXT,  -- of the nodes
    PRIMARY KEY (worker, version, act_id)
);
