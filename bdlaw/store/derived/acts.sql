-- The tables that are derived from the stored pages. A change here needs no migration: it changes
-- the fingerprint in tables.py, and every store then rebuilds them when it is opened. To add one,
-- define it here, make its rows in packing.py, and list it in `_PLAIN_TABLES` in index.py.

-- The act that was parsed from each capture, as compressed JSON under its SHA-256.
CREATE TABLE documents (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL);

-- The rest is made from each act's current capture.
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

-- What each act's title is looked up by.
CREATE TABLE titles (
    act_id INTEGER PRIMARY KEY,
    year INTEGER,
    letters TEXT NOT NULL
);

CREATE TABLE sections (
    id INTEGER PRIMARY KEY,
    act_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    number TEXT,
    heading TEXT,
    all_headings TEXT NOT NULL,  -- with the side headings, for the search
    text TEXT NOT NULL
);
CREATE INDEX sections_of_act ON sections (act_id, id, key, number);
CREATE INDEX sections_by_id ON sections (id, act_id);  -- ranking reads this, and no text

-- The labels of each section's clauses, so that a reference finds its clause without the document.
CREATE TABLE outlines (act_id INTEGER NOT NULL, key TEXT NOT NULL, outline TEXT NOT NULL);
CREATE INDEX outlines_of_act ON outlines (act_id);

-- The folded words of `sections`, under the same ids. It keeps no text of its own.
CREATE VIRTUAL TABLE search USING fts5(
    heading, text, content='', tokenize="porter unicode61 categories 'L* Nd Co M*'"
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
CREATE INDEX citations_of_target ON citations (target, act_id) WHERE target IS NOT NULL;
CREATE INDEX citations_of_year ON citations (year) WHERE year IS NOT NULL;

-- The terms that each section defines. `start` and `length` are places in the section's text.
CREATE TABLE definitions (
    act_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    term TEXT NOT NULL,
    term_key TEXT NOT NULL,
    clause TEXT NOT NULL,
    scope TEXT,
    start INTEGER NOT NULL,
    length INTEGER NOT NULL
);
CREATE INDEX definitions_of_act ON definitions (act_id);
CREATE INDEX definitions_of_term ON definitions (term_key);

-- Footnotes, with the first section that each is anchored in, and their folded words.
CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    act_id INTEGER NOT NULL,
    key TEXT,
    number INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX notes_of_act ON notes (act_id);
CREATE VIRTUAL TABLE note_search USING fts5(
    text, content='', tokenize="porter unicode61 categories 'L* Nd Co M*'"
);

-- The folded words of each title, under the act's id.
CREATE VIRTUAL TABLE title_search USING fts5(
    title, content='', tokenize="porter unicode61 categories 'L* Nd Co M*'"
);

-- The laws that an act cites by both name and number. They teach names, and count as citations.
CREATE TABLE mentions (
    act_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    title_year INTEGER,
    kind TEXT,
    series TEXT,
    number INTEGER NOT NULL,
    year INTEGER
);
CREATE INDEX mentions_of_act ON mentions (act_id);
CREATE INDEX mentions_of_name ON mentions (name_key);
CREATE INDEX mentions_of_number ON mentions (kind, number, year);

-- Bengali terms that an act explains by an English one in brackets.
CREATE TABLE glosses (act_id INTEGER NOT NULL, english TEXT NOT NULL, bengali TEXT NOT NULL);
CREATE INDEX glosses_of_act ON glosses (act_id);
CREATE INDEX glosses_in_order ON glosses (english, bengali);

-- What each act orders in another law, and what its notes credit to another: a row for each law.
-- Which act a law is, and so the state of an effect, is worked out when it is read.
CREATE TABLE instructions (
    act_id INTEGER NOT NULL,
    target INTEGER,  -- where the site links the law
    year INTEGER,  -- as in `citations`
    on_life INTEGER NOT NULL,  -- they repeal or revive it
    revives INTEGER NOT NULL,
    law TEXT,
    data TEXT NOT NULL
);
CREATE INDEX instructions_of_act ON instructions (act_id);
CREATE INDEX instructions_on_life ON instructions (on_life);
CREATE INDEX instructions_of_target ON instructions (target) WHERE target IS NOT NULL;
CREATE INDEX instructions_of_year ON instructions (year) WHERE year IS NOT NULL;

CREATE TABLE credits (
    act_id INTEGER NOT NULL,
    year INTEGER,
    is_notice INTEGER NOT NULL,
    law TEXT,
    data TEXT NOT NULL
);
CREATE INDEX credits_of_act ON credits (act_id);
CREATE INDEX credits_of_year ON credits (year) WHERE year IS NOT NULL;

-- Each part and chapter, with the run of sections that it has.
CREATE TABLE divisions (
    act_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    start INTEGER NOT NULL,
    sections INTEGER NOT NULL
);
CREATE INDEX divisions_of_act ON divisions (act_id);

-- When each act was made and commenced, and whether it may lapse or has.
CREATE TABLE commencements (act_id INTEGER NOT NULL, data TEXT NOT NULL);
CREATE INDEX commencements_of_act ON commencements (act_id);
