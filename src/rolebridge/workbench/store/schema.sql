-- Version 2. Each statement ends with a semicolon at the end of a line, and no comment does.

CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT UNIQUE NOT NULL,
    lang TEXT NOT NULL,
    time TEXT NOT NULL,
    quorum INTEGER NOT NULL DEFAULT 2,  -- annotators who must agree for a sentence to pass without a reviewer
    removed TEXT                        -- when it was put aside
);

CREATE TABLE sentences (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    name TEXT NOT NULL,                   -- the record's id
    text TEXT NOT NULL,
    confidence REAL NOT NULL,             -- of its least sure label
    votes INTEGER NOT NULL DEFAULT 0,     -- annotators who have accepted it
    variants INTEGER NOT NULL DEFAULT 0,  -- different sets of labels among them
    UNIQUE (corpus, name)
);
CREATE INDEX queue ON sentences (corpus, confidence, id, votes, variants);

-- Apart from the sentences, so that a search of those does not read these.
CREATE TABLE records (
    sentence INTEGER PRIMARY KEY REFERENCES sentences ON DELETE CASCADE,
    record TEXT NOT NULL  -- JSON: the record as it was imported
);

-- What an import left out or changed.
CREATE TABLE remarks (
    corpus INTEGER NOT NULL REFERENCES corpora ON DELETE CASCADE,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    cause TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX remarks_of_corpus ON remarks (corpus);

CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    corpus INTEGER NOT NULL,
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    owner TEXT NOT NULL,                  -- whose version it changes; empty for the agreed one
    annotator TEXT NOT NULL,              -- who made it
    time TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL DEFAULT '',      -- the words and the labels that it concerns
    place TEXT NOT NULL DEFAULT '',       -- the difference between annotators that it decides
    chosen TEXT NOT NULL DEFAULT '[]',    -- JSON: the values that a person has set, which no proposal replaces
    status TEXT NOT NULL,                 -- open, accepted or skipped
    digest TEXT NOT NULL,                 -- equal for two edits that agree on every label
    undone TEXT,                          -- when it was taken back
    redoable INTEGER NOT NULL DEFAULT 0,  -- until its author makes another edit
    predicates TEXT NOT NULL              -- JSON: all of the sentence's labels after the edit
);
CREATE INDEX edits_of_sentence ON edits (sentence, owner, id);
CREATE INDEX edits_to_undo ON edits (corpus, owner, annotator, id) WHERE undone IS NULL;
CREATE INDEX edits_to_redo ON edits (corpus, owner, annotator, id) WHERE redoable;

-- Each version's last edit of each sentence. It follows from the edits, and is kept for speed.
CREATE TABLE latest (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    owner TEXT NOT NULL,
    corpus INTEGER NOT NULL,
    edit INTEGER NOT NULL,
    status TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (sentence, owner)
) WITHOUT ROWID;
CREATE INDEX progress ON latest (corpus, owner, status);

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY,
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,
    content TEXT NOT NULL,                -- JSON: the fields of a Proposal
    status TEXT NOT NULL DEFAULT 'open',  -- or accepted, rejected or withdrawn
    reviewer TEXT,
    reviewed TEXT
);

PRAGMA user_version = 2;
