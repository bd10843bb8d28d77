-- Version 1. Two processes may create a database at once, hence the transaction and IF NOT EXISTS.
BEGIN IMMEDIATE;

CREATE TABLE IF NOT EXISTS sentences (
    id INTEGER PRIMARY KEY,
    text TEXT UNIQUE NOT NULL,
    record TEXT NOT NULL,      -- JSON: the record as it was imported
    confidence REAL NOT NULL   -- of its least sure label
);
CREATE INDEX IF NOT EXISTS least_confident ON sentences (confidence, id);

CREATE TABLE IF NOT EXISTS edits (
    id INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences,
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,
    action TEXT NOT NULL,
    status TEXT NOT NULL,      -- open, accepted or skipped
    predicates TEXT NOT NULL,  -- JSON: all of the sentence's labels after the edit
    undone TEXT                -- when it was taken back
);
CREATE INDEX IF NOT EXISTS own_edits ON edits (annotator, sentence, id);

CREATE TABLE IF NOT EXISTS proposals (
    id INTEGER PRIMARY KEY,
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,
    content TEXT NOT NULL,     -- JSON: the fields of a Proposal
    status TEXT NOT NULL DEFAULT 'open',  -- or accepted, or rejected
    reviewer TEXT,
    reviewed TEXT
);

-- Each annotator's last edit of each sentence.
CREATE VIEW IF NOT EXISTS latest AS
    SELECT * FROM edits WHERE id IN (SELECT max(id) FROM edits WHERE undone IS NULL GROUP BY annotator, sentence);

PRAGMA user_version = 1;
COMMIT;
