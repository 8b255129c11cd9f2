-- A served course. Its assessments are of the kind "served", and are marked like any other.

CREATE TABLE site (                     -- one row, and only in a course's ledger
    title TEXT NOT NULL,
    zone TEXT NOT NULL,                 -- such as Asia/Shanghai
    weighting TEXT NOT NULL             -- JSON: how the term's gradebook adds up
);

CREATE TABLE accounts (
    person INTEGER PRIMARY KEY REFERENCES people,
    role TEXT NOT NULL,                 -- student, assistant or instructor
    secret TEXT NOT NULL DEFAULT '',    -- the hash of a code or password, or nothing until one is issued
    has_password INTEGER NOT NULL DEFAULT 0,
    token TEXT NOT NULL UNIQUE,         -- in the cookie of a sign-in, and changed to end them all
    is_active INTEGER NOT NULL DEFAULT 1,
    signed_in REAL                      -- when the present secret was last used
);

CREATE TABLE assignments (
    assessment INTEGER PRIMARY KEY REFERENCES assessments,
    terms TEXT NOT NULL,                -- JSON: the title, the times, attempts and the late penalty
    is_published INTEGER NOT NULL DEFAULT 0,
    released REAL,
    seed TEXT NOT NULL,
    record TEXT NOT NULL                -- JSON: as record.json, without its sheets
);

CREATE TABLE extensions (
    assessment INTEGER NOT NULL REFERENCES assessments,
    person INTEGER NOT NULL REFERENCES people,
    due REAL,
    minutes INTEGER NOT NULL,
    PRIMARY KEY (assessment, person)
) WITHOUT ROWID;

-- One person at one assignment. That of an instructor or assistant is a preview, and is never marked.
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assessment INTEGER NOT NULL REFERENCES assessments,
    person INTEGER NOT NULL REFERENCES people,
    started REAL NOT NULL,
    ended REAL,
    is_handed_in INTEGER NOT NULL DEFAULT 0,  -- by the student, and not by the clock
    submission INTEGER REFERENCES submissions,
    UNIQUE (assessment, person)
);
CREATE INDEX sittings_unmarked ON sittings (assessment) WHERE submission IS NULL;

CREATE TABLE drafts (
    sitting INTEGER NOT NULL REFERENCES sittings ON DELETE CASCADE,
    label TEXT NOT NULL,
    -- "current"; "overdue" if it came after the end; "displaced" for an essay that was written over.
    shelf TEXT NOT NULL,
    typed TEXT NOT NULL,                -- JSON
    typed_at REAL NOT NULL,             -- by the browser, and only to tell the newer of two devices
    saved_at REAL NOT NULL,
    PRIMARY KEY (sitting, label, shelf)
) WITHOUT ROWID;

-- Attempts at homework, which are only ever added.
CREATE TABLE checks (
    id INTEGER PRIMARY KEY,
    sitting INTEGER NOT NULL REFERENCES sittings ON DELETE CASCADE,
    label TEXT NOT NULL,
    typed TEXT NOT NULL,                -- JSON
    score REAL NOT NULL,
    is_miss INTEGER NOT NULL,
    saved_at REAL NOT NULL
);
CREATE INDEX checks_by_sitting ON checks (sitting);

CREATE TABLE rubric_ticks (
    decision INTEGER PRIMARY KEY REFERENCES decisions,
    places TEXT NOT NULL                -- JSON: the lines of the rubric, counted from 0
);

CREATE TABLE appeals (
    sitting INTEGER NOT NULL REFERENCES sittings ON DELETE CASCADE,
    label TEXT NOT NULL,
    grounds TEXT NOT NULL,
    at REAL NOT NULL,
    reply TEXT,                         -- null until it is settled
    PRIMARY KEY (sitting, label)
) WITHOUT ROWID;

-- Who changed what. Rows are only ever added, and outlast what they name.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    author TEXT NOT NULL,
    title TEXT NOT NULL,                -- of the assignment, if any
    student TEXT NOT NULL,
    what_en TEXT NOT NULL,
    what_zh TEXT NOT NULL
);

CREATE INDEX rounds_by_person ON rounds (person);
CREATE INDEX exams_by_person ON exams (person);
CREATE INDEX sheets_by_person ON sheets (person, assessment);
CREATE INDEX decisions_by_assessment ON decisions (assessment, person);
