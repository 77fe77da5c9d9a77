-- Derived from the acts' contents pages and from pdf_pages, and rebuilt by `bdlaw reparse`.

-- The stored files that an act's latest contents page links.
CREATE TABLE listed_files (
    act_id INTEGER NOT NULL,
    url TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    PRIMARY KEY (act_id, url)
);

-- Every PDF that reads as an act in English. Only a contents page says that it is an official text.
CREATE TABLE translations (
    sha256 TEXT PRIMARY KEY,
    date TEXT,
    laws_noted TEXT NOT NULL,
    schedules TEXT NOT NULL
);

-- What can be searched: each page that has text, and each section of a translation.
CREATE TABLE pdf_passages (
    id INTEGER PRIMARY KEY,
    sha256 TEXT NOT NULL,
    page INTEGER NOT NULL,
    method TEXT NOT NULL,
    number TEXT,  -- null for a page
    last_page INTEGER NOT NULL,
    unread_pages TEXT NOT NULL DEFAULT '[]',
    tables TEXT NOT NULL DEFAULT '[]',
    is_in_sections INTEGER NOT NULL DEFAULT 0,  -- a page whose text the sections have too
    heading TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL
);
CREATE INDEX pdf_passages_of_file ON pdf_passages (sha256, number, page);
CREATE VIRTUAL TABLE pdf_search USING fts5(
    heading, text, content='', tokenize="porter unicode61 categories 'L* Nd Co M*'"
);
