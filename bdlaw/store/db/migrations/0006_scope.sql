-- What the corpus is meant to hold. It has one row, once the user or the first sync has said so.
CREATE TABLE scope (
    name TEXT NOT NULL CHECK (name IN ('whole_site', 'chosen')),
    is_stated INTEGER NOT NULL  -- by the user
);
-- A request for `all` stands, unless most of what it queued has been removed.
INSERT INTO scope (name, is_stated)
SELECT 'whole_site', 1 FROM batches JOIN batch_acts USING (batch_id) LEFT JOIN queue USING (act_id)
WHERE json_extract(arguments, '$.acts') LIKE '%all%'
GROUP BY batch_id HAVING 2 * count(queue.act_id) >= count(*) LIMIT 1;

-- The acts that the user has removed, and that no sync brings back.
CREATE TABLE left_out (act_id INTEGER PRIMARY KEY);
INSERT OR IGNORE INTO left_out (act_id)
SELECT value FROM events, json_each(details, '$.acts')
WHERE event = 'ActsRemoved' AND json_extract(details, '$.by') IS NULL
    AND value NOT IN (SELECT act_id FROM queue)
    AND (value IN (SELECT act_id FROM attempts) OR EXISTS (SELECT 1 FROM scope));

-- An act is here because it was chosen, or because the whole site is wanted, or on trial: as a
-- recent law that stays only if it changes a chosen act. Until then it is no part of the corpus.
ALTER TABLE queue ADD COLUMN wanted_as TEXT NOT NULL DEFAULT 'chosen'
    CHECK (wanted_as IN ('chosen', 'site', 'trial'));
UPDATE queue SET wanted_as = 'trial'
WHERE act_id IN (SELECT act_id FROM listing WHERE news = 'candidate');
UPDATE listing SET news = 'added' WHERE news = 'candidate';
DROP VIEW corpus;
CREATE VIEW corpus AS SELECT acts.* FROM acts JOIN queue USING (act_id) WHERE wanted_as != 'trial';

-- Whether its next attempt may ask the site only if the page has changed.
ALTER TABLE queue ADD COLUMN is_conditional INTEGER NOT NULL DEFAULT 0;
