-- Format version 1. Never edit a released migration: add the next one.

CREATE TABLE migrations (
    version INTEGER PRIMARY KEY,
    applied TEXT NOT NULL
);

CREATE TABLE nights (
    position INTEGER PRIMARY KEY,  -- the order in which nights began, whatever the clock said
    id TEXT NOT NULL UNIQUE
);

CREATE TABLE entries (
    night TEXT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    seq INTEGER NOT NULL,      -- from 1, with no gaps
    id TEXT NOT NULL,          -- made by the client
    at TEXT NOT NULL,          -- local time with its offset, for showing only
    kind TEXT NOT NULL,
    round_id TEXT,             -- the round that it plays, voids or corrects
    number INTEGER,            -- that round's number
    game TEXT,
    playoff_of TEXT,
    marks INTEGER NOT NULL,    -- dice or cards in its pictures
    misread INTEGER NOT NULL,  -- those of them that the dealer had to put right
    changes TEXT NOT NULL,     -- JSON from here on: account -> tokens, summing to zero
    voided TEXT NOT NULL,      -- ids of the rounds that it withdraws
    action TEXT NOT NULL,
    sightings TEXT NOT NULL,   -- what the camera read
    outcome TEXT,
    PRIMARY KEY (night, seq),
    UNIQUE (night, id)
);
CREATE INDEX entries_by_round ON entries (night, round_id);
CREATE INDEX entries_by_tie ON entries (night, playoff_of) WHERE playoff_of IS NOT NULL;
CREATE INDEX entries_that_void ON entries (night, voided) WHERE voided != '[]';

-- The night as it stood after each entry, rules included: like a running balance, it can be rebuilt by replay.
CREATE TABLE states (
    night TEXT NOT NULL,
    seq INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (night, seq),
    FOREIGN KEY (night, seq) REFERENCES entries (night, seq) ON DELETE CASCADE
);

-- Each row is the whole of a settlement at one moment; its latest row stands.
CREATE TABLE settlements (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    at TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX settlements_by_id ON settlements (id, seq);

-- The one table whose rows change.
CREATE TABLE open_bets (
    night TEXT NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (night, key)
);

CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'entries are never changed'); END;

CREATE TRIGGER entries_go_only_with_their_night BEFORE DELETE ON entries
WHEN EXISTS (SELECT 1 FROM nights WHERE id = OLD.night)
BEGIN SELECT RAISE(ABORT, 'entries are deleted only with their night'); END;
