-- The site's chronological index, as it was last read.
CREATE TABLE listing (
    act_id INTEGER PRIMARY KEY,
    year INTEGER,
    repeal_mark INTEGER NOT NULL,
    left_at TEXT,  -- when it was first missed from the index
    synced_mark INTEGER,  -- its repeal mark at the last sync; null until a sync has seen it
    -- A new law whose effects a sync has yet to follow. In a corpus of chosen acts it is a
    -- candidate, and is passed over if it changes none of them.
    news TEXT CHECK (news IN ('added', 'candidate', 'passed_over'))
);

-- When something last happened to the store as a whole.
CREATE TABLE milestones (name TEXT PRIMARY KEY, at TEXT NOT NULL);
