-- The Worker can lose text unseen, so an act is delivered only once it has been sent twice.
-- What was delivered before has been sent once.
CREATE TABLE earlier_deliveries AS SELECT * FROM deliveries;
DROP TABLE deliveries;
CREATE TABLE deliveries (
    worker TEXT NOT NULL,
    version TEXT NOT NULL,
    act_id INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('sending', 'sent_once', 'delivered', 'reported')),
    source TEXT,  -- what the nodes were made from, and by which code
    digest TEXT,  -- of the nodes
    PRIMARY KEY (worker, version, act_id)
);
INSERT INTO deliveries
SELECT worker, version, act_id, iif(state = 'delivered', 'sent_once', state), source, digest
FROM earlier_deliveries;
DROP TABLE earlier_deliveries;
