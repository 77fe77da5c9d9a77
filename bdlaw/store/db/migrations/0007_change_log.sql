-- Every change, numbered in the order of its commit. Triggers write it, so no writer can forget.
CREATE TABLE change_log (
    number INTEGER PRIMARY KEY,
    -- Tells an entry from one of the same number in another store, or in a restored copy.
    mark TEXT NOT NULL DEFAULT (lower(hex(randomblob(4)))),
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now')),
    kind TEXT NOT NULL,
    act_id INTEGER,
    subject  -- the key of the row that has changed
);
CREATE INDEX change_log_by_subject ON change_log (kind, subject)
WHERE kind IN ('batch', 'milestone');
INSERT INTO change_log (kind) VALUES ('began');

CREATE TRIGGER log_capture AFTER INSERT ON captures BEGIN
    INSERT INTO change_log (kind, act_id, subject) VALUES ('capture', NEW.act_id, NEW.id);
END;
CREATE TRIGGER log_revised_capture AFTER UPDATE ON captures
WHEN (OLD.captured_at, OLD.document, OLD.doubt, OLD.verdict)
    IS NOT (NEW.captured_at, NEW.document, NEW.doubt, NEW.verdict) BEGIN
    INSERT INTO change_log (kind, act_id, subject) VALUES ('revised_capture', NEW.act_id, NEW.id);
END;

CREATE TRIGGER log_joined AFTER INSERT ON queue WHEN NEW.wanted_as != 'trial' BEGIN
    INSERT INTO change_log (kind, act_id) VALUES ('joined', NEW.act_id);
END;
CREATE TRIGGER log_joined_after_trial AFTER UPDATE ON queue
WHEN OLD.wanted_as = 'trial' AND NEW.wanted_as != 'trial' BEGIN
    INSERT INTO change_log (kind, act_id) VALUES ('joined', NEW.act_id);
END;
CREATE TRIGGER log_left AFTER DELETE ON queue WHEN OLD.wanted_as != 'trial' BEGIN
    INSERT INTO change_log (kind, act_id) VALUES ('left', OLD.act_id);
END;
CREATE TRIGGER log_state AFTER UPDATE ON queue
WHEN (OLD.state, OLD.reason, OLD.detail) IS NOT (NEW.state, NEW.reason, NEW.detail) BEGIN
    INSERT INTO change_log (kind, act_id) VALUES ('state', NEW.act_id);
END;
CREATE TRIGGER log_unlisted AFTER UPDATE ON listing
WHEN OLD.left_at IS NULL AND NEW.left_at IS NOT NULL BEGIN
    INSERT INTO change_log (kind, act_id) VALUES ('unlisted', NEW.act_id);
END;

CREATE TRIGGER log_file AFTER INSERT ON attachments BEGIN
    INSERT INTO change_log (kind, act_id) VALUES ('file', NEW.act_id);
END;
CREATE TRIGGER log_file_version AFTER INSERT ON attachment_versions BEGIN
    INSERT INTO change_log (kind, act_id, subject)
    VALUES ('file_version', NEW.act_id, NEW.fetched_at || ' ' || NEW.url);
END;
CREATE TRIGGER log_file_read AFTER INSERT ON pdf_files BEGIN
    INSERT INTO change_log (kind, act_id)
    SELECT DISTINCT 'file', act_id FROM attachment_versions WHERE sha256 = NEW.sha256;
END;
CREATE TRIGGER log_file_read_further AFTER UPDATE ON pdf_files BEGIN
    INSERT INTO change_log (kind, act_id)
    SELECT DISTINCT 'file', act_id FROM attachment_versions WHERE sha256 = NEW.sha256;
END;

CREATE TRIGGER log_attempt AFTER INSERT ON attempts BEGIN
    INSERT INTO change_log (kind, act_id, subject) VALUES ('attempt', NEW.act_id, NEW.id);
END;
CREATE TRIGGER log_event AFTER INSERT ON events BEGIN
    INSERT INTO change_log (kind, subject) VALUES ('event', NEW.id);
END;
CREATE TRIGGER log_batch AFTER INSERT ON batches BEGIN
    INSERT INTO change_log (kind, subject) VALUES ('batch', NEW.batch_id);
END;
CREATE TRIGGER log_milestone AFTER INSERT ON milestones BEGIN
    INSERT INTO change_log (kind, subject) VALUES ('milestone', NEW.name);
END;
