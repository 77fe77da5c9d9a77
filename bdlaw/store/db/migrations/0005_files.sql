-- The kinds of file that the act is wanted with, as a JSON list. Null is every kind.
ALTER TABLE queue ADD COLUMN file_kinds TEXT;

-- Whether a refresh has yet to fetch the file again.
ALTER TABLE attachments ADD COLUMN is_due INTEGER NOT NULL DEFAULT 0;

-- Each content that a URL has had, from when it was first seen. `attachments` has the latest.
CREATE TABLE attachment_versions (
    id INTEGER PRIMARY KEY,
    act_id INTEGER NOT NULL,
    url TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    size INTEGER NOT NULL,
    file TEXT NOT NULL,
    fetched_at TEXT NOT NULL
);
CREATE INDEX attachment_versions_of_act ON attachment_versions (act_id, url, fetched_at);
INSERT INTO attachment_versions (act_id, url, sha256, size, file, fetched_at)
SELECT act_id, url, sha256, size, file, fetched_at FROM attachments;
CREATE INDEX attachments_by_content ON attachments (sha256);

-- What was read from each PDF, under the SHA-256 of its bytes. It is slow to make, and so it is
-- kept as a record: `bdlaw reparse` leaves it alone.
CREATE TABLE pdf_files (
    sha256 TEXT PRIMARY KEY,
    page_count INTEGER,
    failure TEXT,
    detail TEXT,
    read_at TEXT NOT NULL
);
CREATE TABLE pdf_pages (
    id INTEGER PRIMARY KEY,
    sha256 TEXT NOT NULL,
    page INTEGER NOT NULL,
    method TEXT NOT NULL CHECK (method IN ('text_layer', 'ocr', 'unreadable')),
    reader INTEGER NOT NULL,  -- the version of the rules that judged its text layer
    remark TEXT,
    text TEXT NOT NULL,
    layout TEXT NOT NULL,
    UNIQUE (sha256, page)
);
CREATE INDEX pdf_pages_by_method ON pdf_pages (sha256, method, reader);
