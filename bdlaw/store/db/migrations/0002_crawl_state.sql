-- Why a capture is suspect, and what an operator has decided about it. The capture always stays.
ALTER TABLE captures ADD COLUMN doubt TEXT;
ALTER TABLE captures ADD COLUMN verdict TEXT CHECK (verdict IN ('accepted', 'rejected'));

-- How often the whole site has gone down while this act was being asked for.
ALTER TABLE queue ADD COLUMN outages INTEGER NOT NULL DEFAULT 0;

-- What a run was asked to queue, as JSON, for as long as it waits for one of the site's lists.
ALTER TABLE batches ADD COLUMN intake TEXT;

-- Whether the run found a new version of the act.
ALTER TABLE batch_acts ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
