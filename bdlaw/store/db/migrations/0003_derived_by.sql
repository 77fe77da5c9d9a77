-- From here on, store/derived.sql defines the tables that are derived from the stored pages.
-- This has one row: the fingerprint of the code that made them. While it has none, they are still
-- those of version 1, which can be read and are due to be rebuilt.
CREATE TABLE derived_by (fingerprint TEXT NOT NULL);
